//! The least preperiod and period of finite subtraction games, many at a time.

use std::iter::zip;
use std::sync::{PoisonError, RwLock};

use itertools::Itertools;

use super::additions::Additions;
use super::budget::Budget;
use super::cycle::{Cycle, Recurrence};
use super::segment::{PETYA, Segment};
use crate::{Error, Job, Result};

/// Which sequence over the heaps 0, 1, 2, … is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    /// Who wins, when a player without a move loses.
    Colors,
    /// The Grundy values.
    Grundy,
}

/// Subtraction sets, one after another.
#[derive(Clone, Copy)]
pub struct Sets<'a> {
    /// The moves of all sets.
    pub moves: &'a [i64],
    /// Where in `moves` each set begins, and at last where they end.
    pub bounds: &'a [usize],
}

impl Sets<'_> {
    /// Writes `preperiod, period` for each set.
    pub fn periods(self, of: Sequence, rows: &mut [i64], job: &Job) -> Result<()> {
        self.check()?;
        let count = self.bounds.len() - 1;
        let is_slight = count < 256 && self.moves.iter().all(|&take| take < 64);
        let threads = if is_slight {
            1
        } else {
            job.threads().min(count)
        };
        let share = job.task(job.max_bytes() / threads as u64);
        let batch = (count / (64 * threads)).clamp(1, 1024);
        job.announce(count as u64);
        // Holds the refusal of a hard set, so that no other thread tries one of its own after it.
        let memory = RwLock::new(Ok(()));
        let share_memory = || {
            let sharing = memory.read().unwrap_or_else(PoisonError::into_inner);
            sharing.clone().map(|()| sharing)
        };
        let alone = |index, gaps: &mut Vec<u8>| {
            let mut verdict = memory.write().unwrap_or_else(PoisonError::into_inner);
            verdict.clone()?;
            (self.cycle(index, of, gaps, job)).inspect_err(|error| *verdict = Err(error.clone()))
        };
        let solve = |gaps: &mut Vec<u8>, (rows, first): (&mut [i64], usize)| {
            let mut sharing = share_memory()?;
            for (row, index) in zip(rows.chunks_exact_mut(2), first..) {
                let mut found = self.cycle(index, of, gaps, &share);
                // A hard set gets the whole budget to itself, so cores do not change the answer.
                if threads > 1 && matches!(found, Err(Error::Limit(_))) {
                    drop(sharing);
                    found = alone(index, gaps);
                    sharing = share_memory()?;
                }
                let Cycle { start, period } = found?;
                row.copy_from_slice(&[start as i64, period as i64]);
            }
            job.advance(rows.len() as u64 / 2)
        };
        let batches = rows.chunks_mut(2 * batch).zip((0..).step_by(batch));
        job.for_each(threads, batches, Vec::new, solve)
    }

    /// Refuses the first bad set before any work is done.
    fn check(self) -> Result<()> {
        for (index, bounds) in self.bounds.windows(2).enumerate() {
            let takes = &self.moves[bounds[0]..bounds[1]];
            let message = match takes.iter().find(|&&take| take < 1) {
                Some(take) => format!(
                    "a move of {} must be at least 1, got {take}",
                    self.name(index)
                ),
                None if takes.is_empty() => format!("{} has no moves", self.name(index)),
                None => continue,
            };
            return Err(Error::Parameter(message));
        }
        Ok(())
    }

    fn name(self, index: usize) -> String {
        match self.bounds.len() {
            2 => "this set".into(),
            _ => format!("the set in row {index}"),
        }
    }

    fn cycle(self, index: usize, of: Sequence, gaps: &mut Vec<u8>, job: &Job) -> Result<Cycle> {
        let takes = &self.moves[self.bounds[index]..self.bounds[index + 1]];
        if of == Sequence::Colors
            && let Some(cycle) = cycle_in_a_word(takes, gaps)
        {
            return Ok(cycle);
        }
        // Each set has a budget of its own, and many may each end before its first checkpoint.
        job.checkpoint()?;
        let takes = Vec::from_iter(takes.iter().map(|&take| take as u64).sorted().dedup());
        cycle_in_memory(&takes, of, Budget::of(job)).map_err(|error| match error {
            Error::Limit(cause) => Error::Limit(format!("for {}, {cause}", self.name(index))),
            error => error,
        })
    }
}

