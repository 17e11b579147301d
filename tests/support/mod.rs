//! Seeded puzzles for the tests and benchmarks, and a solver too simple to be wrong.

#![allow(dead_code, reason = "each test program uses its own part")]

use quadrille::{Puzzle, Shape, Solver, Uniqueness};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// A classic grid in reading order, with 0 for a blank.
pub(crate) type Cells = [u8; 81];

pub(crate) const UNIQUE: &str =
    "....2......6.4.87...7813.49.53....1.7..9...63.6...5.2..71.9...6.38..7.91.....4...";
pub(crate) const SOLUTION: &str =
    "984726135316549872527813649853672914742981563169435728471398256638257491295164387";
pub(crate) const TWO_SOLUTIONS: &str =
    "..3.1..9..1.2.......436.....46.8.2..........6..7....592....9..16...3...4.....5...";
/// No two givens clash.
pub(crate) const UNSOLVABLE: &str =
    "...6..9....6..9.58....4..1.6..7..2.974........5...1...1..42.6...3..8..4.......1.2";
/// There is a 1 at r1c6 and at r1c8.
pub(crate) const CLASHING: &str =
    "..9.81.1..8............42......47.387.6895.2.9.8..2..559..6.4..8.7.......12.79.6.";
pub(crate) const EMPTY: &str =
    ".................................................................................";

pub(crate) fn puzzle(cells: &Cells) -> Puzzle {
    Puzzle::from_values(&Shape::classic(), cells).unwrap()
}

pub(crate) fn cells(line: &str) -> Cells {
    std::array::from_fn(|cell| line.as_bytes()[cell].saturating_sub(b'0'))
}

/// One of each kind: boxes, diagonals, jigsaw regions, a Latin square, and houses that are no lines.
pub(crate) fn shapes() -> Vec<Shape> {
    let jigsaw = Shape::jigsaw("AAABBBAACCBBADDCCBDDECCFDEEEFFDEEFFF".chars()).unwrap();
    let boxes = |rows, columns| Shape::boxes(rows, columns).unwrap();
    let six = boxes(2, 3);
    let without_rows = Shape::from_houses(6, six.houses().skip(6).map(|(_, cells)| cells)).unwrap();
    vec![
        boxes(2, 2),
        six,
        boxes(4, 2),
        boxes(3, 3),
        boxes(3, 3).with_diagonals(),
        jigsaw,
        boxes(1, 7),
        without_rows,
    ]
}

/// One puzzle a line.
pub(crate) fn file_of(puzzles: &[Cells]) -> String {
    puzzles.iter().map(|cells| format!("{}\n", puzzle(cells))).collect()
}

pub(crate) fn are_peers(a: usize, b: usize) -> bool {
    a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3))
}

pub(crate) fn fits(cells: &Cells, cell: usize, digit: u8) -> bool {
    (0..81).all(|other| cells[other] != digit || !are_peers(cell, other))
}

/// Whether `grid` is full, keeps the `givens` and repeats no digit in a house.
pub(crate) fn solves(grid: &Cells, givens: &Cells) -> bool {
    (0..81).all(|cell| {
        grid[cell] != 0 && [0, grid[cell]].contains(&givens[cell]) && fits(grid, cell, grid[cell])
    })
}

/// Counts by trying each digit in the first blank.
pub(crate) fn brute_force(mut cells: Cells) -> u64 {
    let Some(blank) = cells.iter().position(|&value| value == 0) else {
        return u64::from(solves(&cells, &cells));
    };
    let count_with = |digit| {
        cells[blank] = digit;
        if fits(&cells, blank, digit) { brute_force(cells) } else { 0 }
    };
    (1..=9).map(count_with).sum()
}

pub(crate) struct Maker {
    pub(crate) rng: Xoshiro256PlusPlus,
    solver: Solver,
}

