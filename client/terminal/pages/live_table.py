"""The table, while a match is played at it."""

from contextlib import suppress
from functools import cache, partial
from string import ascii_lowercase

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import Prompt, confirm, help_command
from president.client.terminal.kit.screen import Command, Screen, typed_words
from president.client.terminal.kit.text import Line, Text, wrap_all
from president.client.terminal.pages.chat import chat_commands, said_in_line
from president.client.terminal.pages.host_controls import host_commands
from president.client.terminal.pages.live_scene import (
    decree,
    draw_status,
    remarks,
    scene_of,
    situation,
    status_lines,
)
from president.client.terminal.pages.look_ups import look_ups
from president.client.terminal.pages.night import night_commands
from president.client.terminal.pages.primer import HouseRuleNote, fitted_primer, primer_lines
from president.client.terminal.pages.replay import show_match
from president.client.terminal.pages.room import show_room
from president.client.terminal.pages.settings import remember
from president.client.terminal.pages.table_menu import leave, show_table_menu
from president.client.terminal.pages.turn import MainAction, Turn
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.controls import draw_prompt
from president.client.terminal.table.layout import draw_table
from president.client.terminal.table.prompts import briefing, counts_line, hand_line, pile_line
from president.client.terminal.table.scene import Scene
from president.client.terminal.table_session import TableSession
from president.engine.actions import LastRound
from president.engine.errors import Mistake
from president.engine.vocabulary import from_own_language
from president.protocol import replies, requests
from president.protocol.text import harmless
from president.words import _, language

_SPARE_KEYS = "imgy"


@cache
def _card_letters(code: str) -> set[str]:
    return {letter for letter in ascii_lowercase if from_own_language(letter) != letter}


