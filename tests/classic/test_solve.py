import itertools
import pickle
import random

import numpy as np
import pytest

import heapgame as hg
from support.classic_reference import Reference


def assert_matches_reference(n, a, b, d):
    s, expected = hg.solve(n, a, b, d), Reference(n, a, b, d)
    assert s.colors.tolist() == expected.colors, s
    assert (s.petya_count, s.vanya_count, s.degree_sum) == expected.figures[:3], s
    assert s.vanya_positions.tolist() == expected.vanya, s
    assert s.edges.tolist() == expected.edges, s
    assert s.trajectory == expected.trajectory, s
    assert s.answer == expected.answer, s


@pytest.mark.parametrize(
    ("game", "answer"),
    [
        ((16, 1, 3, 2), "11 13\n1 3 5 7\n1 2 3 4 5 6 7 8 Win\n"),
        ((51, 3, 5, 2), "38 47\n1 3 5 7 9 11 13 15 17 23 24 25\n1 2 3 6 9 12 15 18 23 26 Win\n"),
        ((1, 1, 1, 2), "0 0\n\nWin\n"),
    ],
)
def test_samples(game, answer):
    assert hg.solve(*game).answer == answer


def test_every_small_game():
    for game in itertools.product(range(1, 33), range(1, 9), range(1, 9), range(2, 6)):
        assert_matches_reference(*game)


@pytest.mark.parametrize(("most_added", "most_d"), [(1000, 99), (20, 4)])
def test_random_games_up_to_the_bounds(most_added, most_d):
    draw = random.Random(most_added).randint
    for _ in range(150):
        added = draw(1, most_added), draw(1, most_added)
        assert_matches_reference(draw(1, 1000), *added, draw(2, most_d))


def test_all_longest_paths_come_in_order():
    for game in itertools.product(range(1, 30), range(1, 5), (1, 3, 4, 30), (2, 3)):
        s, expected = hg.solve(*game), Reference(*game).trajectories
        assert list(s.trajectories()) == expected, s
        assert s.trajectory_count == len(expected), s


def test_the_number_of_paths_is_exact_past_64_bits():
    reference = Reference(3000, 1, 2, 2)
    length, ways = {"Win": 0}, {"Win": 1}
    for heap, kept in reference.kept.items():
        length[heap] = 1 + max(length[after] for after in kept)
        ways[heap] = sum(ways[after] for after in kept if length[after] == length[heap] - 1)
    longest = max(length.values())
    expected = sum(ways[heap] for heap in ways if length[heap] == longest)
    assert hg.solve(3000, 1, 2, 2).trajectory_count == expected > 2**64


def test_a_game_of_several_stretches():
    n = 300_001
    s, expected = hg.solve(n, 9000, 14001, 2), Reference(n, 9000, 14001, 2)
    assert s.answer == expected.answer
    assert s.edges.tolist() == expected.edges


def test_a_long_trajectory_is_whole():
    s = hg.solve(2_000_000, 1, 3, 2)
    path = s.trajectory
    assert len(path) == hg.sweep(2_000_000, 1, 3, 2).trajectory_length > 2**18
    assert s.answer.splitlines()[2] == " ".join(map(str, path))


@pytest.mark.parametrize("huge", [2**31, 2**63 - 1, 2**63, 2**64 + 2, 10**40])
def test_huge_moves_do_not_overflow(huge):
    for game in [(40, huge, 3, 2), (40, 1, huge, 2), (40, 1, 3, huge), (1, huge, huge, huge)]:
        assert_matches_reference(*game)


def test_a_huge_game_with_few_heaps_to_solve():
    s = hg.solve(10**18, 1, 3, 10**18 // 8)
    small = Reference(800, 1, 3, 100)
    assert s.vanya_positions.tolist() == small.vanya
    assert s.trajectory == small.trajectory
    assert s.degree_sum == small.degree_sum + 10**18 - 800
    assert s.color(10**18 - 1) is hg.Color.PETYA


def test_types_and_shapes():
    s = hg.solve(np.int32(16), np.uint8(1), np.array(3), 2)
    assert (s.colors.dtype, s.vanya_positions.dtype, s.edges.dtype) == ("int8", "int64", "int64")
    assert {type(x) for x in [s.n, s.petya_count, s.degree_sum, *s.trajectory[:-1]]} == {int}
    assert [s.color(heap) for heap in range(1, 16)] == s.colors[1:].tolist()
    assert hg.solve(1, 1, 1, 2).edges.shape == (0, 2)


def test_a_solution_is_immutable_and_picklable():
    original = hg.solve(16, 1, 3, 2)
    for s in (original, pickle.loads(pickle.dumps(original))):
        s.trajectory.clear()
        assert s.trajectory == [1, 2, 3, 4, 5, 6, 7, 8, "Win"]
        for array in (s.colors, s.vanya_positions, s.edges):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0
        with pytest.raises(AttributeError, match="immutable"):
            s.colors = None
