//! Arithmetic on ranges of integers: whatever the operands are, the result lies in the range.

use num_integer::Integer;

use super::linear::product;
use crate::game::arithmetic;
use crate::notation::Heap;

/// Stands for a missing bound. Arithmetic that overflows stays here.
const INFINITY: Heap = Heap::MAX;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The least.
    pub low: Heap,
    /// The greatest.
    pub high: Heap,
}

impl Interval {
    /// Any integer.
    pub const ALL: Self = Self::new(-INFINITY, INFINITY);
    /// 0 and up.
    pub const NATURAL: Self = Self::new(0, INFINITY);
    /// The value of a condition that fails.
    pub const FALSE: Self = Self::point(0);
    /// The value of a condition that holds.
    pub const TRUE: Self = Self::point(1);

    /// The integers `low..=high`.
    pub const fn new(low: Heap, high: Heap) -> Self {
        Self { low, high }
    }

    /// One integer.
    pub const fn point(value: Heap) -> Self {
        Self::new(value, value)
    }

    /// The one integer in it, if there is just one.
    pub fn only(self) -> Option<Heap> {
        (self.low == self.high && self.is_bounded()).then_some(self.low)
    }

    /// Whether it has both bounds.
    pub fn is_bounded(self) -> bool {
        -INFINITY < self.low && self.high < INFINITY
    }

    /// Whether `value` lies in it.
    pub fn contains(self, value: Heap) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Whether it lies inside `other`.
    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// How many integers it holds.
    pub fn count(self) -> u128 {
        match self.low <= self.high {
            true => self.high.abs_diff(self.low).saturating_add(1),
            false => 0,
        }
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The integers that lie in both.
    pub fn meet(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The sums.
    pub fn plus(self, other: Self) -> Self {
        let sum = |one: Heap, other: Heap, open| match one == open || other == open {
            true => open,
            false => one.saturating_add(other).max(-INFINITY),
        };
        Self::new(
            sum(self.low, other.low, -INFINITY),
            sum(self.high, other.high, INFINITY),
        )
    }

    /// The products.
    pub fn times(self, other: Self) -> Self {
        match other {
            Self::TRUE => self,
            _ => self.corners(other, |one, other| {
                let saturated = || one.saturating_mul(other);
                product(one, other).unwrap_or_else(saturated).max(-INFINITY)
            }),
        }
    }

    /// Rounding down. A divisor of 0 never gets here: lowering replaces it.
    pub(super) fn quotient(self, divisor: Self) -> Self {
        if divisor.low < 1 && divisor.high > -1 {
            let most = self.high.max(self.low.saturating_neg());
            return Self::new(-most, most);
        }
        self.corners(divisor, |number, divisor| match number {
            _ if number.unsigned_abs() >= INFINITY as u128 => {
                number.signum() * divisor.signum() * INFINITY
            }
            _ => Integer::div_floor(&number, &divisor),
        })
    }

    pub(super) fn remainder(self, divisor: Self) -> Self {
        if let (Some(divisor), Some(quotient)) = (divisor.only(), self.quotient(divisor).only())
            && let Some(whole) = quotient.checked_mul(-divisor)
        {
            return self.plus(Self::point(whole));
        }
        let low = divisor.plus(Self::TRUE).low.min(0);
        let high = divisor.plus(Self::point(-1)).high.max(0);
        Self::new(
            low,
            if self.low < 0 {
                high
            } else {
                high.min(self.high)
            },
        )
    }

    /// The exponent is never negative.
    pub(super) fn power(self, exponent: Self) -> Self {
        let raise = |base: Heap, exponent: Heap| base.saturating_pow(exponent.clamp(0, 128) as u32);
        let most = raise(self.magnitude().max(1), exponent.high);
        match self.low {
            1.. => Self::new(raise(self.low, exponent.low), most),
            0 => Self::new(0, most),
            ..0 => Self::new(-most, most),
        }
    }

    pub(super) fn root(self) -> Self {
        let high = match self.high {
            INFINITY => INFINITY,
            high => high.max(0).isqrt(),
        };
        Self::new(self.low.max(0).isqrt(), high)
    }

    pub(super) fn gcd(self, other: Self) -> Self {
        let sizes = [self, other].map(Self::magnitude);
        match [self, other].map(|side| side.contains(0)) {
            [false, false] => Self::new(1, sizes[0].min(sizes[1])),
            [false, true] => Self::new(1, sizes[0]),
            [true, false] => Self::new(1, sizes[1]),
            [true, true] => Self::new(0, sizes[0].max(sizes[1])),
        }
    }

    pub(super) fn is_prime(self) -> Self {
        let known = self.only().and_then(arithmetic::is_prime);
        known.map_or(Self::new(0, 1), |is_prime| Self::point(is_prime.into()))
    }

    pub(super) fn xor(self, other: Self) -> Self {
        if let (Some(one), Some(other)) = (self.only(), other.only()) {
            return Self::point(one ^ other);
        }
        let both = self.hull(other);
        let all_bits = INFINITY >> (both.magnitude().max(1).leading_zeros() - 1);
        Self::new(
            if both.low < 0 {
                (!all_bits).max(-INFINITY)
            } else {
                0
            },
            all_bits,
        )
    }

    pub(super) fn at_least(self, other: Self) -> Self {
        let holds = self.low >= other.high && other.high < INFINITY && self.low > -INFINITY;
        Self::new(holds.into(), (self.high >= other.low).into())
    }

    pub(super) fn equal(self, other: Self) -> Self {
        let holds = self.only().is_some() && self == other;
        let may_hold = self.high >= other.low && other.high >= self.low;
        Self::new(holds.into(), may_hold.into())
    }

    fn magnitude(self) -> Heap {
        self.high.max(self.low.saturating_neg())
    }

    /// The results of an operation that is monotone in each operand.
    fn corners(self, other: Self, operation: impl Fn(Heap, Heap) -> Heap) -> Self {
        let with = |value| {
            let (one, two) = (operation(self.low, value), operation(self.high, value));
            Self::new(one.min(two), one.max(two))
        };
        match other.low == other.high {
            true => with(other.low),
            false => with(other.low).hull(with(other.high)),
        }
    }
}
