//! Choosing what to guess.
//!
//! The guess is the lowest digit of an open cell with the fewest digits. Among those, it prefers
//! the cell whose row, column and box are richest in nearly closed cells, since a guess there
//! forces the most; and among those, the first.

use pulp::Simd;

use super::bits::Bits;
use super::board::Board;
use super::number::{Nibble, Number};

/// An option for each lane, as its row, column and digit from 1. All three are 0 for no option.
pub(super) type Guess<S> = [Nibble<S>; 3];

/// A guess in every lane that has an open cell.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: &Board<S>) -> Guess<S> {
    let none = Bits::none(simd);
    let mut urgency = [Number::zero(simd); 81];
    for (urgency, live) in urgency.iter_mut().zip(board.live.iter()) {
        *urgency = urgency_of(live);
    }
    let [rows, columns, boxes] = house_totals(&urgency);

    // A cell's rank is its number of digits (two, three, more, closed), then its houses' totals.
    let (mut best, mut took_lead) = (Number::zero(simd), [none; 81]);
    for cell in 0..81 {
        let (row, column) = (cell / 9, cell % 9);
        let mut rank: Number<S, 9> =
            Number::sum(&rows[row], &columns[column], &boxes[row / 3 * 3 + column / 3]);
        let [more, three, two] = urgency[cell].0;
        (rank.0[7], rank.0[8]) = (two | more, two | three);
        took_lead[cell] = rank.exceeds(&best);
        best.assign(took_lead[cell], &rank);
    }

    let (mut row, mut column, mut digits, mut settled) = ([none; 9], [none; 9], [none; 9], none);
    for cell in (0..81).rev() {
        let wins = took_lead[cell] & !settled;
        settled |= wins;
        row[cell / 9] |= wins;
        column[cell % 9] |= wins;
        for (digit, &live) in digits.iter_mut().zip(&board.live[cell]) {
            *digit |= wins & live;
        }
    }
    let mut has_lower = none;
    for digit in &mut digits {
        (*digit, has_lower) = (*digit & !has_lower, has_lower | *digit);
    }
    [Nibble::encode(&row), Nibble::encode(&column), Nibble::encode(&digits)]
}

/// 4 for a cell with two digits, 2 for three, 1 for more, and 0 for a closed cell.
#[inline(always)]
fn urgency_of<S: Simd>(live: &[Bits<S>; 9]) -> Number<S, 3> {
    let [mut one, mut two, mut three, mut four] = [live[0].cleared(); 4];
    for &digit in live {
        four |= three & digit;
        three |= two & digit;
        two |= one & digit;
        one |= digit;
    }
    Number([four, three & !four, two & !three])
}

/// The total urgency of each row, each column and each box.
#[inline(always)]
fn house_totals<S: Simd>(cells: &[Number<S, 3>; 81]) -> [[Number<S, 6>; 9]; 3] {
    let simd = cells[0].0[0].simd();
    // By line, then by the third of it.
    let (mut across, mut down) = ([[Number::<S, 4>::zero(simd); 3]; 9], [[Number::<S, 4>::zero(simd); 3]; 9]);
    for line in 0..9 {
        for third in 0..3 {
            let (left, top) = (9 * line + 3 * third, line + 27 * third);
            across[line][third] = Number::sum(&cells[left], &cells[left + 1], &cells[left + 2]);
            down[line][third] = Number::sum(&cells[top], &cells[top + 9], &cells[top + 18]);
        }
    }
    let mut totals = [[Number::zero(simd); 9]; 3];
    for house in 0..9 {
        let (top, third) = (house / 3 * 3, house % 3);
        totals[0][house] = Number::sum(&across[house][0], &across[house][1], &across[house][2]);
        totals[1][house] = Number::sum(&down[house][0], &down[house][1], &down[house][2]);
        totals[2][house] = Number::sum(&across[top][third], &across[top + 1][third], &across[top + 2][third]);
    }
    totals
}
