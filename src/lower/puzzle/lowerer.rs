//! Assembles a puzzle from its settings, and reuses work between queries on the same grid.

use std::sync::Arc;

use super::constraints::ConstraintInputs;
use super::context::{LoweringContext, Purpose};
use super::fences::Adjacency;
use super::memo::Memo;
use super::open_cells::OpenCells;
use super::values;
use crate::diagnostic::Span;
use crate::grid::{CellSet, Fences};
use crate::ir::{Links, Puzzle, Values};
use crate::lower::{DiagnosticSink, GridSetting, MentionedLabels, Settings};
use crate::runtime::Control;
use crate::syntax::ast::Setting;

/// A puzzle that passed every check.
#[derive(Clone, Debug)]
pub struct LoweredPuzzle {
    pub puzzle: Arc<Puzzle>,
    /// The endpoints as text, including defaults: `from (0, 0) to (3, 3)`.
    pub endpoint_description: String,
}

/// Lowers the puzzles of one spec, and reuses work from one to the next.
pub struct Lowerer<'a> {
    mentioned_labels: &'a MentionedLabels,
    control: &'a Control,
    cache: Option<GridCache>,
    /// The total size of the puzzles so far; all of them stay alive until the queries run.
    reserved_bytes: u64,
    has_reported_missing_grid: bool,
}

/// The results for one grid that the next query may reuse.
struct GridCache {
    grid_setting: Arc<GridSetting>,
    /// The open cells of the previous query, without that query's own settings.
    open_cells: OpenCells,
    fences: Memo<Adjacency, Arc<Fences>>,
    /// Keyed by the open cells, because links join only those.
    links: Memo<CellSet, Links>,
}

impl<'a> Lowerer<'a> {
    pub fn new(mentioned_labels: &'a MentionedLabels, control: &'a Control) -> Self {
        Self { mentioned_labels, control, cache: None, reserved_bytes: 0, has_reported_missing_grid: false }
    }

    /// Lowers `settings`, which are `base_settings` with the query's own settings applied.
    pub fn lower_puzzle(
        &mut self,
        settings: &Settings,
        base_settings: &Settings,
        purpose: Purpose,
        query: &Span,
        diagnostics: &mut DiagnosticSink,
    ) -> Option<LoweredPuzzle> {
        let is_complete = purpose != Purpose::Check && !settings.has_invalid_line;
        let Some(grid_setting) = &settings.grid_setting else {
            if is_complete
                && !settings.has_invalid_grid
                && !std::mem::replace(&mut self.has_reported_missing_grid, true)
            {
                let help = "add one, such as `grid 4 x 4` or `grid file \"maze.txt\"`";
                let message = "missing grid: a `grid` setting must precede this query";
                diagnostics.add_error(query, message, "requires a grid", help);
            }
            return None;
        };
        let failure_count = diagnostics.get_failure_count();
        let (mentioned_labels, control, reserved_bytes) =
            (self.mentioned_labels, self.control, self.reserved_bytes);
        let mut context = LoweringContext {
            grid_setting,
            settings,
            mentioned_labels,
            purpose,
            query,
            diagnostics,
            control,
            is_complete,
            reserved_bytes,
        };
        // The open cells, the starts and the goals.
        context.reserve_cell_sets(3)?;

        let reusable = self.cache.take().filter(|cache| Arc::ptr_eq(&cache.grid_setting, grid_setting));
        let cache = self.cache.insert(reusable.or_else(|| context.create_grid_cache(grid_setting))?);
        let shared_edits = if settings.wall_edits.list_items_since(&base_settings.wall_edits).is_some() {
            &base_settings.wall_edits
        } else {
            &settings.wall_edits
        };
        if !cache.open_cells.is_prefix_of(shared_edits) {
            cache.open_cells = OpenCells::new(grid_setting);
        }
        cache.open_cells.apply_edits(shared_edits, &mut context);
        let mut open_cells = cache.open_cells.clone();
        open_cells.apply_edits(&settings.wall_edits, &mut context);
        context.is_complete &= open_cells.is_valid;

        let lowered = context.assemble_puzzle(open_cells, cache);
        self.reserved_bytes = context.reserved_bytes;
        lowered.filter(|_| context.is_complete && context.diagnostics.get_failure_count() == failure_count)
    }
}

impl LoweringContext<'_> {
    /// Creates the cache for a grid that differs from the previous query's.
    fn create_grid_cache(&mut self, grid_setting: &Arc<GridSetting>) -> Option<GridCache> {
        self.reserve_memory(grid_setting.grid.estimate_bytes())?;
        let (fences, links) = Default::default();
        Some(GridCache {
            grid_setting: grid_setting.clone(),
            open_cells: OpenCells::new(grid_setting),
            fences,
            links,
        })
    }

    fn assemble_puzzle(&mut self, open_cells: OpenCells, cache: &mut GridCache) -> Option<LoweredPuzzle> {
        let entries = self.settings.list_entries_excluding(&["fence", "link"]);
        let open = &open_cells.open;
        let mut moves = self.lower_moves(&entries, open);
        moves.fences = self.lower_fences(&moves, &mut cache.fences);
        moves.links = self.lower_links(open, &mut cache.links);
        let cost_model = self.lower_cost_model(open);
        let value_table = self.build_value_table(&entries);
        let constraints = self.lower_constraints(
            &entries,
            &ConstraintInputs { open, values: value_table.as_ref(), cost_unit: cost_model.get_unit() },
        );
        let endpoints = self.lower_endpoints(open);
        // If values are read, every open label must have one, which also explains the label.
        let values = match entries.iter().find_map(|entry| values::find_value_use(entry)) {
            Some(value_use) => self.lower_values(value_table?, value_use, open),
            None => {
                if self.is_complete {
                    self.check_labels_explained(&open_cells);
                }
                Values::Unread
            }
        };
        let facing = entries.iter().find_map(|entry| match entry.setting {
            Setting::Facing(direction) => Some(direction),
            _ => None,
        });
        let endpoints = endpoints?;
        let puzzle = Puzzle {
            grid: self.grid_setting.grid.clone(),
            open: open_cells.open,
            moves,
            starts: endpoints.starts,
            goal: endpoints.goal,
            revisit: self.settings.has_setting("revisit"),
            facing,
            constraints,
            cost_model,
            values,
        };
        Some(LoweredPuzzle { puzzle: Arc::new(puzzle), endpoint_description: endpoints.description })
    }
}
