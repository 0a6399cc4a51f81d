//! What can be proven about terms without trying every input. No answer means "not known".

use smallvec::{SmallVec, smallvec};

use super::{Interval, Linear, Node, Operation, Term, Terms};
use crate::notation::Heap;

/// How many atoms one proof may replace by their bounds.
const PROOF_DEPTH: usize = 3;

/// How a term changes as another one grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    /// It does not depend on the other.
    Flat,
    /// It never falls.
    Rising,
    /// It never rises.
    Falling,
    Unknown,
}

impl Slope {
    /// The slope of a sum, or of anything else that rises with both operands.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Flat, slope) | (slope, Self::Flat) => slope,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }

    fn times(self, factor: Heap) -> Self {
        match self {
            Self::Rising if factor < 0 => Self::Falling,
            Self::Falling if factor < 0 => Self::Rising,
            slope => slope,
        }
    }
}

/// The bound `(term * factor + amount) / divisor` on an atom.
struct Bound {
    term: Term,
    factor: Heap,
    amount: Heap,
    divisor: Heap,
}

impl Bound {
    fn multiple(term: Term, factor: Heap) -> Self {
        Self {
            term,
            factor,
            amount: 0,
            divisor: 1,
        }
    }
}

impl Terms {
    /// The slope of every term as `variable` grows. A loop's turn and a list's item count as
    /// variables of their own.
    pub fn slopes(&self, variable: Term) -> Vec<Slope> {
        let mut slopes: Vec<Slope> = Vec::with_capacity(self.len());
        for (index, &node) in self.nodes.iter().enumerate() {
            let slope = |term: Term| slopes[term.index()];
            let low = |term| self.range(term).low;
            slopes.push(match node {
                Node::Constant(_) => Slope::Flat,
                _ if index == variable.index() => Slope::Rising,
                Node::Lookup(..) => Slope::Flat,
                _ if node.operands().all(|term| slope(term) == Slope::Flat) => Slope::Flat,
                Node::AddScaled(rest, atom, factor) => slope(rest).and(slope(atom).times(factor)),
                Node::Binary(operation, left, right) => match operation {
                    Operation::Min | Operation::Max | Operation::AtLeast | Operation::Root => {
                        slope(left).and(slope(right))
                    }
                    Operation::Multiply if low(left) >= 0 && low(right) >= 0 => {
                        slope(left).and(slope(right))
                    }
                    Operation::Power if low(left) >= 1 => slope(left).and(slope(right)),
                    Operation::Divide if low(right) >= 1 && slope(right) == Slope::Flat => {
                        slope(left)
                    }
                    _ => Slope::Unknown,
                },
                _ => Slope::Unknown,
            });
        }
        slopes
    }

    /// Whether `more >= less + margin` wherever the terms lie in `ranges`.
    pub fn exceeds(&self, more: Term, less: Term, margin: Heap, ranges: &[Interval]) -> bool {
        let excess = Linear::of(self, -margin, &[(more, 1), (less, -1)]);
        (excess.as_ref()).is_some_and(|excess| self.proves_natural(excess, ranges, PROOF_DEPTH))
    }

    /// Ranges alone cannot see that `x - x // 2` is never negative. Replacing the atom `x // 2` by
    /// its bound `x / 2` leaves a sum in which they can.
    fn proves_natural(&self, sum: &Linear, ranges: &[Interval], depth: usize) -> bool {
        let range = sum.range(ranges);
        if range.low >= 0 || range.high < 0 || depth == 0 {
            return range.low >= 0;
        }
        sum.parts.iter().rev().take(4).any(|&(atom, factor)| {
            let holds_with = |bound: &Bound| {
                let mut rest = sum.clone();
                rest.add(self, atom, factor.checked_neg()?)?;
                let mut scaled = rest.times(bound.divisor)?;
                // The sum is whole, so it is enough that it lies above -1.
                let amount = (bound.amount.checked_mul(factor)?).checked_add(bound.divisor - 1)?;
                scaled.constant = scaled.constant.checked_add(amount)?;
                scaled.add(self, bound.term, bound.factor.checked_mul(factor)?)?;
                Some(self.proves_natural(&scaled, ranges, depth - 1))
            };
            let holds_with = |bound: &Bound| holds_with(bound) == Some(true);
            let is_always_one_of = |cases: [Term; 2]| {
                (cases.iter()).all(|&case| holds_with(&Bound::multiple(case, 1)))
            };
            match (self.node(atom), factor > 0) {
                (Node::Select(_, one, other), _)
                | (Node::Binary(Operation::Min, one, other), true)
                | (Node::Binary(Operation::Max, one, other), false) => {
                    is_always_one_of([one, other])
                }
                (node, is_lower) => bounds(node, is_lower, ranges).iter().any(holds_with),
            }
        })
    }

