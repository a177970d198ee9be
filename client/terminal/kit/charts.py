"""Charts of block characters."""

from collections.abc import Sequence

_EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
_EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉█"


def bar(value: float, most: float, room: int) -> str:
    """Always `room` wide."""
    eighths = round(8 * room * value / most) if most else 0
    return (_EIGHTHS_ACROSS[-1] * (eighths // 8) + _EIGHTHS_ACROSS[eighths % 8].strip()).ljust(room)


def skyline(
    values: Sequence[float], low: float, high: float, room: int, rows: int = 1
) -> list[str]:
    """Its rows, from the top. Values are dropped or repeated to fill the room, keeping the last."""
    room = min(room, 4 * len(values))
    shown = [values[-1 - (room - 1 - at) * len(values) // room] for at in range(room)]
    heights = [1 + round((8 * rows - 1) * (it - low) / (high - low or 1)) for it in shown]
    return [
        "".join(_EIGHTHS_UP[max(0, min(8, height - 8 * row))] for height in heights)
        for row in reversed(range(rows))
    ]
