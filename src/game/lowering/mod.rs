//! Rules to [terms](super::term): the moves and the ending of a state whose numbers are not known.
//!
//! A term always has a value, so an error such as a division by zero becomes a *fault*: one more
//! condition, which holds wherever the plain evaluation might fail. `None` means that the rules
//! have no terms, because written out they would be too long.

mod expression;
mod words;

use std::iter::zip;

use smallvec::SmallVec;

use self::expression::Loops;
pub(crate) use self::expression::Scope;
use super::term::{Term, Terms};
use crate::notation::expr::Arithmetic;
use crate::notation::{
    Comparison, Condition, Fact, Formula, Heap, Move, Notation, Query, Shorthand, Start,
};
use crate::runtime::ensure_room;

/// The most terms, and the most turns of loops that are written out.
const MAX_TERMS: usize = 400_000;
/// A bound on the memory that goes with each term, while it is made and compiled.
const BYTES_PER_TERM: usize = 600;

/// A state, or any other short row of terms.
pub(crate) type Row = SmallVec<[Term; 6]>;

/// One way to move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Transition {
    /// The number of turns of each loop that it stands in, outermost first.
    pub loops: Row,
    /// Where it is a legal move.
    pub allowed: Term,
    /// The state after it.
    pub next: Row,
    /// Whether it is allowed only where it changes a heap.
    pub changes_a_heap: bool,
    /// Whether its text assigns a variable.
    pub assigns: bool,
}

/// Whether the game has ended at a state, and if so whether the player to move has won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ending {
    pub has_ended: Term,
    pub has_won: Term,
}

/// Gives the term for a label at a state.
pub(crate) type Labeller<'a> = &'a dyn Fn(&mut Lowering, Fact, &[Term]) -> Option<Term>;

/// Called for each move with the condition under which it happens, and the heaps that it leaves.
type Offer<'o, 'a> = &'o mut dyn FnMut(&mut Lowering<'a>, &mut Scope, Term, &[Term]) -> Option<()>;

pub(crate) struct Lowering<'a> {
    pub terms: Terms,
    /// The values of the unknowns of the rules.
    pub unknowns: Row,
    /// Loops of moves with at most this many turns are written out.
    pub max_written_moves: Heap,
    pub labeller: Option<Labeller<'a>>,
    /// Each fault, and the loops that it stands in.
    pub faults: Vec<(Row, Term)>,
    /// Whether some number could pass the limit of a heap.
    pub may_overflow: bool,
    notation: &'a Notation,
    heaps: usize,
    loops: Row,
    /// The conditions under which the present expression is evaluated.
    path: Row,
    turns: usize,
    /// The size at which the system is next asked for memory.
    next_probe: usize,
}

impl<'a> Lowering<'a> {
    pub fn new(notation: &'a Notation, heaps: usize) -> Self {
        Self {
            terms: Terms::default(),
            unknowns: Row::new(),
            max_written_moves: 16,
            labeller: None,
            faults: Vec::new(),
            may_overflow: false,
            notation,
            heaps,
            loops: Row::new(),
            path: Row::new(),
            turns: 0,
            next_probe: 256,
        }
    }

    /// Whether the terms give just what the plain evaluation gives, wherever no fault holds.
    pub fn is_exact(&self) -> bool {
        !self.may_overflow && !self.terms.has_overflowed()
    }

    /// The state that a game starts from, given the values of the start's `unknowns`.
    pub fn start(&mut self, start: &Start, unknowns: &[Term]) -> Option<Row> {
        let heap = |heap: &Formula| {
            self.number(
                &heap.body,
                &mut Scope::new(&[], unknowns, heap.needs.locals),
            )
        };
        let mut state: Row = start.heaps.iter().map(heap).collect::<Option<_>>()?;
        state.resize(self.heaps + self.notation.layout().slots(), Term::ZERO);
        let (notation, unknowns) = (self.notation, self.unknowns.clone());
        for (variable, formula) in zip(notation.layout().declared(), &notation.start_values) {
            let at = &mut Scope::new(&state, &unknowns, formula.needs.locals);
            let value = self.number(&formula.body, at)?;
            state[self.heaps..][variable.slots.clone()].fill(value);
        }
        Some(state)
    }

