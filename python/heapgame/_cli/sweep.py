"""Solve every combination of classic games, and write a row for each.

heapgame sweep --n 2..1000 --a 1..30 --b 1..30 --d 2 --out grid.csv
"""

import argparse
import sys
from pathlib import Path
from typing import TextIO

from heapgame._classic.batch import COLUMNS, PARAMETERS, Batch, sweep
from heapgame._cli.parser import VALUES_HELP, add_call_options, call_options, values
from heapgame._files import check_target, whole_file
from heapgame._progress import ProgressBar


def configure(parser: argparse.ArgumentParser) -> None:
    grid = parser.add_argument_group("the grid", f"VALUES is {VALUES_HELP}")
    for name in PARAMETERS:
        grid.add_argument(f"--{name}", f"-{name}", type=values, required=True, metavar="VALUES")
    parser.add_argument("--out", "-o", type=Path, help="a CSV file; default: standard output")
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    add_call_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.out:
        check_target(arguments.out, overwrite=arguments.overwrite)
    grid = sweep(arguments.n, arguments.a, arguments.b, arguments.d, **call_options(arguments))
    if not arguments.out:
        # A bar would tear the rows apart on a terminal.
        _write_csv(grid, sys.stdout, False if sys.stdout.isatty() else arguments.progress)
        return
    with (
        whole_file(arguments.out, overwrite=arguments.overwrite) as draft,
        draft.open("w", encoding="utf-8") as file,
    ):
        _write_csv(grid, file, arguments.progress)


def _write_csv(grid: Batch, file: TextIO, progress: bool | None) -> None:
    print(*COLUMNS, sep=",", file=file)
    # One format for a whole piece is several times faster than the csv module.
    line = ",".join(["%d"] * len(COLUMNS)) + "\n"
    with ProgressBar(progress, "rows") as bar:
        for rows, piece in grid._pieces():
            file.write(line * piece.shape[1] % tuple(piece.T.ravel().tolist()))
            bar.show(rows.stop, grid._count)
