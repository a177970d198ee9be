"""Output that holds any name, whatever the system's own encoding is."""

import codecs
import io
import os
import stat
import sys

import click


def _is_utf8(stream: object) -> bool:
    return codecs.lookup(getattr(stream, "encoding", None) or "ascii").name == "utf-8"


_PROGRAMS_EXPECT_UTF8 = _is_utf8(sys.stdout) and sys.platform != "win32"


def write_any_character() -> None:
    """Files and pipes get UTF-8. A terminal gets a question mark for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def echo_csv(text: str) -> None:
    """Excel takes a file for UTF-8 only by its byte order mark, which a Unix filter trips over."""
    is_marked = not (text.isascii() or sys.stdout.isatty() or _goes_to_a_filter())
    click.echo("\ufeff" * is_marked + text, nl=False)


def _goes_to_a_filter() -> bool:
    return _PROGRAMS_EXPECT_UTF8 and not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)


class StatusLine:
    """Standard error, with a last line that is rewritten in place if that is a terminal.

    It uses no escape codes, which Windows' old console would print.
    """

    def __init__(self) -> None:
        self._shown = ""

    def show(self, text: str) -> None:
        if sys.stderr.isatty() and text != self._shown:
            blanks = f"\r{' ' * len(self._shown)}" * (len(text) < len(self._shown))
            click.echo(f"{blanks}\r{text}", err=True, nl=False)
            self._shown = text

    def say(self, text: str) -> None:
        """A line that stays."""
        self.show("")
        click.echo(text, err=True)
