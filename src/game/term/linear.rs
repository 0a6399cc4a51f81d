//! A sum of multiples of terms, plus a constant.

use smallvec::SmallVec;

use super::{Interval, Node, Term, Terms};
use crate::notation::Heap;

/// `constant + factor * atom + …`, with the atoms in order and no factor 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linear {
    pub constant: Heap,
    pub parts: SmallVec<[(Term, Heap); 4]>,
}

impl Linear {
    /// `constant + factor * term + …`; `None` on an overflow.
    #[inline(always)]
    pub fn of(terms: &Terms, constant: Heap, multiples: &[(Term, Heap)]) -> Option<Self> {
        let parts = SmallVec::new();
        let mut sum = Self { constant, parts };
        for &(term, factor) in multiples {
            sum.add(terms, term, factor)?;
        }
        Some(sum)
    }

    /// Adds `factor * term`; `None` on an overflow.
    pub fn add(&mut self, terms: &Terms, mut term: Term, factor: Heap) -> Option<()> {
        while let Node::AddScaled(rest, atom, times) = terms.node(term) {
            self.add_atom(terms, atom, product(factor, times)?)?;
            term = rest;
        }
        match term {
            Term::ZERO => Some(()),
            _ => self.add_atom(terms, term, factor),
        }
    }

    /// Every factor and the constant, multiplied; `None` on an overflow.
    pub fn times(mut self, factor: Heap) -> Option<Self> {
        self.constant = self.constant.checked_mul(factor)?;
        for (_, times) in &mut self.parts {
            *times = times.checked_mul(factor)?;
        }
        Some(self)
    }

    /// Its values, given those of all terms.
    pub fn range(&self, ranges: &[Interval]) -> Interval {
        (self.parts.iter()).fold(Interval::point(self.constant), |sum, &(atom, factor)| {
            sum.plus(ranges[atom.index()].times(Interval::point(factor)))
        })
    }

    fn add_atom(&mut self, terms: &Terms, atom: Term, factor: Heap) -> Option<()> {
        if let Node::Constant(value) = terms.node(atom) {
            self.constant = self.constant.checked_add(product(value, factor)?)?;
            return Some(());
        }
        match self.parts.binary_search_by_key(&atom, |&(atom, _)| atom) {
            Ok(place) => match self.parts[place].1.checked_add(factor)? {
                0 => drop(self.parts.remove(place)),
                sum => self.parts[place].1 = sum,
            },
            Err(place) if factor != 0 => self.parts.insert(place, (atom, factor)),
            Err(_) => {}
        }
        Some(())
    }
}

/// Checking a product of 128 bits is slow, and most factors are small.
#[inline(always)]
pub(super) fn product(one: Heap, other: Heap) -> Option<Heap> {
    match (i64::try_from(one), i64::try_from(other)) {
        (Ok(one), Ok(other)) => Some(Heap::from(one) * Heap::from(other)),
        _ => one.checked_mul(other),
    }
}
