"""One agent's life on one lake."""

import copy
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from skatelake.errors import InputError
from skatelake.lake.lake import Lake
from skatelake.lake.layout import Layout
from skatelake.lake.shift import why_hill_stays
from skatelake.lake.tiles import GAZEBO, HOLE, START, Outcome, check_action
from skatelake.learning import arrows
from skatelake.learning.interventions import Adjust, Explore, Intervention, Move, Paint, Steer
from skatelake.learning.scene import HillChange, Scene
from skatelake.learning.settings import MAX_EPISODES, MAX_STEPS, Settings
from skatelake.learning.state import (
    EPISODE,
    NO_ACTION,
    STEERED,
    TRAIL,
    Record,
    Records,
    State,
    Table,
    end_episode,
    epsilon_at,
    pack_rules,
)

FOREVER = sys.maxsize
FIXED_AT_START = ("seed", "initial_q")


class Goal(NamedTuple):
    """Where to stop: at the first of these totals that is reached."""

    moment: int = FOREVER
    steps: int = FOREVER
    episodes: int = FOREVER


class Run:
    """Counts time in *moments*: one for each step, hill move and intervention."""

    def __init__(self, lake: Lake, settings: Settings, q: ArrayLike | None = None) -> None:
        self.lake = lake
        self.settings = self.first_settings = settings
        self.scene = Scene(lake.layouts)
        self.script: dict[int, Intervention] = {}
        """Interventions by moment. One that lies ahead, after a rewind, is made again in its turn."""
        self.replayable = True
        self.state = State.blank(len(self.layout.tiles), settings.plans)
        self.episode_log: Records = np.zeros(0, EPISODE)
        self.first_q = None if q is None else arrows.checked_table(q, lake.shape)
        if self.first_q is not None:
            self.q[:] = self.first_q
        elif settings.initial_q:
            self.q[~np.all([layout.where(GAZEBO + HOLE) for layout in lake.layouts], axis=0)] = settings.initial_q
        self.now["random"] = np.random.SeedSequence(settings.seed).generate_state(1, np.uint64)[0]
        self.now["next_action"] = NO_ACTION
        self._return_to_start()
        self.make_room()

    # Where it stands

    @property
    def now(self) -> Record:
        return self.state.now[0]

    @property
    def last(self) -> Record:
        """The loop's own record of the last update."""
        return self.state.update[0]

    @property
    def q(self) -> Table:
        return self.state.q

    @property
    def visits(self) -> NDArray[np.int64]:
        return self.state.visits

    @property
    def layout(self) -> Layout:
        return self.scene.layout

    @property
    def steps(self) -> int:
        return int(self.now["steps"])

    @property
    def episodes(self) -> int:
        return int(self.now["episodes"])

    @property
    def wins(self) -> int:
        return int(self.now["wins"])

    @property
    def cell(self) -> int:
        return int(self.now["cell"])

    @property
    def moment(self) -> int:
        return self.steps + self.scene.extra_moments

    @property
    def history(self) -> Records:
        """A record for each finished episode: `steps`, `return`, `epsilon` and `outcome`."""
        return self.episode_log[: self.episodes]

    @property
    def won(self) -> NDArray[np.bool_]:
        return np.asarray(self.history["outcome"] == Outcome.WIN)

    @property
    def end(self) -> Goal:
        return Goal(steps=self.settings.steps or MAX_STEPS, episodes=self.settings.episodes or MAX_EPISODES)

    @property
    def finished(self) -> bool:
        return self.reached(self.end)

    @property
    def progress(self) -> float:
        return min(1.0, max(self.steps / self.end.steps, self.episodes / self.end.episodes))

    @property
    def stint(self) -> int:
        """A number of steps that takes a few milliseconds."""
        return 250_000 // (1 + self.settings.plans * self.settings.planning_steps)

    @property
    def trail(self) -> list[int]:
        """The cells left on the last steps, newest first."""
        return [int(self.now["trail"][step % TRAIL]) for step in range(self.steps)[: -TRAIL - 1 : -1]]

    @property
    def hill_marks(self) -> list[int]:
        """When the hill changed, in what the run's length is measured in."""
        return [change.steps if self.settings.steps else change.episodes for change in self.scene.changes]

    @property
    def gap_bumps(self) -> int:
        """Tries of the moves that the last change of the hill closed, since it did."""
        return self._gap_tries() - self.scene.changes[-1].tries if self.scene.changes else 0

    @property
    def greedy_steps(self) -> int | None:
        """The steps of the way the arrows lead from the first start, or None if they never arrive."""
        return arrows.follow(self.q, self.layout).steps

    @property
    def win_chance(self) -> float | None:
        """The exact chance that the arrows win within the step limit; None if too large to work out."""
        from skatelake.learning.solver import win_chance

        return win_chance(self.layout, self.settings, arrows.greedy(self.q, self.settings.ties))

    def epsilon(self, episode: int | None = None) -> float:
        rules = pack_rules(self.settings, self.scene.exploring)[0]
        return float(epsilon_at(rules, self.episodes if episode is None else episode))

    def reached(self, goal: Goal) -> bool:
        return self.moment >= goal.moment or self.steps >= goal.steps or self.episodes >= goal.episodes

    def fork(self) -> "Run":
        """A copy with the same future, which can therefore share the script and the episode log."""
        other = copy.copy(self)
        other.state = self.state.copy()
        return other

    # Going on

    def step(self) -> Record:
        """Take one step, unless the run is finished, and return the record of its update."""
        self.advance(steps=1)
        return self.last.copy()

    def advance(self, steps: int | None = None, episodes: int | None = None) -> None:
        """Go on by this many steps or episodes, or else to the end of the run."""
        goal = Goal(
            steps=FOREVER if steps is None else self.steps + steps,
            episodes=FOREVER if episodes is None else self.episodes + episodes,
        )
        while self.stride(goal):
            pass

    def stride(self, goal: Goal) -> bool:
        """Go towards `goal` for a few milliseconds at most. False if there was nowhere to go."""
        if self.reached(goal):
            return False
        moment, steps, episodes, settings = self.moment, self.steps, self.episodes, self.settings
        if moment in self.script:
            self._apply(self.script[moment])
            return True
        end = self.end
        if self.reached(end):
            return False
        # The move waits until a step is asked for, so a run that ends as it is due ends on the old layout.
        if self._move_if_due():
            return True
        stop = min([goal.moment, moment + self.stint, *(at for at in self.script if at > moment)])
        self._skate(
            min(steps + stop - moment, goal.steps, end.steps, _ahead(settings.move_at_step, steps)),
            min(goal.episodes, end.episodes, _ahead(settings.move_at_episode, episodes)),
        )
        return True

    def _move_if_due(self) -> bool:
        steps = self.steps
        if self.scene.scheduled_at == steps or not self.settings.move_due(
            steps, self.episodes, self.now["episode_steps"]
        ):
            return False
        if moved := self.scene.moved():
            self._change_hill(moved)
        self.scene = replace(self.scene, scheduled_at=steps, extra_moments=self.scene.extra_moments + 1)
        return True

    def _skate(self, last_step: int, last_episode: int) -> None:
        from skatelake.learning.loop import skate

        rules, layout = pack_rules(self.settings, self.scene.exploring), self.layout
        skate(rules, *self.state, *layout.moves, layout.starts, self.episode_log, last_step, last_episode)

    # Interventions

    def intervene(self, intervention: Intervention) -> None:
        """Make `intervention` now, which starts a new future. One that is refused changes nothing."""
        moment = self.moment
        self._apply(intervention)
        self.script = {at: made for at, made in self.script.items() if at < moment} | {moment: intervention}

    def move_hill(self) -> None:
        self.intervene(Move())

    def adjust(self, **settings: object) -> None:
        """Change settings from here on, keeping what was learnt."""
        self.intervene(Adjust(self.differences(settings)))

    def differences(self, given: Mapping[str, object]) -> dict[str, str | int | float | None]:
        """Those of the `given` settings that differ from the present ones."""
        old, new = vars(self.settings), vars(self.settings.changed(given))
        return {name: value for name, value in new.items() if value != old[name]}

    def _apply(self, intervention: Intervention) -> None:
        match intervention:
            case Steer(action):
                check_action(action)
                if self.finished:
                    raise InputError("The run is finished. Make it longer to steer on.")
                # If the hill is due to move it does so first, within the steered step's moment.
                if self._move_if_due():
                    self.scene = replace(self.scene, extra_moments=self.scene.extra_moments - 1)
                self.now["next_action"], self.now["next_choice"] = action, STEERED
                if not self.finished:
                    self._skate(self.steps + 1, len(self.episode_log))
                    return
            case Move():
                if (moved := self.scene.moved()) is None:
                    raise InputError(why_hill_stays(self.layout))
                self._change_hill(moved)
            case Paint(cell):
                self._change_hill(self.scene.painted(cell))
            case Explore(on):
                self.scene = replace(self.scene, exploring=on)
            case Adjust(given):
                if fixed := [name for name in self.differences(given) if name in FIXED_AT_START]:
                    raise InputError(f"{fixed[0]} takes effect only at the start of a run.")
                settings = self.settings.changed(given)
                for name, done in (("episodes", self.episodes), ("steps", self.steps)):
                    if name in given and (getattr(settings, name) or done) < done:
                        raise InputError(f"{name} is the total, and this run has made {done:,} already.")
                self.settings = settings
                self.make_room()
        self.scene = replace(self.scene, extra_moments=self.scene.extra_moments + 1)

    def make_room(self) -> None:
        """Size the episode log and Dyna's model for the settings. Unused pages of zeros cost no memory."""
        if len(self.episode_log) < (room := min(self.end.episodes, self.end.steps)):
            old, self.episode_log = self.episode_log, np.zeros(room, EPISODE)
            self.episode_log[: len(old)] = old
        if self.settings.plans and not len(self.state.known):
            blank = State.blank(len(self.q), plans=True)
            self.state = self.state._replace(model=blank.model, known=blank.known)

    # The hill

    def _change_hill(self, scene: Scene) -> None:
        self.scene = scene
        if not self.now["episode_steps"]:
            if self.layout.tiles[self.cell] != START:
                self._return_to_start()
        elif not self.layout.standable[self.cell]:
            if self.episodes < len(self.episode_log):
                end_episode(self.now, self.episode_log, Outcome.CUT_SHORT, self.epsilon())
            self._return_to_start()
        change = HillChange(self.steps, self.episodes, self.wins, self._gap_tries())
        self.scene = replace(self.scene, changes=(*scene.changes, change))

    def _gap_tries(self) -> int:
        return int(self.visits[self.scene.closed_moves].sum())

    def _return_to_start(self) -> None:
        starts = self.layout.starts
        self.now["cell"] = starts[int(self.now["random"]) % len(starts)]


def _ahead(at: int | None, now: int) -> int:
    return at if at is not None and at > now else FOREVER
