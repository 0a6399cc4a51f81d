"""Between users' positions and the core's states, which are rows of integers."""

from typing import Any, Protocol

from heapgame._core import Source
from heapgame._game.arguments import Arguments, entries, heap


def brief(position: object) -> str:
    """A position in a message or a repr."""
    try:
        return f"{position!r:.60}"
    except ValueError:  # Python writes out no int of more than a few thousand digits.
        return "(a huge number)"


class Board(Protocol):
    """A state is a position's numbers, followed by whatever the rules remember."""

    source: Source

    def numbers(self, position: object) -> list[int]: ...

    def position(self, state: list[int]) -> Any: ...

    def entry(self, index: int) -> str: ...


class HeapBoard:
    """A position is an int for one heap and a tuple for several."""

    def __init__(self, arguments: Arguments) -> None:
        self.source = Source.of_notation(arguments)
        self._entries = (*arguments.moves, "pass")
        self._memory = int(bool(arguments.no_repeat or arguments.passes))

    def numbers(self, position: object) -> list[int]:
        return [heap("a heap", size) for size in entries(position)]

    def position(self, state: list[int]) -> int | tuple[int, ...]:
        heaps = len(state) - self._memory
        return state[0] if heaps == 1 else tuple(state[:heaps])

    def entry(self, index: int) -> str:
        return self._entries[index]
