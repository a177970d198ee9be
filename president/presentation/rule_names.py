"""What a rule set is called, and which presets are offered first."""

from collections.abc import Mapping

from msgspec import structs

from president.engine.options import Rules
from president.engine.rules import PRESETS, changes
from president.words import language

_FIRST_LIST = 5
_BEST_KNOWN = "party", "daifugo", "parlor", "classic"
_OWN_GAMES = {"de": ("german",), "fr": ("french",), "ja": ("daifugo", "federation")}


def presets_in_order() -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A short first list, with the game that goes with the language being spoken, and the rest."""
    own = _OWN_GAMES.get(language().partition("_")[0], ())
    names = tuple(dict.fromkeys(("standard", *own, *_BEST_KNOWN, *PRESETS)))
    return names[:_FIRST_LIST], names[_FIRST_LIST:]


def name_among(saved: Mapping[str, Rules], rules: Rules) -> str:
    """The first name under which these rules are saved, if any. Its twin is in rule-names.js.

    A family's rules keep their name over a different number of rounds, but a preset does too.
    """
    own = changes(rules).keys() - {"rounds"}
    exact = [name for name, it in saved.items() if it == rules]
    near = [name for name, it in saved.items() if structs.replace(it, rounds=rules.rounds) == rules]
    return next(iter(exact + near if own else exact), "")
