"""Write a test set for the classic game, as NN.in and NN.ans.

The samples come first. The rest are corner cases, and tests chosen to catch wrong solutions.
"""

import argparse
from pathlib import Path

from heapgame.grading._programs.suite import DEFAULT_COUNT, numbered, tests


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="created if need be")
    parser.add_argument(
        "--count", type=int, default=DEFAULT_COUNT, metavar="K", help="default: %(default)s"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="X", help="another seed gives other tests"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace tests that exist")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.folder
    chosen = tests(
        folder, count=arguments.count, seed=arguments.seed, overwrite=arguments.overwrite
    )
    print(f"Tests written to {folder}: {len(chosen)}")
    if others := {path.stem for path in folder.glob("*.in")} - numbered(chosen).keys():
        print(f"Other tests there, which `grade --tests` will run too: {len(others)}")
