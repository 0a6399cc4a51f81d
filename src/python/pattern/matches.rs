//! The general answer of the matches game.

use pyo3::prelude::*;

use super::PyPattern;
use crate::pattern::{Invariant, Residues};
use crate::python::call::Call;

type Classes = (u64, Vec<u64>);

fn classes(Residues { modulus, residues }: Residues) -> Classes {
    (modulus, residues)
}

#[pyclass(name = "Invariant", module = "heapgame._core", frozen)]
pub struct PyInvariant(Invariant);

#[pymethods]
impl PyInvariant {
    #[new]
    fn new(max_take: u64, odd_wins: bool) -> PyResult<Self> {
        Ok(Self(Invariant::derive(max_take, odd_wins)?))
    }

    fn lost_totals(&self) -> Classes {
        classes(self.0.lost_totals())
    }

    fn lost_halves(&self) -> Classes {
        classes(self.0.lost_halves())
    }

    fn leave(&self, holding_odd: bool) -> Classes {
        classes(self.0.leave[usize::from(holding_odd)].clone())
    }

    fn after_odd_takes(&self) -> Option<Classes> {
        self.0.after_odd_takes().map(classes)
    }

    fn winning_takes(&self, left: u64, mine: u64) -> Vec<u64> {
        self.0.winning_takes(left, mine)
    }

    fn pattern(&self, call: Call) -> PyResult<PyPattern> {
        call.run(|job| self.0.pattern(job).map(PyPattern::from))
    }
}
