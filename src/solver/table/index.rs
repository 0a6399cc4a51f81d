//! The term for the cell of a state.

use super::region::{Layout, Region};
use super::{SENTINELS, Sentinel};
use crate::game::lowering::{Ending, Lowering, Transition};
use crate::game::term::{Interval, Term, Terms};
use crate::notation::{Comparison, Heap};
use crate::value::cell::UNKNOWN;

/// The lists that these terms read: each row's first stored coordinate, each row's base, the stride
/// of the planes, the cells and their degrees.
const FIRSTS: usize = 0;
const BASES: usize = 1;
const PLANE_STRIDE: usize = 2;
const CELLS: usize = 3;
const DEGREES: usize = 4;
pub const LISTS: usize = 5;

/// Where a row lies among the cells.
#[derive(Clone, Copy)]
pub(super) struct RowTerms {
    pub number: Term,
    /// The first coordinate that has cells.
    pub first: Term,
    /// Its coordinate `c` is the position `base + c`.
    pub base: Term,
}

/// What the rows of a table leave out at their beginning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Skipped {
    Nothing,
    Endings,
    EndingsAndImmediateWins,
}

#[derive(Clone, Copy)]
pub struct Indexer<'a> {
    pub(super) region: &'a Region,
    pub(super) skipped: Skipped,
    /// The number of the first row of this set of rule parameters.
    pub(super) first_row: Term,
    /// A row that needs no looking up.
    pub(super) own_row: Option<RowTerms>,
    /// Whether a move that ends the game gives the [number of its ending](numbered_ending).
    pub(super) numbers_endings: bool,
}

impl Indexer<'_> {
    /// The value at `state`, as a cell read as a signed number.
    pub fn cell(&self, lowering: &mut Lowering, state: &[Term]) -> Option<Term> {
        let index = self.index(lowering, state)?;
        let any = Interval::new((-i32::MAX).into(), i32::MAX.into());
        Some(lowering.terms.lookup(CELLS, index, any))
    }

    /// How many of the moves from `state` keep the win.
    pub fn degree(&self, lowering: &mut Lowering, state: &[Term]) -> Option<Term> {
        let index = self.index(lowering, state)?;
        Some(
            lowering
                .terms
                .lookup(DEGREES, index, Interval::new(0, i32::MAX.into())),
        )
    }

    /// The index of the cell of `state`, or else [`UNKNOWN`], which is the index of no state.
    pub fn index_if_known(&self, lowering: &mut Lowering, state: &[Term]) -> Option<Term> {
        let (cell, index) = (self.cell(lowering, state)?, self.index(lowering, state)?);
        let unknown = lowering.terms.constant(UNKNOWN.into());
        let is_unknown = lowering.terms.compare(cell, Comparison::Equal, unknown);
        Some(lowering.terms.select(is_unknown, unknown, index))
    }

    /// The cell that a move leads to: a term for an index, and a *shift* to add to it. In vectors
    /// the shift is the plane, so that all planes share one term. `None` if the heaps decide it.
    pub(super) fn target(
        &self,
        lowering: &mut Lowering,
        transition: &Transition,
    ) -> Option<(Term, usize)> {
        let (region, terms) = (self.region, &mut lowering.terms);
        let (mut plane, has_plane) = region.place(terms, &region.slots, &transition.next);
        let mut shift = 0;
        if region.layout == Layout::InVectors {
            shift = terms.value(plane)?.clamp(0, region.planes() as Heap - 1) as usize;
            plane = Term::ZERO;
        }
        let index = lowering.after(transition, |this| {
            let index = self.index_in(this, &transition.next, (plane, has_plane))?;
            match self.numbers_endings {
                true => numbered_ending(this, &transition.next, self.region.heaps, index),
                false => Some(index),
            }
        })?;
        let no_move = Sentinel::NoMove.term(&mut lowering.terms);
        Some((
            lowering.terms.select(transition.allowed, index, no_move),
            shift,
        ))
    }

    /// Whether `next` is always the position before `state` in its row.
    pub(super) fn are_neighbours(&self, terms: &mut Terms, state: &[Term], next: &[Term]) -> bool {
        let mut gap = |axes| {
            let [own, other] = [state, next].map(|state| self.region.place(terms, axes, state).0);
            terms.subtract(own, other)
        };
        let last = [self.region.last()];
        gap(self.region.leading()) == Term::ZERO && gap(&last) == Term::ONE
    }

    /// The index of the cell of `state`.
    fn index(&self, lowering: &mut Lowering, state: &[Term]) -> Option<Term> {
        let plane = (self.region).place(&mut lowering.terms, &self.region.slots, state);
        self.index_in(lowering, state, plane)
    }

    /// The same in a given `plane`, which exists where `has_plane` holds.
    fn index_in(
        &self,
        lowering: &mut Lowering,
        state: &[Term],
        (plane, has_plane): (Term, Term),
    ) -> Option<Term> {
        let (ending, region) = (lowering.ending(state)?, self.region);
        let terms = &mut lowering.terms;
        let (row, has_row) = region.place(terms, region.leading(), state);
        let (along, is_along) = region.place(terms, &[region.last()], state);
        let row = terms.add(self.first_row, row);
        let row = self.row(terms, row);
        let position = terms.add(row.base, along);
        let cell = terms.affine(
            SENTINELS as Heap,
            position,
            region.position_stride() as Heap,
        );
        let plane_stride = match region.layout {
            Layout::Apart => {
                terms.lookup(PLANE_STRIDE, Term::ZERO, Interval::new(0, i32::MAX.into()))
            }
            _ => Term::ONE,
        };
        let plane = terms.multiply(plane, plane_stride);
        let mut index = terms.add(cell, plane);
        if self.skipped == Skipped::EndingsAndImmediateWins {
            let is_stored = terms.compare(along, Comparison::AtLeast, row.first);
            let win = Sentinel::ImmediateWin.term(terms);
            index = terms.select(is_stored, index, win);
        }
        let is_inside = [is_along, has_plane]
            .into_iter()
            .fold(has_row, |all, one| terms.min(all, one));
        let unknown = Sentinel::Unknown.term(terms);
        let index = terms.select(is_inside, index, unknown);
        Some(unless_ended(terms, ending, index))
    }

    fn row(&self, terms: &mut Terms, number: Term) -> RowTerms {
        let len = self.region.last().len() as Heap;
        let (first, base) = match self.own_row {
            _ if self.skipped == Skipped::Nothing && !self.region.shares_rows => {
                (Term::ZERO, terms.affine(0, number, len))
            }
            Some(own) if own.number == number => (own.first, own.base),
            _ => (
                terms.lookup(FIRSTS, number, Interval::new(0, len)),
                terms.lookup(BASES, number, Interval::ALL),
            ),
        };
        RowTerms {
            number,
            first,
            base,
        }
    }
}

