//! The periods of subtraction games.

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::Error;
use crate::pattern::{Sequence, Sets};
use crate::python::arrays::filled;
use crate::python::call::Call;

/// `sets` is a C-ordered int64 array or a list. `check(row, index)` returns as an array any
/// row that is not plainly a list of ints.
#[pyfunction]
pub fn periods<'py>(
    sets: &Bound<'py, PyAny>,
    check: &Bound<'py, PyAny>,
    grundy: bool,
    call: Call<'py>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let solve = |moves: &[i64], bounds: &[usize]| {
        let of = if grundy {
            Sequence::Grundy
        } else {
            Sequence::Colors
        };
        filled(
            &call,
            2 * (bounds.len() as u128 - 1),
            "the periods",
            |job, rows| Sets { moves, bounds }.periods(of, rows, job),
        )
    };
    let Ok(rows) = sets.cast::<PyList>() else {
        let table: PyReadonlyArray2<i64> = sets.extract()?;
        let bounds = (0..=table.shape()[0]).map(|row| row * table.shape()[1]);
        return solve(table.as_slice()?, &Vec::from_iter(bounds));
    };
    let (mut moves, mut bounds) = (Vec::new(), vec![0]);
    for (index, row) in rows.iter().enumerate() {
        if append_plain_ints(&row, &mut moves).is_none() {
            moves.truncate(bounds[index]);
            let checked: PyReadonlyArray1<i64> = check.call1((row, index))?.extract()?;
            moves.extend(checked.as_array());
        }
        bounds.push(moves.len());
        if moves.capacity() - moves.len() < 1 << 10 {
            call.job().afford(8 * moves.len() as u128, "the sets")?;
            (moves.try_reserve(1 << 11)).map_err(|_| Error::out_of_memory("the sets"))?;
        }
        if index % (1 << 16) == 0 {
            call.py().check_signals()?;
        }
    }
    solve(&moves, &bounds)
}

fn append_plain_ints(row: &Bound<PyAny>, moves: &mut Vec<i64>) -> Option<()> {
    // A tuple lends its items, which is much faster than a list's counted references.
    let items = match row.cast::<PyList>() {
        Ok(list) => list.to_tuple(),
        Err(_) => row.cast::<PyTuple>().ok()?.clone(),
    };
    for item in items.iter_borrowed() {
        let is_plain = item.is_exact_instance_of::<PyInt>();
        moves.push(is_plain.then(|| item.extract().ok())??);
    }
    Some(())
}
