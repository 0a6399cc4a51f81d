//! The recurrence of `descent.rs` for many games at once, a game to a vector lane.
//!
//! Games with equal moves read their successors at equal offsets, whatever their `top`. So a step
//! is four plain vector loads, with no gather.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{Level, SimdIntElement, dispatch, u16x16, u16x32, u32x16};
use num_traits::AsPrimitive;

use super::descent::{Findings, downwards};
use super::game::Moves;
use super::key::Key;
use crate::{Job, Result};

/// The widest vector of keys: one AVX-512 register, two of AVX2, or four of NEON.
pub const VECTOR_BYTES: usize = 64;

/// Solves a vector's worth of the last `tops`, which ascend, and says how many are left.
/// `room` must hold a vector for each heap up to the largest.
pub fn descend_last(
    level: Level,
    moves: Moves,
    tops: &[u64],
    room: &mut [u64],
    found: &mut [Findings],
    job: &Job,
) -> Result<usize> {
    let is_narrow = tops.last().is_some_and(|&top| top <= u16::MAX_TOP);
    dispatch!(level, simd => match (is_narrow, tops.len()) {
        (true, ..=16) => descend::<_, u16, u16x16<_>>(simd, moves, tops, room, found, job),
        (true, _) => descend::<_, u16, u16x32<_>>(simd, moves, tops, room, found, job),
        (false, _) => descend::<_, u32, u32x16<_>>(simd, moves, tops, room, found, job),
    })
}

#[inline(always)]
fn descend<S: Simd, K: Key + SimdIntElement, V: SimdInt<S, Element = K, Array: Pod>>(
    simd: S,
    moves: Moves,
    tops: &[u64],
    room: &mut [u64],
    found: &mut [Findings],
    job: &Job,
) -> Result<usize>
where
    u64: AsPrimitive<K>,
{
    let left = tops.len().saturating_sub(V::LEN);
    let top = tops[tops.len() - 1];
    let words = (top as usize + 1) * size_of::<V::Array>() / size_of::<u64>();
    let keys: &mut [V::Array] = bytemuck::cast_slice_mut(&mut room[..words]);
    let lane_tops = V::from_fn(simd, |lane| tops.get(left + lane).unwrap_or(&1).as_());

    let (zero, one) = (V::splat(simd, K::zero()), V::splat(simd, K::one()));
    let at_once = V::splat(simd, K::AT_ONCE);
    let lost = K::LOST.trailing_zeros();
    let (mut vanya_count, mut winning_moves, mut longest, mut start) = (zero, zero, one, one);
    let mut here = V::splat(simd, top.as_());
    keys[top as usize] = at_once.to_array();
    downwards(
        1..top,
        job,
        #[inline(always)]
        |heaps| {
            for heap in heaps.rev() {
                here -= one;
                let [p, q, r, s] = moves.successors(heap, keys);
                let (p, q) = (V::load_array_ref(simd, p), V::load_array_ref(simd, q));
                let (r, s) = (V::load_array_ref(simd, r), V::load_array_ref(simd, s));
                let key = (p.max(q).max(r.max(s)) ^ K::LOST) + one;
                // A lane idles until its own top: it finds no lost heap and no longer play.
                let key = here.simd_ge(lane_tops).select(at_once, key);
                keys[heap as usize] = key.to_array();

                let length = key & !K::LOST;
                vanya_count += key >> lost;
                winning_moves += (p >> lost) + (q >> lost) + (r >> lost) + (s >> lost);
                longest = longest.max(length);
                start = length.simd_eq(longest).select(here, start);
            }
        },
    )?;

    let tallies = [vanya_count, winning_moves, longest, start];
    for (lane, found) in found[left..tops.len()].iter_mut().enumerate() {
        *found = Findings {
            vanya_count: tallies[0][lane].as_(),
            winning_moves: tallies[1][lane].as_(),
            longest: tallies[2][lane].as_(),
            start: tallies[3][lane].as_(),
        };
    }
    Ok(left)
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;
    use crate::classic::descent;
    use crate::testing::seeded;

    /// Every instruction set that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        let levels = [
            Some(best),
            #[cfg(target_arch = "x86_64")]
            best.as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            best.as_sse4_2().map(Level::Sse4_2),
            Some(Level::baseline()),
        ];
        levels.into_iter().flatten().collect()
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn lanes_equal_single_descents_on_every_instruction_set(
            (a, b, d) in (1..20_u64, 1..40_u64, 2..6_u64),
            tops in prop_oneof![
                9 => btree_set(1..500_u64, 1..70),
                1 => btree_set(u16::MAX_TOP - 20..u16::MAX_TOP + 20, 1..25),
            ],
        ) {
            let (moves, tops, job) = (Moves { a, b, d }, Vec::from_iter(tops), Job::default());
            let mut room = vec![u64::MAX; 8 * (tops[tops.len() - 1] as usize + 1)];
            let single = |&top| descent::descend(moves, top, &mut room, &job).unwrap();
            let expected: Vec<_> = tops.iter().map(single).collect();
            for level in levels() {
                let mut found = vec![Findings::AT_TOP; tops.len()];
                let mut left = tops.len();
                while left > 0 {
                    left = descend_last(level, moves, &tops[..left], &mut room, &mut found, &job)?;
                }
                prop_assert_eq!(&found, &expected);
            }
        }
    }
}
