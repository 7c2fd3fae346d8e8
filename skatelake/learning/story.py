"""The milestones of a run. Each is read off the run's state, so it is as true after a rewind."""

from enum import Enum, auto
from typing import NamedTuple

from skatelake.lake.tiles import HILL, Event, Outcome
from skatelake.learning import arrows
from skatelake.learning.run import Run
from skatelake.learning.scene import HillChange
from skatelake.learning.state import Records
from skatelake.words import count, percent


class Stage(Enum):
    """How far the skater has come since the start, or since the hill last changed."""

    WANDERING = auto()
    UNTOLD = auto()
    BUMPING = auto()
    DRINK = auto()
    WAY = auto()
    SHORTEST = auto()


class Form(NamedTuple):
    """The latest episodes on the present layout."""

    episodes: int
    wins: int
    steps: float

    @property
    def share(self) -> float:
        return self.wins / max(1, self.episodes)

    def __str__(self) -> str:
        return f"{self.wins:,} of {'the last ' * (self.episodes > 1)}{count(self.episodes, 'episode')}"


def last_change(run: Run) -> HillChange:
    return run.scene.changes[-1] if run.scene.changes else HillChange(0, 0, 0, 0)


def recent_form(run: Run) -> Form:
    """Over the last tenth of the episodes since the hill changed, at least 10 and at most 1,000."""
    since = run.episodes - last_change(run).episodes
    window = min(since, max(10, min(1000, since // 10)))
    latest: Records = run.history[run.episodes - window :]
    return Form(
        window,
        int((latest["outcome"] == Outcome.WIN).sum()),
        float(latest["steps"].mean()) if window else 0.0,
    )


def closed_gap(run: Run, way: arrows.Way) -> int | None:
    """The cell that the arrows lead into, if it has turned to hill."""
    ahead = run.layout.beside(way.cells[-1], way.action)
    here = run.q[way.cells[-1]]
    was_open = any(layout.tiles[ahead] != HILL for layout in (run.scene.before, run.lake.layouts[0]) if layout)
    return ahead if way.event == Event.BUMP and was_open and here.max() > here.min() else None


def stage(run: Run) -> Stage:
    change = last_change(run)
    way = arrows.follow(run.q, run.layout)
    if way.steps and run.wins and not run.settings.slip:
        return Stage.SHORTEST if way.steps == run.layout.shortest else Stage.WAY
    if run.wins > change.wins:
        return Stage.DRINK
    if not run.scene.changes or not change.wins:
        return Stage.WANDERING
    return Stage.BUMPING if run.gap_bumps else Stage.UNTOLD


def narrate(run: Run) -> str:
    """What is happening, in a sentence or two."""
    change, way, shortest = last_change(run), arrows.follow(run.q, run.layout), run.layout.shortest
    moved, wins = change.wins > 0, run.wins - change.wins
    gap = closed_gap(run, way)
    match stage(run):
        case Stage.WANDERING:
            if run.first_q is not None:
                return "The skater sets out with the table you brought."
            if run.settings.initial_q > 0:
                return "Every value starts high, so whatever is untried looks best: the skater searches the lake."
            return "The skater knows nothing yet, and wanders. Only the gazebo can show which moves were good."
        case Stage.UNTOLD:
            tail = f" Its arrows still lead to the closed gap at {run.layout.place(gap)}." if gap is not None else ""
            return f"The hill has moved, and nobody has told the skater.{tail}"
        case Stage.BUMPING:
            lesson = (
                "Each one drains the old way's value." if run.settings.bumps == "learn" else "None makes an update."
            )
            return f"The old way is closed: {count(run.gap_bumps, 'bump')} into it so far. {lesson}"
        case Stage.DRINK if wins == 1:
            if moved:
                return "A drink at last! The skater has reached the gazebo since the hill moved."
            return "The first warm drink! The move into the gazebo now has its value, and others can learn from it."
        case Stage.DRINK if run.settings.slip:
            form = recent_form(run)
            return f"On this ice no way is certain. It won {form} ({percent(form.share)})."
        case Stage.DRINK:
            falling = run.settings.initial_q > 0 or run.settings.step_reward < 0
            trend = (
                "Values are falling from their hopeful start."
                if falling
                else "Value is spreading back from the gazebo."
            )
            return f"{count(wins, 'win')}{' since the move' * moved}. {trend}"
        case Stage.WAY:
            return f"The arrows lead to the gazebo in {way.steps} steps. The shortest way is {shortest}."
        case Stage.SHORTEST:
            which = "It has adapted: the arrows take" if moved else "The arrows now take"
            return f"{which} the shortest way to the gazebo, {count(shortest or 0, 'step')}."
