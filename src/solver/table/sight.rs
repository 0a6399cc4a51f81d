//! Taking in the successors of many positions at once, a column at a time.

use std::hint::select_unpredictable;
use std::iter::zip;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::access::Access;
use super::targets::Column;
use super::{SENTINELS, Sentinel, Targets};
use crate::solver::columns::{MAX_LANES, Ramp, keep_vectors_whole};
use crate::value::cell::Value;

/// The lanes that are folded together, in registers.
const BLOCK: usize = 32;
/// The last block may reach past the last lane.
const PADDED: usize = MAX_LANES + BLOCK;

/// What each lane of a batch has seen of its successors.
pub struct Sight<V: Value> {
    /// For each plane.
    pub seen: Vec<[V::Seen; PADDED]>,
    /// For the columns whose cells do not lie side by side in the table.
    buffers: Vec<[u32; PADDED]>,
}

impl<V: Value> Sight<V> {
    pub fn new(planes: usize) -> Self {
        Self {
            seen: vec![[V::NOTHING; PADDED]; planes],
            buffers: Vec::new(),
        }
    }

    /// Makes some `lanes` see the cells of these `columns`, and no others.
    pub fn look(
        &mut self,
        access: &Access,
        targets: &Targets,
        columns: impl ExactSizeIterator<Item = usize>,
        lanes: Range<usize>,
    ) {
        if self.buffers.len() < columns.len() {
            self.buffers.resize(columns.len(), [0; PADDED]);
        }
        let padded = lanes.len().next_multiple_of(BLOCK);
        dispatch!(Level::new(), _ => {
            let mut sources = SmallVec::<[_; 16]>::new();
            for (number, buffer) in zip(columns, &mut self.buffers) {
                let column = targets.column(number);
                let source = match column.ramp {
                    Some(Ramp { first, step: 0 }) => Source::Same(access.get(first)),
                    _ => {
                        let cells = read::<V>(access, column, lanes.clone(), &mut buffer[..padded]);
                        Source::Blocks(cells.as_chunks().0)
                    }
                };
                sources.push((column.users, source));
            }
            let mut differing = SmallVec::<[_; 16]>::new();
            for (plane, seen) in self.seen.iter_mut().enumerate() {
                let mut alike = V::NOTHING;
                differing.clear();
                for (users, source) in &sources {
                    match *source {
                        _ if !users.has(plane) => {}
                        Source::Same(cell) => alike = V::see(alike, cell),
                        Source::Blocks(blocks) => differing.push(blocks),
                    }
                }
                fold::<V>(alike, &differing, seen[lanes.start..][..padded].as_chunks_mut().0);
            }
        });
    }
}

/// The cells that a column leads to.
#[derive(Clone, Copy)]
enum Source<'a> {
    /// One for all the lanes.
    Same(u32),
    Blocks(&'a [[u32; BLOCK]]),
}

#[inline(always)]
fn fold<V: Value>(alike: V::Seen, columns: &[&[[u32; BLOCK]]], blocks: &mut [[V::Seen; BLOCK]]) {
    for (number, block) in blocks.iter_mut().enumerate() {
        let mut seen = [alike; BLOCK];
        for column in columns {
            for (seen, &cell) in zip(&mut seen, &column[number]) {
                *seen = V::see(*seen, cell);
            }
            keep_vectors_whole();
        }
        *block = seen;
    }
}

/// The cells that a column leads to from some `lanes`, and any others up to the `buffer`'s length.
#[inline(always)]
fn read<'a, V: Value>(
    access: &'a Access,
    column: Column,
    lanes: Range<usize>,
    buffer: &'a mut [u32],
) -> &'a [u32] {
    let indices = || &column.indices[lanes.clone()];
    match (access, column.ramp) {
        (Access::Shared(cells), _) => cells.gather(indices(), buffer),
        (Access::Alone { cells, .. }, Some(ramp)) => {
            let rest = &cells[ramp.at(lanes.start) as usize..];
            if ramp.step == 1 && rest.len() >= buffer.len() {
                return &rest[..buffer.len()];
            }
            read_ramp(cells, ramp, lanes.start, buffer);
        }
        (Access::Alone { cells, .. }, None) => {
            let (mostly, own) = (column.mostly, &mut buffer[..lanes.len()]);
            if !mostly
                .is_some_and(|ramp| read_mostly::<V>(cells, ramp, lanes.start, indices(), own))
            {
                gather(cells, indices().iter().copied(), own);
            }
        }
    }
    buffer
}

#[inline(always)]
fn read_ramp(cells: &[u32], ramp: Ramp<i32>, lane: usize, buffer: &mut [u32]) {
    let (first, len) = (ramp.at(lane).cast_unsigned() as usize, buffer.len());
    match (ramp.step, cells.get(first..)) {
        (1, Some(rest)) if rest.len() >= len => buffer.copy_from_slice(&rest[..len]),
        (2, Some(rest)) if rest.len() >= 2 * len => read_every::<2>(rest, buffer),
        (3, Some(rest)) if rest.len() >= 3 * len => read_every::<3>(rest, buffer),
        _ => gather(cells, (lane..lane + len).map(|lane| ramp.at(lane)), buffer),
    }
}

#[inline(always)]
fn read_every<const STEP: usize>(cells: &[u32], buffer: &mut [u32]) {
    for (cell, chunk) in zip(buffer, cells.as_chunks::<STEP>().0) {
        *cell = chunk[0];
    }
}

/// Reads `indices` that follow a `ramp` or else are sentinels. It fails if some are neither.
#[inline(always)]
fn read_mostly<V: Value>(
    cells: &[u32],
    ramp: Ramp<i32>,
    lane: usize,
    indices: &[i32],
    buffer: &mut [u32],
) -> bool {
    read_ramp(cells, ramp, lane, buffer);
    let (mut has_strays, mut expected) = (false, ramp.at(lane));
    for (cell, &index) in zip(buffer, indices) {
        has_strays |= (index >= SENTINELS as i32) & (index != expected);
        expected = expected.wrapping_add(ramp.step);
        let mut chosen = *cell;
        for sentinel in Sentinel::ALL {
            chosen = select_unpredictable(index == sentinel as i32, sentinel.cell::<V>(), chosen);
        }
        *cell = chosen;
    }
    !has_strays
}

/// An index outside the table gives its last cell.
#[inline(never)]
fn gather(cells: &[u32], indices: impl Iterator<Item = i32>, buffer: &mut [u32]) {
    let Some(last) = cells.len().checked_sub(1) else {
        return;
    };
    for (cell, index) in zip(buffer, indices) {
        *cell = cells[last.min(index.cast_unsigned() as usize)];
    }
}
