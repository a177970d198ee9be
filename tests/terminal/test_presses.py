"""What reaches a screen, of what is pressed."""

import asyncio

import pytest

from president.client.terminal.kit.dialogs import Popup, Prompt
from president.client.terminal.kit.menu import Item
from president.client.terminal.kit.screen import Screen
from president.client.terminal.kit.theme import load_theme
from president.client.terminal.kit.ui import Ui
from tests.terminal.positions import rows_of


class Bench(Ui):
    """No terminal, and a clock that moves when it is told to."""

    def __init__(self):
        self.now = 100.0
        super().__init__(load_theme("felt"), lambda: self.now)

    def present(self):
        self.frame(80, 24)

    async def opened(self, screen):
        showing = asyncio.ensure_future(self.show(screen))
        await asyncio.sleep(0)
        return showing


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["a", "\ud83d", "\ude00", "b"], "a😀b"),
        (["\ud83d", "a", "\ude00"], "a\ufffd"),
        ([*"one two", "c-w", "c-a", *"so ", "c-e", "backspace"], "so one"),
        ([*"abcd", "left", "left", "c-k", "home", "delete"], "b"),
    ],
)
def test_a_line_is_edited_as_in_a_shell_and_an_emoji_from_windows_is_whole(keys, line):
    async def typed():
        ui = Bench()
        showing = await ui.opened(Prompt("Chat", "", str))
        for key in (*keys, "enter"):
            ui.press(key)
        return await showing

    assert asyncio.run(typed()) == line


@pytest.mark.parametrize(("gap", "count"), [(0.1, 1), (0.4, 2)])
def test_enter_or_a_click_that_is_doubled_acts_once(gap, count):
    async def acts():
        ui, entered, clicked = Bench(), [], []
        await ui.opened(Popup("", lambda: [Item("Go", lambda: entered.append(1))]))
        for press in (lambda: ui.press("enter"), lambda: ui.click((3, 4), clicked.append)):
            press()
            ui.now += gap
            press()
        return len(entered), len(clicked)

    assert asyncio.run(acts()) == (count, count)


def test_enter_waits_for_an_item_that_has_just_come_under_the_cursor():
    async def check():
        ui, labels, chosen = Bench(), ["Waiting for Ann"], []
        await ui.opened(Popup("", lambda: [Item(labels[-1], lambda: chosen.append(labels[-1]))]))
        labels.append("Start the match")
        ui.present()
        ui.press("enter")
        assert not chosen
        ui.now += 1
        ui.press("enter")
        assert chosen == ["Start the match"]

    asyncio.run(check())


def test_a_line_being_typed_outlasts_the_screen_under_it():
    class Page(Screen):
        def draw(self, area):
            pass

    async def check():
        ui, room, table = Bench(), Page(), Page()
        staying = await ui.opened(room)
        chatting = await ui.opened(Prompt("Chat", "", str))
        ui.press("h")
        ui.replace(room, table)
        ui.press("i")
        assert "› hi" in "".join(rows_of(ui.frame(80, 24)))
        table.close("left")
        assert (await staying, await chatting, ui.screens) == ("left", None, [])

    asyncio.run(check())
