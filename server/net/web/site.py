"""What the web listener answers: the page's files and extras, `/health`, and the WebSocket."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any

from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site

from president.protocol.location import ServerLocation
from president.server.config import Config
from president.server.net.under_twisted import close_after
from president.server.net.web import extras
from president.server.net.web.connection import WebConnection
from president.server.net.web.files import File, file_at
from president.server.net.web.guard import is_own_host, is_own_origin
from president.server.net.web.websocket import WEBSOCKET_VERSION, WebSession, acceptance

log = logging.getLogger(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Server": "president",
}
_SIXTEEN_BYTES = re.compile("[A-Za-z0-9+/]{22}==")
_BYTE_RANGE = re.compile(r"bytes=(\d{1,15})-(\d{0,15})")
_KEEPSAKE = "/keepsake/mine"
_METHODS = {"/ws": ["GET"], _KEEPSAKE: ["GET", "PUT"]}


class _Root(Resource):
    isLeaf = True

    def __init__(self, config: Config, locate: Callable[[], ServerLocation]) -> None:
        Resource.__init__(self)
        self._config = config
        self._locate = locate
        self._has_blamed_proxy = False

    def render(self, request: Any) -> bytes | int:
        connection: WebConnection = request.transport
        path, host = request.path.decode("latin-1"), _header(request, "Host") or ""
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        if not connection.allow_request():
            return _refuse(request, HTTPStatus.TOO_MANY_REQUESTS, "Too many requests; slow down.")
        methods = _METHODS.get(path, ["GET", "HEAD"])
        if request.method.decode("latin-1") not in methods:
            request.setHeader("Allow", ", ".join(methods))
            return _refuse(request, HTTPStatus.METHOD_NOT_ALLOWED, f"Use {' or '.join(methods)}.")
        if not is_own_host(host, self._config):
            advice = "use its address, or add the name to web_names in its settings"
            return _refuse(
                request, HTTPStatus.FORBIDDEN, f"This server has another name; {advice}."
            )
        if path == "/ws":
            return self._upgrade(request, host)  # The session tells of a refusal itself.
        if connection.refusal:
            return _refuse(request, HTTPStatus.SERVICE_UNAVAILABLE, str(connection.refusal))
        if path == "/health":
            return _say(request, "ok")
        if path == "/links":
            request.setHeader("Content-Type", "application/json")
            return extras.links(self._locate(), self._visitor(request), host)
        if path == "/qr.svg":
            return _draw_qr_code(request)
        if path == _KEEPSAKE:
            return self._keep(request, connection.server.id)
        if file := file_at(path):
            return _send(request, file)
        request.setResponseCode(HTTPStatus.NOT_FOUND)
        return _say(request, "There is no such page.")

    def _upgrade(self, request: Any, host: str) -> bytes | int:
        origin = _header(request, "Origin")
        is_proxied = request.transport.address in self._config.proxies
        if not is_own_origin(origin, host, self._config, is_proxied):
            self._blame_proxy(origin, host)
            return _refuse(request, HTTPStatus.FORBIDDEN, "Only this server's page may connect.")
        if _values(request, "Sec-WebSocket-Version") != [WEBSOCKET_VERSION]:
            request.setHeader("Sec-WebSocket-Version", WEBSOCKET_VERSION)
        elif host and (key := _handshake_key(request)):
            connection: WebConnection = request.transport
            connection.transport.write(acceptance(key))
            session = WebSession(connection.server, self._visitor(request))
            scheme = _values(request, "X-Forwarded-Proto")[-1].lower()
            session.is_vouched_private = is_proxied and scheme == "https"
            connection.hand_over(session)
            return NOT_DONE_YET
        return _refuse(request, HTTPStatus.BAD_REQUEST, "This address is for a WebSocket.")

    def _blame_proxy(self, origin: str | None, host: str) -> None:
        """Once, since any site's page can bring this about."""
        if not self._has_blamed_proxy:
            log.warning(
                "refused a page at %.100r, which asked for %.100r; if that is this server's page "
                "behind a proxy, pass the Host header on whole (in nginx, $http_host)",
                origin,
                host,
            )
        self._has_blamed_proxy = True

    def _visitor(self, request: Any) -> str:
        """A proxy adds the address that it saw last, after any that the visitor made up."""
        peer: str = request.transport.address
        if peer in self._config.proxies:
            with suppress(ValueError):
                return str(ip_address(_values(request, "X-Forwarded-For")[-1]))
        return peer

    def _keep(self, request: Any, server_id: str) -> bytes:
        """Another site's page cannot PUT without a preflight, which is refused."""
        name = f"president-{server_id}".encode()  # Cookies are shared by all a host's ports.
        request.setHeader("Cache-Control", "no-store")
        if request.method == b"GET":
            request.setHeader("Content-Type", "text/plain")
            return request.getCookie(name) or b""
        if not extras.KEEPSAKE.fullmatch(keepsake := request.content.read()):
            return _refuse(request, HTTPStatus.BAD_REQUEST, "That cannot be kept.")
        cookie = extras.keepsake_cookie(name, keepsake, self._config.uses_tls)
        request.setHeader("Set-Cookie", cookie)
        return _say(request, "ok")


