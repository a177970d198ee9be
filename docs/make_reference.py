"""Writes the manual's reference tables from the definitions in the code.

A page marks each table's place with `<!-- made: NAME -->` and `<!-- end -->`.
"""

import inspect
import re
from pathlib import Path
from typing import get_args

import msgspec
import tomli_w

from president.engine.actions import Choice
from president.engine.events import Event
from president.engine.option import Section
from president.engine.options import OPTIONS
from president.engine.rules import PRESET_BLURBS, PRESETS, STANDARD
from president.presentation.rulebook import option_help
from president.protocol import schema
from president.protocol.club import Act
from president.protocol.replies import Reply
from president.protocol.requests import Request

PAGES = [Path(__file__).with_name(name) for name in ("rules.md", "protocol.md")]
MARKED = re.compile(r"(<!-- made: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def setting(name, value):
    if isinstance(value, tuple):
        return f"{name} = {msgspec.json.format(msgspec.json.encode(value), indent=0).decode()}"
    return tomli_w.dumps({name: value}).strip()


def presets():
    def differences(rules):
        pairs = [it for it in rules.every_option().items() if it[0] != "preset"]
        return ", ".join(f"`{setting(n, it)}`" for n, it in pairs if it != getattr(STANDARD, n))

    rows = [[f"`{name}`", PRESET_BLURBS[name], differences(it)] for name, it in PRESETS.items()]
    return table(["Preset", "In short", "Differs from `standard` in"], rows)


def options():
    def row(name, option):
        limits = f" From {option.low} to {option.high}." if option.high else ""
        written = f"`{setting(name, getattr(STANDARD, name))}`"
        return [written, option_help(name) + limits, option.ours]

    return "\n".join(
        f"### {section}\n\n"
        + table(
            ["Option and default", "When on, or set to", "Our choices"],
            [row(name, it) for name, it in OPTIONS.items() if it.section == section],
        )
        for section in get_args(Section)
    )


def shapes(kinds):
    def field(it):
        default = it.default if it.default_factory is msgspec.NODEFAULT else it.default_factory()
        optional = "" if it.required else f" = {msgspec.json.encode(default).decode()}"
        return f"`{it.name}: {type_name(it.type)}{optional}`"

    def row(kind):
        struct = msgspec.inspect.type_info(kind)
        tag = "" if struct.tag is None else f" `{msgspec.json.encode(struct.tag).decode()}`"
        form = " (array)" if struct.array_like and struct.tag is None else ""
        about = inspect.cleandoc(kind.__doc__ or "")
        if kind.__name__ == "Rules":
            return ["Rules", "`preset`, and the [options](rules.md#options)", "A rule set."]
        return [kind.__name__ + tag + form, "<br>".join(map(field, struct.fields)), about]

    return table(["Name and tag", "Fields", "Meaning"], [row(kind) for kind in kinds])


def type_name(type):
    text = schema.typescript(type)
    for name, union in [("Event", Event), ("Choice", Choice), ("Act", Act)]:
        text = text.replace(" | ".join(it.__name__ for it in get_args(union)), name)
    return re.sub(r"Dealt \|.*MatchEnded|PickedUp \|.*Missed", "Event", text)


TABLES = {
    "presets": presets,
    "options": options,
    "requests": lambda: shapes(get_args(Request)),
    "replies": lambda: shapes(get_args(Reply)),
    "events": lambda: shapes(get_args(Event)),
    "choices": lambda: shapes(get_args(Choice)),
    "acts": lambda: shapes(get_args(Act)),
    "records": lambda: shapes(it.cls for it in schema.structs().values() if it.tag is None),
}


def refreshed(text):
    return MARKED.sub(lambda found: found[1] + TABLES[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8")
