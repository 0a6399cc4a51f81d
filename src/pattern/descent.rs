//! Colouring a growing game from its end downwards, a stretch at a time.
//!
//! Small additions are *near* moves: they read the last few colours. All others are *far* moves,
//! and a stretch lasts while each of them keeps to one segment. Within it a colour depends only on
//! the window of near colours and on the phase of the far ones, so a repeated state colours all
//! the rest of the stretch.
//!
//! The heap `end - 1` has place 0, and places grow as heaps shrink.

use super::additions::Additions;
use super::budget::Budget;
use super::builder::Builder;
use super::cycle::{Cycle, Recurrence};
use super::forcing::{Reading, Source, forcing};
use super::growing::{Growing, Scaling};
use super::segment::{self, PETYA, Segment};
use crate::Result;

/// What it costs to set up one move for one stretch.
const STEPS_TO_START: u64 = 64;

/// The colours of all starts by place, with `first` added to each place.
pub(super) fn descend(game: &Growing, first: u64, mut budget: Budget) -> Result<Builder> {
    // A near move costs its length in each stretch, a far one a stretch for each such length.
    let near_limit = (4 * game.top().isqrt()).clamp(1 << 10, 1 << 26);
    let near = game.additions.partition_point(|&gain| gain <= near_limit);
    let (near, far) = game.additions.split_at(near);
    let mut descent = Descent {
        game,
        near: Additions::new(near),
        far,
        first,
        colored: Builder::starting_at(first),
    };
    budget.job.announce(game.end.ilog2().into());
    while let heap @ 1.. = descent.next_heap() {
        descent.color_stretch(heap, &mut budget)?;
        let halvings = (heap + 1).ilog2() - (descent.next_heap() + 1).ilog2();
        if halvings > 0 {
            budget.job.advance(halvings.into())?;
        }
    }
    Ok(descent.colored)
}

struct Descent<'a> {
    game: &'a Growing,
    near: Additions,
    far: &'a [u64],
    first: u64,
    colored: Builder,
}

impl Descent<'_> {
    fn next_heap(&self) -> u64 {
        self.game.end - 1 - (self.colored.next() - self.first)
    }

    /// Colours `heap` and as many below it as one proof covers.
    fn color_stretch(&mut self, heap: u64, budget: &mut Budget) -> Result<()> {
        let (window, held) = (self.near.window(), self.colored.bytes());
        let readings = self.readings(heap);
        budget.spend(STEPS_TO_START * (2 + readings.len() as u64) + window as u64 / 8)?;
        let len = (readings.iter()).fold(heap, |len, reading| len.min(reading.reach));
        let far = forcing(&readings, len, held, budget)?;
        let hope = self.hope(heap, &readings);

        budget.make_room(held, window as u64)?;
        let mut colors = self.window();
        let stride = far.block.len();
        let most = usize::try_from(len + window as u64).unwrap_or(usize::MAX);
        let search = Recurrence { window, stride };
        let cycle = search.run(&mut colors, most, budget.job, |colors, len| {
            budget.make_room(held + far.period(), 2 * len as u64)?;
            self.near.grow(colors, len, &far, budget)
        })?;
        let Some(Cycle { start, period }) = cycle else {
            self.colored.list(&colors[window..]);
            return Ok(());
        };
        let start = start.max(window);
        self.colored.list(&colors[window..start]);
        let rest = len - (start - window) as u64;
        self.colored.repeat(&colors[start..][..period], rest);
        if let Some(hope) = hope.filter(|hope| hope.is_met_by(self.colored.segments())) {
            self.colored.prolong(hope.len - len);
        }
        Ok(())
    }

    fn readings(&self, heap: u64) -> Vec<Reading<'_>> {
        let shift = Scaling { times: 1, per: 1 };
        let sums = self.far.iter().map(|&gain| (shift, gain));
        let multiples = self.game.scalings.iter().map(|&by| (by, 0));
        let read = |(by, gain): (Scaling, u64)| {
            let offset = heap % by.per;
            let target = by.target(heap - offset)? + u128::from(gain);
            let (source, terms) = if target > heap.into() {
                let (source, room) = self.locate(target);
                (source, room / u128::from(by.times) + 1)
            } else {
                // The first target has no colour yet, so the stretch ends before that move.
                (Source::Final(PETYA), 0)
            };
            let reach = (terms * u128::from(by.per) + u128::from(offset)).min(heap.into()) as u64;
            Some(Reading {
                by,
                offset,
                source,
                reach,
            })
        };
        sums.chain(multiples).filter_map(read).collect()
    }

    /// What colours a heap, and how many heaps below it share that source.
    fn locate(&self, heap: u128) -> (Source<'_>, u128) {
        if let Some(overshoot) = heap.checked_sub(self.game.end.into()) {
            let (from, color) = self.game.finals.run(overshoot);
            return (Source::Final(color), overshoot - u128::from(from));
        }
        let place = self.first + (self.game.end - 1 - heap as u64);
        let segment = &segment::reaching(self.colored.segments(), place)[0];
        (
            Source::Segment(segment, place),
            (segment.high - place).into(),
        )
    }

    /// The colours that the near moves can reach from the next heap.
    fn window(&self) -> Vec<i8> {
        let (len, next) = (self.near.window() as u64, self.colored.next());
        let starts = len.min(next - self.first);
        let finals = (0..len - starts).rev();
        let finals = finals.map(|overshoot| self.game.finals.run(overshoot.into()).1);
        let mut colors = Vec::from_iter(finals);
        colors.resize(len as usize, 0);
        let of_starts = &mut colors[(len - starts) as usize..];
        segment::fill(self.colored.segments(), next - starts, of_starts);
        colors
    }

    fn hope(&self, heap: u64, readings: &[Reading]) -> Option<Hope> {
        let last = self.colored.segments().last()?;
        let elsewhere = readings.iter().filter(
            |reading| !matches!(reading.source, Source::Segment(read, _) if read.low == last.low),
        );
        Some(Hope {
            low: last.low,
            period: last.period(),
            len: elsewhere.fold(heap, |len, reading| len.min(reading.reach)),
        })
    }
}

/// A far move that reads the newest segment ends the stretch where that segment now ends. But if
/// the stretch only continues the segment, the move goes on reading the same block, and by
/// induction the proof holds for `len` heaps, until some other move changes its source.
struct Hope {
    low: u64,
    period: u64,
    len: u64,
}

impl Hope {
    fn is_met_by(&self, segments: &[Segment]) -> bool {
        (segments.last()).is_some_and(|last| last.low <= self.low && last.period() == self.period)
    }
}
