"""The table, while a match is played at it."""

from functools import partial

from president.client.terminal.kit.canvas import Area, Handler
from president.client.terminal.kit.dialogs import choose, confirm, help_command
from president.client.terminal.kit.screen import Command, Screen
from president.client.terminal.kit.text import Text, unstyled
from president.client.terminal.pages.chat import chat_commands, said_in_line
from president.client.terminal.pages.history import show_match
from president.client.terminal.pages.live_scene import draw_status, scene_of, situation
from president.client.terminal.pages.reference import look_ups
from president.client.terminal.pages.room import Room
from president.client.terminal.pages.table_menu import leave, show_table_menu
from president.client.terminal.table.chooser import Chooser, described
from president.client.terminal.table.controls import Button, draw_prompt
from president.client.terminal.table.layout import draw_table
from president.client.terminal.table.prompts import (
    VERBS,
    briefing,
)
from president.client.terminal.table_session import TableSession
from president.engine.actions import LastRound
from president.engine.errors import Mistake
from president.engine.moves import PASS
from president.engine.round import RESTING
from president.protocol import replies, requests
from president.protocol.text import harmless

_TYPING_HELP: list[Text] = [
    "Type a move and press Enter: 77, 7 7, 10, kk, 7h 7s, * for a joker, p to pass.",
    "In a run, type a joker where it stands: 5h * 7h.",
    "",
]


