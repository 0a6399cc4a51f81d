//! Giving each cell of a batch the value that follows from those of its successors: in
//! [vectors](super::vectors), by [guessing](super::guess) where that pays, and otherwise
//! [in order](super::chain).

use std::iter::zip;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::access::{Access, Cells, Place};
use super::chain::Chain;
use super::guess::{GUESSED_FROM, Guesser};
use super::region::Layout;
use super::sight::Sight;
use super::vectors::Vectors;
use super::{Plan, Targets, degrees};
use crate::Result;
use crate::runtime::WorkCounter;
use crate::solver::columns::{Batch, List};
use crate::value::LeastMissing;
use crate::value::cell::Value;

/// With more columns than this, the moves are followed position by position.
pub const MAX_COLUMNS: usize = 160;
/// So few columns cost nothing beside the chain, and are not worth seeing ahead.
const FEW_COLUMNS: usize = 6;
/// The least part of a row that is worth guessing.
const GUESSED_RUN: usize = 96;

type Numbers = SmallVec<[usize; 16]>;

pub struct Folder<'a, V: Value> {
    access: Access<'a>,
    targets: Targets<'a>,
    sight: Sight<V>,
    vectors: Option<Vectors>,
    guesser: Option<Guesser>,
    least_missing: LeastMissing,
    stuck: u32,
    /// Whether no move can go the wrong way.
    is_finite: bool,
    /// The lane in its row that would carry on from the last batch.
    next_lane: i64,
    /// How many lanes have been solved by guessing.
    pub guessed: usize,
}

impl<'a, V: Value> Folder<'a, V> {
    const MAX_COLUMNS: usize = if V::MAX_SEEN < MAX_COLUMNS {
        V::MAX_SEEN
    } else {
        MAX_COLUMNS
    };

    /// A guess pays only in long rows. It is proven only if no move goes the wrong way, which in a
    /// table of one plane can be checked batch by batch.
    pub fn may_guess(plan: &Plan) -> bool {
        plan.successors.may_be_columns(Self::MAX_COLUMNS)
            && (plan.is_finite || plan.successors.planes.len() == 1)
            && plan.lanes_per_row() >= GUESSED_FROM
    }

    pub fn new(plan: &'a Plan, access: Access<'a>, stuck: u32) -> Self {
        let (successors, in_vectors) = (&plan.successors, plan.region.layout == Layout::InVectors);
        // No other thread may see a guess.
        let may_guess = Self::may_guess(plan) && !access.is_shared();
        Self {
            access,
            targets: Targets::new(successors, Self::MAX_COLUMNS),
            sight: Sight::new(if in_vectors {
                0
            } else {
                successors.planes.len()
            }),
            vectors: in_vectors.then(|| Vectors::new(successors)),
            guesser: may_guess.then(Guesser::new),
            least_missing: LeastMissing::default(),
            stuck,
            is_finite: plan.is_finite,
            next_lane: 0,
            guessed: 0,
        }
    }

