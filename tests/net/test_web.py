"""The web listener's files, guards and limits, over real sockets."""

import gzip
import json
import socket
import ssl
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote

import pytest
from wsproto import ConnectionType, WSConnection
from wsproto import events as ws

from president.protocol import OLDEST_VERSION, VERSION
from president.protocol.framing import LARGEST_REQUEST
from president.server.config import Config
from president.server.net.web.extras import links
from president.server.net.web.guard import is_own_host
from tests.net.hosts import as_client, read_to_the_end
from tests.net.hosts import dial as dial_port


def dial(server):
    return dial_port(server.location.web_port)


def get(server, path, method="GET", body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.location.web_port, timeout=60)) as connection:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        return response, response.read()


class Socket:
    def __init__(self, connection, host="127.0.0.1", origin=None, forwarded=None, scheme=None):
        self.connection, self._text = connection, ""
        self._state = WSConnection(ConnectionType.CLIENT)
        headers = [("Origin", origin)] if origin else []
        headers += [("X-Forwarded-For", forwarded)] if forwarded else []
        headers += [("X-Forwarded-Proto", scheme)] if scheme else []
        self.emit(ws.Request(host, "/ws", extra_headers=headers))
        self._events = self._read()
        self.answer = next(self._events)

    def emit(self, *events):
        self.connection.sendall(b"".join(map(self._state.send, events)))

    def send(self, *message):
        self.emit(ws.TextMessage(json.dumps(message)))

    def _read(self):
        while data := self.connection.recv(65536):
            self._state.receive_data(data)
            yield from self._state.events()

    def receive(self, tag):
        for event in self._events:
            if isinstance(event, ws.TextMessage):
                self._text += event.data
                if event.message_finished:
                    message, self._text = json.loads(self._text), ""
                    if message[0] == tag:
                        return message
        raise AssertionError(f"The connection closed before {tag}.")

    def welcomed(self):
        self.send("hello", VERSION, "Ada")
        self.receive("welcome")
        return self

    def refusal(self):
        """The code of the error, once the server has also hung up."""
        code = self.receive("error")[2]
        read_to_the_end(self.connection)
        return code


@pytest.fixture
def connect(stack, parlor):
    return lambda server=parlor, **options: Socket(stack.enter_context(dial(server)), **options)


@pytest.fixture
def limited(hosts):
    return lambda **limits: hosts.serve("limited", limits=limits)


@as_client
def test_files_are_compressed_cached_and_under_a_strict_policy(parlor):
    response, plain = get(parlor, "/")
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert get(parlor, "/art/crown.svg")[0].headers["Content-Security-Policy"] == policy
    assert gzip.decompress(get(parlor, "/", Accept_Encoding="gzip, br")[1]) == plain
    assert get(parlor, "/", If_None_Match=response.headers["ETag"])[0].status == 304
    assert get(parlor, "/health")[1] == b"ok\n"
    assert get(parlor, "/", "POST")[0].status == 405
    assert get(parlor, "/ws")[0].status == 400


@pytest.mark.parametrize("path", ["/__init__.py", "/../identity.py", "/%2e%2e/x.js", "/art", "//"])
@as_client
def test_nothing_but_the_page_is_served(parlor, path):
    assert get(parlor, path)[0].status == 404


@pytest.mark.parametrize(
    "origin",
    ["http://elsewhere.example", "http://parlor.lan:81", "http://parlor.lan.example", "null"],
)
@as_client
def test_another_sites_page_cannot_connect(connect, origin):
    assert connect(host="parlor.lan", origin=origin).answer.status_code == 403


@as_client
def test_the_servers_own_page_and_other_programs_can_connect(connect):
    for origin in ("http://parlor.lan", None):
        assert connect(host="parlor.lan", origin=origin).receive("greeting")[1] == OLDEST_VERSION


@as_client
def test_a_proxy_that_drops_the_port_works_if_named_and_is_blamed_once_if_not(
    hosts, connect, caplog
):
    page = {"host": "parlor.lan", "origin": "https://parlor.lan:8443"}
    named, unnamed = hosts.serve("named", proxies=("127.0.0.1",)), hosts.serve("unnamed")
    assert connect(named, **page).receive("greeting")
    assert [connect(unnamed, **page).answer.status_code for _ in range(2)] == [403, 403]
    assert caplog.text.count("$http_host") == 1
    assert connect(named, host="parlor.lan", origin="https://x.lan:8443").answer.status_code == 403


@as_client
def test_the_video_is_served_in_the_ranges_that_safari_asks_for(parlor):
    def part(span):
        response, body = get(parlor, "/art/blank.mp4", Range=span, Accept_Encoding="identity")
        return response.status, response.headers["Content-Range"], body

    whole = get(parlor, "/art/blank.mp4")[1]
    size = len(whole)
    assert part("bytes=0-1") == (206, f"bytes 0-1/{size}", whole[:2])
    assert (
        part("bytes=9-") == part("bytes=9-99999") == (206, f"bytes 9-{size - 1}/{size}", whole[9:])
    )
    assert part(f"bytes={size}-") == (416, f"bytes */{size}", b"")
    assert part("bytes=0-1,4-5") == part("rubbish") == (200, None, whole)


