"""A real server with real storage, on a clock that the test turns, so no timer test sleeps."""

from random import Random

from twisted.internet import defer
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from president import Move
from president.bots import LEVELS
from president.client.mirror import Mirror
from president.protocol import VERSION, replies, requests
from president.protocol.framing import LARGEST_REPLY, FrameReader, frame, read_reply
from president.protocol.models import Settings
from president.server.config import config_from
from president.server.net.session import Session
from president.server.server import Server


class Client:
    def __init__(self, rig, address):
        self.rig = rig
        self.mirror = Mirror()
        self.heard = []
        self.answers_pings = True
        self.secret = ""
        self.wire = StringTransport()
        self._frames = FrameReader(LARGEST_REPLY)
        self.session = Session(rig.server, address)
        self.session.makeConnection(self.wire)

    view = property(lambda self: self.mirror.view)
    table = property(lambda self: self.mirror.table)
    decision = property(lambda self: self.view and self.view.decision)

    @property
    def connected(self):
        return self in self.rig.clients

    def read(self):
        data = self.wire.value()
        self.wire.clear()
        for reply in map(read_reply, self._frames.feed(data)):
            self.mirror.apply(reply, self.rig.clock.seconds())
            if isinstance(reply, replies.Welcome):
                self.secret = reply.secret or self.secret
            if not isinstance(reply, replies.Ping):
                self.heard.append(reply)
            elif self.answers_pings:
                self.session.dataReceived(frame(requests.Pong()))
        if self.wire.disconnecting:
            self.drop(settle=False)

    def send(self, *messages):
        """Returns what comes back."""
        start = len(self.heard)
        self.session.dataReceived(
            b"".join(it if type(it) is bytes else frame(it) for it in messages)
        )
        self.rig.settle()
        return self.heard[start:]

    def ask(self, request, answer):
        (reply,) = [it for it in self.send(request) if isinstance(it, answer)]
        return reply

    def refusal(self, request):
        return self.ask(request, replies.Error).code

    def request_for(self, action):
        kind = requests.Play if isinstance(action, Move) else requests.Choose
        return kind(self.mirror.answering_seq, action)

    def act(self, action=None):
        return self.send(self.request_for(action or LEVELS["casual"](None).decide(self.view)))

    def drop(self, settle=True):
        if self.connected:
            self.rig.clients.remove(self)
            self.session.connectionLost()
        if settle:
            self.rig.settle()

    def come_back(self):
        again = self.rig.connect(self.session.name, self.secret, bot=not self.session.is_person)
        again.send(requests.Join(self.mirror.code))
        return again


class Rig:
    def __init__(self, folder, seed=1, at=0, **config):
        self.folder, self.config = folder, config_from(config)
        self.clock = Clock()
        self.clock.advance(at)
        self.clients = []
        self.random = Random(seed)
        self.failed = False
        self.start()

    def start(self):
        self.server = Server(
            self.config, self.folder, self.clock, defer.maybeDeferred, self._fail, self.random
        )
        self.server.outbox.sharing_seconds = 0  # Or a bot's view would be behind after `settle`.

    def crash_and_restart(self):
        """Nothing gets a chance to tidy up, and what was not committed is gone."""
        self.server.store.db.close()
        self.clock.calls.clear()
        self.clients.clear()
        self.start()

    def _fail(self):
        self.failed = True

    def settle(self):
        """Lets a moment pass, in which all that is on its way arrives."""
        for _ in range(2):
            self.clock.advance(0.005)
        self._read()

    def wait(self, seconds):
        end = self.clock.seconds() + seconds
        while (left := end - self.clock.seconds()) > 0:
            soonest = min(call.getTime() for call in self.clock.getDelayedCalls())
            self.clock.advance(max(0, min(left, soonest - self.clock.seconds())))
            self._read()
        self.settle()

    def _read(self):
        for client in list(self.clients):
            client.read()

    def dial(self, address="127.0.0.1"):
        client = Client(self, address)
        self.clients.append(client)
        self.settle()
        return client

    def connect(self, name="Ann", secret="", bot=False, password="", address="127.0.0.1"):
        client = self.dial(address)
        client.secret = secret
        client.send(requests.Hello(VERSION, name, bot, secret, password))
        return client

    def gather(self, people=3, bots=0, rules=None, **settings):
        """Clients at a new table, the host first. `bots` of them say that they are bots."""
        names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][: people + bots]
        clients = [self.connect(name, bot=at >= people) for at, name in enumerate(names)]
        clients[0].send(requests.Open(Settings(rules or {}, **settings)))
        for client in clients[1:]:
            client.send(requests.Join(clients[0].mirror.code, settings.get("password", "")))
        return clients

    def begin(self, *args, fill=False, **kwargs):
        clients = self.gather(*args, **kwargs)
        clients[0].send(requests.Start(fill))
        return clients

    def play_until(self, done, clients=None, choose=lambda client: None):
        """Everyone takes a moment over each move, and plays as `casual` does if none is chosen."""
        for _ in range(20_000):
            if done():
                return
            playing = [it for it in clients or self.clients if it.connected and it.decision]
            playing.sort(key=lambda it: it.decision.kind != "jump-in")
            if playing:
                playing[0].act(choose(playing[0]))
            else:
                self._pass_time(clients or self.clients)
        raise AssertionError("that never came about")

    def _pass_time(self, clients):
        self.wait(0.5)
        for client in clients:  # A solo table would wait for ever.
            is_between = client.connected and client.view and client.view.phase == "between"
            if is_between and client.table.settings.solo:
                client.send(requests.Ready())

    def finish(self, client):
        self.play_until(lambda: client.view.ending)

    @property
    def timers(self):
        """How many there are beside the server's own routines."""
        return len(self.clock.getDelayedCalls()) - len(self.server._routines)


def on_turn(clients):
    (client,) = [it for it in clients if it.decision and it.decision.kind == "play"]
    return client
