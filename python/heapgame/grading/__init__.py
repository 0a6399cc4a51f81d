"""Grading: programs that solve the classic game, and papers for exam tasks 19-21."""

from heapgame.grading._exam import Mark, Paper, mark, same_answer, variants
from heapgame.grading._programs import Grade, Gradebook, Verdict, check, grade, tests

__all__ = [
    "Grade",
    "Gradebook",
    "Mark",
    "Paper",
    "Verdict",
    "check",
    "grade",
    "mark",
    "same_answer",
    "tests",
    "variants",
]
