//! Making terms, each in its normal form.

use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

use super::{Interval, Linear, Node, Operation, Term, Terms};
use crate::notation::{Comparison, Heap};

/// Operands of `min`, `max` and `*` are put in order up to this many. More would take too long.
const MAX_SORTED: usize = 8;

impl Terms {
    pub fn add(&mut self, left: Term, right: Term) -> Term {
        self.add_scaled(left, right, 1)
    }

    pub fn subtract(&mut self, left: Term, right: Term) -> Term {
        self.add_scaled(left, right, -1)
    }

    /// `left + right * factor`
    pub fn add_scaled(&mut self, left: Term, right: Term, factor: Heap) -> Term {
        if right == Term::ZERO {
            return left;
        }
        self.sum(Linear::of(self, 0, &[(left, 1), (right, factor)]))
    }

    /// `amount + term * factor`
    pub fn affine(&mut self, amount: Heap, term: Term, factor: Heap) -> Term {
        if (amount, factor) == (0, 1) {
            return term;
        }
        self.sum(Linear::of(self, amount, &[(term, factor)]))
    }

    pub fn linear(&self, term: Term) -> Linear {
        let linear = Linear::of(self, 0, &[(term, 1)]);
        linear.expect("a stored sum has distinct atoms, so nothing is added up")
    }

    pub fn multiply(&mut self, left: Term, right: Term) -> Term {
        match (self.value(left), self.value(right)) {
            (Some(factor), _) => self.affine(0, right, factor),
            (_, Some(factor)) => self.affine(0, left, factor),
            _ => self.commutative(Operation::Multiply, left, right),
        }
    }

    /// Rounding down. The divisor must never be 0.
    pub fn divide(&mut self, number: Term, divisor: Term) -> Term {
        match self.reduce(number, divisor) {
            (number, Term::ONE, _) => number,
            (number, divisor, _) => {
                let (whole, rest) = self.split(number, divisor);
                let quotient = self.intern(Node::Binary(Operation::Divide, rest, divisor));
                self.add(whole, quotient)
            }
        }
    }

    /// With the sign of the divisor, which must never be 0.
    pub fn remainder(&mut self, number: Term, divisor: Term) -> Term {
        let (number, divisor, common) = self.reduce(number, divisor);
        let (_, rest) = self.split(number, divisor);
        let remainder = self.intern(Node::Binary(Operation::Remainder, rest, divisor));
        self.affine(0, remainder, common)
    }

    /// The exponent must never be negative.
    pub fn power(&mut self, base: Term, exponent: Term) -> Term {
        match self.value(exponent) {
            Some(times @ ..=8) => (0..times).fold(Term::ONE, |power, _| self.multiply(power, base)),
            _ => self.intern(Node::Binary(Operation::Power, base, exponent)),
        }
    }

    /// The number must never be negative.
    pub fn root(&mut self, number: Term) -> Term {
        self.intern(Node::Binary(Operation::Root, number, Term::ZERO))
    }

    pub fn abs(&mut self, number: Term) -> Term {
        let negated = self.affine(0, number, -1);
        let larger = self.max(number, negated);
        self.max(larger, Term::ZERO)
    }

    pub fn gcd(&mut self, left: Term, right: Term) -> Term {
        match (self.value(left), self.value(right)) {
            (Some(0), _) => self.abs(right),
            (_, Some(0)) => self.abs(left),
            (Some(left), Some(right)) if left.min(right) > Heap::MIN => {
                self.constant(left.gcd(&right))
            }
            _ => self.commutative(Operation::Gcd, left, right),
        }
    }

    pub fn xor(&mut self, left: Term, right: Term) -> Term {
        match (left, right) {
            (Term::ZERO, only) | (only, Term::ZERO) => only,
            _ => self.commutative(Operation::Xor, left, right),
        }
    }

    pub fn is_prime(&mut self, number: Term) -> Term {
        self.intern(Node::Binary(Operation::IsPrime, number, Term::ZERO))
    }

    /// Of two conditions, this is their `and`.
    pub fn min(&mut self, left: Term, right: Term) -> Term {
        match self.ordered(left, right) {
            Some((least, _)) => least,
            None => self.commutative(Operation::Min, left, right),
        }
    }

