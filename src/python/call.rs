//! A long call as Python sees it: the GIL released, Ctrl-C noticed, progress shown, errors raised.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError};
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception, intern};

use super::message::{values, worded};
use crate::runtime::{OutOfMemory, ensure_room};
use crate::{Error, Job, Message, Progress, Result, message};

import_exception!(heapgame._errors, ParameterError);
import_exception!(heapgame._errors, RuleError);
import_exception!(heapgame._errors, LimitError);
import_exception!(heapgame._errors, RuleLimitError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Parameter(message) => raised::<ParameterError>(message),
            Error::Rule(message) => raised::<RuleError>(message),
            Error::Limit(message) => raised::<LimitError>(message),
            Error::RuleLimit(message) => raised::<RuleLimitError>(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        }
    }
}

/// Wording a message runs Python code. If that meets Ctrl-C or lacks memory, its error is raised.
fn raised<E: PyTypeInfo>(message: Message) -> PyErr {
    Python::attach(|py| match message.into_pyobject(py) {
        Ok(message) => PyErr::new::<E, _>(message.unbind()),
        Err(error) => error,
    })
}

/// Even a message may be too much to allocate here. The package's `within_memory` raises
/// `LimitError` instead, once the call's objects are freed.
impl From<OutOfMemory> for PyErr {
    fn from(_: OutOfMemory) -> Self {
        PyMemoryError::new_err(())
    }
}

/// The job that a `heapgame._options.Options` describes.
pub struct Call<'py> {
    py: Python<'py>,
    job: Job,
    reporter: Arc<ProgressReporter>,
}

/// Shows a job's progress, and stops the job if a signal handler raises.
struct ProgressReporter {
    options: Py<PyAny>,
    bar: Mutex<Option<Py<PyAny>>>,
    interruption: OnceLock<PyErr>,
}

impl<'py> FromPyObject<'_, 'py> for Call<'py> {
    type Error = PyErr;

    fn extract(options: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Python may have used up the memory since the last call.
        ensure_room(0)?;
        let (threads, _, max_bytes): (Option<NonZeroUsize>, Option<bool>, u64) =
            options.extract()?;
        let reporter = Arc::new(ProgressReporter {
            options: options.to_owned().unbind(),
            bar: Mutex::new(None),
            interruption: OnceLock::new(),
        });
        let watcher = Arc::clone(&reporter);
        let job = Job::new(max_bytes, threads).watched_by(move |progress| watcher.poll(progress));
        let py = options.py();
        Ok(Self { py, job, reporter })
    }
}

impl<'py> Call<'py> {
    pub fn py(&self) -> Python<'py> {
        self.py
    }

    pub fn job(&self) -> &Job {
        &self.job
    }

    /// Runs `work` without the GIL. What a signal handler raised comes through unchanged.
    pub fn run<T: Send>(&self, work: impl FnOnce(&Job) -> Result<T> + Send) -> PyResult<T> {
        let job = &self.job;
        let outcome = self.py.detach(|| work(job));
        // Closing runs Python code, which may raise a pending Ctrl-C. `Drop` would lose that.
        self.reporter.close_bar(self.py)?;
        match self.reporter.interruption.get() {
            Some(interruption) => Err(interruption.clone_ref(self.py)),
            None => Ok(outcome?),
        }
    }
}

/// Checks memory that Python is about to take against the budget. `what` is Python's own message.
#[pyfunction]
pub fn afford(bytes: u128, what: Bound<'_, PyAny>, call: Call) -> PyResult<()> {
    let Err(Error::Limit(refusal)) = call.job.afford(bytes, message!("what.call")) else {
        return Ok(());
    };
    let values = values(call.py, &refusal)?;
    values.set_item("what", what)?;
    Err(LimitError::new_err(
        worded(refusal.key(), &values)?.unbind(),
    ))
}

impl ProgressReporter {
    fn poll(&self, progress: Progress) -> ControlFlow<()> {
        match Python::try_attach(|py| py.check_signals().and_then(|()| self.show(py, progress))) {
            Some(Ok(())) => ControlFlow::Continue(()),
            Some(Err(error)) => {
                self.interruption.set(error).ok();
                ControlFlow::Break(())
            }
            // The interpreter is shutting down.
            None => ControlFlow::Break(()),
        }
    }

    fn show(&self, py: Python<'_>, progress: Progress) -> PyResult<()> {
        let Progress {
            done,
            total,
            caution,
        } = progress;
        if total == 0 {
            return Ok(());
        }
        let bar = match self.swap_bar(None) {
            Some(bar) => bar,
            None => self.options.call_method0(py, "progress_bar")?,
        };
        let shown = bar.call_method1(py, intern!(py, "show"), (done, total, caution));
        self.swap_bar(Some(bar));
        shown.map(drop)
    }

    fn close_bar(&self, py: Python<'_>) -> PyResult<()> {
        let Some(bar) = self.swap_bar(None) else {
            return Ok(());
        };
        // Check signals first, so that a pending Ctrl-C cannot interrupt closing the progress bar.
        let signals = py.check_signals();
        bar.call_method0(py, "close").and(signals)
    }

    /// The lock is never held while Python runs.
    fn swap_bar(&self, bar: Option<Py<PyAny>>) -> Option<Py<PyAny>> {
        let mut place = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut place, bar)
    }
}
