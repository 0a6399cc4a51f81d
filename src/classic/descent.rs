//! The recurrence: keys from `top` down to 1, for one game or for many in vector lanes.
//!
//! Games with equal moves read their successors at equal offsets, whatever their `top`. With a
//! game in each lane, a step is four plain vector loads and no gather.

use std::array;
use std::ops::Range;

use multiversion::multiversion;

use super::game::Moves;
use super::key::Key;
use crate::{Job, Result};

/// The heaps between two checkpoints.
pub const STRETCH: u64 = 1 << 16;

/// What a descent finds below `top`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub vanya_count: u64,
    pub winning_moves: u64,
    /// The moves of the longest play.
    pub longest: u64,
    /// The smallest heap from which a play is that long.
    pub start: u64,
}

/// Running [`Findings`], a game to a lane.
#[derive(Clone, Copy)]
struct Tally<K, const LANES: usize> {
    tops: [K; LANES],
    vanya_count: [K; LANES],
    winning_moves: [K; LANES],
    longest: [K; LANES],
    start: [K; LANES],
}

/// Fills `keys[1..=top]` for one game.
#[inline]
pub fn descend_one<K: Key>(moves: Moves, top: u64, keys: &mut [K], job: &Job) -> Result<Findings> {
    let (keys, _) = keys.as_chunks_mut::<1>();
    let tally = descend(&[top], keys, job, |tally, heaps, keys| {
        tally.take_in(moves, heaps, keys)
    })?;
    Ok(tally.findings(0))
}

/// Solves up to `LANES` games that differ only in their `tops`, which ascend.
pub fn descend_many<K: Key, const LANES: usize>(
    moves: Moves,
    tops: &[u64],
    keys: &mut [K],
    findings: &mut [Findings],
    job: &Job,
) -> Result<()> {
    let (keys, _) = keys.as_chunks_mut::<LANES>();
    let tally = descend(tops, keys, job, |tally, heaps, keys| {
        take_in_on_this_cpu(tally, moves, heaps, keys)
    })?;
    for (lane, findings) in findings.iter_mut().enumerate() {
        *findings = tally.findings(lane);
    }
    Ok(())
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

#[inline(always)]
fn descend<K: Key, const LANES: usize>(
    tops: &[u64],
    keys: &mut [[K; LANES]],
    job: &Job,
    take_in: impl Fn(Tally<K, LANES>, Range<u64>, &mut [[K; LANES]]) -> Tally<K, LANES>,
) -> Result<Tally<K, LANES>> {
    let top = tops[tops.len() - 1];
    debug_assert!(tops.len() <= LANES && tops.is_sorted() && top <= K::MAX_TOP);
    let keys = &mut keys[..=top as usize];
    keys[top as usize] = [K::at_once(); LANES];
    let mut tally = Tally::new(tops);
    downwards(1..top, job, |heaps| tally = take_in(tally, heaps, keys))?;
    Ok(tally)
}

// Other processors get the portable build, which has SSE2 on x86-64 and NEON on Arm.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn take_in_on_this_cpu<K: Key, const LANES: usize>(
    tally: Tally<K, LANES>,
    moves: Moves,
    heaps: Range<u64>,
    keys: &mut [[K; LANES]],
) -> Tally<K, LANES> {
    tally.take_in(moves, heaps, keys)
}

impl<K: Key, const LANES: usize> Tally<K, LANES> {
    #[inline(always)]
    fn new(tops: &[u64]) -> Self {
        Self {
            tops: array::from_fn(|lane| K::from_heap(tops.get(lane).copied().unwrap_or(1))),
            vanya_count: [K::zero(); LANES],
            winning_moves: [K::zero(); LANES],
            longest: [K::one(); LANES],
            start: [K::one(); LANES],
        }
    }

    #[inline(always)]
    fn take_in(mut self, moves: Moves, heaps: Range<u64>, keys: &mut [[K; LANES]]) -> Self {
        for heap in heaps.rev() {
            let [p, q, r, s] = moves.successors(heap, keys);
            let here = K::from_heap(heap);
            let mut found = [K::zero(); LANES];
            for lane in 0..LANES {
                let [p, q, r, s] = [p[lane], q[lane], r[lane], s[lane]];
                let key = p.max(q.max(r.max(s))).one_move_earlier();
                // A lane above its own top idles: it finds no lost heap and no longer play.
                let is_idle = LANES > 1 && here >= self.tops[lane];
                let key = if is_idle { K::at_once() } else { key };
                found[lane] = key;

                let winning_moves = p.lost() + q.lost() + r.lost() + s.lost();
                self.winning_moves[lane] = self.winning_moves[lane] + winning_moves;
                self.vanya_count[lane] = self.vanya_count[lane] + key.lost();
                let is_longest = key.length() >= self.longest[lane];
                self.start[lane] = if is_longest { here } else { self.start[lane] };
                self.longest[lane] = self.longest[lane].max(key.length());
            }
            keys[heap as usize] = found;
        }
        self
    }

    #[inline(always)]
    fn findings(&self, lane: usize) -> Findings {
        Findings {
            vanya_count: self.vanya_count[lane].as_(),
            winning_moves: self.winning_moves[lane].as_(),
            longest: self.longest[lane].as_(),
            start: self.start[lane].as_(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn one_by_one<K: Key>(moves: Moves, tops: &[u64]) -> Vec<Findings> {
        let mut keys = vec![K::zero(); 1000];
        let solve = |&top| descend_one(moves, top, &mut keys, &Job::default()).unwrap();
        tops.iter().map(solve).collect()
    }

    /// The findings of this CPU's build, and of the portable one.
    fn in_lanes<K: Key, const LANES: usize>(moves: Moves, tops: &[u64]) -> [Vec<Findings>; 2] {
        let job = Job::default();
        let mut keys = vec![[K::max_value(); LANES]; 1000];
        let mut chosen = vec![Findings::default(); tops.len()];
        descend_many::<K, LANES>(moves, tops, keys.as_flattened_mut(), &mut chosen, &job).unwrap();
        let portable = descend(tops, &mut keys, &job, |tally, heaps, keys| {
            tally.take_in(moves, heaps, keys)
        });
        let portable = portable.unwrap();
        let portable = (0..tops.len()).map(|lane| portable.findings(lane));
        [chosen, portable.collect()]
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_width_and_build_finds_the_same(
            (a, b, d) in (1..20_u64, 1..40_u64, 2..6_u64),
            tops in prop::collection::btree_set(1..500_u64, 1..=16),
        ) {
            let (moves, tops) = (Moves { a, b, d }, Vec::from_iter(tops));
            let expected = one_by_one::<u64>(moves, &tops);
            prop_assert_eq!(&one_by_one::<u32>(moves, &tops), &expected);
            let lanes = [
                in_lanes::<u16, 16>(moves, &tops),
                in_lanes::<u16, 32>(moves, &tops),
                in_lanes::<u32, 16>(moves, &tops),
            ];
            for found in lanes.as_flattened() {
                prop_assert_eq!(found, &expected);
            }
        }
    }
}
