//! Solving a table for some sets, and reading their starts from it a batch at a time.
//!
//! Starts that run along the table's rows are copied from them. Any others, and any query that
//! looks past the start's own label, are compiled to a program.

mod by_rows;
mod by_terms;

use std::iter::zip;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use smallvec::SmallVec;

use self::by_rows::ByRows;
use self::by_terms::ByTerms;
use super::run::Answer;
use super::{Sweep, Values};
use crate::game::facts::Facts;
use crate::game::term::Interval;
use crate::runtime::{WorkCounter, product, try_collect};
use crate::solver::planner::{STEPS_PER_START, is_due};
use crate::solver::table::{Plan, Table, Wanted};
use crate::value::Outcome;
use crate::value::cell::UNKNOWN;
use crate::{Error, Job, Result};

/// The code of a start at which the game has ended.
pub const ENDED: i32 = 0;
/// The code of a start without a winner. It is greater than any other.
pub const OPEN: i32 = Outcome::DRAW.cell().cast_signed();
/// The code of a start at which a query holds.
pub const MARKED: i32 = 2;
/// What it costs to set a search up and see that it will not be short.
const STEPS_TO_SEARCH: u64 = 3000;
/// A search to this horizon is short.
pub const NEAR: u32 = 8;
/// The starts that one thread reads at a time. Their results fill whole huge pages.
const PIECE: usize = 1 << 21;

/// The values of the unknowns of the rules, in one set.
type Unknowns = SmallVec<[i64; 4]>;

/// What has been read for a batch of starts.
#[derive(Clone, Copy)]
pub struct Reading<'r> {
    /// The first set of the part.
    pub set: u128,
    /// The index in the part of the first start.
    pub at: usize,
    /// For each start: [`ENDED`], or else its cell as a signed number, or for a query [`MARKED`].
    /// In a table that has chances, it is the index of the cell.
    pub codes: &'r [i32],
    /// For each start, how many of its moves keep the win, if the table counts them.
    pub degrees: &'r [i32],
    /// The table's chances, if it has those.
    pub chances: &'r [u32],
}

/// Is told where each batch begins among the starts that are read, and its codes and degrees. At
/// the starts between batches the game has ended.
type Visit<'v> = &'v mut dyn FnMut(usize, &[i32], &[i32]) -> Result<()>;

/// Starts that differ only in the last axis.
struct Run<'r> {
    /// Counted from the first set of the table.
    set: usize,
    /// The places on the other axes of the starts.
    outer: &'r [usize],
    /// The places on the last.
    along: Range<usize>,
}

enum Way {
    Rows(ByRows),
    Terms(ByTerms),
}

pub struct Reader<'a> {
    pub plan: Plan,
    /// Whether every start is sure to get its answer.
    pub is_certain: bool,
    sweep: &'a Sweep<'a>,
    way: Way,
    /// Whether a search would have to look far ahead.
    looks_far: bool,
}

impl<'a> Reader<'a> {
    /// For one `set`, or for all. `sides` is the box round the starts, if ranges do not give one.
    pub(super) fn new<A: Answer>(
        sweep: &'a Sweep<'a>,
        answer: &A,
        set: Option<u128>,
        sides: Option<Vec<Interval>>,
        job: &Job,
    ) -> Option<Self> {
        let notation = sweep.family.notation().filter(|_| sweep.cells() > 0)?;
        let (ranges, horizon) = (sweep.ranges(set), answer.horizon()?);
        let sides = sides.or_else(|| sweep.start_box(&ranges))?;
        let mut facts = Facts::of(
            notation,
            sweep.start.heaps(),
            &sweep.rule_slots.pick(&ranges),
        )?;
        let extent = facts.extent(&sides)?;
        let wanted = Wanted {
            along: sweep.heap_along(),
            ..A::WANTED.within(job)
        };
        let plan = Plan::new(notation, &mut facts, &extent, wanted)?;
        if !wanted.is_ranked && plan.moves > 16 && facts.is_sum() {
            return None;
        }
        let copies_cells = answer.query().is_none() && !wanted.has_chances;
        let by_rows = copies_cells.then(|| ByRows::new(sweep, &plan, &sides));
        let (way, horizon, is_faultless) = match by_rows.flatten() {
            Some(by_rows) => (Way::Rows(by_rows), horizon, true),
            None => {
                let by_terms = ByTerms::new(sweep, &plan, &ranges, answer.query(), horizon)?;
                let (horizon, is_faultless) = (by_terms.horizon, by_terms.is_faultless);
                (Way::Terms(by_terms), horizon, is_faultless)
            }
        };
        Some(Self {
            is_certain: is_faultless && plan.is_certain(),
            plan,
            sweep,
            way,
            looks_far: horizon > NEAR,
        })
    }

