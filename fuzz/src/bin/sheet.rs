//! CSV and TSV, which have one reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid("input.csv", bytes));
