//! Problems whose counts are published.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use quadrille::cover::{Builder, Problem};

/// Items `0..primary` are primary, and the rest up to `items` secondary.
pub(crate) fn problem(
    primary: usize,
    items: usize,
    options: impl IntoIterator<Item = Vec<usize>>,
) -> Problem {
    let mut builder = Builder::new();
    (0..primary).try_for_each(|item| builder.primary(item)).unwrap();
    (primary..items).try_for_each(|item| builder.secondary(item)).unwrap();
    for option in options {
        builder.option(option).unwrap();
    }
    builder.build()
}

pub(crate) fn queens(n: usize) -> Problem {
    let square = |rank, file| vec![rank, n + file, 2 * n + rank + file, 5 * n + rank - file];
    problem(2 * n, 6 * n, (0..n * n).map(|index| square(index / n, index % n)))
}

/// The ways to split a set of `n` into parts.
pub(crate) fn partitions(n: usize) -> Problem {
    problem(n, n, (1..1_usize << n).map(|set| (0..n).filter(|item| set >> item & 1 == 1).collect()))
}

/// The ways to tile a square with dominoes.
pub(crate) fn dominoes(n: usize) -> Problem {
    let across = (0..n * n).filter(|cell| cell % n + 1 < n).map(|cell| vec![cell, cell + 1]);
    problem(n * n, n * n, across.chain((0..n * n - n).map(|cell| vec![cell, cell + n])))
}

/// The ways to line up 1, 1, ..., `n`, `n` with k others between the two copies of k.
pub(crate) fn langford(n: usize) -> Problem {
    let places = |k: usize| (n..3 * n - k - 1).map(move |slot| vec![k - 1, slot, slot + k + 1]);
    problem(3 * n, 3 * n, (1..=n).flat_map(places))
}

/// The ways to fill a box with the twelve pentominoes, turned and flipped tilings included.
pub(crate) fn pentominoes(rows: usize, columns: usize) -> Problem {
    const PIECES: &str = ".##/##./.#. ##### ####/# ###./..## ###/## ###/.#/.# #.#/### #/#/### #/##/.## .#/###/.# ####/.# ##/.#/.##";
    let mut options = BTreeSet::new();
    for (piece, picture) in PIECES.split(' ').enumerate() {
        let lines = (0..).zip(picture.split('/'));
        let shape: Vec<(isize, isize)> =
            lines.flat_map(|(y, line)| line.match_indices('#').map(move |(x, _)| (y, x as isize))).collect();
        for turn in 0..8 {
            let sign = |bit: u8| if turn & bit == 0 { 1 } else { -1 };
            let turned = shape.iter().map(|&(y, x)| if turn & 4 == 0 { (y, x) } else { (x, y) });
            let turned: Vec<_> = turned.map(|(y, x)| (y * sign(1), x * sign(2))).collect();
            for origin in 0..rows * columns {
                let cell = |&(y, x): &(isize, isize)| {
                    let row =
                        (origin / columns).checked_add_signed(y - turned[0].0).filter(|&row| row < rows)?;
                    let column =
                        (origin % columns).checked_add_signed(x - turned[0].1).filter(|&at| at < columns)?;
                    Some(12 + row * columns + column)
                };
                options.extend(turned.iter().map(cell).chain([Some(piece)]).collect::<Option<BTreeSet<_>>>());
            }
        }
    }
    problem(12 + rows * columns, 12 + rows * columns, options.into_iter().map(Vec::from_iter))
}

/// The rings of bits that show each word of `n` bits so many `times`, all rotations counted.
pub(crate) fn de_bruijn(n: usize, times: u32) -> Problem {
    let (mut builder, length) = (Builder::with_colours(), (times as usize) << n);
    (0..length).try_for_each(|at| builder.primary(("place", at))).unwrap();
    (0..1 << n).try_for_each(|word| builder.bounded(("word", word), times..=times)).unwrap();
    (0..length).try_for_each(|at| builder.secondary(("bit", at))).unwrap();
    for (at, word) in (0..length).flat_map(|at| (0..1 << n).map(move |word| (at, word))) {
        let bits = (0..n).map(|bit| (("bit", (at + bit) % length), word >> bit & 1));
        builder.coloured_option([("place", at), ("word", word)], bits).unwrap();
    }
    builder.build()
}

/// The square matrices of 0 and 1 whose rows and columns all have one of the `sums`.
pub(crate) fn matrices(n: usize, sums: RangeInclusive<u32>) -> Problem {
    let mut builder = Builder::new();
    (0..2 * n).try_for_each(|line| builder.bounded(line, sums.clone())).unwrap();
    (0..n * n).try_for_each(|cell| builder.option([cell / n, n + cell % n]).map(drop)).unwrap();
    builder.build()
}
