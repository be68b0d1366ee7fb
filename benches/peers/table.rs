//! Prints results as the rows of a Markdown table.

use std::time::Duration;

pub fn print_header() {
    println!("| Work | Ours | Peer | Ratio | Target | Result |");
    println!("|---|--:|--:|--:|--:|---|");
}

pub fn print_section(group: &str) {
    println!("| **{group}** | | | | | |");
}

/// A row for work that should be `target` times as fast as the peer.
pub fn print_speedup_row(work: &str, ours: Duration, (peer, peer_result): (&str, Duration), target: f64) {
    let ratio = peer_result.div_duration_f64(ours);
    let result = format_result(ratio >= target);
    println!("| {work} | {ours:.1?} | {peer} {peer_result:.1?} | {ratio:.2}x | {target}x | {result} |");
}

/// A row for work that should take less than `limit`.
pub fn print_limit_row(work: &str, ours: Duration, limit: Duration) {
    println!("| {work} | {ours:.1?} | | | under {limit:?} | {} |", format_result(ours < limit));
}

/// A row for work that should take at most `limit` bytes. `peer` is what the limit was derived from.
pub fn print_memory_row(work: &str, ours: u64, peer: Option<(&str, u64)>, limit: u64) {
    let megabytes = |bytes| format!("{:.0} MB", bytes as f64 / 1e6);
    let (peer_result, ratio) = peer.map_or_else(Default::default, |(peer, peer_result)| {
        (format!("{peer} {}", megabytes(peer_result)), format!("{:.2}x", peer_result as f64 / ours as f64))
    });
    let result = format_result(ours <= limit);
    println!(
        "| {work} | {} | {peer_result} | {ratio} | under {} | {result} |",
        megabytes(ours),
        megabytes(limit)
    );
}

/// A row for work that should take no longer than `limit`, which was derived from the peer's time.
pub fn print_relative_limit_row(
    work: &str,
    ours: Duration,
    (peer, peer_result): (&str, Duration),
    limit: Duration,
) {
    let ratio = peer_result.div_duration_f64(ours);
    let result = format_result(ours <= limit);
    println!(
        "| {work} | {ours:.1?} | {peer} {peer_result:.1?} | {ratio:.2}x | under {limit:.1?} | {result} |"
    );
}

/// A row for work whose only target is to finish.
pub fn print_time_row(work: &str, ours: Duration) {
    println!("| {work} | {ours:.1?} | | | finishes | {} |", format_result(true));
}

pub fn format_result(met: bool) -> &'static str {
    if met { "met" } else { "missed" }
}
