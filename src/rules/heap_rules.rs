//! A game of the notation with values for its unknowns: it lists moves.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use super::eval::{Evaluator, Numbers, Place};
use super::expr::Fault;
use super::notation::Move;
use super::{
    Condition, Entry, Heap, Meter, Moves, NoRepeat, Notation, Rules, SimpleGame, describe,
};
use crate::outcome::Outcome;
use crate::{Error, Result};

/// The most heaps in a position.
pub const MAX_HEAPS: usize = 64;

/// Rules in the notation, ready to play. A pass is the entry after the last of the moves.
#[derive(Clone, Debug)]
pub struct HeapRules {
    pub(super) notation: Arc<Notation>,
    pub(super) values: Vec<Heap>,
    heaps: usize,
}

/// What a game with passes or barred moves remembers: one more number at the end of a state.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Memory {
    /// The entry that is barred for this move and for the next, counted from 1; 0 for none.
    barred_now: u32,
    barred_next: u32,
    passes_used: u64,
}

pub(super) fn check_heap_count(heaps: usize) -> Result<()> {
    match heaps {
        0 => Err(Error::Parameter(
            "a position needs at least one heap".into(),
        )),
        1..=MAX_HEAPS => Ok(()),
        _ => Err(Error::Limit(format!(
            "{heaps} heaps are more than the limit of {MAX_HEAPS}"
        ))),
    }
}

impl Notation {
    /// The game on `heaps` heaps, with `values` for its [`unknowns`](Self::unknowns).
    pub fn bind(self: &Arc<Self>, heaps: usize, values: &[Heap]) -> Result<HeapRules> {
        check_heap_count(heaps)?;
        self.check_heaps(heaps)?;
        if let Some(name) = self.unknowns().get(values.len()) {
            return Err(Error::Parameter(format!(
                "the unknown {name} needs a value"
            )));
        }
        Ok(HeapRules {
            notation: Arc::clone(self),
            values: values.to_vec(),
            heaps,
        })
    }
}

impl HeapRules {
    /// The game before its unknowns had values.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// Whether a state holds more than its position.
    pub fn has_memory(&self) -> bool {
        let statement = self.notation.statement();
        statement.no_repeat.is_some() || statement.passes > 0
    }

    /// Whether `condition` holds at `state`, if the game has that condition.
    #[inline]
    fn meets(
        &self,
        condition: Condition,
        state: &[Heap],
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        let Some(formula) = self.notation.condition(condition) else {
            return Ok(None);
        };
        let (at, names) = (Place::new(state, self.heaps), self.notation.unknowns());
        Ok(Some(formula.value(&at, names, &self.values, meter)? != 0))
    }

    /// Makes the moves of one entry in `next`, which holds the memory that they leave.
    fn list_entry(
        &self,
        entry: Entry,
        at: Place,
        next: &mut [Heap],
        moves: &mut Moves,
        meter: &mut Meter,
    ) -> Result<(), Fault> {
        let formula = &self.notation.moves[entry as usize];
        let signed = self.notation.statement().signed;
        let mut offer = |first: usize, heaps: &[Heap], meter: &mut Meter| -> Result<()> {
            let changed = first..first + heaps.len();
            let before = &at.state[changed.clone()];
            if heaps.iter().eq(before) || !(signed || heaps.iter().all(|&heap| heap >= 0)) {
                return Ok(());
            }
            next[changed.clone()].copy_from_slice(heaps);
            if self.meets(Condition::Legal, next, meter)? != Some(false) {
                moves.push(entry, next, meter)?;
            }
            next[changed].copy_from_slice(before);
            Ok(())
        };
        let mut evaluator = Evaluator::new(&self.values, formula.needs.locals, meter);
        let each_heap = (0..self.heaps).map(|acted| Place { acted, ..at });
        match &formula.body {
            Move::Shorthand(kind, amount) => {
                for at in each_heap {
                    let step = kind(evaluator.number(amount, &at)?);
                    if let Some(heap) = step.checked(at.state[at.acted])? {
                        offer(at.acted, &[heap], evaluator.meter)?;
                    }
                }
            }
            Move::OneHeap(result, clauses) => {
                for at in each_heap {
                    let _ = evaluator.under(clauses, &at, &mut |evaluator| {
                        offer(at.acted, &[evaluator.number(result, &at)?], evaluator.meter)?;
                        Ok(Continue(()))
                    })?;
                }
            }
            Move::AllHeaps(results, clauses, _) => {
                let _ = evaluator.under(clauses, &at, &mut |evaluator| {
                    offer(0, &evaluator.row(results, &at)?, evaluator.meter)?;
                    Ok(Continue(()))
                })?;
            }
        }
        Ok(())
    }

