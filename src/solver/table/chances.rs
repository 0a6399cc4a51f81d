//! A table of outcomes in which each cell also has its chance.
//!
//! ```text
//! │ a word for each outcome │ four words for each chance │
//! ```
//!
//! A random move picks among distinct positions, so here moves name their endings by negative
//! numbers ([`Indexer::target`](super::Indexer)), and a move that repeats another is dropped.

use std::hint::select_unpredictable;
use std::iter::zip;
use std::marker::PhantomData;

use bytemuck::cast;
use fearless_simd::{Level, dispatch};

use super::access::Place;
use super::storage::Storage;
use super::{Plan, Rows, SENTINELS, Sentinel, Table, Targets};
use crate::Result;
use crate::runtime::{TryGrow, WorkCounter};
use crate::value::cell::{NO_MOVE, UNKNOWN, UNSOLVED, Value, is_loss};
use crate::value::{Chance, Choices, Outcome, Randomness};

type Words = [u32; 4];

/// What a cell and its chance take.
pub(super) const WORDS_PER_CELL: usize = 5;
const NOWHERE: i32 = Sentinel::NoMove as i32;

/// One of a table's [chances](Table::chances), by the index of its cell.
#[inline(always)]
pub fn chance_at(chances: &[u32], index: usize) -> Chance {
    cast::<Words, _>(chances.as_chunks().0[index])
}

impl Plan {
    /// As [`solve`](Self::solve), for a plan that [wants](super::Wanted::CHANCES) chances.
    pub fn solve_with_chances(
        &self,
        sets: &[&[i64]],
        rows: Rows,
        randomness: Randomness,
        work: &mut WorkCounter,
    ) -> Result<Table<Outcome>> {
        let count = SENTINELS + self.size(&rows).cells as usize;
        let mut cells = Storage::new(WORDS_PER_CELL * count)?;
        let (outcomes, chances) = cells.split_at_mut(count);
        let mut folder = Folder {
            outcomes,
            chances: chances.as_chunks_mut().0,
            stuck: Outcome::finished(self.notation.statement().misere),
            randomness,
        };
        Sentinel::write_all::<Outcome>(folder.outcomes);
        folder.chances[..SENTINELS].fill(cast(Chance::default()));
        folder.chances[Sentinel::Won as usize] = cast(Chance::finished(true));

        let (successors, job, mut buffer) = (&self.successors, work.job(), Vec::new());
        let widest = successors
            .planes
            .iter()
            .map(|plane| plane.columns.len())
            .max();
        let widest = widest.filter(|_| !successors.has_loops());
        job.announce((count - SENTINELS) as u64);
        self.each_targets(sets, &rows, 0, work, |targets, place, len| {
            let Place { first, planes, .. } = place;
            // With their number a constant, the loop over the columns is unrolled.
            macro_rules! fold {
                ($($count:literal)*) => {
                    match widest {
                        $(Some(..=$count) => {
                            distinct_columns::<$count>(targets, len, &mut buffer);
                            folder.fold_few::<$count>(first, len, planes, &buffer);
                        })*
                        _ => folder.fold_many(first, len, planes, targets, &mut buffer)?,
                    }
                };
            }
            fold!(2 3 4 6 9);
            job.advance((len * planes) as u64)
        })?;
        Ok(Table {
            region: self.region.clone(),
            rows,
            storage: cells,
            len: count,
            value: PhantomData,
        })
    }
}

/// The cell of a target, which may be the number of an ending: odd if it is lost.
#[inline(always)]
fn cell_of(target: i32) -> i32 {
    if target < 0 {
        Sentinel::Won as i32 - (target & 1) * (Sentinel::Won as i32 - Sentinel::Lost as i32)
    } else {
        target
    }
}

