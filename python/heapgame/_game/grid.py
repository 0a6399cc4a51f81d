"""What a sweep solves: the rules, a start, and the values of the unknowns."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from heapgame import _compat, _core
from heapgame._arrays import Scalar, axis_or_range, least_count, read_only
from heapgame._errors import ParameterError
from heapgame._game.arguments import check_max_moves, check_start, check_unknowns, parse_start
from heapgame._game.codec import PositionCodec
from heapgame._game.rows import ROW_AXIS, check_rows
from heapgame._game.rules import Rules
from heapgame._game.values import Values
from heapgame._integers import Int
from heapgame._messages import Phrase, message
from heapgame._options import Options
from heapgame._tables import along

LISTED_AXIS = "start"
BYTES_PER_FOUND_VALUE = 64


@dataclass(frozen=True, eq=False)
class GameGrid:
    """Every combination of the values. It holds no results, so its pickle is small."""

    rules: Rules
    start: tuple[int | str, ...]
    values: Values
    max_moves: int | None
    options: Options
    # The columns of `rows=`. With any, the first of `values` is ROW_AXIS, which numbers the rows.
    columns: tuple[tuple[str, NDArray[np.int64]], ...] = ()

    @property
    def axes(self) -> dict[str, NDArray[Any]]:
        return {name: read_only(self.values[name].view()) for name in self.values.lengths}

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.values.lengths.values())

    @property
    def rule_values(self) -> dict[str, NDArray[np.int64]]:
        """The values of the unknowns in the rules. Each combination of them is called a set."""
        return {name: self.values[name] for name in self.values if name in self._set_names}

    @property
    def names(self) -> list[str]:
        """The unknowns that have values, by keyword or as columns of rows."""
        return [*self.values.names, *dict(self.columns)]

    @property
    def sets(self) -> int:
        return math.prod(self.values.lengths.get(name, 1) for name in self._set_names)

    @property
    def heaps(self) -> int:
        return len(self.start)

    def sweep(self) -> tuple[_core.Sweep, PositionCodec]:
        """The core's sweep, and the codec that reads its states."""
        codec = self.rules.codec(like=self.start)
        start, axes = parse_start(self.start), self._core_axes(codec)
        axes[1:1] = self.columns
        tied = len(self.columns) + bool(self.columns)
        return _core.Sweep(codec.source, start, axes, tied, self.max_moves), codec

    def keys(self, values: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
        """The key columns of a table: `values` and the columns of rows, each along its axis."""
        keys = along(values, [name for name in values if name in self.values.lengths])
        if not self.columns:
            return keys
        rows = keys[ROW_AXIS]
        return {ROW_AXIS: rows} | {name: c.reshape(rows.shape) for name, c in self.columns} | keys

    def refuse_rows(self, purpose: Phrase) -> None:
        if self.columns:
            raise ParameterError(message("rows.by_keyword", purpose=purpose))

    def arrange(self, flat: NDArray[Scalar]) -> NDArray[Scalar]:
        """A flat array from the core, as a read-only one along the axes."""
        lengths = self.values.lengths
        if len(lengths) == 1:
            return read_only(flat).view()
        order = [name for name in self._core_order() if name in lengths]
        array = read_only(flat).reshape([lengths[name] for name in order])
        return array.transpose([order.index(name) for name in lengths])

    def position(self, index: tuple[int, ...]) -> Any:
        """The start at one place along the axes, as `Game.at` takes it."""
        values = self.values | {
            name: varied[place : place + 1 or None]
            for (name, varied), place in zip(self.axes.items(), index, strict=True)
        }
        values |= {name: column[values[ROW_AXIS]] for name, column in self.columns}
        start = parse_start(self.start)
        heaps = start.position([values[name].item() for name in start.unknowns], self.options)
        return heaps[0] if len(heaps) == 1 else tuple(heaps)

    def marks(self, query: _core.Query) -> NDArray[np.bool_]:
        """Where the query holds and the game has not ended, along the axes."""
        query = self.rules.query(query)
        if query.unknowns:
            check_unknowns([*query.unknowns, *self.names], self.names)
        if not self.rules.splits:
            query.check_heaps(self.heaps)
        return self.arrange(self.sweep()[0].find(query, self.options)[0])

    def live(self) -> NDArray[np.bool_]:
        """Where the game has not ended, along the axes."""
        return self.marks(_core.Query.always())

    def listed(self, found: NDArray[np.bool_]) -> list[Any]:
        """The values of the varied unknowns at each mark."""
        if not found.ndim:
            return [()] if found else []
        count = int(np.count_nonzero(found))
        self.options.afford(
            BYTES_PER_FOUND_VALUE * count * found.ndim, Phrase("size.starts", count=count)
        )
        flat = _core.list_marks(found.ravel(), count, self.options)
        places = (flat,) if found.ndim == 1 else np.unravel_index(flat, found.shape)
        named = zip(self.values.lengths, places, strict=True)
        columns = [self.values.take(name, at) for name, at in named]
        return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))

    @property
    def _set_names(self) -> list[str]:
        return [ROW_AXIS] * bool(self.columns) + list(self.rules.unknowns)

    def _core_axes(self, codec: PositionCodec) -> list[tuple[str, Any]]:
        return [(name, self.values.for_core(name)) for name in self._core_order()]

    def _core_order(self) -> list[str]:
        """The unknowns of the rules first. A varied one is last, as the core runs along that."""
        names = self.values.names
        if len(names) > 1:
            unknowns, varied = self._set_names, self.values.lengths.keys() - {ROW_AXIS}
            names.sort(key=lambda name: (name not in unknowns, name in varied))
        return names


