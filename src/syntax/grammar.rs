//! The PEG parser that pest derives from `grammar/grid.pest`.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pairs;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/grid.pest"]
struct Grammar;

/// The furthest byte offset that the parser reached, and the rules that it expected there.
pub struct ParseFailure {
    pub offset: usize,
    pub expected: Vec<Rule>,
}

/// Parses the `code` of one logical line.
pub fn parse_statement(code: &str) -> Result<Pairs<'_, Rule>, ParseFailure> {
    Grammar::parse(Rule::statement, code).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let expected = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => Vec::new(),
        };
        ParseFailure { offset, expected }
    })
}

/// Parses the longest prefix of `code` that is a statement.
pub fn parse_prefix(code: &str) -> Option<Pairs<'_, Rule>> {
    Grammar::parse(Rule::statement_body, code).ok()
}

/// Whether `prefix` followed by all of `continuation` is a statement or the start of one.
pub fn is_valid_continuation(prefix: &str, continuation: &str) -> bool {
    let code = format!("{prefix} {continuation}");
    parse_statement(&code).err().is_none_or(|failure| failure.offset == code.len())
}

impl Rule {
    /// The keyword that this rule matches, or `None` if it is not a `kw_` rule.
    pub fn get_keyword(self) -> Option<String> {
        Some(format!("{self:?}").strip_prefix("kw_")?.replace('_', "-"))
    }
}
