"""The classic game: add a, add b, add 50% or multiply by d, until the heap reaches n."""

from heapgame._classic.batch import Batch, solve_many, sweep
from heapgame._classic.solution import Solution, solve

__all__ = ["Batch", "Solution", "solve", "solve_many", "sweep"]