    /// The values of one of the `inputs` at which `condition` may hold: those that are left when
    /// both ends are cut back as far as ranges show that it fails.
    pub fn where_possible(&self, condition: Term, inputs: &[Interval], input: usize) -> Interval {
        let (cone, whole) = (self.cone(&[condition], true), inputs[input]);
        let (mut ranges, mut inputs) = (self.ranges.clone(), inputs.to_vec());
        let mut fails = |low, high| {
            inputs[input] = Interval::new(low, high);
            self.narrow(&cone, &inputs, &[], &mut ranges);
            ranges[condition.index()] == Interval::FALSE
        };
        let high = first_where(whole, |low| fails(low, whole.high)).map_or(whole.high, |at| at - 1);
        let mirrored = Interval::new(-high, -whole.low);
        let low = first_where(mirrored, |high| fails(whole.low, -high));
        Interval::new(low.map_or(whole.low, |at| 1 - at), high)
    }
}

/// Lower or upper bounds on an atom, each a multiple of one of its operands.
fn bounds(node: Node, is_lower: bool, ranges: &[Interval]) -> SmallVec<[Bound; 3]> {
    let range = |term: Term| ranges[term.index()];
    let Node::Binary(operation, left, right) = node else {
        return match node {
            Node::Counter(_, count) if !is_lower => smallvec![Bound::multiple(count, 1)],
            _ => smallvec![],
        };
    };
    let (one, other, itself) = (range(left), range(right), |term| Bound::multiple(term, 1));
    match (operation, is_lower) {
        (Operation::Min, false) | (Operation::Max, true) => smallvec![itself(left), itself(right)],
        (Operation::Multiply, true) if one.low >= 0 && other.low >= 0 => smallvec![
            Bound::multiple(left, other.low.max((left == right).into())),
            Bound::multiple(right, one.low),
        ],
        (Operation::Power, true) if one.low >= 0 && other.low >= 1 => smallvec![itself(left)],
        (Operation::Power, true) if one.low >= 2 => smallvec![itself(right)],
        (Operation::Divide, _) if other.low >= 1 && other.only().is_some() => smallvec![Bound {
            amount: if is_lower { 1 - other.low } else { 0 },
            divisor: other.low,
            ..itself(left)
        }],
        (Operation::Divide, false) if other.low >= 1 && one.low >= 0 => smallvec![Bound {
            divisor: other.low,
            ..itself(left)
        }],
        (Operation::Root | Operation::Remainder, false) if one.low >= 0 => smallvec![itself(left)],
        (Operation::Gcd, false) => ([left, right].into_iter())
            .filter(|&operand| range(operand).low >= 1)
            .map(itself)
            .collect(),
        _ => smallvec![],
    }
}

/// The first of `values` to pass a `test` that all later ones pass too. Far beyond any table's
/// reach it does not look.
fn first_where(values: Interval, mut test: impl FnMut(Heap) -> bool) -> Option<Heap> {
    const FAR: Heap = 1 << 120;
    let (mut low, mut high) = (values.low.max(-FAR), values.high.min(FAR));
    if low > high || !test(high) {
        return None;
    }
    // Bounds are mostly small, so the search widens from 0 before it halves.
    let (centre, mut step) = (0.clamp(low, high), 16);
    let is_below = test(centre);
    loop {
        let probe = if is_below {
            centre - step
        } else {
            centre + step
        };
        if !(low..high).contains(&probe) {
            break;
        }
        let passes = test(probe);
        (low, high) = if passes {
            (low, probe)
        } else {
            (probe + 1, high)
        };
        if passes != is_below {
            break;
        }
        step *= 16;
    }
    (low, high) = if is_below {
        (low, high.min(centre))
    } else {
        (low.max(centre + 1), high)
    };
    while low < high {
        let middle = low + (high - low) / 2;
        (low, high) = if test(middle) {
            (low, middle)
        } else {
            (middle + 1, high)
        };
    }
    Some(high)
}
