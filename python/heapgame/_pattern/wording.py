"""A pattern in sentences, which stay few however large it is."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from heapgame._color import Color
from heapgame._language import catalogue
from heapgame._pattern.matches import ParityPattern, Residues
from heapgame._pattern.pattern import Pattern, interval

MOST_INTERVALS = 12
MOST_ITEMS = 12
LONGEST_READ_BLOCK = 10**6


class Wording:
    """The sentences of one language."""

    def __init__(self, lang: str) -> None:
        self._say = catalogue("heapgame._pattern", lang)

    def intervals(self, pattern: Pattern) -> str:
        outline, kept = pattern._outline, MOST_INTERVALS // 2
        if len(outline) <= MOST_INTERVALS + 1:
            lines = [self._segment(pattern, *segment) for segment in outline]
        else:
            lines = [self._segment(pattern, *part) for part in outline[:kept] + outline[-kept:]]
            lines.insert(kept, self._say("omitted", count=len(outline) - 2 * kept))
        return "\n".join(lines) or self._say("no_starts")

    def matches(self, pattern: ParityPattern) -> str:
        conditions = {"answer": ("n", pattern.losing_n)}
        for field, piles in pattern.invariant._asdict().items():
            if piles is not None and piles.residues:
                conditions[field] = ("S", piles)
        return "\n".join(
            self._say(f"matches.{key}", condition=self.residues(*condition))
            for key, condition in conditions.items()
        )

    def residues(self, name: str, residues: Residues) -> str:
        """Such as "S mod 4 is 0 or 1"."""
        values = self._either(residues.residues)
        return self._say("residue", name=name, modulus=residues.modulus, values=values)

    def _segment(self, pattern: Pattern, low: int, high: int, period: int) -> str:
        starts, is_list = interval(low, high), period == high - low + 1
        count = pattern.count(Color.VANYA, low, low + period - 1)
        if count in (0, period):
            return self._say("vanya" if count else "petya", starts=starts)
        if period <= LONGEST_READ_BLOCK:
            lost = low + np.flatnonzero(pattern.colors(low, low + period - 1) == Color.VANYA)
            values = lost if is_list else np.sort(lost % period)
            if np.count_nonzero(np.diff(values) > 1) < MOST_ITEMS:
                key, either = "value" if is_list else "residue", self._either(values.tolist())
                condition = self._say(key, name="S", modulus=period, values=either)
                return self._say("when", starts=starts, condition=condition)
        return self._say("listed" if is_list else "share", starts=starts, count=count, of=period)

    def _either(self, values: Sequence[int]) -> str:
        *others, last = _runs(values)
        return self._say("or", others=", ".join(others), last=last) if others else last


def _runs(values: Sequence[int]) -> list[str]:
    """Ascending numbers, with three or more in a row written as a range."""
    items: list[str] = []
    for _, pairs in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        items += map(str, run) if len(run) < 3 else [f"{run[0]}–{run[-1]}"]
    return items
