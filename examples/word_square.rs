//! Fills a square with different words across and down, as an exact-cover problem with colours.
//!
//!     cargo run --example word_square

use quadrille::cover::{BuildError, Builder, Solver};

const SIZE: usize = 3;
const WORDS: [&str; 12] =
    ["ace", "age", "ago", "bad", "bat", "bee", "cab", "cat", "dew", "ice", "toe", "tow"];

/// Each line needs a word. A word is used at most once, and a cell is shared by words that agree
/// on its letter: the letter is the cell's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Across(usize),
    Down(usize),
    Word(&'static str),
    Cell(usize, usize),
}

fn main() -> Result<(), BuildError> {
    let mut builder = Builder::with_colours();
    WORDS.into_iter().try_for_each(|word| builder.secondary(Item::Word(word)))?;
    (0..SIZE * SIZE).try_for_each(|at| builder.secondary(Item::Cell(at / SIZE, at % SIZE)))?;
    let mut rows = Vec::new();
    for line in 0..SIZE {
        builder.primary(Item::Across(line))?;
        builder.primary(Item::Down(line))?;
        for word in WORDS {
            let across = (0..SIZE).map(|at| Item::Cell(line, at)).zip(word.chars());
            let down = (0..SIZE).map(|at| Item::Cell(at, line)).zip(word.chars());
            rows.push((builder.coloured_option([Item::Across(line), Item::Word(word)], across)?, word));
            builder.coloured_option([Item::Down(line), Item::Word(word)], down)?;
        }
    }
    let problem = builder.build();

    for solution in Solver::new().solutions(&problem) {
        let words = rows.iter().filter(|(option, _)| solution.contains(option)).map(|&(_, word)| word);
        println!("{}\n", Vec::from_iter(words).join("\n"));
    }
    Ok(())
}
