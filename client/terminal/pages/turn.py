"""What Enter and the buttons do at a live table."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from president.client.prompting import cannot_commit, cannot_pass, verb
from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.dialogs import choose, confirm
from president.client.terminal.kit.screen import REACTION_SECONDS, key_name
from president.client.terminal.kit.text import unstyled
from president.client.terminal.pages.live_scene import situation
from president.client.terminal.pages.review import options_line
from president.client.terminal.table.chooser import Chooser, described
from president.client.terminal.table.controls import Button
from president.client.terminal.table_session import TableSession
from president.engine.actions import Action
from president.engine.errors import Mistake
from president.engine.moves import PASS
from president.engine.round import RESTING
from president.protocol import replies, requests
from president.words import _, in_a_row, say

_AFTER_A_JUMP_SECONDS = 1.0  # Someone who was hurrying needs longer to notice.


class MainAction(NamedTuple):
    """With nothing to `run`, the button is grey."""

    label: str = ""
    run: Handler | None = None


class Turn:
    def __init__(
        self,
        session: TableSession,
        chooser: Chooser,
        onward: Callable[[], MainAction | None] = lambda: None,
    ) -> None:
        """`onward` gives the way on from a table that has served its purpose, once it has."""
        self._onward = onward
        self._session = session
        self._chooser = chooser
        self._mirror = session.mirror
        self._ui = session.app.ui
        self._occasion: object = None
        self._occasion_since = 0.0

    @property
    def is_celebrating(self) -> bool:
        moment = self._session.moment
        showing = moment and moment.has_banner and self._ui.clock() < moment.end
        return bool(showing) and not (self._session.must_act or self._ui.plain)

    @property
    def _may_jump_in(self) -> bool:
        decision = self._chooser.view.decision
        return bool(decision and decision.kind == "jump-in")

    def seconds_unready(self) -> float:
        """For how much longer a press would have been meant for whatever was there before.

        Cards that were picked or typed say what is meant, so they never wait, unless they were
        for a chance to jump in that has just gone.
        """
        session, chooser, now = self._session, self._chooser, self._ui.clock()
        asked = session.must_act and self._mirror.asked_seq
        occasion = asked, session.table.paused, asked or self.main_action().label
        if occasion != self._occasion:
            self._occasion, self._occasion_since = occasion, now
        if not self._ui.is_live or self.is_celebrating:
            return 0
        until = session.jump_missed_at + _AFTER_A_JUMP_SECONDS
        if asked and now < until and not self._may_jump_in:
            return until - now
        is_meant = asked and (chooser.typed or chooser.picked)
        return 0 if is_meant else max(0, self._occasion_since + REACTION_SECONDS - now)

    def arm(self) -> None:
        """Someone who has begun to answer a question has seen it."""
        if self.seconds_unready() and self._session.must_act:
            self._occasion_since = -math.inf

    def main_action(self) -> MainAction:
        session, view, me = self._session, self._chooser.view, self._mirror.me

        def asking(label: str, request: requests.Request) -> MainAction:
            return MainAction(label, partial(session.change_table, request))

        if self.is_celebrating:
            return MainAction(_("Skip"), self.skip)
        if onward := self._onward():
            return onward
        if session.may(resume := requests.SetPause(False)):
            return asking(_("Resume"), resume)
        if session.may(back := requests.SetAway(False)) and not view.ending:
            return asking(_("Take my seat back"), back)
        if view.decision or (view.hand and view.phase not in RESTING):
            intent = self._chooser.intent()
            label = self._pass_label if intent.actions == (PASS,) else say(verb(view.decision))
            return MainAction(label, self._submit if intent.is_legal and session.must_act else None)
        if session.may(requests.WantSeat()) and not (me and me.claim):
            return asking(_("Take a seat"), requests.WantSeat())
        shuffle, may_go_on = requests.Start(shuffle=True), session.may(requests.Ready())
        if view.ending and view.ending.perpetual_scum is not None and session.may(shuffle):
            return asking(_("Rematch in new seats"), shuffle)
        if not (may_go_on or (me and me.ready)):
            return MainAction()
        label = _("Next round")
        if view.ending:
            label = _("Try again") if session.table.practice else _("Rematch")
        return MainAction(label, partial(session.send, requests.Ready()) if may_go_on else None)

    @property
    def _pass_label(self) -> str:
        return _("Let it go") if self._may_jump_in else _("verb|Pass")

    def buttons(self) -> list[Button]:
        view, (label, run) = self._chooser.view, self.main_action()
        is_ready = not self.seconds_unready()
        named = _("{key}: {action}", key=key_name("enter"), action=label)
        buttons = [Button(named, self.enter, bool(run) and is_ready, is_main=True)] * bool(label)
        if view.hand and view.phase == "play" and label != self._pass_label:
            may_pass = self._session.must_act and PASS in view.legal and is_ready
            buttons.insert(0, Button(f"p {self._pass_label}", self._pass, may_pass))
        return buttons

    def skip(self) -> None:
        self._session.moment = None

    def enter(self) -> object:
        session, chooser, intent = self._session, self._chooser, self._chooser.intent()
        if self.seconds_unready():
            return None
        if run := self.main_action().run:
            return run()
        if intent.problem and intent.actions:
            return self._misplay()
        if not chooser.takes_input:
            raise Mistake(situation(session, chooser.view) or _("You have nothing to do just now."))
        if session.must_act and not (chooser.typed or chooser.picked or self._ui.plain):
            chooser.toggle_at_cursor()
        elif chooser.view.decision is None or session.must_act:
            raise Mistake(intent.problem or say(cannot_commit(chooser.view, intent.cards)))
        return None

    def _pass(self) -> None:
        if refusal := cannot_pass(self._chooser.view):
            raise Mistake(refusal)
        if self._session.must_act and not self.seconds_unready():
            self._session.act(PASS)

    def _submit(self) -> object:
        intent = self._chooser.intent()
        is_avoidable = intent.warning and len(self._chooser.view.legal) > 1
        if len(intent.actions) > 1 or is_avoidable:
            return self._ask_first()
        self._session.act(intent.actions[0])
        return None

    async def _ask_first(self) -> None:
        view, intent, seq = self._chooser.view, self._chooser.intent(), self._mirror.answering_seq
        action: Action | None = intent.actions[0]
        if intent.warning and not await self._anyway(_("Foul finish"), intent.warning):
            return
        if len(intent.actions) > 1:
            readings = {unstyled(described(it, view)): it for it in intent.actions}
            action = await choose(self._ui, _("What does the joker stand for?"), readings)
        if action:
            self._session.act(action, seq)

    async def _misplay(self) -> None:
        intent, seq = self._chooser.intent(), self._mirror.answering_seq
        price = _("At this table, a misplay costs you a pass.")
        if await self._anyway(_("Misplay"), in_a_row(intent.problem, price)):
            self._session.act(intent.actions[0], seq)

    async def _anyway(self, title: str, text: str) -> bool:
        return await confirm(self._ui, title, text, _("Play it anyway"), _("Choose again"))

    async def hint(self) -> None:
        session = self._session
        hint = await session.app.request(session.connection, requests.GetHint(), replies.Hint)
        action = hint.move or hint.choice
        if action and session.must_act and hint.seq == self._mirror.asked_seq:
            self._chooser.adopt(action)
            move = unstyled(described(action, self._chooser.view))
            why = (say(it, "") for it in (hint.reason, *hint.remarks))
            session.advice = [in_a_row(_("The coach says: {move}.", move=move), *why)]
            session.advice += [options_line(hint.options)] * (len(hint.options) > 1)
            for line in session.advice:
                self._ui.announce(line)
