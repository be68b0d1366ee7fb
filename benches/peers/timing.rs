//! Times several implementations in interleaved rounds, so that load on the machine affects them alike.

use std::fmt::Debug;
use std::time::{Duration, Instant};

/// Each candidate's minimum wall-clock time. All runs must give the same answer.
pub fn measure_interleaved<T: PartialEq + Debug, const N: usize>(
    round_count: usize,
    candidates: [&dyn Fn() -> T; N],
) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    let mut expected = None;
    for _ in 0..round_count {
        for (candidate, best) in candidates.iter().zip(&mut best) {
            let start = Instant::now();
            let answer = candidate();
            *best = start.elapsed().min(*best);
            match &expected {
                Some(expected) => assert_eq!(&answer, expected, "the answers differ"),
                None => expected = Some(answer),
            }
        }
    }
    best
}
