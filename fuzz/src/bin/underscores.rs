//! A maze of `_` and `|`, after its top wall.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.txt",
    &[" _ _\n|".as_bytes(), bytes].concat()
));
