"""What a match puts on each person's record. `docs/game-night.md` has the rules in words."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Literal

from msgspec import Struct, structs

from president.engine.events import MatchEnded, Title
from president.engine.match import Match
from president.engine.pooling import pooled
from president.engine.record import Record, record_of
from president.protocol.models import DailyTry, MatchSummary, Stats, Verdict, WinOrLoss
from president.server.tables.member import Member
from president.server.tables.ownership import Ownership, share_beaten
from president.words import phrase

_ROUNDS_THAT_COUNT_IF_OPEN_ENDED = 3

Finish = Literal[
    "played-out",
    "cut-short",  # A shared match that was ended, restarted or deserted.
    "abandoned",  # A solo one.
]


class Deeds(Struct, frozen=True, omit_defaults=True):
    """What counts of one person's match, beside its verdict."""

    titles: dict[int, Title] = {}  # By their own rounds.
    won_alone: bool = False
    perpetual_scum: bool = False
    assisted: tuple[tuple[int, int], ...] = ()  # Of the verdict's player. See `Ownership`.

    def stats(self, outcome: WinOrLoss) -> Stats:
        reigns: dict[int, int] = {}  # By the round in which each had lasted that long.
        for round, title in sorted(self.titles.items()):
            if title == Title.PRESIDENT:
                reigns[round] = reigns.get(round - 1, 0) + 1
        won, lost = int(outcome == "win"), int(outcome == "loss")
        return Stats(
            won=won,
            lost=lost,
            titles=tuple(map(list(self.titles.values()).count, Title)),
            win_streak=won,
            best_win_streak=won,
            longest_reign=max(reigns.values(), default=0),
            grand_president=won * self.won_alone,
            perpetual_scum=lost * self.perpetual_scum,
        )


class Credit(Struct, frozen=True):
    """One person's share of a match, or one bot's."""

    verdict: Verdict
    profile: int | None
    level: str
    is_person: bool
    deeds: Deeds
    merit: tuple[float, ...] | None  # For ratings: higher is better, and None is left out.
    seats: tuple[int, ...]

    @property
    def stats(self) -> Stats:
        return self.deeds.stats(self.verdict.outcome)


class Finished(Struct, frozen=True):
    table: int
    summary: MatchSummary
    record: Record
    credits: list[Credit]
    night: tuple[str, float] | None  # Its room's code, and when it began.


def as_one(first: tuple[Verdict, Deeds], second: tuple[Verdict, Deeds]) -> tuple[Verdict, Deeds]:
    """For two seats of a finished match that turn out to be one person's. Its winners stand."""
    (verdict, deeds), (other, others) = sorted(
        (first, second),
        key=lambda it: (it[0].outcome != "win", it[0].outcome != "loss", -len(it[0].own_rounds)),
    )
    titles = others.titles | {
        round: max(title, others.titles.get(round, title)) for round, title in deeds.titles.items()
    }
    own = tuple(sorted({*verdict.own_rounds, *other.own_rounds}))
    is_scum = deeds.perpetual_scum or others.perpetual_scum
    return (
        structs.replace(verdict, own_rounds=own),
        structs.replace(deeds, titles=titles, perpetual_scum=is_scum),
    )


