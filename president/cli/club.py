"""`president admin` and `president results`: running a club from its server's folder."""

from datetime import date
from typing import TYPE_CHECKING, Any

import click

from president.cli.serving import folder_options, server_config
from president.cli.shared import together
from president.engine.errors import Mistake, quoted

if TYPE_CHECKING:
    from president.protocol.club import Act

_options = together(
    click.option("--yes", is_flag=True, help="Answer the question of what cannot be undone."),
    folder_options,
)

# For each command: its act in `protocol/club.py`, its arguments, any further field, and its help.
_ACTS: dict[str, tuple[str, str, dict[str, bool], str]] = {
    "who": ("Who", "", {}, "List who is connected, from where, and at which table."),
    "say": ("Announce", "text", {}, "Say TEXT to everyone who is connected."),
    "owner": ("SetOwner", "name", {}, "Make the devices that NAME has now owners."),
    "unowner": ("SetOwner", "name", {"owner": False}, "Make NAME an ordinary player again."),
    "rename": ("RenamePerson", "name new", {}, "Call NAME NEW, in finished matches too."),
    "merge": ("MergePeople", "name into", {}, "Merge NAME's profile INTO another."),
    "ban": ("SetBan", "name", {}, "Keep NAME's devices out, and hide the name."),
    "unban": ("SetBan", "name", {"banned": False}, "Lift a ban."),
    "export": ("ExportPerson", "name", {}, "Print NAME's profile, as JSON."),
    "delete": ("DeletePerson", "name", {}, "Make NAME a former player, for good."),
    "season": ("CloseSeason", "name", {}, "Close the season as NAME, and open the next."),
    "strike": ("StrikeNight", "night", {}, "Leave a NIGHT (a date, or #ID) out of its season."),
    "unstrike": ("StrikeNight", "night", {"struck": False}, "Count a NIGHT again."),
}


@click.group()
@_options
@click.pass_context
def admin(context: click.Context, /, **options: Any) -> None:
    """Act as a server's owner, whether it is running or stopped. A person's NAME may be '#ID'."""
    context.obj = options


def _add_command(name: str, kind: str, arguments: str, fields: dict[str, bool], help: str) -> None:
    @click.pass_obj
    def run(before_its_name: dict[str, Any], /, **given: Any) -> None:
        from president.protocol import club

        options = {it: given.pop(it) or value for it, value in before_its_name.items()}
        _carry_out(getattr(club, kind)(**given, **fields), **options)

    params: list[click.Parameter] = [click.Argument([it]) for it in arguments.split()]
    if kind == "CloseSeason":
        which = "A standing table, or '' for all other nights."
        params.append(click.Option(["--table"], metavar="CODE", help=which))
    admin.command(name, params=params, help=help)(_options(run))


for _name, _act in _ACTS.items():
    _add_command(_name, *_act)


def _carry_out(act: "Act", yes: bool, **options: Any) -> None:
    from president.cli.owners_line import owners_line
    from president.client.terminal.app import at_a_terminal
    from president.client.terminal.kit.text import unstyled
    from president.client.terminal.pages.owner import visitor_lines
    from president.protocol.club import Who

    with owners_line(server_config(**options)) as send:
        answer = send(act, yes)
        if answer.asks:
            if not at_a_terminal():
                raise Mistake(f"{answer.message} To go ahead, add --yes.")
            if not click.confirm(f"{answer.message} Go ahead?"):
                return
            answer = send(act, True)
    listing = "\n".join(map(unstyled, visitor_lines(answer.people)))
    click.echo(listing if isinstance(act, Who) else answer.file or answer.message)


def _iso_date(context: click.Context, option: click.Parameter, typed: str | None) -> str:
    try:
        return date.fromisoformat(typed.strip()).isoformat() if typed else ""
    except ValueError:
        raise Mistake(f"{quoted(typed)} is not a date; write it like 2027-01-31.") from None


@click.command()
@click.option(
    "--since", metavar="DATE", callback=_iso_date, help="The first night's, as 2027-01-31."
)
@click.option("--csv", "as_csv", is_flag=True, help="For a spreadsheet.")
@click.option("--json", "as_json", is_flag=True)
@folder_options
def results(since: str, as_csv: bool, as_json: bool, **options: Any) -> None:
    """List past nights, with a row for each person in each."""
    from president.cli import night_results
    from president.cli.local import server_folder
    from president.cli.output import echo_csv

    if as_csv and as_json:
        raise Mistake("Choose one of --csv and --json.")
    rows = night_results.read(server_folder(server_config(**options)), since)
    if as_csv:
        echo_csv(night_results.as_csv(rows))
    else:
        click.echo((night_results.as_json if as_json else night_results.as_text)(rows))
