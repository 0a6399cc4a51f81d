//! The box of states that some starts can reach, and the way that play crosses it.

use std::iter::zip;

use super::Facts;
use super::course::{Course, Order};
use crate::game::lowering::Transition;
use crate::game::term::{Interval, Term};
use crate::notation::Heap;

/// The values that one number of a state takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub range: Interval,
    /// Whether moves make it larger.
    pub grows: bool,
}

/// A box that holds the starts, and all that follows from them until the game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    /// For each number of a state.
    pub sides: Vec<Side>,
    pub order: Order,
    /// Whether it is proven that no heap leaves the box or goes back. If not, it is a good guess.
    pub is_proven: bool,
    /// Whether play must also end: no move that keeps the heaps, like a pass, can go on for ever.
    pub is_finite: bool,
}

impl Extent {
    /// The total of the heaps, if that gives the order.
    pub fn total(&self) -> Option<Side> {
        match self.order {
            Order::Total(side) => Some(side),
            _ => None,
        }
    }

    /// How many states the box holds.
    pub fn size(&self) -> u128 {
        (self.sides.iter()).fold(1, |size, side| size.saturating_mul(side.range.count()))
    }
}

impl Facts<'_> {
    /// `None` if the rules may lead on without a bound.
    pub fn extent(&mut self, starts: &[Interval]) -> Option<Extent> {
        let Course {
            inputs: course,
            grows,
            mut order,
            mut is_proven,
        } = self.best_course(starts);
        let (goes_on, mut inputs) = (
            self.lowering.terms.not(self.ending.has_ended),
            course.clone(),
        );
        for heap in 0..self.heaps {
            let live = self.lowering.terms.where_possible(goes_on, &course, heap);
            inputs[heap] = match live.is_bounded() {
                true => live,
                false => self.reach(&course, heap, starts[heap], live),
            };
            // Where every start has ended, the box may be anything that is not empty.
            if inputs[heap].count() == 0 {
                inputs[heap] = Interval::point(starts[heap].low);
            }
        }
        self.bound_variables(&mut inputs, starts);
        let is_bounded =
            |inputs: &[Interval]| inputs[..starts.len()].iter().all(|one| one.is_bounded());
        if !is_bounded(&inputs) {
            self.bound_variables_by_play(&mut inputs, starts);
            is_proven = false;
            is_bounded(&inputs).then_some(())?;
        }
        let ranges = self.lowering.terms.ranges_within(&course);
        let is_finite =
            is_proven && (self.moves.iter()).all(|one| self.makes_progress(one, &ranges));
        // A table orders its planes by the slots that grow. Where the counters prove the game
        // finite, they alone must decide that order.
        let counts_up = |slot| self.is_counter(slot) || (!is_finite && self.may_count_up(slot));
        let grows = grows
            .into_iter()
            .chain((self.heaps..starts.len()).map(counts_up));
        let sides =
            Vec::from_iter(zip(&inputs, grows).map(|(&range, grows)| Side { range, grows }));
        if let Order::Total(Side { range, .. }) = &mut order {
            let most = (sides[..self.heaps].iter())
                .fold(0, |sum: Heap, side| sum.saturating_add(side.range.high));
            *range = Interval::new(range.low.min(most), range.high.min(most));
        }
        Some(Extent {
            sides,
            order,
            is_proven,
            is_finite,
        })
    }

    /// The values of one input, from its `start` on, as far as the moves' own conditions bound it.
    fn reach(
        &self,
        inputs: &[Interval],
        input: usize,
        start: Interval,
        live: Interval,
    ) -> Interval {
        let reached = (self.moves.iter())
            .filter(|transition| transition.next[input] != self.state[input])
            .filter_map(|transition| self.result(transition, transition.next[input], inputs, input))
            .fold(start, Interval::hull);
        Interval::new(reached.low.max(live.low), reached.high.min(live.high))
    }

    /// The values of `term` where a `transition` is allowed, as far as one input decides that.
    pub(super) fn result(
        &self,
        transition: &Transition,
        term: Term,
        inputs: &[Interval],
        input: usize,
    ) -> Option<Interval> {
        let terms = &self.lowering.terms;
        if let Some(value) = terms.value(term) {
            return Some(Interval::point(value));
        }
        let mut inputs = inputs.to_vec();
        inputs[input] = terms.where_possible(transition.allowed, &inputs, input);
        (inputs[input].count() > 0).then(|| terms.ranges_within(&inputs)[term.index()])
    }

    /// Whether a move is sure to change a heap, or else to raise a counter.
    fn makes_progress(&self, transition: &Transition, ranges: &[Interval]) -> bool {
        let exceeds = |more, less| self.lowering.terms.exceeds(more, less, 1, ranges);
        let mut heaps = zip(&self.state[..self.heaps], &transition.next);
        let raises = |slot| self.raises(transition, slot, 1) && self.is_counter(slot);
        transition.changes_a_heap
            || heaps.any(|(&old, &new)| exceeds(new, old) || exceeds(old, new))
            || (self.heaps..self.state.len()).any(raises)
    }
}
