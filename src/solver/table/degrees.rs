//! Counting the moves that keep the win.
//!
//! Moves to one position count once, and so do all the moves that end the game.

use std::iter::zip;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Level, dispatch};
use itertools::iproduct;

use super::access::{Cells, Place};
use super::{Sentinel, Targets};
use crate::Result;
use crate::runtime::TryGrow;
use crate::solver::columns::MAX_LANES;
use crate::value::cell::{ENDS_GAME, degree_of, is_loss};

/// Up to this many columns, equal targets are found by comparing every pair.
const MAX_COMPARED: usize = 24;

/// Counts for the first `len` lanes of a batch whose cells are solved.
pub fn count(cells: Cells, targets: &Targets, place: Place, len: usize) -> Result<()> {
    if !targets.are_columns || targets.columns() > MAX_COMPARED {
        return count_by_positions(cells, targets, place, len);
    }
    let (ending, gathered) = (cells.get(Sentinel::Lost as i32), &mut [0; MAX_LANES][..len]);
    for plane in 0..place.planes {
        let (mut counts, columns) = ([0; MAX_LANES], targets.columns_of(plane));
        for (rank, &(column, shift)) in columns.iter().enumerate() {
            cells.shifted(shift).gather(column, gathered);
            let alike = columns[..rank].iter().filter(|other| other.1 == shift);
            let earlier = alike.map(|other| other.0);
            dispatch!(Level::new(), _ => count_kept(&mut counts, gathered, column, earlier, ending));
        }
        let degrees = cells.degrees[place.index(0, plane)..].iter();
        for (degree, &count) in zip(degrees.step_by(place.lane_stride), &counts[..len]) {
            degree.store(degree_of(count), Relaxed);
        }
    }
    Ok(())
}

fn count_by_positions(cells: Cells, targets: &Targets, place: Place, len: usize) -> Result<()> {
    let (ending, mut kept) = (cells.get(Sentinel::Lost as i32), Vec::new());
    kept.try_grow(targets.most_moves())?;
    for (lane, plane) in iproduct!(0..len, 0..place.planes) {
        targets
            .of(lane, plane)
            .for_each(|index| match cells.get(index as i32) {
                cell if cell == ending => kept.push(Sentinel::Lost as usize),
                cell if is_loss(cell) => kept.push(index),
                _ => {}
            });
        kept.sort_unstable();
        kept.dedup();
        cells.degrees[place.index(lane, plane)].store(kept.len() as u32, Relaxed);
        kept.clear();
    }
    Ok(())
}

/// Counts the lost `cells` that a `column` leads to, unless an `earlier` one leads there too.
/// The cells become flags first: clearing them under a mask compiles to stores that are slow on AMD.
#[inline(always)]
fn count_kept<'c>(
    counts: &mut [u32],
    cells: &mut [u32],
    column: &[i32],
    earlier: impl Iterator<Item = &'c [i32]>,
    ending: u32,
) {
    for (count, cell) in zip(&mut *counts, &mut *cells) {
        *count |= ENDS_GAME * u32::from(*cell == ending);
        *cell = u32::from(is_loss(*cell) & (*cell != ending));
    }
    for other in earlier {
        for (is_kept, (one, other)) in zip(&mut *cells, zip(column, other)) {
            *is_kept &= u32::from(one != other);
        }
    }
    zip(counts, cells).for_each(|(count, is_kept)| *count += *is_kept);
}
