//! A JPEG image, after its signature.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.jpeg",
    &[b"\xff\xd8\xff", bytes].concat()
));
