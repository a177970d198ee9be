"""Works out each person's standings, profile and history again, from the match records."""

from collections import defaultdict

import pytest

from president.engine.events import Title
from president.engine.pooling import pooled
from president.engine.record import read_record, replay


class Ledger:
    def __init__(self, evening):
        self.evening = evening
        self.games = {}  # By the match's number and its table, since the night began.
        self.replayed = {}
        self._was_podium = False
        evening.on_effects = self._follow

    def _follow(self):
        room = self.evening.room
        if self._was_podium and not any(
            it.tonight.rounds or it.tonight.shares for it in room.guests
        ):
            self.games = {}
        self._was_podium = room.night == "podium"
        self.games |= {(room.matches_begun, at): game for at, game in enumerate(room.games)}

    def check(self):
        self._check_standings()
        for guest in self.evening.guests:
            assert all(len(hands) == 1 for hands in guest.hands_seen.values())
        for guest in {it.profile: it for it in self.evening.guests if it.kind == "person"}.values():
            self._check_record(guest)

    def _check_standings(self):
        guests, shares = self.evening.room.guests, defaultdict(dict)
        for key, game in self.games.items():
            for round, result in enumerate(game.match.results):
                for beaten, seat in list(enumerate(reversed(result.finish)))[::-1]:
                    if seat in game.notes.ownership.owners(round):
                        person = guests.with_id(game.players[seat].id).person
                        shares[person.id][key, round] = beaten / (len(result.finish) - 1)
        expected = {id: (len(it), sum(it.values())) for id, it in shares.items()}
        for guest in self.evening.here:
            if guest.kind == "person":
                told = {it.member: (it.rounds, it.score) for it in guest.mirror.standings}
                assert told == {id: pytest.approx(it, abs=1e-5) for id, it in expected.items()}

    def _match(self, id):
        if id not in self.replayed:
            self.replayed[id] = replay(read_record(self.evening.archive.record(id)))
        return self.replayed[id]

    def _check_record(self, guest):
        evening, titles, outcomes, played = self.evening, [], [], []
        history = {it.id: it for it in guest.history}
        for id, finished in enumerate(evening.finished, start=1):
            credits = [it for it in finished.credits if it.profile]
            own = [it for it in credits if evening.profiles.successor(it.profile) == guest.profile]
            if not own:
                continue
            played.append(id)
            match, summary = self._match(id), history[id]
            sheet = pooled(match.results, match.same)
            assert summary.totals == sheet[-1].totals
            assert summary.winners in ((), match.standing().winners)
            rounds = {round for it in own for round in it.verdict.own_rounds}
            assert set(summary.verdict.own_rounds) == rounds
            outcomes.append(summary.verdict.outcome)
            assert outcomes[-1] != "win" or summary.you in summary.winners
            for round in rounds if any(it.deeds.titles for it in own) else ():
                rows = [it.verdict.player for it in own if round in it.verdict.own_rounds]
                titles.append(max(sheet[round].titles[row] for row in rows))
        assert sorted(history) == played
        streaks = "".join(it[0] for it in outcomes if it != "none").split("l")
        stats = guest.stats
        assert (stats.won, stats.lost) == (outcomes.count("win"), outcomes.count("loss"))
        assert (stats.win_streak, stats.best_win_streak) == (
            len(streaks[-1]),
            max(map(len, streaks)),
        )
        assert stats.titles == tuple(map(titles.count, Title))
