import itertools
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import heapgame as hg
from support.classic_reference import Reference

FIGURES = ["petya_count", "vanya_count", "degree_sum", "trajectory_length", "trajectory_start"]


def figures(batch):
    return list(zip(*(getattr(batch, name).ravel().tolist() for name in FIGURES), strict=True))


def test_a_sweep_of_every_small_game_matches_the_reference():
    axes = range(1, 41), range(1, 7), range(1, 7), range(2, 5)
    grid, games = hg.sweep(*axes), [Reference(*game) for game in itertools.product(*axes)]
    assert figures(grid) == [game.figures for game in games]
    assert grid.colors.shape == (40, 6, 6, 3, 40)
    padded = [game.colors + [0] * (40 - game.n) for game in games]
    assert grid.colors.reshape(-1, 40).tolist() == padded


def test_random_rows_match_the_reference():
    rows = np.random.default_rng(7).integers([1, 1, 1, 2], [1001, 1001, 1001, 100], (600, 4))
    rows[::3, 1:] = rows[::3, 1:] % 9 + 2
    assert figures(hg.solve_many(*rows.T)) == [Reference(*row).figures for row in rows.tolist()]


def test_rows_that_share_their_work_match_a_sweep():
    axes = range(1, 1001, 3), [1, 40, 130, 256, 600], [2, 41, 257, 999], [2, 3, 7, 40, 99]
    rows = np.meshgrid(*axes, indexing="ij", sparse=True)
    assert figures(hg.solve_many(*rows)) == figures(hg.sweep(*axes))


def values(least, most, size):
    return st.lists(st.integers(least, most), min_size=1, max_size=size)


@given(values(1, 3000, 40), values(1, 30, 2), values(1, 3000, 2), values(2, 9, 2))
def test_a_sweep_equals_single_solves(n, a, b, d):
    solutions = [hg.solve(*game) for game in itertools.product(n, a, b, d)]
    assert figures(hg.sweep(n, a, b, d)) == [
        (s.petya_count, s.vanya_count, s.degree_sum, len(s.trajectory), s.n > 1 and s.trajectory[0])
        for s in solutions
    ]


def test_threads_and_tiles_do_not_change_the_figures():
    axes = range(1300, 1, -1), range(1, 13), range(1, 13), 2
    rows = np.meshgrid(*axes, indexing="ij")
    expected = figures(hg.solve_many(*rows, threads=1))
    assert figures(hg.sweep(*axes)) == figures(hg.sweep(*axes, threads=1)) == expected
    assert figures(hg.solve_many(*rows, threads=10**6)) == expected


def test_huge_moves_do_not_overflow():
    huge = 2**63 - 1
    axes = [39, 40], [1, huge], [3, huge], [2, huge]
    expected = [Reference(*game).figures for game in itertools.product(*axes)]
    assert figures(hg.sweep(*axes)) == expected
    assert figures(hg.solve_many(*np.meshgrid(*axes, indexing="ij"))) == expected


def test_only_sequences_are_axes():
    grid = hg.sweep(d=[2], b=np.int8(3), a=(x for x in (1, 2)), n=range(20, 10, -3))
    assert grid.petya_count.shape == grid.shape == (4, 2, 1)
    axes = [(name, axis.tolist()) for name, axis in grid.axes.items()]
    assert axes == [("n", [20, 17, 14, 11]), ("a", [1, 2]), ("d", [2])]
    single = hg.sweep(16, 1, 3, 2)
    assert (single.petya_count.shape, single.petya_count, single.colors.shape) == ((), 11, (16,))


def test_rows_broadcast_like_a_ufunc():
    rows = hg.solve_many([[16], [51]], pd.Series([1, 3]), np.array([3, 5], np.uint64), 2)
    assert rows.degree_sum.diagonal().tolist() == [13, 47]
    assert rows.colors.shape == (2, 2, 51)
    assert hg.solve_many(16, 1, 3, 2).degree_sum.shape == ()
    assert hg.solve_many([16, 16], [[1]], 3, 2).degree_sum.tolist() == [[13, 13]]


def test_any_memory_layout_is_read():
    records = np.array([(0, 16, 1), (0, 51, 3)], [("pad", "u1"), ("n", "i8"), ("a", ">i8")])
    rows = hg.solve_many(records["n"], records["a"], np.array([5, 3])[::-1], 2)
    assert rows.degree_sum.tolist() == [13, 47]


@pytest.mark.parametrize("empty", [range(5, 5), [], np.array([], int), np.array([])])
def test_empty_values_give_empty_results(empty):
    grid = hg.sweep([5, 9], empty, 3, 2)
    assert (grid.degree_sum.shape, grid.colors.shape) == ((2, 0), (2, 0, 9))
    assert grid.to_pandas().shape == (0, 9)
    assert hg.sweep(empty, 1, 3, 2).colors.shape == (0, 0)
    assert hg.solve_many(empty, 1, 3, 2).degree_sum.shape == (0,)
    assert hg.solve_many(5, empty, 3, 2).to_pandas().shape == (0, 9)


def test_to_pandas_has_a_row_per_game():
    axes = range(2, 400), range(1, 11), range(1, 11), [2]
    grid = hg.sweep(*axes)
    table = grid.to_pandas()
    assert list(table.columns) == ["n", "a", "b", "d", *FIGURES]
    games = zip(itertools.product(*axes), figures(grid), strict=True)
    assert table.to_numpy().tolist() == [[*game, *found] for game, found in games]
    assert hg.solve_many(table.n, table.a, table.b, 2).to_pandas().equals(table)


@pytest.mark.parametrize("run", [hg.sweep, hg.solve_many])
def test_a_batch_is_immutable_and_picklable(run):
    n = np.array([16, 51])
    original = run(n, 1, 3, 2)
    n[:] = 5
    for batch in (original, pickle.loads(pickle.dumps(original, protocol=4))):
        assert batch.to_pandas().n.tolist() == [16, 51]
        for array in (batch.petya_count, batch.colors, *batch.axes.values()):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0


@pytest.mark.parametrize("form", [lambda values: values, list, iter])
def test_a_long_axis_keeps_every_value(form):
    values = range(2**63 - 1, 2**63 - 10**6, -7)
    assert hg.sweep(5, form(values), 3, 2).axes["a"].tolist() == list(values)
