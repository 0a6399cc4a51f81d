//! Whether the labels of a sweep can wait until they are asked for.
//!
//! `summary()` and `grundy` do not need them. But an error, a long wait and its progress bar belong
//! to the call that asked for the analysis, so labels wait only if they are sure to come, and soon.

use super::labels::Labelling;
use super::reader::Reader;
use super::starts::Starts;
use super::{Labels, Sweep};
use crate::runtime::WorkCounter;
use crate::solver::Method;
use crate::solver::graph::bounds::horizon_of;
use crate::solver::shortcut::Shortcut;
use crate::{Job, Result};

/// About a second.
const SOON: u128 = 100_000_000;
/// About ten milliseconds.
const AT_ONCE: u128 = 1_000_000;

/// When the labels of a sweep are best computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// At once.
    Now,
    /// On first use. This engine is sure to find them.
    Later(Method),
    /// On first use, and they may prove out of reach. This shortcut gives the colours without them.
    ColorsApart(Method),
}

impl Sweep<'_> {
    /// Labels the starts of one set, if a small table does it. That takes less time than to find
    /// the outlook first.
    pub fn analyze_if_small(&self, job: &Job, mut labels: Labels) -> Result<Option<Method>> {
        let answer = Labelling(horizon_of(self.max_moves));
        let reader = (self.sets() == 1).then(|| Reader::new(self, &answer, Some(0), None, job));
        let Some(reader) = reader
            .flatten()
            .filter(|reader| reader.plan.size_bound().steps <= AT_ONCE / 8)
        else {
            return Ok(None);
        };
        let within = job.within(self.room(Labels::BYTES_EACH * labels.colors.len(), job)?);
        let is_read = reader.read_if_due(
            &answer,
            0,
            &mut labels,
            job,
            &mut WorkCounter::for_task(&within, job),
        )?;
        Ok(is_read.then(|| reader.plan.method()))
    }

    /// When to compute the labels.
    pub fn outlook(&self, job: &Job) -> Result<Outlook> {
        if self.cells() == 0 || self.family.notation().is_none() {
            return Ok(Outlook::Now);
        }
        let ranges = self.ranges(None);
        let work = &mut WorkCounter::new(job);
        let reader = Reader::new(
            self,
            &Labelling(horizon_of(self.max_moves)),
            None,
            None,
            job,
        );
        let labels = self.cells().saturating_mul(Labels::BYTES_EACH as u128);
        let taken = labels.saturating_add(8 * self.lengths.iter().sum::<usize>() as u128);
        if let Some(reader) = &reader {
            let size = reader.plan.size_bound();
            // Most of the box has ended, or wins at once.
            let steps = size.steps / self.start.heaps().pow(2) as u128;
            let is_worth_it =
                steps.saturating_mul(self.sets()) <= AT_ONCE || reader.is_due(steps, work);
            if is_worth_it && steps <= SOON && size.fits(0, work) {
                let is_sure =
                    reader.is_certain && size.fits(taken.try_into().unwrap_or(u64::MAX), work);
                return Ok(if is_sure {
                    Outlook::Later(reader.plan.method())
                } else {
                    Outlook::Now
                });
            }
        }
        let Some(method) = self.shortcut()? else {
            return Ok(Outlook::Now);
        };
        if self.start_box(&ranges).is_none() {
            (0..self.sets()).try_for_each(|set| Starts::new(self, set, job, work).map(drop))?;
        }
        Ok(Outlook::ColorsApart(method))
    }

    /// The shortcut that the first and the last set both have.
    fn shortcut(&self) -> Result<Option<Method>> {
        let kind = |set| Ok(Shortcut::kind(&*self.rules_of(set)?));
        let (first, last): (Result<_>, Result<_>) = (kind(0), kind(self.sets() - 1));
        Ok(first?.filter(|_| self.max_moves.is_none()).and(last?))
    }
}
