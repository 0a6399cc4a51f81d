"""Check one output for the classic game, as a contest system's checker.

  protocol  arguments                       right  wrong  malformed  checker failed
  testlib   INPUT OUTPUT [ANSWER [REPORT]]  0      1      2          3
  ejudge    INPUT OUTPUT [ANSWER] ...       0      5      4          6
  kattis    INPUT ANSWER FEEDBACK_DIR ...   42     43     43         1

The message goes to standard error, and to REPORT or FEEDBACK_DIR/judgemessage.txt.
Kattis gives the output on standard input. A wrong ANSWER is a failure of the checker.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from heapgame._cli.parser import Parser
from heapgame._errors import HeapGameError
from heapgame._language import LANGUAGES
from heapgame.grading._programs.checker import check_stream, sentences
from heapgame.grading._programs.suite import read_test


class Protocol(NamedTuple):
    right: int
    wrong: int
    malformed: int
    failed: int
    # The roles of the arguments, of which the first `required` must be given.
    roles: tuple[str, ...]
    required: int
    ignores_more: bool


PROTOCOLS = {
    "testlib": Protocol(0, 1, 2, 3, ("input", "output", "answer", "report"), 2, False),
    "ejudge": Protocol(0, 5, 4, 6, ("input", "output", "answer"), 2, True),
    "kattis": Protocol(42, 43, 43, 1, ("input", "answer", "feedback_dir"), 3, True),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="see the table")
    _add_protocol(parser)
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the message")


def main(words: Sequence[str]) -> int:
    """Whatever goes wrong here, the exit status must not blame the student."""
    protocol, report = PROTOCOLS["testlib"], None
    try:
        protocol = _read_protocol(words)
        files, lang = _read_arguments(words, protocol)
        feedback = files.get("feedback_dir")
        report = feedback / "judgemessage.txt" if feedback else files.get("report")
        status, message = _judge(files, protocol, lang)
        _announce(message, report)
    except Exception as error:
        with suppress(Exception):
            _announce(f"heapgame: the checker failed: {_describe(error)}", report)
        return protocol.failed
    return status


def _add_protocol(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--protocol", type=str.lower, choices=PROTOCOLS, default="testlib", help="default: testlib"
    )


def _read_protocol(words: Sequence[str]) -> Protocol:
    parser = Parser(prog="heapgame check", add_help=False)
    _add_protocol(parser)
    return PROTOCOLS[parser.parse_known_args(words)[0].protocol]


def _read_arguments(words: Sequence[str], protocol: Protocol) -> tuple[dict[str, Path], str]:
    parser = Parser(prog="heapgame check", description=__doc__)
    configure(parser)
    arguments = parser.parse_intermixed_args(words)
    if missing := protocol.roles[len(arguments.files) : protocol.required]:
        parser.error(f"missing {' '.join(missing).upper()}")
    if len(arguments.files) > len(protocol.roles) and not protocol.ignores_more:
        parser.error(f"expected no more than {' '.join(protocol.roles).upper()}")
    return dict(zip(protocol.roles, arguments.files, strict=False)), arguments.lang


def _judge(files: dict[str, Path], protocol: Protocol, lang: str) -> tuple[int, str]:
    test = read_test(files["input"], files.get("answer"))
    try:
        stream = files["output"].open("rb") if "output" in files else sys.stdin.buffer
    except FileNotFoundError:
        # Creating the file is the program's job, in systems that do not redirect its output.
        return protocol.malformed, sentences(lang)("output.absent", path=files["output"])
    with stream:
        verdict = check_stream(test, stream, lang)
    if verdict.ok:
        return protocol.right, verdict.message
    return protocol.malformed if verdict._malformed else protocol.wrong, verdict.message


def _announce(message: str, report: Path | None) -> None:
    data = f"{message}\n".encode(errors="backslashreplace")
    sys.stderr.buffer.write(data)
    sys.stderr.flush()
    if report is not None:
        report.write_bytes(data)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error) if isinstance(error, HeapGameError) else repr(error)
