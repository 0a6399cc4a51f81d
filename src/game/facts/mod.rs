//! What the planner needs to know about rules, worked out from their terms and not their text.

mod course;
mod extent;
mod length;
mod offsets;
mod sampling;
mod variables;

use std::iter::zip;

pub(crate) use course::Order;
pub(crate) use extent::{Extent, Side};

use super::lowering::{Ending, Lowering, Row, Transition};
use super::term::{Interval, Slope, Term};
use crate::notation::{Heap, Notation};

/// Symmetry is looked for in rules of at most this many moves, over all pairs of heaps.
const MAX_COMPARED_MOVES: usize = 20_000;

/// The rules at any state, for every value of their unknowns in some ranges.
///
/// The inputs of the terms are the numbers of a state, and then the unknowns.
pub(crate) struct Facts<'a> {
    notation: &'a Notation,
    lowering: Lowering<'a>,
    heaps: usize,
    state: Row,
    moves: Vec<Transition>,
    ending: Ending,
}

impl<'a> Facts<'a> {
    pub fn of(notation: &'a Notation, heaps: usize, unknowns: &[Interval]) -> Option<Self> {
        if notation.splits() {
            return None;
        }
        let mut lowering = Lowering::new(notation, heaps);
        let sizes = match notation.statement().signed {
            true => Interval::ALL,
            false => Interval::NATURAL,
        };
        let state: Row = (0..heaps + notation.layout().slots())
            .map(|index| (lowering.terms).input(if index < heaps { sizes } else { Interval::ALL }))
            .collect();
        lowering.unknowns = (unknowns.iter().map(|&range| lowering.terms.input(range))).collect();
        let (moves, ending) = (lowering.moves(&state)?, lowering.ending(&state)?);
        (!lowering.terms.has_overflowed()).then_some(Self {
            notation,
            lowering,
            heaps,
            state,
            moves,
            ending,
        })
    }

    pub fn heaps(&self) -> usize {
        self.heaps
    }

    pub fn unknowns(&self) -> &[Interval] {
        &self.lowering.terms.inputs()[self.state.len()..]
    }

    /// About how many moves are tried at a state of `extent`, going by a few evenly spread ones.
    pub fn usual_moves(&self, extent: &Extent) -> u128 {
        const SAMPLES: u128 = 8;
        if self
            .moves
            .iter()
            .all(|transition| transition.loops.is_empty())
        {
            return self.moves.len().max(1) as u128;
        }
        let (terms, mut total) = (&self.lowering.terms, 0_u128);
        for sample in 0..SAMPLES {
            let mut inputs = terms.inputs().to_vec();
            for ((input, side), stride) in zip(&mut inputs, &extent.sides).zip((1..).step_by(2)) {
                let share = 2 * ((sample * stride + stride / 2) % SAMPLES) + 1;
                let offset = side.range.count().saturating_mul(share) / (2 * SAMPLES);
                *input = Interval::point(side.range.low + offset as Heap);
            }
            let ranges = terms.ranges_within(&inputs);
            for transition in &self.moves {
                let counts = transition
                    .loops
                    .iter()
                    .map(|count| ranges[count.index()].high as u128);
                total = total.saturating_add(counts.fold(1, u128::saturating_mul));
            }
        }
        (total / SAMPLES).clamp(1, 1 << 60)
    }

    /// Whether the rules treat all the heaps alike, so that their order makes no difference.
    pub fn is_symmetric(&mut self) -> bool {
        let is_short = self.moves.len() * self.heaps <= MAX_COMPARED_MOVES;
        let (mut moves, faults) = (self.moves.clone(), self.lowering.faults.len());
        moves.sort_unstable();
        is_short
            && (1..self.heaps).all(|heap| {
                let mut state = self.state.clone();
                state.swap(0, heap);
                let Some(mut mirrored) = self.lowering.moves(&state) else {
                    return false;
                };
                (mirrored.iter_mut()).for_each(|transition| transition.next.swap(0, heap));
                mirrored.sort_unstable();
                mirrored == moves && self.lowering.ending(&state) == Some(self.ending)
            })
            && self.lowering.faults[faults..]
                .iter()
                .all(|fault| self.lowering.faults[..faults].contains(fault))
    }

    /// Whether each heap shrinks in a game of its own, and whoever cannot move in any of them
    /// loses. The Grundy value of a position is then the xor of those of its heaps.
    pub fn is_sum(&self) -> bool {
        let (terms, statement) = (&self.lowering.terms, self.notation.statement());
        let is_plain = !statement.signed && !statement.misere && self.ending.has_won == Term::ZERO;
        if !is_plain || self.heaps == 1 || self.state.len() > self.heaps {
            return false;
        }
        let slopes: Vec<_> = self.state.iter().map(|&heap| terms.slopes(heap)).collect();
        let heaps_in = |mentions: &[Term]| {
            let mentioned = |slopes: &&Vec<Slope>| {
                (mentions.iter()).any(|term| slopes[term.index()] != Slope::Flat)
            };
            slopes.iter().filter(mentioned).count()
        };
        let keeps_to_one_heap = |transition: &Transition| {
            let mut mentions = transition.loops.clone();
            mentions.push(transition.allowed);
            for (&old, &new) in zip(&self.state, &transition.next).filter(|(old, new)| old != new) {
                mentions.extend([old, new]);
            }
            heaps_in(&mentions) <= 1
                && zip(&self.state, &transition.next)
                    .all(|(&old, &new)| terms.exceeds(old, new, 0, terms.ranges()))
        };
        // An end that needs every heap empty changes nothing: no move is left there.
        let needs_empty =
            |heap| (terms.where_possible(self.ending.has_ended, terms.inputs(), heap)).high <= 0;
        self.moves.iter().all(keeps_to_one_heap)
            && (self.lowering.faults.iter()).all(|&(_, fault)| heaps_in(&[fault]) <= 1)
            && (0..self.heaps).all(needs_empty)
    }
}
