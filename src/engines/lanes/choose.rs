//! Choosing the cell to guess in.
//!
//! Each box puts forward its first cell with as few digits as any in the grid. The winner is the one
//! whose digits are wanted by the most peers, above all by nearly closed ones, since a guess there
//! forces the most.

use super::bits::Bits;
use super::board::Board;
use super::number::{Nibble, Number};
use super::vector::Vector;

/// A cell for each lane, and the digits that are to be tried in it.
#[derive(Clone, Copy)]
pub(super) struct Branch<S: Vector> {
    /// From 1. Both are 0 for no cell.
    pub(super) row: Nibble<S>,
    pub(super) column: Nibble<S>,
    pub(super) digits: Number<S, 9>,
}

impl<S: Vector> Branch<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        Self { row: Number::zero(simd), column: Number::zero(simd), digits: Number::zero(simd) }
    }

    /// Becomes `other` in `lanes`.
    #[inline(always)]
    pub(super) fn assign(&mut self, lanes: Bits<S>, other: &Self) {
        self.row.assign(lanes, &other.row);
        self.column.assign(lanes, &other.column);
        self.digits.assign(lanes, &other.digits);
    }
}

/// 4 for a cell with two digits, 2 for three, 1 for more, and 0 for a closed cell.
type Urgency<S> = Number<S, 3>;
/// The total urgency of a cell and its 20 peers.
type Score<S> = Number<S, 7>;

/// Space for the urgency of each cell.
pub(super) struct Chooser<S: Vector> {
    urgency: [Urgency<S>; 81],
}

/// The cell that a box puts forward: the lanes in which it is in each row and column of the box, and its digits.
struct Nominee<S: Vector> {
    rows: [Bits<S>; 3],
    columns: [Bits<S>; 3],
    digits: [Bits<S>; 9],
}

impl<S: Vector> Chooser<S> {
    pub(super) fn new(simd: S) -> Self {
        Self { urgency: [Number::zero(simd); 81] }
    }

    /// A branch in each of `lanes`, which must have an open cell, and none in the others.
    #[inline(always)]
    pub(super) fn choose(&mut self, board: &Board<S>, lanes: Bits<S>) -> Branch<S> {
        let (simd, none) = (lanes.simd(), lanes.cleared());
        let (mut has_two, mut has_three) = (none, none);
        for (urgency, live) in self.urgency.iter_mut().zip(board.live.iter()) {
            *urgency = urgency_of(live);
            has_three |= urgency.0[1];
            has_two |= urgency.0[2];
        }
        let wanted = Number([lanes & !(has_two | has_three), lanes & !has_two, lanes]);

        let (mut best, mut best_score) = (Branch::none(simd), Number::zero(simd));
        for index in 0..9 {
            let (top, left) = (index / 3 * 3, index % 3 * 3);
            let nominee = self.nominate(board, 9 * top + left, &wanted);
            let score = self.score(board, top, left, &nominee);
            let (mut rows, mut columns) = ([none; 9], [none; 9]);
            rows[top..top + 3].copy_from_slice(&nominee.rows);
            columns[left..left + 3].copy_from_slice(&nominee.columns);
            let (row, column) = (Nibble::encode(&rows), Nibble::encode(&columns));
            let wins = score.exceeds(&best_score);
            best.assign(wins, &Branch { row, column, digits: Number(nominee.digits) });
            best_score.assign(wins, &score);
        }
        best
    }

    /// The first cell of the box at `corner` whose urgency is one of those `wanted`.
    #[inline(always)]
    fn nominate(&self, board: &Board<S>, corner: usize, wanted: &Urgency<S>) -> Nominee<S> {
        let mut found = wanted.0[0].cleared();
        let mut nominee = Nominee { rows: [found; 3], columns: [found; 3], digits: [found; 9] };
        for row in 0..3 {
            for column in 0..3 {
                let cell = corner + 9 * row + column;
                let is_first = overlap(&self.urgency[cell].0, &wanted.0) & !found;
                found |= is_first;
                nominee.rows[row] |= is_first;
                nominee.columns[column] |= is_first;
                for (digit, &live) in nominee.digits.iter_mut().zip(&board.live[cell]) {
                    *digit = digit.with_both(is_first, live);
                }
            }
        }
        nominee
    }

