//! Runs each input, or the prompt, and saves the last query.

use std::io::{self, IsTerminal};
use std::path::Path;

use gridwalk::{Diagnostic, Job};

use super::options::Options;
use crate::console::{Console, FileFormat, Input, Outcome};
use crate::repl;

/// Runs the inputs or the REPL, as `options` selects, and returns the most severe outcome.
pub fn run_options(options: &Options) -> Outcome {
    let inputs = match (&options.files[..], &options.lines[..]) {
        ([], []) => vec![Input::Stdin],
        ([], _) => vec![Input::EvalLines],
        (files, _) => files.iter().map(|file| Input::from_path(file)).collect(),
    };
    let mut driver = Driver {
        console: options.build_console(),
        options,
        worst_outcome: Outcome::Success,
        last_job: None,
        output_path: options.out.as_deref(),
    };
    let has_no_input = options.files.is_empty() && options.lines.is_empty() && io::stdin().is_terminal();
    let is_interactive = options.interactive || has_no_input && !options.check;
    if let Err(error) = if is_interactive { driver.run_repl() } else { driver.run_inputs(&inputs) } {
        let diagnostic = Diagnostic::new_error(format!("cannot write the answers: {error}"));
        driver.console.report_diagnostic(&diagnostic);
        driver.record_outcome(Outcome::Error);
    }
    driver.save_output();
    driver.worst_outcome
}

struct Driver<'a> {
    options: &'a Options,
    console: Console,
    worst_outcome: Outcome,
    last_job: Option<Job>,
    /// The `--out` path, until the file is saved or the path is rejected.
    output_path: Option<&'a Path>,
}

impl Driver<'_> {
    fn run_repl(&mut self) -> io::Result<()> {
        let options = self.options;
        if self.output_path.take().is_some() {
            let error = Diagnostic::new_error("`--out` needs a spec to run");
            self.console.report_diagnostic(&error.with_help("at the prompt, use `:save FILE`"));
            self.record_outcome(Outcome::Error);
            return Ok(());
        }
        self.worst_outcome =
            repl::run_repl(&mut self.console, options.get_text_style(), &options.files, &options.lines)?;
        Ok(())
    }

    fn run_inputs(&mut self, inputs: &[Input]) -> io::Result<()> {
        for (number, &input) in (1..).zip(inputs) {
            if !self.check_destination() {
                break;
            }
            if inputs.len() > 1 && !self.options.check {
                self.console.print_title(&input.get_name())?;
            }
            match input {
                Input::Scenario(path) if self.options.lines.is_empty() => self.run_scenario(path)?,
                _ => self.run_input(input, number == inputs.len())?,
            }
            if self.worst_outcome == Outcome::Interrupted {
                break;
            }
        }
        Ok(())
    }

    fn run_input(&mut self, input: Input, is_last: bool) -> io::Result<()> {
        // Standard input is read without a timeout or a SIGINT handler, so Ctrl-C terminates the process.
        let spec = input.read_spec(self.console.get_control());
        if matches!(input, Input::Stdin) {
            self.console.record_stdin();
        }
        self.console.install_sigint_handler();
        let lines = &self.options.lines;
        let program = match self.console.run_loader(|control| input.load_program(spec?, lines, control)) {
            Ok(program) => program,
            Err(outcome) => {
                self.record_outcome(outcome);
                return Ok(());
            }
        };
        program.warnings.iter().for_each(|warning| self.console.report_diagnostic(warning));
        // The files that the input reads are known only after loading.
        if !self.check_destination() || self.options.check {
            return Ok(());
        }
        if let (Some(path), Some(job), true) = (self.output_path, program.jobs.last(), is_last)
            && let Err(outcome) = self.console.check_job_destination(job, path)
        {
            self.record_outcome(outcome);
            return Ok(());
        }
        if program.jobs.is_empty() {
            let warning = Diagnostic::new_warning(format!("there is no query in {}", input.get_name()));
            self.console
                .report_diagnostic(&warning.with_help("add one, such as `find`, `count` or `shortest`"));
        }
        let job_count = program.jobs.len();
        for (number, job) in (1..).zip(program.jobs) {
            self.last_job = Some(job.clone());
            let format =
                self.output_path.filter(|_| is_last && number == job_count).and_then(FileFormat::from_path);
            // A page holds only a prefix of the trace, so it is written first: the search may never finish.
            if matches!(format, Some(FileFormat::Page)) && !self.save_output() {
                break;
            }
            let outcome = self.console.run_job(&job, matches!(format, Some(FileFormat::Picture(_))))?;
            self.record_outcome(outcome);
            if outcome == Outcome::Interrupted {
                break;
            }
        }
        Ok(())
    }

    fn run_scenario(&mut self, path: &Path) -> io::Result<()> {
        self.console.install_sigint_handler();
        let outcome = match self.console.run_loader(|control| Input::load_scenario(path, control)) {
            Err(outcome) => outcome,
            Ok(_) if !self.check_destination() || self.options.check => Outcome::Success,
            Ok(scenario) => {
                self.last_job = scenario.sections.last().map(|section| section.job.clone());
                self.console.run_scenario(&scenario)?
            }
        };
        self.record_outcome(outcome);
        Ok(())
    }

    /// Returns whether `--out` is absent or writable. An error is reported only once.
    fn check_destination(&mut self) -> bool {
        let Some(path) = self.output_path else { return self.options.out.is_none() };
        if let Err(outcome) = self.console.check_destination(path) {
            self.record_outcome(outcome);
            self.output_path = None;
        }
        self.output_path.is_some()
    }

    /// Writes `--out`, unless an error or Ctrl-C occurred. Returns `false` if the write failed.
    fn save_output(&mut self) -> bool {
        let Some(path) =
            self.output_path.take().filter(|_| !self.options.check && self.worst_outcome < Outcome::Error)
        else {
            return true;
        };
        let save_result = match &self.last_job {
            Some(job) => self.console.save_job(job, path),
            None => {
                self.console
                    .report_diagnostic(&Diagnostic::new_error("there is no query for `--out` to save"));
                Err(Outcome::Error)
            }
        };
        let (Ok(outcome) | Err(outcome)) = save_result;
        self.record_outcome(outcome);
        save_result.is_ok()
    }

    fn record_outcome(&mut self, outcome: Outcome) {
        self.worst_outcome = self.worst_outcome.max(outcome);
    }
}
