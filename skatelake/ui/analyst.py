"""The thread that works out the coach's note, the curve and the optimum, so that neither run nor screen waits."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from skatelake import api
from skatelake.learning import curves
from skatelake.learning.curves import Curve
from skatelake.learning.run import Run
from skatelake.ui.driver import Frame
from skatelake.ui.widgets.value_view import Optima

if TYPE_CHECKING:
    from skatelake.learning.diagnoses import Note

_POINTS = 200
# While the run goes on: rest this long between insights, and ten times as long as the last one took.
_REST = 0.12


class Insight(NamedTuple):
    run: Run
    note: "Note"
    measure: str
    curve: Curve
    """Up to the frontier, which after a rewind is ahead of the run."""
    optima: Optima


class Analyst:
    """It works on the latest frame only. It also loads the engine, which the first frame must not wait for."""

    def __init__(self, tell: Callable[[], None], crash: Callable[[Exception], None]) -> None:
        self.insight: Insight | None = None
        self.engine_ready = False
        self._tell, self._crash = tell, crash
        self._question: tuple[Frame, str] | None = None
        self._answered: tuple[Frame, str] | None = None
        self._changed = threading.Condition()
        self._closed = False

    def start(self) -> None:
        threading.Thread(target=self._serve, name="analyst", daemon=True).start()

    def ask(self, frame: Frame, measure: str) -> None:
        with self._changed:
            self._question = frame, measure
            self._changed.notify_all()

    def wait(self, seconds: float) -> bool:
        """True once the last question is answered."""
        with self._changed:
            return self._changed.wait_for(lambda: self._answered is self._question, seconds)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _serve(self) -> None:
        try:
            api.train("first-steps", episodes=1)
            self.engine_ready = True
            self._tell()
            # The solver too, so that it is never compiled in the middle of a run.
            _ = api.solve("frozenlake-4x4")[0].win_chance
            while question := self._next():
                began = time.monotonic()
                self.insight = _study(*question)
                with self._changed:
                    self._answered = question
                    self._changed.notify_all()
                    self._tell()
                    self._changed.wait_for(self._is_urgent, max(_REST, 10 * (time.monotonic() - began)))
        except Exception as error:
            self._crash(error)

    def _is_urgent(self) -> bool:
        """No resting once the run is paused, or the hill has moved and the optimum is out of date."""
        assert self._question and self.insight
        frame = self._question[0]
        return self._closed or not frame.running or frame.run.layout != self.insight.run.layout

    def _next(self) -> tuple[Frame, str] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._answered is not self._question)
            return None if self._closed else self._question


def _study(frame: Frame, measure: str) -> Insight:
    from skatelake.learning.solver import solve

    run = frame.run
    # A share of wins means something only over several episodes.
    points = max(1, min(_POINTS, curves.length(run.settings) // 10)) if measure == "wins" else _POINTS
    curve = curves.curve(run.episode_log[: frame.frontier.episodes], run.settings, measure, points)
    optima = Optima(
        solve(run.layout, run.settings), solve(run.scene.before, run.settings) if run.scene.before else None
    )
    return Insight(run, api.verdict(run), measure, curve, optima)
