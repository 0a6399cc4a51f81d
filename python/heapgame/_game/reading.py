"""Answering a query from labels that are known already."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from heapgame._color import Color
from heapgame._game.shapes import QueryShape

WINNERS = {"W": Color.PETYA.value, "L": Color.VANYA.value}
JOINS = {"and": np.logical_and, "or": np.logical_or}


def labels_answer(shape: QueryShape, max_moves: int | None) -> bool:
    """Whether the label of a start, found within `max_moves`, tells if the query holds there."""
    if shape.word in WINNERS:
        return max_moves is None or (shape.depth or 0) <= max_moves
    if shape.word == "draw":
        return max_moves is None
    return shape.word in ("not", *JOINS) and all(
        labels_answer(part, max_moves) for part in shape.parts
    )


class KnownLabels(NamedTuple):
    colors: NDArray[np.int8]
    depth: NDArray[np.int32]
    is_open: NDArray[np.bool_]

    def marks(self, shape: QueryShape) -> NDArray[np.bool_]:
        """Where a query that `labels_answer` holds, and the game has not ended."""
        return np.asarray(self._holds(shape) & ((self.colors != 0) | self.is_open))

    def _holds(self, shape: QueryShape) -> NDArray[np.bool_]:
        if shape.word == "draw":
            return self.is_open
        if shape.word == "not":
            return ~self._holds(shape.parts[0])
        if shape.word in JOINS:
            return reduce(JOINS[shape.word], map(self._holds, shape.parts))
        marks: NDArray[np.bool_] = self.colors == WINNERS[shape.word]
        return marks if shape.depth is None else marks & (self.depth == shape.depth)
