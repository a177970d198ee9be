"""Caches that are as quick to ask as a dictionary, under one bound on their memory."""

from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K")
V = TypeVar("V")

_MOST_ANSWERS = 250_000

_memos: "WeakValueDictionary[int, Memo[Any, Any]]" = WeakValueDictionary()
_answers = count(1)


class Memo(dict[K, V]):
    """`memo[key]` is `work_out(key)`. After so many answers in all, every memo forgets."""

    __slots__ = ("__weakref__", "_work_out")

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out
        _memos[id(self)] = self

    def __missing__(self, key: K) -> V:
        if not next(_answers) % _MOST_ANSWERS:
            for reference in _memos.valuerefs():  # A copy, since other threads make memos.
                if memo := reference():
                    memo.clear()
        answer = self[key] = self._work_out(key)
        return answer