    /// Whether a table of so many `steps` is likely to beat a search of one set's starts.
    pub fn is_due(&self, steps: u128, work: &WorkCounter) -> bool {
        let starts = u64::try_from(self.sweep.starts()).unwrap_or(u64::MAX);
        let setup = if self.looks_far { STEPS_TO_SEARCH } else { 0 };
        is_due(
            steps,
            starts.saturating_mul(STEPS_PER_START).saturating_add(setup),
            work,
        )
    }

    /// Answers for one `set`, and says whether it has done so.
    pub(super) fn read_if_due<A: Answer>(
        &self,
        answer: &A,
        set: u128,
        part: &mut A::Part<'_>,
        job: &Job,
        work: &mut WorkCounter,
    ) -> Result<bool> {
        let is_due =
            |steps, work: &mut WorkCounter| -> Result<bool> {
                Ok(self.is_due(steps, work)
                    || answer.is_search_longer(self.sweep, set, steps, work)?)
            };
        let mut attempt = || {
            let size = self.plan.size_of_rows();
            if !size.fits(0, work) || !is_due(size.steps, work)? {
                return Ok(false);
            }
            let rows = self.plan.rows_of_one_set(work)?;
            let size = self.plan.size(&rows);
            if !work.could_afford(size.bytes) || !size.fits(0, work) || !is_due(size.steps, work)? {
                return Ok(false);
            }
            let unknowns = self.unknowns_of(set..set + 1)?;
            let mut table = answer.solve(&self.plan, &[&unknowns[0]], rows, work)?;
            let mut read = |table: &Table<A::Value>, work: &mut WorkCounter| {
                let unanswered = self.read_table(answer, set, &unknowns, table, part, job, work)?;
                Ok::<_, Error>(unanswered.is_empty())
            };
            Ok(read(&table, work)?
                || self.plan.solve_again(&mut table, &[&unknowns[0]], work)? && read(&table, work)?)
        };
        match attempt() {
            // The system has less memory than the budget. The search may need less.
            Err(Error::Limit(_)) => Ok(false),
            done => done,
        }
    }

    /// Answers for some `sets`, and returns those for which the table could not.
    pub(super) fn read<A: Answer>(
        &self,
        answer: &A,
        sets: Range<u128>,
        part: &mut A::Part<'_>,
        job: &Job,
        work: &mut WorkCounter,
    ) -> Result<Vec<u128>> {
        let unknowns = self.unknowns_of(sets.clone())?;
        let rows = self.plan.rows(unknowns.iter().map(|set| &set[..]), work)?;
        let values = try_collect(unknowns.iter().map(|set| &set[..]))?;
        let table = answer.solve(&self.plan, &values, rows, work)?;
        self.read_table(answer, sets.start, &unknowns, &table, part, job, work)
    }

    fn unknowns_of(&self, sets: Range<u128>) -> Result<Vec<Unknowns>> {
        let (sweep, split) = (self.sweep, self.sweep.set_axes());
        let mut places = sweep.places(sets.start, 0);
        Ok(try_collect((0..(sets.end - sets.start) as usize).map(
            |_| {
                let slots = sweep.rule_slots.0.iter();
                let unknowns = slots
                    .map(|&slot| sweep.axes[slot].values.at(places[sweep.leader(slot)]))
                    .collect();
                product::advance(&sweep.lengths[..split], &mut places[..split]);
                unknowns
            },
        ))?)
    }

