"""The user's settings. Each change is saved, and shows, at once."""

from collections.abc import Callable
from functools import partial

from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup
from president.client.terminal.kit.menu import Item, stepped, switch
from president.client.terminal.kit.theme import theme_files
from president.protocol.models import PACES
from president.words import N_, _, languages

_SWITCHES = {
    "automatic_passing": (
        N_("Automatic passing"),
        N_("Pass for you when you have nothing to play."),
    ),
    "automatic_exchange": (N_("Automatic exchange"), N_("Give back your lowest cards for you.")),
    "sort_by_suit": (N_("Sort by suit"), N_("Your hand, so that runs lie together.")),
    "bell": (N_("Bell"), N_("Ring the terminal's bell when it is your move.")),
    "reduced_motion": (N_("Reduced motion"), N_("No confetti, and nothing slides.")),
    "ascii": (N_("ASCII only"), N_("For a font that lacks suits, lines and blocks.")),
}
_SPEEDS = dict(
    zip(
        PACES,
        (N_("speed|slow"), N_("speed|normal"), N_("speed|fast"), N_("speed|instant")),
        strict=True,
    )
)
_THEMES = {
    "felt": N_("theme|felt"),
    "midnight": N_("theme|midnight"),
    "daylight": N_("theme|daylight"),
    "contrast": N_("theme|contrast"),
}


def remember(app: App, name: str, value: object) -> None:
    setattr(app.preferences, name, value)
    app.preferences.save()


async def show_settings(app: App, on_change: Callable[[str], object] = lambda name: None) -> None:
    """`on_change` is told the name of each setting that changes, and may be a coroutine."""
    chosen, themes, own_names = app.preferences, list(theme_files(app.own_themes)), languages()

    def change(name: str, value: object) -> object:
        remember(app, name, value)
        app.apply_settings()
        popup.title = _("Settings")
        return on_change(name)

    def stepping(label: str, name: str, shown: dict[str, str], help: str) -> Item:
        now = getattr(chosen, name)
        return Item(
            label,
            value=shown.get(now, now),
            help=help,
            step=lambda by: change(name, stepped(list(shown), now, by)),
        )

    def items() -> list[Item]:
        looks = {it: _(_THEMES[it]) if it in _THEMES else it for it in themes}
        speeds = {speed: _(name) for speed, name in _SPEEDS.items()}
        spoken = {"": _("As the system")} | own_names
        return [
            stepping(_("Theme"), "theme", looks, _("The colours of everything.")),
            stepping(
                _("Bot speed"),
                "bot_speed",
                speeds,
                _("At solo tables, and at those that you host."),
            ),
            stepping(
                _("Language"), "language", spoken, _("Each person at a table reads their own.")
            ),
            *(
                switch(_(label), getattr(chosen, name), partial(change, name), _(help))
                for name, (label, help) in _SWITCHES.items()
            ),
        ]

    popup = Popup[None](_("Settings"), items)
    await app.ui.show(popup)
