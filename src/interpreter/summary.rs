//! Summarizes a job's puzzle and settings as text.

use super::Job;
use crate::lower::{SettingEntry, abbreviate_text, format_count};

/// The maximum number of settings in the summary, besides the moves and the endpoints.
const MAX_RULE_COUNT: usize = 8;

impl Job {
    /// Summarizes the puzzle in one line: size, walls, moves, endpoints and rules.
    pub fn format_summary(&self) -> String {
        let shape = self.puzzle.get_shape();
        let walls = match shape.area() - self.puzzle.open.len() {
            0 => "no walls".into(),
            wall_count => format_count(wall_count, "wall"),
        };
        let description =
            self.settings.get_grid_description().map(|text| format!(" ({text})")).unwrap_or_default();
        let mut parts = vec![
            format!("{} x {}, {walls}{description}", shape.rows, shape.columns),
            self.settings
                .get_entry("moves")
                .map_or("moves orthogonal".into(), |entry| abbreviate_text(entry.span.get_text())),
            self.endpoint_summary.clone(),
        ];
        let mut rules = self.settings.list_entries_except_walls();
        rules.retain(|entry| is_rule(entry));
        parts.extend(rules.iter().take(MAX_RULE_COUNT).map(|entry| abbreviate_text(entry.span.get_text())));
        if rules.len() > MAX_RULE_COUNT {
            parts.push(format!("and {}", format_count(rules.len() - MAX_RULE_COUNT, "more setting")));
        }
        parts.join("; ")
    }

    /// The source text of each current setting other than the grid.
    pub(crate) fn list_settings(&self) -> Vec<String> {
        self.settings.list_entries().into_iter().map(|entry| entry.span.get_text().into()).collect()
    }
}

/// Whether `entry` affects the puzzle and has no dedicated field in the summary.
fn is_rule(entry: &SettingEntry) -> bool {
    !matches!(entry.get_keyword(), "moves" | "from" | "to" | "seed" | "using" | "order" | "prune")
}
