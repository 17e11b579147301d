//! Taking givens out one orbit at a time. A dig asks the questions, and others answer them.
//!
//! One pass is enough: a given that is needed now is still needed when there are fewer.

use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::Random;
use super::symmetry::Orbit;
use crate::sudoku::{CellId, Classic, ClassicText, DigitSet, Grid, Puzzle, Shape};

/// Whether a puzzle is still good without an orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Spare,
    Needed,
    /// The search was too long, so the orbit stays.
    Undecided,
}

pub(super) struct Dig<'a> {
    shape: &'a Shape,
    pub(super) solution: Grid,
    /// For each cell its given, or 0.
    values: SmallVec<[u8; Classic::CELLS]>,
    /// For each house, the digits that are given in it.
    given: Vec<DigitSet>,
    /// The orbits yet to be tried, last first.
    untried: Vec<&'a Orbit>,
    /// Those that are blank, in order. While a question is open, it is about the last.
    removed: Vec<&'a Orbit>,
    pub(super) has_undecided: bool,
    pub(super) is_finished: bool,
}

impl<'a> Dig<'a> {
    /// A dig that starts with all of `orbits` given. They must not overlap.
    pub(super) fn new(shape: &'a Shape, solution: Grid, orbits: &'a [Orbit], random: &mut Random) -> Self {
        let mut untried: Vec<_> = orbits.iter().collect();
        untried.shuffle(random);
        let (values, given) =
            (SmallVec::from_elem(0, shape.cell_count()), vec![DigitSet::EMPTY; shape.house_count()]);
        let removed = Vec::with_capacity(orbits.len());
        let mut dig = Self {
            shape,
            solution,
            values,
            given,
            untried,
            removed,
            has_undecided: false,
            is_finished: false,
        };
        orbits.iter().flatten().for_each(|&cell| dig.toggle(cell));
        dig
    }

    /// Blanks orbits until one is in doubt, and returns whether there was one. It needs an [`answer`](Self::answer).
    pub(super) fn ask(&mut self) -> bool {
        while let Some(orbit) = self.untried.pop() {
            self.removed.push(orbit);
            // Each cell is judged while the later ones still stand, so they would come back in reverse.
            let mut is_plain = true;
            for &cell in orbit {
                self.toggle(cell);
                is_plain = is_plain && self.is_single(cell);
            }
            if !is_plain {
                return true;
            }
        }
        self.is_finished = true;
        false
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        self.has_undecided |= answer == Answer::Undecided;
        if answer != Answer::Spare {
            self.put_back();
        }
    }

    /// Digs to the end.
    pub(super) fn finish(&mut self, mut answer: impl FnMut(&Self) -> Option<Answer>) -> Option<()> {
        while self.ask() {
            self.answer(answer(self)?);
        }
        Some(())
    }

    /// Undoes the latest removal, and returns whether there was one.
    pub(super) fn put_back(&mut self) -> bool {
        self.removed.pop().map(|orbit| orbit.iter().for_each(|&cell| self.toggle(cell))).is_some()
    }

    /// The cells that the open question is about.
    pub(super) fn in_question(&self) -> &[CellId] {
        self.removed.last().map_or(&[], |orbit| orbit)
    }

    pub(super) fn givens(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }

    /// The puzzle as it stands. A cell that was not given in `original` keeps its candidates there.
    pub(super) fn puzzle(&self, original: &Puzzle) -> Puzzle {
        let marks = self.shape.cell_ids().map(|cell| match original.marks_of(cell) {
            _ if self.values[cell.index()] != 0 => self.solution.digit_of(cell).into(),
            marks if marks.single().is_some() => self.shape.digits(),
            marks => marks,
        });
        Puzzle::from_marks(self.shape.clone(), marks.collect())
    }

    /// The puzzle as it stands, which must be classic.
    pub(super) fn classic_text(&self) -> ClassicText {
        let mut text = [b'0'; Classic::CELLS];
        text.iter_mut().zip(&self.values).for_each(|(symbol, value)| *symbol += value);
        text
    }

    /// Makes a given blank, or a blank given.
    fn toggle(&mut self, cell: CellId) {
        let digit = self.solution.digit_of(cell);
        self.values[cell.index()] ^= digit.get();
        for house in self.shape.houses_of(cell) {
            let given = &mut self.given[house.index()];
            *given = DigitSet::from_bits(given.bits() ^ DigitSet::from(digit).bits());
        }
    }

    /// Whether the givens alone show the digit of a blank. Looking for hidden singles too costs more than it saves.
    fn is_single(&self, cell: CellId) -> bool {
        let houses = self.shape.houses_of(cell).iter();
        houses.fold(self.solution.digit_of(cell).into(), |seen: DigitSet, house| {
            seen | self.given[house.index()]
        }) == self.shape.digits()
    }
}
