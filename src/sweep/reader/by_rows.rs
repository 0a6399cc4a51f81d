//! Reading starts that run along the rows of a table, by copying.

use std::ops::Range;

use super::{Run, Visit};
use crate::Result;
use crate::game::term::Interval;
use crate::solver::table::{Plan, Table};
use crate::sweep::axes::{Numbers, PlainHeap};
use crate::sweep::{Sweep, Values};
use crate::value::cell::Value;

/// The starts in a batch.
const BATCH: usize = 2048;
/// So many ended starts take longer to write than it takes to begin a new batch.
const LONG_GAP: usize = 64;

pub struct ByRows {
    /// A start, with the numbers that all starts share.
    state: Numbers,
    /// Each other heap, and the place of its axis among those of the starts.
    varied: Vec<(usize, usize)>,
    along: usize,
    is_descending: bool,
}

impl ByRows {
    /// `None` unless every number of a start is a constant or an axis of its own.
    pub fn new(sweep: &Sweep, plan: &Plan, sides: &[Interval]) -> Option<Self> {
        let (along, split) = (sweep.heap_along()?, sweep.set_axes());
        let Values::Range(_, step @ (1 | -1), _) = sweep.last_values() else {
            return None;
        };
        let heaps = sweep.plain_heaps().filter(|_| plan.has_rows_along(along))?;
        let mut varied = Vec::new();
        for (number, side) in sides.iter().enumerate() {
            match heaps.get(number).and_then(|heap: &PlainHeap| heap.axis()) {
                _ if number == along || side.only().is_some() => {}
                Some(axis) if axis >= split => varied.push((number, axis - split)),
                _ => return None,
            }
        }
        let state = sides.iter().map(|side| side.low).collect();
        Some(Self {
            state,
            varied,
            along,
            is_descending: step < 0,
        })
    }

    /// Long stretches of ended starts are left out.
    pub fn read<V: Value>(
        &self,
        sweep: &Sweep,
        table: &Table<V>,
        cells: Range<usize>,
        visit: Visit,
    ) -> Result<()> {
        let (axes, last) = (&sweep.axes[sweep.set_axes()..], sweep.last_values());
        let mut codes = vec![0; BATCH.min(cells.len())];
        let mut degrees = vec![0; if table.has_degrees() { codes.len() } else { 0 }];
        // The batch holds the starts `held`, and the present run begins at `at`.
        let (mut state, mut held, mut at) = (self.state.clone(), 0..0, 0);
        sweep.each_run(cells, |run: Run| {
            for &(heap, axis) in &self.varied {
                state[heap] = axes[axis].values.at(run.outer[axis]).into();
            }
            let len = run.along.len();
            state[self.along] = last.at(run.along.start).into();
            let stretch = table.stretch(run.set, &state, self.is_descending, len);
            let skips = stretch.live.is_empty() || len - stretch.live.len() >= LONG_GAP;
            let mut lanes = if skips { stretch.live.clone() } else { 0..len };
            while !lanes.is_empty() {
                if held.end != at + lanes.start || held.len() == codes.len() {
                    visit(
                        held.start,
                        &codes[..held.len()],
                        degrees.get(..held.len()).unwrap_or_default(),
                    )?;
                    held = at + lanes.start..at + lanes.start;
                }
                let free = held.len()..codes.len().min(held.len() + lanes.len());
                table.copy(&stretch, lanes.start, false, &mut codes[free.clone()]);
                if let Some(degrees) = degrees.get_mut(free.clone()) {
                    table.copy(&stretch, lanes.start, true, degrees);
                }
                (lanes.start, held.end) = (lanes.start + free.len(), held.end + free.len());
            }
            at += len;
            Ok(())
        })?;
        visit(
            held.start,
            &codes[..held.len()],
            degrees.get(..held.len()).unwrap_or_default(),
        )
    }
}
