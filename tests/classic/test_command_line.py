import io
import subprocess
import sys

import pandas as pd
import pytest

import heapgame as hg
from support.processes import heapgame, posix_only, python, refusal

ANSWER = "11 13\n1 3 5 7\n1 2 3 4 5 6 7 8 Win\n"
GRID = ["--n", "2..40", "--a", "1,4", "--b", "3", "--d", "2..6:2"]


@pytest.mark.parametrize(
    "line",
    [
        "16 1 3 2\n",
        "16 1 3 2",
        "\ufeff16 1 3 2\r\n",
        "\n \n 16,\t1, 3\u00a0 2 \n\n",
        "16;1;3;2",
        "16 1 3 2\r\n".encode("utf-16"),
    ],
)
def test_solve_reads_the_line_as_typed(line):
    done = heapgame("solve", stdin=line)
    assert (done.returncode, done.stdout, done.stderr) == (0, ANSWER, "")


def test_solve_takes_arguments():
    assert heapgame("solve", 16, 1, 3, 2).stdout == ANSWER


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "expected 4 integers, N a b d, got 0"),
        ("16 1 3 2\n51 3 5 2", "got 8"),
        ("16 1.5 3 2", "a must be an integer, got '1.5'"),
        ("16 1 -3 2", "b must be at least 1"),
        ("16 1 3 1", "d must be at least 2"),
        ("10000000000000 1 3 2", "--max-bytes"),
        pytest.param("9" * 5000 + " 1 3 2", "n must have at most 1000 digits", id="digits"),
        pytest.param("1 " * 10**5, "the input is over", id="flood"),
        (b"\xff\x00\x81", "expected 4 integers"),
    ],
)
def test_solve_refuses_in_one_line(line, cause):
    assert cause in refusal(heapgame("solve", stdin=line))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "COMMAND"),
        (["solv"], "invalid choice"),
        (["solve", "16", "-1", "3", "2"], "a must be at least 1"),
        (["solve", "16", "1", "3", "2", "--max-bytes", "lots"], "not a size"),
        (["sweep", *GRID[:6]], "--d"),
        (["sweep", *GRID, "--n", "1..x"], "inclusive range"),
        (["sweep", *GRID, "--d", "1..3"], "must be at least 2"),
    ],
)
def test_usage_errors_are_one_line(words, cause):
    assert cause in refusal(heapgame(*words))


def test_help_and_version():
    assert heapgame("--version").stdout == f"heapgame {hg.__version__}\n"
    assert "sweep" in heapgame("--help").stdout
    assert "standard input" in heapgame("solve", "--help").stdout


def test_sweep_writes_the_table_of_the_python_call(tmp_path):
    expected = hg.sweep(range(2, 41), [1, 4], 3, [2, 4, 6]).to_pandas()
    assert pd.read_csv(io.StringIO(heapgame("sweep", *GRID).stdout)).equals(expected)
    assert heapgame("sweep", *GRID, "--out", tmp_path / "grid.csv").returncode == 0
    assert pd.read_csv(tmp_path / "grid.csv").equals(expected)


def test_sweep_overwrites_only_when_asked(tmp_path):
    out = tmp_path / "grid.csv"
    out.write_text("kept")
    assert "--overwrite" in refusal(heapgame("sweep", *GRID, "--out", out))
    assert out.read_text() == "kept"
    assert heapgame("sweep", *GRID, "--out", out, "--overwrite").returncode == 0
    assert out.read_text().startswith("n,a,b,d,")
    assert list(tmp_path.iterdir()) == [out]


@posix_only
def test_a_closed_pipe_is_no_error():
    command = f"'{sys.executable}' -m heapgame sweep --n 1..999 --a 1..99 --b 1 --d 2 | head -n 1"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.stdout[:8], done.stderr) == ("n,a,b,d,", "")


def test_a_closed_standard_input_is_an_empty_one():
    done = python("""
        import sys, heapgame._cli
        sys.stdin = None
        sys.exit(heapgame._cli.main(["solve"]))
    """)
    assert "expected 4 integers" in refusal(done)
