//! Running a program over a batch.

use std::iter::zip;

use fearless_simd::{Level, dispatch};

use super::column::Column;
use super::lane::Lane;
use super::operations::{Operand, VECTOR, binary, combine, keep_vectors_whole, select};
use super::program::{Instruction, MAX_LANES, Register};
use super::ramp::{Ramp, binary_ramp};
use super::{Batch, Program};
use crate::game::term::Operation;

/// Looking an item up for a whole run takes about as long as doing so for this many lanes.
const LANES_PER_LOOKUP: usize = 10;

/// What a term can look numbers up in.
#[derive(Clone, Copy)]
pub enum List<'a> {
    /// The index of the first, and the numbers.
    Numbers(usize, &'a [i64]),
    /// Read as signed numbers.
    Cells(&'a [u32]),
}

/// A program, and the registers to run it in.
pub struct Machine<'p> {
    program: &'p Program,
    level: Level,
    narrow: Registers<i32>,
    wide: Registers<i64>,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self {
            program,
            level: Level::new(),
            narrow: Registers::new(program),
            wide: match program.is_wide {
                true => Registers::new(program),
                false => Registers::default(),
            },
        }
    }

    /// Takes its inputs from `batch`, and runs.
    pub fn run(&mut self, batch: &Batch, lists: &[List]) {
        self.evaluate(Some(batch), lists);
        self.write_ramps();
    }

    /// The same, but an output that is a [ramp](Self::ramp) has no lanes until they are
    /// [written](Self::write_ramps).
    pub fn run_leaving_ramps(&mut self, batch: &Batch, lists: &[List]) {
        self.evaluate(Some(batch), lists);
    }

    /// The same for one `turn` of a loop, which is the input after those of the batch. The turns
    /// must come in order.
    pub fn run_turn(&mut self, batch: &Batch, turn: i32, lists: &[List]) {
        (self.narrow.turn, self.wide.turn) = (turn, turn.into());
        self.evaluate(Some(batch).filter(|_| turn == 0), lists);
    }

    /// Runs on the same inputs, with other lists.
    pub fn run_again(&mut self, lists: &[List]) {
        self.evaluate(None, lists);
        self.write_ramps();
    }

    pub fn write_ramps(&mut self) {
        dispatch!(self.level, _ => for &output in &self.program.outputs {
            self.narrow.write_out(output);
        });
    }

    /// The value of an output in each lane.
    #[inline]
    pub fn output(&self, output: usize) -> &[i32] {
        &self.narrow.values[self.program.outputs[output]].column[..self.narrow.len]
    }

    /// The same, followed by lanes that mean nothing. It is for programs that take whole batches.
    #[inline]
    pub fn padded_output(&self, output: usize) -> &[i32; MAX_LANES] {
        let column = &self.narrow.values[self.program.outputs[output]].column;
        column.first_chunk().expect("the outputs have been padded")
    }

    /// Makes every output long enough for [`padded_output`](Self::padded_output).
    pub fn pad_outputs(&mut self) {
        for &output in &self.program.outputs {
            self.narrow.values[output].column.first_lanes(MAX_LANES);
        }
    }

    /// An output as a ramp, if it is known to be one.
    #[inline]
    pub fn ramp(&self, output: usize) -> Option<Ramp<i32>> {
        self.narrow.values[self.program.outputs[output]].ramp
    }

    /// A ramp that an output is likely to follow in the lanes where it is not a constant.
    #[inline]
    pub fn mostly(&self, output: usize) -> Option<Ramp<i32>> {
        self.narrow.values[self.program.outputs[output]].mostly
    }

    fn evaluate(&mut self, batch: Option<&Batch>, lists: &[List]) {
        let Self {
            program,
            narrow,
            wide,
            ..
        } = self;
        if !program.is_wide {
            return dispatch!(self.level, _ => narrow.run(program, batch, lists));
        }
        dispatch!(self.level, _ => wide.run(program, batch, lists));
        narrow.len = wide.len;
        for &output in &program.outputs {
            let (ours, theirs) = (&mut narrow.values[output], &wide.values[output]);
            (ours.ramp, ours.written) = (theirs.ramp.map(Ramp::narrowed), 0);
            ours.mostly = theirs.mostly.map(Ramp::narrowed);
            if ours.ramp.is_none() {
                let lanes = zip(ours.column.first_lanes(wide.len), &*theirs.column);
                lanes.for_each(|(ours, &theirs)| *ours = theirs as i32);
            }
        }
    }
}

#[derive(Clone, Default)]
struct Value<T> {
    ramp: Option<Ramp<T>>,
    /// A ramp that a choice has replaced in some of the lanes.
    mostly: Option<Ramp<T>>,
    /// Whether it may change from lane to lane within a run.
    changes_in_runs: bool,
    /// A ramp is written out here only when something needs it so.
    column: Column<T>,
    written: usize,
}

#[derive(Default)]
struct Registers<T> {
    values: Vec<Value<T>>,
    len: usize,
    /// The length of each run, if they are long enough to look things up once for each.
    runs: Vec<u32>,
    /// The turn of a loop that is the same in all lanes, and its register.
    turn: T,
    of_turn: Option<Register>,
}

