import re
from random import Random

import pytest
import segno
from msgspec import structs

from president.bots.simple import RandomBot
from president.client.terminal.faces import card_sign
from president.client.terminal.kit.canvas import Canvas
from president.client.terminal.kit.text import clip, flowed, joined, unstyled, width, wrap
from president.client.terminal.kit.theme import load_theme, theme_files
from president.client.terminal.narration import condensed, narrate, story_of_round
from president.client.terminal.pages.invitation import qr_rows
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.moments import moment_of
from president.client.terminal.table.scene import Scene
from president.client.terminal.table.scores import all_scores
from president.client.terminal.table.seat_list import unseen_rows
from president.engine.actions import Discard
from president.engine.cards import parse_cards
from president.engine.errors import Mistake
from president.engine.events import PickedUp, seen_by
from president.engine.match import Match
from president.engine.rules import PRESETS, rules_from
from president.folders import config_folder
from president.protocol.models import MemberInfo
from tests.terminal.positions import NAMES, drawn, position, rows_of

EVERYTHING = rules_from(
    {"preset": "daifugo", "decks": 2, "give_back": "ask", "seating": "president-picks"}
    | dict.fromkeys(("seven_gives", "ten_discards", "jack_back", "nine_reverses"), True)
    | dict.fromkeys(("five_skips", "jump_in", "bigger_sets"), True)
)
SIZES = [(1, 1), (20, 5), (40, 10), (69, 19), (80, 24), (100, 30), (120, 36), (160, 50), (300, 12)]


def scene_of(view, **details):
    return Scene(view, story_of_round(view), chooser=Chooser(view), **details)


def two_rounds(rules, players):
    """Each step's events, with the match as it then is."""
    random, match = Random(players), Match(rules, NAMES[:players])
    while len(match.results) < 2:
        if match.needs_deal:
            yield match.deal(match.shuffled(random)), match
        view = match.view(match.decisions[0].player)
        yield match.apply(view.me, RandomBot(random).decide(view)), match


@pytest.mark.parametrize("players", [3, 10])
def test_every_state_draws_at_every_size_and_ascii_means_ascii(players):
    random, themes = Random(0), [load_theme("felt", ascii=True), load_theme("felt", False, True)]
    for events, match in two_rounds(EVERYTHING, players):
        view = match.view(random.choice([0, None]))
        moment = moment_of(events, view, now=-random.random())
        size, theme = random.choice(SIZES), random.choice(themes)
        rows = rows_of(drawn(scene_of(view, moment=moment, animated=True), size, theme=theme))
        assert [width(row) for row in rows] == [size[0]] * size[1]
        assert not theme.ascii or all(row.isascii() and "?" not in row for row in rows)


TABLES = [(it, n) for it in PRESETS.values() for n in {it.min_players, it.max_players}]


@pytest.mark.parametrize(("rules", "players"), [*TABLES, (EVERYTHING, 3), (EVERYTHING, 10)])
def test_every_seat_and_card_fits_80_by_24(rules, players):
    match = Match(rules, NAMES[:players])
    match.deal(match.shuffled(Random(0)))
    view = match.view(0)
    scene = scene_of(view)
    canvas = drawn(scene)
    assert all(name in "\n".join(rows_of(canvas)) for name in view.players)
    clickable = {canvas.handler_at(x, y) for x in range(80) for y in range(24)} - {None}
    assert {handler.args[0] for handler in clickable} == set(scene.chooser.slots)


def test_a_clearing_play_stays_on_the_pile_though_its_player_has_led_again():
    match = position("3C 9C", "2S 5H 6H", "4C 7D", moves="3", two_clears="single")
    clearing = match.apply(1, match.view(1).legal[-2])
    match.apply(1, match.view(1).legal[0])
    view = match.view(0)
    moment = moment_of(clearing, view, now=0)
    during = "\n".join(rows_of(drawn(scene_of(view, moment=moment), now=0.5)))
    after = "\n".join(rows_of(drawn(scene_of(view))))
    assert "▐2 " in during and "▐5 " not in during and "2s clear" in during
    assert "▐5 " in after and "Last trick 2♠ Bo" in after


