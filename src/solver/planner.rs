//! Whether to make a table, and when.
//!
//! A search may find its answer in a few steps where a table takes millions, and nothing tells in
//! advance. So the search goes first, and earns *credit*. Each stage of a table is paid for once the
//! credit reaches a quarter of its price, and a bad guess thus costs only a few times the best.

use super::Methods;
use super::table::{Plan, Rows, Size, Table, Wanted};
use crate::game::facts::Extent;
use crate::game::term::Interval;
use crate::game::{HeapRules, Rules};
use crate::notation::Heap;
use crate::runtime::{WorkCounter, rounded_count, rounded_size};
use crate::value::Outcome;
use crate::{Error, Message, Result, message};

/// The least that a start costs without a table.
pub const STEPS_PER_START: u64 = 30;
/// About what it takes to work out the facts and compile the rules, for one heap.
const STEPS_TO_PLAN: u64 = 1200;
/// What the graph takes for a position, at the least.
const BYTES_PER_POSITION: u128 = 100;

/// Whether work of so many `steps` is worth doing, given the `credit`.
pub fn is_due(steps: u128, credit: u64, work: &WorkCounter) -> bool {
    u128::from(credit) >= (steps / 4).min((work.allowance() / 2).into())
}

/// The memory of a guessed table that the search does not have to do without.
fn slack(work: &WorkCounter) -> u64 {
    work.job().max_bytes() / 16
}

enum Stage {
    Unplanned,
    Planned(Box<Plan>),
    Measured(Box<Plan>, Rows),
    Solved(Box<Table<Outcome>>),
    /// There will be no table. If that is for its size alone, this is the size.
    GivenUp(Option<Size>),
}

/// The table for some starts of one game, as far as it has come.
pub struct Planner {
    /// The rules and the box round the starts, if the game is in the notation.
    game: Option<(HeapRules, Vec<Interval>)>,
    extent: Option<Extent>,
    stage: Stage,
    credit: u64,
}

impl Planner {
    pub fn new(game: Option<(HeapRules, Vec<Interval>)>) -> Self {
        Self {
            stage: if game.is_some() {
                Stage::Unplanned
            } else {
                Stage::GivenUp(None)
            },
            game,
            extent: None,
            credit: 0,
        }
    }

    pub fn game(&self) -> Option<(&HeapRules, &[Interval])> {
        (self.game.as_ref()).map(|(rules, starts)| (rules, &starts[..]))
    }

    pub fn credit(&self) -> u64 {
        self.credit
    }

    /// Counts `steps` that a table would have saved, or will.
    pub fn earn(&mut self, steps: u64) {
        self.credit = self.credit.saturating_add(steps);
    }

    pub fn steps_to_plan(&self) -> u64 {
        self.game().map_or(0, |(rules, _)| {
            STEPS_TO_PLAN * rules.heaps().pow(2).min(64) as u64
        })
    }

    pub fn table(&self) -> Option<&Table<Outcome>> {
        match &self.stage {
            Stage::Solved(table) => Some(table),
            _ => None,
        }
    }

    /// The memory that its table takes from the search.
    pub fn reserved(&self, work: &WorkCounter) -> u64 {
        let is_guess = self.extent.as_ref().is_some_and(|extent| !extent.is_proven);
        let bytes = self.table().map_or(0, Table::bytes);
        bytes.saturating_sub(if is_guess { slack(work) } else { 0 })
    }

    pub fn is_pending(&self) -> bool {
        !matches!(self.stage, Stage::Solved(_) | Stage::GivenUp(_))
    }

    pub fn has_given_up(&self) -> bool {
        matches!(self.stage, Stage::GivenUp(_))
    }

    /// Whether the game is proven to end from every start.
    pub fn is_finite(&self) -> bool {
        self.finite_extent().is_some()
    }

    /// Whether the heaps are known to grow.
    pub fn heaps_grow(&self) -> bool {
        (self.extent.as_ref()).is_some_and(|extent| extent.total().unwrap_or(extent.sides[0]).grows)
    }

    /// Goes through the stages that are due, up to the last if it `may_solve`.
    pub fn advance(
        &mut self,
        may_solve: bool,
        bytes_in_use: u64,
        methods: &Methods,
        work: &mut WorkCounter,
    ) -> Result<()> {
        loop {
            let size = match &self.stage {
                Stage::Unplanned => Size {
                    cells: 0,
                    bytes: 0,
                    steps: self.steps_to_plan().into(),
                },
                Stage::Planned(plan) => plan.size_of_rows(),
                Stage::Measured(plan, rows) if may_solve => plan.size(rows),
                _ => return Ok(()),
            };
            if !size.fits(0, work) {
                self.stage = Stage::GivenUp(Some(size).filter(|size| size.cells > 0));
                return Ok(());
            }
            // The search may be holding the memory. It lets go when it runs short.
            if !is_due(size.steps, self.credit, work) || !size.fits(bytes_in_use, work) {
                return Ok(());
            }
            if let Stage::Measured(plan, _) = &self.stage
                && self.is_too_risky(plan, size, work)
            {
                return Ok(());
            }
            let stage = std::mem::replace(&mut self.stage, Stage::GivenUp(None));
            self.stage = match self.next_stage(stage, methods, work) {
                // The system has less memory than the budget. The search may need less.
                Err(Error::Limit(_)) => Stage::GivenUp(None),
                Err(error) => {
                    self.stage = Stage::Unplanned;
                    return Err(error);
                }
                Ok(stage) => stage,
            };
        }
    }

