//! A valid image with arbitrary pixels, for the detection of colours, margins and cell sizes.

#![no_main]

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

// The first bytes are the column count and the scale; each further byte is a cell, with 2 bits a channel.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [columns, scale, cells @ ..] = bytes else { return };
    let (column_count, half_pixels) = (u32::from(columns % 32) + 1, u32::from(scale % 16) + 2);
    let [width, height] =
        [column_count, cells.len() as u32 / column_count].map(|count| count * half_pixels / 2);
    let image = RgbImage::from_fn(width, height, |x, y| {
        let cell = cells[(2 * y / half_pixels * column_count + 2 * x / half_pixels) as usize];
        Rgb([0, 2, 4].map(|shift| (cell >> shift & 3) * 85))
    });
    let mut file = Cursor::new(Vec::new());
    if image.write_to(&mut file, ImageFormat::Bmp).is_ok() {
        gridwalk_fuzz::run_grid("input.bmp", file.get_ref());
    }
});
