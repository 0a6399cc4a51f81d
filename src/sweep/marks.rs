//! The starts at which a query holds.

use std::iter::zip;

use fearless_simd::{Level, dispatch};
use itertools::izip;

use super::Sweep;
use super::axes::Slots;
use super::reader::{ENDED, MARKED, OPEN, Reading};
use super::run::Answer;
use super::starts::Starts;
use crate::notation::{Fact, Join, Query, Shape};
use crate::runtime::WorkCounter;
use crate::solver::Methods;
use crate::solver::graph::bounds::{Horizon, NO_HORIZON};
use crate::solver::table::Wanted;
use crate::value::Outcome;
use crate::{Job, Result};

const PIECE: usize = 2048;

impl Sweep<'_> {
    /// Marks the starts at which `query` holds and the game has not ended.
    pub fn find(&self, job: &Job, query: &Query, found: &mut [bool]) -> Result<Methods> {
        let (slots, heaps, bytes) = (
            self.slots(query.unknowns())?,
            self.start.heaps(),
            found.len(),
        );
        match self.family.notation() {
            Some(notation) if notation.splits() => query.check_no_heap_is_named()?,
            _ => query.check_heaps(heaps)?,
        }
        let labels_only = Some(query.shape())
            .filter(|shape| self.max_moves.is_none() && is_answered(shape, None));
        self.answer_by_outcomes(
            &Marking {
                query,
                slots,
                heaps,
                labels_only,
            },
            found,
            bytes,
            job,
        )
    }
}

struct Marking<'q> {
    query: &'q Query,
    slots: Slots,
    heaps: usize,
    /// The query's shape, if the start's own label answers it.
    labels_only: Option<Shape>,
}

impl Answer for Marking<'_> {
    type Value = Outcome;
    type Part<'p> = &'p mut [bool];
    const WANTED: Wanted = Wanted::OUTCOMES;

    fn chunks<'p>(
        part: &'p mut Self::Part<'_>,
        len: usize,
    ) -> impl Iterator<Item = Self::Part<'p>> + Send {
        part.chunks_mut(len)
    }

    fn horizon(&self) -> Option<Horizon> {
        Some(self.labels_only.as_ref().map_or(NO_HORIZON, furthest))
    }

    fn query(&self) -> Option<&Query> {
        self.labels_only.is_none().then_some(self.query)
    }

    fn write(
        &self,
        found: &mut Self::Part<'_>,
        reading: Reading,
        _: &mut WorkCounter,
    ) -> Result<()> {
        let (found, codes) = (&mut found[reading.at..], reading.codes);
        match &self.labels_only {
            Some(shape) => mark(shape, codes, found),
            None => zip(found, codes).for_each(|(mark, &code)| *mark = code == MARKED),
        }
        Ok(())
    }

    fn search(
        &self,
        found: &mut Self::Part<'_>,
        starts: &mut Starts,
        work: &mut WorkCounter,
    ) -> Result<()> {
        starts.want_values_only(work)?;
        if matches!(
            self.query.shape(),
            Shape::Fact(Fact::Win | Fact::Loss | Fact::Is(Outcome::DRAW))
        ) {
            starts.refuse_if_endless(work)?;
        }
        starts.each(work, |solver, index, state, values, work| {
            found[index] = !solver.has_ended(state, work)?
                && self
                    .query
                    .holds(state, self.heaps, &self.slots.pick(values), solver, work)?;
            Ok(())
        })
    }
}

impl Query {
    /// Whether the label of a start, found within `max_moves`, tells if the query holds there.
    pub fn is_answered_by_labels(&self, max_moves: Option<u32>) -> bool {
        is_answered(&self.shape(), max_moves)
    }

    /// As [`Sweep::find`], from the three arrays of [`Labels`](super::Labels). The query must be
    /// [answered](Self::is_answered_by_labels) by them.
    pub fn find_in_labels(&self, colors: &[i8], depths: &[i32], open: &[bool], found: &mut [bool]) {
        let (shape, mut codes) = (self.shape(), [ENDED; PIECE]);
        let pieces = izip!(
            colors.chunks(PIECE),
            depths.chunks(PIECE),
            open.chunks(PIECE)
        );
        for ((colors, depths, open), found) in zip(pieces, found.chunks_mut(PIECE)) {
            for (code, &color, &depth, &open) in izip!(&mut codes, colors, depths, open) {
                *code = if open {
                    OPEN
                } else {
                    -2 * i32::from(color) * (depth + 1)
                };
            }
            mark(&shape, &codes[..found.len()], found);
        }
    }
}

/// Writes the index of each of the `marks` that is set. Few are, so blank stretches are skipped.
pub fn list_marks(marks: &[bool], indices: &mut [i64]) {
    const STRETCH: usize = 32;
    let mut indices = indices.iter_mut();
    for (first, stretch) in zip((0..).step_by(STRETCH), marks.chunks(STRETCH)) {
        if stretch.first_chunk() != Some(&[false; STRETCH]) {
            let set = zip(first.., stretch).filter(|(_, mark)| **mark);
            zip(set, &mut indices).for_each(|((index, _), slot)| *slot = index);
        }
    }
}

fn is_answered(shape: &Shape, max_moves: Option<u32>) -> bool {
    match shape {
        Shape::Fact(Fact::Win | Fact::Loss) => true,
        Shape::Fact(Fact::Is(label)) => {
            max_moves.is_none_or(|most| label.depth() <= most && *label != Outcome::DRAW)
        }
        Shape::Joined(Join::Not | Join::And | Join::Or, parts) => {
            parts.iter().all(|part| is_answered(part, max_moves))
        }
        _ => false,
    }
}

/// How far ahead a query on labels alone makes a search look.
fn furthest(shape: &Shape) -> Horizon {
    match shape {
        Shape::Fact(Fact::Is(label)) => label.rank(),
        Shape::Joined(_, parts) => parts.iter().map(furthest).max().unwrap_or(0),
        _ => NO_HORIZON,
    }
}

/// Marks the starts whose `codes` meet a query on labels alone.
fn mark(shape: &Shape, codes: &[i32], found: &mut [bool]) {
    let mut mark_where = |low: i32, high: i32| {
        let pairs = zip(&mut *found, codes);
        dispatch!(Level::new(), _ => for (mark, &code) in pairs {
            *mark = (low <= code) & (code <= high);
        });
    };
    match shape {
        Shape::Fact(Fact::Win) => mark_where(i32::MIN, ENDED - 1),
        Shape::Fact(Fact::Loss) => mark_where(ENDED + 1, OPEN - 1),
        Shape::Fact(Fact::Is(Outcome::DRAW)) => mark_where(OPEN, OPEN),
        Shape::Fact(Fact::Is(label)) => {
            mark_where(label.cell().cast_signed(), label.cell().cast_signed())
        }
        Shape::Joined(join, parts) => {
            mark(&parts[0], codes, found);
            let mut other = vec![false; codes.len()];
            for part in &parts[1..] {
                mark(part, codes, &mut other);
                match join {
                    Join::Or => zip(&mut *found, &other).for_each(|(all, one)| *all |= one),
                    _ => zip(&mut *found, &other).for_each(|(all, one)| *all &= one),
                }
            }
            if *join == Join::Not {
                zip(found, codes).for_each(|(mark, &code)| *mark = !*mark & (code != ENDED));
            }
        }
        _ => mark_where(1, 0),
    }
}
