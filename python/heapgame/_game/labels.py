"""The label of a position: who wins, and in how many moves."""

from typing import NamedTuple

from heapgame._color import Color


class Label(NamedTuple):
    text: str
    color: Color
    depth: int


DRAW = Label("draw", Color.NONE, -1)
ENDED = Label("ended", Color.NONE, -1)
UNDECIDED = Label("undecided", Color.NONE, -1)


def label_of(outcome: tuple[int, int] | None) -> Label:
    """The label for what the core found."""
    if outcome is None:
        return UNDECIDED
    color, depth = outcome
    if not color:
        return DRAW
    return Label(f"{'W' if color > 0 else 'L'}{depth}", Color(color), depth)
