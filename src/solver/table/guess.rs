//! Solving a long row by guessing its cells, and checking the guess.
//!
//! Along a row, colours mostly repeat with a short period, and depths grow by the same amount in each
//! period. So a cell is likely to be twice the one a period back, less the one two periods back:
//!
//! ```text
//! │ W1 L1 │ W2 L2 │ W3? L3? │ W4? L4? │
//! ```
//!
//! With all guesses in place, no cell has to wait for another, and all are checked in vectors. A cell
//! depends on earlier ones alone, so every guess before the first that fails its check is right.

use std::hint::black_box;
use std::iter::zip;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use itertools::izip;

use super::Targets;
use super::access::{Access, Place};
use super::sight::Sight;
use crate::solver::columns::MAX_LANES;
use crate::value::cell::{UNSOLVED, Value};

/// The least length of the rows in which cells are guessed.
pub const GUESSED_FROM: u64 = 400;
/// The fewest and the most lanes that are solved in order before a period is looked for in them.
const SAMPLES: Range<usize> = 16..1 << 14;
/// Fewer right guesses than this do not repay the attempt.
const WORTH: usize = 48;
/// The most periods that are tried against a whole sample.
const MAX_SCANS: u32 = 12;
/// After so many streaks in one row, a longer period is looked for.
const MANY_BREAKS: usize = 8;

/// Decides when to guess. After each failure it waits twice as long.
pub struct Guesser {
    sample: usize,
    /// How much of the sample is still to be solved.
    missing: usize,
    streak: Option<Streak>,
    /// The first streak of this row that was worth its cost.
    first_streak: Option<Streak>,
    /// How long the next streak is likely to be.
    expected: usize,
    /// How many lanes of this row are solved, and how many streaks have ended in it.
    known: usize,
    breaks: usize,
}

#[derive(Clone, Copy)]
struct Streak {
    period: usize,
    /// The right guesses since the sample.
    len: usize,
}

impl Guesser {
    pub fn new() -> Self {
        Self {
            sample: SAMPLES.start,
            missing: SAMPLES.start,
            streak: None,
            first_streak: None,
            expected: 0,
            known: 0,
            breaks: 0,
        }
    }

    /// A row is likely to go as the last one did.
    pub fn begin_row(&mut self) {
        (self.known, self.breaks) = (0, 0);
        if let Some(streak) = self.streak {
            self.end(streak);
        }
        if let Some(streak) = self.first_streak.take() {
            self.begin_sample(3 * streak.period);
            self.expected = streak.len;
        }
    }

    /// How many of the next `lanes` are to be solved in order. They are counted as solved.
    pub fn in_order(&mut self, lanes: usize) -> usize {
        let count = lanes.min(self.missing);
        self.missing -= count;
        self.known += count;
        count
    }

    /// Tries some of the first `lanes`, and says how many are solved.
    pub fn guess<V: Value>(
        &mut self,
        access: &mut Access,
        sight: &mut Sight<V>,
        targets: &Targets,
        place: Place,
        lanes: Range<usize>,
        stuck: u32,
    ) -> usize {
        let cells = access.plain();
        let streak = self.streak.or_else(|| {
            let period = period(cells, place, lanes.start, self.sample)?;
            Some(Streak { period, len: 0 })
        });
        let Some(mut streak) = streak else {
            self.wait_longer();
            return 0;
        };
        let most = WORTH + std::mem::take(&mut self.expected).max(WORTH + 2 * streak.len);
        let lanes = lanes.start..lanes.end.min(lanes.start + most);
        let own = |plane| place.index(lanes.start, plane)..place.index(lanes.end, plane);
        for plane in 0..place.planes {
            extend(cells, own(plane), streak.period, self.sample + streak.len);
        }
        sight.look(access, targets, 0..targets.columns(), lanes.clone());
        let cells = access.plain();
        let right = zip(0.., &sight.seen).fold(lanes.len(), |right, (plane, seen)| {
            agreeing::<V>(&cells[own(plane)][..right], &seen[lanes.clone()], stuck)
        });
        streak.len += right;
        self.known += right;
        self.streak = Some(streak);
        if right < lanes.len() {
            (0..place.planes).for_each(|plane| cells[own(plane)][right..].fill(UNSOLVED));
            self.end(streak);
            self.look_further_back(cells, place, lanes.start + right);
        }
        right
    }

