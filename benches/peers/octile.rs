//! Maps with diagonal steps that cut no corner, searched by the `pathfinding` crate.

use pathfinding::prelude::astar;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const STEPS: [Point; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The crate needs costs that sort, so they are in fixed point.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2) as u64;

/// A column and a row.
type Point = (i32, i32);

pub struct Route {
    pub start: Point,
    pub goal: Point,
    pub length: f64,
}

impl Route {
    /// From the fields of a scenario's row.
    pub fn parse(row: &[&str]) -> Self {
        let [x, y, goal_x, goal_y] = [4, 5, 6, 7].map(|field| row[field].parse().expect("a whole number"));
        Self { start: (x, y), goal: (goal_x, goal_y), length: row[8].trim().parse().expect("a length") }
    }
}

pub struct Map {
    width: i32,
    height: i32,
    open: Vec<bool>,
}

impl Map {
    pub fn parse(text: &str) -> Self {
        let rows: Vec<&str> = text.lines().skip(4).filter(|row| !row.is_empty()).collect();
        let open = rows.iter().flat_map(|row| row.bytes()).map(|label| b".GS".contains(&label)).collect();
        Self { width: rows[0].len() as i32, height: rows.len() as i32, open }
    }

    /// Each cell is a wall with probability `wall_fraction`.
    pub fn generate_random(side: i32, wall_fraction: f64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        Self {
            width: side,
            height: side,
            open: (0..side * side).map(|_| !rng.random_bool(wall_fraction)).collect(),
        }
    }

    /// Square rooms, with a door in each wall between two.
    pub fn generate_rooms(side: i32, room: i32) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let is_inside = |cell| cell % side % room != 0 && cell / side % room != 0;
        let mut open: Vec<bool> = (0..side * side).map(is_inside).collect();
        for corner in (0..side * side).filter(|cell| cell % side % room == 0 && cell / side % room == 0) {
            for along in [1, side] {
                open[(corner + along * rng.random_range(1..room)) as usize] = true;
            }
        }
        Self { width: side, height: side, open }
    }

    pub fn format_map(&self) -> String {
        let mut text = format!("type octile\nheight {}\nwidth {}\nmap\n", self.height, self.width);
        for row in self.open.chunks(self.width as usize) {
            text.extend(row.iter().map(|&open| if open { '.' } else { '@' }).chain(['\n']));
        }
        text
    }

    /// A scenario of routes between random cells, for this map in a file called `name`.
    pub fn format_scenario(&self, name: &str, routes: usize) -> String {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let Self { width, height, .. } = *self;
        let mut point = || (rng.random_range(0..width), rng.random_range(0..height));
        let ends = std::iter::repeat_with(|| (point(), point()));
        let rows = ends.filter(|&(start, goal)| self.is_open(start) && self.is_open(goal)).filter_map(
            |(start, goal)| {
                let ((x, y), (goal_x, goal_y), length) =
                    (start, goal, self.find_shortest_length(start, goal)?);
                Some(format!("0\t{name}\t{width}\t{height}\t{x}\t{y}\t{goal_x}\t{goal_y}\t{length:.8}\n"))
            },
        );
        std::iter::once("version 1\n".to_string()).chain(rows.take(routes)).collect()
    }

    pub fn find_shortest_length(&self, start: Point, goal: Point) -> Option<f64> {
        let steps = |&(x, y): &Point| {
            let is_clear = move |&(right, down): &Point| {
                self.is_open((x + right, y + down))
                    && (right * down == 0 || self.is_open((x + right, y)) && self.is_open((x, y + down)))
            };
            let cost = |right: i32, down: i32| if right * down == 0 { STRAIGHT } else { DIAGONAL };
            STEPS
                .into_iter()
                .filter(is_clear)
                .map(move |(right, down)| ((x + right, y + down), cost(right, down)))
        };
        let octile = |&(x, y): &Point| {
            let (across, down) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
            across.abs_diff(down) * STRAIGHT + across.min(down) * DIAGONAL
        };
        astar(&start, steps, octile, |&point| point == goal).map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }

    fn is_open(&self, (x, y): Point) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.open[(y * self.width + x) as usize]
    }
}
