//! The periods of subtraction games.

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::pattern::{Sequence, Sets};
use crate::python::arrays::filled;
use crate::python::call::Call;
use crate::{Error, Job, Result};

/// `sets` is a C-ordered int64 array or an iterable. `check(row, index)` returns as an array any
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
    if let Ok(table) = sets.extract::<PyReadonlyArray2<i64>>() {
        let bounds = (0..=table.shape()[0]).map(|row| row * table.shape()[1]);
        return solve(table.as_slice()?, &Vec::from_iter(bounds));
    }
    let (mut moves, mut bounds) = (Vec::new(), vec![0]);
    for (index, row) in sets.try_iter()?.enumerate() {
        let row = row?;
        let items = as_tuple(&row);
        let len = items.as_ref().map_or(0, |items| items.len());
        make_room(&mut moves, len, &mut bounds, call.job())?;
        if items
            .and_then(|items| append_plain_ints(&items, &mut moves))
            .is_none()
        {
            moves.truncate(bounds[index]);
            let checked: PyReadonlyArray1<i64> = check.call1((row, index))?.extract()?;
            make_room(&mut moves, checked.len(), &mut bounds, call.job())?;
            moves.extend(checked.as_array());
        }
        bounds.push(moves.len());
        call.py().check_signals()?;
    }
    solve(&moves, &bounds)
}

/// Room for one more set of `len` moves.
fn make_room(moves: &mut Vec<i64>, len: usize, bounds: &mut Vec<usize>, job: &Job) -> Result<()> {
    job.afford(8 * (moves.len() + len + bounds.len()) as u128, "the sets")?;
    (moves.try_reserve(len).and(bounds.try_reserve(1)))
        .map_err(|_| Error::out_of_memory("the sets"))
}

/// A tuple lends its items, which is much faster than a list's counted references.
fn as_tuple<'py>(row: &Bound<'py, PyAny>) -> Option<Bound<'py, PyTuple>> {
    match row.cast::<PyList>() {
        Ok(list) => Some(list.to_tuple()),
        Err(_) => row.cast().ok().cloned(),
    }
}

fn append_plain_ints(items: &Bound<PyTuple>, moves: &mut Vec<i64>) -> Option<()> {
    for item in items.iter_borrowed() {
        let is_plain = item.is_exact_instance_of::<PyInt>();
        moves.push(is_plain.then(|| item.extract().ok())??);
    }
    Some(())
}