impl Maker {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), solver: Solver::new() }
    }

    fn shuffled<const N: usize>(&mut self) -> [usize; N] {
        let mut order = std::array::from_fn(|index| index);
        order.shuffle(&mut self.rng);
        order
    }

    pub(crate) fn full_grid(&mut self) -> Cells {
        // The boxes on the diagonal do not constrain each other.
        let mut cells = [0; 81];
        for corner in [0, 30, 60] {
            for (place, digit) in self.shuffled::<9>().into_iter().enumerate() {
                cells[corner + place / 3 * 9 + place % 3] = digit as u8 + 1;
            }
        }
        let grid = self.solver.solve(&puzzle(&cells)).unwrap().solution().unwrap();
        self.isomorph(grid.values().try_into().unwrap())
    }

    /// A puzzle with at least one solution.
    pub(crate) fn with_givens(&mut self, givens: usize) -> Cells {
        let mut cells = self.full_grid();
        self.shuffled::<81>()[givens..].iter().for_each(|&cell| cells[cell] = 0);
        cells
    }

    /// A unique puzzle with `givens`, or with more if no further one can go.
    pub(crate) fn unique(&mut self, givens: usize) -> Cells {
        let (mut cells, mut left) = (self.full_grid(), 81);
        for cell in self.shuffled::<81>() {
            let mut fewer = cells;
            fewer[cell] = 0;
            if left > givens && matches!(self.solver.check(&puzzle(&fewer)), Ok(Uniqueness::Unique(_))) {
                (cells, left) = (fewer, left - 1);
            }
        }
        cells
    }

    /// A puzzle of at least `fewest` givens: unique, or with many solutions, or with none.
    pub(crate) fn any(&mut self, fewest: usize) -> Cells {
        let givens = self.rng.random_range(fewest..fewest + 12);
        let kind = self.rng.random_range(0..4);
        let mut cells = if kind == 0 { self.unique(givens) } else { self.with_givens(givens) };
        let (cell, digits) =
            (self.rng.random_range(0..81), self.shuffled::<9>().map(|digit| digit as u8 + 1));
        match kind {
            // A stray digit may clash, and one that fits may still leave no solution.
            2 => cells[cell] = digits[0],
            3 => cells[cell] = digits.into_iter().find(|&digit| fits(&cells, cell, digit)).unwrap_or(0),
            _ => {}
        }
        cells
    }

    /// The same puzzle with its digits relabelled, its lines permuted, and perhaps transposed.
    pub(crate) fn isomorph(&mut self, cells: &Cells) -> Cells {
        let mut lines =
            || self.shuffled::<3>().map(|band| self.shuffled::<3>().map(|line| 3 * band + line)).concat();
        let (rows, columns) = (lines(), lines());
        let (labels, is_transposed) = (self.shuffled::<9>(), self.rng.random());
        std::array::from_fn(|cell| {
            let (row, column) = (rows[cell / 9], columns[cell % 9]);
            let value = cells[if is_transposed { 9 * column + row } else { 9 * row + column }];
            value.checked_sub(1).map_or(0, |index| labels[usize::from(index)] as u8 + 1)
        })
    }

    /// Unique puzzles that take a long search.
    pub(crate) fn hard(&mut self, count: usize) -> Vec<Cells> {
        let lines =
            include_str!("../../examples/puzzles/hard.txt").lines().filter(|line| !line.starts_with('#'));
        lines.cycle().take(count).map(|line| self.isomorph(&cells(line))).collect()
    }

    /// Every kind of puzzle, also those so sparse that `lanes` gives up on them.
    pub(crate) fn mixture(&mut self, count: usize) -> Vec<Cells> {
        let mut puzzles = self.hard(count / 10);
        while puzzles.len() < count {
            puzzles.push(self.any([0, 14, 22, 22, 28, 28, 36, 69][puzzles.len() % 8]));
        }
        puzzles.shuffle(&mut self.rng);
        puzzles
    }
}
