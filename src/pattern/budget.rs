//! What the search for a proof may spend.

use crate::{Error, Job, Result};

/// Steps and memory. A step is about the work of colouring one heap.
pub(super) struct Budget<'a> {
    pub job: &'a Job,
    steps: u64,
    unchecked: u64,
}

impl<'a> Budget<'a> {
    /// Work between checkpoints.
    pub const BATCH: usize = 1 << 18;

    /// The steps that go with the job's memory budget: a few seconds' worth by default.
    pub fn of(job: &'a Job) -> Self {
        Self {
            job,
            steps: (job.max_bytes() / 4).max(1 << 24),
            unchecked: 0,
        }
    }

    pub fn at_most(mut self, steps: u64) -> Self {
        self.steps = self.steps.min(steps);
        self
    }

    /// Pays for work before it is done.
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.checked_sub(steps).ok_or_else(exhausted)?;
        self.unchecked += steps;
        if self.unchecked < Self::BATCH as u64 {
            return Ok(());
        }
        self.unchecked = 0;
        self.job.checkpoint()
    }

    /// Makes sure that `more` bytes can be allocated beside those `held`.
    pub fn make_room(&self, held: u64, more: u64) -> Result<()> {
        if held.saturating_add(more) > self.job.max_bytes() {
            return Err(exhausted());
        }
        // A failed allocation would abort, so the system is asked first. The pages stay untouched.
        if more > 1 << 20 {
            self.job.zeros::<u8>(more, "the proof of a period")?;
        }
        Ok(())
    }
}

fn exhausted() -> Error {
    Error::Limit(
        "no period was proven within the budget; raise max_bytes to search for longer".into(),
    )
}
