"""Reading studies back, and running them in processes that a test may disturb."""

import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager

import duckdb
import pandas as pd
import polars as pl

import heapgame as hg

SMALL_PART = 300
GRID = {"n": range(2, 101), "a": [1, 2, 7], "b": range(1, 13), "d": 2}
ROWS, PARTS = 99 * 3 * 12, 12
# Many more small parts than a test lets finish.
ENDLESS = {"n": range(2, 101), "a": range(1, 10**4), "b": range(1, 10**4), "d": 2}
HEAD = "heapgame-study.parquet"

READERS = {
    "pandas": pd.read_parquet,
    "polars": lambda path: pl.read_parquet(path).to_pandas(),
    "duckdb": lambda path: duckdb.read_parquet(str(path)).df(),
}


def assert_same_rows(found, expected):
    """Every row exactly once, in any order."""
    tables = (table.astype("int64") for table in (found, expected))
    pd.testing.assert_frame_equal(*(t.sort_values(list(t), ignore_index=True) for t in tables))


def assert_holds(folder, grid=GRID):
    assert_same_rows(pd.read_parquet(folder), hg.sweep(**grid).to_pandas())
    assert hg.study_status(folder).complete
    assert not list(folder.parent.rglob("*.draft"))


def assert_opens_everywhere(folder):
    rows = hg.study_status(folder).rows_done
    assert [read(folder).shape for read in READERS.values()] == [(rows, 9)] * len(READERS)


def parts(folder):
    return sorted(folder.glob("part-*"))


def snapshot(folder):
    """Changes if any file is added, removed or written again."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path: (path.stat().st_ino, path.stat().st_mtime_ns, path.read_bytes()) for path in files
    }


def script(body, part_rows=SMALL_PART):
    return (
        "import heapgame as hg, heapgame._study.classic, heapgame._study.study\n"
        f"hg._study.classic.PART_ROWS = {part_rows}\n{textwrap.dedent(body)}"
    )


@contextmanager
def running(code):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)
