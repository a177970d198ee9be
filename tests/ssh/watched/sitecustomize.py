"""Has a gateway note all that it does to the machine, and gives one of its screens a fault."""

import os
import sys

_WATCHED = ("open", "os.", "shutil.", "tempfile.", "subprocess.", "sqlite3.", "webbrowser.")
_WATCHED += ("socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo")

if "president.client.ssh" in sys.orig_argv:
    from president.client.terminal.pages.history import History

    notes = os.open(os.environ["NOTES"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    def note(event, arguments):
        if event == "open":
            event = "write" if arguments[2] & (os.O_WRONLY | os.O_RDWR) else "read"
        elif not event.startswith(_WATCHED):
            return
        os.write(notes, f"{event} {arguments[0]}\n".encode())

    sys.addaudithook(note)
    if os.environ.get("FAULTY"):
        History.draw = lambda self, area: 1 / 0
