//! Running a loop of moves position by position. Its turns become the lanes of a batch of their own.

use std::iter::zip;
use std::ops::Range;

use super::successors::Loop;
use crate::runtime::{TryGrow, WorkCounter};
use crate::solver::columns::{Batch, List, Machine, Program};
use crate::{Result, message};

/// For each lane of a batch, the indices of the cells that the moves of one loop lead to.
pub struct Lists<'s> {
    levels: Vec<Level<'s>>,
    /// Those of all lanes, and where those of each lane lie.
    pub cells: Vec<i32>,
    pub spans: Vec<Range<usize>>,
    lanes_alike: usize,
    /// The most turns among lanes that are alike, at the first of them, and 0 at the others.
    longest: Vec<i32>,
}

/// The turns of one loop. Its machine counts those of the next, or gives the cells.
struct Level<'s> {
    machine: Machine<'s>,
    batch: Batch,
    inputs: Vec<i64>,
}

impl<'s> Lists<'s> {
    /// For a loop whose programs take so many `inputs` beside the turns.
    pub fn new(moves: &'s Loop, inputs: usize) -> Self {
        let level = |(depth, program): (usize, &'s Program)| Level {
            machine: Machine::new(program),
            batch: Batch::new(inputs + depth, inputs + depth - 1, program.lanes()),
            inputs: Vec::new(),
        };
        Self {
            levels: zip(1.., &moves.programs[1..]).map(level).collect(),
            cells: Vec::new(),
            spans: Vec::new(),
            lanes_alike: moves.lanes_alike,
            longest: Vec::new(),
        }
    }

    /// Lists the moves of a `batch`, in whose lanes the outermost loop has these `counts` of turns.
    pub fn run(
        &mut self,
        batch: &Batch,
        counts: &[i32],
        lists: &[List],
        work: &mut WorkCounter,
    ) -> Result<()> {
        self.cells.clear();
        self.spans.clear();
        let cells = &mut self.cells;
        let mut keep = |found: &[i32]| {
            if cells.len() + found.len() > cells.capacity() {
                work.afford(
                    8 * cells.len() as u64,
                    message!("what.moves_of_any_position"),
                )?;
            }
            cells.try_extend_from_slice(found)?;
            work.spend_freely(found.len() as u64 / 16)
        };
        if let [level] = &mut self.levels[..] {
            let counts = match self.lanes_alike {
                1 => {
                    self.spans.extend(counts.iter().scan(0, |end, &count| {
                        Some(std::mem::replace(end, *end + count as usize)..*end)
                    }));
                    counts
                }
                alike => {
                    share_lists(batch, counts, alike, &mut self.spans, &mut self.longest);
                    &self.longest
                }
            };
            return expand(std::slice::from_mut(level), batch, counts, lists, &mut keep);
        }
        // Nested loops take one position at a time, since only then is its share of the cells known.
        let mut single = Batch::new(batch.width(), 0, 1);
        let (mut counts, mut total) = (counts.iter(), 0);
        for (inputs, len) in batch.runs() {
            single.add(inputs, len as u64, &mut |position| {
                let (count, start) = (std::slice::from_ref(counts.next().unwrap_or(&0)), total);
                expand(&mut self.levels, position, count, lists, &mut |found| {
                    total += found.len();
                    keep(found)
                })?;
                self.spans.push(start..total);
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Gives each lane a beginning of the longest list among the lanes of its position.
fn share_lists(
    batch: &Batch,
    mut counts: &[i32],
    lanes_per_position: usize,
    spans: &mut Vec<Range<usize>>,
    longest: &mut Vec<i32>,
) {
    longest.clear();
    let mut start = 0;
    for (inputs, len) in batch.runs() {
        let (mut lane, end) = (inputs[0] as usize, inputs[0] as usize + len);
        while lane < end {
            let alike;
            (alike, counts) =
                counts.split_at((lane + 1).next_multiple_of(lanes_per_position).min(end) - lane);
            let most = alike.iter().copied().max().unwrap_or(0);
            spans.extend(alike.iter().map(|&count| start..start + count as usize));
            longest.push(most);
            longest.resize(spans.len(), 0);
            (lane, start) = (lane + alike.len(), start + most as usize);
        }
    }
}

/// Runs the first of `levels` for as many turns in each lane of `outer` as `counts` says.
fn expand(
    levels: &mut [Level],
    outer: &Batch,
    counts: &[i32],
    lists: &[List],
    keep: &mut dyn FnMut(&[i32]) -> Result<()>,
) -> Result<()> {
    let Some((
        Level {
            machine,
            batch,
            inputs,
        },
        inner,
    )) = levels.split_first_mut()
    else {
        return keep(counts);
    };
    let mut process = |batch: &Batch| {
        machine.run(batch, lists);
        expand(inner, batch, machine.output(0), lists, keep)
    };
    let mut counts = counts.iter();
    for (first, len) in outer.runs() {
        inputs.clear();
        inputs.extend(first.iter().chain([&0]));
        for &count in counts.by_ref().take(len) {
            if count > 0 {
                batch.add(inputs, count as u64, &mut process)?;
            }
            inputs[outer.counting()] += 1;
        }
    }
    batch.flush(&mut process)
}
