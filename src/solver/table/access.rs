//! The cells of a table while it is solved, by one thread or by several.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use zerocopy::FromBytes;

use super::SENTINELS;
use crate::value::cell::{UNKNOWN, UNSOLVED};

pub enum Access<'a> {
    /// Plain numbers can be read and written in vectors.
    Alone {
        cells: &'a mut [u32],
        degrees: &'a mut [u32],
    },
    Shared(Cells<'a>),
}

impl Access<'_> {
    /// For reading and writing one cell at a time.
    pub fn cells(&mut self) -> Cells<'_> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        match self {
            Self::Alone { cells, degrees } => Cells::new(cells, degrees, &NEVER),
            Self::Shared(cells) => *cells,
        }
    }

    pub fn get(&self, index: i32) -> u32 {
        match self {
            Self::Alone { cells, .. } => cells[index.cast_unsigned() as usize],
            Self::Shared(cells) => cells.get(index),
        }
    }

    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Shared(_))
    }

    /// The cells of a table that is not shared.
    pub fn plain(&mut self) -> &mut [u32] {
        match self {
            Self::Alone { cells, .. } => cells,
            Self::Shared(_) => &mut [],
        }
    }
}

/// The cells and their degrees, as threads share them.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub all: &'a [AtomicU32],
    pub degrees: &'a [AtomicU32],
    /// Set when a thread gives up, so that no other waits for its cells.
    has_stopped: &'a AtomicBool,
}

impl<'a> Cells<'a> {
    pub fn new(cells: &'a mut [u32], degrees: &'a mut [u32], has_stopped: &'a AtomicBool) -> Self {
        let shared = |numbers: &'a mut [u32]| -> &'a [AtomicU32] {
            <[AtomicU32]>::mut_from_bytes(bytemuck::cast_slice_mut(numbers))
                .expect("atomics are laid out as plain numbers")
        };
        Self {
            all: shared(cells),
            degrees: shared(degrees),
            has_stopped,
        }
    }

    #[inline(always)]
    pub fn get(self, index: i32) -> u32 {
        self.all[index.cast_unsigned() as usize].load(Relaxed)
    }

    #[inline(always)]
    pub fn get_four(self, [a, b, c, d]: [i32; 4]) -> [u32; 4] {
        [self.get(a), self.get(b), self.get(c), self.get(d)]
    }

    /// The cells from `shift` on.
    pub fn shifted(self, shift: usize) -> Self {
        Self {
            all: &self.all[shift..],
            ..self
        }
    }

    #[inline(never)]
    pub fn gather(self, column: &[i32], cells: &mut [u32]) {
        std::iter::zip(cells, column).for_each(|(cell, &index)| *cell = self.get(index));
    }

    /// The cell at `index`, once it is solved.
    #[inline(always)]
    pub fn wait_for(self, index: usize) -> u32 {
        match self.all[index].load(Relaxed) {
            UNSOLVED => self.wait_long_for(index),
            cell => cell,
        }
    }

    #[cold]
    fn wait_long_for(self, index: usize) -> u32 {
        for tries in 0_u64.. {
            match self.all[index].load(Relaxed) {
                UNSOLVED if self.has_stopped.load(Relaxed) => break,
                UNSOLVED if tries < 200 => std::hint::spin_loop(),
                UNSOLVED => std::thread::yield_now(),
                cell => return cell,
            }
        }
        UNKNOWN
    }
}

/// Where the cells of a batch lie.
#[derive(Clone, Copy)]
pub struct Place {
    /// The cell of the first lane, in the first plane.
    pub first: usize,
    pub planes: usize,
    /// The cells from one lane to the next, and from one plane to the next.
    pub lane_stride: usize,
    pub plane_stride: usize,
}

impl Place {
    #[inline(always)]
    pub fn index(self, lane: usize, plane: usize) -> usize {
        self.first + lane * self.lane_stride + plane * self.plane_stride
    }

    /// Whether the cell at `index` is solved before that of a `lane` in a `plane`. It is not for
    /// planes that lie side by side.
    pub fn precedes(self, index: usize, lane: usize, plane: usize) -> bool {
        if self.planes == 1 || index < SENTINELS {
            return index < self.first + lane;
        }
        let its_plane = (index - SENTINELS) / self.plane_stride;
        (index - its_plane * self.plane_stride, its_plane) < (self.first + lane, plane)
    }
}
