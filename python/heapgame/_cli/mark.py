"""Mark a class's answer sheet against the key that `heapgame variants` wrote.

The sheet is a CSV or XLSX table with a name, a variant and the answers in each row.
Prints each student's variant, points (? where a cell needs your review) and score.

  heapgame mark exam/key.csv exam/answers.xlsx --report marks.xlsx
"""

import argparse
import sys
import warnings
from pathlib import Path

from heapgame._language import LANGUAGES, Catalogue, catalogue
from heapgame.grading._exam.marking import POINTS, Mark, mark, place
from heapgame.grading._report import printable

WIDEST_NAME = 40


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", type=Path, metavar="KEY")
    parser.add_argument("sheet", type=Path, metavar="SHEET")
    parser.add_argument("--report", type=Path, metavar="FILE", help="save as .xlsx or .csv")
    parser.add_argument("--overwrite", action="store_true", help="replace the report if it exists")
    parser.add_argument(
        "--encoding", help="of a CSV sheet, as cp866; default: Unicode or Windows-1251"
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the report and notes")


def run(arguments: argparse.Namespace) -> None:
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        marks = mark(
            arguments.key,
            arguments.sheet,
            report=arguments.report,
            encoding=arguments.encoding,
            lang=arguments.lang,
            overwrite=arguments.overwrite,
        )
    _print_marks(marks, catalogue("heapgame.grading._exam", arguments.lang))
    for warning in caught:
        print(warning.message, file=sys.stderr)


def _print_marks(marks: list[Mark], say: Catalogue) -> None:
    name, variant, score = (say(f"column.{title}") for title in ("name", "variant", "score"))
    width = min(max(len(name), *(len(student.name) for student in marks)), WIDEST_NAME)
    print(f"{name:{width}}  {variant}  {score}")
    for student in marks:
        number, total = ("?" if n is None else n for n in (student.variant, student.score))
        points = " ".join(str(POINTS[verdict]) for verdict in student.verdicts)
        figures = f"{number:>{len(variant)}}  {total:>{len(score)}}  ({points})"
        print(f"{printable(student.name):{width}}  {figures}")
    print(f"\n{say('summary.marked', count=len(marks))}")
    if doubtful := [student for student in marks if student.notes]:
        print(say("summary.to_review"))
        for student in doubtful:
            who = ", ".join(filter(None, (place(student, say), student.name)))
            print(printable(f"  {who}: {' '.join(student.notes)}"))
