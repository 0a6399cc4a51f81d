"""What a finished study holds, and what is refused before one begins."""

import pickle
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import heapgame as hg
from study.helpers import (
    GRID,
    PARTS,
    READERS,
    ROWS,
    assert_holds,
    assert_opens_everywhere,
    assert_same_rows,
    parts,
)
from support.processes import python


@pytest.mark.parametrize("reader", READERS)
def test_each_reader_finds_the_rows_of_the_sweep(folder, reader):
    hg.sweep_to_parquet(folder, **GRID)
    assert_same_rows(READERS[reader](folder), hg.sweep(**GRID).to_pandas())


@pytest.mark.parametrize("options", [{"threads": 1}, {"threads": 3}, {"max_bytes": 5000}])
@pytest.mark.parametrize(
    "grid",
    [
        {"n": 16, "a": 1, "b": 3, "d": 2},
        {"n": 60, "a": range(1, 40), "b": range(40, 0, -3), "d": [2, 9]},
        {"n": range(1, 700), "a": [5, 5], "b": 2**63 - 1, "d": 3},
        {"n": [10**18 - 1, 10**18], "a": 10**18 - 5, "b": 1, "d": 2},
    ],
)
def test_any_grid_on_any_terms(folder, grid, options):
    hg.sweep_to_parquet(folder, **grid, **options)
    assert_holds(folder, grid)


def test_one_part_keeps_the_order_of_the_sweep(tmp_path):
    hg.sweep_to_parquet(tmp_path, **GRID)
    assert pd.read_parquet(tmp_path).astype("int64").equals(hg.sweep(**GRID).to_pandas())


def test_status(folder):
    status = hg.sweep_to_parquet(folder, **GRID)
    assert status == hg.study_status(folder) == pickle.loads(pickle.dumps(status))
    assert status == hg.StudyStatus(folder, ROWS, ROWS, PARTS, PARTS)
    assert status
    parts(folder)[0].unlink()
    status = hg.study_status(folder)
    assert not status
    assert repr(status) == "<StudyStatus: incomplete, 3,267 of 3,564 rows, 11 of 12 parts>"
    with pytest.raises(AttributeError):
        status.rows_done = 0


def test_status_of_no_study(tmp_path):
    with pytest.raises(FileNotFoundError, match="No such folder"):
        hg.study_status(tmp_path / "absent")
    with pytest.raises(hg.ParameterError, match="holds no study"):
        hg.study_status(tmp_path)


def test_all_parts_have_one_schema_that_is_narrow_only_where_products_fit(folder):
    hg.sweep_to_parquet(folder, n=[5, 2**15], a=range(1, 201), b=[1, 2**15 + 1], d=2)
    (schema,) = {pq.read_schema(path).remove_metadata() for path in folder.iterdir()}
    assert [field.name for field in schema if field.type != "int32"] == ["b", "degree_sum"]
    table = pd.read_parquet(folder)
    assert (table.n * table.n).max() == 2**30


def test_an_empty_grid_has_columns_and_is_complete(folder):
    status = hg.sweep_to_parquet(folder, **GRID | {"a": []})
    assert status == hg.study_status(folder) == hg.StudyStatus(folder, 0, 0, 0, 0)
    assert_opens_everywhere(folder)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"d": range(10**6, 0, -1)}, hg.ParameterError, "d must be at least 2, got 1"),
        ({"n": [5, 0, 7], "a": []}, hg.ParameterError, "n must be at least 1, got 0"),
        ({"n": [5, 10**18 + 1]}, hg.ParameterError, "n must be at most"),
        ({"a": range(1, 2**64, 2**62)}, hg.ParameterError, "a must be at most"),
        ({"a": [[1], [2]]}, hg.ParameterError, "flat sequence"),
        ({"a": [1, 2.0]}, TypeError, "float"),
        ({"b": True}, TypeError, "bool"),
        ({"n": [5, 10**7], "max_bytes": 10**5}, hg.LimitError, "memory budget"),
        ({"max_bytes": 255, "n": 2, "a": range(1, 26)}, hg.LimitError, "memory budget"),
        ({"threads": 0}, hg.ParameterError, "threads"),
        ({"executor": "dask"}, TypeError, "concurrent.futures.Executor"),
    ],
)
def test_bad_input_writes_nothing(folder, change, error, message):
    with pytest.raises(error, match=message):
        hg.sweep_to_parquet(folder, **GRID | change)
    assert not list(folder.parent.iterdir())


def test_paths_as_users_type_them(folder, monkeypatch):
    home = folder.parent
    monkeypatch.chdir(home)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    hg.sweep_to_parquet("~/опыты/игра 1/", **GRID)
    assert_holds(home / "опыты" / "игра 1")
    with pytest.raises(hg.ParameterError, match="is a URL"):
        hg.sweep_to_parquet("s3://bucket/study", **GRID)
    assert list(Path().iterdir()) == [Path("опыты")]


def test_progress_shows_the_row_count_from_the_start(folder, capsys):
    hg.sweep_to_parquet(folder, **GRID, progress=True)
    assert f" 0/{ROWS} [00:00<" in capsys.readouterr().err
    parts(folder)[0].unlink()
    hg.sweep_to_parquet(folder, **GRID, progress=True)
    assert f" {ROWS - 297}/{ROWS} " in capsys.readouterr().err
    hg.sweep_to_parquet(folder, **GRID)
    assert capsys.readouterr().err == ""


def test_pyarrow_is_needed_only_on_use(tmp_path):
    done = python(
        """
        import sys
        sys.modules["pyarrow"] = None
        import heapgame as hg
        print("heapgame._study.grid" in sys.modules)
        hg.sweep_to_parquet("study", 16, 1, 3, 2)
        """,
        cwd=tmp_path,
    )
    assert done.stdout == "False\n"
    assert 'pip install "heapgame[parquet]"' in done.stderr
    assert not list(tmp_path.iterdir())
