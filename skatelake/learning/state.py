"""The arrays that the loop reads and writes. Making them needs no numba, so the first frame does not wait."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skatelake.lake.tiles import Outcome
from skatelake.learning.settings import AGENT_NAMES, DECAYS, Settings

ENGINE = 1
"""Raise this when a seed would give another run: runs saved before then open, but do not rewind past the save."""

Q_LEARNING, SARSA, EXPECTED_SARSA, DYNA_Q, DYNA_Q_PLUS = range(len(AGENT_NAMES))
LINEAR, EXPONENTIAL, _ = range(len(DECAYS))
EXPLOITED, EXPLORED, STEERED = range(3)
NO_ACTION = 4
TRAIL = 16
PLANNED = 64

Table = NDArray[np.float64]
Record = Any
"""One element of a structured array: a struct that Python and the compiled loop share."""
Records = Any

RULES = np.dtype(
    [
        *[(name, "f8") for name in ("alpha", "gamma", "epsilon", "epsilon_min", "decay_rate", "slip", "kappa")],
        *[(name, "i8") for name in ("agent", "decay", "max_steps", "planning_steps", "first_tie", "skip_bumps")],
        ("rewards", "f8", 6),
    ]
)

NOW = np.dtype(
    [
        ("random", "<u8"),
        ("steps", "<i8"),
        ("episodes", "<i8"),  # finished ones
        ("wins", "<i8"),
        ("cell", "<i8"),
        ("episode_steps", "<i8"),
        ("episode_return", "<f8"),
        ("next_action", "<i8"),  # SARSA has chosen it already
        ("next_choice", "<i8"),
        ("known_cells", "<i8"),  # how many cells Dyna's model holds
        ("trail", "<i4", TRAIL),  # the cell left at each step, in a ring
        ("planned", "<i4", PLANNED),  # cell × 4 + action of the last planning updates, in a ring
    ]
)

UPDATE = np.dtype(
    [
        *[(name, "<i8") for name in ("cell", "action", "choice", "direction", "event", "landing", "outcome")],
        *[(name, "<i8") for name in ("agent", "next_action", "learnt", "planned", "tied")],
        *[(name, "<f8") for name in ("alpha", "gamma", "epsilon", "reward", "predict", "target", "error", "new")],
        ("future", "<f8"),  # the learner's worth of the next cell
        ("ahead", "<f8", 4),  # the next cell's values, before the update
    ]
)

EPISODE = np.dtype([("steps", "<u4"), ("return", "<f8"), ("epsilon", "<f4"), ("outcome", "u1")])

MEMORY = np.dtype([("reward", "<f8"), ("when", "<i8"), ("landing", "<u4"), ("ended", "u1")], align=True)
"""Dyna's model of one action: what it last came to, and at which step (0 for never)."""


class State(NamedTuple):
    """All that a step changes, apart from the history."""

    now: Records
    update: Records
    q: Table
    visits: NDArray[np.int64]
    model: Records
    known: NDArray[np.uint32]

    @classmethod
    def blank(cls, cells: int, plans: bool) -> "State":
        return cls(
            np.zeros(1, NOW),
            np.zeros(1, UPDATE),
            np.zeros((cells, 4)),
            np.zeros((cells, 4), np.int64),
            np.zeros((cells * plans, 4), MEMORY),
            np.zeros(cells * plans, np.uint32),
        )

    def copy(self) -> "State":
        # As plain bytes: numpy copies records field by field, many times slower.
        return State(*(array.view(np.uint8).copy().view(array.dtype) for array in self))


def pack_rules(settings: Settings, exploring: bool) -> Records:
    """`settings` as the loop reads them."""
    s = settings
    rates = (s.alpha, s.gamma, s.epsilon * exploring, s.epsilon_min, s.decay_rate, s.slip, s.kappa)
    kinds = (list(AGENT_NAMES).index(s.agent), DECAYS.index(s.decay))
    habits = (s.max_steps, s.planning_steps, s.ties == "first", s.bumps == "ignore")
    return np.array([(*rates, *kinds, *habits, s.rewards)], RULES)


def epsilon_at(rules: Record, episode: int) -> float:
    """ε in `episode`, counted from 0. The loop compiles this same function."""
    epsilon: float = rules["epsilon"]
    floor: float = min(rules["epsilon_min"], epsilon)
    if rules["decay"] == LINEAR:
        epsilon -= rules["decay_rate"] * episode
    elif rules["decay"] == EXPONENTIAL:
        epsilon *= (1.0 - rules["decay_rate"]) ** float(episode)
    return max(epsilon, floor)


def end_episode(now: Record, history: Records, outcome: int, epsilon: float) -> None:
    """Write the episode into the history and carry nothing over. The loop compiles this too."""
    episode = history[now["episodes"]]
    episode["steps"], episode["return"] = now["episode_steps"], now["episode_return"]
    episode["outcome"], episode["epsilon"] = outcome, epsilon
    now["episodes"] += 1
    now["wins"] += outcome == Outcome.WIN.value
    now["episode_steps"], now["episode_return"], now["next_action"] = 0, 0.0, NO_ACTION
