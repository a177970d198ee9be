"""Caches that are as quick to ask as a dictionary, under two bounds on their memory.

Sizes are counted in moves, each of about 150 bytes with its cards.
"""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary, ref

K = TypeVar("K")
V = TypeVar("V")

_SIZE_OF_A_MEMO = 5
_FORGETTING_AT_ONCE = 8


class _Bound:
    """When its memos hold too much they all forget: a few at a time, so that nobody waits long."""

    def __init__(self, most: int) -> None:
        self._most, self._held = most, 0
        self._memos: WeakValueDictionary[int, Memo[Any, Any]] = WeakValueDictionary()
        self._to_forget: list[ref[Memo[Any, Any]]] = []

    def take_in(self, memo: "Memo[Any, Any]") -> None:
        self._memos[id(memo)] = memo
        self._held += _SIZE_OF_A_MEMO

    def make_room(self, size: int) -> None:
        self._held += size
        if due := self._to_forget:
            # The newest go first, since an older memo may hold them and would free them together.
            some, due[-_FORGETTING_AT_ONCE:] = due[-_FORGETTING_AT_ONCE:], []
            for reference in some:
                if memo := reference():
                    memo.clear()
        elif self._held > self._most:
            self._held, self._to_forget = size, [*self._memos.valuerefs()]


class Memo(dict[K, V]):
    """`memo[key]` is `work_out(key)`.

    An answer counts for one move, and for as many more as `size` says that it holds.
    """

    __slots__ = ("__weakref__", "_size", "_work_out")

    _bound: ClassVar = _Bound(80_000)

    def __init__(self, work_out: Callable[[K], V], size: Callable[[V], int] | None = None) -> None:
        self._work_out, self._size = work_out, size
        self._bound.take_in(self)

    def __missing__(self, key: K) -> V:
        answer = self._work_out(key)
        self._bound.make_room(1 + self._size(answer) if self._size else 1)
        self[key] = answer
        return answer


class LastingMemo(Memo[K, V]):
    """For what is small and costly to work out. It has its own bound, so moves cannot oust it."""

    __slots__ = ()

    _bound: ClassVar = _Bound(100_000)


class Unkept(Memo[K, V]):
    """Stands where a memo would, for answers that are seldom asked for twice."""

    __slots__ = ()

    def __missing__(self, key: K) -> V:
        return self._work_out(key)