    pub fn query(&mut self, query: &Query, state: &[Term], unknowns: &[Term]) -> Option<Term> {
        let Formula { body, needs, .. } = &query.formula;
        self.condition(body, &mut Scope::new(state, unknowns, needs.locals))
    }

    pub fn ending(&mut self, state: &[Term]) -> Option<Ending> {
        let has_ended = self.meets(Condition::End, state, Term::ZERO)?;
        let mover_loses = self.only_if(has_ended, |this| {
            this.meets(Condition::MoverLosesIf, state, Term::ZERO)
        })?;
        let has_won = match self.notation.statement().misere {
            true => self.terms.not(mover_loses),
            false => mover_loses,
        };
        Some(Ending { has_ended, has_won })
    }

    /// Every way to move from `state`, at which the game has not ended.
    pub fn moves(&mut self, state: &[Term]) -> Option<Vec<Transition>> {
        let mut transitions = Vec::new();
        for entry in 0..self.notation.layout().entries.len() {
            self.moves_of(entry, state, &mut transitions)?;
        }
        Some(transitions)
    }

    /// Adds the moves of one entry.
    fn moves_of(&mut self, entry: usize, state: &[Term], all: &mut Vec<Transition>) -> Option<()> {
        let mut is_open = Term::ONE;
        for condition in &self.notation.layout().entries[entry].conditions {
            let holds = self.condition(condition, &mut Scope::new(state, &[], 0))?;
            is_open = self.terms.min(is_open, holds);
        }
        self.only_if(is_open, |this| {
            this.results_of(entry, state, this.heaps, &mut |this, at, happens, heaps| {
                let happens = this.terms.min(is_open, happens);
                let transition = this.transition(entry, at, happens, heaps)?;
                all.extend(Some(transition).filter(|transition| transition.allowed != Term::ZERO));
                this.spend()
            })
        })
    }

    /// Offers what the text of an entry says, for the first few `heaps`.
    pub fn results_of(
        &mut self,
        entry: usize,
        state: &[Term],
        heaps: usize,
        offer: Offer<'_, 'a>,
    ) -> Option<()> {
        let (formula, unknowns) = (self.notation.moves.get(entry), self.unknowns.clone());
        let at = &mut Scope::new(
            state,
            &unknowns,
            formula.map_or(0, |entry| entry.needs.locals),
        );
        match formula.map(|formula| &formula.body) {
            None => offer(self, at, Term::ONE, &[]),
            Some(Move::Shorthand(sign, amount)) => (0..heaps).try_for_each(|acted| {
                at.acted = acted;
                let amount = self.number(amount, at)?;
                let (heap, is_whole) = self.shorthand(*sign, state[acted], amount);
                self.only_if(is_whole, |this| offer(this, at, is_whole, &[heap]))
            }),
            Some(Move::OneHeap(result, clauses)) => (0..heaps).try_for_each(|acted| {
                at.acted = acted;
                self.under(
                    clauses,
                    Loops::OfMoves,
                    Term::ONE,
                    at,
                    &mut |this, at, happens| {
                        let heap = this.number(result, at)?;
                        offer(this, at, happens, &[heap])
                    },
                )
            }),
            Some(Move::Split(..)) => None,
            Some(Move::AllHeaps(results, clauses, _)) => self.under(
                clauses,
                Loops::OfMoves,
                Term::ONE,
                at,
                &mut |this, at, happens| {
                    let heaps = this.row(results, at)?;
                    offer(this, at, happens, &heaps)
                },
            ),
        }
    }

    /// Lowers what is evaluated only where `condition` holds, and only after this `transition`.
    pub fn after<T: Default>(
        &mut self,
        transition: &Transition,
        lower: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let outer = std::mem::replace(&mut self.loops, transition.loops.clone());
        let lowered = self.only_if(transition.allowed, lower);
        self.loops = outer;
        lowered
    }

