//! A picture with a blank between cells, after its first rows.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_grid(
    "input.txt",
    &["# # # #\n#     #\n".as_bytes(), bytes].concat()
));
