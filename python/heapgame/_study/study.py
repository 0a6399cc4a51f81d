"""Beginning or resuming a study, for any family of games."""

import math
from concurrent.futures import BrokenExecutor, Executor

from heapgame._errors import ParameterError
from heapgame._files import StrPath
from heapgame._options import Options
from heapgame._progress import ProgressBar
from heapgame._study import crews, drafts
from heapgame._study.family import Family, threads
from heapgame._study.folder import Contents, Folder
from heapgame._study.grid import Grid, Shape
from heapgame._study.part import Part
from heapgame._study.record import Record
from heapgame._study.status import StudyStatus

# A tight budget has a part solved in pieces; more than these would bloat its file.
MAX_PIECES = 256


def run_study(
    path: StrPath, family: Family, grid: Grid, executor: Executor | None, options: Options
) -> StudyStatus:
    if executor is not None:
        _check_executor(executor)
        # An executor has a worker for each core already.
        options = options._replace(threads=options.threads or 1)
    folder = Folder.at(path)
    contents = _open(folder, family, grid, options)
    record, saved = contents.record, contents.rows_by_part
    grid = Grid({axis["name"]: grid.axes[axis["name"]] for axis in record.axes})
    missing = (
        Part(folder, record, number, family, grid.block(record.part_shape, number), options)
        for number in range(record.parts)
        if number not in saved
    )
    done = sum(saved.values())

    def advance(rows: int) -> None:
        nonlocal done
        done += rows
        bar.show(done, grid.rows)

    with ProgressBar(options.progress, "rows") as bar:
        advance(0)
        try:
            if executor is None:
                crews.run_here(missing, _writers(family, record.part_shape, options), advance)
            else:
                crews.run_on(executor, missing, advance)
        except BrokenExecutor as error:
            error.add_note("Finished parts are kept; call again with a new executor to resume.")
            raise
    # A worker that was lost on the way may have left a draft.
    drafts.sweep_up(folder.path)
    return StudyStatus(folder.path, done, grid.rows, record.parts, record.parts)


def _open(folder: Folder, family: Family, grid: Grid, options: Options) -> Contents:
    """Make the folder ready for the missing parts. A refusal comes before any change."""
    contents = folder.survey()
    if contents is None:
        record = Record.of(family, grid, family.plan(grid, options))
        _afford(family, record.part_shape, options)
        folder.claim(record)
        # Another caller's claim may have come first.
        return _open(folder, family, grid, options)
    if difference := contents.record.difference(family, grid):
        raise ParameterError(
            f"{folder.path} holds a different study: {difference}; "
            "repeat the first call to resume it, or choose another folder"
        )
    _afford(family, contents.record.part_shape, options)
    drafts.sweep_up(folder.path)
    for path in contents.damaged:
        path.unlink(missing_ok=True)
    folder.claim(contents.record)
    return contents


def _afford(family: Family, part_shape: Shape, options: Options) -> None:
    rows = math.ceil(math.prod(part_shape) / MAX_PIECES)
    options.afford(rows * family.row_bytes, "the smallest piece of a part")


def _writers(family: Family, part_shape: Shape, options: Options) -> int:
    affordable = options.max_bytes // (math.prod(part_shape) * family.row_bytes)
    return min(threads(options), affordable, crews.MAX_WRITERS)


def _check_executor(executor: object) -> None:
    if hasattr(executor, "get_executor"):
        raise TypeError("executor is a Dask client; pass client.get_executor() instead")
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, got {executor!r:.80}")
