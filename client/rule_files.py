"""Rule sets as files: saved by name, or shared."""

from pathlib import Path

import tomli_w

from president.client.folders import (
    completions,
    config_folder,
    names_a_file,
    toml_file,
    write_privately,
)
from president.engine.errors import Mistake, quoted, suggest
from president.engine.options import Rules
from president.engine.rules import PRESETS, rule_set_name, rules_from


def saved_rule_sets() -> dict[str, Path]:
    return {path.stem.lower(): path for path in sorted((config_folder() / "rules").glob("*.toml"))}


def as_toml(rules: Rules) -> str:
    return tomli_w.dumps(rules.written_out())


def save_rules(name: str, rules: Rules) -> Path:
    name = rule_set_name(name)
    path = saved_rule_sets().get(name, config_folder() / "rules" / f"{name}.toml")
    write_privately(path, as_toml(rules))
    return path


def forget_rules(name: str) -> None:
    if path := saved_rule_sets().get(name):
        try:
            path.unlink()
        except OSError as error:
            raise Mistake(f"Cannot delete {path}: {error.strerror}.") from None


def load_rules(source: str) -> Rules:
    """A preset's name, a saved rule set's name, or the path of a TOML file."""
    name = source.strip().lower()
    if name in PRESETS:
        return PRESETS[name]
    saved = saved_rule_sets()
    path = saved.get(name, Path(source))
    if name not in saved and not names_a_file(path):
        nearest = suggest(name, [*PRESETS, *saved, *completions(path, ".toml")])
        raise Mistake(f"There is no preset or saved rule set {quoted(source)}; {nearest}")
    with toml_file(path) as written:
        return rules_from(written)
