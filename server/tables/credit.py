"""What a match puts on each player's record. `docs/game-night.md` has the rules in words."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Literal

from msgspec import Struct

from president.engine.events import MatchEnded, Title
from president.engine.match import Match
from president.engine.record import Record, record_of
from president.protocol.models import MatchSummary, Stats, Verdict, WinOrLoss
from president.server.tables.member import Member
from president.server.tables.ownership import Ownership, share_beaten
from president.words import phrase

_ROUNDS_THAT_COUNT_IF_OPEN_ENDED = 3

Finish = Literal[
    "played-out",
    "cut-short",  # A shared match that was ended, restarted or deserted.
    "abandoned",  # A solo one.
]


class Credit(Struct, frozen=True):
    """One player's share of a match. `stats` is to be added to what their profile has."""

    verdict: Verdict
    profile: int | None
    level: str
    is_person: bool
    stats: Stats
    merit: tuple[float, ...] | None  # For ratings: higher is better, and None is left out.


class Settlement(Struct, frozen=True):
    rung: int
    summary: MatchSummary
    record: Record
    credits: list[Credit]


class Reckoning:
    """A match that has at least one finished round, and will have no more."""

    def __init__(
        self,
        match: Match,
        players: Sequence[Member],
        ownership: Ownership,
        left_leading: Collection[int],
        finish: Finish,
    ) -> None:
        self._match = match
        self._players = players
        self._left_leading = left_leading
        self._finish = finish
        self._rounds = rounds = len(match.results)
        self._own: list[list[int]] = [[] for _ in players]
        for round, result in enumerate(match.results):
            owners = ownership.owners(round)
            for player in result.finish:
                if player in owners or players[player].is_house_bot:
                    self._own[player].append(round)
        enough = match.rules.rounds / 2 or _ROUNDS_THAT_COUNT_IF_OPEN_ENDED
        self._counts = finish != "cut-short" or rounds >= enough
        has_winners = self._counts and finish != "abandoned"
        self._ending = match.standing() if has_winners else MatchEnded((), "")
        self._all_played_all = all(len(own) == rounds for own in self._own)

    def settlement(self, rung: int, rules_name: str, now: float) -> Settlement:
        match, winners = self._match, self._ending.winners
        totals = match.results[-1].totals
        summary = MatchSummary(0, now, rules_name, match.players, totals, winners, self._rounds)
        credits = [self._credit(player, it) for player, it in enumerate(self._players)]
        return Settlement(rung, summary, record_of(match), credits)

    def _credit(self, player: int, member: Member) -> Credit:
        outcome, reason = self._outcome(player)
        why = phrase(f"verdict.{reason}") if reason else None
        verdict = Verdict(player, outcome, tuple(self._own[player]), why)
        stats = self._stats(player, outcome) if self._counts else Stats()
        merit = self._merit(player) if self._counts and self._own[player] else None
        return Credit(verdict, member.profile, member.level, member.is_person, stats, merit)

    def _outcome(self, player: int) -> tuple[WinOrLoss, str]:
        own = self._own[player]
        if not self._counts:
            return "none", "too-short"
        if not own:
            return "none", "no-own-round"
        won = player in self._ending.winners
        if won and (2 * len(own) >= self._rounds or self._owns_winning_streak(player)):
            return "win", ""
        if player in self._left_leading and not self._players[player].takes_part:
            return "none", "left-leading"
        if self._finish != "abandoned" and self._came_late_and_stayed(player):
            return "none", "few-rounds"
        return ("loss", "") if 2 * len(own) >= own[-1] + 1 else ("none", "few-own-rounds")

    def _owns_winning_streak(self, player: int) -> bool:
        streak = range(self._rounds - self._match.rules.winning_streak, self._rounds)
        return self._ending.cause == "winning_streak" and set(streak) <= set(self._own[player])

    def _came_late_and_stayed(self, player: int) -> bool:
        """Rounds sat out by choice count as attended, or sitting out would dodge a loss."""
        results, log = self._match.results, self._match.log
        first = next(round for round, it in enumerate(results) if player in it.finish)
        attended = sum(player not in it.benched for it in log[first : self._rounds])
        member = self._players[player]
        was_waiting = player in log[self._rounds - 1].benched and bool(member.connection)
        stayed = member.is_present and (player in results[-1].finish or was_waiting)
        return 2 * attended < self._rounds and stayed

    def _stats(self, player: int, outcome: WinOrLoss) -> Stats:
        own, won = self._own[player], outcome == "win"
        titles = [self._match.results[round].titles[player] for round in own]
        reigns: dict[int, int] = {}  # By the round in which each had lasted that long.
        for round, title in zip(own, titles, strict=True):
            if title == Title.PRESIDENT:
                reigns[round] = reigns.get(round - 1, 0) + 1
        return Stats(
            won=int(won),
            lost=int(outcome == "loss"),
            titles=tuple(map(titles.count, Title)),
            longest_reign=max(reigns.values(), default=0),
            grand_president=int(won and len(self._ending.winners) == 1),
            perpetual_scum=int(outcome == "loss" and self._ending.perpetual_scum == player),
        )

    def _merit(self, player: int) -> tuple[float, ...]:
        results, ending = self._match.results, self._ending
        if self._finish == "abandoned":
            return self._players[player].is_house_bot, results[-1].totals[player]
        if self._all_played_all:
            total = results[-1].totals[player]
            return player in ending.winners, player != ending.perpetual_scum, total
        return (round(fmean(share_beaten(results[at], player) for at in self._own[player]), 9),)
