//! Modular counts of very long walks by matrix exponentiation, compared with exact counts.

use crate::searches::{format_total, run_on_threads};

fn compute_count(spec: &str) -> String {
    format_total(&run_on_threads(spec, 1).0)
}

#[test]
fn matrix_exponentiation_matches_the_exact_count_modulo() {
    let puzzles =
        ["grid 2 x 3; moves king", "grid 2 x 2; to start", "grid 3 x 3; moves knight; from top to any"];
    for puzzle in puzzles {
        for length in ["3000", "<= 2500", "2000..2601"] {
            let spec = format!("{puzzle}; revisit; length {length}; count");
            let exact_count: num_bigint::BigUint = compute_count(&spec).parse().unwrap();
            for modulus in [1, 1000, 1_000_000_007, i64::MAX as u64] {
                let spec = format!("{spec} mod {modulus}");
                assert_eq!(compute_count(&spec), (&exact_count % modulus).to_string(), "{spec}");
            }
        }
    }
}

#[test]
fn a_length_of_a_trillion_takes_logarithmic_time() {
    // Each cell has two moves, and by Fermat's little theorem 2^(p - 1) is 1 modulo a prime p.
    let spec = "grid 2 x 2; revisit; to any; length 1000000006000; count mod 1000000007";
    assert_eq!(compute_count(spec), "1");
}
