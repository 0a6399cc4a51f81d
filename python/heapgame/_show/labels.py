"""The table of labels over one or two varied names."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from heapgame._errors import ParameterError
from heapgame._show.style import label_color, label_text, one_line, words
from heapgame._show.table import Cell, Grid, Table, heading

if TYPE_CHECKING:
    from heapgame._game import Analysis

MOST_RUNS = 400
MOST_CELLS = 100, 100
LINE_WIDTH = 80


def analysis_table(analysis: "Analysis", lang: str, corner: tuple[int, int] = MOST_CELLS) -> Table:
    """The labels of an analysis, or of its first `corner` rows and columns."""
    axes = table_axes(analysis)
    if len(axes) > 2:
        raise ParameterError(
            f"a table has two sides, and {', '.join(axes)} all vary; fix some of them in analyze, "
            "or use to_pandas()"
        )
    shape = [len(values) for values in axes.values()]
    part = tuple(map(slice, corner if len(axes) == 2 else [corner[0] * corner[1]]))
    arrays = analysis.colors, analysis.depth, analysis._bytes(1)
    colors, depths, is_open = (array.reshape(shape)[part] for array in arrays)
    no_winner = "draw" if analysis._grid.max_moves is None else "undecided"
    wins = np.char.add(np.where(colors > 0, "W", "L"), depths.astype(str))
    return label_table(axes, np.where(colors, wins, np.where(is_open, no_winner, "ended")), lang)


def table_axes(analysis: "Analysis") -> dict[str, Any]:
    """The axes that vary; or if none does, the one value of the start."""
    grid = analysis._grid
    names = sorted(grid.values, key=lambda name: name not in grid.rule_values)
    axes = {name: values for name, values in analysis.axes.items() if len(values) != 1}
    if axes:
        return axes
    return {names[-1]: grid.values[names[-1]].reshape(1)} if names else {"": np.array([""])}


def label_table(axes: Mapping[str, Any], labels: ArrayLike, lang: str = "en") -> Table:
    """Labels along one axis, with equal neighbours joined, or over two, the first down the side.

    `labels` may be only the first corner of what the axes span; a note then says so.

    >>> print(label_table({"S": range(9, 14)}, ["W2", "L1", "W1", "W1", "W1"], "ru"))
    S      | 9  | 10 | 11–13
    Оценка | В2 | ×1 | В1
    """
    say, labels = words(lang), np.asarray(labels)
    if len(axes) == 1:
        [(name, starts)] = axes.items()
        runs = _runs(starts, labels.tolist())[:MOST_RUNS]
        shown = sum(count for _, _, count in runs)
        columns = [(Cell(text), _cell(label, lang)) for text, label, _ in runs]
        grids = _wrapped((heading(name), heading(say("label.heading"))), columns)
    else:
        (down, rows), (across, tops) = axes.items()
        shown = labels.size
        side = [heading(f"{down} \\ {across}"), *map(heading, rows[: len(labels)])]
        columns_of_grid = [
            [heading(top), *(_cell(label, lang) for label in column)]
            for top, column in zip(tops, labels.T.tolist(), strict=False)
        ]
        grids = _wrapped(side, columns_of_grid)
    count = int(np.prod([len(values) for values in axes.values()]))
    notes = [say("label.cut", shown=shown, count=count)] if shown < count else []
    return Table(grids, notes if count else [say("no_starts")])


def _cell(label: str, lang: str) -> Cell:
    return Cell(label_text(label, lang), label_color(label))


def _runs(starts: Sequence[Any], labels: list[str]) -> list[tuple[str, str, int]]:
    """The starts, the label and the length of each run of consecutive heaps with one label."""

    def run_of(at: int) -> tuple[str, bool, int]:
        is_heap = type(starts[at]) in (int, np.int64)
        return labels[at], is_heap, int(starts[at]) - at if is_heap else at

    runs = []
    for (label, _, _), places in groupby(range(len(labels)), run_of):
        run = [starts[at] for at in places]
        text = one_line(run[0])
        if len(run) > 1:
            text += ("…" if run[0] < 0 else "–") + one_line(run[-1])
        runs.append((text, label, len(run)))
    return runs


def _wrapped(side: Sequence[Cell], columns: Sequence[Sequence[Cell]]) -> list[Grid]:
    """Columns in as many grids as it takes for each to fit a line, each with `side` first."""

    def width(column: Sequence[Cell]) -> int:
        return 3 + max(len(cell.text) for cell in column)

    parts: list[list[Sequence[Cell]]] = []
    room = 0
    for column in columns:
        if width(column) > room:
            parts.append([side])
            room = LINE_WIDTH - width(side)
        parts[-1].append(column)
        room -= width(column)
    return [list(zip(*part, strict=True)) for part in parts]
