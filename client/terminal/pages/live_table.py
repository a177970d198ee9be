"""The table, while a match is played at it."""

import math
from functools import partial

from president.client.terminal.kit.canvas import Area, Deed
from president.client.terminal.kit.dialogs import choose, confirm, help_command
from president.client.terminal.kit.screen import Command, Screen
from president.client.terminal.kit.text import Line, Text, joined, unstyled, width
from president.client.terminal.pages.chat import chat_commands, say
from president.client.terminal.pages.history import show_match
from president.client.terminal.pages.reference import look_ups
from president.client.terminal.pages.room import Room
from president.client.terminal.pages.table_menu import leave, show_table_menu
from president.client.terminal.sitting import Sitting
from president.client.terminal.table.chooser import Chooser, described
from president.client.terminal.table.layout import draw_table
from president.client.terminal.table.prompts import (
    VERBS,
    briefing,
    example_for,
    question,
    waiting_for,
)
from president.client.terminal.table.scene import Scene, clock_text
from president.engine.actions import LastRound
from president.engine.errors import Mistake
from president.engine.moves import PASS
from president.protocol import replies, requests
from president.protocol.text import harmless

_PAUSES = {
    "host": "The host has paused the match.",
    "empty": "The match waits for its players to come back.",
    "fault": "The server hit a fault; the host can resume the match.",
}
_TYPING_HELP: list[Text] = [
    "Type a move and press Enter: 77, 7 7, 10, kk, 7h 7s, * for a joker, p to pass.",
    "In a run, type a joker where it stands: 5h * 7h.",
    "",
]


