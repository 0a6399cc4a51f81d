"""Integer arguments, checked the same way everywhere."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from heapgame._errors import LimitError, ParameterError

Int: TypeAlias = int | np.integer
Ints: TypeAlias = Int | Iterable["Ints"]
Scalar = TypeVar("Scalar", bound=np.generic)

INT64_MIN, INT64_MAX = -(2**63), 2**63 - 1


def integer(name: str, value: object, least: int | None = None, most: int | None = None) -> int:
    """Return a Python or numpy integer as an int; a float, a bool or a string is a TypeError."""
    if type(value) is not int:
        if isinstance(value, np.ndarray) and value.ndim == 0:
            value = value.item()
        if isinstance(value, bool | np.timedelta64) or not isinstance(value, int | np.integer):
            raise TypeError(f"{name} must be an integer, got {_describe(value)}")
        value = int(value)
    if least is not None and value < least:
        raise ParameterError(f"{name} must be at least {least}, got {_describe(value)}")
    if most is not None and value > most:
        raise ParameterError(f"{name} must be at most {most}, got {_describe(value)}")
    return value


def int64(name: str, value: object) -> int:
    """Return an integer that the core can hold."""
    return integer(name, value, INT64_MIN, INT64_MAX)


def integer_array(
    name: str, values: object, max_bytes: int, bounds: tuple[int, int] = (INT64_MIN, INT64_MAX)
) -> NDArray[np.int64]:
    """Return an integer, a range, or any nesting of lists and arrays as an int64 array.

    The result may share memory with `values`. `bounds` word the error for a value past int64;
    holding the others to them is left to the core.
    """
    if isinstance(values, range):
        return _range_array(name, values, max_bytes, bounds)
    if hasattr(values, "__array__"):
        array = np.asanyarray(values)
        _afford(name, array.size, max_bytes)
        if hasattr(array, "mask"):
            values = array.tolist()  # A masked value becomes None, which is refused below.
        elif array.dtype.kind in "iu" and (array.dtype != np.uint64 or (array <= INT64_MAX).all()):
            return np.asarray(array, np.int64)
        elif array.dtype.kind not in "uO" and array.size:
            integer(name + row_note((0,) * array.ndim), array.flat[0])  # Raises the TypeError.
    elif isinstance(values, Iterable) and not isinstance(values, str | bytes | list | tuple):
        values = list(values)
    # Left to itself, numpy would turn True into 1 and 2**63 into a float.
    objects = np.asarray(values, dtype=object)
    if set(map(type, objects.flat)) <= {int, np.int64}:
        with suppress(OverflowError):
            return objects.astype(np.int64)
    checked = (integer(name + row_note(at), item, *bounds) for at, item in np.ndenumerate(objects))
    return np.fromiter(checked, np.int64, objects.size).reshape(objects.shape)


def axis(
    name: str, values: object, max_bytes: int, bounds: tuple[int, int] = (INT64_MIN, INT64_MAX)
) -> NDArray[np.int64]:
    """Return a private, read-only array: 0-d for a fixed value, 1-d for a varied one."""
    array = integer_array(name, values, max_bytes, bounds)
    if array.ndim > 1:
        raise ParameterError(
            f"{name} must be an integer or a flat sequence of them, got shape {array.shape}"
        )
    return read_only(array if isinstance(values, range) else array.copy())


def read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """Freeze an array that a result owns."""
    array.setflags(write=False)
    return array


def row_note(index: tuple[int, ...]) -> str:
    """Say where in a batch a value stands."""
    return f" in row {index[0] if len(index) == 1 else index}" if index else ""


def _afford(name: str, count: int, max_bytes: int) -> None:
    if 8 * count > max_bytes:
        raise LimitError(
            f"the {count} values of {name} are past the memory budget of {max_bytes} bytes; "
            "ask for less, or raise max_bytes"
        )


def _range_array(
    name: str, values: range, max_bytes: int, bounds: tuple[int, int]
) -> NDArray[np.int64]:
    if not values:
        return np.empty(0, np.int64)
    first, last = integer(name, values[0], *bounds), integer(name, values[-1], *bounds)
    count = (last - first) // values.step + 1
    _afford(name, count, max_bytes)
    try:
        # arange(first, last) would count in floats. Unsigned arithmetic wraps to the right values.
        array = np.arange(count, dtype=np.uint64)
    except (MemoryError, ValueError):
        raise LimitError(f"this machine has too little memory for the values of {name}") from None
    array *= np.uint64(values.step % 2**64)
    array += np.uint64(first % 2**64)
    return array.view(np.int64)


def _describe(value: object) -> str:
    if type(value) is int:
        return str(value) if value.bit_length() < 128 else f"a number of {value.bit_length()} bits"
    return f"the {type(value).__name__} {value!r:.40}" if value is not None else "None"
