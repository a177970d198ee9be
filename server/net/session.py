"""One connection: its frames, the hello, the limits, and the heartbeat."""

import logging
from collections import deque
from functools import partial
from ipaddress import ip_address
from typing import Any, Literal

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IPushProducer
from twisted.internet.protocol import Protocol
from twisted.python.failure import Failure
from zope.interface import implementer

from president.engine.errors import Illegal, Mistake
from president.protocol import OLDEST_VERSION, replies, requests
from president.protocol.framing import (
    LARGEST_REQUEST,
    FrameReader,
    Malformed,
    frame,
    read_request,
    tag_of,
)
from president.server.handlers import HANDLERS
from president.server.limits import Budget, Refused
from president.server.net.wire import Wire
from president.server.runtime.workers import log_fault
from president.server.server import Server
from president.server.tables.commands import COMMANDS, Dropped
from president.server.tables.member import Member
from president.server.tables.room import Room

log = logging.getLogger(__name__)

_QUIET_BEFORE_PING = 5
_LINGER_SECONDS = 2
_MOST_SLOW_REQUESTS = 3  # Under way at once, so that nobody can fill the workers' queue.
_PING = frame(replies.Ping())
_OWNERS = {kind for kind, command in COMMANDS.items() if command.needs == "owner"}
_CHAT = {kind for kind, command in COMMANDS.items() if command.is_chat}


