"""One connection, as the rest of the server knows it."""

from president.engine.errors import Mistake
from president.protocol import replies, requests
from president.protocol.framing import frame
from president.server.limits import Budget, Refused
from president.server.runtime.outbox import Outbox, Peer
from president.server.tables.member import Member
from president.server.tables.room import Room

_PING = frame(replies.Ping())


class Caller(Peer):
    """`net.session.Session` adds the conversation, and a carrier the bytes."""

    def __init__(self, outbox: Outbox, address: str, budget: Budget) -> None:
        self.unsent, self.is_person = [], True
        self.moved_at, self.is_unanswered = float("-inf"), False
        self.address = address
        self.budget = budget
        self.profile = 0  # 0 until the hello.
        self.device = 0
        self.ssh_key = ""  # Proved to the gateway. It stands for a secret.
        self.name = ""
        self.automation = requests.Automate()
        self.room: Room | None = None
        self.member: Member | None = None
        self.ending = False
        self._outbox = outbox

    def place(self) -> tuple[Room, Member]:
        if not (self.room and self.member):
            raise Refused("no-table")
        return self.room, self.member

    def send(self, message: replies.Reply) -> None:
        self._outbox.send(self, frame(message))

    def ping(self) -> None:
        """It tells of nothing, so it need not wait for the disk."""
        if not self.ending:
            self.transmit([_PING])

    def end(self, why: Mistake, about: str = "") -> None:
        """Says why, and hangs up once that is sent."""
        raise NotImplementedError

    def tick(self) -> None:
        """Called once a second."""
        raise NotImplementedError

    def hang_up(self, why: Mistake) -> None:
        """The same at once, for when the outbox has stopped."""
        raise NotImplementedError
