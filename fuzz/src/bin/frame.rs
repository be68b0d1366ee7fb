//! A printed pandas data frame.

#![no_main]

const PREFIX: &[u8] = b"   0  1\n0 ";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid("input.txt", &[PREFIX, bytes].concat()));
