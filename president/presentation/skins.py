"""The deck skins: how each looks in either client, and what earns it."""

from collections.abc import Callable
from typing import NamedTuple

from president.engine.events import Title
from president.protocol.models import Stats
from president.words import N_


class SkinDesign(NamedTuple):
    title: str
    earned_by: str
    is_earned: Callable[[Stats], bool]
    colour: str  # A terminal repeats the two characters of `weave` on this.
    weave: str
    css: str  # The page's `background`.


DEFAULT_SKIN = "classic"
SKINS = {
    DEFAULT_SKIN: SkinDesign(
        N_("Classic"),
        N_("Yours from the start."),
        lambda stats: True,
        "#2f5fc4",
        "◇·",
        "repeating-linear-gradient(45deg, #fff4 0 1px, #0000 1px 5px),"
        "repeating-linear-gradient(-45deg, #fff4 0 1px, #a51c2c 1px 5px)",
    ),
    "velvet": SkinDesign(
        N_("Velvet"),
        N_("Finish a match."),
        lambda stats: stats.won + stats.lost >= 1,
        "#a3204f",
        "◆ ",
        "radial-gradient(#f3d27a 12%, #0000 16%) center / 8px 8px,"
        "radial-gradient(#8a3fb5, #3a1259)",
    ),
    "gilded": SkinDesign(
        N_("Gilded"),
        N_("Win a match."),
        lambda stats: stats.won >= 1,
        "#b8860b",
        "✦ ",
        "repeating-conic-gradient(#f6dc8c 0 10deg, #bd8a2c 10deg 20deg)",
    ),
    "midnight": SkinDesign(
        N_("Midnight"),
        N_("Be President 25 times."),
        lambda stats: stats.titles[Title.PRESIDENT] >= 25,
        "#1b1f5e",
        "· ",
        "radial-gradient(#fff 8%, #0000 14%) 0 0 / 9px 11px,"
        "radial-gradient(#9db8ff 8%, #0000 14%) 4px 3px / 13px 7px,"
        "linear-gradient(#24397d, #0a1030)",
    ),
    "burlap": SkinDesign(
        N_("Burlap"),
        N_("Be Scum 10 times."),
        lambda stats: stats.titles[Title.SCUM] >= 10,
        "#8f7447",
        "▒ ",
        "repeating-linear-gradient(#0003 0 1px, #0000 1px 3px),"
        "repeating-linear-gradient(90deg, #7d6540 0 1px, #ab9064 1px 3px)",
    ),
    "imperial": SkinDesign(
        N_("Imperial"),
        N_("Win three matches running."),
        lambda stats: stats.best_win_streak >= 3,
        "#7331b8",
        "♛ ",
        "repeating-radial-gradient(#e6c06a 0 1px, #0000 1.5px 6px),"
        "repeating-conic-gradient(#0d5c43 0 45deg, #11151a 45deg 90deg)",
    ),
}
