"""Plots with matplotlib. `heaps` and `sweeps` know the results; the rest know only arrays."""

from heapgame._extras import needs_extra

with needs_extra("plot"):
    import matplotlib  # noqa: F401
