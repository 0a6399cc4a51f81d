"""Answer sheets with very many rows, against reading their cells with openpyxl or calamine."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook, load_workbook
from python_calamine import CalamineWorkbook

import heapgame as hg
from benchmarks.measure import Row, duration, in_turns, speedup

WORKSHEET = "xl/worksheets/sheet1.xml"
FILLED = '<row r="{0}">' + "".join(f'<c r="{c}{{0}}"><v>1</v></c>' for c in "ABCDE") + "</row>"
FORMATTED = '<row r="{0}"><c r="C{0}" s="0"/></row>'


def rows() -> Iterator[Row]:
    yield compare("`mark` refuses 100,008 rows", FILLED, 100_008)
    yield compare("`mark`, one student and 1,048,574 empty formatted rows", FORMATTED, 2**20)
    yield large_class(10_000)


def large_class(count: int) -> Row:
    """Thirty papers, and a third of the answers wrong."""
    random, book = Random(1), Workbook()
    with TemporaryDirectory() as folder:
        papers = hg.grading.variants(30, 1, folder)
        key, sheet = Path(folder, "key.csv"), Path(folder, "class.xlsx")
        book.worksheets[0].append(["ФИО", "Вариант", 19, 20, 21])
        for number in range(count):
            paper = random.choice(papers)
            slips = random.choices([0, -1, 1, 5], [6, 1, 1, 1], k=3)
            given = [[n + slip for n in a] for a, slip in zip(paper.answers, slips, strict=True)]
            cells = [a[0] if len(a) == 1 else " ".join(map(str, a)) for a in given]
            book.worksheets[0].append([f"Ученик {number}", paper.variant, *cells])
        book.save(sheet)
        assert len(hg.grading.mark(key, sheet)) == count
        ours, theirs = in_turns(
            lambda: hg.grading.mark(key, sheet),
            lambda: (
                CalamineWorkbook.from_path(sheet)
                .get_sheet_by_index(0, load_merged_cells=False)
                .to_python()
            ),
        )
    measured = f"{duration(ours)}; `calamine` reads it in {duration(theirs)}"
    return Row(f"`mark`, {count:,} students in XLSX", measured, ours / theirs, at_most=3)


def compare(work: str, row: str, last: int) -> Row:
    with TemporaryDirectory() as folder:
        key, sheet = Path(folder, "key.csv"), Path(folder, "sheet.xlsx")
        key.write_text("Variant,19,20,21\n1,18,31 34,30\n")
        write_sheet(sheet, "".join(map(row.format, range(3, last + 1))))

        def mark() -> None:
            with suppress(hg.LimitError):
                assert [student.score for student in hg.grading.mark(key, sheet)] == [3]

        def read() -> None:
            worksheet = load_workbook(sheet, read_only=True).worksheets[0]
            worksheet.reset_dimensions()
            assert sum(1 for _ in worksheet.values) == last

        ours, theirs = in_turns(mark, read, repeat=1)
    return speedup(work, ours, "openpyxl", theirs, at_least=4)


def write_sheet(path: Path, more_rows: str) -> None:
    book = Workbook()
    for row in (["Name", "Variant", 19, 20, 21], ["Student 1", 1, 18, "31 34", 30]):
        book.worksheets[0].append(row)
    book.save(path)
    with ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts[WORKSHEET] = parts[WORKSHEET].replace("</sheetData>", f"{more_rows}</sheetData>")
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
