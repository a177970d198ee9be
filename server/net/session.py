"""One connection, whatever carries it: the hello, the limits, and the heartbeat."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from twisted.internet.interfaces import IPushProducer
from zope.interface import implementer

from president.engine.errors import Illegal, Mistake
from president.protocol import VERSION, replies, requests
from president.protocol.framing import Malformed, frame, tag_of
from president.server import seating
from president.server.handlers import HANDLERS, hello
from president.server.limits import Budget, Refused
from president.server.outbox import Peer

if TYPE_CHECKING:
    from president.server.member import Member
    from president.server.server import Server
    from president.server.table import Table

_QUIET_BEFORE_PING = 5
_LINGER_SECONDS = 2
_PING = frame(replies.Ping())
_NO_AUTOMATION = requests.Automate()


@implementer(IPushProducer)
class Session(Peer):
    """A carrier calls `opened`, `receive` and `closed`, and provides the three methods below.

    It also registers the session as its transport's streaming producer.
    """

    def write(self, frames: list[bytes]) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Closes once all that was written is sent."""
        raise NotImplementedError

    def abort(self) -> None:
        raise NotImplementedError

    def __init__(self, server: Server, address: str) -> None:
        self.server = server
        self.address = address
        self.unsent, self.sent_at = [], float("-inf")
        self.profile = 0  # 0 until the hello.
        self.device = 0
        self.name = ""
        self.bot = False
        self.table: Table | None = None
        self.member: Member | None = None
        self.automation = _NO_AUTOMATION
        limits = server.limits
        self.budget = Budget(limits.requests_per_second, limits.request_burst, self._now())
        self.ending = False
        self.busy = False  # Whether a worker thread is on something for this session.
        self.pinged = False  # And not heard from since.
        self._admitted = False
        self._quiet = 0  # Seconds since the last message.
        self._backlog: int | None = None  # Bytes written since the peer stopped reading.

    def opened(self) -> None:
        server = self.server
        server.sessions[self] = None
        try:
            server.admission.enter(self.address)
        except Refused as refusal:
            self.end("refused", refusal.code, str(refusal))
            return
        self._admitted = True
        guarded = bool(server.password_digest)
        self.send(replies.Greeting(VERSION, server.id, server.name, guarded, server.fingerprint))

    def closed(self) -> None:
        self.ending = True
        self.server.sessions.pop(self, None)
        if self._admitted:
            self._admitted = False
            self.server.admission.leave(self.address)
        self.step_away()

    def step_away(self) -> None:
        table, member = self.table, self.member
        if table and member:
            table.guarded(lambda: seating.drop(table, member))

    def send(self, message: replies.Reply) -> None:
        self.server.outbox.send(self, frame(message))

    def receive(self, request: requests.Request) -> None:
        if self.ending:
            return
        self._quiet = 0
        self.pinged = False
        table = self.table
        try:
            # The move that a table waits for takes the short way, and is never rationed.
            if type(request) is requests.Play and table and table.game and self.member:
                if not table.game.answer(self.member, request.seq, request.move):
                    self.charge()
            else:
                self._handle(request)
        except Mistake as mistake:
            self._refuse(request, mistake)
        except Exception:
            self.server.report_fault()
            self._admit_fault(request)
            if table and type(request) in (requests.Play, requests.Choose):
                table.hold_for_fault()

    def receive_malformed(self, malformed: Malformed) -> None:
        self.end("malformed", malformed.code, str(malformed))

    def _handle(self, request: requests.Request) -> None:
        if isinstance(request, requests.Hello) == bool(self.profile):
            self.end("malformed", "bad-order", "Send hello first, and only once.")
        elif isinstance(request, requests.Hello):
            hello(self, request)
        else:
            handler, cost = HANDLERS[type(request)]
            self.charge(cost)
            if not self.ending and (reply := handler(self, request)):
                self.send(reply)

    def _refuse(self, request: requests.Request, mistake: Mistake) -> None:
        kind: Literal["illegal", "refused"] = (
            "illegal" if isinstance(mistake, Illegal) else "refused"
        )
        if self.profile:
            self.send(replies.Error(kind, mistake.code, str(mistake), tag_of(request)))
            self.charge()
        else:
            self.end(kind, mistake.code, str(mistake), tag_of(request))

    def _admit_fault(self, request: requests.Request) -> None:
        message = "The server hit a fault; nothing is lost."
        self.send(replies.Error("refused", "server-fault", message, tag_of(request)))

    def charge(self, cost: float = 1) -> None:
        if not self.budget.spend(self._now(), cost):
            self.end("refused", "too-fast", "Too many requests; slow down and connect again.")

    def answer_in_background(
        self, request: requests.Request, work: Callable[[], replies.Reply]
    ) -> None:
        """One at a time, so that nobody can fill the workers' queue."""
        if self.busy:
            raise Refused("busy", "Wait for the answer to your last request.")
        self.busy = True

        def guard(deliver: Callable[[], None]) -> None:
            self.busy = False
            if not self.server.survives(deliver):
                self._admit_fault(request)

        self.server.in_background(work, self.send, guard)

    def end(
        self,
        kind: Literal["malformed", "illegal", "refused"],
        code: str,
        message: str,
        about: str = "",
    ) -> None:
        """Says why, and hangs up once that is sent."""
        if not self.ending:
            self.ending, self._quiet = True, 0
            self.step_away()
            self.send(replies.Error(kind, code, message, about, fatal=True))

    def transmit(self, frames: list[bytes]) -> None:
        if self._backlog is not None:
            self._backlog += sum(map(len, frames))
            if self._backlog > self.server.limits.backlog_bytes:
                self.ending = True
                self.abort()
                return
        if self.ending and self not in self.server.sessions:
            return
        self.write(frames)
        if self.ending:
            self.close()

    def tick(self) -> None:
        """Called once a second."""
        self._quiet = quiet = self._quiet + 1
        limits = self.server.limits
        if self.ending:
            if quiet > _LINGER_SECONDS:
                self.abort()  # A peer that does not read would never let a polite close finish.
        elif not self.profile:
            if quiet > limits.hello_seconds:
                self.end("refused", "no-hello", f"Say hello within {limits.hello_seconds} seconds.")
        elif quiet > limits.silence_seconds:
            self.end("refused", "silent", "Nothing was heard from you for too long.")
        elif quiet % _QUIET_BEFORE_PING == 0:
            self.ping()

    def ping(self) -> None:
        self.pinged = True
        self.server.outbox.send(self, _PING)

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        pass

    def _now(self) -> float:
        return self.server.clock.seconds()
