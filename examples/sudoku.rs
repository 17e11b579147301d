//! Solves a puzzle, proves it unique, and counts the solutions that it has with one given less.
//!
//!     cargo run --example sudoku

use quadrille::sudoku::Cell;
use quadrille::{Puzzle, Solver, Uniqueness};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut puzzle: Puzzle =
        "..731....2....9.....5.....8...4..7.21.....8....9.3.......8..34.9.2........4.9....".parse()?;
    let mut solver = Solver::new().cross_check(true);

    match solver.check(&puzzle)? {
        Uniqueness::Unique(grid) => println!("the only solution is {grid}"),
        other => println!("not a proper puzzle: {other:?}"),
    }

    let cell = Cell::new(0, 2);
    puzzle.clear(cell)?;
    println!("without {cell} there are {} solutions", solver.count(&puzzle)?);
    Ok(())
}
