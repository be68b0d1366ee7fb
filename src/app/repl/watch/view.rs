//! Lays out a frame: the title, the grid beside the stack, the event description, and the key help.

use anstream::adapter::strip_str;
use anstyle::Style;
use gridwalk::render::TextStyle;
use gridwalk::render::event_description;
use gridwalk::render::text::palette::{FAINT, PARTIAL, PLAIN, ROUTE, STRONG};
use gridwalk::render::text::scene::{REJECTED, Scene, SearchSnapshot};
use gridwalk::{Event, Job, escape_control_characters};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::keys::KEY_HELP_LINES;
use super::replay::Replay;

/// The columns reserved for the stack, if the terminal has about twice as many.
const STACK_WIDTH: usize = 32;
const GUTTER_WIDTH: usize = 4;
/// A terminal with fewer rows gets no blank lines and no legend.
const MIN_FULL_LAYOUT_HEIGHT: usize = 14;

pub struct View<'a> {
    pub job: &'a Job,
    pub replay: &'a Replay,
    pub text_style: TextStyle,
    /// Whether playback is running, and its speed.
    pub playback_status: &'a str,
    /// A status message, or an empty string.
    pub notice: &'a str,
}

impl View<'_> {
    /// Returns exactly `height` lines, none wider than the terminal.
    pub fn render_lines(&self, scene: &mut Scene, height: usize) -> Vec<String> {
        let is_full_layout = height >= MIN_FULL_LAYOUT_HEIGHT;
        let mut lines = self.render_header();
        let mut footer = vec![self.render_event()];
        if is_full_layout || !self.notice.is_empty() {
            footer.push(self.format_line(PARTIAL, self.notice));
        }
        let keys = KEY_HELP_LINES.iter().find(|keys| keys.width() <= self.text_style.width);
        footer.extend([self.render_counters(), self.format_line(FAINT, keys.unwrap_or(&"q"))]);

        let reserved_row_count = if is_full_layout { 3 } else { 0 };
        let body =
            self.render_body(scene, height.saturating_sub(lines.len() + footer.len() + reserved_row_count));
        lines.extend(is_full_layout.then(String::new));
        lines.extend(body);
        if is_full_layout {
            let scroll_note = if scene.is_scrolled() { "   (part of the board)" } else { "" };
            lines.extend([
                self.format_line(FAINT, &format!("{}{scroll_note}", scene.format_legend())),
                String::new(),
            ]);
        }
        lines.truncate(height.saturating_sub(footer.len()));
        lines.extend(footer);
        lines.resize(height, String::new());
        lines
    }

    fn render_header(&self) -> Vec<String> {
        let trace = self.replay.get_trace();
        let truncation_mark = if trace.is_truncated { "+" } else { "" };
        let (position, event_count) = (self.replay.get_position(), trace.events.len());
        let (variant, query) = (&trace.variant, self.job.text());
        let title = format!(
            "{variant} · step {position} of {event_count}{truncation_mark} · {} · {query}",
            self.playback_status
        );
        let warning = trace.unsound.map(|reason| self.format_line(PARTIAL, &format!("unsound: {reason}")));
        [self.format_line(STRONG, &title)].into_iter().chain(warning).collect()
    }

    fn render_event(&self) -> String {
        let Some(event) = self.replay.get_last_event() else {
            return self.format_line(STRONG, "nothing is tried yet");
        };
        let style = match event {
            Event::Solution { .. } => ROUTE,
            Event::Prune { .. } | Event::Refused { .. } | Event::DeadEnd => REJECTED,
            _ => STRONG,
        };
        self.format_line(
            style,
            &event_description::describe_event(self.job, event, self.replay.get_previous_head()),
        )
    }

    fn render_counters(&self) -> String {
        let totals = self.replay.get_totals();
        let text = format!(
            "solutions {}  nodes {}  backtracks {}  prunes {}  dead ends {}",
            totals.solutions, totals.nodes, totals.backtracks, totals.prunes, totals.dead_ends
        );
        self.format_line(PLAIN, &text)
    }

    /// Renders the grid, with the stack to its right if the terminal is wide enough.
    fn render_body(&self, scene: &mut Scene, height: usize) -> Vec<String> {
        let width = self.text_style.width;
        let has_stack = width >= 2 * STACK_WIDTH - GUTTER_WIDTH;
        let max_grid_width = if has_stack { width - STACK_WIDTH - GUTTER_WIDTH } else { width };
        let picture = scene.draw_scene(
            &self.build_snapshot(),
            TextStyle { width: max_grid_width, ..self.text_style },
            height,
        );
        let mut lines: Vec<_> = picture.lines().map(String::from).collect();
        let measure_width = |line: &String| strip_str(line).to_string().width();
        let indent = lines.iter().map(measure_width).max().unwrap_or(0) + GUTTER_WIDTH;
        lines.resize(height, String::new());
        if has_stack {
            let text_style = TextStyle { width: width - indent, ..self.text_style };
            for (line, entry) in lines.iter_mut().zip(Self { text_style, ..*self }.render_stack(height)) {
                *line += &(" ".repeat(indent - measure_width(line)) + &entry);
            }
        }
        lines
    }

    fn build_snapshot(&self) -> SearchSnapshot {
        let rejected = match self.replay.get_last_event() {
            Some(&(Event::Prune { cell, .. } | Event::Refused { cell, .. })) => Some(cell),
            _ => None,
        };
        let path = self.replay.get_stack().iter().map(|frame| frame.cell).collect();
        SearchSnapshot { path, abandoned: self.replay.list_abandoned_cells(), rejected }
    }

    /// Renders the top frames of the stack, starting with the path's head.
    fn render_stack(&self, height: usize) -> Vec<String> {
        let frames = self.replay.get_stack();
        let visible_count = if frames.len() < height { frames.len() } else { height.saturating_sub(2) };
        let digit_count = frames.len().to_string().len().max(2);
        let mut lines = vec![self.format_line(FAINT, "stack: moves still to try")];
        for (index, frame) in frames.iter().enumerate().rev().take(visible_count) {
            let untried = self.replay.split_exits(frame).1.iter().take(self.text_style.width);
            let untried: Vec<_> = untried.map(|&cell| self.job.format_cell(cell)).collect();
            let untried = if untried.is_empty() { "-".into() } else { untried.join(" ") };
            let text = format!("{:>digit_count$} {}: {untried}", index + 1, self.job.format_cell(frame.cell));
            lines.push(self.format_line(if index + 1 == frames.len() { STRONG } else { PLAIN }, &text));
        }
        if visible_count < frames.len() {
            lines.push(self.format_line(FAINT, &format!("and {} more", frames.len() - visible_count)));
        }
        lines
    }

    /// Applies `style` to `text`, truncated to the terminal width.
    fn format_line(&self, style: Style, text: &str) -> String {
        let text = escape_control_characters(text);
        if text.width() <= self.text_style.width {
            return self.text_style.apply_style(style, &text);
        }
        let mut used_width = 0;
        let fits = |grapheme: &&str| {
            used_width += grapheme.width();
            used_width < self.text_style.width
        };
        let prefix: String = text.graphemes(true).take_while(fits).collect();
        self.text_style.apply_style(style, &(prefix + "…"))
    }
}