    /// The memory after the entry `used`, counted from 1, or after a pass, which is 0.
    fn remember(&self, memory: Memory, used: u32) -> Heap {
        let (barred_now, barred_next) = match self.notation.statement().no_repeat {
            None => (0, 0),
            Some(NoRepeat::Opponent) => (used, 0),
            Some(NoRepeat::Own) => (memory.barred_next, used),
        };
        bytemuck::cast(Memory {
            barred_now,
            barred_next,
            passes_used: memory.passes_used + u64::from(used == 0),
        })
    }
}

impl Rules for HeapRules {
    fn heaps(&self) -> usize {
        self.heaps
    }

    fn width(&self) -> usize {
        self.heaps + usize::from(self.has_memory())
    }

    fn ending(&self, state: &[Heap], meter: &mut Meter) -> Result<Option<Outcome>> {
        if self.meets(Condition::End, state, meter)? != Some(true) {
            return Ok(None);
        }
        let mover_loses = self.meets(Condition::MoverLosesIf, state, meter)? == Some(true);
        Ok(Some(Outcome::finished(
            mover_loses != self.notation.statement().misere,
        )))
    }

    fn list_moves(&self, state: &[Heap], moves: &mut Moves, meter: &mut Meter) -> Result<()> {
        let (at, entries) = (
            Place::new(state, self.heaps),
            self.notation.moves.len() as Entry,
        );
        let memory = state
            .get(self.heaps)
            .map_or(Memory::default(), |&word| bytemuck::cast(word));
        let mut next = Numbers::from_slice(state);
        meter.spend(u64::from(entries) * self.heaps as u64)?;
        for entry in (0..entries).filter(|entry| entry + 1 != memory.barred_now) {
            if let Some(word) = next.get_mut(self.heaps) {
                *word = self.remember(memory, entry + 1);
            }
            self.list_entry(entry, at, &mut next, moves, meter)
                .map_err(|fault| {
                    let formula = &self.notation.moves[entry as usize];
                    formula.blame(fault, &at, self.notation.unknowns(), &self.values)
                })?;
        }
        if memory.passes_used < self.notation.statement().passes.into() {
            next[self.heaps] = self.remember(memory, 0);
            moves.push(entries, &next, meter)?;
        }
        Ok(())
    }

    fn when_stuck(&self) -> Outcome {
        Outcome::finished(self.notation.statement().misere)
    }

    fn check_start(&self, position: &[Heap]) -> Result<()> {
        if self.notation.statement().signed || position.iter().all(|&heap| heap >= 0) {
            return Ok(());
        }
        Err(Error::Parameter(format!(
            "the start {} has a negative heap; allow that with signed=True",
            describe(position)
        )))
    }

    fn why_no_grundy(&self) -> Option<&'static str> {
        let statement = self.notation.statement();
        if statement.misere {
            Some("with misere=True the last move loses")
        } else if statement.mover_loses_if.is_some() {
            Some("with mover_loses_if the last move does not always win")
        } else if statement.no_repeat == Some(NoRepeat::Own) {
            Some("with no_repeat=\"own\" the two players have different moves")
        } else {
            None
        }
    }

    fn ends_high(&self) -> bool {
        (self.threshold(Condition::End)).is_some_and(|end| end.at_least().is_some())
    }

    fn simple(&self) -> Option<SimpleGame> {
        self.as_simple_game()
    }
}
