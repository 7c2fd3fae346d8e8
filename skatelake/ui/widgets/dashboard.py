"""Everything that shows a run: the lake, the values, the update, the curve and the status line."""

import math

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skatelake.lake.tiles import HILL, Event
from skatelake.learning import arrows, curves
from skatelake.learning.curves import Curve
from skatelake.learning.run import Run
from skatelake.learning.settings import AGENT_NAMES
from skatelake.ui.analyst import Insight
from skatelake.ui.art.scenery import STOP
from skatelake.ui.driver import Frame
from skatelake.ui.look import blend
from skatelake.ui.widgets.chart import Chart, Plot, Series
from skatelake.ui.widgets.inspector import Inspector
from skatelake.ui.widgets.lake_view import LakeView, Picture
from skatelake.ui.widgets.update_card import UpdateCard
from skatelake.ui.widgets.value_view import ValueView
from skatelake.ui.widgets.words import Remark, StatusLine
from skatelake.words import count, figure, squeeze_count

# Above this many steps a second, one step is a blur: nothing flashes and the view stops following.
_BLUR = 120
_LONGEST_WAY = 2000


class Dashboard(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.status, self.remark = StatusLine(), Remark()
        self.lake, self.values = LakeView(), ValueView()
        self.card, self.inspector, self.chart = UpdateCard(), Inspector(), Chart()
        self._charted: object = None

    def compose(self) -> ComposeResult:
        yield self.status
        yield Horizontal(self.lake, self.values, id="boards")
        with Vertical(id="lower"):
            with Horizontal(id="details"):
                with Vertical(id="numbers"):
                    yield self.card
                    yield self.inspector
                yield self.chart
            yield self.remark

    def on_resize(self) -> None:
        width, height = self.screen.size
        tall = height >= 32
        self.set_class(tall, "tall")
        self.set_class(tall and width >= 116, "wide")
        self.set_class(height >= 44, "taller")
        self.card.reframe(tall)
        self.chart.reframe(tall)
        self.inspector.reframe(self.has_class("wide"))

    def show(self, frame: Frame, insight: Insight | None, inspected: int | None, follow: bool, state: str) -> None:
        """`inspected` is None for the skater's cell; `follow` scrolls to it."""
        run, lively = frame.run, frame.rate <= _BLUR
        fresh = insight and insight.run.layout == run.layout and insight.run.settings.rules == run.settings.rules
        optima = insight.optima if insight and fresh else None
        cell = run.cell if inspected is None else inspected
        followed = (cell if follow else None) if inspected is not None else _skater(run) if lively else None

        self.status.show(run.lake.title, _facts(run), state or _pace(frame))
        self.lake.heading = " · ".join(filter(None, ["Lake", _hill_news(run)]))
        picture = _picture(run, lively)
        self.lake.show(picture if inspected is None else picture.mark(cell, cursor=True), followed)
        self.inspector.run, self.inspector.cell, self.inspector.optimum = run, cell, optima and optima.now
        self.inspector.redraw()
        values = self.values
        values.run, values.shape, values.optima, values.follow = run, run.lake.shape, optima, followed
        values.inspected, values.lively = cell if lively or inspected is not None else -1, lively
        values.footing = "" if self.inspector.framed else self.inspector.summary
        values.redraw()
        self.card.run = run
        self.card.redraw()
        if not insight or insight is not self._charted:
            self._charted = insight
            self.chart.show(self._plot(insight.run if insight else run, insight))

    def _plot(self, run: Run, insight: Insight | None) -> Plot:
        look, settings, measure = self.chart.look, run.settings, insight.measure if insight else "steps"
        now = run.steps if settings.steps else run.episodes
        series = []
        if insight:
            x, y, _ = insight.curve
            past = int((x <= now).sum())
            later = blend(look.paper, look.cool, 0.4) if look.painted else look.dim
            series = [Series(insight.curve, later), Series(Curve(x[:past], y[:past]), look.cool)][past == len(x) :]
        marks = run.hill_marks
        due = curves.move_mark(settings)
        if due is not None and due >= now:
            marks.append(due)
        return Plot(
            curves.MEASURES[measure],
            series,
            curves.length(settings),
            curves.unit(settings),
            tuple(dict.fromkeys(marks)),
            now,
            best=run.layout.shortest if measure == "steps" and not settings.slip else None,
            limits=(0, 1) if measure in ("wins", "epsilon") else None,
            may_log=measure != "ratio",
        )


def _just_ended(run: Run) -> bool:
    return bool(run.last["outcome"]) and not run.now["episode_steps"]


def _skater(run: Run) -> int:
    """After an episode the skater is drawn where it ended, until the next step."""
    landing = int(run.last["landing"])
    return landing if _just_ended(run) and run.layout.tiles[landing] != HILL else run.cell


def _picture(run: Run, lively: bool) -> Picture:
    picture, last, skater = Picture(run.layout), run.last, _skater(run)
    way = arrows.follow(run.q, run.layout)
    cells = way.cells[:_LONGEST_WAY]
    undecided = arrows.greedy(run.q[cells]).all(axis=1)
    decided = int(undecided.argmax()) if undecided.any() else len(cells)
    picture.route(zip(cells[:decided], run.q[cells].argmax(axis=1).tolist(), strict=False))
    if decided == len(way.cells) and way.event == Event.BUMP and not run.settings.slip:
        picture.mark(run.layout.beside(cells[-1], way.action), sign=STOP)
    if not run.steps:
        return picture.skater(skater)
    steps = int(run.history["steps"][-1] if _just_ended(run) else run.now["episode_steps"])
    picture.trail([skater, *run.trail[:steps]])
    return picture.skater(
        skater, int(last["direction"]), lively and steps > 0 and last["event"] in (Event.SHORE, Event.BUMP)
    )


def _facts(run: Run) -> list[str]:
    settings, ended = run.settings, _just_ended(run)
    episode = run.episodes + (not ended)
    step = int(run.history["steps"][-1] if ended else run.now["episode_steps"])
    epsilon = run.epsilon(episode - 1)
    falling = " ↓" * (run.epsilon(episode) < epsilon)
    return [
        f"episode {episode:,}/{settings.episodes:,}" if settings.episodes else f"episode {episode:,}",
        f"step {run.steps:,}/{settings.steps:,}" if settings.steps else f"step {step:,}",
        f"ε {figure(epsilon, 3)}{falling}" if run.scene.exploring else "ε off",
        f"seed {settings.seed}",
        AGENT_NAMES[settings.agent],
        f"α {figure(settings.alpha)}",
        f"γ {figure(settings.gamma)}",
        count(run.wins, "win"),
        *([] if settings.steps else [f"{count(run.steps, 'step')} in all"]),
    ]


def _pace(frame: Frame) -> str:
    speed = (
        "auto"
        if frame.speed is None
        else "flat out"
        if frame.speed == math.inf
        else f"{squeeze_count(frame.speed, 4)}/s"
    )
    if frame.running:
        return f"▶ {speed}"
    state = "rewound" if frame.run.moment < frame.frontier.moment else "finished" if frame.run.finished else "paused"
    return state if frame.speed is None else f"{state}, {speed}"


def _hill_news(run: Run) -> str:
    settings = run.settings
    if run.scene.scheduled_at != run.steps:
        if settings.move_due(run.steps, run.episodes, run.now["episode_steps"]):
            return "hill moves now"
        for at, now, unit in (
            (settings.move_at_episode, run.episodes, "episode"),
            (settings.move_at_step, run.steps, "step"),
        ):
            if at is not None and at > now:
                return f"hill moves in {count(at - now, unit)}"
    return "the hill has moved" * bool(run.scene.changes)
