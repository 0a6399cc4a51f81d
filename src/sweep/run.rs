//! Getting one kind of answer for many sets, on many threads.

use std::ops::Range;

use super::Sweep;
use super::reader::{NEAR, Reader, Reading};
use super::starts::Starts;
use crate::notation::Query;
use crate::runtime::{Purpose, SharedMemory, WorkCounter};
use crate::solver::Methods;
use crate::solver::graph::bounds::{Horizon, NO_HORIZON};
use crate::solver::table::{Plan, Rows, Table, Wanted};
use crate::value::cell::Value;
use crate::{Job, Result, message};

/// Fewer starts than this in all are not worth a second thread, unless the sets are many.
const PARALLEL_FROM: u64 = 2048;
/// Fewer starts of one heap take less time to search than a table takes to plan.
const FEW_STARTS: u128 = 16;
/// Small games share a table of about this many cells, which stays in the cache.
const SHARED_CELLS: u128 = 1 << 16;
/// A game of more steps is planned on its own, with its unknowns as constants.
const MAX_SHARED_STEPS: u128 = 200_000;

/// What a sweep finds out, and the arrays in which it writes that. They start out as zeros.
pub(super) trait Answer: Sync {
    /// What a table holds for it.
    type Value: Value;
    /// Some of the arrays' items, in a row.
    type Part<'p>: Send;
    const WANTED: Wanted;

    /// The items that each set takes, if that is not one for each start.
    fn items_per_set(&self) -> Option<usize> {
        None
    }

    fn chunks<'p>(
        part: &'p mut Self::Part<'_>,
        len: usize,
    ) -> impl Iterator<Item = Self::Part<'p>> + Send;

    /// How far ahead a search would have to look; `None` if no table can give this answer.
    fn horizon(&self) -> Option<Horizon> {
        Some(NO_HORIZON)
    }

    /// The query to read from a table for each start, in place of its cell.
    fn query(&self) -> Option<&Query> {
        None
    }

    /// Whether a search of a `set` would take longer than a table of so many `steps`, although it
    /// has few starts.
    fn is_search_longer(
        &self,
        _: &Sweep,
        _set: u128,
        _steps: u128,
        _: &mut WorkCounter,
    ) -> Result<bool> {
        Ok(false)
    }

    /// Solves a table with these `rows`, which were found for the same `sets`.
    fn solve(
        &self,
        plan: &Plan,
        sets: &[&[i64]],
        rows: Rows,
        work: &mut WorkCounter,
    ) -> Result<Table<Self::Value>> {
        plan.solve(sets.iter().copied(), rows, work)
    }

    /// Writes what has been read for some starts.
    fn write(
        &self,
        part: &mut Self::Part<'_>,
        reading: Reading,
        work: &mut WorkCounter,
    ) -> Result<()>;

    /// Writes the `items` of starts at which the game has ended, if those are not zeros.
    fn write_endings(&self, _part: &mut Self::Part<'_>, _items: Range<usize>) {}

    /// The plain way: writes all the items of one set, start by start.
    fn search(
        &self,
        part: &mut Self::Part<'_>,
        starts: &mut Starts,
        work: &mut WorkCounter,
    ) -> Result<()>;
}

