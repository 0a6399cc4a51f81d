"""The labels of many starts, over many sets of rule parameters."""

import math
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from heapgame import _compat, _core
from heapgame._arrays import read_only
from heapgame._axes import describe_axes
from heapgame._errors import LimitError, ParameterError, RuleError
from heapgame._frozen import Displayed, lazy
from heapgame._game.arguments import parse_query
from heapgame._game.grid import GameGrid
from heapgame._game.labels import DRAW, UNDECIDED, Labels
from heapgame._game.paths import GraphData, graph_data, longest_path
from heapgame._game.slips import read_query, warn_if_all_ended
from heapgame._game.summary import Summary, summary_rows
from heapgame._game.transitions import Transitions
from heapgame._integers import Int, Ints
from heapgame._messages import Phrase, message
from heapgame._tables import Columns, Gridded
from heapgame._text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap

    from heapgame._play import PlayPage
    from heapgame._prose import Explanation
    from heapgame._show import Graph, Table

BYTES_PER_START = 6
# Past this size the labels of several sets are computed on first use: `summary()` needs none.
EAGER_BYTES = 2**26
# Up to this many starts, trying a small table is quicker than planning.
FEW_STARTS = 2000

# The first three fields of `Labels`, flat and in the core's order.
LabelArrays: TypeAlias = tuple[NDArray[np.int8], NDArray[np.int32], NDArray[np.bool_]]