    /// Of two conditions, this is their `or`.
    pub fn max(&mut self, left: Term, right: Term) -> Term {
        match self.ordered(left, right) {
            Some((_, greatest)) => greatest,
            None => self.commutative(Operation::Max, left, right),
        }
    }

    pub fn compare(&mut self, left: Term, comparison: Comparison, right: Term) -> Term {
        let excess = |terms: &Self, more, less, margin: Heap| {
            Linear::of(terms, -margin, &[(more, 1), (less, -1)])
        };
        match comparison {
            Comparison::AtLeast => self.is_natural(excess(self, left, right, 0)),
            Comparison::Greater => self.is_natural(excess(self, left, right, 1)),
            Comparison::AtMost => self.is_natural(excess(self, right, left, 0)),
            Comparison::Less => self.is_natural(excess(self, right, left, 1)),
            Comparison::Equal => self.is_zero(excess(self, left, right, 0)),
            Comparison::NotEqual => {
                let equal = self.is_zero(excess(self, left, right, 0));
                self.not(equal)
            }
        }
    }

    /// The condition that `number` lies in `range`.
    pub fn lies_in(&mut self, number: Term, range: Interval) -> Term {
        let [low, high] = [range.low, range.high].map(|bound| self.constant(bound));
        if low == high {
            return self.compare(number, Comparison::Equal, low);
        }
        let is_above = self.compare(number, Comparison::AtLeast, low);
        let is_below = self.compare(number, Comparison::AtMost, high);
        self.min(is_above, is_below)
    }

    /// The condition that `number` is not 0.
    pub fn truth(&mut self, number: Term) -> Term {
        match self.is_condition(number) {
            true => number,
            false => self.compare(number, Comparison::NotEqual, Term::ZERO),
        }
    }

    pub fn is_condition(&self, term: Term) -> bool {
        self.range(term).is_within(Interval::new(0, 1))
    }

    pub fn not(&mut self, condition: Term) -> Term {
        match self.node(condition) {
            Node::Binary(Operation::AtLeast, left, right) => {
                self.compare(left, Comparison::Less, right)
            }
            _ => self.affine(1, condition, -1),
        }
    }

    pub fn select(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        match (condition, then, otherwise) {
            (Term::ONE, ..) => then,
            (Term::ZERO, ..) => otherwise,
            _ if then == otherwise => then,
            (_, Term::ONE, Term::ZERO) => condition,
            _ => self.intern(Node::Select(condition, then, otherwise)),
        }
    }

    /// The turn of a loop of `count` turns, inside `depth` other loops.
    pub fn counter(&mut self, depth: usize, count: Term) -> Term {
        self.intern(Node::Counter(depth, count))
    }

    #[inline(always)]
    fn sum(&mut self, linear: Option<Linear>) -> Term {
        match &linear {
            Some(linear) => self.chain(linear.constant, &linear.parts),
            None => self.overflow(),
        }
    }

    fn chain(&mut self, constant: Heap, parts: &[(Term, Heap)]) -> Term {
        let chain = (parts.iter()).fold(Term::ZERO, |rest, &part| match (rest, part) {
            (Term::ZERO, (atom, 1)) => atom,
            (_, (atom, factor)) => self.intern(Node::AddScaled(rest, atom, factor)),
        });
        match (chain, constant) {
            (_, 0) => chain,
            (Term::ZERO, _) => self.constant(constant),
            _ => self.intern(Node::AddScaled(chain, Term::ONE, constant)),
        }
    }

    fn overflow(&mut self) -> Term {
        self.has_overflowed = true;
        Term::ONE
    }

    /// `linear >= 0`, with the constant on the right and no common factor.
    fn is_natural(&mut self, mut linear: Option<Linear>) -> Term {
        let Some((common, linear)) = linear.as_mut().and_then(with_common_factor) else {
            return self.overflow();
        };
        let bound = match common {
            1 => -linear.constant,
            _ => Integer::div_ceil(&-linear.constant, &common),
        };
        linear.constant = 0;
        if let Some(known) = (linear.range(&self.ranges).at_least(Interval::point(bound))).only() {
            return self.constant(known);
        }
        let (left, right) = (self.chain(0, &linear.parts), self.constant(bound));
        self.intern(Node::Binary(Operation::AtLeast, left, right))
    }

