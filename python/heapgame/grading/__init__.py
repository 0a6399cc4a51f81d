"""Grading: programs that solve the classic game, and papers for exam tasks 19-21."""

from heapgame.grading._exam import Mark, mark, same_answer
from heapgame.grading._programs import Grade, Gradebook, Verdict, check, grade, tests

__all__ = ["Grade", "Gradebook", "Mark", "Verdict", "check", "grade", "mark", "same_answer", "tests"]
