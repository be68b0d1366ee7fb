//! `:examples`.

use std::io;

use gridwalk::find_closest_match;

use super::gallery::{Example, iterate_examples};
use super::highlight::highlight_spec;
use super::load::load_standalone_spec;
use super::session::Session;

pub fn run_examples_command(session: &mut Session, name: &str) -> io::Result<()> {
    if name.is_empty() {
        let width = iterate_examples().map(|example| example.name.len()).max().unwrap_or(0);
        let format_line = |example: Example| {
            session.style.wrap_text(&format!("{:<width$}  ", example.name), example.get_title())
        };
        let list: String = iterate_examples().map(format_line).collect();
        return session.print_text(&format!("{list}\nTo see one and run it, type `:examples first-maze`.\n"));
    }
    let lowercase_name = name.to_lowercase();
    let Some(example) =
        iterate_examples().find(|example| example.name == lowercase_name.trim_end_matches(".grid"))
    else {
        let iterate_names = || iterate_examples().map(|example| example.name);
        let suggestion = find_closest_match(name, iterate_names())
            .or_else(|| iterate_names().find(|name| name.contains(&lowercase_name)));
        let help = suggestion
            .map_or("`:examples` lists them".into(), |suggestion| format!("try `:examples {suggestion}`"));
        return session.report_error(format!("there is no example `{name}`"), help);
    };
    session.print_text(&format!("{}\n", highlight_spec(example.text, session.style.has_color)))?;
    session
        .run_program(|interpreter, control| {
            load_standalone_spec(interpreter, example.build_source(), control)
        })
        .map(drop)
}
