"""The classic game written as rules is the classic game, on the dense and the general path."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import heapgame as hg

MOVES = ["+a", "+b", "+50%", "*d"]
FIGURES = ["petya_count", "vanya_count", "degree_sum", "trajectory_length", "trajectory_start"]
GAMES = [hg.Game(MOVES, end="x >= n"), hg.Game(MOVES, end="x >= n", legal="x > 0")]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(n=st.integers(1, 400), a=st.integers(1, 12), b=st.integers(1, 60), d=st.integers(2, 9))
def test_one_game(game, n, a, b, d):
    table, solution = game.analyze(n=n, a=a, b=b, d=d, S=range(1, n)), hg.solve(n, a, b, d)
    assert np.array_equal(table.colors, solution.colors[1:])
    assert table.trajectory == solution.trajectory
    graph = table._graph_data()
    heaps = [n if vertex.terminal else vertex.position for vertex in graph.vertices]
    assert (
        sorted([heaps[tail], heaps[head]] for tail, head in graph.edges) == solution.edges.tolist()
    )
    if n > 1:
        assert [graph.vertices[at].position for at in graph.trajectory] == solution.trajectory


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("threads", [1, 2])
def test_a_summary_equals_a_sweep(game, threads):
    values = {"n": range(1, 70), "a": range(1, 5), "b": [1, 3, 40], "d": 2}
    summary = game.analyze(S=range(1, 70), **values, threads=threads).summary()
    sweep = hg.sweep(**values)
    for figure in FIGURES:
        assert np.array_equal(getattr(summary, figure), getattr(sweep, figure))
    assert list(summary) == [*values, *FIGURES]
    assert summary.to_pandas().equals(sweep.to_pandas())