impl<T: Lane> Registers<T> {
    fn new(program: &Program) -> Self {
        let mut values = vec![Value::default(); program.registers];
        for &(register, constant) in &program.constants {
            values[register].ramp = Some(Ramp::flat(T::of(constant)));
        }
        Self {
            values,
            ..Self::default()
        }
    }

    #[inline(always)]
    fn run(&mut self, program: &Program, batch: Option<&Batch>, lists: &[List]) {
        if let Some(batch) = batch {
            self.load(program, batch);
        }
        if let Some(register) = self.of_turn {
            let value = &mut self.values[register];
            (value.ramp, value.written) = (Some(Ramp::flat(self.turn)), 0);
        }
        for &(register, instruction) in &program.instructions {
            let ramp = self.as_ramp(instruction, lists);
            if ramp.is_none() {
                let mut column = std::mem::take(&mut self.values[register].column);
                self.compute(instruction, lists, column.first_lanes(self.padded()));
                self.values[register].column = column;
                self.values[register].mostly = self.mostly(instruction);
            }
            if !self.runs.is_empty() {
                let changes = |operand: Register| self.values[operand].changes_in_runs;
                self.values[register].changes_in_runs =
                    instruction.operands().into_iter().any(changes);
            }
            (self.values[register].ramp, self.values[register].written) = (ramp, 0);
        }
    }

    #[inline(always)]
    fn mostly(&self, instruction: Instruction) -> Option<Ramp<T>> {
        let Instruction::Select(condition, then, otherwise) = instruction else {
            return None;
        };
        let sloping = |register: Register| match self.values[register].ramp {
            Some(ramp) => (!ramp.step.is_zero()).then_some(ramp),
            None => self.values[register].mostly,
        };
        match self.uniform(condition) {
            Some(holds) => sloping(if holds.is_zero() { otherwise } else { then }),
            None => sloping(then).or(sloping(otherwise)),
        }
    }

    #[inline(always)]
    fn load(&mut self, program: &Program, batch: &Batch) {
        self.len = batch.len();
        self.runs.clear();
        if (2..=batch.len() / LANES_PER_LOOKUP).contains(&batch.runs().len()) {
            self.runs.extend(batch.runs().map(|(_, len)| len as u32));
        }
        for &(register, input) in &program.inputs {
            if input == batch.width() {
                self.of_turn = Some(register);
                continue;
            }
            let step = T::of((input == batch.counting()).into());
            let ramp = |inputs: &[i64]| Ramp::new(T::of(inputs[input]), step);
            let value = &mut self.values[register];
            (value.ramp, value.written) = (batch.runs().next().map(|(first, _)| ramp(first)), 0);
            value.changes_in_runs = !step.is_zero();
            let first = value.ramp.map(|ramp| ramp.first);
            let is_uniform =
                || step.is_zero() && batch.runs().all(|(run, _)| Some(ramp(run).first) == first);
            if batch.runs().len() > 1 && !is_uniform() {
                value.ramp = None;
                // A run is written in whole vectors, and the next one writes over the excess.
                let (column, mut lane) = (
                    value
                        .column
                        .first_lanes(batch.len().next_multiple_of(VECTOR) + 16),
                    0,
                );
                for (inputs, len) in batch.runs() {
                    ramp(inputs).write(&mut column[lane..][..len.next_multiple_of(16)]);
                    lane += len;
                }
            }
        }
    }

    #[inline(always)]
    fn padded(&self) -> usize {
        self.len.next_multiple_of(VECTOR)
    }

    #[inline(always)]
    fn uniform(&self, register: Register) -> Option<T> {
        let ramp = self.values[register].ramp?;
        ramp.step.is_zero().then_some(ramp.first)
    }

    /// The result of an instruction, if it is a ramp.
    #[inline(always)]
    fn as_ramp(&self, instruction: Instruction, lists: &[List]) -> Option<Ramp<T>> {
        let ramp = |register: Register| self.values[register].ramp;
        match instruction {
            Instruction::AddScaled(rest, atom, factor) => {
                let (rest, atom, factor) = (ramp(rest)?, ramp(atom)?, T::of(factor));
                Some(Ramp::new(
                    rest.first.plus(atom.first, factor),
                    rest.step.plus(atom.step, factor),
                ))
            }
            Instruction::Binary(operation, left, right) => {
                binary_ramp(operation, ramp(left)?, ramp(right)?, self.len - 1)
            }
            Instruction::Logic(operation, left, right) => {
                let decisive = T::of((operation == Operation::Max).into());
                match (self.uniform(left), self.uniform(right)) {
                    (one, other) if one == Some(decisive) || other == Some(decisive) => {
                        Some(Ramp::flat(decisive))
                    }
                    (Some(_), _) => ramp(right),
                    (_, Some(_)) => ramp(left),
                    _ => None,
                }
            }
            Instruction::Select(condition, then, otherwise) => {
                ramp(if self.uniform(condition)?.is_zero() {
                    otherwise
                } else {
                    then
                })
            }
            Instruction::Lookup(list, index) => {
                Some(Ramp::flat(look_up_one(lists[list], self.uniform(index)?)))
            }
        }
    }

