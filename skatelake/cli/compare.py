"""`skatelake compare`."""

import sys
from typing import Any

import click
import numpy as np
from rich.table import Table
from rich.text import Text

from skatelake.cli import report
from skatelake.cli.options import Choices, json_option, lake_options
from skatelake.errors import InputError
from skatelake.files import exports, records
from skatelake.learning.settings import setting_name, show
from skatelake.learning.study import Study, measures, telling_measure
from skatelake.words import count, estimate, figure, quote


@click.command()
@click.option("--vary", multiple=True, metavar="NAME=A,B,…", help="A setting and its values. Repeat for a grid.")
@click.option("--runs", type=int, default=30, metavar="N", help="Seeds for each variant. [30]")
@click.option("--threads", type=click.IntRange(1, 1024), metavar="N", help="Threads to use. [all cores]")
@json_option
@click.option("--csv", metavar="FILE", help="Write a CSV row for each run.")
@click.option("--plot", metavar="FILE", help="Draw means with bands, or for two settings a heat map.")
@lake_options
def compare(**options: Any) -> None:
    """Compare settings over many seeds. Run i uses seed + i, and equals train with that seed."""
    given = Choices(options)
    study = Study(given.lake(), given.settings, _varied(given["vary"]), given["runs"])
    paths = given.paths("csv", "plot")
    exports.check(paths, given.reads())
    with study.start(given["threads"]), report.progress("Comparing") as tell:
        while not study.wait(0.1):
            tell(study.progress)
    if "csv" in paths:
        records.write_variants_csv(study.variants, study.columns, paths["csv"])
    if "plot" in paths:
        from skatelake.files.figures import write_study_figure

        write_study_figure(study, paths["plot"])
    if given["json"]:
        records.write_json(records.study_record(study), sys.stdout.buffer)
    else:
        _report(study, report.Report(given["ascii"]))


def _varied(typed: tuple[str, ...]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for each in typed:
        name, _, values = each.partition("=")
        if not values.strip():
            raise InputError(f"--vary takes a setting and its values, such as alpha=0.1,0.5, not {quote(each)}.")
        vary.setdefault(setting_name(name), []).extend(value for value in values.split(",") if value.strip())
    return vary


def _report(study: Study, out: report.Report) -> None:
    settings = study.variants[0].settings
    measure = telling_measure(settings)
    out.heading(study.lake, f"{count(study.runs, 'run')} each, from seed {settings.seed}")
    names = study.columns
    table = Table(*names, box=None, padding=(0, 0, 0, 2), header_style="dim")
    titles = ["wins", *[measures(settings)[measure]] * (measure != "total"), "arrows arrive", "median way"]
    for title in titles:
        table.add_column(title, justify="right")
    for variant in study.variants:
        ways = variant.greedy_steps[~np.isnan(variant.greedy_steps)]
        means = [variant.score("total"), *[variant.score(measure)] * (measure != "total")]
        table.add_row(
            *(show(getattr(variant.settings, name)) for name in names),
            *(estimate(score, study.runs) for score in means),
            f"{len(ways)} of {study.runs}",
            figure(float(np.median(ways))) if len(ways) else "none",
        )
    out.say("", table, "", Text("Means over each whole run, ± their 95% confidence intervals.", "dim"))
    out.say(Text(report.summary(settings, leave_out=names), "dim"))
