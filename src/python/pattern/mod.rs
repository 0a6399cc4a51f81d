//! Proven patterns and periods.

mod colors;
mod matches;
mod periods;

use pyo3::prelude::*;

pub use colors::PyPattern;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyPattern>()?;
    module.add_class::<matches::PyInvariant>()?;
    module.add_function(wrap_pyfunction!(periods::periods, module)?)
}
