//! The abstract syntax tree, with source spans.

use std::fmt;

use crate::diagnostic::{Diagnostic, Span};
use crate::grid::{FileMode, Offset, TextFormat, Wrap};
use crate::ir::{Corners, MoveOrder, MoveRule, Objective, Operator, Prune};

#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub item: T,
    pub span: Span,
}

/// One logical line of a spec.
#[derive(Clone, Debug)]
pub struct Statement {
    pub query: Option<Query>,
    /// If `query` is present, these apply to that query only.
    pub settings: Vec<Spanned<Setting>>,
    pub span: Span,
}

/// A line that could not be parsed.
#[derive(Clone, Debug)]
pub struct InvalidStatement {
    pub error: Diagnostic,
    /// Whether it starts with a query, and so would not have changed the settings.
    pub is_query: bool,
    /// Whether it starts with `grid`, and so would have replaced the grid.
    pub is_grid: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub prefix: Option<Spanned<Prefix>>,
    pub kind: Spanned<QueryKind>,
    pub expect: Option<Spanned<ExpectedAnswer>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Explain,
    Trace,
    Compare,
}

#[derive(Clone, Debug)]
pub enum QueryKind {
    Find,
    List {
        limit: Option<u64>,
        objective: Option<Objective>,
    },
    Count {
        objective: Option<Objective>,
        by_length: bool,
        modulus: Option<Spanned<u64>>,
        undirected: Option<Span>,
    },
    Optimum(Objective),
    Sample {
        sample_count: Option<u64>,
        objective: Option<Objective>,
    },
    Heatmap {
        objective: Option<Objective>,
    },
    Reach,
    VerifyMoves(Vec<Offset>),
    VerifyCells(Vec<Spanned<Position>>),
    Show,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExpectedAnswer {
    Path,
    None,
    /// A decimal literal of any length, with an optional fraction.
    Number(String),
}

#[derive(Clone, Debug)]
pub enum Setting {
    Grid(GridSource),
    Walls(Cells),
    Open(Cells),
    Fence(Vec<(Spanned<Position>, Spanned<Position>)>),
    From(Cells),
    To(Cells),
    ToStart,
    /// Expanded to one rule per direction: `moves rook` is four rules.
    Moves(Vec<MoveRule>),
    On(Cells, Vec<MoveRule>),
    Stops(Cells),
    Link {
        from: Cells,
        to: Cells,
        is_bidirectional: bool,
    },
    Wrap(Wrap),
    Corners(Corners),
    Length {
        range: Range,
        in_cells: bool,
    },
    Visit(Cells),
    VisitCount(Range, Cells),
    Pass(Vec<Cells>),
    PassInOrder(Cells),
    Enter {
        doors: Cells,
        keys: Cells,
    },
    Spell(String),
    /// `None` is the wildcard `?`.
    Follow(Vec<Option<Offset>>),
    Numbered,
    Turns(Range),
    Straight(Range),
    Step(Expr),
    Budget(Range),
    Revisit,
    Facing(Offset),
    Cost(Cost),
    /// `= 5` is `5..5`. The range may be descending.
    Value(Cells, Spanned<(i64, i64)>),
    Seed(u64),
    Using(Vec<Spanned<VariantName>>),
    Order(MoveOrder),
    Prune(Vec<Prune>),
    /// The keyword of a setting, in lower case.
    Drop(&'static str),
    Reset,
}

impl Setting {
    /// The leading keyword, which is also the argument that `drop` takes.
    pub fn get_keyword(&self) -> &'static str {
        match self {
            Self::Grid(_) => "grid",
            Self::Walls(_) => "walls",
            Self::Open(_) => "open",
            Self::Fence(_) => "fence",
            Self::From(_) => "from",
            Self::To(_) | Self::ToStart => "to",
            Self::Moves(_) => "moves",
            Self::On(..) => "on",
            Self::Stops(_) => "stops",
            Self::Link { .. } => "link",
            Self::Wrap(_) => "wrap",
            Self::Corners(_) => "corners",
            Self::Length { .. } => "length",
            Self::Visit(_) | Self::VisitCount(..) => "visit",
            Self::Pass(_) | Self::PassInOrder(_) => "pass",
            Self::Enter { .. } => "enter",
            Self::Spell(_) => "spell",
            Self::Follow(_) => "follow",
            Self::Numbered => "numbered",
            Self::Turns(_) => "turns",
            Self::Straight(_) => "straight",
            Self::Step(_) => "step",
            Self::Budget(_) => "budget",
            Self::Revisit => "revisit",
            Self::Facing(_) => "facing",
            Self::Cost(_) => "cost",
            Self::Value(..) => "value",
            Self::Seed(_) => "seed",
            Self::Using(_) => "using",
            Self::Order(_) => "order",
            Self::Prune(_) => "prune",
            Self::Drop(_) => "drop",
            Self::Reset => "reset",
        }
    }
}

#[derive(Clone, Debug)]
pub enum GridSource {
    /// Sizes saturate at `u64::MAX`.
    Blank {
        rows: u64,
        columns: u64,
    },
    /// `text` spans the contents of the triple quotes, or an entire list of rows.
    Text {
        format: TextFormat,
        text: Span,
    },
    File {
        name: Spanned<String>,
        mode: FileMode,
    },
    Maze {
        rows: u64,
        columns: u64,
        loops: u64,
        seed: Option<u64>,
    },
}

#[derive(Clone, Debug)]
pub enum VariantName {
    /// In lower case. The parser does not check that the variant exists.
    BuiltIn(String),
    File(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub row: i64,
    pub column: i64,
}

/// A union of terms.
pub type Cells = Spanned<Vec<CellTerm>>;

/// `A in B except C`, evaluated left to right.
#[derive(Clone, Debug)]
pub struct CellTerm {
    pub base: Spanned<CellAtom>,
    pub filters: Vec<(Filter, Spanned<CellAtom>)>,
}

impl CellTerm {
    /// Yields every atom, left to right.
    pub fn iterate_atoms(&self) -> impl Iterator<Item = &Spanned<CellAtom>> {
        std::iter::once(&self.base).chain(self.filters.iter().map(|(_, atom)| atom))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    In,
    Except,
}

#[derive(Clone, Debug)]
pub enum CellAtom {
    /// The top-left and bottom-right corners, inclusive; they are equal for a single cell.
    Rectangle(Position, Position),
    Label(String),
    LabelRange(String, String),
    /// Inclusive; the bounds are equal for a single number.
    NumberRange(i64, i64),
    Row(i64),
    Column(i64),
    Top,
    Bottom,
    Left,
    Right,
    Border,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    All,
}

/// Only `budget` takes decimals.
pub type Range = Spanned<RangeKind>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeKind {
    /// Inclusive; the bounds are equal for `5` and `= 5`.
    Between(Decimal, Decimal),
    AtMost(Decimal),
    LessThan(Decimal),
    AtLeast(Decimal),
    GreaterThan(Decimal),
}

/// `mantissa / 10^scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub mantissa: u128,
    pub scale: u32,
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (divisor, width) = (10u128.pow(self.scale), self.scale as usize);
        write!(formatter, "{}", self.mantissa / divisor)?;
        if width > 0 { write!(formatter, ".{:0width$}", self.mantissa % divisor) } else { Ok(()) }
    }
}

#[derive(Clone, Debug)]
pub enum Cost {
    PerMove(Expr),
    Cells,
    Values,
    Distance,
}

pub type Expr = Spanned<ExprKind>;

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(i64),
    Here,
    Next,
    HereIs(Cells),
    NextIs(Cells),
    Move,
    Span,
    Going(Vec<Offset>),
    Linked,
    Turning,
    Reversing,
    Negate(Box<Expr>),
    Abs(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}