class LiveTable(Screen[None]):
    def __init__(self, sitting: Sitting, chooser: Chooser) -> None:
        super().__init__()
        self._sitting = sitting
        self._chooser = chooser
        self._mirror = sitting.mirror
        self._ui = sitting.app.ui

    # Keys

    def commands(self) -> list[Command]:
        sitting, view = self._sitting, self._chooser.view
        menu = partial(show_table_menu, sitting, self._show_room, self._leave)
        return [
            *self._playing_commands(),
            *self._ending_commands(),
            *chat_commands(sitting)[:1],
            *look_ups(self._ui, view, lambda: sitting.log),
            *chat_commands(sitting)[1:],
            Command("c-q", self._leave, "", "Leave the table", "quit"),
            help_command(self._ui, self.commands, *_TYPING_HELP),
            Command("escape", menu, "Menu", "Put the cards back; then the menu", "menu"),
        ]

    def _playing_commands(self) -> list[Command]:
        chooser, view, settings = self._chooser, self._chooser.view, self._sitting.table.settings
        if view.me is None or view.ending:
            return []
        holding = bool(view.hand) and view.phase != "between"
        moving, picking = "Move along the hand", "Pick a card, or put it back (or click it)"
        cycling = "Step through the legal plays"
        commands = [
            Command("left", partial(chooser.move_cursor, -1), "", moving),
            Command(
                "right",
                partial(chooser.move_cursor, 1),
                "Move" * (holding or bool(chooser.options)),
                moving,
            ),
            Command(" ", chooser.toggle_at_cursor, "Pick" * holding, picking),
            Command("up", chooser.toggle_at_cursor, "", picking),
            Command("down", chooser.clear, "", "Put every card back"),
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
            shuffled = partial(self._sitting.change_table, requests.Start(shuffle=True))
            again = partial(self._sitting.change_table, requests.Start())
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
        if celebrating and key in ("enter", "escape"):
            return None
        if key == "escape" and (chooser.typed or chooser.picked):
            chooser.clear()
        elif len(key) == 1 and key not in "?/" and (chooser.typed or not self.command_for(key)):
            self.paste(key)
        else:
            return super().press(key)
        return None

    def paste(self, text: str) -> None:
        view = self._chooser.view
        if view.decision or (view.hand and view.phase not in ("between", "over")):
            self._chooser.type(harmless(text) or " ")

    # Deeds

    @property
    def _is_celebrating(self) -> bool:
        moment = self._sitting.moment
        showing = moment and moment.has_banner and self._ui.clock() < moment.end
        return bool(showing) and not (self._sitting.must_act or self._ui.plain)

    def _skip(self) -> None:
        self._sitting.moment = None

    def _button(self) -> tuple[str, Deed | None]:
        """What Enter does, and its name."""
        sitting, view, me = self._sitting, self._chooser.view, self._mirror.me
        if self._is_celebrating:
            return "Skip", self._skip
        if me is None or me.player is None:
            start = partial(sitting.change_table, requests.Start())
            return ("Start", start) if view.ending and self._mirror.is_host else ("", None)
        if sitting.table.paused and self._mirror.is_host:
            return "Resume", partial(sitting.change_table, requests.SetPause(False))
        if me.away and not view.ending:
            return "Take my seat back", partial(sitting.change_table, requests.SetAway(False))
        if view.phase in ("between", "over") and not view.decision:
            if view.ending and view.ending.perpetual_scum is not None and self._mirror.is_host:
                shuffled = requests.Start(shuffle=True)
                return "Rematch in new seats", partial(sitting.change_table, shuffled)
            ready = partial(sitting.connection.send, requests.Ready())
            return "Rematch" if view.ending else "Next round", None if me.ready else ready
        intent = self._chooser.intent()
        verb = VERBS[view.decision.kind] if view.decision else "Play"
        ready_to_go = intent.is_legal and sitting.must_act
        return "Pass" if intent.actions == (PASS,) else verb, self._submit if ready_to_go else None

    def _enter(self) -> object:
        chooser, intent = self._chooser, self._chooser.intent()
        if deed := self._button()[1]:
            return deed()
        if intent.problem and intent.actions:
            return self._misplay()
        if self._sitting.must_act and not (chooser.typed or chooser.picked or self._ui.plain):
            chooser.toggle_at_cursor()
        return None

    def _submit(self) -> object:
        actions = self._chooser.intent().actions
        if len(actions) > 1:
            return self._place_joker()
        self._sitting.act(actions[0])
        return None

    async def _place_joker(self) -> None:
        chooser, seq = self._chooser, self._mirror.answering_seq
        readings = {unstyled(described(it, chooser.view)): it for it in chooser.intent().actions}
        if action := await choose(self._ui, "What does the joker stand for?", readings):
            self._sitting.act(action, seq)

    async def _misplay(self) -> None:
        intent, seq = self._chooser.intent(), self._mirror.answering_seq
        text = f"{intent.problem} At this table, a misplay costs you a pass."
        if await confirm(self._ui, "Misplay", text, "Play it anyway", "Choose again"):
            self._sitting.act(intent.actions[0], seq)

    def _pass(self) -> None:
        if self._sitting.must_act and PASS in self._chooser.view.legal:
            self._sitting.act(PASS)

    async def _hint(self) -> None:
        sitting = self._sitting
        hint = await sitting.app.request(sitting.connection, requests.GetHint(), replies.Hint)
        action = hint.move or hint.choice
        if action and sitting.must_act and hint.seq == self._mirror.asked_seq:
            self._chooser.adopt(action)
            advice = unstyled(described(action, self._chooser.view))
            self._ui.notify(f"The coach says: {advice}. Enter does it.")

    async def _call(self) -> None:
        text = "The next round to be dealt will end the match."
        if await confirm(self._ui, 'Call "last round"?', text, "Call it"):
            self._sitting.connection.act(LastRound())

    async def _leave(self) -> None:
        await leave(self._sitting, self.close)

    async def _show_room(self) -> None:
        await self._ui.show(Room(self._sitting, over_table=True))

    async def _review(self) -> None:
        sitting = self._sitting
        if sitting.table.match_id is not None:
            me = self._chooser.view.me
            await show_match(sitting.app, sitting.connection, sitting.table.match_id, me)

    # Showing

    def _scene(self, now: float) -> Scene:
        sitting, view = self._sitting, self._chooser.view
        clocks = {player: self._mirror.time_left(player, now) for player in view.seating}
        return Scene(
            view,
            sitting.log,
            self._corner(),
            sitting.skin,
            {it.player: it for it in sitting.table.seats if it.player is not None},
            {player: left for player, left in clocks.items() if left},
            self._chooser,
            moment=sitting.moment if sitting.moment and now < sitting.moment.end else None,
            animated=not sitting.app.preferences.reduced_motion,
        )

    def _corner(self) -> Line:
        table = self._sitting.table
        if self._sitting.connection.status != "online":
            return [("alarm", " Reconnecting… ")]
        if table.paused:
            return [("button", " PAUSED ")]
        watching = f"{table.watching} watching · " if table.watching else ""
        return [] if table.settings.solo else [("dim", f"{watching}table "), ("", table.code)]

    def _situation(self, scene: Scene) -> str:
        """For when there is nothing to decide."""
        table, me, view = self._sitting.table, self._mirror.me, scene.view
        unready = [it.name for it in table.seats if not (it.level or it.ready or it.away)]
        if table.paused:
            return _PAUSES[table.paused]
        if me and me.away and not view.ending:
            return "A bot is playing for you."
        if view.me is None and view.ending:
            return "The match is over."
        if view.me is None:
            wants = me and me.wants_seat
            return "Watching." + (" You get a bot's seat between rounds." if wants else "")
        if me and me.ready and unready:
            return f"Waiting for {', '.join(unready)}…"
        return "The match is over." if view.ending else waiting_for(scene)

    def draw(self, area: Area) -> None:
        now = area.canvas.now
        scene = self._scene(now)
        status, prompt = draw_table(area, scene).split_y(1)
        countdowns = [sum(left) for left in scene.clocks.values()]
        view, timer = (
            scene.view,
            scene.clocks.get(scene.view.me) if scene.view.me is not None else None,
        )
        corner = clock_text(timer) if timer else []
        if self._mirror.next_deal_at and not self._sitting.table.paused:
            countdowns.append(max(0, self._mirror.next_deal_at - now))
            corner = [("dim", f"Next deal in {math.ceil(countdowns[-1])}s")]
        for seconds in filter(None, countdowns):
            area.redraw_in(seconds % 1 + 0.005)
        if view.decision and not self._sitting.table.paused:
            status, words = status.filled("button"), f"▸ {question(view, view.decision)}"
        else:
            words = self._situation(scene)
        status.inset(1).split_x(-width(corner) - 1)[0].put(0, 0, words)
        status.inset(1).right(0, corner)
        self._draw_prompt(prompt.inset(1))

    def _draw_prompt(self, area: Area) -> None:
        chooser, (label, deed) = self._chooser, self._button()
        view, roomy = chooser.view, area.width > 60
        buttons: list[tuple[str, Deed, str]] = []
        if roomy and view.hand and view.phase == "play" and label != "Pass":
            may_pass = self._sitting.must_act and PASS in view.legal
            buttons.append((" p Pass ", self._pass, "button-quiet" if may_pass else "button-off"))
        if label and (roomy or not (chooser.typed or chooser.picked)):
            # Brackets as well as colour say that it can be pressed.
            text = f"[Enter: {label}]" if deed else f" Enter: {label} "
            buttons.append((text, self._enter, "button" if deed else "button-off"))
        line, bar = area.split_x(area.width - sum(width(text) + 1 for text, _, _ in buttons))
        x = 1
        for text, run, ink in buttons:
            x = bar.button(x, 0, text, run, ink) + 1
        if view.decision or (view.hand and view.phase not in ("between", "over")):
            example = "" if chooser.typed or chooser.options else example_for(chooser)
            typed: Line = [("accent", "› "), ("strong", chooser.typed), ("cursor", " ")]
            line.put(0, 0, joined([typed, chooser.preview() or [("dim", example)]]))

    # Plain mode

    def recite(self) -> list[Text]:
        view, (label, deed) = self._chooser.view, self._button()
        if view.decision and not self._sitting.table.paused:
            return briefing(view, view.decision) if self._sitting.must_act else []
        if view.ending:
            words = ", ".join(it.word for it in self._ending_commands() if it.word)
            return [f"The match is over. Type {words} or quit."]
        scene = self._scene(self._ui.clock())
        situation = self._situation(scene)
        news = [situation] if situation != waiting_for(scene) else []
        return [*news, *([f"Press Enter: {label}."] if deed else [])]

    def is_ready_for(self, line: str) -> bool:
        named = self.command_named(line)
        at_any_time = line.startswith("/") or (named and named.word not in ("hint", "quit"))
        has_use = self._sitting.must_act or self._chooser.view.ending
        return bool(at_any_time or has_use)

    def answer(self, line: str) -> object:
        chooser = self._chooser
        if line.startswith("/") and line[1:]:
            say(self._sitting, line[1:])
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
