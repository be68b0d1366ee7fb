//! The key bindings.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Versions of the key help line, from the longest to the shortest.
pub const KEY_HELP_LINES: [&str; 3] = [
    "←→ step  space play  +- speed  n/p solution  o out  g/G start/end  q quit",
    "←→ step  space play  +-  n p o g G  q quit",
    "←→  q quit",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    PlayOrPause,
    Faster,
    Slower,
    NextSolution,
    PreviousSolution,
    OutOfSubtree,
    Start,
    End,
    Quit,
}

pub fn map_key_to_action(key: KeyEvent) -> Option<Action> {
    use KeyCode::{Backspace, Char, Down, End, Enter, Esc, Home, Left, Right, Up};
    if key.kind == KeyEventKind::Release {
        return None;
    }
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        return matches!(key.code, Char('c' | 'd')).then_some(Action::Quit);
    }
    Some(match key.code {
        Right | Enter | Char('l') => Action::Forward,
        Left | Backspace | Char('h') => Action::Back,
        Char(' ') => Action::PlayOrPause,
        Up | Char('+' | '=') => Action::Faster,
        Down | Char('-') => Action::Slower,
        Char('n') => Action::NextSolution,
        Char('p' | 'N') => Action::PreviousSolution,
        Char('o') => Action::OutOfSubtree,
        Home | Char('g') => Action::Start,
        End | Char('G') => Action::End,
        Esc | Char('q' | 'Q') => Action::Quit,
        _ => return None,
    })
}
