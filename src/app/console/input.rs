//! The kinds of input that the command line accepts, and how each is loaded as a program.

use std::io;
use std::path::Path;

use gridwalk::scenario::Scenario;
use gridwalk::{Control, Interpreter, LoadError, Program, Source};

/// The query for a grid file when `-e` gives none.
const DEFAULT_QUERY: &str = "shortest";

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Spec(&'a Path),
    Stdin,
    Grid(&'a Path),
    /// A Moving AI scenario (`.scen`) file.
    Scenario(&'a Path),
    /// Only the lines given with `-e`.
    EvalLines,
}

impl<'a> Input<'a> {
    pub fn from_path(path: &'a Path) -> Self {
        let has_extension =
            |expected| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(expected));
        if path == Path::new("-") || path == Path::new("/dev/stdin") {
            Self::Stdin
        } else if has_extension("grid") {
            Self::Spec(path)
        } else if has_extension("scen") {
            Self::Scenario(path)
        } else {
            Self::Grid(path)
        }
    }

    pub fn get_name(self) -> String {
        match self {
            Self::Spec(path) | Self::Grid(path) | Self::Scenario(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".into(),
            Self::EvalLines => "-e".into(),
        }
    }

    /// Reads the source of a spec. Returns `None` for any other input.
    pub fn read_spec(self, control: &Control) -> Result<Option<Source>, LoadError> {
        match self {
            Self::Spec(path) => Source::from_file(path, control).map(Some),
            Self::Stdin => Source::from_reader(&self.get_name(), io::stdin(), control).map(Some),
            Self::Grid(_) | Self::Scenario(_) | Self::EvalLines => Ok(None),
        }
    }

    pub fn load_scenario(path: &'a Path, control: &Control) -> Result<Scenario, LoadError> {
        Scenario::from_source(Source::from_file(path, control)?, control)
    }

    /// Loads the input, given its `spec` if it has one, and then the `lines` from `-e`.
    pub fn load_program(
        self,
        spec: Option<Source>,
        lines: &[String],
        control: &Control,
    ) -> Result<Program, LoadError> {
        let mut interpreter = Interpreter::default();
        let eval_source = Source::new(Self::EvalLines.get_name(), lines.join("\n"));
        match (self, spec) {
            (_, Some(spec)) if lines.is_empty() => interpreter.load(spec, control),
            (_, Some(spec)) => interpreter.load_onto(spec, eval_source, control),
            (Self::Grid(path) | Self::Scenario(path), None) => {
                interpreter.load_grid_file(path, control)?;
                let mut program = interpreter.load(eval_source, control)?;
                if program.jobs.is_empty() {
                    let default_program =
                        interpreter.load(Source::new(self.get_name(), DEFAULT_QUERY), control)?;
                    program.warnings.extend(default_program.warnings);
                    program.jobs = default_program.jobs;
                }
                Ok(program)
            }
            (_, None) => interpreter.load(eval_source, control),
        }
    }
}
