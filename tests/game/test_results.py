"""Analyses, positions and strategies."""

import pickle

import numpy as np
import pytest

import heapgame as hg

GAME = hg.Game(["+a", "*2"], end="sum >= N")
ONE_HEAP = hg.Game(["+1", "*2"], end="x >= 22")


def copied(result):
    return pickle.loads(pickle.dumps(result))


def after(position, *entries):
    for entry in entries:
        position = dict(position.moves)[entry]
    return position


def test_axes_follow_the_keywords():
    values = {"S": [9, 2, 30], "N": range(20, 24), "a": 1, "K": np.array([3, 5])}
    table = GAME.analyze(("K", "S"), **values)
    assert (list(table.axes), table.shape) == (["S", "N", "K"], (3, 4, 2))
    assert (table.colors.dtype, table.depth.dtype, table.grundy.dtype) == ("int8", "int32", "int64")
    rows = table.to_pandas()
    assert list(rows) == ["S", "N", "a", "K", "color", "depth", "label"]
    for row, index in zip(rows.itertuples(), np.ndindex(table.shape), strict=True):
        position = GAME.at(table._grid.position(index), a=row.a, N=row.N)
        assert position.position == (row.K, row.S)
        assert (position.color, position.depth, position.label) == row[-3:]
        assert table.labels[index] == row.label
    wanted = list(rows[rows.label == "W1"][["S", "N", "K"]].itertuples(index=False, name=None))
    assert table.find("W1") == GAME.find("W1", ("K", "S"), **values) == wanted != []


def test_no_axis_and_an_empty_one():
    assert ONE_HEAP.analyze(S=8).labels == "L2"
    assert (ONE_HEAP.find("L2", 8), ONE_HEAP.find("L1", 8)) == ([()], [])
    empty = GAME.analyze(a=[1, 2], N=9, S=[])
    assert (empty.labels.shape, empty.find("W"), len(empty.to_pandas())) == ((2, 0), [], 0)
    assert empty.summary().trajectory_length.tolist() == [1, 1]
    assert len(GAME.analyze(a=[], N=9, S=1).summary().to_pandas()) == 0


def test_results_are_immutable_and_pickle():
    table = GAME.analyze(a=[1, 2], N=22, S=range(1, 25))
    for result in (table, copied(table)):
        summary = copied(result.summary())
        arrays = [result.colors, result.depth, result.labels, result.grundy, result.axes["S"]]
        assert not any(array.flags.writeable for array in [*arrays, summary.degree_sum])
        assert result.to_pandas().equals(table.to_pandas())
        with pytest.raises(AttributeError):
            result.colors = None
    assert copied(GAME) == GAME != ONE_HEAP
    assert eval(f"hg.{GAME!r}") == GAME
    assert copied(ONE_HEAP.at(8).strategy()).plays == ONE_HEAP.at(8).strategy().plays
    assert copied(hg.ParityGame(4, "odd")) == hg.ParityGame(4, "odd") != hg.ParityGame(4)


def test_a_trajectory_ends_as_its_last_move_does():
    assert hg.Game(["-1"]).analyze(S=3).trajectory == [3, 2, 1, "Win"]
    assert hg.Game(["+1"], "x > 2", misere=True).analyze(S=1).trajectory == [1, 2, "Lose"]
    table = hg.Game(["+1"], end="sum >= 5").analyze(("K", 1), K=[2, 1])
    assert table.trajectory == [(1, 1), (1, 2), (1, 3), "Win"]
    assert table.summary().trajectory_start.tolist() == [1, 1]
    assert list(table.summary().to_pandas())[-2:] == ["trajectory_start_1", "trajectory_start_2"]


