"""Each of a club's screens, from request to answer, after ten years of weekly nights.

`--fill DIR` only makes such a server's folder, to look at.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from president import LEVELS, Match, rules_from
from president.client.address import parse_address
from president.client.connection import Connection
from president.client.identity import Identity
from president.protocol import club, replies, requests
from president.server.limits import Limits
from president.server.store import nights
from president.server.store.store import Store
from president.server.tables.credit import Reckoning
from president.server.tables.effects import NightLine, NightRecord
from president.server.tables.member import Member, Tonight
from president.server.tables.ownership import Ownership, share_beaten
from tests.processes import run, serving

WEEK = 7 * 24 * 3600
SEATS, MATCHES_A_NIGHT, ROUNDS = 6, 3, 5
NAMES = "Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Mia Ned Oda Pat Quin Ray Sue Tom".split()  # noqa: SIM905


def played(random: Random) -> Match:
    match, bot = Match(rules_from({"rounds": ROUNDS}), NAMES[:SEATS]), LEVELS["random"](random)
    while not match.ending:
        if match.needs_deal:
            match.deal(match.shuffled(random))
        player = match.decisions[0].player
        match.apply(player, bot.decide(match.view(player)))
    return match


def fill(folder: Path, weeks: int, people: int, each_night: int, seasons: int) -> None:
    """Everyone's first few are regulars. The last season is left open."""
    random, start = Random(0), time.time() - weeks * WEEK
    folder.mkdir(parents=True, exist_ok=True)
    store, matches = Store(folder, time.time, Limits()), [played(random) for _ in range(20)]
    store.db.execute("BEGIN")
    names = [f"{NAMES[at % 20]} {at // 20 or ''}".strip() for at in range(people)]
    profiles = {store.devices.create(name, False, "").profile: name for name in names}
    regulars, others = list(profiles)[: each_night // 2], list(profiles)[each_night // 2 :]
    everyone_played = Ownership([tuple(range(SEATS))] * ROUNDS)
    for week in range(weeks):
        began, finished = start + week * WEEK, []
        here = regulars + random.sample(others, each_night - len(regulars))
        tonight = {profile: Tonight(shares={}) for profile in here}
        for number in range(MATCHES_A_NIGHT):
            random.shuffle(here)
            for table in range(each_night // SEATS):
                seats, match = here[table * SEATS :][:SEATS], random.choice(matches)
                match.players = tuple(map(profiles.get, seats))
                members = [Member(it, profiles[it], "person", it, place="seated") for it in seats]
                reckoning = Reckoning(match, members, everyone_played, (), "played-out")
                finished.append(reckoning.finished(table, "standard", began, ("FRIDAY", began)))
                for round, result in enumerate(match.results):
                    for player, profile in enumerate(seats):
                        tonight[profile].shares[number, table, round] = share_beaten(result, player)
        lines = [NightLine(profile, "", it) for profile, it in tonight.items() if it.shares]
        nights.store_night(store.db, NightRecord("FRIDAY", began, True, False, lines))
        for match in finished:
            store.archive.last_id += 1
            store.archive.store(store.archive.last_id, "FRIDAY", match)
        if week + 1 < weeks and (week + 1) % (weeks // seasons) == 0:
            nights.close_season(store.db, f"Season {(week + 1) // (weeks // seasons)}", "FRIDAY")
    store.db.execute("COMMIT")
    store.close()


async def measure(address: str, folder: Path) -> None:
    connection = Connection(lambda: parse_address(address), Identity("Olga"))
    await connection.open()
    await asyncio.to_thread(run, "admin", "owner", "Olga", "--data", folder)
    screens = {
        "the season": (requests.GetSeason(), replies.Season),
        "past nights": (requests.GetNights(), replies.Nights),
        "a night": (requests.GetNight(1), replies.PastNight),
        "a regular's page": (requests.GetPerson(1), replies.Person),
        "the leaderboard": (requests.GetLeaderboard(), replies.Leaderboard),
        "finding people": (requests.Administer(club.FindPeople("a")), replies.Administered),
    }
    for name, (request, answer) in screens.items():
        times = []
        for _ in range(9):
            await asyncio.sleep(0.3)  # Within the limit on requests.
            start = time.perf_counter()
            await connection.request(request, answer)
            times.append(1000 * (time.perf_counter() - start))
        print(f"{name:<18} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f}")
    for name, act in {
        "renaming a regular": club.RenamePerson("#1", "Annie"),
        "deleting one": club.DeletePerson("#2"),
    }.items():
        start = time.perf_counter()
        await connection.request(requests.Administer(act, True), replies.Administered)
        print(f"{name:<18} once   {1000 * (time.perf_counter() - start):5.0f} ms")
    await connection.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fill", type=Path, metavar="DIR")
    parser.add_argument("--weeks", type=int, default=520)
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--each-night", type=int, default=30)
    parser.add_argument("--seasons", type=int, default=1, help="1 is the slowest to show")
    it = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = it.fill or Path(scratch, "data")
        fill(folder, it.weeks, it.people, it.each_night, it.seasons)
        if not it.fill:
            with serving(folder) as server:
                asyncio.run(measure(server.address, folder))


if __name__ == "__main__":
    main()
