"""Optional libraries, imported on use."""

from collections.abc import Iterator
from contextlib import contextmanager

from heapgame._errors import MissingExtraError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional library, so that its absence says what to install."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f'{error}. To install it, run: pip install "heapgame[{extra}]"', name=error.name
        ) from error
