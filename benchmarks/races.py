"""Games stated by rules, each paired with the Numba loop that gives the same answer."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import heapgame as hg
from benchmarks import baselines_rules as loops

Sized = Callable[[int], Any]
Moves = list[str] | dict[str, list[str]]

NIM = "x -> x - k for k in range(1, x + 1)"
SQUARES = "x -> x - k*k for k in range(1, isqrt(x) + 1)"
EUCLID = "x -> x - k*other for k in range(1, x // other + 1)"
MATCHES = "x -> x - k; Held = (Held + k) % 2 for k in range(1, min(x, 4) + 1)"
FIBONACCI = "x -> x - k; Limit = 2*k for k in range(1, min(x, Limit) + 1)"
LAST_TAKE = "x -> x - k; Last = k for k in range(1, 7) if k != Last"
PURSES = [
    "+1",
    "+5; Coins = Coins - 1 if Coins >= 1",
    "*2; Coins = Coins - 2 if Coins >= 2 and Coins >= their(Coins)",
]
COUNTED = ["+1; Moves = Moves + 1", "*2; Moves = Moves + 1 if Moves % 3 == 0"]
TRIPLINGS = {"petya": ["+1", "*3; Left = Left - 1 if Left > 0"], "vanya": ["+2", "*2"]}


class Race(NamedTuple):
    """`loop` and `call` take a size, run on one thread, and return equal arrays."""

    what: str
    loop: Sized
    call: Sized
    size: int
    at_least: float | None = 0.7


def depth(loop: Sized, zero_is_ended: bool = True) -> Sized:
    return lambda n: loops.moves_from(loop(n), zero_is_ended)


def table(n: int, moves: Moves, heaps: int = 1, low: int = 1, **rules: Any) -> hg.Analysis:
    """All starts whose heaps are from `low` up to n, which is also N."""
    names = tuple("ABCD"[:heaps])
    values = dict.fromkeys(names, range(low, n)) | ({"N": n} if "N" in str(rules) else {})
    return hg.Game(moves, **rules).analyze(names, **values, threads=1)


def depths(moves: Moves, heaps: int = 1, low: int = 1, **rules: Any) -> Sized:
    return lambda n: table(n, moves, heaps, low, **rules).depth


def figures(game: hg.Game, *names: str, **values: Any) -> np.ndarray:
    summary = game.analyze(**values, threads=1).summary()
    return np.stack([getattr(summary, name) for name in ("petya_count", *names)])


def grid(size: int) -> np.ndarray:
    game, amounts = hg.Game(["+a", "+b", "*3"], end="x >= N"), range(1, 11)
    values = {"N": range(2, size + 1), "a": amounts, "b": amounts, "S": range(1, size)}
    return figures(game, "degree_sum", "trajectory_length", **values)


def find_w2(size: int) -> list[Any]:
    game, stop = hg.Game(["+a", "+11", "*2"], end="x >= N"), size + 100
    return game.find("W2", N=range(100, stop), a=range(1, 11), S=range(1, stop), threads=1)


def summary_two(size: int) -> np.ndarray:
    game, heaps = hg.Game(["+a", "*2"], end="sum >= N"), range(1, size)
    values = {"N": range(3, size), "a": range(1, 6), "K": heaps, "S": heaps}
    return figures(game, "trajectory_length", start=("K", "S"), **values)


def find_two(size: int) -> list[Any]:
    game = hg.Game(["+a", "*2"], end="sum >= N")
    return game.find("L2", (7, "S"), N=range(20, size), a=range(1, 6), S=range(1, size), threads=1)


def summary_shrinking(size: int) -> np.ndarray:
    game = hg.Game(["-a", "-3", "//2"], end="x <= N")
    values = {"N": range(10, 10 + size // 2), "a": range(1, 11), "S": range(size)}
    return figures(game, "trajectory_length", **values)


def summary_amounts(n: int, most: int) -> np.ndarray:
    game = hg.Game(["+a", "+b", "x -> 2*x + c"], end="x >= N")
    amounts = dict.fromkeys("abc", range(1, most + 1))
    return figures(game, "trajectory_length", N=n, **amounts, S=range(1, n))


def product_end(n: int) -> np.ndarray:
    game = hg.Game(["+1", "*2"], end="product >= N")
    return game.analyze((1, "S"), N=n, S=range(1, n), threads=1).depth


def overshoot(n: int) -> np.ndarray:
    rules = {"end": "x >= N", "mover_loses_if": "x > N + N // 2"}
    return table(n, ["+1", "+3", "*3"], **rules).colors == hg.Color.PETYA


def misere_loop(n: int) -> np.ndarray:
    plies = loops.misere(n)
    plies -= 1
    plies >>= 1
    return plies


def add_up_to(most: int, size: int) -> Race:
    call = depths([f"x -> x + k for k in range(1, {most + 1})"], end="x >= N")
    return Race(f"Add 1 to {most}", depth(partial(loops.add_up_to, most)), call, size)


def matches_loop(n: int) -> np.ndarray:
    moves = loops.moves_from(loops.matches(n), False)
    moves[0] = -1
    return moves


RACES = {
    "grid": Race("A sweep over rule parameters, with `summary()`", loops.grid, grid, 300, 8),
    "find_w2": Race("A query over a sweep", loops.find_w2, find_w2, 1000, 1),
    "no_repeat": Race(
        "The opponent's move is barred, two heaps",
        depth(loops.no_repeat),
        depths(["+1", "+2", "*2"], 2, end="sum >= N", no_repeat="opponent"),
        1000,
        1,
    ),
    "arrow": Race(
        "Conditional moves",
        depth(loops.arrow),
        depths(["+1", "x -> x + 4 if x % 2 == 0", "x -> 2*x + 1 if x % 3 != 0"], end="x >= N"),
        10**7,
        1,
    ),
    "legal": Race(
        "A condition on positions",
        depth(loops.legal),
        depths(["+1", "+3", "*2"], end="x >= N", legal="x % 5 != 0"),
        10**7,
        1,
    ),
    "three_heaps": Race(
        "Symmetric heaps",
        depth(loops.three_heaps),
        depths(["+1", "*2"], 3, end="sum >= N"),
        250,
        2.5,
    ),
    "squares_grundy": Race(
        "Subtract a square, Grundy values",
        loops.squares_grundy,
        lambda n: table(n, [SQUARES], low=0).grundy,
        10**6,
        2.5,
    ),
    "squares_depth": Race(
        "Subtract a square", depth(loops.squares_depth, False), depths([SQUARES], low=0), 10**6, 8
    ),
    "wythoff": Race(
        "Wythoff's game",
        depth(loops.wythoff, False),
        depths([NIM, "x, y -> x - k, y - k for k in range(1, min(x, y) + 1)"], 2, low=0),
        1000,
        50,
    ),
    "shrinking": Race(
        "One shrinking heap",
        depth(loops.shrinking),
        depths(["-2", "x -> x - 5 if x % 3 != 0", "//3"], low=0, end="x <= 10"),
        5 * 10**6,
    ),
    "shrinking_two": Race(
        "Two shrinking heaps",
        depth(loops.shrinking_two),
        depths(["-1", "x -> (x + 1) // 2"], 2, low=0, end="sum <= 20"),
        2000,
    ),
    "shrinking_three": Race(
        "Three heaps, each with moves of its own",
        depth(loops.shrinking_three, False),
        depths(
            [
                f"x, y, z -> {after}"
                for after in ("x - 1, y - 1, z", "x, y - 2, z", "x, y, z - 3", "x - 2, y, z - 1")
            ],
            3,
            low=0,
        ),
        150,
    ),
    "four_heaps": Race(
        "Four heaps", depth(loops.four_heaps), depths(["+2", "*2"], 4, end="sum >= N"), 56
    ),
    "other": Race(
        "Add the other heap",
        depth(loops.other),
        depths(["+1", "x -> x + other"], 2, end="sum >= N"),
        2500,
    ),
    "misere": Race(
        "The last move loses",
        misere_loop,
        depths(["+2", "*3"], 2, end="sum >= N", misere=True),
        2500,
    ),
    "passes_two": Race(
        "Two passes, two heaps",
        depth(loops.passes_two),
        depths(["+1", "*2"], 2, end="sum >= N", passes=2),
        1200,
    ),
    "passes": Race(
        "Two passes",
        depth(loops.passes),
        depths(["+1", "+4", "*2"], end="x >= N", passes=2),
        2 * 10**6,
    ),
    "opponent_one": Race(
        "The opponent's move is barred, one heap",
        depth(loops.opponent_one),
        depths(["+1", "+2", "*2"], end="x >= N", no_repeat="opponent"),
        2 * 10**6,
    ),
    "opponent_shrinking": Race(
        "The opponent's move is barred, two shrinking heaps",
        depth(loops.opponent_shrinking),
        depths(["-1", "-3", "//2"], 2, low=0, end="sum <= 20", no_repeat="opponent"),
        800,
    ),
    "own_one": Race(
        "One's own move is barred, one heap",
        depth(loops.own_one),
        depths(["+1", "+2", "*2"], end="x >= N", no_repeat="own"),
        600_000,
    ),
    "own_two": Race(
        "One's own move is barred, two heaps",
        depth(loops.own_two),
        depths(["+1", "+2", "*2"], 2, end="sum >= N", no_repeat="own"),
        700,
    ),
    "once_each": Race(
        "Each player may double once",
        depth(loops.once_each),
        depths(["+1", "+2", "*2; Used = 1 if not Used"], end="x >= N", per_player={"Used": 0}),
        3 * 10**6,
        1,
    ),
    "shared_budget": Race(
        "Three doublings between the players, two heaps",
        depth(loops.shared_budget),
        depths(["+1", "*2; Left = Left - 1 if Left > 0"], 2, end="sum >= N", state={"Left": 3}),
        1200,
    ),
    "matches": Race(
        "The matches game, by its rules",
        matches_loop,
        depths([MATCHES], low=0, end="x == 0", mover_loses_if="Held == 1", per_player={"Held": 0}),
        2 * 10**6,
    ),
    "fibonacci_nim": Race(
        "Fibonacci nim",
        depth(loops.fibonacci_nim, False),
        depths([FIBONACCI], state={"Limit": "x - 1"}),
        400,
    ),
    "last_take": Race(
        "Take 1 to 6, but not what the opponent took",
        depth(loops.last_take, False),
        depths([LAST_TAKE], low=0, state={"Last": 0}),
        10**6,
    ),
    "purses": Race(
        "Moves cost coins, and only the richer player may double",
        depth(loops.purses),
        depths(PURSES, end="x >= N", per_player={"Coins": 4}),
        500_000,
    ),
    "separate_budget": Race(
        "Separate moves, one of them allowed twice, two heaps",
        depth(loops.separate_budget),
        depths(TRIPLINGS, 2, end="sum >= N", state={"Left": 2}),
        1000,
    ),
    "separate": Race(
        "Each player has moves of their own",
        depth(loops.separate),
        depths({"petya": ["+1", "*3"], "vanya": ["+2", "+3", "*2"]}, end="x >= N"),
        5 * 10**6,
    ),
    "separate_two": Race(
        "Separate moves, two shrinking heaps",
        depth(loops.separate_two, False),
        depths({"petya": ["-2", "-4"], "vanya": ["-1", "-3"]}, 2, low=0),
        1500,
    ),
    "separate_growing": Race(
        "Separate moves, two growing heaps",
        depth(loops.separate_growing),
        depths({"petya": ["+1", "*3"], "vanya": ["+2", "*2"]}, 2, end="sum >= N"),
        1500,
    ),
    "overshoot": Race("`mover_loses_if`, colours alone", loops.overshoot, overshoot, 10**7),
    "legal_two": Race(
        "Two heaps that may not be equal",
        depth(loops.legal_two),
        depths(["+1", "*2"], 2, end="sum >= N", legal="x != y"),
        2500,
    ),
    "product_end": Race("An end on the product", depth(loops.product_end), product_end, 300_000),
    "largest_end": Race(
        "An end on the largest heap",
        depth(loops.largest_end),
        depths(["+1", "+3", "*2"], 2, end="largest >= N"),
        2000,
    ),
    "shift": Race(
        "Stones go from heap to heap",
        depth(loops.shift, False),
        depths(["x, y -> x - 2, y + 1", "x, y -> x + 1, y - 2", "-1"], 2, low=0),
        1200,
    ),
    "hand_on": Race(
        "Stones pass from the first heap to the second, and leave from there",
        depth(loops.hand_on, False),
        depths(["x, y -> x - 1, y + 1", "x, y -> x, y - 1", "x, y -> x, y - 3"], 2, low=0),
        1200,
    ),
    "cycles": Race(
        "Moves both ways, with draws",
        loops.cycles,
        depths(["+2", "-1", "*2"], low=0, end="x >= N"),
        10**6,
        None,
    ),
    "move_count": Race(
        "Every third move may double",
        depth(loops.move_count),
        depths(COUNTED, end="x >= N", state={"Moves": 0}),
        3000,
    ),
    "divisors": Race(
        "Subtract a divisor",
        depth(loops.divisors, False),
        depths(["x -> x - k for k in range(1, x) if x % k == 0"], low=0),
        5000,
    ),
    "euclid": Race(
        "Euclid's game",
        depth(loops.euclid),
        depths([EUCLID], 2, low=0, end="smallest == 0"),
        1200,
    ),
    "lopsided_euclid": Race(
        "The same, and the first heap may lose one stone",
        depth(loops.lopsided_euclid),
        depths([EUCLID, "x, y -> x - 1, y"], 2, low=0, end="smallest == 0"),
        1200,
    ),
    "at_most_half": Race(
        "Take at most half",
        depth(loops.at_most_half, False),
        depths(["x -> x - k for k in range(1, x // 2 + 1)"], low=0),
        15_000,
    ),
    "ten_moves": add_up_to(10, 2 * 10**6),
    "hundred_moves": add_up_to(100, 400_000),
    "set_grundy": Race(
        "Subtract 2, 5 or 7, Grundy values",
        loops.set_grundy,
        lambda n: table(n, ["-2", "-5", "-7"], low=0).grundy,
        5 * 10**6,
    ),
    "summary_two": Race(
        "A sweep on two heaps, with `summary()`", loops.summary_two, summary_two, 180
    ),
    "find_two": Race("A query over a sweep on two heaps", loops.find_two, find_two, 200),
    "summary_shrinking": Race(
        "A sweep of shrinking games", loops.summary_shrinking, summary_shrinking, 1400
    ),
    "tiny_games": Race(
        "A sweep over three amounts, N = 60",
        partial(loops.summary_amounts, 60),
        partial(summary_amounts, 60),
        50,
    ),
    "fixed_n": Race(
        "A sweep over three amounts, N = 5000",
        partial(loops.summary_amounts, 5000),
        partial(summary_amounts, 5000),
        12,
    ),
}
