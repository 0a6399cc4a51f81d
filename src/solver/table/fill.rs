//! Solving the cells of a table in order, a batch at a time.
//!
//! Threads take the next piece of the table in turn. One that needs a cell of an earlier piece
//! waits for it, so they cross the table as a wave, each a little behind the last. They cannot
//! [guess](super::guess), so one thread keeps the table for as long as its guesses outrun them.

use std::iter::zip;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use super::access::{Access, Cells, Place};
use super::fold::Folder;
use super::mirror::Mirror;
use super::region::Layout;
use super::{Plan, Rows, SENTINELS, Targets};
use crate::runtime::{WorkCounter, product};
use crate::solver::columns::Batch;
use crate::value::cell::{UNSOLVED, Value};
use crate::{Error, Job, Result};

/// A table of fewer steps is not worth a second thread.
const PARALLEL_FROM: u128 = 400_000;
/// The lanes of a piece, in a table that is one row.
const PIECE: u64 = 512;
/// About how many times faster a cell is guessed than solved in order.
const GUESSING_GAIN: usize = 3;

impl Plan {
    pub(super) fn fill<V: Value>(
        &self,
        sets: &[&[i64]],
        rows: &Rows,
        [cells, degrees]: [&mut [u32]; 2],
        stuck: u32,
        work: &mut WorkCounter,
    ) -> Result<()> {
        let threads = match self.size(rows).steps >= PARALLEL_FROM {
            true => work.job().threads().min(self.useful_threads(rows)),
            false => 1,
        };
        let (job, next) = (work.job(), AtomicUsize::new(0));
        let next_piece = || self.piece(rows, next.fetch_add(1, Relaxed));
        let (all_rows, all_lanes) = (0..rows.firsts.len(), 0..self.lanes_per_row());
        let in_vectors = self.region.layout == Layout::InVectors;
        if threads > 1 && (in_vectors || Folder::<V>::may_guess(self)) {
            touch_pages(cells, threads, job)?;
        }
        // Threads share cells one at a time, and cannot load vectors of them.
        if threads == 1 || in_vectors {
            let mut filler = Filler::<V>::new(self, Access::Alone { cells, degrees }, stuck);
            return filler.fill(sets, rows, all_rows, all_lanes, work);
        }
        if threads <= GUESSING_GAIN && Folder::<V>::may_guess(self) {
            let access = Access::Alone { cells, degrees };
            let mut filler = Filler::<V>::new(self, access, stuck);
            let trial = rows.positions as usize * self.lanes_per_position() as usize / 16;
            while filler.solved < trial || filler.outruns(threads) {
                let Some((some, lanes)) = next_piece() else {
                    return Ok(());
                };
                filler.fill(sets, rows, some, lanes, work)?;
            }
        }
        let has_stopped = AtomicBool::new(false);
        let cells = Cells::new(cells, degrees, &has_stopped);
        job.for_each(
            threads,
            0..threads,
            || (),
            |(), _| {
                let mut filler = Filler::<V>::new(self, Access::Shared(cells), stuck);
                let work = &mut WorkCounter::unlimited(job);
                let mut pieces = std::iter::from_fn(next_piece);
                (pieces.try_for_each(|(some, lanes)| filler.fill(sets, rows, some, lanes, work)))
                    .inspect_err(|_: &Error| has_stopped.store(true, Relaxed))
            },
        )
    }

    /// The rows and lanes of a piece: all the rows with one first coordinate, or else a stretch of
    /// the only row.
    fn piece(&self, rows: &Rows, number: usize) -> Option<(Range<usize>, Range<u64>)> {
        let end = self.lanes_per_row();
        if let Some(axis) = self.region.leading().first() {
            let len = (self.region.rows() / axis.len()) as usize;
            let some = number * len..(number + 1) * len;
            return (some.start < rows.firsts.len()).then_some((some, 0..end));
        }
        let len = (PIECE / self.moves.div_ceil(64).max(1) as u64).max(1);
        let first = rows.firsts[0] as u64 * self.lanes_per_position() + number as u64 * len;
        (first < end).then(|| (0..1, first..end.min(first + len)))
    }

