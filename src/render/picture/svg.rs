//! Encodes a drawing as SVG.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::drawing::{BACKGROUND_COLOR, BASELINE_OFFSET, Color, Drawing, Primitive, Raster, Stroke};
use super::png::write_raster;
use crate::grid::Point;

/// A larger raster is embedded as a PNG, which is far smaller than its vector form.
const MAX_VECTOR_RASTER_SIZE: usize = 40_000;

/// Encodes `drawing` as an SVG document.
pub fn write_svg(out: &mut dyn Write, drawing: &Drawing) -> io::Result<()> {
    let Drawing { width, height, .. } = drawing;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">"
    )?;
    writeln!(out, "<title>{}</title>", escape_xml(&drawing.title))?;
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}"{}/>"#,
        format_paint(Some(BACKGROUND_COLOR), None)
    )?;
    for primitive in &drawing.primitives {
        write_primitive(out, primitive)?;
    }
    writeln!(out, "</svg>")
}

fn write_primitive(out: &mut dyn Write, primitive: &Primitive) -> io::Result<()> {
    match primitive {
        Primitive::Raster(raster) if raster.color_indices.len() > MAX_VECTOR_RASTER_SIZE => {
            write_embedded_raster(out, raster)
        }
        Primitive::Raster(raster) => write_vector_raster(out, raster),
        Primitive::Polylines { polylines, stroke } => {
            write!(out, r#"<path d=""#)?;
            polylines.iter().try_for_each(|polyline| write_points(out, polyline))?;
            writeln!(out, r#""{}/>"#, format_paint(None, Some(*stroke)))
        }
        Primitive::Circle { center, radius, fill, stroke } => {
            let [x, y, radius] = [center.x, center.y, *radius].map(round_to_tenths);
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}"{}/>"#, format_paint(*fill, *stroke))
        }
        Primitive::Polygon { vertices, fill, stroke } => {
            write!(out, r#"<path d=""#)?;
            write_points(out, vertices)?;
            writeln!(out, r#"z"{}/>"#, format_paint(*fill, *stroke))
        }
        Primitive::Text { center, font_size, color, text } => {
            let [x, y, font_size] =
                [center.x, center.y + BASELINE_OFFSET * font_size, *font_size].map(round_to_tenths);
            let (attributes, text) = (format_paint(Some(*color), None), escape_xml(text));
            writeln!(out, r#"<text x="{x}" y="{y}" font-size="{font_size}"{attributes}>{text}</text>"#)
        }
    }
}

fn write_points(out: &mut dyn Write, points: &[Point]) -> io::Result<()> {
    for (index, point) in points.iter().enumerate() {
        write!(
            out,
            "{}{},{}",
            if index == 0 { 'M' } else { ' ' },
            round_to_tenths(point.x),
            round_to_tenths(point.y)
        )?;
    }
    Ok(())
}

/// Run-length encodes `raster`: one path for each color, with a rectangle for each run in a row.
fn write_vector_raster(out: &mut dyn Write, raster: &Raster) -> io::Result<()> {
    let mut outlines = BTreeMap::<Color, String>::new();
    for (row, color_indices) in raster.iter_rows().enumerate() {
        let mut column = 0;
        for run in color_indices.chunk_by(u8::eq) {
            let length = run.len();
            *outlines.entry(raster.palette[usize::from(run[0])]).or_default() +=
                &format!("M{column},{row}h{length}v1h-{length}z");
            column += length;
        }
    }
    outlines.remove(&BACKGROUND_COLOR);
    let Raster { origin: Point { x, y }, scale, .. } = raster;
    writeln!(out, r#"<g transform="translate({x} {y}) scale({scale})" shape-rendering="crispEdges">"#)?;
    for (color, outline) in outlines {
        writeln!(out, r#"<path d="{outline}"{}/>"#, format_paint(Some(color), None))?;
    }
    writeln!(out, "</g>")
}

fn write_embedded_raster(out: &mut dyn Write, raster: &Raster) -> io::Result<()> {
    let mut image = Vec::new();
    write_raster(&mut image, raster)?;
    let Raster { origin: Point { x, y }, scale, shape, .. } = raster;
    writeln!(
        out,
        "<image x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>",
        shape.columns * scale,
        shape.rows * scale,
        BASE64_STANDARD.encode(image)
    )
}

/// The attributes for a fill and a stroke.
fn format_paint(fill: Option<Color>, stroke: Option<Stroke>) -> String {
    let format_hex = |[red, green, blue]: Color| format!("#{red:02x}{green:02x}{blue:02x}");
    let mut attributes = format!(r#" fill="{}""#, fill.map_or("none".into(), format_hex));
    if let Some(stroke) = stroke {
        attributes += &format!(
            r#" stroke="{}" stroke-width="{}""#,
            format_hex(stroke.color),
            round_to_tenths(stroke.width)
        );
        if let Some([dash, gap]) = stroke.get_dash_pattern() {
            attributes +=
                &format!(r#" stroke-dasharray="{} {}""#, round_to_tenths(dash), round_to_tenths(gap));
        }
    }
    attributes
}

fn round_to_tenths(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

/// Escapes printable `text`. XML cannot represent U+FFFE and U+FFFF, so they are replaced.
fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
