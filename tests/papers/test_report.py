"""The tables that grading writes."""

import csv

import openpyxl
import pandas as pd
import pytest

import heapgame as hg
from heapgame.grading._report import write_table

HEADER = ["name", "score", "note"]
FORMULAS = ["=1+1", "+7", "-2+3", "@SUM(A1)", " =1", "\t=1", '=HYPERLINK("a","b")']


def read_csv(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


@pytest.mark.parametrize(("lang", "separator"), [("en", ","), ("ru", ";")])
def test_csv_has_a_bom_and_the_separator_of_its_language(tmp_path, lang, separator):
    path, note = tmp_path / "marks.csv", 'a, b; "c"\nd'
    write_table(path, HEADER, [["Ученик 1", -3, note]], lang=lang, overwrite=False)
    assert path.read_bytes().startswith(f"\ufeffname{separator}score".encode())
    assert read_csv(path, separator) == [HEADER, ["Ученик 1", "-3", note]]
    frame = pd.read_csv(path, sep=separator)
    assert frame.to_dict("records") == [{"name": "Ученик 1", "score": -3, "note": note}]


def test_formulas_stay_text_in_csv(tmp_path):
    path = tmp_path / "marks.csv"
    write_table(path, ["name"], [[f] for f in [*FORMULAS, "a;=1"]], lang="en", overwrite=False)
    assert read_csv(path)[1:] == [*([f"'{f}"] for f in FORMULAS), ["a;'=1"]]


def test_xlsx_keeps_text_as_typed_and_numbers_as_numbers(tmp_path):
    path, texts = tmp_path / "marks.XLSX", [*FORMULAS, "#N/A", "31,30", "Ученик 1"]
    write_table(path, HEADER, [[text, 2, None] for text in texts], lang="ru", overwrite=False)
    rows = list(openpyxl.load_workbook(path).active.iter_rows(min_row=2))
    assert [[cell.value for cell in row] for row in rows] == [[text, 2, None] for text in texts]
    assert {(row[0].data_type, row[0].number_format) for row in rows} == {("s", "@")}


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_characters_that_no_spreadsheet_holds_are_replaced(tmp_path, name):
    path = tmp_path / name
    write_table(path, ["name"], [["a\0\x1b\udcff" + "b" * 40_000]], lang="en", overwrite=False)
    frame = pd.read_csv(path) if name.endswith("csv") else pd.read_excel(path)
    assert frame["name"][0] == "a" + "\ufffd" * 3 + "b" * 32_763


def test_a_file_is_replaced_only_on_request(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        write_table(path, HEADER, [], lang="en", overwrite=False)
    assert path.read_text() == "mine"
    write_table(path, HEADER, [], lang="en", overwrite=True)
    assert read_csv(path) == [HEADER]


def test_a_format_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(hg.ParameterError, match=r"\.csv or \.xlsx"):
        write_table(tmp_path / "marks.xls", HEADER, [], lang="en", overwrite=False)
