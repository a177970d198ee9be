"""What all parts of a room share: the time, the settings, and a voice."""

from collections.abc import Sequence
from random import Random

from president.protocol.models import Pause, Settings
from president.protocol.replies import Focus, Reply, Said
from president.server.tables.effects import Effects
from president.server.tables.member import Member, Recipient
from president.words import Arg, english, phrase

_CHAT_KEPT = 20


class Context:
    __slots__ = (
        "chat",
        "effects",
        "everyone",
        "is_unsettled",
        "now",
        "paced",
        "paused",
        "people",
        "random",
        "settings",
    )

    def __init__(self, settings: Settings, random: Random, now: float) -> None:
        self.settings = settings
        self.random = random
        self.now = now
        self.effects = Effects()
        self.chat: list[Said] = []
        self.is_unsettled = False  # What follows has yet to be worked out from the last change.
        self.paused: Pause = ""
        self.paced = False  # A person is looking.
        self.everyone: Sequence[Recipient] = ()
        self.people: Sequence[Recipient] = ()  # Those of them who take part.

    def changed(self, save: bool = True) -> None:
        """Calls for the room to be settled. A command needs no such call: see `aftermath`."""
        self.is_unsettled = True
        self.effects.save |= save

    def wake_by(self, due: float) -> None:
        if due < self.effects.wake_at:
            self.effects.wake_at = due

    def tell(self, member: Member, message: Reply) -> None:
        if member.connection:
            self.effects.messages.append(((member.connection,), message))

    def say(self, said: Said) -> None:
        self.chat = [*self.chat[1 - _CHAT_KEPT :], said]
        self.effects.messages.append((self.everyone, said))

    def notice(self, key: str, **args: Arg) -> None:
        """News of the others, which neither a solo player nor a table of bots has a use for."""
        if not self.settings.solo:
            self.explain(key, **args)

    def explain(self, key: str, **args: Arg) -> None:
        if self.paced:
            notice = phrase(f"notice.{key}", **args)
            self.say(Said(english(notice), phrase=notice))


class Audience:
    """Those who follow one table of a room."""

    __slots__ = ("_context", "members", "recipients", "screens", "table")

    def __init__(self, context: Context, table: int) -> None:
        self._context = context
        self.table = table
        self.members: Sequence[Member] = ()
        self.recipients: Sequence[Recipient] = ()
        self.screens: Sequence[Recipient] = ()

    def gather(self, online: list[Member]) -> None:
        table = self.table
        self.members = [it for it in online if it.table_in_view == table or it.kind == "screen"]
        self.recipients = [it.connection for it in self.members]
        self.screens = [it.connection for it in self.members if it.kind == "screen"]

    def player_of(self, member: Member) -> int | None:
        return member.player if member.table == self.table else None

    def tell(self, message: Reply, recipients: Sequence[Recipient] | None = None) -> None:
        messages = self._context.effects.messages
        if self.screens:  # A screen follows every table, so it must know which this is.
            messages.append((self.screens, Focus(self.table)))
        messages.append((self.recipients if recipients is None else recipients, message))
