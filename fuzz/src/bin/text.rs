//! A text file in any encoding, for format detection.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid("input.txt", bytes));
