//! A BMP image, after its signature.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid("input.bmp", &[b"BM", bytes].concat()));
