//! A drawing of posts and walls, below its top wall.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.txt",
    &[b"+  +--+", bytes].concat()
));
