"""What the web listener answers: the page's files, `/health` and the WebSocket at `/ws`."""

import re
from http import HTTPStatus
from typing import Any

from twisted.web.http_headers import Headers
from twisted.web.resource import Resource
from twisted.web.server import Site
from twisted.web.websocket import WebSocketResource

from president.server.config import Config
from president.server.net.web.connection import WebConnection
from president.server.net.web.files import File, file_at
from president.server.net.web.guard import is_own_host, is_own_origin
from president.server.net.web.websocket import WebSessionFactory

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Server": "president",
}
_KEY = "Sec-WebSocket-Key"
_BASE_64 = re.compile("[A-Za-z0-9+/=]+")
_HANDSHAKE = {
    "Host": ["president"],
    "Connection": ["Upgrade"],
    "Upgrade": ["websocket"],
    "Sec-WebSocket-Version": ["13"],
}


class _Root(Resource):
    isLeaf = True

    def __init__(self, config: Config) -> None:
        Resource.__init__(self)
        self._config = config
        self._socket = WebSocketResource(WebSessionFactory())

    def render(self, request: Any) -> bytes | int:
        connection: WebConnection = request.transport
        path, host = request.path.decode("latin-1"), _header(request, "Host") or ""
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        if not connection.allow_request():
            return _refuse(request, HTTPStatus.TOO_MANY_REQUESTS, "Too many requests; slow down.")
        if request.method not in (b"GET", b"HEAD"):
            request.setHeader("Allow", "GET, HEAD")
            return _refuse(request, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD work here.")
        if not is_own_host(host, self._config):
            advice = "use its address, or add the name to web_names in its settings"
            return _refuse(
                request, HTTPStatus.FORBIDDEN, f"This server has another name; {advice}."
            )
        if path == "/ws":
            return self._upgrade(request, host)  # The session tells of the door's refusal itself.
        if connection.refusal:
            return _refuse(request, HTTPStatus.SERVICE_UNAVAILABLE, str(connection.refusal))
        if path == "/health":
            return _say(request, "ok")
        if file := file_at(path):
            return _send(request, file)
        request.setResponseCode(HTTPStatus.NOT_FOUND)
        return _say(request, "There is no such page.")

    def _upgrade(self, request: Any, host: str) -> bytes | int:
        if not is_own_origin(_header(request, "Origin"), host, self._config):
            return _refuse(request, HTTPStatus.FORBIDDEN, "Only this server's page may connect.")
        upgrade, version, key = (
            _header(request, it) or "" for it in ("Upgrade", "Sec-WebSocket-Version", _KEY)
        )
        if upgrade.lower() != "websocket" or version != "13" or not _BASE_64.fullmatch(key):
            return _refuse(request, HTTPStatus.BAD_REQUEST, "This address is for a WebSocket.")
        # Twisted logs a traceback for any odd header, so it is shown only what has been checked.
        request.requestHeaders = Headers({**_HANDSHAKE, _KEY: [key]})
        return self._socket.render_GET(request)


def _header(request: Any, name: str) -> str | None:
    value: bytes | None = request.getHeader(name.encode())
    return None if value is None else value.decode("latin-1")


def _say(request: Any, sentence: str) -> bytes:
    request.setHeader("Content-Type", "text/plain; charset=utf-8")
    return f"{sentence}\n".encode()


def _refuse(request: Any, status: HTTPStatus, sentence: str) -> bytes:
    request.setResponseCode(status)
    request.setHeader("Connection", "close")
    request.channel.persistent = False
    return _say(request, sentence)


def _send(request: Any, file: File) -> bytes:
    request.setHeader("Content-Type", file.content_type)
    request.setHeader("Vary", "Accept-Encoding")
    if request.setETag(file.etag.encode()):
        return b""
    if "gzip" in (_header(request, "Accept-Encoding") or ""):
        request.setHeader("Content-Encoding", "gzip")
        return file.compressed
    return file.plain


def page_site(config: Config) -> Site:
    return Site(_Root(config), parsePOSTFormSubmission=False)
