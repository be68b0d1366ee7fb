//! Maze generation by the randomized Prim's algorithm.
//!
//! A cell whose row and column are both odd is a room, and the cell between two rooms is a door.
//! Starting from one room, each step connects a random adjacent room, so the open doors form a spanning tree.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::grid::{Cell, CompactIds, Grid, ReadError, Shape};
use crate::runtime::{Control, Stop};

const WALL: u8 = 0;
const OPEN: u8 = 1;
/// A room that is adjacent to the tree, but not yet in it.
const FRONTIER: u8 = 2;

/// A maze with a gap at its top left and one at its bottom right, and `loop_count` open doors
/// besides those of the spanning tree.
pub fn generate_maze(shape: Shape, loop_count: u64, seed: u64, control: &Control) -> Result<Grid, ReadError> {
    check_size(shape)?;
    check_loop_count(shape, loop_count)?;
    control.check_memory_limit(shape.area() as u64)?;
    let mut maze =
        MazeBuilder { shape, cells: vec![WALL; shape.area()], rng: ChaCha8Rng::seed_from_u64(seed) };
    maze.grow_spanning_tree(control)?;
    maze.open_random_doors(loop_count as u32, control)?;
    maze.cells[1] = OPEN;
    maze.cells[shape.area() - 2] = OPEN;
    Ok(Grid::new(shape, vec!["#".into(), ".".into()], CompactIds::Narrow(maze.cells)))
}

fn check_size(Shape { rows, columns }: Shape) -> Result<(), ReadError> {
    let message = if rows.min(columns) < 3 {
        format!("a maze needs at least 3 rows and 3 columns, not {rows} x {columns}")
    } else if rows % 2 == 0 || columns % 2 == 0 {
        format!("a maze needs an odd number of rows and of columns, not {rows} x {columns}")
    } else {
        return Ok(());
    };
    let format_size = |round_to_odd: fn(u32) -> u32| {
        format!("{} x {}", round_to_odd(rows).max(3), round_to_odd(columns).max(3))
    };
    let (smaller, larger) = (format_size(|side| (side - 1) | 1), format_size(|side| side | 1));
    let sizes = if smaller == larger { smaller } else { format!("{smaller} or {larger}") };
    Err(ReadError::new(message).with_help(format!("try {sizes}")))
}

fn check_loop_count(shape: Shape, loop_count: u64) -> Result<(), ReadError> {
    let max_loop_count = count_non_tree_doors(shape);
    if loop_count <= max_loop_count.into() {
        return Ok(());
    }
    let Shape { rows, columns } = shape;
    Err(ReadError::new(format!(
        "`loops` can be at most {max_loop_count} in a {rows} x {columns} maze, not {loop_count}"
    ))
    .with_help("decrease `loops`, or increase the size of the maze"))
}

/// The number of doors that a spanning tree of the rooms leaves closed.
fn count_non_tree_doors(shape: Shape) -> u32 {
    (shape.rows / 2 - 1) * (shape.columns / 2 - 1)
}

fn iterate_adjacent_rooms(shape: Shape, room: Cell) -> impl Iterator<Item = Cell> {
    let (row, column) = shape.position(room);
    [(-2, 0), (0, -2), (0, 2), (2, 0)]
        .into_iter()
        .filter_map(move |(down, right)| shape.cell(i64::from(row) + down, i64::from(column) + right))
}

struct MazeBuilder {
    shape: Shape,
    cells: Vec<u8>,
    /// Only `u32`s are drawn, so that a seed gives one maze on every platform.
    rng: ChaCha8Rng,
}

impl MazeBuilder {
    fn grow_spanning_tree(&mut self, control: &Control) -> Result<(), Stop> {
        let [row, column] =
            [self.shape.rows, self.shape.columns].map(|side| self.rng.random_range(0..side / 2) * 2 + 1);
        let mut frontier = vec![row * self.shape.columns + column];
        let mut tree_neighbors = Vec::with_capacity(4);
        let mut room_count = 0;
        while !frontier.is_empty() {
            control.poll_stop(room_count)?;
            room_count += 1;
            let room = frontier.swap_remove(self.choose_index(frontier.len()));
            self.cells[room as usize] = OPEN;
            tree_neighbors.clear();
            for neighbor in iterate_adjacent_rooms(self.shape, room) {
                match self.cells[neighbor as usize] {
                    OPEN => tree_neighbors.push(neighbor),
                    WALL => {
                        self.cells[neighbor as usize] = FRONTIER;
                        frontier.push(neighbor);
                    }
                    _ => {}
                }
            }
            if !tree_neighbors.is_empty() {
                let door = room.midpoint(tree_neighbors[self.choose_index(tree_neighbors.len())]);
                self.cells[door as usize] = OPEN;
            }
        }
        Ok(())
    }

