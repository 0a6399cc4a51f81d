import random

import pytest

import heapgame as hg
from heapgame._prose.inequalities import Method
from heapgame._prose.words import words_for

TEXTBOOK = hg.Game(["+1", "*2"], end="x >= 22")


def holds(formula, heap):
    """An inequality as it is printed, worked out by Python."""
    python = formula.replace("≤", "<=").replace("≥", ">=").replace(" = ", " == ")
    return eval(python.replace("S", "*S").replace(" *S", " S").lstrip("*"), {"S": heap})


@pytest.mark.parametrize("seed", range(120))
def test_the_method_agrees_with_the_solver(seed):
    draw = random.Random(seed)
    moves = [f"+{k}" for k in draw.sample(range(1, 12), draw.randint(0, 3))]
    moves += [f"*{k}" for k in draw.sample(range(2, 6), draw.randint(not moves, 2))]
    bound, sign = draw.randint(2, 150), draw.choice([">=", ">"])
    starts = range(1, bound + (sign == ">"))
    table = hg.Game(moves, end=f"x {sign} {bound}").analyze(S=starts)
    method = Method.of(words_for("en"), table._grid)
    formulas = [block for block in method.blocks(5, []) if hasattr(block, "rows")]
    assert "W1" in method.labels
    for label, intervals in method.labels.items():
        assert [s for low, high in intervals for s in range(low, high + 1)] == table.find(label)
    for row in (row for formula in formulas for row in formula.rows):
        for heap in draw.sample(starts, min(len(starts), 8)):
            assert any(holds(f, heap) for f in row.posed) == any(holds(f, heap) for f in row.solved)


def test_the_textbook_steps():
    text = str(TEXTBOOK.analyze(S=range(1, 22)).explain())
    assert "  ⎡ S + 1 ≥ 22  ⇔  S ≥ 21\n  ⎣ 2S ≥ 22     ⇔  S ≥ 11\n\nSo W1: 11 ≤ S ≤ 21." in text
    assert "This gives S = 8, 10. Leave out S = 10, where the win is faster. So L2: S = 8." in text
    assert "2S = 5 or 2S = 9        ⇔  no solution\n\nThe system has no solution." in text


def test_a_label_that_no_start_has_ends_the_steps():
    text = str(hg.Game(["+1", "*2"], end="x >= 2").analyze(S=[1]).explain())
    assert "No start is L1." in text
    assert "W2: some move" not in text


def test_huge_goals_are_solved_exactly():
    goal = 10**18
    table = hg.Game(["+1", "*2"], end=f"x >= {goal}").analyze(S=[goal // 2 - 1])
    assert f"So W2: S = {goal // 2 - 2}." in str(table.explain())


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (hg.Game(["-1", "//2"], end="x <= 3"), "S"),
        (hg.Game(["+1", "+50%"], end="x >= 22"), "S"),
        (hg.Game(["+1", "*2"], end="x >= 22", misere=True), "S"),
        (hg.Game(["+1", "*2"], end="x >= 22", no_repeat="own"), "S"),
        (hg.Game(["+1", "*2"], end="x >= 22", legal="x < 30"), "S"),
        (hg.Game(["+1", "*2"], end="sum >= 22"), (3, "S")),
        (TEXTBOOK, "S + 1"),
    ],
)
def test_other_games_get_the_intervals_alone(game, start):
    text = str(game.analyze(start, S=range(4, 18)).explain())
    assert "The starts fall into these groups" in text
    assert "⇔" not in text
