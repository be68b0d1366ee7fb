//! One active setting, with its origin and span.

use crate::diagnostic::Span;
use crate::ir::Origin;
use crate::syntax::ast::{Range, Setting};

#[derive(Debug)]
pub struct SettingEntry {
    /// Origins increase in source order.
    pub origin: Origin,
    pub setting: Setting,
    pub span: Span,
}

impl SettingEntry {
    /// The setting's leading keyword, which is also the argument that `drop` takes.
    pub fn get_keyword(&self) -> &'static str {
        self.setting.get_keyword()
    }

    /// The range of a setting whose only argument is a range.
    pub(super) fn get_range(&self) -> Option<&Range> {
        match &self.setting {
            Setting::Length { range, .. }
            | Setting::Turns(range)
            | Setting::Straight(range)
            | Setting::Budget(range) => Some(range),
            _ => None,
        }
    }
}
