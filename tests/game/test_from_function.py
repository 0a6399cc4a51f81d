"""Games whose moves come from Python."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import heapgame as hg


def grow(heap):
    return heap + 1, 2 * heap


def take_a_card(hand):
    return (hand - {card} for card in sorted(hand, reverse=True))


def test_it_agrees_with_the_notation():
    starts = range(1, 60)
    table = hg.Game.from_function(grow, lambda heap: heap >= 50).analyze(starts=starts)
    stated = hg.Game(["+1", "*2"], end="x >= 50").analyze(S=starts)
    assert table.labels.tolist() == stated.labels.tolist()
    assert table.grundy.tolist() == stated.grundy.tolist()
    assert table.find("some(L1)") == stated.find("some(L1)")
    assert len(table.trajectory) == len(stated.trajectory)
    assert table.to_pandas().start.tolist() == list(starts)


def test_ties_go_to_the_earlier_move():
    game, hand = hg.Game.from_function(take_a_card), frozenset({1, 2, 3})
    position = pickle.loads(pickle.dumps(game.at(hand)))
    assert position.winning_moves == [{1, 2}, {1, 3}, {2, 3}]
    assert position.best_move == {1, 2}
    assert position.strategy().plays == [[hand, {1, 2}, {1}, set()], [hand, {1, 2}, {2}, set()]]
    assert game.analyze(starts=[hand]).trajectory == [hand, {1, 2}, {1}, "Win"]


def test_tuples_are_literal_positions():
    game = hg.Game.from_function(lambda row: [row[1:]] if row else [])
    assert game.find("W", starts=[(1, 2), (3, 4), (5,)]) == [(5,)]


def test_a_bounded_query_calls_no_further_than_it_needs():
    seen = []
    game = hg.Game.from_function(lambda heap: seen.append(heap) or [heap + 1, heap + 2])
    assert game.find("W2", starts=[0]) == []
    assert max(seen) <= 6


def test_a_move_to_the_same_position_can_draw():
    assert hg.Game.from_function(lambda position: [position]).at(None).label == "draw"


@pytest.mark.parametrize("exception", [KeyError("card"), StopIteration(), hg.LimitError("own")])
def test_an_exception_comes_through_unchanged(exception):
    def fail(heap):
        if heap == 5:
            raise exception
        return []

    in_moves = hg.Game.from_function(lambda heap: fail(heap) or [heap + 1])
    for game in (in_moves, hg.Game.from_function(grow, fail)):
        for call in (game.at, lambda start, game=game: game.find("W9", starts=[start])):
            with pytest.raises(type(exception)) as error:
                call(4)
            assert error.value is exception


def test_threads_can_share_a_position():
    moves = hg.Game.from_function(grow, lambda heap: heap >= 9000).at(1, max_moves=9).moves * 4
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda move: move[1].label, moves)) == {"undecided"}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda make: make(["+1"]), TypeError, "must be functions"),
        (lambda make: make(grow).find("W1", S=range(5)), TypeError, "starts="),
        (lambda make: make(grow).find("x > 1", starts=[1]), hg.RuleError, "no heaps"),
        (lambda make: make(lambda _: None).at(1), TypeError, r"return \[\]"),
        (lambda make: make(lambda _: [[1]]).at(1), TypeError, "unhashable"),
        (lambda make: make(lambda _: (0 for _ in count())).at(1), hg.LimitError, "1000000 moves"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call(hg.Game.from_function)


def test_a_position_too_long_to_write_out_has_a_repr():
    position = hg.Game.from_function(lambda heap: [0] if heap else []).at(10**5000)
    assert repr(position) == "<Position (a huge number): W1>"
    assert repr(position.strategy()).startswith("<Strategy from (a huge number): Petya")
