//! A spec: parsed, lowered, run and printed.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gridwalk_fuzz::run_spec(text));
