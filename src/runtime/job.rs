//! The settings of one call: its memory budget, its threads, and who watches and may stop it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use bytemuck::Zeroable;

use super::memory::check_headroom_after;
use super::rounded_size;
use crate::{Error, Message, Result, message};

/// How often a running job reports to its watcher.
pub(crate) const REPORT_EVERY: Duration = Duration::from_millis(50);

/// How far a job has come, in units of its own choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The units finished.
    pub done: u64,
    /// The units announced; 0 while the job cannot tell.
    pub total: u64,
    /// Why the job may take long and still fail, if it knows.
    pub caution: Option<Message>,
}

/// The limits within which a computation runs. Long loops call [`Job::advance`] or
/// [`Job::checkpoint`] at least every few milliseconds.
pub struct Job {
    max_bytes: u64,
    threads: Option<NonZeroUsize>,
    counts_progress: bool,
    watch: Option<Arc<Watch>>,
}

struct Watch {
    watcher: Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>,
    // Python handles signals on one thread only, so only the caller's thread reports.
    caller: ThreadId,
    last_report: Mutex<Instant>,
    done: AtomicU64,
    total: AtomicU64,
    caution: OnceLock<Message>,
    stopped: AtomicBool,
}

impl Default for Job {
    fn default() -> Self {
        Self::new(Self::DEFAULT_MAX_BYTES, None)
    }
}

impl Job {
    /// The memory budget of a call that names none.
    pub const DEFAULT_MAX_BYTES: u64 = 2 << 30;

    /// An unwatched job. Without `threads` it uses every core.
    pub fn new(max_bytes: u64, threads: Option<NonZeroUsize>) -> Self {
        Self {
            max_bytes,
            threads,
            counts_progress: true,
            watch: None,
        }
    }

    /// Calls `watcher` on this thread while the job runs; `Break` stops the job.
    pub fn watched_by(
        mut self,
        watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.watch = Some(Arc::new(Watch {
            watcher: Box::new(watcher),
            caller: thread::current().id(),
            last_report: Mutex::new(Instant::now()),
            done: AtomicU64::new(0),
            total: AtomicU64::new(0),
            caution: OnceLock::new(),
            stopped: AtomicBool::new(false),
        }));
        self
    }

    /// A job for one task within this one: one thread, `max_bytes`, and no progress of its
    /// own. It stops when this job does.
    pub fn task(&self, max_bytes: u64) -> Self {
        Self {
            max_bytes,
            threads: Some(NonZeroUsize::MIN),
            counts_progress: false,
            watch: self.watch.clone(),
        }
    }

    /// The same job, with only `max_bytes` of its budget.
    pub fn within(&self, max_bytes: u64) -> Self {
        Self {
            max_bytes,
            watch: self.watch.clone(),
            ..*self
        }
    }

    /// The memory budget.
    pub fn max_bytes(&self) -> u64 {
        self.max_bytes
    }

    /// How many threads to use, never more than there are cores. Slow: ask once.
    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match self.threads.map(NonZeroUsize::get) {
            Some(1) => 1,
            Some(threads) => threads.min(cores()),
            None => cores(),
        }
    }

    /// Refuses `what` if `bytes` are past the budget. Calls do not add up, so pass the total.
    pub fn afford(&self, bytes: u128, what: Message) -> Result<()> {
        if bytes <= self.max_bytes.into() {
            return Ok(());
        }
        let budget = rounded_size(self.max_bytes);
        let needed = match u64::try_from(bytes).map(rounded_size) {
            Ok(rounded) if rounded == budget => message!("size.exact", bytes),
            Ok(rounded) => rounded,
            Err(_) => message!("size.more_than", size = rounded_size(u64::MAX)),
        };
        Err(Error::Limit(message!(
            "budget.memory",
            what,
            needed,
            budget
        )))
    }

    /// Allocates `len` zeros for `what`, within the budget and without ever aborting.
    pub fn zeros<T: Zeroable>(&self, len: u64, what: Message) -> Result<Vec<T>> {
        self.afford(u128::from(len) * size_of::<T>() as u128, what.clone())?;
        usize::try_from(len)
            .ok()
            .and_then(|len| bytemuck::try_zeroed_vec::<T>(len).ok())
            .filter(|zeros| check_headroom_after(size_of_val(&zeros[..])).is_ok())
            .ok_or_else(|| Error::out_of_memory(what))
    }

    /// Adds `units` to the work that lies ahead.
    pub fn announce(&self, units: u64) {
        if let Some(watch) = self.counting_watch() {
            watch.total.fetch_add(units, Relaxed);
        }
    }

    /// Tells the watcher why the job may take long and still fail. Only the first reason is kept.
    pub fn caution(&self, reason: impl FnOnce() -> Message) {
        if let Some(watch) = &self.watch {
            watch.caution.get_or_init(reason);
        }
    }

    /// Counts `units` of work as done, at a checkpoint.
    pub fn advance(&self, units: u64) -> Result<()> {
        if let Some(watch) = self.counting_watch() {
            watch.done.fetch_add(units, Relaxed);
        }
        self.checkpoint()
    }

    /// Fails if the job has been stopped. It may read the clock, so keep it out of inner loops.
    pub fn checkpoint(&self) -> Result<()> {
        match &self.watch {
            Some(watch) if watch.says_stop() => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }

    fn counting_watch(&self) -> Option<&Watch> {
        self.watch.as_deref().filter(|_| self.counts_progress)
    }
}

impl Watch {
    fn says_stop(&self) -> bool {
        if !self.stopped.load(Relaxed) && self.report_is_due() {
            let progress = Progress {
                done: self.done.load(Relaxed),
                total: self.total.load(Relaxed),
                caution: self.caution.get().cloned(),
            };
            let stop = (self.watcher)(progress).is_break();
            self.stopped.store(stop, Relaxed);
        }
        self.stopped.load(Relaxed)
    }

    fn report_is_due(&self) -> bool {
        if thread::current().id() != self.caller {
            return false;
        }
        let mut last = (self.last_report.lock()).unwrap_or_else(PoisonError::into_inner);
        let due = last.elapsed() >= REPORT_EVERY;
        if due {
            *last = Instant::now();
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHAT: Message = message!("what.colors");

    #[test]
    fn the_budget_is_inclusive() {
        let job = Job::new(1024, None);
        assert_eq!(job.zeros::<u32>(256, WHAT).map(|keys| keys.len()), Ok(256));
        let (needed, budget) = (message!("size.exact", bytes = 1028_u64), rounded_size(1024));
        let refusal = message!("budget.memory", what = WHAT, needed, budget);
        assert_eq!(job.zeros::<u32>(257, WHAT), Err(Error::Limit(refusal)));
    }

    #[test]
    fn memory_that_the_system_refuses_is_an_error() {
        let refusal = Job::new(u64::MAX, None).zeros::<u8>(1 << 62, WHAT);
        assert_eq!(refusal, Err(Error::out_of_memory(WHAT)));
    }

    #[test]
    fn a_task_stops_with_its_job_and_adds_no_progress() {
        let job = Job::default().watched_by(|progress| {
            assert_eq!((progress.done, progress.total), (0, 7));
            assert_eq!(progress.caution, None);
            ControlFlow::Break(())
        });
        job.announce(7);
        thread::sleep(REPORT_EVERY);
        assert_eq!(job.task(0).advance(3), Err(Error::Interrupted));
        assert_eq!(job.checkpoint(), Err(Error::Interrupted));
    }
}
