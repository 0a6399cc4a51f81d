//! How long play must go on, which tells when a search has no hope.

use std::iter::zip;

use itertools::Itertools;

use super::course::Course;
use super::{Extent, Facts};
use crate::game::lowering::Transition;
use crate::game::term::Interval;
use crate::notation::Heap;

/// The most combinations of the variables that are looked at one by one.
const MAX_PLANES: u128 = 64;

impl Facts<'_> {
    /// Whether no play from `start` can end: the heaps move away from every ending for ever.
    pub fn never_ends(&self, start: &[Heap]) -> bool {
        let start: Vec<_> = start.iter().copied().map(Interval::point).collect();
        let Some(Course { inputs, .. }) = self
            .course_of_each(&self.outset(&start))
            .filter(|course| course.is_proven)
        else {
            return false;
        };
        let terms = &self.lowering.terms;
        let ranges = terms.ranges_within(&inputs);
        let moves_on = |transition: &Transition| {
            zip(&self.state[..self.heaps], &transition.next).any(|(&old, &new)| {
                terms.exceeds(new, old, 1, &ranges) || terms.exceeds(old, new, 1, &ranges)
            })
        };
        ranges[self.ending.has_ended.index()] == Interval::FALSE
            && self.always_has_a_move(&inputs, moves_on)
            && (self.lowering.faults.iter())
                .all(|(_, fault)| ranges[fault.index()] == Interval::FALSE)
    }

    /// A number of moves that every play from `start` has at least, in an `extent` that is proven.
    pub fn shortest_play(&mut self, start: &[Heap], extent: &Extent) -> u128 {
        let mut whole = self.lowering.terms.inputs().to_vec();
        zip(&mut whole, &extent.sides).for_each(|(input, side)| *input = side.range);
        let terms = &mut self.lowering.terms;
        let changes: Vec<Vec<_>> = (self.moves.iter())
            .map(|one| {
                zip(&one.next, &self.state[..self.heaps])
                    .map(|(&new, &old)| terms.subtract(new, old))
                    .collect()
            })
            .collect();
        let terms = &self.lowering.terms;
        let goes_on =
            |ranges: &[Interval]| ranges[self.ending.has_ended.index()] == Interval::FALSE;

        // Play goes on for as long as it stays in a box where there is always a move, and no ending.
        let around = |distance: Heap| {
            let mut inputs = whole.clone();
            for ((input, side), &heap) in zip(&mut inputs, &extent.sides).zip(&start[..self.heaps])
            {
                *input = match (extent.total(), side.grows) {
                    (Some(_), _) => Interval::new(
                        heap.saturating_sub(distance).max(0),
                        heap.saturating_add(distance),
                    ),
                    (None, true) => Interval::new(heap, heap.saturating_add(distance)),
                    (None, false) => Interval::new(heap.saturating_sub(distance), heap),
                };
            }
            inputs
        };
        let distances = (0..120).map(|power| 1 << power).take_while(|&distance| {
            let inputs = around(distance);
            goes_on(&terms.ranges_within(&inputs)) && self.always_has_a_move(&inputs, |_| true)
        });
        let Some(distance) = distances.last() else {
            return 0;
        };
        let ranges = terms.ranges_within(&around(distance));
        let sizes = changes
            .iter()
            .flatten()
            .map(|change| ranges[change.index()]);
        let longest_move = sizes.fold(1, |most: Heap, size| most.max(size.high).max(-size.low));
        (distance / longest_move) as u128
    }

    /// Whether every state within `inputs` has a move that `counts`. Where the variables have few
    /// combinations, each may have another.
    fn always_has_a_move(&self, inputs: &[Interval], counts: impl Fn(&Transition) -> bool) -> bool {
        let has_one = |inputs: &[Interval]| {
            let ranges = self.lowering.terms.ranges_within(inputs);
            (self.moves.iter()).any(|one| is_always_open(one, &ranges) && counts(one))
        };
        let slots = self.heaps..self.state.len();
        let variables = &inputs[slots.clone()];
        let planes = (variables.iter()).fold(1_u128, |all, one| all.saturating_mul(one.count()));
        let values = variables
            .iter()
            .map(|one| (one.low..=one.high).map(Interval::point));
        has_one(inputs)
            || (2..=MAX_PLANES).contains(&planes)
                && values.multi_cartesian_product().all(|plane| {
                    has_one(&[&inputs[..slots.start], &plane, &inputs[slots.end..]].concat())
                })
    }
}

/// Whether a move can be made at every state whose terms lie in `ranges`.
fn is_always_open(transition: &Transition, ranges: &[Interval]) -> bool {
    ranges[transition.allowed.index()] == Interval::TRUE
        && (transition.loops.iter()).all(|count| ranges[count.index()].low > 0)
}
