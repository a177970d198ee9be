"""Rule sets as files: saved by name, or shared."""

from functools import lru_cache
from pathlib import Path

import tomli_w

from president.engine.errors import Mistake, quoted, suggestion
from president.engine.options import Rules
from president.engine.rules import (
    LONGEST_NAME,
    PRESETS,
    name_key,
    rule_set_name,
    rules_from_toml,
)
from president.engine.toml import MAX_TOML_BYTES
from president.engine.values import tidy
from president.folders import (
    completions,
    config_folder,
    names_a_file,
    read_at_most,
    write_privately,
)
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
    """A saved rule set's name, a preset's, or the path of a TOML file."""
    if saved := _saved_file(source):
        return _read(saved)
    if preset := PRESETS.get(name_key(source)):
        return preset
    path = Path(source)
    if not names_a_file(path):
        fix = suggestion(source, [*PRESETS, *saved_rule_sets(), *completions(path, ".toml")])
        raise Mistake(phrase("rule-set.unknown", name=quoted(source), fix=fix))
    return _read(path)


def name_of(source: str) -> str:
    """What to call the rules that `load_rules` finds there. Empty for a preset."""
    path = _saved_file(source) or (None if name_key(source) in PRESETS else Path(source))
    return tidy(path.stem)[:LONGEST_NAME] if path else ""


def _saved_file(name: str) -> Path | None:
    """A set that was saved before a preset took its name keeps that name."""
    preset = PRESETS.get(name_key(name))
    return None if preset and preset.suits_protocol_1 else saved_path(name)


def _read(path: Path) -> Rules:
    data = read_at_most(path, MAX_TOML_BYTES)
    try:
        return _parsed(data)
    except Mistake as mistake:
        why = mistake.phrase or mistake.message
        raise Mistake(phrase("file.mistake", path=str(path), why=why)) from None
