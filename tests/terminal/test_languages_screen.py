"""A tour at 80×24: the pseudo-language leaves no English, and no language loses what is needed."""

import re
import socket
from contextlib import contextmanager

import pytest

from president.client.terminal.kit.screen import key_name
from president.engine.rules import PRESETS
from president.words import phrase, say, speaking
from president.words.catalogue import ENGLISH, PSEUDO, codes
from tests.terminal.screen import ENTER, ESCAPE, RIGHT, stacked, terminal

PRIVATELY = "--listen", "127.0.0.1", "--port", 0, "--no-announce"
# Nobody can follow Ann, so she is President, and is paid the tax.
DEAL = stacked("3C 2S 2H", "4C 5C 6C", "4D 5D 6D")
# A popup may hide either end of a name.
NAMES = " ".join(["Ann Baron Duchess PRESIDENT", socket.gethostname(), *PRESETS])
TO_BE_TYPED = re.compile(r"president \w+|--\w+|http\S+|\b[A-Z]{4}\b|\b[0-9a-f]+\b")


class Tourist:
    def __init__(self, terminal, code):
        self.terminal, self.code, self.faults = terminal, code, []

    def sees(self, words):
        """Whole, on one line."""
        self.terminal.wait_for(re.escape(words.replace("\xa0", " ")))
        found = re.findall("[A-Za-z]{3,}", TO_BE_TYPED.sub("", self.terminal.text))
        english = [word for word in found if word not in NAMES]
        if english and self.code == PSEUDO:
            self.faults.append(f"{english} is English in:\n{self.terminal.text}")

    @contextmanager
    def inside(self, key):
        """A screen has its own keys, and they always include the way out."""
        terminal = self.terminal
        before = terminal.text
        terminal.type(key)
        terminal.until(lambda: terminal.text != before and key_name("escape") in terminal.lines[-1])
        self.sees(key_name("escape"))
        yield
        shown = terminal.text
        terminal.type(ESCAPE)
        terminal.until(lambda: terminal.text != shown)

    def visits(self, *keys):
        for key in keys:
            with self.inside(key):
                pass

    def answers(self, question, keys, verb):
        self.sees(say(question))
        self.terminal.type(keys)
        self.sees(f"{say(phrase(verb))}]")
        self.terminal.type(ENTER)


@contextmanager
def touring(code, *arguments, **options):
    with speaking(code), terminal(*arguments, PRESIDENT_LANG=code, **options) as opened:
        tourist = Tourist(opened, code)
        yield tourist
    assert not tourist.faults, "\n".join(tourist.faults)


def test_the_menus():
    with touring(PSEUDO) as ann:
        ann.sees(key_name("enter"))
        ann.visits(*"dvsrojg")
        with ann.inside("b"):
            ann.visits(ENTER)


@pytest.mark.parametrize("code", [PSEUDO, *(it for it in codes() if it != ENGLISH)])
def test_a_match(code, rule_file):
    rules = rule_file('first_lead = "holds-3c"\nrounds = 2\ntax = 1')
    rules = rules.rename(rules.with_stem("Ann"))  # A file's name is shown, and is not translated.
    with touring(code, "play", "--rules", rules, "--players", 3, command=DEAL) as ann:
        ann.sees(say(phrase("ask.lead")))
        ann.visits(*"?srlu", ESCAPE)
        ann.answers(phrase("ask.lead"), "22", "verb.play")
        ann.sees(say(phrase("banner.unanswered")))
        ann.answers(phrase("ask.lead"), "3", "verb.play")
        ann.terminal.wait_for(re.escape(f"[{key_name('enter')}"))
        ann.sees(say(phrase("title.scum")))
        give = phrase("ask.give", count=1, name="Duchess")
        ann.terminal.until(lambda: say(give) in ann.terminal.text or ann.terminal.type(ENTER))
        ann.answers(give, RIGHT + " ", "verb.give")
        ann.sees(say(phrase("ask.lead")))


def test_the_end_of_a_match_and_its_review():
    with touring(
        PSEUDO, "play", "--rounds", 1, "--players", 3, command=stacked("3C", "4C", "5C")
    ) as ann:
        ann.answers(phrase("ask.lead.opening", cards="3♣"), "3", "verb.play")
        ann.sees(say(phrase("won.you")))
        ann.terminal.until(lambda: " v " in ann.terminal.lines[-1])
        ann.sees(say(phrase("won.you")))
        ann.visits("v")


def test_a_waiting_room():
    with touring(PSEUDO, "host", *PRIVATELY) as ann:
        ann.sees("president join")
        ann.visits(*"?rb")


def test_the_season_and_the_owners_screen():
    with touring(PSEUDO, "host", *PRIVATELY) as ann:
        ann.sees("president join")
        with ann.inside("%"):
            ann.visits("n")
            with ann.inside("o"):
                ann.visits(*"sf")
