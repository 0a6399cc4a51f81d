"""A CSV or XLSX file as grids of text."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from heapgame._errors import HeapGameError, LimitError, ParameterError
from heapgame._files import StrPath
from heapgame.grading._exam.answers import tidy

MAX_FILE_BYTES = 16 * 2**20
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_ROWS = 100_000
MAX_SHEETS = 100
MAX_COLUMNS = 256
EXCEL_ROWS = 2**20
TOP_ROWS = 100

# Given a free choice, charset-normalizer takes a short Windows-1251 list for Hebrew or Japanese.
ENCODINGS = ["utf_8", "utf_16", "cp1251"]
SEPARATORS = ";\t,|"
XLSX_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Line(NamedTuple):
    """A row that is not empty, with the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    """A worksheet, or the whole of a CSV file, which has no title."""

    lines: list[Line]
    title: str | None = None
    hidden: bool = False

    def overflows(self, line: Line, width: int) -> bool:
        """Whether a CSV row runs past the header, as after an unquoted 31,34."""
        return self.title is None and any(line.cells[width:])


def read_grids(path: StrPath, encoding: str | None, fit: Callable[[list[Line]], int]) -> list[Grid]:
    """Read a file. A CSV file is split at the separator under which its top rows `fit` best."""
    with Path(path).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{path} is over {MAX_FILE_BYTES >> 20} MiB")
    if data.startswith(XLS_SIGNATURE):
        raise ParameterError(
            f"{path} is an old .xls file or has a password; save it as plain .xlsx"
        )
    if data.startswith(XLSX_SIGNATURE):
        return _read_xlsx(path, data)
    return [_read_csv(path, _decode(path, data, encoding), fit)]


def _decode(path: StrPath, data: bytes, encoding: str | None) -> str:
    if encoding is not None:
        try:
            return data.decode(encoding)
        except LookupError:
            raise ParameterError(f"{encoding!r:.40} is not a known encoding") from None
        except UnicodeError:
            raise ParameterError(f"{path} is not in the encoding {encoding}") from None
    from charset_normalizer import from_bytes

    # A table of digits and initials is too "chaotic" for the default threshold.
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if best is None:
        raise ParameterError(f"{path} is not UTF-8 or Windows-1251 text; name its --encoding")
    return str(best)


def _read_csv(path: StrPath, text: str, fit: Callable[[list[Line]], int]) -> Grid:
    def reader(separator: str, strict: bool) -> Iterator[list[str]]:
        source = io.StringIO(text.removeprefix("\ufeff"), newline="")
        return csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)

    def fit_of(separator: str) -> int:
        try:
            return fit(list(islice(_lines(path, reader(separator, False)), TOP_ROWS)))
        except ParameterError:
            return 0

    # Unless the reader is strict, an unclosed quote silently swallows the rows below it.
    return Grid(list(_lines(path, reader(max(SEPARATORS, key=fit_of), True))))


def _lines(path: StrPath, rows: Iterable[Iterable[str]]) -> Iterator[Line]:
    number = count = 0
    try:
        for number, row in enumerate(rows, 1):
            cells = [tidy(cell) if cell else "" for cell in islice(row, MAX_COLUMNS)]
            if any(cells):
                count += 1
                yield Line(number, cells)
            if count > MAX_ROWS or number > EXCEL_ROWS:
                raise LimitError(f"{path} has over {MAX_ROWS} rows")
    except csv.Error as error:
        raise ParameterError(f"{path}, row {number + 1}: check the quotes ({error})") from None


def _read_xlsx(path: StrPath, data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).filelist) > MAX_UNPACKED_BYTES:
            raise LimitError(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 20} MiB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, not cells.
            shown, typed = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
                for only in (True, False)
            )
            if len(shown) > MAX_SHEETS:
                raise LimitError(f"{path} has over {MAX_SHEETS} worksheets")
            return [
                Grid(list(_lines(path, _rows(sheet, twin))), sheet.title, _is_hidden(sheet))
                for sheet, twin in zip(shown, typed, strict=True)
            ]
    except HeapGameError:
        raise
    except Exception as error:  # A damaged file raises whatever zip, XML or openpyxl ran into.
        raise ParameterError(f"{path} is not a readable .xlsx file ({error!r:.80})") from error


def _is_hidden(sheet: Any) -> bool:
    return bool(sheet.sheet_state != "visible")


def _rows(shown: Any, typed: Any) -> Iterator[list[str]]:
    """The values that a worksheet shows, or the formula where none was ever computed."""
    shown.reset_dimensions()  # Some programs record a wrong size.
    typed.reset_dimensions()
    for cells, formulas in zip(shown.rows, typed.rows, strict=True):
        yield [
            _text(formula.value if cell.value is None and cell.data_type == "n" else cell.value)
            for cell, formula in islice(zip(cells, formulas, strict=True), MAX_COLUMNS)
        ]


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"  # As many digits as Excel keeps.
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)
