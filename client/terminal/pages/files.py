"""Writing a file for the user."""

from pathlib import Path

from president.client.terminal.kit.dialogs import Prompt
from president.client.terminal.kit.ui import Ui
from president.engine.errors import Mistake
from president.words import _


async def save_as(ui: Ui, title: str, suggested: str, text: str) -> None:
    """Asks where, and never replaces a file."""

    def write(typed: str) -> Path:
        try:
            path = Path(typed.strip() or suggested).expanduser().absolute()
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            raise Mistake(_("That file exists; choose another name.")) from None
        except (OSError, ValueError, RuntimeError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise Mistake(
                _("Cannot write that file: {reason}.", reason=str(reason).rstrip("."))
            ) from None
        return path

    if path := await ui.show(Prompt(title, _("The name of a new file."), write, suggested)):
        ui.notify(_("Wrote {path}", path=str(path)))
