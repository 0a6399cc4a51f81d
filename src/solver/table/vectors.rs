//! Solving all the planes of a position at once, in one vector.
//!
//! A move changes the heaps alike in every plane, so one load fetches its successors for all of
//! them. A shuffle then brings each plane the one that it leads to. With a budget of doublings:
//!
//! ```text
//! doublings left     0   1   2   3
//! after +1         │ a │ b │ c │ d │
//! after ×2         │ - │ e │ f │ g │    shuffled from │ e │ f │ g │ h │
//! ```
//!
//! It is for values whose best successor is the least cell, and for moves that change a heap.

use std::iter::zip;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x4, u32x8, u32x16};
use smallvec::SmallVec;

use super::access::Place;
use super::targets::Indices;
use super::{Successors, Targets};
use crate::solver::columns::MAX_LANES;
use crate::value::cell::{NO_MOVE, UNKNOWN, Value};

/// The most planes in a vector.
pub const MAX_WIDTH: usize = 16;

/// One move in all the planes.
struct Move {
    column: usize,
    /// For each plane, the bytes of the cell that it leads to.
    shuffle: [[u8; 4]; MAX_WIDTH],
    /// All ones in the planes that lack the move.
    mask: [u32; MAX_WIDTH],
}

pub struct Vectors(Vec<Move>);

impl Vectors {
    pub fn new(successors: &Successors) -> Self {
        let mut moves = Vec::<Move>::new();
        // Spare cells repeat planes. Left without moves, they would all take the slow branch.
        for (plane, own) in zip(0..MAX_WIDTH, successors.planes.iter().cycle()) {
            for &(column, shift) in &own.columns {
                let is_free = |one: &Move| one.column == column && one.mask[plane] == NO_MOVE;
                let number = moves.iter().position(is_free).unwrap_or_else(|| {
                    moves.push(Move {
                        column,
                        shuffle: Default::default(),
                        mask: [NO_MOVE; MAX_WIDTH],
                    });
                    moves.len() - 1
                });
                moves[number].shuffle[plane] = [0, 1, 2, 3].map(|byte| 4 * shift as u8 + byte);
                moves[number].mask[plane] = 0;
            }
        }
        Self(moves)
    }

    /// Solves the first `len` lanes of a batch.
    pub fn solve<V: Value>(
        &mut self,
        cells: &mut [u32],
        targets: &Targets,
        place: Place,
        len: usize,
        stuck: u32,
    ) {
        // The shortest move has to wait longest for its cells, so it is looked at last.
        (self.0).sort_by_key(|one| targets.column(one.column).indices[len / 2]);
        match place.lane_stride {
            4 => dispatch!(Level::new(), simd => {
                self.follow::<V, _, u32x4<_>>(simd, cells, targets, place.first, len, stuck)
            }),
            8 => dispatch!(Level::new(), simd => {
                self.follow::<V, _, u32x8<_>>(simd, cells, targets, place.first, len, stuck)
            }),
            _ => dispatch!(Level::new(), simd => {
                self.follow::<V, _, u32x16<_>>(simd, cells, targets, place.first, len, stuck)
            }),
        }
    }

    #[inline(always)]
    fn follow<V: Value, S: Simd, P: SimdInt<S, Element = u32>>(
        &self,
        simd: S,
        cells: &mut [u32],
        targets: &Targets,
        first: usize,
        len: usize,
        stuck: u32,
    ) {
        let mut moves = SmallVec::<[(&Indices, P::Bytes, P); 16]>::new();
        for one in &self.0 {
            moves.push((
                targets.column(one.column).indices,
                P::Bytes::from_slice(simd, one.shuffle[..P::LEN].as_flattened()),
                P::from_slice(simd, &one.mask[..P::LEN]),
            ));
        }
        let Some((&(shortest, shuffle, mask), others)) = moves.split_last() else {
            return cells[first..][..len * P::LEN].fill(stuck);
        };
        let at =
            |index: i32| index.cast_unsigned() as usize..index.cast_unsigned() as usize + P::LEN;
        let mut previous = P::from_slice(simd, &cells[first - P::LEN..first]);
        for lane in 0..len.min(MAX_LANES) {
            let (own, mut best) = (first + lane * P::LEN, P::splat(simd, NO_MOVE));
            for &(indices, shuffle, mask) in others {
                let successors = P::from_slice(simd, &cells[at(indices[lane])]);
                best = best.min(successors.swizzle_dyn(shuffle) | mask);
            }
            // A vector that has just been stored is slow to load.
            if at(shortest[lane]).end != own {
                previous = P::from_slice(simd, &cells[at(shortest[lane])]);
            }
            best = best.min(previous.swizzle_dyn(shuffle) | mask);
            let own = &mut cells[own..own + P::LEN];
            match V::usual_in_vector(best) {
                Some(usual) => {
                    usual.store_slice(own);
                    previous = usual;
                }
                None => {
                    best.store_slice(own);
                    conclude_each::<V>(own, stuck);
                    previous = P::from_slice(simd, own);
                }
            }
        }
    }
}

/// Turns each best successor into the cell that it gives. An unsolved one means that a move has
/// gone the wrong way.
#[cold]
#[inline(never)]
fn conclude_each<V: Value>(cells: &mut [u32], stuck: u32) {
    for cell in cells {
        *cell = V::conclude(V::see(V::NOTHING, *cell), stuck).max(UNKNOWN);
    }
}
