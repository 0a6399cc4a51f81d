"""Setting an exam: the papers, and the folder of everything that a teacher needs for them."""

import errno
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from heapgame._files import StrPath, check_target, whole_file
from heapgame._game import Game
from heapgame._game.arguments import StartArgument
from heapgame._integers import Int, Ints, int64, integer
from heapgame._language import Catalogue, catalogue
from heapgame._options import Options, check_options
from heapgame.grading._exam.drawing import draw_papers
from heapgame.grading._exam.families import DEFAULT_FAMILY, find_family
from heapgame.grading._exam.key import Key, write_key
from heapgame.grading._exam.paper import Paper
from heapgame.grading._exam.questions import read_questions, task_numbers
from heapgame.grading._exam.sheet import is_blank_sheet, write_blank_sheet

PAPERS, KEY, SHEET, SOLUTIONS = FILES = "papers.html", "key.csv", "answers.xlsx", "solutions.html"


def variants(
    count: Int,
    seed: Int,
    out: StrPath | None = None,
    *,
    family: str | Game = DEFAULT_FAMILY,
    start: StartArgument | None = None,
    ask: str | Iterable[str] | None = None,
    lang: str = "en",
    solutions: bool = False,
    overwrite: bool = False,
    threads: Int | None = None,
    progress: bool | None = None,
    max_bytes: Int | None = None,
    **values: Ints,
) -> list[Paper]:
    """Draw `count` well-posed exam papers, no two with the same key. A seed always gives the same.

    Args:
        out: a folder for papers.html, key.csv, a blank answers.xlsx and, with `solutions`,
            solutions.html. Without it, nothing is written.
        family: "one-heap", "two-heaps", "shrinking", or a `Game` with unknowns.
        start: the heaps of your own game, such as ("K", "S"). The questions are about S.
        ask: queries in place of the usual three, each with an optional pick: "max: L2".
        overwrite: replace an earlier exam in `out`, unless its sheet has been filled in.
        values: what each unknown is drawn from, and the range of S if a paper is to bound it.

    >>> game = hg.Game(["+1", "*2"], end="x >= N")
    >>> hg.grading.variants(2, seed=7, family=game, N=range(20, 60))
    [<Paper 1: N=37>, <Paper 2: N=58>]
    """
    count, seed = integer("count", count, 1), int64("seed", seed)
    say, options = catalogue(__package__, lang), check_options(threads, progress, max_bytes)
    games = find_family(family, start).with_values(values, options.max_bytes)
    questions = games.questions
    if ask is not None:
        questions = read_questions([ask] if isinstance(ask, str) else list(ask), questions)
    if out is not None and Path(out).exists():
        _check_folder(Path(out), overwrite)
    papers = draw_papers(games, questions, count, seed, say.lang, options)
    if out is not None:
        _write_folder(Path(out), papers, say, options if solutions else None)
    return papers


def _check_folder(folder: Path, overwrite: bool) -> None:
    """A seed brings the papers and the key back, but nothing brings back a class's answers."""
    sheet = folder / SHEET
    if sheet.is_file() and not is_blank_sheet(sheet):
        advice = "The sheet has been filled in; choose another folder, or move the sheet and key"
        raise FileExistsError(errno.EEXIST, advice, str(sheet))
    for name in FILES:
        check_target(folder / name, overwrite=overwrite)


def _write_folder(
    folder: Path, papers: Sequence[Paper], say: Catalogue, solving: Options | None
) -> None:
    """Replace no file until all are written, so that the key always belongs to the papers."""
    from heapgame.grading._exam.printing import papers_page, solutions_page

    pages = {PAPERS: papers_page(papers, say)}
    if solving:
        pages[SOLUTIONS] = solutions_page(papers, say, solving)
    answers = {paper.variant: paper._problem.answers for paper in papers}
    key = Key(task_numbers(len(papers[0].questions)), answers)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        draft = {
            name: stack.enter_context(whole_file(folder / name, overwrite=True))
            for name in (*pages, KEY, SHEET)
        }
        for name, page in pages.items():
            draft[name].write_text(page, encoding="utf-8", newline="\n")
        write_key(draft[KEY], key, say)
        write_blank_sheet(draft[SHEET], key, say)
    if not solving:
        (folder / SOLUTIONS).unlink(missing_ok=True)  # They solve the papers just replaced.
