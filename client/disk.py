"""The files of whoever runs the client. A screen reaches them only through its app's `disk`."""

from contextlib import suppress
from pathlib import Path

from president.client import rule_files
from president.engine.errors import Mistake
from president.engine.options import Rules
from president.folders import config_folder
from president.words import _


class Disk:
    saved_rule_sets = staticmethod(rule_files.saved_rule_sets)
    saved_path = staticmethod(rule_files.saved_path)
    load_rules = staticmethod(rule_files.load_rules)
    name_of = staticmethod(rule_files.name_of)
    save_rules = staticmethod(rule_files.save_rules)
    forget_rules = staticmethod(rule_files.forget_rules)
    as_toml = staticmethod(rule_files.as_toml)

    def rule_sets(self) -> dict[str, Rules]:
        saved = {}
        for name in self.saved_rule_sets():
            with suppress(Mistake):  # A file that has been spoiled names nothing.
                saved[name] = self.load_rules(name)
        return saved

    @property
    def themes(self) -> Path:
        return config_folder() / "themes"

    def write_new(self, typed_path: str, text: str) -> str:
        """Never replaces a file. Returns the whole path."""
        try:
            path = Path(typed_path).expanduser().absolute()
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            raise Mistake(_("That file exists; choose another name.")) from None
        except (OSError, ValueError, RuntimeError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise Mistake(
                _("Cannot write that file: {reason}.", reason=str(reason).rstrip("."))
            ) from None
        return str(path)
