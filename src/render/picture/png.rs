//! Rasterizes a drawing and encodes it as PNG.

use std::io::{self, Write};

use png::{ColorType, Compression, DeflateCompression, Encoder, Filter};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, StrokeDash, Transform};

use super::drawing::{Color, Drawing, Primitive, Raster, Stroke};
use super::font::build_text_outline;
use crate::grid::Point;

/// A polyline is stroked in chunks of this many segments, since stroking takes superlinear time.
const CHUNK_SIZE: usize = 32;
/// A picture of more pixels trades anti-aliased lines and compression for speed.
const MAX_HIGH_QUALITY_PIXEL_COUNT: u32 = 2_000_000;

/// Encodes `drawing` as a PNG image.
pub fn write_png(out: &mut dyn Write, drawing: &Drawing) -> io::Result<()> {
    let pixmap = Pixmap::new(drawing.width, drawing.height).ok_or(io::ErrorKind::FileTooLarge)?;
    let is_large = drawing.width * drawing.height > MAX_HIGH_QUALITY_PIXEL_COUNT;
    let mut canvas = Canvas { pixmap, anti_aliases_lines: !is_large };
    canvas.pixmap.fill(tiny_skia::Color::WHITE);
    drawing.primitives.iter().for_each(|primitive| canvas.draw_primitive(primitive));

    let mut encoder = Encoder::new(out, drawing.width, drawing.height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_deflate_compression(DeflateCompression::Level(if is_large { 1 } else { 6 }));
    encoder.set_filter(if is_large { Filter::NoFilter } else { Filter::Up });
    write_pixels(encoder, canvas.pixmap.data())
}

/// Encodes `raster` as an indexed-color PNG, without magnification.
pub fn write_raster(out: &mut dyn Write, raster: &Raster) -> io::Result<()> {
    let mut encoder = Encoder::new(out, raster.shape.columns, raster.shape.rows);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(raster.palette.as_flattened());
    encoder.set_compression(Compression::Fast);
    write_pixels(encoder, &raster.color_indices)
}

fn write_pixels(encoder: Encoder<&mut dyn Write>, pixels: &[u8]) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}

struct Canvas {
    pixmap: Pixmap,
    anti_aliases_lines: bool,
}

impl Canvas {
    fn draw_primitive(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Raster(raster) => self.draw_raster(raster),
            Primitive::Polylines { polylines, stroke } => {
                for polyline in polylines {
                    for first in (0..polyline.len() - 1).step_by(CHUNK_SIZE) {
                        let chunk = &polyline[first..polyline.len().min(first + CHUNK_SIZE + 1)];
                        self.draw_outline(
                            build_polyline(chunk).finish(),
                            None,
                            Some(*stroke),
                            self.anti_aliases_lines,
                        );
                    }
                }
            }
            Primitive::Circle { center, radius, fill, stroke } => {
                self.draw_outline(
                    PathBuilder::from_circle(center.x, center.y, *radius),
                    *fill,
                    *stroke,
                    true,
                );
            }
            Primitive::Polygon { vertices, fill, stroke } => {
                let mut outline = build_polyline(vertices);
                outline.close();
                self.draw_outline(outline.finish(), *fill, *stroke, true);
            }
            Primitive::Text { center, font_size, color, text } => {
                self.draw_outline(build_text_outline(text, *center, *font_size), Some(*color), None, true);
            }
        }
    }

    fn draw_raster(&mut self, raster: &Raster) {
        let (scale, width) = (raster.scale as usize, self.pixmap.width() as usize);
        let palette: Vec<_> =
            raster.palette.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        let (pixels, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        for (row, color_indices) in raster.iter_rows().enumerate() {
            let start = (raster.origin.y as usize + row * scale) * width + raster.origin.x as usize;
            let scanline = start..start + color_indices.len() * scale;
            for (block, &index) in pixels[scanline.clone()].chunks_exact_mut(scale).zip(color_indices) {
                block.fill(palette[usize::from(index)]);
            }
            (1..scale).for_each(|y| pixels.copy_within(scanline.clone(), start + y * width));
        }
    }

    fn draw_outline(
        &mut self,
        outline: Option<Path>,
        fill: Option<Color>,
        stroke: Option<Stroke>,
        anti_alias: bool,
    ) {
        let Some(outline) = outline else { return };
        let build_paint = |[red, green, blue]: Color| {
            let mut paint = Paint { anti_alias, ..Paint::default() };
            paint.set_color_rgba8(red, green, blue, 255);
            paint
        };
        if let Some(color) = fill {
            self.pixmap.fill_path(
                &outline,
                &build_paint(color),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
        if let Some(stroke) = stroke {
            let options = tiny_skia::Stroke {
                width: stroke.width,
                line_cap: LineCap::Round,
                line_join: if anti_alias { LineJoin::Round } else { LineJoin::Bevel },
                dash: stroke.get_dash_pattern().and_then(|pattern| StrokeDash::new(pattern.into(), 0.0)),
                ..Default::default()
            };
            self.pixmap.stroke_path(
                &outline,
                &build_paint(stroke.color),
                &options,
                Transform::identity(),
                None,
            );
        }
    }
}

fn build_polyline(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x, points[0].y);
    points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
    path
}
