//! A variant in YAML.

#![no_main]

const SPEC: &[u8] = b"grid 2 x 3; using 'input.yaml'; find; trace count";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_files(&[
    ("a.grid", SPEC),
    ("input.yaml", bytes)
]));
