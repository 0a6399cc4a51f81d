"""Reading a workbook of any format with calamine.

It has two faults, which `xlsx` and `ods` make up for beforehand. It reads an error, or a formula
that was never computed, as an empty cell. And it allocates the whole rectangle around the filled
cells, so that one far-away cell would abort the process.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from itertools import chain, count, islice, repeat
from typing import TYPE_CHECKING, Any, NamedTuple
from zipfile import ZipFile

from heapgame._errors import HeapGameError, LimitError, ParameterError
from heapgame._files import StrPath
from heapgame.grading._exam.answers import TIDY, tidy
from heapgame.grading._exam.messages import message
from heapgame.grading._exam.workbooks import ods, xlsx
from heapgame.grading._exam.workbooks.limits import (
    MAX_BYTES_WITH_EMPTY_ROWS,
    MAX_COLUMNS,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
)

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ROWS_AT_ONCE = 512


class Tab(NamedTuple):
    """A worksheet's rows, each with the number that a spreadsheet shows beside it."""

    title: str
    hidden: bool
    rows: list[tuple[int, list[str]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))


def read_workbook(path: StrPath, data: bytes) -> list[Tab]:
    """Read the bytes of the file at `path`, whatever its name says of its format."""
    from python_calamine import PasswordError

    try:
        return _read(data)
    except HeapGameError as error:
        raise type(error)(message("table.fault", path=path, fault=error)) from None
    except PasswordError:
        raise ParameterError(message("table.password", path=path)) from None
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A damaged file may even make calamine panic.
        key = "table.bad_zip" if data.startswith(ZIP_SIGNATURE) else "table.bad_xls"
        raise ParameterError(message(key, path=path, error=repr(error))) from error


def _read(data: bytes) -> list[Tab]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    origins: dict[str, list[xlsx.Origin]] = {}
    if data.startswith(ZIP_SIGNATURE):
        parts = _unpack(data)
        if ods.CONTENT in parts:
            ods.prepare(parts)
        else:
            origins = xlsx.prepare(parts)
        _check_size(sum(map(len, parts.values())))
        data = _pack(parts)
    book = load_workbook(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if len(sheets) > MAX_SHEETS:
        raise LimitError(message("table.worksheets", most=MAX_SHEETS))
    cells_of = partial(book.get_sheet_by_name, load_merged_cells=False)
    return [
        Tab(
            sheet.name,
            sheet.visible != SheetVisibleEnum.Visible,
            list(_rows(cells_of(sheet.name), origins.get(sheet.name))),
        )
        for sheet in sheets
    ]


def _unpack(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        sizes = {name: archive.getinfo(name).file_size for name in archive.namelist()}
        _check_size(sum(sizes.values()), MAX_BYTES_WITH_EMPTY_ROWS)
        _check_size(sum(sizes[name] for name in sizes if not name.startswith(xlsx.WORKSHEETS)))
        return {name: archive.read(name) for name in sizes}


def _check_size(size: int, limit: int = MAX_UNPACKED_BYTES) -> None:
    if size > limit:
        raise LimitError(message("table.unpacked", size=limit >> 20))


def _pack(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _rows(
    sheet: "CalamineSheet", origins: Iterable[xlsx.Origin] | None
) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    rows = zip(origins or zip(count(1), repeat(0)), sheet.iter_rows(), strict=False)
    filled = (row for row in rows if row[1][-1] != "" or row[1].count("") < len(row[1]))
    texts = _Texts()
    while batch := list(islice(filled, ROWS_AT_ONCE)):
        places, values = zip(*batch, strict=True)
        # calamine starts at the first row, but the first filled column.
        margin = repeat([""] * len(batch), sheet.start[1])
        columns = islice(chain(margin, map(texts.column, zip(*values, strict=True))), MAX_COLUMNS)
        lists = map(list, zip(*columns, strict=True))
        for (number, width), cells in zip(places, lists, strict=True):
            while cells and not cells[-1]:
                cells.pop()
            yield number, cells + [""] * (width - len(cells)) if width else cells


class _Texts(dict[object, str]):
    """The tidy text of each value, worked out once: a column of answers has few."""

    def column(self, values: Sequence[Any]) -> Iterable[str]:
        with suppress(TypeError):
            if TIDY.fullmatch(" ".join(values)):  # Names, which all differ.
                return values
        return map(self.__getitem__, values)

    def __missing__(self, value: object) -> str:
        text = tidy(value) if isinstance(value, str) else _text(value)
        if value not in (False, True):  # As keys, these are the numbers 0 and 1.
            self[value] = text
        return text


def _text(value: object) -> str:
    if isinstance(value, float):
        # A whole number is written out, and any other has as many digits as Excel keeps.
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)
