"""What a move is called on an edge and in a sentence."""

from collections.abc import Mapping
from typing import TypeAlias

from heapgame._game import Game
from heapgame._show.style import words

Heaps: TypeAlias = int | tuple[int, ...]


class MoveNames:
    """A move in numbers: one step of arithmetic by its sign, and any other by what it changed.

    >>> game = hg.Game(["//d", "x -> 2*x", "x, y -> x - 2, y - 2"])
    >>> name = MoveNames(game, 2, {"d": 3}, "en")
    >>> name("//d", (7, 5), (2, 5)), name("x -> 2*x", (7, 5), (14, 5))
    ('//3', '×2')
    >>> name("x, y -> x - 2, y - 2", (7, 5), (5, 3))
    '-2, -2'
    """

    def __init__(self, game: Game, heaps: int, values: Mapping[str, int], lang: str) -> None:
        say = words(lang)
        self._names = {"pass": say("move.pass")}
        self._additive: set[str] = set()
        if game._arguments is not None:
            simple = game._simple_rules(heaps, values).moves
            for entry, steps in zip(game._arguments.moves, simple, strict=True):
                if steps and not steps[1:]:
                    self._names[entry] = say(f"move.{steps[0].kind}", k=steps[0].amount)
                elif steps and all(step.kind in ("add", "subtract") for step in steps):
                    self._additive.add(entry)

    def is_as_in_rules(self, entry: str) -> bool:
        """Whether a reader finds the name in the rules: halving 40 is named -20, and is not."""
        return entry in self._names or entry in self._additive

    def __call__(self, entry: str, before: Heaps, after: Heaps) -> str:
        return self._names.get(entry) or changes(before, after)


def changes(before: Heaps, after: Heaps) -> str:
    """By how much the one heap changed, or if several did, each heap."""
    heaps = [side if isinstance(side, tuple) else (side,) for side in (before, after)]
    steps = [new - old for old, new in zip(*heaps, strict=True)]
    made = [step for step in steps if step]
    return ", ".join(f"{step:+}" for step in (made if len(made) == 1 else steps))
