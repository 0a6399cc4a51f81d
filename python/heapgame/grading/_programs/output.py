"""A program's output as three lines, however it is spaced and saved."""

import json
import re
from itertools import islice
from typing import NamedTuple

WIN = "Win"
# What an output may hold beyond its answer, in bytes.
MAX_OUTPUT_BYTES = 2**22
FILLED_LINE = re.compile(r"\S.*")
LINE_END = re.compile(r"\r*\n|\r")


class Output(NamedTuple):
    """The three lines, single-spaced; one that was not printed is None."""

    counts: str | None = None
    vanya: str | None = None
    path: str | None = None
    surplus: str | None = None  # The fourth line.


def as_text(output: str | bytes) -> str:
    """Decode UTF-8, or the UTF-16 that PowerShell's `>` writes, and drop the byte-order mark."""
    if isinstance(output, str):
        return output.removeprefix("\ufeff")
    return output.decode(json.detect_encoding(output), "replace")


def read_output(text: str) -> Output:
    r"""Find the lines. Blank ones are spacing, so an empty second line shows by what follows.

    >>> read_output("\n0  0\r\nWin")
    Output(counts='0 0', vanya='', path='Win', surplus=None)
    """
    # Matching up to one kind of line end is several times quicker than up to either.
    found = list(islice(FILLED_LINE.finditer(text.replace("\r", "\n")), 4))
    lines = [_single_spaced(line[0].rstrip()) for line in found]
    if len(lines) < 2:
        return Output(*lines)
    skips_a_line = len(LINE_END.split(text[found[0].end() : found[1].start()], maxsplit=2)) > 2
    ends_in_win = lines[1][-len(WIN) :].casefold() == WIN.casefold()
    if (ends_in_win or skips_a_line) if len(lines) == 2 else (ends_in_win and skips_a_line):
        lines.insert(1, "")
    return Output(*lines[:4])


def _single_spaced(line: str) -> str:
    # Of all whitespace, only the space is printable. Asking is far quicker than splitting.
    return line if line.isprintable() and "  " not in line else " ".join(line.split())
