"""Lets a new file in a package add a feature without an edit anywhere else."""

import importlib
import logging
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, ParamSpec, TypeVar

from shaderlens.base.cancel import checkpoint

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("shaderlens")


def import_all(package: str) -> None:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)


class Registry(Generic[P, T]):
    """The providers of one feature. They live in one package, which is imported on first use."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._loaded = False
        self._providers: list[tuple[int, str, Callable[P, Iterable[T]]]] = []

    def add(self, order: int = 50) -> Callable[[Callable[P, Iterable[T]]], Callable[P, Iterable[T]]]:
        def register(provider: Callable[P, Iterable[T]]) -> Callable[P, Iterable[T]]:
            self._providers.append((order, f"{provider.__module__}.{provider.__name__}", provider))
            return provider

        return register

    def load(self) -> None:
        if not self._loaded:
            import_all(self._package)
            self._loaded = True

    def providers(self) -> Iterator[Callable[P, Iterable[T]]]:
        self.load()
        for _, _, provider in sorted(self._providers, key=lambda entry: entry[:2]):
            checkpoint()
            yield provider

    def collect(self, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        """Every provider's results, in order. One that fails is logged and costs only its own.

        That suits a hover. It would let a gate pass by accident, so checks run through `guarded`.
        """
        for provider in self.providers():
            try:
                yield from provider(*args, **kwargs)
            except Exception:
                log.exception("%s.%s failed", provider.__module__, provider.__name__)
