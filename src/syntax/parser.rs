//! Parses a source statement by statement, within the time and memory limits.

use std::sync::Arc;

use super::ast::{InvalidStatement, Statement};
use super::keywords::{self, CLAUSES, Clause, Role};
use super::line::LogicalLine;
use super::parse_error::ParseError;
use super::{build, grammar, splitter, suggestions};
use crate::diagnostic::{Diagnostic, MAX_DIAGNOSTIC_COUNT, Source, find_closest_match};
use crate::runtime::{Control, Stop};

/// The retained size of a statement, including its settings once they are applied.
const BYTES_PER_STATEMENT: u64 = 1024;
/// Per symbol: the bytes that the statement retains, and those that pest holds while parsing.
const RETAINED_BYTES_PER_SYMBOL: u64 = 32;
const TRANSIENT_BYTES_PER_SYMBOL: u64 = 128;
/// Below the process's baseline memory use, so no memory limit is checked for it.
const NEGLIGIBLE_BYTES: u64 = 1 << 20;
/// pest cannot be cancelled, and takes a few milliseconds for a statement of this many bytes.
const LONG_LINE_BYTES: usize = 32 << 10;

/// Parses each statement of `source` independently, in order. Stops early only once more than
/// `MAX_DIAGNOSTIC_COUNT` statements are invalid.
pub fn parse_source(
    source: &Arc<Source>,
    control: &Control,
) -> Result<Vec<Result<Statement, InvalidStatement>>, Stop> {
    let (mut statements, mut error_count, mut retained_bytes) = (Vec::new(), 0, 0);
    for mut line in splitter::split_lines(source) {
        control.check_stop()?;
        let is_long = line.get_code().len() > LONG_LINE_BYTES;
        if is_long && line.early_error.is_none() {
            line.early_error = find_operator_limit_error(&line);
        }
        let symbol_count = if line.early_error.is_some() { 0 } else { line.symbol_count };
        retained_bytes += BYTES_PER_STATEMENT + symbol_count * RETAINED_BYTES_PER_SYMBOL;
        let required_bytes = retained_bytes + symbol_count * TRANSIENT_BYTES_PER_SYMBOL;
        if required_bytes > NEGLIGIBLE_BYTES {
            control.check_memory_limit(required_bytes)?;
        }
        let parse = move || parse_line(&line).map_err(|error| classify_invalid_line(&line, error));
        let statement = if is_long { control.run_cancellable(parse)? } else { parse() };
        error_count += usize::from(statement.is_err());
        statements.push(statement);
        if error_count > MAX_DIAGNOSTIC_COUNT {
            break;
        }
    }
    Ok(statements)
}

/// Detects an expression that exceeds the operator limit by parsing only the prefix of a long `line`.
fn find_operator_limit_error(line: &LogicalLine) -> Option<Diagnostic> {
    let code = line.get_code();
    let end = code.floor_char_boundary(LONG_LINE_BYTES);
    let prefix = code[..end].trim_end_matches(char::is_alphanumeric);
    let unclosed_count = prefix.matches('(').count().saturating_sub(prefix.matches(')').count());
    // The prefix may end just before an operand or just after one.
    [" 0", ""].into_iter().find_map(|operand| {
        let completed = format!("{prefix}{operand}{}", ")".repeat(unclosed_count));
        build::check_operator_counts(line, grammar::parse_prefix(&completed)?).err()
    })
}

fn parse_line(line: &LogicalLine) -> Result<Statement, Diagnostic> {
    if let Some(error) = &line.early_error {
        return Err(error.clone());
    }
    match grammar::parse_statement(line.get_code()) {
        Ok(pairs) => build::build_statement(line, pairs),
        Err(failure) => {
            let parse_error = ParseError::new(line, &failure);
            Err(suggestions::suggest_fix(&parse_error).unwrap_or_else(|| parse_error.to_diagnostic()))
        }
    }
}

fn classify_invalid_line(line: &LogicalLine, error: Diagnostic) -> InvalidStatement {
    // A misspelled first word still identifies the clause.
    let clause = find_closest_match(
        keywords::get_first_word(line.get_code()),
        CLAUSES.iter().map(|clause| clause.keyword),
    )
    .and_then(Clause::from_keyword);
    InvalidStatement {
        error,
        is_query: clause.is_some_and(|clause| clause.role != Role::Setting),
        is_grid: clause.is_some_and(|clause| clause.keyword == "grid"),
        span: line.map_span(0..line.get_code().len()),
    }
}
