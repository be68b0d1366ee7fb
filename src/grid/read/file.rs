//! Loads the bytes or the text of a file through the `FileLoader`, within the size and memory limits.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::image;
use crate::grid::ReadError;
use crate::runtime::{Control, Stop, read_stream};

/// An input up to this size is processed too quickly to need a cancellable thread.
pub const MAX_UNCANCELLABLE_BYTES: u64 = 4 << 20;

/// The maximum size of a kind of file.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    pub bytes: u64,
    /// The text that follows "the limit of" in an error message.
    pub description: &'static str,
}

const DEFAULT_SIZE_LIMIT: SizeLimit = SizeLimit { bytes: 256 << 20, description: "256 MiB for a file" };

/// Loads a text file, such as a spec or a grid.
pub fn load_text(path: &Path, control: &Control) -> Result<String, ReadError> {
    load_limited_text(path, DEFAULT_SIZE_LIMIT, control)
}

/// Loads a text file that must not exceed `limit`.
pub fn load_limited_text(path: &Path, limit: SizeLimit, control: &Control) -> Result<String, ReadError> {
    decode_text(&path.display().to_string(), load_limited_bytes(path, limit, control)?)
}

/// Loads a binary file, such as an image.
pub fn load_bytes(path: &Path, control: &Control) -> Result<Vec<u8>, ReadError> {
    load_limited_bytes(path, DEFAULT_SIZE_LIMIT, control)
}

/// Loads the text of `stream`, which error messages call `name`.
pub fn load_stream_text(
    name: &str,
    stream: impl Read + Send + 'static,
    control: &Control,
) -> Result<String, ReadError> {
    let read = move |max_bytes| read_stream(stream, 0, max_bytes);
    decode_text(name, read_within_limits(name, None, DEFAULT_SIZE_LIMIT, control, read)?)
}

fn load_limited_bytes(path: &Path, limit: SizeLimit, control: &Control) -> Result<Vec<u8>, ReadError> {
    let name = path.display().to_string();
    let size =
        control.get_file_loader().get_file_size(path).map_err(|error| convert_io_error(&name, &error))?;
    let (path, owned_control) = (path.to_owned(), control.clone());
    let read = move |max_bytes| owned_control.get_file_loader().read_file(&path, max_bytes);
    read_within_limits(&name, size, limit, control, read)
}

/// Calls `read` with the maximum number of bytes to return. `size` is `None` for a pipe or a device.
fn read_within_limits(
    name: &str,
    size: Option<u64>,
    limit: SizeLimit,
    control: &Control,
    read: impl FnOnce(u64) -> io::Result<Vec<u8>> + Send + 'static,
) -> Result<Vec<u8>, ReadError> {
    let check_size = |byte_count: u64| {
        if byte_count > limit.bytes {
            return Err(ReadError::new(format!("\"{name}\" exceeds the limit of {}", limit.description)));
        }
        Ok(control.check_memory_limit(byte_count)?)
    };
    check_size(size.unwrap_or(0))?;
    let allowed_bytes = match size.is_none().then(|| control.check_memory_limit(limit.bytes)) {
        Some(Err(Stop::Memory { limit: memory_bytes, .. })) => memory_bytes,
        _ => limit.bytes,
    };
    // The extra byte distinguishes an input that exceeds the limit from one that equals it.
    let read = move || read(allowed_bytes + 1);
    let is_small = size.is_some_and(|size| size <= MAX_UNCANCELLABLE_BYTES);
    let bytes = if is_small { read() } else { control.run_cancellable(read)? };
    let bytes = bytes.map_err(|error| convert_io_error(name, &error))?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn convert_io_error(name: &str, error: &io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::NotFound => ReadError::new(format!("there is no file \"{name}\""))
            .with_help("check its name and its directory"),
        ErrorKind::IsADirectory => ReadError::new(format!("\"{name}\" is a directory, not a file"))
            .with_help("name a file inside it"),
        _ => ReadError::new(format!("cannot read \"{name}\": {error}")),
    }
}

fn decode_text(name: &str, bytes: Vec<u8>) -> Result<String, ReadError> {
    // A signature such as `BM` may also begin a text, but every image header has a zero byte.
    if let Some(format) = image::detect_format(&bytes).filter(|_| bytes.contains(&0)) {
        let (format_name, extension) = (image::get_format_name(format), format.extensions_str()[0]);
        return Err(ReadError::new(format!("\"{name}\" is a {format_name} image, not text"))
            .with_help(format!("to read it as a grid, give it the extension .{extension}")));
    }
    decode_unicode(bytes).ok_or_else(|| {
        ReadError::new(format!("\"{name}\" is not text in UTF-8, or in UTF-16 with a byte order mark"))
            .with_help("save it as plain text in UTF-8")
    })
}

/// Decodes UTF-16 after its byte order mark, or else UTF-8.
fn decode_unicode(mut bytes: Vec<u8>) -> Option<String> {
    match bytes.as_slice() {
        [0xff, 0xfe, text @ ..] => return String::from_utf16le(text).ok(),
        [0xfe, 0xff, text @ ..] => return String::from_utf16be(text).ok(),
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    String::from_utf8(bytes).ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_encoding_decodes_to_the_same_text() {
        let with_bom = "\u{feff}S⬛\n";
        let encode = |to_bytes: fn(u16) -> [u8; 2]| with_bom.encode_utf16().flat_map(to_bytes).collect();
        for bytes in ["S⬛\n".into(), with_bom.into(), encode(u16::to_le_bytes), encode(u16::to_be_bytes)] {
            assert_eq!(decode_unicode(bytes).unwrap(), "S⬛\n");
        }
    }

    #[test]
    fn an_error_names_the_file_and_the_cause() {
        let directory = tempfile::tempdir().unwrap();
        let get_path = |name| directory.path().join(name);
        fs::write(get_path("latin.txt"), b"S\xe9G").unwrap();
        fs::File::create(get_path("huge.txt")).unwrap().set_len(DEFAULT_SIZE_LIMIT.bytes + 1).unwrap();
        fs::create_dir(get_path("mazes")).unwrap();
        let causes =
            [("latin.txt", "UTF-8"), ("huge.txt", "256 MiB"), ("mazes", "directory"), ("gone", "no file")];
        for (name, cause) in causes {
            let Err(ReadError::Invalid { message, .. }) = load_text(&get_path(name), &Control::default())
            else {
                panic!("{name} was read")
            };
            assert!(message.contains(name) && message.contains(cause), "{message}");
        }
    }

    #[test]
    fn a_stream_is_read_up_to_the_memory_limit() {
        let control = Control::default().with_memory(3 << 20);
        let load = |byte_count| load_stream_text("input", io::repeat(b'.').take(byte_count), &control);
        assert_eq!(load(3 << 20).unwrap().len(), 3 << 20);
        assert!(matches!(load(u64::MAX), Err(ReadError::Stopped(Stop::Memory { .. }))));
    }
}
