"""The Python interface, which the commands use too. Settings are keyword arguments named as in map files."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from skatelake.errors import InputError
from skatelake.files import catalog, disk, exports, saved_run
from skatelake.files.q_table import read_table
from skatelake.lake.lake import Lake
from skatelake.learning.defaults import resolve
from skatelake.learning.run import Run
from skatelake.learning.settings import parse_all
from skatelake.learning.study import Study

if TYPE_CHECKING:
    from skatelake.learning.diagnoses import Note
    from skatelake.learning.solver import Optimum

Name = str | PathLike[str]


def load_map(
    source: Name = catalog.DEFAULT, *, holes: bool = False, size: str | None = None, seed: int | None = None
) -> Lake:
    """A bundled or saved lake by name, the lake in a map file or saved run, or "random" with `size` and `seed`."""
    found = load(source, holes=holes, size=size, seed=seed)
    if isinstance(found, Run):
        return Lake(found.scene.layouts, found.lake.title, found.lake.about, vars(found.settings), found.lake.reading)
    return found


def load(source: Name, *, holes: bool = False, size: str | None = None, seed: int | None = None) -> Lake | Run:
    """What `source` names: a saved run, or else a lake."""
    source = source if isinstance(source, str) else Path(source)
    path = catalog.locate(source)
    if path and size is None and saved_run.is_saved_run(path):
        return saved_run.read_run(path)
    return catalog.find_lake(source, holes=holes, size=size, seed=seed)


def start(source: Lake | Run | Name = catalog.DEFAULT, *, q: ArrayLike | Name | None = None, **settings: object) -> Run:
    """A run that has taken no step yet, from the table `q` if given; or a saved run, ready to go on."""
    found = source if isinstance(source, Lake | Run) else load(source, seed=_seed(settings))
    if isinstance(found, Lake):
        table = read_table(disk.expand(Path(q)), found.shape) if isinstance(q, str | PathLike) else q
        return Run(found, resolve(found, settings), table)
    if q is not None:
        raise InputError("A saved run has its own table, so it cannot start from another.")
    if changes := found.differences(settings):
        resolve(found.lake, vars(found.settings.changed(changes)))  # refuses what a new run would
        found.adjust(**changes)
    return found


def train(source: Lake | Run | Name = catalog.DEFAULT, *, q: ArrayLike | Name | None = None, **settings: object) -> Run:
    """`start`, then learn to the end of the run."""
    run = start(source, q=q, **settings)
    run.advance()
    return run


def solve(source: Lake | Name = catalog.DEFAULT, **settings: object) -> list[Optimum]:
    """The exact optimum of each layout."""
    from skatelake.learning import solver

    lake = _lake(source, settings)
    resolved = resolve(lake, settings)
    return [solver.solve(layout, resolved) for layout in lake.layouts]


def compare(
    source: Lake | Name = catalog.DEFAULT,
    vary: Mapping[str, Sequence[object]] | None = None,
    *,
    runs: int = 30,
    threads: int | None = None,
    **settings: object,
) -> Study:
    """`runs` seeds of every combination of the `vary` values. Run i equals `train` with `seed + i`."""
    study = Study(_lake(source, settings), settings, vary or {}, runs)
    with study.start(threads):
        study.wait()
    return study


def optimum(run: Run) -> Optimum:
    """The exact optimum of the layout that the run is on now."""
    from skatelake.learning import solver

    return solver.solve(run.layout, run.settings)


def verdict(run: Run) -> Note:
    """What the coach says of the run as it stands."""
    from skatelake.learning.coach import comment

    return comment(run)


def save(run: Run, path: Name) -> None:
    """Write the run to one file, which `start` and `train` go on from."""
    exports.export(run, "save", disk.expand(Path(path)))


def plot(run: Run, path: Name) -> None:
    """Draw the lake and the curves as PNG, SVG or PDF. Needs the `plot` extra."""
    exports.export(run, "plot", disk.expand(Path(path)))


def _lake(source: Lake | Name, settings: Mapping[str, object]) -> Lake:
    return source if isinstance(source, Lake) else load_map(source, seed=_seed(settings))


def _seed(settings: Mapping[str, object]) -> int | None:
    seed = parse_all(settings).get("seed")
    return seed if isinstance(seed, int) else None
