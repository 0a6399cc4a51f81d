"""Putting a file into a study's folder whole or not at all.

polars refuses a folder with any half-written file in it, however well hidden. So a draft lies
beside the folder, and inside it only where no file can be moved in from there.
"""

import os
import re
import uuid
from contextlib import suppress
from pathlib import Path

DRAFT = re.compile(r"\.(?P<label>.*)\.[0-9a-f]{32}\.draft")
# A second caller's `sweep_up` can take a draft away, but it sweeps only at its start and end.
ATTEMPTS = 3


def publish(target: Path, data: bytes) -> None:
    """Save `data` as `target`, unless another caller has got there first."""
    folder = target.parent
    for place, label in _places(folder):
        for _ in range(ATTEMPTS):
            try:
                return _move_in(place / f".{label}.{uuid.uuid4().hex}.draft", target, data)
            except OSError as error:
                failure = error
            if not isinstance(failure, FileNotFoundError):
                break
    reason = f"{failure.strerror} (finished parts are kept; call again to resume)"
    raise OSError(failure.errno, reason, str(folder))


def sweep_up(folder: Path) -> None:
    """Remove the drafts that a killed run has left."""
    for place, label in _places(folder):
        with suppress(OSError):
            for path in place.iterdir():
                if (draft := DRAFT.fullmatch(path.name)) and draft["label"] == label:
                    path.unlink(missing_ok=True)


def _places(folder: Path) -> list[tuple[Path, str]]:
    """Where drafts may lie, best first, and the label that marks them as this folder's."""
    return [(folder.parent, folder.name), (folder, "")]


def _move_in(draft: Path, target: Path, data: bytes) -> None:
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            # Or a power cut could leave the name without the data.
            os.fsync(file.fileno())
        try:
            # Unlike renaming, linking never replaces a file.
            target.hardlink_to(draft)
        except OSError:
            # FAT and some network file systems have no links.
            if not target.exists():
                draft.rename(target)
    finally:
        with suppress(OSError):
            draft.unlink()
