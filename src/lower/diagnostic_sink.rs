//! Collects and deduplicates the errors and warnings of one load.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, MAX_DIAGNOSTIC_COUNT, Source, Span};
use crate::runtime::Stop;

/// A span as a sortable key: the source index and the byte range.
type SpanKey = (usize, Range<usize>);

#[derive(Debug, Default)]
pub struct DiagnosticSink {
    /// In load order.
    sources: Vec<Arc<Source>>,
    diagnostics: Vec<(SpanKey, Diagnostic)>,
    seen: HashSet<(SpanKey, bool, String)>,
    /// The number of distinct warnings, then of distinct errors.
    distinct_counts: [usize; 2],
    failure_count: usize,
    stop: Option<Stop>,
}

impl DiagnosticSink {
    pub fn new(sources: Vec<Arc<Source>>) -> Self {
        Self { sources, ..Self::default() }
    }

    /// Records `diagnostic` under the span of its `cause`. Every query rechecks an invalid setting, so
    /// duplicates are discarded.
    pub fn add_diagnostic(&mut self, cause: &Span, diagnostic: Diagnostic) {
        self.failure_count += usize::from(diagnostic.is_error());
        let severity_index = usize::from(diagnostic.is_error());
        // After a stop, an apparent error may be an artifact of incomplete work.
        if self.stop.is_some() || self.distinct_counts[severity_index] > MAX_DIAGNOSTIC_COUNT {
            return;
        }
        let key = self.make_key(cause);
        if self.seen.insert((key.clone(), diagnostic.is_error(), diagnostic.message().into())) {
            self.distinct_counts[severity_index] += 1;
            if self.distinct_counts[severity_index] <= MAX_DIAGNOSTIC_COUNT {
                self.diagnostics.push((key, diagnostic));
            }
        }
    }

    /// Counts a failure whose cause has already been reported.
    pub fn record_repeated_failure(&mut self) {
        self.failure_count += 1;
    }

    /// Adds an error with `note` as the label of `cause`.
    pub fn add_error(
        &mut self,
        cause: &Span,
        message: impl Into<String>,
        note: &str,
        help: impl Into<String>,
    ) {
        self.add_diagnostic(cause, Diagnostic::new_error(message).with_label(cause, note).with_help(help));
    }

    /// The number of failures, including duplicates. An operation succeeded if it did not increase this.
    pub fn get_failure_count(&self) -> usize {
        self.failure_count
    }

    /// Records the stop in `limit`, if any, and then returns `None` so that the caller aborts.
    pub fn record_stop(&mut self, limit: Result<(), Stop>) -> Option<()> {
        if let Err(stop) = limit {
            self.failure_count += 1;
            self.stop.get_or_insert(stop);
        }
        limit.ok()
    }

    pub fn get_stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The diagnostics in source order, without the warnings that share a span with an error.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        let errors = self.diagnostics.iter().filter(|(_, diagnostic)| diagnostic.is_error());
        let error_keys: HashSet<SpanKey> = errors.map(|(key, _)| key.clone()).collect();
        self.diagnostics.retain(|(key, diagnostic)| diagnostic.is_error() || !error_keys.contains(key));
        self.diagnostics.sort_by_key(|((source_index, range), _)| (*source_index, range.start));
        let [has_more_warnings, has_more_errors] =
            self.distinct_counts.map(|count| count > MAX_DIAGNOSTIC_COUNT);
        let format_truncation = |noun| format!("only the first {MAX_DIAGNOSTIC_COUNT} {noun} are shown");
        (self.diagnostics.into_iter().map(|(_, diagnostic)| diagnostic))
            .chain(has_more_warnings.then(|| Diagnostic::new_warning(format_truncation("warnings"))))
            .chain(has_more_errors.then(|| Diagnostic::new_error(format_truncation("errors"))))
            .collect()
    }

    fn make_key(&mut self, span: &Span) -> SpanKey {
        let known_index = self.sources.iter().position(|source| Arc::ptr_eq(source, &span.source));
        let source_index = known_index.unwrap_or_else(|| {
            self.sources.push(span.source.clone());
            self.sources.len() - 1
        });
        (source_index, span.range.clone())
    }
}
