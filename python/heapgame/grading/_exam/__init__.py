"""Exam tasks 19-21: individual papers, their key, and the marking of a class's answers."""

from heapgame.grading._exam.answers import same_answer
from heapgame.grading._exam.marking import Mark, mark
from heapgame.grading._exam.paper import Paper
from heapgame.grading._exam.setting import variants

__all__ = ["Mark", "Paper", "mark", "same_answer", "variants"]
