"""Ways round needless work, each against the plain way."""

import numpy as np
import pytest

import heapgame as hg

SMALL = {"max_bytes": 20_000_000}


@pytest.mark.parametrize(
    "rules",
    [
        {"end": "sum >= 44"},
        {"end": "sum >= 44", "mover_loses_if": "largest > 25"},
        {"end": "sum >= 44", "mover_loses_if": "x > 12"},
    ],
)
def test_six_heaps_have_the_values_that_they_have_in_order(rules):
    # The box round these starts is too large for a table; `legal` keeps the heaps in order.
    games = hg.Game(["+3", "*2"], **rules), hg.Game(["+3", "*2"], **rules, legal="x > 0")
    start, sizes = (5, 1, "S", 2, 4, 3), range(1, 29)
    ours, plain = (game.analyze(start, S=sizes) for game in games)
    assert np.array_equal(ours.labels, plain.labels)
    assert ours.trajectory == plain.trajectory
    assert ours.find("some(L and x == 8)") == plain.find("some(L and x == 8)") != []
    if "mover_loses_if" not in rules:
        assert np.array_equal(ours.grundy, plain.grundy)


def test_heaps_that_are_treated_alike_are_kept_in_one_order():
    table = hg.Game(["+1", "*2"], end="sum >= 40").analyze((1,) * 6, **SMALL)
    assert table.colors != hg.Color.NONE


def test_a_growing_game_is_solved_from_its_end():
    # From the first start alone, this is more work than one start may take.
    moves = ["x -> x + k for k in range(1, x) if x % k == 0"]
    table = hg.Game(moves, end="x >= 4500").analyze(S=range(1, 4500), **SMALL)
    wins = {}
    for x in range(4499, 0, -1):
        divisors = np.flatnonzero(x % np.arange(1, x) == 0) + 1
        wins[x] = not all(wins.get(x + k, False) for k in divisors.tolist())
    assert table.find("W") == sorted(x for x in wins if wins[x])


@pytest.mark.parametrize("max_moves", [None, 0, 2])
@pytest.mark.parametrize("values", [{"S": range(14), "N": [9, 12]}, {"S": 4, "N": 12}])
@pytest.mark.parametrize(
    "query", ["W", "L2", "W0", "W3", "draw", "not W", "not (W or L)", "L and not L1 or W2", "over"]
)
def test_an_analysis_finds_what_its_game_finds(query, values, max_moves):
    moves = ["x -> x + 1 if x > 2", "x -> 2 * x if x > 2", "x -> 3 - x if 0 < x < 3"]
    game = hg.Game(moves, end="x >= N", mover_loses_if="x > 17")
    table = game.analyze(**values, max_moves=max_moves)
    assert table.find(query) == game.find(query, **values, max_moves=max_moves)


def test_an_analysis_reads_its_labels_instead_of_solving_again():
    asked = []
    game = hg.Game.from_function(lambda heap: asked.append(heap) or range(max(heap - 2, 0), heap))
    table = game.analyze(starts=range(9))
    asked.clear()
    assert (table.find("L and not L0"), asked) == ([3, 6], [])
