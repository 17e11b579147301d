//! The ladder of methods, held against the programs that a student would write.

mod support;

use std::time::Duration;

use quadrille::compare::{Comparer, Method, Run, RunStatus, Tally};
use quadrille::generate::Generator;
use quadrille::{Puzzle, Shape, Solver};
use support::{CLASHING, Cells, Maker, UNIQUE, UNSOLVABLE, are_peers, fits};

/// The textbook's solver. It counts its calls and its guesses in `work`.
fn solve(cells: &mut Cells, has_mrv: bool, has_lcv: bool, work: &mut (u64, u64)) -> bool {
    work.0 += 1;
    let legal = |cell| Vec::from_iter((1..=9).filter(|&digit| fits(cells, cell, digit)));
    let empty = || (0..81).filter(|&cell| cells[cell] == 0);
    let Some(cell) = empty().min_by_key(|&cell| if has_mrv { legal(cell).len() } else { 0 }) else {
        return true;
    };
    let mut digits = legal(cell);
    digits.sort_by_key(|&digit| {
        empty().filter(|&peer| has_lcv && are_peers(cell, peer) && fits(cells, peer, digit)).count()
    });
    digits.iter().any(|&digit| {
        (cells[cell], work.1) = (digit, work.1 + u64::from(digits.len() > 1));
        solve(cells, has_mrv, has_lcv, work) || std::mem::take(&mut cells[cell]) == 0
    })
}

fn run(method: Method, puzzle: &Puzzle) -> Run {
    Comparer::new().methods([method]).run(puzzle).unwrap()[0]
}

#[test]
fn calls_and_guesses_are_those_of_a_textbook_program() {
    let mut maker = Maker::new(44);
    let puzzles = (0..30).map(|_| maker.any(29)).filter(|cells| support::puzzle(cells).clash().is_none());
    for cells in puzzles.chain([support::cells(UNIQUE), [0; 81]]) {
        let ladder = [
            (Method::Naive, false, false),
            (Method::Lcv, false, true),
            (Method::Mrv, true, false),
            (Method::MrvLcv, true, true),
        ];
        for (method, has_mrv, has_lcv) in ladder {
            let (run, mut work) = (run(method, &support::puzzle(&cells)), (0, 0));
            let is_solved = solve(&mut cells.clone(), has_mrv, has_lcv, &mut work);
            assert_eq!(
                (run.status == RunStatus::Solved, (run.calls, run.guesses)),
                (is_solved, work),
                "{method}"
            );
        }
    }
}

/// `elimination` is `mrv` with its forced calls folded away.
#[test]
fn propagation_saves_the_calls_that_it_should() {
    for made in Generator::new(&Shape::classic()).seed(5).rated(true).puzzles(0..100).unwrap() {
        let [mrv, elimination] = [Method::Mrv, Method::Elimination].map(|method| run(method, &made.puzzle));
        assert_eq!((elimination.calls - 1, elimination.guesses), (mrv.guesses, mrv.guesses));
        let is_easy = made.rating.unwrap().grade() == quadrille::logic::Grade::Easy;
        let [only_choice, dlx] = [Method::OnlyChoice, Method::Dlx].map(|method| run(method, &made.puzzle));
        assert_eq!((only_choice.calls == 1, dlx.guesses == 0), (is_easy, is_easy));
        let blanks = made.puzzle.to_string().matches('.').count() as u64;
        assert!(!is_easy || dlx.calls == blanks + 1);
    }
}

#[test]
fn twins_and_triples_each_add_their_rule() {
    let needing = |rule: &str| {
        Generator::new(&Shape::classic()).seed(6).needs(rule.parse().unwrap()).puzzles(0..12).unwrap()
    };
    for (easier, method) in [(Method::OnlyChoice, Method::Twins), (Method::Twins, Method::Triples)] {
        let mut puzzles = needing(&method.to_string());
        assert!(
            puzzles.any(|made| run(method, &made.puzzle).calls == 1 && run(easier, &made.puzzle).calls > 1)
        );
    }
}

#[test]
fn every_method_gives_the_verdict_of_the_solver_on_any_shape() {
    let (mut comparer, mut maker) = (Comparer::new().max_calls(20_000), Maker::new(45));
    let made =
        support::shapes().into_iter().flat_map(|shape| Generator::new(&shape).seed(7).puzzles(0..3).unwrap());
    let classic = maker.mixture(40).into_iter().map(|cells| support::puzzle(&cells));
    for puzzle in made.map(|made| made.puzzle).chain(classic) {
        let is_solvable = Solver::new().solve(&puzzle).unwrap().solution().is_some();
        let verdict = if is_solvable { RunStatus::Solved } else { RunStatus::Unsolvable };
        for run in comparer.run(&puzzle).unwrap() {
            assert!(
                run.status == verdict || (run.status, run.calls) == (RunStatus::GaveUp, 20_000),
                "{run:?}"
            );
        }
    }
}

#[test]
fn a_limit_gives_no_verdict() {
    let puzzle = UNSOLVABLE.parse().unwrap();
    let needed = run(Method::Naive, &puzzle).calls;
    let status = |comparer: Comparer| comparer.methods([Method::Naive]).run(&puzzle).unwrap()[0].status;
    assert_eq!(status(Comparer::new().max_calls(needed)), RunStatus::Unsolvable);
    assert_eq!(status(Comparer::new().max_calls(needed - 1)), RunStatus::GaveUp);
    assert_eq!(status(Comparer::new().timeout(Duration::ZERO)), RunStatus::Unknown);
}

#[test]
fn clashing_givens_are_unsolvable_at_the_root() {
    let runs = Comparer::new().run(&CLASHING.parse().unwrap()).unwrap();
    assert!(runs.len() == 10 && runs.iter().all(|run| (run.status, run.calls) == (RunStatus::Unsolvable, 1)));
}

#[test]
fn the_deepest_recursion_fits_the_stack_of_a_thread() {
    let without_houses = Shape::from_houses(64, [[]; 0]).unwrap();
    for method in [Method::Lcv, Method::Dlx] {
        assert_eq!(run(method, &Puzzle::empty(&without_houses)).calls, 64 * 64 + 1);
    }
}

#[test]
fn the_table_for_many_has_the_median_the_mean_and_the_worst() {
    let (mut tally, mut comparer) = (Tally::new(), Comparer::new().methods([Method::Mrv]));
    for blanks in [1, 2, 3, 10] {
        let mut cells = support::cells(support::SOLUTION);
        cells[..blanks].fill(0);
        let puzzle = support::puzzle(&cells);
        tally.add(&puzzle, &comparer.run(&puzzle).unwrap()).unwrap();
    }
    let table = tally.table().unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((&rows[1][..4], rows[2][0]), (&["mrv", "3.5", "5.0", "11"][..], "lanes"));
}
