//! How the states of a box are ordered, so that every move leads to an earlier one.
//!
//! A *coordinate* counts from the side of the box where the game ends. A *row* is the positions
//! that differ in the last coordinate alone, and a *plane* is one combination of the variables.
//! Positions are solved row by row, and each in all its planes. The planes have a [`Layout`]:
//!
//! ```text
//! apart         │ sentinels │ plane 0: row 0, row 1, … │ plane 1: row 0, row 1, … │
//! side by side  │ sentinels │ row 0: position 0: plane 0, plane 1 │ position 1: … │ row 1: … │
//! ```

use std::iter::zip;

use crate::game::facts::{Extent, Order, Side};
use crate::game::lowering::Row;
use crate::game::term::{Interval, Term, Terms};
use crate::notation::Heap;

/// One coordinate.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Which number of a state it follows; `None` for the total of the heaps.
    pub number: Option<usize>,
    pub side: Side,
}

impl Axis {
    pub fn len(self) -> u128 {
        self.side.range.count()
    }

    pub fn coordinates(self) -> Interval {
        Interval::new(0, self.side.range.high.saturating_sub(self.side.range.low))
    }

    /// The coordinates of those of some `numbers` that lie on it: the first, and one past the last.
    pub fn coordinates_of(self, numbers: Interval) -> [u32; 2] {
        let (origin, step) = self.origin();
        let [one, other] = [numbers.low, numbers.high].map(|number| (number - origin) * step);
        [one.min(other), one.max(other) + 1].map(|bound| bound.clamp(0, self.len() as Heap) as u32)
    }

    /// The coordinate of a number, which may lie outside the box.
    pub fn coordinate_of(self, number: Heap) -> Heap {
        match self.side.grows {
            true => self.side.range.high.saturating_sub(number),
            false => number.saturating_sub(self.side.range.low),
        }
    }

    pub fn number_of(self, coordinate: u32) -> Heap {
        let (origin, step) = self.origin();
        origin + Heap::from(coordinate) * step
    }

    /// The number at coordinate 0, and its change for each step.
    fn origin(self) -> (Heap, Heap) {
        match self.side.grows {
            true => (self.side.range.high, -1),
            false => (self.side.range.low, 1),
        }
    }

    fn number_at(self, terms: &mut Terms, coordinate: Term) -> Term {
        let (origin, step) = self.origin();
        terms.affine(origin, coordinate, step)
    }
}

/// How the planes lie among the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// A row of one plane is a run of cells, which can be [guessed](super::guess).
    Apart,
    SideBySide,
    /// Side by side, with spare cells to fill a [vector](super::vectors).
    InVectors,
}

#[derive(Clone, Debug)]
pub struct Region {
    pub heaps: usize,
    /// As many as there are heaps. The last runs along a row.
    pub axes: Vec<Axis>,
    /// The variables' slots, from the one that changes slowest from plane to plane.
    pub slots: Vec<Axis>,
    /// Whether every move from a state of the box is sure to stay in it, or end the game.
    pub is_closed: bool,
    /// Whether rows that differ in the order of their coordinates share their cells.
    pub shares_rows: bool,
    pub layout: Layout,
}

impl Region {
    pub fn new(extent: &Extent, heaps: usize, along: Option<usize>) -> Self {
        let mut axes: Vec<_> = (extent.sides.iter().enumerate())
            .map(|(number, &side)| Axis {
                number: Some(number),
                side,
            })
            .collect();
        // A pass changes variables alone, so the one that it counts up has to decide the order.
        let mut slots = axes.split_off(heaps);
        slots.sort_by_key(|slot| !slot.side.grows);
        match &extent.order {
            Order::Any | Order::Cyclic => {
                let longest = (0..heaps).max_by_key(|&heap| axes[heap].len()).unwrap_or(0);
                let preferred = along.unwrap_or(heaps - 1);
                let is_far_longer = axes[longest].len() / 4 > axes[preferred].len();
                axes.swap(if is_far_longer { longest } else { preferred }, heaps - 1);
            }
            Order::Heaps(order) => axes = order.iter().map(|&heap| axes[heap]).collect(),
            // The last heap is what the others leave of the total. Positions at which that would
            // be negative must come first in their row, where they can be left out.
            &Order::Total(side) => {
                axes[heaps - 1] = Axis { number: None, side };
                axes.rotate_right(1);
                axes[heaps - 1].side.grows = true;
            }
        }
        Self {
            heaps,
            axes,
            slots,
            is_closed: extent.is_proven,
            shares_rows: false,
            layout: Layout::SideBySide,
        }
    }

