"""Warnings for a call that succeeds but probably answers another question than its author's.

The core finds the slips in texts; those of values and ranges are found here. Only the public
calls and the commands warn, so the library's own calls never do.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from heapgame._core import Query
from heapgame._errors import HeapGameError, warn
from heapgame._game.arguments import check_start, parse_start
from heapgame._game.grid import GameGrid
from heapgame._game.position import position_at
from heapgame._game.reach import marked_values, rest_of_game, with_axis
from heapgame._game.rules import Rules
from heapgame._game.shapes import Step
from heapgame._integers import int64
from heapgame._messages import message


class _Unstated(str):
    """A default argument, which `isinstance` tells from the same text given by the caller."""


UNSTATED_START: str = _Unstated("S")


def warn_of(slips: Iterable[str | None]) -> None:
    for slip in filter(None, slips):
        warn(slip)


def read_query(rules: Rules, query: object, given: Collection[str]) -> Query:
    """Parse a user's query, for whose unknowns the names `given` have values."""
    parsed = rules.query(query)
    check_query(parsed, given)
    return parsed


def check_query(query: Query, given: Collection[str]) -> None:
    """Refuse a mistyped label, and warn of any other slip."""
    query.check_labels(list(given))
    warn_of([query.slip()])


def warn_of_start(rules: Rules, start: object, heaps: tuple[int | str, ...] | None = None) -> None:
    """Warn of slips in a start, whose `heaps` may be checked already, and of unsuitable rules."""
    heaps = check_start(start) if heaps is None else heaps
    if start is not UNSTATED_START:
        warn_of(parse_start(heaps).slips())
    warn_of(rules.slips_at_start(len(heaps), is_stated=start is not UNSTATED_START))


def warn_if_all_ended(grid: GameGrid) -> None:
    """Warn if a query found nothing because the game has ended at every start."""
    if 0 in grid.shape or not grid.rules.has_heaps:
        return
    with suppress(HeapGameError):
        # One end of the grid is nearly always live, which saves a pass over all of it.
        if _is_live(grid, 0) or _is_live(grid, -1) or grid.live().any():
            return
        warn(message("slip.all_ended", end=grid.rules.arguments.end))


def warn_if_end_recedes(grid: GameGrid) -> None:
    """Warn if a query found nothing because the heaps only grow, and the end lies below them."""
    rules = grid.rules
    if 0 in grid.shape or not rules.has_heaps or rules.arguments.signed:
        return
    with suppress(HeapGameError):
        simple = rules.simple(len(grid.start), _values_at(grid, 0))
        grows = all(steps and all(map(_is_growth, steps)) for steps in simple.moves)
        if grows and simple.end and simple.end.sign in ("<", "<="):
            warn(message("slip.end_recedes", end=rules.arguments.end))


def _is_growth(step: Step) -> bool:
    return step.kind in ("add", "multiply") and step.amount > 0


def warn_of_answer(
    grid: GameGrid, query: Query, marks: NDArray[np.bool_], given: Mapping[str, object]
) -> None:
    """Warn if `marks` are empty for want of a start or an end, or if the range cuts them short."""
    if not np.count_nonzero(marks):
        warn_if_all_ended(grid)
        warn_if_end_recedes(grid)
    elif marks.ndim == 1 and marks[-1]:
        [name] = grid.axes
        match given.get(name):
            # A range that begins further up is a window that was chosen on purpose.
            case range(start=0 | 1, step=1) as starts if name not in grid.rules.unknowns:
                with suppress(HeapGameError):
                    _warn_if_cut(grid, query, name, starts)


def _warn_if_cut(grid: GameGrid, query: Query, name: str, starts: range) -> None:
    is_next_live = _is_live(grid, 0, **{name: int64(name, starts.stop)})
    if not (is_next_live and (rest := rest_of_game(grid, name, starts))):
        return
    found = marked_values(with_axis(grid, name, rest), name, query)
    if len(found) and found[0] == rest[0]:
        warn(
            message(
                "slip.cut",
                query=query.text,
                name=name,
                last=starts[-1],
                found=found[-1],
                first=starts[0],
                stop=rest.stop,
            )
        )


def _values_at(grid: GameGrid, place: int) -> dict[str, int]:
    return {name: along.item(place) for name, along in [*grid.values.items(), *grid.columns]}


def _is_live(grid: GameGrid, place: int, /, **changed: int) -> bool:
    """Whether the game goes on at the start that has this `place` on every axis."""
    values = _values_at(grid, place) | changed
    start = parse_start(grid.start)
    heaps = start.position([values[name] for name in start.unknowns], grid.options)
    of_rules = {name: values[name] for name in grid.rules.unknowns}
    return not position_at(grid.rules, heaps, of_rules, None, grid.options)._is_ended_start
