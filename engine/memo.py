"""Caches that are as quick to ask as a dictionary, under two bounds on their memory.

Sizes are counted in moves, each of about 150 bytes with its cards.
"""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K")
V = TypeVar("V")

MOST_HELD = 100_000
_SIZE_OF_A_MEMO = 5


class Memo(dict[K, V]):
    """`memo[key]` is `work_out(key)`. When all of them together hold too much, they all forget.

    An answer counts for one move, and for as many more as `size` says that it holds.
    """

    __slots__ = ("__weakref__", "_size", "_work_out")

    _all: ClassVar["WeakValueDictionary[int, Memo[Any, Any]]"] = WeakValueDictionary()
    # In a list, since setting a class's attribute slows every look-up on the class.
    _held: ClassVar = [0]

    def __init__(self, work_out: Callable[[K], V], size: Callable[[V], int] | None = None) -> None:
        self._work_out, self._size = work_out, size
        self._all[id(self)] = self
        self._held[0] += _SIZE_OF_A_MEMO

    def __missing__(self, key: K) -> V:
        answer = self._work_out(key)
        size = 1 + self._size(answer) if self._size else 1
        if self._held[0] + size > MOST_HELD:
            self.forget_all()
        self._held[0] += size
        self[key] = answer
        return answer

    @classmethod
    def forget_all(cls) -> None:
        cls._held[0] = 0
        for reference in cls._all.valuerefs():  # A copy, since other threads make memos.
            if memo := reference():
                memo.clear()


class LastingMemo(Memo[K, V]):
    """For what is small and costly to work out. It has its own bound, so moves cannot oust it."""

    __slots__ = ()

    _all: ClassVar["WeakValueDictionary[int, Memo[Any, Any]]"] = WeakValueDictionary()
    _held: ClassVar = [0]


class Unkept(Memo[K, V]):
    """Stands where a memo would, for answers that are seldom asked for twice."""

    __slots__ = ()

    def __missing__(self, key: K) -> V:
        return self._work_out(key)