    /// The axes that tell the rows apart.
    pub fn leading(&self) -> &[Axis] {
        &self.axes[..self.heaps - 1]
    }

    pub fn last(&self) -> Axis {
        self.axes[self.heaps - 1]
    }

    pub fn rows(&self) -> u128 {
        size(self.leading())
    }

    pub fn planes(&self) -> u128 {
        size(&self.slots)
    }

    /// The cells from one position to the next.
    pub fn position_stride(&self) -> usize {
        match self.layout {
            Layout::Apart => 1,
            _ => self.cells_per_position() as usize,
        }
    }

    pub fn cells_per_position(&self) -> u128 {
        match self.layout {
            Layout::InVectors => self.planes().next_power_of_two().max(4),
            _ => self.planes(),
        }
    }

    /// The cells of the whole box.
    pub fn cells(&self) -> u128 {
        size(&self.axes).saturating_mul(self.cells_per_position())
    }

    /// The state at some `coordinates`, in one `plane`.
    pub fn state_at(&self, terms: &mut Terms, coordinates: &[Term], plane: Term) -> Row {
        let mut state = Row::from_elem(Term::ZERO, self.heaps + self.slots.len());
        for (axis, &coordinate) in zip(&self.axes, coordinates).rev() {
            let value = axis.number_at(terms, coordinate);
            match axis.number {
                Some(heap) => state[heap] = value,
                None => {
                    let others = state[..self.heaps - 1].iter();
                    state[self.heaps - 1] =
                        others.fold(value, |left, &heap| terms.subtract(left, heap));
                }
            }
        }
        let mut rest = plane;
        for slot in self.slots.iter().rev() {
            let len = terms.constant(slot.len() as Heap);
            let coordinate = terms.remainder(rest, len);
            rest = terms.divide(rest, len);
            state[slot.number.unwrap_or_default()] = slot.number_at(terms, coordinate);
        }
        state
    }

    /// The place of `state` among the combinations of some `axes`, and the condition that it lies
    /// on them.
    pub fn place(&self, terms: &mut Terms, axes: &[Axis], state: &[Term]) -> (Term, Term) {
        let (mut place, mut is_inside) = (Term::ZERO, Term::ONE);
        for axis in axes {
            let number = match axis.number {
                Some(number) => state[number],
                None => {
                    (state[..self.heaps].iter()).fold(Term::ZERO, |sum, &heap| terms.add(sum, heap))
                }
            };
            let (origin, step) = axis.origin();
            let coordinate = terms.affine(-origin * step, number, step);
            place = terms.add_scaled(coordinate, place, axis.len() as Heap);
            if !self.is_closed {
                let fits = terms.lies_in(coordinate, axis.coordinates());
                is_inside = terms.min(is_inside, fits);
            }
        }
        (place, is_inside)
    }

    /// The plain twin of [`place`](Self::place).
    pub fn place_of(&self, axes: &[Axis], state: &[Heap]) -> Option<usize> {
        axes.iter().try_fold(0, |place, axis| {
            let number = match axis.number {
                Some(number) => state[number],
                None => {
                    (state[..self.heaps].iter()).try_fold(0, |sum, &heap| heap.checked_add(sum))?
                }
            };
            let (origin, _) = axis.origin();
            (axis.side.range.contains(number))
                .then(|| place * axis.len() as usize + number.abs_diff(origin) as usize)
        })
    }
}

fn size(axes: &[Axis]) -> u128 {
    (axes.iter()).fold(1, |size, axis| size.saturating_mul(axis.len()))
}
