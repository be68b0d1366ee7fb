//! The command-line options, and the console that they configure.

use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anstream::AutoStream;
use anstream::stream::RawStream;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, ValueEnum, ValueHint};
use clap_complete::Shell;
use gridwalk::Control;
use gridwalk::render::{DataFormat, DataPrinter, Printer, TextPrinter, TextStyle};

use crate::console::Console;

/// The maximum width, in columns, of a grid that is written to a file or a pipe.
const NON_TERMINAL_WIDTH: usize = 240;

const EXAMPLES: &str = "\
Examples:
  gridwalk                                   open the interactive prompt
  gridwalk puzzle.grid                       run a spec
  gridwalk puzzle.grid -e 'count'            run another query under its settings
  gridwalk -e 'grid 4x4; count moves king'   run a spec given inline
  gridwalk maze.txt                          find a shortest path in a grid file

Exit status: 0 answered, 1 an `expect` failed, 2 invalid input, 3 a limit was exceeded, 130 Ctrl-C";

/// Finds, lists and counts paths on grids.
#[derive(Debug, Parser)]
#[command(name = "gridwalk", version, after_help = EXAMPLES)]
pub struct Options {
    /// Specs (.grid) or grid files, each run independently; `-` or piped input is a spec
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,

    /// Run these lines, in place of a file's own queries; may be repeated
    #[arg(short = 'e', long = "eval", value_name = "LINES", value_hint = ValueHint::Other)]
    pub lines: Vec<String>,

    /// Open the prompt, with the settings of FILE loaded
    #[arg(short, long, conflicts_with = "check")]
    pub interactive: bool,

    /// Report every error and run nothing
    #[arg(long)]
    pub check: bool,

    /// Save the last query: a picture (.svg, .png), its grid (.txt) or an HTML page of its search (.html)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub out: Option<PathBuf>,

    /// Print a script that completes these options in a shell
    #[arg(long, value_name = "SHELL", ignore_case = true, exclusive = true)]
    pub completions: Option<Shell>,

    /// The output format
    #[arg(long, value_enum, ignore_case = true, default_value_t = OutputFormat::Text)]
    format: OutputFormat,

    /// The number of search threads [default: every core]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = parse_thread_count, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Stop each query after this timeout, with a partial result
    #[arg(long, value_name = "SECONDS", value_hint = ValueHint::Other, value_parser = parse_timeout, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    /// Stop a query that needs more memory than this, such as 512M or 2G [default: half the machine's]
    #[arg(long, value_name = "SIZE", value_hint = ValueHint::Other, value_parser = parse_memory_limit, allow_hyphen_values = true)]
    memory: Option<u64>,

    /// When to use colour
    #[arg(long, alias = "colour", value_name = "WHEN", ignore_case = true, default_value_t = ColorChoice::Auto)]
    color: ColorChoice,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum OutputFormat {
    Text,
    Json,
    Yaml,
}

impl Options {
    /// Parses `arguments`, or exits with help or a usage error that is colored according to `--color`.
    pub fn parse_arguments(arguments: &[OsString]) -> Self {
        let mut command = Self::command().color(find_color_choice(arguments).unwrap_or_default());
        let matches = command.try_get_matches_from_mut(arguments);
        let options = matches.and_then(|matches| Self::from_arg_matches(&matches));
        options.unwrap_or_else(|error| error.with_cmd(&command).exit())
    }

    pub fn build_console(&self) -> Console {
        self.memory.into_iter().for_each(crate::allocator::set_purge_threshold);
        let control = self.build_control();
        let build_data_printer = |syntax| Box::new(DataPrinter { format: syntax, control: control.clone() });
        let printer: Box<dyn Printer> = match self.format {
            OutputFormat::Json => build_data_printer(DataFormat::Json),
            OutputFormat::Yaml => build_data_printer(DataFormat::Yaml),
            OutputFormat::Text => Box::new(TextPrinter::new(self.get_text_style(), control.clone())),
        };
        Console::new(printer, control, self.timeout, self.should_use_color(&io::stderr()))
    }

    fn build_control(&self) -> Control {
        let control = self.threads.into_iter().fold(Control::default(), Control::with_threads);
        self.memory.into_iter().fold(control, Control::with_memory)
    }

    pub fn get_text_style(&self) -> TextStyle {
        let size = terminal_size::terminal_size_of(io::stdout());
        let width = size.map_or(NON_TERMINAL_WIDTH, |(width, _)| width.0.into());
        TextStyle { has_color: self.should_use_color(&io::stdout()), width }
    }

    fn should_use_color(&self, stream: &impl RawStream) -> bool {
        match self.color {
            ColorChoice::Auto => AutoStream::choice(stream) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        }
    }
}

/// Finds `--color` before parsing, because clap stops at `--help` or at the first invalid argument.
fn find_color_choice(arguments: &[OsString]) -> Option<ColorChoice> {
    let mut arguments = arguments.iter().map(|argument| argument.to_str().unwrap_or_default());
    loop {
        let argument = arguments.next().filter(|&argument| argument != "--")?;
        let (name, value) =
            argument.split_once('=').map_or((argument, None), |(name, value)| (name, Some(value)));
        if matches!(name, "--color" | "--colour") {
            return ColorChoice::from_str(value.or_else(|| arguments.next())?, true).ok();
        }
    }
}

fn parse_thread_count(text: &str) -> Result<usize, &'static str> {
    let threads = text.parse().ok().map(NonZeroUsize::get).filter(|&threads| threads <= 1024);
    threads.ok_or("expected an integer from 1 to 1024")
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let duration = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or("expected a positive number of seconds, such as 10 or 0.5")
}

fn parse_memory_limit(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    bytes.ok_or("expected a positive size, such as 512M, 2G or 1.5GiB, or a number of bytes")
}
