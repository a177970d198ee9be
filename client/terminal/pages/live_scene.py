"""A live table's scene, and the line that says what it is waiting for."""

import math

from msgspec import structs

from president.client.prompting import question
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, Text, joined, spans, unstyled, width, wrap
from president.client.terminal.narration import styled
from president.client.terminal.pages.coming import coming_rules, rule_changes
from president.client.terminal.pages.host_controls import host_news
from president.client.terminal.pages.review import accuracy_text
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.prompts import waiting_for
from president.client.terminal.table.scene import Scene, clock_text
from president.client.terminal.table_session import TableSession
from president.engine.round import RESTING
from president.engine.view import View
from president.protocol.models import Verdict
from president.words import N_, _, in_a_row, say
from president.words.figures import day
from president.words.names import ordinal

_PAUSES = {
    "host": N_("The host has paused the match."),
    "empty": N_("The match waits for its players to come back."),
    "fault": N_("The server hit a fault; the host can resume the match."),
}
_OUTCOMES = {
    "win": N_("This match goes on your record as a win."),
    "loss": N_("This match goes on your record as a loss."),
}
_PROSPECTS = {
    "next-round": N_("You are dealt in at the next round."),
    "next-match": N_("You play in the next match."),
    "not-tonight": N_("The night is ending, so no more cards will be dealt."),
}
_JUST_AFTER = 0.005
_MOST_CHANGES = 2
_MOST_NAMED = 4
_MOST_ROWS = 5
_CLOCK_WIDTH = 8


def scene_of(session: TableSession, chooser: Chooser, now: float) -> Scene:
    mirror, view, exercise = session.mirror, chooser.view, session.table.exercise
    if exercise and exercise.over and (exercise.kind != "retry" or view.phase in RESTING):
        view = structs.replace(view, phase="play", turn=None)  # No turn, and no scores.
    clocks = {player: mirror.time_left(player, now) for player in view.seating}
    return Scene(
        view,
        session.log,
        _corner(session),
        mirror.own_profile.skin,
        {it.player: it for it in session.table.seats if it.player is not None},
        {player: left for player, left in clocks.items() if left},
        chooser,
        rivals_hands=exercise.hands if exercise else (),
        moment=session.moment if session.moment and now < session.moment.end else None,
        animated=not session.app.preferences.reduced_motion,
        talk=session.chat_lines(),
        remarks=remarks(session, view),
        decree=decree(session),
        sheet=mirror.scored(view).results,
        rules_title=session.table.settings.rules_title,
    )


def remarks(session: TableSession, view: View) -> list[Text]:
    """What the match did for the player's record, and what will be different in the next."""
    if not view.ending:
        return []
    accuracy = accuracy_text(session.accuracies.get(session.table.match_id or 0))
    own = (it for it in session.table.verdicts if it.player == view.me)
    said: list[Text] = [joined([_verdict_text(it), accuracy], "  ") for it in own]
    if changes := rule_changes(session):
        is_short = len(changes) <= _MOST_CHANGES
        more = changes if is_short else [_("The menu has what changes.")]
        said.append([("accent", in_a_row(coming_rules(session), *more))])
    return said


def _verdict_text(verdict: Verdict) -> str:
    if verdict.outcome == "loss" and verdict.place is not None:
        place = ordinal(verdict.place)
        return _("You finished {place} of {count}.", place=place, count=verdict.out_of)
    return _(_OUTCOMES[verdict.outcome]) if verdict.outcome in _OUTCOMES else say(verdict.why)


def decree(session: TableSession) -> str:
    rule = session.table.decree
    return _("{name}'s rule: {text}", name=rule.name, text=rule.text) if rule else ""


def _corner(session: TableSession) -> Line:
    table = session.table
    if session.connection.status != "online":
        return [("alarm", f" {_('Reconnecting…')} ")]
    if table.paused:
        return [("button", f" {_('PAUSED')} ")]
    if table.settings.solo:
        daily = _("Daily deal, {date}", date=day(table.daily)) if table.daily else ""
        return spans(joined([daily, _("practice") * table.practice], " · "), "dim")
    waiting = sum(it.place in ("seated", "queued") and not it.elsewhere for it in table.watchers)
    watching = table.watching - waiting
    rung = _("{number} of {count}", number=table.rung + 1, count=len(table.rungs))
    parts: list[Text] = [
        [("dim", _("{count} waiting", count=waiting))] * bool(waiting),
        [("dim", _("{count} watching", count=watching))] * bool(watching),
        _("table {code}", code=table.code),
        rung * bool(table.rungs),
    ]
    return joined(parts, [("dim", " · ")])


