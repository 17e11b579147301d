//! The exact-cover solver, against brute force and published counts.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use quadrille::Cancel;
use quadrille::cover::{BuildError, Builder, Problem, Solver};
use quickcheck::{Gen, QuickCheck};

/// Items `0..primary` are primary, and the rest up to `items` secondary.
fn problem(primary: usize, items: usize, options: impl IntoIterator<Item = Vec<usize>>) -> Problem {
    let mut builder = Builder::new();
    (0..primary).try_for_each(|item| builder.primary(item)).unwrap();
    (primary..items).try_for_each(|item| builder.secondary(item)).unwrap();
    for option in options {
        builder.option(option).unwrap();
    }
    builder.build()
}

fn queens(n: usize) -> Problem {
    let square = |rank, file| vec![rank, n + file, 2 * n + rank + file, 5 * n + rank - file];
    problem(2 * n, 6 * n, (0..n * n).map(|index| square(index / n, index % n)))
}

/// The ways to split a set of `n` into parts.
fn partitions(n: usize) -> Problem {
    problem(n, n, (1..1_usize << n).map(|set| (0..n).filter(|item| set >> item & 1 == 1).collect()))
}

/// Each row is an option, as a bit set of seven items that two random bytes make sparse.
fn matches_brute_force(primary: u8, rows: Vec<(u8, u8)>) {
    let primary = usize::from(primary % 8);
    let rows: Vec<u8> = rows.into_iter().map(|(a, b)| a & b & 0x7f).collect();
    let needed = (1_u8 << primary) - 1;
    let is_solution = |chosen: &Vec<usize>| {
        let add = |covered: u8, &row: &usize| {
            (rows[row] & covered == 0 && rows[row] & needed != 0).then_some(covered | rows[row])
        };
        chosen.iter().try_fold(0, add).is_some_and(|covered| covered & needed == needed)
    };
    let subsets =
        (0..1_u32 << rows.len()).map(|set| (0..rows.len()).filter(|row| set >> row & 1 == 1).collect());
    let expected: BTreeSet<Vec<usize>> = subsets.filter(is_solution).collect();

    let problem =
        problem(primary, 7, rows.iter().map(|row| (0..7).filter(|item| row >> item & 1 == 1).collect()));
    let mut solver = Solver::new();
    let indices = |solution: Vec<_>| solution.into_iter().map(quadrille::cover::OptionId::index).collect();
    let mut found: Vec<Vec<usize>> = solver.solutions(&problem).map(indices).collect();
    found.sort();
    assert_eq!(found, Vec::from_iter(expected));
    assert_eq!(solver.count(&problem).exact(), Some(found.len() as u64));
}

#[test]
fn small_random_matrices_match_brute_force() {
    let property: fn(_, _) = matches_brute_force;
    QuickCheck::new().rng(Gen::from_size_and_seed(14, 324)).tests(1500).quickcheck(property);
}

#[test]
fn one_solver_gives_the_published_counts() {
    let mut solver = Solver::new();
    for (n, solutions) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724]) {
        assert_eq!(solver.count(&queens(n)).exact(), Some(solutions), "{n} queens");
    }
    for (n, bell_number) in (0..).zip([1, 1, 2, 5, 15, 52, 203, 877, 4140]) {
        assert_eq!(solver.count(&partitions(n)).exact(), Some(bell_number), "partitions of {n}");
    }
}

#[test]
fn the_search_branches_on_the_smallest_item_and_reports_its_work() {
    let mut solver = Solver::new();
    // Branching on item 1 takes the root, its 2 options and 3 below each. Item 0 first would take 10.
    assert_eq!(solver.count(&problem(2, 2, [0, 0, 0, 1, 1].map(|item| vec![item]))).exact(), Some(6));
    assert_eq!(solver.stats().nodes, 9);
    // Item 1 is forced: it leaves its list, and takes its option out of item 0's. Then item 0 leaves.
    assert_eq!(solver.count(&problem(2, 2, [vec![0, 1], vec![0]])).exact(), Some(1));
    assert_eq!((solver.stats().nodes, solver.stats().updates), (2, 3));
}

#[test]
fn depth_does_not_overflow_the_stack() {
    let depth = 300_000;
    let problem = problem(depth, depth, (0..2 * depth).map(|option| vec![option / 2]));
    assert_eq!(Solver::new().solutions(&problem).next().unwrap().len(), depth);
}

#[test]
fn a_visitor_or_an_iterator_stops_the_search_and_the_solver_goes_on() {
    let (mut solver, endless) = (Solver::new(), queens(24));
    let mut left = 3;
    let count = solver.visit(&endless, |_| {
        left -= 1;
        if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(count.to_string(), "3+");
    let mut solutions = solver.solutions(&endless);
    assert_eq!(solutions.by_ref().take(5).count(), 5);
    assert!(!solutions.is_exhausted());
    assert_eq!(solver.count(&queens(8)).to_string(), "92");
}

#[test]
fn a_timeout_or_a_cancellation_gives_a_lower_bound() {
    assert!(!Solver::new().timeout(Duration::from_millis(10)).count(&queens(24)).is_exact());
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(Solver::new().cancel_on(cancel).count(&queens(3)).to_string(), "0+");
}

#[test]
fn a_reused_solver_does_not_allocate() {
    let (mut solver, large, small) = (Solver::new(), queens(8), queens(6));
    solver.visit(&large, |_| ControlFlow::Continue(()));
    let allocations = allocation_counter::measure(|| {
        assert_eq!(solver.count(&small).exact(), Some(4));
        assert_eq!(solver.visit(&large, |_| ControlFlow::Continue(())).exact(), Some(92));
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn the_builder_names_what_it_refuses_and_stays_usable() {
    let mut builder = Builder::new();
    builder.primary("a").unwrap();
    assert_eq!(builder.secondary("a"), Err(BuildError::DeclaredTwice("\"a\"".into())));
    assert_eq!(builder.option(["a", "b"]), Err(BuildError::Undeclared("\"b\"".into())));
    assert_eq!(builder.option(["a", "a"]), Err(BuildError::Repeated("\"a\"".into())));
    let only = builder.option(["a"]).unwrap();
    assert_eq!(Solver::new().solutions(&builder.build()).collect::<Vec<_>>(), [[only]]);
}