@as_client
def test_a_version_too_large_for_any_integer_is_a_bad_message(connect):
    client = connect()
    client.send("hello", 10**20, "Zed")
    assert client.refusal() == "bad-message"


@as_client
def test_a_strangers_name_for_this_address_is_refused(connect, parlor):
    assert (
        connect(host="rebound.example", origin="http://rebound.example").answer.status_code == 403
    )
    response, text = get(parlor, "/", Host="rebound.example")
    assert response.status == 403
    assert b"web_names" in text


def test_addresses_and_a_hosts_own_names_are_its_own():
    own = [
        "192.168.1.7:7453",
        "[fe80::1]:7453",
        "localhost",
        "den",
        "Den.local.",
        socket.gethostname(),
    ]
    assert all(is_own_host(host, Config()) for host in own)
    foreign = ["cards.example", "192.168.1.7.example", "den.local.example", "[", "local.example:80"]
    assert not any(is_own_host(host, Config()) for host in foreign)
    for config in (Config(web_names=("Cards.example",)), Config(public=True), Config(tls=True)):
        assert is_own_host("cards.example:7453", config)


@as_client
def test_a_message_of_the_largest_size_passes_and_one_byte_more_does_not(connect):
    client, message = connect().welcomed(), '["list-tables"]'
    client.emit(*[ws.TextMessage(message.ljust(LARGEST_REQUEST))] * 3)
    for _ in range(3):
        client.receive("lobby")
    client.emit(ws.TextMessage(message.ljust(LARGEST_REQUEST + 1)))
    assert client.refusal() == "too-large"


@as_client
def test_an_endless_message_is_refused_while_it_is_still_arriving(connect):
    client = connect()
    client.emit(*[ws.TextMessage(" " * 1000, message_finished=False)] * 12)
    assert client.refusal() == "too-large"


@pytest.mark.parametrize(
    "message", [ws.TextMessage("{"), ws.TextMessage("[" * 5000), ws.BytesMessage(b'["pong"]')]
)
@as_client
def test_what_is_no_message_costs_only_that_connection(connect, message):
    bystander, client = connect().welcomed(), connect()
    client.emit(message)
    assert client.refusal() == "bad-message"
    bystander.send("list-tables")
    assert bystander.receive("lobby")


@pytest.mark.parametrize("event", [ws.TextMessage('["pong"]'), ws.Ping()])
@as_client
def test_requests_and_pings_are_rationed(connect, event):
    client = connect().welcomed()
    client.emit(*[event] * 500)
    assert client.refusal() == "too-fast"


@as_client
def test_a_goodbye_or_a_broken_frame_with_answers_still_to_send_is_no_fault(connect, parlor):
    leaving, broken = connect().welcomed(), connect().welcomed()
    leaving.emit(ws.TextMessage('["get-catalogue"]'), ws.CloseConnection(1000))
    broken.connection.sendall(b"\xff" * 64)
    for client in (leaving, broken):
        read_to_the_end(client.connection)
    assert get(parlor, "/health")[0].status == 200


@as_client
def test_a_client_that_does_not_read_is_dropped(connect, limited):
    server = limited(backlog_bytes=50_000, request_burst=10**6, silence_seconds=3600)
    client = connect(server).welcomed()
    with pytest.raises(ConnectionError):
        for _ in range(100_000):
            client.send("get-catalogue")


@as_client
def test_plain_connections_count_at_the_door_and_a_socket_counts_once(connect, limited, stack):
    server = limited(connections_per_address=2, hello_seconds=3600)
    connect(server).welcomed()
    idle = stack.enter_context(dial(server))
    idle.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert b"200 OK" in idle.recv(65536)
    assert connect(server).refusal() == "too-many-connections"
    assert get(server, "/health")[0].status == 503

    idle.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
    read_to_the_end(idle)
    assert get(server, "/health")[0].status == 200


@as_client
def test_an_unfinished_request_and_a_missing_hello_time_out(connect, limited, stack):
    server = limited(hello_seconds=2)
    slow = stack.enter_context(dial(server))
    slow.sendall(b"GET / HT")
    assert connect(server).refusal() == "no-hello"
    assert read_to_the_end(slow) == b""


@as_client
def test_an_upload_is_cut_off(parlor):
    with dial(parlor) as connection, pytest.raises(ConnectionError):
        connection.sendall(
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"
        )
        for _ in range(1000):
            connection.sendall(bytes(50_000))


@as_client
def test_under_tls_the_socket_works_and_wants_a_secure_origin(hosts, stack, tmp_path):
    server = hosts.serve(tls=True)
    context = ssl.create_default_context(cafile=tmp_path / "data/self-signed.pem")
    context.check_hostname = False

    def connect(origin):
        return Socket(stack.enter_context(context.wrap_socket(dial(server))), origin=origin)

    assert connect("http://127.0.0.1").answer.status_code == 403
    assert connect("https://127.0.0.1").welcomed()


