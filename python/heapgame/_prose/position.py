"""The written solution of one position."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from heapgame._color import Color
from heapgame._prose.argument import argue_label
from heapgame._prose.document import Answer, Block, Explanation, Figure, Heading, Paragraph
from heapgame._prose.outline import unfold
from heapgame._prose.rules import state_rules
from heapgame._prose.start import state_start
from heapgame._prose.turn import Turn
from heapgame._prose.words import Words, shown, words_for
from heapgame._show.tree import MOST_PRINTED, page_drawing, tree_table

if TYPE_CHECKING:
    from heapgame._game.position import Position


def explain_position(place: "Position", lang: str) -> Explanation:
    """The rules, who wins and how soon, the argument, and the strategy tree."""
    say = words_for(lang)
    title = say("title.position", position=shown(place.position))
    return Explanation(title, say.lang, _blocks(say, place))


def tree_figure(say: Words, place: "Position") -> Figure:
    strategy = place.strategy()
    table = tree_table(strategy, say.lang, MOST_PRINTED)
    caption = say("caption.tree", winner=say.players[place.color == Color.VANYA])
    return Figure(caption, str(table), table.to_html(), page_drawing(strategy, say.lang))


def _blocks(say: Words, place: "Position") -> Iterator[Block]:
    setting, turn = place._setting, Turn(say, place)
    yield Heading(say("heading.statement"))
    yield from map(Paragraph, state_rules(setting.game, setting.values, setting.heaps, say.lang))
    if setting.game._functions is None:
        yield Paragraph(state_start(place.position, {}, say.lang))
    else:
        yield Paragraph(say("start.position", position=shown(place.position)))
    if any(place._memory):
        yield Paragraph(say("start.memory"))
    yield Heading(say("heading.solution"))
    yield Paragraph(_verdict(say, place))
    yield from (unfold(say, case) for case in argue_label(turn, place._label))
    if place.color != Color.NONE and turn.moves:
        yield tree_figure(say, place)
    yield Answer(say("answer.text", text=_answer(say, place)))


def _verdict(say: Words, place: "Position") -> str:
    if place.color == Color.NONE:
        return say(f"verdict.{place.label}", k=place._setting.max_moves)
    winner, loser = say.players[:: place.color]
    key = {0: "verdict.idle", 1: "verdict.at_once"}.get(place.depth, "verdict.wins")
    return say(key, winner=winner, loser=loser, k=place.depth, label=say.label(place.label))


def _answer(say: Words, place: "Position") -> str:
    if place.color == Color.NONE:
        return say(f"answer.{place.label}")
    winner = say.players[place.color == Color.VANYA]
    key = "answer.wins" if place.depth else "answer.idle"
    return say(key, winner=winner, k=place.depth, label=say.label(place.label))
