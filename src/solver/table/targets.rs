//! The cells that the moves from a batch of positions lead to.
//!
//! A move that is written out gives one *column*, with the index of a cell for each position. Loops
//! give a column for each [turn](super::turns), or else a [list](super::lists) for each position.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::Successors;
use super::lists::Lists;
use super::successors::Planes;
use super::turns::{Counts, Turns};
use crate::Result;
use crate::runtime::WorkCounter;
use crate::solver::columns::{Batch, List, MAX_LANES, Machine, Ramp};

/// The fewest lanes in a part of a batch.
const LEAST_PART: usize = 48;

type Parts = SmallVec<[Range<usize>; 4]>;

/// An index for each lane, followed by some that mean nothing.
pub type Indices = [i32; MAX_LANES];

#[derive(Clone, Copy)]
pub struct Column<'a> {
    /// Those of a ramp are missing until they are [written](Targets::write_ramps).
    pub indices: &'a Indices,
    pub ramp: Option<Ramp<i32>>,
    /// A ramp that the indices are likely to follow where they are not sentinels.
    pub mostly: Option<Ramp<i32>>,
    /// The planes that have this move.
    pub users: Planes,
}

pub struct Targets<'s> {
    pub successors: &'s Successors,
    /// Gives the columns of the moves that are written out.
    pub written: Machine<'s>,
    loops: Vec<LoopMachines<'s>>,
    turns: Turns,
    /// The most columns that a batch may be given as.
    max_columns: usize,
    /// Whether all the moves of this batch are columns, and no more than that many.
    pub are_columns: bool,
    has_written_ramps: bool,
    len: usize,
}

struct LoopMachines<'s> {
    /// Counts the turns of the outermost loop.
    counter: Machine<'s>,
    /// Gives the cells of one turn.
    of_turn: Machine<'s>,
    lists: Lists<'s>,
}

impl<'s> Targets<'s> {
    pub fn new(successors: &'s Successors, max_columns: usize) -> Self {
        let loops = successors.loops.iter().map(|moves| LoopMachines {
            counter: Machine::new(&moves.programs[0]),
            of_turn: Machine::new(&moves.programs[1]),
            lists: Lists::new(moves, successors.inputs),
        });
        let mut written = Machine::new(&successors.program);
        if successors.may_be_columns(max_columns) {
            written.pad_outputs();
        }
        Self {
            successors,
            written,
            loops: loops.collect(),
            turns: Turns::default(),
            max_columns,
            are_columns: false,
            has_written_ramps: false,
            len: 0,
        }
    }

    /// Finds the targets of a `batch`.
    pub fn find(&mut self, batch: &Batch, lists: &[List], work: &mut WorkCounter) -> Result<()> {
        self.count_turns(batch, lists);
        self.find_part(batch, 0..batch.len(), lists, work)
    }

    /// Counts the turns of the loops in a `batch`, and cuts it into the parts that are best taken
    /// apart: where one end has far more turns than the other, only that end is listed.
    pub fn parts(&mut self, batch: &Batch, lists: &[List]) -> Parts {
        self.count_turns(batch, lists);
        let mut parts = Parts::new();
        match batch.only_run().is_some() && !self.loops.is_empty() {
            true => self.cut(0..batch.len(), &mut parts),
            false => parts.push(0..batch.len()),
        }
        parts
    }

    fn cut(&self, lanes: Range<usize>, parts: &mut Parts) {
        let middle = lanes.start.midpoint(lanes.end);
        let halves = [lanes.start..middle, middle..lanes.end];
        let pays = lanes.len() >= 2 * LEAST_PART
            && !self.would_be_columns(lanes.clone())
            && (halves.iter()).any(|half| self.would_be_columns(half.clone()));
        match pays {
            true => halves.into_iter().for_each(|half| self.cut(half, parts)),
            false => parts.push(lanes),
        }
    }

    fn count_turns(&mut self, batch: &Batch, lists: &[List]) {
        (self.loops.iter_mut()).for_each(|one| one.counter.run(batch, lists));
    }

    fn would_be_columns(&self, lanes: Range<usize>) -> bool {
        if !self.successors.may_be_columns(self.max_columns) {
            return false;
        }
        let (mut columns, mut gain) = (self.successors.columns.len(), 0);
        for one in &self.loops {
            let counts = Counts::of(&one.counter.output(0)[lanes.clone()]);
            (columns, gain) = (columns + counts.most as usize, gain + counts.gain());
        }
        columns <= self.max_columns && gain >= 0
    }

