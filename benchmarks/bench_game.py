"""Games stated by rules, beside the programs that users write for one such game."""

from collections.abc import Iterator

import numpy as np

import heapgame as hg
from benchmarks import baselines
from benchmarks.measure import Row, duration, in_turns, peak_bytes, speedup

MOVES = ["+1", "*2"]
# The last move is never made, but a game that seems to reach such numbers gets no table.
PATHS = {"dense": MOVES, "general": [*MOVES, "x -> 2**126 * (x + 2) if x % 2 != x % 4 % 2"]}
OUTPUT_BYTES = 5


def rows() -> Iterator[Row]:
    yield from large_table()
    yield exam_problem()
    yield from growth("dense", 2000)
    yield from growth("general", 500)
    yield from sweep()


def all_starts(n: int, path: str = "dense") -> hg.Analysis:
    game = hg.Game(PATHS[path], end=f"sum >= {n}")
    return game.analyze(("K", "S"), K=range(1, n), S=range(1, n))


def bytes_of_all_starts(n: int, path: str) -> int:
    game = f"hg.Game({PATHS[path]}, end='sum >= {n}')"
    code = f"{game}.analyze(('K', 'S'), K=range(1, {n}), S=range(1, {n})).depth"
    return peak_bytes(code) - peak_bytes(f"{game}.analyze((1, 'S'), S={n})")


def plies(table: hg.Analysis) -> np.ndarray:
    return np.maximum(2 * table.depth - (table.colors == hg.Color.PETYA), 0)


def large_table(n: int = 2000) -> Iterator[Row]:
    def solve() -> tuple[np.ndarray, np.ndarray]:
        table = all_starts(n)
        return table.colors, table.depth

    assert np.array_equal(plies(all_starts(n)), baselines.plain_two_heaps(n))
    work = f"`analyze`, two heaps, +1 and ×2, sum ≥ {n}, all starts"
    ours, theirs = in_turns(solve, lambda: baselines.plain_two_heaps(n))
    yield speedup(work, ours, "plain_two_heaps", theirs, at_least=0.5)
    beyond = bytes_of_all_starts(n, "dense") - OUTPUT_BYTES * (n - 1) ** 2
    in_play = (n - 1) * (n - 2) // 2
    measured = f"{beyond / 1e6:.1f} MB for {in_play:,} positions in play"
    yield Row("The same: memory beyond the output", measured, beyond / in_play, " B", at_most=8)


def exam_problem() -> Row:
    def solve() -> hg.Analysis:
        return hg.Game(MOVES, end="sum >= 77").analyze((7, "S"), S=range(1, 70))

    starts = [(7, heap) for heap in range(1, 70)]
    assert plies(solve()).tolist() == baselines.cached_two_heaps(77, starts)
    ours, theirs = in_turns(lambda: solve().depth, lambda: baselines.cached_two_heaps(77, starts))
    work = "Sum ≥ 77 from (7, S), building the `Game` included"
    return speedup(work, ours, "cached_two_heaps", theirs, at_least=20)


def growth(path: str, n: int) -> Iterator[Row]:
    larger = round(n * 10**0.5)
    assert np.array_equal(plies(all_starts(n, path)), baselines.plain_two_heaps(n))
    work = f"Ten times the positions (sum ≥ {n}, then {larger}), {path} path"
    small, large = in_turns(
        lambda: all_starts(n, path).depth, lambda: all_starts(larger, path).depth, repeat=2
    )
    yield Row(f"{work}: time", f"{duration(small)}; {duration(large)}", large / small, at_most=15)
    small, large = (bytes_of_all_starts(size, path) for size in (n, larger))
    measured = f"{small / 1e6:.0f} MB; {large / 1e6:.0f} MB"
    yield Row(f"{work}: memory", measured, large / small, at_most=12)


def sweep() -> Iterator[Row]:
    game = hg.Game(["+a", "+b", "+50%", "*2"], end="x >= N")
    values = {"N": range(2, 301), "a": range(1, 11), "b": range(1, 11)}

    def summary(threads: int | None) -> hg.Summary:
        return game.analyze(**values, S=range(1, 300), threads=threads).summary()

    assert np.array_equal(summary(None).degree_sum, hg.sweep(*values.values(), 2).degree_sum)
    work = "`analyze` and `summary` of 29,900 classic games written as rules"
    together, alone = in_turns(lambda: summary(None), lambda: summary(1), repeat=2)
    yield speedup(work, together, "threads=1", alone, at_least=None)
