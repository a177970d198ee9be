"""Writing a file for the user."""

from president.client.disk import Disk
from president.client.terminal.kit.dialogs import Prompt
from president.client.terminal.kit.ui import Ui
from president.words import _


async def write_file(ui: Ui, disk: Disk, title: str, suggested: str, text: str) -> None:
    """Asks where."""

    def write(typed: str) -> str:
        return disk.write_new(typed.strip() or suggested, text)

    if path := await ui.show(Prompt(title, _("The name of a new file."), write, suggested)):
        ui.notify(_("Wrote {path}", path=path))