def _handshake_key(request: Any) -> str:
    """Empty unless the request is as RFC 6455, section 4.2.1, has it."""
    key = ",".join(_values(request, "Sec-WebSocket-Key"))
    is_sound = (
        request.clientproto == b"HTTP/1.1"
        and "websocket" in map(str.lower, _values(request, "Upgrade"))
        and "upgrade" in map(str.lower, _values(request, "Connection"))
        and _SIXTEEN_BYTES.fullmatch(key)
    )
    return key if is_sound else ""


def _draw_qr_code(request: Any) -> bytes:
    link, *_ = request.args.get(b"link", [b""])
    if not 0 < len(link) <= extras.LONGEST_LINK:
        return _refuse(request, HTTPStatus.BAD_REQUEST, "Give a short link to draw.")
    request.setHeader("Content-Type", "image/svg+xml")
    return extras.qr_code(link)


def _header(request: Any, name: str) -> str | None:
    value: bytes | None = request.getHeader(name.encode())
    return None if value is None else value.decode("latin-1")


def _values(request: Any, name: str) -> list[str]:
    """Of a header that may be a list, or be repeated."""
    lines: list[bytes] = request.requestHeaders.getRawHeaders(name.encode(), [])
    return [it.strip() for it in b",".join(lines).decode("latin-1").split(",")]


def _say(request: Any, sentence: str) -> bytes:
    request.setHeader("Content-Type", "text/plain; charset=utf-8")
    return f"{sentence}\n".encode()


def _refuse(request: Any, status: HTTPStatus, sentence: str) -> bytes:
    request.setResponseCode(status)
    close_after(request)
    return _say(request, sentence)


def _send(request: Any, file: File) -> bytes:
    request.setHeader("Content-Type", file.content_type)
    if file.content_type.startswith(("text/css", "text/javascript")):
        # Only a document heeds a policy, and over all these files it is a tenth of the first load.
        request.responseHeaders.removeHeader("Content-Security-Policy")
    elif file.content_type.startswith("video/"):
        request.setHeader("Accept-Ranges", "bytes")
    request.setHeader("Vary", "Accept-Encoding")
    if request.setETag(file.etag.encode()):
        return b""
    if wanted := _BYTE_RANGE.fullmatch(_header(request, "Range") or ""):
        return _send_part(request, file.plain, wanted)
    if "gzip" in (_header(request, "Accept-Encoding") or ""):
        request.setHeader("Content-Encoding", "gzip")
        return file.compressed
    return file.plain


def _send_part(request: Any, whole: bytes, wanted: re.Match[str]) -> bytes:
    """Safari plays no video from a server that ignores ranges. Other forms get the whole file."""
    first = int(wanted[1])
    part = whole[first : int(wanted[2]) + 1 if wanted[2] else None]
    span = f"{first}-{first + len(part) - 1}" if part else "*"
    request.setResponseCode(
        HTTPStatus.PARTIAL_CONTENT if part else HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
    )
    request.setHeader("Content-Range", f"bytes {span}/{len(whole)}")
    return part


def page_site(config: Config, locate: Callable[[], ServerLocation]) -> Site:
    return Site(_Root(config, locate), parsePOSTFormSubmission=False)
