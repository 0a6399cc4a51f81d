import random

import numpy as np
import pytest

import heapgame as hg
from heapgame import Color
from support.pattern_checks import assert_obeys_the_rules, assert_well_formed

HUGE = 10**18


def assert_equals_the_solver(game, high=None):
    pattern = game.pattern()
    high = pattern.high if high is None else high
    solved = game.analyze(S=range(pattern.low, high + 1)).colors
    assert np.array_equal(pattern.colors(high=high), solved), game
    assert_well_formed(pattern)


def random_ending(rng, near):
    sign = rng.choice([">", ">=", "<", "<=", "=="])
    condition = f"x {sign} {near + rng.randint(-10, 30)}"
    return {"misere": rng.random() < 0.3, "mover_loses_if": rng.choice([None, None, condition])}


def test_growing_games_equal_the_solver():
    rng = random.Random(5)
    for _ in range(2000):
        moves = [f"+{rng.randint(1, rng.choice([6, 50, 2000]))}" for _ in range(rng.randint(1, 3))]
        moves += rng.sample(["*2", "*3", "*5", "+50%", "+20%", "+150%", "+1%"], rng.randint(0, 3))
        n = rng.randint(2, rng.choice([50, 5000]))
        assert_equals_the_solver(hg.Game(moves, f"x >= {n}", **random_ending(rng, n)))


def test_subtraction_games_equal_the_solver():
    rng = random.Random(5)
    for _ in range(1000):
        moves = [f"-{rng.randint(1, rng.choice([6, 50]))}" for _ in range(rng.randint(1, 4))]
        end = rng.choice(["x == 0", f"x <= {rng.randint(0, 20)}", f"x < {rng.randint(0, 20)}"])
        signed = end != "x == 0" and rng.random() < 0.3
        game = hg.Game(moves, end, signed=signed, **random_ending(rng, -5))
        assert_equals_the_solver(game, high=1500)


@pytest.mark.parametrize(
    "game",
    [
        hg.Game(["x -> x + k for k in range(1, 5)", "x -> 2 * x"], "sum > 299"),
        hg.Game(["+0", "*1", "+2", "+0%"], "300 <= x"),
        hg.Game(["+50%", "+25%"], "x >= 300"),
        hg.Game(["*2", "*3"], "x >= 300", misere=True),
    ],
)
def test_other_ways_to_write_a_game(game):
    assert game.pattern().high == 299
    assert_equals_the_solver(game)


def test_huge_games_obey_the_rules():
    game, rng = hg.Game(["+a", "+b", "*d"], end="x >= N"), random.Random(5)
    for _ in range(60):
        a, b, d = rng.randint(1, 20), rng.randint(1, 20), rng.randint(2, 9)
        pattern = game.pattern(a=a, b=b, d=d, N=HUGE)
        assert (pattern.low, pattern.high) == (1, HUGE - 1)
        assert pattern.count(Color.PETYA) + pattern.count(Color.VANYA) == HUGE - 1
        assert_well_formed(pattern)
        assert_obeys_the_rules(pattern, lambda x, a=a, b=b, d=d: [x + a, x + b, x * d])


def test_a_subtraction_game_has_no_last_start():
    pattern = hg.Game(["-2", "-5", "-7"]).pattern()
    assert [(low, high, len(block)) for low, high, block in pattern.segments] == [
        (0, 2**63 - 1, 22)
    ]
    assert_obeys_the_rules(pattern, lambda x: [x - take for take in (2, 5, 7) if take <= x])
    assert pattern.count(Color.VANYA, 0, 22 * 10**16 - 1) == 10**16 * pattern.count(-1, 0, 21)


def test_huge_takes_give_runs_of_one_colour():
    pattern = hg.Game(["-a"]).pattern(a=HUGE)
    assert [(low, block.tolist()) for low, _, block in pattern.segments] == [
        (k * HUGE, [1 if k % 2 else -1]) for k in range(10)
    ]


def test_a_false_period_is_not_reported():
    """The colours of this game repeat every 25 heaps until the largest move comes in."""
    assert_equals_the_solver(hg.Game([f"-{k}" for k in (1, 2, 6, 24, 120, 720, 5040)]), 40_000)


@pytest.mark.parametrize("end", ["x >= 1", "x > -7"])
def test_a_game_without_starts(end):
    pattern = hg.Game(["+1"], end).pattern()
    assert (pattern.segments, pattern.count(Color.PETYA), len(pattern.colors())) == ([], 0, 0)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (hg.Game(["+1", "-2"], "x >= 9"), 'the move "-2"'),
        (hg.Game(["+1", "x -> x * x"], "x >= 9"), r'the move "x -> x \* x"'),
        (hg.Game(["+1", "-50%"], "x >= 9"), 'the move "-50%"'),
        (hg.Game(["-1", "//2"], "x <= 0"), 'the move "//2"'),
        (hg.Game(["+1"]), "no end"),
        (hg.Game(["+1"], "x == 9"), 'the end "x == 9"'),
        (hg.Game(["+1"], "x % 7 == 0"), 'the end "x % 7 == 0"'),
        (hg.Game(["+1"], "x >= 9", mover_loses_if="x % 2 == 0"), "mover_loses_if"),
        (hg.Game(["+1", "+2"], "x >= 9", no_repeat="own"), "no_repeat"),
        (hg.Game(["+1"], "x >= 9", passes=1), "passes"),
        (hg.Game(["+1"], "x >= 9", legal="x != 5"), "legal"),
        (hg.Game(["+50%"], "x >= 9", misere=True), "misere"),
        (hg.Game(["-1"], signed=True), "signed"),
        (hg.Game(["+1"], "x + y >= 9"), "one heap"),
        (hg.Game(["x -> x - k * k for k in range(1, isqrt(x) + 1)"]), "the move"),
        (hg.Game.from_function(lambda heap: [heap - 1]), "notation"),
    ],
)
def test_other_games_are_told_the_cause(game, cause):
    with pytest.raises(hg.RuleError, match=cause):
        game.pattern()


@pytest.mark.parametrize(
    "game",
    [
        hg.Game(["+1"], "x >= 2**63"),
        hg.Game(["x -> x + 2**64 + 1"], "x >= 9"),
        hg.Game(["x -> x - 2**64 - 1"]),
        hg.Game(["+1"], "x >= 9", mover_loses_if="x > 2**64"),
    ],
)
def test_numbers_past_the_limit_are_refused(game):
    with pytest.raises(hg.LimitError, match="the limit for a pattern"):
        game.pattern()


def test_a_period_past_the_budget_is_refused():
    with pytest.raises(hg.LimitError, match=r"no period was proven.*max_bytes"):
        hg.Game(["-1", "-100000"]).pattern(max_bytes=10**5)
