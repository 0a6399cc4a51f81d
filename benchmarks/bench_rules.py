"""Any rules beside the loop that a user would write, and the questions that need no search."""

import argparse
import fnmatch
import functools
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

import heapgame as hg
from benchmarks.measure import Row, duration, in_turns, once_each, peak_bytes, speedup
from benchmarks.races import NIM, RACES, Race, table

OUTPUT_BYTES = 5
CLASSIC = hg.Game(["+a", "+b", "+50%", "*d"], end="x >= N")
# Games for the rows on growth: the rules, the heaps, and the smaller size.
LARGE = {
    "conditional moves": ({"moves": ["+1", "x -> 2*x if x % 3"], "end": "x >= N"}, 1, 10**6),
    "`legal`": ({"moves": ["+1", "*2"], "end": "largest >= N", "legal": "x != y"}, 2, 1000),
    "shrinking heaps": ({"moves": ["-1", "x -> x - other", "//2"]}, 2, 1000),
    "50 moves": ({"moves": ["x -> x - k*k for k in range(1, 51)"]}, 1, 10**6),
}


@dataclass(frozen=True)
class Run:
    """How thoroughly to measure."""

    is_quick: bool
    scale: float

    def times(self, *works: Callable[[], object]) -> list[float]:
        return once_each(*works) if self.is_quick else in_turns(*works, repeat=3)

    def size(self, full: int) -> int:
        return max(round(full * self.scale), min(full, 24))

    def within(self, work: str, call: Callable[[], object], milliseconds: float) -> Row:
        (time,) = self.times(call)
        return Row(work, duration(time), time * 1000, " ms", at_most=milliseconds)


def race(name: str, game: Race, run: Run) -> Iterator[Row]:
    size = run.size(game.size)
    call, loop = partial(game.call, size), partial(game.loop, size)
    assert np.array_equal(call(), loop()), f"{name}: the answers differ"
    ours, theirs = run.times(call, loop)
    yield speedup(f"{game.what}; size {size:,}", ours, name, theirs, game.at_least)


def classic_grid(run: Run, n: int = 1000) -> dict[str, range]:
    amounts = range(1, 11)
    return {"N": range(2, run.size(n)), "a": amounts, "b": amounts, "d": range(2, 5)}


def classic_summary(grid: dict[str, range], threads: int) -> np.ndarray:
    starts = range(1, grid["N"].stop)
    return CLASSIC.analyze(**grid, S=starts, threads=threads).summary().degree_sum


def classic_rules(run: Run) -> Iterator[Row]:
    grid = classic_grid(run)
    works = (
        partial(classic_summary, grid, 1),
        lambda: hg.sweep(*grid.values(), threads=1).degree_sum,
    )
    assert np.array_equal(works[0](), works[1]())
    ours, theirs = run.times(*works)
    measured = f"{duration(ours)}; `hg.sweep` {duration(theirs)}"
    yield Row(
        "The classic game as rules: time over `hg.sweep`'s", measured, ours / theirs, at_most=3
    )


def spellings(run: Run) -> Iterator[Row]:
    arrows = [f"x, y -> {after}" for after in ("x + 2, y", "x, y + 2", "3*x, y", "x, 3*y")]
    others = {
        "`not (N > y + x)`": (["+2", "*3"], "not (N > y + x)"),
        "four `x, y ->` moves": (arrows, "sum >= N"),
        "a loop over pairs": (["x -> j*x + k for j, k in ((1, 2), (3, 0))"], "x + y > N - 1"),
    }

    def solve(moves: list[str], end: str) -> np.ndarray:
        return table(run.size(1000), moves, 2, end=end).depth

    plain = partial(solve, ["+2", "*3"], "sum >= N")
    for name, rules in others.items():
        assert np.array_equal(solve(*rules), plain())
        times = run.times(partial(solve, *rules), plain)
        work = f"+2 and ×3 to a sum, written with {name}: the slower spelling over the faster"
        yield Row(work, "; ".join(map(duration, times)), max(times) / min(times), at_most=1.3)


def memory(run: Run) -> Iterator[Row]:
    def peak(n: int, heaps: int, rules: dict[str, object]) -> int:
        names = tuple("AB"[:heaps])
        values = dict.fromkeys(names, range(1, n)) | ({"N": n} if "end" in rules else {})
        return peak_bytes(f"hg.Game(**{rules}).analyze({names}, **{values}).depth")

    for name, (rules, heaps, size) in LARGE.items():
        n = run.size(round(size * 10 ** (1 / heaps)))
        positions = (n - 1) ** heaps
        beyond = peak(n, heaps, rules) - peak(5, heaps, rules) - OUTPUT_BYTES * positions
        measured = f"{beyond / 1e6:.1f} MB for {positions:,} positions"
        yield Row(
            f"Memory beyond the output, {name}", measured, beyond / positions, " B", at_most=8
        )


def growth(run: Run) -> Iterator[Row]:
    def solve(n: int, heaps: int, rules: dict[str, object]) -> np.ndarray:
        return table(n, heaps=heaps, **rules).depth

    for name, (rules, heaps, size) in LARGE.items():
        sizes = run.size(size), round(run.size(size) * 10 ** (1 / heaps))
        small, large = run.times(*(partial(solve, n, heaps, rules) for n in sizes))
        measured = f"{duration(small)}; {duration(large)}"
        yield Row(f"Ten times the positions, {name}", measured, large / small, at_most=15)


