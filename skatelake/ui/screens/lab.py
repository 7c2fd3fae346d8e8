"""The lab: slide a setting, and the mean of 30 seeds redraws as you go."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skatelake.errors import InputError
from skatelake.files.records import write_variants_csv
from skatelake.lake.tiles import OFFSETS
from skatelake.learning import curves
from skatelake.learning.defaults import resolve
from skatelake.learning.run import Run
from skatelake.learning.settings import AGENT_NAMES, SPECS, Settings, Value
from skatelake.learning.study import Study, differing, measures, telling_measure
from skatelake.ui.bench import RUNS, Bench
from skatelake.ui.look import Line
from skatelake.ui.screens.base import BACK, Mode, arrow_keys, key, next_of
from skatelake.ui.screens.prompts import ask_export, file_stem
from skatelake.ui.widgets.chart import Chart, Plot, Series
from skatelake.ui.widgets.heat_map import HeatMap
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.lake_view import LakeView, Picture
from skatelake.ui.widgets.panel import Panel, shorten
from skatelake.ui.widgets.sliders import Sliders, stops
from skatelake.ui.widgets.words import Remark, StatusLine
from skatelake.words import estimate, percent, printable

_TAGS = "ABCD"
_MOST_STOPS = 7


class Legend(Panel):
    entries: list[tuple[Series, str, str]] = []

    def draw(self, width: int, height: int) -> list[Line]:
        look = self.look
        return [
            [
                look.ink(f" {series.tag} ", series.colour, True),
                look.ink(shorten(label, width - len(score) - 5).ljust(width - len(score) - 4)),
                look.ink(score, series.colour),
            ]
            for series, label, score in self.entries
        ]


class LabScreen(Mode):
    AUTO_FOCUS = "Sliders"
    VERTICAL_BREAKPOINTS = [(0, "short"), (42, "roomy")]
    ABOUT = (
        f"Each curve is the mean of {RUNS} seeds, shaded where its 95% confidence band is wide enough to draw. "
        "The figure beside its name is the mean over the whole run."
    )
    EXPORTS = {"plot": "a figure, as PNG, SVG or PDF", "csv": "a CSV row for each run"}
    BINDINGS = [
        key("p", "pin", "Pin", "Pin this curve, to compare"),
        key("v", "vary", "Heat map", "Vary two settings: a heat map"),
        key("enter", "watch", "Watch", "Watch this variant on the lake", "enter"),
        BACK,
        key("c", "curve", "Curve", "Show the next measure"),
        key("x", "unpin", "Unpin", "Remove the pinned curves"),
        key("space", "stop", "Stop", "Cancel the study, or start it"),
        key("w", "export('plot')", "Figure", "Write a figure of this study"),
        *arrow_keys("", "Choose a variant in the heat map", footer=False),
    ]

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench, self.lake, self.measure = bench, bench.lake, telling_measure(bench.settings)
        self.sliders = Sliders(bench.settings, Settings.uses, lambda new: resolve(bench.lake, vars(new)))
        self.chart, self.legend, self.heat_map = Chart(), Legend(), HeatMap()
        self.sliders.framed = self.chart.framed = True
        self.sliders.heading = "What if?"
        self._drawn: object = None

    @property
    def study(self) -> Study:
        return self.bench.study

    def compose(self) -> ComposeResult:
        yield StatusLine()
        with Horizontal():
            yield Vertical(self.sliders, LakeView(), id="question")
            yield self.chart
            yield self.heat_map
        yield self.legend
        yield Remark(f"Slide a setting with `←` `→` and {RUNS} seeds run again. `p` pins a curve to compare with.")
        yield KeyBar()

    def on_mount(self) -> None:
        self._timer = self.set_interval(1 / 60, self._poll)
        layout = self.lake.layouts[0]
        self.query_one(LakeView).show(Picture(layout).skater(layout.start), layout.start)
        self._start({})
        for study in self.bench.pinned:
            study.start()

    def on_unmount(self) -> None:
        self.bench.stop()

    def repaint(self) -> None:
        self._show()
        super().repaint()

    def _start(self, vary: dict[str, list[Value]]) -> None:
        self.bench.settings = self.sliders.settings
        self.bench.start(vary)
        self.set_class(bool(vary), "mapped")
        self.set_focus(None if vary else self.sliders)
        self.heat_map.study = self.study if vary else None
        self._timer.reset()
        self._timer.resume()
        self.query_one(KeyBar).redraw()

    def _poll(self) -> None:
        done = all(study.wait(0) for study in self.bench.studies)
        if done:
            self._timer.pause()
        if self._drawn != (state := (done, self.study, [study.progress for study in self.bench.studies])):
            self._drawn = state
            self._show()

    def _show(self) -> None:
        study, settings, look = self.study, self.sliders.settings, self.home.look
        state = (
            f"{RUNS} seeds"
            if study.progress == 1
            else f"{'stopped at' if study.wait(0) else 'running'} {percent(round(study.progress, 2))}"
        )
        self.query_one(StatusLine).show(
            f"Lab: {self.lake.title}", [AGENT_NAMES[settings.agent], f"from seed {settings.seed}"], state
        )
        title = measures(settings)[self.measure]
        if study.vary:
            self.heat_map.measure, self.heat_map.heading = (
                self.measure,
                f"{title.capitalize()} · over the whole run; * is the best",
            )
            self.heat_map.redraw()
            return
        labels, variants = zip(*self.bench.curves, strict=True)
        colours = [*[look.warm, look.violet, look.good, look.alarm][: len(self.bench.pinned)], look.cool]
        tags = [*_TAGS[: len(self.bench.pinned)], "●"]
        series = list(map(Series, [variant.curve(self.measure) for variant in variants], colours, tags))
        marks = {curves.move_mark(variant.settings) for variant in variants}
        length = max(curves.length(variant.settings) for variant in variants)
        self.chart.show(
            Plot(
                title,
                series,
                length,
                curves.unit(settings),
                tuple(mark for mark in marks if mark is not None),
                may_log=self.measure in ("steps", "return"),
            )
        )
        figures = [estimate(v.score(self.measure), len(v.results), 3) if v.results else "…" for v in variants]
        if self.home.look.ascii:
            figures = [text.replace("±", "+/-") for text in figures]
        self.legend.entries = list(zip(series, labels, figures, strict=True))
        self.legend.styles.height = len(variants)
        self.legend.redraw()

    def _say(self, text: str, tone: str = "text") -> None:
        self.query_one(Remark).say(text, tone)

    def on_sliders_changed(self, event: Sliders.Changed) -> None:
        if event.slid:
            self._start({})
        second = f" `v` varies it against {self.sliders.starred}." * (
            self.sliders.starred not in (None, self.sliders.chosen)
        )
        self._say(event.problem or self.sliders.help + second, "alarm" if event.problem else "text")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        mapped = bool(self.study.vary)
        return {"pin": not mapped, "unpin": not mapped, "arrow": mapped}.get(action, True)

    def action_pin(self) -> None:
        self.bench.pin()
        self._say("Pinned. Now change a setting to compare; `x` removes the pins.")
        self._show()

    def action_unpin(self) -> None:
        self.bench.unpin()
        self._show()

    def action_curve(self) -> None:
        self.measure = next_of(measures(self.sliders.settings), self.measure)
        self._show()

    def action_stop(self) -> None:
        if all(study.wait(0) for study in self.bench.studies):
            self.bench.resume()
            self._timer.resume()
        else:
            self.bench.stop()

    def action_vary(self) -> None:
        sliders = self.sliders
        first, second = sliders.starred, sliders.chosen
        if self.study.vary:
            self.action_back()
        elif first in (None, second):
            sliders.starred = None if first else second
            self._say(
                sliders.help
                if first
                else f"Now choose a second setting and press `v` again, to vary it against {second}."
            )
        elif first:
            sliders.starred = None
            vary = {name: _spread(name, getattr(sliders.settings, name)) for name in (first, second)}
            try:
                self._start(vary)
            except InputError as error:
                self._say(str(error), "alarm")
            else:
                row, column = (values.index(getattr(sliders.settings, name)) for name, values in vary.items())
                self.heat_map.cursor = row, column
                self._say(
                    "Warmer is better. The `arrows` choose a variant; `enter` watches it, and `esc` shows its curve."
                )
        sliders.redraw()

    def action_arrow(self, action: int) -> None:
        (row, column), (down, right) = self.heat_map.cursor, OFFSETS[action]
        self.heat_map.move_to(row + down, column + right)

    def action_back(self) -> None:
        if self.study.vary:
            self.sliders.settings = self.heat_map.chosen.settings
            self._start({})
            self._say(self.sliders.help)
        else:
            super().action_back()

    def action_watch(self) -> None:
        settings = self.heat_map.chosen.settings if self.study.vary else self.sliders.settings
        self.home.open(Run(self.lake, settings), self.home.path, running=True)

    def action_export(self, kind: str) -> None:
        study, named = self.study, self.bench.curves
        variants = study.variants if study.vary else [variant for _, variant in named]

        def write(path: Path) -> None:
            try:
                if kind == "csv":
                    write_variants_csv(variants, differing([variant.settings for variant in variants]), path)
                else:
                    from skatelake.files.figures import write_study_figure

                    write_study_figure(study, path, self.measure, named)
                said = f"Wrote {printable(str(path))}", "cool"
            except InputError as error:
                said = str(error), "alarm"
            self.call_later(self._say, *said)

        if any(each.progress < 1 for each in self.bench.studies):
            self._say("The study is not complete yet.", "alarm")
            return
        name = f"{file_stem(self.lake.title)}-lab.{'csv' if kind == 'csv' else 'png'}"
        ask_export(self.app, kind, self.EXPORTS[kind], name, lambda path: self.home.in_background(lambda: write(path)))


def _spread(name: str, present: Value) -> list[Value]:
    """A few values of a setting, the present one among them: over the whole range, or near it for a count."""
    places = stops(name, present)
    at = places.index(present)
    if SPECS[name].whole and name != "planning_steps":
        return places[max(0, at - 4) : at + 3]
    # Nothing is learnt with α or γ at 0.
    places = [place for place in places if place or place == present or name not in ("alpha", "gamma")]
    every = -(-len(places) // _MOST_STOPS)
    return places[places.index(present) % every :: every]
