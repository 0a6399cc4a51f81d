"""Answers as students type them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import heapgame as hg

same_answer = hg.grading.same_answer
keys = st.lists(st.integers(-999, 99_999), min_size=1, max_size=4)


@pytest.mark.parametrize(
    "answer",
    [
        *("31 34", "3134", "31;34", "31, 34", "31,34", "31.34", "[31, 34]", "(31; 34)", "31 34."),
        *(" 31\u00a0 34\n", "31\u202f34", "\ufeff31\u200b 34", "31\t34", "31\n34", "'3134"),
        *("31 и 34", "31 and 34", "S=31, S = 34", "Ответ: 31 34", "3134.0", "3134,00"),
        *(3134, 3134.0, 31.34, np.int32(3134), np.float64(3134), [31, 34], np.array([31, 34])),
    ],
)
def test_right_answers(answer):
    assert same_answer(answer, [31, 34]) is True


@pytest.mark.parametrize(
    "answer",
    [
        *("34 31", "3431", "31", "31 35", "31 34 30", "313 4", "3 134", "3 1 3 4", "31340"),
        *("-31 34", "31-34", "31 или 34", "не 31 34", "3134.5", "31 34 0", "", " ", "31³4"),
        *("9" * 5000, None, float("nan"), 31.3, [34, 31], []),
    ],
    ids=lambda answer: repr(answer)[:20],
)
def test_wrong_answers(answer):
    assert same_answer(answer, [31, 34]) is False


@pytest.mark.parametrize(
    ("answer", "key", "same"),
    [
        ("18", 18, True),
        ("018", [18], True),
        ("18,0", 18, True),
        ("1 8", 18, False),
        ("180", 18, False),
        ("1\u00a0024", 1024, True),
        ("−5 −3", (-5, -3), True),
        ("5 3", (-5, -3), False),
        ("05", [0, 5], True),
        ("5", [0, 5], False),
        ("31,3", [31, 30], False),
    ],
)
def test_other_keys(answer, key, same):
    assert same_answer(answer, key) is same


@given(keys, keys, st.sampled_from([" ", ";", ", ", "\u00a0"]))
def test_separated_numbers_match_only_themselves(typed, key, separator):
    text = separator.join(map(str, typed))
    assert same_answer(text, typed)
    if len(typed) > 1 and len(key) > 1:
        assert same_answer(text, key) == (typed == key)


@given(st.text("0123456789 ,.;-[]иe=\u00a0²٣"), keys)
def test_any_text_gets_a_verdict(text, key):
    assert isinstance(same_answer(text, key), bool)


@pytest.mark.parametrize(("answer", "key"), [("1", "1"), ("1", 1.0), ("1", [True]), (True, 1)])
def test_wrong_types(answer, key):
    with pytest.raises(TypeError):
        same_answer(answer, key)


def test_an_empty_key_is_refused():
    with pytest.raises(hg.ParameterError, match="at least one"):
        same_answer("", [])
