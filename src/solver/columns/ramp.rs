//! Values that are arithmetic progressions along the lanes.
//!
//! Within one run, most moves are such: `x + 1` then costs the same for 500 lanes as for one, and so
//! does `x + 1 >= N` if it comes out alike at both ends.

use super::lane::Lane;
use super::operations::{apply, keep_vectors_whole};
use crate::game::term::Operation;

/// `first + step * lane`
#[derive(Clone, Copy)]
pub struct Ramp<T> {
    pub first: T,
    pub step: T,
}

impl<T: Lane> Ramp<T> {
    pub(super) fn new(first: T, step: T) -> Self {
        Self { first, step }
    }

    pub(super) fn flat(value: T) -> Self {
        Self::new(value, T::zero())
    }

    #[inline(always)]
    pub fn at(self, lane: usize) -> T {
        self.first.plus(self.step, T::of(lane as i64))
    }

    /// The low 32 bits of each value.
    pub(super) fn narrowed(self) -> Ramp<i32> {
        Ramp::new(self.first.widened() as i32, self.step.widened() as i32)
    }

    #[inline(always)]
    pub fn write(self, column: &mut [T]) {
        let mut values = [T::zero(); 16];
        for (lane, value) in values.iter_mut().enumerate() {
            *value = self.at(lane);
        }
        let stride = self.step.wrapping_mul(&T::of(16));
        for lanes in column.as_chunks_mut().0 {
            *lanes = values;
            for value in &mut values {
                *value = value.wrapping_add(&stride);
            }
            keep_vectors_whole();
        }
    }

    /// Writes each value modulo a positive `divisor`, twice which must fit. Only the first vector
    /// and the lane after it are divided: each later one adds the same amount, and wraps round.
    #[inline(always)]
    pub(super) fn write_remainders(self, divisor: T, column: &mut [T]) {
        let divide = T::divider(divisor);
        let remainder = |number: T| number.remainder(divisor, divide(number));
        let mut values = [T::zero(); 16];
        for (lane, value) in values.iter_mut().enumerate() {
            *value = remainder(self.at(lane));
        }
        let stride = remainder(remainder(self.at(16)) - values[0]);
        for lanes in column.as_chunks_mut().0 {
            *lanes = values;
            for value in &mut values {
                let sum = *value + stride;
                *value = if sum < divisor { sum } else { sum - divisor };
            }
            keep_vectors_whole();
        }
    }
}

/// The result of an operation on two ramps, if it is one too up to the `last` lane.
#[inline(always)]
pub(super) fn binary_ramp<T: Lane>(
    operation: Operation,
    left: Ramp<T>,
    right: Ramp<T>,
    last: usize,
) -> Option<Ramp<T>> {
    let order = || {
        (
            left.first.cmp(&right.first),
            left.at(last).cmp(&right.at(last)),
        )
    };
    let scaled =
        |ramp: Ramp<T>, by: T| Ramp::new(ramp.first.wrapping_mul(&by), ramp.step.wrapping_mul(&by));
    match operation {
        Operation::Multiply if right.step.is_zero() => Some(scaled(left, right.first)),
        Operation::Multiply if left.step.is_zero() => Some(scaled(right, left.first)),
        Operation::AtLeast | Operation::Min | Operation::Max => {
            let (first, last) = order();
            let is_greater = (first.is_ge() == last.is_ge()).then_some(first.is_ge())?;
            Some(match operation {
                Operation::AtLeast => Ramp::flat(T::of(is_greater.into())),
                _ if is_greater == (operation == Operation::Max) => left,
                _ => right,
            })
        }
        Operation::Equal => {
            let (first, last) = order();
            (first == last).then_some(Ramp::flat(T::of(first.is_eq().into())))
        }
        _ if left.step.is_zero() && right.step.is_zero() => {
            Some(Ramp::flat(apply(operation, left.first, right.first)))
        }
        Operation::Divide | Operation::Remainder if right.step.is_zero() => {
            let [quotient, at_last] =
                [left.first, left.at(last)].map(|end| end.quotient(right.first));
            (quotient == at_last).then(|| match operation {
                Operation::Divide => Ramp::flat(quotient),
                _ => Ramp::new(left.first.remainder(right.first, quotient), left.step),
            })
        }
        _ => None,
    }
}