/// `index`, unless the game has ended at `state`. Then it is a negative number that no other state
/// has, and that is odd if the player to move has lost.
fn numbered_ending(
    lowering: &mut Lowering,
    state: &[Term],
    heaps: usize,
    index: Term,
) -> Option<Term> {
    const VARIABLE_BITS: usize = 3;
    let (ending, terms) = (lowering.ending(state)?, &mut lowering.terms);
    if ending.has_ended == Term::ZERO {
        return Some(index);
    }
    // All moves must agree on the digits, so each has a fixed share of the bits.
    let heap_bits = 30_usize.checked_sub(VARIABLE_BITS * (state.len() - heaps))? / heaps;
    let mut number = Term::ZERO;
    for (place, &digit) in state.iter().enumerate() {
        let radix: Heap = 1
            << if place < heaps {
                heap_bits
            } else {
                VARIABLE_BITS
            };
        let range = terms.range(digit);
        (range.low >= -radix / 16 && range.high < radix - radix / 16).then_some(())?;
        let digit = terms.affine(radix / 16, digit, 1);
        number = terms.add_scaled(digit, number, radix);
    }
    let number = terms.add_scaled(ending.has_won, number, 2);
    let number = terms.affine(-1, number, -1);
    Some(terms.select(ending.has_ended, number, index))
}

/// The sentinel of the `ending` if the game has ended, and otherwise `index`.
pub(super) fn unless_ended(terms: &mut Terms, ending: Ending, index: Term) -> Term {
    let [lost, won] = [Sentinel::Lost, Sentinel::Won].map(|sentinel| sentinel.term(terms));
    let sentinel = terms.select(ending.has_won, won, lost);
    terms.select(ending.has_ended, sentinel, index)
}

impl Sentinel {
    pub(super) fn term(self, terms: &mut Terms) -> Term {
        terms.constant(self as Heap)
    }
}