    /// Visits the targets of the whole table, a batch at a time, with where its cells lie and its
    /// number of lanes. A batch has up to `max_columns` columns, whose ramps are written.
    pub(super) fn each_targets(
        &self,
        sets: &[&[i64]],
        rows: &Rows,
        max_columns: usize,
        work: &mut WorkCounter,
        mut visit: impl FnMut(&Targets, Place, usize) -> Result<()>,
    ) -> Result<()> {
        let mut targets = Targets::new(&self.successors, max_columns);
        let mut batch = self.successors.batch(self.moves);
        let (lists, place) = (rows.lists(), self.place(rows));
        let mut process = |batch: &Batch, first: usize| {
            targets.find(batch, &lists, work)?;
            targets.write_ramps();
            visit(&targets, Place { first, ..place }, batch.len())
        };
        let (all_rows, all_lanes) = (0..rows.firsts.len(), 0..self.lanes_per_row());
        self.each_batch(sets, rows, all_rows, all_lanes, &mut batch, &mut process)
    }

    /// Visits those of the `lanes` that are stored, in `some` of the rows: a batch at a time, with
    /// the index of its first cell.
    fn each_batch(
        &self,
        sets: &[&[i64]],
        rows: &Rows,
        some: Range<usize>,
        lanes: Range<u64>,
        batch: &mut Batch,
        visit: &mut impl FnMut(&Batch, usize) -> Result<()>,
    ) -> Result<()> {
        let (region, per_position) = (&self.region, self.lanes_per_position());
        let cells_per_lane = region.position_stride() / per_position as usize;
        let mut process = |batch: &Batch| {
            // The inputs begin with the lane within its row, and end with the row's base.
            let (inputs, _) = batch.runs().next().unwrap_or((&[0], 0));
            let lane = inputs[inputs.len() - 1] * per_position as i64 + inputs[0];
            visit(batch, SENTINELS + lane as usize * cells_per_lane)
        };
        let lengths: SmallVec<[_; 4]> = region
            .leading()
            .iter()
            .map(|axis| axis.len() as usize)
            .collect();
        let (mut places, per_set) = (lengths.clone(), region.rows() as usize);
        product::unravel((some.start % per_set) as u128, &lengths, &mut places);
        let (mut inputs, mut set) = (
            vec![0; 4 + self.unknowns.len() + places.len()],
            some.start / per_set,
        );
        for row in some {
            let start = lanes.start.max(rows.firsts[row] as u64 * per_position);
            if start < lanes.end && (!region.shares_rows || places.is_sorted()) {
                let (of_set, of_row) = inputs.split_at_mut(2 + self.unknowns.len());
                (of_set[0], of_set[of_set.len() - 1]) = (start as i64, (set * per_set) as i64);
                zip(&mut of_set[1..], sets[set]).for_each(|(input, &value)| *input = value);
                zip(&mut *of_row, &places).for_each(|(input, &place)| *input = place as i64);
                of_row[places.len()..].copy_from_slice(&[rows.firsts[row], rows.bases[row]]);
                batch.add(&inputs, lanes.end - start, &mut process)?;
            }
            set += usize::from(product::advance(&lengths, &mut places).is_none());
        }
        batch.flush(&mut process)
    }

    /// How the cells of a batch lie, but for the first.
    fn place(&self, rows: &Rows) -> Place {
        Place {
            first: 0,
            planes: self.successors.planes.len(),
            lane_stride: self.region.position_stride() / self.lanes_per_position() as usize,
            plane_stride: rows.plane_stride as usize,
        }
    }

