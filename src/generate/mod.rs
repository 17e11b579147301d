//! Making puzzles that have exactly one solution, and taking spare givens out of others.
//!
//! ```
//! use quadrille::Shape;
//! use quadrille::generate::{Generator, Symmetry};
//! use quadrille::logic::Grade;
//!
//! let generator = Generator::new(&Shape::classic()).seed(7).symmetry(Symmetry::Rotate180);
//! for made in generator.difficulty(Grade::Hard).puzzles(0..3)? {
//!     println!("{} {}", made.puzzle, made.solution);
//! }
//! # Ok::<(), quadrille::generate::Error>(())
//! ```
//!
//! An *attempt* draws a full grid and *digs* it: each given, in a random order, goes if the
//! solution stays unique. A puzzle is the first of its own attempts that meets the request.

mod dig;
mod fill;
mod generated;
mod generator;
mod minimize;
mod prover;
mod puzzles;
mod request;
mod symmetry;
mod workshop;

pub use generated::Generated;
pub use generator::Generator;
pub use minimize::Minimizer;
pub use puzzles::Puzzles;
pub use request::Error;
pub use symmetry::Symmetry;

type Random = rand::rngs::Xoshiro256PlusPlus;
