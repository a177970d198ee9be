"""A server's settings: a TOML file, with flags over it."""

import socket
from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from president.engine.errors import Mistake, quoted, suggest
from president.protocol import DEFAULT_PORT
from president.server.limits import Limits

Port = Annotated[int, Meta(ge=0, le=65535)]


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)] = field(
        default_factory=lambda: socket.gethostname().partition(".")[0]
    )
    listen: str = "0.0.0.0"
    port: Port = DEFAULT_PORT
    web: bool = True
    web_port: Port | None = None
    web_names: tuple[str, ...] = ()  # Names for the page, besides addresses and local names.
    data: str = ""
    announce: bool = True
    public: bool = False
    password: str = ""
    tls: bool = False
    certificate: str = ""
    key: str = ""
    limits: Limits = Limits()

    @property
    def uses_tls(self) -> bool:
        return self.tls or bool(self.certificate)

    @property
    def chosen_web_port(self) -> int:
        """Unless it is set, the page is on the port after the game's, or like it on any."""
        if self.web_port is not None:
            return self.web_port
        return self.port and (self.port + 1) % 65536


def config_from(written: Mapping[str, object]) -> Config:
    limits = written.get("limits")
    for keys, shape in ((written, Config), (limits if isinstance(limits, dict) else {}, Limits)):
        for key in keys:
            if key not in shape.__struct_fields__:
                nearest = suggest(key, shape.__struct_fields__)
                raise Mistake(f"There is no setting {quoted(key)}; {nearest}")
    try:
        return msgspec.convert(written, Config)
    except msgspec.ValidationError as error:
        raise Mistake(f"A setting is wrong: {str(error).replace('$.', '')}.") from None
