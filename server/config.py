"""A server's settings: a TOML file, with flags over it."""

import socket
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, field

from president.engine.toml import check_keys, settings_from
from president.protocol import DEFAULT_PORT
from president.protocol.models import Settings, WrittenRules
from president.server.limits import Limits

_USUAL = Settings()

Port = Annotated[int, Meta(ge=0, le=65535)]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A standing table. Where `rules` is a name, the command line looks it up."""

    code: str
    rules: str | WrittenRules = "standard"
    rules_title: str = ""
    rounds: int | None = None
    seats: int = _USUAL.seats
    clock: float = _USUAL.clock
    level: str = _USUAL.level
    hints: bool = _USUAL.hints
    password: str = ""
    bots: tuple[str, ...] = ()  # Their levels.


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)] = field(
        default_factory=lambda: socket.gethostname().partition(".")[0]
    )
    listen: str = "0.0.0.0"
    port: Port = DEFAULT_PORT
    web: bool = True
    web_port: Port | None = None
    web_names: tuple[str, ...] = ()  # Names for the page, besides addresses and local names.
    proxies: tuple[str, ...] = ()  # Addresses whose X-Forwarded-For is believed.
    ssh: bool | None = None
    ssh_port: Port | None = None
    data: str = ""
    announce: bool = True
    public: bool = False
    password: str = ""
    tls: bool = False
    certificate: str = ""
    key: str = ""
    limits: Limits = Limits()
    table: tuple[Table, ...] = ()

    @property
    def uses_tls(self) -> bool:
        return self.tls or bool(self.certificate)

    @property
    def chosen_web_port(self) -> int:
        """Unless it is set, the page is on the port after the game's, or like it on any."""
        if self.web_port is not None:
            return self.web_port
        return self.port and (self.port + 1) % 65536

    @property
    def uses_ssh(self) -> bool:
        """A server that is set up for more than a LAN opens no port that was not asked for."""
        is_for_a_lan = not (self.public or self.uses_tls or self.proxies)
        return is_for_a_lan if self.ssh is None else self.ssh

    @property
    def chosen_ssh_port(self) -> int:
        if self.ssh_port is not None:
            return self.ssh_port
        return self.port and (self.port + 2) % 65536


def config_from(written: Mapping[str, object]) -> Config:
    if isinstance(limits := written.get("limits"), dict):
        check_keys(limits, Limits)
    if isinstance(tables := written.get("table"), list):
        for table in tables:
            check_keys(table if isinstance(table, dict) else {}, Table)
    return settings_from(written, Config)
