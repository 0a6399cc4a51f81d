//! The winner, and the longest path of the strategy graph.

use fearless_simd::prelude::*;

use super::cell::Ranked;

/// ```text
///   top bit          other bits
/// ┌────────────────┬──────────────────────────────────────────────────┐
/// │ the mover wins │ the vertices of the longest path, bits inverted  │
/// └────────────────┴──────────────────────────────────────────────────┘
/// ```
///
/// The least successor is then a lost one if there is one, and of those the one with the longest
/// path: just the move that the longest path takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play(u32);

const WIN: u32 = 1 << 31;

impl Play {
    /// In vertices, the last one included.
    pub fn length(self) -> u32 {
        !(self.0 | WIN)
    }
}

impl Ranked for Play {
    const ENDINGS: [u32; 2] = [!1 ^ WIN, !1];
    const IMMEDIATE_WIN: u32 = !2;

    #[inline(always)]
    fn from_cell(cell: u32) -> Self {
        Self(cell)
    }

    #[inline(always)]
    fn before(best: u32) -> u32 {
        best.wrapping_add(WIN - 1)
    }

    #[inline(always)]
    fn each_before<S: Simd, P: SimdInt<S, Element = u32>>(best: P) -> P {
        best + (WIN - 1)
    }
}
