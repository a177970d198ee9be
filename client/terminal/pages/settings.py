"""The user's settings. Each change is saved, and shows, at once."""

from collections.abc import Callable
from functools import partial

from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup
from president.client.terminal.kit.menu import Item, stepped, switch
from president.client.terminal.kit.theme import theme_files
from president.protocol.models import PACES

_SWITCHES = {
    "automatic_passing": ("Automatic passing", "Pass for you when you have nothing to play."),
    "automatic_exchange": ("Automatic exchange", "Give back your lowest cards for you."),
    "bell": ("Bell", "Ring the terminal's bell when it is your move."),
    "reduced_motion": ("Reduced motion", "No confetti, and nothing slides."),
    "ascii": ("ASCII only", "For a font that lacks suits, lines and blocks."),
}


def remember(app: App, name: str, value: object) -> None:
    setattr(app.preferences, name, value)
    app.preferences.save()


async def show_settings(app: App, on_change: Callable[[str], object] = lambda name: None) -> None:
    """`on_change` is told the name of each setting that changes, and may be a coroutine."""
    chosen, themes = app.preferences, list(theme_files())

    def change(name: str, value: object) -> object:
        remember(app, name, value)
        app.apply_settings()
        return on_change(name)

    def next_theme(by: int) -> object:
        return change("theme", stepped(themes, chosen.theme, by))

    def next_speed(by: int) -> object:
        return change("bot_speed", stepped(list(PACES), chosen.bot_speed, by))

    def items() -> list[Item]:
        speed_help = "At solo tables, and at those that you host."
        return [
            Item("Theme", value=chosen.theme, help="The colours of everything.", step=next_theme),
            Item("Bot speed", value=chosen.bot_speed, help=speed_help, step=next_speed),
            *(
                switch(label, getattr(chosen, name), partial(change, name), help)
                for name, (label, help) in _SWITCHES.items()
            ),
        ]

    await app.ui.show(Popup[None]("Settings", items))
