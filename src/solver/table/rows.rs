//! Which part of each row has cells.
//!
//! A row begins with positions at which the game has ended, and then with those from which a move
//! wins at once. In a growing game these are most of the box, and they need no cells:
//!
//! ```text
//! │ ended │ immediate wins │ stored │
//! 0                        first    len
//! ```

use std::iter::zip;

use fearless_simd::{Level, dispatch};
use itertools::izip;

use super::index::Skipped;
use super::region::{Layout, Region};
use super::{Plan, SENTINELS};
use crate::Result;
use crate::game::term::{Interval, Slope, Term, Terms};
use crate::notation::Comparison;
use crate::runtime::{TryGrow, WorkCounter, product};
use crate::solver::columns::{Batch, List, Machine, Program};

#[derive(Default)]
pub struct Rows {
    pub(super) per_set: usize,
    pub(super) firsts: Vec<i64>,
    /// Where each row's immediate wins begin, if it leaves those out.
    ends: Vec<i64>,
    /// Coordinate `c` of a row is the position `base + c`.
    pub(super) bases: Vec<i64>,
    /// How many positions are stored.
    pub(super) positions: u128,
    /// The cells from one plane to the next.
    pub(super) plane_stride: i64,
}

impl Rows {
    pub const BYTES_EACH: u128 = 24;

    pub fn bytes(&self) -> u64 {
        self.firsts.len() as u64 * Self::BYTES_EACH as u64
    }

    /// The first coordinate of a row at which the game goes on.
    pub(super) fn end(&self, row: usize) -> i64 {
        self.ends.get(row).copied().unwrap_or(self.firsts[row])
    }

    /// The index of a stored position's cell in one `plane`, if positions lie `stride` cells apart.
    #[inline(always)]
    pub(super) fn cell(&self, position: i64, plane: usize, stride: usize) -> usize {
        SENTINELS + position as usize * stride + plane * self.plane_stride as usize
    }

    pub(super) fn lists(&self) -> [List<'_>; 3] {
        [
            List::Numbers(0, &self.firsts),
            List::Numbers(0, &self.bases),
            List::Numbers(0, std::slice::from_ref(&self.plane_stride)),
        ]
    }
}

/// Says whether a position is left out. Its inputs are the last leading coordinate, the unknowns,
/// the other leading coordinates, and what to add to the first input for the number of the row.
/// Its one list has the last coordinate to try in each row.
pub(super) struct RowSearch {
    program: Program,
    /// Says whether the game has ended, if more than that is left out.
    of_endings: Option<Program>,
    pub skipped: Skipped,
    /// Whether all the endings of the box are left out.
    pub finds_endings: bool,
}

