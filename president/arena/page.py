"""An arena's results as one page of HTML, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from math import ceil

from president.arena.comparisons import FALSE_CLAIMS, clear_leads
from president.arena.report import Report, percent, shown
from president.arena.standings import Standing

_WIDEST_GRID = 40
_BOT = '<th class="text">bot</th>'
_STYLE = """
:root { color-scheme: light dark; --ink: light-dark(#1d2420, #e6ebe7); --faint: #7775;
  --paper: light-dark(#fff, #161a18); --good: light-dark(#17699c, #5fb4ea);
  --bad: light-dark(#b4500f, #f0964f) }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 76rem; margin: 2rem auto; padding: 0 1rem; print-color-adjust: exact }
h1, h2 { line-height: 1.2; margin: 2.2rem 0 .4rem; break-after: avoid }
p { max-width: 48rem; margin: .4rem 0 .8rem }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; text-align: right; white-space: nowrap; vertical-align: top;
  border-bottom: 1px solid var(--faint) }
tbody th, .text { text-align: left; white-space: normal }
tbody th { font-weight: 600; min-width: min(17rem, 35vw); max-width: 24rem;
  overflow-wrap: anywhere }
.chart { width: 25%; min-width: 12rem; position: relative; padding: 0 }
.chart i { position: absolute; top: 50%; translate: 0 -50% }
.chart .range { height: 8px; border-radius: 4px; background: var(--good); opacity: .35 }
.chart .mean { width: 10px; height: 10px; margin-left: -5px; border-radius: 50%;
  background: var(--good) }
.chart .even { height: 100%; border-left: 1px dashed var(--ink); opacity: .5 }
.chart span { position: absolute; bottom: .25rem; translate: -50%; font-weight: 400 }
.grid { font-size: 11px }
.grid :is(th, td) { padding: .2rem .15rem; text-align: center; border: 1px solid var(--paper) }
.grid tbody th { text-align: left; white-space: nowrap; max-width: 11rem; overflow: hidden;
  text-overflow: ellipsis }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px; margin: .4rem 0 }
summary { cursor: pointer }
""" + "".join(
    f".{side}{level} {{ background: color-mix(in srgb, var(--{side}) {level * 11}%, transparent) }}"
    for side in ("good", "bad")
    for level in range(1, 6)
)


def page_of(report: Report) -> str:
    sections = (_ranking, _absent, _head_to_head, _thinking, _faults)
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width">',
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f"<title>President arena</title><style>{_STYLE}</style><h1>President arena</h1>",
            f"<p>{escape(report.heading)} To repeat it, run the same command with "
            f"<code>--seed {report.seed}</code>.</p>",
            *(part for section in sections for part in section(report)),
        ]
    )


def _ranking(report: Report) -> Iterator[str]:
    bots, leads = report.ranking, clear_leads(report.wins)
    top = ceil(10 * max(1 / report.players, *(it.match_win_rate.high for it in bots))) / 10
    ticks = range(0, round(top * 100), 10 if top <= 0.5 else 20)
    axis = "".join(f'<span style="left:{tick / top:.1f}%">{tick}%</span>' for tick in ticks)

    def row(place: int, bot: Standing) -> str:
        mean, low, high = (100 * part / top for part in bot.match_win_rate)
        chart = (
            f'<i class="even" style="left:{100 / report.players / top:.1f}%"></i>'
            f'<i class="range" style="left:{low:.1f}%;width:{high - low:.1f}%"></i>'
            f'<i class="mean" style="left:{mean:.1f}%"></i>'
        )
        beaten = [at for at, other in enumerate(bots, 1) if (bot.name, other.name) in leads]
        won, points = percent(bot.match_win_rate), shown(bot.points_per_round, 1, 2)
        cells = _cells(won, _spans(beaten) or "none", points, bot.matches, bot.faults)
        return f'<td>{place}</td>{_name(bot.name)}<td class="chart">{chart}</td>{cells}'

    yield "<h2>Ranking</h2>"
    yield (
        "<p>Bots are ranked by the share of their matches that they won. A bar or a bracket is a "
        "95% interval, and the dashed line is an even share. <b>Clearly beats</b> lists the places "
        "whose bots won less, on the same deals, by more than luck explains: at most "
        f"{FALSE_CLAIMS:.0%} of those claims are expected to be wrong. Grade on them, and not on "
        "the order alone. More matches tell more bots apart.</p>"
    )
    columns = _columns("won, %", "clearly beats", "points a round", "matches", "faults")
    head = f'{_columns("place")}{_BOT}<th class="chart" aria-hidden="true">{axis}</th>{columns}'
    yield _table(head, (row(*it) for it in enumerate(bots, 1)))


def _absent(report: Report) -> Iterator[str]:
    if absent := report.absent:
        yield "<h2>Did not play</h2>"
        rows = (_name(name) + _text(escape(why)) for name, why in absent.items())
        yield _table(f'{_BOT}<th class="text">why</th>', rows)


def _head_to_head(report: Report) -> Iterator[str]:
    names, above = [bot.name for bot in report.ranking], report.finished_above

    def cell(name: str, other: str) -> str:
        ahead, behind = above[name][other], above[other][name]
        if not ahead + behind:
            return "<td></td>"
        # Two imagined draws keep a single meeting pale.
        level = round(5 * (ahead - behind) / (ahead + behind + 2))
        return f'<td class="{"good" if level > 0 else "bad"}{abs(level)}">{ahead}–{behind}</td>'

    yield "<h2>Head to head</h2>"
    yield (
        "<p>In the matches that two bots shared: how often the row's ended with more points than "
        "the column's, and how often with fewer. Columns are numbered by place.</p>"
    )
    # A larger class gets a grid for each band of places, where the close rivals are.
    size = ceil(len(names) / ceil(len(names) / _WIDEST_GRID))
    for start in range(0, len(names), size):
        band = dict(enumerate(names[start : start + size], start + 1))
        rows = (
            _name(f"{place}. {name}") + "".join(cell(name, other) for other in band.values())
            for place, name in band.items()
        )
        yield _table(_BOT + _columns(*band), rows, "grid")


def _thinking(report: Report) -> Iterator[str]:
    if report.thinking:
        yield "<h2>Thinking time</h2>"
        yield (
            "<p>By the clock, slowest first, so it varies with the machine and its load. A "
            "program's first answer in each match includes its start. Levels are not timed.</p>"
        )
        rows = (
            _name(name) + _cells(f"{it.mean * 1000:,.2f}", f"{it.slowest * 1000:,.1f}", it.answers)
            for name, it in sorted(report.thinking.items(), key=lambda item: -item[1].mean)
        )
        yield _table(_BOT + _columns("mean, ms", "slowest, ms", "decisions"), rows)


def _faults(report: Report) -> Iterator[str]:
    rows = []
    for bot in report.ranking:
        for cause, count in bot.faults_by_cause.items():
            example = escape(report.fault_reports[bot.name][cause])
            details = f"<details><summary>{escape(cause)}</summary><pre>{example}</pre></details>"
            rows.append(_name(bot.name) + _cells(count) + _text(details))
        rows += [_name(bot.name) + _cells("") + _text(escape(it)) for it in bot.warnings]
    yield "<h2>Faults by cause</h2>"
    if rows:
        yield "<p>For each fault the timeout's move was made. Open a cause to see an example.</p>"
        yield _table(f'{_BOT}{_columns("faults")}<th class="text">cause</th>', rows)
    else:
        yield "<p>There were none.</p>"


def _spans(places: Sequence[int]) -> str:
    """Such as "4, 7–30"."""
    runs = groupby(enumerate(places), lambda it: it[1] - it[0])
    spans = ([place for _, place in run] for _, run in runs)
    return ", ".join(f"{it[0]}–{it[-1]}" if len(it) > 1 else str(it[0]) for it in spans)


def _table(head: str, rows: Iterable[str], style: str = "") -> str:
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    table = f'<table class="{style}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return f'<div class="wide">{table}</div>'


def _columns(*titles: object) -> str:
    return "".join(f"<th>{title}</th>" for title in titles)


def _cells(*figures: object) -> str:
    return "".join(f"<td>{figure}</td>" for figure in figures)


def _name(name: str) -> str:
    return f'<th scope="row"><bdi>{escape(name)}</bdi></th>'


def _text(html: str) -> str:
    return f'<td class="text">{html}</td>'
