//! The outcome of a state, by whichever engine gets there first.

use std::ops::Range;

use super::graph::bounds::{Bounds, Horizon, NO_HORIZON, horizon_of, within};
use super::graph::retrograde::Retrograde;
use super::graph::search::search;
use super::graph::{Graph, Id};
use super::grundy::GrundyValues;
use super::heap_values::HeapValues;
use super::planner::{Planner, STEPS_PER_START};
use super::shortcut::Shortcut;
use super::{Method, Methods};
use crate::game::term::Interval;
use crate::game::{Moves, QueryContext, Rules, SplitRules};
use crate::notation::{Fact, Heap};
use crate::runtime::WorkCounter;
use crate::value::Outcome;
use crate::{Color, Error, Result, message};

/// The steps of the first turn. Each turn is twice as long as the last.
const FIRST_TURN: u64 = 1 << 10;
/// Before a turn this long, the rules are asked whether the search is hopeless.
const DOUBTFUL_TURN: u64 = 1 << 16;
/// From a turn this long, the search shows how much of its allowance it has used.
const REPORTED_TURN: u64 = 1 << 22;
/// A graph of so many positions misses the cache, and its steps take so many times longer.
const LARGE_GRAPH: usize = 1 << 12;
const LARGE_GRAPH_WEIGHT: u64 = 4;
/// The credit up to which a colour is sought with its depth, and not by a shortcut.
const BEFORE_SHORTCUT: u64 = 1 << 16;

/// Answers questions about one game, and keeps what it learns for the next.
pub struct Solver {
    pub(crate) graph: Graph,
    /// As far as `max_moves` lets it look.
    pub(crate) horizon: Horizon,
    pub(crate) methods: Methods,
    pub(super) grundy_values: Option<GrundyValues>,
    /// `None` until they have been looked for.
    pub(super) heap_values: Option<Option<HeapValues>>,
    retrograde: Retrograde,
    planner: Planner,
    /// `None` until it has been looked for.
    shortcut: Option<Option<Shortcut>>,
    /// Whether the graph may sort the heaps, once it is clear that no table will do the work.
    may_sort_heaps: bool,
}

impl Solver {
    /// With `max_moves`, wins that need more moves than that stay undecided.
    pub fn new(rules: Box<dyn Rules>, max_moves: Option<u32>) -> Self {
        Self {
            graph: Graph::new(rules),
            horizon: horizon_of(max_moves),
            methods: Methods::default(),
            retrograde: Retrograde::default(),
            planner: Planner::new(None),
            shortcut: None,
            grundy_values: None,
            heap_values: None,
            may_sort_heaps: false,
        }
    }

    /// The game.
    pub fn rules(&self) -> &dyn Rules {
        &*self.graph.rules
    }

    /// Checks a start, gets ready for questions about all that follows from it, and returns its
    /// state. With `variables`, it is a position that play has reached.
    pub fn begin_at(
        &mut self,
        position: &[Heap],
        variables: Option<&[Heap]>,
        work: &mut WorkCounter,
    ) -> Result<Vec<Heap>> {
        let mut state = position.to_vec();
        state.resize(self.rules().width(), 0);
        match variables.filter(|variables| position.len() + variables.len() == state.len()) {
            Some(variables) => {
                if self.rules().splitting().is_some() {
                    self.rules().begin(&mut state, work)?;
                }
                state[position.len()..].copy_from_slice(variables);
            }
            None => self.rules().begin(&mut state, work)?,
        }
        self.expect(state.iter().copied().map(Interval::point).collect(), 1);
        Ok(state)
    }

    /// Announces `count` starts, whose numbers lie in these ranges.
    pub(crate) fn expect(&mut self, starts: Vec<Interval>, count: u64) {
        self.planner = Planner::new(self.rules().stated().map(|rules| (rules.clone(), starts)));
        self.planner.earn(count.saturating_mul(STEPS_PER_START));
        // A small table of one heap takes no longer than the first turn of a search.
        if self.rules().heaps() == 1 && self.horizon == NO_HORIZON {
            self.planner.earn(self.planner.steps_to_plan() / 4);
        }
    }

    /// The rules and the box round the starts, if the game is in the notation.
    pub(crate) fn planner(&self) -> &Planner {
        &self.planner
    }

