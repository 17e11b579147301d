//! Exact cover, by Algorithm X on dancing links. This module knows nothing of Sudoku.
//!
//! A [`Problem`] has *items* and *options*, and each option is a set of items. A solution is a
//! set of options that holds every *primary* item exactly once and every *secondary* item at
//! most once.
//!
//! ```
//! use quadrille::cover::{Builder, Solver};
//!
//! let mut builder = Builder::new();
//! for shift in ["morning", "noon", "night"] {
//!     builder.primary(shift)?;
//! }
//! let early = builder.option(["morning", "noon"])?;
//! let _late = builder.option(["noon", "night"])?;
//! let night = builder.option(["night"])?;
//! let problem = builder.build();
//!
//! let solutions: Vec<_> = Solver::new().solutions(&problem).collect();
//! assert_eq!(solutions, [[early, night]]);
//! # Ok::<(), quadrille::cover::BuildError>(())
//! ```

mod builder;
mod links;
mod problem;
mod scarce;
mod search;
mod solver;
mod textbook;
mod weights;

pub use builder::{BuildError, Builder};
pub use problem::{OptionId, Problem};
pub use search::Stats;
pub use solver::{Solutions, Solver};

pub(crate) use problem::{ItemId, ItemKind};
pub(crate) use search::{Branching, Search};
pub(crate) use textbook::{Choice, Textbook};
