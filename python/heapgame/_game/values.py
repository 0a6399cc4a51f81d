"""The values of a sweep's unknowns."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from heapgame._arrays import listed_range, read_only

Given: TypeAlias = Mapping[str, range | NDArray[Any]]


class Values(Mapping[str, NDArray[Any]]):
    """An array for each unknown, in keyword order: 0-d if it is fixed, 1-d if it is varied.

    A range is listed only when its array is asked for. The core does without, and listing ten
    million starts takes as long as solving them.
    """

    def __init__(self, given: Given) -> None:
        self._given: Given = given._given if type(given) is Values else given
        self._listed: dict[str, NDArray[np.int64]] = {}
        # The length of each varied unknown.
        self.lengths = {
            name: len(values)
            for name, values in self._given.items()
            if isinstance(values, range) or values.ndim
        }

    @property
    def names(self) -> list[str]:
        return list(self._given)

    def __getitem__(self, name: str) -> NDArray[Any]:
        values = self._given[name]
        if not isinstance(values, range):
            return values
        if name not in self._listed:
            self._listed[name] = read_only(listed_range(values))
        return self._listed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)

    def __contains__(self, name: object) -> bool:
        return name in self._given

    def __or__(self, other: Given) -> "Values":
        return Values({**self._given, **other})

    def __reduce__(self) -> tuple[Any, ...]:
        return Values, (self._given,)

    def take(self, name: str, places: NDArray[np.intp]) -> list[Any]:
        """The values at some places of a varied unknown."""
        values = self._given[name]
        if len(places) > len(values):
            # Equal values then share one Python object.
            taken = self[name].astype(object)[places]
        elif isinstance(values, range) and values.step == 1:
            taken = places + values.start
        else:
            taken = self[name][places]
        listed: list[Any] = taken.tolist()
        return listed

    def for_core(self, name: str) -> tuple[int, int, int] | NDArray[np.int64]:
        """A range as its first value, its step and its length; anything else as a flat array."""
        values = self._given[name]
        if isinstance(values, range):
            # The core's arithmetic wraps, so a step of more than 63 bits comes out right.
            return values.start, (values.step + 2**63) % 2**64 - 2**63, len(values)
        return values.reshape(-1) if values.ndim else (values.item(), 0, 1)
