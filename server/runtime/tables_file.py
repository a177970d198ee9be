"""The standing tables that a server's file asks for."""

from collections.abc import Iterable

import msgspec

from president.engine.errors import Mistake, quoted
from president.protocol.models import Settings, WrittenRules
from president.protocol.text import LONGEST_CODE, PAGE_WORDS, is_code
from president.server.config import Table
from president.server.passwords import digest, password_digest
from president.server.tables.room import Kept, check_level, checked


def standing_tables(entries: Iterable[Table]) -> dict[str, Kept]:
    """By code. Raises `Mistake`."""
    tables: dict[str, Kept] = {}
    for entry in entries:
        code = entry.code.strip().upper()
        if not is_code(code):
            raise Mistake(
                f"A table's code cannot be {quoted(entry.code)}; use 2 to {LONGEST_CODE} letters "
                f"or digits, and none of {', '.join(PAGE_WORDS)}."
            )
        if code in tables:
            raise Mistake(f"Two tables have the code {code}; change one.")
        try:
            tables[code] = _kept(entry)
        except Mistake as mistake:
            raise Mistake(f"Table {code}: {mistake}") from None
    return tables


def _kept(entry: Table) -> Kept:
    written: WrittenRules = (
        {"preset": entry.rules} if isinstance(entry.rules, str) else dict(entry.rules)
    )
    if entry.rounds is not None:
        written["rounds"] = entry.rounds
    same = {it: getattr(entry, it) for it in ("seats", "clock", "level", "hints", "rules_title")}
    settings, rules = checked(Settings(written, **same))
    for level in entry.bots:
        check_level(level)
    if len(entry.bots) >= (settings.seats or rules.max_players):
        raise Mistake("its bots take every seat; list fewer.")
    fingerprint = digest(msgspec.json.encode(entry).decode())
    return Kept(settings, password_digest(entry.password), [*entry.bots], fingerprint)
