//! The dense engine: a cell for every state of a box, solved in one pass from the end of the game.
//!
//! It serves any rules that keep play within a box. A [`Plan`] compiles them to programs that
//! give, for a batch of positions, the cells that their moves lead to; a tight loop then folds those
//! cells' values. Where moves lead both ways, it works [back from the endings](retrograde) instead.
//! One table may hold many sets of rule parameters, one after another.
//!
//! A table never raises an error of the rules. Where a rule may fail, or a move leaves the box, it
//! stores [`UNKNOWN`](cell::UNKNOWN), which spreads to every position that can get there. The graph
//! engine then answers for those starts, or finds the error.

mod access;
mod chain;
mod chances;
mod degrees;
mod fill;
mod fold;
mod guess;
mod index;
pub mod lanes;
mod lists;
mod mirror;
mod plan;
mod region;
mod retrograde;
mod rows;
mod run;
mod sieve;
mod sight;
mod storage;
mod successors;
mod targets;
mod turns;
mod vectors;

use std::marker::PhantomData;

pub use chances::chance_at;
use index::Indexer;
pub use index::LISTS;
pub use plan::{Plan, Size, Wanted};
pub use rows::Rows;
use successors::Successors;
use targets::Targets;

use self::region::Region;
use self::storage::Storage;
use self::vectors::MAX_WIDTH;
use super::columns::List;
use crate::notation::Heap;
use crate::value::Outcome;
use crate::value::cell::{self, Value};

/// The first cells of every table, which stand for what has no cell of its own. Each is repeated
/// to fill a [vector](vectors), and its number is the index of its first cell.
#[derive(Clone, Copy)]
#[repr(usize)]
enum Sentinel {
    NoMove = 0,
    Unknown = MAX_WIDTH,
    Lost = 2 * MAX_WIDTH,
    Won = 3 * MAX_WIDTH,
    ImmediateWin = 4 * MAX_WIDTH,
}

/// How many cells the sentinels take.
const SENTINELS: usize = Sentinel::ALL.len() * MAX_WIDTH;

impl Sentinel {
    const ALL: [Self; 5] = [
        Self::NoMove,
        Self::Unknown,
        Self::Lost,
        Self::Won,
        Self::ImmediateWin,
    ];

    fn cell<V: Value>(self) -> u32 {
        match self {
            Self::NoMove => cell::NO_MOVE,
            Self::Unknown => cell::UNKNOWN,
            Self::Lost => V::ending(Outcome::LOST),
            Self::Won => V::ending(Outcome::WON),
            Self::ImmediateWin => V::IMMEDIATE_WIN.unwrap_or(cell::UNKNOWN),
        }
    }

    fn write_all<V: Value>(cells: &mut [u32]) {
        for sentinel in Self::ALL {
            cells[sentinel as usize..][..MAX_WIDTH].fill(sentinel.cell::<V>());
        }
    }
}

pub struct Table<V> {
    region: Region,
    rows: Rows,
    /// The cells, and after them a degree or a chance for each, if those are wanted.
    storage: Storage,
    len: usize,
    value: PhantomData<V>,
}

impl<V: Value> Table<V> {
    pub fn bytes(&self) -> u64 {
        self.rows.bytes() + size_of_val(&*self.storage) as u64
    }

    /// The value of a `state` of the first set at which the game has not ended, if it is known.
    pub fn get(&self, state: &[Heap]) -> Option<V> {
        let region = &self.region;
        let row = region.place_of(region.leading(), state)?;
        let along = region.place_of(&[region.last()], state)? as i64;
        let plane = region.place_of(&region.slots, state)?;
        let index = match along < self.rows.firsts[row] {
            true => Sentinel::ImmediateWin as usize,
            false => self.index(row, along, plane),
        };
        (self.storage[index] != cell::UNKNOWN).then(|| V::from_cell(self.storage[index]))
    }

    /// The index of a stored cell.
    fn index(&self, row: usize, along: i64, plane: usize) -> usize {
        let position = self.rows.bases[row] + along;
        (self.rows).cell(position, plane, self.region.position_stride())
    }

    pub fn cells(&self) -> &[u32] {
        &self.storage[..self.len]
    }

    pub fn has_degrees(&self) -> bool {
        self.storage.len() == 2 * self.len
    }

    /// What [`chance_at`] reads, in a table that has chances.
    pub fn chances(&self) -> &[u32] {
        &self.storage[self.len..]
    }

    pub fn rows_per_set(&self) -> usize {
        self.rows.per_set
    }

    /// What the terms of an [`Indexer`] look things up in.
    pub fn lists(&self) -> [List<'_>; LISTS] {
        let [firsts, bases, plane_stride] = self.rows.lists();
        [
            firsts,
            bases,
            plane_stride,
            List::Cells(self.cells()),
            List::Cells(self.degrees()),
        ]
    }

    fn degrees(&self) -> &[u32] {
        &self.storage[self.len..]
    }
}
