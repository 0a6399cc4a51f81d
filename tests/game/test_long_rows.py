"""Tables whose rows are solved and copied in several pieces, against the general path."""

from functools import partial

import numpy as np
import pytest

import heapgame as hg
from support import random_cases as cases
from support.engines import in_the_graph


def table_and_graph(moves, rules, *start, **values):
    dense = hg.Game(moves, **rules).analyze(*start, **values)
    assert dense.method == "dense table"
    return dense, in_the_graph(moves, **rules).analyze(*start, **values)


@pytest.mark.parametrize(
    ("moves", "rules", "start"),
    [
        (["+1", "+7", "+50%"], {"end": "x >= 70000"}, "S"),
        (["+2", "+5000", "*2"], {"end": "x >= 70000", "mover_loses_if": "x > 99000"}, "S"),
        (["-1", "-4100", "/3"], {"misere": True}, "S"),
        (["+1", "x -> x + 9 if (40000 - 3*x) % 37 < 9"], {"end": "x >= 70000"}, "S"),
        (["-2", "x -> x - 5 if x * 10**9 % 999983 % 3"], {"legal": "x % 1000 != 7"}, "S"),
        (["x -> x + k for k in range(1, 71)"], {"end": "x >= 70000"}, "S"),
        (["x -> x - 3*k for k in range(1, x % 23 + 2)"], {"passes": 1}, "S"),
        (["-3", "//2"], {"end": "product <= 900"}, (2, "S")),
        (["+1", "*9"], {"end": "largest >= 10**18"}, (10**18 - 2, "10**18 - 1 - S")),
    ],
)
def test_a_table_equals_the_general_path(moves, rules, start):
    dense = hg.Game(moves, **rules).analyze(start, S=range(71_000))
    general = in_the_graph(moves, **rules).analyze(start, S=range(71_000))
    assert (dense.method, general.method) == ("dense table", "graph search")
    assert np.array_equal(dense.colors, general.colors)
    assert np.array_equal(dense.depth, general.depth)
    assert dense.summary().to_pandas().equals(general.summary().to_pandas())


@pytest.mark.filterwarnings("ignore::heapgame.HeapGameWarning")
@pytest.mark.parametrize(("heaps", "sizes"), [(1, (450, 1100)), (2, (30, 70))])
@pytest.mark.parametrize("family", ["growing", "shrinking", "remembering", "separate"])
def test_random_games_in_long_rows(family, heaps, sizes, monkeypatch):
    """The small games of the random suite are never guessed, and seldom run loops turn by turn."""
    monkeypatch.setattr(cases, "small_shape", lambda draw: (heaps, draw.randint(*sizes)))
    compared = 0
    for number in range(30 * heaps * int(cases.TIMES)):
        case = getattr(cases, family)(cases.seeded(f"long {family}", number))
        analyze = partial(hg.Game(**case.arguments).analyze, case.start, **case.values)
        try:
            method = analyze(max_bytes=10**6).method
        except hg.HeapGameError:  # An endless game, or one too large for the graph to be quick.
            continue
        if method == "dense table":
            dense = analyze()
            general = in_the_graph(**case.arguments).analyze(case.start, **case.values)
            assert np.array_equal(dense.depth, general.depth), case
            assert np.array_equal(dense.colors, general.colors), case
            assert dense.summary().to_pandas().equals(general.summary().to_pandas()), case
            compared += 1
    assert compared >= 8


@pytest.mark.parametrize(
    ("moves", "rules"),
    [
        (["-2", "-5", "-7"], {}),
        (["-1", "x -> x - 6 if x % 3", "//4"], {}),
        (["x -> x - k for k in range(2, x % 29)"], {}),
        (["-1", "-2; Left = Left - 1 if Left"], {"state": {"Left": 2}}),
    ],
)
def test_grundy_values_in_long_rows(moves, rules):
    dense = hg.Game(moves, **rules).analyze(S=range(5000))
    assert np.array_equal(dense.grundy, in_the_graph(moves, **rules).analyze(S=range(5000)).grundy)


@pytest.mark.parametrize("limit", ["2*k", "k + 1", "40 - k"])
def test_moves_that_a_variable_only_cuts_short(limit):
    moves = [f"x -> x - k; Limit = {limit} for k in range(1, min(x, Limit, 39) + 1)"]
    rules = {"state": {"Limit": "x - 1"}}
    dense, general = table_and_graph(moves, rules, S=range(1, 300))
    assert np.array_equal(dense.depth, general.depth)
    assert np.array_equal(dense.grundy, general.grundy)


ADD_OTHER = "x -> x + k*other for k in range(1, 99 // other + 1)"
TAKE_OTHER = "x -> x - k*other for k in range(1, x // other + 1)"


