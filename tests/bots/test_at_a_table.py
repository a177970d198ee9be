import asyncio
import re

from president import Mistake
from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.bots.arenas import UNHURRIED
from tests.e2e.clients import connected, until
from tests.processes import run, running, serving


def test_a_bot_that_the_host_benches_for_a_round_plays_on_with_its_state(server, bot_file):
    path = bot_file("""
        rounds = set()
        def play(view):
            if view.round not in rounds:
                rounds.add(view.round)
                print("rounds", *sorted(rounds))
            return view.legal[0]
    """)

    async def host():
        async with connected(server.port) as ann:
            settings = Settings({"rounds": 3}, seats=4, pace=0, clock=0)
            code = (await ann.request(requests.Open(settings), replies.Joined)).code
            flags = "--server", server.address, "--table", code, "--matches", 1, "--strict"
            flags += UNHURRIED
            with running("bot", path, *flags) as bot:
                await until(lambda: ann.mirror.table and len(ann.mirror.table.seats) == 2)
                member = ann.mirror.table.seats[1].id
                ann.send(requests.Start(fill=True))
                for round in (1, 2, 3):
                    await until(
                        lambda round=round: ann.mirror.view and ann.mirror.view.round == round
                    )
                    if round < 3:
                        ann.send(requests.Seat(member, round == 2))
                    await play_round(ann)
                return await asyncio.to_thread(bot.communicate, timeout=60)

    said, noted = asyncio.run(host())
    assert said.startswith("match 1: ") and "won in 3 rounds" in said
    assert "rounds 1 3\n" in noted and "benched bot" in noted and noted.count("has a seat") == 2


async def play_round(person):
    mirror, round = person.mirror, person.mirror.view.round
    while len(mirror.view.results) < round:
        if mirror.view.decision:
            person.act((asked := mirror.view).timeout_action())
            await until(lambda asked=asked: mirror.view is not asked)
        await until(lambda: mirror.view.decision or len(mirror.view.results) == round)
    person.send(requests.Ready())


def test_a_named_program_sets_its_table_and_keeps_its_rating(server, program):
    bot = program(
        "print((question['legal'] or [''])[0] if question['view']['time_left'] <= 90 else 0)"
    )
    flags = ["--server", server.address, "--matches", 1, "--no-discovery"]
    table = ["--count", 3, "--rounds", 6, "--clock", 90, "--pace", "fast", "--hints"]
    for matches in (1, 2):
        with running("bot", "random", *flags, *table) as host:
            code = host.stdout.readline().split()[-1]
            guest = run("bot", bot, *flags, "--table", code, "--name", "Ada", *UNHURRIED)
        assert guest.stderr.count("\n") == 2, guest.stderr
        seated, rated = guest.stderr.splitlines()
        assert seated == f"Ada has a seat at table {code}." and guest.stdout.count("\n") == 1
        won, lost = re.fullmatch(r"Ada is rated \d+: won (\d), lost (\d)\.", rated).groups()
        assert int(won) + int(lost) == matches


def test_a_new_table_has_no_password_but_its_own(tmp_path):
    async def refusals(server, code):
        async with connected(server.port, password="door") as ann:
            try:
                await ann.request(requests.Join(code), replies.Joined)
            except Mistake as refusal:
                return refusal.code

    with serving(tmp_path / "data", "--password", "door") as server:
        flags = "--server", server.address, "--password", "door"
        for more, refusal in [([], None), (["--table-password", "own"], "needs-password")]:
            with running("bot", "casual", *flags, *more) as bot:
                code = bot.stdout.readline().split()[-1]
                assert asyncio.run(refusals(server, code)) == refusal
