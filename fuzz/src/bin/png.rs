//! A PNG image, after its signature. The decoder skips checksums in a fuzzing build.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.png",
    &[b"\x89PNG\r\n\x1a\n", bytes].concat()
));
