"""What a user has chosen, remembered between runs."""

import getpass

import msgspec
import tomli_w
from msgspec import Struct

from president.engine.errors import Mistake, quoted, suggestion
from president.engine.rules import rules_from
from president.engine.toml import settings_from
from president.folders import config_folder, toml_file, write_privately
from president.protocol.models import PACES, WrittenRules
from president.protocol.text import LONGEST_NAME, harmless
from president.words import _

_FILE_NAME = "settings.toml"


class Preferences(Struct, omit_defaults=True):
    name: str = ""
    last_server: str = ""
    # Certificates that version 0.1 pinned, by "host:port". Empty for a publicly trusted one.
    tls_servers: dict[str, str] = {}
    web_port: int = 0  # Where `play --web` last served the page.

    # The terminal.
    language: str = ""  # The system's.
    theme: str = "felt"
    ascii: bool = False
    reduced_motion: bool = False
    sort_by_suit: bool = False
    bell: bool = True
    automatic_passing: bool = False
    automatic_exchange: bool = False
    bot_speed: str = "normal"

    lessons_done: list[int] | int = 0  # Which ones, from 0; or how many, from the first.
    rules_met: list[str] = []  # The house rules that have been explained here.

    # A solo match.
    level: str = "sharp"
    rules: WrittenRules = {}
    rules_named: dict[str, WrittenRules] = {}  # The last that were picked, saved or opened.
    rounds: int = 0  # 0 is the rules' own length.
    players: int = 0  # 0 is the usual number for the rules.

    def __post_init__(self) -> None:
        """The file may have been edited by hand."""
        self.theme, self.bot_speed, self.level = (
            word.strip().lower() for word in (self.theme, self.bot_speed, self.level)
        )
        if self.bot_speed not in PACES:
            fix = suggestion(self.bot_speed, PACES)
            raise Mistake(
                _("bot_speed cannot be {value}; {fix}", value=quoted(self.bot_speed), fix=fix)
            )
        for rules in (self.rules, *self.rules_named.values()):
            rules_from(rules)

    @property
    def player_name(self) -> str:
        return self.name or _login_name()

    def finished_lessons(self, among: int) -> list[int]:
        done = self.lessons_done
        return [at for at in range(among) if (at < done if isinstance(done, int) else at in done)]

    @classmethod
    def load(cls) -> "Preferences":
        path = config_folder() / _FILE_NAME
        if not path.exists():
            return cls()
        with toml_file(path) as written:
            return settings_from(written, cls)

    def save(self) -> None:
        write_privately(config_folder() / _FILE_NAME, tomli_w.dumps(msgspec.to_builtins(self)))


def _login_name() -> str:
    try:
        return harmless(getpass.getuser()).capitalize()[:LONGEST_NAME] or "Player"
    except (OSError, KeyError):  # A container's user can have no name.
        return "Player"
