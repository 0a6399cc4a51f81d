//! The moves of a table, compiled to programs that give their [targets](super::targets).

use super::{Indexer, Sentinel};
use crate::game::lowering::{Lowering, Row};
use crate::game::term::{Slope, Term};
use crate::solver::columns::{Batch, Program};

/// The moves of one plane, by their numbers among the columns and among the loops.
#[derive(Default)]
pub struct PlaneMoves {
    /// Each with its [shift](Indexer::target).
    pub columns: Vec<(usize, usize)>,
    pub loops: Vec<usize>,
}

/// Some of the planes that have moves of their own, with a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Planes(u64);

impl Planes {
    pub const MOST: u128 = u64::BITS as u128;

    #[inline(always)]
    pub fn has(self, plane: usize) -> bool {
        self.0 >> plane & 1 == 1
    }
}

pub struct Loop {
    /// One for each depth, which counts its turns, and then one that gives the cell.
    pub programs: Vec<Program>,
    /// How many lanes in a row differ only in the number of turns. They share one list.
    pub lanes_alike: usize,
    pub users: Planes,
}

#[derive(Default)]
pub struct Successors {
    pub planes: Vec<PlaneMoves>,
    /// For each move that is written out, the planes that have it.
    pub columns: Vec<Planes>,
    /// The column whose move mostly leads to the cell just before. Two more outputs follow the
    /// columns then: 0 where it does and -1 elsewhere, and the column without those lanes.
    pub neighbour: Option<usize>,
    /// Whether no rule can fail at these states or right after them.
    pub is_faultless: bool,
    /// Whether a move, like a pass, may lead to another plane of the same position.
    pub keeps_heaps: bool,
    /// Gives the columns.
    pub program: Program,
    pub loops: Vec<Loop>,
    pub inputs: usize,
}

impl Successors {
    /// For one state in each plane. Planes share the moves that they have in common.
    /// `previous` is the index of the cell before a position's own, if moves there are to be split off.
    /// `lanes_plane` is the plane of a lane, if lanes are cells.
    pub fn compile(
        lowering: &mut Lowering,
        indexer: &Indexer,
        states: &[Row],
        previous: Option<Term>,
        lanes_plane: Option<Term>,
    ) -> Option<Self> {
        let (mut columns, mut loops) = (Numbered::default(), Numbered::default());
        let (mut planes, mut is_faultless) = (Vec::new(), true);
        let (mut to_neighbour, mut keeps_heaps) = (None, false);
        for (plane, state) in states.iter().enumerate() {
            let mut targets = Vec::new();
            for transition in lowering.moves(state)? {
                let (target, shift) = indexer.target(lowering, &transition)?;
                if transition.loops.is_empty()
                    && indexer.are_neighbours(&mut lowering.terms, state, &transition.next)
                {
                    to_neighbour = previous.map(|previous| (target, previous));
                }
                keeps_heaps |= !transition.changes_a_heap;
                targets.push((target, shift, transition.loops));
            }
            // A fault is one more move, which leads to an unknown value.
            for (loops, fault) in lowering.take_faults() {
                let terms = &mut lowering.terms;
                let [unknown, no_move] =
                    [Sentinel::Unknown, Sentinel::NoMove].map(|one| one.term(terms));
                targets.push((terms.select(fault, unknown, no_move), 0, loops));
                is_faultless = false;
            }
            targets.sort_unstable();
            targets.dedup();
            let mut moves = PlaneMoves::default();
            for (target, shift, mut counts) in targets {
                if counts.is_empty() {
                    moves.columns.push((columns.number(target, plane), shift));
                } else {
                    counts.push(target);
                    moves.loops.push(loops.number(counts, plane));
                }
            }
            planes.push(moves);
        }
        let mut neighbour = None;
        if let Some((target, previous)) = to_neighbour {
            neighbour = Some(columns.number(target, 0));
            let terms = &mut lowering.terms;
            let is_elsewhere = terms.differ_as_indices(target, previous);
            columns.items.extend([
                terms.affine(0, is_elsewhere, -1),
                terms.select(is_elsewhere, target, Term::ZERO),
            ]);
        }
        let terms = lowering.is_exact().then_some(&lowering.terms)?;
        let by_plane = lanes_plane.map(|plane| terms.slopes(plane));
        let compile_loop = |(outputs, users): (&Row, Planes)| {
            let lanes_alike = match (&by_plane, &outputs[..]) {
                (Some(slopes), [_, target]) if slopes[target.index()] == Slope::Flat => {
                    indexer.region.planes() as usize
                }
                _ => 1,
            };
            let programs = outputs
                .iter()
                .map(|&output| Program::compile(terms, &[output]));
            programs.collect::<Option<_>>().map(|programs| Loop {
                programs,
                lanes_alike,
                users,
            })
        };
        Some(Self {
            planes,
            neighbour,
            keeps_heaps,
            is_faultless,
            program: Program::compile(terms, &columns.items)?,
            columns: columns.users,
            loops: std::iter::zip(&loops.items, loops.users)
                .map(compile_loop)
                .collect::<Option<_>>()?,
            inputs: terms.inputs().len(),
        })
    }

    /// Whether the lanes of a position share the list of every loop, so that those cost little.
    pub fn shares_lists(&self) -> bool {
        self.has_loops() && self.loops.iter().all(|one| one.lanes_alike > 1)
    }

    /// Whether the moves of a batch can be at most so many columns, if its loops have few turns.
    pub fn may_be_columns(&self, max_columns: usize) -> bool {
        let is_plain = |one: &Loop| one.programs.len() == 2 && one.lanes_alike == 1;
        self.columns.len() <= max_columns && self.loops.iter().all(is_plain)
    }

    pub fn has_loops(&self) -> bool {
        !self.loops.is_empty()
    }

    /// A batch for positions of about so many `moves`, whose cells then stay in the cache.
    pub fn batch(&self, moves: u128) -> Batch {
        const LISTED: u128 = 1 << 15;
        let lanes = match self.has_loops() && !self.shares_lists() {
            true => (LISTED / moves.max(1)).max(1) as usize,
            false => usize::MAX,
        };
        Batch::new(self.inputs, 0, self.program.lanes().min(lanes))
    }
}

/// Distinct moves, each with a number and the planes that have it.
#[derive(Default)]
struct Numbered<T> {
    items: Vec<T>,
    users: Vec<Planes>,
    numbers: rustc_hash::FxHashMap<T, usize>,
}

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    fn number(&mut self, item: T, plane: usize) -> usize {
        let number = *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.users.push(Planes::default());
            self.items.len() - 1
        });
        self.users[number].0 |= 1 << plane;
        number
    }
}
