//! The values that the variables take.

use std::ops::RangeInclusive;

use super::Facts;
use crate::game::lowering::Transition;
use crate::game::term::{Interval, Term};
use crate::notation::Heap;

/// The rounds of assignments that are followed exactly, and then with room to spare.
const ROUNDS: usize = 8;

impl Facts<'_> {
    /// The inputs that are the copies of each variable. The mover's is the first. After the turn
    /// has passed, what the mover assigned lies in the last.
    fn copies(&self) -> impl Iterator<Item = RangeInclusive<usize>> + Clone + use<'_> {
        (self.notation.layout().variables().iter())
            .map(|one| self.heaps + one.slots.start..=self.heaps + one.slots.end - 1)
    }

    /// The moves that give a new value to the variable with these `copies`.
    fn assigning(&self, copies: &RangeInclusive<usize>) -> impl Iterator<Item = &Transition> {
        let (own, last) = (&self.state[copies.clone()], *copies.end());
        (self.moves.iter()).filter(move |one| !own.contains(&one.next[last]))
    }

    /// Sets the ranges of the variables among the `inputs`: their starts, and all that is assigned.
    pub(super) fn bound_variables(&self, inputs: &mut [Interval], starts: &[Interval]) {
        let at_start =
            |copies: &RangeInclusive<usize>| starts[*copies.start()].hull(starts[*copies.end()]);
        let assigned = |inputs: &[Interval], copies: &RangeInclusive<usize>| {
            let (first, last) = (*copies.start(), *copies.end());
            self.assigning(copies)
                .filter_map(|one| self.result(one, one.next[last], inputs, first))
                .fold(at_start(copies), Interval::hull)
        };
        (self.copies()).for_each(|copies| inputs[copies.clone()].fill(at_start(&copies)));
        // Grows the ranges by one round of assignments, and says whether any has changed.
        let mut grow = |join: fn(Interval, Interval) -> Interval| {
            self.copies().fold(false, |has_changed, copies| {
                let old = inputs[*copies.start()];
                let new = join(old, assigned(inputs, &copies));
                inputs[copies].fill(new);
                has_changed || new != old
            })
        };
        if (0..ROUNDS).all(|_| grow(Interval::hull)) {
            if (0..ROUNDS).all(|_| grow(doubled)) {
                while grow(widened) {}
            }
            // The moves' conditions then bring back the bounds that they imply.
            (0..2 * ROUNDS).all(|_| grow(|_, assigned| assigned));
        }
    }

    /// Leaves out the values of each slot at which the game has surely ended.
    pub(super) fn keep_live_variables(&self, goes_on: Term, inputs: &mut [Interval]) {
        let (terms, all) = (&self.lowering.terms, inputs.to_vec());
        for (slot, input) in inputs
            .iter_mut()
            .enumerate()
            .take(self.state.len())
            .skip(self.heaps)
        {
            *input = terms.where_possible(goes_on, &all, slot);
        }
    }

    /// Guesses the missing bounds: a count goes no further than its step times the length of play.
    pub(super) fn bound_variables_by_play(&mut self, inputs: &mut [Interval], starts: &[Interval]) {
        let sizes = inputs[..self.heaps].iter().map(|heap| heap.count());
        let play = sizes
            .fold(0, u128::saturating_add)
            .try_into()
            .unwrap_or(Heap::MAX);
        for copies in Vec::from_iter(self.copies()) {
            let (first, last) = (*copies.start(), *copies.end());
            let values = Vec::from_iter(self.assigning(&copies).map(|one| one.next[last]));
            let (terms, old) = (&mut self.lowering.terms, self.state[first]);
            let steps = Vec::from_iter(values.iter().map(|&new| terms.subtract(new, old)));
            let ranges = terms.ranges_within(inputs);
            let (mut from, mut step) = (starts[first].hull(starts[last]), Interval::point(0));
            for (value, change) in std::iter::zip(values, steps) {
                match ranges[value.index()].is_bounded() {
                    true => from = from.hull(ranges[value.index()]),
                    false => step = step.hull(ranges[change.index()]),
                }
            }
            let reach = from.plus(step.times(Interval::point(play)));
            inputs[copies]
                .iter_mut()
                .for_each(|known| *known = known.meet(reach));
        }
    }

    /// Whether no move makes this slot smaller.
    pub(super) fn is_counter(&self, slot: usize) -> bool {
        self.moves.iter().all(|one| self.raises(one, slot, 0))
    }

    pub(super) fn raises(&self, transition: &Transition, slot: usize, margin: Heap) -> bool {
        let terms = &self.lowering.terms;
        terms.exceeds(
            transition.next[slot],
            self.state[slot],
            margin,
            terms.ranges(),
        )
    }

    /// Whether a move that leaves the heaps as they are, like a pass, makes a variable larger.
    pub(super) fn may_count_up(&self, slot: usize) -> bool {
        let terms = &self.lowering.terms;
        let Some(copies) = self.copies().find(|copies| copies.contains(&slot)) else {
            return false;
        };
        let (first, last) = copies.into_inner();
        (self.moves.iter())
            .filter(|one| one.next[..self.heaps] == self.state[..self.heaps])
            .any(|one| {
                terms.exceeds(one.next[last], self.state[first], 1, terms.ranges())
                    || terms.value(one.next[last]) > Some(0)
            })
    }
}

/// Moves each bound of `old` that `new` passes twice as far from 0.
fn doubled(old: Interval, new: Interval) -> Interval {
    let twice = new.hull(Interval::point(0)).times(Interval::point(2));
    Interval::new(
        if new.low < old.low {
            twice.low
        } else {
            old.low
        },
        if new.high > old.high {
            twice.high
        } else {
            old.high
        },
    )
}

/// Drops each bound of `old` that `new` passes. A lower one is first tried at 0, where a count that
/// goes down is likely to stop.
fn widened(old: Interval, new: Interval) -> Interval {
    let low = match new.low {
        low if low >= old.low => old.low,
        0.. => 0,
        ..0 => Interval::ALL.low,
    };
    match new.high > old.high {
        true => Interval::new(low, Interval::ALL.high),
        false => Interval::new(low, old.high),
    }
}
