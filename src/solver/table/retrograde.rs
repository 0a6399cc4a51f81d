//! Solving a table whose moves lead both ways, by retrograde analysis.
//!
//! Cells are solved in the order of their ranks, from the endings on. A cell is won once a move
//! leads to a lost one, and lost once all its moves lead to won ones. What is left is drawn.

use std::iter::zip;
use std::ops::Range;

use super::fold::MAX_COLUMNS;
use super::storage::Storage;
use super::{Plan, Rows, SENTINELS, Sentinel, Table};
use crate::runtime::WorkCounter;
use crate::value::Outcome;
use crate::value::cell::{Ranked, UNKNOWN, UNSOLVED, Value, is_loss};
use crate::{Error, Result, message};

const CELLS_PER_REPORT: usize = 1 << 14;

/// The memory of so many `cells` with so many `moves` in all. Beside its value, a cell has a count
/// of moves, the start of its predecessors and a place in the queue.
pub fn bytes(cells: u128, moves: u128) -> u128 {
    (cells.saturating_mul(4).saturating_add(moves)).saturating_mul(4)
}

/// For each cell, the cells that have a move to it.
struct Predecessors {
    /// Where those of each cell begin among `all`.
    starts: Storage,
    all: Storage,
}

impl Predecessors {
    #[inline(always)]
    fn of(&self, index: usize) -> Range<usize> {
        self.starts[index] as usize..self.starts[index + 1] as usize
    }
}

impl Plan {
    /// Solves a `table` again without its order, if that was a guess. It says whether it has.
    pub fn solve_again<V: Value>(
        &self,
        table: &mut Table<V>,
        sets: &[&[i64]],
        work: &mut WorkCounter,
    ) -> Result<bool> {
        let cells = table.len as u128;
        if !self.may_be_cyclic || !work.could_afford(bytes(cells, cells * self.moves)) {
            return Ok(false);
        }
        work.job().announce(table.len as u64);
        table.storage[SENTINELS..].fill(UNSOLVED);
        self.work_back(
            sets,
            &table.rows,
            &mut table.storage,
            self.stuck::<V>(),
            work,
        )?;
        Ok(true)
    }

    /// Fills the `cells` with outcomes.
    pub(super) fn work_back(
        &self,
        sets: &[&[i64]],
        rows: &Rows,
        cells: &mut [u32],
        stuck: u32,
        work: &mut WorkCounter,
    ) -> Result<()> {
        // For each cell, the moves that are not known to lead to a won one.
        let mut open_moves = Storage::new(cells.len())?;
        let predecessors = self.predecessors(sets, rows, &mut open_moves, work)?;
        let mut queue = Queue {
            predecessors,
            indices: Storage::new(cells.len())?,
            len: 0,
        };
        queue.push(Sentinel::Unknown as usize);
        queue.spread(cells, work, |_, _| UNKNOWN)?;
        for ending in [Sentinel::Won, Sentinel::Lost] {
            queue.push(ending as usize);
            if cells[ending as usize] == stuck {
                for index in (SENTINELS..cells.len()).filter(|&index| open_moves[index] == 0) {
                    cells[index] = stuck;
                    queue.push(index);
                }
            }
        }
        let open_moves = &mut *open_moves;
        queue.spread(cells, work, |index, successor| {
            open_moves[index] -= 1;
            match is_loss(successor) || open_moves[index] == 0 {
                true => <Outcome as Ranked>::before(successor),
                false => UNSOLVED,
            }
        })?;
        let drawn = cells.iter_mut().filter(|cell| **cell == UNSOLVED);
        let drawn = drawn.map(|cell| *cell = Outcome::DRAW.cell()).count();
        work.job().advance(drawn as u64)
    }

    /// Runs the moves twice: to count them, also from each cell into `moves`, and to list them.
    fn predecessors(
        &self,
        sets: &[&[i64]],
        rows: &Rows,
        moves: &mut [u32],
        work: &mut WorkCounter,
    ) -> Result<Predecessors> {
        let mut starts = Storage::new(moves.len() + 1)?;
        let (ends, mut total) = (&mut *starts, 0_u64);
        self.each_move(sets, rows, work, |from, to| {
            (moves[from], ends[to]) = (moves[from].wrapping_add(1), ends[to].wrapping_add(1));
            total += 1;
        })?;
        let bytes = bytes(moves.len() as u128, total.into());
        work.afford(bytes as u64, message!("what.call"))?;
        u32::try_from(total).map_err(|_| Error::out_of_memory(message!("what.call")))?;
        ends.iter_mut().fold(0, |before, end| {
            *end += before;
            *end
        });
        let mut all = Storage::new(total as usize)?;
        let listed = &mut *all;
        // Each list is written from its end, which so becomes its start.
        self.each_move(sets, rows, work, |from, to| {
            ends[to] -= 1;
            listed[ends[to] as usize] = from as u32;
        })?;
        Ok(Predecessors { starts, all })
    }

    /// Visits every move, with the indices of the cells that it leads from and to.
    fn each_move(
        &self,
        sets: &[&[i64]],
        rows: &Rows,
        work: &mut WorkCounter,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        let mut visit = |from, to: usize| {
            if to != Sentinel::NoMove as usize {
                visit(from, to);
            }
        };
        self.each_targets(sets, rows, MAX_COLUMNS, work, |targets, place, len| {
            for plane in 0..place.planes {
                let own = (0..len).map(|lane| place.index(lane, plane));
                if !targets.are_columns {
                    for (lane, from) in own.enumerate() {
                        targets.of(lane, plane).for_each(|to| visit(from, to));
                    }
                    continue;
                }
                for (column, _) in targets.columns_of(plane) {
                    zip(own.clone(), column).for_each(|(from, &to)| visit(from, to as usize));
                }
            }
            Ok(())
        })
    }
}

/// The cells that are solved, and whose predecessors are still to hear of it.
struct Queue {
    predecessors: Predecessors,
    indices: Storage,
    len: usize,
}

impl Queue {
    fn push(&mut self, index: usize) {
        self.indices[self.len] = index as u32;
        self.len += 1;
    }

    /// Empties the queue. `follow` gives an unsolved cell, from its index and one more successor.
    #[inline(always)]
    fn spread(
        &mut self,
        cells: &mut [u32],
        work: &mut WorkCounter,
        mut follow: impl FnMut(usize, u32) -> u32,
    ) -> Result<()> {
        let (indices, all) = (&mut *self.indices, &*self.predecessors.all);
        let (mut done, mut len) = (0, std::mem::take(&mut self.len));
        while done < len {
            let solved = indices[done] as usize;
            for &index in &all[self.predecessors.of(solved)] {
                if cells[index as usize] == UNSOLVED {
                    cells[index as usize] = follow(index as usize, cells[solved]);
                    indices[len] = index;
                    len += usize::from(cells[index as usize] != UNSOLVED);
                }
            }
            done += 1;
            if done % CELLS_PER_REPORT == 0 {
                work.job().advance(CELLS_PER_REPORT as u64)?;
            }
        }
        work.job().advance((done % CELLS_PER_REPORT) as u64)
    }
}
