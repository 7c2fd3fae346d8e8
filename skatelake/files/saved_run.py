"""Saved runs: a zip of one JSON document and the state's arrays. docs/files.md gives the format."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from skatelake.errors import InputError
from skatelake.files import disk, npy
from skatelake.lake.lake import Lake
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import Event, Outcome
from skatelake.learning.arrows import checked_table
from skatelake.learning.interventions import Adjust, Intervention, Paint, Steer
from skatelake.learning.run import Run
from skatelake.learning.scene import HillChange, Scene
from skatelake.learning.settings import AGENT_NAMES, MAX_EPISODES, MAX_STEPS, Settings, Value, parse_all
from skatelake.learning.state import ENGINE, EPISODE, NO_ACTION, STEERED, State
from skatelake.words import printable

SUFFIX = ".skate"
FORMAT, VERSION = "skatelake-run", 1
_DOCUMENT = "run.json"
_MAX_DOCUMENT = 16 << 20
_MAX_FILE = 256 << 20

Rows = Annotated[list[str], msgspec.Meta(min_length=1)]
Count = Annotated[int, msgspec.Meta(ge=0, le=2 * MAX_STEPS)]


class _Label(msgspec.Struct):
    format: str
    version: int


class Document(_Label):
    """All of a run but its arrays."""

    engine: int
    title: str
    about: str
    reading: str
    first_layouts: list[Rows]
    map_settings: dict[str, Value]
    first_settings: dict[str, Value]
    settings: dict[str, Value]
    episodes: Annotated[int, msgspec.Meta(ge=0, le=MAX_EPISODES)]
    layouts: list[Rows]
    layout: Count
    layout_before: Rows | None
    hill_changes: list[tuple[Count, Count, Count, Count]]
    exploring: bool
    scheduled_at: int
    extra_moments: Count
    interventions: list[tuple[Count, Intervention]]


def last_run_path() -> Path:
    return disk.user_folder() / f"last{SUFFIX}"


def is_saved_run(path: Path) -> bool:
    """By its name or its first bytes, so that a damaged one is still reported as a saved run."""
    if path.suffix.lower() == SUFFIX:
        return True
    with disk.blaming(path):
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"


def write_run(run: Run, path: Path) -> None:
    lake, scene = run.lake, run.scene
    document = Document(
        format=FORMAT,
        version=VERSION,
        engine=ENGINE if run.replayable else 0,
        title=lake.title,
        about=lake.about,
        reading=lake.reading,
        first_layouts=[layout.rows for layout in lake.layouts],
        map_settings=parse_all(lake.settings),
        first_settings=vars(run.first_settings),
        settings=vars(run.settings),
        episodes=run.episodes,
        layouts=[layout.rows for layout in scene.layouts],
        layout=scene.index,
        layout_before=scene.before.rows if scene.before else None,
        hill_changes=list(scene.changes),
        exploring=scene.exploring,
        scheduled_at=scene.scheduled_at,
        extra_moments=scene.extra_moments,
        interventions=[(moment, what) for moment, what in run.script.items() if moment < run.moment],
    )
    arrays = run.state._asdict() | {"history": run.history, "first_q": run.first_q}
    with disk.replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_DOCUMENT), msgspec.json.encode(document))
        for name, array in arrays.items():
            if array is not None:
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, array, allow_pickle=False)


def read_document(path: Path) -> Document:
    """What a saved run says of itself, without reading its arrays."""
    with _opened(path) as (_, document):
        return document


def read_run(path: Path) -> Run:
    with _opened(path) as (archive, document):

        def array(name: str, shapes: list[tuple[int, ...]], dtype: np.dtype[Any]) -> np.ndarray:
            def check(shape: tuple[int, ...], found: np.dtype[Any]) -> None:
                _require(shape in shapes and found == dtype, f"{name} has the wrong shape or type")

            with archive.open(f"{name}.npy") as member:
                return np.ascontiguousarray(npy.read_array(member, check))

        words = map(printable, (document.title, document.about, document.reading))
        title, about, reading = words
        lake = Lake(_layouts(document.first_layouts), title, about, parse_all(document.map_settings), reading)
        blank = State.blank(len(lake.layouts[0].tiles), plans=True)
        first_q = array("first_q", [blank.q.shape], blank.q.dtype) if "first_q.npy" in archive.namelist() else None
        run = Run(lake, Settings().changed(document.first_settings), first_q)
        run.settings = Settings().changed(document.settings)
        run.scene = _scene(document, lake)
        run.script = dict(document.interventions)
        run.replayable = document.engine == ENGINE
        # Dyna's model is empty in a run that never planned.
        sizes = {name: [like.shape, (0, *like.shape[1:])] for name, like in blank._asdict().items()}
        run.state = State(*(array(name, sizes[name], like.dtype) for name, like in blank._asdict().items()))
        run.episode_log = array("history", [(document.episodes,)], EPISODE)
        _check_state(run)
        run.make_room()
        return run


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Document]]:
    with disk.blaming(path):
        if path.stat().st_size > _MAX_FILE:
            raise InputError(f"This is larger than any saved run, which is {_MAX_FILE >> 20} MB at most.")
        try:
            with zipfile.ZipFile(path) as archive:
                if _DOCUMENT not in archive.namelist():
                    raise InputError("This is neither a saved run nor a map. From a spreadsheet, save as CSV.")
                with archive.open(_DOCUMENT) as member:
                    text = member.read(_MAX_DOCUMENT)
                label = msgspec.json.decode(text, type=_Label)
                if label.format != FORMAT or label.version < 1:
                    raise InputError("This is not a saved run of skatelake.")
                if label.version > VERSION:
                    raise InputError(
                        f"This run was saved in format version {label.version}, by a newer skatelake; "
                        f"this one reads up to version {VERSION}. Upgrade skatelake to open it."
                    )
                yield archive, msgspec.json.decode(text, type=Document)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            RuntimeError,
            UnicodeError,
            msgspec.DecodeError,
        ):
            raise InputError(
                "This is not a whole saved run: it is cut short, damaged or another kind of file."
            ) from None


def _layouts(grids: list[Rows]) -> tuple[Layout, ...]:
    _require(all(len(set(map(len, rows))) == 1 and rows[0] for rows in grids), "a layout is ragged")
    return tuple(map(Layout.of, grids))


def _scene(document: Document, lake: Lake) -> Scene:
    layouts = Lake(_layouts(document.layouts)).layouts
    before = Lake(_layouts([document.layout_before])).layouts[0] if document.layout_before else None
    _require(all(layout.shape == lake.shape for layout in (*layouts, before) if layout), "layouts differ in size")
    _require(document.layout < len(layouts), "the present layout is missing")
    changes = tuple(HillChange(*change) for change in document.hill_changes)
    return Scene(
        layouts,
        document.layout,
        before,
        changes,
        document.exploring,
        document.scheduled_at,
        document.extra_moments,
    )


def _check_state(run: Run) -> None:
    """The compiled loop checks no index, so every one that a file brings is checked here."""
    state, cells = run.state, len(run.layout.tiles)
    _require(all(map(len, state[:4])) and len(state.model) == len(state.known), "an array is empty")
    now, last = run.now, run.last
    limits = [
        (
            cells,
            now["cell"],
            now["trail"],
            state.known,
            state.model["landing"],
            last["cell"],
            last["landing"],
        ),
        (
            4,
            last["action"],
            last["direction"],
            *(w.action for w in run.script.values() if isinstance(w, Steer)),
        ),
        (cells, *(what.cell for what in run.script.values() if isinstance(what, Paint))),
        (4 * cells, now["planned"]),
        (NO_ACTION + 1, now["next_action"], last["next_action"]),
        (STEERED + 1, now["next_choice"], last["choice"]),
        (len(Event), last["event"]),
        (len(Outcome), last["outcome"], run.episode_log["outcome"]),
        (len(AGENT_NAMES), last["agent"]),
        (MAX_STEPS + 1, now["steps"]),
        (run.steps + 1, now["episode_steps"], now["episodes"], state.model["when"]),
        (run.episodes + 1, now["wins"], *(change.episodes for change in run.scene.changes)),
    ]
    for limit, *numbers in limits:
        _require(all(np.all((each >= 0) & (each < limit)) for each in numbers), "a number is out of range")
    _require(run.episodes == len(run.episode_log), "its history has the wrong length")
    _require(now["known_cells"] == state.model["when"].any(axis=1).sum(), "Dyna's model does not add up")
    checked_table(state.q, run.lake.shape)
    for what in run.script.values():
        if isinstance(what, Adjust):
            parse_all(what.settings)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(f"The saved run is damaged: {otherwise}.")