HANDSHAKE = {
    b"Host": b"localhost",
    b"Upgrade": b"websocket",
    b"Connection": b"keep-alive, Upgrade",
    b"Sec-WebSocket-Key": b"A" * 22 + b"==",
    b"Sec-WebSocket-Version": b"13",
    b"Sec-WebSocket-Extensions": b"permessage-deflate",
    b"Sec-WebSocket-Protocol": b"chat",
}


def shake_hands(server, headers, first_line=b"GET /ws HTTP/1.1"):
    with dial(server) as connection:
        connection.sendall(b"\r\n".join([first_line, *map(b": ".join, headers), b"", b""]))
        return connection.recv(65536)


@pytest.mark.parametrize("name", HANDSHAKE, ids=bytes.decode)
@as_client
def test_a_damaged_handshake_gets_an_answer_and_leaves_nothing_in_the_log(parlor, name):
    for values in ([], [b""], [b"\xff\x0b\x01"], [b"xn--"], [HANDSHAKE[name]] * 2):
        headers = [it for it in HANDSHAKE.items() if it[0] != name] + [(name, it) for it in values]
        assert shake_hands(parlor, headers).split()[1] in (b"101", b"400", b"403")


@as_client
def test_only_the_handshake_of_rfc_6455_is_accepted(parlor):
    def answer(changes, first_line=b"GET /ws HTTP/1.1"):
        headers = [it for it in (HANDSHAKE | changes).items() if it[1]]
        return shake_hands(parlor, headers, first_line).lower()

    accepted = answer({b"Sec-WebSocket-Key": b"dGhlIHNhbXBsZSBub25jZQ=="})
    assert b" 101 " in accepted and b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=".lower() in accepted
    assert b" 405 " in answer({}, b"HEAD /ws HTTP/1.1")
    assert b" 400 " in answer({}, b"GET /ws HTTP/1.0")
    for key in (b"A", b"AA==", b"A" * 24, b"A" * 26 + b"=="):
        assert b" 400 " in answer({b"Sec-WebSocket-Key": key})
    for needed in (b"Host", b"Upgrade", b"Connection", b"Sec-WebSocket-Key"):
        assert b" 400 " in answer({needed: None})
    outdated = answer({b"Sec-WebSocket-Version": b"8"})
    assert b" 400 " in outdated and b"sec-websocket-version: 13" in outdated


@as_client
def test_a_newer_hello_is_told_of_the_version(connect):
    client = connect()
    client.send("hello", VERSION + 1, "Ada", False, "", "", "", "more")
    assert client.refusal() == "wrong-version"


@as_client
def test_a_keepsake_goes_out_as_a_cookie_that_no_script_reads_and_comes_back(parlor):
    keepsake = quote('{"name": "Åda"}')
    cookie = get(parlor, "/keepsake/mine", "PUT", keepsake)[0].headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    assert get(parlor, "/keepsake/mine", Cookie=cookie.split(";")[0])[1].decode() == keepsake
    assert get(parlor, "/keepsake/mine")[1] == b""
    for body in ("a; Domain=example", "a\r\nb", "a" * 4000, ""):
        assert get(parlor, "/keepsake/mine", "PUT", body)[0].status == 400
    for method in ("POST", "OPTIONS"):  # What another site's page could send.
        assert get(parlor, "/keepsake/mine", method)[0].status == 405


@as_client
def test_the_hosts_browser_learns_the_links_for_guests_and_gets_their_codes(parlor):
    here = parlor.location
    here.lan, here.local_name = ["10.0.0.23"], "den.local"
    lan, named = f"http://10.0.0.23:{here.web_port}/", f"http://den.local:{here.web_port}/"
    assert json.loads(get(parlor, "/links")[1]) == {
        "lan": [lan],
        "named": named,
        "host": f"127.0.0.1:{here.web_port}",
        "ssh": None,
    }
    assert json.loads(links(here, "10.0.0.99", "den")) == {
        "lan": [],
        "named": named,
        "host": "den",
        "ssh": None,
    }
    assert b"<svg" in get(parlor, f"/qr.svg?link={quote(lan)}%23BCDF%ff")[1]
    for query in ("", "?link=", "?link=" + "x" * 5000):
        assert get(parlor, f"/qr.svg{query}")[0].status == 400


@as_client
def test_only_a_named_proxy_is_believed_about_https(hosts, connect, parlor):
    def is_vouched(server, scheme):
        connect(server, scheme=scheme).welcomed()
        return [*server.server.sessions][-1].is_vouched_private

    behind = hosts.serve("behind", proxies=["127.0.0.1"])
    assert is_vouched(behind, "https")
    assert not any(is_vouched(behind, it) for it in ("https, http", None))
    assert not is_vouched(parlor, "https")


@as_client
def test_only_a_named_proxy_is_believed_about_its_visitors(hosts, connect, parlor):
    def address_seen(server, forwarded):
        connect(server, forwarded=forwarded).welcomed()
        return [*server.server.sessions][-1].address

    behind = hosts.serve("behind", proxies=["127.0.0.1"])
    assert address_seen(behind, "10.9.9.9, 10.0.0.7") == "10.0.0.7"
    assert address_seen(behind, "nonsense") == address_seen(parlor, "10.0.0.7") == "127.0.0.1"
