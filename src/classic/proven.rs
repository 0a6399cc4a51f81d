//! The classic game's colours and counts from a proven pattern.

use itertools::Itertools;

use super::game::{Classic, Counts, Moves};
use crate::pattern::{Ending, Growing, Pattern, Scaling};
use crate::{Color, Job, Result};

impl Classic {
    pub(super) fn growing(&self) -> Result<Growing> {
        let Moves { a, b, d } = self.moves;
        let scalings = vec![Scaling::new(3, 2), Scaling::new(d, 1)];
        Growing::new(vec![a, b], scalings, self.n, &Ending::default())
    }

    /// The pattern, if it can be proven in a small part of the time that the plain loop takes.
    pub(super) fn pattern_if_faster(&self, job: &Job) -> Result<Option<Pattern>> {
        match self.top() / 8 {
            // Too few for even the simplest proof.
            ..1500 => Ok(None),
            steps => self.growing()?.pattern_within(steps, job),
        }
    }

    /// Each move's targets form a progression, so its wins are counted a segment at a time.
    pub(super) fn counts_in(&self, pattern: &Pattern) -> Counts {
        let (Moves { a, b, d }, top) = (self.moves, self.top());
        let lost = |step, heaps| pattern.count_multiples(Color::Vanya, step, heaps);
        let gains = || [a, b].into_iter().dedup();
        let by_adding: u64 = gains().map(|gain| lost(1, 1 + gain..top + gain)).sum();
        let by_scaling = lost(d, d..top * d) + lost(3, 3..top.div_ceil(2) * 3);
        // A scaling lands where an addition does from at most one heap, and that is one edge.
        let meetings = gains().flat_map(|gain| {
            let by_multiplying = (gain % (d - 1) == 0).then(|| gain / (d - 1));
            let heaps = by_multiplying.into_iter().chain([2 * gain]);
            heaps
                .filter(|&heap| heap < top)
                .map(move |heap| heap + gain)
        });
        let doubled = meetings.filter(|&target| pattern.color(target) == Color::Vanya);
        let winning_moves = by_adding + by_scaling - doubled.count() as u64;
        self.counts_from(top, lost(1, 1..top), winning_moves)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::classic::plain::{Plain, games};
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn counts_equal_the_plain_loop(game in games()) {
            let counts = game.counts_in(&game.growing()?.pattern(&Job::default())?);
            let plain = Plain::new(game).figures();
            prop_assert_eq!(counts.petya_count, plain.petya_count);
            prop_assert_eq!(counts.degree_sum, plain.degree_sum);
        }
    }
}
