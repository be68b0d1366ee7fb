//! The example specs in `specs/`, embedded in the binary.

use gridwalk::Source;
use include_dir::{Dir, File, include_dir};

static GALLERY: Dir = include_dir!("$CARGO_MANIFEST_DIR/specs");

pub struct Example {
    pub name: &'static str,
    pub text: &'static str,
}

/// Iterates over the specs in `specs/`, and then over those in its subdirectories.
pub fn iterate_examples() -> impl Iterator<Item = Example> {
    iterate_files().filter_map(|file| {
        Some(Example { name: file.path().to_str()?.strip_suffix(".grid")?, text: file.contents_utf8()? })
    })
}

fn iterate_files() -> impl Iterator<Item = &'static File<'static>> {
    GALLERY.files().chain(GALLERY.dirs().flat_map(Dir::files))
}

impl Example {
    pub fn get_title(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }

    /// Returns the spec with each grid file inlined, since those files are not on disk.
    pub fn build_source(&self) -> Source {
        let mut text = self.text.to_owned();
        for file in iterate_files() {
            if let (Some(name), Some(grid)) = (file.path().file_name(), file.contents_utf8()) {
                let line = format!("grid file \"{}\"", name.display());
                text = text.replace(&line, &format!("grid \"\"\"\n{grid}\"\"\""));
            }
        }
        Source::new(format!("{}.grid", self.name), text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwalk::{Control, Interpreter};

    #[test]
    fn every_example_has_a_title_and_needs_no_file() {
        assert!(iterate_examples().any(|example| example.name == "first-maze"));
        for example in iterate_examples() {
            let loaded = Interpreter::default().load(example.build_source(), &Control::default());
            assert!(loaded.is_ok() && example.text.starts_with("# "), "{}: {loaded:?}", example.name);
        }
    }
}
