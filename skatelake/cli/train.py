"""`skatelake train`."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from rich.text import Text

from skatelake import api
from skatelake.cli import report
from skatelake.cli.options import Choices, json_option, lake_options, table_option
from skatelake.files import exports, records
from skatelake.files.exports import EXPORTS
from skatelake.learning import arrows, story
from skatelake.learning.run import FIXED_AT_START, Goal, Run
from skatelake.learning.settings import AGENT_NAMES, MAX_EPISODES, show
from skatelake.words import count, printable


@click.command()
@json_option
@click.option("--csv", metavar="FILE", help=f"Write {EXPORTS['csv'].what}.")
@click.option("--plot", metavar="FILE", help=f"Write {EXPORTS['plot'].what}.")
@click.option("--save", metavar="FILE", help=f"Write {EXPORTS['save'].what}; also on Ctrl+C.")
@click.option("--save-q", metavar="FILE", help=f"Write {EXPORTS['save_q'].what}.")
@table_option
@lake_options
def train(**options: Any) -> None:
    """Learn a lake without the app, and report. MAP may be a saved run: --episodes is then the total."""
    given = Choices(options)
    run, paths = given.run(), given.paths(*EXPORTS)
    exports.check(paths, given.reads())
    with _interruption() as interrupted:
        with report.progress("Learning") as tell:
            while not interrupted.is_set() and run.stride(Goal()):
                tell(run.progress)
        if "save" in paths:
            exports.export(run, "save", paths["save"])
    if interrupted.is_set():
        saved = f" Saved in {printable(str(paths['save']))}." if "save" in paths else ""
        click.echo(f"Stopped after {count(run.episodes, 'episode')}.{saved}", err=True)
        raise click.Abort
    for kind, path in paths.items():
        if kind != "save":
            exports.export(run, kind, path)
    if given["json"]:
        records.write_json(records.run_record(run), sys.stdout.buffer)
    else:
        _report(run, report.Report(given["ascii"]))


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    """Note Ctrl+C instead of raising it, so that the run stops between steps and is saved whole."""
    interrupted = threading.Event()
    handlers = {
        number: signal.signal(number, lambda *_: interrupted.set()) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield interrupted
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _report(run: Run, out: report.Report) -> None:
    settings, layout = run.settings, run.layout
    way, note = arrows.follow(run.q, layout), api.verdict(run)
    best = api.optimum(run)

    out.heading(run.lake, f"{AGENT_NAMES[settings.agent]}, seed {settings.seed}")
    out.lake(layout, run.q.max(axis=1), arrows.glyphs(arrows.greedy(run.q)), way.cells)
    moves = ", ".join(f"after episode {change.episodes:,}" for change in run.scene.changes[:5])
    length = f"{count(run.episodes, 'episode')}, {count(run.steps, 'step')}"
    arrival = count(way.steps, "step") if way.steps else "never arrive" + " without a slip" * bool(settings.slip)
    figures = {
        "Run": length + " (stopped at the limit on episodes)" * (run.episodes == MAX_EPISODES != settings.episodes),
        "Hill moved": moves,
        "Wins": f"{run.wins:,}; {story.recent_form(run)}",
        "Arrows": f"{arrival}; the shortest way is {layout.shortest}" if layout.shortest else "no way through",
        "Win chance": f"{report.chance(run.win_chance)}; the best is {report.chance(best.win_chance)}",
        "Settings": report.summary(settings),
    }
    out.figures({name: value for name, value in figures.items() if value})
    out.say("", Text(note.text, "bold yellow" if note.alarm else "bold green"))
    if note.fix:
        out.say(Text(f"Try {'a new run with ' * bool(note.fix.keys() & FIXED_AT_START)}{report.flags(note.fix)}"))
    if settings.initial_q > 0 and run.first_q is None:
        out.say(
            Text(
                f"Values started at {show(settings.initial_q)}: that optimism makes the skater try everything.",
                "dim",
            )
        )