@implementer(IPushProducer)
class Session(Protocol):
    """A `Caller`. For another framing, override `dataReceived`, `write` and `close`."""

    transport: Any

    def __init__(self, server: Server, address: str) -> None:
        limits, now = server.limits, server.clock.seconds()
        self.server = server
        self.address = address
        self.budget = Budget(limits.requests_per_second, limits.request_burst, now)
        self.ending = False
        self.profile = self.device = self.version = 0  # Until the hello.
        self.name = ""
        self.is_person, self.is_owner = True, False
        self.is_vouched_private = False  # By a proxy, which took it over HTTPS.
        self.ssh_key = ""  # Proved to the gateway. It stands for a secret.
        self.automation = requests.Automate()
        self.room: Room | None = None
        self.member: Member | None = None
        self.unsent: list[bytes] = []
        self.moved_at, self.is_unanswered = float("-inf"), False
        self._reader = FrameReader(LARGEST_REQUEST)
        self._admitted = False
        self._quiet = 0  # Seconds since the last message.
        self._backlog: int | None = None  # Bytes written since the peer stopped reading.
        # Requests are taken in order, so these wait while one waits for the disk.
        self._waiting: deque[requests.Request] | None = None
        self._slow_requests = 0
        self._goodbye = b""

    @property
    def is_local(self) -> bool:
        is_wire = isinstance(self.transport, Wire)
        own = self.transport.getHost().host if is_wire else None
        return self.address == own or ip_address(self.address).is_loopback

    @property
    def is_overheard(self) -> bool:
        is_plain = isinstance(self.transport, Wire) and not self.transport.is_encrypted
        return is_plain and not (self.is_local or self.is_vouched_private)

    def dataReceived(self, data: bytes) -> None:
        if self.ending:
            return
        try:
            for body in self._reader.feed(data):
                self.receive(read_request(body))
        except Malformed as malformed:
            self.receive_malformed(malformed)

    def write(self, frames: list[bytes]) -> None:
        self.transport.write(b"".join(frames))

    def close(self) -> None:
        """Once all that was written is sent."""
        self.transport.loseConnection()

    def connectionMade(self) -> None:
        self.transport.registerProducer(self, True)
        server = self.server
        server.sessions[self] = None
        try:
            server.admission.enter(self.address)
        except Refused as refusal:
            self.hang_up(refusal)
            return
        self._admitted = True
        guarded = bool(server.password_digest)
        greeting = replies.Greeting(
            OLDEST_VERSION, server.id, server.name, guarded, server.fingerprint
        )
        self.transmit([frame(greeting)])

    def connectionLost(self, reason: object = None) -> None:
        self.ending = True
        self.server.sessions.pop(self, None)
        if self._admitted:
            self._admitted = False
            self.server.admission.leave(self.address)
            if self.profile:
                log.info("%r (#%d) left", self.name, self.profile)
        self._drop_from_room()

    def _drop_from_room(self) -> None:
        if self.room and self.member:
            self.server.rooms.react(self.room, Dropped(self.member))

    def receive(self, request: requests.Request) -> None:
        if self.ending:
            return
        self._quiet = 0
        if self._waiting is not None:
            self._waiting.append(request)
            if len(self._waiting) > self.server.limits.request_burst:
                self.end(Refused("too-fast"))
            return
        kind = type(request)
        try:
            if (kind is requests.Hello) == bool(self.profile) and kind is not requests.Administer:
                self.receive_malformed(Malformed("bad-order", "Send hello first, and only once."))
            elif kind in HANDLERS:
                self._start_handler(request)
            elif kind in _CHAT:
                self._chat(request)
            elif not (self.room and self.member):
                raise Refused("no-table")
            elif not self.server.rooms.obey(self.room, self.member, request):
                self.charge()  # What a table was waiting for is never rationed.
                if kind in _OWNERS:
                    log.info("%r (#%d) at %s: %r", self.name, self.profile, self.address, request)
        except Exception as error:
            self._fail(request, error)

    def receive_malformed(self, malformed: Malformed) -> None:
        self._end_with(replies.Error("malformed", malformed.code, str(malformed), fatal=True))

    def _chat(self, request: requests.Request) -> None:
        """The ration is the profile's, so that connecting again does not renew it."""
        self.server.admission.allow_chat(self.profile)
        self.server.rooms.obey(*self.place(), request)
        self.server.admission.count_chat(self.profile)
        self.charge()

    def place(self) -> tuple[Room, Member]:
        if not (self.room and self.member):
            raise Refused("no-table")
        return self.room, self.member

    def _start_handler(self, request: requests.Request) -> None:
        handler = HANDLERS[type(request)]
        self.charge(handler.cost)
        if self.ending:
            return
        if not handler.is_slow:
            self._waiting = deque()
        elif self._slow_requests == _MOST_SLOW_REQUESTS:
            raise Refused("busy")
        else:
            self._slow_requests += 1
        answering = Deferred.fromCoroutine(handler.answer(self.server, self, request))
        answering.addBoth(partial(self._finish_handler, request, handler.is_slow))

    def _finish_handler(
        self, request: requests.Request, is_slow: bool, outcome: replies.Reply | Failure | None
    ) -> None:
        if isinstance(outcome, Failure):
            assert outcome.value
            self._fail(request, outcome.value)
        elif outcome:
            self.send(outcome)
        if is_slow:
            self._slow_requests -= 1
            return
        self._quiet = 0  # It was the server that kept quiet.
        waiting, self._waiting = self._waiting or deque(), None
        while waiting and self._waiting is None:
            self.receive(waiting.popleft())
        if self._waiting is not None:
            self._waiting += waiting

    def _fail(self, request: requests.Request, error: BaseException) -> None:
        if not isinstance(error, Mistake):
            log_fault(error)
            error = Refused("server-fault")
        if self.profile:
            self.send(_error(error, tag_of(request), fatal=False))
            self.charge()
        else:
            self.end(error, tag_of(request))

    def charge(self, cost: float = 1) -> None:
        if not self.budget.spend(self.server.clock.seconds(), cost):
            self.end(Refused("too-fast"))

    def end(self, why: Mistake, about: str = "") -> None:
        self._end_with(_error(why, about, fatal=True))

    def _end_with(self, error: replies.Error) -> None:
        if not self.ending:
            self.ending, self._quiet = True, 0
            self._drop_from_room()
            self._goodbye = frame(error)
            self.server.outbox.send(self, self._goodbye)

    def hang_up(self, why: Mistake) -> None:
        if not self.ending:
            self.ending, self._goodbye = True, frame(_error(why, "", fatal=True))
            self.transmit([self._goodbye])

    def send(self, message: replies.Reply) -> None:
        if not self.ending:  # Nothing may follow the goodbye.
            self.server.outbox.send(self, frame(message))

    def ping(self) -> None:
        """It tells of nothing, so it need not wait for the disk."""
        if not self.ending:
            self.transmit([_PING])

    def transmit(self, frames: list[bytes]) -> None:
        if self._backlog is not None:
            self._backlog += sum(map(len, frames))
            if self._backlog > self.server.limits.backlog_bytes:
                self.ending = True
                self.transport.abortConnection()
                return
        if self.ending and self not in self.server.sessions:
            return
        self.write(frames)
        if frames[-1] is self._goodbye:
            self.close()

    def tick(self) -> None:
        self._quiet = quiet = self._quiet + 1
        limits = self.server.limits
        if self.ending:
            if quiet > _LINGER_SECONDS:
                # A peer that does not read would never let a polite close finish.
                self.transport.abortConnection()
        elif not self.profile:
            if quiet > limits.hello_seconds and self._waiting is None:
                self.end(Refused("no-hello", seconds=limits.hello_seconds))
        elif quiet > limits.silence_seconds:
            self.end(Refused("silent"))
        elif quiet % _QUIET_BEFORE_PING == 0:
            self.ping()

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        pass


def _error(why: Mistake, about: str, fatal: bool) -> replies.Error:
    kind: Literal["illegal", "refused"] = "illegal" if isinstance(why, Illegal) else "refused"
    return replies.Error(kind, why.code, str(why), about, fatal, why.phrase)
