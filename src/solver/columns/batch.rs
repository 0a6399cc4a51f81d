//! The inputs of a program, for many *lanes* at once.

use std::ops::Range;

use crate::Result;

/// A run this long gets a batch to itself, in which most values stay arithmetic progressions.
const LONG_RUN: u64 = 192;

/// Runs of lanes. Along a run one input counts up, and the others stay the same.
///
/// ```text
///            run of 3      run of 2
/// counting │ 5  6  7   │   4  5   │
/// other    │ 1  1  1   │   2  2   │
/// ```
pub struct Batch {
    width: usize,
    counting: usize,
    capacity: usize,
    /// The inputs of each run's first lane.
    firsts: Vec<i64>,
    lens: Vec<u32>,
    len: usize,
}

impl Batch {
    /// An empty batch for at most `capacity` lanes of `width` inputs.
    pub fn new(width: usize, counting: usize, capacity: usize) -> Self {
        Self {
            width,
            counting,
            capacity,
            firsts: Vec::new(),
            lens: Vec::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn counting(&self) -> usize {
        self.counting
    }

    /// The inputs of each run's first lane, and its length.
    #[inline]
    pub fn runs(&self) -> impl ExactSizeIterator<Item = (&[i64], usize)> {
        (self.firsts.chunks_exact(self.width)).zip(self.lens.iter().map(|&len| len as usize))
    }

    /// The inputs of the first lane, if the batch is one run.
    pub fn only_run(&self) -> Option<&[i64]> {
        (self.lens.len() == 1).then_some(&self.firsts)
    }

    /// Some `lanes` of a batch that is one run.
    pub fn part(&self, lanes: Range<usize>) -> Self {
        let mut part = Self::new(self.width, self.counting, self.capacity);
        part.push(&self.firsts, lanes.start as u64, lanes.len() as u64);
        part
    }

    /// Adds a run of `len` lanes, and hands the batch to `process` whenever it is full.
    #[inline]
    pub fn add(
        &mut self,
        inputs: &[i64],
        len: u64,
        process: &mut dyn FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        let is_long = len >= LONG_RUN.min(self.capacity as u64);
        if is_long || self.len + len as usize > self.capacity {
            self.flush(process)?;
        }
        if !is_long {
            self.push(inputs, 0, len);
            return Ok(());
        }
        let piece = len.div_ceil(len.div_ceil(self.capacity as u64));
        for done in (0..len).step_by(piece as usize) {
            self.push(inputs, done, piece.min(len - done));
            self.flush(process)?;
        }
        Ok(())
    }

    /// Hands what is left to `process`.
    pub fn flush(&mut self, process: &mut dyn FnMut(&Self) -> Result<()>) -> Result<()> {
        let processed = if self.len > 0 { process(self) } else { Ok(()) };
        self.firsts.clear();
        self.lens.clear();
        self.len = 0;
        processed
    }

    #[inline]
    fn push(&mut self, inputs: &[i64], skipped: u64, len: u64) {
        if len > 0 {
            let first = self.firsts.len();
            // There are too few for a call of `memcpy` to pay.
            inputs[..self.width]
                .iter()
                .for_each(|&input| self.firsts.push(input));
            self.firsts[first + self.counting] += skipped as i64;
            self.lens.push(len as u32);
            self.len += len as usize;
        }
    }
}