    /// Lowers what is evaluated only where `condition` holds.
    pub fn only_if<T: Default>(
        &mut self,
        condition: Term,
        lower: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if condition == Term::ZERO {
            return Some(T::default());
        }
        self.path.push(condition);
        let lowered = lower(self);
        self.path.pop();
        lowered
    }

    /// Records that evaluation fails here if `condition` holds.
    pub fn fault(&mut self, condition: Term) {
        let fault = (self.loops.clone(), self.on_path(condition));
        // A fault is mostly met again at once. The others are merged when they are compiled.
        if fault.1 != Term::ZERO
            && !self
                .faults
                .iter()
                .rev()
                .take(64)
                .any(|known| *known == fault)
        {
            self.faults.push(fault);
        }
    }

    fn fault_above(&mut self, number: Term, limit: Heap) {
        let limit = self.terms.constant(limit);
        let is_past = self.terms.compare(number, Comparison::Greater, limit);
        self.fault(is_past);
    }

    /// One condition for all the faults in each nest of loops. They are then forgotten.
    pub fn take_faults(&mut self) -> Vec<(Row, Term)> {
        let mut faults = std::mem::take(&mut self.faults);
        faults.sort_unstable();
        faults.dedup_by(|(loops, fault), (kept_loops, kept)| {
            let is_same_nest = loops == kept_loops;
            if is_same_nest {
                *kept = self.terms.max(*kept, *fault);
            }
            is_same_nest
        });
        faults
    }

    fn on_path(&mut self, condition: Term) -> Term {
        (self.path.iter()).fold(condition, |all, &step| self.terms.min(all, step))
    }

    /// The move that puts `heaps` in place of those from the one acted on. A pass has none.
    fn transition(
        &mut self,
        entry: usize,
        at: &mut Scope,
        happens: Term,
        heaps: &[Term],
    ) -> Option<Transition> {
        let (notation, mut next) = (self.notation, Row::from_slice(at.state));
        let mut changes = if heaps.is_empty() {
            Term::ONE
        } else {
            Term::ZERO
        };
        let mut fits = Term::ONE;
        for (old, &new) in next[at.acted..].iter_mut().zip(heaps) {
            let differs = self.differs(new, *old);
            changes = self.terms.max(changes, differs);
            if !notation.statement().signed {
                let is_natural = self.terms.compare(new, Comparison::AtLeast, Term::ZERO);
                fits = self.terms.min(fits, is_natural);
            }
            *old = new;
        }
        let bookkeeping = &notation.layout().entries[entry];
        let changes_a_heap =
            !heaps.is_empty() && (bookkeeping.written.is_empty() || changes == Term::ONE);
        for assignment in bookkeeping.all_assignments() {
            next[self.heaps + assignment.slot] =
                self.only_if(fits, |this| this.number(&assignment.value, at))?;
        }
        for assignment in &bookkeeping.written {
            let slot = self.heaps + assignment.slot;
            let differs = self
                .terms
                .compare(next[slot], Comparison::NotEqual, at.state[slot]);
            changes = self.terms.max(changes, differs);
        }
        notation.layout().pass_turn(&mut next[self.heaps..]);
        let mut is_move = self.terms.min(changes, fits);
        if !heaps.is_empty() {
            let is_legal = self.only_if(is_move, |this| {
                this.meets(Condition::Legal, &next, Term::ONE)
            })?;
            is_move = self.terms.min(is_move, is_legal);
        }
        Some(Transition {
            loops: self.loops.clone(),
            allowed: self.terms.min(happens, is_move),
            next,
            changes_a_heap,
            assigns: !bookkeeping.written.is_empty(),
        })
    }

    fn differs(&mut self, one: Term, other: Term) -> Term {
        let exceeds = |more, less| self.terms.exceeds(more, less, 1, self.terms.ranges());
        match exceeds(one, other) || exceeds(other, one) {
            true => Term::ONE,
            false => self.terms.compare(one, Comparison::NotEqual, other),
        }
    }