    /// Finds the targets of a `part`, which is these `lanes` of the batch that has been cut.
    pub fn find_part(
        &mut self,
        part: &Batch,
        lanes: Range<usize>,
        lists: &[List],
        work: &mut WorkCounter,
    ) -> Result<()> {
        self.written.run_leaving_ramps(part, lists);
        self.are_columns = self.would_be_columns(lanes.clone());
        (self.len, self.turns.len, self.has_written_ramps) = (part.len(), 0, false);
        for (one, moves) in zip(&mut self.loops, &self.successors.loops) {
            let counts = &one.counter.output(0)[lanes.clone()];
            match self.are_columns {
                true => (self.turns).add(moves, &mut one.of_turn, part, Counts::of(counts), lists),
                false => one.lists.run(part, counts, lists, work)?,
            }
        }
        let operations = 4 + self.successors.program.len() + 4 * self.turns.len;
        work.spend_freely((part.len() * operations) as u64 / 64)
    }

    pub fn write_ramps(&mut self) {
        if !std::mem::replace(&mut self.has_written_ramps, true) {
            self.written.write_ramps();
            self.turns.write_ramps(self.len);
        }
    }

    /// How many columns there are: first those written out, and then the turns.
    pub fn columns(&self) -> usize {
        self.successors.columns.len() + self.turns.len
    }

    /// For a batch whose moves [are columns](Self::are_columns).
    #[inline(always)]
    pub fn column(&self, number: usize) -> Column<'_> {
        match self.successors.columns.get(number) {
            Some(&users) => Column {
                indices: self.written.padded_output(number),
                ramp: self.written.ramp(number),
                mostly: self.written.mostly(number),
                users,
            },
            None => self.turns.column(number - self.successors.columns.len()),
        }
    }

    /// Whether every move leads before its own cell, in one plane whose lanes begin at `first`.
    pub fn lead_back(&self, first: usize) -> bool {
        let (first, last) = (first as i32, self.len - 1);
        (0..self.columns())
            .map(|number| self.column(number))
            .all(|column| match column.ramp {
                Some(ramp) => ramp.first < first && ramp.at(last) < first + last as i32,
                None => {
                    dispatch!(Level::new(), _ => furthest_ahead(&column.indices[..=last])) < first
                }
            })
    }

    /// The columns of one `plane`, each with its shift. The ramps must have been written.
    pub fn columns_of(&self, plane: usize) -> SmallVec<[(&[i32], usize); 16]> {
        let written = self.successors.planes[plane].columns.iter();
        let turns = self.turns.columns().filter(|turn| turn.users.has(plane));
        (written.map(|&(number, shift)| (self.written.output(number), shift)))
            .chain(turns.map(|turn| (&turn.indices[..self.len], 0)))
            .collect()
    }

    /// The indices of the cells after the moves of one loop, and where those of a `lane` lie.
    #[inline(always)]
    pub fn list(&self, number: usize, lane: usize) -> (&[i32], Range<usize>) {
        let Lists { cells, spans, .. } = &self.loops[number].lists;
        (cells, spans[lane].clone())
    }

    /// The most cells that one position of the batch can have.
    pub fn most_moves(&self) -> usize {
        self.columns() + (self.loops.iter().map(|one| one.lists.cells.len())).sum::<usize>()
    }

    /// The index of the cell after each move from one `lane`, in one `plane`.
    #[inline(always)]
    pub fn of(&self, lane: usize, plane: usize) -> impl Iterator<Item = usize> {
        let moves = &self.successors.planes[plane];
        let written = (moves.columns.iter())
            .map(move |&(number, shift)| self.written.output(number)[lane] + shift as i32);
        let turns = self
            .turns
            .columns()
            .filter(move |turn| turn.users.has(plane));
        let loops = if self.are_columns {
            &[]
        } else {
            &moves.loops[..]
        };
        let listed = loops.iter().flat_map(move |&number| {
            let (cells, span) = self.list(number, lane);
            cells[span].iter().copied()
        });
        (written
            .chain(turns.map(move |turn| turn.indices[lane]))
            .chain(listed))
        .map(|index| index.cast_unsigned() as usize)
    }
}

/// The most by which an index exceeds its lane.
#[inline(always)]
fn furthest_ahead(indices: &[i32]) -> i32 {
    let lanes = zip(0..indices.len() as i32, indices);
    lanes.fold(i32::MIN, |most, (lane, &index)| most.max(index - lane))
}
