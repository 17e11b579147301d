//! The Sudoku engines, against each other, brute force and published counts.

mod support;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use quadrille::sudoku::{Digit, DigitSet};
use quadrille::{Cancel, Engine, Outcome, Puzzle, Solver, Uniqueness};
use quickcheck::{Gen, QuickCheck};
use support::{EMPTY, Maker, SOLUTION, TWO_SOLUTIONS, UNIQUE, puzzle};

const ENGINES: [Engine; 3] = [Engine::Dlx, Engine::Csp, Engine::Lanes];

fn solvers() -> [Solver; 3] {
    ENGINES.map(|engine| Solver::new().engine(engine))
}

/// Runs `property` on puzzle makers from seeds that are themselves seeded.
fn for_seeds(tests: u64, property: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(81, 324)).tests(tests).quickcheck(property);
}

#[test]
fn the_engines_agree_on_counts_of_none_one_and_many() {
    for_seeds(60, |seed| {
        let (mut maker, mut solvers) = (Maker::new(seed), solvers());
        let mut kinds = [false; 3];
        while kinds.contains(&false) {
            let puzzle = puzzle(&maker.any(24));
            let [dlx, csp, lanes] = solvers.each_mut().map(|solver| solver.count_up_to(&puzzle, 50).unwrap());
            assert_eq!((&dlx, &dlx), (&csp, &lanes), "{puzzle}");
            kinds[dlx.at_least().min(2) as usize] = true;
        }
    });
}

#[test]
fn counts_match_brute_force() {
    for_seeds(150, |seed| {
        let cells = Maker::new(seed).any(33);
        let expected = support::brute_force(cells);
        for mut solver in solvers() {
            assert_eq!(solver.count(&puzzle(&cells)).unwrap().exact(), Some(expected), "{solver:?}");
        }
    });
}

#[test]
fn counts_survive_relabelling_and_permuting() {
    for_seeds(100, |seed| {
        let mut maker = Maker::new(seed);
        let cells = maker.any(28);
        for mut solver in solvers() {
            let isomorph = puzzle(&maker.isomorph(&cells));
            assert_eq!(solver.count(&puzzle(&cells)), solver.count(&isomorph), "{solver:?}");
        }
    });
}

#[test]
fn in_bulk_the_engines_give_the_same_verdicts_and_true_solutions() {
    let mixture = Maker::new(1).mixture(3000);
    let puzzles: Vec<_> = mixture.iter().map(puzzle).collect();
    let [dlx, csp, lanes] = solvers().map(|mut solver| solver.check_many(&puzzles).unwrap());
    assert!(dlx == csp && dlx == lanes);
    for mut solver in solvers() {
        for ((outcome, givens), verdict) in
            solver.solve_many(&puzzles).unwrap().into_iter().zip(&mixture).zip(&dlx)
        {
            match outcome.solution() {
                Some(grid) => assert!(support::solves(grid.values().try_into().unwrap(), givens)),
                None => assert_eq!(*verdict, Uniqueness::Unsolvable),
            }
        }
    }
}

#[test]
fn every_solution_is_visited_once() {
    let cells = Maker::new(2).with_givens(27);
    let [dlx, csp, lanes] = solvers().map(|mut solver| {
        let mut grids = HashSet::new();
        let count = solver.visit(&puzzle(&cells), |grid| {
            assert!(support::solves(grid.values().try_into().unwrap(), &cells) && grids.insert(grid.clone()));
            ControlFlow::Continue(())
        });
        assert_eq!(count.unwrap().exact(), Some(grids.len() as u64));
        grids
    });
    assert!(dlx.len() > 2 && dlx == csp && dlx == lanes);
}

#[test]
fn a_full_grid_is_unique_and_the_empty_grid_is_not() {
    for mut solver in solvers().map(|solver| solver.cross_check(true)) {
        let Ok(Uniqueness::Unique(grid)) = solver.check(&SOLUTION.parse().unwrap()) else {
            panic!("{solver:?}")
        };
        assert_eq!(grid.to_string(), SOLUTION);
        assert_eq!(solver.check(&EMPTY.parse().unwrap()), Ok(Uniqueness::Multiple));
    }
}

