"""Themes. A theme's file names colours, and the inks that screens draw with are made of those."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from president.engine.errors import Mistake, quoted, suggestion
from president.engine.toml import read_toml
from president.folders import toml_file
from president.presentation.skins import SKINS
from president.words import _

DEFAULT_THEME = "felt"
_BUILT_IN = Path(__file__).with_name("themes")

_INKS = {
    # Grounds.
    "page": "bg:{page} fg:{text}",
    "panel": "bg:{panel} fg:{text}",
    "felt": "bg:{felt} fg:{felt_text}",
    "revolt": "bg:{revolt} fg:{felt_text}",
    "chosen": "bg:{chosen} fg:{text} bold",
    "qr": "bg:#000000 fg:#ffffff",
    # Text.
    "strong": "bold",
    "dim": "fg:{dim} nobold",
    "faint": "fg:{felt_dim}",
    "accent": "fg:{accent} bold",
    "gold": "fg:{gold} bold",
    "good": "fg:{good} bold",
    "bad": "fg:{bad} bold",
    "talk": "fg:{talk}",
    "warm-suit": "fg:{bad} bold",
    "cursor": "reverse",
    "button": "bg:{gold} fg:{black} bold",
    "button-quiet": "bg:{silver} fg:{black} bold",
    "button-off": "bg:{chosen} fg:{dim} nobold",
    "alarm": "bg:{red} fg:{card} bold",
    "rail": "fg:{rail}",
    "bronze": "fg:{bronze}",
    # Cards.
    "card": "bg:{card} bold",
    "card-dim": "bg:{card_dim} nobold",
    "edge": "fg:{card}",
    "edge-dim": "fg:{card_dim}",
    "edge-picked": "fg:{gold} bold",
    "edge-received": "fg:{received} bold",
    "card-picked": "bg:{gold} bold",
    "card-received": "bg:{received} bold",
    "black": "fg:{black}",
    "red": "fg:{red}",
    # Badges.
    "president": "bg:{gold} fg:{black} bold",
    "vice-president": "bg:{silver} fg:{black} bold",
    "citizen": "bg:{chosen} fg:{text} nobold",
    "vice-scum": "bg:{bronze} fg:{black} nobold",
    "scum": "bg:{rail} fg:{card} bold",
}
_INKS |= {f"back-{skin}": f"bg:{{{skin}}} fg:{{card}} nobold" for skin in SKINS}
_INKS |= {f"edge-{skin}": f"fg:{{{skin}}}" for skin in SKINS}
# What stands in for colour where there is none.
_WITHOUT_COLOUR = dict.fromkeys(("button", "alarm", "card-picked", "president"), "reverse bold") | {
    "card-received": "underline bold"
}


@dataclass(frozen=True, eq=False)
class Theme:
    inks: Mapping[str, str]
    ascii: bool
    colourless: bool
    encoding: str  # With `ascii`, letters are still shown if this has them.

    def style(self, names: str) -> str:
        return " ".join(self.inks[name] for name in names.split())


def theme_files(own: Path | None = None) -> dict[str, Path]:
    """The user's `own` may replace any but the default, which every other one rests on."""
    folders = (_BUILT_IN, own) if own else (_BUILT_IN,)
    files = (path for folder in folders for path in sorted(folder.glob("*.toml")))
    return {path.stem.lower(): path for path in files} | {
        DEFAULT_THEME: _BUILT_IN / f"{DEFAULT_THEME}.toml"
    }


def load_theme(
    name: str,
    ascii: bool = False,
    colourless: bool = False,
    encoding: str = "ascii",
    own: Path | None = None,
) -> Theme:
    """A colour that the file leaves out is the default theme's."""
    files = theme_files(own)
    if name not in files:
        raise Mistake(
            _("There is no theme {name}; {fix}", name=quoted(name), fix=suggestion(name, files))
        )
    colours = read_toml(files[DEFAULT_THEME].read_bytes())
    colours |= {skin: design.colour for skin, design in SKINS.items()}
    with toml_file(files[name]) as written:
        for key, colour in written.items():
            if key not in colours:
                fix = suggestion(key, colours)
                raise Mistake(_("There is no colour {name}; {fix}", name=quoted(key), fix=fix))
            if not re.fullmatch("#[0-9a-fA-F]{6}", str(colour)):
                raise Mistake(
                    _(
                        '{name} cannot be {value}; write it like "#1a2b3c".',
                        name=key,
                        value=quoted(colour),
                    )
                )
            colours[key] = colour
    return _theme(tuple(colours.items()), ascii, colourless, encoding)


@lru_cache(maxsize=32)  # Those who share a theme share its cached cells.
def _theme(
    colours: tuple[tuple[str, str], ...], ascii: bool, colourless: bool, encoding: str
) -> Theme:
    inks = {ink: style.format_map(dict(colours)) for ink, style in _INKS.items()}
    return Theme(inks | (_WITHOUT_COLOUR if colourless else {}), ascii, colourless, encoding)
