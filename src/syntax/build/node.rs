//! A parse tree node that maps its range to the source.

use pest::iterators::Pair;

use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::ast::Spanned;
use crate::syntax::grammar::Rule;
use crate::syntax::line::LogicalLine;

pub type BuildResult<T> = Result<T, Diagnostic>;

#[derive(Clone)]
pub struct Node<'a> {
    line: &'a LogicalLine,
    pair: Pair<'a, Rule>,
}

impl<'a> Node<'a> {
    pub fn new(line: &'a LogicalLine, pair: Pair<'a, Rule>) -> Self {
        Self { line, pair }
    }

    pub fn get_rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn get_text(&self) -> &'a str {
        self.pair.as_str()
    }

    /// The contents of a string, without its quotes.
    pub fn get_string_contents(&self) -> &'a str {
        &self.get_text()[1..self.get_text().len() - 1]
    }

    pub fn get_span(&self) -> Span {
        let span = self.pair.as_span();
        self.line.map_span(span.start()..span.end())
    }

    pub fn attach_span<T>(&self, item: T) -> Spanned<T> {
        Spanned { item, span: self.get_span() }
    }

    /// An error with `note` as the label of this node.
    pub fn make_error(&self, message: impl Into<String>, note: impl Into<String>) -> Diagnostic {
        Diagnostic::new_error(message).with_label(&self.get_span(), note)
    }

    pub fn iterate_children(&self) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let line = self.line;
        self.pair.clone().into_inner().map(move |pair| Self { line, pair })
    }

    /// Yields every descendant, in source order.
    pub fn iterate_descendants(&self) -> impl Iterator<Item = Self> + use<'a> {
        let line = self.line;
        self.pair.clone().into_inner().flatten().map(move |pair| Self { line, pair })
    }

    /// The child at `index`, which the grammar must guarantee.
    pub fn get_child(&self, index: usize) -> Self {
        self.iterate_children().nth(index).expect("the grammar requires this child")
    }

    /// Yields the children that match `rule`.
    pub fn filter_children(&self, rule: Rule) -> impl Iterator<Item = Self> + use<'a> {
        self.iterate_children().filter(move |child| child.get_rule() == rule)
    }

    pub fn find_child(&self, rule: Rule) -> Option<Self> {
        self.filter_children(rule).next()
    }

    pub fn has_child(&self, rule: Rule) -> bool {
        self.find_child(rule).is_some()
    }

    /// Builds each child that matches `rule`.
    pub fn build_all<T>(&self, rule: Rule, build: impl Fn(&Self) -> BuildResult<T>) -> BuildResult<Vec<T>> {
        self.filter_children(rule).map(|child| build(&child)).collect()
    }

    /// Builds the first child that matches `rule`, if any.
    pub fn build_optional<T>(
        &self,
        rule: Rule,
        build: impl Fn(&Self) -> BuildResult<T>,
    ) -> BuildResult<Option<T>> {
        self.find_child(rule).map(|child| build(&child)).transpose()
    }

    /// Builds the two children that match `rule`, as in `a..b`; a single `a` is used for both.
    pub fn build_pair<T>(&self, rule: Rule, build: impl Fn(&Self) -> BuildResult<T>) -> BuildResult<(T, T)> {
        let mut matches = self.filter_children(rule);
        let first = matches.next().expect("the grammar requires a matching child");
        Ok((build(&first)?, build(matches.next().as_ref().unwrap_or(&first))?))
    }

    /// Panics on an alternative that the grammar excludes.
    pub fn panic_unexpected(&self) -> ! {
        unreachable!("the grammar has no {:?} here", self.get_rule())
    }
}