    /// `linear == 0`, in the same form, and with its first factor positive.
    fn is_zero(&mut self, mut linear: Option<Linear>) -> Term {
        let Some((common, linear)) = linear.as_mut().and_then(with_common_factor) else {
            return self.overflow();
        };
        let mut linear = std::mem::take(linear);
        let (value, rest) = (-linear.constant).div_rem(&common);
        linear.constant = -value;
        let range = linear.range(&self.ranges);
        match (range.low, range.high) {
            _ if rest != 0 || !range.contains(0) => return Term::ZERO,
            (0, _) => return self.is_natural(linear.times(-1)),
            (_, 0) => return self.is_natural(Some(linear)),
            _ => {}
        }
        let sign = linear.parts[0].1.signum();
        linear.constant = 0;
        let (left, right) = (self.sum(linear.times(sign)), self.constant(value * sign));
        self.intern(Node::Binary(Operation::Equal, left, right))
    }

    /// A fraction in its lowest terms, and the factor that was taken out.
    fn reduce(&mut self, number: Term, divisor: Term) -> (Term, Term, Heap) {
        let (Some(value @ 1..), mut linear) = (self.value(divisor), self.linear(number)) else {
            return (number, divisor, 1);
        };
        let factors = linear.parts.iter().map(|&(_, factor)| factor);
        let common = (factors.chain([linear.constant]))
            .fold(value, |common, factor| common.gcd(&(factor % common)));
        linear.constant /= common;
        (linear.parts.iter_mut()).for_each(|(_, factor)| *factor /= common);
        (
            self.sum(Some(linear)),
            self.constant(value / common),
            common,
        )
    }

    /// `number` as `whole * divisor + rest`, so that `3*x // 2` becomes `x + x // 2`.
    fn split(&mut self, number: Term, divisor: Term) -> (Term, Term) {
        let (Some(divisor @ 1..), mut rest) = (self.value(divisor), self.linear(number)) else {
            return (Term::ZERO, number);
        };
        let mut whole = Linear {
            constant: 0,
            ..rest.clone()
        };
        whole.parts.retain(|(_, factor)| {
            *factor /= divisor;
            *factor != 0
        });
        rest.parts.retain(|(_, factor)| {
            *factor %= divisor;
            *factor != 0
        });
        (self.sum(Some(whole)), self.sum(Some(rest)))
    }

    /// The smaller and the larger of two terms, if that is the same everywhere.
    fn ordered(&self, left: Term, right: Term) -> Option<(Term, Term)> {
        let is_below = |one, other| self.range(other).at_least(self.range(one)) == Interval::TRUE;
        if left == right || is_below(left, right) {
            return Some((left, right));
        }
        is_below(right, left).then_some((right, left))
    }

    /// A chain of one operation, in the order of its operands.
    fn commutative(&mut self, operation: Operation, left: Term, right: Term) -> Term {
        let mut operands: SmallVec<[Term; MAX_SORTED]> = smallvec![left, right];
        let mut place = 0;
        while place < operands.len() && operands.len() <= MAX_SORTED {
            match self.node(operands[place]) {
                Node::Binary(inner, rest, last) if inner == operation => {
                    operands[place] = rest;
                    operands.push(last);
                }
                _ => place += 1,
            }
        }
        if operands.len() > MAX_SORTED {
            return self.intern(Node::Binary(operation, left, right));
        }
        operands.sort_unstable();
        if !matches!(operation, Operation::Multiply | Operation::Xor) {
            operands.dedup();
        }
        (operands[1..].iter()).fold(operands[0], |rest, &last| {
            self.intern(Node::Binary(operation, rest, last))
        })
    }
}

/// Divides the factors, but not the constant, by what they have in common, and returns that too.
fn with_common_factor(linear: &mut Linear) -> Option<(Heap, &mut Linear)> {
    linear.constant.checked_neg()?;
    let mut common = 0;
    for (_, factor) in &linear.parts {
        common = match factor.checked_abs()? {
            size if size == 1 || common == 1 => 1,
            size => size.gcd(&common),
        };
    }
    if common > 1 {
        (linear.parts.iter_mut()).for_each(|(_, factor)| *factor /= common);
    }
    Some((common.max(1), linear))
}
