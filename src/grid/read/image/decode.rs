//! Decodes an image file to 8-bit pixels, within the limits on cells and memory.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::grid::read::widths::build_cell_limit_error;
use crate::grid::{ReadError, Shape};
use crate::runtime::Control;

/// A decoder buffers a few rows, of up to 8 bytes per pixel.
const BYTES_PER_COLUMN: u64 = 32;

/// The format that the first bytes of a file identify, if it is supported.
pub fn detect_format(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled)
}

/// The name of a format in messages, such as `PNG`.
pub fn get_format_name(format: ImageFormat) -> String {
    format.to_mime_type().trim_start_matches("image/").to_uppercase()
}

/// Decodes the first frame in its display orientation. The content selects the format, since browsers
/// often save an image under the extension of another format.
pub fn decode_image(bytes: &[u8], control: &Control) -> Result<DynamicImage, ReadError> {
    let format = detect_format(bytes).ok_or_else(|| {
        ReadError::new("the file is not a PNG, JPEG, GIF, BMP or WebP image").with_help(
            "export the image as PNG, or read a text file with `grid file` under an extension such as .txt",
        )
    })?;
    match format {
        ImageFormat::Png => validate_png(bytes)?,
        ImageFormat::Jpeg => validate_jpeg(bytes)?,
        _ => {}
    }
    let convert_error = |error| match error {
        // The bytes are in memory, so reading fails only at their end.
        ImageError::IoError(_) => build_truncation_error(format),
        _ => build_decoding_error(format, error),
    };
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(convert_error)?;
    let area = check_dimensions(decoder.dimensions())?.area() as u64;
    let orientation = decoder.orientation().map_err(convert_error)?;
    // Coefficients, a second frame, a rotation or a change of bit depth take further buffers.
    let buffer_count = if format == ImageFormat::Png && decoder.total_bytes() <= 4 * area { 1 } else { 3 };
    let row_bytes = u64::from(decoder.dimensions().0) * BYTES_PER_COLUMN;
    control
        .check_memory_limit(bytes.len() as u64 + buffer_count * decoder.total_bytes() + row_bytes + area)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(convert_error)?;
    image.apply_orientation(orientation);
    control.check_stop()?;
    Ok(match image.color() {
        color if color.bytes_per_pixel() == color.channel_count() => image,
        _ => image.into_rgba8().into(),
    })
}

fn check_dimensions((width, height): (u32, u32)) -> Result<Shape, ReadError> {
    let description = format!("the image is {width} pixels wide and {height} high");
    match Shape::new(height.into(), width.into()) {
        Some(shape) => Ok(shape),
        None if width == 0 || height == 0 => {
            Err(ReadError::new(description).with_help("export the image again"))
        }
        None => Err(build_cell_limit_error().with_help(description)),
    }
}

/// The PNG decoder panics on a palette that is not a list of up to 256 RGB triples.
fn validate_png(bytes: &[u8]) -> Result<(), ReadError> {
    let convert_error = |error| match error {
        png::DecodingError::IoError(_) => build_truncation_error(ImageFormat::Png),
        _ => build_decoding_error(ImageFormat::Png, error),
    };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: usize::MAX });
    decoder.set_ignore_iccp_chunk(true);
    check_dimensions(decoder.read_header_info().map_err(convert_error)?.size())?;
    let length = decoder.read_info().map_err(convert_error)?.info().palette.as_deref().map_or(0, <[u8]>::len);
    if length.is_multiple_of(3) && length <= 3 * 256 {
        return Ok(());
    }
    let cause = format!("its PLTE length {length} is not a multiple of 3 up to 768");
    Err(build_decoding_error(ImageFormat::Png, cause))
}

/// The JPEG decoder fills missing data with grey, so this requires an end marker after the last scan.
fn validate_jpeg(bytes: &[u8]) -> Result<(), ReadError> {
    const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    match bytes.array_windows().rfind(|&&marker| marker == START_OF_SCAN || marker == END_OF_IMAGE) {
        Some(&END_OF_IMAGE) => Ok(()),
        _ => Err(build_truncation_error(ImageFormat::Jpeg)),
    }
}

fn build_truncation_error(format: ImageFormat) -> ReadError {
    build_decoding_error(format, "the file is truncated")
}

fn build_decoding_error(format: ImageFormat, cause: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!("the {} image is damaged: {cause}", get_format_name(format)))
        .with_help("copy or export the image again")
}
