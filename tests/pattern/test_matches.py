import pickle
from functools import cache
from itertools import product

import pytest

import heapgame as hg
from heapgame import Color

VARIANTS = ["even", "odd"]


def published(m, wins):
    """Kvant's answer: the first player loses with 2n + 1 matches at this residue of n."""
    if m % 2:
        return m + 1, (0 if wins == "even" else (m + 1) // 2,)
    return m // 2 + 1, (0 if wins == "even" else m // 2,)


@pytest.mark.parametrize("wins", VARIANTS)
def test_the_derived_answer_is_the_published_one(wins):
    for m in [*range(1, 41), 10**9, 10**18 - 1, 10**18]:
        assert hg.ParityGame(m, wins).pattern().losing_n == published(m, wins)


@pytest.mark.parametrize(("m", "wins"), list(product([1, 2, 3, 4, 7, 40], VARIANTS)))
def test_every_view_of_the_answer_agrees(m, wins):
    game, (modulus, residues) = hg.ParityGame(m, wins), published(m, wins)
    pattern = game.pattern()
    assert pickle.loads(pickle.dumps(pattern)).segments == pattern.segments
    for low in 1, 10**18 - 199:
        totals = range(low, low + 200)
        colors = [total % 2 * (-1 if total // 2 % modulus in residues else 1) for total in totals]
        assert pattern.colors(low, low + 199).tolist() == list(map(pattern.color, totals)) == colors
        assert list(map(game.winner, totals[::2])) == colors[::2]
        assert pattern.count(Color.VANYA, low, low + 199) == colors.count(-1)


def test_the_published_invariants():
    assert hg.ParityGame(3, "even").pattern().invariant.after_odd_take == (4, (0, 1))
    assert hg.ParityGame(4, "even").pattern().invariant == ((6, (0, 1)), (6, (5,)), None)


def beats_every_defence(m, wins, total, allowed):
    """Whether the second player wins by any takes that are `allowed(take, left, held)`."""

    @cache
    def wins_after_leaving(left, held):
        if left == 0:
            return held % 2 == (wins == "odd")
        return all(replies_win(left - take, held) for take in range(1, min(m, left) + 1))

    def replies_win(left, held):
        if left == 0:
            return wins_after_leaving(0, held)
        takes = range(1, min(m, left) + 1)
        moves = [(left - k, held + k) for k in takes if allowed(k, left - k, held + k)]
        return bool(moves) and all(wins_after_leaving(*move) for move in moves)

    return wins_after_leaving(total, 0)


@pytest.mark.parametrize(("m", "wins"), list(product(range(1, 10), VARIANTS)))
def test_following_the_invariant_beats_every_defence(m, wins):
    pattern = hg.ParityGame(m, wins).pattern()
    even, odd, after_odd_take = pattern.invariant
    assert (after_odd_take is not None) == (m % 2 == 1 and m > 1)
    rules = [lambda take, left, held: left in (odd if held % 2 else even)]
    if after_odd_take:
        rules.append(lambda take, left, held: take % 2 == 1 and left in after_odd_take)
    for total, rule in product(range(1, 70, 2), rules):
        assert beats_every_defence(m, wins, total, rule) == (total in pattern.losing_totals)


def test_winning_takes_in_huge_piles():
    assert hg.ParityGame(3, "even").winning_takes(left=10**18 - 5, mine=0) == [2]
    assert hg.ParityGame(10**30, "odd").winning_takes(left=10**18 - 1) == [10**18 - 1]


def test_a_block_too_long_to_hold_is_refused():
    pattern = hg.ParityGame(10**17, "even").pattern()
    assert pattern.color(1) is Color.VANYA
    with pytest.raises(hg.LimitError, match="max_bytes"):
        _ = pattern.segments
    with pytest.raises(hg.ParameterError, match="max_take must be at most"):
        hg.ParityGame(10**18 + 1, "even").pattern()
