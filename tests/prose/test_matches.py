import re

import pytest

import heapgame as hg


@pytest.mark.parametrize("wins", ["even", "odd"])
@pytest.mark.parametrize("max_take", range(1, 11))
def test_the_table_and_the_totals_are_right_for_small_piles_too(max_take, wins):
    game = hg.ParityGame(max_take, wins)
    text = str(game.explain())
    rows = re.findall(r"^\d+ +\| (.*)\| (.*)$", text, re.M)
    for left in range(1, 60):
        for mine, cell in enumerate(rows[left % len(rows)]):
            takes = [int(take) for take in re.findall(r"\d+", cell) if int(take) <= left]
            assert takes == game.winning_takes(left, mine)
    totals = [int(total) for total in re.search("T = (.*), …", text)[1].split(", ")]
    odd = range(1, totals[-1] + 1, 2)
    assert totals == [total for total in odd if game.winner(total) == hg.Color.VANYA]


def test_the_invariant_in_russian():
    text = str(hg.ParityGame(3, "even").explain("ru"))
    assert "забирает себе от 1 до 3 спичек" in text
    assert "остаток от деления S на 4 равен 0 или 1" in text


def test_any_largest_take_is_worded():
    text = str(hg.ParityGame(10**17, "even").explain())
    assert f"n mod {10**17 // 2 + 1} is 0" in text
    assert "|" not in text
