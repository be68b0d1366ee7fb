//! A GIF image, after its signature.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.gif",
    &[b"GIF89a", bytes].concat()
));
