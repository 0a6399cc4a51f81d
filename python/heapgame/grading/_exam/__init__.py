"""Exam tasks 19-21: individual papers, their key, and the marking of a class's answers."""

from heapgame.grading._exam.answers import same_answer
from heapgame.grading._exam.marking import Mark, mark

__all__ = ["Mark", "mark", "same_answer"]
