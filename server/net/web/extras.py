"""What the page cannot do for itself: find the host's addresses, draw a QR code, set a cookie."""

import re
from functools import lru_cache
from io import BytesIO
from ipaddress import ip_address

import msgspec
import segno

from president.protocol.location import ServerLocation

LONGEST_LINK = 300
KEEPSAKE = re.compile(rb"[\w%.~!*'()-]{1,3000}")  # What `encodeURIComponent` gives.
_KEEPSAKE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


def links(here: ServerLocation, asker: str, host: str) -> bytes:
    """The page under a name, and for the host's own browser under each of its addresses.

    From `host`, the page can tell whether a proxy has changed its address.
    """
    lan = here.lan if ip_address(asker).is_loopback else []
    named = here.local_name and here.page(host=here.local_name)
    pages = [here.page(host=it) for it in lan]
    ssh = here.ssh_port and {"port": here.ssh_port, "key": here.ssh_fingerprint}
    return msgspec.json.encode({"lan": pages, "named": named, "host": host, "ssh": ssh})


@lru_cache(maxsize=64)
def qr_code(link: bytes) -> bytes:
    drawing = BytesIO()
    segno.make_qr(link).save(drawing, kind="svg", light="white", omitsize=True)
    return drawing.getvalue()


def keepsake_cookie(name: bytes, keepsake: bytes, secure: bool) -> bytes:
    """With no path, it goes back only to the folder that set it, wherever a proxy has put that."""
    cookie = b"%b=%b; Max-Age=%d; HttpOnly; SameSite=Strict" % (name, keepsake, _KEEPSAKE_SECONDS)
    return cookie + b"; Secure" * secure
