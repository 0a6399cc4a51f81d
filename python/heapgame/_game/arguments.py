"""The arguments of a game and of its calls, checked."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from heapgame._core import MAX_DEPTH, Query, Start
from heapgame._errors import ParameterError, RuleError
from heapgame._integers import Int, integer
from heapgame._messages import Name, Phrase, message, named

StartArgument: TypeAlias = Int | str | Sequence[Int | str]
# The name of each variable, and its value at the start.
Declarations: TypeAlias = tuple[tuple[str, int | str], ...]

PLAYERS = ("petya", "vanya")
MAX_HEAP = 2**127 - 1
MAX_PASSES = 2**32 - 1
MOVE, QUERY, START_HEAP = Phrase("name.move"), Phrase("name.query"), Phrase("name.start_heap")


class Arguments(NamedTuple):
    """What `Game` was given: `Game(**arguments.keywords)` is the same game."""

    moves: tuple[str, ...]
    end: str | None = None
    mover_loses_if: str | None = None
    misere: bool = False
    legal: str | None = None
    no_repeat: str | None = None
    passes: int = 0
    signed: bool = False
    state: Declarations = ()
    per_player: Declarations = ()
    # With separate moves, so many of the first are Petya's, and the rest are Vanya's.
    petya_moves: int | None = None

    @property
    def separate_moves(self) -> dict[str, list[str]]:
        """The moves of each player; empty if they have the same ones."""
        if (count := self.petya_moves) is None:
            return {}
        return {"petya": list(self.moves[:count]), "vanya": list(self.moves[count:])}

    @property
    def remembers(self) -> bool:
        """Whether the game has variables, or must know whose moves come next."""
        return bool(self.state or self.per_player or self.separate_moves)

    def with_players_swapped(self) -> "Arguments":
        """The game in which each player has the other's separate moves."""
        petya, vanya = self.separate_moves.values()
        return self._replace(moves=(*vanya, *petya), petya_moves=len(vanya))

    @property
    def options(self) -> dict[str, object]:
        """The arguments after `moves` that differ from their defaults."""
        given = self._asdict() | {"state": dict(self.state), "per_player": dict(self.per_player)}
        del given["moves"], given["petya_moves"]
        return {name: value for name, value in given.items() if value}

    @property
    def keywords(self) -> dict[str, Any]:
        """The moves and the options, in types that JSON has."""
        return {"moves": self.separate_moves or list(self.moves), **self.options}


def text(name: Name, value: object) -> str:
    if type(value) is str and value.isascii():
        return value
    if not isinstance(value, str):
        advice = "; for Python functions, use Game.from_function" if callable(value) else ""
        if isinstance(value, int):
            advice = '; write it in quotes, as in "+1" or "x >= 22"'
        raise TypeError(f"{name} must be a string, got {value!r:.40}{advice}")
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise RuleError(
            message("argument.bad_text", name=named(name), error=error, place=error.start + 1)
        ) from None
    return str(value)


def optional_text(name: Name, value: object) -> str | None:
    return None if value is None else text(name, value)


def texts_of_moves(moves: object) -> tuple[str, ...]:
    if isinstance(moves, (str, bytes)) or not hasattr(moves, "__iter__"):
        return (text(MOVE, moves),)
    return tuple([text(MOVE, move) for move in moves])


def check_moves(moves: object) -> tuple[tuple[str, ...], int | None]:
    """All the entries, and if the players have separate moves, how many are Petya's."""
    if (
        type(moves) is list
        or not isinstance(moves, Mapping)
        or not any(str(key).isalpha() for key in moves)
    ):
        return texts_of_moves(moves), None
    if set(moves) != set(PLAYERS):
        keys = ", ".join(map(repr, moves))
        raise RuleError(message("argument.players", keys=keys))
    petya, vanya = (texts_of_moves(moves[player]) for player in PLAYERS)
    return petya + vanya, len(petya)


def declarations(argument: str, given: object) -> Declarations:
    if given is None:
        return ()
    if not isinstance(given, Mapping):
        raise TypeError(
            f'{argument} must map names to start values, as in {{"Used": 0}}, got {given!r:.40}'
        )
    return tuple(
        (
            text(Phrase("name.variable", argument=named(argument)), name),
            (text if isinstance(value, str) else heap)(
                Phrase("name.start_value", name=name), value
            ),
        )
        for name, value in given.items()
    )


def flag(name: str, value: object) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise TypeError(f"{name} must be True or False, got {value!r:.40}")
    return bool(value)


def either(name: str, value: object, first: str, second: str) -> str:
    if isinstance(value, str) and value in (first, second):
        return str(value)
    error = ParameterError if isinstance(value, str) else TypeError
    raise error(
        message("argument.either", name=named(name), first=first, second=second, value=value)
    )


def heap(name: Name, value: object) -> int:
    return integer(name, value, -MAX_HEAP, MAX_HEAP)


def entries(position: object) -> Sequence[object]:
    """The heaps of a position or a start, whether it is a single heap or a sequence."""
    if isinstance(position, (tuple, list)):
        return position
    return list(position) if isinstance(position, np.ndarray) and position.ndim else (position,)


def check_start(start: object) -> tuple[int | str, ...]:
    heaps = entries(start)
    return tuple([text("start", h) if isinstance(h, str) else heap(START_HEAP, h) for h in heaps])


@lru_cache(maxsize=64)  # One call reads its start three times.
def parse_start(start: tuple[int | str, ...]) -> Start:
    return Start([str(heap) for heap in start])


def parse_query(query: object) -> Query:
    return Query(text(QUERY, query))


def check_max_moves(max_moves: Int | None) -> int | None:
    return None if max_moves is None else min(integer("max_moves", max_moves, 0), MAX_DEPTH)


def check_unknowns(needed: Collection[str], given: Collection[str]) -> None:
    """Name every unknown that has no value, and every value that has no unknown."""
    if "rows" in given:
        raise ParameterError(message("rows.analyze_only"))
    unmatched = {*needed} ^ {*given}
    if not unmatched:
        return
    faults = [
        message("unknown.no_value", name=name)
        for name in dict.fromkeys(needed)
        if name not in given
    ]
    faults += [message("unknown.unused", name=name) for name in given if name not in needed]
    # A Cyrillic а or К looks just like the Latin letter.
    if any(name.isascii() for name in unmatched):
        faults += [
            message("unknown.not_latin", name=n) for n in sorted(unmatched) if not n.isascii()
        ]
    raise ParameterError(message("unknown.faults", faults=faults))
