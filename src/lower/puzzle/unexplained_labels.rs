//! Reports unexplained labels: open labels that no setting mentions, and that may be walls.

use unicode_segmentation::UnicodeSegmentation;

use super::border::{is_border_majority, iterate_border};
use super::context::LoweringContext;
use super::open_cells::OpenCells;
use crate::diagnostic::Span;
use crate::grid::LabelId;
use crate::lower::formatting::{format_label, format_label_list};
use crate::lower::labels::{find_closest_label, parse_integer};

/// The label count from which uniform labels are treated as data rather than as terrain types.
const MIN_DATA_LABELS: usize = 10;

/// The classes of uniform labels.
const DATA_CLASSES: [fn(&str) -> bool; 2] = [is_non_negative_number, is_alphanumeric];

impl<'a> LoweringContext<'a> {
    /// Reports two or more unexplained labels, unless they are data.
    pub(super) fn check_labels_explained(&mut self, open_cells: &OpenCells) {
        if self.grid_setting.is_map || self.settings.has_setting("spell") {
            return;
        }
        let index = &self.grid_setting.labels;
        let mut outliers = None;
        if index.iterate_ids().len() >= MIN_DATA_LABELS {
            outliers = self.find_outliers(open_cells);
            if outliers.is_none() {
                return;
            }
        }
        let unexplained = self.filter_unexplained(index.iterate_ids().collect(), open_cells, 2);
        if unexplained.len() < 2 {
            return;
        }
        let wall_candidates = outliers.unwrap_or_else(|| unexplained.clone());
        let mut labels: Vec<&str> = wall_candidates.iter().map(|&id| index.get_text(id)).collect();
        labels.sort_unstable();
        let list = format_label_list(&labels);
        if let Some((label_text, span, suggestion)) = self.find_misspelling(&labels) {
            let message = format!(
                "no cell is labelled {}, so no setting specifies which of {list} is a wall",
                format_label(label_text)
            );
            let diagnostic = self.diagnose_ambiguity(message).with_label(span, "matches nothing");
            self.diagnostics.add_diagnostic(
                span,
                diagnostic.with_help(format!("did you mean {}?", format_label(suggestion))),
            );
            return;
        }
        let (message, note) = match labels.len() {
            1 => (
                format!("no setting specifies whether the label {list} is a wall"),
                "this would treat it as open",
            ),
            _ => (
                format!("no setting specifies which of the labels {list} are walls"),
                "this would treat all of them as open",
            ),
        };
        let help = self.suggest_settings(&unexplained, &wall_candidates, open_cells);
        let diagnostic = self.diagnose_ambiguity(message).with_label(self.query, note).with_help(help);
        self.diagnostics.add_diagnostic(&self.grid_setting.span, diagnostic);
    }

    /// The unexplained labels outside the best-fitting data class, except a single blank; `None` if empty.
    fn find_outliers(&self, open_cells: &OpenCells) -> Option<Vec<LabelId>> {
        let index = &self.grid_setting.labels;
        let mut candidates = DATA_CLASSES.map(|is_member| {
            index.iterate_ids().filter(|&id| !is_member(index.get_text(id))).collect::<Vec<_>>()
        });
        candidates.sort_by_key(Vec::len);
        let outliers = candidates.into_iter().map(|ids| {
            let (blanks, mut ids): (Vec<_>, Vec<_>) = self
                .filter_unexplained(ids, open_cells, 1)
                .into_iter()
                .partition(|&id| is_blank(index.get_text(id)));
            if blanks.len() > 1 {
                ids.extend(blanks);
            }
            (!ids.is_empty()).then_some(ids)
        });
        outliers.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(Vec::len)
    }

    /// The unexplained labels among `ids`. Skips the scan of the cells if fewer than `min_count` can remain.
    fn filter_unexplained(
        &self,
        mut ids: Vec<LabelId>,
        open_cells: &OpenCells,
        min_count: usize,
    ) -> Vec<LabelId> {
        let is_numbered = self.settings.has_setting("numbered");
        let is_explained = |label: &str| {
            matches!(label, "S" | "G" | "E")
                || self.grid_setting.is_wall_label(label)
                || self.mentioned_labels.may_include(label)
                || is_numbered && parse_integer(label).is_some_and(|number| number >= 1)
        };
        ids.retain(|&id| !is_explained(self.grid_setting.labels.get_text(id)));
        for (cells, must_occur) in
            [(open_cells.explicitly_opened.as_ref(), false), (Some(&open_cells.open), true)]
        {
            if let Some(cells) = cells.filter(|_| ids.len() >= min_count) {
                let occurs = self.grid_setting.labels.mark_occurring(&ids, cells);
                ids.retain(|&id| occurs[id as usize] == must_occur);
            }
        }
        ids
    }

