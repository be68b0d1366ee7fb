//! A box-drawing maze, after the start of its top wall.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.txt",
    &["╷ ┌─┐".as_bytes(), bytes].concat()
));
