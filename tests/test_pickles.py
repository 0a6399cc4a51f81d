"""Results pickled by a release open in every later one.

`results.pickle` was written by `python tests/test_pickles.py`. It is never rewritten.
"""

import pickle
from pathlib import Path

import pytest

import heapgame as hg

STORED = Path(__file__).with_name("results.pickle")
GAME = hg.Game(["+1", "*2"], end="x >= N", no_repeat="own")
# For each result: how to make it, and how to read all that it holds.
RESULTS = {
    "solution": (lambda: hg.solve(16, 1, 3, 2), lambda s: s.answer),
    "sweep": (lambda: hg.sweep([16, 17], 1, [3, 4], 2), lambda b: b.to_pandas().to_csv()),
    "rows": (lambda: hg.solve_many([16, 51], 1, [3, 5], 2), lambda b: b.to_pandas().to_csv()),
    "game": (lambda: GAME, repr),
    "matches": (lambda: hg.ParityGame(3, "even"), repr),
    "analysis": (lambda: GAME.analyze(N=[22, 23], S=range(1, 23)), lambda a: a.labels.tolist()),
    "summary": (lambda: GAME.analyze(N=[22, 23], S=[1, 2]).summary(), lambda s: repr(s.degree_sum)),
    "position": (lambda: GAME.at(5, N=22).moves[0][1], lambda p: (p.label, repr(p.moves))),
    "strategy": (lambda: GAME.at(8, N=22).strategy(), lambda tree: tree.plays),
    "pattern": (lambda: hg.solve(1000, 3, 5, 2).pattern(), lambda p: p.colors().tolist()),
    "matches pattern": (lambda: hg.ParityGame(4, "odd").pattern(), lambda p: p.invariant),
    "explanation": (lambda: GAME.at(8, N=22).explain("ru"), lambda e: "Петя" in e.to_html()),
    "verdict": (lambda: hg.grading.check(16, 1, 3, 2, "11 12"), lambda v: (v.lines, v.message)),
    "paper": (lambda: hg.grading.variants(1, 1)[0], lambda p: (p.game, p.answers)),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_stored_result_opens_whole(name):
    make, read = RESULTS[name]
    stored = pickle.loads(STORED.read_bytes())[name]
    assert read(stored) == read(make())


if __name__ == "__main__":
    with STORED.open("xb") as file:
        pickle.dump({name: make() for name, (make, _) in RESULTS.items()}, file, protocol=4)
