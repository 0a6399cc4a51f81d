"""Writing a file whole or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]


def check_target(path: StrPath, *, overwrite: bool) -> None:
    """Fail before the work if its result could not be saved as `path`."""
    path = Path(path)
    if not path.absolute().parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder", str(path.parent))
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "This is a folder, not a file", str(path))
    if path.exists() and not overwrite:
        advice = "The file exists; replace it with --overwrite (overwrite=True in Python)"
        raise FileExistsError(errno.EEXIST, advice, str(path))


@contextmanager
def whole_file(path: StrPath, *, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch path to write; it becomes `path` only if the block succeeds."""
    check_target(path, overwrite=overwrite)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        yield Path(path)  # A device or a pipe is written to, never replaced.
        return
    with TemporaryDirectory(prefix=".heapgame-", dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        yield draft
        draft.replace(target)
