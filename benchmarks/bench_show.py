"""Plots of ten million positions, and the slowest pictures and displays."""

import io
from collections.abc import Callable, Iterator

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

import heapgame as hg
from benchmarks.measure import Row, duration, seconds


def rows() -> Iterator[Row]:
    plt.switch_backend("agg")
    yield from plots()
    yield from pictures()


def rendering(plot: Callable[[], Axes]) -> float:
    """The time to plot and to save as PNG."""

    def render() -> None:
        figure = plot().figure
        figure.savefig(io.BytesIO())
        plt.close(figure)

    return seconds(render, repeat=2)


def plots() -> Iterator[Row]:
    one = hg.solve(10**7, 3, 5, 2)
    two = hg.Game(["+1", "*2"], end="sum >= 6400")
    table = two.analyze(("A", "B"), A=range(1, 3201), B=range(1, 3201))
    grid = hg.sweep(n=1000, a=range(1, 3201), b=range(1, 3201), d=2)
    plain = rendering(lambda: plt.subplots()[1].imshow(table.colors).axes)
    for work, plot in {
        "a strip": one.plot,
        "a wrapped strip": lambda: one.plot(wrap=4000),
        "a map of two heaps": table.plot,
        "a map of depths": lambda: table.plot("depth"),
        "a heat map": grid.plot,
    }.items():
        ours = rendering(plot)
        measured = f"{duration(ours)}; a bare `imshow` of as many {duration(plain)}"
        yield Row(f"`plot`, {work} of 10 million, time", measured, ours / plain, at_most=2)


def pictures() -> Iterator[Row]:
    small = seconds(lambda: hg.solve(16, 1, 3, 2).graph().to_svg(), repeat=2)
    tree = hg.ParityGame(3).strategy(201)
    for work, draw in {
        "a graph of 1,000 vertices": lambda: hg.solve(1000, 1, 3, 2).graph().to_svg(),
        "an exponential tree": lambda: tree.graph().to_svg(),
    }.items():
        ours = seconds(draw, repeat=2)
        measured = f"{duration(ours)}; the graph of 16 vertices {duration(small)}"
        yield Row(f"`to_svg`, {work}, cut, time", measured, ours / small)
