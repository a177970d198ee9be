"""One guest's stay: the terminal client, handed nothing of the host's."""

import asyncio
import logging
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from hashlib import sha256

import msgspec
from asyncssh import SSHServerProcess
from prompt_toolkit.utils import is_dumb_terminal

from president.client.identity import Identity
from president.client.preferences import Preferences
from president.client.ssh.link import Link, LinkedConnection
from president.client.ssh.terminal import terminal_of
from president.client.terminal.app import App
from president.client.terminal.kit.text import explained
from president.client.terminal.pages.guest_home import Arrival, stay
from president.engine.errors import Mistake
from president.protocol import gateway
from president.protocol.location import ServerLocation
from president.protocol.text import CODE_LETTERS
from president.words import _, preferred_language, speak, speaking
from president.words.choice import LOCALE_NAMES, locale_languages, nearest_language

log = logging.getLogger(__name__)

ENVIRONMENT = (*LOCALE_NAMES, "PRESIDENT_LANG", "COLORTERM", "NO_COLOR")

_TICKET_LETTERS = CODE_LETTERS.lower()
_TICKET_LENGTH = 12
_TICKET = re.compile(f"guest-[{_TICKET_LETTERS}]{{{_TICKET_LENGTH}}}")
_SAVING_SECONDS = 0.5
_FAILED, _USERS_MISTAKE = 1, 2


class _GuestPreferences(Preferences, dict=True):
    """The server keeps them, with the guest's device."""

    @property
    def player_name(self) -> str:
        return self.name or _("Guest")

    def save(self) -> None:
        vars(self)["on_save"]()


class _GuestIdentity(Identity):
    """It has no secret: the server knows it by its key."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences.player_name)
        self.device = "ssh"
        self._preferences = preferences

    def rename(self, name: str, key: str) -> None:
        self.name = self._preferences.name = name
        self._preferences.save()


def _language_for(environment: Mapping[str, str], setting: str) -> str:
    """One whose ssh says nothing of it, as on Windows, most likely reads the host's."""
    usual = locale_languages(environment) or [preferred_language()]
    return nearest_language(environment.get("PRESIDENT_LANG", ""), setting, *usual)


class Guest:
    def __init__(
        self, link: Link, number: int, where: ServerLocation, login: str, signed_key: str
    ) -> None:
        """One with no key is given a ticket: a login name that stands for a key."""
        self._link = link
        self._number = number
        ticket, login = (login, "") if _TICKET.fullmatch(login) else ("", login)
        if not (signed_key or ticket):
            letters = (secrets.choice(_TICKET_LETTERS) for _at in range(_TICKET_LENGTH))
            ticket = "guest-" + "".join(letters)
        self._key = f"ticket:{sha256(ticket.encode()).hexdigest()}" if ticket else signed_key
        self._arrival = Arrival(login, where, ticket and where.ssh_command(ticket))
        self._saving: asyncio.TimerHandle | None = None

    async def attend(self, process: SSHServerProcess[str]) -> None:
        """Until the guest quits, or this is cancelled. A fault ends this guest's stay alone."""
        language_for = partial(_language_for, process.env)
        with speaking(language_for("")):
            status, goodbye = _FAILED, ""
            try:
                await self._play(process, language_for)
                status = 0
            except Mistake as mistake:
                status, goodbye = _USERS_MISTAKE, explained(mistake)
            except Exception:
                log.exception("a guest's client failed")
                goodbye = _("Something went wrong. Your seat is kept; connect again.")
            finally:
                if not self._link.is_up:
                    goodbye = _("The server was stopped; your match is saved.")
                _say(process, goodbye)
                if status != _USERS_MISTAKE:
                    _say(process, self._arrival.reminder)
                process.exit(status)

    async def _play(
        self, process: SSHServerProcess[str], language_for: Callable[[str], str]
    ) -> None:
        if process.command is not None or process.subsystem is not None:
            command = self._arrival.where.ssh_command()
            raise Mistake(_("There is only the game here; type {command}", command=command))
        if process.term_type and is_dumb_terminal(process.term_type):
            raise Mistake(_("This terminal cannot draw a screen; add -T to play line by line."))
        preferences = await self._preferences()
        speak(language_for(preferences.language))

        def connect(password: str) -> LinkedConnection:
            identity = _GuestIdentity(preferences)
            return LinkedConnection(self._link, self._number, self._key, identity, password)

        with terminal_of(process, process.env) as ui:
            app = App(ui, preferences, language_for, connect)
            try:
                await ui.run(stay(app, self._arrival))
            finally:
                if self._saving:
                    self._save(preferences)

    async def _preferences(self) -> Preferences:
        stored = await self._link.ask(gateway.GetSettings(self._number, self._key))
        preferences = _GuestPreferences()
        with suppress(msgspec.DecodeError, Mistake):  # A new guest has none.
            preferences = msgspec.json.decode(stored, type=_GuestPreferences)
        vars(preferences)["on_save"] = partial(self._save_soon, preferences)
        return preferences

    def _save_soon(self, preferences: Preferences) -> None:
        """A key that is held down must not keep the server's disk busy."""
        later = asyncio.get_running_loop().call_later
        self._saving = self._saving or later(_SAVING_SECONDS, self._save, preferences)

    def _save(self, preferences: Preferences) -> None:
        assert self._saving
        self._saving.cancel()
        self._saving = None
        self._link.send(gateway.KeepSettings(self._key, msgspec.json.encode(preferences).decode()))


def _say(process: SSHServerProcess[str], line: str) -> None:
    """A terminal has one stream, or the line could land in the middle of its last frame."""
    with suppress(BrokenPipeError):
        if line and process.term_type is None:
            process.stderr.write(f"{line}\n")
        elif line:
            process.stdout.write(f"{line}\r\n")
