//! A table before it is solved: its box, its programs, and what it will cost.

use std::marker::PhantomData;
use std::sync::Arc;

use super::chances::WORDS_PER_CELL;
use super::fold::MAX_COLUMNS;
use super::guess::GUESSED_FROM;
use super::index::{Indexer, RowTerms, Skipped};
use super::region::{Layout, Region};
use super::rows::RowSearch;
use super::sieve::Sieve;
use super::storage::Storage;
use super::successors::Planes;
use super::vectors::MAX_WIDTH;
use super::{Rows, SENTINELS, Sentinel, Successors, Table, retrograde};
use crate::game::facts::{Extent, Facts, Order};
use crate::game::lowering::Lowering;
use crate::game::term::{Interval, Term};
use crate::notation::{Heap, Notation};
use crate::runtime::WorkCounter;
use crate::solver::Method;
use crate::value::Outcome;
use crate::value::cell::Value;
use crate::{Job, Result};

/// No play visits a cell twice, so with this many, depths stay in range.
const MAX_CELLS: u128 = 2 * Outcome::MAX_DEPTH as u128 - 2;
/// A table's work is sure to end, so it may take this many allowances.
const MAX_ALLOWANCES: u128 = 16;
/// Up to this many planes, each has its own moves, with its variables as constants.
const MAX_WRITTEN_PLANES: u128 = Planes::MOST;
/// From this many moves a position, a subtraction game is sieved.
const SIEVE_FROM: u128 = 24;

/// In a smaller box, solving the immediate wins takes less time than finding them.
const SKIPS_WINS_FROM: u128 = 1500;

/// What a table is for.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Whether its values are [`Ranked`](crate::value::cell::Ranked).
    pub is_ranked: bool,
    /// Whether immediate wins may go without cells.
    pub skips_wins: bool,
    /// Whether no two positions may share a cell.
    pub tells_heaps_apart: bool,
    /// Whether it counts, for each position, the vertices that its winning moves lead to.
    pub counts_degrees: bool,
    /// The heap that its rows should run along, unless another would make them far longer.
    pub along: Option<usize>,
    /// Whether each cell has a chance too.
    pub has_chances: bool,
    /// Whether its values are outcomes alone, which a game with cycles has too.
    pub allows_cycles: bool,
    /// Up to this size, it may take more memory than it needs in order to be quicker.
    pub spare_bytes: u64,
}

impl Wanted {
    pub const OUTCOMES: Self = Self {
        is_ranked: true,
        skips_wins: true,
        tells_heaps_apart: false,
        counts_degrees: false,
        along: None,
        has_chances: false,
        allows_cycles: true,
        spare_bytes: 0,
    };
    pub const PLAYS: Self = Self {
        tells_heaps_apart: true,
        counts_degrees: true,
        allows_cycles: false,
        ..Self::OUTCOMES
    };
    pub const CHANCES: Self = Self {
        skips_wins: false,
        tells_heaps_apart: true,
        has_chances: true,
        allows_cycles: false,
        ..Self::OUTCOMES
    };
    pub const GRUNDY: Self = Self {
        is_ranked: false,
        allows_cycles: false,
        skips_wins: false,
        ..Self::OUTCOMES
    };
    /// Rows that tell where the game ends.
    pub const ENDINGS: Self = Self {
        skips_wins: false,
        ..Self::OUTCOMES
    };

    /// The same, with a part of the `job`'s budget to spare.
    pub fn within(self, job: &Job) -> Self {
        Self {
            spare_bytes: job.max_bytes() / 4,
            ..self
        }
    }
}

/// What a table takes.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub cells: u128,
    pub bytes: u128,
    /// Its time, in the steps of a [`WorkCounter`].
    pub steps: u128,
}

impl Size {
    /// The least memory budget that allows it, if any does.
    pub fn least_budget(self, work: &WorkCounter) -> Option<u128> {
        let for_work = match self.steps <= u128::from(work.allowance()) * MAX_ALLOWANCES {
            true => 0,
            false => self.steps / MAX_ALLOWANCES * u128::from(work.bytes_per_step()),
        };
        (self.cells <= MAX_CELLS).then_some(self.bytes.max(for_work))
    }

    /// Whether it fits in the budget, beside the `bytes` in use.
    pub fn fits(self, bytes: u64, work: &WorkCounter) -> bool {
        let room = work.job().max_bytes().saturating_sub(bytes).into();
        self.least_budget(work).is_some_and(|least| least <= room)
    }
}