impl RowSearch {
    pub fn compile(plan: &Plan, may_skip_wins: bool) -> Option<Self> {
        let (region, any) = (&plan.region, Interval::new(-(1 << 40), 1 << 40));
        let (inner, outer) = match region.leading() {
            [outer @ .., inner] => (inner.coordinates(), outer),
            [] => (Interval::point(0), &[][..]),
        };
        let (mut lowering, inner) = plan.lowering(inner);
        let terms = &mut lowering.terms;
        let mut coordinates: Vec<_> = outer
            .iter()
            .map(|axis| terms.input(axis.coordinates()))
            .collect();
        coordinates.extend((region.heaps > 1).then_some(inner));
        let offset = terms.input(any);
        let lane = terms.add(inner, offset);
        coordinates.push(terms.lookup(0, lane, region.last().coordinates()));
        let mut state = region.state_at(terms, &coordinates, Term::ZERO);
        let variables = &mut state[region.heaps..];
        for slot in &region.slots {
            variables[slot.number? - region.heaps] = terms.input(slot.side.range);
        }
        let has_ended = lowering.ending(&state)?.has_ended;
        let mut wins = Vec::new();
        if may_skip_wins && region.is_closed && region.axes[0].number.is_some() {
            for transition in lowering.moves(&state)? {
                let ending = lowering.after(&transition, |this| this.ending(&transition.next))?;
                let has_lost = lowering.terms.not(ending.has_won);
                let ends_well = lowering.terms.min(ending.has_ended, has_lost);
                let wins_at_once = lowering.terms.min(transition.allowed, ends_well);
                let is_long = is_long(&mut lowering.terms, region, &state, &transition.next);
                wins.extend(
                    transition
                        .loops
                        .is_empty()
                        .then_some((wins_at_once, is_long)),
                );
            }
        }
        let is_sure = lowering.is_exact() && lowering.faults.is_empty();
        let terms = &mut lowering.terms;
        // What is left out must lie at the beginning of its row. An immediate win must also lead
        // to nothing but endings and other such wins, so it must lie that way along every axis.
        let slopes: Vec<_> = coordinates.iter().map(|&one| terms.slopes(one)).collect();
        let by_slot: Vec<_> = state[region.heaps..]
            .iter()
            .map(|&one| terms.slopes(one))
            .collect();
        let falls = |term: Term, along: &[Vec<Slope>]| {
            (along.iter()).all(|slopes| slopes[term.index()].and(Slope::Falling) == Slope::Falling)
                && by_slot
                    .iter()
                    .all(|slopes| slopes[term.index()] == Slope::Flat)
        };
        wins.retain(|&(win, _)| {
            is_sure && win != Term::ZERO && falls(win, &slopes) && falls(has_ended, &slopes)
        });
        // Short moves alone win from too few positions to repay a test in every move.
        if !wins.iter().any(|&(_, is_long)| is_long) {
            wins.clear();
        }
        let finds_endings = is_sure && falls(has_ended, &slopes[region.heaps - 1..]);
        let mut skips = match finds_endings {
            true => wins
                .iter()
                .fold(has_ended, |any, &(win, _)| terms.max(any, win)),
            false => Term::ZERO,
        };
        if region.axes[0].number.is_none() {
            let is_negative = terms.compare(state[region.heaps - 1], Comparison::Less, Term::ZERO);
            skips = terms.max(skips, is_negative);
        }
        let skipped = match (skips, wins.is_empty()) {
            (Term::ZERO, _) => Skipped::Nothing,
            (_, true) => Skipped::Endings,
            (_, false) => Skipped::EndingsAndImmediateWins,
        };
        let program = Program::compile(terms, &[skips])?;
        let of_endings = match skipped {
            Skipped::EndingsAndImmediateWins => Some(Program::compile(terms, &[has_ended])?),
            _ => None,
        };
        Some(Self {
            program,
            of_endings,
            skipped,
            finds_endings,
        })
    }

    /// For a table that stores its whole box.
    pub fn none(never_ends: bool) -> Self {
        Self {
            program: Program::default(),
            of_endings: None,
            skipped: Skipped::Nothing,
            finds_endings: never_ends,
        }
    }
}

/// Whether a move from `state` to `next` can cross a fair part of the box.
fn is_long(terms: &mut Terms, region: &Region, state: &[Term], next: &[Term]) -> bool {
    (region.axes.iter()).any(|axis| {
        let heap = axis.number.unwrap_or_default();
        let change = terms.subtract(next[heap], state[heap]);
        let Interval { low, high } = terms.range(change);
        low.unsigned_abs().max(high.unsigned_abs()) >= axis.len() / 16
    })
}

