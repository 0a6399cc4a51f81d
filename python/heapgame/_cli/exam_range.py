"""Choosing how far the starts of an exam problem go, and checking that it was far enough."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from heapgame._cli.game_flags import Values
from heapgame._core import Start
from heapgame._errors import HeapGameError, ParameterError
from heapgame._game import Game
from heapgame._game.grid import Grid, parse_query
from heapgame._game.shapes import QueryShape, query_shape
from heapgame._options import Options

# `find` leaves out the starts at which the game has ended, so this finds all the others.
LIVE = "0 == 0"


@dataclass(frozen=True)
class Problem:
    game: Game
    start: tuple[int | str, ...]
    values: Values
    max_moves: int | None
    options: Options

    @property
    def grid(self) -> Grid:
        return Grid.checked(self.game, self.start, None, self.values, self.max_moves, self.options)

    def marks(self, query: str) -> NDArray[np.bool_]:
        return self.grid.marks(parse_query(query))

    @property
    def start_unknowns(self) -> list[str]:
        names = Start([str(heap) for heap in self.start]).unknowns
        return [name for name in names if name not in self.game._unknowns]

    def with_values(self, values: Values) -> Self:
        return replace(self, values=self.values | values)

    def with_chosen_ranges(self, queries: Sequence[str]) -> Self:
        """Give each unknown of the start that has no values every live value from 1 up."""
        if missing := [name for name in self.game._unknowns if name not in self.values]:
            name = missing[0]
            raise ParameterError(f"the unknown {name} needs values, such as --range {name}=20..30")
        free = [name for name in self.start_unknowns if name not in self.values]
        if not free:
            return self
        trial = self.with_values(dict.fromkeys(free, range(1, self._reach(free, queries) + 1)))
        live, names = trial.marks(LIVE), list(trial.grid.axes)
        if not live.any():
            raise ParameterError("the game has ended at every start tried; check --end or --range")
        chosen: Values = {}
        for name in free:
            others = tuple(place for place, other in enumerate(names) if other != name)
            heaps = np.flatnonzero(live.any(axis=others)) + 1
            chosen[name] = range(int(heaps[0]), int(heaps[-1]) + 1)
        return self.with_values(chosen)

    def doubts(self, queries: Sequence[str]) -> Iterator[str]:
        """Warnings for the answers that change when a range with no natural end is doubled."""
        for name in self.start_unknowns:
            given = self.values[name]
            if not isinstance(given, range) or not given or given[-1] < 1:
                continue
            last = given[-1]
            beyond = range(last + given.step, 2 * last + 1, given.step)
            try:
                if not self.with_values({name: beyond[-2:]}).marks(LIVE).any():
                    continue
                changed = [q for q in queries if self.with_values({name: beyond}).marks(q).any()]
            except HeapGameError:
                yield f"could not check whether an answer lies past {name} = {last}"
                continue
            for query in changed:
                yield (
                    f"doubling the range changes the answer to {query}: it also holds past "
                    f"{name} = {last}, so its largest value and its count depend on --range"
                )

    def _reach(self, free: list[str], queries: Sequence[str]) -> int:
        """Far past the numbers in the rules, and the further, the cheaper a start is to judge."""
        numbers = re.findall(r"\d{1,18}", f"{self.game._arguments} {self.start}")
        given = [_largest(values) for values in self.values.values()]
        scale = max([*map(int, numbers), *given])
        if len(free) > 1:
            return max(50, 2 * scale)
        if self._is_cheap(queries):
            return max(100_000, min(100 * scale, 2_000_000), 4 * scale)
        return max(2000, 4 * scale)

    def _is_cheap(self, queries: Sequence[str]) -> bool:
        if any(not isinstance(given, int) for given in self.values.values()):
            return False
        fixed = {name: given for name, given in self.values.items() if isinstance(given, int)}
        moves = self.game._simple_rules(len(self.start), fixed).moves
        return None not in moves and all(_is_shallow(query_shape(query)) for query in queries)


def _largest(values: int | range | list[int]) -> int:
    if isinstance(values, int):
        return values
    return values.stop if isinstance(values, range) else max(values)


def _is_shallow(shape: QueryShape) -> bool:
    if shape.word in ("W", "L", "draw", "other"):
        return shape.depth is not None and shape.depth <= 3
    return all(map(_is_shallow, shape.parts))
