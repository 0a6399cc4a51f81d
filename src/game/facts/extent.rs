//! The box of states that some starts can reach, and the way that play crosses it.

use std::iter::zip;

use super::Facts;
use super::course::{Course, Order};
use crate::game::lowering::{Lowering, Transition};
use crate::game::term::{Interval, Term};
use crate::notation::{Condition, Heap};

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
        let goes_on = self.lowering.terms.not(self.ending.has_ended);
        let is_bounded = |inputs: &[Interval]| inputs.iter().all(|one| one.is_bounded());
        let mut inputs = course.clone();
        for heap in 0..self.heaps {
            let mut live = self.lowering.terms.where_possible(goes_on, &course, heap);
            if !live.is_bounded() {
                live = live.meet(self.reach(&course, heap, starts[heap]));
            }
            if !live.is_bounded() {
                live = live.meet(self.legal_values(&course, heap)?.hull(starts[heap]));
            }
            inputs[heap] = live;
        }
        fill_empty(&mut inputs, starts);
        self.bound_variables(&mut inputs, starts);
        self.keep_live_variables(goes_on, &mut inputs);
        if !is_bounded(&inputs[..starts.len()]) {
            self.bound_variables_by_play(&mut inputs, starts);
            self.keep_live_variables(goes_on, &mut inputs);
            is_proven = false;
            is_bounded(&inputs[..starts.len()]).then_some(())?;
        }
        fill_empty(&mut inputs, starts);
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
    fn reach(&self, inputs: &[Interval], input: usize, start: Interval) -> Interval {
        (self.moves.iter())
            .filter(|transition| transition.next[input] != self.state[input])
            .filter_map(|transition| self.result(transition, transition.next[input], inputs, input))
            .fold(start, Interval::hull)
    }

    /// The values of one input at which `legal` may hold.
    fn legal_values(&self, inputs: &[Interval], input: usize) -> Option<Interval> {
        // In a lowering of its own, since the rules never test it at the state that they move from.
        let mut lowering = Lowering::new(self.notation, self.heaps);
        let all = Vec::from_iter(
            self.lowering
                .terms
                .inputs()
                .iter()
                .map(|&range| lowering.terms.input(range)),
        );
        let (state, unknowns) = all.split_at(self.state.len());
        lowering.unknowns = unknowns.into();
        let is_legal = lowering.meets(Condition::Legal, state, Term::ONE)?;
        Some(match lowering.terms.has_overflowed() {
            true => inputs[input],
            false => lowering.terms.where_possible(is_legal, inputs, input),
        })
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

/// Where every start has ended, the box may be anything that is not empty.
fn fill_empty(inputs: &mut [Interval], starts: &[Interval]) {
    for (input, start) in zip(inputs, starts).filter(|(input, _)| input.count() == 0) {
        *input = Interval::point(start.low);
    }
}