    #[inline(always)]
    fn compute(&mut self, instruction: Instruction, lists: &[List], out: &mut [T]) {
        match instruction {
            Instruction::AddScaled(rest, atom, factor) => {
                let ([rest, atom], factor) = (self.operands([rest, atom]), T::of(factor));
                match atom {
                    Operand::Column(_) if factor.is_one() => {
                        combine(rest, atom, out, |rest, atom| rest.wrapping_add(&atom));
                    }
                    _ => combine(rest, atom, out, |rest, atom| rest.plus(atom, factor)),
                }
            }
            Instruction::Binary(operation, left, right)
            | Instruction::Logic(operation, left, right) => {
                if operation == Operation::Remainder
                    && self.len > 2 * VECTOR
                    && let (Some(ramp), Some(divisor)) =
                        (self.values[left].ramp, self.uniform(right))
                    && (1..1 << 30).contains(&divisor.widened())
                {
                    return ramp.write_remainders(divisor, out);
                }
                let (len, [left, right]) = (self.len, self.operands([left, right]));
                binary(operation, left, right, out, len);
            }
            Instruction::Select(condition, then, otherwise) => {
                let chosen = self
                    .uniform(condition)
                    .map(|holds| [then, otherwise][holds.is_zero() as usize]);
                match chosen {
                    Some(chosen) => out.copy_from_slice(&self.values[chosen].column[..out.len()]),
                    None => select(self.operands([condition, then, otherwise]), out),
                }
            }
            Instruction::Lookup(list, index) => {
                if let (List::Numbers(first, items), Some(ramp)) =
                    (lists[list], self.values[index].ramp)
                    && ramp.step.is_one()
                    && let Some(start) = (ramp.first.widened() as usize).checked_sub(first)
                    && let Some(items) = items.get(start..).and_then(|rest| rest.get(..self.len))
                {
                    for (out, &item) in zip(out, items) {
                        *out = T::of(item);
                    }
                    return;
                }
                self.write_out(index);
                let Value {
                    column,
                    changes_in_runs,
                    ..
                } = &self.values[index];
                match *changes_in_runs || self.runs.is_empty() {
                    true => look_up(lists[list], &column[..self.len], out),
                    false => look_up_by_runs(lists[list], column, &self.runs, out),
                }
            }
        }
    }

    #[inline(always)]
    fn operands<const N: usize>(&mut self, registers: [Register; N]) -> [Operand<'_, T>; N] {
        for register in registers {
            if self.uniform(register).is_none() {
                self.write_out(register);
            }
        }
        let mut operands = [Operand::Uniform(T::zero()); N];
        for (operand, register) in zip(&mut operands, registers) {
            *operand = match self.uniform(register) {
                Some(value) => Operand::Uniform(value),
                None => Operand::Column(&self.values[register].column[..self.padded()]),
            };
        }
        operands
    }

    #[inline(always)]
    fn write_out(&mut self, register: Register) {
        let (len, value) = (self.padded(), &mut self.values[register]);
        if let Some(ramp) = value.ramp.filter(|_| value.written < len) {
            ramp.write(value.column.first_lanes(len));
            value.written = len;
        }
    }
}

#[inline(always)]
fn look_up_one<T: Lane>(list: List, index: T) -> T {
    let mut item = [T::zero()];
    look_up(list, &[index], &mut item);
    item[0]
}

/// For `indices` that stay the same along each of the `runs`.
#[inline(always)]
fn look_up_by_runs<T: Lane>(list: List, indices: &[T], runs: &[u32], out: &mut [T]) {
    let mut start = 0;
    for &len in runs {
        let (item, end) = (look_up_one(list, indices[start]), start + len as usize);
        // The next run writes over the excess.
        for lane in (start..end).step_by(16) {
            match out[lane..].first_chunk_mut() {
                Some(lanes) => *lanes = [item; 16],
                None => out[lane..].fill(item),
            }
            keep_vectors_whole();
        }
        start = end;
    }
}

/// An index outside the list gives its last item, which takes no branch.
#[inline(never)]
fn look_up<T: Lane>(list: List, indices: &[T], out: &mut [T]) {
    fn gather<T: Lane, I: Copy>(
        items: &[I],
        first: usize,
        indices: &[T],
        out: &mut [T],
        lane: impl Fn(I) -> T,
    ) {
        let Some(last) = items.len().checked_sub(1) else {
            return;
        };
        for (out, index) in zip(out, indices) {
            *out = lane(items[last.min((index.widened() as u32 as usize).wrapping_sub(first))]);
        }
    }
    match list {
        List::Numbers(first, items) => gather(items, first, indices, out, T::of),
        List::Cells(cells) => gather(cells, 0, indices, out, |cell| {
            T::of(cell.cast_signed().into())
        }),
    }
}
