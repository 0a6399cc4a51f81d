"""The progress bar of a long call."""

import io
import sys
import time
import warnings
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Self, TextIO

from heapgame._messages import said

QUIET_SECONDS = 0.5
# The language of the command that is running. tqdm words a rate in English alone.
BAR_LANGUAGE = ContextVar("BAR_LANGUAGE", default="en")


class ProgressBar:
    """Shown at once if `wanted`, never if not, and by default on long runs that a person watches.

    Without a `unit`, or outside English, it shows only the share done and the time left.
    """

    def __init__(self, wanted: bool | None, unit: str | None = None) -> None:
        self._visible = _is_open(sys.stderr) and (_is_watched() if wanted is None else wanted)
        self._due = time.monotonic() + (0 if wanted else QUIET_SECONDS)
        self._unit = unit if BAR_LANGUAGE.get() == "en" else None
        self._bar: Any = None
        self._has_cautioned = False

    def show(self, done: int, total: int, caution: str | None = None) -> None:
        """A `caution` is written above the bar, once."""
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
        elif self._visible and time.monotonic() >= self._due:
            self._bar = self._open(done, total)
        if caution and self._bar is not None and not self._has_cautioned:
            self._has_cautioned = True
            self._bar.write(f"heapgame: {said(caution, BAR_LANGUAGE.get())}", _Screen(sys.stderr))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, done: int, total: int) -> Any:
        with warnings.catch_warnings():
            # A notebook without ipywidgets gets the text bar, and needs no warning about it.
            warnings.simplefilter("ignore")
            from tqdm.auto import tqdm

        return tqdm(
            initial=done,
            total=total,
            file=_Screen(sys.stderr),
            dynamic_ncols=True,
            leave=False,
            unit=f" {self._unit}",
            unit_scale=total >= 10_000,
            bar_format=None if self._unit else "{l_bar}{bar}| {elapsed}<{remaining}",
        )


class _Screen:
    """Standard error, without its failures: a bar that cannot be shown must not stop the work."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if stream is sys.__stderr__:
            # Text stuck in that stream's buffer would make Python exit with status 120.
            with suppress(OSError):
                raw = open(stream.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
                self._stream = io.TextIOWrapper(raw, stream.encoding, "replace", write_through=True)

    def write(self, text: str) -> None:
        with suppress(OSError, ValueError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError, ValueError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _is_open(stream: TextIO | None) -> bool:
    return stream is not None and not getattr(stream, "closed", False)


def _is_watched() -> bool:
    ipython = sys.modules.get("IPython")
    if ipython is not None and hasattr(ipython.get_ipython(), "kernel"):
        return True
    return sys.stderr.isatty()
