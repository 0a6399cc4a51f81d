//! Proofs of periodicity, and the piecewise-periodic colourings that follow from them.
//!
//! Every proof is a state that comes round again (`cycle.rs`). A [`Growing`] game is coloured
//! from its end downwards, with one such proof for each stretch (`descent.rs`), and a
//! [`Subtraction`] game is its mirror image. `docs/patterns.md` gives the argument in full.

mod additions;
mod budget;
mod builder;
mod colors;
mod cycle;
mod descent;
mod forcing;
mod growing;
mod matches;
mod periods;
mod recognition;
mod residues;
mod segment;
mod subtraction;

pub use colors::Pattern;
pub use cycle::Cycle;
pub use growing::{Ending, Growing, Scaling};
pub use matches::Invariant;
pub use periods::{Sequence, Sets};
pub use residues::Residues;
pub use segment::Segment;
pub use subtraction::Subtraction;
