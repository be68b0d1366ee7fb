//! Tab completion.

use gridwalk::editor::{self, CompletionKind};
use gridwalk::escape_control_characters;
use rustyline::completion::{FilenameCompleter, Pair};

use super::commands::{ArgumentKind, COMMANDS, Command};
use super::gallery;

/// The byte offset of the word being completed, and its candidates.
type Completions = (usize, Vec<Pair>);

/// Completes `line`, which follows the `previous_lines` of an unfinished entry.
pub fn complete_line(previous_lines: &str, line: &str) -> Completions {
    let Some(command) = line.trim_start().strip_prefix(':').filter(|_| previous_lines.is_empty()) else {
        return complete_spec(previous_lines, line, 0);
    };
    let Some((name, argument)) = command.split_once(' ') else {
        return complete_from_list(line, command, COMMANDS.iter().map(|command| command.name));
    };
    match Command::find_by_prefix(name).map_or(ArgumentKind::None, |command| command.argument) {
        ArgumentKind::None => (0, Vec::new()),
        ArgumentKind::Keyword => complete_from_list(line, argument.trim_start(), editor::list_keywords()),
        ArgumentKind::Example => complete_from_list(
            line,
            argument.trim_start(),
            gallery::iterate_examples().map(|example| example.name),
        ),
        ArgumentKind::File => complete_file_path(line),
        ArgumentKind::Query => complete_spec("", line, line.len() - argument.len()),
    }
}

/// Completes the spec that starts at byte offset `start` in `line`.
fn complete_spec(previous_lines: &str, line: &str, start: usize) -> Completions {
    let spec = format!("{previous_lines}{}", &line[start..]);
    let completion = editor::complete_word(&spec, spec.len());
    match completion.kind {
        // Inside a grid literal, Tab inserts a tab character.
        CompletionKind::None if !previous_lines.is_empty() => {
            (line.len(), vec![Pair { display: String::new(), replacement: "\t".into() }])
        }
        CompletionKind::File => complete_file_path(line),
        _ => complete_from_list(line, &spec[completion.start..], completion.candidates),
    }
}

fn complete_from_list<'a>(
    line: &str,
    partial_word: &str,
    words: impl IntoIterator<Item = &'a str>,
) -> Completions {
    let prefix = partial_word.to_ascii_lowercase();
    let mut words: Vec<_> = words.into_iter().filter(|word| word.starts_with(&prefix)).collect();
    words.sort_unstable();
    let build_pair = |word: &str| Pair { display: word.into(), replacement: format!("{word} ") };
    (line.len() - partial_word.len(), words.into_iter().map(build_pair).collect())
}

fn complete_file_path(line: &str) -> Completions {
    let (start, mut files) = FilenameCompleter::new().complete_path(line, line.len()).unwrap_or_default();
    files.retain(|file| escape_control_characters(&file.display) == file.display);
    (start, files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_completed_lines(previous_lines: &str, line: &str) -> Vec<String> {
        let (start, pairs) = complete_line(previous_lines, line);
        pairs.iter().map(|build_pair| format!("{}{}", &line[..start], build_pair.replacement)).collect()
    }

    #[test]
    fn only_valid_candidates_are_offered() {
        for (line, expected) in [
            ("moves K", &["moves king ", "moves knight "][..]),
            ("grid 3x3; sho", &["grid 3x3; shortest ", "grid 3x3; show "]),
            ("count sho", &["count shortest "]),
            ("drop wa", &["drop walls "]),
            ("find using wa", &["find using warnsdorff "]),
            ("grid file \"specs/hedge.t", &["grid file \"specs/hedge.txt"]),
            (":l", &[":load "]),
            (":load specs/hedge.g", &[":load specs/hedge.grid"]),
            (":help fen", &[":help fence "]),
            (":examples first", &[":examples first-maze "]),
            ("find # sho", &[]),
        ] {
            assert_eq!(list_completed_lines("", line), expected);
        }
    }

    #[test]
    fn completion_depends_on_previous_lines() {
        assert_eq!(list_completed_lines("moves up,\n", "kn"), ["knight "]);
        assert_eq!(list_completed_lines("grid '''\n", "1"), ["1\t"]);
    }
}
