import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from president.engine.cards import Card, Rank, parse_cards, spell
from president.engine.typed import typed_cards
from president.words import (
    Phrase,
    _,
    english,
    in_a_row,
    language,
    languages,
    listed,
    ngettext,
    phrase,
    pieces,
    preferred_language,
    say,
    speaking,
)
from president.words.catalogue import in_context
from president.words.names import card_count, card_name, need_name, ordinal, set_name
from president.words.page import language_files

POLISH = {
    "card-count|{count} card": ("{count} karta", "{count} karty", "{count} kart"),
    "Playing it costs a pass.": "To kosztuje pas.",
}


def test_a_sentence_is_filled_in_once():
    sentence = "verb|{move:capital} for {name}: {ranks:or}, then {all}."
    said = _(sentence, move=set_name(Rank.SEVEN, 2), name="{all}", ranks=[1, 2], all=[1, 2, 3])
    assert said == "Two 7s for {all}: 1 or 2, then 1, 2 and 3."
    assert pieces("Press {key} now", key=Card.S3) == ["Press ", Card.S3, " now"]
    assert [ngettext("{count} cat", "{count} cats", n) for n in (0, 1)] == ["0 cats", "1 cat"]


def test_the_names_of_things():
    names = card_name(Card.HQ), set_name(Rank.ACE, 1), need_name(2, False, "above", 3), ordinal(3)
    assert list(map(say, names)) == ["queen of hearts", "an ace", "a pair above 3", "4th"]


def test_a_phrase_from_another_version_gives_way_to_its_english():
    for strange in (Phrase("unheard-of", {}), phrase("card"), None):
        assert say(strange, "As sent.") == "As sent."


def test_a_language_has_its_own_plurals_and_lists_and_falls_back_on_english(translate):
    translate("pl", POLISH)
    with speaking("pl-PL"):
        assert listed(map(card_count, (1, 22, 5))) == "1 karta, 22 karty i 5 kart"
        assert _("Playing it costs a pass.") == "To kosztuje pas."
        assert (say(ordinal(0)), english(card_count(2))) == ("1st", "2 cards")
    assert say(card_count(2)) == "2 cards"
    assert languages() == {"en": "English", "pl": "Polski"}


def test_each_thread_keeps_its_own_language(translate):
    translate("pl", POLISH)
    both_are_speaking = Barrier(2)

    def said(code):
        with speaking(code):
            both_are_speaking.wait()
            words = say(card_count(1))
            both_are_speaking.wait()
            return words

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(said, ["pl", "en"])) == ["1 karta", "1 card"]


@pytest.mark.parametrize(
    ("environment", "setting", "code"),
    [
        ({"LANG": "pl_PL.UTF-8"}, "", "pl"),
        ({"LANG": "pl_PL.UTF-8", "LC_ALL": "C"}, "", "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "cy:pl:en"}, "", "pl"),
        ({"LANG": "pl_PL.UTF-8"}, "en", "en"),
        ({"LANG": "C", "PRESIDENT_LANG": "PL"}, "en", "pl"),
        ({"LANG": "C", "PRESIDENT_LANG": "../pl"}, "", "en"),
    ],
)
def test_the_choice_of_language(translate, monkeypatch, environment, setting, code):
    translate("pl", {})
    for name in ("PRESIDENT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert preferred_language(setting) == code


def test_a_regions_own_language_is_chosen_and_else_its_nearest(translate, monkeypatch):
    for code in ("pt_BR", "fr", "fr_CA", "zh_CN", "zh_TW"):
        translate(code, {"you|You": code})
    nearest = {
        "pt_BR": ["pt_BR.UTF-8", "pt-br", "pt", "pt_PT"],
        "fr": ["fr", "fr_BE", "fr_FR@euro"],
        "fr_CA": ["fr_CA", "fr-CA"],
        "zh_TW": ["zh-Hant-TW"],
    }
    for code, wishes in nearest.items():
        for wish in wishes:
            monkeypatch.setenv("PRESIDENT_LANG", wish)
            with speaking(preferred_language()):
                assert (wish, _("you|You"), language()) == (wish, code, code)
    assert languages()["pt_BR"] == "Português (Brasil)"
    for name in ("pt_BR", "pt"):
        assert json.loads(language_files()[f"/languages/{name}.json"]())["locale"] == "pt-BR"


@pytest.mark.parametrize("comments", ["kept", "stripped"])
def test_the_page_gets_its_own_sentences_and_not_the_terminals(
    translate, wanted, tmp_path, comments
):
    def only_in(source):
        it = next(it for it in wanted if it.locations == [(source, 0)] and not it.pluralizable)
        return in_context(it.context, it.id)

    on_page = map(only_in, ["presentation/skins.py", "client/web/screens/settings.js"])
    for_page, for_terminal = dict.fromkeys(on_page, "Tak"), only_in("client/terminal/local.py")
    translate("pl", POLISH | for_page | {for_terminal: "Nie"})
    if comments == "stripped":
        path = tmp_path / "pl.po"
        path.write_text(re.sub(r"(?m)^#.*\n", "", path.read_text("utf-8")), "utf-8")
    words = json.loads(language_files()["/languages/pl.json"]())
    assert [words["sentences"][it] for it in for_page] == [["Tak"], ["Tak"]]
    assert for_terminal not in words["sentences"]
    assert words["phrases"]["card-count"][int(words["plurals"][122])] == "{count} karty"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("dd", "QC QD"),
        ("VDR", "JC QC KD"),
        ("10 v d", "TD JC QC"),
        ("7d qd kd", "7D QD KD"),
        ("dd♦", "QC QD"),
        ("Deux dames", "QC QD"),
        ("two queens", "QC QD"),
        ("as", "AC"),
        ("AS", "AS"),
    ],
)
def test_a_languages_own_letters_and_words_can_be_typed(translate, text, cards):
    as_in_french = {
        "the letters for jack, queen, king and ace|J Q K A": "V D R A",
        "set.queen|a queen": ("une dame", "{number} dames"),
        "number.2|two": "deux",
        "rank.ace|ace": "as",
    }
    translate("nl", as_in_french)
    with speaking("nl"):
        assert spell(typed_cards(text, parse_cards("7C 7D TD JC QC QD KD AC AS"))) == cards


@pytest.mark.parametrize(
    ("code", "text", "cards"),
    [
        ("fr", "dix", "TD"),
        ("fr", "sept de carreau", "7D"),
        ("fr", "deux 7", "7C 7D"),
        ("de", "Sieben Acht", "7C 8C"),
        ("de", "Karo Zehn", "TD"),
        ("es", "siete de diamantes", "7D"),
        ("es", "dos", "2C"),
        ("ja", "10", "TD"),
        ("en", "ten of diamonds", "TD"),
    ],
)
def test_a_numbered_rank_can_be_spelled_out_in_any_language(code, text, cards):
    with speaking(code):
        assert spell(typed_cards(text, parse_cards("7C 7D 8C TD 2C"))) == cards


def test_english_does_not_wait_for_babel():
    script = "import sys, president.cli.play; sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_sentences_in_a_row_are_spaced_as_their_script_is():
    assert in_a_row("Over.", "", "Ann won.") == "Over. Ann won."
    assert in_a_row("終了です。", "", "次へ。") == "終了です。次へ。"
