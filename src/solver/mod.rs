//! Colours and distances for anything that lists moves.
//!
//! A [`Solver`] has three ways to an outcome, and gives them turns until one arrives:
//!
//! - a *search* looks only as deep as it must, so it copes with endless games and huge heaps;
//! - a *survey* collects all that a position can reach and works backwards, so it finds draws;
//! - a *table* solves a game of plain arithmetic row by row, some fifty times faster.
//!
//! A [`Sweep`] runs solvers over many starts and many sets of rule parameters.
//! Nothing here recurses on the depth of a game.

mod acyclic;
mod bounds;
mod graph;
mod grid;
mod key;
mod labels;
mod paths;
mod region;
mod row;
mod search;
mod settle;
mod starts;
mod strategy;
mod stride;
mod summary;
mod survey;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

pub use grid::{Axis, Family, Sweep};
pub use labels::Labels;
pub use paths::{StrategyGraph, Vertex};
pub use settle::Solver;
pub use strategy::{Fork, MAX_STRATEGY_MOVES};
pub use summary::FIGURES;
