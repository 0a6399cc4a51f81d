"""A strategy unfolded into a tree of texts, cut to a given size."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from heapgame._color import Color
from heapgame._game import ParityGame, Strategy
from heapgame._show.moves import MoveNames, changes
from heapgame._show.style import key, one_line, words

CUT = "…"


@dataclass(eq=False)
class Branch:
    """A position and the move that led to it; or the mark of what was cut."""

    text: str
    move: str
    ply: int
    is_final: bool = False
    children: list["Branch"] = field(default_factory=list, repr=False)

    @property
    def mover(self) -> Color:
        return mover(self.ply)


class Branches:
    """The first `most` positions, level by level, to a depth of `most_plies` half-moves."""

    def __init__(self, strategy: Strategy, lang: str, most: int, most_plies: int) -> None:
        self.say, self.is_cut = words(lang), False
        self._winner, self._is_matches = strategy.winner, isinstance(strategy._game, ParityGame)
        root, name = strategy._root, _move_names(strategy, lang)
        self.root = Branch(self._text(root.position, (0, 0)), "", 0, root.final)
        queue = [(self.root, root, (0, 0))]
        for branch, node, held in queue:
            room = most - len(queue) if node.ply < most_plies else 0
            children = node.children if room else ()
            if len(children) > room:
                room //= 2  # The rest is for the replies.
            for child in children[:room]:
                holds = self._held(held, node.position, child.position, child.ply)
                move = name(child.entry or "", node.position, child.position)
                after = Branch(self._text(child.position, holds), move, child.ply, child.final)
                branch.children.append(after)
                queue.append((after, child, holds))
            if not node.final and (not children or len(children) > room):
                branch.children.append(Branch(CUT, "", node.ply + 1))
                self.is_cut = True

    def __iter__(self) -> Iterator[Branch]:
        """Each branch, and then all that grow from it."""
        waiting = [self.root]
        while waiting:
            branch = waiting.pop()
            yield branch
            waiting += reversed(branch.children)

    @property
    def plays(self) -> int:
        return sum(not branch.children for branch in self)

    def turns(self) -> list[str]:
        """The heading of each level."""
        plies = range(1, 1 + max(branch.ply for branch in self))
        turns = (
            self.say("tree.turn", player=self.say(key(mover(p))), k=(p + 1) // 2) for p in plies
        )
        return [self.say("tree.start"), *turns]

    def notes(self, final_mark: str) -> list[str]:
        """What the marks mean. `final_mark` names the sentence about final positions."""
        verdict = self.say(f"tree.{key(self._winner)}")
        notes = [self.say(f"tree.{final_mark}", verdict=verdict)]
        notes += [self.say("tree.held")] * self._is_matches
        return notes + [self.say("tree.cut")] * self.is_cut

    def _held(self, held: tuple[int, int], before: Any, after: Any, ply: int) -> tuple[int, int]:
        """The matches of Petya and of Vanya."""
        taken = before - after if self._is_matches else 0
        return (held[0] + taken, held[1]) if ply % 2 else (held[0], held[1] + taken)

    def _text(self, position: object, held: tuple[int, int]) -> str:
        return f"{position} ({held[0]} : {held[1]})" if self._is_matches else one_line(position)


def _move_names(strategy: Strategy, lang: str) -> Callable[[str, Any, Any], str]:
    game, start = strategy._game, strategy._root.position
    if isinstance(game, ParityGame):
        return lambda _, before, after: changes(before, after)
    if game._functions is not None:
        return lambda entry, *_: entry
    return MoveNames(game, len(start) if isinstance(start, tuple) else 1, strategy._values, lang)


def mover(ply: int) -> Color:
    """Who makes a half-move; nobody makes the start."""
    return (Color.PETYA if ply % 2 else Color.VANYA) if ply else Color.NONE
