from pathlib import Path

import openpyxl
import pytest


@pytest.fixture
def key():
    """Variants 1 to 4: 18, 31 34, 30; 7, 12 30, 11; 64, 128 255, 127; 3, 7 10, 6."""
    return Path(__file__).with_name("stored") / "key-en.csv"


@pytest.fixture
def csv_file(tmp_path):
    def save(text, encoding="utf-8", name="sheet.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def xlsx_file(tmp_path):
    def save(*worksheets, hidden=(), name="sheet.xlsx"):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for number, rows in enumerate(worksheets, 1):
            sheet = book.create_sheet(f"Лист{number}")
            sheet.sheet_state = "hidden" if number in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / name)
        return tmp_path / name

    return save
