//! The classic game: a move adds `a`, `b` or 50%, or multiplies by `d`; reaching `n` wins.
//!
//! Every heap from [`Classic::top`] up wins at once, so all work is below it: one pass downwards
//! that gives each heap a key (`key.rs`), for one game (`descent.rs`) or many (`lanes.rs`).

mod batch;
mod coloring;
mod descent;
mod figures;
mod game;
mod grid;
mod key;
mod lanes;
#[cfg(test)]
mod plain;
mod proven;
mod rows;
mod trajectories;
mod workbench;

pub use batch::{Batch, Parameters};
pub use coloring::Coloring;
pub use figures::Figures;
pub use game::{Classic, Counts};
pub use grid::Grid;
pub use rows::Rows;
pub use trajectories::Trajectories;
