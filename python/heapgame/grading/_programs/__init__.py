"""Programs that solve the classic game: a checker, a test set, and a run of a whole class."""

from heapgame.grading._programs.checker import Verdict, check
from heapgame.grading._programs.gradebook import Grade, Gradebook
from heapgame.grading._programs.grader import grade
from heapgame.grading._programs.suite import tests

__all__ = ["Grade", "Gradebook", "Verdict", "check", "grade", "tests"]