class LiveTable(Screen[None]):
    def __init__(self, session: TableSession, chooser: Chooser) -> None:
        super().__init__()
        self._session = session
        self._chooser = chooser
        self._turn = Turn(session, chooser, self.onward)
        self._mirror = session.mirror
        self._ui = session.app.ui
        self._house_rule = HouseRuleNote(session.app)
        for line in primer_lines(chooser.view.rules) if self._is_latecomer else ():
            self._ui.announce(line)

    @property
    def _is_latecomer(self) -> bool:
        me = self._mirror.me
        return self._chooser.view.me is None and bool(me and me.prospect)

    def follow(self) -> None:
        """Called whenever the server has spoken."""
        session, view = self._session, self._chooser.view
        self._house_rule.follow(view)
        match = session.table.match_id
        if session.table.settings.solo and match and match not in session.accuracies:
            session.accuracies[match] = None
            self._ui.in_background(self._fetch_accuracy(match, view.me or 0))

    async def _fetch_accuracy(self, match: int, player: int) -> None:
        session, asking = self._session, requests.GetReview(match, player)
        with suppress(Mistake):  # Nobody asked for it, so nobody need hear of a lost connection.
            review = await session.app.ask(session.connection, asking, replies.Review)
            session.accuracies[match] = review.accuracy

    def onward(self) -> MainAction | None:
        is_over = self._session.table.daily and self._chooser.view.ending
        return MainAction(_("The day’s results"), self._leave) if is_over else None

    # Keys

    def commands(self) -> list[Command]:
        session, view, chat = self._session, self._chooser.view, chat_commands(self._session)
        menu = partial(show_table_menu, session, partial(show_room, session), self._leave)
        title, scored = session.table.settings.rules_title, self._mirror.scored
        typing = (
            _("Type a move and press Enter: 77, 7 7, 10, kk, 7h 7s, * for a joker, p to pass."),
            _("In a run, type a joker where it stands: 5h * 7h."),
            "",
        )
        commands = [
            *self._playing_commands(),
            Command("enter", self._turn.enter, "", _("Do what the gold button says")),
            *host_commands(session),
            *night_commands(session),
            *self._ending_commands(),
            *chat[:1],
            *look_ups(self._ui, lambda: self._chooser.view, lambda: session.log, title, scored),
            *chat[1:],
            *self._spoken_commands(),
            Command("c-q", self._leave, "", _("Leave the table"), "quit"),
            help_command(self._ui, self.commands, *typing),
            Command("escape", menu, _("Menu"), _("The menu, once no card is picked"), "menu"),
        ]
        if view.ending:
            return commands
        # Where a key is a card's letter, as r is a king in French, the card has it.
        spare = iter(_SPARE_KEYS)
        taken = _card_letters(language())
        return [it._replace(key=next(spare)) if it.key in taken else it for it in commands]

    def _playing_commands(self) -> list[Command]:
        chooser, view, session = self._chooser, self._chooser.view, self._session
        if view.me not in view.seating or view.ending:
            return []
        holding = chooser.takes_input and not chooser.options
        moving, picking = _("Move along the hand"), _("Pick a card, or put it back (or click it)")
        cycling, clearing = (
            _("Step through the legal plays"),
            _("Put back what you picked or typed"),
        )
        move = _("cursor|Move") * chooser.takes_input
        commands = [
            Command("left", partial(chooser.move_cursor, -1), "", moving),
            Command("right", partial(chooser.move_cursor, 1), move, moving),
            Command(" ", chooser.toggle_at_cursor, _("Pick") * holding, picking),
            Command("up", chooser.toggle_at_cursor, "", picking),
            Command("down", chooser.clear, "", clearing),
            Command("c-u", chooser.clear, "", clearing),
            Command("tab", partial(chooser.cycle, 1), _("Suggest") * holding, cycling),
            Command("s-tab", partial(chooser.cycle, -1), "", cycling),
            Command("backspace", chooser.rub_out),
            Command("o", self._sort, "", _("Sort your hand by rank or by suit"), "sort"),
        ]
        if self._mirror.offers.hints:
            coach = _("Ask the coach")
            commands.append(Command("h", self._turn.hint, _("Hint") * holding, coach, "hint"))
        if session.may(requests.Choose(0, LastRound())):
            commands.append(
                Command("c", self._call, _("Last round"), _("Call the last round"), "last")
            )
        if session.offered(requests.Proclaim):
            label = _("Write a rule") * (view.phase != "play")
            help = _("Write a rule for the next round")
            commands.insert(0, Command("!", self._proclaim, label, help, "rule"))
        return commands

    def _ending_commands(self) -> list[Command]:
        if not self._chooser.view.ending:
            return []
        session = self._session
        commands = [
            Command("enter", self._turn.enter, word="results" if session.table.daily else "again")
        ]
        if session.table.match_id is not None:
            help = _("Replay it, with the coach's review")
            commands.append(Command("v", self._review, _("Review"), help, "review"))
        commands.append(Command("q", self._leave, _("Leave"), _("Leave the table")))
        if session.may(shuffle := requests.Start(shuffle=True)):
            shuffled = partial(session.change_table, shuffle)
            again = partial(session.change_table, requests.Start())
            now = _("Start now") * (not session.table.settings.solo)
            commands += [
                Command("n", again, now, _("Start the rematch without waiting"), "start"),
                Command("x", shuffled, _("Shuffled rematch"), _("Again, in new seats"), "shuffle"),
            ]
        return commands

    def _spoken_commands(self) -> list[Command]:
        """What others can see at a glance."""
        view, by_suit = self._chooser.view, self._session.app.preferences.sort_by_suit
        if not self._ui.plain:
            return []
        facts = {
            "hand": (hand_line(view, by_suit), _("Your cards")),
            "pile": (pile_line(view), _("The play to beat")),
            "counts": (counts_line(view), _("How many cards the others hold")),
        }
        return [
            Command("", partial(self._ui.announce, line), "", help, word)
            for word, (line, help) in facts.items()
        ]

    def press(self, key: str) -> object:
        chooser, celebrating = self._chooser, self._turn.is_celebrating
        self._turn.skip()
        if key != "enter":
            self._turn.arm()
        # A key that was meant for a move must not leave, or start a rematch.
        if celebrating and (key in ("enter", "escape") or chooser.view.ending):
            return None
        if key == "q" and chooser.view.ending and self._turn.seconds_unready():
            return None  # The second of a pair of queens.
        if key == "escape" and (chooser.typed or chooser.picked):
            chooser.clear()
        elif len(key) == 1 and key not in "?/" and (chooser.typed or not self.command_for(key)):
            self.paste(key)
        else:
            return super().press(key)
        return None

    def paste(self, text: str) -> None:
        if self._chooser.takes_input:
            self._chooser.type(harmless(text) or " ")

    # Actions

    def _sort(self) -> None:
        app = self._session.app
        remember(app, "sort_by_suit", not app.preferences.sort_by_suit)
        self._session.arrange_hand()
        self._ui.announce(hand_line(self._chooser.view, app.preferences.sort_by_suit))

    async def _proclaim(self) -> None:
        text = _("The table sees it for the next round. The game does not enforce it.")
        if rule := await self._ui.show(Prompt(_("Write a rule"), text, str.strip)):
            await self._session.change_table(requests.Proclaim(rule))

    async def _call(self) -> None:
        text = _("The next round to be dealt will end the match.")
        if await confirm(self._ui, _("Call the last round"), text, _("Call it")):
            self._session.send(requests.Choose(0, LastRound()))

    async def _leave(self) -> None:
        await leave(self._session, self.close)

    async def _review(self) -> None:
        assert self._session.table.match_id is not None
        await self.review(self._session.table.match_id)

    async def review(self, match: int) -> bool:
        """Whether the user has gone on to try a position again."""
        session, me = self._session, self._chooser.view.me
        retry = await show_match(session.app, session.connection, match, me, review=True)
        text = _("To try that position again, you leave this table.")
        if retry and (
            session.table.settings.solo
            or await confirm(self._ui, _("Leave the table?"), text, _("Leave"), _("Stay"))
        ):
            await session.move_to(retry)
            return True
        return False

    def notes(self, area: Area, scene: Scene) -> list[Line]:
        """What is explained between the table and the status line."""
        if self._is_latecomer and not scene.shows_scores:
            return fitted_primer(scene.view.rules, area.width - 2, area.height * 2 // 5)
        return wrap_all(filter(None, [self._house_rule.text]), area.width - 2)[: area.height // 6]

    def draw(self, area: Area) -> None:
        scene = scene_of(self._session, self._chooser, area.canvas.now)
        status = status_lines(self._session, scene, area.width)[: 2 + area.height // 8]
        notes = self.notes(area, scene)
        below = draw_table(area, scene, len(notes) + len(status) + 1)
        explaining, controls = below.split_y(len(notes))
        explaining.filled("chosen").inset(1).write(notes)
        draw_status(controls.split_y(-1)[0], self._session, scene, status)
        if seconds := self._turn.seconds_unready():
            area.redraw_in(seconds)
        draw_prompt(controls, self._chooser, self._turn.buttons())

    # Plain mode

    def recite(self) -> list[Text]:
        session, view, (label, run) = self._session, self._chooser.view, self._turn.main_action()
        self._turn.seconds_unready()
        if view.decision and not session.table.paused:
            by_suit = session.app.preferences.sort_by_suit
            return briefing(view, view.decision, by_suit) if session.must_act else []
        said = [decree(session), *remarks(session, view), situation(session, view)]
        if view.ending:
            words = typed_words([*self._ending_commands(), Command("", self._leave, word="quit")])
            said.append(_("Type {words}.", words=words))
        elif run:
            said.append(_("Press Enter: {action}.", action=label))
        return [line for line in said if line]

    def is_ready_for(self, line: str) -> bool:
        """A move that has come down a pipe does not wait at the scores."""
        view, named = self._chooser.view, self.command_named(line)
        if view.decision:
            return self._session.must_act  # If not, the last line's answer is still on its way.
        if view.ending or line.startswith("/") or (named and named.word != "hint"):
            return True
        if view.phase == "between" and self._mirror.me and not self._mirror.me.ready:
            if not line:
                return True
            self._session.connection.send(requests.Ready())
        return False

    def answer(self, line: str) -> object:
        chooser = self._chooser
        if said_in_line(self._session, line):
            return None
        if self.command_named(line) or (line and chooser.view.ending):
            return super().answer(line)
        if line:
            chooser.clear()
            chooser.type(line)
            intent = chooser.intent()
            if not intent.actions:
                chooser.clear()
                raise Mistake(intent.problem)
        if self._turn.seconds_unready():
            raise Mistake(_("The table has just moved on, so nothing was done."))
        return self._turn.enter()
