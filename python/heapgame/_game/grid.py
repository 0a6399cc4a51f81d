"""A game, its starts and the values of its unknowns: all that a sweep is asked about."""

import math
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from heapgame import _core
from heapgame._errors import RuleError
from heapgame._game.arguments import check_max_moves, check_start, check_unknowns, text
from heapgame._game.board import Board
from heapgame._integers import Int, Scalar, axis, least_count, read_only
from heapgame._options import Options

if TYPE_CHECKING:
    from heapgame._game.game import Game

# `find` leaves out the starts at which the game has ended, so this finds all the others.
LIVE = "0 == 0"
# The one axis of a game made from functions.
LITERAL_AXIS = "start"
BYTES_PER_FOUND_VALUE = 64


@dataclass(frozen=True, eq=False)
class Grid:
    """It holds no results, and pickles to about the size of its values."""

    game: "Game"
    start: tuple[int | str, ...]
    # In keyword order: 0-d for a fixed value, 1-d for a varied one.
    values: dict[str, NDArray[Any]]
    max_moves: int | None
    options: Options

    @classmethod
    def checked(
        cls,
        game: "Game",
        start: object,
        starts: Iterable[Hashable] | None,
        values: Mapping[str, object],
        max_moves: Int | None,
        options: Options,
        query_unknowns: Sequence[str] = (),
    ) -> Self:
        """The grid for the arguments of `find` or `analyze`."""
        heaps, bound = check_start(start), check_max_moves(max_moves)
        if game._functions is not None:
            if starts is None or values or heaps != ("S",):
                raise TypeError("a game made from functions takes its positions as starts=[...]")
            positions = read_only(np.fromiter(starts, object))
            return cls(game, heaps, {LITERAL_AXIS: positions}, bound, options)
        if starts is not None:
            raise TypeError('starts= is for Game.from_function; write start=(7, "S"), S=range(...)')
        check_unknowns([*game._unknowns, *parse_start(heaps).unknowns, *query_unknowns], values)
        counts = {name: least_count(given) for name, given in values.items()}
        of_a_set = math.prod(count for name, count in counts.items() if name not in game._unknowns)
        options.afford(8 * sum(counts.values()), f"the values of {', '.join(values)}")
        options.afford(of_a_set, f"a mark for each of {of_a_set} starts")
        axes = {name: axis(name, given, options.max_bytes) for name, given in values.items()}
        return cls(game, heaps, axes, bound, options)

    @property
    def axes(self) -> dict[str, NDArray[Any]]:
        return {
            name: read_only(values.view()) for name, values in self.values.items() if values.ndim
        }

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(values) for values in self.values.values() if values.ndim)

    @property
    def rule_values(self) -> dict[str, NDArray[np.int64]]:
        """The values of the unknowns in the rules; each combination is a *set*."""
        unknowns = self.game._unknowns
        return {name: values for name, values in self.values.items() if name in unknowns}

    @property
    def sets(self) -> int:
        return math.prod(values.size for values in self.rule_values.values())

    def sweep(self) -> tuple[_core.Sweep, Board]:
        """The core's sweep, and the board on which to read its states."""
        board = self.game._board()
        if self.game._functions is None:
            axes = [(name, self.values[name].reshape(-1)) for name in self._core_order()]
        else:
            numbers = [board.numbers(position)[0] for position in self.values[LITERAL_AXIS]]
            axes = [("S", np.array(numbers, np.int64))]
        return _core.Sweep(board.source, parse_start(self.start), axes, self.max_moves), board

    def arrange(self, flat: NDArray[Scalar]) -> NDArray[Scalar]:
        """An array of the core's along the axes, read-only."""
        order = [name for name in self._core_order() if self.values[name].ndim]
        array = read_only(flat).reshape([len(self.values[name]) for name in order])
        return array.transpose([order.index(name) for name in self.values if name in order])

    def position(self, index: tuple[int, ...]) -> Any:
        """The start at one place along the axes, as `Game.at` takes it."""
        values = self.values | {
            name: along[place : place + 1 or None]
            for (name, along), place in zip(self.axes.items(), index, strict=True)
        }
        if self.game._functions is not None:
            return values[LITERAL_AXIS].item()
        start = parse_start(self.start)
        heaps = start.position([values[name].item() for name in start.unknowns], self.options)
        return heaps[0] if len(heaps) == 1 else tuple(heaps)

    def marks(self, query: _core.Query) -> NDArray[np.bool_]:
        """Where the query holds and the game has not ended, along the axes."""
        check_unknowns([*query.unknowns, *self.values], self.values)
        query.check_heaps(len(self.start) if self.game._functions is None else 0)
        return self.arrange(self.sweep()[0].find(query, self.options))

    def listed(self, found: NDArray[np.bool_]) -> list[Any]:
        """The values of the varied unknowns at each mark."""
        if not found.ndim:
            return [()] if found else []
        count = int(np.count_nonzero(found))
        self.options.afford(BYTES_PER_FOUND_VALUE * count * found.ndim, f"a list of {count} starts")
        places = zip(self.axes.values(), found.nonzero(), strict=True)
        columns = [values[at].tolist() for values, at in places]
        return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))

    def _core_order(self) -> list[str]:
        """The rules' unknowns first; and a varied one last, since the core runs along the last."""
        unknowns = self.game._unknowns
        return sorted(self.values, key=lambda name: (name not in unknowns, self.values[name].ndim))


def parse_query(query: object) -> _core.Query:
    written = text("the query", query)
    if pick := re.match(r"(?i)\s*((?:min|max|two|all|count)[\w-]{0,4}\s*):", written):
        raise RuleError(
            f"only an exam paper picks among the values; leave out '{pick[1].strip()}:'"
        )
    return _core.Query(written)


def written_numbers(game: "Game", start: Sequence[int | str]) -> list[int]:
    """The numbers in the text of the rules and the start, which hint at how far starts matter."""
    return [int(number) for number in re.findall(r"\d{1,18}", f"{game._arguments} {start}")]


def describe_axes(axes: Mapping[str, NDArray[Any]]) -> str:
    return "".join(
        f"{' ×' if place else ':'} {name} ({len(values)})"
        for place, (name, values) in enumerate(axes.items())
    )


def combinations(
    values: Mapping[str, NDArray[Any]], first: int, stop: int
) -> dict[str, NDArray[Any]]:
    """A column for each name, with the combinations `first..stop` of the values."""
    columns, rest = {}, np.arange(first, stop)
    for name in reversed(list(values)):
        rest, place = np.divmod(rest, max(values[name].size, 1))
        columns[name] = values[name].reshape(-1)[place]
    return {name: columns[name] for name in values}


def parse_start(start: tuple[int | str, ...]) -> _core.Start:
    return _core.Start([str(heap) for heap in start])
