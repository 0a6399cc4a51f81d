"""Sheets and keys as teachers save them give the marks of clean ones."""

import zipfile

import openpyxl
import pytest

import heapgame as hg

mark = hg.grading.mark
HEADER = ["Name", "Variant", "19", "20", "21"]
ROWS = [["Ученик А.", "1", "18", "31 34", "30"], ["Ученица Ёж", "2", "7", "30 12", ""]]
CLEAN = [
    ("Ученик А.", 1, ("right", "right", "right"), ()),
    ("Ученица Ёж", 2, ("right", "wrong", "blank"), ()),
]


def text_of(rows, separator=";", end="\r\n"):
    return "".join(separator.join(row) + end for row in rows)


def outline(marks):
    return [(m.name, m.variant, m.verdicts, m.notes) for m in marks]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "; "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_separators_encodings_and_line_ends(key, csv_file, separator, encoding, end):
    sheet = csv_file(text_of([HEADER, *ROWS], separator, end), encoding)
    assert outline(mark(key, sheet)) == CLEAN


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
@pytest.mark.parametrize("name", ["Я", "Ёж", "УЧЕНИК", "Ученица Щ.Ю.", "Ученик №1 (9 «Б»)", "уЧ?!"])
def test_a_sheet_with_one_short_name_is_decoded(key, csv_file, name, encoding):
    sheet = csv_file(f"name;variant;19;20;21\n{name};1;18;31\u00a034;30\n", encoding)
    assert outline(mark(key, sheet)) == [(name, 1, ("right",) * 3, ())]


def test_the_encoding_can_be_named(key, csv_file):
    sheet = csv_file(text_of([HEADER, *ROWS]), "cp866")
    assert outline(mark(key, sheet, encoding="cp866")) == CLEAN
    for encoding, cause in (("utf-8", "not in the encoding"), ("hex", "not a known encoding")):
        with pytest.raises(hg.ParameterError, match=cause):
            mark(key, sheet, encoding=encoding)


@pytest.mark.parametrize(
    "header",
    [
        "ФИО;Вариант;19;20;21",
        "Ф.И.О. ученика;№ варианта;№19;№20;№21",
        "ФАМИЛИЯ, ИМЯ;ВАР.;ЗАДАНИЕ 19;ЗАДАНИЕ 20;ЗАДАНИЕ 21",
        "ученик;номер варианта;Ответ 1;Ответ 2;Ответ 3",
        "Имя;Вариант (номер);Ответ на задание 19;Задача 20 (2 числа);21 задание",
        "Student's name; VARIANT ;Q19;q20;Answer #21",
        "full_name;variant_no;answer1;answer2;answer3",
        "Pupil;Paper;Answer;Answer;Answer",
        "Name *;Variant:;19.0;20.0;21.0",
        "sep=;\nКонтрольная, 11 «А»;;;;\nВариант;5\n;;;;\n\nФИО;Вариант;19;20;21",
        "ФИО;Вариант;Ответы;;\n;;19;20;21",
        "Ученик;;Ответы;;\nФИО;Вариант;19;20;21",
        "",
    ],
)
def test_headers(key, csv_file, xlsx_file, header):
    rows = [*(line.split(";") for line in header.split("\n")), ROWS[0], [""] * 5, [], ROWS[1]]
    for sheet in (csv_file(text_of(rows), "cp1251"), xlsx_file(rows)):
        marks = mark(key, sheet)
        assert outline(marks) == CLEAN
        assert [m.row for m in marks] == [len(rows) - 3, len(rows)]


def test_columns_in_any_order_among_others(key, csv_file):
    sheet = csv_file(
        ";№;Фамилия;Имя;Класс;Student ID;21;20;19;Балл 19;Вариант;ФИО учителя\n"
        ";1;Ученик;А.;11;7;30;31 34;18;0;1;Учитель\n;2;Ученица;Ёж;11;8;;30 12;7;0;2;Учитель\n;3\n"
    )
    assert outline(mark(key, sheet)) == CLEAN


@pytest.mark.parametrize(
    "typed", ["Вариант 3", "вар. №3", "В-3", "3.0", "3,0", "03", "3-й", 3, 3.0]
)
def test_variants_as_typed(key, xlsx_file, typed):
    [student] = mark(key, xlsx_file([HEADER, ["Ученик 1", typed, 64.0, 128255, "127"]]))
    assert (student.variant, student.score) == (3, 3)


def test_a_repeated_header_is_no_student(key, csv_file):
    assert outline(mark(key, csv_file(text_of([HEADER, ROWS[0], HEADER, ROWS[1]])))) == CLEAN


