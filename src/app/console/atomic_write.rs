//! Atomic file replacement.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes a temporary file and renames it to `path`, so that a failure leaves `path` unchanged.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A symbolic link is preserved, and its target is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    // Unlike a private temporary file, this one gets the permissions of any new file.
    let mut temporary_file =
        tempfile::Builder::new().make_in(get_parent_directory(&path), |name| fs::File::create_new(name))?;
    if let Ok(metadata) = fs::metadata(&path) {
        if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        temporary_file.as_file().set_permissions(metadata.permissions())?;
    }
    write(&mut temporary_file)?;
    temporary_file.as_file().sync_all()?;
    temporary_file.persist(path)?;
    Ok(())
}

pub fn get_parent_directory(path: &Path) -> &Path {
    path.parent().filter(|directory| !directory.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_preserves_the_file_and_removes_the_temporary_file() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("page.html");
        fs::write(&path, "old").unwrap();
        let failure = write_atomically(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failure.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}
