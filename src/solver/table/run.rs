//! Copying the cells of states that follow one another along a row.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{Sentinel, Table};
use crate::notation::Heap;
use crate::value::cell::Value;

/// Where such states lie in a table. A *lane* is a state's place among them.
#[derive(Default)]
pub struct Stretch {
    /// The lanes at which the game goes on.
    pub live: Range<usize>,
    /// Those of them that have cells. The others win at once.
    stored: Range<usize>,
    /// The cell of the first stored lane.
    first_cell: usize,
    /// Whether later lanes have earlier cells.
    is_reversed: bool,
}

impl<V: Value> Table<V> {
    /// Finds `len` states from `state` on. The plan must have [such rows](super::Plan::has_rows_along).
    pub fn stretch(&self, set: usize, state: &[Heap], is_descending: bool, len: usize) -> Stretch {
        let (region, axis) = (&self.region, self.region.last());
        let (Some(row), Some(plane)) = (
            region.place_of(region.leading(), state),
            region.place_of(&region.slots, state),
        ) else {
            return Stretch::default();
        };
        let (row, is_reversed) = (
            set * self.rows_per_set() + row,
            is_descending != axis.side.grows,
        );
        let first = axis.coordinate_of(state[axis.number.unwrap_or_default()]);
        let first = first.clamp(-(1 << 61), 1 << 61) as i64;
        let lanes = |low: i64| {
            let (high, lane) = (axis.len() as i64, |lane: i64| {
                lane.clamp(0, len as i64) as usize
            });
            match is_reversed {
                true => lane(first + 1 - high)..lane(first + 1 - low),
                false => lane(low - first)..lane(high - first),
            }
        };
        let stored = lanes(self.rows.firsts[row]);
        let coordinate = first + stored.start as i64 * if is_reversed { -1 } else { 1 };
        Stretch {
            live: lanes(self.rows.end(row)),
            first_cell: if stored.is_empty() {
                0
            } else {
                self.index(row, coordinate, plane)
            },
            stored,
            is_reversed,
        }
    }

    /// Writes the cells of a `stretch` from one `lane` on, as signed numbers, and 0 where the game
    /// has ended. With `of_degrees` it writes their degrees instead.
    pub fn copy(&self, stretch: &Stretch, lane: usize, of_degrees: bool, to: &mut [i32]) {
        let from: &[i32] = bytemuck::cast_slice(if of_degrees {
            self.degrees()
        } else {
            self.cells()
        });
        let len = to.len();
        let within = |lanes: &Range<usize>| {
            let [start, end] =
                [lanes.start, lanes.end].map(|end| end.saturating_sub(lane).min(len));
            start..end
        };
        let (live, stored) = (within(&stretch.live), within(&stretch.stored));
        let wins = match stretch.is_reversed {
            true => stored.end.max(live.start)..live.end,
            false => live.start..stored.start.min(live.end),
        };
        if live.len() < len {
            to.fill(0);
        }
        to[wins].fill(from[Sentinel::ImmediateWin as usize]);
        let (stride, to) = (self.region.position_stride(), &mut to[stored]);
        if to.is_empty() {
            return;
        }
        let skipped = lane.saturating_sub(stretch.stored.start) * stride;
        let span = (to.len() - 1) * stride + 1;
        let from = match stretch.is_reversed {
            true => &from[stretch.first_cell - skipped + 1 - span..][..span],
            false => &from[stretch.first_cell + skipped..][..span],
        };
        let copy = |(code, &cell): (&mut i32, &i32)| *code = cell;
        match (stretch.is_reversed, stride) {
            (false, 1) => to.copy_from_slice(from),
            (false, _) => zip(to, from.iter().step_by(stride)).for_each(copy),
            (true, 1) => {
                dispatch!(Level::new(), _ => for (code, &cell) in zip(to, from.iter().rev()) {
                    *code = cell;
                })
            }
            (true, _) => zip(to, from.iter().rev().step_by(stride)).for_each(copy),
        }
    }
}
