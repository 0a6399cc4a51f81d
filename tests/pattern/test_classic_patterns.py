import pickle
import random
from itertools import pairwise

import numpy as np
import pytest

import heapgame as hg
from heapgame import Color
from support.classic_reference import Reference
from support.pattern_checks import assert_obeys_the_rules, assert_well_formed
from support.processes import posix_only, python

HUGE = 10**18


def test_patterns_equal_the_plain_loop():
    rng = random.Random(5)
    for _ in range(2000):
        game = rng.randint(1, 900), rng.randint(1, 12), rng.randint(1, 40), rng.randint(2, 5)
        pattern = hg.solve(*game).pattern()
        assert pattern.colors().tolist() == Reference(*game).colors[1:], game
        assert_well_formed(pattern)


@pytest.mark.parametrize("moves", [(1, 3, 2), (3, 5, 2), (2, 3, 2), (2, 30_000, 2)])
def test_parts_from_a_pattern_equal_the_plain_loop(moves):
    n = 100_001
    solution, plain = hg.solve(n, *moves), Reference(n, *moves)
    assert solution.colors.tolist() == plain.colors
    assert (solution.petya_count, solution.degree_sum) == (len(plain.petya), plain.degree_sum)
    assert solution.vanya_positions.tolist() == plain.vanya
    assert solution.edges.tolist() == plain.edges


def test_large_counts_equal_those_of_the_sweep():
    rng = np.random.default_rng(5)
    games = rng.integers([10**6, 1, 1, 2], [4 * 10**6, 12, 30, 5], (100, 4))
    rows = hg.solve_many(*games.T)
    for game, count, degrees in zip(games, rows.petya_count, rows.degree_sum, strict=True):
        solution = hg.solve(*game)
        assert (solution.petya_count, solution.degree_sum) == (count, degrees), game