pub struct Plan {
    pub(super) notation: Arc<Notation>,
    pub(super) is_finite: bool,
    pub is_cyclic: bool,
    /// Whether its order is a guess that it could do without.
    pub(super) may_be_cyclic: bool,
    counts_degrees: bool,
    has_chances: bool,
    /// The range of each unknown over all the sets that it serves.
    pub(super) unknowns: Vec<Interval>,
    pub(super) region: Region,
    pub(super) row_search: RowSearch,
    pub(super) successors: Successors,
    /// Whether each plane has its own moves. If not, a lane is a cell and not a position.
    pub(super) has_written_planes: bool,
    /// Whether rows are [copied](super::mirror) up to the diagonal.
    pub(super) mirrors_rows: bool,
    /// About how many moves a position has.
    pub moves: u128,
    sieve: Option<Sieve>,
    steps_per_1000_cells: u128,
}

impl Plan {
    /// `None` if the rules do not compile.
    pub fn new(
        notation: &Arc<Notation>,
        facts: &mut Facts,
        extent: &Extent,
        wanted: Wanted,
    ) -> Option<Self> {
        let is_cyclic = extent.order == Order::Cyclic;
        if is_cyclic && !wanted.allows_cycles {
            return None;
        }
        let mut region = Region::new(extent, facts.heaps(), wanted.along);
        let fits = |len: u128| len < 1 << 62;
        if region.rows().max(region.planes()) > MAX_CELLS
            || !fits(region.last().len().saturating_mul(region.planes()))
        {
            return None;
        }
        let moves = facts.usual_moves(extent);
        // A batch of starts adds its degrees up in 32 bits.
        if wanted.counts_degrees && moves > 1 << 18 {
            return None;
        }
        let is_one_game = facts.unknowns().iter().all(|range| range.only().is_some());
        let may_sieve = is_one_game && !wanted.has_chances;
        let sieve = (moves >= SIEVE_FROM && may_sieve && region.cells() <= MAX_CELLS)
            .then(|| Sieve::new(facts, extent, &mut region))
            .flatten();
        let may_swap_heaps =
            !wanted.tells_heaps_apart && sieve.is_none() && extent.order == Order::Any;
        let leading = region.leading();
        region.shares_rows = may_swap_heaps
            && leading.len() > 1
            && leading.iter().all(|axis| axis.side == leading[0].side)
            && facts.is_symmetric();
        let has_written_planes =
            region.planes() <= MAX_WRITTEN_PLANES && region.planes() * moves <= 4096;
        if has_written_planes && region.planes() > 1 && !wanted.has_chances {
            region.layout = Layout::Apart;
        }
        let mut plan = Self {
            notation: Arc::clone(notation),
            is_finite: extent.is_finite,
            is_cyclic,
            may_be_cyclic: wanted.allows_cycles && !is_cyclic && !extent.is_proven,
            counts_degrees: wanted.counts_degrees,
            has_chances: wanted.has_chances,
            unknowns: facts.unknowns().to_vec(),
            has_written_planes,
            mirrors_rows: false,
            region,
            row_search: RowSearch::none(false),
            successors: Successors::default(),
            moves,
            steps_per_1000_cells: match (&sieve, wanted.is_ranked) {
                (Some(_), true) => 300 + 4 * moves,
                (Some(_), false) => 300 + 40 * moves,
                (None, _) if wanted.has_chances => 600 + 240 * moves,
                // It jumps about in memory, though less so along the turns of a loop.
                (None, _) if is_cyclic => 6000 * (1 + moves.min(4)) + 500 * moves,
                (None, _) => 150 + 80 * moves,
            },
            sieve,
        };
        plan.row_search = match plan.sieve {
            Some(_) => RowSearch::none(notation.statement().end.is_none()),
            None => {
                let is_tiny = is_one_game && plan.region.cells() < SKIPS_WINS_FROM;
                RowSearch::compile(&plan, wanted.skips_wins && !is_tiny)?
            }
        };
        plan.successors =
            (plan.compile_in_vectors(wanted)).or_else(|| plan.compile_successors())?;
        plan.mirrors_rows = may_swap_heaps
            && plan.successors.has_loops()
            && matches!(plan.region.axes[..], [one, other] if one.side.grows == other.side.grows)
            && facts.is_symmetric();
        if plan.successors.shares_lists()
            && !is_cyclic
            && wanted.is_ranked
            && !wanted.counts_degrees
            && !wanted.has_chances
        {
            plan.steps_per_1000_cells = 1000 + 80 * moves / plan.region.planes();
        }
        if plan.sieve.is_some() && !plan.successors.is_faultless {
            plan.sieve = None;
            plan.steps_per_1000_cells = 80 * moves;
        }
        Some(plan)
    }