    /// Whether a table that is due had better wait for as long as the search can go on.
    fn is_too_risky(&self, plan: &Plan, size: Size, work: &WorkCounter) -> bool {
        // A large guess would take the memory that the search needs if the guess fails.
        let is_large_guess = plan.is_guess() && 4 * size.cells > slack(work).into();
        // The box of a game with cycles is often far larger than what play reaches.
        let is_unpaid = plan.is_cyclic && size.steps > self.credit.into();
        (is_large_guess || is_unpaid) && self.credit < u64::MAX
    }

    fn next_stage(
        &mut self,
        stage: Stage,
        methods: &Methods,
        work: &mut WorkCounter,
    ) -> Result<Stage> {
        let Some((rules, starts)) = &self.game else {
            return Ok(stage);
        };
        Ok(match stage {
            Stage::Unplanned => {
                let plan = rules.facts().and_then(|mut facts| {
                    let extent = self.extent.insert(facts.extent(starts)?);
                    Plan::new(
                        rules.notation(),
                        &mut facts,
                        extent,
                        Wanted::OUTCOMES.within(work.job()),
                    )
                });
                plan.map_or(Stage::GivenUp(None), |plan| Stage::Planned(plan.into()))
            }
            Stage::Planned(plan) => {
                let rows = plan.rows_of_one_set(work)?;
                Stage::Measured(plan, rows)
            }
            Stage::Measured(plan, rows) => {
                methods.add(plan.method());
                Stage::Solved(plan.solve_one_set(rows, work)?.into())
            }
            finished => finished,
        })
    }

    /// Fails if the rules show that no search from `state` can see the end of the game.
    pub fn refuse_if_hopeless(&self, state: &[Heap], work: &WorkCounter) -> Result<()> {
        let Some((rules, mut facts)) = self
            .game()
            .and_then(|(rules, _)| Some((rules, rules.facts()?)))
        else {
            return Ok(());
        };
        if !self.is_finite() && facts.never_ends(state) {
            return Err(rules.never_ends(state));
        }
        let Some(extent) = self.finite_extent().filter(|_| self.has_given_up()) else {
            return Ok(());
        };
        // The graph would have to hold every position of at least one play.
        let bytes = (facts.shortest_play(state, extent)).saturating_mul(BYTES_PER_POSITION);
        match bytes > work.job().max_bytes().into() {
            true => Err(self.too_large(work)),
            false => {
                // Only the search itself can tell whether it will succeed.
                work.job().caution(|| {
                    let (positions, more_memory) = self.size_in_words(work);
                    message!("budget.searching", positions, more_memory)
                });
                Ok(())
            }
        }
    }

    /// The error to give for one that stopped the search, now that the facts are known.
    pub fn explain(&self, error: Error, work: &WorkCounter) -> Error {
        match error {
            Error::Limit(_) if !work.is_short_of_memory() && !work.is_exhausted() => error,
            Error::Limit(_) if self.finite_extent().is_some() => self.too_large(work),
            // An error may pass here twice on its way up.
            Error::Limit(message)
                if work.is_short_of_memory() && !message.says("budget.if_endless") =>
            {
                Error::Limit(message!("budget.if_endless", message))
            }
            error => error,
        }
    }

    pub fn finite_extent(&self) -> Option<&Extent> {
        self.extent.as_ref().filter(|extent| extent.is_finite)
    }

    fn too_large(&self, work: &WorkCounter) -> Error {
        let (positions, more_memory) = self.size_in_words(work);
        let budget = rounded_size(work.job().max_bytes());
        Error::Limit(message!("budget.finite", positions, budget, more_memory))
    }

    /// How many positions the game has, and what budget would do for them.
    fn size_in_words(&self, work: &WorkCounter) -> (Message, Message) {
        let size = match self.stage {
            Stage::GivenUp(size) => size,
            _ => None,
        };
        let positions = match (size, &self.extent) {
            (Some(size), _) => message!("amount.about", count = rounded_count(size.cells)),
            (None, extent) => {
                let most = extent.as_ref().map_or(0, Extent::size);
                message!("amount.up_to", count = rounded_count(most))
            }
        };
        let budget = size.and_then(|size| u64::try_from(size.least_budget(work)?).ok());
        let more_memory = budget.map_or(message!("budget.may_help"), |bytes| {
            message!(
                "budget.enough",
                bytes = bytes.saturating_add(bytes / 16).next_multiple_of(1 << 20)
            )
        });
        (positions, more_memory)
    }
}
