//! A Moving AI scenario, whose rows can name only maps in its directory.

#![no_main]

const MAP: &[u8] = b"type octile\nheight 3\nwidth 4\nmap\n..@.\n.T@.\n..@.\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwalk_fuzz::run_files(&[
    ("input.scen", bytes),
    ("a.map", MAP)
]));
