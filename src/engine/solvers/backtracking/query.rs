//! Answers each kind of query with one or two backtracking searches.

use std::sync::Arc;

use super::config::SearchConfig;
use super::factory::{SearchFactory, SearchOutput};
use super::parallel::{
    Collector, HeatmapCollector, Incumbent, MinCostCollector, PathBuffer, PathCounter, Termination,
};
use super::path_sampler::PathSampler;
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::problem::undirected::CanonicalPathFilter;
use crate::engine::solver::{Attempt, Outcome, SearchContext};
use crate::ir::{Bounds, CountOptions, Finding, Path, Question, Variant};

/// Solves `problem` within the node budget of `context`. For a query about optimal paths,
/// `optimal_cost` is their cost if another solver has found it.
pub fn solve_with_variant(
    problem: &Problem,
    context: &mut SearchContext,
    variant: &Variant,
    optimal_cost: Option<u64>,
) -> Result<Attempt, Abort> {
    let mut factory = SearchFactory {
        config: Arc::new(SearchConfig::new(problem, variant)?),
        trace_log: context.trace_log.clone(),
        cost_window: optimal_cost.map(Bounds::from_value),
    };
    let question = &problem.query.question;
    // Branch and bound. Iterative deepening needs none, since its first path is optimal.
    if let Some(objective) = question.get_objective()
        && optimal_cost.is_none()
        && !variant.deepen
    {
        let incumbent_cost = context.get_incumbent_cost();
        factory.cost_window =
            Some(incumbent_cost.map_or(Bounds::UNBOUNDED, |cost| objective.get_equal_or_better_costs(cost)));
        let (Incumbent { path, .. }, result) =
            run_search(&factory, context, Incumbent::new(objective), SearchOutput::Paths)?;
        if let Ok(Termination::BudgetExhausted) = result {
            if let Some(path) = path {
                context.offer_incumbent(path);
            }
            return Ok(Attempt::BudgetExhausted);
        }
        if let Question::Optimum(_) = question {
            return build_attempt(Finding::Path(path), result);
        }
        // Until the optimal cost is proven, no path is known to be optimal: there is no partial answer.
        result?;
        factory.cost_window = Some(path.map_or(Bounds::EMPTY, |path| Bounds::from_value(path.cost)));
    }
    let cell_count = problem.puzzle.get_shape().area();
    match *question {
        Question::Find | Question::Optimum(_) | Question::Verify(_) => find_first_path(&factory, context),
        Question::List { limit, .. } => {
            let limit = limit.unwrap_or(u64::MAX);
            Ok(Attempt::Solved(Outcome::Paths { source: factory.create_path_source(limit)?, limit }))
        }
        Question::Count(options) => count_paths(&factory, context, options),
        Question::Sample { draws, .. } => sample_paths(factory, context, draws),
        Question::Heatmap { .. } => {
            let (heatmap, result) =
                run_search(&factory, context, HeatmapCollector::new(cell_count), SearchOutput::Paths)?;
            build_attempt(Finding::Heatmap(heatmap.path_counts.into_iter().map(Into::into).collect()), result)
        }
        Question::Reach => {
            let (collector, result) =
                run_search(&factory, context, MinCostCollector::new(cell_count), SearchOutput::Paths)?;
            // The costs of a stopped search are only upper bounds, so they are no partial answer.
            build_attempt(Finding::Reach(collector.min_costs), Ok(result?))
        }
    }
}

fn find_first_path(factory: &SearchFactory, context: &mut SearchContext) -> Result<Attempt, Abort> {
    let mut search = factory.create_search(PathBuffer::new(1), SearchOutput::Paths)?;
    let result = search.run_within_budget(context.get_remaining_nodes());
    // Later partitions are speculative, so their nodes would make the count depend on the threads.
    context.add_nodes(search.get_prefix_node_count());
    let (termination, mut path) = (result?, Path::default());
    let is_found = search.get_prefix_collector().pop_path(&mut path);
    build_attempt(Finding::Path(is_found.then_some(path)), Ok(termination))
}

fn count_paths(
    factory: &SearchFactory,
    context: &mut SearchContext,
    options: CountOptions,
) -> Result<Attempt, Abort> {
    let canonical_filter = options
        .undirected
        .then(|| Arc::new(CanonicalPathFilter::new(&factory.config.graph, factory.cost_window)));
    let output =
        if options.by_length || options.undirected { SearchOutput::Paths } else { SearchOutput::Count };
    let (counter, result) =
        run_search(factory, context, PathCounter::new(options.by_length, canonical_filter), output)?;
    build_attempt(Finding::Count(counter.into_count()), result)
}

fn sample_paths(
    factory: SearchFactory,
    context: &mut SearchContext,
    sample_count: u64,
) -> Result<Attempt, Abort> {
    // The sampler must enumerate up to each rank, which a memoized count could put out of its reach.
    let output = if factory.config.uses_memo_table { SearchOutput::Paths } else { SearchOutput::Count };
    let (counter, result) = run_search(&factory, context, PathCounter::default(), output)?;
    if result? == Termination::BudgetExhausted {
        return Ok(Attempt::BudgetExhausted);
    }
    let source = Box::new(PathSampler::new(factory, counter.into_count().total, sample_count));
    Ok(Attempt::Solved(Outcome::Paths { source, limit: sample_count }))
}

/// Runs one search on the remaining node budget of `context`, and charges its nodes. Returns what it
/// collected, however it ended.
fn run_search<C: Collector>(
    factory: &SearchFactory,
    context: &mut SearchContext,
    collector: C,
    output: SearchOutput,
) -> Result<(C, Result<Termination, Abort>), Abort> {
    let mut search = factory.create_search(collector, output)?;
    let result = search.run_within_budget(context.get_remaining_nodes());
    let (collector, node_count) = search.merge_all_partitions();
    context.add_nodes(node_count);
    Ok((collector, result))
}

/// If `result` is a stop, `finding` becomes a partial answer.
fn build_attempt(finding: Finding, result: Result<Termination, Abort>) -> Result<Attempt, Abort> {
    match result {
        Ok(Termination::BudgetExhausted) => Ok(Attempt::BudgetExhausted),
        result => Outcome::from_partial_finding(finding, result.map(drop)).map(Attempt::Solved),
    }
}
