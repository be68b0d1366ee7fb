//! The text of `explain`.

use super::palette::{PLAIN, STRONG};
use crate::diagnostic::escape_control_characters;
use crate::interpreter::Job;
use crate::ir::Plan;
use crate::render::text_style::TextStyle;

const TOO_WIDE_EXPLANATION: &str = "the `grid`, with these `moves`: the running time is exponential in its \
    narrower side. Walls, fewer or shorter moves, or a tight upper `length` make it narrower.";

pub fn format_plan(job: &Job, plan: &Plan, text_style: TextStyle) -> String {
    let mut text = String::new();
    for (index, step) in plan.steps.iter().enumerate() {
        let (style, prefix) = if index == 0 { (STRONG, "Method") } else { (PLAIN, "If that cannot answer") };
        text += &text_style.format_line(style, &format!("{prefix}: {}", step.method));
        text += &text_style.wrap_text("  ", &format!("because {}", escape_control_characters(&step.reason)));
    }
    if !plan.culprits.is_empty() {
        text += "What rules out a faster method:\n";
    }
    for &origin in &plan.culprits {
        text += &text_style.format_line(PLAIN, &format!("  {}", job.get_setting_text(origin)));
    }
    if plan.is_too_wide {
        text += "What makes it hard:\n";
        text += &text_style.wrap_text("  ", TOO_WIDE_EXPLANATION);
    }
    text
}
