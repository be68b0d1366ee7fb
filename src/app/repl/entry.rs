//! An entry at the prompt: lines of a spec, commands, or a paste of both.

use gridwalk::editor::is_statement_unfinished;

use super::commands;

/// Splits `entry` into its commands and the runs of spec lines between them.
pub fn split_entry(entry: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let (mut start, mut offset) = (0, 0);
    for line in entry.split_inclusive('\n') {
        let spec = &entry[start..offset];
        offset += line.len();
        if commands::extract_command(line).is_some() && !is_statement_unfinished(spec) {
            parts.extend([spec, line]);
            start = offset;
        }
    }
    parts.push(&entry[start..]);
    parts.retain(|part| !part.trim().is_empty());
    parts
}

/// Returns whether `entry` continues on the next line.
pub fn is_unfinished(entry: &str) -> bool {
    split_entry(entry)
        .last()
        .is_some_and(|last| commands::extract_command(last).is_none() && is_statement_unfinished(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_a_grid_is_not_a_command() {
        let grid = "grid '''\n:q\n'''\n";
        assert_eq!(split_entry(&format!(":undo\n{grid}:save a(.grid")), [":undo\n", grid, ":save a(.grid"]);
        assert!(!is_unfinished(":save a(.grid") && is_unfinished(":undo\ngrid '''\n:q"));
    }
}
