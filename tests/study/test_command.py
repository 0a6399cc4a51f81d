"""`heapgame sweep`."""

import io
import subprocess
import sys

import pandas as pd
import pyarrow.parquet as pq
import pytest

import heapgame as hg
from heapgame._cli import main
from study.helpers import GRID, assert_holds, assert_same_rows, parts, snapshot
from support.processes import posix_only, python, refusal

WORDS = ["sweep", "--n", "2..100", "--a", "1,2,7", "--b", "1..12", "--d", "2"]


@pytest.fixture(autouse=True)
def _work_beside(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)


@pytest.mark.parametrize("more", [[], ["--out", "-"], ["--max-bytes", "2K"]])
def test_csv_has_the_rows_of_the_sweep_in_order(capsys, more):
    assert main([*WORDS, *more]) == 0
    assert pd.read_csv(io.StringIO(capsys.readouterr().out)).equals(hg.sweep(**GRID).to_pandas())


@pytest.mark.parametrize(
    ("name", "read"),
    [("grid.csv", pd.read_csv), ("GRID.CSV", pd.read_csv), ("grid.parquet", pd.read_parquet)],
)
def test_one_file(tmp_path, capsys, name, read):
    assert main([*WORDS, "--out", name]) == 0
    assert main([*WORDS, "--d", "3", "--out", name]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert_same_rows(read(name), hg.sweep(**GRID).to_pandas())
    assert main([*WORDS, "--d", "3", "--out", name, "--overwrite"]) == 0
    assert_same_rows(read(name), hg.sweep(**GRID | {"d": 3}).to_pandas())
    assert [(path.name, path.is_file()) for path in tmp_path.iterdir()] == [(name, True)]


def test_an_empty_grid_gives_the_columns(capsys):
    assert main([*WORDS, "--a", "2..1"]) == main([*WORDS, "--a", "2..1", "-o", "x.parquet"]) == 0
    assert capsys.readouterr().out == ",".join(pq.read_schema("x.parquet").names) + "\n"


@pytest.mark.parametrize("out", ["study", "study/", "study.parquet/", "runs/v1.2/"])
def test_a_folder_is_written_and_resumed(tmp_path, capsys, out):
    assert main([*WORDS, "--out", out]) == 0
    assert capsys.readouterr().out == f"{out}: complete, 3,564 of 3,564 rows, 12 of 12 parts\n"
    parts(tmp_path / out)[3].unlink()
    assert main([*WORDS, "--out", out.rstrip("/")]) == 0
    assert_holds(tmp_path / out)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("--out grid.xlsx", "must end in .csv, in .parquet or, for a folder, in /"),
        ("--out study --overwrite", "only files"),
        ("--out study --d 3", "different study: d is 2 there and 3 here"),
        ("--out .", "does not belong"),
        ("--out absent/grid.parquet", "No such folder"),
        ("--out new --d 1..5", "d must be at least 2, got 1"),
        ("--out new.parquet --a 0", "a must be at least 1"),
        ("--n 5,10000000 --max-bytes 1M", "raise --max-bytes"),
        ("--n many", "'many' is not a number"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(folder, capsys, more, message):
    hg.sweep_to_parquet(folder, **GRID)
    before = snapshot(folder)
    done = subprocess.CompletedProcess(more, main([*WORDS, *more.split()]), *capsys.readouterr())
    assert message in refusal(done)
    assert list(folder.parent.iterdir()) == [folder]
    assert snapshot(folder) == before


@posix_only
@pytest.mark.parametrize("out", ["grid.csv", "grid.parquet", "study"])
def test_a_full_disk_is_one_line(tmp_path, out):
    done = python(f"""
        import resource, sys
        from heapgame._cli import main
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
        sys.exit(main({[*WORDS, "--out", out]}))
    """)
    assert "File too large" in refusal(done)
    assert {path.name for path in tmp_path.rglob("*")} <= {"study", "heapgame-study.parquet"}


@posix_only
def test_csv_streams_from_a_grid_that_no_memory_holds():
    huge = "1..1000000000000"
    command = [sys.executable, "-m", "heapgame", *WORDS, "--a", huge, "--b", huge]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"n,a,b,d,petya_count,")
        assert process.stdout.readline() == b"2,1,1,2,1,0,1,2,1\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_only_parquet_needs_pyarrow():
    done = python(f"""
        import sys
        sys.modules["pyarrow"] = None
        from heapgame._cli import main
        print(main({[*WORDS, "--out", "x.csv"]}), main({[*WORDS, "--out", "x.parquet"]}))
    """)
    assert done.stdout == "0 2\n"
    assert 'pip install "heapgame[parquet]"' in done.stderr
