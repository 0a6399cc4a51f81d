//! Guessing the course of play from the moves at a few states, where no course is proven.
//!
//! A wrong guess costs time and nothing else: a table marks all that it cannot tell.

use std::iter::zip;

use itertools::{Itertools, iproduct};
use smallvec::SmallVec;

use super::Facts;
use super::course::{Course, Order, Outset};
use crate::game::term::{Interval, Term};
use crate::notation::Heap;

const SAMPLES: u32 = 24;
/// Rules with more moves than this take too long to sample.
const MAX_MOVES: usize = 256;
/// The most times that a heap is expected to rise at the price of a variable.
const MAX_RISES: u128 = 64;

/// What one move did to the heaps.
struct Step {
    change: SmallVec<[Heap; 4]>,
    assigns: bool,
}

impl Step {
    fn total(&self) -> Heap {
        self.change.iter().copied().fold(0, Heap::saturating_add)
    }
}

#[derive(Default)]
pub(super) struct Steps(Vec<Step>);

impl Steps {
    /// Whether there are some, and all pass a `test`.
    fn all(&self, test: impl Fn(&Step) -> bool) -> bool {
        !self.0.is_empty() && self.0.iter().all(test)
    }

    /// Whether each heap keeps to the direction in which it `grows`.
    pub fn keep_to(&self, grows: &[bool]) -> bool {
        (self.0.iter()).all(|step| zip(&step.change, grows).all(|(&by, &grows)| goes(by, grows)))
    }
}

/// Whether a change does not go against a direction.
fn goes(change: Heap, grows: bool) -> bool {
    change == 0 || (change > 0) == grows
}

