"""How much anyone may ask of a server. `docs/hosting.md` states each limit."""

from typing import Annotated

from msgspec import Meta, Struct

from president.engine.errors import Mistake
from president.words import Arg, phrase

Count = Annotated[int, Meta(ge=1)]
Rate = Annotated[float, Meta(gt=0)]


class Refused(Mistake):
    """A well-formed request that the server will not carry out.

    Its sentence in the catalogue is named by the `code`, and by a `case` if the code has several.
    """

    def __init__(self, code: str, case: str = "", /, **args: Arg) -> None:
        super().__init__(phrase(f"refused.{code}.{case}" if case else f"refused.{code}", **args))
        self.code = code


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    connections: Count = 20_000
    connections_per_address: Count = 256
    ssh_guests: Count = 300
    tables: Count = 5_000
    seats_per_profile: Count = 100
    watchers_per_table: Count = 500
    rule_sets_per_profile: Count = 100
    devices_per_profile: Count = 20
    backlog_bytes: Count = 8 * 1024 * 1024
    bot_match_bytes: Count = 64 * 1024 * 1024
    hello_seconds: Count = 10
    silence_seconds: Count = 20
    requests_per_second: Rate = 20
    request_burst: Count = 200
    chat_per_second: Rate = 0.5
    chat_burst: Count = 8
    new_profiles_per_second: Rate = 1
    new_profile_burst: Count = 1000
    guesses_per_second: Rate = 0.05
    guess_burst: Count = 10


class Budget:
    """A token bucket."""

    __slots__ = ("_burst", "_rate", "_stamp", "tokens")

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self._rate = rate
        self._burst = burst
        self._stamp = now
        self.tokens = burst

    def left(self, now: float) -> float:
        earned = max(0, now - self._stamp) * self._rate
        self.tokens = min(self._burst, self.tokens + earned)
        self._stamp = now
        return self.tokens

    def spend(self, now: float, cost: float = 1) -> bool:
        affordable = self.left(now) >= cost
        if affordable:
            self.tokens -= cost
        return affordable


class Budgets:
    """A budget for each address or profile."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._by_key: dict[str | int, Budget] = {}

    def has_some(self, key: str | int, now: float) -> bool:
        return key not in self._by_key or self._by_key[key].left(now) >= 1

    def spend(self, key: str | int, now: float) -> bool:
        return self._by_key.setdefault(key, Budget(self._rate, self._burst, now)).spend(now)

    def forget_the_refilled(self, now: float) -> None:
        spent = self._by_key.items()
        self._by_key = {key: it for key, it in spent if it.left(now) < self._burst}
