"""Ctrl-C, threads, forks and progress bars, as every long call has them."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

import heapgame as hg
from heapgame._progress import ProgressBar
from support.processes import posix_only, python

GRID = "range(500, 1000), range(1, 20), range(1, 20), 2"
# Each would run for many minutes.
ENDLESS = {
    "sweep": lambda **o: hg.sweep(range(10**7, 10**7 + 10**5), 1, 3, 2, **o),
    "lanes": lambda **o: hg.sweep(range(10**4, 10**6), range(1, 9), 3, 2, **o),
    "rows": lambda **o: hg.solve_many(10**7, np.arange(1, 10**5), 3, 2, **o),
}
SLOW_SWEEP = """
import signal, tqdm.auto, heapgame as hg
# A second of work, however long a busy machine takes over it.
signal.signal(signal.SIGPROF, signal.default_int_handler)
signal.setitimer(signal.ITIMER_PROF, 1)
try:
    hg.sweep(range(10**7, 10**7 + 10**5), 1, 3, 2, threads=1, progress={})
except KeyboardInterrupt:
    pass
"""


class Stop(Exception):
    pass


@posix_only
@pytest.mark.parametrize("threads", [1, None])
@pytest.mark.parametrize("call", ENDLESS)
def test_a_signal_stops_a_call_with_the_handlers_own_exception(call, threads):
    def stop(*_):
        raise Stop

    def run():
        # The timer's thread can run only if the call has released the GIL.
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        ENDLESS[call](threads=threads)

    previous = signal.signal(signal.SIGINT, stop)
    try:
        with pytest.raises(Stop):
            run()
    finally:
        signal.signal(signal.SIGINT, previous)


def test_ctrl_c_in_the_last_moment_of_a_call_is_not_lost(monkeypatch):
    def interrupted(_):
        raise Stop

    # Closing the bar is the first Python code to run after the work, so the handler runs there.
    monkeypatch.setattr(ProgressBar, "close", interrupted)
    with pytest.raises(Stop):
        hg.sweep(range(10**7, 10**7 + 30), 1, 3, 2, threads=1)


def test_sweeps_run_from_several_threads_at_once():
    def run(a):
        return hg.sweep(range(500, 1000), a, range(1, 40), [2, 3]).degree_sum.tolist()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(run, range(1, 13))) == [run(a) for a in range(1, 13)]


@posix_only
def test_a_sweep_runs_in_a_child_forked_after_one():
    done = python(f"""
        import multiprocessing, heapgame as hg
        def run(_): return int(hg.sweep({GRID}).degree_sum.sum())
        expected = run(0)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map_async(run, range(4)).get(60) == [expected] * 4)
    """)
    assert done.stdout == "True\n"


def terminal_output(script):
    import pty
    import termios

    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    shown = b""
    with subprocess.Popen([sys.executable, "-c", script], stderr=terminal) as process:
        os.close(terminal)
        # A terminal of macOS holds little, so it is read meanwhile. On Linux its end is an error.
        with suppress(OSError):
            while piece := os.read(reader, 2**16):
                shown += piece
    os.close(reader)
    assert process.returncode == 0
    return shown.decode(errors="replace")


@posix_only
def test_a_bar_shows_on_long_runs_in_a_terminal_only():
    assert "%|" in terminal_output(SLOW_SWEEP.format(None))
    assert terminal_output(SLOW_SWEEP.format(False)) == ""
    assert terminal_output("import heapgame as hg; hg.sweep(range(1, 99), 1, 3, 2)") == ""
    assert python(SLOW_SWEEP.format(None)).stderr == ""


def test_a_search_that_may_fail_says_so_beside_its_bar(capfd):
    game = hg.Game(["+1", "*2"], end="sum >= 10**6")
    for progress, times in (True, 1), (None, 0):
        with pytest.raises(hg.LimitError, match="finite but too large"):
            game.at((1, 1), max_bytes=2**28, progress=progress)
        assert capfd.readouterr().err.count("positions, too many for a table") == times


def test_the_import_loads_nothing_heavy():
    done = python("""
        import sys, numpy
        before = set(sys.modules)
        import heapgame
        print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
    """)
    assert set(done.stdout.split()) <= {"heapgame", "numpy"}
    assert "heapgame" in done.stdout
