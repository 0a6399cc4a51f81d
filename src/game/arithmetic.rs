//! The notation's words of number theory, on plain numbers.

use std::sync::LazyLock;

use super::eval::{MAX_RANGE, Numbers};
use crate::notation::Heap;
use crate::notation::expr::Fault;
use crate::runtime::WorkCounter;

/// The largest number that `is_prime` takes. Up to it, the test is exact.
pub const MAX_TESTED: Heap = u64::MAX as Heap;

/// Whether each number below 2¹⁶ is a prime. Looking it up is twenty times quicker than a test.
static SMALL_PRIMES: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_prime = vec![true; 1 << 16];
    is_prime[..2].fill(false);
    for factor in 2..1 << 8 {
        if is_prime[factor] {
            let multiples = is_prime[factor * factor..].iter_mut().step_by(factor);
            multiples.for_each(|multiple| *multiple = false);
        }
    }
    is_prime
});

/// `None` past [`MAX_TESTED`].
pub fn is_prime(number: Heap) -> Option<bool> {
    let number = u64::try_from(number.max(0)).ok()?;
    let known = usize::try_from(number)
        .ok()
        .and_then(|number| SMALL_PRIMES.get(number));
    Some(
        known
            .copied()
            .unwrap_or_else(|| primal_check::miller_rabin(number)),
    )
}

/// The positive divisors, ascending. 0 is given none, so that an empty heap has no such move.
pub fn divisors(number: Heap, work: &mut WorkCounter) -> Result<Numbers, Fault> {
    let (size, mut small) = (number.unsigned_abs(), Numbers::new());
    if size.isqrt() > MAX_RANGE {
        return Err(Fault::LargeDivisors);
    }
    let size = size as u64;
    work.spend(size.isqrt())?;
    small.extend(
        (1..=size.isqrt())
            .filter(|divisor| size.is_multiple_of(*divisor))
            .map(Heap::from),
    );
    let large = small.iter().rev().map(|divisor| Heap::from(size) / divisor);
    let large = large.filter(|divisor| Some(divisor) != small.last());
    Ok(small.iter().copied().chain(large).collect())
}

/// The decimal digits, from the left, without the sign.
pub fn digits(number: Heap) -> Numbers {
    let mut buffer = itoa::Buffer::new();
    let text = buffer.format(number.unsigned_abs());
    text.bytes().map(|digit| (digit - b'0').into()).collect()
}