    #[expect(
        clippy::too_many_arguments,
        reason = "it joins a table, an answer and a job"
    )]
    fn read_table<A: Answer>(
        &self,
        answer: &A,
        set: u128,
        unknowns: &[Unknowns],
        table: &Table<A::Value>,
        part: &mut A::Part<'_>,
        job: &Job,
        work: &mut WorkCounter,
    ) -> Result<Vec<u128>> {
        let (starts, unanswered) = (self.sweep.starts() as usize, Mutex::new(Vec::new()));
        let read = |part: &mut A::Part<'_>, cells: Range<usize>, work: &mut WorkCounter| {
            let (first, count, mut written) = (cells.start, cells.len(), 0);
            let mut visit = |at: usize, codes: &[i32], degrees: &[i32]| {
                let is_unknown = |code: i32| code == UNKNOWN.cast_signed();
                if !self.is_certain
                    && codes
                        .iter()
                        .fold(false, |any, &code| any | is_unknown(code))
                {
                    let lanes = zip(first + at.., codes).filter(|&(_, &code)| is_unknown(code));
                    let mut sets = unanswered.lock().unwrap_or_else(PoisonError::into_inner);
                    sets.extend(lanes.map(|(cell, _)| set + (cell / starts) as u128));
                    sets.dedup();
                }
                answer.write_endings(part, written..at);
                written = at + codes.len();
                answer.write(
                    part,
                    Reading {
                        set,
                        at,
                        codes,
                        degrees,
                        chances: table.chances(),
                    },
                    work,
                )?;
                work.spend_freely(codes.len() as u64 / 16)
            };
            match &self.way {
                Way::Rows(by_rows) => by_rows.read(self.sweep, table, cells, &mut visit)?,
                Way::Terms(by_terms) => {
                    by_terms.read(self.sweep, table, unknowns, cells, &mut visit)?;
                }
            }
            answer.write_endings(part, written..count);
            Ok::<_, Error>(())
        };
        let count = unknowns.len() * starts;
        if count <= PIECE || answer.items_per_set().is_some() {
            read(part, 0..count, work)?;
            job.advance(count as u64)?;
        } else {
            let (whole, pieces) = (
                work.job(),
                zip((0..).step_by(PIECE), A::chunks(part, PIECE)),
            );
            whole.for_each(
                whole.threads(),
                pieces,
                || (),
                |(), (first, mut piece)| {
                    let cells = first..count.min(first + PIECE);
                    read(
                        &mut piece,
                        cells.clone(),
                        &mut WorkCounter::unlimited(whole),
                    )?;
                    job.advance(cells.len() as u64)
                },
            )?;
        }
        Ok(unanswered
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner))
    }
}

impl<'a> Sweep<'a> {
    /// The values on the last axis of the starts. Without any, there is one start all the same.
    fn last_values(&self) -> Values<'a> {
        self.axes[self.set_axes()..]
            .last()
            .map_or(Values::Range(0, 0, 1), |axis| axis.values)
    }

    /// The one heap that is the last axis of the starts itself.
    fn heap_along(&self) -> Option<usize> {
        let last = self
            .axes
            .len()
            .checked_sub(1)
            .filter(|&last| last >= self.set_axes())?;
        let heaps = self.plain_heaps()?.into_iter().enumerate();
        let along = heaps.filter(|(_, heap)| heap.axis() == Some(last));
        itertools::Itertools::exactly_one(along)
            .ok()
            .map(|(heap, _)| heap)
    }

    /// Visits the runs among some `cells`, which count through the starts of each set in turn.
    fn each_run(
        &self,
        cells: Range<usize>,
        mut visit: impl FnMut(Run) -> Result<()>,
    ) -> Result<()> {
        let (split, starts, len) = (
            self.set_axes(),
            self.starts() as usize,
            self.last_values().len(),
        );
        let outer = split..(self.axes.len().saturating_sub(1)).max(split);
        let (mut set, mut places) = (
            cells.start / starts,
            self.places(0, (cells.start % starts) as u128),
        );
        let (lengths, places) = (&self.lengths[outer.clone()], &mut places[outer]);
        let (mut first, mut left) = (cells.start % len, cells.len());
        while left > 0 {
            let along = first..len.min(first + left);
            (first, left) = (0, left - along.len());
            visit(Run {
                set,
                outer: places,
                along,
            })?;
            set += usize::from(product::advance(lengths, places).is_none());
        }
        Ok(())
    }
}