    /// Says that only values are wanted. The graph may then sort the heaps of a symmetric game,
    /// after which a path in it may not be a legal sequence of moves.
    pub(crate) fn want_values_only(&mut self, work: &mut WorkCounter) -> Result<()> {
        self.may_sort_heaps = self.rules().heaps() > 1;
        self.plan(false, work)
    }

    /// Works out the facts and the size of a table, whatever the credit.
    pub(super) fn plan_without_solving(&mut self, work: &mut WorkCounter) -> Result<()> {
        self.planner.earn(self.planner.steps_to_plan());
        self.plan(false, work)?;
        self.sort_heaps_if_symmetric();
        Ok(())
    }

    /// Lets the planner do what is due.
    fn plan(&mut self, may_solve: bool, work: &mut WorkCounter) -> Result<()> {
        if self.planner.is_pending() {
            (self.planner).advance(may_solve, self.graph.bytes(), &self.methods, work)?;
            self.graph.reserved = self.planner.reserved(work);
        }
        if self.may_sort_heaps && self.planner.has_given_up() {
            self.sort_heaps_if_symmetric();
        }
        Ok(())
    }

    fn sort_heaps_if_symmetric(&mut self) {
        let facts =
            std::mem::take(&mut self.may_sort_heaps).then(|| self.rules().stated()?.facts());
        self.graph.sorts_heaps |= facts
            .flatten()
            .is_some_and(|mut facts| facts.is_symmetric());
    }

    /// Whether `end` holds at `state`.
    pub fn has_ended(&self, state: &[Heap], work: &mut WorkCounter) -> Result<bool> {
        Ok(self.rules().ending(state, work)?.is_some())
    }

    /// The outcome of `state`; `None` if there is no win within `max_moves`.
    pub fn outcome(&mut self, state: &[Heap], work: &mut WorkCounter) -> Result<Option<Outcome>> {
        self.outcome_within(state, self.horizon, work)
    }

    /// The outcome of `state`, if a player wins in at most `moves` moves.
    pub fn outcome_in(
        &mut self,
        state: &[Heap],
        moves: u32,
        work: &mut WorkCounter,
    ) -> Result<Option<Outcome>> {
        self.outcome_within(state, horizon_of(Some(moves)), work)
    }

    /// The outcome of `state`, if its [rank](Outcome::rank) is at most `horizon`.
    pub(crate) fn outcome_within(
        &mut self,
        state: &[Heap],
        horizon: Horizon,
        work: &mut WorkCounter,
    ) -> Result<Option<Outcome>> {
        let outcome = self.seek(state, horizon, None, work)?;
        Ok(outcome.and_then(|bounds| within(bounds.exact()?, horizon)))
    }

    /// The outcome of `state`, if a table or a short search gives it. It is for showing a position
    /// whose colour came by a shortcut, and whose depth may be out of reach.
    pub fn outcome_if_quick(
        &mut self,
        state: &[Heap],
        work: &mut WorkCounter,
    ) -> Result<Option<Outcome>> {
        let limit = self
            .planner
            .credit()
            .saturating_add(LARGE_GRAPH_WEIGHT * (work.allowance() / 32));
        let mut found = self.seek(state, self.horizon, Some(limit), work);
        if found == Ok(None) && self.planner.is_pending() {
            self.planner.earn(u64::MAX);
            found = self
                .plan(true, work)
                .and_then(|()| self.seek(state, self.horizon, Some(0), work));
        }
        match found {
            Err(Error::Limit(_) | Error::RuleLimit(_)) => Ok(None),
            found => Ok(found?.and_then(Bounds::exact)),
        }
    }

    /// Who wins from `state`. A shortcut may tell without the depth.
    pub fn color(&mut self, state: &[Heap], work: &mut WorkCounter) -> Result<Color> {
        match self.color_by_shortcut(state, work)? {
            Some(color) => Ok(color),
            None => Ok(self
                .outcome(state, work)?
                .map_or(Color::None, Outcome::color)),
        }
    }

