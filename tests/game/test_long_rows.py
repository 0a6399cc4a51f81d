"""Tables whose rows are solved and copied in several pieces, against the general path."""

import numpy as np
import pytest

import heapgame as hg


@pytest.mark.parametrize(
    ("moves", "rules", "start"),
    [
        (["+1", "+7", "+50%"], {"end": "x >= 70000"}, "S"),
        (["+2", "+5000", "*2"], {"end": "x >= 70000", "mover_loses_if": "x > 99000"}, "S"),
        (["-1", "-4100", "/3"], {"misere": True}, "S"),
        (["-3", "//2"], {"end": "product <= 900"}, (2, "S")),
        (["+1", "*9"], {"end": "largest >= 10**18"}, (10**18 - 2, "10**18 - 1 - S")),
    ],
)
def test_a_table_equals_the_general_path(moves, rules, start):
    dense = hg.Game(moves, **rules).analyze(start, S=range(71_000))
    general = hg.Game(moves, **rules, legal="x >= 0").analyze(start, S=range(71_000))
    assert np.array_equal(dense.colors, general.colors)
    assert np.array_equal(dense.depth, general.depth)
    assert dense.summary().to_pandas().equals(general.summary().to_pandas())
