"""A position in the course of play, and the words for the moves that can be made there."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from heapgame._color import Color
from heapgame._frozen import lazy
from heapgame._prose.words import Player, Words, shown
from heapgame._show.moves import MoveNames

if TYPE_CHECKING:
    from heapgame._game.position import Position

MOST_LISTED = 12


class Turn:
    """The start, or the place that the rules' `entry` leads to from the turn `before`."""

    def __init__(
        self, say: Words, place: "Position", before: "Turn | None" = None, entry: int = -1
    ) -> None:
        self.say, self.place, self.game = say, place, place._setting.game
        self.ply: int = before.ply + 1 if before else 0
        self._source: Any = before.place.position if before else None
        self._entry, setting = entry, place._setting
        self._name: MoveNames = (
            before._name
            if before
            else MoveNames(self.game, setting.heaps, setting.values, say.lang)
        )

    @property
    def mover(self) -> Player:
        return self.say.players[self.ply % 2]

    @property
    def other(self) -> Player:
        return self.say.players[1 - self.ply % 2]

    @property
    def nth_move(self) -> str:
        """Which of the mover's own moves comes now."""
        return self.say.nth_move(self.ply // 2 + 1)

    @lazy
    def moves(self) -> list["Turn"]:
        """One move to each state that can follow, in the order of the strategy tree."""
        distinct: dict[tuple[int, ...], Turn] = {}
        for entry, after in self.place._indexed_moves():
            distinct.setdefault(tuple(after._state), Turn(self.say, after, self, entry))
        if self.game._arguments is None:
            return list(distinct.values())
        return sorted(distinct.values(), key=lambda turn: turn.place.position)

    def is_won(self, within: int) -> bool:
        """Whether the mover can force a win in at most this many moves."""
        return self.place._label_within(within).color == Color.PETYA

    def is_lost(self, within: int) -> bool:
        return self.place._label_within(within).color == Color.VANYA

    def best_move(self, depth: int) -> "Turn":
        """The move of the strategy tree, where the mover wins in exactly `depth` moves."""
        return next(after for after in self.moves if after.is_lost(depth - 1))

    @property
    def deed(self) -> str:
        """The move that led here, as a predicate: "leaves 9 stones [-1]"."""
        say, arguments = self.say, self.game._arguments
        if self._is_pass:
            return say("move.pass")
        deed = self._reaching("move", [self])
        if arguments is None:
            return deed
        if arguments.no_repeat and arguments.moves[1:]:
            return say("move.numbered", deed=deed, k=self._entry + 1)
        entry = arguments.moves[self._entry]
        if not self._name.is_as_in_rules(entry):
            return deed
        sign = self._name(entry, self._source, self.place.position)
        return say("move.signed", deed=deed, sign=sign)

    @property
    def options(self) -> str:
        """All the moves from here, to follow "can": "leave 9 or 16 stones"."""
        moves = [after for after in self.moves if not after._is_pass]
        options = []
        if len(moves) > MOST_LISTED:
            first = ", ".join(shown(after.place.position) for after in moves[:MOST_LISTED])
            options.append(self.say("options.many", k=len(moves), first=first))
        elif moves:
            options.append(self._reaching("options", moves))
        if len(moves) < len(self.moves):
            options.append(self.say("options.pass"))
        return self.say.either(options)

    @property
    def _is_pass(self) -> bool:
        return self.game._arguments is not None and self._entry == len(self.game._arguments.moves)

    @property
    def _is_one_heap(self) -> bool:
        arguments = self.game._arguments
        return arguments is not None and not arguments.signed and self.place._setting.heaps == 1

    def _reaching(self, table: str, turns: Sequence["Turn"]) -> str:
        positions = list(dict.fromkeys(turn.place.position for turn in turns))
        if not self._is_one_heap:
            return self.say(f"{table}.position", to=self.say.either([*map(shown, positions)]))
        key = "fewer" if max(positions) < turns[0]._source else "stones"
        return self.say(f"{table}.{key}", to=self.say.stones(positions))