    /// How many threads the shape of the table can keep busy.
    fn useful_threads(&self, rows: &Rows) -> usize {
        let pieces = self.region.leading().first().map_or(1, |axis| axis.len());
        match (rows.firsts.len() as u128 == self.region.rows(), pieces) {
            (false, _) => 1,
            (true, 1) if self.region.heaps > 1 => 1,
            // Along one row only the moves are found in parallel, while one thread folds.
            (true, 1) => 1 + usize::from(self.successors.has_loops()),
            (true, _) => (rows.positions / pieces / u128::from(PIECE)).clamp(1, 1024) as usize,
        }
    }

    fn lanes_per_position(&self) -> u64 {
        if self.has_written_planes {
            1
        } else {
            self.region.planes() as u64
        }
    }

    pub(super) fn lanes_per_row(&self) -> u64 {
        self.region.last().len() as u64 * self.lanes_per_position()
    }
}

/// The system clears a page when it is first written. That much can be done on all threads.
fn touch_pages(cells: &mut [u32], threads: usize, job: &Job) -> Result<()> {
    const PAGE: usize = 1 << 10;
    let pieces = cells[SENTINELS..].chunks_mut(1 << 20);
    job.for_each(
        threads,
        pieces,
        || (),
        |(), piece| {
            piece
                .iter_mut()
                .step_by(PAGE)
                .for_each(|cell| *cell = UNSOLVED);
            Ok(())
        },
    )
}

struct Filler<'a, V: Value> {
    plan: &'a Plan,
    batch: Batch,
    folder: Folder<'a, V>,
    /// In lanes.
    solved: usize,
}

impl<'a, V: Value> Filler<'a, V> {
    fn new(plan: &'a Plan, access: Access<'a>, stuck: u32) -> Self {
        Self {
            plan,
            batch: plan.successors.batch(plan.moves),
            folder: Folder::new(plan, access, stuck),
            solved: 0,
        }
    }

    /// Whether so many `threads` would have taken longer without guessing.
    fn outruns(&self, threads: usize) -> bool {
        let in_order = self.solved - self.folder.guessed;
        // Threads lose about a fifth of their time in waiting.
        4 * threads * (self.folder.guessed + GUESSING_GAIN * in_order)
            < 5 * GUESSING_GAIN * self.solved
    }

    /// Fills those of the `lanes` that are stored, in `some` of the rows.
    fn fill(
        &mut self,
        sets: &[&[i64]],
        rows: &Rows,
        mut some: Range<usize>,
        lanes: Range<u64>,
        work: &mut WorkCounter,
    ) -> Result<()> {
        let plan = self.plan;
        for row in some.clone().take_while(|_| plan.mirrors_rows) {
            let Some(mirror) = Mirror::of(plan, rows, row) else {
                continue;
            };
            self.solve(sets, rows, some.start..row, lanes.clone(), work)?;
            mirror.copy(plan, rows, self.folder.cells());
            let copied = mirror.twins.len() as u64 * plan.region.planes() as u64;
            work.job().advance(copied)?;
            let rest = mirror.diagonal as u64 * plan.lanes_per_position()..lanes.end;
            self.solve(sets, rows, row..row + 1, rest, work)?;
            some.start = row + 1;
        }
        self.solve(sets, rows, some, lanes, work)
    }

    fn solve(
        &mut self,
        sets: &[&[i64]],
        rows: &Rows,
        some: Range<usize>,
        lanes: Range<u64>,
        work: &mut WorkCounter,
    ) -> Result<()> {
        let Self {
            plan,
            batch,
            folder,
            solved,
        } = self;
        let (lists, mut unreported) = (rows.lists(), 0);
        let place = plan.place(rows);
        let cells_per_lane =
            plan.region.cells_per_position() as usize / plan.lanes_per_position() as usize;
        let mut process = |batch: &Batch, first: usize| {
            folder.solve(batch, Place { first, ..place }, &lists, work)?;
            *solved += batch.len();
            unreported += batch.len() * cells_per_lane;
            match unreported >= 1 << 14 {
                true => work.job().advance(std::mem::take(&mut unreported) as u64),
                false => Ok(()),
            }
        };
        plan.each_batch(sets, rows, some, lanes, batch, &mut process)?;
        work.job().advance(unreported as u64)
    }
}
