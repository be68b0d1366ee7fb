//! Saves a job to a file, in the format that the file's extension names.

use std::io::{self, Write};
use std::path::Path;

use gridwalk::render::picture::{
    self, Drawing, MAX_CELL_COUNT, MAX_SIDE_LENGTH, RenderedAnswer, write_png, write_svg,
};
use gridwalk::render::{MAX_PAGE_EVENT_COUNT, describe_stop, format_grid_file, write_page};
use gridwalk::{Control, Diagnostic, Job, Stop, escape_control_characters};

use super::atomic_write::{get_parent_directory, write_atomically};
use super::outcome::Outcome;
use super::recording_loader::RecordingLoader;
use super::runner::Console;

/// The file formats that a job can be saved in.
#[derive(Clone, Copy)]
pub enum FileFormat {
    Picture(WritePicture),
    Grid,
    Page,
}

type WritePicture = fn(&mut dyn Write, &Drawing) -> io::Result<()>;

const FORMATS: [(&str, FileFormat); 4] = [
    ("svg", FileFormat::Picture(write_svg)),
    ("png", FileFormat::Picture(write_png)),
    ("txt", FileFormat::Grid),
    ("html", FileFormat::Page),
];

/// Why a file's contents were not rendered.
enum RenderError {
    Invalid(Diagnostic),
    Stopped(Stop),
}

impl FileFormat {
    /// The format that the extension of `path` selects.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        FORMATS
            .into_iter()
            .find(|(known_extension, _)| extension.eq_ignore_ascii_case(known_extension))
            .map(|(_, format)| format)
    }
}

impl Console {
    /// Reports an error if no job can be saved to `path`.
    pub fn check_destination(&self, path: &Path) -> Result<(), Outcome> {
        validate_destination(path, &self.file_loader)
            .map(drop)
            .map_err(|diagnostic| self.report_error(&diagnostic))
    }

    /// Reports an error if `job` cannot be saved to `path`, as far as that is known without running it.
    pub fn check_job_destination(&self, job: &Job, path: &Path) -> Result<(), Outcome> {
        validate_job_destination(job, path, &self.file_loader)
            .map(drop)
            .map_err(|diagnostic| self.report_error(&diagnostic))
    }

    /// Saves `job`, which must be the last one run. On `Err`, which is reported, nothing was written.
    pub fn save_job(&mut self, job: &Job, path: &Path) -> Result<Outcome, Outcome> {
        let (bytes, outcome) = self.render_file(job, path)?;
        write_atomically(path, |out| out.write_all(&bytes))
            .map_err(|error| self.report_error(&build_write_error(path, &error.to_string())))?;
        Ok(outcome)
    }

    /// Returns the bytes that [`Self::save_job`] writes to `path`. An error is reported.
    pub fn render_file(&mut self, job: &Job, path: &Path) -> Result<(Vec<u8>, Outcome), Outcome> {
        let result = self.run_task(|console, control_with_timeout| {
            console.render_with_limits(job, path, control_with_timeout)
        });
        result.map_err(|failure| match failure {
            RenderError::Invalid(diagnostic) => self.report_error(&diagnostic),
            RenderError::Stopped(stop) => {
                self.report_diagnostic(&build_write_error(path, &format!("it was {}", describe_stop(stop))));
                stop.into()
            }
        })
    }

    fn render_with_limits(
        &self,
        job: &Job,
        path: &Path,
        control_with_timeout: &Control,
    ) -> Result<(Vec<u8>, Outcome), RenderError> {
        let format = validate_job_destination(job, path, &self.file_loader).map_err(RenderError::Invalid)?;
        // The timeout applies only to searches, so that a partial answer is still drawn.
        let control = if matches!(format, FileFormat::Page) { control_with_timeout } else { &self.control };
        let render = {
            let (job, last_answer, path, control) =
                (job.clone(), self.last_answer.clone(), path.to_owned(), control.clone());
            move || render_contents(format, &job, last_answer, &path, &control)
        };
        let bytes = self.control.run_cancellable(render).map_err(RenderError::Stopped)??;
        self.control.check_stop().map_err(RenderError::Stopped)?;
        let outcome = control.check_stop().map_or_else(Outcome::from, |()| Outcome::Success);
        Ok((bytes, outcome))
    }

    fn report_error(&self, diagnostic: &Diagnostic) -> Outcome {
        self.report_diagnostic(diagnostic);
        Outcome::Error
    }
}

fn validate_destination(path: &Path, loader: &RecordingLoader) -> Result<FileFormat, Diagnostic> {
    let Some(format) = FileFormat::from_path(path) else {
        let extension_list = FORMATS.map(|(known_extension, _)| format!(".{known_extension}")).join(", ");
        return Err(build_write_error(path, "its extension is not one that gridwalk writes")
            .with_help(format!("end the name with {extension_list}")));
    };
    if loader.is_input(path) {
        Err(build_write_error(path, "it is an input").with_help("choose another name"))
    } else if path.exists() && !path.is_file() {
        Err(build_write_error(path, "it is not a regular file").with_help("choose another name"))
    } else if !get_parent_directory(path).is_dir() {
        Err(build_write_error(path, "its directory does not exist").with_help("create the directory first"))
    } else {
        Ok(format)
    }
}

fn validate_job_destination(
    job: &Job,
    path: &Path,
    loader: &RecordingLoader,
) -> Result<FileFormat, Diagnostic> {
    match validate_destination(path, loader)? {
        FileFormat::Picture(_) if !picture::can_draw(job.shape()) => {
            let millions = MAX_CELL_COUNT / 1_000_000;
            let reason =
                format!("a picture is limited to {millions} million cells, and {MAX_SIDE_LENGTH} a side");
            Err(build_write_error(path, &reason)
                .with_help("`--format json` gives the answer, and .txt keeps the grid"))
        }
        format => Ok(format),
    }
}

fn render_contents(
    format: FileFormat,
    job: &Job,
    last_answer: Option<RenderedAnswer>,
    path: &Path,
    control: &Control,
) -> Result<Vec<u8>, RenderError> {
    let build_error = |reason, help| RenderError::Invalid(build_write_error(path, reason).with_help(help));
    let mut bytes = Vec::new();
    let result = match format {
        FileFormat::Picture(write) => {
            let last_answer = last_answer
                .ok_or_else(|| build_error("the last query has no answer to draw", "run the query again"))?;
            let drawing = picture::draw_picture(job, &last_answer);
            control.check_memory_limit(drawing.estimate_bytes()).map_err(RenderError::Stopped)?;
            write(&mut bytes, &drawing)
        }
        FileFormat::Page if !job.has_search() => {
            return Err(build_error(
                "the last query has no search to show",
                "end with one that has, such as `trace find`",
            ));
        }
        FileFormat::Page => {
            let trace = job.record_trace(MAX_PAGE_EVENT_COUNT, control).map_err(RenderError::Invalid)?;
            write_page(&mut bytes, job, &trace)
        }
        FileFormat::Grid => {
            let text = format_grid_file(job, control).map_err(RenderError::Stopped)?;
            return text.map(String::into_bytes).ok_or_else(|| {
                build_error(
                    "some label or fence would not read back the same from a text file",
                    "draw it as .svg, or keep it with `:save FILE.grid` at the prompt",
                )
            });
        }
    };
    result.map(|()| bytes).map_err(|error| RenderError::Invalid(build_write_error(path, &error.to_string())))
}

fn build_write_error(path: &Path, reason: &str) -> Diagnostic {
    Diagnostic::new_error(format!(
        "cannot write \"{}\": {reason}",
        escape_control_characters(&path.to_string_lossy())
    ))
}
