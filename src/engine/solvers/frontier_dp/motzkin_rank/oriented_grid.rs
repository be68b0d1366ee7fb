//! The grid in the orientation with the fewest states, with the path's endpoints routed to the top or
//! bottom border.

use super::motzkin_word::count_frontier_states;

/// A lattice site: one cell with its edges to later cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub has_right_edge: bool,
    pub has_down_edge: bool,
    pub is_required: bool,
}

/// A row and a column.
pub type Position = (usize, usize);

#[derive(Debug)]
pub struct OrientedGrid {
    pub row_count: usize,
    pub width: usize,
    /// In row-major order.
    pub sites: Vec<Site>,
    /// The columns at which the path enters from above, ascending. Two entries are treated as connected above
    /// the grid, which makes the path a loop.
    pub entry_columns: Vec<usize>,
    /// The column at which a path with one entry leaves through the bottom.
    pub exit_column: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Border {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug)]
struct Orientation {
    is_transposed: bool,
    is_flipped_vertically: bool,
    row_count: usize,
    column_count: usize,
    /// The transformed position of each endpoint, and the border through which it is routed.
    endpoints: Option<[(Position, Border); 2]>,
}

impl Orientation {
    fn transform_position(&self, (row, column): Position) -> Position {
        let (row, column) = if self.is_transposed { (column, row) } else { (row, column) };
        (if self.is_flipped_vertically { self.row_count - 1 - row } else { row }, column)
    }

    fn iter_adjacent_borders(&self, (row, column): Position) -> impl Iterator<Item = Border> {
        let is_adjacent = [row == 0, row + 1 == self.row_count, column == 0, column + 1 == self.column_count];
        let borders = [Border::Top, Border::Bottom, Border::Left, Border::Right];
        borders.into_iter().zip(is_adjacent).filter_map(|(border, is_adjacent)| is_adjacent.then_some(border))
    }

    /// This orientation with each choice of borders for `endpoints`. The goal may use the bottom only if
    /// the start uses the top.
    fn enumerate_routings(self, endpoints: Option<[Position; 2]>) -> Vec<Self> {
        let Some(endpoints) = endpoints else { return vec![self] };
        let [start, goal] = endpoints.map(|position| self.transform_position(position));
        let mut routings = Vec::new();
        for start_border in self.iter_adjacent_borders(start).filter(|&border| border != Border::Bottom) {
            let is_allowed = |&border: &Border| border != Border::Bottom || start_border == Border::Top;
            for goal_border in self.iter_adjacent_borders(goal).filter(is_allowed) {
                routings.push(Self { endpoints: Some([(start, start_border), (goal, goal_border)]), ..self });
            }
        }
        routings
    }

    fn uses_border(&self, border: Border) -> bool {
        self.endpoints.iter().flatten().any(|endpoint| endpoint.1 == border)
    }

    /// An endpoint on the left or right border is routed through an extra margin column.
    fn get_width(&self) -> usize {
        self.column_count
            + usize::from(self.uses_border(Border::Left))
            + usize::from(self.uses_border(Border::Right))
    }

    fn estimate_cost(&self) -> f64 {
        let width = self.get_width();
        count_frontier_states(width, self.uses_border(Border::Bottom).into())
            * (self.row_count * width) as f64
    }
}

impl OrientedGrid {
    /// `sites` is in row-major order. Returns `None` if one of `endpoints` is not on the border.
    pub fn new(sites: &[Site], column_count: usize, endpoints: Option<[Position; 2]>) -> Option<Self> {
        let row_count = sites.len() / column_count;
        let transforms = [(false, false), (false, true), (true, false), (true, true)];
        let candidates = transforms.into_iter().flat_map(|(is_transposed, is_flipped_vertically)| {
            let (row_count, column_count) =
                if is_transposed { (column_count, row_count) } else { (row_count, column_count) };
            Orientation { is_transposed, is_flipped_vertically, row_count, column_count, endpoints: None }
                .enumerate_routings(endpoints)
        });
        let orientation = candidates.min_by(|a, b| a.estimate_cost().total_cmp(&b.estimate_cost()))?;

        let (width, left_margin) =
            (orientation.get_width(), usize::from(orientation.uses_border(Border::Left)));
        let mut grid = Self {
            row_count: orientation.row_count,
            width,
            sites: vec![Site::default(); orientation.row_count * width],
            entry_columns: Vec::new(),
            exit_column: None,
        };
        let add_margin = |(row, column): Position| (row, column + left_margin);
        let map_position = |row, column| add_margin(orientation.transform_position((row, column)));
        for (row, sites) in sites.chunks(column_count).enumerate() {
            for (column, site) in sites.iter().enumerate() {
                let position = map_position(row, column);
                grid.get_site_mut(position).is_required = site.is_required;
                if site.has_right_edge {
                    grid.add_edge(position, map_position(row, column + 1));
                }
                if site.has_down_edge {
                    grid.add_edge(position, map_position(row + 1, column));
                }
            }
        }
        if let Some(endpoints) = orientation.endpoints {
            grid.route_endpoints(endpoints.map(|(position, border)| (add_margin(position), border)));
        }
        Some(grid)
    }

    fn get_site_mut(&mut self, (row, column): Position) -> &mut Site {
        &mut self.sites[row * self.width + column]
    }

    fn add_edge(&mut self, first: Position, second: Position) {
        let site = self.get_site_mut(first.min(second));
        if first.0 == second.0 { site.has_right_edge = true } else { site.has_down_edge = true }
    }

    fn route_endpoints(&mut self, endpoints: [(Position, Border); 2]) {
        let [((start_row, _), start_border), ((goal_row, _), goal_border)] = endpoints;
        for (position @ (row, column), border) in endpoints {
            match border {
                Border::Top => self.entry_columns.push(column),
                Border::Bottom => {
                    self.get_site_mut(position).has_down_edge = true;
                    self.exit_column = Some(column);
                }
                Border::Left | Border::Right => {
                    let margin_column = if border == Border::Left { 0 } else { self.width - 1 };
                    self.add_edge(position, (row, margin_column));
                    self.get_site_mut((row, margin_column)).is_required = true;
                    // Two endpoints on one border are connected through the margin, which closes a loop.
                    let top_row = if start_border == goal_border {
                        start_row.min(goal_row)
                    } else {
                        self.entry_columns.push(margin_column);
                        0
                    };
                    (top_row..row)
                        .for_each(|row| self.get_site_mut((row, margin_column)).has_down_edge = true);
                }
            }
        }
        self.entry_columns.sort_unstable();
    }

    /// The height of a Motzkin word before its first column: 1 for a path from top to bottom, otherwise 0.
    pub fn get_initial_height(&self) -> usize {
        self.exit_column.is_some().into()
    }

    /// The number of states of one frontier.
    pub fn count_states(&self) -> f64 {
        count_frontier_states(self.width, self.get_initial_height())
    }

    /// The number of unit squares that have all four edges.
    pub fn count_unit_squares(&self) -> usize {
        let is_top_left_corner = |&index: &usize| {
            let get_site = |offset: usize| self.sites.get(index + offset).copied().unwrap_or_default();
            get_site(0).has_right_edge
                && get_site(0).has_down_edge
                && get_site(1).has_down_edge
                && get_site(self.width).has_right_edge
        };
        (0..self.sites.len()).filter(is_top_left_corner).count()
    }
}
