//! Lowers expressions and `cost`.

use super::cells::EmptySeverity;
use super::context::LoweringContext;
use crate::diagnostic::Span;
use crate::grid::CellSet;
use crate::ir::{Cost, CostModel, Expr};
use crate::syntax::ast::{self, ExprKind, Setting};

impl LoweringContext<'_> {
    pub(super) fn lower_cost_model(&mut self, open: &CellSet) -> CostModel {
        let Some(entry) = self.settings.get_entry("cost") else { return CostModel::default() };
        let cost = match &entry.setting {
            Setting::Cost(ast::Cost::PerMove(expr)) => Cost::PerMove(self.lower_expr(expr, open)),
            Setting::Cost(ast::Cost::Cells) => Cost::Cells,
            Setting::Cost(ast::Cost::Values) => Cost::Values,
            _ => Cost::Distance,
        };
        CostModel { cost, origin: Some(entry.origin) }
    }

    /// An invalid cell set lowers to false, so that the rest of `expr` is still checked.
    pub(super) fn lower_expr(&mut self, expr: &ast::Expr, open: &CellSet) -> Expr {
        match &expr.item {
            &ExprKind::Number(number) => Expr::Number(number),
            ExprKind::Here => Expr::Here,
            ExprKind::Next => Expr::Next,
            ExprKind::HereIs(cells) => self
                .lower_open_cells(cells, EmptySeverity::Warning, open)
                .map_or(Expr::Number(0), Expr::HereIn),
            ExprKind::NextIs(cells) => self
                .lower_open_cells(cells, EmptySeverity::Warning, open)
                .map_or(Expr::Number(0), Expr::NextIn),
            ExprKind::Move => {
                self.check_move_is_bounded(&expr.span);
                Expr::Move
            }
            ExprKind::Span => Expr::Span,
            ExprKind::Going(directions) => Expr::Going(directions.clone()),
            ExprKind::Linked => Expr::Linked,
            ExprKind::Turning => Expr::Turning,
            ExprKind::Reversing => Expr::Reversing,
            ExprKind::Negate(inner) => Expr::Negate(self.lower_expr(inner, open).into()),
            ExprKind::Abs(inner) => Expr::Abs(self.lower_expr(inner, open).into()),
            ExprKind::Not(inner) => Expr::Not(self.lower_expr(inner, open).into()),
            ExprKind::Binary(operator, left, right) => Expr::Binary(
                *operator,
                self.lower_expr(left, open).into(),
                self.lower_expr(right, open).into(),
            ),
        }
    }

    fn check_move_is_bounded(&mut self, span: &Span) {
        if self.is_complete && self.settings.has_setting("revisit") && !self.settings.has_length_upper_bound()
        {
            let message = "`move` is unbounded: `revisit` permits cycles and `length` has no upper bound";
            self.diagnostics.add_error(span, message, "requires an upper bound", "add `length <= N`");
        }
    }
}
