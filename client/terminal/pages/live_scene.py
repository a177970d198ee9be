"""A live table's scene, and the line that says what it is waiting for."""

import math

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, width
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.prompts import question, waiting_for
from president.client.terminal.table.scene import Scene, clock_text
from president.client.terminal.table_session import TableSession
from president.engine.view import View

_PAUSES = {
    "host": "The host has paused the match.",
    "empty": "The match waits for its players to come back.",
    "fault": "The server hit a fault; the host can resume the match.",
}
_JUST_AFTER = 0.005


def scene_of(session: TableSession, chooser: Chooser, now: float) -> Scene:
    clocks = {player: session.mirror.time_left(player, now) for player in chooser.view.seating}
    return Scene(
        chooser.view,
        session.log,
        _corner(session),
        session.skin,
        {it.player: it for it in session.table.seats if it.player is not None},
        {player: left for player, left in clocks.items() if left},
        chooser,
        moment=session.moment if session.moment and now < session.moment.end else None,
        animated=not session.app.preferences.reduced_motion,
    )


def _corner(session: TableSession) -> Line:
    table = session.table
    if session.connection.status != "online":
        return [("alarm", " Reconnecting… ")]
    if table.paused:
        return [("button", " PAUSED ")]
    watching = f"{table.watching} watching · " if table.watching else ""
    return [] if table.settings.solo else [("dim", f"{watching}table "), ("", table.code)]


def situation(session: TableSession, view: View) -> str:
    """Anything that holds the player up, other than the run of play."""
    table, me = session.table, session.mirror.me
    unready = [it.name for it in table.seats if not (it.level or it.ready or it.away)]
    if table.paused:
        return _PAUSES[table.paused]
    if me and me.ready and unready:
        return f"Waiting for {', '.join(unready)}…"
    if view.ending:
        keen = [it.name for it in table.seats if it.ready]
        return "The match is over." + (f" Ready for another: {', '.join(keen)}." if keen else "")
    if me and me.away:
        return "A bot is playing for you."
    if view.me is None:
        wants = me and me.wants_seat
        return "Watching." + (" You get a bot's seat between rounds." if wants else "")
    return ""


def draw_status(area: Area, session: TableSession, scene: Scene) -> None:
    view, paused = scene.view, session.table.paused
    countdowns = [left.seconds or left.bank for left in scene.clocks.values()]
    own_clock = None if view.me is None else scene.clocks.get(view.me)
    corner = clock_text(own_clock) if own_clock else []
    if session.mirror.next_deal_at and not paused:
        countdowns.append(max(0, session.mirror.next_deal_at - area.canvas.now))
        corner = [("dim", f"Next deal in {math.ceil(countdowns[-1])}s")]
    for seconds in filter(None, countdowns):
        area.redraw_in(seconds % 1 + _JUST_AFTER)
    if view.decision and not paused:
        area, words = area.filled("button"), f"▸ {question(view, view.decision)}"
    else:
        words = situation(session, view) or waiting_for(scene)
    area.inset(1).split_x(-width(corner) - 1)[0].put(0, 0, words)
    area.inset(1).right(0, corner)
