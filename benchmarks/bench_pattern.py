"""Proven patterns against loops over every heap."""

import time
from collections.abc import Iterator
from itertools import combinations_with_replacement, product

import numba
import numpy as np

import heapgame as hg
from benchmarks.baselines import plain_colors
from benchmarks.measure import Row, duration, in_turns, seconds, speedup

HUGE = 10**18


def rows() -> Iterator[Row]:
    yield from colors()
    yield from huge_heaps()
    yield from periods()
    yield small_games_answered()


def colors() -> Iterator[Row]:
    n = 10**8
    limit = seconds(lambda: np.full(n, 1, np.int8), repeat=3)
    for moves in (1, 3, 2), (3, 5, 2), (17, 250, 3):
        assert np.array_equal(hg.solve(n, *moves).colors, plain_colors(n, *moves))
        ours = seconds(lambda moves=moves: hg.solve(n, *moves).colors, repeat=3)
        theirs = seconds(lambda moves=moves: plain_colors(n, *moves), repeat=2)
        work = f"Colours of 10⁸ heaps, (a, b, d) = {moves}"
        yield speedup(work, ours, "plain_colors", theirs, at_least=10)
        yield speedup(work, ours, "numpy.full", limit, at_least=None)


def huge_heaps() -> Iterator[Row]:
    theirs = seconds(lambda: plain_colors(10**7, 1, 3, 2))
    baseline = "plain_colors(10**7, …)"
    assert hg.solve(10**7, 1, 3, 2).petya_count == (plain_colors(10**7, 1, 3, 2) == 1).sum()
    ours = seconds(lambda: hg.solve(HUGE, 1, 3, 2).petya_count)
    yield speedup("`petya_count` at n = 10¹⁸", ours, baseline, theirs, at_least=1)

    game = hg.Game(["+a", "+b", "*d"], end="x >= N")

    def timed(a: int, b: int, d: int) -> float:
        start = time.perf_counter()
        game.pattern(a=a, b=b, d=d, N=HUGE)
        return time.perf_counter() - start

    pairs = combinations_with_replacement(range(1, 21), 2)
    games = [(a, b, d) for (a, b), d in product(pairs, range(2, 6))]
    ours = max(min(timed(*moves) for _ in range(3)) for moves in games)
    work = f"`pattern` at 10¹⁸, the slowest of {len(games)} games +a, +b, ×d (a, b ≤ 20, d ≤ 5)"
    yield speedup(work, ours, baseline, theirs, at_least=1)


def small_games_answered() -> Row:
    games = [(a, b, d) for a in range(1, 6) for b in range(a, 7) for d in range(2, 5)]
    answered, refused = [], []
    for moves in games:
        start, times = time.perf_counter(), answered
        try:
            assert 0 < hg.solve(HUGE, *moves).petya_count < HUGE
        except hg.LimitError:
            times = refused
        times.append(time.perf_counter() - start)
    measured = f"slowest answer {duration(max(answered))}"
    if refused:
        measured += f", slowest refusal {duration(max(refused))}"
    work = f"Of {len(games)} small classic games, answered at n = 10¹⁸"
    return Row(work, measured, len(answered), unit="", at_least=50)


def periods() -> Iterator[Row]:
    sets = [
        [take for take in range(1, 17) if bits >> (take - 1) & 1] for bits in range(2**15, 2**16)
    ]
    table = padded(sets)
    assert np.array_equal(hg.periods(sets), numba_periods(table))
    assert np.array_equal(hg.periods(table), numba_periods(table))
    work = "`periods` of the 32,768 sets whose largest move is 16"
    ours, theirs = in_turns(lambda: hg.periods(table), lambda: numba_periods(table))
    yield speedup(f"{work}, from an array", ours, "numba_periods", theirs, at_least=1)
    ours, theirs = in_turns(lambda: hg.periods(sets), lambda: numba_periods(padded(sets)))
    yield speedup(f"{work}, from lists", ours, "numba_periods", theirs, at_least=1)


def padded(sets: list[list[int]]) -> np.ndarray:
    return np.array([takes + takes[-1:] * (16 - len(takes)) for takes in sets])


@numba.njit(inline="always")
def next_window(window: int, moves: int, width: int) -> int:
    """A window has a bit for each recent heap, set where the player to move loses."""
    return (window << 1 | (window & moves == 0)) & width


@numba.njit(parallel=True)
def numba_periods(table: np.ndarray) -> np.ndarray:
    """Brent's method on windows of bits, on all cores."""
    found = np.empty((len(table), 2), np.int64)
    for row in numba.prange(len(table)):
        moves = largest = 0
        for take in table[row]:
            moves |= 1 << (take - 1)
            largest = max(largest, take)
        width = (1 << largest) - 1
        power = period = 1
        slow, fast = 0, next_window(0, moves, width)
        while slow != fast:
            if power == period:
                slow, power, period = fast, 2 * power, 0
            fast = next_window(fast, moves, width)
            period += 1
        slow = fast = heaps = 0
        for _ in range(period):
            fast = next_window(fast, moves, width)
        while slow != fast:
            slow, fast = next_window(slow, moves, width), next_window(fast, moves, width)
            heaps += 1
        found[row, 0], found[row, 1] = max(0, heaps - largest), period
    return found
