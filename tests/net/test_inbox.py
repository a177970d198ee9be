from president.server.net.inbox import Inbox


class Reader:
    def __init__(self, log):
        self.log, self.is_aborted = log, False

    def handle(self, data):
        self.log.append(data.decode())

    def abortConnection(self):
        self.is_aborted = True


def test_what_a_poll_reads_is_handled_in_order_after_it_and_a_fault_costs_one_connection():
    inbox, log = Inbox(), []
    sound, faulty = Reader(log), Reader(log)

    def poll(timeout):
        for reader, data in (sound, b"first"), (faulty, b"\xff"), (sound, b"second"):
            inbox.put(reader, data)
        log.append("polled")

    inbox.during(poll, 0)
    inbox.put(sound, b"at once")
    assert log == ["polled", "first", "second", "at once"]
    assert (sound.is_aborted, faulty.is_aborted) == (False, True)