def test_a_revolution_turns_the_felt_and_the_hand():
    match = position("3C 3D 3H 3S 4C KD", "5C 5D", "6C", moves="3333", revolution=True)
    canvas = drawn(scene_of(match.view(0)))
    text = "\n".join(rows_of(canvas))
    assert "REVOLUTION: low cards win" in text
    assert text.index("▐K") < text.index("▐4")
    assert canvas.rows[19][0].style == load_theme("felt").style("revolt")


def test_confetti_moves_unless_motion_is_reduced():
    match = position("3C", "5C 5D", "6C")
    events = match.apply(0, match.view(0).legal[0])
    view = match.view(0)

    def frames(animated):
        scene = scene_of(view, moment=moment_of(events, view, 0), animated=animated)
        return [rows_of(drawn(scene, now=now)) for now in (0.8, 1.2)]

    moving, still = frames(True), frames(False)
    assert moving[0] != moving[1] and still[0] == still[1]
    assert "You are President!" in "\n".join(still[0])


def test_the_log_told_step_by_step_is_the_log_of_one_who_rejoins():
    for events, match in two_rounds(EVERYTHING, 4):
        view = match.view(0)
        if any(isinstance(event, PickedUp) for event in events):
            told = []
        told += map(unstyled, narrate(seen_by(0, events), view))
        assert sorted(told) == sorted(map(unstyled, story_of_round(view)))


def test_the_log_names_exchanged_cards_only_to_the_pair():
    match = position("3C", "4C", "5C 6C", "7C 8C", moves="3,4,5,7,p,8")
    match.deal(position("3C 3D", "4C 4D", "9H AS 2S", "5C KD").log[0].hands)

    def told(player):
        return " ".join(map(unstyled, story_of_round(match.view(player))))

    assert "Cy paid you A♠ 2♠" in told(0)
    assert "Cy paid Ann 2 cards" in told(1) and card_sign(match.view(0).hand[-1]) not in told(1)


def test_passes_in_a_row_share_a_line():
    view = position("9C AC", "4C", "5C", "KC", moves="9,p,p").view(0)
    assert unstyled(list(condensed(story_of_round(view)))[-1]) == "Bo and Cy passed."


def test_text_is_cut_and_wrapped_by_columns():
    assert unstyled(clip("大富豪です", 6)) == "大富…"
    lines = wrap("one 大富豪大富豪大富豪 three", 8, indent=2)
    assert max(map(width, lines)) <= 8
    assert "".join(map(unstyled, lines)).replace(" ", "") == "one大富豪大富豪大富豪three"


def test_parts_flow_onto_the_next_line_whole():
    lines = flowed(["West: 3 4", "North: 5", "East: 6 7 8"], 28)
    assert [*map(unstyled, lines)] == ["West: 3 4  North: 5", "East: 6 7 8"]


def test_a_box_over_half_of_a_wide_character_leaves_the_row_its_width():
    canvas = Canvas(8, 1, load_theme("felt"), 0)
    canvas.whole.put(0, 0, "大富豪大")
    canvas.whole.put(1, 0, "abcd")
    assert rows_of(canvas) == [" abcd 大"]


def test_the_qr_code_is_segnos_with_light_modules_inked():
    url = "http://192.168.1.20:7453/#BCDF"
    rows = qr_rows(url, border=0)
    dark = [[char not in inked for char in row] for row in rows for inked in ("█▀", "█▄")]
    assert dark[:-1] == [list(map(bool, row)) for row in segno.make_qr(url, error="L").matrix]


def test_a_theme_is_a_file_of_the_colours_that_it_changes():
    folder = config_folder() / "themes"
    folder.mkdir()
    (folder / "plum.toml").write_text('felt = "#441144"')
    assert "bg:#441144" in load_theme("plum", own=folder).style("felt")
    names = theme_files(folder)
    assert len({load_theme(name, own=folder).style("felt") for name in names}) == len(names)
    for text, said in (('flet = "#441144"', "did you mean felt"), ("felt = 3", "write it like")):
        (folder / "plum.toml").write_text(text)
        with pytest.raises(Mistake, match=said):
            load_theme("plum", own=folder)


