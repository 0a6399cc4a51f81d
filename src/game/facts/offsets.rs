//! Recognising a subtraction game on any number of heaps: one whose moves take fixed amounts, and
//! are open wherever the heaps hold enough. Nim, Wythoff's game and "take a square" are such.

use std::iter::zip;

use super::{Extent, Facts, Order};
use crate::game::lowering::Row;
use crate::game::term::{Interval, Term, Terms};
use crate::notation::{Comparison, Heap};
use crate::runtime::TryGrow;

/// Tries one transition at each turn of its loops.
struct Trial<'t> {
    terms: &'t Terms,
    cone: Vec<Term>,
    ranges: Vec<Interval>,
    /// The inputs over the whole box.
    whole: &'t [Interval],
    loops: &'t [Term],
    taken: Row,
    is_open: Term,
    turns_left: &'t mut u64,
}

impl Facts<'_> {
    /// What each move takes from each heap, one move after another, if this is a subtraction game
    /// throughout `extent`. It gives up after `max_turns` turns of the rules' loops.
    pub fn offsets(&mut self, extent: &Extent, mut max_turns: u64) -> Option<Vec<u32>> {
        let shrinks = extent.order == Order::Any && extent.sides.iter().all(|side| !side.grows);
        if !shrinks || self.state.len() > self.heaps || self.notation.statement().signed {
            return None;
        }
        let terms = &mut self.lowering.terms;
        let mut whole = terms.inputs().to_vec();
        zip(&mut whole, &extent.sides).for_each(|(input, side)| input.high = side.range.high);
        let mut offsets = Vec::new();
        for transition in &self.moves {
            let pairs = zip(&self.state, &transition.next);
            let taken: Row = pairs.map(|(&old, &new)| terms.subtract(old, new)).collect();
            let mut is_open = transition.allowed;
            for (depth, &count) in transition.loops.iter().enumerate() {
                let turn = terms.counter(depth, count);
                let happens = terms.compare(turn, Comparison::Less, count);
                is_open = terms.min(is_open, happens);
            }
            let roots = [&taken[..], &transition.loops, &[is_open]].concat();
            let mut trial = Trial {
                terms,
                cone: terms.cone(&roots, true),
                ranges: terms.ranges().to_vec(),
                whole: &whole,
                loops: &transition.loops,
                taken,
                is_open,
                turns_left: &mut max_turns,
            };
            trial.try_turns(&mut Vec::new(), &mut offsets)?;
        }
        Some(offsets)
    }
}

impl Trial<'_> {
    fn try_turns(&mut self, turns: &mut Vec<Heap>, offsets: &mut Vec<u32>) -> Option<()> {
        *self.turns_left = self.turns_left.checked_sub(1)?;
        self.terms
            .narrow(&self.cone, self.whole, turns, &mut self.ranges);
        if let Some(count) = self.loops.get(turns.len()) {
            return (0..self.ranges[count.index()].high).try_for_each(|turn| {
                turns.push(turn);
                self.try_turns(turns, offsets)?;
                turns.pop().map(drop)
            });
        }
        if self.ranges[self.is_open.index()] == Interval::FALSE {
            return Some(());
        }
        let mut enough = smallvec::SmallVec::<[Interval; 8]>::from_slice(self.whole);
        for (heap, taken) in zip(&mut enough, &self.taken) {
            heap.low = self.ranges[taken.index()]
                .only()
                .filter(|&taken| taken >= 0)?;
        }
        let enough_heaps = &enough[..self.taken.len()];
        if enough_heaps.iter().any(|heap| heap.count() == 0) {
            return Some(());
        }
        self.terms
            .narrow(&self.cone, &enough, turns, &mut self.ranges);
        match self.ranges[self.is_open.index()] {
            Interval::FALSE => Some(()),
            Interval::TRUE => (enough_heaps.iter())
                .try_for_each(|heap| offsets.try_push(heap.low.try_into().ok()?).ok()),
            _ => None,
        }
    }
}
