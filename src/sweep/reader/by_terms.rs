//! Reading any starts, and answering any query about them, by a program.

use std::cell::Cell;
use std::iter::zip;
use std::ops::Range;

use super::{MARKED, Run, Unknowns, Visit};
use crate::Result;
use crate::game::lowering::Lowering;
use crate::game::term::{Interval, Term};
use crate::notation::{Comparison, Fact, Heap, Query};
use crate::solver::columns::{Batch, List, Machine, Program};
use crate::solver::graph::bounds::{Horizon, NO_HORIZON, horizon_of};
use crate::solver::table::{LISTS, Plan, Table};
use crate::sweep::{Sweep, Values};
use crate::value::Outcome;
use crate::value::cell::{UNKNOWN, Value};

/// The program's inputs are the place on the last axis, the unknowns of the rules, the set's first
/// row, and the value on each other axis of the starts.
pub struct ByTerms {
    program: Program,
    /// How far ahead the labels that it reads would make a search look.
    pub horizon: Horizon,
    pub is_faultless: bool,
}

impl ByTerms {
    /// Without a `query` it reads each start's own cell, which is asked about to this `horizon`.
    /// A query that names no label needs no table, and gets `None`.
    pub fn new(
        sweep: &Sweep,
        plan: &Plan,
        ranges: &[Interval],
        query: Option<&Query>,
        horizon: Horizon,
    ) -> Option<Self> {
        let (split, last) = (sweep.set_axes(), sweep.last_values());
        let (mut lowering, place) = plan.lowering(Interval::new(0, last.len() as Heap - 1));
        let indexer = plan.indexer(&mut lowering);
        let mut axes = vec![Term::ZERO; ranges.len()];
        zip(&sweep.rule_slots.0, &lowering.unknowns)
            .for_each(|(&slot, &unknown)| axes[slot] = unknown);
        // A row may also fix an unknown of the start, and then needs a program of its own.
        for axis in (1..split).filter(|axis| !sweep.rule_slots.0.contains(axis)) {
            axes[axis] = lowering.terms.constant(ranges[axis].only()?);
        }
        for axis in split..axes.len() {
            let terms = &mut lowering.terms;
            axes[axis] = match last {
                _ if axis + 1 < axes.len() => terms.input(ranges[axis]),
                Values::Range(first, _, len) => {
                    let step = Heap::from(last.at(1.min(len - 1))) - Heap::from(first);
                    terms.affine(first.into(), place, step)
                }
                Values::List(_) => terms.lookup(LISTS, place, ranges[axis]),
            };
        }
        let (furthest, bound) = (
            Cell::new(query.is_none().then_some(horizon)),
            horizon_of(sweep.max_moves),
        );
        let labeller = |lowering: &mut Lowering, fact, state: &[Term]| {
            let needed = match fact {
                Fact::Is(label) if label != Outcome::DRAW => label.rank(),
                _ => bound,
            };
            furthest.set(furthest.get().max(Some(needed)));
            let cell = indexer.cell(lowering, state)?;
            Some(label_term(lowering, cell, fact, bound))
        };
        let mut lowering: Lowering<'_> = lowering;
        lowering.labeller = Some(&labeller);
        let state = lowering.start(sweep.start, &sweep.start_slots.pick(&axes))?;
        let has_ended = lowering.ending(&state)?.has_ended;
        let goes_on = lowering.terms.not(has_ended);
        let code = lowering.only_if(goes_on, |lowering| {
            let Some(query) = query else {
                return match plan.has_chances() {
                    true => indexer.index_if_known(lowering, &state),
                    false => indexer.cell(lowering, &state),
                };
            };
            let unknowns = sweep.slots(query.unknowns()).ok()?.pick(&axes);
            let holds = lowering.query(query, &state, &unknowns)?;
            Some(lowering.terms.affine(0, holds, MARKED.into()))
        })?;
        let mut outputs = vec![lowering.terms.select(has_ended, Term::ZERO, code)];
        let faults = lowering.take_faults();
        let unknown = lowering.terms.constant(UNKNOWN.into());
        for &(_, fault) in &faults {
            outputs[0] = lowering.terms.select(fault, unknown, outputs[0]);
        }
        if plan.counts_degrees() {
            outputs.push(indexer.degree(&mut lowering, &state)?);
        }
        Some(Self {
            program: Program::compile(&lowering.terms, &outputs).filter(|_| lowering.is_exact())?,
            horizon: furthest.get()?,
            is_faultless: faults.is_empty(),
        })
    }

    pub fn read<V: Value>(
        &self,
        sweep: &Sweep,
        table: &Table<V>,
        unknowns: &[Unknowns],
        cells: Range<usize>,
        visit: Visit,
    ) -> Result<()> {
        let (split, mut lists) = (sweep.set_axes(), table.lists().to_vec());
        if let Values::List(values) = sweep.last_values() {
            lists.push(List::Numbers(0, values));
        }
        let (mut machine, mut read) = (Machine::new(&self.program), 0);
        let mut process = |batch: &Batch| {
            machine.run(batch, &lists);
            read += batch.len();
            visit(
                read - batch.len(),
                machine.output(0),
                if table.has_degrees() {
                    machine.output(1)
                } else {
                    &[]
                },
            )
        };
        let rules = sweep.rule_slots.0.len();
        let mut inputs = vec![0; 1 + rules + (sweep.axes.len() - split).max(1)];
        let mut batch = Batch::new(inputs.len(), 0, self.program.lanes());
        sweep.each_run(cells, |Run { set, outer, along }| {
            inputs[0] = along.start as i64;
            inputs[1..][..rules].copy_from_slice(&unknowns[set]);
            inputs[1 + rules] = (set * table.rows_per_set()) as i64;
            for (input, (axis, &place)) in
                zip(&mut inputs[2 + rules..], zip(&sweep.axes[split..], outer))
            {
                *input = axis.values.at(place);
            }
            batch.add(&inputs, along.len() as u64, &mut process)
        })?;
        batch.flush(&mut process)
    }
}

/// Whether a `cell` of outcomes has a label. If it is unknown, that is a fault.
fn label_term(lowering: &mut Lowering, cell: Term, fact: Fact, horizon: u32) -> Term {
    let signed = |outcome: Outcome| Heap::from(outcome.cell().cast_signed());
    let (deepest_win, deepest_loss) = match horizon {
        NO_HORIZON => (-Heap::from(i32::MAX), signed(Outcome::DRAW) - 1),
        _ => (
            signed(Outcome::win(horizon / 2)),
            signed(Outcome::loss(horizon / 2)),
        ),
    };
    let unknown = lowering.terms.constant(UNKNOWN.into());
    let is_unknown = lowering.terms.compare(cell, Comparison::Equal, unknown);
    lowering.fault(is_unknown);
    let range = match fact {
        Fact::Win => Interval::new(deepest_win, 0),
        Fact::Loss => Interval::new(0, deepest_loss),
        Fact::Is(label) if label != Outcome::DRAW || horizon == NO_HORIZON => {
            Interval::point(signed(label))
        }
        // Within a bound on moves, nothing is known to be a draw.
        _ => return Term::ZERO,
    };
    lowering.terms.lies_in(cell, range)
}
