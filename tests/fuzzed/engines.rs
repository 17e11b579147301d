//! Any bytes as a puzzle, on which every engine and the human rules must agree.

use quadrille::logic::{Ending, Explainer};
use quadrille::sudoku::{Digit, DigitSet};
use quadrille::{Engine, Puzzle, Shape, Solver};

/// Most bytes keep or blank a digit of a real grid, so that the puzzle is seldom dead from the start.
fn puzzle(shape: &Shape, bytes: &[u8]) -> Puzzle {
    let mut puzzle = Puzzle::empty(shape);
    let grid = Solver::new().engine(Engine::Csp).solve(&puzzle).unwrap().solution().unwrap();
    let digit = |byte: u8| Digit::new(byte % shape.size() as u8 + 1).unwrap();
    for (cell, &byte) in shape.cells().zip(bytes) {
        let own = DigitSet::from(grid.get(cell).unwrap());
        let marks = match byte {
            0..150 => continue,
            150..236 => own,
            236..247 => digit(byte).into(),
            247.. => own | digit(byte).into() | digit(byte / 2).into(),
        };
        puzzle.set(cell, marks).unwrap();
    }
    puzzle
}

pub(crate) fn check(bytes: &[u8]) {
    let [kind, limit, cells @ ..] = bytes else { return };
    let shape = match kind % 8 {
        0 => Shape::boxes(2, 2).unwrap().with_diagonals(),
        1 => Shape::boxes(2, 3).unwrap(),
        2 => Shape::jigsaw("AAABBBAACCBBADDCCBDDECCFDEEEFFDEEFFF".chars()).unwrap(),
        _ => Shape::classic(),
    };
    let (puzzle, limit) = (puzzle(&shape, cells), u64::from(limit % 40) + 2);
    let solver = |engine| Solver::new().engine(engine);
    let count = solver(Engine::Csp).count_up_to(&puzzle, limit).unwrap();
    assert_eq!(solver(Engine::Dlx).cross_check(true).count_up_to(&puzzle, limit).unwrap(), count);
    if count.is_exact() {
        assert_eq!(solver(Engine::Auto).count(&puzzle).unwrap(), count);
    }
    // `lanes` refuses all but classic puzzles without pencil marks.
    let has_marks = shape.cells().any(|cell| (2..shape.size()).contains(&puzzle.candidates(cell).len()));
    if shape == Shape::classic() && !has_marks {
        assert_eq!(solver(Engine::Lanes).cross_check(true).count_up_to(&puzzle, limit).unwrap(), count);
    }
    let endings: &[Ending] = match count.at_least() {
        0 => &[Ending::Contradiction, Ending::NoSolution],
        1 => &[Ending::Solved],
        _ => &[Ending::SolvedOneOfSeveral],
    };
    assert!(endings.contains(&Explainer::new().explain(&puzzle).unwrap().ending()));
}