impl Plan {
    /// The rows for some `sets`, each of which gives the values of the unknowns.
    pub fn rows<'s>(
        &self,
        sets: impl ExactSizeIterator<Item = &'s [i64]> + Clone,
        work: &mut WorkCounter,
    ) -> Result<Rows> {
        let region = &self.region;
        let (per_set, len) = (region.rows() as usize, region.last().len() as i64);
        let count = sets.len() * per_set;
        let mut rows = Rows {
            per_set,
            ..Rows::default()
        };
        rows.firsts.try_grow_exact(count)?;
        rows.bases.try_grow_exact(count)?;
        match self.row_search.skipped {
            Skipped::Nothing => rows.firsts.resize(count, 0),
            _ => self.find_firsts(
                &self.row_search.program,
                sets.clone(),
                &mut rows.firsts,
                work,
            )?,
        }
        if let Some(program) = &self.row_search.of_endings {
            rows.ends.try_grow_exact(count)?;
            self.find_firsts(program, sets, &mut rows.ends, work)?;
        }
        let lengths: Vec<_> = region
            .leading()
            .iter()
            .map(|axis| axis.len() as usize)
            .collect();
        let (mut places, mut sorted) = (vec![0; lengths.len()], Vec::new());
        for (row, &first) in rows.firsts.iter().enumerate() {
            if region.shares_rows && !places.is_sorted() {
                sorted.clone_from(&places);
                sorted.sort_unstable();
                let twin = sorted
                    .iter()
                    .fold(0, |twin, place| twin * lengths[0] + place);
                rows.bases.push(rows.bases[row - row % per_set + twin]);
            } else {
                rows.bases.push((rows.positions as i64).wrapping_sub(first));
                rows.positions += (len - first) as u128;
            }
            product::advance(&lengths, &mut places);
        }
        rows.plane_stride = match region.layout {
            Layout::Apart => rows.positions as i64,
            _ => 1,
        };
        Ok(rows)
    }

    /// A binary search in all the rows of a batch at once.
    fn find_firsts<'s>(
        &self,
        program: &Program,
        sets: impl Iterator<Item = &'s [i64]>,
        firsts: &mut Vec<i64>,
        work: &mut WorkCounter,
    ) -> Result<()> {
        let len = self.region.last().len() as i64;
        let mut lengths: Vec<_> = self
            .region
            .leading()
            .iter()
            .map(|axis| axis.len() as usize)
            .collect();
        let inner = lengths.pop().unwrap_or(1);
        let (mut machine, mut probes, level) = (Machine::new(program), Vec::new(), Level::new());
        let mut search = |batch: &Batch| {
            let done = firsts.len();
            // Neighbouring rows are alike. If these keep no more than twice what the last one kept,
            // the search starts from there.
            let kept = firsts
                .last()
                .map_or(len, |first| (2 * (len - first) + 1).min(len));
            probes.clear();
            probes.resize(batch.len(), (len - kept - 1).max(0));
            machine.run(batch, &[List::Numbers(done, &probes)]);
            let kept = if machine.output(0).contains(&0) {
                len
            } else {
                kept
            };
            firsts.resize(done + batch.len(), len - kept);
            for step in (0..=kept.ilog2()).rev().map(|power| 1 << power) {
                let firsts = &mut firsts[done..];
                dispatch!(level, _ => for (probe, first) in zip(&mut probes, &*firsts) {
                    *probe = (first + step).min(len) - 1;
                });
                machine.run_again(&[List::Numbers(done, &probes)]);
                let searches = izip!(firsts, &probes, machine.output(0));
                dispatch!(level, _ => for (first, probe, &skips) in searches {
                    *first += (probe + 1 - *first) & -i64::from(skips != 0);
                });
            }
            work.spend_freely(batch.len() as u64)
        };
        let mut inputs = vec![0; 2 + self.unknowns.len() + lengths.len()];
        let mut batch = Batch::new(inputs.len(), 0, program.lanes());
        let (mut places, mut row) = (vec![0; lengths.len()], 0);
        for set in sets {
            inputs[1..][..set.len()].copy_from_slice(set);
            loop {
                let outer = inputs[1 + set.len()..].iter_mut();
                zip(outer, places.iter().chain([&row]))
                    .for_each(|(input, &place)| *input = place as i64);
                batch.add(&inputs, inner as u64, &mut search)?;
                row += inner;
                if product::advance(&lengths, &mut places).is_none() {
                    break;
                }
            }
        }
        batch.flush(&mut search)
    }
}
