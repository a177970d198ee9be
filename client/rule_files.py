"""Rule sets as files: saved by name, or shared."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import tomli_w

from president.engine.errors import Mistake, quoted, suggestion
from president.engine.options import Rules
from president.engine.rules import (
    PRESETS,
    name_key,
    rule_set_name,
    rules_from,
    rules_from_toml,
    rules_name,
)
from president.engine.toml import MAX_TOML_BYTES
from president.folders import (
    completions,
    config_folder,
    names_a_file,
    read_at_most,
    write_privately,
)
from president.presentation.rule_names import name_among
from president.words import phrase

_parsed = lru_cache(rules_from_toml)  # Screens ask for a rule set's name at each redraw.


def saved_rule_sets() -> dict[str, Path]:
    """By name, as it was typed."""
    return {path.stem: path for path in sorted((config_folder() / "rules").glob("*.toml"))}


def saved_path(name: str) -> Path | None:
    """The file of a saved rule set, whatever the case of its name."""
    return {name_key(it): path for it, path in saved_rule_sets().items()}.get(name_key(name))


def as_toml(rules: Rules) -> str:
    return tomli_w.dumps(rules.every_option())


def save_rules(name: str, rules: Rules) -> Path:
    path, old = config_folder() / "rules" / f"{rule_set_name(name)}.toml", saved_path(name)
    write_privately(old or path, as_toml(rules))
    try:
        return old.rename(path) if old else path
    except OSError as error:
        raise Mistake(phrase("file.unchangeable", path=str(old), why=str(error.strerror))) from None


def forget_rules(name: str) -> None:
    if path := saved_path(name):
        try:
            path.unlink()
        except OSError as error:
            why = str(error.strerror)
            raise Mistake(phrase("file.unchangeable", path=str(path), why=why)) from None


def load_rules(source: str) -> Rules:
    """A saved rule set's name, a preset's, or the path of a TOML file.

    A set that was saved before a preset took its name keeps that name.
    """
    preset = PRESETS.get(name_key(source))
    if (saved := saved_path(source)) and not (preset and preset.suits_protocol_1):
        return _read(saved)
    if preset:
        return preset
    path = Path(source)
    if not names_a_file(path):
        fix = suggestion(source, [*PRESETS, *saved_rule_sets(), *completions(path, ".toml")])
        raise Mistake(phrase("rule-set.unknown", name=quoted(source), fix=fix))
    return _read(path)


def saved_name(rules: Rules, in_profile: Mapping[str, Mapping[str, object]] = {}) -> str:
    saved = {}
    for name in (*in_profile, *saved_rule_sets()):
        with suppress(Mistake):  # A file that has been spoiled names nothing.
            saved[name] = rules_from(in_profile[name]) if name in in_profile else load_rules(name)
    return name_among(saved, rules)


def rules_title(rules: Rules) -> str:
    """Such as "Mum's rules", or else "parlor +2"."""
    return saved_name(rules) or rules_name(rules)


def _read(path: Path) -> Rules:
    data = read_at_most(path, MAX_TOML_BYTES)
    try:
        return _parsed(data)
    except Mistake as mistake:
        why = mistake.phrase or mistake.message
        raise Mistake(phrase("file.mistake", path=str(path), why=why)) from None
