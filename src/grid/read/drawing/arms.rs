//! The arms of a box-drawing character: the strokes from its center to its edges.

pub const UP: u8 = 1;
pub const DOWN: u8 = 2;
pub const LEFT: u8 = 4;
pub const RIGHT: u8 = 8;
pub const VERTICAL: u8 = UP | DOWN;
pub const HORIZONTAL: u8 = LEFT | RIGHT;

/// The bit mask of the directions in which `character` has a stroke from its centre.
pub fn get_arms(character: char) -> u8 {
    match character {
        '-' | '─' | '━' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '═' | '╼' | '╾' => {
            HORIZONTAL
        }
        '|' | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '║' | '╽' | '╿' => {
            VERTICAL
        }
        '┌'..='┏' | '╒'..='╔' | '╭' => DOWN | RIGHT,
        '┐'..='┓' | '╕'..='╗' | '╮' => DOWN | LEFT,
        '└'..='┗' | '╘'..='╚' | '╰' => UP | RIGHT,
        '┘'..='┛' | '╛'..='╝' | '╯' => UP | LEFT,
        '├'..='┣' | '╞'..='╠' => VERTICAL | RIGHT,
        '┤'..='┫' | '╡'..='╣' => VERTICAL | LEFT,
        '┬'..='┳' | '╤'..='╦' => HORIZONTAL | DOWN,
        '┴'..='┻' | '╧'..='╩' => HORIZONTAL | UP,
        '┼'..='╋' | '╪'..='╬' => HORIZONTAL | VERTICAL,
        '╴' | '╸' => LEFT,
        '╵' | '╹' => UP,
        '╶' | '╺' => RIGHT,
        '╷' | '╻' => DOWN,
        _ => 0,
    }
}
