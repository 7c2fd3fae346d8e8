"""What the coach can measure of a run."""

from functools import cached_property

from skatelake.learning import arrows, story
from skatelake.learning.defaults import fitted
from skatelake.learning.run import Run
from skatelake.learning.settings import MAX_EPISODES, MAX_STEPS, Value
from skatelake.learning.solver import Optimum, solve


class Evidence:
    """What can be measured of a run, each worked out once and only if asked for."""

    def __init__(self, run: Run) -> None:
        self.run, self.settings, self.layout = run, run.settings, run.layout
        self.way = arrows.follow(run.q, run.layout)
        self.form = story.recent_form(run)
        self.change = story.last_change(run)
        self.shortest = run.layout.shortest or 0

    @cached_property
    def optimum(self) -> Optimum:
        return solve(self.layout, self.settings)

    @cached_property
    def chance(self) -> float | None:
        return self.run.win_chance

    @property
    def winning(self) -> bool:
        """Most episodes are won, and briskly. A random walk wins many too, but slowly."""
        stuck = self.run.now["episode_steps"] > 20 * self.shortest
        return self.form.share >= 0.8 and self.form.steps <= 4 * self.shortest and not stuck

    @property
    def poor_odds(self) -> bool:
        """The arrows win far less often than the optimal ones. Where a cause is at hand, less is enough."""
        s, reachable = self.settings, self.optimum.arrows_win_chance
        if self.chance is None or reachable is None:
            return False
        # These learners' arrows are not meant to be followed without exploring, so their recent wins count too.
        achieved = max(self.chance, self.form.share * (s.agent in ("sarsa", "dyna-q+")))
        return achieved < (0.8 if s.plans or s.alpha > 0.1 else 0.6) * reachable

    @property
    def epsilon_settled(self) -> bool:
        return self.run.finished or self.run.epsilon() == self.run.epsilon(self.run.episodes + 1)

    def longer(self, times: int) -> dict[str, Value]:
        if self.settings.steps:
            return {"steps": min(MAX_STEPS, times * self.settings.steps)}
        return {"episodes": min(MAX_EPISODES, times * max(self.settings.episodes or 0, 100))}

    def quicker(self) -> dict[str, Value]:
        """A longer run and, if it is small, a larger α: firm ice needs no averaging."""
        timid = self.settings.alpha < 0.3 and not self.settings.slip and self.settings.agent != "sarsa"
        return self.longer(4) | ({"alpha": 0.85} if timid else {})

    def refitted(self) -> dict[str, Value]:
        """The settings that a bare grid would get, where they are more generous than these."""
        fit = fitted(self.run.lake, self.settings, {})
        names = ("initial_q", "max_steps", "episodes")
        now = {name: getattr(self.settings, name) for name in names}
        return {name: fit[name] for name in names if now[name] is not None and fit.get(name, now[name]) > now[name]}