class Reckoning:
    """A match that has at least one finished round, and will have no more. It goes by rows."""

    def __init__(
        self,
        match: Match,
        players: Sequence[Member],
        ownership: Ownership,
        left_leading: Collection[int],
        finish: Finish,
        daily: DailyTry | None = None,
    ) -> None:
        self._daily, self._assisted = daily, ownership.assisted
        self._match = match
        self._people = [member.person for member in players]
        self._left_leading = left_leading
        self._finish = finish
        self._sheet = pooled(match.results, match.same)
        self._rounds = rounds = len(match.results)
        shared = {player for it in match.same for player in it.players}
        self._seats: dict[int, tuple[int, ...]] = {
            **{player: (player,) for player in range(len(players)) if player not in shared},
            **{it.players[0]: it.players for it in match.same},
        }
        # For each row, the seat from which it played each of its own rounds.
        self._own: dict[int, dict[int, int]] = {}
        for row, seats in self._seats.items():
            counted = ownership.counted(seats, match.results)
            if players[row].is_house_bot:
                counted = tuple(row if row in it.finish else None for it in match.results)
            self._own[row] = {at: seat for at, seat in enumerate(counted) if seat is not None}
        enough = match.rules.rounds / 2 or _ROUNDS_THAT_COUNT_IF_OPEN_ENDED
        self.counts = finish != "cut-short" or rounds >= enough
        has_winners = self.counts and finish != "abandoned"
        self._ending = match.standing() if has_winners else MatchEnded((), "")
        self._is_practice = bool(daily and not daily.counts)
        self.counts &= not self._is_practice
        self._all_played_all = all(len(own) == rounds for own in self._own.values())

    def finished(
        self, table: int, rules_name: str, now: float, night: tuple[str, float] | None
    ) -> Finished:
        match, winners, totals = self._match, self._ending.winners, self._sheet[-1].totals
        merged = tuple(seat for it in match.same for seat in it.players[1:])
        summary = MatchSummary(
            0, now, rules_name, match.players, totals, winners, self._rounds, merged=merged
        )
        summary = structs.replace(summary, daily=self._daily)
        credits = [self._credit(row) for row in sorted(self._seats)]
        return Finished(table, summary, record_of(match), credits, night)

    def verdicts(self) -> list[Verdict]:
        """The people's."""
        return [self._verdict(row) for row in self._seats if self._people[row].is_person]

    def _verdict(self, row: int) -> Verdict:
        outcome, reason = self._outcome(row)
        why = phrase(f"verdict.{reason}") if reason else None
        if outcome == "none" or not self._ending.winners:
            return Verdict(row, outcome, tuple(self._own[row]), why)
        place = sum(self._result(it) > self._result(row) for it in self._seats)
        return Verdict(row, outcome, tuple(self._own[row]), why, place, len(self._seats))

    def _result(self, row: int) -> tuple[float, ...]:
        ending = self._ending
        return row in ending.winners, row != ending.perpetual_scum, self._sheet[-1].totals[row]

    def _credit(self, row: int) -> Credit:
        person, ending = self._people[row], self._ending
        deeds, merit = Deeds(), None
        if self.counts and self._own[row]:
            titles = {round: self._sheet[round].titles[row] for round in self._own[row]}
            deeds = Deeds(titles, ending.winners == (row,), ending.perpetual_scum == row)
            merit = self._merit(row)
        deeds = structs.replace(deeds, assisted=tuple(self._assisted.get(row, ())))
        verdict = self._verdict(row)
        return Credit(
            verdict, person.profile, person.level, person.is_person, deeds, merit, self._seats[row]
        )

    def _outcome(self, row: int) -> tuple[WinOrLoss, str]:
        own = self._own[row]
        if not self.counts:
            return "none", "practice" if self._is_practice else "too-short"
        if not own:
            return "none", "no-own-round"
        won = row in self._ending.winners
        if won and (2 * len(own) >= self._rounds or self._owns_winning_streak(row)):
            return "win", ""
        has_left = not self._people[row].takes_part
        if has_left and any(seat in self._left_leading for seat in self._seats[row]):
            return "none", "left-leading"
        if self._finish != "abandoned" and self._came_late_and_stayed(row):
            return "none", "few-rounds"
        return ("loss", "") if 2 * len(own) >= max(own) + 1 else ("none", "few-own-rounds")

    def _owns_winning_streak(self, row: int) -> bool:
        streak = range(self._rounds - self._match.rules.winning_streak, self._rounds)
        return self._ending.cause == "winning_streak" and set(streak) <= set(self._own[row])

    def _came_late_and_stayed(self, row: int) -> bool:
        """Rounds sat out by choice count as attended, or sitting out would dodge a loss."""
        sheet, person, seats = self._sheet, self._people[row], set(self._seats[row])
        was_kept_out = [
            row not in result.finish and not seats.isdisjoint(log.benched)
            for result, log in zip(sheet, self._match.log, strict=False)
        ]
        first = next(round for round, it in enumerate(sheet) if row in it.finish)
        was_waiting = was_kept_out[-1] and bool(person.connection)
        stayed = person.is_present and (row in sheet[-1].finish or was_waiting)
        return 2 * was_kept_out[first:].count(False) < self._rounds and stayed

    def _merit(self, row: int) -> tuple[float, ...]:
        if self._finish == "abandoned":
            return self._people[row].is_house_bot, self._sheet[-1].totals[row]
        if self._all_played_all:
            return self._result(row)
        results = self._match.results
        shares = (share_beaten(results[at], seat) for at, seat in self._own[row].items())
        return (round(fmean(shares), 9),)