def _awaited(session: TableSession) -> str:
    table, names = session.table, {it.id: it.name for it in session.members}
    awaited = [names[it] for it in table.awaited if it in names and it != session.mirror.member_id]
    if table.stage == "over":  # Those who are at a ladder's other tables are not members of this.
        playing = [name for rung in table.rungs if not rung.over for name in rung.players]
        awaited = playing or awaited
    if len(awaited) > _MOST_NAMED:
        named = ", ".join(awaited[: _MOST_NAMED - 1])
        more = len(awaited) - _MOST_NAMED + 1
        return _("Waiting for {names} and {count} others…", names=named, count=more)
    return _("Waiting for {names}…", names=[*awaited]) if awaited else ""


def claim_news(session: TableSession) -> str:
    me = session.mirror.me
    other = session.member(me.claimed) if me else None
    if not (me and other) or me.claim == "asked":
        return ""
    if me.claim == "granted":
        return _("You play as {name} again when this round ends.", name=other.name)
    return _("Waiting for the host to confirm that you are {name}…", name=other.name)


def _own_place(session: TableSession, view: View) -> str:
    me = session.mirror.me
    in_play = me in session.table.seats and view.phase not in RESTING
    if claim := claim_news(session):
        return claim
    if me and me.prospect == "in-turn":
        return _("You are {place} in the queue for a seat.", place=ordinal(me.queue - 1))
    if me and me.prospect:
        return _(_PROSPECTS[me.prospect])
    match me.place if me else "watching":
        case "seated" if me and me.elsewhere:
            return _("You are watching.")
        case "benched" if not in_play:
            return _("The host has benched you for now.")
        case "resting" if not in_play:
            return _("You are sitting out, and keep your points.")
        case "benched" | "resting":
            return _("You sit out after this round.")
        case "watching":
            return _("You are watching.")
    return _("A bot is playing for you.") if me and me.away and not view.ending else ""


def situation(session: TableSession, view: View) -> str:
    """Anything that holds the player up, other than the run of play."""
    table = session.table
    if table.paused:
        return _(_PAUSES[table.paused])
    over = _("The match is over.") * bool(view.ending)
    awaited = _awaited(session) if view.phase in RESTING else ""
    return in_a_row(over, _own_place(session, view), awaited, host_news(session))


def status_lines(session: TableSession, scene: Scene, room: int) -> list[Line]:
    view = scene.view
    if stopped := session.connection.stop_notice:
        words = [stopped]
    elif view.decision and not session.table.paused:
        asked = f"▸ {unstyled(styled(question(view, view.decision)))}"
        words = [asked, *session.advice]
    else:
        words = [unstyled(joined([situation(session, view), waiting_for(scene)]))]
    room -= 2 + (_CLOCK_WIDTH if scene.clocks else width(_next_deal(session, math.inf)))
    return [line for it in words if it for line in wrap(it, room, indent=2)][:_MOST_ROWS] or [[]]


def _next_deal(session: TableSession, now: float) -> str:
    due = session.mirror.next_deal_at
    if not due or session.table.paused:
        return ""
    return "  " + _("Next deal in {seconds}s", seconds=f"{math.ceil(max(0, due - now)):2}")


def draw_status(area: Area, session: TableSession, scene: Scene, lines: list[Line]) -> None:
    view, now = scene.view, area.canvas.now
    countdowns = [left.seconds or left.bank for left in scene.clocks.values()]
    own_clock = None if view.me is None else scene.clocks.get(view.me)
    corner = clock_text(own_clock) if own_clock else []
    if session.mirror.next_deal_at and not session.table.paused:
        countdowns.append(max(0, session.mirror.next_deal_at - now))
        corner = [("dim", _next_deal(session, now))]
    for seconds in filter(None, countdowns):
        area.redraw_in(seconds % 1 + _JUST_AFTER)
    area = area.filled("button" if view.decision and not session.table.paused else "page")
    area.inset(1).write(lines)
    area.inset(1).right(0, corner)
