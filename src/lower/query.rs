//! Lowers a query: its question, mode and search variant.

use super::{DiagnosticSink, Settings, positions, search_options};
use crate::ir::{CountOptions, Query, Question, Route, Variant};
use crate::runtime::Control;
use crate::syntax::ast::{self, Prefix, QueryKind, Spanned};

/// Whether to answer a query, or to apply its prefix.
#[derive(Clone, Debug)]
pub enum QueryMode {
    Answer,
    Explain,
    Trace,
    /// `None` among the `variants` is the planner.
    Compare {
        variants: Vec<Option<Variant>>,
        is_explicit: bool,
    },
}

/// Returns `None` for `show`, and for an invalid query.
pub fn lower_query(
    query: &ast::Query,
    settings: &Settings,
    diagnostics: &mut DiagnosticSink,
    control: &Control,
) -> Option<(Query, QueryMode)> {
    let mode = match &query.prefix {
        Some(prefix) => lower_mode(prefix, query, settings, diagnostics, control)?,
        None => QueryMode::Answer,
    };
    let variant = match mode {
        QueryMode::Compare { .. } => None,
        _ => search_options::get_active_variant(settings, diagnostics, control),
    };
    let question = lower_question(&query.kind.item, settings, diagnostics)?;
    Some((Query { question, variant, seed: settings.get_seed() }, mode))
}

fn lower_mode(
    prefix: &Spanned<Prefix>,
    query: &ast::Query,
    settings: &Settings,
    diagnostics: &mut DiagnosticSink,
    control: &Control,
) -> Option<QueryMode> {
    let prefix_keyword = prefix.span.get_text().to_lowercase();
    let keyword_without_search = match query.kind.item {
        QueryKind::Show => Some("show"),
        QueryKind::VerifyMoves(_) | QueryKind::VerifyCells(_) if prefix.item != Prefix::Explain => {
            Some("verify")
        }
        _ => None,
    };
    if let Some(keyword) = keyword_without_search {
        let help = format!("remove `{prefix_keyword}`, or put it before a query such as `find` or `count`");
        diagnostics.add_error(
            &prefix.span,
            format!("`{keyword}` has no search to {prefix_keyword}"),
            "requires a search",
            help,
        );
        return None;
    }
    if let (Prefix::Explain, Some(expected)) = (prefix.item, &query.expect) {
        let message = "`explain` does not run the query, so there is no answer to check";
        diagnostics.add_error(&expected.span, message, "never checked", "remove `expect` or `explain`");
    }
    Some(match prefix.item {
        Prefix::Explain => QueryMode::Explain,
        Prefix::Trace => QueryMode::Trace,
        Prefix::Compare => {
            let (variants, is_explicit) =
                search_options::list_compared_variants(settings, diagnostics, control);
            QueryMode::Compare { variants, is_explicit }
        }
    })
}

fn lower_question(
    kind: &QueryKind,
    settings: &Settings,
    diagnostics: &mut DiagnosticSink,
) -> Option<Question> {
    Some(match *kind {
        QueryKind::Show => return None,
        QueryKind::Find => Question::Find,
        QueryKind::List { limit, objective } => Question::List { limit, only: objective },
        QueryKind::Count { objective, by_length, ref modulus, ref undirected } => {
            let modulus = modulus.as_ref().map(|modulus| modulus.item);
            Question::Count(CountOptions { objective, by_length, modulus, undirected: undirected.is_some() })
        }
        QueryKind::Optimum(objective) => Question::Optimum(objective),
        QueryKind::Sample { sample_count, objective } => {
            Question::Sample { draws: sample_count.unwrap_or(1), only: objective }
        }
        QueryKind::Heatmap { objective } => Question::Heatmap { only: objective },
        QueryKind::Reach => Question::Reach,
        QueryKind::VerifyMoves(ref moves) => Question::Verify(Route::Directions(moves.clone())),
        QueryKind::VerifyCells(ref positions) => {
            let shape = settings.grid_setting.as_ref()?.grid.get_shape();
            let cells: Vec<_> = positions
                .iter()
                .map(|position| positions::resolve_position(shape, position, diagnostics))
                .collect();
            Question::Verify(Route::Cells(cells.into_iter().collect::<Option<_>>()?))
        }
    })
}
