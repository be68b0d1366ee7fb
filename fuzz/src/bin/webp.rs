//! A WebP image, after its RIFF header, which states the largest size.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.webp",
    &[b"RIFF\xf0\xff\xff\x7fWEBP", bytes].concat()
));
