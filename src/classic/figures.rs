//! The five figures of a game in a batch, and the scratch memory that finds them.

use super::descent::{Findings, descend_many, descend_one};
use super::game::{Classic, Moves};
use super::key::Key;
use crate::{Job, Result};

/// The bytes of one heap's keys in a full vector: one AVX-512 register, or two of AVX2.
const VECTOR_BYTES: u64 = 64;
/// Above this, lanes would take more than 32 MiB a thread, and games are solved one by one.
const MAX_TOP_IN_LANES: u64 = 1 << 19;

/// What a batch reports of each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    /// The starts from which Petya wins.
    pub petya_count: u64,
    /// The starts from which Vanya wins.
    pub vanya_count: u64,
    /// The winning moves from all of Petya's starts.
    pub degree_sum: u64,
    /// The vertices of the longest path, with `Win`.
    pub trajectory_length: u64,
    /// Its first heap; 0 if there are no heaps.
    pub trajectory_start: u64,
}

impl Figures {
    /// How many there are.
    pub const COUNT: usize = 5;

    #[inline]
    pub(super) fn new(game: Classic, top: u64, found: Findings) -> Self {
        let counts = game.counts_from(top, found.vanya_count, found.winning_moves);
        let has_heaps = game.n > 1;
        Self {
            petya_count: counts.petya_count,
            vanya_count: found.vanya_count,
            degree_sum: counts.degree_sum,
            trajectory_length: if has_heaps { found.longest + 1 } else { 1 },
            trajectory_start: if has_heaps { found.start } else { 0 },
        }
    }

    /// In the order of the fields.
    #[inline]
    pub fn to_array(self) -> [i64; Self::COUNT] {
        [
            self.petya_count as i64,
            self.vanya_count as i64,
            self.degree_sum as i64,
            self.trajectory_length as i64,
            self.trajectory_start as i64,
        ]
    }
}

/// One thread's room for keys, seen as whichever width a descent needs.
pub(super) struct Workbench {
    words: Vec<u64>,
    job: Job,
}

impl Workbench {
    /// The least room for games up to `top`.
    pub fn bytes_one_by_one(top: u64) -> u64 {
        (top + 1) * if top <= u32::MAX_TOP { 4 } else { 8 }
    }

    /// The room with which games up to `top` go fastest.
    pub fn bytes_in_lanes(top: u64) -> u64 {
        let lanes = (top.min(MAX_TOP_IN_LANES) + 2) * VECTOR_BYTES;
        lanes.max(Self::bytes_one_by_one(top))
    }

    /// How many games with equal moves, up to `top`, are worth solving as one task.
    pub fn games_to_share(top: u64) -> usize {
        if top <= MAX_TOP_IN_LANES { 512 } else { 4 }
    }

    pub fn new(bytes: u64, job: &Job) -> Result<Self> {
        let job = job.task(job.max_bytes());
        let words = job.zeros(bytes.div_ceil(8), "the largest game")?;
        Ok(Self { words, job })
    }

    #[inline]
    pub fn solve_one(&mut self, moves: Moves, top: u64) -> Result<Findings> {
        if top <= u32::MAX_TOP {
            let keys = bytemuck::cast_slice_mut::<_, u32>(&mut self.words);
            descend_one(moves, top, keys, &self.job)
        } else {
            descend_one(moves, top, &mut self.words, &self.job)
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
        let last = tops.len() - 1;
        let has_room = (tops[last] + 2).saturating_mul(VECTOR_BYTES) <= 8 * self.words.len() as u64;
        if last == 0 || !has_room || tops[last] > MAX_TOP_IN_LANES {
            found[last] = self.solve_one(moves, tops[last])?;
            Ok(last)
        } else if tops[last] > u16::MAX_TOP {
            self.solve_lanes::<u32, 16>(moves, tops, found)
        } else if tops.len() > 16 {
            self.solve_lanes::<u16, 32>(moves, tops, found)
        } else {
            self.solve_lanes::<u16, 16>(moves, tops, found)
        }
    }

    fn solve_lanes<K: Key, const LANES: usize>(
        &mut self,
        moves: Moves,
        tops: &[u64],
        found: &mut [Findings],
    ) -> Result<usize> {
        let lanes = tops.len().saturating_sub(LANES)..tops.len();
        // A vector that straddles two cache lines is slow to read back after a write.
        let padding = self.words.as_ptr().align_offset(VECTOR_BYTES as usize);
        let keys = bytemuck::cast_slice_mut(&mut self.words[padding..]);
        let (tops, found) = (&tops[lanes.clone()], &mut found[lanes.clone()]);
        descend_many::<K, LANES>(moves, tops, keys, found, &self.job)?;
        Ok(lanes.start)
    }
}
