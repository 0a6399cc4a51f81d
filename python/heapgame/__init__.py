"""Two-player games on heaps of stones: who wins, in how many moves, and in what pattern."""

from heapgame._classic import Batch, Solution, solve, solve_many, sweep
from heapgame._color import Color
from heapgame._core import __version__
from heapgame._errors import HeapGameError, LimitError, ParameterError, RuleError
from heapgame._game import *  # noqa: F403
from heapgame._pattern import *  # noqa: F403
from heapgame._study import *  # noqa: F403

__all__ = [
    "Batch",
    "Color",
    "HeapGameError",
    "LimitError",
    "ParameterError",
    "RuleError",
    "Solution",
    "__version__",
    "solve",
    "solve_many",
    "sweep",
]
