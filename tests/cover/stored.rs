//! Checkpoints and shard results in the library.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::time::Duration;

use quadrille::cover::{Checkpoint, Document, Memo, Method, Problem, ShardResult, Solver, StoreError};
use quadrille::{Cancel, Shard};

use super::problems::{de_bruijn, dominoes, matrices, queens};

pub(crate) fn results(solver: &mut Solver, problem: &Problem, total: u32) -> Vec<ShardResult> {
    let result = |number| {
        let shard = Shard::new(number, total).ok();
        let stored = text(&Checkpoint::new(problem, shard));
        let mut checkpoint = Checkpoint::read(stored.as_bytes(), problem, shard).unwrap();
        solver.resume(&mut checkpoint, Duration::MAX, |_| {});
        checkpoint.shard_result().unwrap()
    };
    (1..=total).map(result).collect()
}

fn text(checkpoint: &Checkpoint<'_>) -> String {
    let mut bytes = Vec::new();
    checkpoint.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_shard_is_the_same_for_every_solver_and_has_a_fair_share() {
    for (problem, solutions) in [(queens(10), 724), (de_bruijn(4, 1), 256), (matrices(5, 2..=2), 2040)] {
        let expected = results(&mut Solver::new(), &problem, 4);
        assert_eq!(ShardResult::merge(&expected).unwrap().exact(), Some(solutions));
        assert!(expected.iter().all(|result| result.count().at_least() < solutions / 2), "{expected:?}");
        for solver in super::every_solver() {
            assert_eq!(results(&mut solver.threads(NonZeroUsize::new(2).unwrap()), &problem, 4), expected);
        }
    }
}

#[test]
fn a_count_can_pass_from_solver_to_solver_at_every_checkpoint() {
    for (problem, solutions) in
        [(queens(12), 14_200), (dominoes(8), 12_988_816), (matrices(6, 2..=2), 67_950)]
    {
        let (mut stored, mut stops) = (text(&Checkpoint::new(&problem, None)), 0);
        let count = loop {
            let (cancel, threads) = (Cancel::new(), NonZeroUsize::new(1 + stops % 3).unwrap());
            let solver = Solver::new().method([Method::Links, Method::Bits][stops % 2]).threads(threads);
            let mut solver =
                solver.memo(if stops < 4 { Memo::Off } else { Memo::Auto }).cancel_on(cancel.clone());
            let mut checkpoint = Checkpoint::read(stored.as_bytes(), &problem, None).unwrap();
            let count = solver.resume(&mut checkpoint, Duration::from_millis(stops as u64), |so_far| {
                stored = text(so_far);
                cancel.cancel();
            });
            if count.is_exact() {
                break count;
            }
            stops += 1;
        };
        assert_eq!((count.exact(), stops > 0), (Some(solutions), true));
    }
}

#[test]
fn no_change_to_one_byte_and_no_shorter_start_is_accepted() {
    let (problem, shard) = (queens(6), Shard::new(2, 3).ok());
    let (checkpoint, mut result) = (text(&Checkpoint::new(&problem, shard)).into_bytes(), Vec::new());
    results(&mut Solver::new(), &problem, 3)[1].write(&mut result).unwrap();
    let is_read =
        |bytes: &[u8]| Checkpoint::read(bytes, &problem, shard).is_ok() || ShardResult::read(bytes).is_ok();
    for whole in [checkpoint, result] {
        assert!(is_read(&whole) && is_read(&[whole.trim_ascii_end(), b"\r\n"].concat()));
        for at in 0..whole.len() - 1 {
            let mut changed = whole.clone();
            changed[at] ^= 1;
            assert!(!is_read(&changed) && !is_read(&whole[..at]), "{at}");
        }
    }
}

#[test]
fn the_fingerprint_sees_every_change_but_those_of_names() {
    let problem = |text: &str| text.parse::<Document>().unwrap().problem().clone();
    let stored = text(&Checkpoint::new(&problem("a b | x\n a x:1\n b x:1\n a b x:2"), None));
    let read = |other| Checkpoint::read(stored.as_bytes(), &problem(other), None).map(drop);
    assert!(read("p q | y\n y:red p\n q y:red\n q p y:blue").is_ok());
    for other in [
        "a b | x\n a x:1\n b x:2\n a b x:2",
        "a b | x\n a x:1\n b x\n a b x:2",
        "a b | x\n b x:1\n a x:1\n a b x:2",
        "a | b x\n a x:1\n b x:1\n a b x:2",
        "1:2|a b | x\n a x:1\n b x:1\n a b x:2",
    ] {
        assert!(matches!(read(other), Err(StoreError::OtherProblem)), "{other}");
    }
}

#[test]
fn endless_input_is_refused() {
    let (problem, start) = (queens(4), br#"{"format":"quadrille-checkpoint","version":1,"unfinished":"#);
    let nested = Checkpoint::read(start.chain(io::repeat(b'[')), &problem, None);
    assert!(matches!(nested, Err(StoreError::TooLarge)));
    assert!(matches!(ShardResult::read(io::repeat(b'[')), Err(StoreError::WrongKind(_))));
}

fn wide(options: usize) -> Document {
    ["a b c\n".to_owned(), ["a\n", "b\n", "c\n"].map(|option| option.repeat(options)).concat()]
        .concat()
        .parse()
        .unwrap()
}

#[test]
fn wide_forks_do_not_flood_a_split() {
    let document = wide(3000);
    assert!(text(&Checkpoint::new(document.problem(), Shard::new(1, 4).ok())).len() < 100_000);
    let total = ShardResult::merge(&results(&mut Solver::new(), document.problem(), 4));
    assert_eq!(total.unwrap().exact(), Some(3000_u64.pow(3)));
}
