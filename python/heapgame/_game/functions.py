"""A game whose moves come from Python functions."""

import sys
from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from heapgame._core import Source
from heapgame._errors import LimitError
from heapgame._game.board import brief

MAX_MOVES = 1_000_000
# A position's number, and its places in a list and a dict.
BYTES_PER_POSITION = 120
BYTES_PER_STEP = 8


class Functions(NamedTuple):
    """What `Game.from_function` was given."""

    moves: Callable[[Any], Iterable[Hashable]]
    end: Callable[[Any], object] | None


class Numbering:
    """Numbers the positions as they turn up, so that the core sees only integers."""

    def __init__(self, functions: Functions) -> None:
        self._moves, self._end = functions
        self._numbers: dict[Hashable, int] = {}
        self._bytes = self._steps = 0
        self.positions: list[Any] = []

    def number(self, position: Hashable) -> int:
        number = self._numbers.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
            self._weigh(position)
        return number

    def _weigh(self, position: Hashable) -> None:
        size = BYTES_PER_POSITION
        for part in (position, *position) if isinstance(position, tuple) else (position,):
            size += sys.getsizeof(part)
            if type(part) is int:
                # Endless doubling is slow beyond its size: the powers of two have only 61 hashes.
                self._steps += max(part.bit_length() - 64, 0)
        self._bytes += size
        self._steps += size // BYTES_PER_STEP

    def has_ended(self, number: int) -> object:
        return self._end is not None and self._end(self.positions[number])

    def moves(self, number: int) -> tuple[list[int], int, int]:
        """Where the moves lead, the memory of all positions, and the work that new ones took."""
        position = self.positions[number]
        targets = self._moves(position)
        if targets is None:
            raise TypeError(f"moves({brief(position)}) returned None; for no moves, return []")
        numbers = [self.number(target) for target in islice(targets, MAX_MOVES + 1)]
        if len(numbers) > MAX_MOVES:
            raise LimitError(f"{brief(position)} has more than the limit of {MAX_MOVES} moves")
        steps, self._steps = self._steps, 0
        return numbers, self._bytes, steps


class FunctionBoard:
    """A position is any hashable value. The entry of a move is its place in the list: "#1"."""

    def __init__(self, functions: Functions) -> None:
        self._numbering = Numbering(functions)
        self.source = Source.of_functions(self._numbering)

    def numbers(self, position: object) -> list[int]:
        return [self._numbering.number(position)]

    def position(self, state: list[int]) -> Any:
        return self._numbering.positions[state[0]]

    def entry(self, index: int) -> str:
        return f"#{index + 1}"