def test_what_a_game_does_not_have():
    cyclic = hg.Game(["+1", "-1"], end="x == 0", legal="x <= 5").analyze(S=range(6))
    assert cyclic.summary().trajectory_length == -1
    with pytest.raises(hg.RuleError, match="cycle"):
        _ = cyclic.trajectory
    with pytest.raises(hg.RuleError, match="cycle"):
        _ = cyclic.grundy
    with pytest.raises(hg.LimitError, match="undecided"):
        _ = ONE_HEAP.analyze(S=1, max_moves=1).trajectory
    with pytest.raises(hg.ParameterError, match="give one value to a"):
        _ = GAME.analyze(a=[1, 2], N=9, S=1).trajectory
    for options in ({"misere": True}, {"mover_loses_if": "x > 9"}, {"no_repeat": "own"}):
        with pytest.raises(hg.RuleError, match=f"no Grundy values: with {next(iter(options))}"):
            _ = hg.Game(["+1"], end="x > 5", **options).analyze(S=1).grundy


def test_a_position_keeps_its_memory_and_at_starts_afresh():
    game = hg.Game(["-1", "-2"], no_repeat="own", passes=1)
    reached = after(game.at(9), "-1", "-2")
    assert [entry for entry, _ in reached.moves] == ["-2", "pass"]
    assert [entry for entry, _ in after(reached, "pass", "-1").moves] == ["-1", "-2"]
    assert reached.position == 6
    assert len({reached, copied(reached), game.at(6), after(game.at(9), "-2", "-1")}) == 3
    assert copied(reached).moves == reached.moves


def test_an_ended_start_is_not_a_finished_play():
    start, reached = ONE_HEAP.at(22), after(ONE_HEAP.at(11), "*2")
    assert (start.label, start.color, start.depth) == ("ended", hg.Color.NONE, -1)
    assert (start.moves, start.winning_moves, start.best_move) == ([], [], None)
    assert (copied(start).label, copied(reached).label) == ("ended", "L0")
    with pytest.raises(hg.ParameterError, match="has ended"):
        start.strategy()


def test_private_questions_look_no_further_than_asked():
    beyond = after(hg.Game(["+1", "*2"], end="x == 100").at(50), "+1")
    assert beyond._label_within(5).text == "undecided"
    assert beyond._holds("some(x == K) and not W2", K=102)
    assert not beyond._has_ended


def test_the_nodes_of_a_strategy():
    def outline(node):
        return node.entry, node.position, node.label, node.final, *map(outline, node.children)

    tree = ONE_HEAP.at(10).strategy()
    assert tree.winner == hg.Color.VANYA
    assert outline(tree._root) == (
        *(None, 10, "L1", False),
        ("+1", 11, "W1", False, ("*2", 22, "L0", True)),
        ("*2", 20, "W1", False, ("*2", 40, "L0", True)),
    )


def test_a_strategy_too_large_to_list():
    game = hg.Game(["-1", "-2"])
    with pytest.raises(hg.LimitError, match="limit of 5000000 positions"):
        _ = game.at(300).strategy().plays
    with pytest.raises(hg.LimitError, match="cut at 100000 moves"):
        _ = game.at(90_000).strategy().plays


def test_a_strategy_graph_too_large_to_list():
    assert len(hg.Game(["-1"]).analyze(S=99_999)._graph_data().vertices) == 100_000
    with pytest.raises(hg.LimitError, match="limit of 100,000 vertices"):
        hg.Game(["-1"]).analyze(S=100_000)._graph_data()


@pytest.mark.parametrize("wins", ["even", "odd"])
@pytest.mark.parametrize("max_take", [1, 2, 3, 4, 7])
def test_every_play_of_a_matches_strategy_wins(max_take, wins):
    game = hg.ParityGame(max_take, wins)
    for total in range(1, 18, 2):
        tree = game.strategy(total)
        assert tree.winner == game.winner(total)
        for play in tree.plays:
            takes = -np.diff(play)
            held = takes[0 if tree.winner == hg.Color.PETYA else 1 :: 2].sum()
            assert (play[-1], held % 2) == (0, wins == "odd")
            assert set(takes) <= set(range(1, max_take + 1))