    /// The heap after a shorthand, and whether that is whole.
    fn shorthand(&mut self, sign: Shorthand, heap: Term, amount: Term) -> (Term, Term) {
        let always =
            |this: &mut Self, operator| (this.arithmetic(operator, heap, amount), Term::ONE);
        match sign {
            Shorthand::Add => always(self, Arithmetic::Add),
            Shorthand::Subtract => always(self, Arithmetic::Subtract),
            Shorthand::Multiply => always(self, Arithmetic::Multiply),
            Shorthand::FloorDivide => always(self, Arithmetic::FloorDivide),
            Shorthand::Divide => self.whole_quotient(heap, amount),
            Shorthand::AddPercent | Shorthand::SubtractPercent => {
                let way = if sign == Shorthand::AddPercent { 1 } else { -1 };
                let (share, hundred) = (
                    self.terms.affine(100, amount, way),
                    self.terms.constant(100),
                );
                let scaled = self.arithmetic(Arithmetic::Multiply, heap, share);
                // The plain evaluation multiplies by the amount alone, and may overflow there.
                self.arithmetic(Arithmetic::Multiply, heap, amount);
                self.whole_quotient(scaled, hundred)
            }
        }
    }

    fn whole_quotient(&mut self, number: Term, divisor: Term) -> (Term, Term) {
        let quotient = self.arithmetic(Arithmetic::FloorDivide, number, divisor);
        let rest = self.arithmetic(Arithmetic::Remainder, number, divisor);
        (
            quotient,
            self.terms.compare(rest, Comparison::Equal, Term::ZERO),
        )
    }

    /// Whether `state` meets a condition; `otherwise` if the game lacks it.
    pub fn meets(&mut self, condition: Condition, state: &[Term], otherwise: Term) -> Option<Term> {
        let Some(formula) = self.notation.condition(condition) else {
            return Some(otherwise);
        };
        let unknowns = self.unknowns.clone();
        self.condition(
            &formula.body,
            &mut Scope::new(state, &unknowns, formula.needs.locals),
        )
    }

    /// The moves that a query sees. It cannot look through loops.
    fn moves_unless_ended(&mut self, state: &[Term]) -> Option<Vec<Transition>> {
        let has_ended = self.ending(state)?.has_ended;
        let goes_on = self.terms.not(has_ended);
        let mut moves = self.only_if(goes_on, |this| this.moves(state))?;
        for transition in &mut moves {
            transition.allowed = self.terms.min(transition.allowed, goes_on);
        }
        (moves.iter().all(|transition| transition.loops.is_empty())).then_some(moves)
    }

    fn fact(&mut self, fact: Fact, state: &[Term]) -> Option<Term> {
        if fact != Fact::Over {
            return self.labeller?(self, fact, state);
        }
        let moves = self.moves_unless_ended(state)?;
        let can_move = (moves.iter()).fold(Term::ZERO, |any, one| self.terms.max(any, one.allowed));
        Some(self.terms.not(can_move))
    }

    /// Lowers the body of a loop of `count` turns, given the term for its turn.
    fn inside_loop(
        &mut self,
        count: Term,
        body: impl FnOnce(&mut Self, Term) -> Option<()>,
    ) -> Option<()> {
        let is_reached = self.on_path(Term::ONE);
        let count = self.terms.select(is_reached, count, Term::ZERO);
        let turn = self.terms.counter(self.loops.len(), count);
        self.loops.push(count);
        let lowered = body(self, turn);
        self.loops.pop();
        lowered
    }

    /// Counts one turn, and gives up past the limit or the machine's memory.
    fn spend(&mut self) -> Option<()> {
        self.turns += 1;
        let size = self.turns.max(self.terms.len());
        if size >= self.next_probe {
            self.next_probe = (2 * size).min(MAX_TERMS);
            (size < MAX_TERMS).then(|| ensure_room(2 * size * BYTES_PER_TERM).ok())??;
        }
        Some(())
    }
}