    /// Whether every start in its box is sure to get a value.
    pub fn is_certain(&self) -> bool {
        self.is_finite && self.successors.is_faultless
    }

    /// Whether its box or its order is only a guess, so that it may tell nothing.
    pub fn is_guess(&self) -> bool {
        !self.region.is_closed
    }

    pub fn has_chances(&self) -> bool {
        self.has_chances
    }

    pub fn counts_degrees(&self) -> bool {
        self.counts_degrees
    }

    /// Whether its rows run along this `heap`, and tell where in each the game has ended.
    pub fn has_rows_along(&self, heap: usize) -> bool {
        let region = &self.region;
        region.axes[0].number.is_some()
            && region.last().number == Some(heap)
            && self.row_search.finds_endings
    }

    pub fn method(&self) -> Method {
        if self.sieve.is_some() {
            Method::Sieve
        } else {
            Method::Table
        }
    }

    /// What one set takes at most.
    pub fn size_bound(&self) -> Size {
        self.size_of(self.region.rows(), self.region.cells())
    }

    /// What finding the rows of one set takes.
    pub fn size_of_rows(&self) -> Size {
        let rows = self.region.rows();
        Size {
            steps: rows.saturating_mul(3),
            ..self.size_of(rows, 0)
        }
    }

    /// What a table with these `rows` takes.
    pub fn size(&self, rows: &Rows) -> Size {
        self.size_of(
            rows.firsts.len() as u128,
            rows.positions * self.region.cells_per_position(),
        )
    }

    fn size_of(&self, rows: u128, cells: u128) -> Size {
        let bytes = if self.has_chances {
            cells.saturating_mul(4 * WORDS_PER_CELL as u128)
        } else if self.is_cyclic {
            retrograde::bytes(cells, cells.saturating_mul(self.moves))
        } else {
            cells.saturating_mul(4 << u8::from(self.counts_degrees))
        };
        Size {
            cells,
            bytes: (rows * Rows::BYTES_EACH).saturating_add(bytes),
            steps: cells.saturating_mul(self.steps_per_1000_cells) / 1000,
        }
    }

