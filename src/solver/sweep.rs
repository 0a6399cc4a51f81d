//! What a sweep can answer. Each answer fills arrays that start out as zeros.

use std::iter::once;

use itertools::izip;
use smallvec::SmallVec;

use super::acyclic::{Numbering, all_targets};
use super::bounds::NO_HORIZON;
use super::graph::WON;
use super::grid::Starts;
use super::paths::{Longest, Play};
use super::settle::within;
use super::table::Table;
use super::{Solver, StrategyGraph, Sweep, Vertex};
use crate::outcome::Outcome;
use crate::rules::{Heap, Meter, Query, describe};
use crate::{Color, Error, Job, Result};

/// The figures of a summary before the trajectory's start, which has one for each heap.
pub const FIGURES: usize = 4;

/// The label of each start.
pub struct Labels<'a> {
    /// As [`Color`] numbers them.
    pub colors: &'a mut [i8],
    /// The k of Wk or Lk, and -1 where there is no colour.
    pub depths: &'a mut [i32],
    /// 1 for a draw or an undecided start. Without a colour and with 0, the game has ended.
    pub open: &'a mut [i8],
}

impl Labels<'_> {
    #[inline]
    fn set(&mut self, index: usize, outcome: Option<Outcome>) {
        match outcome.filter(|&outcome| outcome != Outcome::DRAW) {
            Some(outcome) => {
                self.colors[index] = outcome.color() as i8;
                self.depths[index] = outcome.depth() as i32;
            }
            None => (self.depths[index], self.open[index]) = (-1, 1),
        }
    }

    fn set_ended(&mut self, index: usize) {
        self.depths[index] = -1;
    }
}

fn has_ended(solver: &Solver, state: &[Heap], meter: &mut Meter) -> Result<bool> {
    Ok(solver.rules().ending(state, meter)?.is_some())
}

impl Sweep<'_> {
    /// The length of one set's part of an array that has been allocated.
    fn stride(&self) -> usize {
        (self.starts() as usize).max(1)
    }

    /// Labels every start.
    pub fn analyze(&self, job: &Job, labels: Labels) -> Result<()> {
        let Labels {
            colors,
            depths,
            open,
        } = labels;
        let (bytes, stride) = (6 * colors.len(), self.stride());
        let parts = izip!(
            colors.chunks_mut(stride),
            depths.chunks_mut(stride),
            open.chunks_mut(stride)
        );
        let parts = parts.map(|(colors, depths, open)| Labels {
            colors,
            depths,
            open,
        });
        self.run(job, 0, parts, bytes, |labels, solver, starts, meter| {
            solver.make_table_if_due(meter)?;
            if let (Some(table), Some((heap, sizes))) = (&solver.table, starts.run()) {
                let mut index = 0;
                return starts.walk(true, meter, |state, _, meter| {
                    let mut label = |outcome| {
                        match outcome {
                            Some(outcome) => labels.set(index, within(outcome, solver.horizon)),
                            None => labels.set_ended(index),
                        }
                        index += 1;
                    };
                    if heap + 1 == state.len() {
                        sizes.iter().copied().map(table.row(state)).for_each(label);
                    } else {
                        for &size in sizes {
                            state[heap] = size.into();
                            label(table.get(state));
                        }
                    }
                    meter.spend_freely(sizes.len() as u64 / 4)
                });
            }
            starts.each(meter, |index, state, _, meter| {
                match has_ended(solver, state, meter)? {
                    true => labels.set_ended(index),
                    false => labels.set(index, solver.outcome(state, meter)?),
                }
                Ok(())
            })
        })
    }

    /// Marks the starts at which `query` holds and the game has not ended.
    pub fn find(&self, job: &Job, query: &Query, found: &mut [bool]) -> Result<()> {
        let (slots, heaps) = (self.slots(query.unknowns())?, self.start.heaps());
        let bytes = found.len();
        self.run(
            job,
            0,
            found.chunks_mut(self.stride()),
            bytes,
            |found, solver, starts, meter| {
                starts.each(meter, |index, state, values, meter| {
                    found[index] = !has_ended(solver, state, meter)?
                        && query.holds(state, heaps, &slots.pick(values), solver, meter)?;
                    Ok(())
                })
            },
        )
    }

    /// The Grundy value of every start.
    pub fn grundy(&self, job: &Job, values: &mut [i64]) -> Result<()> {
        let undefined = |why: &str| Error::Rule(format!("this game has no Grundy values: {why}"));
        let bytes = size_of_val(values);
        self.run(
            job,
            0,
            values.chunks_mut(self.stride()),
            bytes,
            |values, solver, starts, meter| {
                if let Some(why) = solver.rules().why_no_grundy() {
                    return Err(undefined(why));
                }
                let (graph, mut grundy) = (&mut solver.graph, Numbering::grundy());
                starts.each(meter, |index, state, _, meter| {
                    let start = graph.id(state, meter)?;
                    let value =
                        grundy.number(start, |id, list| all_targets(graph, id, list, meter))?;
                    values[index] = value
                        .ok_or_else(|| undefined("its moves form a cycle"))?
                        .into();
                    Ok(())
                })
            },
        )
    }

    /// A row for each set from `first` on: the starts of each colour, the moves that Petya's
    /// keep, the trajectory's length (-1 if there is none), and each heap of its start.
    pub fn summarize(&self, job: &Job, first: u128, rows: &mut [i64]) -> Result<()> {
        let bytes = size_of_val(rows);
        let rows = rows.chunks_mut(FIGURES + self.start.heaps());
        self.run(job, first, rows, bytes, |row, solver, starts, meter| {
            let region = solver.due_region().filter(|_| solver.horizon == NO_HORIZON);
            let table = region.map(|region| Table::solve(region.clone(), 0, meter));
            match table.transpose()?.flatten() {
                Some(table) => summarize_table(&table, starts, meter)?.write(row),
                None => summarize_graph(solver, starts, meter)?.write(row),
            }
        })
    }

    /// The longest path in the strategy graph of the first set, of several the first in order.
    /// There is none if the graph has a cycle or an undecided start.
    pub fn trajectory(&self, job: &Job) -> Result<Option<Vec<Vertex>>> {
        self.of_first_set(job, |solver, starts, meter| {
            let mut longest = Longest::default();
            starts.each(meter, |_, state, _, meter| {
                let start = solver.graph.id(state, meter)?;
                solver.extend(&mut longest, start, meter)
            })?;
            solver.trajectory(&longest, meter)
        })
    }

    /// The strategy graph of the first set.
    pub fn strategy_graph(&self, job: &Job) -> Result<StrategyGraph> {
        self.of_first_set(job, |solver, starts, meter| {
            let mut ids = Vec::new();
            starts.each(meter, |_, state, _, meter| {
                ids.extend(Some(solver.graph.id(state, meter)?).filter(|&id| id > WON));
                Ok(())
            })?;
            solver.strategy_graph(&ids, meter)
        })
    }

    fn of_first_set<T: Default + Send>(
        &self,
        job: &Job,
        work: impl Fn(&mut Solver, &mut Starts, &mut Meter) -> Result<T> + Sync,
    ) -> Result<T> {
        let mut result = T::default();
        if self.sets() > 0 {
            self.run(
                job,
                0,
                once(&mut result),
                0,
                |result, solver, starts, meter| {
                    work(solver, starts, meter).map(|found| **result = found)
                },
            )?;
        }
        Ok(result)
    }
}

