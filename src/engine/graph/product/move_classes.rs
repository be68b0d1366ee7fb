//! Alphabet compression: partitions moves into the equivalence classes that an automaton can distinguish,
//! so that its transition is computed once for each state and class.

use hashbrown::HashMap;

use crate::engine::graph::{MoveArc, MoveGraph};
use crate::grid::{Cell, CellSet};
use crate::ir::constraint::Feature;
use crate::ir::{ConstraintAutomaton, ConstraintDefinition, Expr};

/// With more classes, the transition table would be mostly unused.
const MAX_CLASS_COUNT: usize = 512;

pub struct MoveClasses {
    /// The class of each cell. Empty if the automaton reads no feature of cells.
    cell_classes: Vec<u32>,
    cell_class_count: usize,
    /// Whether the class of a move depends on its source cell, as well as on its target.
    reads_source: bool,
    pub class_count: usize,
}

impl MoveClasses {
    /// `None` if there would be more than [`MAX_CLASS_COUNT`] classes.
    pub fn new(graph: &MoveGraph, automaton: &ConstraintAutomaton) -> Option<Self> {
        let puzzle = &graph.puzzle;
        let mut classes =
            Self { cell_classes: Vec::new(), cell_class_count: 1, reads_source: false, class_count: 0 };
        let area = graph.get_cell_count();
        let mut exprs: Vec<&Expr> =
            puzzle.cost_model.get_expr().into_iter().filter(|cost| cost.reads_history()).collect();
        let mut cell_sets: Vec<&CellSet> = Vec::new();
        for feature in automaton.iter_constraints().flat_map(|constraint| constraint.kind.list_features()) {
            match feature {
                Feature::CellIdentity => return None,
                Feature::MoveCost => _ = graph.get_uniform_cost()?,
                Feature::Membership(cells) => cell_sets.push(cells),
                Feature::MemberIdentity(cells) => classes
                    .refine_partition(area, |cell| if cells.contains(cell) { cell.into() } else { -1 })?,
                Feature::Label => {
                    classes.refine_partition(area, |cell| puzzle.grid.get_label_id(cell).into())?
                }
                Feature::Expr(expr) => exprs.push(expr),
            }
        }
        for expr in exprs {
            let has_too_many_classes = expr.contains_node(&mut |subexpr| {
                classes.reads_source |= matches!(subexpr, Expr::Here | Expr::HereIn(_));
                match subexpr {
                    Expr::Here | Expr::Next => classes.refine_partition(area, |cell| puzzle.get_value(cell)),
                    Expr::HereIn(cells) | Expr::NextIn(cells) => {
                        classes.refine_partition(area, |cell| cells.contains(cell).into())
                    }
                    _ => Some(()),
                }
                .is_none()
            });
            if has_too_many_classes {
                return None;
            }
        }
        for cells in cell_sets {
            classes.refine_partition(area, |cell| cells.contains(cell).into())?;
        }
        classes.class_count =
            graph.strides.len() * classes.cell_class_count.pow(1 + u32::from(classes.reads_source));
        (classes.class_count <= MAX_CLASS_COUNT).then_some(classes)
    }

    /// Splits the cell classes so that `get_feature` is constant on each. `None` if there are too many.
    fn refine_partition(&mut self, area: usize, get_feature: impl Fn(Cell) -> i64) -> Option<()> {
        self.cell_classes.resize(area, 0);
        let mut class_ids = HashMap::new();
        for (class, cell) in self.cell_classes.iter_mut().zip(0..) {
            let next_id = class_ids.len() as u32;
            *class = *class_ids.entry((*class, get_feature(cell))).or_insert(next_id);
            if class_ids.len() > MAX_CLASS_COUNT {
                return None;
            }
        }
        self.cell_class_count = class_ids.len();
        Some(())
    }

    #[inline]
    pub fn classify_move(&self, from: Cell, arc: &MoveArc) -> usize {
        if self.cell_class_count == 1 {
            return arc.stride_index as usize;
        }
        let append_cell_class = |class: usize, cell: Cell| {
            class * self.cell_class_count + self.cell_classes[cell as usize] as usize
        };
        let class = append_cell_class(arc.stride_index as usize, arc.get_head(from));
        if self.reads_source { append_cell_class(class, from) } else { class }
    }
}
