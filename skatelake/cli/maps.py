"""`skatelake maps`."""

import sys

import click
from rich.table import Table
from rich.text import Text

from skatelake.cli import report
from skatelake.cli.options import ascii_option, json_option
from skatelake.files import catalog, records
from skatelake.words import printable


@click.command()
@json_option
@ascii_option
def maps(json: bool, ascii: bool) -> None:
    """List the bundled maps, in the order of a short course, and your saved lakes."""
    entries = [catalog.entry(name) for name in catalog.names()]
    if json:
        records.write_json({"maps": [records.map_record(entry) for entry in entries]}, sys.stdout.buffer)
        return
    table = Table.grid(padding=(1, 2))
    table.add_column(style="bold cyan", no_wrap=True, max_width=24)
    table.add_column(style="dim", justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for name, lake, path, problem in entries:
        if lake is None:
            table.add_row(Text(printable(name)), "", Text(problem, "red"))
        else:
            words = Text.assemble(
                (lake.title, "bold"), (" (yours)" * bool(path), "dim"), lake.about and f"\n{lake.about}"
            )
            table.add_row(Text(printable(name)), "x".join(map(str, lake.shape)), words)
    table.add_row(catalog.RANDOM, "any", "A new lake for each seed: skatelake random --size 12x20 --seed 7")
    report.Report(ascii).say(table, "", Text(f"Your lakes are kept in {printable(str(catalog.lakes_folder()))}", "dim"))
