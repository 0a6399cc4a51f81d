"""Tables whose box or order is a guess, and the memory that a quicker table may take."""

import numpy as np
import pytest

import heapgame as hg
from support.engines import in_the_graph

TWO_HEAPS = {"start": ("K", "S"), "K": range(1, 60), "S": range(1, 60)}
TAKE_ANY = "x -> x - k for k in range(1, x + 1)"
COUNTED = ["+1; T = T + 1", "*2; T = T + 1", "-1; T = T + 1"]


@pytest.mark.parametrize(
    ("moves", "rules"),
    [
        (["x, y -> x - 1, y + 2", "x, y -> x, y - 1"], {}),
        (["x, y -> y, x + y", "+1"], {"end": "sum >= 90"}),
        (["x, y -> k, y - k for k in range(1, y)", "x, y -> k, x - k for k in range(1, x)"], {}),
        (["x, y -> x // 2, x - x // 2 if x > 1", "x, y -> y // 2, y - y // 2 if y > 1", "-1"], {}),
        (["x, y -> x - 1, y + 1", "x, y -> x + 2, y - 2", "x, y -> x, y - 5"], {}),
        (["+1; Odd = 1 - Odd", "*2 if Odd"], {"end": "sum >= 90", "state": {"Odd": 0}}),
        (["-1", "-3", "+5; Left = 0 if Left"], {"per_player": {"Left": 1}}),
        (COUNTED, {"end": "sum >= 90 or T >= 6", "state": {"T": 0}}),
        (COUNTED[:2], {"end": "sum >= 90 or T >= 3", "per_player": {"T": 0}}),
        ([TAKE_ANY, "+1"], {"end": "smallest == 0", "legal": "largest <= 62"}),
    ],
)
def test_a_table_serves_games_without_a_plain_direction(moves, rules):
    dense = hg.Game(moves, **rules).analyze(**TWO_HEAPS)
    assert "dense table" in dense.method
    assert np.array_equal(dense.labels, in_the_graph(moves, **rules).analyze(**TWO_HEAPS).labels)


def test_an_end_on_a_count_of_moves_keeps_the_table_small():
    game = hg.Game(COUNTED[:2], end="x >= 8000 or T >= 10", state={"T": 0})
    assert game.analyze(S=range(1, 8000), max_bytes=10**6).method == "dense table"


def test_chances_that_a_table_cannot_tell_come_from_the_search():
    moves = ["+50%", "*2; B = B + 1 if B < 1"]
    rules = {"end": "largest >= 110", "per_player": {"B": 0}}
    starts = {"start": ("K", "S"), "K": range(110), "S": range(110)}
    games = hg.Game(moves, **rules), in_the_graph(moves, **rules)
    dense, general = (game.analyze(**starts).win_chance(0.1, 0.3) for game in games)
    assert dense[0, 1] == pytest.approx(0.125, abs=0.001)
    assert np.allclose(dense, general, equal_nan=True)


def test_chances_are_refused_for_a_cycle_that_sampling_misses():
    game = hg.Game(["-1", "-2", "x -> xor(x, 3) if x % 50 == 4"])
    with pytest.raises(hg.RuleError, match="cycle"):
        game.analyze(S=range(100)).win_chance(0.1, 0.3)


def test_vectors_take_no_memory_that_the_budget_lacks():
    # Its nine planes take 36 MB, and would take 64 MB in vectors.
    game = hg.Game(["-1", "-3"], no_repeat="own")
    assert game.at((1000, 1000), max_bytes=48 << 20).label == game.at((1000, 1000)).label


@pytest.mark.parametrize("mebibytes", [6, 7, 8, 9, 10, 12])
def test_a_guess_leaves_the_search_its_memory(mebibytes):
    moves = [f"-{k}; P = P + {k}" for k in (1, 2, 3)]
    game = hg.Game(moves, "x == 0", mover_loses_if="P % 2 == 1", per_player={"P": 0})
    tight = game.analyze(S=range(1, 60), max_bytes=mebibytes << 20).summary()
    assert tight.degree_sum == game.analyze(S=range(1, 60)).summary().degree_sum