impl Facts<'_> {
    /// The moves that change a heap, at some states like the starts and smaller.
    pub(super) fn sample_steps(&self, outset: &Outset) -> Steps {
        let (terms, mut steps) = (&self.lowering.terms, Vec::new());
        if self.moves.len() > MAX_MOVES || self.notation.statement().signed {
            return Steps(steps);
        }
        let (starts, mut whole) = (outset.starts, outset.inputs.clone());
        let largest = starts[..self.heaps]
            .iter()
            .fold(16, |most, start| start.high.max(most));
        // Moves often stand still at an empty heap, which matters only if the starts have one.
        let has_empty = starts[..self.heaps].iter().any(|start| start.low <= 0);
        let least = if has_empty { 0 } else { 1 };
        let mut roots = vec![self.ending.has_ended];
        for one in &self.moves {
            roots.extend(one.next.iter().chain(&one.loops).chain([&one.allowed]));
        }
        let (cone, mut ranges, mut seed) = (terms.cone(&roots, true), terms.ranges().to_vec(), 0);
        for sample in 0..SAMPLES {
            whole[..self.heaps].fill(Interval::new(least, (largest >> (sample % 4)).max(16)));
            let inputs = Vec::from_iter(
                whole
                    .iter()
                    .map(|&range| Interval::point(pick(range, &mut seed))),
            );
            terms.narrow(&cone, &inputs, &[], &mut ranges);
            if ranges[self.ending.has_ended.index()] != Interval::FALSE {
                continue;
            }
            for one in &self.moves {
                let mut turns = Vec::new();
                for count in &one.loops {
                    let last = ranges[count.index()].low - 1;
                    turns.extend((last >= 0).then(|| pick(Interval::new(0, last), &mut seed)));
                    terms.narrow(&cone, &inputs, &turns, &mut ranges);
                }
                let value = |term: &Term| ranges[term.index()].only();
                let changes = zip(&one.next, &inputs[..self.heaps]);
                let change: Option<SmallVec<_>> = changes
                    .map(|(new, old)| value(new)?.checked_sub(old.low))
                    .collect();
                if let Some(change) = change.filter(|all| all.iter().any(|&by| by != 0))
                    && turns.len() == one.loops.len()
                    && value(&one.allowed) == Some(1)
                {
                    let assigns = one.assigns;
                    steps.push(Step { change, assigns });
                }
            }
        }
        Steps(steps)
    }

    /// The quickest course that all the `steps` keep to.
    pub(super) fn course_of_steps(&self, outset: &Outset, steps: &Steps) -> Course {
        let by_total = || {
            let mut ways = steps.0.iter().map(|step| step.total().signum());
            let way = ways.all_equal_value().ok()?;
            (way != 0).then(|| self.along_total(outset, way > 0, false))
        };
        (self.heap_by_heap(outset, steps).or_else(by_total))
            .unwrap_or_else(|| self.in_cycles(outset, steps))
    }

    /// The course in which one heap keeps to a direction, the next does so where a move leaves that
    /// one alone, and so on.
    fn heap_by_heap(&self, outset: &Outset, steps: &Steps) -> Option<Course> {
        let (starts, mut inputs) = (outset.starts, outset.inputs.clone());
        let (mut order, mut grows) = (Vec::new(), vec![false; self.heaps]);
        // The most that each heap gains from the moves that the heaps so far have put in order.
        let mut gains = vec![0; self.heaps];
        let mut left = (!steps.0.is_empty()).then(|| Vec::from_iter(&steps.0))?;
        while order.len() < self.heaps {
            let usual = order.first().is_some_and(|&first| grows[first]);
            let (heap, way) = iproduct!(0..self.heaps, [usual, !usual]).find(|&(heap, way)| {
                !order.contains(&heap) && left.iter().all(|step| goes(step.change[heap], way))
            })?;
            let never_falls = steps.all(|step| step.change[heap] >= 0);
            inputs[heap] = match way {
                true if never_falls => Interval::new(starts[heap].low, Heap::MAX),
                true => Interval::NATURAL,
                false => Interval::new(0, starts[heap].high.saturating_add(gains[heap])),
            };
            let travel = inputs[heap].high - inputs[heap].low;
            let ordered = Vec::from_iter(left.extract_if(.., |step| step.change[heap] != 0));
            for (other, gain) in gains.iter_mut().enumerate() {
                let each = ordered.iter().map(|step| {
                    travel.saturating_mul(step.change[other]) / step.change[heap].saturating_abs()
                });
                *gain = each.fold(0, Heap::max).saturating_add(*gain);
            }
            order.push(heap);
            grows[heap] = way;
        }
        Some(Course {
            inputs,
            grows,
            order: Order::Heaps(order),
            is_proven: false,
        })
    }

    /// The course without an order. Its heaps may still have a bound: their total, if that never
    /// rises, or else what the moves that assign can add, as often as the variables can change.
    fn in_cycles(&self, outset: &Outset, steps: &Steps) -> Course {
        let (starts, mut inputs) = (outset.starts, outset.inputs.clone());
        let rise = |step: &Step| step.change.iter().any(|&by| by > 0);
        if steps.all(|step| step.total() <= 0) {
            inputs = self.along_total(outset, false, false).inputs;
        } else if steps.all(|step| step.assigns || !rise(step)) {
            let variables = inputs[self.heaps..self.state.len()].iter();
            let changes = variables.fold(0, |sum, range| (range.count() - 1).saturating_add(sum));
            zip(&mut inputs[..self.heaps], starts).for_each(|(heap, start)| heap.high = start.high);
            for _ in 0..changes.min(MAX_RISES) {
                let (before, assigning) =
                    (inputs.clone(), self.moves.iter().filter(|one| one.assigns));
                for (one, heap) in iproduct!(assigning, 0..self.heaps) {
                    let after = self.result(one, one.next[heap], &before, heap);
                    inputs[heap].high = inputs[heap].high.max(after.map_or(0, |after| after.high));
                }
            }
        }
        Course {
            inputs,
            grows: vec![false; self.heaps],
            order: Order::Cyclic,
            is_proven: false,
        }
    }
}

/// One of some `values`, as if at random, and the same for the same `seed`.
fn pick(values: Interval, seed: &mut u64) -> Heap {
    // Knuth's generator from MMIX. Its high bits are the better ones.
    *seed = (seed.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1_442_695_040_888_963_407);
    let from = if values.low > Interval::ALL.low {
        values.low
    } else {
        values.high.min(0)
    };
    let count = Interval::new(from, values.high).count().max(1);
    from + (u128::from(*seed >> 32) % count) as Heap
}
