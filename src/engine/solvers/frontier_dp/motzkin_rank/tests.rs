//! Compares the Motzkin kernel with brute-force enumeration on random grids.

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::forward_pass::{build_perfect_hash, choose_thread_count, count_paths};
use super::oriented_grid::{OrientedGrid, Position, Site};
use crate::runtime::{Control, EngineConfig, Stop};

struct TestGrid {
    sites: Vec<Site>,
    column_count: usize,
}

impl TestGrid {
    /// Each cell and each edge is removed with `removal_probability`.
    fn generate_random(
        row_count: usize,
        column_count: usize,
        removal_probability: f64,
        required_probability: f64,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let cell_count = row_count * column_count;
        let is_open: Vec<_> = (0..cell_count).map(|_| !rng.random_bool(removal_probability)).collect();
        let generate_site = |cell: usize| Site {
            has_right_edge: cell % column_count + 1 < column_count
                && is_open[cell]
                && is_open[cell + 1]
                && !rng.random_bool(removal_probability),
            has_down_edge: cell + column_count < cell_count
                && is_open[cell]
                && is_open[cell + column_count]
                && !rng.random_bool(removal_probability),
            is_required: is_open[cell] && rng.random_bool(required_probability),
        };
        Self { sites: (0..cell_count).map(generate_site).collect(), column_count }
    }

    fn without_walls(row_count: usize, column_count: usize) -> Self {
        Self::generate_random(row_count, column_count, 0.0, 0.0, &mut ChaCha8Rng::seed_from_u64(0))
    }

    fn iter_neighbors(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (sites, column_count) = (&self.sites, self.column_count);
        let left = cell.checked_sub(1).filter(|&left| sites[left].has_right_edge);
        let up = cell.checked_sub(column_count).filter(|&up| sites[up].has_down_edge);
        let right = sites[cell].has_right_edge.then_some(cell + 1);
        let down = sites[cell].has_down_edge.then_some(cell + column_count);
        [left, up, right, down].into_iter().flatten()
    }

    /// Counts the completions from `cell` to `goal`. `visited` and `excluded` are bit sets of cells.
    fn count_completions(
        &self,
        cell: usize,
        goal: usize,
        visited: u64,
        excluded: u64,
        min_cell_count: u32,
    ) -> u64 {
        let visited = visited | 1 << cell;
        if cell == goal {
            let is_missing = |(cell, site): (usize, &Site)| site.is_required && visited >> cell & 1 == 0;
            return (visited.count_ones() >= min_cell_count
                && !self.sites.iter().enumerate().any(is_missing))
            .into();
        }
        let successors = self.iter_neighbors(cell).filter(|next| (visited | excluded) >> next & 1 == 0);
        successors.map(|next| self.count_completions(next, goal, visited, excluded, min_cell_count)).sum()
    }

    fn count_paths_by_brute_force(&self, start: usize, goal: usize) -> BigUint {
        self.count_completions(start, goal, 0, 0, 0).into()
    }

    /// The first cell of a loop in row-major order uses its right edge and its down edge.
    fn count_loops_by_brute_force(&self) -> BigUint {
        (0..self.sites.len())
            .filter(|&cell| self.sites[cell].has_right_edge && self.sites[cell].has_down_edge)
            .map(|cell| {
                self.count_completions(cell + 1, cell + self.column_count, 1 << cell, (1 << cell) - 1, 4)
            })
            .sum()
    }

    fn get_position(&self, cell: usize) -> Position {
        (cell / self.column_count, cell % self.column_count)
    }

    fn orient_grid(&self, endpoints: Option<[usize; 2]>) -> Option<OrientedGrid> {
        let positions = endpoints.map(|endpoints| endpoints.map(|cell| self.get_position(cell)));
        OrientedGrid::new(&self.sites, self.column_count, positions)
    }

    fn count_corner_paths(&self, control: &Control) -> Result<BigUint, Stop> {
        count_paths(&self.orient_grid(Some([0, self.sites.len() - 1])).unwrap(), None, control)
    }
}

/// One and three threads, each with wide and narrow limbs, and with thresholds that split small grids.
fn create_controls() -> [Control; 4] {
    [(1, 60), (1, 8), (3, 60), (3, 8)].map(|(thread_count, limb_bits)| {
        let config = EngineConfig { limb_bits, ..EngineConfig::default().with_low_thresholds(4) };
        Control::default().with_threads(thread_count).with_config(config)
    })
}