#[derive(Default)]
struct Summary {
    petya_count: i64,
    vanya_count: i64,
    degree_sum: i64,
    trajectory_length: Option<u32>,
    trajectory_start: SmallVec<[Heap; 4]>,
}

impl Summary {
    fn write(self, row: &mut [i64]) -> Result<()> {
        let length = self.trajectory_length.map_or(-1, i64::from);
        row[..FIGURES].copy_from_slice(&[
            self.petya_count,
            self.vanya_count,
            self.degree_sum,
            length,
        ]);
        for (figure, &heap) in row[FIGURES..].iter_mut().zip(&self.trajectory_start) {
            *figure = heap.try_into().map_err(|_| {
                let start = describe(&self.trajectory_start);
                Error::Limit(format!(
                    "the start {start} does not fit in a summary's 64 bits"
                ))
            })?;
        }
        Ok(())
    }
}

fn summarize_graph(solver: &mut Solver, starts: &mut Starts, meter: &mut Meter) -> Result<Summary> {
    let (mut summary, mut longest) = (Summary::default(), Longest::default());
    starts.each(meter, |_, state, _, meter| {
        let start = solver.graph.id(state, meter)?;
        if start <= WON {
            return Ok(());
        }
        match solver
            .settle(start, solver.horizon, meter)?
            .map(Outcome::color)
        {
            Some(Color::Petya) => {
                summary.petya_count += 1;
                summary.degree_sum += solver.kept(start, meter)?.len() as i64;
            }
            Some(Color::Vanya) => summary.vanya_count += 1,
            _ => {}
        }
        solver.extend(&mut longest, start, meter)
    })?;
    summary.trajectory_length = longest.length;
    if let (Some(_), Some(&start)) = (longest.length, longest.starts.first()) {
        summary.trajectory_start = solver.graph.position(start).into();
    }
    Ok(summary)
}

fn summarize_table(table: &Table<Play>, starts: &mut Starts, meter: &mut Meter) -> Result<Summary> {
    let (mut summary, mut length, mut kept) = (Summary::default(), 1, Vec::new());
    starts.each(meter, |_, state, _, meter| {
        let Some(play) = table.get(state) else {
            return Ok(());
        };
        if play.length() > length || (play.length() == length && *state < *summary.trajectory_start)
        {
            (length, summary.trajectory_start) = (play.length(), state[..].into());
        }
        if play.is_loss() {
            summary.vanya_count += 1;
            return Ok(());
        }
        kept.clear();
        // Every move that ends the game leads to the one vertex `Win`.
        table.each_move(state, |after, target| {
            kept.extend(
                after
                    .is_loss()
                    .then_some((after.length() > 1).then_some(target)),
            );
        });
        meter.spend_freely(kept.len() as u64)?;
        kept.sort_unstable();
        kept.dedup();
        summary.petya_count += 1;
        summary.degree_sum += kept.len() as i64;
        Ok(())
    })?;
    summary.trajectory_length = Some(length);
    Ok(summary)
}
