"""Numbers along a line or over a heat map."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from heapgame._color import Color
from heapgame._show.plots.canvas import CHART, Canvas
from heapgame._show.plots.scale import Scale, cell_size, gather, whole_ticks
from heapgame._show.style import SOLID

MOST_POINTS = 2000
MOST_MARKERS = 100


def line(canvas: Canvas, x: Scale, values: NDArray[Any], name: str) -> None:
    """A line; or, through too many points to see, the band that they fill."""
    ax, size, color = canvas.open(CHART, x), cell_size(len(x), MOST_POINTS), SOLID[Color.PETYA]
    places = x.at(np.arange(0, len(x), size) + (size - 1) / 2)
    if size == 1:
        ax.plot(places, values, color=color, marker="." if len(x) <= MOST_MARKERS else "", lw=1)
    else:
        low, high = (gather(values, (size,), how, float) for how in (np.fmin, np.fmax))
        ax.fill_between(places, low, high, color=color, linewidth=1)
    ax.set_ylabel(name)
    if values.dtype.kind != "f":
        ax.yaxis.set_major_locator(whole_ticks())
    if size > 1:
        canvas.legend({canvas.say("plot.band"): color}, None)


def heat_map(canvas: Canvas, x: Scale, y: Scale, values: NDArray[Any], name: str) -> None:
    """A map of rows along y. NaN is left blank."""
    cell = canvas.open_cells(x, y)
    size = cell[0] * cell[1]
    if size > 1:
        known = np.isfinite(values)
        total = gather(values if known.all() else np.where(known, values, 0), cell, dtype=float)
        with np.errstate(invalid="ignore"):
            values = total / gather(known, cell)
        name = canvas.say("plot.mean", figure=name, count=size)
    image = canvas.paint(values, cmap="viridis")
    bar = canvas.colorbar(image, name)
    if np.all(np.isnan(values) | (values == np.round(values))):
        bar.locator = whole_ticks()
        canvas.write(lambda *at: f"{values[at]:.0f}".replace("nan", ""), image.to_rgba(values))
