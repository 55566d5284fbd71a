"""An attribute computed on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """Like `functools.cached_property`, whose class-wide lock in Python 3.11 would make a request
    wait for the background thread. Two threads may both compute the value, so it must be pure.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = self._compute(instance)
        # Touching `__dict__` would give each instance a real dictionary, and `setattr` refuses a frozen one.
        object.__setattr__(instance, self._name, value)
        return value
