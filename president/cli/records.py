"""`president replay`."""

import json
from pathlib import Path

import click

_ILLEGAL_ACTION = 1


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Referee the record and print a report.")
def replay(file: Path, as_json: bool) -> int:
    """Step through a match record."""
    from president.client.folders import read_at_most
    from president.engine.record import MAX_RECORD_BYTES, read_record, report

    record = read_record(read_at_most(file, MAX_RECORD_BYTES))
    found = report(record)
    click.echo(json.dumps(found))
    return _ILLEGAL_ACTION if found["error"] else 0
