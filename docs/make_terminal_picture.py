"""Makes docs/terminal.png from the real client: `python -m docs.make_terminal_picture`.

It plays a solo match, from a seeded deal, in a pseudo-terminal, and paints what a terminal
emulator holds. It needs the DejaVu Sans Mono font.
"""

import os
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from president.engine.cards import spell
from president.engine.match import Match
from president.engine.rules import STANDARD
from tests.terminal.player import play_until, prefer
from tests.terminal.screen import TAB, stacked, terminal

DEAL_SEED = 12
PLAYERS = 5
A_PAIR_TO_BEAT = r"(?s)Round 2 of.*Last trick.*play a pair above"
CELL_WIDTH, CELL_HEIGHT = 10, 20
# Terminals draw these themselves, so that they meet. Each is left, top, right and bottom.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 1),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 1, 1),
    "▖": (0, 0.5, 0.5, 1),
    "▗": (0.5, 0.5, 1, 1),
    "▘": (0, 0, 0.5, 0.5),
    "▝": (0.5, 0, 1, 0.5),
}


def picture(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 17) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)

    def fill(x, y, part, colour):
        left, top, right, bottom = part
        corner = (x + right) * CELL_WIDTH - 1, (y + bottom) * CELL_HEIGHT - 1
        draw.rectangle(((x + left) * CELL_WIDTH, (y + top) * CELL_HEIGHT, *corner), colour)

    for y in range(screen.lines):
        cells = [screen.buffer[y][x] for x in range(screen.columns)]
        for x, cell in enumerate(cells):
            fill(x, y, BLOCKS["█"], colours(cell)[1])
        for x, cell in enumerate(cells):
            if cell.data in BLOCKS:
                fill(x, y, BLOCKS[cell.data], colours(cell)[0])
            elif cell.data.strip():
                at = x * CELL_WIDTH, y * CELL_HEIGHT
                draw.text(at, cell.data, colours(cell)[0], fonts[cell.bold])
    return image


def colours(cell):
    ink = "#dddddd" if cell.fg == "default" else f"#{cell.fg}"
    paper = "#000000" if cell.bg == "default" else f"#{cell.bg}"
    return (paper, ink) if cell.reverse else (ink, paper)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        prefer(name="Player", reduced_motion=True)
        hands = Match(STANDARD, [""] * PLAYERS).shuffled(Random(DEAL_SEED))
        command = stacked(*map(spell, hands))
        with terminal("play", "--players", PLAYERS, size=(160, 48), command=command) as client:
            play_until(A_PAIR_TO_BEAT, client)
            client.type(TAB)
            client.wait_for("✓ Play")
            picture(client.screen).save(Path(__file__).with_name("terminal.png"), optimize=True)


if __name__ == "__main__":
    main()
