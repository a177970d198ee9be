"""What a user has chosen, remembered between runs."""

import getpass

import msgspec
import tomli_w
from msgspec import Struct

from president.client.folders import config_folder, read_at_most, write_privately
from president.engine.errors import Mistake
from president.engine.rules import MAX_TOML_BYTES, read_toml
from president.protocol.text import LONGEST_NAME, harmless

_FILE_NAME = "settings.toml"


class Preferences(Struct, omit_defaults=True):
    name: str = ""
    last_server: str = ""
    # Certificate fingerprints by "host:port". An empty one is for a publicly trusted certificate.
    tls_servers: dict[str, str] = {}

    @property
    def player_name(self) -> str:
        return self.name or _login_name()

    @classmethod
    def load(cls) -> "Preferences":
        path = config_folder() / _FILE_NAME
        if not path.exists():
            return cls()
        try:
            return msgspec.convert(read_toml(read_at_most(path, MAX_TOML_BYTES)), cls)
        except (Mistake, msgspec.ValidationError) as error:
            raise Mistake(
                f"{path}: {str(error).rstrip('.')}; mend the file or delete it."
            ) from None

    def save(self) -> None:
        write_privately(config_folder() / _FILE_NAME, tomli_w.dumps(msgspec.to_builtins(self)))


def _login_name() -> str:
    try:
        return harmless(getpass.getuser()).capitalize()[:LONGEST_NAME] or "Player"
    except (OSError, KeyError):  # A container's user can have no name.
        return "Player"
