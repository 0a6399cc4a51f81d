"""Studies: the time and memory of writing Parquet, here and on Dask."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import heapgame as hg
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client, LocalCluster

from benchmarks.measure import Row, duration, peak_bytes, seconds

# Ten million games for each slab of values of a.
N, B, SLAB = range(1, 1001), range(1, 401), 25


def rows() -> Iterator[Row]:
    for group in (large_study, on_dask):
        with TemporaryDirectory() as scratch:
            yield from group(Path(scratch))


def grid(slabs: int) -> dict:
    return {"n": N, "a": range(1, SLAB * slabs + 1), "b": B, "d": 2}


def timed(work: Callable, *arguments: object, **keywords: object) -> float:
    """Every side of a ratio here is one timing after a warm-up, since each takes seconds."""
    return seconds(lambda: work(*arguments, **keywords), repeat=1)


def new_study(scratch: Path, **arguments: object) -> None:
    """In a new folder, since a finished study leaves nothing to redo."""
    hg.sweep_to_parquet(mkdtemp(dir=scratch), **arguments, progress=False)


def checked_rows(folder: Path, batch: hg.Batch) -> pa.Table:
    """The rows of the folder for the games of `batch`, each there once and with its figures."""
    a = batch.axes["a"].tolist()
    table = pq.read_table(folder, filters=[("a", ">=", a[0]), ("a", "<=", a[-1])])
    places = [table[name].to_numpy() - values[0] for name, values in batch.axes.items()]
    index = np.ravel_multi_index(places, batch.shape)
    assert np.all(np.bincount(index, minlength=batch.petya_count.size) == 1)
    for name in table.column_names[4:]:
        assert np.array_equal(table[name].to_numpy(), getattr(batch, name).take(index))
    return table


def large_study(scratch: Path) -> Iterator[Row]:
    slabs = 10

    def in_fresh_process(folder: Path, slabs: int) -> int:
        return peak_bytes(f"hg.sweep_to_parquet({str(folder)!r}, **{grid(slabs)}, progress=False)")

    folder = scratch / "large"
    small_peak, peak = in_fresh_process(scratch / "small", 1), in_fresh_process(folder, slabs)
    ours = timed(new_study, scratch, **grid(slabs))
    solving = writing = 0.0
    for first in grid(slabs)["a"][::SLAB]:
        slab = grid(1) | {"a": range(first, first + SLAB), "progress": False}
        solving += timed(hg.sweep, **slab)
        table = checked_rows(folder, hg.sweep(**slab))
        writing += timed(pq.write_table, table, scratch / "plain.parquet")

    work = f"`sweep_to_parquet`, {10 * slabs} million games"
    measured = f"{duration(ours)}; `sweep` {duration(solving)} and pyarrow {duration(writing)}"
    yield Row(f"{work}, time", measured, ours / (solving + writing), at_most=2)
    yield Row(f"{work}, memory", "the peak of the process", peak / 1e6, " MB", at_most=500)
    measured = f"{peak / 1e6:.0f} MB; for 10 million {small_peak / 1e6:.0f} MB"
    yield Row(f"{work}, growth of memory", measured, peak / small_peak, at_most=1.1)
    size = sum(path.stat().st_size for path in folder.iterdir())
    yield Row(f"{work}, disk", f"{size / 1e6:.0f} MB", size / (10**7 * slabs), " B a row")


def on_dask(scratch: Path) -> Iterator[Row]:
    local = timed(new_study, scratch, **grid(2))
    cluster = LocalCluster(threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        spread = timed(new_study, scratch, **grid(2), executor=client.get_executor())
        workers = len(cluster.workers)
    first, *others = (pq.read_table(folder) for folder in scratch.iterdir())
    assert others
    assert all(table.equals(first) for table in others)
    work = f"`sweep_to_parquet` on Dask, 20 million games, {workers} workers"
    yield Row(work, f"{duration(spread)}; without Dask {duration(local)}", spread / local)