    /// Opens `remaining_count` closed doors, chosen uniformly by selection sampling.
    fn open_random_doors(&mut self, mut remaining_count: u32, control: &Control) -> Result<(), Stop> {
        let Shape { rows, columns } = self.shape;
        let mut closed_count = count_non_tree_doors(self.shape);
        let doors = (1..rows - 1)
            .flat_map(|row| (1 + row % 2..columns - 1).step_by(2).map(move |column| row * columns + column));
        for door in doors {
            if remaining_count == 0 {
                break;
            }
            if self.cells[door as usize] == WALL {
                control.poll_stop(closed_count.into())?;
                if self.rng.random_range(0..closed_count) < remaining_count {
                    self.cells[door as usize] = OPEN;
                    remaining_count -= 1;
                }
                closed_count -= 1;
            }
        }
        Ok(())
    }

    fn choose_index(&mut self, length: usize) -> usize {
        self.rng.random_range(0..length as u32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{CellSet, Offset};

    fn generate_sample(rows: u32, columns: u32, loop_count: u64, seed: u64) -> Result<Grid, ReadError> {
        generate_maze(Shape { rows, columns }, loop_count, seed, &Control::default())
    }

    fn get_error_text(rows: u32, columns: u32, loop_count: u64) -> String {
        match generate_sample(rows, columns, loop_count, 0) {
            Err(ReadError::Invalid { message, help, .. }) => format!("{message}; {}", help.unwrap()),
            result => panic!("expected an error: {result:?}"),
        }
    }

    /// The cells reachable from the entrance, and the number of adjacent pairs among them.
    fn flood_fill(grid: &Grid) -> (CellSet, usize) {
        let shape = grid.get_shape();
        let (mut visited, mut stack, mut arc_count) = (CellSet::from_cells(shape.area(), [1]), vec![1], 0);
        while let Some(cell) = stack.pop() {
            let (row, column) = shape.position(cell);
            for step in Offset::ORTHOGONAL {
                let next = shape.cell((row as i32 + step.rows).into(), (column as i32 + step.columns).into());
                if let Some(next) = next.filter(|&next| grid.get_label(next) == ".") {
                    arc_count += 1;
                    if visited.insert(next) {
                        stack.push(next);
                    }
                }
            }
        }
        (visited, arc_count / 2)
    }

    #[test]
    fn a_maze_is_connected_with_two_gaps_and_loop_count_cycles() {
        let mazes = [(3, 3, 0), (3, 9, 0), (9, 3, 0), (5, 5, 1), (11, 27, 0), (11, 27, 5), (11, 27, 48)];
        for (rows, columns, loop_count) in mazes {
            for seed in 0..20 {
                let grid = generate_sample(rows, columns, loop_count, seed).unwrap();
                let open = grid.select_cells_by_label(|label| label == ".");
                let (reached, edge_count) = flood_fill(&grid);
                assert_eq!(reached, open);
                assert_eq!(edge_count + 1 - open.len(), loop_count as usize);
                let gaps: Vec<_> = (open.iter().map(|cell| grid.get_shape().position(cell)))
                    .filter(|&(row, column)| row % (rows - 1) == 0 || column % (columns - 1) == 0)
                    .collect();
                assert_eq!(gaps, [(0, 1), (rows - 1, columns - 2)]);
            }
        }
    }

    #[test]
    fn the_seed_determines_the_maze() {
        assert_eq!(generate_sample(11, 11, 2, 7).unwrap(), generate_sample(11, 11, 2, 7).unwrap());
        assert_ne!(generate_sample(11, 11, 2, 7).unwrap(), generate_sample(11, 11, 2, 8).unwrap());
    }

    /// Stored specs name a maze by its seed, so these values must never change.
    #[test]
    fn seeded_mazes_are_stable() {
        let mazes = [
            ((9, 9, 0, 0), 67_121),
            ((11, 27, 0, 7), 3_575_746),
            ((13, 21, 4, 123_456_789_012), 3_002_265),
            ((201, 301, 500, 42), 37_054_197_626_917),
        ];
        for ((rows, columns, loop_count, seed), expected_checksum) in mazes {
            let open = generate_sample(rows, columns, loop_count, seed)
                .unwrap()
                .select_cells_by_label(|label| label == ".");
            let checksum: u64 = open.iter().map(|cell| u64::from(cell).pow(2)).sum();
            assert_eq!(checksum, expected_checksum, "{rows} x {columns}, loops {loop_count}, seed {seed}");
        }
    }

    #[test]
    fn errors_suggest_valid_parameters() {
        assert!(get_error_text(10, 27, 0).ends_with("try 9 x 27 or 11 x 27"));
        assert!(get_error_text(4, 4, 0).ends_with("try 3 x 3 or 5 x 5"));
        assert!(get_error_text(1, 2, 0).ends_with("try 3 x 3"));
        assert!(get_error_text(11, 27, 49).contains("at most 48"));
    }
}