#[test]
fn any_two_equal_givens_in_a_house_are_unsolvable() {
    let peers = [1, 2, 3, 8, 9, 10, 20, 27, 72];
    let with_clash = |peer| puzzle(&std::array::from_fn(|cell| u8::from(cell == 0 || cell == peer)));
    for mut solver in solvers() {
        assert_eq!(solver.solve_many(&peers.map(with_clash)).unwrap(), peers.map(|_| Outcome::Unsolvable));
    }
}

/// Three digits share two cells of a box, and four share three. The smallest item is always elsewhere.
#[test]
fn a_contradiction_that_no_single_reveals_is_found() {
    let mut maker = Maker::new(3);
    for line in [
        ".8..6...7.6........2........791....6.5..9...1....................7.16.........59.",
        "8....16.......4..5......79...............716......25.........8.16.75.............",
    ] {
        let puzzles: Vec<_> = (0..20).map(|_| puzzle(&maker.isomorph(&support::cells(line)))).collect();
        for mut solver in solvers() {
            assert!(
                solver.solve_many(&puzzles).unwrap().iter().all(|outcome| *outcome == Outcome::Unsolvable)
            );
        }
    }
}

#[test]
fn a_limit_that_is_reached_gives_a_lower_bound() {
    let puzzle = TWO_SOLUTIONS.parse().unwrap();
    for mut solver in solvers().into_iter().chain(solvers().map(|solver| solver.cross_check(true))) {
        let counts = [0, 1, 2, 3].map(|limit| solver.count_up_to(&puzzle, limit).unwrap().to_string());
        assert_eq!(counts, ["0+", "1+", "2+", "2"], "{solver:?}");
    }
}

#[test]
fn a_stopped_search_claims_nothing() {
    let cancel = Cancel::new();
    cancel.cancel();
    for solver in solvers() {
        let count = solver.clone().timeout(Duration::from_millis(10)).count(&EMPTY.parse().unwrap()).unwrap();
        assert!(!count.is_exact());
        let (mut cancelled, puzzle) = (solver.cancel_on(cancel.clone()), UNIQUE.parse().unwrap());
        assert_eq!(cancelled.solve(&puzzle), Ok(Outcome::Unknown));
        assert_eq!(cancelled.check_many(&[puzzle]), Ok(vec![Uniqueness::Unknown]));
    }
}

#[test]
fn pencil_marks_constrain_and_mix_with_classic_puzzles() {
    let (plain, mut solver): (Puzzle, _) = (TWO_SOLUTIONS.parse().unwrap(), Solver::new().cross_check(true));
    let mut grids = Vec::new();
    let collect = |grid: &_| {
        grids.push(quadrille::Grid::clone(grid));
        ControlFlow::Continue(())
    };
    solver.visit(&plain, collect).unwrap();
    let cell = plain.shape().cells().find(|&cell| grids[0].get(cell) != grids[1].get(cell)).unwrap();
    let (mut marked, mut impossible) = (plain.clone(), plain.clone());
    let ruled_out: Digit = grids[0].get(cell).unwrap();
    marked.set(cell, plain.candidates(cell) - ruled_out.into()).unwrap();
    impossible.set(cell, DigitSet::EMPTY).unwrap();
    assert_eq!(
        solver.check_many(&[marked, plain, impossible]).unwrap(),
        [Uniqueness::Unique(grids[1].clone()), Uniqueness::Multiple, Uniqueness::Unsolvable]
    );
}

#[test]
fn a_reused_solver_does_not_allocate() {
    let puzzles: Vec<_> = Maker::new(4).mixture(100).iter().map(puzzle).collect();
    for engine in [Engine::Dlx, Engine::Csp] {
        let mut solver = Solver::new().engine(engine);
        let mut check_all = || puzzles.iter().for_each(|puzzle| assert!(solver.check(puzzle).is_ok()));
        check_all();
        assert_eq!(allocation_counter::measure(check_all).count_total, 0, "{engine}");
    }
}
