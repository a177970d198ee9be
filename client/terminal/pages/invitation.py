"""How others get to a table."""

from functools import lru_cache

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text, wrap_all
from president.protocol import DEFAULT_PORT
from president.protocol.location import ServerLocation, short_fingerprint, with_port
from president.words import _, listed

_QUIET_ZONES = (4, 3, 2, 1)  # The standard asks for four modules; phones manage with one.
_ROOMY = 22
_SSH_KEY_SHOWN = len("SHA256:") + 20


def _address(where: ServerLocation) -> str:
    return with_port(where.best_host, where.port).removesuffix(f":{DEFAULT_PORT}")


def _ways_in(where: ServerLocation, code: str) -> list[Text]:
    lines: list[Text] = [
        [("dim", _("Table code")), ("accent", f" {code}")],
        [("dim", "president join "), ("strong", _address(where))],
    ]
    if where.page():
        lines.append([("talk", where.page(code))])
    if where.ssh_port:
        lines.insert(1, [("strong", where.ssh_command(code))])
    return lines


def _keys(where: ServerLocation) -> list[Text]:
    """As much of each as people will compare by eye."""
    keys: list[Text] = [_("Key {key}", key=short_fingerprint(where.fingerprint))]
    if where.ssh_port:
        keys.append(f"ssh {where.ssh_fingerprint[:_SSH_KEY_SHOWN]}…")
    elif where.ssh_trouble:
        keys.append([("bad", _("No ssh; press ? for why."))])
    return keys


def _lasting_link(where: ServerLocation, code: str, standing: bool) -> str:
    """A standing table's QR code may be printed, so it goes by a name that outlasts the address."""
    return where.page(code, where.local_name) if standing and where.local_name else ""


def invitation(where: ServerLocation, code: str, standing: bool = False) -> list[Text]:
    lines = _ways_in(where, code)
    if lasting := _lasting_link(where, code, standing):
        lines.append([("talk", lasting)])
    return lines + _keys(where)


def _firewall(where: ServerLocation) -> str:
    if not where.folder_key:  # A guest knows only one of its ports.
        return _(
            "The host's firewall must let in the server's TCP port, and UDP 5353 for discovery."
        )
    ports = listed([str(it) for it in (where.port, where.web_port, where.ssh_port) if it])
    return _(
        "The host's firewall must let in TCP {ports}, and UDP 5353 for discovery.", ports=ports
    )


def _by_ssh(where: ServerLocation, code: str) -> list[Text]:
    if not (where.ssh_port or where.ssh_trouble):
        return []
    if where.ssh_trouble:
        return [[("bad", _("Guests cannot join by ssh."))], where.ssh_trouble, ""]
    return [
        _("With nothing installed, guests type:"),
        [("accent", f"  {where.ssh_command(code)}")],
        _("The first time, ssh shows this key and asks whether to go on:"),
        [("accent", f"  {where.ssh_fingerprint}")],
        "",
    ]


def troubleshooting(where: ServerLocation, code: str) -> list[Text]:
    causes = [
        _firewall(where),
        _(
            "On Windows, mark the network Private and allow Python; on macOS, allow incoming "
            "connections for Python; on Linux, see ufw or firewall-cmd."
        ),
        _(
            "On a Mac, the terminal and the browser need Local Network, under Privacy & Security "
            "in System Settings."
        ),
        _("Guest, hotel and campus Wi-Fi often keep devices apart; a phone's hotspot does not."),
        _("A VPN on either machine can hide the LAN."),
    ]
    others = [_("This machine also has the address {address}.", address=it) for it in where.lan[1:]]
    if not where.lan:
        others = [_("Only this machine can reach the server: it listens on no LAN address.")]
    pin = f" --fingerprint {where.fingerprint}"
    return [
        *_by_ssh(where, code),
        _("On the same network, `president join` finds this table by itself."),
        _("Where the network blocks that, guests type:"),
        [("accent", f"  president join {_address(where)} --table {code}{pin}")],
        *others,
        "",
        [("accent", _("If they cannot connect"))],
        *(f"· {it}" for it in causes),
    ]


@lru_cache(maxsize=16)
def qr_rows(url: str, border: int) -> list[str]:
    """Two modules to a character, with the light ones inked."""
    import segno

    matrix = segno.make_qr(url, error="L").matrix_iter(border=border)
    dark = [list(row) for row in matrix]
    dark.append([0] * len(dark))  # Its height is always odd.
    return [
        "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
        for pair in zip(dark[::2], dark[1::2], strict=True)
    ]


class InvitationPanel:
    """Follows `where`, whose addresses change with the host's network."""

    def __init__(self, where: ServerLocation, code: str, standing: bool = False) -> None:
        self._where = where
        self.standing = standing
        self._code = code

    def commands(self) -> list[Command]:
        lan = self._where.lan

        def step() -> None:
            lan.append(lan.pop(0))

        help = _("Invite by this machine's next address")
        return [Command("n", step, _("Next address"), help, "address")] * (len(lan) > 1)

    def draw(self, area: Area) -> None:
        """With the QR code, the key, and the advice about firewalls, as far as they fit."""
        where = self._where
        ways = _ways_in(where, self._code)
        if area.height < _ROOMY and where.ssh_port:
            del ways[0]  # The title has the code too, and the key needs the row.
        lines = wrap_all(ways, area.width)
        area.write(lines)
        rest = area.part(0, len(lines))
        url = _lasting_link(where, self._code, self.standing) or where.page(self._code)
        keys: list[Text] = [[("accent", f"{it.key} "), ("", it.label)] for it in self.commands()]
        below = wrap_all([*_keys(where), *keys], area.width)
        if url and not area.canvas.theme.ascii:
            codes = [qr_rows(url, border) for border in _QUIET_ZONES]
            fitting = [it for it in codes if len(it) <= rest.height and len(it[0]) <= rest.width]
            roomy = [it for it in fitting if len(it) + len(below) <= rest.height]
            rows = [*roomy, *fitting[-1:], []][0]
            rest.write(rows, "qr")
            rest = rest.part(0, len(rows))
        advice = wrap_all(["", _firewall(where), _("Press ? for more.")], rest.width)
        is_shown = bool(where.folder_key) and len(below) + len(advice) <= rest.height  # To a host.
        rest.write(below + advice * is_shown, "dim")
