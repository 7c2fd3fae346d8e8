"""The thread that owns the run. The screen sends it orders and draws the frames that it publishes."""

import math
import queue
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from skatelake.errors import InputError
from skatelake.learning.curves import length
from skatelake.learning.interventions import Adjust, Intervention, Steer
from skatelake.learning.pace import Pace
from skatelake.learning.run import FOREVER, Goal, Run
from skatelake.learning.settings import MAX_EPISODES, MAX_STEPS
from skatelake.learning.timeline import Timeline

SPEEDS = (1, 2, 4, 8, 16, 32, 100, 300, 1000, 10_000, 100_000, math.inf)
FRAME_SECONDS = 1 / 36


class Frame(NamedTuple):
    """A copy of the run that stays still while it is drawn."""

    run: Run
    frontier: Goal
    furthest: Run
    """The run at the frontier: after a rewind, what has been learnt and could be lost."""
    running: bool = False
    speed: float | None = None
    """Steps a second; None for the automatic pace."""
    rate: float = 0
    """The speed in force."""
    notice: str = ""


class Driver:
    """The public methods return at once. Orders are carried out in turn, so no key is ever lost."""

    def __init__(
        self, timeline: Timeline, publish: Callable[[Frame], None], crash: Callable[[Exception], None]
    ) -> None:
        self._timeline = timeline
        self.frame = Frame(still := timeline.run.fork(), timeline.frontier, still)
        self._publish, self._crash = publish, crash
        self._orders: queue.Queue[Callable[[], object]] = queue.Queue()
        self._running = self._closed = False
        self._speed: float | None = None
        self._pace: Pace | None = None
        self._owed = self._clock = 0.0
        self._notice = ""
        self._thread = threading.Thread(target=self._serve, name="driver", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._orders.unfinished_tasks > 0

    @property
    def _run(self) -> Run:
        return self._timeline.run

    def close(self, patience: float = 0.3) -> None:
        """Stop, once the orders already given are done or `patience` seconds have passed."""
        self._orders.put(lambda: setattr(self, "_closed", True))
        self._thread.join(patience)
        self._closed = True

    def load(self, timeline: Timeline, running: bool = False) -> None:
        def order() -> None:
            self._timeline, self._pace = timeline, None
            self._set_running(running)

        self._orders.put(order)

    def toggle(self) -> None:
        self._orders.put(lambda: self._set_running(not self._running))

    def pause(self) -> None:
        self._orders.put(lambda: self._set_running(False))

    def change_speed(self, by: int) -> None:
        """One notch faster or slower; 0 hands back to the automatic pace."""

        def order() -> None:
            now = self._rate()
            faster = next((speed for speed in SPEEDS if speed > now), SPEEDS[-1])
            slower = next((speed for speed in reversed(SPEEDS) if speed < now), SPEEDS[0])
            self._speed, self._owed = {1: faster, -1: slower}.get(by), 0

        self._orders.put(order)

    def step(self) -> None:
        def goal(run: Run) -> Goal:
            return Goal(moment=run.moment + 1) if run.moment in run.script else Goal(steps=run.steps + 1)

        self._go_on(goal)

    def finish_episode(self) -> None:
        self._go_on(lambda run: Goal(episodes=run.episodes + 1))

    def step_back(self) -> None:
        self._go_back(lambda run: Goal(moment=run.moment - 1))

    def episode_back(self) -> None:
        self._go_back(lambda run: Goal(episodes=run.episodes - (not run.now["episode_steps"])))

    def seek(self, goal: Goal) -> None:
        self._orders.put(lambda: self._travel(goal, give_way=True))

    def intervene(self, make: Callable[[Run], Intervention], notice: str = "") -> None:
        """`make` is called with the run as it then is. `notice` is shown if all goes well."""

        def order() -> None:
            intervention = make(self._run)
            if isinstance(intervention, Steer):
                self._set_running(False)
                self._lengthen_if_finished()
            self._timeline.intervene(intervention)
            self._pace, self._notice = None, notice

        self._orders.put(order)

    def with_run(self, work: Callable[[Run], str]) -> None:
        """Do `work` while the run stands still. What it returns is shown as a notice."""
        self._orders.put(lambda: setattr(self, "_notice", work(self._run)))

    # All below runs on the driver's thread.

    def _serve(self) -> None:
        try:
            while not self._closed:
                try:
                    order = self._orders.get(timeout=self._rest() if self._running else None)
                except queue.Empty:
                    self._play()
                    continue
                self._notice = ""
                try:
                    order()
                except InputError as error:
                    self._notice = str(error)
                self._show()
                self._orders.task_done()
        except Exception as error:
            self._crash(error)

    def _show(self) -> None:
        rate = self._rate() if self._running else 0
        still, furthest = self._run.fork(), self._timeline.furthest
        furthest = still if furthest is self._run else furthest
        self.frame = Frame(still, self._timeline.frontier, furthest, self._running, self._speed, rate, self._notice)
        self._publish(self.frame)

    def _rate(self) -> float:
        if self._speed is not None:
            return self._speed
        self._pace = self._pace or Pace(self._run)
        return self._pace.speed()

    def _rest(self) -> float:
        return 0 if self._speed == math.inf else max(0, self._clock + FRAME_SECONDS - time.monotonic())

    def _set_running(self, running: bool) -> None:
        if running:
            self._lengthen_if_finished()
        self._running, self._owed, self._clock = running, 1.0, time.monotonic() - FRAME_SECONDS

    def _play(self) -> None:
        """Go on by the time that has passed, for one frame or until an order comes."""
        now, run, rate = time.monotonic(), self._run, self._rate()
        if now - self._clock >= FRAME_SECONDS:
            self._owed += rate * min(now - self._clock, 0.25)
            self._clock = now
        pace = self._pace if self._speed is None else None
        began, target = run.moment, int(min(run.steps + self._owed, FOREVER))
        self._owed = self._owed % 1 if rate < math.inf else rate
        while self._orders.empty() and time.monotonic() < self._clock + FRAME_SECONDS:
            moved = self._timeline.stride(Goal(steps=min(target, pace.scouted) if pace else target))
            if not moved and not (pace and pace.scout(target)):
                break
        if run.finished and run.moment not in run.script:
            self._running = False
        if (run.moment != began and self._orders.empty()) or not self._running:
            self._notice = ""
            self._show()

    def _lengthen_if_finished(self) -> None:
        run = self._run
        if run.finished and run.moment not in run.script:
            if run.episodes >= MAX_EPISODES or run.steps >= MAX_STEPS:
                raise InputError(f"A run is at most {MAX_EPISODES:,} episodes and {MAX_STEPS:,} steps long.")
            name, done, limit = (
                ("steps", run.steps, MAX_STEPS) if run.settings.steps else ("episodes", run.episodes, MAX_EPISODES)
            )
            more = getattr(run.first_settings, name) or length(run.settings)
            self._timeline.intervene(Adjust({name: min(limit, done + more)}))
            self._pace = None

    def _go_on(self, goal: Callable[[Run], Goal]) -> None:
        def order() -> None:
            self._lengthen_if_finished()
            self._travel(goal(self._run), give_way=True)

        self._orders.put(order)

    def _go_back(self, goal: Callable[[Run], Goal]) -> None:
        def order() -> None:
            if self._run.moment == self._timeline.first_moment:
                raise InputError("This is as far back as the run goes.")
            self._travel(goal(self._run), give_way=False)

        self._orders.put(order)

    def _travel(self, goal: Goal, give_way: bool) -> None:
        """With `give_way`, a long journey is abandoned for the next order."""
        self._running, self._pace = False, None
        self._timeline.approach(goal)
        strides = 0
        while not self._closed and self._timeline.stride(goal):
            strides += 1
            if give_way and strides > 50 and not self._orders.empty():
                break