    /// Streaks that break again and again may be the parts of one longer period, which the cells
    /// before this `lane` then show.
    fn look_further_back(&mut self, cells: &[u32], place: Place, lane: usize) {
        self.breaks += 1;
        if self.breaks < MANY_BREAKS || !self.breaks.is_power_of_two() {
            return;
        }
        let sample = (self.known / 2).min(SAMPLES.end);
        if let Some(period) = period(cells, place, lane, sample) {
            (self.sample, self.missing) = (sample, 0);
            self.streak = Some(Streak { period, len: 0 });
        }
    }

    fn end(&mut self, streak: Streak) {
        self.streak = None;
        if streak.len < WORTH.max(self.sample / 2) {
            return self.wait_longer();
        }
        self.first_streak.get_or_insert(streak);
        self.begin_sample(3 * streak.period);
    }

    fn wait_longer(&mut self) {
        self.begin_sample(if self.sample < SAMPLES.end {
            2 * self.sample
        } else {
            0
        });
    }

    fn begin_sample(&mut self, len: usize) {
        self.sample = len.max(SAMPLES.start);
        self.missing = self.sample;
    }
}

#[inline(always)]
fn next(last: u32, earlier: u32) -> u32 {
    last.wrapping_add(last).wrapping_sub(earlier)
}

/// The least period that comes three times in the `len` cells before a `lane`, in every plane,
/// unless finding it takes long.
fn period(cells: &[u32], place: Place, lane: usize, len: usize) -> Option<usize> {
    let sample = |plane| &cells[place.index(lane, plane) - len..][..len];
    // The cell that has ruled one period out is likely to rule out the next ones.
    let (mut allowance, mut plane, mut at) = (MAX_SCANS, 0, len - 1);
    for period in 1..=len / 3 {
        let cells = sample(plane);
        if at >= 2 * period && cells[at] != next(cells[at - period], cells[at - 2 * period]) {
            continue;
        }
        allowance = allowance.checked_sub(1)?;
        match (0..place.planes).find_map(|plane| Some((plane, last_break(sample(plane), period)?)))
        {
            Some(found) => (plane, at) = found,
            None => return Some(period),
        }
    }
    None
}

/// The last of some `cells` that does not follow from those one and two periods back.
fn last_break(cells: &[u32], period: usize) -> Option<usize> {
    const BLOCK: usize = 128;
    let mut starts = (2 * period..cells.len()).step_by(BLOCK).rev();
    starts.find_map(|start| {
        let own = &cells[start..cells.len().min(start + BLOCK)];
        let (last, earlier) = (&cells[start - period..], &cells[start - 2 * period..]);
        let end = dispatch!(Level::new(), _ => end_of_breaks(own, last, earlier));
        (end > 0).then(|| start + end as usize - 1)
    })
}

/// One past the last of the `own` cells that breaks the period, or 0.
#[inline(always)]
fn end_of_breaks(own: &[u32], last: &[u32], earlier: &[u32]) -> u32 {
    let mut end = 0;
    for (place, &cell, &last, &earlier) in izip!(1..own.len() as u32 + 1, own, last, earlier) {
        let breaks = cell != next(last, earlier);
        end = end.max(if breaks { place } else { 0 });
    }
    end
}

/// Guesses `some` cells from the `known` ones before them.
fn extend(cells: &mut [u32], some: Range<usize>, period: usize, known: usize) {
    let mut at = some.start;
    dispatch!(Level::new(), _ => while at < some.end {
        // Several periods make a period too, and the longer it is, the more is written at once.
        let lag = ((known + at - some.start) / 2).min(MAX_LANES + period) / period * period;
        let (before, after) = cells[..some.end].split_at_mut(at);
        for (cell, &last, &earlier) in izip!(after, &before[at - lag..], &before[at - 2 * lag..]) {
            *cell = next(last, earlier);
        }
        at += lag;
    });
}

/// How many `guesses` in a row follow from what their lanes have `seen`.
fn agreeing<V: Value>(guesses: &[u32], seen: &[V::Seen], stuck: u32) -> usize {
    dispatch!(Level::new(), _ => {
        // Without a copy of `stuck`, the loop gathers it from memory for each lane.
        let (len, stuck) = (guesses.len() as u32, black_box(stuck));
        let mut right = len;
        for (lane, &guess, &seen) in izip!(0..len, guesses, seen) {
            right = right.min(if guess == V::conclude(seen, stuck) { len } else { lane });
        }
        right as usize
    })
}
