//! The table of `:commands`, shared by dispatch, completion and `:help`.

use gridwalk::render::TextStyle;

/// What a command does.
#[derive(Clone, Copy)]
pub enum Action {
    Help,
    Examples,
    Load,
    Save,
    Watch,
    Undo,
    Quit,
}

/// The kind of argument that a command takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    None,
    Keyword,
    Example,
    File,
    Query,
}

pub struct Command {
    pub name: &'static str,
    pub argument: ArgumentKind,
    summary: &'static str,
    pub action: Action,
}

pub const COMMANDS: &[Command] = &[
    Command {
        name: "help",
        argument: ArgumentKind::Keyword,
        summary: "explain a keyword, with an example",
        action: Action::Help,
    },
    Command {
        name: "examples",
        argument: ArgumentKind::Example,
        summary: "list the built-in puzzles, or show one and run it",
        action: Action::Examples,
    },
    Command {
        name: "load",
        argument: ArgumentKind::File,
        summary: "run a spec, or make any other file the grid",
        action: Action::Load,
    },
    Command {
        name: "save",
        argument: ArgumentKind::File,
        summary: "write the settings to FILE.grid, the grid to .txt, or the last query to .svg, .png or .html",
        action: Action::Save,
    },
    Command {
        name: "watch",
        argument: ArgumentKind::Query,
        summary: "step through the search, forwards and back",
        action: Action::Watch,
    },
    Command {
        name: "undo",
        argument: ArgumentKind::None,
        summary: "revert the last change to the settings",
        action: Action::Undo,
    },
    Command {
        name: "quit",
        argument: ArgumentKind::None,
        summary: "exit, as Ctrl-D does",
        action: Action::Quit,
    },
];

impl Command {
    /// Returns the first command whose name starts with `word`, ignoring case.
    pub fn find_by_prefix(word: &str) -> Option<&'static Self> {
        let word = match word.to_lowercase().as_str() {
            "" | "?" => "help".into(),
            "exit" => "quit".into(),
            word => word.to_owned(),
        };
        COMMANDS.iter().find(|command| command.name.starts_with(&word))
    }

    pub fn format_usage(&self) -> String {
        let argument = match self.argument {
            ArgumentKind::None => "",
            ArgumentKind::Keyword => " [KEYWORD]",
            ArgumentKind::Example => " [NAME]",
            ArgumentKind::File => " FILE",
            ArgumentKind::Query => " QUERY",
        };
        format!(":{}{argument}", self.name)
    }

    pub fn format_help_line(&self, style: TextStyle) -> String {
        style.wrap_text(&format!("  {:<18}", self.format_usage()), self.summary)
    }
}

/// If `line` is a command, returns it without its colon. The colon is optional before a full name.
pub fn extract_command(line: &str) -> Option<&str> {
    let line = line.trim();
    let is_command_name = |word: &str| {
        let mut names = COMMANDS.iter().map(|command| command.name).chain(["?", "exit"]);
        names.any(|name| name.eq_ignore_ascii_case(word))
    };
    line.strip_prefix(':').or(line.split_whitespace().next().is_some_and(is_command_name).then_some(line))
}
