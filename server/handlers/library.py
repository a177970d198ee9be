"""Requests that only look something up: rules, rankings and finished matches."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from president.bots import LEVELS
from president.engine.options import OPTIONS, Rules
from president.engine.record import read_record, start_of, steps_of
from president.engine.rulebook import option_help, rule_card, rulebook, rules_name
from president.engine.rules import PRESET_BLURBS, PRESETS, rules_from, rules_from_toml
from president.protocol import replies, requests
from president.protocol.models import OptionInfo, PresetInfo
from president.protocol.text import REACTIONS
from president.server.handlers.registry import handles

if TYPE_CHECKING:
    from president.server.net.session import Session


@cache
def catalogue() -> replies.Catalogue:
    presets = [
        PresetInfo(name, PRESET_BLURBS[name], it.written_out()) for name, it in PRESETS.items()
    ]
    options = [
        OptionInfo(name, it.section, it.title, option_help(name), it.choices, it.low, it.high)
        for name, it in OPTIONS.items()
    ]
    return replies.Catalogue(tuple(presets), tuple(options), tuple(LEVELS), REACTIONS)


@handles(requests.GetCatalogue, cost=2)
def _catalogue(session: Session, request: requests.GetCatalogue) -> replies.Catalogue:
    return catalogue()


def _book(rules: Rules) -> replies.Rulebook:
    written = rules.written_out()
    return replies.Rulebook(rules_name(rules), written, rule_card(rules), rulebook(rules))


@handles(requests.Explain)
def _explain(session: Session, request: requests.Explain) -> replies.Rulebook:
    return _book(rules_from(request.rules))


@handles(requests.ReadRules, cost=10)
def _read_rules(session: Session, request: requests.ReadRules) -> replies.Rulebook:
    return _book(rules_from_toml(request.text.encode()))


@handles(requests.GetLeaderboard, cost=2)
def _leaderboard(session: Session, request: requests.GetLeaderboard) -> replies.Leaderboard:
    return replies.Leaderboard(session.server.profiles.leaderboard())


@handles(requests.GetHistory, cost=2)
def _history(session: Session, request: requests.GetHistory) -> replies.History:
    return session.server.archive.history(session.profile, request.before, request.everyone)


@handles(requests.GetRecord, cost=5)
def _record(session: Session, request: requests.GetRecord) -> replies.RecordFile:
    return replies.RecordFile(request.match, session.server.archive.record(request.match))


@handles(requests.GetReplay, cost=20)
def _replay(session: Session, request: requests.GetReplay) -> None:
    text = session.server.archive.record(request.match)

    def unfold() -> replies.Replay:
        record = read_record(text)
        match = start_of(record)
        replay = replies.Replay(request.match, match.view(None), [], [])
        for step in steps_of(record):
            if step.index is None:
                replay.starts.append(len(replay.steps))
            events = step.take(match)
            replay.steps.append(replies.Update(match.round.turn, events))
        return replay

    session.answer_in_background(request, unfold)


@handles(requests.GetReview, cost=20)
def _review(session: Session, request: requests.GetReview) -> None:
    text = session.server.archive.record(request.match)

    def study() -> replies.Review:
        from president.bots.coach import review

        record = read_record(text)
        lessons = review(record, request.player) if request.player < len(record.players) else []
        return replies.Review(request.match, request.player, lessons)

    session.answer_in_background(request, study)
