//! Two-player games on heaps of stones: who wins, in how many moves, and in what pattern.
//!
//! Data flows one way: [`rules`] list a position's moves, [`solver`] colours the positions, and
//! [`pattern`] proves how the colours repeat. [`classic`] is the tuned `(n, a, b, d)` game.
//! Every long computation runs as a [`Job`].

pub mod classic;
mod error;
mod job;
pub mod outcome;
mod parallel;
pub mod pattern;
#[cfg(feature = "python")]
mod python;
pub mod rules;
pub mod solver;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
pub use job::{Job, Progress};
pub use outcome::Color;
