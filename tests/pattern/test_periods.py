import json
import math
import random
from itertools import count, repeat

import numpy as np
import pytest

import heapgame as hg
from support.processes import SHARED, needs_shared


def grundy_values(takes, heaps):
    values = []
    for heap in range(heaps):
        reached = {values[heap - take] for take in takes if take <= heap}
        values.append(next(value for value in count() if value not in reached))
    return values


def plain_cycle(takes, of):
    """The first window to come round, then the least preperiod by walking back."""
    for heaps in (4**power * max(takes) for power in count(1)):
        values = grundy_values(takes, heaps)
        if of == "colors":
            values = [value > 0 for value in values]
        seen = {}
        for heap in range(heaps - max(takes)):
            start = seen.setdefault(tuple(values[heap : heap + max(takes)]), heap)
            if start < heap:
                return [start, heap - start]
    raise AssertionError


def sets_with_largest(largest):
    """Rows are padded by repeating the largest move."""
    takes = np.arange(1, largest + 1)
    has = (np.arange(2 ** (largest - 1))[:, None] >> (takes - 1)) & 1
    return np.where(has, takes, largest)


@pytest.fixture(scope="module")
def facts():
    tables = json.loads((SHARED / "data/published_tables.json").read_text(encoding="utf-8"))
    return {fact["id"]: fact for fact in tables["facts"]}


@pytest.mark.parametrize("of", ["colors", "grundy"])
@pytest.mark.parametrize(("largest", "most_moves", "games"), [(20, 7, 800), (90, 3, 150)])
def test_periods_equal_the_plain_search(of, largest, most_moves, games):
    rng = random.Random(largest)
    sets = [rng.choices(range(1, largest), k=rng.randint(1, most_moves)) for _ in range(games)]
    assert hg.periods(sets, of=of).tolist() == [plain_cycle(takes, of) for takes in sets]


@pytest.mark.parametrize("of", ["colors", "grundy"])
@pytest.mark.parametrize("size", [32, 33, 62, 63, 64, 65, 300])
def test_sizes_around_a_word(of, size):
    sets = [range(1, size + 1), [size], [1, size], [*range(2, size), size + 3]]
    assert hg.periods(sets, of=of).tolist() == [plain_cycle(takes, of) for takes in sets]


def test_a_long_run_of_one_colour():
    assert hg.periods([10**6]).tolist() == [0, 2 * 10**6]


def test_the_longest_periods_of_oeis_a389689():
    longest = [hg.periods(sets_with_largest(n))[:, 1].max() for n in range(1, 11)]
    assert longest == [2, 4, 6, 8, 10, 12, 22, 25, 28, 45]


def test_factorials_do_not_get_the_period_that_they_seem_to_have():
    """OEIS A014587: the Grundy values repeat every 25 heaps up to 5049."""
    takes = [math.factorial(k) for k in range(1, 8)]
    start, period = hg.periods(takes, of="grundy").tolist()
    values = grundy_values(takes, start + period + 5040)
    assert values[:5025] == values[25:5050]
    assert start + period > 5050
    assert values[start : start + 5040] == values[start + period :]
    assert start == 0 or values[start - 1] != values[start - 1 + period]


@needs_shared
def test_published_longest_periods(facts):
    longest = [hg.periods(sets_with_largest(n))[:, 1].max() for n in range(1, 21)]
    assert longest == facts["max_outcome_period"]["expected"][:20]


@needs_shared
def test_published_cycles(facts):
    def cycle(name):
        return hg.periods(facts[name]["rules"]["S"], of="grundy").tolist()

    for name in "sub_2_3_5", "sub_1_3_4":
        expected = facts[name]["expected"]
        assert cycle(name) == [expected["preperiod"], len(expected["cycle"])]
    assert cycle("sub_2_5_7")[1] == facts["sub_2_5_7"]["expected"]["period"]
    expected = facts["sub_1_4_10"]["expected"]
    assert cycle("sub_1_4_10") == [len(expected["prefix"]), len(expected["cycle"])]
    doubling = facts["flammenkamp_grundy_period_doubles"]
    sets = doubling["rules"]["sets"]
    ratios = hg.periods(sets, of="grundy")[:, 1] / hg.periods(sets)[:, 1]
    assert ratios.tolist() == doubling["expected"]


@pytest.mark.parametrize(
    "sets",
    [
        [(2, 5, 7), {1, 3, 4}],
        [[7, 2, 5, 2], [np.int8(1), 3, 4]],
        (iter(takes) for takes in ([2, 5, 7], [1, 3, 4])),
        [np.array([2, 5, 7]), np.array([1, 3, 4], np.uint64)],
        np.array([[2, 1], [5, 3], [7, 4]], np.int32).T,
    ],
)
def test_any_collection_is_a_set(sets):
    assert hg.periods(sets).tolist() == [[0, 22], [0, 7]]


def test_the_result_is_a_read_only_table():
    found = hg.periods([[1]])
    assert (found.dtype, found.flags.writeable) == (np.int64, False)
    assert hg.periods([]).shape == hg.periods(np.empty((0, 3), int)).shape == (0, 2)


def test_threads_change_nothing():
    sets = sets_with_largest(12)
    assert np.array_equal(hg.periods(sets, threads=1), hg.periods(sets, threads=2))


def test_one_hard_set_may_use_the_whole_budget():
    found = hg.periods([[1], [10**5], [2]], threads=2, max_bytes=500_000)
    assert found[:, 1].tolist() == [2, 2 * 10**5, 4]


@pytest.mark.parametrize(
    ("sets", "error", "cause"),
    [
        ([[1], [2, 0]], hg.ParameterError, "row 1 must be at least 1, got 0"),
        ([-3], hg.ParameterError, "at least 1, got -3"),
        ([[10**15], [0]], hg.ParameterError, "row 1 must be at least 1"),
        ([[1], []], hg.ParameterError, "row 1 has no moves"),
        ([[2**70]], hg.ParameterError, "at most"),
        ([[1], [1, 10**15]], hg.LimitError, "row 1, no period was proven.*max_bytes"),
        ([[1, 2.0]], TypeError, "float"),
        ([[1, True]], TypeError, "bool"),
        (np.ones((2, 2)), TypeError, "float"),
        ([[1], 2], TypeError, "row 1 must be a list of integers"),
        ([[[1]]], TypeError, "list of integers"),
        ("12", TypeError, "list of sets"),
        (3, TypeError, "list of sets"),
    ],
)
def test_bad_sets_are_refused(sets, error, cause):
    with pytest.raises(error, match=cause):
        hg.periods(sets)


@pytest.mark.parametrize(
    "sets", [range(1, 10**18), count(1), repeat([1, 2]), repeat([]), repeat({1}), [count(1)]]
)
def test_sets_past_the_budget_are_not_read_to_the_end(sets):
    with pytest.raises(hg.LimitError, match="max_bytes"):
        hg.periods(sets, max_bytes=10**4)


@pytest.mark.parametrize("takes", [range(2, 5), iter([2, 3, 4]), {2, 3, 4}, np.arange(2, 5)])
def test_a_single_set_gives_a_pair(takes):
    assert hg.periods(takes).tolist() == [0, 6]


def test_of_many_hard_sets_one_is_named():
    with pytest.raises(hg.LimitError, match=r"row \d+, no period was proven"):
        hg.periods([[1, 10**6]] * 1000, threads=2, max_bytes=10**6)


def test_an_unknown_sequence_is_refused():
    with pytest.raises(hg.ParameterError, match='"colors" or "grundy"'):
        hg.periods([[1]], of="depth")
