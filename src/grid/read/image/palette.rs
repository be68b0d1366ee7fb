//! Finds an image's two main colours, and classifies each pixel by them.

use image::DynamicImage;

use super::bitmap::Bitmap;
use super::color::{Class, Color, DARK, GRAY, LIGHT, MIN_CHROMA_DISTANCE, are_similar_hues};
use super::mode::ImageMode;

/// An image with more colours than this is anti-aliased or compressed with loss.
const MAX_SOLID_COLORS: usize = 8;
/// Colours nearer than this are noise around one colour.
const MIN_COLOR_DISTANCE: f32 = 30.0;

pub struct Palette {
    pub light: Color,
    pub dark: Color,
    /// Whether edges have intermediate colours, from anti-aliasing or lossy compression.
    pub is_blended: bool,
}

/// The colours that occur, each with its pixel count.
type Histogram = Vec<(Color, usize)>;

pub fn classify_pixels(image: &DynamicImage, mode: ImageMode) -> (Palette, Bitmap) {
    let background = select_background(image);
    let mut counts = [0; Color::BIN_COUNT];
    visit_bins(image, background, |bins| bins.iter().for_each(|&bin| counts[usize::from(bin)] += 1));
    let colors = (0..Color::BIN_COUNT).map(Color::from_bin);
    let histogram: Histogram = colors.clone().zip(counts).filter(|&(_, count)| count > 0).collect();

    let &(primary, primary_count) = histogram.iter().max_by_key(|entry| entry.1).expect("a pixel");
    let (width, height) = (image.width() as usize, image.height() as usize);
    let secondary = find_secondary_color(&histogram, primary, width * height);
    let is_noise = |color: Color| {
        ![primary, secondary].contains(&color) && color.compute_distance(primary) < MIN_COLOR_DISTANCE
    };
    let is_blended = histogram.len() > MAX_SOLID_COLORS || histogram.iter().any(|entry| is_noise(entry.0));
    let is_primary_light = primary.compute_luma() >= secondary.compute_luma();
    let (primary_class, secondary_class) = if is_primary_light { (LIGHT, DARK) } else { (DARK, LIGHT) };
    // A thin anti-aliased line may cover less than half of each pixel that it crosses.
    let has_thin_lines = mode == ImageMode::Cells && 2 * primary_count > width * height;
    let threshold = if has_thin_lines { 0.36 } else { 0.5 };
    let main_hues = [primary, secondary].map(Color::find_hue);
    let classify_color = |color: Color| {
        // Compression and resampling shift the chroma, most of all along coloured walls.
        let is_main_hue = main_hues.iter().flatten().any(|&hue| are_similar_hues(hue, color.compute_hue()));
        let noise_factor = if !is_blended {
            1.0
        } else if is_main_hue {
            2.5
        } else {
            1.4
        };
        if color.compute_chroma_distance(primary, secondary) > noise_factor * MIN_CHROMA_DISTANCE {
            return if color.find_hue().is_some() { color.compute_hue() } else { GRAY };
        }
        match color.project_onto(primary, secondary) {
            0.25..0.75 if mode == ImageMode::Cells && !is_blended => GRAY,
            position if position > threshold => secondary_class,
            _ => primary_class,
        }
    };
    let bin_classes: Vec<Class> = colors.map(classify_color).collect();
    let mut classes = Vec::with_capacity(width * height);
    visit_bins(image, background, |bins| {
        classes.extend(bins.iter().map(|&bin| bin_classes[usize::from(bin)]))
    });

    let (light, dark) = if is_primary_light { (primary, secondary) } else { (secondary, primary) };
    (Palette { light, dark, is_blended }, Bitmap { width, height, classes })
}

/// The colour that is both frequent and far from `primary`; failing that, black or white.
fn find_secondary_color(histogram: &Histogram, primary: Color, area: usize) -> Color {
    let candidates = || histogram.iter().filter(|entry| entry.0 != primary);
    // On a grid with few walls, a marker may outweigh them; but it has a counterpart of another hue.
    let is_marker = |color: Color, count: usize| {
        color.find_hue().is_some()
            && 8 * count < area
            && candidates().any(|&(other, other_count)| {
                (2 * other_count > count && 2 * count > other_count)
                    && other.compute_chroma_distance(primary, color) > MIN_CHROMA_DISTANCE
                    && color.compute_chroma_distance(primary, other) > MIN_CHROMA_DISTANCE
            })
    };
    let compute_score = |&&(color, count): &&(Color, usize)| {
        (count as f32 * color.compute_distance(primary).powf(1.5)) as u64
    };
    let mut ranked: Vec<_> = candidates().collect();
    ranked.sort_by_cached_key(compute_score);
    ranked.retain(|(color, count)| {
        color.compute_distance(primary) > MIN_COLOR_DISTANCE || histogram.len() <= 4 && 16 * count > area
    });
    let opposite = if primary.compute_luma() < 128.0 { Color::WHITE } else { Color::BLACK };
    let best = ranked.into_iter().rev().take(3).find(|&&(color, count)| !is_marker(color, count));
    best.map_or(opposite, |entry| entry.0)
}

/// The grey level behind transparent pixels: white, unless that would hide every opaque pixel.
fn select_background(image: &DynamicImage) -> u8 {
    let channel_count = usize::from(image.color().channel_count());
    let pixels = || image.as_bytes().chunks_exact(channel_count).filter_map(<[u8]>::split_last);
    let is_visible_gray = |color: &[u8]| color.iter().all(|&channel| channel < 240);
    let is_white = |color: &[u8]| color.iter().all(|&channel| channel >= 240);
    let is_white_drawing = image.color().has_alpha()
        && !pixels().any(|(&alpha, color)| alpha >= 128 && is_visible_gray(color))
        && 2 * pixels().filter(|&(&alpha, color)| alpha >= 128 && is_white(color)).count()
            > pixels().filter(|&(&alpha, _)| alpha >= 128).count();
    if is_white_drawing { 0 } else { u8::MAX }
}

/// Calls `visit` with the histogram bins of the pixels, composited on `background`, a chunk at a time so
/// that computing them vectorizes.
fn visit_bins(image: &DynamicImage, background: u8, mut visit: impl FnMut(&[u16])) {
    const CHUNK_PIXEL_COUNT: usize = 4096;
    let composite = |channel: u8, alpha: u8| {
        ((u16::from(channel) * u16::from(alpha) + u16::from(background) * u16::from(!alpha)) / 255) as u8
    };
    let get_bin = |channels| Color::compute_bin(channels) as u16;
    let (channel_count, mut bins) = (usize::from(image.color().channel_count()), Vec::new());
    for bytes in image.as_bytes().chunks(CHUNK_PIXEL_COUNT * channel_count) {
        bins.clear();
        match channel_count {
            1 => bins.extend(bytes.iter().map(|&gray| get_bin([gray; 3]))),
            2 => bins.extend(
                bytes.as_chunks().0.iter().map(|&[gray, alpha]| get_bin([composite(gray, alpha); 3])),
            ),
            3 => bins.extend(bytes.as_chunks().0.iter().map(|&channels| get_bin(channels))),
            _ => bins.extend(bytes.as_chunks().0.iter().map(|&[red, green, blue, alpha]| {
                get_bin([red, green, blue].map(|channel| composite(channel, alpha)))
            })),
        }
        visit(&bins);
    }
}
