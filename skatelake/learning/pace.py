"""The automatic pace: slow for the milestones, fast between."""

from skatelake.learning import story
from skatelake.learning.run import Goal, Run
from skatelake.learning.story import Stage

SLOW = 7.0
"""Steps a second."""
_BEFORE, _AFTER = 7, 16
# Steps a second gained for each step of distance from a milestone.
_EAGERNESS = 4.0
# The stretches between milestones take about this long in all, or longer if the engine cannot keep up.
_CRUISE_SECONDS = 22


class Pace:
    """A run is deterministic, so a copy can scout ahead, and the pace can slow *before* each milestone."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._scout = run.fork()
        self._seen = {(len(run.scene.changes), story.stage(run))}
        self._marks = [run.steps]
        self._done = False

    @property
    def scouted(self) -> int:
        """The step up to which all milestones are known."""
        return self.run.end.steps if self._done else self._scout.steps

    def speed(self) -> float:
        """Steps a second, for now."""
        run, steps = self.run, self.run.steps
        distance = min(max(mark - _BEFORE - steps, steps - mark - _AFTER, 0) for mark in self._marks)
        if run.settings.steps:
            whole = float(run.settings.steps)
        else:
            whole = max(story.recent_form(run).steps, 10, float(run.now["episode_steps"])) * run.end.episodes
        return min(SLOW + _EAGERNESS * distance, max(2 * SLOW, whole / _CRUISE_SECONDS))

    def scout(self, until_step: int) -> bool:
        """Look a little further. False once it has seen a second past `until_step`, or the end."""
        scout = self._scout
        if self._done or scout.steps > until_step + 2 * _BEFORE + self.speed():
            return False
        change, stage = story.last_change(scout), story.stage(scout)
        if stage == Stage.UNTOLD and scout.steps < change.steps + 100:
            goal = Goal(steps=scout.steps + 1)
        elif scout.wins == change.wins:
            goal = Goal(episodes=scout.episodes + 1 + (scout.episodes - change.episodes) // 500)
        else:
            goal = Goal(episodes=scout.episodes + 1 + (scout.episodes - change.episodes) // 30)
        self._done = not scout.stride(goal)
        reached = (len(scout.scene.changes), story.stage(scout))
        if reached not in self._seen and reached[1] != Stage.WAY:
            self._seen.add(reached)
            self._marks.append(scout.steps)
        return True
