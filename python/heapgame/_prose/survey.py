"""The labels of all the starts: their table, and the intervals of each."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from heapgame._color import Color
from heapgame._errors import LimitError
from heapgame._game.analysis import Analysis
from heapgame._game.grid import Grid
from heapgame._prose.document import Block, Figure, Paragraph
from heapgame._prose.intervals import write_starts
from heapgame._prose.words import Words
from heapgame._show.labels import analysis_table, table_axes

# A longer row is easier to read with only the labels that the questions need.
MOST_FULLY_LABELLED = 150
MOST_TABULATED = 10_000
TABLE_CORNER = 30, 40
# An endless game runs out of this within a moment.
TRIAL_BYTES = 2**24


def label_starts(grid: Grid, depth: int) -> Analysis:
    """Every label if that is little work, and otherwise those of up to `depth` moves."""
    if _is_small(grid):
        options = grid.options._replace(max_bytes=min(grid.options.max_bytes, TRIAL_BYTES))
        with suppress(LimitError):
            analysis = Analysis(replace(grid, options=options))
            _ = analysis.colors
            return analysis
    return _bounded(grid, depth)


def survey(say: Words, analysis: Analysis, depth: int) -> Iterator[Block]:
    """What the labels mean, their table, and where each one of up to `depth` moves holds."""
    grid = analysis._grid
    yield Paragraph(say("survey.legend", W=say.label("Wk"), L=say.label("Lk")))
    if len(table_axes(analysis)) <= 2 and analysis._count <= MOST_TABULATED:
        shown = analysis if _is_small(grid) else _bounded(grid, depth)
        is_row = len(table_axes(shown)) == 1
        table = analysis_table(shown, say.lang, (1, MOST_TABULATED) if is_row else TABLE_CORNER)
        caption = say("caption.labels")
        if (bound := shown._grid.max_moves) is not None and shown._bytes(1).any():
            caption = say("caption.bounded", mark=say.label("undecided"), k=bound)
        yield Figure(caption, str(table), table.to_html())
    if grid.axes:
        points = tuple(
            Paragraph(f"{name}: {write_starts(say, grid.axes, marks)}")
            for name, marks in _classes(say, analysis, depth)
            if marks.any()
        )
        yield Paragraph(say("survey.intervals"), points)


def _classes(say: Words, analysis: Analysis, depth: int) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    colors, depths, is_open = analysis.colors, analysis.depth, analysis._bytes(1) != 0
    sides = {"W": colors == Color.PETYA.value, "L": colors == Color.VANYA.value}
    for k in range(depth + 1):
        at_depth = depths == k
        yield from ((say.label(f"{side}{k}"), at_depth & won) for side, won in sides.items())
    for winner, won in zip(say.players, sides.values(), strict=True):
        yield say("survey.deeper", winner=winner, k=depth), won & (depths > depth)
    bound = analysis._grid.max_moves
    yield say("survey.draw") if bound is None else say("survey.undecided", k=bound), is_open
    yield say("survey.ended"), (colors == 0) & ~is_open


def _is_small(grid: Grid) -> bool:
    return (
        max(grid.shape, default=1) <= MOST_FULLY_LABELLED
        and math.prod(grid.shape) <= MOST_TABULATED
    )


def _bounded(grid: Grid, depth: int) -> Analysis:
    bound = depth if grid.max_moves is None else min(depth, grid.max_moves)
    return Analysis(replace(grid, max_moves=bound))
