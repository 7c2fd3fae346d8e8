"""Learning curves: a history reduced to as many points as can be drawn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skatelake.lake.tiles import Outcome
from skatelake.learning.settings import Settings
from skatelake.learning.state import Records

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

MEASURES = {
    "steps": "steps per episode",
    "wins": "share of episodes won",
    "return": "return per episode",
    "epsilon": "exploration ε",
    "ratio": "cumulative reward ÷ steps",
}
TOTAL_WINS = "cumulative wins"

# Episodes worked on at a time, so that a long history needs little more memory than itself
# and never holds up other threads.
_BLOCK = 1 << 16


class Curve(NamedTuple):
    """`x` counts episodes, or steps if the run's length does. `spread` is half a 95% confidence band."""

    x: Floats
    y: Floats
    spread: Floats | None = None


def unit(settings: Settings) -> str:
    return "step" if settings.steps else "episode"


def length(settings: Settings) -> int:
    return settings.steps or settings.episodes or 1


def move_mark(settings: Settings) -> int | None:
    """Where on the x axis the hill is to move, if that can be told before the run."""
    return settings.move_at_step if settings.steps else settings.move_at_episode


def per_episode(history: Records, measure: str) -> Iterator[Floats]:
    """`measure` for each episode, in blocks."""
    earned = 0.0
    for at in range(0, len(history), _BLOCK):
        block = history[at : at + _BLOCK]
        if measure == "ratio":
            totals = earned + np.cumsum(block["return"])
            earned = totals[-1]
            yield totals / block["steps"]
        else:
            yield (block["outcome"] == Outcome.WIN if measure == "wins" else block[measure]).astype(np.float64)


def curve(history: Records, settings: Settings, measure: str, points: int) -> Curve:
    """The mean of `measure` in each of `points` equal parts of the run, where episodes ended in it."""
    ends = _marks(length(settings), points)
    edges, x = _ended_by(history, ends) if settings.steps else (np.minimum(ends, len(history)),) * 2
    edges, x = np.unique(edges[edges > 0]), np.unique(x[edges > 0])
    sums, firsts = np.zeros(len(edges)), np.append(0, edges[:-1])[: len(edges)]
    done = 0
    for block in per_episode(history[: edges.max(initial=0)], measure):
        parts = slice(np.searchsorted(edges, done, "right"), np.searchsorted(firsts, done + len(block)))
        sums[parts] += np.add.reduceat(block, np.maximum(firsts[parts] - done, 0))
        done += len(block)
    return Curve(x.astype(np.float64), sums / (edges - firsts))


def total_wins(history: Records, settings: Settings, points: int) -> Curve:
    """Wins so far against steps, as the textbook plots its mazes."""
    marks = _marks(length(settings), points)
    wins = np.flatnonzero(history["outcome"] == Outcome.WIN)
    return Curve(marks.astype(np.float64), np.searchsorted(wins, _ended_by(history, marks)[0]).astype(np.float64))


def _ended_by(history: Records, marks: Counts) -> tuple[Counts, Counts]:
    """For each step in `marks`: how many episodes had ended by then, and at which step the last did."""
    episodes, steps, done = np.zeros_like(marks), np.zeros_like(marks), 0
    for at in range(0, len(history), _BLOCK):
        ends = done + history["steps"][at : at + _BLOCK].astype(np.int64).cumsum()
        inside = np.searchsorted(ends, marks, "right")
        episodes, steps, done = episodes + inside, np.where(inside, ends[inside - 1], steps), ends[-1]
    return episodes, steps


def mean_and_spread(samples: Floats) -> tuple[Floats, Floats]:
    """Along the first axis: the mean, and half its 95% confidence interval by Student's t."""
    runs = len(samples)
    mean = samples.mean(axis=0)
    if runs < 2:
        return mean, np.zeros_like(mean)
    # t is all but linear in 1/df between these tabled values.
    table = {
        np.inf: 1.960,
        29: 2.045,
        15: 2.131,
        9: 2.262,
        7: 2.365,
        5: 2.571,
        4: 2.776,
        3: 3.182,
        2: 4.303,
        1: 12.706,
    }
    t = np.interp(1 / (runs - 1), [1 / freedom for freedom in table], list(table.values()))
    return mean, t * samples.std(axis=0, ddof=1) / np.sqrt(runs)


def _marks(total: int, points: int) -> Counts:
    points = min(points, total)
    return np.arange(1, points + 1, dtype=np.int64) * total // points


def wants_log(y: Floats) -> bool:
    """Whether values of one sign span so much that a linear axis would flatten the end of the curve."""
    sizes = np.abs(y)
    return bool(len(y) and y.min() * y.max() > 0 and sizes.min() >= 1 and sizes.max() > 8 * sizes.min())
