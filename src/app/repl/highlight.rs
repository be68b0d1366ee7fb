//! Syntax highlighting for specs.

use anstyle::{AnsiColor, Style};
use gridwalk::editor::{Token, TokenKind, tokenize_spec};

pub const FAINT: Style = Style::new().dimmed();

pub fn format_heading(text: &str, has_color: bool) -> String {
    if has_color { apply_style(Style::new().bold(), text) } else { text.into() }
}

pub fn apply_style(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub fn highlight_spec(text: &str, has_color: bool) -> String {
    if !has_color {
        return text.into();
    }
    let (mut highlighted, mut offset) = (String::new(), 0);
    for Token { range, kind } in tokenize_spec(text) {
        highlighted += &text[offset..range.start];
        offset = range.end;
        highlighted += &apply_style(get_token_style(kind), &text[range]);
    }
    highlighted + &text[offset..]
}

fn get_token_style(kind: TokenKind) -> Style {
    match kind {
        TokenKind::Clause => AnsiColor::Cyan.on_default().bold(),
        TokenKind::Keyword => AnsiColor::Cyan.on_default(),
        TokenKind::Number => AnsiColor::Magenta.on_default(),
        TokenKind::String => AnsiColor::Green.on_default(),
        TokenKind::Comment => FAINT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn highlighting_preserves_the_text_of_every_prefix() {
        let spec = "grid '''\n⬛#é\n''' # “a”\nwalls ('#', [1, // x\n2]); moves up, # b\n down; spell \"ß“";
        for prefix in spec.char_indices().map(|(offset, _)| &spec[..offset]) {
            assert_eq!(anstream::adapter::strip_str(&highlight_spec(prefix, true)).to_string(), prefix);
        }
        assert_ne!(highlight_spec(spec, true), spec);
    }
}
