"""Keeps results on the form, run, function, symbols or module that they describe, for as long as it lives."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import signature
from typing import Any, Protocol, TypeVar, overload

from shaderlens.syntax.statements import Memo


class HasMemo(Protocol):
    memo: Memo


Owner = TypeVar("Owner", bound=HasMemo)
Context = TypeVar("Context")
T = TypeVar("T")

_ABSENT = object()


@overload
def memoized(query: Callable[[Owner], T]) -> Callable[[Owner], T]: ...
@overload
def memoized(query: Callable[[Owner, Context], T]) -> Callable[[Owner, Context], T]: ...
def memoized(query: Callable[..., T]) -> Callable[..., T]:
    """Keeps the latest `query(owner)` or `query(owner, context)` on its owner.

    The query must depend on nothing else, and `context` must compare by value.
    """

    @wraps(query)
    def cached(owner: HasMemo, context: Any) -> T:
        entry = owner.memo.get(cached)
        if entry is None or (entry[0] is not context and entry[0] != context):
            entry = owner.memo[cached] = (context, query(owner, context))
        elif entry[0] is not context:
            owner.memo[cached] = (context, entry[1])
        result: T = entry[1]
        return result

    @wraps(query)
    def cached_alone(owner: HasMemo) -> T:
        result: T = owner.memo.get(cached_alone, _ABSENT)
        if result is _ABSENT:
            result = owner.memo[cached_alone] = query(owner)
        return result

    return cached_alone if len(signature(query).parameters) == 1 else cached


def having(query: Callable[[Owner], object], owners: Iterable[Owner]) -> list[Owner]:
    """Those for which a `memoized` query without context is true. It spares the many others a call."""
    return [owner for owner in owners if owner.memo.get(query, True) and query(owner)]


def is_cached(query: object, owner: HasMemo, *context: object) -> bool:
    """Lets a request use a slow result only where it is already there."""
    return query in owner.memo and (not context or owner.memo[query][0] == context[0])
