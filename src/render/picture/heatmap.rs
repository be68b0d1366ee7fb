//! Paints a value for each cell as a color, with a legend.

use super::board::{BoardPainter, WALL_COLOR};
use super::drawing::{BACKGROUND_COLOR, Color, FOREGROUND_COLOR, Primitive, Raster, Stroke, build_rectangle};
use crate::grid::{Cell, Point, Shape};

/// From yellow to blue. Lightness decreases monotonically, so it is legible in grayscale and with any color vision.
const GRADIENT_STOPS: [Color; 5] =
    [[0xff, 0xf7, 0xb8], [0xb5, 0xe2, 0xb0], [0x4f, 0xbb, 0xc2], [0x22, 0x80, 0xbb], [0x27, 0x42, 0xa6]];
const LEVEL_COUNT: u8 = 48;
/// The palette index of level 0, which follows those of a wall and of a cell without a value.
const FIRST_LEVEL_INDEX: u8 = 2;

/// The height of the legend below the board, in pixels.
pub const LEGEND_HEIGHT: u32 = 48;

pub struct Heatmap<'a> {
    /// The ratio of a cell's value to the maximum, if it has a value.
    pub get_ratio: &'a dyn Fn(Cell) -> Option<f64>,
    pub format_value: &'a dyn Fn(Cell) -> String,
    pub max_value: String,
    pub legend_title: &'a str,
}

impl BoardPainter<'_> {
    pub fn draw_heatmap(&mut self, heatmap: &Heatmap) {
        let get_level =
            |cell| (heatmap.get_ratio)(cell).map(|ratio| (ratio * f64::from(LEVEL_COUNT - 1)).round() as u8);
        let palette = [self.get_muted_wall_color(), BACKGROUND_COLOR]
            .into_iter()
            .chain(interpolate_gradient())
            .collect();
        self.draw_cells(palette, |cell| {
            get_level(cell).map_or(FIRST_LEVEL_INDEX - 1, |level| FIRST_LEVEL_INDEX + level)
        });
        self.draw_endpoints(false);
        if self.can_fit_text() {
            for (cell, level) in self.puzzle.open.iter().filter_map(|cell| Some((cell, get_level(cell)?))) {
                let color = if level > LEVEL_COUNT / 3 * 2 { BACKGROUND_COLOR } else { FOREGROUND_COLOR };
                self.draw_cell_text(cell, &abbreviate_number((heatmap.format_value)(cell)), color);
            }
        }
        self.draw_legend(heatmap);
    }

    fn draw_legend(&mut self, heatmap: &Heatmap) {
        const ROW_COUNT: u32 = 3;
        let (board_size, scale) = (self.get_size(), 4);
        let shape = Shape { rows: ROW_COUNT, columns: LEVEL_COUNT.into() };
        let size = Point::new(shape.columns as f32, shape.rows as f32) * scale as f32;
        let origin = self.origin + Point::new(((board_size.x - size.x) / 2.0).floor(), board_size.y + 18.0);
        let color_indices = (0..ROW_COUNT).flat_map(|_| 0..LEVEL_COUNT).collect();
        let palette = interpolate_gradient().collect();
        self.primitives.push(Primitive::Raster(Raster { origin, scale, shape, color_indices, palette }));
        let stroke = Some(Stroke::new_solid(WALL_COLOR, 1.0));
        self.primitives.push(Primitive::Polygon {
            vertices: build_rectangle(origin, size),
            fill: None,
            stroke,
        });
        let max_value = abbreviate_number(heatmap.max_value.clone());
        for (fraction, text) in [(0.0, "0".into()), (0.5, heatmap.legend_title.into()), (1.0, max_value)] {
            let center = origin + Point::new(size.x * fraction, size.y + 12.0);
            self.primitives.push(Primitive::Text { center, font_size: 12.0, color: FOREGROUND_COLOR, text });
        }
    }
}

/// The color of each level, interpolated linearly between the stops.
fn interpolate_gradient() -> impl Iterator<Item = Color> {
    (0..LEVEL_COUNT).map(|level| {
        let position = f32::from(level) / f32::from(LEVEL_COUNT - 1) * (GRADIENT_STOPS.len() - 1) as f32;
        let (lower, upper) = (GRADIENT_STOPS[position as usize], GRADIENT_STOPS[position.ceil() as usize]);
        std::array::from_fn(|channel| {
            let (lower, upper) = (f32::from(lower[channel]), f32::from(upper[channel]));
            (lower + (upper - lower) * position.fract()).round() as u8
        })
    })
}

/// Shortens `number` to fit a cell: scientific notation above seven digits, and at most two decimals.
fn abbreviate_number(number: String) -> String {
    let (integer, decimals) = number.split_once('.').unwrap_or((&number, ""));
    if integer.len() > 7 {
        format!("{}.{}e{}", &integer[..1], &integer[1..2], integer.len() - 1)
    } else if decimals.len() > 2
        && let Ok(value) = number.parse::<f64>()
    {
        format!("{value:.2}")
    } else {
        number
    }
}