@pytest.mark.parametrize("lows", [(1, 1), (7, 2), (3, 60)])
@pytest.mark.parametrize(
    ("moves", "rules"),
    [
        (["+1", "*2", ADD_OTHER], {"end": "sum >= 430"}),
        (["+2", ADD_OTHER], {"end": "largest >= 170", "misere": True}),
        (["+3", ADD_OTHER], {"end": "sum >= 260", "no_repeat": "opponent", "legal": "x != y"}),
        ([TAKE_OTHER], {"end": "smallest == 0"}),
        ([TAKE_OTHER, "-1"], {"end": "smallest <= 2", "passes": 1}),
        (["x, y -> x + 1, y", "x, y -> x, y + 2", ADD_OTHER], {"end": "sum >= 330"}),
    ],
)
def test_the_mirrored_half_of_two_heaps(moves, rules, lows):
    values = {"K": range(lows[0], 150), "S": range(lows[1], 140)}
    dense, general = table_and_graph(moves, rules, ("K", "S"), **values)
    assert np.array_equal(dense.depth, general.depth)
    assert np.array_equal(dense.colors, general.colors)


@pytest.mark.parametrize(
    ("moves", "rules"),
    [
        ([TAKE_OTHER, "x, y -> x - 1, y"], {"end": "smallest == 0"}),
        ([TAKE_OTHER, "x, y -> x, y // 3"], {"end": "smallest == 0", "no_repeat": "opponent"}),
        (["x, y -> x, y - 2*k for k in range(1, y // (x + 1))", "x, y -> x - 1, y"], {}),
    ],
)
def test_loops_whose_turns_differ_along_a_row(moves, rules):
    values = {"K": range(130), "S": range(420)}
    dense, general = table_and_graph(moves, rules, ("K", "S"), **values)
    assert np.array_equal(dense.depth, general.depth)
    assert np.array_equal(dense.grundy, general.grundy)
    assert dense.summary().to_pandas().equals(general.summary().to_pandas())


@pytest.mark.parametrize("budget", [2, 3, 4, 7, 8, 15, 16])
@pytest.mark.parametrize("misere", [False, True])
def test_planes_in_vectors_of_every_width(budget, misere):
    moves = ["+2", "+2; Left = 0 if Left == 2", "*2; Left = Left - 1 if Left > x % 3"]
    rules = {"end": "sum >= 90", "state": {"Left": budget}, "misere": misere, "legal": "x != 50"}
    values = {"K": range(1, 90), "S": range(1, 90)}
    dense, general = table_and_graph(moves, rules, ("K", "S"), **values)
    assert np.array_equal(dense.depth, general.depth)
    assert np.array_equal(dense.colors, general.colors)
    assert dense.summary().to_pandas().equals(general.summary().to_pandas())


def test_the_mirrored_half_with_many_planes():
    moves = ["x -> x - k*other; Sum = (Sum + k) % 66 for k in range(1, x // other + 1)"]
    rules = {"end": "smallest == 0", "mover_loses_if": "Sum % 3 == 0", "state": {"Sum": 0}}
    values = {"K": range(1, 150), "S": range(1, 150)}
    dense, general = table_and_graph(moves, rules, ("K", "S"), **values)
    assert np.array_equal(dense.depth, general.depth)


def test_positions_that_win_at_once_take_no_room():
    # Of the 2,000,000 positions in play, two thirds win at once. The rest take 2.7 MB.
    game = hg.Game(["+1", "*2"], end="sum >= 2000")
    assert "table" in game.analyze((1, "S"), S=range(1, 2000), max_bytes=3_000_000).method


@pytest.mark.parametrize(
    ("moves", "rules", "sizes"),
    [
        (["+1", "+2"], {"end": "sum >= 2400", "misere": True}, [2400, 2400]),
        (["+1", "*2"], {"end": "sum >= 1500", "no_repeat": "opponent"}, [1500, 1500]),
        (["+1", "x -> x + 2 + x*x % 7", "*2"], {"end": "sum >= 2400"}, [2400, 2400]),
        ([TAKE_OTHER], {"end": "smallest == 0"}, [1300, 1200]),
        ([TAKE_OTHER, "x, y -> x - 1, y"], {"end": "smallest == 0"}, [600, 1200]),
        (["-1", "//2"], {"passes": 1}, [70, 70, 200]),
        (["x -> x - k for k in range(1, x // 2 + 1)"], {}, [6000]),
    ],
)
def test_threads_that_share_one_table_change_nothing(moves, rules, sizes):
    values = dict(zip("ABC", map(range, sizes), strict=False))
    game = hg.Game(moves, **rules)
    alone, together = (game.analyze(tuple(values), **values, threads=count) for count in (1, 2))
    assert np.array_equal(alone.depth, together.depth)
    assert np.array_equal(alone.colors, together.colors)
    assert alone.summary().to_pandas().equals(together.summary().to_pandas())
