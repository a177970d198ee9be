from twisted.internet.task import Clock

from president.server.net.inbox import Inbox


class Reader:
    def __init__(self, log):
        self.log, self.is_aborted = log, False

    def handle(self, data):
        self.log.append(data.decode())

    def abortConnection(self):
        self.is_aborted = True


def test_what_a_poll_reads_is_handled_in_order_after_it_and_a_fault_costs_one_connection():
    clock, log = Clock(), []
    inbox = Inbox(clock)
    sound, faulty = Reader(log), Reader(log)
    for reader, data in (sound, b"first"), (faulty, b"\xff"), (sound, b"second"):
        inbox.put(reader, data)
    log.append("polled")
    clock.advance(0)
    inbox.put(sound, b"later")
    clock.advance(0)
    assert log == ["polled", "first", "second", "later"]
    assert (sound.is_aborted, faulty.is_aborted) == (False, True)