    /// Suggests the border label or the most frequent of `wall_candidates` for `walls`, and labels that occur
    /// once for the missing endpoints.
    fn suggest_settings(
        &self,
        unexplained: &[LabelId],
        wall_candidates: &[LabelId],
        open_cells: &OpenCells,
    ) -> String {
        let (grid, index, shape) = (&self.grid_setting.grid, &self.grid_setting.labels, self.get_shape());
        let mut counts = vec![0u32; index.iterate_ids().len()];
        shape.cells().for_each(|cell| counts[grid.get_label_id(cell) as usize] += 1);
        let is_unique = |id: LabelId| counts[id as usize] == 1;
        let is_background = |id: LabelId| is_blank(index.get_text(id)) || index.get_text(id) == "0";

        let border_label =
            self.find_border_label().filter(|id| unexplained.contains(id) && !is_background(*id));
        let most_frequent =
            wall_candidates.iter().copied().max_by_key(|&id| (!is_background(id), counts[id as usize]));
        let wall = border_label.or(most_frequent).expect("`wall_candidates` is not empty");

        let has_walls = open_cells.open.len() < shape.area();
        let missing_endpoints = self.list_unmarked_endpoints();
        let mut endpoints: Vec<LabelId> =
            unexplained.iter().copied().filter(|&id| is_unique(id) && (has_walls || id != wall)).collect();
        let terrain_count = unexplained.len() - endpoints.len();
        if endpoints.len() > missing_endpoints.len() || terrain_count < 2 - usize::from(has_walls) {
            endpoints.clear();
        }
        endpoints.sort_by_key(|&id| is_blank(index.get_text(id)));

        let mut parts = Vec::new();
        if endpoints.is_empty() || terrain_count > 1 {
            let terrain = wall_candidates.iter().copied().filter(|id| !endpoints.contains(id));
            let wall = if endpoints.contains(&wall) {
                terrain.max_by_key(|&id| !is_background(id))
            } else {
                Some(wall)
            };
            parts.extend(
                wall.map(|id| format!("the walls, as in `walls {}`", format_label(index.get_text(id)))),
            );
        }
        let settings = missing_endpoints.iter().zip(&endpoints);
        let settings: Vec<_> = settings
            .map(|(keyword, &id)| format!("{keyword} {}", format_label(index.get_text(id))))
            .collect();
        if !settings.is_empty() {
            parts.push(format!("the endpoints, as in `{}`", settings.join(" ")));
        }
        let alternative = if has_walls { "to open every cell" } else { "if there are no walls" };
        format!("specify {}, or write `open all` {alternative}", parts.join(", and "))
    }

    /// The label of more than half of the border cells, by Boyer-Moore majority vote.
    fn find_border_label(&self) -> Option<LabelId> {
        let (grid, shape) = (&self.grid_setting.grid, self.get_shape());
        let ids = iterate_border(shape).map(|cell| grid.get_label_id(cell));
        let (candidate, _) = ids.fold((0, 0u32), |(candidate, votes), id| match votes {
            0 => (id, 1),
            _ => (candidate, if id == candidate { votes + 1 } else { votes - 1 }),
        });
        is_border_majority(shape, |cell| grid.get_label_id(cell) == candidate).then_some(candidate)
    }

    /// The first quoted label of the spec that no cell has and that resembles one of `labels`.
    fn find_misspelling(&self, labels: &[&'a str]) -> Option<(&'a str, &'a Span, &'a str)> {
        let absent = self.mentioned_labels.iterate_quoted().filter(|(label_text, _)| {
            !self.grid_setting.grid.get_labels().iter().any(|label| label == label_text)
        });
        absent
            .filter_map(|(label_text, span)| {
                Some((label_text, span, find_closest_label(label_text, labels.iter().copied())?))
            })
            .min_by_key(|&(label_text, span, _)| (span.range.start, label_text))
    }
}

fn is_blank(label: &str) -> bool {
    matches!(label, "" | "." | " " | "_" | "·")
}

fn is_non_negative_number(label: &str) -> bool {
    label.parse().is_ok_and(|value| (0.0..f64::INFINITY).contains(&value))
}

/// Excludes the words that programs print for a missing or an infinite number.
fn is_alphanumeric(label: &str) -> bool {
    let is_sentinel =
        ["inf", "infinity", "nan", "none", "null"].iter().any(|word| word.eq_ignore_ascii_case(label));
    !is_sentinel
        && (label.bytes().all(|byte| byte.is_ascii_alphanumeric())
            || label.graphemes(true).all(|grapheme| grapheme.starts_with(char::is_alphanumeric)))
}
