//! Tiles a 6x10 box with the twelve pentominoes, and prints the tiling.
//!
//!     cargo run --release --example pentominoes

use std::collections::BTreeSet;

use quadrille::cover::{BuildError, Builder, Solver};

const ROWS: i32 = 6;
const COLUMNS: i32 = 10;
/// Each piece's name, and its rows.
const PIECES: &str = "F.##/##/.# I##### L####/# N###/..## P###/## T###/.#/.# \
                      U#.#/### V#/#/### W#/##/.## X.#/###/.# Y####/.# Z##/.#/.##";

type Square = (i32, i32);

/// Each piece is used once, and each square is covered once.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Piece(&'static str),
    Square(Square),
}

fn main() -> Result<(), BuildError> {
    let board: BTreeSet<Square> = (0..ROWS * COLUMNS).map(|at| (at / COLUMNS, at % COLUMNS)).collect();
    let (mut builder, mut placements) = (Builder::new(), Vec::new());
    board.iter().try_for_each(|&square| builder.primary(Item::Square(square)))?;
    for (name, picture) in PIECES.split(' ').map(|piece| piece.split_at(1)) {
        builder.primary(Item::Piece(name))?;
        for squares in placements_of(picture, &board) {
            builder.option(squares.iter().copied().map(Item::Square).chain([Item::Piece(name)]))?;
            placements.push((name, squares));
        }
    }
    let problem = builder.build();

    let mut picture = [["."; COLUMNS as usize]; ROWS as usize];
    for option in Solver::new().solutions(&problem).next().unwrap_or_default() {
        let (name, squares) = &placements[option.index()];
        squares.iter().for_each(|&(row, column)| picture[row as usize][column as usize] = name);
    }
    picture.iter().for_each(|row| println!("{}", row.join(" ")));
    Ok(())
}

/// The different ways to put a piece on the board, turned or flipped.
fn placements_of(picture: &str, board: &BTreeSet<Square>) -> BTreeSet<BTreeSet<Square>> {
    let marks =
        |(row, line): (i32, &str)| Vec::from_iter(line.match_indices('#').map(|(at, _)| (row, at as i32)));
    let mut shape: Vec<Square> = (0..).zip(picture.split('/')).flat_map(marks).collect();
    let mut placements = BTreeSet::new();
    for turn in 0..8 {
        // Mirroring in a diagonal and in an edge, by turns, goes through all eight positions.
        shape = shape.iter().map(|&(y, x)| if turn % 2 == 0 { (x, y) } else { (y, -x) }).collect();
        let moved_to = |&(row, column): &Square| -> BTreeSet<Square> {
            shape.iter().map(|(y, x)| (row + y - shape[0].0, column + x - shape[0].1)).collect()
        };
        placements.extend(board.iter().map(moved_to).filter(|squares| squares.is_subset(board)));
    }
    placements
}