    /// The colour of `state`, if its depth is not at hand and a shortcut does without it.
    pub fn color_by_shortcut(
        &mut self,
        state: &[Heap],
        work: &mut WorkCounter,
    ) -> Result<Option<Color>> {
        if self.horizon != NO_HORIZON || self.planner.table().is_some() {
            return Ok(None);
        }
        if let Some(value) = self.grundy_of_split_heaps(state, work)? {
            return Ok(Some(if value == 0 {
                Color::Vanya
            } else {
                Color::Petya
            }));
        }
        if self.shortcut.is_none() {
            match self.seek(state, NO_HORIZON, Some(BEFORE_SHORTCUT), work) {
                Ok(Some(_)) => return Ok(None),
                Ok(None) | Err(Error::Limit(_)) => work.renew(),
                Err(error) => return Err(error),
            }
            let found = self
                .planner
                .game()
                .map(|(rules, starts)| Shortcut::find(rules, starts, work));
            self.shortcut = Some(found.transpose()?.flatten());
            if matches!(self.shortcut, Some(Some(_))) {
                // The search that came first gave no answer, so it is not reported as a method.
                self.methods = Methods::default();
            }
        }
        let Some(Some(shortcut)) = &self.shortcut else {
            return Ok(None);
        };
        self.methods.add(shortcut.method());
        Ok(match self.rules().ending(state, work)? {
            Some(ending) => Some(ending.color()),
            None => shortcut.color(state),
        })
    }

    /// The bounds of `state` once they are settled, unless the credit reaches `limit` first.
    fn seek(
        &mut self,
        state: &[Heap],
        horizon: Horizon,
        limit: Option<u64>,
        work: &mut WorkCounter,
    ) -> Result<Option<Bounds>> {
        let attempt = |solver: &mut Self, work: &mut WorkCounter| {
            solver.plan(solver.has_credit(limit), work)?;
            if let Some(table) = solver.planner.table()
                && let Some(outcome) = solver
                    .rules()
                    .ending(state, work)?
                    .or_else(|| table.get(state))
            {
                return Ok(Some(Bounds::exactly(outcome)));
            }
            let id = solver.graph.id(state, work)?;
            solver.take_turns(id, horizon, limit, work)
        };
        let has_old_work = self.graph.bytes() > work.job().max_bytes() / 4;
        let mut found = attempt(self, work);
        let is_stuck = found.is_err() && (work.is_short_of_memory() || work.is_exhausted());
        if is_stuck && limit.is_none() {
            let could_free_memory = work.is_short_of_memory() && has_old_work;
            self.planner.earn(u64::MAX);
            self.plan(false, work)?;
            if could_free_memory || self.planner.is_pending() {
                self.graph.forget();
                self.grundy_values = None;
                self.retrograde = Retrograde::default();
                work.retry();
                found = attempt(self, work);
            }
        }
        found.map_err(|error| self.explain(error, work))
    }

    fn has_credit(&self, limit: Option<u64>) -> bool {
        limit.is_none_or(|limit| self.planner.credit() < limit)
    }

    /// The outcome of a state in the graph, if it lies within `horizon`.
    pub(crate) fn solve(
        &mut self,
        id: Id,
        horizon: Horizon,
        work: &mut WorkCounter,
    ) -> Result<Option<Outcome>> {
        let bounds = self.take_turns(id, horizon, None, work)?;
        Ok(bounds.and_then(|bounds| within(bounds.exact()?, horizon)))
    }

    /// An error of the graph's, with what the facts about the rules add to it.
    pub(crate) fn explain(&self, error: Error, work: &WorkCounter) -> Error {
        let error = match self.rules().splitting() {
            Some(rules) if self.methods.has(Method::Graph) => rules.explain(error, work),
            Some(_) => error,
            None => self.planner.explain(error, work),
        };
        let is_stuck = work.is_exhausted() || work.is_short_of_memory();
        let may_be_endless = is_stuck && self.planner.finite_extent().is_none();
        match error {
            Error::Limit(message) if may_be_endless && !message.says("budget.variable") => {
                Error::Limit(match self.growing_variable() {
                    Some((name, value)) => message!("budget.variable", message, name, value),
                    None => message,
                })
            }
            error => error,
        }
    }

    /// A declared variable that went further from 0 in the later half of the search than in the
    /// earlier, with its furthest value. One that is bounded has long reached its bounds.
    fn growing_variable(&self) -> Option<(&str, Heap)> {
        let (rules, count) = (self.rules(), self.graph.len() as Id);
        let stated = rules.splitting().map(SplitRules::on_heaps);
        let layout = stated.or(rules.stated())?.notation().layout();
        let heaps = rules.width() - layout.slots();
        layout.declared().iter().find_map(|variable| {
            let furthest = |ids: Range<Id>| {
                let copies =
                    ids.flat_map(|id| &self.graph.state(id)[heaps..][variable.slots.clone()]);
                copies.copied().max_by_key(|value| value.unsigned_abs())
            };
            let (early, late) = (furthest(0..count / 2)?, furthest(count / 2..count)?);
            (late.unsigned_abs() > early.unsigned_abs()).then_some((variable.name.as_str(), late))
        })
    }

