//! What the far moves contribute to one stretch of heaps.
//!
//! A far move leads out of the stretch, to heaps whose colours are known. While it stays within
//! one segment, it steps through that segment's block, so what it reaches is periodic.

use std::iter::zip;

use num_integer::Integer;

use super::budget::Budget;
use super::cycle::least_period;
use super::growing::Scaling;
use super::segment::{PETYA, Segment, VANYA};
use crate::Result;

/// Where a far move leads.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// To heaps that end the game with this colour.
    Final(i8),
    /// Into a segment, first at this place.
    Segment(&'a Segment, u64),
}

/// One far move, seen from the first heap of a stretch. Places count from that heap.
pub(super) struct Reading<'a> {
    /// The move is possible at every `per`-th place, and its targets lie `times` apart.
    pub by: Scaling,
    /// The first place where it is possible.
    pub offset: u64,
    pub source: Source<'a>,
    /// For how many places it keeps to its source.
    pub reach: u64,
}

impl Reading<'_> {
    /// The colours that the move reaches from `len` places, cut to one period where they show
    /// one. Nothing, if it is certain that none is Vanya's.
    fn sample(&self, len: u64, held: u64, budget: &mut Budget) -> Result<Option<Vec<i8>>> {
        let (segment, place) = match self.source {
            Source::Final(color) => return Ok((color == VANYA).then(|| vec![VANYA])),
            Source::Segment(segment, place) => (segment, place),
        };
        let round = segment.steps_round(self.by.times);
        let terms = round.min(len.div_ceil(self.by.per));
        budget.spend(terms / 2)?;
        budget.make_room(held, terms)?;
        let mut colors = vec![PETYA; terms as usize];
        zip(&mut colors, segment.every(self.by.times, place)).for_each(|(to, from)| *to = from);
        if terms == round {
            colors.truncate(least_period(&colors));
            if colors == [PETYA] {
                return Ok(None);
            }
        }
        Ok(Some(colors))
    }
}

/// For the places `0..len`, the or of the colours that the far moves reach. A block shorter than
/// `len` goes on for as long as the moves' sources do.
pub(super) fn forcing(
    readings: &[Reading],
    len: u64,
    held: u64,
    budget: &mut Budget,
) -> Result<Segment> {
    let (low, high, block) = (0, len - 1, vec![PETYA]);
    let mut all = Segment { low, high, block };
    for reading in readings {
        let Some(colors) = reading.sample(len, held + all.period(), budget)? else {
            continue;
        };
        let own = u128::from(reading.by.per) * colors.len() as u128;
        let period = own
            .min(len.into())
            .lcm(&all.period().into())
            .min(len.into()) as u64;
        budget.spend(period / 2)?;
        budget.make_room(held + all.period() + colors.len() as u64, period)?;
        let mut block = vec![PETYA; period as usize];
        all.fill(0, &mut block);
        let places = block.iter_mut().skip(reading.offset as usize);
        for (to, from) in zip(
            places.step_by(reading.by.per as usize),
            colors.iter().cycle(),
        ) {
            *to |= from;
        }
        if period < len {
            block.truncate(least_period(&block));
        }
        all.block = block;
    }
    Ok(all)
}
