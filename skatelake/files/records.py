"""Results as CSV and JSON, written in blocks so that a long run needs little memory.

No text that a user wrote goes into a CSV: every cell is a number or one of our own words.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import msgspec
import numpy as np

from skatelake.files import disk
from skatelake.files.catalog import Entry
from skatelake.lake.lake import Lake
from skatelake.lake.tiles import Outcome
from skatelake.learning import curves
from skatelake.learning.run import Run
from skatelake.learning.settings import NEVER
from skatelake.learning.study import Study, Variant
from skatelake.words import printable

if TYPE_CHECKING:
    from skatelake.learning.solver import Optimum

_BLOCK = 1 << 16
_OUTCOMES = [outcome.name.lower().replace("_", "-") for outcome in Outcome]
_encode = msgspec.json.encode


def write_history_csv(run: Run, path: Path) -> None:
    with disk.replacing(path) as file:
        file.write(b"episode,steps,won,return,epsilon,outcome,cumulative_reward_per_steps\n")
        done = 0
        for ratios in curves.per_episode(run.history, "ratio"):
            block = run.history[done : done + len(ratios)]
            columns = (
                range(done + 1, done + len(block) + 1),
                block["steps"].tolist(),
                (block["outcome"] == Outcome.WIN).astype(int).tolist(),
                block["return"].tolist(),
                _short_floats(block["epsilon"]),
                [_OUTCOMES[outcome] for outcome in block["outcome"].tolist()],
                ratios.tolist(),
            )
            # JSON rows are CSV rows once the brackets and quotes go, and far quicker to make.
            file.write(msgspec.json.Encoder().encode_lines(zip(*columns, strict=True)).translate(None, b'[]"'))
            done += len(block)


def _short_floats(values: np.ndarray) -> list[float]:
    """32-bit floats as the decimals they stand for: 0.995, not 0.9950000047683716."""
    distinct, places = np.unique(values, return_inverse=True)
    return list(distinct.astype(str).astype(np.float64)[places].tolist())


def write_variants_csv(variants: Sequence[Variant], settings: Sequence[str], path: Path) -> None:
    """A row for each run of each variant, starting with the named `settings`."""
    totals = ["seed", "episodes", "steps", "wins", "return", "greedy_steps"]
    names = [name for name in settings if name not in totals]
    rows: list[list[object]] = [[*names, *totals]]
    for variant in variants:
        varied = [NEVER if (value := getattr(variant.settings, name)) is None else value for name in names]
        for number, done in enumerate(variant.slots):
            if done:
                figures = (done.episodes, done.steps, done.wins, done.earned, done.greedy_steps or "")
                rows.append([*varied, variant.settings.seed + number, *figures])
    with disk.replacing(path) as file:
        file.write("".join(",".join(map(str, row)) + "\n" for row in rows).encode())


def write_json(value: object, out: BinaryIO) -> None:
    for piece in _pieces(value):
        out.write(piece)
    out.write(b"\n")
    out.flush()


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, dict):
        for at, (key, item) in enumerate(value.items()):
            yield (b"," if at else b"{") + _encode(key) + b":"
            yield from _pieces(item)
        yield b"}" if value else b"{}"
    elif isinstance(value, np.ndarray):
        for at in range(0, len(value), _BLOCK):
            yield (b"," if at else b"[") + _encode(value[at : at + _BLOCK].tolist())[1:-1]
        yield b"]" if len(value) else b"[]"
    else:
        yield _encode(value)


def _about(lake: Lake) -> dict[str, object]:
    return {"title": lake.title, "reading": lake.reading}


def run_record(run: Run) -> dict[str, object]:
    from skatelake.learning.coach import comment

    history, note = run.history, comment(run)
    return _about(run.lake) | {
        "settings": vars(run.settings),
        "episodes": run.episodes,
        "steps": run.steps,
        "wins": run.wins,
        "rows": run.layout.rows,
        "q": run.q.reshape(*run.lake.shape, 4),
        "greedy_steps": run.greedy_steps,
        "win_chance": run.win_chance,
        "verdict": vars(note),
        "history": {"steps": history["steps"], "won": run.won, "return": history["return"]},
    }


def solution_record(lake: Lake, optima: "list[Optimum]") -> dict[str, object]:
    layouts = [
        {
            "rows": optimum.layout.rows,
            "shortest_path": optimum.shortest_path,
            "values": optimum.values.reshape(lake.shape).tolist(),
            "arrows": np.where(optimum.layout.standable, optimum.arrows, -1).reshape(lake.shape).tolist(),
            "settled": optimum.settled,
            "win_chance": optimum.win_chance,
        }
        for optimum in optima
    ]
    return _about(lake) | {"settings": optima[0].settings.rules, "layouts": layouts}


def map_record(entry: Entry) -> dict[str, object]:
    record: dict[str, object] = {"name": printable(entry.name), "bundled": entry.path is None}
    if entry.lake is None:
        return record | {"problem": entry.problem}
    return record | {"title": entry.lake.title, "about": entry.lake.about, "size": entry.lake.shape}


def study_record(study: Study) -> dict[str, object]:
    variants = [
        {"varied": variant.varied, "settings": vars(variant.settings)}
        | {
            name: [getattr(result, name) for result in variant.results]
            for name in ("wins", "steps", "episodes", "greedy_steps")
        }
        for variant in study.variants
    ]
    return _about(study.lake) | {"runs": study.runs, "variants": variants}
