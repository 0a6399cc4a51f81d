//! The way that play takes through the heaps, as far as it can be proven.

use std::iter::zip;

use super::sampling::Steps;
use super::{Facts, Side};
use crate::game::lowering::Transition;
use crate::game::term::{Interval, Term};
use crate::notation::Heap;

/// An order of positions, in which moves lead one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Each heap keeps to its own direction, so they may be compared in any order.
    Any,
    /// By the first of these heaps, and where a move leaves that alone, by the next.
    Heaps(Vec<usize>),
    /// By the total of the heaps.
    Total(Side),
    /// There is none: play may go round in a cycle.
    Cyclic,
}

/// What is known before any course.
pub(super) struct Outset<'s> {
    pub starts: &'s [Interval],
    /// The values of all inputs: any for the heaps, and for the variables those that play can give.
    pub inputs: Vec<Interval>,
}

pub(super) struct Course {
    /// The values that each input may take from the starts on, ended or not.
    pub inputs: Vec<Interval>,
    /// The direction of each heap.
    pub grows: Vec<bool>,
    pub order: Order,
    /// Whether every move is sure to keep to it.
    pub is_proven: bool,
}

impl Facts<'_> {
    pub(super) fn outset<'s>(&self, starts: &'s [Interval]) -> Outset<'s> {
        let mut inputs = self.lowering.terms.inputs().to_vec();
        self.bound_variables(&mut inputs, starts);
        Outset { starts, inputs }
    }

    /// A proven course, or else the likeliest one. That of each heap gives the quickest table.
    pub(super) fn best_course(&mut self, starts: &[Interval]) -> Course {
        let outset = &self.outset(starts);
        let steps = match self.course_of_each(outset) {
            Some(of_each) if of_each.is_proven => return of_each,
            Some(of_each) => match self.sample_steps(outset) {
                steps if steps.keep_to(&of_each.grows) => return of_each,
                steps => steps,
            },
            // One heap alone has no other order to find.
            None if self.state.len() == 1 => Steps::default(),
            None => self.sample_steps(outset),
        };
        (self.course_of_total(outset)).unwrap_or_else(|| self.course_of_steps(outset, &steps))
    }

    /// The course in which each heap runs from its starts in one direction.
    pub(super) fn course_of_each(&self, outset: &Outset) -> Option<Course> {
        let terms = &self.lowering.terms;
        let (starts, whole) = (outset.starts, &outset.inputs);
        let along = |grows: &dyn Fn(usize) -> bool| {
            let mut inputs = whole.clone();
            for (heap, (input, start)) in zip(&mut inputs, &starts[..self.heaps]).enumerate() {
                match grows(heap) {
                    true => input.low = start.low,
                    false => input.high = start.high,
                }
            }
            inputs
        };
        // How many moves are proven not to take the heap the wrong way, and how many the right way.
        let tally = |heap: usize, grows: bool, ranges: &[Interval]| {
            let ahead = |transition: &&Transition, margin| match grows {
                true => terms.exceeds(transition.next[heap], self.state[heap], margin, ranges),
                false => terms.exceeds(self.state[heap], transition.next[heap], margin, ranges),
            };
            let doubtful = self
                .moves
                .iter()
                .filter(|one| !ahead(one, 0) && ranges[one.allowed.index()] != Interval::FALSE);
            let is_against = |transition: &Transition| match grows {
                true => terms.exceeds(self.state[heap], transition.next[heap], 0, ranges),
                false => terms.exceeds(transition.next[heap], self.state[heap], 0, ranges),
            };
            doubtful.fold((0, 0), |(doubtful, against), transition| {
                (doubtful + 1, against + usize::from(is_against(transition)))
            })
        };
        let (mut grows, mut doubts) = (vec![true; self.heaps], vec![(0, 0); self.heaps]);
        for way in [false, true] {
            let inputs = along(&|_| way);
            let ranges = terms.ranges_within(&inputs);
            let mut is_settled = true;
            for heap in 0..self.heaps {
                let (doubtful, against) = tally(heap, way, &ranges);
                is_settled &= doubtful == 0;
                if !way || (against, doubtful) < doubts[heap] {
                    (grows[heap], doubts[heap]) = (way, (against, doubtful));
                }
            }
            if is_settled {
                return Some(Course {
                    inputs,
                    grows: vec![way; self.heaps],
                    order: Order::Any,
                    is_proven: true,
                });
            }
        }
        let inputs = along(&|heap| grows[heap]);
        let ranges = terms.ranges_within(&inputs);
        let tallies: Vec<_> = (0..self.heaps)
            .map(|heap| tally(heap, grows[heap], &ranges))
            .collect();
        let is_proven = tallies.iter().all(|&(doubtful, _)| doubtful == 0);
        (tallies.iter().all(|&(_, against)| against == 0)).then_some(Course {
            inputs,
            grows,
            order: Order::Any,
            is_proven,
        })
    }

    /// For moves that shift stones between heaps, but are proven to change their total one way.
    fn course_of_total(&mut self, outset: &Outset) -> Option<Course> {
        if self.heaps == 1 || self.notation.statement().signed {
            return None;
        }
        let terms = &mut self.lowering.terms;
        let mut total = |state: &[Term]| {
            (state[..self.heaps].iter()).fold(Term::ZERO, |sum, &heap| terms.add(sum, heap))
        };
        let before = total(&self.state);
        let after: Vec<_> = self.moves.iter().map(|one| total(&one.next)).collect();
        let ranges = terms.ranges_within(&outset.inputs);
        let shifts = zip(&self.moves, after)
            .filter(|(one, _)| one.next[..self.heaps] != self.state[..self.heaps]);
        let is_ahead = |after, grows| match grows {
            true => terms.exceeds(after, before, 1, &ranges),
            false => terms.exceeds(before, after, 1, &ranges),
        };
        let grows = [false, true]
            .into_iter()
            .find(|&grows| shifts.clone().all(|(_, after)| is_ahead(after, grows)))?;
        Some(self.along_total(outset, grows, true))
    }

    /// The course in which the total of the heaps `grows`, or else shrinks.
    pub(super) fn along_total(&self, outset: &Outset, grows: bool, is_proven: bool) -> Course {
        let (starts, mut inputs) = (outset.starts, outset.inputs.clone());
        let total = |bound: fn(&Interval) -> Heap| {
            (starts[..self.heaps].iter().map(bound)).fold(0, Heap::saturating_add)
        };
        let range = match grows {
            true => Interval::new(total(|start| start.low), Heap::MAX),
            false => Interval::new(0, total(|start| start.high)),
        };
        inputs[..self.heaps].fill(Interval::new(0, range.high));
        let ways = starts[..self.heaps]
            .iter()
            .map(|start| range.high > start.high);
        Course {
            inputs,
            grows: ways.collect(),
            order: Order::Total(Side { range, grows }),
            is_proven,
        }
    }
}
