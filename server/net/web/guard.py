"""Keeps other sites' pages from using a visitor's browser to reach this server."""

import re
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from president.server.config import Config

# No stranger can register a name with one of these endings.
_LOCAL_ENDINGS = (
    ".local",
    ".localhost",
    ".localdomain",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
)


def is_own_host(host: str, config: Config) -> bool:
    """Whether a Host header is ours, and not a stranger's name rebound to our address."""
    if config.public or config.uses_tls:
        return True  # Anyone may come, or else the certificate vouches for the name.
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    own = [it.lower() for it in (socket.gethostname(), *config.web_names)]
    return name in own or name.endswith(_LOCAL_ENDINGS) or "." not in name or _is_address(name)


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def is_own_origin(origin: str | None, host: str, config: Config, is_proxied: bool) -> bool:
    """Only browsers send an origin. A proxy may add TLS, and nginx's `$host` drops the port."""
    scheme = "https" if config.uses_tls else "https?"
    port = r"(:\d+)?" if is_proxied else ""
    return origin is None or bool(re.fullmatch(f"(?i){scheme}://{re.escape(host)}{port}", origin))