    pub fn cells(&mut self) -> Cells<'_> {
        self.access.cells()
    }

    /// Solves the cells of a `batch`.
    pub fn solve(
        &mut self,
        batch: &Batch,
        place: Place,
        lists: &[List],
        work: &mut WorkCounter,
    ) -> Result<()> {
        for lanes in self.targets.parts(batch, lists) {
            let part = (lanes.len() < batch.len()).then(|| batch.part(lanes.clone()));
            let (part, first) = (part.as_ref().unwrap_or(batch), place.index(lanes.start, 0));
            self.targets.find_part(part, lanes, lists, work)?;
            self.fold(part, Place { first, ..place })?;
        }
        Ok(())
    }

    /// Solves the cells of a `batch` whose targets have been found.
    fn fold(&mut self, batch: &Batch, place: Place) -> Result<()> {
        let len = batch.len();
        let long_run =
            (batch.only_run()).filter(|_| len >= GUESSED_RUN && self.targets.are_columns);
        match (&mut self.vectors, long_run) {
            (Some(vectors), _) if V::IS_RANKED => {
                self.targets.write_ramps();
                vectors.solve::<V>(self.access.plain(), &self.targets, place, len, self.stuck);
            }
            (_, Some(inputs)) => self.solve_run(inputs[0], len, place)?,
            (_, None) => self.solve_in_order(place, 0..len)?,
        }
        let cells = self.access.cells();
        if !cells.degrees.is_empty() {
            self.targets.write_ramps();
            degrees::count(cells, &self.targets, place, len)?;
        }
        Ok(())
    }

    /// Solves `len` lanes of one row, from the `first` on.
    fn solve_run(&mut self, first: i64, len: usize, place: Place) -> Result<()> {
        let may_guess = |_: &mut Guesser| self.is_finite || self.targets.lead_back(place.first);
        let Some(mut guesser) = self.guesser.take_if(may_guess) else {
            return self.solve_in_order(place, 0..len);
        };
        if std::mem::replace(&mut self.next_lane, first + len as i64) != first {
            guesser.begin_row();
        }
        let mut lane = 0;
        while lane < len {
            let mut solved = guesser.in_order(len - lane);
            if solved > 0 {
                self.solve_in_order(place, lane..lane + solved)?;
            } else {
                let (access, sight) = (&mut self.access, &mut self.sight);
                solved = guesser.guess(access, sight, &self.targets, place, lane..len, self.stuck);
                self.guessed += solved;
            }
            lane += solved;
        }
        self.guesser = Some(guesser);
        Ok(())
    }

    fn solve_in_order(&mut self, place: Place, lanes: Range<usize>) -> Result<()> {
        self.targets.write_ramps();
        let near = (self.targets.are_columns).then(|| self.see_far_columns(place, lanes.clone()));
        if near.as_ref().is_some_and(Numbers::is_empty) && !self.access.is_shared() {
            for (plane, seen) in self.sight.seen.iter().enumerate() {
                let own = &mut self.access.plain()[place.index(lanes.start, plane)..];
                let (seen, stuck) = (&seen[lanes.clone()], self.stuck);
                dispatch!(Level::new(), _ => conclude_all::<V>(own, seen, stuck));
            }
            return Ok(());
        }
        let chain = Chain {
            cells: self.access.cells(),
            targets: &self.targets,
            sight: &self.sight,
            place,
            lanes,
            stuck: self.stuck,
        };
        match near {
            Some(near) if place.planes == 1 => chain.one_plane(&near),
            Some(near) => chain.plane_by_plane(&near),
            None if V::IS_RANKED => chain.list_by_list(),
            None => {
                self.least_missing.make_room(self.targets.most_moves())?;
                chain.position_by_position(&mut self.least_missing);
            }
        }
        Ok(())
    }

    /// Waits for the columns that lead before some `lanes`, and sees them if that pays. Returns
    /// those that have not been seen.
    fn see_far_columns(&mut self, place: Place, lanes: Range<usize>) -> Numbers {
        let (targets, is_shared) = (&self.targets, self.access.is_shared());
        let are_many = place.planes > 1 || targets.columns() > FEW_COLUMNS;
        let may_all_be_far = targets.successors.neighbour.is_none() && lanes.len() >= GUESSED_RUN;
        let (mut far, mut near) = (Numbers::new(), Numbers::new());
        for number in 0..targets.columns() {
            let column = targets.column(number);
            let is_tested = are_many || is_shared || (may_all_be_far && near.is_empty());
            let last = is_tested.then(|| match column.ramp {
                Some(ramp) => ramp.at(lanes.start).max(ramp.at(lanes.end - 1)) as usize,
                None => greatest(&column.indices[lanes.clone()]),
            });
            let last = last.filter(|&last| place.precedes(last, lanes.start, 0));
            if let Some(last) = last.filter(|_| is_shared) {
                self.access.cells().wait_for(last);
            }
            match last {
                Some(_) => far.push(number),
                None => near.push(number),
            }
        }
        if !are_many && (is_shared || !near.is_empty()) {
            near.append(&mut far);
        }
        (self.sight).look(&self.access, targets, far.into_iter(), lanes);
        near
    }
}

#[inline(always)]
fn conclude_all<V: Value>(cells: &mut [u32], seen: &[V::Seen], stuck: u32) {
    zip(cells, seen).for_each(|(cell, &seen)| *cell = V::conclude(seen, stuck));
}

fn greatest(indices: &[i32]) -> usize {
    let mut last = 0;
    dispatch!(Level::new(), _ => for &index in indices {
        last = index.max(last);
    });
    last as usize
}
