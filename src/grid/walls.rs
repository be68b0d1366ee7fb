//! The labels that are walls by default.

/// Water on a Moving AI map: a wall, except for a path that starts on water.
pub const MAP_WATER: &str = "W";

/// Solid block glyphs. Light shades and emoji squares are excluded, since they also denote floor.
const BLOCK_GLYPHS: &str = "█▉▊▇▓■▮▪◼◾";

/// Whether `label` is `#` or consists of block glyphs, each with an optional variation selector.
pub fn is_wall_label(label: &str) -> bool {
    let is_block = |glyph| BLOCK_GLYPHS.contains(glyph);
    let is_selector = |glyph| matches!(glyph, '\u{fe0e}' | '\u{fe0f}');
    label == "#"
        || !label.is_ascii()
            && label.starts_with(is_block)
            && label.chars().all(|glyph| is_block(glyph) || is_selector(glyph))
}
