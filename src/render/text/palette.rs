//! The color palette of text output.

use anstyle::{Ansi256Color, AnsiColor, Style};

/// Ordinary text.
pub const PLAIN: Style = Style::new();
/// Notes and other secondary text.
pub const FAINT: Style = Style::new().dimmed();
/// Headlines.
pub const STRONG: Style = Style::new().bold();
/// Warnings that a result is partial or unsound.
pub const PARTIAL: Style = AnsiColor::Yellow.on_default().bold();
/// A path on a board, and the bars of a chart.
pub const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
pub(super) const WALL: Style = AnsiColor::BrightBlack.on_default();
pub(super) const START: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const GOAL: Style = AnsiColor::Magenta.on_default().bold();

/// Maps `ratio`, from 0 to 1, to a background from dark purple through teal to yellow. Lightness
/// increases monotonically, so the scale is legible with any color vision deficiency.
pub(super) fn get_heatmap_style(ratio: f64) -> Style {
    const BACKGROUNDS: [u8; 9] = [53, 54, 60, 30, 36, 71, 113, 149, 226];
    let index = (ratio.clamp(0.0, 1.0) * (BACKGROUNDS.len() - 1) as f64).round() as usize;
    let foreground = if index < BACKGROUNDS.len() / 2 { 231 } else { 16 };
    Ansi256Color(foreground).on(Ansi256Color(BACKGROUNDS[index]))
}
