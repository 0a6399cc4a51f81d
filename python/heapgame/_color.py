"""Who wins."""

from enum import IntEnum


class Color(IntEnum):
    """The player who can force a win when the game starts at a position. Petya moves first.

    Colour arrays hold these values as int8.

    >>> int((hg.solve(16, 1, 3, 2).colors == hg.Color.VANYA).sum())
    4
    """

    PETYA = 1
    VANYA = -1
    NONE = 0

    def __repr__(self) -> str:
        return f"Color.{self.name}"
