"""An owner's screen, and the two acts that anyone can do to their own profile."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup, Prompt, choose, confirm, read
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.text import Line, Text, columns
from president.client.terminal.pages.files import write_file
from president.protocol import club, replies, requests
from president.protocol.club import Visitor
from president.protocol.text import checked_line, checked_name
from president.words import _, say


async def administer(app: App, connection: Connection, act: club.Act) -> replies.Administered:
    """Puts any question of the server's to the user, and says what was done."""
    answer = await app.request(connection, requests.Administer(act), replies.Administered)
    if answer.asks:
        question = say(answer.phrase, answer.message)
        if not await confirm(app.ui, _("Are you sure?"), question, _("Go ahead"), _("Cancel")):
            return answer
        answer = await app.request(connection, requests.Administer(act, True), replies.Administered)
    if answer.message and not answer.file:
        app.ui.notify(say(answer.phrase, answer.message))
    return answer


async def download(app: App, connection: Connection, name: str = "") -> None:
    title = _("Download the profile")
    text = (await administer(app, connection, club.ExportPerson(name))).file
    if app.disk:
        await write_file(app.ui, app.disk, title, "president-profile.json", text)
    else:
        await read(app.ui, title, text.splitlines())


def _tags(it: Visitor) -> str:
    tags = it.owner and _("tag|owner"), it.banned and _("tag|banned"), it.bot and _("tag|bot")
    return ", ".join(tag for tag in tags if tag)


def visitor_lines(people: Sequence[Visitor]) -> list[Line]:
    rows: list[list[Text]] = [
        [f"#{it.person}", it.name, it.address, it.table, _tags(it)] for it in people
    ]
    return columns(rows, left=5) if rows else [[("", _("Nobody is connected."))]]


class OwnerPage(Menu[None]):
    aside_share = 0

    def __init__(self, app: App, connection: Connection) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._do = partial(administer, app, connection)
        self._connected: tuple[Visitor, ...] = ()
        self.title = _("Owner of {server}", server=connection.mirror.server_name)

    async def load(self) -> None:
        self._connected = (await self._do(club.Who())).people

    def items(self) -> list[Item]:
        def item(it: Visitor) -> Item:
            where = "  ".join(filter(None, [_tags(it), it.table, it.address]))
            return Item(it.name, partial(self._manage, it), [("dim", where)])

        return [
            Item(_("Say something to everyone…"), self._announce, key="s"),
            Item(_("Find someone…"), self._find, key="f"),
            Item(_("Close a season…"), self._close_season, key="c"),
            Item(_("Look again"), self.load, key="l"),
            Item(""),
            heading(_("Connected now")),
            *map(item, self._connected),
        ]

    async def _announce(self) -> None:
        prompt = Prompt(
            _("Say something to everyone…"), _("Everyone on this server reads it."), checked_line
        )
        if text := await self._app.ui.show(prompt):
            await self._do(club.Announce(text))

    async def _pick(self, title: str) -> Visitor | None:
        def items() -> list[Item]:
            return [
                Item(it.name, partial(popup.close, it), f"{_tags(it)}  #{it.person}")
                for it in found
            ] or [Item(_("Nobody has that name."), popup.close)]

        prompt = Prompt(title, _("Part of a name, or nothing for the latest seen."), str.strip)
        if (text := await self._app.ui.show(prompt)) is None:
            return None
        found = (await self._do(club.FindPeople(text))).people
        popup: Popup[Visitor] = Popup(title, items)
        return await self._app.ui.show(popup)

    async def _find(self) -> None:
        if person := await self._pick(_("Find someone…")):
            await self._manage(person)

    async def _manage(self, person: Visitor) -> None:
        name = f"#{person.person}"
        owning = partial(self._do, club.SetOwner(name, not person.owner))
        banning = partial(self._do, club.SetBan(name, not person.banned))
        choices: dict[str, Callable[[], Awaitable[object]]] = {
            _("Rename…"): partial(self._rename, person),
            _("Merge into someone else…"): partial(self._merge, person),
            _("Download the profile"): partial(download, self._app, self._connection, name),
            _("Delete the profile"): partial(self._do, club.DeletePerson(name)),
        }
        if not (person.banned or person.bot):
            choices[_("No longer an owner") if person.owner else _("Make an owner")] = owning
        if not person.owner:
            choices[_("Lift the ban") if person.banned else _("Ban")] = banning
        if act := await choose(self._app.ui, person.name, {_("Nothing"): None, **choices}):
            await act()
            if self._connection.mirror.own_profile.owner:
                await self.load()
            else:
                self.close()

    async def _rename(self, person: Visitor) -> None:
        prompt = Prompt(_("Rename…"), _("Also in finished matches."), checked_name, person.name)
        if new := await self._app.ui.show(prompt):
            await self._do(club.RenamePerson(f"#{person.person}", new))

    async def _merge(self, person: Visitor) -> None:
        if into := await self._pick(_("Merge {name} into…", name=person.name)):
            await self._do(club.MergePeople(f"#{person.person}", f"#{into.person}"))

    async def _close_season(self) -> None:
        app, title = self._app, _("Close a season…")
        seasons = (
            await app.request(self._connection, requests.GetSeason(), replies.Season)
        ).info.seasons
        tables = {it.table or _("All other nights"): it.table for it in seasons if not it.id}
        table = (
            await choose(app.ui, title, tables)
            if len(tables) > 1
            else next(iter(tables.values()), "")
        )
        prompt = Prompt(title, _("The name that it is to be remembered by."), str.strip)
        if table is not None and (name := await app.ui.show(prompt)):
            await self._do(club.CloseSeason(name, table))


async def show_owner(app: App, connection: Connection) -> None:
    await (page := OwnerPage(app, connection)).load()
    await app.ui.show(page)