/// For each plane, writes `N` columns of `len` cells, in which no position comes twice.
fn distinct_columns<const N: usize>(targets: &Targets, len: usize, buffer: &mut Vec<i32>) {
    const { assert!(NOWHERE == 0) };
    let planes = &targets.successors.planes;
    buffer.clear();
    buffer.resize(planes.len() * N * len, NOWHERE);
    dispatch!(Level::new(), _ => for (plane, columns) in zip(planes, buffer.chunks_mut(N * len)) {
        for (place, (&(number, _), cells)) in zip(&plane.columns, columns.chunks_mut(len)).enumerate() {
            let column = targets.written.output(number);
            // The repeats are counted in place. Striking them out at once compiles to masked
            // stores, which some processors do slowly.
            for &(earlier, _) in &plane.columns[..place] {
                let pairs = zip(column, targets.written.output(earlier));
                for (repeats, (target, earlier)) in zip(&mut *cells, pairs) {
                    *repeats += i32::from(target == earlier);
                }
            }
            for (cell, &target) in zip(cells, column) {
                *cell = if *cell == 0 { cell_of(target) } else { NOWHERE };
            }
        }
    });
}

struct Folder<'a> {
    outcomes: &'a mut [u32],
    chances: &'a mut [Words],
    stuck: Outcome,
    randomness: Randomness,
}

impl Folder<'_> {
    /// Solves the cell at `index`, whose distinct moves lead to these cells.
    #[inline(always)]
    fn solve(&mut self, index: usize, cells: impl Iterator<Item = i32>) {
        let (mut best, mut choices, mut count) = (NO_MOVE, Choices::default(), 0);
        let (outcomes, chances) = (&self.outcomes[..index], &self.chances[..index]);
        for cell in cells {
            // A later cell means that a move has gone the wrong way.
            let cell = Some(cell as usize).filter(|&cell| cell < index);
            let cell = cell.unwrap_or(Sentinel::Unknown as usize);
            best = best.min(outcomes[cell]);
            // A branch here would often be mispredicted, so a won cell loads a zero chance instead.
            let is_lost = is_loss(outcomes[cell]);
            let if_lost = select_unpredictable(is_lost, &chances[cell], &chances[NOWHERE as usize]);
            choices.add(cast(chances[cell]), cast(*if_lost), is_lost);
            count += u32::from(cell != NOWHERE as usize);
        }
        self.outcomes[index] = match Outcome::conclude(best, self.stuck.cell()) {
            UNSOLVED => UNKNOWN,
            outcome => outcome,
        };
        self.chances[index] = cast(match count {
            0 => Chance::finished(self.stuck.is_win()),
            _ => self.randomness.chance(choices, count),
        });
    }

    fn fold_few<const N: usize>(
        &mut self,
        first: usize,
        len: usize,
        planes: usize,
        columns: &[i32],
    ) {
        let of_plane = |plane: usize| -> [&[i32]; N] {
            std::array::from_fn(|column| &columns[(plane * N + column) * len..][..len])
        };
        let planes = Vec::from_iter((0..planes).map(of_plane));
        dispatch!(Level::new(), _ => match &planes[..] {
            [only] => for lane in 0..len {
                self.solve(first + lane, only.iter().map(|column| column[lane]));
            },
            _ => for (index, (lane, plane)) in zip(first.., itertools::iproduct!(0..len, &planes)) {
                self.solve(index, plane.iter().map(|column| column[lane]));
            },
        });
    }

    fn fold_many(
        &mut self,
        first: usize,
        len: usize,
        planes: usize,
        targets: &Targets,
        cells: &mut Vec<i32>,
    ) -> Result<()> {
        cells.clear();
        cells.try_grow(targets.most_moves())?;
        for (index, (lane, plane)) in zip(first.., itertools::iproduct!(0..len, 0..planes)) {
            cells.clear();
            targets
                .of(lane, plane)
                .for_each(|target| cells.push(target as i32));
            // The turns of one loop mostly lead to cells in order, and then none can repeat.
            let pairs = || zip(&*cells, cells.iter().skip(1));
            let rising = pairs().filter(|(x, y)| x < y).count();
            let falling = pairs().filter(|(x, y)| x > y).count();
            if rising.max(falling) + 1 < cells.len() {
                cells.sort_unstable();
                cells.dedup();
            }
            self.solve(index, cells.iter().copied().map(cell_of));
        }
        Ok(())
    }
}
