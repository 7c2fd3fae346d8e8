"""Rewind: a bounded set of checkpoints, and replay from the nearest."""

from skatelake.learning.interventions import Intervention
from skatelake.learning.run import FOREVER, Goal, Run

MEMORY = 80_000_000
"""Bytes for checkpoints, on any lake."""
_MOST = 200
# Going back far from any checkpoint leaves one this close, so that the next steps back are instant.
_NEAR = 2000


class Timeline:
    """A run that can go to any moment it has been at."""

    def __init__(self, run: Run, spacing: int = 1 << 15) -> None:
        """`spacing` is the moments between checkpoints at first. Much less would keep a fast run busy copying."""
        self.run = run
        self._spacing = spacing
        self._checkpoints = {run.moment: run.fork()}
        self._near: Run | None = None
        self._tip: Run | None = None
        if run.moment and run.replayable:
            self._checkpoints[0] = Run(run.lake, run.first_settings, run.first_q)
        self._pinned = set(self._checkpoints)
        self.frontier = self._here()
        """The furthest that this future has been followed."""

    @property
    def first_moment(self) -> int:
        return min(self._checkpoints)

    @property
    def furthest(self) -> Run:
        """The run at the frontier."""
        return self._tip if self._tip and self._tip.moment > self.run.moment else self.run

    def stride(self, goal: Goal) -> bool:
        """Go towards `goal`, which is ahead, for a few milliseconds at most. False once there."""
        run = self.run
        due = (run.moment // self._spacing + 1) * self._spacing
        near = goal.moment - _NEAR if run.moment < goal.moment - _NEAR < self.frontier.moment else FOREVER
        if not run.stride(goal._replace(moment=min(goal.moment, due, near))):
            return False
        if run.moment == near:
            self._near = run.fork()
        self._note_progress()
        return True

    def approach(self, goal: Goal) -> None:
        """Jump to the best known state from which striding on reaches `goal`."""
        known = [*self._checkpoints.values(), self.run, *filter(None, [self._near, self._tip])]
        before = [run for run in known if not run.reached(goal) or run.moment == goal.moment]
        best = max(before, key=lambda run: run.moment, default=self._checkpoints[self.first_moment])
        if best is not self.run:
            if self.run.moment == self.frontier.moment:
                self._tip = self.run.fork()
            self.run.settings, self.run.scene, self.run.state = best.settings, best.scene, best.state.copy()
            self.run.make_room()

    def seek(self, goal: Goal) -> None:
        """Go to the first moment that reaches `goal`, back or forward."""
        self.approach(goal)
        while self.stride(goal):
            pass

    def intervene(self, intervention: Intervention) -> None:
        moment = self.run.moment
        self.run.intervene(intervention)
        self._checkpoints = {at: run for at, run in self._checkpoints.items() if at <= moment}
        self._pinned &= self._checkpoints.keys()
        self._near = self._tip = None
        self.frontier = self._here()
        self._note_progress()

    def _here(self) -> Goal:
        return Goal(self.run.moment, self.run.steps, self.run.episodes)

    def _note_progress(self) -> None:
        run, moment = self.run, self.run.moment
        if moment > self.frontier.moment:
            self.frontier = self._here()
        if moment % self._spacing or moment in self._checkpoints:
            return
        # A checkpoint may keep two layouts alive with their tables, at about 30 bytes a cell each.
        size = sum(array.nbytes for array in run.state) + 60 * len(run.q)
        self._checkpoints[moment] = checkpoint = run.fork()
        checkpoint.episode_log, checkpoint.script = run.episode_log[:0].copy(), {}
        while len(self._checkpoints) >= min(_MOST, MEMORY // size):
            self._spacing *= 2
            self._checkpoints = {
                at: kept for at, kept in self._checkpoints.items() if at % self._spacing == 0 or at in self._pinned
            }