def test_a_view_kept_up_by_events_draws_as_a_snapshot_does():
    followed = None
    for events, match in two_rounds(EVERYTHING, 4):
        snapshot = structs.replace(match.view(0), decision=None)
        followed = followed.after(seen_by(0, events), snapshot.turn) if followed else snapshot
        assert drawn(scene_of(followed)).rows == drawn(scene_of(snapshot)).rows


def test_the_card_counter_rests_on_the_hand_and_on_what_was_played():
    def counter(*hidden):
        view = position("3C 3D 9C", *hidden, moves="33").view(0)
        return [unstyled(row).split() for row in unseen_rows(view)]

    assert counter("4C 9D", "2S") == counter("KH 5S", "AC")
    assert dict(zip(*counter("4C 9D", "2S"), strict=True)).items() >= {"3": "2", "9": "3"}.items()


def text_of(scene, size=(80, 24)):
    return "\n".join(rows_of(drawn(scene, size)))


def test_ten_guests_who_are_offline_can_be_told_apart_at_80_by_24():
    names = [f"Guest of honour {number}" for number in range(11, 21)]
    match = Match(EVERYTHING, names)
    match.deal(match.shuffled(Random(0)))
    members = {at: MemberInfo(at, it, at, connected=False) for at, it in enumerate(names)}
    text = text_of(scene_of(match.view(0), members=members))
    assert all(re.search(f"Guest.*… ?\\w* {number} ", text) for number in range(11, 21))
    assert text.count("offline") == 9  # One is on turn.


def round_of(match, players):
    match.deal(match.shuffled(Random(0), players))
    while match.decisions:
        view = match.view(match.decisions[0].player)
        match.apply(view.me, view.timeout_action())


def test_the_scores_name_titles_and_show_a_dash_for_a_round_missed():
    match = Match(
        rules_from({"title_names": ["Boss", "Deputy", "Clerk", "Temp", "Intern"]}), NAMES[:4]
    )
    round_of(match, [0, 1, 2, 3])
    match.enrol("Ed")
    round_of(match, [0, 1, 2, 4])
    text = text_of(scene_of(match.view(0)))
    assert re.search(r"Di +\+\d +– ", text) and re.search(r"Ed +– +(Boss|Deputy|Temp|Intern)", text)
    assert "Boss" in text and "Intern" in text and "for the rest" not in text


@pytest.mark.parametrize("me", [0, 199, None])
def test_a_roster_of_200_shows_the_reader_and_those_in_play_and_says_that_there_is_more(me):
    match = Match(rules_from({"rounds": 99}), NAMES[:4])
    for number in range(4, 200):
        match.enrol(f"P{number}")
    for first in range(0, 196, 7):
        round_of(match, list(range(first, first + 8)))
    round_of(match, [1, 2, 3, 197, 198, 199])
    view = match.view(me)
    text = text_of(scene_of(view))
    assert all(view.players[it] in text for it in (1, 2, 3, 199, 1 if me is None else me))
    assert "Press s for the rest" in text
    assert all(it in unstyled(joined(all_scores(view, 76))) for it in view.players[::40])
    match.deal(match.shuffled(Random(0), [0, 1, 2, 150]))
    for size in SIZES[4:]:
        text = text_of(scene_of(match.view(me)), size)
        assert "P150" in text and "P199" not in text


def test_a_discard_lies_face_up_and_a_foul_is_explained_under_the_scores():
    match = position("TC 3C 4C", "5C 6C", "7C 8C", moves="t", ten_discards=True)
    match.apply(0, Discard(parse_cards("3C")))
    assert "Discarded 3♣" in text_of(scene_of(match.view(1)))
    match = position("2C", "5C", "7C 8C", moves="2,p,p,5", foul_finish=True)
    assert "because going out on a 2 is a foul" in text_of(scene_of(match.view(0)))
