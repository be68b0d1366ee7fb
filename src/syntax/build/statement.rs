//! Builds a statement from its clauses.

use pest::iterators::Pairs;

use super::node::{BuildResult, Node};
use super::{expr, query, setting};
use crate::syntax::ast::Statement;
use crate::syntax::grammar::Rule;
use crate::syntax::line::LogicalLine;

/// Checks the operator count of each expression in `pairs`, without building the AST.
pub fn check_operator_counts(line: &LogicalLine, pairs: Pairs<Rule>) -> BuildResult<()> {
    let mut expressions = pairs.flatten().filter(|pair| pair.as_rule() == Rule::expression);
    expressions.try_for_each(|pair| expr::check_operator_count(&Node::new(line, pair)))
}

pub fn build_statement(line: &LogicalLine, pairs: Pairs<Rule>) -> BuildResult<Statement> {
    let mut clauses: Vec<_> = pairs.map(|pair| Node::new(line, pair)).collect();
    let mut query = None;
    if clauses[0].get_rule() == Rule::query {
        query = Some(query::build_query(&clauses[0])?);
        clauses = clauses[0].iterate_children().collect();
    }
    let settings = clauses
        .iter()
        .filter(|clause| clause.get_rule() == Rule::setting)
        .map(|clause| Ok(clause.attach_span(setting::build_setting(clause)?)))
        .collect::<BuildResult<_>>()?;
    Ok(Statement { query, settings, span: line.map_span(0..line.get_code().len()) })
}