fn generate_grids(grid_count: usize, max_side: usize) -> impl Iterator<Item = TestGrid> {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    (0..grid_count).map(move |round| {
        let (row_count, column_count) = (rng.random_range(1..=max_side), rng.random_range(1..=max_side));
        let removal_probability =
            if row_count * column_count > 30 { 0.1 } else { [0.0, 0.04, 0.1][round % 3] };
        let required_probability = [0.0, 0.0, 0.15, 1.0][round % 4];
        TestGrid::generate_random(
            row_count,
            column_count,
            removal_probability,
            required_probability,
            &mut rng,
        )
    })
}

#[test]
fn low_thresholds_select_several_batches_and_threads() {
    let grid = TestGrid::without_walls(7, 7).orient_grid(Some([0, 48])).unwrap();
    for control in create_controls() {
        let hash = build_perfect_hash(&grid, &control);
        assert!(hash.left.batches.len() > 1 && hash.right.batches.len() > 1);
        assert_eq!(choose_thread_count(&hash, &control) > 1, control.get_thread_count() > 1);
    }
}

#[test]
fn path_counts_between_all_border_cells_match_brute_force() {
    let controls = create_controls();
    for (round, test_grid) in generate_grids(120, 5).enumerate() {
        let (cell_count, column_count) = (test_grid.sites.len(), test_grid.column_count);
        let is_interior = |cell| {
            let (row, column) = test_grid.get_position(cell);
            (1..cell_count / column_count - 1).contains(&row) && (1..column_count - 1).contains(&column)
        };
        let pairs = (0..cell_count * cell_count).map(|index| (index / cell_count, index % cell_count));
        for (start, goal) in pairs.filter(|(start, goal)| start != goal) {
            let grid = test_grid.orient_grid(Some([start, goal]));
            assert_eq!(grid.is_none(), is_interior(start) || is_interior(goal));
            if let Some(grid) = grid {
                let control = &controls[if (start + goal) % 8 == 0 { 2 + round % 2 } else { goal % 2 }];
                let expected = test_grid.count_paths_by_brute_force(start, goal);
                assert_eq!(count_paths(&grid, None, control), Ok(expected), "{grid:?}");
            }
        }
    }
}

#[test]
fn loop_and_path_counts_on_wider_grids_match_brute_force() {
    let controls = create_controls();
    for test_grid in generate_grids(150, 7) {
        let (grid, last_cell) = (test_grid.orient_grid(None).unwrap(), test_grid.sites.len() - 1);
        let expected_loops = Ok(test_grid.count_loops_by_brute_force());
        let expected_paths = Ok(test_grid.count_paths_by_brute_force(0, last_cell));
        for control in &controls {
            assert_eq!(count_paths(&grid, None, control), expected_loops, "{grid:?}");
            if last_cell > 0 {
                assert_eq!(test_grid.count_corner_paths(control), expected_paths, "{grid:?}");
            }
        }
    }
}

#[test]
fn path_counts_with_many_walls_match_brute_force() {
    let (controls, mut rng) = (create_controls(), ChaCha8Rng::seed_from_u64(8));
    for round in 0..32 {
        let test_grid = TestGrid::generate_random(7, 7, 0.11, 0.02, &mut rng);
        let start = 7 * rng.random_range(0..7usize);
        let goal = [rng.random_range(1..7), 7 * rng.random_range(0..7usize) + 6][round % 2];
        let (grid, control) = (test_grid.orient_grid(Some([start, goal])).unwrap(), &controls[round / 2 % 4]);
        let expected = test_grid.count_paths_by_brute_force(start, goal);
        assert_eq!(count_paths(&grid, None, control), Ok(expected), "{grid:?}");
    }
}

#[test]
fn counts_over_64_bits_are_exact() {
    // OEIS A007764.
    for control in create_controls() {
        let count = TestGrid::without_walls(10, 10).count_corner_paths(&control);
        assert_eq!(count, Ok(41044208702632496804u128.into()));
    }
}

#[test]
fn oversized_grids_fail_the_initial_memory_check() {
    let control = Control::default().with_memory(1 << 30);
    for side in [30, 60, 200] {
        let result = TestGrid::without_walls(side, side).count_corner_paths(&control);
        assert!(matches!(result, Err(Stop::Memory { needed, .. }) if needed > 1 << 45), "{result:?}");
    }
}

#[test]
fn limb_growth_past_the_memory_limit_stops_the_pass() {
    let control = Control::default().with_threads(1).with_memory(100_000);
    assert!(TestGrid::without_walls(8, 8).count_corner_paths(&control).is_ok());
    assert!(matches!(TestGrid::without_walls(400, 8).count_corner_paths(&control), Err(Stop::Memory { .. })));
}

#[test]
fn an_interrupt_stops_the_pass() {
    let control = Control::default();
    control.interrupt();
    assert_eq!(TestGrid::without_walls(8, 8).count_corner_paths(&control), Err(Stop::Interrupted));
}
