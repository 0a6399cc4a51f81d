//! The loops that apply one operation to whole columns.

use super::lane::Lane;
use crate::game::arithmetic::is_prime;
use crate::game::term::Operation;

/// Columns are computed in whole vectors of this many lanes, so that no loop has a remainder.
pub const VECTOR: usize = 32;

#[derive(Clone, Copy)]
pub enum Operand<'a, T> {
    Uniform(T),
    Column(&'a [T]),
}

/// Belongs in a loop over vectors. Without it the compiler may vectorise that loop in place of its
/// body, with scatters that are ten times slower on AVX-512.
#[inline(always)]
pub fn keep_vectors_whole() {
    std::hint::black_box(());
}

#[inline(always)]
pub fn apply<T: Lane>(operation: Operation, left: T, right: T) -> T {
    match operation {
        Operation::Multiply => left.wrapping_mul(&right),
        Operation::Divide => left.quotient(right),
        Operation::Remainder => left.remainder(right, left.quotient(right)),
        Operation::Power => {
            // Only 0, 1 and -1 have higher powers in range, and those depend on parity alone.
            let exponent = right.widened().min(128 + right.widened() % 2);
            T::of(left.widened().wrapping_pow(exponent as u32))
        }
        Operation::Root => left.root(),
        Operation::IsPrime => T::of((is_prime(left.widened().into()) == Some(true)).into()),
        Operation::Xor => left ^ right,
        Operation::Gcd => left.gcd(&right),
        Operation::Min => left.min(right),
        Operation::Max => left.max(right),
        Operation::AtLeast => T::of((left >= right).into()),
        Operation::Equal | Operation::SameIndex => T::of((left == right).into()),
    }
}

/// Only the first `len` lanes of the operands mean anything.
#[inline(always)]
pub fn binary<T: Lane>(
    operation: Operation,
    left: Operand<T>,
    right: Operand<T>,
    out: &mut [T],
    len: usize,
) {
    if let (
        Operation::Divide | Operation::Remainder,
        Operand::Column(numbers),
        Operand::Uniform(divisor),
    ) = (operation, left, right)
    {
        let (shift, divide) = (divisor.trailing_zeros(), T::divider(divisor));
        let is_power_of_two = divisor > T::zero() && divisor.count_ones() == 1;
        match (operation, is_power_of_two) {
            (Operation::Divide, true) => {
                return map(numbers, out, |number| number.signed_shr(shift));
            }
            (_, true) => return map(numbers, out, |number| number & (divisor - T::one())),
            _ if !T::DIVIDES_IN_VECTORS => {}
            (Operation::Divide, false) => return map(numbers, out, divide),
            (_, false) => {
                return map(numbers, out, |number| {
                    number.remainder(divisor, divide(number))
                });
            }
        }
    }
    // Each arm is a loop of its own, in which the operation is a constant.
    macro_rules! each {
        ($name:ident) => {
            combine(left, right, out, |one, other| {
                apply(Operation::$name, one, other)
            })
        };
    }
    match operation {
        Operation::Multiply => each!(Multiply),
        Operation::Gcd if gcd_by_remainders(left, right, out, len) => {}
        Operation::Xor => each!(Xor),
        Operation::Min => each!(Min),
        Operation::Max => each!(Max),
        Operation::AtLeast => each!(AtLeast),
        Operation::Equal => each!(Equal),
        Operation::Divide if T::DIVIDES_IN_VECTORS => each!(Divide),
        Operation::Remainder if T::DIVIDES_IN_VECTORS => each!(Remainder),
        _ => combine_plainly(operation, left, right, &mut out[..len]),
    }
}