def test_every_visible_worksheet_is_marked_and_the_others_are_named(key, xlsx_file):
    worksheets = [["Памятка"]], [HEADER, ROWS[0]], [], [HEADER, ROWS[1]], [HEADER, *ROWS]
    with pytest.warns(UserWarning, match="not marked") as caught:
        marks = mark(key, xlsx_file(*worksheets, hidden=[5]))
    assert outline(marks) == CLEAN
    assert [m.worksheet for m in marks] == ["Лист2", "Лист4"]
    assert [str(w.message).split("“")[1][:5] for w in caught] == ["Лист1", "Лист5"]


def test_a_formatted_cell_in_the_far_corner_changes_nothing(key, xlsx_file):
    sheet = xlsx_file([HEADER, *ROWS])
    book = openpyxl.load_workbook(sheet)
    book.active["XFD100000"].number_format = "@"
    book.save(sheet)
    assert outline(mark(key, sheet)) == CLEAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no table with a header"),
        ("Name;19;20;21\nA;18;3134;30;x;y", "no table with a header"),
        ("Name;Variant;19;20;21\n", "no students"),
        ("Кто;Вариант;19;20;21\nA;1;18;3134;30", "no column for the name"),
        ("Name;Variant;19;21\nA;1;18;30", "no column for task 20"),
        ("Name;Variant;19;20;21;19\nA;1;18;3134;30;1", "two columns are headed 19"),
        ("Name;Variant;Вариант;19;20;21\nA;1;2;18;3134;30", "two columns for the variant"),
        ('Name;Variant;19;20;21\nA;1;18;"3134;30\nB;1;18;3134;30\n', "row 2: check the quotes"),
        ("\xd0\xcf\x11\xe0", r"old \.xls"),
        ("PK\x03\x04 cut short", r"not a readable \.xlsx"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_why(key, csv_file, text, cause):
    encoding = "latin-1" if text.startswith("\xd0") else "utf-8"
    with pytest.raises(hg.ParameterError, match=f"sheet.csv.*{cause}"):
        mark(key, csv_file(text, encoding))


def test_limits(key, csv_file, tmp_path):
    with pytest.raises(hg.LimitError, match="16 MiB"):
        mark(key, csv_file("\n" * (16 * 2**20 + 1)))
    for rows in ("a\n" * 100_000, "\n" * 2**21):
        with pytest.raises(hg.LimitError, match="100000 rows"):
            mark(key, csv_file(text_of([HEADER]) + rows))
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part", bytes(64 * 2**20 + 1))
    with pytest.raises(hg.LimitError, match="unpacks"):
        mark(key, tmp_path / "big.xlsx")


@pytest.mark.parametrize("stored", ["key-en.csv", "key-ru.csv"])
def test_keys_of_the_first_release_still_open(key, csv_file, stored):
    rows = "A,1,18,3134,30\nB,2,7,1230,11\nC,3,64,128255,127\nD,4,3,710,6"
    assert [m.score for m in mark(key.with_name(stored), csv_file(rows))] == [3, 3, 3, 3]


def test_keys_saved_again_by_excel(csv_file, xlsx_file):
    sheet = csv_file("A;3;64;128, 255;127\nB;3;64;128255;127\nC;3;64;255 128;127")
    resaved = "Ключ;;;\nВариант;Задание 19;Задание 20;Задание 21\n3;64,0;128\u00a0255;127\n;;;"
    for key in (
        csv_file(resaved, "cp1251", "key.csv"),
        xlsx_file([["Variant", 21, 20, 19], [3, 127, 128255, 64, "note"]], name="key.xlsx"),
    ):
        assert [m.score for m in mark(key, sheet)] == [3, 3, 2]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "not a key"),
        ("1;18;;30", "row 2: '' is not an answer"),
        ("1;18;31,3;30", "row 2: '31,3' is not an answer"),
        ("1;18;07.10.2026;30", "row 2: '07.10.2026' is not an answer"),
        ("1;18;31;34;30", "row 2 has more cells"),
        ("x;18;31 34;30", "row 2: 'x' is not a variant"),
        ("1;18;31 34;30\n1;18;31 34;29", "row 3: variant 1 has two different keys"),
    ],
)
def test_a_damaged_key_is_refused(csv_file, rows, cause):
    key = csv_file(f"Variant;19;20;21\n{rows}", name="key.csv")
    with pytest.raises(hg.ParameterError, match=cause):
        mark(key, csv_file(text_of([HEADER, *ROWS])))


def test_a_sheet_in_place_of_the_key_is_refused(key, csv_file):
    with pytest.raises(hg.ParameterError, match="give the key first"):
        mark(csv_file(text_of([HEADER, *ROWS])), key)