impl Sweep<'_> {
    /// Fills `whole` for some `sets`. It takes `bytes` already; threads share what it and the axes
    /// leave of the budget, and a set that needs more runs again alone.
    pub(super) fn answer<A: Answer>(
        &self,
        answer: &A,
        sets: Range<u128>,
        mut whole: A::Part<'_>,
        bytes: usize,
        job: &Job,
    ) -> Result<Methods> {
        let (count, starts) = ((sets.end - sets.start) as u64, self.starts() as u64);
        let (room, methods) = (self.room(bytes, job)?, Methods::default());
        let stride = answer.items_per_set().unwrap_or(starts as usize).max(1);
        job.announce(starts.saturating_mul(count));
        if count == 1 {
            let whole_job = job.within(room);
            let work = &mut WorkCounter::for_task(&whole_job, job);
            return (self.answer_set(answer, sets.start, &mut whole, &methods, job, work))
                .map(|()| methods);
        }
        let is_large = starts.saturating_mul(count) >= PARALLEL_FROM || count >= 64;
        let threads = if is_large {
            job.threads().min(count as usize)
        } else {
            1
        };
        let memory = SharedMemory::new(job, room, threads, Purpose::Search);
        let alone = |set, part: &mut A::Part<'_>| {
            memory.run(|work| self.answer_set(answer, set, part, &methods, job, work))
        };
        let Some((reader, together)) =
            self.shared_table(answer, count, room / threads as u64, threads, job)
        else {
            let mut tasks = sets.zip(A::chunks(&mut whole, stride));
            // Endless rules fail on the first set, and do so once if it has all the memory.
            if count >= 8 * threads as u64
                && let Some((set, mut part)) = tasks.next()
            {
                memory
                    .alone(|work| self.answer_set(answer, set, &mut part, &methods, job, work))?;
            }
            job.for_each(
                threads,
                tasks,
                || (),
                |(), (set, mut part)| alone(set, &mut part),
            )?;
            return Ok(methods);
        };
        methods.add(reader.plan.method());
        let firsts = (0..).map(|group: u128| sets.start + group * together as u128);
        let tasks = firsts.zip(A::chunks(&mut whole, stride * together));
        let steps = reader.plan.size_bound().steps + u128::from(starts / 16);
        let threads = if steps * u128::from(count) < 40_000 {
            1
        } else {
            threads
        };
        job.for_each(
            threads,
            tasks,
            || (),
            |(), (first, mut part)| {
                let some = first..sets.end.min(first + together as u128);
                let unknown =
                    memory.run(|work| reader.read(answer, some.clone(), &mut part, job, work))?;
                for (set, mut part) in some
                    .zip(A::chunks(&mut part, stride))
                    .filter(|(set, _)| unknown.contains(set))
                {
                    memory
                        .run(|work| self.search_set(answer, set, &mut part, &methods, job, work))?;
                }
                Ok(())
            },
        )?;
        Ok(methods)
    }

    /// What the budget leaves beside the axes and the `bytes` of the results.
    pub(super) fn room(&self, bytes: usize, job: &Job) -> Result<u64> {
        let bytes = bytes as u128
            + self
                .lengths
                .iter()
                .map(|&len| 8 * len as u128)
                .sum::<u128>();
        job.afford(bytes, message!("what.starts"))?;
        Ok(job.max_bytes() - bytes as u64)
    }

    /// A reader for all the sets at once, and how many of them to put in one table.
    fn shared_table<A: Answer>(
        &self,
        answer: &A,
        sets: u64,
        room: u64,
        threads: usize,
        job: &Job,
    ) -> Option<(Reader<'_>, usize)> {
        let reader = Reader::new(self, answer, None, None, job)?;
        let (size, work) = (reader.plan.size_bound(), WorkCounter::new(job));
        let is_small = size.steps <= MAX_SHARED_STEPS && size.bytes <= (room / 2).into();
        // With several heaps, most of a box usually needs no cells.
        let sparseness = self.start.heaps().pow(2) as u128;
        if !is_small || !reader.is_due(size.steps / sparseness, &work) {
            return None;
        }
        let together = (SHARED_CELLS * sparseness / size.cells.max(self.starts() / 4))
            .min(u128::from(room / 2) / size.bytes)
            .min(u128::from(sets) / (4 * threads as u128));
        Some((reader, together.max(1) as usize))
    }

    /// Whether the starts are so few that searching them may take less time than planning a table.
    fn has_few_starts(&self) -> bool {
        self.cells()
            .saturating_mul(self.start.heaps().pow(2) as u128)
            < FEW_STARTS
    }

    fn answer_set<A: Answer>(
        &self,
        answer: &A,
        set: u128,
        part: &mut A::Part<'_>,
        methods: &Methods,
        job: &Job,
        work: &mut WorkCounter,
    ) -> Result<()> {
        if self.has_few_starts() && answer.horizon().is_some_and(|horizon| horizon <= NEAR) {
            return self.search_set(answer, set, part, methods, job, work);
        }
        // Where ranges alone do not show the starts to be valid, each is checked first.
        let mut sides = None;
        if self.starts() > 0 && self.start_box(&self.ranges(Some(set))).is_none() {
            let starts = Starts::new(self, set, job, work)?;
            sides = starts
                .solver
                .planner()
                .game()
                .map(|(_, sides)| sides.to_vec());
        }
        if let Some(reader) = Reader::new(self, answer, Some(set), sides, job)
            && reader.read_if_due(answer, set, part, job, work)?
        {
            methods.add(reader.plan.method());
            return Ok(());
        }
        self.search_set(answer, set, part, methods, job, work)
    }

    fn search_set<A: Answer>(
        &self,
        answer: &A,
        set: u128,
        part: &mut A::Part<'_>,
        methods: &Methods,
        job: &Job,
        work: &mut WorkCounter,
    ) -> Result<()> {
        let mut starts = Starts::new(self, set, job, work)?;
        answer.search(part, &mut starts, work)?;
        methods.add_all(&starts.solver.methods);
        job.advance(starts.count() - starts.reported)
    }
}
