"""How others get to a table."""

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Text, wrap_all
from president.protocol import DEFAULT_PORT
from president.protocol.location import ServerLocation, with_port

_QUIET_ZONES = (4, 3, 2, 1)  # The standard asks for four modules; phones manage with one.


def _address(where: ServerLocation | str) -> str:
    full = where if isinstance(where, str) else with_port(where.best_host, where.port)
    return full.removesuffix(f":{DEFAULT_PORT}")


def invitation(where: ServerLocation | str, code: str) -> list[Text]:
    lines: list[Text] = [
        [("dim", "Table code "), ("accent", code)],
        [("dim", "president join "), ("strong", _address(where))],
    ]
    if isinstance(where, ServerLocation) and where.page():
        lines.append([("talk", where.page(code))])
    return lines


def _firewall(where: ServerLocation | str) -> str:
    ports = "the server's TCP port"
    if isinstance(where, ServerLocation):
        ports = "TCP " + " and ".join(str(it) for it in (where.port, where.web_port) if it)
    return f"The host's firewall must let in {ports}, and UDP 5353 for discovery."


def troubleshooting(where: ServerLocation | str, code: str) -> list[Text]:
    pin, others = "", []
    if isinstance(where, ServerLocation):
        pin = where.fingerprint and f" --fingerprint {where.fingerprint}"
        others = [f"This machine also has the address {it}." for it in where.lan[1:]]
        if not where.lan:
            others = ["Only this machine can reach the server: it listens on no LAN address."]
    return [
        "On the same network, `president join` finds this table by itself.",
        "Where the network blocks that, guests type:",
        [("accent", f"  president join {_address(where)} --table {code}{pin}")],
        *others,
        "",
        [("accent", "If they cannot connect")],
        f"· {_firewall(where)}",
        "· On Windows, mark the network Private and allow Python; on macOS, allow incoming "
        "connections for Python; on Linux, see ufw or firewall-cmd.",
        "· Guest, hotel and campus Wi-Fi often keep devices apart; a phone's hotspot does not.",
        "· A VPN on either machine can hide the LAN.",
    ]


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
    def __init__(self, where: ServerLocation | str, code: str) -> None:
        self._lines = invitation(where, code)
        self._advice = [f"{_firewall(where)} Press ? for more."] * isinstance(where, ServerLocation)
        url = where.page(code) if isinstance(where, ServerLocation) else ""
        self._codes = [qr_rows(url, border) for border in _QUIET_ZONES if url]

    def draw(self, area: Area) -> None:
        """With the QR code, and then the advice about firewalls, if they fit."""
        lines = wrap_all(self._lines, area.width)
        area.write(lines)
        rest = area.part(0, len(lines))
        for rows in () if area.canvas.theme.ascii else self._codes:
            if len(rows) <= rest.height and len(rows[0]) <= rest.width:
                rest = rest.part(0, int(len(rows) < rest.height))
                rest.write(rows, "qr")
                rest = rest.part(0, len(rows))
                break
        advice = wrap_all(self._advice, rest.width)
        if len(advice) < rest.height:
            rest.part(0, 1).write(advice, "dim")