@pytest.mark.parametrize(
    ("a", "b", "d"),
    [(1, 3, 2), (3, 5, 2), (4, 4, 4), (2, 5, 3), (10**17, 3, 2), (1, 10**9 + 1, 2), (1, 3, 10**9)],
)
def test_huge_games_obey_the_rules(a, b, d):
    def moves(heap):
        return [heap + a, heap + b, heap * d] + [heap // 2 * 3] * (heap % 2 == 0)

    solution = hg.solve(HUGE, a, b, d)
    pattern = solution.pattern()
    assert_well_formed(pattern)
    assert_obeys_the_rules(pattern, moves)
    assert pattern.count(Color.PETYA) == solution.petya_count
    assert solution.color(10**17 + 1) is pattern.color(10**17 + 1)


def test_the_degree_sum_of_a_huge_game():
    """Below n/2 the odd heaps lose; an even one wins by +1 and +3, and by +50% if that is odd."""
    half = HUGE // 2
    adding, by_half = 2 * (half // 2 - 1) - 1, len(range(3, half, 6))
    meetings = 2  # +50% is +1 from 2, and +3 from 6.
    assert hg.solve(HUGE, 1, 3, 2).degree_sum == half + adding + by_half - meetings


@pytest.mark.parametrize(
    "part", ["colors", "vanya_positions", "edges", "trajectory", "trajectory_count", "answer"]
)
@pytest.mark.parametrize("moves", [(1, 3, 2), (17, 250, 3)])
def test_parts_too_large_are_refused_before_any_search(part, moves):
    with pytest.raises(hg.LimitError, match=r"would take.*petya_count.*pattern\(\)"):
        getattr(hg.solve(HUGE, *moves), part)


@pytest.mark.parametrize(("n", "max_bytes"), [(HUGE, None), (1000, 5000)])
def test_trajectories_are_refused_before_the_first_is_asked_for(n, max_bytes):
    with pytest.raises(hg.LimitError, match=r"trajectory would take.*petya_count"):
        hg.solve(n, 1, 3, 2, max_bytes=max_bytes).trajectories()


def test_the_answer_of_a_huge_game_with_few_heaps_to_list():
    small = hg.solve(16, 1, 3, 2)
    huge = hg.solve(HUGE, 1, 3, HUGE // 8)
    assert huge.answer.splitlines() == [
        f"{HUGE - 5} {HUGE - 3}",
        *small.answer.splitlines()[1:],
    ]


def test_without_a_proof_there_is_no_answer():
    with pytest.raises(hg.LimitError, match=r"no period was proven.*max_bytes"):
        hg.solve(HUGE, 1, 2, 3, max_bytes=10**7).pattern()


@posix_only
def test_a_search_stops_on_ctrl_c():
    done = python("""
        import signal
        import heapgame as hg
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        hg.solve(10**18, 1, 2, 3).pattern()
    """)
    assert done.stderr.endswith("KeyboardInterrupt\n")
    assert "LimitError" not in done.stderr


def test_without_a_proof_the_plain_loop_serves_if_it_fits():
    """Only the heaps below 334 need a list: all others win at once."""
    pattern = hg.solve(1000, 17, 250, 3, max_bytes=334).pattern()
    assert [(low, len(block)) for low, _, block in pattern.segments] == [(1, 333), (334, 1)]
    assert list(map(pattern.color, range(1, 1000))) == Reference(1000, 17, 250, 3).colors[1:]
    with pytest.raises(hg.LimitError, match="too many to list"):
        hg.solve(1000, 17, 250, 3, max_bytes=333).pattern()


def test_an_addition_that_only_wins_at_once_does_not_hide_the_period():
    segments = hg.solve(HUGE, 1, 5 * 10**7, 10**12).pattern().segments
    assert segments == [(1, 10**6 - 1, [Color.VANYA, Color.PETYA]), (10**6, HUGE - 1, [1])]


def test_counts_and_colours_over_ranges():
    solution = hg.solve(5000, 2, 5, 3)
    pattern, rng = solution.pattern(), random.Random(5)
    for low, high in pairwise(rng.choices(range(1, 5000), k=300)):
        colors = solution.colors[low : high + 1]
        assert np.array_equal(pattern.colors(low, high), colors)
        for color in Color:
            assert pattern.count(color, low, high) == (colors == color).sum()
    assert pattern.count(Color.PETYA, -5, 10**30) == solution.petya_count


def test_a_pattern_is_immutable_and_picklable():
    pattern = hg.solve(HUGE, 3, 5, 2).pattern()
    copy = pickle.loads(pickle.dumps(pattern))
    assert copy.segments == pattern.segments != hg.solve(HUGE, 1, 3, 2).pattern().segments
    pattern.segments.clear()
    assert not any(block.flags.writeable for _, _, block in pattern.segments + copy.segments)
    with pytest.raises(AttributeError, match="immutable"):
        pattern.low = 0


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", [(HUGE, 4, 4, 4), (HUGE, 2, 5, 3), (10**7, 17, 250, 3)])
def test_the_text_stays_short(game, lang):
    pattern = hg.solve(*game).pattern()
    assert len(pattern.segments) > 100
    assert len(repr(pattern)) < 100
    assert len(pattern.explain(lang)) < 2500
    assert f" {len(pattern.segments) - 12} " in pattern.explain(lang)


def test_a_move_of_thousands_of_digits_has_a_short_repr():
    assert (
        repr(hg.solve(10, 10**5000, 3, 2)) == "Solution(n=10, a=a number of 16610 bits, b=3, d=2)"
    )


def test_the_text_of_small_games():
    assert str(hg.solve(1, 1, 1, 2).pattern()) == "The game has no starts."
    assert str(hg.solve(2, 1, 1, 2).pattern()) == "Petya wins for S = 1."
    assert str(hg.solve(16, 1, 3, 2).pattern()).splitlines() == [
        "Vanya wins for 1 ≤ S ≤ 7 when S mod 2 is 1, and Petya otherwise.",
        "Petya wins for 8 ≤ S ≤ 15.",
    ]


def test_bad_questions_are_refused():
    pattern = hg.solve(100, 1, 3, 2).pattern()
    for ask in (
        lambda: pattern.color(0),
        lambda: pattern.color(100),
        lambda: pattern.colors(0, 5),
        lambda: pattern.colors(5, 100),
        lambda: pattern.colors(100),
        lambda: pattern.count(2),
        lambda: pattern.explain("fr"),
    ):
        with pytest.raises(hg.ParameterError):
            ask()
    with pytest.raises(TypeError, match="heap must be an integer"):
        pattern.color(3.0)
    with pytest.raises(hg.LimitError, match="max_bytes"):
        hg.solve(HUGE, 1, 3, 2).pattern().colors()
