//! One thread's scratch memory in a batch, and the choice of how to descend in it.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::descent::{Findings, descend};
use super::game::Moves;
use super::key::Key;
use super::lanes;
use crate::{Job, Result};

/// Above this, lanes would take more than 32 MiB a thread, and games are solved one by one.
const MAX_TOP_IN_LANES: u64 = 1 << 19;
/// Keeps the table of games without additions under 3 MiB.
const MAX_SHARED_TOP: u64 = 256;

/// One thread's room for keys, seen as whichever width a descent needs.
pub(super) struct Workbench {
    words: Vec<u64>,
    without_additions: FxHashMap<(u16, u16), Findings>,
    level: Level,
    job: Job,
}

impl Workbench {
    /// The least room for games up to `top`.
    pub fn bytes_one_by_one(top: u64) -> u64 {
        (top + 1) * if top <= u32::MAX_TOP { 4 } else { 8 }
    }

    /// The room with which games up to `top` go fastest.
    pub fn bytes_in_lanes(top: u64) -> u64 {
        let lanes = (top.min(MAX_TOP_IN_LANES) + 2) * lanes::VECTOR_BYTES as u64;
        lanes.max(Self::bytes_one_by_one(top))
    }

    /// How many games with equal moves, up to `top`, are worth solving as one task.
    pub fn games_to_share(top: u64) -> usize {
        if top <= MAX_TOP_IN_LANES { 512 } else { 4 }
    }

    pub fn new(bytes: u64, job: &Job) -> Result<Self> {
        let job = job.task(job.max_bytes());
        let words = job.zeros(bytes.div_ceil(8), "the largest game")?;
        let level = Level::new();
        Ok(Self {
            words,
            without_additions: FxHashMap::default(),
            level,
            job,
        })
    }

    /// Solves one of many unrelated games.
    #[inline]
    pub fn solve_row(&mut self, moves: Moves, top: u64) -> Result<Findings> {
        if top == 1 {
            return Ok(Findings::AT_TOP);
        }
        if top > moves.a.min(moves.b).min(MAX_SHARED_TOP) {
            return self.solve_one(moves, top);
        }
        // Both additions always jump past `top`, as in most games drawn at random. Then `top`
        // and `d` are the whole game, and many rows have the same.
        let game = (top as u16, moves.d.min(top) as u16);
        if let Some(&found) = self.without_additions.get(&game) {
            return Ok(found);
        }
        let found = self.solve_one(moves, top)?;
        self.without_additions.insert(game, found);
        Ok(found)
    }

    fn solve_one(&mut self, moves: Moves, top: u64) -> Result<Findings> {
        if top <= u32::MAX_TOP {
            let keys = bytemuck::cast_slice_mut::<_, u32>(&mut self.words);
            descend(moves, top, keys, &self.job)
        } else {
            descend(moves, top, &mut self.words, &self.job)
        }
    }

    /// Solves games that differ only in their `tops`, which ascend.
    pub fn solve_many(&mut self, moves: Moves, tops: &[u64], found: &mut [Findings]) -> Result<()> {
        // From the largest down, so that the vector left part empty is the cheapest.
        let mut left = tops.len();
        while left > 0 {
            left = self.solve_last(moves, &tops[..left], found)?;
        }
        Ok(())
    }

    /// Solves the last few of `tops` in the lanes that suit them, and says how many are left.
    fn solve_last(&mut self, moves: Moves, tops: &[u64], found: &mut [Findings]) -> Result<usize> {
        let (last, top) = (tops.len() - 1, tops[tops.len() - 1]);
        let has_room = Self::bytes_in_lanes(top) <= size_of_val(&self.words[..]) as u64;
        if last == 0 || top > MAX_TOP_IN_LANES || !has_room {
            found[last] = self.solve_one(moves, top)?;
            return Ok(last);
        }
        // A vector that straddles two cache lines is slow to read back after a write.
        let padding = self.words.as_ptr().align_offset(lanes::VECTOR_BYTES);
        let room = &mut self.words[padding..];
        lanes::descend_last(self.level, moves, tops, room, found, &self.job)
    }
}
