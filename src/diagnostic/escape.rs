//! Escapes the characters that a terminal would interpret instead of displaying.

use std::borrow::Cow;

/// Replaces control characters with their escape sequences, so that a terminal shows `text` literally.
pub fn escape_control_characters(text: &str) -> Cow<'_, str> {
    if !text.contains(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    text.chars().for_each(|character| push_escaped_character(&mut escaped, character));
    Cow::Owned(escaped)
}

pub(super) fn push_escaped_character(output: &mut String, character: char) {
    if needs_escape(character) {
        output.extend(character.escape_default());
    } else {
        output.push(character);
    }
}

/// True for control characters, line separators and bidirectional formatting characters.
fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(escape_control_characters("é\u{1b}[2J\n\u{202e}"), "é\\u{1b}[2J\\n\\u{202e}");
    }
}
