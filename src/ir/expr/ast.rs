//! The syntax tree of an expression, with its cell sets resolved.

use crate::grid::{CellSet, Offset};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    /// The value of the cell left.
    Here,
    /// The value of the cell entered.
    Next,
    HereIn(CellSet),
    NextIn(CellSet),
    /// The number of this move, from 1.
    Move,
    Span,
    /// Whether the move goes in one of these directions.
    Going(Vec<Offset>),
    Linked,
    Turning,
    Reversing,
    Negate(Box<Expr>),
    Abs(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl Expr {
    pub fn reads_heading(&self) -> bool {
        self.contains_node(&mut |node| matches!(node, Self::Turning | Self::Reversing))
    }

    pub fn reads_move_number(&self) -> bool {
        self.contains_node(&mut |node| matches!(node, Self::Move))
    }

    /// Whether its value on a move depends on the moves before.
    pub fn reads_history(&self) -> bool {
        self.reads_heading() || self.reads_move_number()
    }

    /// Whether its value depends on where a move is, and not only on its stride.
    pub fn reads_cells(&self) -> bool {
        self.contains_node(&mut |node| {
            matches!(node, Self::Here | Self::Next | Self::HereIn(_) | Self::NextIn(_))
        })
    }

    /// Whether it reads nothing about a move but `turning` and `reversing`. In the reversed path a turn
    /// falls on the preceding move, so only such an expression has the same values there.
    pub fn reads_only_turns(&self) -> bool {
        !self.reads_cells()
            && !self.contains_node(&mut |node| {
                matches!(node, Self::Move | Self::Span | Self::Going(_) | Self::Linked)
            })
    }

    /// Whether `predicate` holds for any node of the tree.
    pub fn contains_node(&self, predicate: &mut impl FnMut(&Self) -> bool) -> bool {
        predicate(self)
            || match self {
                Self::Negate(inner) | Self::Abs(inner) | Self::Not(inner) => inner.contains_node(predicate),
                Self::Binary(_, left, right) => {
                    left.contains_node(predicate) || right.contains_node(predicate)
                }
                _ => false,
            }
    }
}
