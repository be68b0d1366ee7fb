//! `:help`: the keyword index, the command list, and the entry for one keyword.

use std::io;

use gridwalk::editor::{HelpEntry, HelpSection, find_keyword_help, list_help_sections, list_keywords};
use gridwalk::find_closest_match;
use gridwalk::render::TextStyle;

use super::commands::COMMANDS;
use super::highlight::{format_heading, highlight_spec};
use super::session::Session;

pub fn print_help(session: &mut Session, topic: &str) -> io::Result<()> {
    let style = session.style;
    if topic.is_empty() {
        let commands: String = COMMANDS.iter().map(|command| command.format_help_line(style)).collect();
        return session.print_text(&format!(
            "Settings stay in force, and a query answers under them:\n  {}\n\n{}\n{}\n{}\n{commands}",
            highlight_spec("grid 4 x 4; moves king; count", style.has_color),
            format_heading("Keywords (try `:help moves`)", style.has_color),
            format_index(style),
            format_heading("Commands", style.has_color),
        ));
    }
    let word = topic.split_whitespace().next().unwrap_or(topic).trim_start_matches(':').to_lowercase();
    let command = COMMANDS.iter().find(|command| command.name == word);
    match command.map(|command| command.format_help_line(style)).or_else(|| format_keyword_help(&word, style))
    {
        Some(text) => session.print_text(&text),
        None => {
            let suggestion = find_closest_match(&word, list_keywords());
            let help = suggestion
                .map_or("`:help` lists them".into(), |suggestion| format!("try `:help {suggestion}`"));
            session.report_error(format!("there is no keyword `{word}`"), help)
        }
    }
}

/// Lists the clause keywords under the manual's headings.
fn format_index(style: TextStyle) -> String {
    let format_section =
        |HelpSection { title, keywords }| style.wrap_text(&format!("  {title:<18}"), &keywords.join(", "));
    list_help_sections().into_iter().map(format_section).collect()
}

/// `None` if the manual has no entry for `word`.
fn format_keyword_help(word: &str, style: TextStyle) -> Option<String> {
    let format_entry = |entry: &HelpEntry| {
        let (form, example) =
            (format_heading(&entry.form, style.has_color), highlight_spec(&entry.example, style.has_color));
        format!("{form}\n{}    Example: {example}\n", style.wrap_text("    ", entry.meaning))
    };
    let entries = find_keyword_help(word);
    (!entries.is_empty()).then(|| entries.into_iter().map(format_entry).collect())
}
