"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from heapgame._cli.parser import Parser
from heapgame._errors import HeapGameError

COMMANDS = {
    "solve": "solve one classic game and print its three answer lines",
    "sweep": "solve a grid of classic games, to CSV or Parquet",
    "exam": "answer the exam questions about any heap game",
    "check": "check one output for the classic game, for contest systems",
    "tests": "write a test set for the classic game",
    "grade": "run a folder of students' programs on the test set",
    "variants": "write individual exam papers with a key",
    "mark": "mark a class's answer sheet",
}
BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected stream on Windows could not otherwise hold ≥ or ×.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as head, has left; Python's last flush must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except HeapGameError as error:
        return _fail(str(error).replace("max_bytes", "--max-bytes"))
    except MemoryError:
        return _fail("this machine has too little memory for that; ask for less")
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _run(words: list[str]) -> int:
    name = _main_parser().parse_args(words[:1]).command
    # Only the chosen command is imported, so that each starts quickly.
    command = import_module(f"{__name__}.{name}")
    if hasattr(command, "main"):
        # A checker exits as its protocol says, even on a usage error.
        return int(command.main(words[1:]))
    parser = Parser(prog=f"heapgame {name}", description=command.__doc__)
    command.configure(parser)
    status: int | None = command.run(parser.parse_args(words[1:]))
    return status or 0


def _main_parser() -> Parser:
    parser = Parser(prog="heapgame", description="Solves two-player games on heaps of stones.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _fail(message: str) -> int:
    print(f"heapgame: {message}", file=sys.stderr)
    return BAD_INPUT
