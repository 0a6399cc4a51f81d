//! Running a loop of moves turn by turn. Each turn gives a column, as if it were written out.
//!
//! A [list](super::lists) has a fixed cost for each position, and a column for each turn. So
//! columns are quicker where the positions of a batch have few turns, or about equally many.

use std::iter::zip;

use fearless_simd::{Level, dispatch};
use itertools::izip;

use super::Sentinel;
use super::successors::{Loop, Planes};
use super::targets::{Column, Indices};
use crate::solver::columns::{Batch, List, MAX_LANES, Machine, Ramp};

/// What it takes to begin a column and a list, in the time that one move takes in either.
const COLUMN_COST: i64 = 160;
const LIST_COST: i64 = 18;

/// The numbers of turns in the lanes of a batch.
#[derive(Clone, Copy)]
pub struct Counts<'c> {
    each: &'c [i32],
    least: i32,
    pub most: i32,
    total: i64,
}

impl<'c> Counts<'c> {
    pub fn of(each: &'c [i32]) -> Self {
        dispatch!(Level::new(), _ => Self::in_vectors(each))
    }

    #[inline(always)]
    fn in_vectors(each: &'c [i32]) -> Self {
        let (mut least, mut most, mut total) = (i32::MAX, 0, 0);
        for &count in each {
            (least, most) = (least.min(count), most.max(count));
            total += i64::from(count);
        }
        Self {
            each,
            least,
            most,
            total,
        }
    }

    /// How much less columns would cost than lists.
    pub fn gain(self) -> i64 {
        let lanes = self.each.len() as i64;
        lanes * LIST_COST + self.total - i64::from(self.most) * (COLUMN_COST + lanes)
    }
}

struct Turn {
    indices: Indices,
    ramp: Option<Ramp<i32>>,
    mostly: Option<Ramp<i32>>,
    users: Planes,
}

/// The columns that the turns of all the loops give in one batch.
#[derive(Default)]
pub struct Turns {
    /// Those past `len` are kept for later batches.
    turns: Vec<Turn>,
    pub len: usize,
}

impl Turns {
    /// Adds the turns of one loop, whose `machine` gives the cells.
    pub fn add(
        &mut self,
        moves: &Loop,
        machine: &mut Machine,
        batch: &Batch,
        counts: Counts,
        lists: &[List],
    ) {
        let end = self.len + counts.most as usize;
        self.turns.resize_with(end.max(self.turns.len()), || Turn {
            indices: [0; MAX_LANES],
            ramp: None,
            mostly: None,
            users: Planes::default(),
        });
        for (number, turn) in zip(0.., &mut self.turns[self.len..end]) {
            machine.run_turn(batch, number, lists);
            turn.users = moves.users;
            turn.ramp = machine.ramp(0).filter(|_| number < counts.least);
            turn.mostly = machine.ramp(0).or(machine.mostly(0));
            if turn.ramp.is_none() {
                machine.write_ramps();
                let lanes = izip!(&mut turn.indices, machine.output(0), counts.each);
                dispatch!(Level::new(), _ => for (index, &target, &count) in lanes {
                    *index = if number < count { target } else { Sentinel::NoMove as i32 };
                });
            }
        }
        self.len = end;
    }

    /// Writes the first `lanes` of the columns that are ramps.
    pub fn write_ramps(&mut self, lanes: usize) {
        dispatch!(Level::new(), _ => for turn in &mut self.turns[..self.len] {
            if let Some(ramp) = turn.ramp {
                ramp.write(&mut turn.indices[..lanes.next_multiple_of(16)]);
            }
        });
    }

    #[inline(always)]
    pub fn column(&self, number: usize) -> Column<'_> {
        let turn = &self.turns[number];
        Column {
            indices: &turn.indices,
            ramp: turn.ramp,
            mostly: turn.mostly,
            users: turn.users,
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        (0..self.len).map(|number| self.column(number))
    }
}
