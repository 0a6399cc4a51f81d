"""The progress bar of a long call."""

import sys
import time
import warnings
from typing import Any, Self

QUIET_SECONDS = 0.5


class ProgressBar:
    """Shown at once if `wanted`, never if not, and by default on long runs that a person watches.

    Without a `unit` it shows only the share done and the time left.
    """

    def __init__(self, wanted: bool | None, unit: str | None = None) -> None:
        self._visible = _is_watched() if wanted is None else wanted
        self._due = time.monotonic() + (0 if wanted else QUIET_SECONDS)
        self._unit = unit
        self._bar: Any = None

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
        elif self._visible and time.monotonic() >= self._due:
            self._bar = self._open(done, total)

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
            leave=False,
            unit=f" {self._unit}",
            unit_scale=total >= 10_000,
            bar_format=None if self._unit else "{l_bar}{bar}| {elapsed}<{remaining}",
        )


def _is_watched() -> bool:
    ipython = sys.modules.get("IPython")
    if ipython is not None and hasattr(ipython.get_ipython(), "kernel"):
        return True
    return sys.stderr is not None and sys.stderr.isatty()