    /// Solves the table with these `rows`, which were found for the same `sets`.
    pub fn solve<'s, V: Value>(
        &self,
        sets: impl Iterator<Item = &'s [i64]>,
        rows: Rows,
        work: &mut WorkCounter,
    ) -> Result<Table<V>> {
        let size = self.size(&rows);
        let len = SENTINELS + size.cells as usize;
        let mut storage = Storage::new(len << u8::from(self.counts_degrees))?;
        let (cells, degrees) = storage.split_at_mut(len);
        Sentinel::write_all::<V>(cells);
        if let Some(degree) = degrees.get_mut(Sentinel::ImmediateWin as usize) {
            *degree = 1;
        }
        let stuck = self.stuck::<V>();
        work.job().announce(size.cells as u64);
        match &self.sieve {
            Some(sieve) => sieve.solve::<V>(self, cells, degrees, stuck, work)?,
            None if self.is_cyclic => {
                self.work_back(&Vec::from_iter(sets), &rows, cells, stuck, work)?
            }
            None => self.fill::<V>(&Vec::from_iter(sets), &rows, [cells, degrees], stuck, work)?,
        }
        Ok(Table {
            region: self.region.clone(),
            rows,
            storage,
            len,
            value: PhantomData,
        })
    }

    /// The cell of a position without a move.
    pub(super) fn stuck<V: Value>(&self) -> u32 {
        V::ending(Outcome::finished(self.notation.statement().misere))
    }

    /// The rows, where every unknown has one value.
    pub fn rows_of_one_set(&self, work: &mut WorkCounter) -> Result<Rows> {
        self.rows(std::iter::once(&self.only_set()[..]), work)
    }

    pub fn solve_one_set<V: Value>(&self, rows: Rows, work: &mut WorkCounter) -> Result<Table<V>> {
        self.solve(std::iter::once(&self.only_set()[..]), rows, work)
    }

    fn only_set(&self) -> Vec<i64> {
        self.unknowns.iter().map(|range| range.low as i64).collect()
    }

    /// A lowering whose inputs are one that counts through `along`, and then the unknowns.
    pub fn lowering(&self, along: Interval) -> (Lowering<'_>, Term) {
        let mut lowering = Lowering::new(&self.notation, self.region.heaps);
        let along = lowering.terms.input(along);
        lowering.unknowns = (self
            .unknowns
            .iter()
            .map(|&range| lowering.terms.input(range)))
        .collect();
        (lowering, along)
    }

    /// Adds one more input, the number of the set's first row, and finds cells by it.
    pub fn indexer(&self, lowering: &mut Lowering) -> Indexer<'_> {
        let is_one_game = self.unknowns.iter().all(|range| range.only().is_some());
        let last = if is_one_game { 0 } else { MAX_CELLS as Heap };
        Indexer {
            region: &self.region,
            skipped: self.row_search.skipped,
            first_row: lowering.terms.input(Interval::new(0, last)),
            own_row: None,
            numbers_endings: self.has_chances,
        }
    }

    /// Lays the planes out in vectors, if the moves allow it and it beats guessing. Guesses are
    /// quicker along a single long row, and for two planes.
    fn compile_in_vectors(&mut self, wanted: Wanted) -> Option<Successors> {
        let region = &mut self.region;
        let is_guessed = region.heaps == 1 && region.last().len() >= GUESSED_FROM.into();
        let fits_a_vector = (3..=MAX_WIDTH as u128).contains(&region.planes());
        let may_work_back = self.is_cyclic || self.may_be_cyclic;
        let is_fit = wanted.is_ranked && fits_a_vector && !is_guessed && !may_work_back;
        if region.layout != Layout::Apart || !is_fit {
            return None;
        }
        region.layout = Layout::InVectors;
        let has_room = region.planes().is_power_of_two()
            || self.size_bound().bytes <= wanted.spare_bytes.into();
        let successors = (has_room.then(|| self.compile_successors()).flatten())
            .filter(|all| !all.keeps_heaps && !all.has_loops() && all.may_be_columns(MAX_COLUMNS));
        match successors {
            Some(_) => self.steps_per_1000_cells /= 2,
            None => self.region.layout = Layout::Apart,
        }
        successors
    }

    /// After those of the [`indexer`](Self::indexer), its inputs are the leading coordinates, the
    /// row's first stored coordinate, and its base.
    fn compile_successors(&self) -> Option<Successors> {
        let region = &self.region;
        let (len, planes) = (region.last().len() as Heap, region.planes() as Heap);
        let lanes_per_position = if self.has_written_planes { 1 } else { planes };
        let (mut lowering, lane) = self.lowering(Interval::new(0, len * lanes_per_position - 1));
        let mut indexer = self.indexer(&mut lowering);
        let terms = &mut lowering.terms;
        let mut coordinates: Vec<_> = (region.leading().iter())
            .map(|axis| terms.input(axis.coordinates()))
            .collect();
        let divisor = terms.constant(lanes_per_position);
        coordinates.push(terms.divide(lane, divisor));
        let planes: Vec<_> = match self.has_written_planes {
            true => (0..planes).map(|plane| terms.constant(plane)).collect(),
            false => vec![terms.remainder(lane, divisor)],
        };
        let lanes_plane = (!self.has_written_planes).then_some(planes[0]);
        let states: Vec<_> = (planes.into_iter())
            .map(|plane| region.state_at(terms, &coordinates, plane))
            .collect();
        let (row, _) = region.place(terms, region.leading(), &states[0]);
        let last_first = if indexer.skipped == Skipped::Nothing {
            0
        } else {
            len
        };
        indexer.own_row = Some(RowTerms {
            number: terms.add(indexer.first_row, row),
            first: terms.input(Interval::new(0, last_first)),
            base: terms.input(Interval::ALL),
        });
        let own = indexer
            .own_row
            .map(|row| lowering.terms.add(row.base, lane))?;
        let previous = lowering.terms.affine(SENTINELS as Heap - 1, own, 1);
        Successors::compile(
            &mut lowering,
            &indexer,
            &states,
            (region.planes() == 1).then_some(previous),
            lanes_plane,
        )
    }
}
