//! Values as the 32-bit cells of a table. Three cells mean the same for every kind of value.

use fearless_simd::prelude::*;

use super::{LeastMissing, Outcome};

/// The position has not been solved yet.
pub const UNSOLVED: u32 = 0;
/// The table cannot tell: play from here may meet an error in the rules, or leave the table.
pub const UNKNOWN: u32 = 1;
/// What a move that is not allowed leads to.
pub const NO_MOVE: u32 = u32::MAX;

/// Moves that end the game all lead to one vertex, so a count of moves sets this bit for them.
pub const ENDS_GAME: u32 = 1 << 31;

/// The number of vertices that such a `count` stands for.
#[inline(always)]
pub fn degree_of(count: u32) -> u32 {
    count % ENDS_GAME + count / ENDS_GAME
}

/// A kind of value that a table can be solved for.
pub trait Value: Copy + Send + Sync {
    /// What is kept of the successors seen so far.
    type Seen: Copy;
    /// No successor.
    const NOTHING: Self::Seen;
    /// The most successors that [`Seen`](Self::Seen) can stand for.
    const MAX_SEEN: usize;
    /// Whether it is [`Ranked`].
    const IS_RANKED: bool = Self::MAX_SEEN == usize::MAX;
    /// The cell of every position that has a move which wins at once and no other winning move,
    /// if they all have the same.
    const IMMEDIATE_WIN: Option<u32>;

    /// The value in a cell that holds one.
    fn from_cell(cell: u32) -> Self;

    /// The cell of a position at which the game is over.
    fn ending(outcome: Outcome) -> u32;

    fn see(seen: Self::Seen, successor: u32) -> Self::Seen;

    /// What is seen of two sets of successors together.
    fn join(one: Self::Seen, other: Self::Seen) -> Self::Seen;

    /// Four at once, in an order that lets the processor overlap them.
    fn see_four(seen: Self::Seen, successors: [u32; 4]) -> Self::Seen;

    /// The cell of a position with these successors, unless it is one of the rare cases that
    /// [`conclude`](Self::conclude) handles too. One branch then keeps them all out of a hot loop.
    fn usual(seen: Self::Seen) -> Option<u32>;

    /// The cell of a position with these successors, or `stuck` if there are none. It is
    /// [`UNSOLVED`] or [`UNKNOWN`] if one of them is.
    fn conclude(seen: Self::Seen, stuck: u32) -> u32;

    /// The [`usual`](Self::usual) cells of positions that each have one successor, if all are so.
    #[inline(always)]
    fn usual_in_vector<S: Simd, P: SimdInt<S, Element = u32>>(_successors: P) -> Option<P> {
        None
    }

    /// As [`conclude`](Self::conclude), for any number of successors.
    #[inline(always)]
    fn of_many(successors: impl Iterator<Item = u32>, stuck: u32, _: &mut LeastMissing) -> u32 {
        Self::conclude(successors.fold(Self::NOTHING, Self::see), stuck)
    }
}

/// A value that follows from the mover's best successor alone. Its cells are ordered so that the
/// best is the least, and every loss is less than every win.
pub trait Ranked: Copy + Send + Sync {
    /// The cells at which the player to move has lost already, and won already.
    const ENDINGS: [u32; 2];
    /// The cell [`before`](Self::before) a lost ending.
    const IMMEDIATE_WIN: u32;

    fn from_cell(cell: u32) -> Self;

    /// The cell of a position whose best move leads to `best`.
    fn before(best: u32) -> u32;

    /// The same in each lane.
    fn each_before<S: Simd, P: SimdInt<S, Element = u32>>(best: P) -> P;
}

/// Whether the cell of a [`Ranked`] value is a loss for the player to move.
#[inline(always)]
pub fn is_loss(cell: u32) -> bool {
    cell.cast_signed() > UNKNOWN.cast_signed()
}

impl<R: Ranked> Value for R {
    type Seen = u32;
    const NOTHING: u32 = NO_MOVE;
    const MAX_SEEN: usize = usize::MAX;
    const IMMEDIATE_WIN: Option<u32> = Some(R::IMMEDIATE_WIN);

    #[inline(always)]
    fn from_cell(cell: u32) -> Self {
        <R as Ranked>::from_cell(cell)
    }

    fn ending(outcome: Outcome) -> u32 {
        R::ENDINGS[usize::from(outcome.is_win())]
    }

    #[inline(always)]
    fn see(best: u32, successor: u32) -> u32 {
        best.min(successor)
    }

    #[inline(always)]
    fn join(one: u32, other: u32) -> u32 {
        one.min(other)
    }

    #[inline(always)]
    fn see_four(best: u32, [a, b, c, d]: [u32; 4]) -> u32 {
        best.min(a.min(b).min(c.min(d)))
    }

    #[inline(always)]
    fn usual(best: u32) -> Option<u32> {
        (best.wrapping_add(1) > UNKNOWN + 1).then(|| R::before(best))
    }

    #[inline(always)]
    fn usual_in_vector<S: Simd, P: SimdInt<S, Element = u32>>(best: P) -> Option<P> {
        match (best + 1).simd_gt(UNKNOWN + 1).all_true() {
            true => Some(R::each_before(best)),
            false => None,
        }
    }

    #[inline(always)]
    fn conclude(best: u32, stuck: u32) -> u32 {
        Self::usual(best).unwrap_or(if best == NO_MOVE { stuck } else { best })
    }
}

/// As a signed number, the cell of Lk is 2k + 2, and that of Wk is its opposite.
impl Ranked for Outcome {
    const ENDINGS: [u32; 2] = [Self::LOST.cell(), Self::WON.cell()];
    const IMMEDIATE_WIN: u32 = Self::win(1).cell();

    #[inline(always)]
    fn from_cell(cell: u32) -> Self {
        Self::from_key(!cell)
    }

    #[inline(always)]
    fn before(best: u32) -> u32 {
        let best = best.cast_signed();
        ((best >> 31) & 2)
            .wrapping_add((-2_i32).wrapping_sub(best))
            .cast_unsigned()
    }

    #[inline(always)]
    fn each_before<S: Simd, P: SimdInt<S, Element = u32>>(best: P) -> P {
        ((best >> 30 & 2) - 2) - best
    }
}
