"""Figures fit for a report. Importing this needs matplotlib: `exports.check` says so first."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure

from skatelake.files import disk
from skatelake.lake.tiles import CRACK, GAZEBO, HILL, HOLE, OFFSETS, START
from skatelake.learning import arrows, curves
from skatelake.learning.run import Run
from skatelake.learning.settings import AGENT_NAMES, Settings, show
from skatelake.learning.study import Study, Variant, measures, telling_measure
from skatelake.words import count, figure

_INK, _LINE, _MARK = "#14213d", "#1f6fb2", "#c2410c"
_HEAT = LinearSegmentedColormap.from_list("ice", ["#f4f9fd", "#bfdff2", "#8fc7d8", "#f7dc9c", "#f4a94a"])
_TILES = {HILL: "#66748a", GAZEBO: "#c2410c", HOLE: "#0b1d3a", CRACK: "#6d4c9f"}
_POINTS = 600


def write_run_figure(run: Run, path: Path) -> None:
    """The lake with values and arrows, beside the curves."""
    page = Figure(figsize=(13, 6.2), layout="constrained")
    axes = page.subplot_mosaic([["lake", "steps", "return"], ["lake", "wins", "ratio"]], width_ratios=(2, 1, 1))
    _draw_lake(page, axes["lake"], run)
    marks = run.hill_marks
    for measure in ("steps", "return", "wins", "ratio"):
        plot = axes[measure]
        # A share of wins means something only over several episodes.
        points = min(60, max(1, run.episodes // 5)) if measure == "wins" else _POINTS
        line = curves.curve(run.history, run.settings, measure, points)
        plot.plot(line.x, line.y, color=_LINE, linewidth=1.1)
        _dress(plot, run.settings, curves.MEASURES[measure], marks, line.y)
    epsilon = curves.curve(run.history, run.settings, "epsilon", _POINTS)
    axes["wins"].plot(epsilon.x, epsilon.y, color="grey", linestyle=":", label="ε")
    axes["wins"].legend(frameon=False, fontsize=8)
    if marks:
        axes["steps"].legend(frameon=False, fontsize=8)
    s = run.settings
    details = f"{AGENT_NAMES[s.agent]}, α {show(s.alpha)}, γ {show(s.gamma)}, seed {s.seed}"
    _save(page, f"{run.lake.title}\n{details}, {count(run.episodes, 'episode')}", path)


def write_study_figure(
    study: Study, path: Path, measure: str | None = None, named: Sequence[tuple[str, Variant]] = ()
) -> None:
    """Means with their bands, of the `named` variants if given; or a heat map, where two settings vary."""
    settings = study.variants[0].settings
    measure = measure or telling_measure(settings)
    page = Figure(figsize=(8.5, 5.2), layout="constrained")
    plot, title = page.subplots(), measures(settings)[measure]
    if len(study.vary) == 2:
        _draw_heat_map(page, plot, study, measure, title)
    else:
        named = named or [(variant.label, variant) for variant in study.variants]
        lines = [variant.curve(measure) for _, variant in named]
        for number, ((label, _), line) in enumerate(zip(named, lines, strict=True)):
            (drawn,) = plot.plot(
                line.x, line.y, linewidth=1.4, linestyle=("-", "--", "-.", ":")[number % 4], label=label
            )
            if line.spread is not None:
                plot.fill_between(
                    line.x,
                    line.y - line.spread,
                    line.y + line.spread,
                    color=drawn.get_color(),
                    alpha=0.2,
                    linewidth=0,
                )
        marks = {curves.move_mark(variant.settings) for _, variant in named}
        everything = np.concatenate([line.y for line in lines])
        _dress(plot, settings, title, sorted(mark for mark in marks if mark is not None), everything)
        if len(named) <= 12:
            plot.legend(frameon=False)
    band = "" if len(study.vary) == 2 else ", with 95% confidence bands"
    _save(page, f"{study.lake.title}\nmean of {count(study.runs, 'run')} from seed {settings.seed}{band}", path)


def _draw_lake(page: Figure, plot: Axes, run: Run) -> None:
    layout, (rows, columns) = run.layout, run.lake.shape
    values = np.where(layout.standable, run.q.max(axis=1), np.nan)
    heat = plot.imshow(values.reshape(rows, columns), cmap=_HEAT, interpolation="nearest")
    page.colorbar(heat, ax=plot, location="bottom", shrink=0.6, aspect=30, label="value of the best action")
    for tile, colour in _TILES.items():
        cover = np.where(layout.where(tile), 1, np.nan).reshape(rows, columns)
        plot.imshow(cover, cmap=ListedColormap([colour]), interpolation="nearest")
    size, way = 90 / max(rows, columns), arrows.follow(run.q, layout)
    numbered = size >= 4.5
    if size >= 1.4:
        best = arrows.greedy(run.q)
        cells, actions = np.nonzero(best & (layout.standable & ~best.all(axis=1))[:, None])
        down, right = np.array(OFFSETS)[actions].T * 0.36
        x, y = cells % columns, cells // columns - 0.14 * numbered
        plot.quiver(
            x,
            y,
            right,
            down,
            angles="xy",
            scale_units="xy",
            scale=1,
            pivot="middle",
            units="xy",
            width=0.04,
            color=_INK,
        )
    for cell, tile in enumerate(layout.tiles if numbered else ""):
        row, column = divmod(cell, columns)
        if layout.standable[cell]:
            plot.text(
                column,
                row + 0.28,
                figure(values[cell], 2),
                ha="center",
                va="center",
                size=min(size, 11) * 0.85,
            )
        elif tile != HILL:
            plot.text(
                column,
                row,
                tile,
                ha="center",
                va="center",
                size=min(size, 12) * 1.3,
                color="white",
                weight="bold",
            )
        if tile == START:
            plot.text(column - 0.44, row - 0.44, START, ha="left", va="top", size=min(size, 11), weight="bold")
    route = np.array([*way.cells, layout.moves.landing[way.cells[-1], way.action]])
    plot.plot(
        route % columns,
        route // columns - 0.14 * numbered,
        color=_MARK,
        alpha=0.3,
        linewidth=max(1.5, min(size, 9)),
    )
    plot.locator_params(integer=True)
    plot.set_title(
        f"The arrows lead to the gazebo in {count(way.steps, 'step')}" if way.steps else "Values and arrows",
        size=11,
    )


def _draw_heat_map(page: Figure, plot: Axes, study: Study, measure: str, title: str) -> None:
    (row_name, rows), (column_name, columns) = study.vary.items()
    scores = np.array([variant.score(measure)[0] for variant in study.variants]).reshape(len(rows), len(columns))
    page.colorbar(plot.imshow(scores, cmap=_HEAT, aspect="auto"), ax=plot, label=title)
    plot.set_xticks(range(len(columns)), [show(value) for value in columns])
    plot.set_yticks(range(len(rows)), [show(value) for value in rows])
    plot.set(xlabel=column_name, ylabel=row_name)
    for (row, column), score in np.ndenumerate(scores):
        plot.text(column, row, figure(score, 3), ha="center", va="center", size=min(10, 90 / len(columns)))


def _dress(plot: Axes, settings: Settings, title: str, marks: Sequence[int], y: np.ndarray) -> None:
    for number, mark in enumerate(marks):
        plot.axvline(mark, color=_MARK, linestyle="--", linewidth=1, label=None if number else "the hill moves")
    if title in (curves.MEASURES["steps"], curves.MEASURES["return"]) and curves.wants_log(y):
        plot.set_yscale("log" if y.min() > 0 else "symlog", subs=(2, 5))
        # By the means: on this scale a band that nears zero would squash them.
        plot.set_ylim(*sorted(np.sign(y[0]) * np.array([np.abs(y).min() / 1.3, np.abs(y).max() * 1.3])))
        plot.yaxis.set_major_formatter("{x:g}")
        plot.yaxis.set_minor_formatter("{x:g}")
    plot.set_title(title, size=11)
    plot.set_xlabel(curves.unit(settings))
    plot.locator_params(axis="x", nbins=5)
    plot.spines[["top", "right"]].set_visible(False)
    plot.grid(alpha=0.25)


def _save(page: Figure, title: str, path: Path) -> None:
    page.suptitle(title, parse_math=False)
    with disk.replacing(path) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        page.savefig(file, format=path.suffix[1:].lower(), dpi=150)
