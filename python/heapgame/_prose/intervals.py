"""Sets of starts as intervals, and the words for them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from heapgame._prose.words import Words, shown

# Inclusive, ascending, and never touching.
Intervals: TypeAlias = list[tuple[int, int]]

MOST_ITEMS = 20


def union(parts: Iterable[tuple[int, int]]) -> Intervals:
    """The numbers in any of the intervals, of which some may be empty."""
    merged: Intervals = []
    for low, high in sorted(part for part in parts if part[0] <= part[1]):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(merged[-1][1], high)
        else:
            merged.append((low, high))
    return merged


def common(one: Intervals, other: Intervals) -> Intervals:
    return union((max(a, c), min(b, d)) for a, b in one for c, d in other)


def without(kept: Intervals, dropped: Intervals) -> Intervals:
    for low, high in dropped:
        kept = union(
            part for a, b in kept for part in ((a, min(b, low - 1)), (max(a, high + 1), b))
        )
    return kept


def inequality(term: str, low: int, high: int) -> str:
    return f"{term} = {low}" if low == high else f"{low} ≤ {term} ≤ {high}"


def write_intervals(name: str, intervals: Sequence[tuple[int, int]]) -> str:
    """Short intervals are listed, and long ones become inequalities.

    >>> write_intervals("S", [(5, 5), (8, 9), (11, 21)])
    'S = 5, 8, 9; 11 ≤ S ≤ 21'
    """
    parts = []
    for is_short, group in groupby(intervals, lambda part: part[1] - part[0] < 2):
        if is_short:
            values = (str(value) for low, high in group for value in range(low, high + 1))
            parts.append(f"{name} = {', '.join(values)}")
        else:
            parts += (inequality(name, *part) for part in group)
    return "; ".join(parts)


def write_starts(say: Words, axes: Mapping[str, NDArray[Any]], marks: NDArray[np.bool_]) -> str:
    """The marked places of a grid that has axes, or the first of them and their number."""
    names, columns = list(axes), list(axes.values())
    if len(columns) == 1 and columns[0].dtype != object:
        values = columns[0][marks]
        if not (values[1:] > values[:-1]).all():
            values = np.unique(values)
        (gaps,) = np.nonzero(values[1:] - 1 != values[:-1])
        lows, highs = [0, *gaps[:MOST_ITEMS] + 1], [*gaps[:MOST_ITEMS], len(values) - 1]
        intervals = list(zip(values[lows].tolist(), values[highs].tolist(), strict=True))
        text = write_intervals(names[0], intervals[:MOST_ITEMS])
        count, is_cut = len(values), len(gaps) >= MOST_ITEMS
    else:
        (places,) = np.nonzero(marks.reshape(-1))
        indices = np.unravel_index(places[:MOST_ITEMS], marks.shape)
        rows = zip(*(c[at].tolist() for c, at in zip(columns, indices, strict=True)), strict=True)
        text = ", ".join(shown(row if row[1:] else row[0]) for row in rows)
        text = f"({', '.join(names)}) = {text}" if names[1:] else text
        count, is_cut = len(places), len(places) > MOST_ITEMS
    return say("cut.starts", first=text, k=count) if is_cut else text
