//! Making guesses and taking them back, without ever copying a board.
//!
//! Each option remembers the depth at which it died. Leaving a depth revives the options that died
//! there, and then rules out the guess that led to it.

use pulp::Simd;

use super::bits::{Bits, boxed_array};
use super::board::{Board, Tally};
use super::choose::Guess;
use super::number::Number;

const DEPTH_BITS: usize = 4;
const MAX_DEPTH: usize = (1 << DEPTH_BITS) - 1;

type Depth<S> = Number<S, DEPTH_BITS>;

pub(super) struct Trail<S: Simd> {
    /// The number of guesses in force.
    depth: Depth<S>,
    /// The guess that was made at each depth.
    guesses: Box<[Guess<S>; MAX_DEPTH]>,
    /// For each option, the depth at which it was last live, XOR the lane's depth. That is 0 for a
    /// live option, so propagation need not touch it. At depth 0 it is ignored, so loading need not.
    distance: Box<[[Depth<S>; 9]; 81]>,
}

impl<S: Simd> Trail<S> {
    pub(super) fn new(simd: S) -> Self {
        let zero = Depth::zero(simd);
        Self { depth: zero, guesses: boxed_array([Number::zero(simd); 3]), distance: boxed_array([zero; 9]) }
    }

    /// Forgets the guesses in `lanes`.
    #[inline(always)]
    pub(super) fn reset(&mut self, lanes: Bits<S>) {
        self.depth.clear(lanes);
    }

    /// The lanes that have no guess to take back.
    #[inline(always)]
    pub(super) fn at_root(&self) -> Bits<S> {
        self.depth.equals(0)
    }

    /// The lanes that have no room for another guess.
    #[inline(always)]
    pub(super) fn at_limit(&self) -> Bits<S> {
        self.depth.equals(MAX_DEPTH)
    }

    /// Makes `guess` in the `forward` lanes. Takes back and rules out the last one in the `back` lanes.
    #[inline(always)]
    pub(super) fn step(&mut self, board: &mut Board<S>, guess: &Guess<S>, forward: Bits<S>, back: Bits<S>) {
        let (at_root, old) = (self.at_root(), self.depth);
        let [row, column, digit] = self.exchange(guess, forward, back);
        let (rows, columns, mut ruled_out) = (row.decode(), column.decode(), digit.decode());
        for digit in &mut ruled_out {
            // Going forward, every digit but the guess leaves the cell; going back, only the guess does.
            *digit = *digit ^ forward;
        }
        self.depth.count(forward, back);
        let mut change = old;
        for (change, &new) in change.0.iter_mut().zip(&self.depth.0) {
            *change = *change ^ new;
        }

        for cell in 0..81 {
            let is_guessed = rows[cell / 9] & columns[cell % 9];
            let mut left = Tally::new(forward.simd());
            for (digit, Number(distance)) in self.distance[cell].iter_mut().enumerate() {
                let live = board.live[cell][digit] | (back & !Bits::union(distance));
                for (distance, &change) in distance.iter_mut().zip(&change.0) {
                    *distance = (*distance & !at_root) ^ (change & !live);
                }
                let live = live & !(is_guessed & ruled_out[digit]);
                board.live[cell][digit] = live;
                left.add(live);
            }
            board.open[cell] = left.twice;
        }
    }

    /// Stores `guess` for the `forward` lanes, and returns it with the last guess of the `back` lanes.
    #[inline(always)]
    fn exchange(&mut self, guess: &Guess<S>, forward: Bits<S>, back: Bits<S>) -> Guess<S> {
        let mut moves = *guess;
        for part in &mut moves {
            part.clear(!forward);
        }
        for (depth, stored) in self.guesses.iter_mut().enumerate() {
            let (entering, returning) =
                (forward & self.depth.equals(depth), back & self.depth.equals(depth + 1));
            for part in 0..3 {
                stored[part].assign(entering, &guess[part]);
                moves[part].assign(returning, &stored[part]);
            }
        }
        moves
    }
}
