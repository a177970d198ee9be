"""Who gets in, and the limits that outlast a connection."""

from collections import Counter
from ipaddress import ip_address
from typing import Literal

from twisted.internet.interfaces import IReactorTime

from president.server.limits import Budgets, Limits, Refused
from president.server.passwords import is_password


class Admission:
    def __init__(self, clock: IReactorTime, limits: Limits, public: bool) -> None:
        self._clock = clock
        self._limits = limits
        self._public = public
        self._inside = 0
        self._by_address: Counter[str] = Counter()
        self._guesses = Budgets(limits.guesses_per_second, limits.guess_burst)
        self._new_profiles = Budgets(limits.new_profiles_per_second, limits.new_profile_burst)
        self._chat = Budgets(limits.chat_per_second, limits.chat_burst)

    def enter(self, address: str) -> None:
        """Counts a connection in, unless it is refused. Each entry needs a `leave`."""
        if not self._public and ip_address(address).is_global:
            raise Refused("not-private")
        if self._inside >= self._limits.connections:
            raise Refused("server-full")
        if self._by_address[address] >= self._limits.connections_per_address:
            raise Refused("too-many-connections")
        self._inside += 1
        self._by_address[address] += 1

    def leave(self, address: str) -> None:
        self._inside -= 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]

    def allow_guess(self, address: str) -> None:
        """After too many wrong guesses even a right one is refused, or guessing would go on."""
        if not self._guesses.has_some(address, self._clock.seconds()):
            raise Refused("too-many-guesses")

    def count_wrong_guess(self, address: str) -> None:
        self._guesses.spend(address, self._clock.seconds())

    def count_new_profile(self, address: str) -> None:
        """Each takes room on the disk, which programs on this machine could fill anyway."""
        local = ip_address(address).is_loopback
        if not local and not self._new_profiles.spend(address, self._clock.seconds()):
            raise Refused("too-many-profiles")

    def allow_chat(self, profile: int) -> None:
        if not self._chat.has_some(profile, self._clock.seconds()):
            raise Refused("chat-too-fast")

    def count_chat(self, profile: int) -> None:
        self._chat.spend(profile, self._clock.seconds())

    def check_password(
        self, address: str, given: str, wanted_digest: str, whose: Literal["server", "table"]
    ) -> None:
        if not wanted_digest:
            return
        if not given.strip():
            raise Refused("needs-password", whose)
        self.allow_guess(address)
        if not is_password(given, wanted_digest):
            self.count_wrong_guess(address)
            raise Refused("wrong-password", whose)

    def tidy(self) -> None:
        for budgets in (self._guesses, self._new_profiles, self._chat):
            budgets.forget_the_refilled(self._clock.seconds())