class ListedGrid(GameGrid):
    """The starts of a game without heaps, which are listed along one axis."""

    @property
    def heaps(self) -> int:
        return 0

    def position(self, index: tuple[int, ...]) -> Any:
        return self.values[LISTED_AXIS][index]

    def _core_axes(self, codec: PositionCodec) -> list[tuple[str, Any]]:
        numbers = [codec.numbers(position)[0] for position in self.values[LISTED_AXIS]]
        return [("S", np.array(numbers, np.int64))]


def _afford_axes(values: Mapping[str, object], of_rules: Sequence[str], options: Options) -> None:
    """Refuse values that the budget has no room for, before any of them is listed."""
    listed, starts = 0, 1
    for name, given in values.items():
        count = least_count(given)
        listed += count
        starts *= 1 if name in of_rules else count
    if max(8 * listed, starts) > options.max_bytes:
        options.afford(8 * listed, Phrase("size.values", names=", ".join(values)))
        options.afford(starts, Phrase("size.marks", count=starts))


def checked_grid(
    rules: Rules,
    start: object,
    starts: Iterable[Hashable] | None,
    values: Mapping[str, object],
    max_moves: Int | None,
    options: Options,
    query_unknowns: Sequence[str] = (),
    rows: object = None,
) -> GameGrid:
    """The grid for the arguments of `find` or `analyze`."""
    heaps, bound = check_start(start), check_max_moves(max_moves)
    if not rules.has_heaps:
        if starts is None or values or rows is not None or heaps != ("S",):
            raise TypeError("a game made from functions takes its positions as starts=[...]")
        positions = read_only(np.fromiter(starts, object))
        return ListedGrid(rules, heaps, Values({LISTED_AXIS: positions}), bound, options)
    if starts is not None:
        raise TypeError('starts= is for Game.from_function; write start=(7, "S"), S=range(...)')
    columns = {} if rows is None else check_rows(rows, values, options)
    parsed, named = parse_start(heaps), [*columns, *values]
    rules.check_unshadowed(parsed, named)
    check_unknowns([*rules.unknowns, *parsed.unknowns, *query_unknowns], named)
    _afford_axes(values, rules.unknowns, options)
    axes = {name: axis_or_range(name, given, options.max_bytes) for name, given in values.items()}
    if columns:
        axes = {ROW_AXIS: range(len(next(iter(columns.values())))), **axes}
    return GameGrid(rules, heaps, Values(axes), bound, options, tuple(columns.items()))


__getattr__ = _compat.moved_from(__name__)
