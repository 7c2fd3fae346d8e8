"""What can be written from a run or a study, for the commands and the app alike."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from skatelake.errors import InputError
from skatelake.files import disk
from skatelake.files.q_table import write_table
from skatelake.files.records import write_history_csv
from skatelake.files.saved_run import SUFFIX, write_run
from skatelake.learning.run import Run

_FIGURES = (".png", ".svg", ".pdf")


class Export(NamedTuple):
    what: str
    ending: str
    """Of the file name that the app offers."""
    write: Callable[[Run, Path], None]


def _plot(run: Run, path: Path) -> None:
    from skatelake.files.figures import write_run_figure

    write_run_figure(run, path)


EXPORTS = {
    "save": Export("the run, to go on from", SUFFIX, write_run),
    "save_q": Export("the Q-table, as .npy or CSV", "-q.csv", lambda run, path: write_table(run.q, path)),
    "csv": Export("a CSV row for each episode", "-episodes.csv", write_history_csv),
    "plot": Export("a figure, as PNG, SVG or PDF", ".png", _plot),
}


def check(paths: Mapping[str, Path], reads: Mapping[str, Path | None] | None = None) -> None:
    """Refuse, before any work, what could not be written after it.

    `reads` are the input files, each under the one kind of output that may replace it.
    """
    for kind, path in paths.items():
        disk.check_writable(path)
        with disk.blaming(path):
            if sum(other.resolve() == path.resolve() for other in paths.values()) > 1:
                raise InputError("Two outputs cannot go to one file.")
            for replaces, read in (reads or {}).items():
                if read and read.resolve() == path.resolve() and kind != replaces:
                    raise InputError("That would write over an input of this run.")
            if kind == "plot" and path.suffix.lower() not in _FIGURES:
                raise InputError("A figure's name must end in .png, .svg or .pdf.")
            if kind == "save_q" and path.suffix.lower() not in (".npy", ".csv", ".txt", ""):
                raise InputError("A table's name must end in .npy or .csv.")
    if "plot" in paths and find_spec("matplotlib") is None:
        raise InputError('Figures need matplotlib. In your clone of skatelake, run: pip install ".[plot]"')


def export(run: Run, kind: str, path: Path) -> None:
    check({kind: path})
    EXPORTS[kind].write(run, path)