    fn take_turns(
        &mut self,
        id: Id,
        horizon: Horizon,
        limit: Option<u64>,
        work: &mut WorkCounter,
    ) -> Result<Option<Bounds>> {
        let (mut overflow, mut turn, mut reported) = (None, FIRST_TURN, work.spent());
        while !self.graph.bounds(id).are_settled(horizon) {
            let has_credit = self.has_credit(limit);
            self.plan(has_credit, work)?;
            if let Some(outcome) = self
                .planner
                .table()
                .and_then(|table| table.get(self.graph.state(id)))
            {
                self.graph.narrow(id, Bounds::exactly(outcome));
                break;
            }
            if !has_credit {
                return Ok(None);
            }
            if horizon == NO_HORIZON && turn >= DOUBTFUL_TURN && self.planner.has_given_up() {
                self.planner
                    .refuse_if_hopeless(self.graph.state(id), work)?;
            }
            if turn == REPORTED_TURN {
                work.job().announce(work.allowance());
            }
            if turn >= REPORTED_TURN {
                work.job()
                    .advance(work.spent() - std::mem::replace(&mut reported, work.spent()))?;
            }
            let began = work.spent();
            self.take_turn(id, horizon, turn, &mut overflow, work)?;
            let weight = if self.graph.len() < LARGE_GRAPH {
                1
            } else {
                LARGE_GRAPH_WEIGHT
            };
            self.planner.earn((work.spent() - began) * weight);
            turn = turn.saturating_mul(2);
        }
        Ok(Some(self.graph.bounds(id)))
    }

    /// Gives the search and retrograde analysis about `turn` steps each.
    fn take_turn(
        &mut self,
        id: Id,
        horizon: Horizon,
        turn: u64,
        overflow: &mut Option<Error>,
        work: &mut WorkCounter,
    ) -> Result<()> {
        self.methods.add(Method::Graph);
        // A search suits a near horizon best, and retrograde analysis a far one.
        let (to_search, to_work_back) = match horizon {
            // What needs more than a glance is likely to get a table next.
            _ if turn == FIRST_TURN && self.planner.is_pending() => (turn, 0),
            NO_HORIZON => (turn / 3, turn),
            _ => (turn, turn / 2),
        };
        // If the search runs out of work after an overflow, the overflow is the cause to report.
        search(&mut self.graph, id, horizon, work.spent() + to_search, work).map_err(|error| {
            match error {
                Error::Limit(_) => overflow.clone().unwrap_or(error),
                _ => error,
            }
        })?;
        if overflow.is_some() || self.graph.bounds(id).are_settled(horizon) {
            return Ok(());
        }
        if turn == FIRST_TURN {
            self.retrograde.begin(id, horizon)?;
        }
        // An overflow far down one line of play need not spoil a proof in another.
        match self
            .retrograde
            .advance(&mut self.graph, work.spent() + to_work_back, work)
        {
            Err(error @ Error::RuleLimit(_)) => *overflow = Some(error),
            other => other?,
        }
        Ok(())
    }
}

impl QueryContext for Solver {
    fn rules(&self) -> &dyn Rules {
        &*self.graph.rules
    }

    fn holds(&mut self, fact: Fact, state: &[Heap], work: &mut WorkCounter) -> Result<bool> {
        work.spend(1)?;
        Ok(match fact {
            Fact::Win => self.color(state, work)? == Color::Petya,
            Fact::Loss => self.color(state, work)? == Color::Vanya,
            Fact::Is(Outcome::DRAW) => {
                self.color(state, work)? == Color::None && self.horizon == NO_HORIZON
            }
            Fact::Is(label) => self.outcome_within(state, label.rank(), work)? == Some(label),
            Fact::Over => self.moves(state, work)?.is_empty(),
        })
    }

    fn moves(&mut self, state: &[Heap], work: &mut WorkCounter) -> Result<Moves> {
        let mut moves = Moves::new(state.len());
        work.spend(4)?;
        if !self.has_ended(state, work)? {
            self.rules().list_moves(state, &mut moves, work)?;
        }
        Ok(moves)
    }
}