    /// The total urgency of the cells that share a house and a digit with `nominee`, itself included.
    #[inline(always)]
    fn score(&self, board: &Board<S>, top: usize, left: usize, nominee: &Nominee<S>) -> Score<S> {
        let rivals = Rivals { live: &board.live[..], urgency: &self.urgency, digits: &nominee.digits };
        let everywhere = [!nominee.digits[0].cleared()];
        let in_box = Number::sum(&[
            rivals.in_triad::<9, 1>(9 * top + left, &everywhere),
            rivals.in_triad::<9, 1>(9 * top + 9 + left, &everywhere),
            rivals.in_triad::<9, 1>(9 * top + 18 + left, &everywhere),
        ]);
        let in_row = Number::sum(&[
            in_box,
            rivals.in_triad::<9, 1>(9 * top + (left + 3) % 9, &nominee.rows),
            rivals.in_triad::<9, 1>(9 * top + (left + 6) % 9, &nominee.rows),
        ]);
        Number::sum(&[
            in_row,
            rivals.in_triad::<1, 9>(9 * ((top + 3) % 9) + left, &nominee.columns),
            rivals.in_triad::<1, 9>(9 * ((top + 6) % 9) + left, &nominee.columns),
        ])
    }
}

/// The cells that could hold one of `digits`.
struct Rivals<'a, S: Vector> {
    live: &'a [[Bits<S>; 9]],
    urgency: &'a [Urgency<S>],
    digits: &'a [Bits<S>; 9],
}

impl<S: Vector> Rivals<'_, S> {
    /// Their total urgency in a triad whose cells are `STEP` apart. In the lanes `lines[n]`, it starts
    /// `n * LINE` cells after `corner`.
    #[inline(always)]
    fn in_triad<const LINE: usize, const STEP: usize>(&self, corner: usize, lines: &[Bits<S>]) -> Score<S> {
        let [a, b, c] = [
            self.in_cell::<LINE>(corner, lines),
            self.in_cell::<LINE>(corner + STEP, lines),
            self.in_cell::<LINE>(corner + 2 * STEP, lines),
        ];
        Number::<S, 4>::sum(&[a.widened(), b.widened(), c.widened()]).widened()
    }

    #[inline(always)]
    fn in_cell<const LINE: usize>(&self, first: usize, lines: &[Bits<S>]) -> Urgency<S> {
        let mut urgency = Number::zero(lines[0].simd());
        for (line, &lanes) in lines.iter().enumerate() {
            let cell = first + line * LINE;
            let is_rival = lanes & overlap(&self.live[cell], self.digits);
            for (digit, &own) in urgency.0.iter_mut().zip(&self.urgency[cell].0) {
                *digit = digit.with_both(is_rival, own);
            }
        }
        urgency
    }
}

/// The lanes that are in both `a[i]` and `b[i]` for some `i`.
#[inline(always)]
fn overlap<S: Vector, const N: usize>(a: &[Bits<S>; N], b: &[Bits<S>; N]) -> Bits<S> {
    let mut both = a[0] & b[0];
    for index in 1..N {
        both = both.with_both(a[index], b[index]);
    }
    both
}

#[inline(always)]
fn urgency_of<S: Vector>(live: &[Bits<S>; 9]) -> Urgency<S> {
    let [a, b, c, d, e, f, g, h, i] = *live;
    let thirds = [Bits::count(a, b, c), Bits::count(d, e, f), Bits::count(g, h, i)];
    let (is_odd, pair) = Bits::count(thirds[0].0, thirds[1].0, thirds[2].0);
    let (other_pair, four) = Bits::count(thirds[0].1, thirds[1].1, thirds[2].1);
    let (more, two_or_three) = (four | (pair & other_pair), (pair ^ other_pair) & !four);
    Number([more, two_or_three & is_odd, two_or_three & !is_odd])
}
