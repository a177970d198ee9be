"""The card game President. These names are the public API; `docs/bots.md` explains them."""

from president.bots import LEVELS
from president.engine.actions import Action, AskFor, Decision, Discard, Give, LastRound, Sit
from president.engine.cards import Card, Rank, Suit
from president.engine.errors import Illegal, Mistake
from president.engine.guess import guess_hands, imagine
from president.engine.match import Match
from president.engine.moves import PASS, Move
from president.engine.options import Rules
from president.engine.rules import PRESETS, rules_from
from president.engine.view import View

__all__ = [
    "LEVELS",
    "PASS",
    "PRESETS",
    "Action",
    "AskFor",
    "Card",
    "Decision",
    "Discard",
    "Give",
    "Illegal",
    "LastRound",
    "Match",
    "Mistake",
    "Move",
    "Rank",
    "Rules",
    "Sit",
    "Suit",
    "View",
    "guess_hands",
    "imagine",
    "rules_from",
]
