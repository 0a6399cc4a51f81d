//! Text, to a syntax tree, to checked rules that list the moves of a position.
//!
//! [`Notation::parse`] reads a game, and [`Notation::bind`] gives its unknowns values. The
//! result, like the [`Matches`] game, is [`Rules`]: all that the solver asks of a game.

mod check;
mod eval;
mod expr;
mod formula;
mod heap_rules;
mod lexer;
mod listing;
mod matches;
mod meter;
mod mistake;
mod names;
mod notation;
mod parser;
mod simple;
mod syntax;
mod terminals;
#[cfg(test)]
mod tests;

pub use eval::Judge;
pub use expr::{Comparison, Fact, Measure};
pub use formula::{Query, Shape, Start};
pub use heap_rules::{HeapRules, MAX_HEAPS};
pub use listing::{Entry, Heap, Moves, Rules, describe};
pub use matches::Matches;
pub use meter::Meter;
pub use notation::{Condition, NoRepeat, Notation, Statement};
pub use simple::{SimpleGame, Step, Threshold};