class Analysis(Displayed, Gridded):
    """The label of every start, as `Game.analyze` returns it.

    `to_pandas()` has a row for each start: the unknowns, `color`, `depth` and `label`. `extra=`
    adds "grundy".

    >>> hg.Game(["+1", "*2"], end="x >= N").analyze(N=range(20, 30), S=range(1, 20))
    <Analysis of 190 starts: N (10) × S (19)>
    """

    _grid: GameGrid

    def __init__(self, grid: GameGrid, stored: LabelArrays | None = None) -> None:
        vars(self).update(_grid=grid)
        if stored is not None:
            vars(self).update(_arrays=_compat.label_arrays(stored, self._count))
        elif self._count <= FEW_STARTS and not self._is_large and self._solve_if_small():
            return
        elif self._has_shortcut and grid.sets <= 1:
            _ = self._colors_alone
        elif not self._can_wait():
            _ = self._arrays

    @property
    def axes(self) -> dict[str, NDArray[Any]]:
        """The values of each varied unknown, in keyword order.

        >>> hg.Game(["+a"], end="x >= 9").analyze(S=[1, 2], a=3).axes
        {'S': array([1, 2])}
        """
        return self._grid.axes

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of every array of this analysis.

        >>> hg.Game(["+a"], end="x >= 9").analyze(a=[1, 2, 3], S=[1, 2]).shape
        (3, 2)
        """
        return self._grid.shape

    @property
    def colors(self) -> NDArray[np.int8]:
        """The colour of each start.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=[8, 9, 10, 11, 22]).colors
        array([-1,  1, -1,  1,  0], dtype=int8)
        """
        if "_arrays" not in vars(self) and self._has_shortcut:
            return self._grid.arrange(self._colors_alone)
        return self._grid.arrange(self._arrays[0])

    @property
    def depth(self) -> NDArray[np.int32]:
        """The k of Wk or Lk, and -1 where there is no winner.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=[8, 9, 10, 11, 22]).depth
        array([ 2,  2,  1,  1, -1], dtype=int32)
        """
        return self._grid.arrange(self._arrays[1])

    @lazy
    def labels(self) -> NDArray[np.str_]:
        """Wk or Lk for each start, or else draw, ended or undecided.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=[8, 9, 10, 11, 22]).labels.tolist()
        ['L2', 'W2', 'L1', 'W1', 'ended']
        """
        return read_only(self._labels.texts(self._grid.options))

    @lazy
    def grundy(self) -> NDArray[np.int64]:
        """The Grundy value of each start. A game with cycles, or one in which the last move can
        lose, has none, and raises RuleError.

        >>> hg.Game(["-1", "-3", "-4"]).analyze(S=range(8)).grundy
        array([0, 1, 0, 1, 2, 3, 2, 0])
        """
        values, _ = self._grid.sweep()[0].grundy(self._grid.options)
        return self._grid.arrange(values)

    @property
    def method(self) -> str:
        """Which solver finds the labels or the colours, in a few words. The words may change.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=range(1, 22)).method
        'dense table'
        """
        if "_method" not in vars(self):
            if self._outlook is not None:
                return self._outlook[0].worded()
            _ = self._arrays
        method: _core.LazyMessage | None = vars(self).get("_method")
        return method.worded() if method else message("method.stored")

    def find(self, query: str) -> list[Any]:
        """The starts at which a query holds, as `Game.find` lists them.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=range(1, 22)).find("W2")
        [5, 9]
        """
        read_query(self._grid.rules, query, self._grid.names)
        marks = self._marks(query)
        if not marks.any():
            warn_if_all_ended(self._grid)
        return self._grid.listed(marks)

    def summary(self) -> Summary:
        """The five figures of a classic sweep, for each set of rule parameters.

        >>> hg.Game(["+1", "*2"], end="x >= N").analyze(N=[22, 23], S=range(1, 22)).summary()
        <Summary of 2 games: N (2)>
        """
        if not self._grid.rules.has_heaps:
            raise ParameterError(message("game.no_summary"))
        return Summary(self._grid, summary_rows(self._grid, 0, self._grid.sets))

    @property
    def trajectory(self) -> list[Any]:
        """The longest path in the strategy graph from any start; of several, the first in order.

        It ends in "Win" if the last move wins, and in "Lose" if it loses.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=range(7, 22)).trajectory
        [7, 8, 9, 10, 11, 'Win']
        """
        if self._trajectory is not None:
            return list(self._trajectory)
        if self._grid.max_moves is not None and self._labels.is_open.any():
            raise LimitError(message("game.undecided_trajectory"))
        raise RuleError(message("game.cycle"))

    def win_chance(self, petya: float = 0.0, vanya: float = 0.0) -> NDArray[np.float64]:
        """The chance that Petya wins from each start, and NaN where the game has ended.

        Each number is that player's chance of picking among all the distinct next positions.
        Otherwise the pick is among those that keep the win, if any do. A cycle is a RuleError.

        >>> table = hg.Game(["+1", "*2"], end="x >= 22").analyze(S=[10, 11, 22])
        >>> table.win_chance(petya=0, vanya=0.5)
        array([0.25, 1.  ,  nan])
        """
        for name, chance in ("petya", petya), ("vanya", vanya):
            if isinstance(chance, bool) or not isinstance(chance, Real):
                raise TypeError(f"{name} must be a number from 0 to 1, got {chance!r:.40}")
        chances, _ = self._grid.sweep()[0].win_chances(petya, vanya, self._grid.options)
        return self._grid.arrange(chances)

    def transitions(self) -> Transitions:
        """Every position that play can reach from the starts, and every move, for one game.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=range(1, 22)).transitions()
        <Transitions: 32 positions, 42 moves>
        """
        return Transitions._of(self._grid)

    def play(self, lang: str = "en") -> "PlayPage":
        """A page on which to play against the solver from any of the starts.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=range(1, 22)).play()
        <PlayPage (en): from 21 starts>
        """
        from heapgame._play import PlayPage, grid_contest

        self._grid.refuse_rows(Phrase("rows.to_play"))
        return PlayPage(grid_contest(self._grid, lang))

    def explain(
        self,
        lang: str = "en",
        *,
        ask: Iterable[str | Int] | str | Int | None = None,
        brief: bool = False,
    ) -> "Explanation":
        """The written solution in "en" or "ru", for the usual exam questions or those in `ask`.

        A question is a query, a query after a pick such as "min: W2", or the number of a task: 19,
        20 or 21. With `brief` it holds only what an examiner needs for full marks.

        >>> table = hg.Game(["+1", "*2"], end="x >= 22").analyze(S=range(1, 22))
        >>> str(table.explain("ru", ask="W2")).splitlines()[-1]
        'Ответ: S = 5, 9.'
        >>> str(table.explain("ru", ask=19, brief=True)).splitlines()[-1]
        'Ответ: 6.'
        """
        from heapgame._prose import explain_analysis

        self._grid.refuse_rows(Phrase("rows.to_explain"))
        return explain_analysis(self, lang, ask, brief)

    def table(self, lang: str = "en") -> "Table":
        """The labels over one or two axes: a string, which a notebook shows as HTML.

        >>> print(hg.Game(["+1", "*2"], end="x >= 22").analyze(S=range(8, 22)).table("ru"))
        S      | 8  | 9  | 10 | 11–21
        Оценка | ×2 | В2 | ×1 | В1
        """
        from heapgame._show import analysis_table

        return analysis_table(self, lang)

    def graph(self, lang: str = "en", *, sideways: bool = False) -> "Graph":
        """The strategy graph, coloured, with the trajectory in bold.

        >>> hg.Game(["+1", "*2"], end="x >= 22").analyze(S=[9]).graph()
        <Strategy graph: 5 vertices, 5 edges>
        """
        from heapgame._show import analysis_graph

        return analysis_graph(self, lang, sideways)

    def plot(
        self,
        what: str | ArrayLike | None = None,
        *,
        x: str | None = None,
        wrap: Int | None = None,
        cmap: "str | Colormap | None" = None,
        log: bool = False,
        ax: "Axes | None" = None,
        lang: str = "en",
        **chosen: Ints,
    ) -> "Axes":
        """Plot "colors" (the default), "depth", "grundy", a figure of `summary()` or an array.

        One axis gives a strip, which `wrap` folds into rows, and two give a map, with the axis
        `x` across. A keyword fixes or narrows an axis. `cmap` is a colour map of matplotlib's, and
        `log` makes the scale logarithmic. Needs the extra `plot`.

        >>> table = hg.Game(["+a", "*2"], end="x >= 22").analyze(a=[1, 2, 3], S=range(1, 22))
        >>> table.plot("depth").get_ylabel()
        'a'
        """
        from heapgame._show.plots.sweeps import Request, plot_analysis

        return plot_analysis(self, Request(what, x, wrap, ax, lang, chosen, cmap, log))

    def _columns(self) -> Columns:
        grid = self._grid
        labels: dict[str, Any] = {"color": self.colors, "depth": self.depth, "label": self.labels}
        return Columns(grid.values.lengths, grid.keys(grid.values), labels, "starts", grid.options)

    def _extra_names(self) -> Sequence[str]:
        return ["grundy"]

    def _marks(self, query: str) -> NDArray[np.bool_]:
        """As `GameGrid.marks`, but with no solving if the known labels answer the query."""
        parsed, grid = parse_query(query), self._grid
        if self._is_solved:
            marks = _core.find_in_labels(parsed, self._arrays, grid.max_moves, grid.options)
            if marks is not None:
                return grid.arrange(marks)
        return grid.marks(parsed)

    def _solve_if_small(self) -> bool:
        arrays, method = self._grid.sweep()[0].analyze(True, self._grid.options)
        if method is not None:
            vars(self).update(_arrays=arrays, _method=method)
        return method is not None

    def _can_wait(self) -> bool:
        """Whether to compute the labels on first use, and not now.

        That delays an error or a long wait too. So they wait only if they are sure to be quick,
        or may never be needed: a shortcut gives the colours, or a large sweep is only summarised.
        """
        is_quick = self._outlook is not None and not self._grid.options.progress
        return is_quick or self._has_shortcut or self._is_large

    @lazy
    def _outlook(self) -> tuple[_core.LazyMessage, bool] | None:
        """If the labels can wait: the solver to expect, and whether it gives the colours alone."""
        return self._grid.sweep()[0].outlook(self._grid.options)

    @property
    def _has_shortcut(self) -> bool:
        return self._outlook is not None and self._outlook[1]

    @property
    def _is_large(self) -> bool:
        most = min(EAGER_BYTES, self._grid.options.max_bytes // 2)
        return BYTES_PER_START * self._count > most and self._grid.sets > 1

    def _graph_data(self) -> GraphData:
        return graph_data(self._grid)

    @lazy
    def _trajectory(self) -> tuple[Any, ...] | None:
        return longest_path(self._grid)

    @lazy
    def _arrays(self) -> LabelArrays:
        arrays, method = self._grid.sweep()[0].analyze(False, self._grid.options)
        vars(self).update(_method=method)
        return arrays

    @lazy
    def _colors_alone(self) -> NDArray[np.int8]:
        colors, method = self._grid.sweep()[0].colors(self._grid.options)
        vars(self).update(_method=method)
        return colors

    @property
    def _is_solved(self) -> bool:
        """Whether the labels are computed, or are cheap to compute."""
        return "_arrays" in vars(self) or not (self._has_shortcut or self._is_large)

    @property
    def _labels(self) -> Labels:
        open_label = DRAW if self._grid.max_moves is None else UNDECIDED
        return Labels(*self._arrays, open_label).map(self._grid.arrange)

    @property
    def _count(self) -> int:
        return math.prod(self._grid.values.lengths.values())

    def __repr__(self) -> str:
        starts = counted(self._count, "start", ",")
        return f"<Analysis of {starts}{describe_axes(self.axes)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Analysis, (self._grid, vars(self).get("_arrays"))