class LiveTable(Screen[None]):
    def __init__(self, session: TableSession, chooser: Chooser) -> None:
        super().__init__()
        self._session = session
        self._chooser = chooser
        self._mirror = session.mirror
        self._ui = session.app.ui

    # Keys

    def commands(self) -> list[Command]:
        session, view = self._session, self._chooser.view
        menu = partial(show_table_menu, session, self._show_room, self._leave)
        return [
            *self._playing_commands(),
            *self._ending_commands(),
            *chat_commands(session)[:1],
            *look_ups(self._ui, view, lambda: session.log),
            *chat_commands(session)[1:],
            Command("c-q", self._leave, "", "Leave the table", "quit"),
            help_command(self._ui, self.commands, *_TYPING_HELP),
            Command("escape", menu, "Menu", "The menu, once no card is picked", "menu"),
        ]

    def _playing_commands(self) -> list[Command]:
        chooser, view, settings = self._chooser, self._chooser.view, self._session.table.settings
        if view.me is None or view.ending:
            return []
        holding = chooser.takes_input and not chooser.options
        moving, picking = "Move along the hand", "Pick a card, or put it back (or click it)"
        cycling, clearing = "Step through the legal plays", "Put back what you picked or typed"
        commands = [
            Command("left", partial(chooser.move_cursor, -1), "", moving),
            Command(
                "right",
                partial(chooser.move_cursor, 1),
                "Move" * chooser.takes_input,
                moving,
            ),
            Command(" ", chooser.toggle_at_cursor, "Pick" * holding, picking),
            Command("up", chooser.toggle_at_cursor, "", picking),
            Command("down", chooser.clear, "", clearing),
            Command("c-u", chooser.clear, "", clearing),
            Command("tab", partial(chooser.cycle, 1), "Suggest" * holding, cycling),
            Command("s-tab", partial(chooser.cycle, -1), "", cycling),
            Command("backspace", chooser.rub_out),
            Command("enter", self._enter, "", "Do what the gold button says"),
        ]
        if settings.solo or settings.hints:
            commands.append(Command("h", self._hint, "Hint" * holding, "Ask the coach", "hint"))
        if view.rules.last_round_call and view.last_round is None:
            commands.append(Command("c", self._call, "Last round", 'Call "last round"', "last"))
        return commands

    def _ending_commands(self) -> list[Command]:
        if not self._chooser.view.ending:
            return []
        commands = [Command("enter", self._enter, "", "Play again", "again")]
        if self._mirror.is_host:
            shuffled = partial(self._session.change_table, requests.Start(shuffle=True))
            again = partial(self._session.change_table, requests.Start())
            commands += [
                Command("x", shuffled, "Shuffled rematch", "Again, in new seats", "shuffle"),
                Command("n", again, "", "Start the rematch without waiting", "start"),
            ]
        return [
            *commands,
            Command("v", self._review, "Review", "Replay it, with the coach's review", "review"),
            Command("q", self._leave, "Leave", "Leave the table"),
        ]

    def press(self, key: str) -> object:
        chooser, celebrating = self._chooser, self._is_celebrating
        self._skip()
        # A key that was meant for a move must not leave, or start a rematch.
        if celebrating and (key in ("enter", "escape") or chooser.view.ending):
            return None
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

    @property
    def _is_celebrating(self) -> bool:
        moment = self._session.moment
        showing = moment and moment.has_banner and self._ui.clock() < moment.end
        return bool(showing) and not (self._session.must_act or self._ui.plain)

    def _skip(self) -> None:
        self._session.moment = None

    def _button(self) -> tuple[str, Handler | None]:
        """What Enter does, and its name."""
        session, view, me = self._session, self._chooser.view, self._mirror.me
        if self._is_celebrating:
            return "Skip", self._skip
        if me is None or me.player is None:
            start = partial(session.change_table, requests.Start())
            return ("Start", start) if view.ending and self._mirror.is_host else ("", None)
        if session.table.paused and self._mirror.is_host:
            return "Resume", partial(session.change_table, requests.SetPause(False))
        if me.away and not view.ending:
            return "Take my seat back", partial(session.change_table, requests.SetAway(False))
        if view.phase in RESTING and not view.decision:
            if view.ending and view.ending.perpetual_scum is not None and self._mirror.is_host:
                shuffled = requests.Start(shuffle=True)
                return "Rematch in new seats", partial(session.change_table, shuffled)
            ready = partial(session.connection.send, requests.Ready())
            return "Rematch" if view.ending else "Next round", None if me.ready else ready
        intent = self._chooser.intent()
        verb = VERBS[view.decision.kind] if view.decision else "Play"
        ready_to_go = intent.is_legal and session.must_act
        return "Pass" if intent.actions == (PASS,) else verb, self._submit if ready_to_go else None

    def _enter(self) -> object:
        chooser, intent = self._chooser, self._chooser.intent()
        if handler := self._button()[1]:
            return handler()
        if intent.problem and intent.actions:
            return self._misplay()
        if self._session.must_act and not (chooser.typed or chooser.picked or self._ui.plain):
            chooser.toggle_at_cursor()
        return None

    def _submit(self) -> object:
        actions = self._chooser.intent().actions
        if len(actions) > 1:
            return self._place_joker()
        self._session.act(actions[0])
        return None

    async def _place_joker(self) -> None:
        chooser, seq = self._chooser, self._mirror.answering_seq
        readings = {unstyled(described(it, chooser.view)): it for it in chooser.intent().actions}
        if action := await choose(self._ui, "What does the joker stand for?", readings):
            self._session.act(action, seq)

    async def _misplay(self) -> None:
        intent, seq = self._chooser.intent(), self._mirror.answering_seq
        text = f"{intent.problem} At this table, a misplay costs you a pass."
        if await confirm(self._ui, "Misplay", text, "Play it anyway", "Choose again"):
            self._session.act(intent.actions[0], seq)

    @property
    def _may_pass(self) -> bool:
        return self._session.must_act and PASS in self._chooser.view.legal

    def _pass(self) -> None:
        if self._may_pass:
            self._session.act(PASS)

    async def _hint(self) -> None:
        session = self._session
        hint = await session.app.request(session.connection, requests.GetHint(), replies.Hint)
        action = hint.move or hint.choice
        if action and session.must_act and hint.seq == self._mirror.asked_seq:
            self._chooser.adopt(action)
            advice = unstyled(described(action, self._chooser.view))
            self._ui.notify(f"The coach says: {advice}. Enter does it.")

    async def _call(self) -> None:
        text = "The next round to be dealt will end the match."
        if await confirm(self._ui, 'Call "last round"?', text, "Call it"):
            self._session.connection.act(LastRound())

    async def _leave(self) -> None:
        await leave(self._session, self.close)

    async def _show_room(self) -> None:
        await self._ui.show(Room(self._session, over_table=True))

    async def _review(self) -> None:
        session = self._session
        if session.table.match_id is not None:
            me = self._chooser.view.me
            await show_match(session.app, session.connection, session.table.match_id, me)

    def draw(self, area: Area) -> None:
        session, view, (label, handler) = self._session, self._chooser.view, self._button()
        scene = scene_of(session, self._chooser, area.canvas.now)
        status, prompt = draw_table(area, scene).split_y(1)
        draw_status(status, session, scene)
        buttons = [Button(f"Enter: {label}", self._enter, bool(handler), is_main=True)] * bool(
            label
        )
        if view.hand and view.phase == "play" and label != "Pass":
            buttons.insert(0, Button("p Pass", self._pass, self._may_pass))
        draw_prompt(prompt.inset(1), self._chooser, buttons)

    # Plain mode

    def recite(self) -> list[Text]:
        view, (label, handler) = self._chooser.view, self._button()
        if view.decision and not self._session.table.paused:
            return briefing(view, view.decision) if self._session.must_act else []
        if view.ending:
            words = ", ".join(it.word for it in self._ending_commands() if it.word)
            return [f"The match is over. Type {words} or quit."]
        said = situation(self._session, view), f"Press Enter: {label}." if handler else ""
        return [line for line in said if line]

    def is_ready_for(self, line: str) -> bool:
        view, named = self._chooser.view, self.command_named(line)
        if view.decision:
            return self._session.must_act  # If not, the last line's answer is still on its way.
        return bool(view.ending or line.startswith("/") or (named and named.word != "hint"))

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
        return self._enter()
