//! Places eight queens so that none attacks another, as an exact-cover problem.
//!
//!     cargo run --example queens

use quadrille::cover::{BuildError, Builder, Solver};

const SIZE: usize = 8;

/// Each rank and file needs a queen. A diagonal may have one, so it is a secondary item.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Line {
    Rank(usize),
    File(usize),
    Rising(usize),
    Falling(usize),
}

fn main() -> Result<(), BuildError> {
    let mut builder = Builder::new();
    for index in 0..SIZE {
        builder.primary(Line::Rank(index))?;
        builder.primary(Line::File(index))?;
    }
    for index in 0..2 * SIZE - 1 {
        builder.secondary(Line::Rising(index))?;
        builder.secondary(Line::Falling(index))?;
    }
    for rank in 0..SIZE {
        for file in 0..SIZE {
            let (rising, falling) = (Line::Rising(rank + file), Line::Falling(rank + SIZE - 1 - file));
            builder.option([Line::Rank(rank), Line::File(file), rising, falling])?;
        }
    }
    let problem = builder.build();

    let mut solver = Solver::new();
    for option in solver.solutions(&problem).next().unwrap_or_default() {
        let file = option.index() % SIZE;
        println!("{}Q{}", ". ".repeat(file), " .".repeat(SIZE - 1 - file));
    }
    let count = solver.count(&problem);
    println!("{count} solutions in {} nodes", solver.stats().nodes);
    Ok(())
}
