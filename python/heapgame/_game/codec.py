"""Conversions between users' positions and the core's states, which are rows of integers."""

from typing import Any, NamedTuple, Protocol

from heapgame._core import Source
from heapgame._game.arguments import entries, heap
from heapgame._messages import Phrase

PASS = "pass"
HEAP = Phrase("name.heap")


class PositionCodec(Protocol):
    """A state is the numbers of a position, followed by the variables of the rules."""

    @property
    def source(self) -> Source:
        """The rules whose states these are, as the core holds them."""

    def numbers(self, position: object) -> list[int]:
        """The numbers with which the state of a position begins."""

    def position(self, state: list[int]) -> Any:
        """The position of a state, as users see it."""

    def entry(self, index: int) -> str:
        """The name of the move that the core knows by this index."""


class HeapCodec(NamedTuple):
    """A position is an int for one heap and a tuple for several."""

    source: Source
    moves: tuple[str, ...]
    heaps: int

    def numbers(self, position: object) -> list[int]:
        return [heap(HEAP, size) for size in entries(position)]

    def position(self, state: list[int]) -> int | tuple[int, ...]:
        return state[0] if self.heaps == 1 else tuple(state[: self.heaps])

    def entry(self, index: int) -> str:
        return self.moves[index] if index < len(self.moves) else PASS


class MultisetCodec(HeapCodec):
    """A position is the ascending tuple of its heaps, without the empty ones."""

    __slots__ = ()

    def numbers(self, position: object) -> list[int]:
        return super().numbers(position) or [0]

    def position(self, state: list[int]) -> tuple[int, ...]:
        return tuple(state[: len(state) - self.source.slots])