/// The gcd with one small number follows from the remainder. It fails for any other operands.
#[inline(always)]
fn gcd_by_remainders<T: Lane>(
    left: Operand<T>,
    right: Operand<T>,
    out: &mut [T],
    len: usize,
) -> bool {
    const SMALL: usize = 64;
    let ((Operand::Column(numbers), Operand::Uniform(small))
    | (Operand::Uniform(small), Operand::Column(numbers))) = (left, right)
    else {
        return false;
    };
    let Some(count) = small
        .to_usize()
        .filter(|count| (1..=SMALL.min(len / 2)).contains(count))
    else {
        return false;
    };
    let (mut gcds, divide) = ([small; SMALL], T::divider(small));
    for (remainder, gcd) in gcds[..count].iter_mut().enumerate() {
        *gcd = small.gcd(&T::of(remainder as i64));
    }
    map(numbers, out, |number| {
        number.remainder(small, divide(number))
    });
    for lane in &mut out[..len] {
        *lane = gcds[lane.widened() as usize % SMALL];
    }
    true
}

/// For operations that gain little from vector instructions, or may fail in a meaningless lane.
#[inline(never)]
fn combine_plainly<T: Lane>(
    operation: Operation,
    left: Operand<T>,
    right: Operand<T>,
    out: &mut [T],
) {
    let at = |operand, lane: usize| match operand {
        Operand::Uniform(value) => value,
        Operand::Column(column) => column[lane],
    };
    for (lane, out) in out.iter_mut().enumerate() {
        *out = apply(operation, at(left, lane), at(right, lane));
    }
}

#[inline(always)]
fn vectors<T>(column: &[T]) -> &[[T; VECTOR]] {
    column.as_chunks().0
}

/// Sets each whole vector of `out` to what `lanes` gives for its number.
#[inline(always)]
fn write_vectors<T: Lane, L: Fn(usize) -> T>(out: &mut [T], lanes: impl Fn(usize) -> L) {
    for (number, out) in out.as_chunks_mut::<VECTOR>().0.iter_mut().enumerate() {
        let (value, mut vector) = (lanes(number), [T::zero(); VECTOR]);
        for (lane, slot) in vector.iter_mut().enumerate() {
            *slot = value(lane);
        }
        *out = vector;
        keep_vectors_whole();
    }
}

#[inline(always)]
fn map<T: Lane>(column: &[T], out: &mut [T], operation: impl Fn(T) -> T + Copy) {
    write_vectors(
        out,
        #[inline(always)]
        |number| {
            let vector = &vectors(column)[number];
            move |lane| operation(vector[lane])
        },
    );
}

#[inline(always)]
pub fn combine<T: Lane>(
    left: Operand<T>,
    right: Operand<T>,
    out: &mut [T],
    operation: impl Fn(T, T) -> T + Copy,
) {
    match (left, right) {
        (Operand::Column(left), Operand::Column(right)) => write_vectors(
            out,
            #[inline(always)]
            |number| {
                let (left, right) = (&vectors(left)[number], &vectors(right)[number]);
                move |lane| operation(left[lane], right[lane])
            },
        ),
        (Operand::Column(left), Operand::Uniform(right)) => {
            map(left, out, move |left| operation(left, right))
        }
        (Operand::Uniform(left), Operand::Column(right)) => {
            map(right, out, move |right| operation(left, right))
        }
        (Operand::Uniform(_), Operand::Uniform(_)) => unreachable!("that is a ramp"),
    }
}

#[inline(always)]
pub fn select<T: Lane>([condition, then, otherwise]: [Operand<T>; 3], out: &mut [T]) {
    let pick = |holds: T, then, otherwise| if holds.is_zero() { otherwise } else { then };
    match (condition, then, otherwise) {
        (Operand::Column(_), Operand::Uniform(then), _) => {
            combine(condition, otherwise, out, move |holds, otherwise| {
                pick(holds, then, otherwise)
            });
        }
        (Operand::Column(_), _, Operand::Uniform(otherwise)) => {
            combine(condition, then, out, move |holds, then| {
                pick(holds, then, otherwise)
            });
        }
        (Operand::Column(condition), Operand::Column(then), Operand::Column(otherwise)) => {
            write_vectors(
                out,
                #[inline(always)]
                |number| {
                    let [holds, then, otherwise] = [
                        &vectors(condition)[number],
                        &vectors(then)[number],
                        &vectors(otherwise)[number],
                    ];
                    move |lane| pick(holds[lane], then[lane], otherwise[lane])
                },
            );
        }
        (Operand::Uniform(_), ..) => unreachable!("a uniform condition picks a whole operand"),
    }
}