def side_by_side(work: Callable[[], object]) -> Callable[[], object]:
    """Two calls at once, which share nothing. No threads of one call can gain more than they do."""

    def both() -> object:
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(work)
            return work(), other.result()

    return both


def cores_sweep(run: Run) -> Iterator[Row]:
    for n in (1000, 3000):
        grid = classic_grid(run, n)
        alone = partial(classic_summary, grid, 1)
        two, one, pair = run.times(partial(classic_summary, grid, 2), alone, side_by_side(alone))
        yield speedup(f"A sweep to N = {n} on two threads", two, "threads=1", one, at_least=1.7)
        yield speedup("The machine: two such sweeps side by side", pair / 2, "in turn", one, None)


def cores_game(run: Run) -> Iterator[Row]:
    game, n = hg.Game(["+1", "+2", "*2"], end="sum >= N", no_repeat="opponent"), run.size(4000)

    def solve(threads: int) -> np.ndarray:
        return game.analyze(("K", "S"), N=n, K=range(1, n), S=range(1, n), threads=threads).depth

    assert np.array_equal(solve(2), solve(1))
    two, one = run.times(partial(solve, 2), partial(solve, 1))
    yield speedup("One game of two heaps on two threads", two, "threads=1", one, at_least=None)


def nim(run: Run) -> Iterator[Row]:
    def solve(heaps: tuple[int, ...]) -> tuple[hg.Color, list[tuple[int, ...]]]:
        position = hg.Game([NIM]).at(heaps)
        return position.color, position.winning_moves

    for count in (3, 8):
        heaps = tuple(range(100, 100 * count + 1, 100))
        total = functools.reduce(operator.xor, heaps)
        moves = [
            (*heaps[:i], x ^ total, *heaps[i + 1 :]) for i, x in enumerate(heaps) if x ^ total < x
        ]
        assert solve(heaps) == (hg.Color.PETYA, sorted(moves))
        yield run.within(
            f"Nim on {count} heaps: colour and winning moves", partial(solve, heaps), 10
        )


def huge_heap(run: Run) -> Iterator[Row]:
    game, n, starts = hg.Game(["+1", "+3", "*2"], end="x >= N"), 10**18, range(10**12, 10**12 + 100)

    def solve() -> tuple[hg.Color, list[int], list[int]]:
        position = game.at(starts[0], N=n)
        return position.color, position.winning_moves, game.find("L", N=n, S=starts)

    color, moves, lost = solve()
    assert (color == hg.Color.VANYA) == (starts[0] in lost) == (not moves)
    yield run.within('+1, +3, ×2 to 10¹⁸: colour, winning moves and `find("L")`', solve, 1000)


def euler_260(run: Run) -> Iterator[Row]:
    takes = [
        "x, y, z -> x - k, y - k, z for k in range(1, min(x, y) + 1)",
        "x, y, z -> x - k, y, z - k for k in range(1, min(x, z) + 1)",
        "x, y, z -> x, y - k, z - k for k in range(1, min(y, z) + 1)",
        "x, y, z -> x - k, y - k, z - k for k in range(1, smallest + 1)",
    ]

    def total(most: int) -> int:
        heaps = dict.fromkeys("ABC", range(most + 1))
        lost = hg.Game([NIM, *takes]).find("L", tuple(heaps), **heaps)
        return sum(x + y + z for x, y, z in lost if x <= y <= z)

    most = run.size(100)
    assert most != 100 or total(most) == 173895  # From the problem's statement.
    yield run.within(f"Project Euler 260: the lost positions to {most}", partial(total, most), 1000)


def never_ending(run: Run) -> Iterator[Row]:
    def refuse() -> None:
        try:
            label = hg.Game(["+1", "*2"], end="x == 100").at(101).label
        except hg.LimitError:
            return
        raise AssertionError(f"a start past the end is {label}")

    yield run.within("Saying that play from 101 never comes to 100", refuse, 1000)


OTHERS = (
    classic_rules,
    spellings,
    memory,
    growth,
    cores_sweep,
    cores_game,
    nim,
    huge_heap,
    euler_260,
)
BENCHMARKS = {name: partial(race, name, game) for name, game in RACES.items()} | {
    benchmark.__name__: benchmark for benchmark in (*OTHERS, never_ending)
}


def rows(words: Sequence[str] = ()) -> Iterator[Row]:
    parser = argparse.ArgumentParser("python -m benchmarks rules", epilog=", ".join(BENCHMARKS))
    parser.add_argument("names", nargs="*", help="names from the list below, or patterns: 'own_*'")
    parser.add_argument("--quick", action="store_true", help="time two calls, not many")
    parser.add_argument("--scale", type=float, default=1, help="multiply every size by this")
    options = parser.parse_intermixed_args(words)
    names = []
    for name in options.names or ["*"]:
        names += fnmatch.filter(BENCHMARKS, name) or parser.error(f"no benchmark {name}")
    return measured_rows(names, Run(options.quick, options.scale))


def measured_rows(names: list[str], run: Run) -> Iterator[Row]:
    for name in names:
        try:
            yield from BENCHMARKS[name](run)
        except hg.LimitError as error:
            yield Row(f"`{name}`", f"refused: {error}", math.nan, at_least=0)
