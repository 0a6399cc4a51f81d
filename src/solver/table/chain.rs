//! Solving the cells of a batch in order.
//!
//! A cell may depend on the one just before it, so the speed is that of this chain. All else is kept
//! out of it: the previous cell stays in a register, and moves that lead before the batch have been
//! [seen](super::sight) already.

use std::iter::zip;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::access::{Cells, Place};
use super::sight::Sight;
use super::targets::Indices;
use super::{Sentinel, Targets};
use crate::solver::columns::{MAX_LANES, Ramp};
use crate::value::LeastMissing;
use crate::value::cell::{UNKNOWN, UNSOLVED, Value};

type Columns<'c> = SmallVec<[&'c Indices; 8]>;

static NO_MOVES: Indices = [Sentinel::NoMove as i32; MAX_LANES];

pub struct Chain<'a, V: Value> {
    pub cells: Cells<'a>,
    pub targets: &'a Targets<'a>,
    pub sight: &'a Sight<V>,
    pub place: Place,
    pub lanes: Range<usize>,
    /// The cell of a position without a move.
    pub stuck: u32,
}

impl<V: Value> Chain<'_, V> {
    /// For a table of one plane, whose `near` columns have not been seen.
    pub fn one_plane(&self, near: &[usize]) {
        let (successors, written) = (self.targets.successors, &self.targets.written);
        let (mut columns, mut is_elsewhere) = (Columns::new(), None);
        for &number in near {
            let column = self.targets.column(number);
            if Some(number) == successors.neighbour {
                let [flags, others] = [0, 1].map(|extra| successors.columns.len() + extra);
                is_elsewhere = Some(written.padded_output(flags));
                if !is_no_move(written.ramp(others)) {
                    columns.push(written.padded_output(others));
                }
            } else if !is_no_move(column.ramp) {
                columns.push(column.indices);
            }
        }
        // The shortest move has to wait longest for its cell, so it is looked at last.
        let middle = self.lanes.start.midpoint(self.lanes.end);
        columns.sort_unstable_by_key(|column| column[middle].max(column[middle.saturating_sub(1)]));
        // With their number a constant, the loop over the columns is unrolled.
        macro_rules! unrolled {
            ($($count:literal)*) => {
                match columns.len() {
                    $(..=$count => self.follow(padded::<$count>(&columns), is_elsewhere),)*
                    _ => self.follow(&columns[..], is_elsewhere),
                }
            };
        }
        unrolled!(1 2 3 4 6);
    }

    #[inline(never)] // Its loops are the hot ones, and need all the registers.
    fn follow<'c>(&self, columns: impl AsRef<[&'c Indices]>, is_elsewhere: Option<&Indices>) {
        let (cells, ahead, columns) = (self.cells, &self.sight.seen[0], columns.as_ref());
        let first = self.place.index(self.lanes.start, 0);
        let lanes = zip(
            self.lanes.start..MAX_LANES,
            &cells.all[first..][..self.lanes.len()],
        );
        let Some(is_elsewhere) = is_elsewhere else {
            for (lane, own) in lanes {
                let seen = Self::see_columns(cells, ahead[lane], columns, lane);
                own.store(self.conclude(seen, lane, 0), Relaxed);
            }
            return;
        };
        let mut previous = cells.all[first - 1].load(Relaxed);
        for (lane, own) in lanes {
            let seen = Self::see_columns(cells, ahead[lane], columns, lane);
            // With all its bits set, the previous cell is no move.
            let seen = V::see(seen, previous | is_elsewhere[lane].cast_unsigned());
            previous = self.conclude(seen, lane, 0);
            own.store(previous, Relaxed);
        }
    }

    /// For several planes, whose `near` columns have not been seen.
    #[inline(never)]
    pub fn plane_by_plane(&self, near: &[usize]) {
        let (cells, seen) = (self.cells, &self.sight.seen);
        let mut planes: SmallVec<[_; 4]> = seen.iter().map(|seen| (seen, Columns::new())).collect();
        for (plane, (_, columns)) in planes.iter_mut().enumerate() {
            let all = near.iter().map(|&number| self.targets.column(number));
            columns.extend(
                all.filter(|one| one.users.has(plane))
                    .map(|one| one.indices),
            );
        }
        let planes: SmallVec<[_; 8]> = (planes.iter())
            .map(|(ahead, columns)| (*ahead, &columns[..]))
            .collect();
        let planes = &planes[..];
        for lane in self.lanes.start..self.lanes.end.min(MAX_LANES) {
            for (plane, &(ahead, columns)) in planes.iter().enumerate() {
                let seen = (columns.iter()).fold(ahead[lane], |seen, column| {
                    V::see(seen, cells.get(column[lane]))
                });
                let cell = self.conclude(seen, lane, plane);
                cells.all[self.place.index(lane, plane)].store(cell, Relaxed);
            }
        }
    }

    /// For moves in loops, or too many columns. None of them has been seen.
    pub fn position_by_position(&self, missing: &mut LeastMissing) {
        let cells = self.cells;
        for lane in self.lanes.clone() {
            for plane in 0..self.place.planes {
                let targets = self
                    .targets
                    .of(lane, plane)
                    .map(|index| cells.get(index as i32));
                let cell = match V::of_many(targets, self.stuck, missing) {
                    UNSOLVED => V::of_many(self.solved(lane, plane), self.stuck, missing),
                    cell => cell,
                };
                cells.all[self.place.index(lane, plane)].store(cell, Relaxed);
            }
        }
    }

    /// The same, for values whose best successor is the least cell. A list that carries on the
    /// last lane's is read from where that one ended.
    pub fn list_by_list(&self) {
        let (cells, targets) = (self.cells, self.targets);
        let planes = &targets.successors.planes;
        let mut last_lists = vec![(0..0, V::NOTHING); targets.successors.loops.len()];
        for lane in self.lanes.clone() {
            for (plane, moves) in planes.iter().enumerate() {
                let mut best = V::NOTHING;
                for &(column, _) in &moves.columns {
                    best = V::see(best, cells.get(targets.written.output(column)[lane]));
                }
                for &number in &moves.loops {
                    let ((all, span), last) = (targets.list(number, lane), &mut last_lists[number]);
                    let (from, mut seen) =
                        match span.start == last.0.start && span.end >= last.0.end {
                            true => (last.0.end, last.1),
                            false => (span.start, V::NOTHING),
                        };
                    let (fours, rest) = all[from..span.end].as_chunks::<4>();
                    for &four in fours {
                        seen = V::see_four(seen, cells.get_four(four));
                    }
                    for &index in rest {
                        seen = V::see(seen, cells.get(index));
                    }
                    (*last, best) = ((span, seen), V::join(best, seen));
                }
                let cell = self.conclude(best, lane, plane);
                cells.all[self.place.index(lane, plane)].store(cell, Relaxed);
            }
        }
    }

    #[inline(always)]
    fn see_columns(cells: Cells, mut seen: V::Seen, columns: &[&Indices], lane: usize) -> V::Seen {
        let (fours, rest) = columns.as_chunks::<4>();
        for [a, b, c, d] in fours {
            seen = V::see_four(seen, cells.get_four([a[lane], b[lane], c[lane], d[lane]]));
        }
        for column in rest {
            seen = V::see(seen, cells.get(column[lane]));
        }
        seen
    }

    #[inline(always)]
    fn conclude(&self, seen: V::Seen, lane: usize, plane: usize) -> u32 {
        match V::usual(seen) {
            Some(cell) => cell,
            None => self.conclude_patiently(seen, lane, plane),
        }
    }

    /// For a position that has no move, or a successor that is unknown or not yet solved.
    #[cold]
    #[inline(never)]
    fn conclude_patiently(&self, seen: V::Seen, lane: usize, plane: usize) -> u32 {
        match V::conclude(seen, self.stuck) {
            UNSOLVED => V::conclude(
                self.solved(lane, plane).fold(V::NOTHING, V::see),
                self.stuck,
            ),
            cell => cell,
        }
    }

    /// The successors of a cell. Another thread may be at work on an earlier cell, which is waited
    /// for. A later one means that a move has gone the wrong way.
    fn solved(&self, lane: usize, plane: usize) -> impl Iterator<Item = u32> {
        (self.targets.of(lane, plane)).map(move |index| {
            match self.place.precedes(index, lane, plane) {
                true => self.cells.wait_for(index),
                false => UNKNOWN,
            }
        })
    }
}

fn is_no_move(ramp: Option<Ramp<i32>>) -> bool {
    ramp.is_some_and(|ramp| (ramp.first, ramp.step) == (Sentinel::NoMove as i32, 0))
}

/// The same columns, after as many without a move as make `N`.
fn padded<'c, const N: usize>(columns: &[&'c Indices]) -> [&'c Indices; N] {
    let mut padded = [&NO_MOVES; N];
    padded[N - columns.len()..].copy_from_slice(columns);
    padded
}