/// The colours' cycle, if the moves fit in a word and it comes soon.
///
/// The search steps from one of Vanya's heaps to the next, and notes the `gaps` between them. Its
/// whole state is a word with a bit for each heap ahead that is already known to be Petya's.
fn cycle_in_a_word(takes: &[i64], gaps: &mut Vec<u8>) -> Option<Cycle> {
    let bit = |take: i64| (take < 63).then(|| 1 << take);
    let marks: u64 = takes
        .iter()
        .try_fold(1, |marks, &take| Some(marks | bit(take)?))?;
    gaps.clear();
    let mut ahead = 0;
    // Brent's method: each round looks for the state that it began with.
    let lap = (3..14).find_map(|round| {
        let wanted = ahead;
        (1..=1 << round).find(|_| {
            let gap = (ahead | marks).trailing_ones();
            ahead = (ahead | marks) >> gap;
            gaps.push(gap as u8);
            ahead == wanted
        })
    })?;
    let heaps = |gaps: &[u8]| gaps.iter().map(|&gap| usize::from(gap)).sum::<usize>();
    let differs = zip(&gaps[..], &gaps[lap..]).rposition(|(gap, later)| gap != later);
    let start = differs.map_or(0, |at| {
        heaps(&gaps[..=at]) + 1 - usize::from(gaps[at].min(gaps[at + lap]))
    });
    let period = heaps(&gaps[gaps.len() - lap..]);
    Some(Cycle { start, period })
}

/// The cycle of either sequence, for ascending `takes` of any size.
fn cycle_in_memory(takes: &[u64], of: Sequence, mut budget: Budget) -> Result<Cycle> {
    let largest = takes[takes.len() - 1];
    budget.make_room(0, largest.saturating_mul(4))?;
    let window = largest as usize;
    let search = Recurrence { window, stride: 1 };
    // Each sequence begins with a window of negative heaps, whose values count for nothing.
    let cycle = match of {
        Sequence::Colors => {
            let (low, high, block) = (0, u64::MAX, vec![PETYA]);
            let (moves, no_others) = (Additions::new(takes), Segment { low, high, block });
            search.run(
                &mut vec![PETYA; window],
                usize::MAX,
                budget.job,
                |colors, len| {
                    budget.make_room(0, len as u64)?;
                    moves.grow(colors, len, &no_others, &mut budget)
                },
            )
        }
        Sequence::Grundy => {
            let barred = takes.len() as u32 + 1;
            search.run(
                &mut vec![barred; window],
                usize::MAX,
                budget.job,
                |values, len| {
                    budget.make_room(0, 4 * len as u64)?;
                    grow_grundy(takes, values, len, &mut budget)
                },
            )
        }
    }?;
    let Cycle { start, period } = cycle.ok_or_else(|| Error::out_of_memory("the sequence"))?;
    let start = start.saturating_sub(window);
    Ok(Cycle { start, period })
}

/// Lengthens `values` to `len`. None of them exceeds the number of `takes` by more than one.
fn grow_grundy(
    takes: &[u64],
    values: &mut Vec<u32>,
    len: usize,
    budget: &mut Budget,
) -> Result<()> {
    let mut last_reached = vec![0; if takes.len() < 63 { 0 } else { takes.len() + 2 }];
    values.reserve_exact(len - values.len());
    for heap in values.len()..len {
        budget.spend(1 + takes.len() as u64 / 4)?;
        let reached = takes.iter().map(|&take| values[heap - take as usize]);
        let least_missing = if last_reached.is_empty() {
            reached
                .fold(0_u64, |bits, value| bits | 1 << value)
                .trailing_ones()
        } else {
            reached.for_each(|value| last_reached[value as usize] = heap);
            last_reached
                .iter()
                .take_while(|&&from| from == heap)
                .count() as u32
        };
        values.push(least_missing);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_search_in_a_word_equals_the_search_in_memory(takes in btree_set(1..63_i64, 1..7)) {
            let takes = Vec::from_iter(takes);
            let in_a_word = cycle_in_a_word(&takes, &mut Vec::new());
            prop_assume!(in_a_word.is_some());
            let (takes, job) = (Vec::from_iter(takes.iter().map(|&t| t as u64)), Job::default());
            let in_memory = cycle_in_memory(&takes, Sequence::Colors, Budget::of(&job))?;
            prop_assert_eq!(in_a_word, Some(in_memory));
        }
    }
}
