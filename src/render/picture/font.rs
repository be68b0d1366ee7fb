//! Converts text to glyph outlines in an embedded font, so that a PNG is identical on every machine.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

use super::drawing::BASELINE_OFFSET;
use crate::grid::Point;

static FONT: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the embedded font is valid"));

/// `None` for blank text. A character that the font lacks becomes the `.notdef` glyph.
pub fn build_text_outline(text: &str, center: Point, font_size: f32) -> Option<Path> {
    let mut run = GlyphRun::default();
    for character in text.chars() {
        let glyph = FONT.glyph_index(character).unwrap_or_default();
        FONT.outline_glyph(glyph, &mut run);
        run.width += f32::from(FONT.glyph_hor_advance(glyph).unwrap_or(0));
    }
    let scale = font_size / f32::from(FONT.units_per_em());
    let (left, baseline) = (center.x - run.width * scale / 2.0, center.y + BASELINE_OFFSET * font_size);
    run.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, baseline))
}

/// A run of glyphs, in font units, whose y axis points up.
#[derive(Default)]
struct GlyphRun {
    path: PathBuilder,
    width: f32,
}

impl OutlineBuilder for GlyphRun {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.width + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.width + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.width + x1, y1, self.width + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.width + x1, y1, self.width + x2, y2, self.width + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
