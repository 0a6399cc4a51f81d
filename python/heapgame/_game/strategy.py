"""The tree of a winning strategy."""

from typing import TYPE_CHECKING, Any, NamedTuple

from heapgame._color import Color
from heapgame._core import MAX_STRATEGY_MOVES, Explorer
from heapgame._errors import LimitError
from heapgame._frozen import Frozen
from heapgame._game.board import Board, brief
from heapgame._game.labels import Label, label_of
from heapgame._options import Options

if TYPE_CHECKING:
    from heapgame._game.game import Game
    from heapgame._game.parity import ParityGame
    from heapgame._show.picture import Picture
    from heapgame._show.table import Table

# The most positions in all the plays together.
MAX_PLAYS_SIZE = 5_000_000


class Fork(NamedTuple):
    """A state, shared by all the lines of play that reach it."""

    position: Any
    label: Label
    # Each move's entry and the index of its fork; None where the tree is cut.
    moves: tuple[tuple[str, int], ...] | None


class Node:
    """A place in the tree. Nodes are made as they are walked, as a tree can be exponential."""

    __slots__ = ("_fork", "_forks", "entry", "index", "ply")

    def __init__(self, forks: tuple[Fork, ...], index: int, entry: str | None, ply: int) -> None:
        self._forks, self._fork = forks, forks[index]
        # Nodes with one index have the same subtree.
        self.index = index
        # The move that led here, None at the root; Petya has made it if `ply` is odd.
        self.entry, self.ply = entry, ply

    @property
    def position(self) -> Any:
        return self._fork.position

    @property
    def label(self) -> str:
        """Wk or Lk, for the player to move here."""
        return self._fork.label.text

    @property
    def children(self) -> tuple["Node", ...]:
        moves = self._fork.moves or ()
        return tuple(Node(self._forks, index, entry, self.ply + 1) for entry, index in moves)

    @property
    def final(self) -> bool:
        return self._fork.moves == ()

    @property
    def cut(self) -> bool:
        return self._fork.moves is None


class Strategy(Frozen):
    """All the loser's moves and one move of the winner: the fastest win, then the smallest
    position.

    >>> hg.Game(["+1", "*2"], end="x >= 22").at(8).strategy()
    <Strategy from 8: Vanya wins in 2 moves>
    """

    _game: "Game | ParityGame"
    _forks: tuple[Fork, ...]
    _values: dict[str, int]

    def __init__(
        self, game: "Game | ParityGame", forks: tuple[Fork, ...], values: dict[str, int]
    ) -> None:
        vars(self).update(_game=game, _forks=forks, _values=values)

    @property
    def winner(self) -> Color:
        """Whose strategy it is.

        >>> hg.Game(["+1", "*2"], end="x >= 22").at(8).strategy().winner
        Color.VANYA
        """
        return self._forks[0].label.color

    @property
    def plays(self) -> list[list[Any]]:
        """Every line of play, as its positions from the start to the end.

        >>> hg.Game(["+1", "*2"], end="x >= 22").at(8).strategy().plays
        [[8, 9, 10, 11, 22], [8, 9, 10, 20, 40], [8, 16, 32]]
        """
        self._check_plays()
        plays, line, waiting = [], list[Any](), [self._root]
        while waiting:
            node = waiting.pop()
            line[node.ply :] = [node.position]
            if node.final:
                plays.append(line.copy())
            waiting += reversed(node.children)
        return plays

    def graph(self, lang: str = "en", *, sideways: bool = False) -> "Picture":
        """The tree as a picture to show or save: top-down, or on its side.

        >>> tree = hg.Game(["+1", "*2"], end="x >= 22").at(8).strategy()
        >>> "Ваня, 2-й ход" in tree.graph("ru", sideways=True).to_svg()
        True
        """
        from heapgame._show.tree import Tree

        return Tree(self, lang, sideways)

    def to_dot(self, lang: str = "en", *, sideways: bool = False) -> str:
        """The tree in Graphviz's language. It needs no extra.

        >>> hg.Game(["+1", "*2"], end="x >= 22").at(8).strategy().to_dot().count("×2")
        5
        """
        return self.graph(lang, sideways=sideways).to_dot()

    def table(self, lang: str = "en") -> "Table":
        """The tree with a column per half-move: a string, which a notebook shows as HTML.

        >>> print(hg.Game(["+1", "*2"], end="x >= 22").at(10).strategy().table())
        Start | Petya, move 1 | Vanya, move 1
        10    | +1 → 11       | ×2 → 22 ■
              | ×2 → 20       | ×2 → 40 ■
        ■ the game is over: Vanya wins
        """
        from heapgame._show.tree import tree_table

        return tree_table(self, lang)

    def to_text(self, lang: str = "en") -> str:
        """The tree as an indented outline, which is also its `str()`.

        >>> print(hg.Game(["+1", "*2"], end="x >= 22").at(11).strategy().to_text())
        11
        └─ Petya, move 1: ×2 → 22 ■
        ■ the game is over: Petya wins
        """
        from heapgame._show.tree import tree_outline

        return tree_outline(self, lang)

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str | None:
        return self.graph()._repr_svg_()

    def _repr_html_(self) -> str:
        return self.graph()._repr_html_()

    @property
    def _root(self) -> Node:
        return Node(self._forks, 0, None, 0)

    def _check_plays(self) -> None:
        advice = "follow one line of play with Position.moves and best_move"
        if any(fork.moves is None for fork in self._forks):
            raise LimitError(f"the strategy is cut at {MAX_STRATEGY_MOVES} moves; {advice}")
        counts, sizes = [1] * len(self._forks), [1] * len(self._forks)
        # Every move leads to an earlier label in the order W0, L0, W1, L1, …
        labels = [(fork.label.depth, -fork.label.color) for fork in self._forks]
        for index in sorted(range(len(labels)), key=labels.__getitem__):
            if moves := self._forks[index].moves:
                counts[index] = sum(counts[target] for _, target in moves)
                sizes[index] = counts[index] + sum(sizes[target] for _, target in moves)
            if sizes[index] > MAX_PLAYS_SIZE:
                raise LimitError(
                    f"the plays hold more than the limit of {MAX_PLAYS_SIZE} positions; {advice}"
                )

    def __repr__(self) -> str:
        position, (_, winner, depth), _ = self._forks[0]
        moves = "1 move" if depth == 1 else f"{depth} moves"
        return f"<Strategy from {brief(position)}: {winner.name.title()} wins in {moves}>"


def grow_forks(
    explorer: Explorer, board: Board, state: list[int], options: Options
) -> tuple[Fork, ...]:
    """The forks of the strategy from `state`, which is the first."""
    return tuple(
        Fork(
            board.position(state),
            label_of(outcome),
            None if moves is None else tuple((board.entry(entry), at) for entry, at in moves),
        )
        for state, outcome, moves in explorer.strategy(state, options)
    )
