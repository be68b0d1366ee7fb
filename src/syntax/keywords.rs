//! The keyword table. A test checks it against the grammar.

/// The grammatical role of a clause in its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Setting,
    /// A query, or a query prefix such as `explain`.
    Query,
    /// Follows a query, among that query's settings.
    Modifier,
}

/// A keyword that starts a clause.
#[derive(Debug)]
pub struct Clause {
    pub keyword: &'static str,
    pub role: Role,
    /// Complete example statements.
    pub examples: &'static [&'static str],
}

impl Clause {
    const fn new(keyword: &'static str, role: Role, examples: &'static [&'static str]) -> Self {
        Self { keyword, role, examples }
    }

    /// The clause that `word` starts, ignoring case.
    pub fn from_keyword(word: &str) -> Option<&'static Self> {
        CLAUSES.iter().find(|clause| clause.keyword.eq_ignore_ascii_case(word))
    }
}

pub const CLAUSES: &[Clause] = &[
    Clause::new(
        "grid",
        Role::Setting,
        &["grid 3 x 6", "grid [\"S.#\", \"..G\"]", r#"grid file "maze.txt""#, "grid maze 11 x 27"],
    ),
    Clause::new("walls", Role::Setting, &["walls 'w'", "walls (1, 2), (0..2, 4)"]),
    Clause::new("open", Role::Setting, &["open '#'", "open (1, 2)"]),
    Clause::new("fence", Role::Setting, &["fence (0, 1)|(1, 1)"]),
    Clause::new("from", Role::Setting, &["from 'S'", "from (0, 0)", "from top-left"]),
    Clause::new("to", Role::Setting, &["to 'G'", "to (2, 3)", "to start"]),
    Clause::new(
        "moves",
        Role::Setting,
        &["moves king", "moves down, right", "moves queen and knight", "moves jump 1..3"],
    ),
    Clause::new("on", Role::Setting, &["on '>' moves right"]),
    Clause::new("stops", Role::Setting, &["stops '~'"]),
    Clause::new("link", Role::Setting, &["link 'A' <-> 'B'", "link (0, 0) -> (2, 3)"]),
    Clause::new("wrap", Role::Setting, &["wrap horizontal", "wrap both"]),
    Clause::new("corners", Role::Setting, &["corners avoid"]),
    Clause::new("length", Role::Setting, &["length <= 20", "length 3..5", "length 8 cells"]),
    Clause::new("visit", Role::Setting, &["visit all", "visit <= 1 of 'X'"]),
    Clause::new("pass", Role::Setting, &["pass 'A' then 'B'", "pass 1..9 in order"]),
    Clause::new("enter", Role::Setting, &["enter 'A' after 'a'"]),
    Clause::new("spell", Role::Setting, &[r#"spell "WORD""#]),
    Clause::new("follow", Role::Setting, &[r#"follow "D?R""#]),
    Clause::new("numbered", Role::Setting, &["numbered"]),
    Clause::new("turns", Role::Setting, &["turns <= 2"]),
    Clause::new("straight", Role::Setting, &["straight 1..3"]),
    Clause::new("step", Role::Setting, &["step next <= here + 1"]),
    Clause::new("budget", Role::Setting, &["budget <= 30"]),
    Clause::new("revisit", Role::Setting, &["revisit"]),
    Clause::new("facing", Role::Setting, &["facing right"]),
    Clause::new("cost", Role::Setting, &["cost next", "cost 1 + 1000 * turning", "cost distance"]),
    Clause::new("value", Role::Setting, &["value 'S' = 0", "value 'a'..'z' = 1..26"]),
    Clause::new("seed", Role::Setting, &["seed 7"]),
    Clause::new("using", Role::Setting, &["using pruned", r#"using "mine.yaml""#]),
    Clause::new("order", Role::Setting, &["order fewest-exits"]),
    Clause::new("prune", Role::Setting, &["prune distance, parity", "prune none"]),
    Clause::new("drop", Role::Setting, &["drop walls"]),
    Clause::new("reset", Role::Setting, &["reset"]),
    Clause::new("find", Role::Query, &["find"]),
    Clause::new("list", Role::Query, &["list", "list 10"]),
    Clause::new("count", Role::Query, &["count", "count by length", "count mod 1000000007"]),
    Clause::new("shortest", Role::Query, &["shortest"]),
    Clause::new("longest", Role::Query, &["longest"]),
    Clause::new("sample", Role::Query, &["sample", "sample 3"]),
    Clause::new("heatmap", Role::Query, &["heatmap"]),
    Clause::new("reach", Role::Query, &["reach"]),
    Clause::new("verify", Role::Query, &[r#"verify "DDRR""#, "verify (0, 0) (1, 0)"]),
    Clause::new("show", Role::Query, &["show"]),
    Clause::new("explain", Role::Query, &["explain count"]),
    Clause::new("trace", Role::Query, &["trace find"]),
    Clause::new("compare", Role::Query, &["compare count"]),
    Clause::new("by", Role::Modifier, &["count by length"]),
    Clause::new("mod", Role::Modifier, &["count mod 1000000007"]),
    Clause::new("undirected", Role::Modifier, &["count undirected"]),
    Clause::new("expect", Role::Modifier, &["count expect 12", "find expect path", "shortest expect none"]),
];

/// The keywords that occur only inside a clause.
const INNER_KEYWORDS: &str = "\
    abs after all and any avoid bishop border both bottom bottom-left bottom-right bound cells column \
    cut dead-end diagonal distance down down-left down-right except fewest-exits file going here \
    horizontal in is jump king knight leaper left linked loops maze move nearest-goal next none not of \
    or orthogonal parity path picture pixels queen random reversing ride right rook row slide span squeeze \
    start table then top top-left top-right turning up up-left up-right values vertical written x";

/// Every keyword; those that start a clause come first.
pub fn list_keywords() -> impl Iterator<Item = &'static str> {
    CLAUSES.iter().map(|clause| clause.keyword).chain(INNER_KEYWORDS.split(' '))
}

/// The keywords of the settings that `drop` accepts.
pub(super) fn list_droppable_keywords() -> impl Iterator<Item = &'static str> {
    let settings = CLAUSES.iter().filter(|clause| clause.role == Role::Setting);
    settings.map(|clause| clause.keyword).filter(|&keyword| !matches!(keyword, "grid" | "drop" | "reset"))
}

/// Whether `word` equals one of `candidates`, ignoring case.
pub(super) fn matches_any(word: &str, candidates: &[&str]) -> bool {
    candidates.iter().any(|candidate| candidate.eq_ignore_ascii_case(word))
}

/// Whether `character` can be part of a keyword or of a misspelled one.
pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

/// The word that `text` starts with; it may be empty.
pub fn get_first_word(text: &str) -> &str {
    &text[..text.find(|character| !is_word_character(character)).unwrap_or(text.len())]
}

/// The word that `text` ends with; it may be empty.
pub fn get_last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_character).len()..]
}
