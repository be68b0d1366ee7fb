//! A picture in a spec.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gridwalk_fuzz::run_literal("picture", text));
