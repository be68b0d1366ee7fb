//! Formats the progress line.
//!
//! `indicatif` is not used because it pads its line to the terminal width: the echo of Ctrl-C then wraps,
//! and a stale progress line remains above the partial result.

use std::time::Duration;

use gridwalk::Progress;

const BAR_WIDTH: usize = 20;

/// Includes a bar and the estimated remaining time if `fraction` is known.
pub fn format_progress_line(Progress { node_count, fraction }: Progress, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    let summary = if node_count == 0 {
        format_duration(seconds)
    } else {
        format!("{}, {} nodes", format_duration(seconds), format_count(node_count))
    };
    if !(fraction > 0.0 && fraction <= 1.0) {
        return format!("working: {summary} (Ctrl-C stops)");
    }
    let filled_width = (fraction * BAR_WIDTH as f64) as usize;
    let bar = "█".repeat(filled_width) + &"░".repeat(BAR_WIDTH - filled_width);
    let remaining_time = format_duration(seconds * (1.0 - fraction) / fraction);
    format!("{bar} {}%  {summary}, {remaining_time} left", (fraction * 100.0) as u32)
}

fn format_duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3600),
        seconds @ ..63_072_000 => format!("{} days", seconds / 86_400),
        _ => "years".into(),
    }
}

fn format_count(count: u64) -> String {
    match count {
        ..1_000_000 => count.to_string(),
        1_000_000..1_000_000_000 => format!("{:.1} million", count as f64 / 1e6),
        _ => format!("{:.1} billion", count as f64 / 1e9),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_remaining_time_is_shown_only_if_the_fraction_is_known() {
        let format_after_60_seconds = |fraction| {
            format_progress_line(Progress { node_count: 2_500_000, fraction }, Duration::from_secs(60))
        };
        assert_eq!(
            format_after_60_seconds(0.25),
            "█████░░░░░░░░░░░░░░░ 25%  60 s, 2.5 million nodes, 3 min left"
        );
        assert_eq!(format_after_60_seconds(0.0), "working: 60 s, 2.5 million nodes (Ctrl-C stops)");
        assert!(format_after_60_seconds(1e-300).ends_with("years left"));
    }
}
