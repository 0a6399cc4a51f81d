//! The recurrence: one game's keys, from `top` down to 1.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::game::Moves;
use super::key::Key;
use crate::{Job, Result};

/// The heaps between two checkpoints.
pub const STRETCH: u64 = 1 << 16;

/// What a descent finds below `top`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Findings {
    pub vanya_count: u64,
    pub winning_moves: u64,
    /// The moves of the longest play.
    pub longest: u64,
    /// The smallest heap from which a play is that long.
    pub start: u64,
}

impl Findings {
    /// Those of the heaps that win at once.
    pub const AT_TOP: Self = Self {
        vanya_count: 0,
        winning_moves: 0,
        longest: 1,
        start: 1,
    };
}

/// Fills `keys[1..=top]`.
#[inline]
pub fn descend<K: Key>(moves: Moves, top: u64, keys: &mut [K], job: &Job) -> Result<Findings> {
    let keys = &mut keys[..=top as usize];
    keys[top as usize] = K::AT_ONCE;
    let mut found = Findings::AT_TOP;
    downwards(1..top, job, |heaps| {
        for heap in heaps.rev() {
            let [p, q, r, s] = moves.successors(heap, keys).map(|&key| key);
            let key = p.max(q).max(r.max(s)).one_move_earlier();
            keys[heap as usize] = key;

            let length = key.length().as_();
            found.vanya_count += key.lost().as_();
            found.winning_moves += (p.lost() + q.lost() + r.lost() + s.lost()).as_();
            found.start = select_unpredictable(length >= found.longest, heap, found.start);
            found.longest = found.longest.max(length);
        }
    })?;
    Ok(found)
}

/// Calls `visit` on stretches of `heaps` from the last to the first, with checkpoints between.
#[inline(always)]
pub fn downwards(heaps: Range<u64>, job: &Job, mut visit: impl FnMut(Range<u64>)) -> Result<()> {
    let mut end = heaps.end;
    loop {
        let start = end.saturating_sub(STRETCH).max(heaps.start);
        visit(start..end);
        if start == heaps.start {
            return Ok(());
        }
        job.advance(STRETCH)?;
        end = start;
    }
}
