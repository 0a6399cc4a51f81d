//! The label of every start, or its colour alone.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use itertools::izip;

use super::Sweep;
use super::reader::{ENDED, OPEN, Reading};
use super::run::Answer;
use super::starts::Starts;
use crate::runtime::WorkCounter;
use crate::solver::Methods;
use crate::solver::graph::bounds::{Horizon, NO_HORIZON, horizon_of, within};
use crate::solver::table::Wanted;
use crate::value::Outcome;
use crate::value::cell::{UNKNOWN, Value};
use crate::{Job, Result};

/// The label of each start.
pub struct Labels<'a> {
    /// As [`Color`](crate::Color) numbers them.
    pub colors: &'a mut [i8],
    /// The k of Wk or Lk, and -1 where there is no colour. These need not start out as zeros.
    pub depths: &'a mut [i32],
    /// Marks a draw or an undecided start. With no colour and no mark, the game has ended.
    pub open: &'a mut [bool],
}

impl Labels<'_> {
    /// The memory of one start.
    pub const BYTES_EACH: usize = 6;

    /// `None` where the game has ended, and within that `None` for an undecided start.
    fn set(&mut self, index: usize, label: Option<Option<Outcome>>) {
        let (color, depth) = label.flatten().map_or((0, -1), Outcome::numbers);
        (self.colors[index], self.depths[index]) = (color, depth);
        self.open[index] = label.is_some() && color == 0;
    }
}

impl Sweep<'_> {
    /// Labels every start.
    pub fn analyze(&self, job: &Job, labels: Labels) -> Result<Methods> {
        let (answer, bytes) = (
            Labelling(horizon_of(self.max_moves)),
            Labels::BYTES_EACH * labels.colors.len(),
        );
        self.answer_by_outcomes(&answer, labels, bytes, job)
    }

    /// The colour of every start, by a shortcut where the depth is out of reach.
    pub fn colors(&self, job: &Job, colors: &mut [i8]) -> Result<Methods> {
        let bytes = colors.len();
        self.answer_by_outcomes(&Coloring(horizon_of(self.max_moves)), colors, bytes, job)
    }
}

pub(super) struct Labelling(pub Horizon);

impl Answer for Labelling {
    type Value = Outcome;
    type Part<'p> = Labels<'p>;
    const WANTED: Wanted = Wanted::OUTCOMES;

    fn horizon(&self) -> Option<Horizon> {
        Some(self.0)
    }

    fn chunks<'p>(
        part: &'p mut Self::Part<'_>,
        len: usize,
    ) -> impl Iterator<Item = Self::Part<'p>> + Send {
        izip!(
            part.colors.chunks_mut(len),
            part.depths.chunks_mut(len),
            part.open.chunks_mut(len)
        )
        .map(|(colors, depths, open)| Labels {
            colors,
            depths,
            open,
        })
    }

    fn write(
        &self,
        labels: &mut Self::Part<'_>,
        reading: Reading,
        _: &mut WorkCounter,
    ) -> Result<()> {
        let Reading { at, codes, .. } = reading;
        if self.0 != NO_HORIZON || has_draws(codes) {
            for (index, &code) in zip(at.., codes) {
                labels.set(
                    index,
                    outcome_of(code).map(|outcome| within(outcome, self.0)),
                );
            }
            return Ok(());
        }
        // The code of Lk is 2k + 2, that of Wk is its opposite, and that of an ending is 0.
        let (colors, depths) = (&mut labels.colors[at..], &mut labels.depths[at..]);
        dispatch!(Level::new(), _ => {
            zip(depths, codes).for_each(|(depth, code)| *depth = (code.wrapping_abs() >> 1) - 1);
            zip(colors, codes).for_each(|(color, code)| *color = code.wrapping_neg().clamp(-1, 1) as i8);
        });
        Ok(())
    }

    fn write_endings(&self, labels: &mut Self::Part<'_>, items: Range<usize>) {
        labels.depths[items].fill(-1);
    }

    fn search(
        &self,
        labels: &mut Self::Part<'_>,
        starts: &mut Starts,
        work: &mut WorkCounter,
    ) -> Result<()> {
        starts.want_values_only(work)?;
        starts.refuse_if_endless(work)?;
        starts.each(work, |solver, index, state, _, work| {
            let goes_on = !solver.has_ended(state, work)?;
            labels.set(
                index,
                goes_on.then(|| solver.outcome(state, work)).transpose()?,
            );
            Ok(())
        })
    }
}

struct Coloring(Horizon);

impl Answer for Coloring {
    type Value = Outcome;
    type Part<'p> = &'p mut [i8];
    const WANTED: Wanted = Wanted::OUTCOMES;

    fn horizon(&self) -> Option<Horizon> {
        Some(self.0)
    }

    fn chunks<'p>(
        part: &'p mut Self::Part<'_>,
        len: usize,
    ) -> impl Iterator<Item = Self::Part<'p>> + Send {
        part.chunks_mut(len)
    }

    fn write(
        &self,
        colors: &mut Self::Part<'_>,
        reading: Reading,
        _: &mut WorkCounter,
    ) -> Result<()> {
        for (color, &code) in zip(&mut colors[reading.at..], reading.codes) {
            let outcome = outcome_of(code).and_then(|outcome| within(outcome, self.0));
            *color = outcome.map_or(0, |outcome| outcome.color() as i8);
        }
        Ok(())
    }

    fn search(
        &self,
        colors: &mut Self::Part<'_>,
        starts: &mut Starts,
        work: &mut WorkCounter,
    ) -> Result<()> {
        starts.want_values_only(work)?;
        starts.each(work, |solver, index, state, _, work| {
            colors[index] = match solver.has_ended(state, work)? {
                true => 0,
                false => solver.color(state, work)? as i8,
            };
            Ok(())
        })
    }
}

fn has_draws(codes: &[i32]) -> bool {
    dispatch!(Level::new(), _ => codes.iter().fold(ENDED, |most, &code| most.max(code)) == OPEN)
}

fn outcome_of(code: i32) -> Option<Outcome> {
    (code != ENDED && code != UNKNOWN as i32).then(|| Outcome::from_cell(code.cast_unsigned()))
}
