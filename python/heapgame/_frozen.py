"""Immutable results whose parts are computed on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn


class Frozen:
    """Refuses assignment. A constructor sets its fields with `vars(self).update(...)`."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name}: a {type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"cannot delete {name}: a {type(self).__name__} is immutable")


if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:
        """`cached_property` without the lock by which, in Python 3.11, all instances take turns."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute = compute
            self.__doc__ = compute.__doc__
            self.__module__ = compute.__module__

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._compute.__name__] = self._compute(instance)
            return value


__all__ = ["Frozen", "lazy"]
