"""The random games reach every solver, so the suite beside this file speaks of them all."""

import pytest

import heapgame as hg
from support import random_cases as cases

pytestmark = pytest.mark.filterwarnings("ignore::heapgame.HeapGameWarning")

# A word of `Analysis.method`, and the families that should reach that solver.
SOLVERS = {
    "table": [
        *(cases.growing, cases.shrinking, cases.signed, cases.huge, cases.thresholds),
        *(cases.cyclic, cases.shifting, cases.counting),
    ],
    "sieve": [cases.many_moves],
}


def method(case):
    return hg.Game(**case.arguments).analyze(case.start, **case.values).method


@pytest.mark.parametrize(
    ("word", "family"), [(word, family) for word in SOLVERS for family in SOLVERS[word]]
)
def test_a_family_reaches_its_solver(word, family):
    methods = [method(cases.solvable_case(family, number)) for number in range(8)]
    assert sum(word in text for text in methods) >= 2, methods


@pytest.mark.parametrize(
    ("word", "family"), [("sum", cases.independent), ("pattern", cases.periodic)]
)
def test_a_shortcut_gives_the_colours_of_a_table(word, family):
    """A table serves these small games, unless the budget has no room for one."""
    methods = []
    for number in range(40):
        case = cases.solvable_case(family, number)
        game, values = hg.Game(**case.arguments), dict(case.values)
        for name, given in case.values.items():
            if name == "N":
                values[name] = 40 * given
            elif not isinstance(given, int):
                values[name] = [4 * max(given), 4 * max(given) + 1]
        try:
            tight = game.analyze(case.start, **values, max_bytes=12_000)
            colors = tight.colors.tolist()
        except (hg.LimitError, hg.ParameterError):  # Past the budget, or a negative start.
            continue
        methods.append(tight.method)
        assert colors == game.analyze(case.start, **values).colors.tolist()
    assert sum(word in text for text in methods) >= 4, methods
