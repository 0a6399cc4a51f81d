"""Studies: the time and memory of writing Parquet, here and on Dask."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client, LocalCluster

import heapgame as hg
from benchmarks.measure import Row, duration, peak_bytes

# Ten million games for each slab of values of a.
N, B, SLAB = range(1, 1001), range(1, 401), 25


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        yield from large_study(Path(scratch))
        yield from on_dask(Path(scratch))


def grid(slabs: int) -> dict:
    return {"n": N, "a": range(1, SLAB * slabs + 1), "b": B, "d": 2}


def timed(work: Callable, *arguments: object, **keywords: object) -> tuple[float, object]:
    """Unlike `measure.seconds` it runs the work once, since a study leaves nothing to redo."""
    start = time.perf_counter()
    outcome = work(*arguments, **keywords)
    return time.perf_counter() - start, outcome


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
    small_peak = in_fresh_process(scratch / "small", 1)
    # Each side runs once. Ours also pays for starting Python, which can only count against it.
    ours, peak = timed(in_fresh_process, folder, slabs)
    solving = writing = 0.0
    for first in grid(slabs)["a"][::SLAB]:
        spent, batch = timed(hg.sweep, N, range(first, first + SLAB), B, 2, progress=False)
        solving += spent
        writing += timed(pq.write_table, checked_rows(folder, batch), scratch / "plain.parquet")[0]

    work = f"`sweep_to_parquet`, {10 * slabs} million games"
    measured = f"{duration(ours)}; `sweep` {duration(solving)} and pyarrow {duration(writing)}"
    yield Row(f"{work}, time", measured, ours / (solving + writing), at_most=2)
    yield Row(f"{work}, memory", "the peak of the process", peak / 1e6, " MB", at_most=500)
    measured = f"{peak / 1e6:.0f} MB; for 10 million {small_peak / 1e6:.0f} MB"
    yield Row(f"{work}, growth of memory", measured, peak / small_peak, at_most=1.1)
    size = sum(path.stat().st_size for path in folder.iterdir())
    yield Row(f"{work}, disk", f"{size / 1e6:.0f} MB", size / (10**7 * slabs), " B a row")


def on_dask(scratch: Path) -> Iterator[Row]:
    games = grid(2) | {"progress": False}
    local, _ = timed(hg.sweep_to_parquet, scratch / "local", **games)
    cluster = LocalCluster(threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        # The workers import heapgame and pyarrow before the clock starts.
        client.run(exec, "import heapgame._study.study")
        executor = client.get_executor()
        spread, _ = timed(hg.sweep_to_parquet, scratch / "dask", **games, executor=executor)
        workers = len(cluster.workers)
    assert pq.read_table(scratch / "dask").equals(pq.read_table(scratch / "local"))
    work = f"`sweep_to_parquet` on Dask, 20 million games, {workers} workers"
    yield Row(work, f"{duration(spread)}; without Dask {duration(local)}", spread / local)
