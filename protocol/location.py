"""Where a running server can be reached. It leaves this in its folder for local clients."""

from ipaddress import ip_address
from urllib.parse import quote

from msgspec import Struct

ADDRESS_FILE = "address.json"


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def short_fingerprint(fingerprint: str) -> str:
    """As much as people will compare by eye."""
    return " ".join(fingerprint[at : at + 4] for at in range(0, 20, 4))


class ServerLocation(Struct):
    listen: str
    port: int
    web_port: int | None
    lan: list[str]  # Its addresses for other machines, the likeliest first.
    fingerprint: str = ""  # Of the certificate that it shows.
    tls: bool = False  # Whether TLS comes before the greeting, and the page is on HTTPS.
    local_name: str = ""  # The name that it announces by mDNS, if it does.
    folder_key: str = ""  # The fingerprint of its folder's key, whichever it shows.
    owners_pass: str = ""  # Stands for its password, for those who can read its folder.
    makes_way: bool = False  # Whether it gives up its folder to a server that others can reach.
    ssh_port: int | None = None
    ssh_fingerprint: str = ""  # As `ssh` shows it.
    ssh_trouble: str = ""  # Why it has no ssh, if it was meant to.

    @property
    def local_host(self) -> str:
        address = ip_address(self.listen)
        loopback = "127.0.0.1" if address.version == 4 else "::1"
        return loopback if address.is_unspecified else self.listen

    @property
    def best_host(self) -> str:
        return self.lan[0] if self.lan else self.local_host

    def for_guests(self) -> "ServerLocation":
        """Its ports and its keys' fingerprints."""
        return ServerLocation(
            self.listen,
            self.port,
            self.web_port,
            [],
            self.fingerprint,
            self.tls,
            ssh_port=self.ssh_port,
            ssh_fingerprint=self.ssh_fingerprint,
        )

    def page(self, table: str = "", host: str = "") -> str:
        """The web page's URL, leading straight to a table if one is given. Empty with no page."""
        if self.web_port is None:
            return ""
        scheme, place = "https" if self.tls else "http", host or self.best_host
        return f"{scheme}://{with_port(place, self.web_port)}/" + (table and f"#{quote(table)}")

    def ssh_command(self, login: str = "") -> str:
        """A table's code is the `login` that leads to it. Empty with no ssh."""
        if self.ssh_port is None:
            return ""
        return f"ssh -p {self.ssh_port} {login and f'{login}@'}{self.best_host}"
