//! Applies a source's statements in order, and compiles each query to a job.

use std::sync::Arc;

use super::{Job, LoadError, Task};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::lower::{
    self, DiagnosticSink, LoweredPuzzle, Lowerer, MentionedLabels, Purpose, QueryMode, Settings,
};
use crate::runtime::Control;
use crate::syntax::ast::{self, InvalidStatement, QueryKind, Setting, Spanned, Statement};
use crate::{engine, syntax};

/// The checked queries of a source, ready to run.
#[derive(Debug)]
pub struct Program {
    /// Diagnostics for text that is valid, but probably not as intended.
    pub warnings: Vec<Diagnostic>,
    /// One for each query, in order.
    pub jobs: Vec<Job>,
}

struct Compiler<'a> {
    settings: Settings,
    lowerer: Lowerer<'a>,
    diagnostics: DiagnosticSink,
    control: &'a Control,
    /// The puzzle of `settings`, which the queries without inline settings share.
    cached_puzzle: Option<(Purpose, Option<LoweredPuzzle>)>,
}

/// Applies the settings of `base` to `initial_settings`, then compiles `source`. Returns the final settings,
/// and adds the labels that either source mentions to `labels`.
pub(super) fn compile_source(
    initial_settings: &Settings,
    labels: &mut MentionedLabels,
    base: Option<Source>,
    source: Source,
    control: &Control,
) -> Result<(Settings, Program), LoadError> {
    let (base, source) = (base.map(Arc::new), Arc::new(source));
    let parse_source = |source| syntax::parse_source(source, control).map_err(LoadError::Stopped);
    let mut statements = base.as_ref().map(parse_source).transpose()?.unwrap_or_default();
    let base_count = statements.len();
    statements.extend(parse_source(&source)?);
    record_labels(&statements, labels);
    let has_query = statements[base_count..].iter().flatten().any(|statement| statement.query.is_some());

    let mut compiler = Compiler {
        settings: initial_settings.clone(),
        lowerer: Lowerer::new(labels, control),
        diagnostics: DiagnosticSink::new(base.into_iter().chain([source.clone()]).collect()),
        control,
        cached_puzzle: None,
    };
    let mut jobs = Vec::new();
    for (index, statement) in statements.into_iter().enumerate() {
        match statement {
            _ if compiler.diagnostics.get_stop().is_some() => break,
            Err(invalid) => compiler.report_invalid_statement(invalid),
            Ok(Statement { query: None, settings, .. }) => compiler.apply_settings(settings),
            Ok(_) if index < base_count => {}
            Ok(Statement { query: Some(query), settings, span }) => {
                jobs.extend(compiler.compile_query(query, settings, span));
            }
        }
    }
    let Compiler { mut lowerer, settings, mut diagnostics, .. } = compiler;
    // Settings that extend earlier ones are not checked, since a later source may replace the grid.
    if !has_query && initial_settings.is_default() {
        lowerer.lower_puzzle(
            &settings,
            &settings,
            Purpose::Check,
            &Span { source, range: 0..0 },
            &mut diagnostics,
        );
    }
    Ok((settings, Program { warnings: collect_warnings(diagnostics)?, jobs }))
}

/// Returns the warnings in `diagnostics`, or an error if it has any error or stop.
pub(super) fn collect_warnings(diagnostics: DiagnosticSink) -> Result<Vec<Diagnostic>, LoadError> {
    let stop = diagnostics.get_stop();
    let diagnostics = diagnostics.into_diagnostics();
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(LoadError::Bad(diagnostics));
    }
    stop.map_or(Ok(diagnostics), |stop| Err(LoadError::Stopped(stop)))
}

fn record_labels(statements: &[Result<Statement, InvalidStatement>], labels: &mut MentionedLabels) {
    for statement in statements {
        match statement {
            Ok(valid) => valid.settings.iter().for_each(|setting| labels.record_setting(&setting.item)),
            Err(_) => labels.record_invalid_line(),
        }
    }
}

impl Compiler<'_> {
    fn apply_settings(&mut self, settings: Vec<Spanned<Setting>>) {
        self.settings.apply_line(settings, &mut self.diagnostics, self.control);
        self.cached_puzzle = None;
    }

    fn report_invalid_statement(&mut self, invalid: InvalidStatement) {
        if !invalid.is_query {
            self.settings.record_invalid_line();
            self.cached_puzzle = None;
        }
        if invalid.is_grid {
            // Positions that refer to this grid must not be checked against an earlier one.
            self.settings.set_grid(None);
        }
        self.diagnostics.add_diagnostic(&invalid.span, invalid.error);
    }

    fn compile_query(
        &mut self,
        query: ast::Query,
        inline_settings: Vec<Spanned<Setting>>,
        statement_span: Span,
    ) -> Option<Job> {
        let purpose = match query.kind.item {
            QueryKind::Show => Purpose::Show,
            QueryKind::Reach => Purpose::Reach,
            _ => Purpose::Paths,
        };
        let is_cacheable = inline_settings.is_empty();
        let mut settings = self.settings.clone();
        settings.apply_line(inline_settings, &mut self.diagnostics, self.control);
        let lowered = match &self.cached_puzzle {
            Some((cached_purpose, lowered)) if is_cacheable && *cached_purpose == purpose => lowered.clone(),
            _ => self.lowerer.lower_puzzle(
                &settings,
                &self.settings,
                purpose,
                &query.kind.span,
                &mut self.diagnostics,
            ),
        };
        if is_cacheable {
            self.cached_puzzle = Some((purpose, lowered.clone()));
        }
        let (task, mode) = match lower::lower_query(&query, &settings, &mut self.diagnostics, self.control) {
            Some((query, mode)) => (Task::Answer(query), mode),
            None if purpose == Purpose::Show => (Task::Show, QueryMode::Answer),
            None => return None,
        };
        let LoweredPuzzle { puzzle, endpoint_description: ends } = lowered?;
        let job = Job {
            puzzle,
            task,
            mode,
            settings,
            endpoint_summary: ends,
            statement_span,
            query_span: query.kind.span,
            expected: query.expect,
        };
        if let Task::Answer(query) = &job.task
            && let Err(fault) = engine::check_query(
                &job.puzzle,
                &job.get_sound_query(query),
                &self.control.limit_optional_work(),
            )
        {
            self.diagnostics.add_diagnostic(job.get_fault_span(&fault), job.diagnose(&fault));
        }
        Some(job)
    }
}
