"""Random games from the whole notation: every answer is that of the reference.

`support.random_cases` says how to ask for a longer run.
"""

import itertools

import numpy as np
import pytest

import heapgame as hg
from support.engines import in_the_graph
from support.game_reference import color_of, depth_of, plain
from support.notation_reference import read_query
from support.random_cases import FAMILIES, numbers, seeded, solvable_case
from support.random_expressions import FACTS, fill, heap_words
from support.strategy_reference import Strategies

# Random rules often look like slips.
pytestmark = pytest.mark.filterwarnings("ignore::heapgame.HeapGameWarning")

NESTED = ["some(W1)", "every(W2)", "some(L)", "some(over)", "some(every(W1))", "every(draw)"]
MOST_PLAYS, MOST_DEPTH = 50, 12


@pytest.fixture(
    scope="module",
    params=[(family, number) for family, count in FAMILIES.items() for number in numbers(count)],
    ids=lambda param: f"{param[0].__name__}-{param[1]}",
)
def case(request):
    return solvable_case(*request.param)


@pytest.fixture
def draw(case):
    print(case)  # A failure shows the call.
    return seeded(repr(case))


@pytest.fixture
def bounds(draw):
    """The values of `max_moves` to try."""
    return None, draw.randint(1, 4)


def analyze(case, **options):
    return hg.Game(**case.arguments).analyze(case.start, **case.values, **options)


def test_labels(case, bounds):
    for max_moves in bounds:
        labels = case.labels(max_moves)
        for threads in (1, 2):
            table = analyze(case, max_moves=max_moves, threads=threads)
            assert table.colors.ravel().tolist() == list(map(color_of, labels)), max_moves
            assert table.depth.ravel().tolist() == list(map(depth_of, labels)), max_moves
            assert table.labels.ravel().tolist() == labels, max_moves


def test_labels_in_the_graph(case):
    """Nearly all these games get a table, so the graph has to be asked for."""
    table = in_the_graph(**case.arguments).analyze(case.start, **case.values)
    assert "table" not in table.method
    assert table.labels.ravel().tolist() == case.labels(None)


def test_grundy_values(case, draw):
    games = case.games
    for threads in (1, 2):
        table = analyze(case, threads=threads)
        if any(game.grundy is None for game in games):
            with pytest.raises(hg.RuleError, match="no Grundy values"):
                _ = table.grundy
        else:
            expected = [games[i].grundy[games[i].fresh(heaps)] for _, i, heaps in case.cells]
            assert table.grundy.ravel().tolist() == expected


def test_summary_and_trajectory(case, bounds):
    for max_moves in bounds:
        solved = [Strategies(game, max_moves) for game in case.games]
        rows = [strategies.figures(len(case.start)) for strategies in solved]
        for threads in (1, 2):
            table = analyze(case, max_moves=max_moves, threads=threads)
            summary = table.summary()
            for name in rows[0]:
                expected = np.ravel([row[name] for row in rows]).tolist()
                assert getattr(summary, name).ravel().tolist() == expected, (name, max_moves)
        if len(solved) > 1:
            continue
        if solved[0].trajectory:
            assert table.trajectory == solved[0].trajectory, max_moves
        else:
            with pytest.raises((hg.RuleError, hg.LimitError), match="trajectory"):
                _ = table.trajectory


def test_queries(case, bounds, draw):
    game = hg.Game(**case.arguments)
    names = [
        word for word in heap_words(0 if case.splits else len(case.start)) if word != "product"
    ]
    own = [*case.arguments.get("per_player", ())]
    names += [*case.arguments.get("state", ()), *own, *(f"their({name})" for name in own)]
    live = [cell for cell in case.cells if not case.games[cell[1]].has_ended(cell[2])]
    for max_moves in bounds:
        table = analyze(case, max_moves=max_moves)
        queries = [draw.choice("WL"), *draw.sample(FACTS, 2), draw.choice(NESTED)]
        for query in [*queries, fill(draw, "Q", [*names, *case.rule_names & {"a"}], depth=2)]:
            holds = [
                read_query(query, values, reference, max_moves)
                for values, reference in zip(case.rule_sets, case.games, strict=True)
            ]
            expected = [
                case.listed(values)
                for values, index, heaps in live
                if holds[index](case.games[index].fresh(heaps))
            ]
            options = {"max_moves": max_moves, "threads": draw.randint(1, 2)}
            assert game.find(query, case.start, **case.values, **options) == expected, query
            assert table.find(query) == expected, (query, max_moves)


def test_positions_along_random_plays(case, bounds, draw):
    game = hg.Game(**case.arguments)
    for max_moves, (_, index, heaps) in itertools.product(bounds, draw.choices(case.cells, k=3)):
        reference, values = case.games[index], case.rule_sets[index]
        position = game.at(plain(heaps), **values, max_moves=max_moves, threads=draw.randint(1, 2))
        if reference.has_ended(heaps):
            assert (position.label, position.moves, position.winning_moves) == ("ended", [], [])
            continue
        state = reference.fresh(heaps)
        for turn in (hg.Color.PETYA, hg.Color.VANYA) * 2:
            assert (position.state, position.turn) == (reference.public(state), turn)
            assert_position_agrees(position, Strategies(reference, max_moves), state)
            moves = list(dict.fromkeys(reference.moves_from(state)))
            found = [(entry, after.position) for entry, after in position.moves]
            assert found == [(entry, plain(after.heaps)) for entry, after in moves]
            if not moves:
                break
            chosen = draw.randrange(len(moves))
            position, state = position.moves[chosen][1], moves[chosen][1]


def assert_position_agrees(position, strategies, state):
    """The colour comes first, since it may be found without the depth."""
    label, best = strategies.game.label(state, strategies.max_moves), strategies.best(state)
    where = state, strategies.max_moves
    assert position.color == color_of(label), where
    assert position.winning_moves == strategies.winning_moves(state), where
    assert (position.label, position.depth) == (label, depth_of(label)), where
    assert position.best_move == (best and plain(best.heaps)), where
    if 0 <= depth_of(label) <= MOST_DEPTH:
        plays = list(itertools.islice(strategies.plays(state), MOST_PLAYS))
        if len(plays) < MOST_PLAYS:
            assert position.strategy().plays == plays, where
