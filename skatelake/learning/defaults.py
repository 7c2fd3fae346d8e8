"""From a lake and what was asked for to the full settings of a run."""

import math
import secrets
from collections.abc import Mapping
from typing import Any

from skatelake.errors import InputError
from skatelake.lake.lake import Lake
from skatelake.lake.shift import next_layouts, why_hill_stays
from skatelake.lake.tiles import CRACK, HOLE
from skatelake.learning.settings import Settings, Value, overlay

# No run that the lake sizes can be longer than this many updates, however badly it goes.
_MOST_UPDATES = 4_000_000_000


def new_seed() -> int:
    return secrets.randbelow(10_000)


def resolve(lake: Lake, given: Mapping[str, object] | None = None) -> Settings:
    """What is `given` beats the map's settings, which beat those that follow from the lake."""
    asked = overlay(lake.settings, given or {})
    chosen: dict[str, Any] = {"seed": new_seed()} | fitted(lake, Settings().changed(asked), asked) | asked
    settings = Settings(**chosen)
    moves = settings.move_at_episode is not None or settings.move_at_step is not None
    if moves and not next_layouts(lake.layouts, 0):
        raise InputError(f"{why_hill_stays(lake.layouts[0])} Leave out move_at_episode and move_at_step.")
    return settings


def fitted(lake: Lake, rules: Settings, asked: Mapping[str, Value]) -> dict[str, Value]:
    """Run length, step limit, decay, step size, first values and the hill's move, to suit the lake.

    A random walk finds the gazebo of a small, safe lake, so there the table starts at zero and value is
    seen to spread. Elsewhere it starts optimistic, which makes the skater try everything: each action's
    value must then fall about once for each step of the way, and that sizes the run.
    """
    cells = max(int(layout.standable.sum()) for layout in lake.layouts)
    way = max(1, *(int(layout.distances[layout.starts].max()) for layout in lake.layouts))
    safe = not any(tile in layout.tiles for tile in (HOLE, CRACK) for layout in lake.layouts)
    moves = len(lake.layouts) > 1 or any(asked.get(name) is not None for name in ("move_at_episode", "move_at_step"))
    fit: dict[str, Value] = {}
    episodes = 600
    if not (cells <= 60 and way <= 20 and safe and not rules.slip):
        # At α 1 equal ways tie exactly, and the first of a tie may be one that is hardly ever taken.
        alpha = 0.05 if rules.slip else 0.85
        max_steps = _round_up(max(500, 8 * way / max(0.2, 1 - rules.slip), cells / 8))
        updates = 4 * cells * way / alpha * (3 if moves else 1)
        episodes = _round_up(
            max(
                episodes,
                6 * cells,
                min(20 * cells, 20_000),
                3 * updates / min(max_steps, 8 * way),
                20_000 * bool(rules.slip),
            )
        )
        episodes = min(episodes, _round_up(_MOST_UPDATES / max_steps / (1 + rules.plans * rules.planning_steps)))
        # Undiscounted optimism never fades.
        optimism = max(rules.goal_reward, 0.0) if rules.gamma < 1 else 0.0
        fit = {"alpha": alpha, "max_steps": max_steps, "initial_q": optimism}
        # Random moves into corners that still look good would keep luring the arrows there.
        if optimism and not rules.slip and asked.get("initial_q") != 0:
            fit["epsilon_min"] = 0.0
    length = rules.episodes if asked.get("episodes") else None
    if asked.get("steps"):
        fit |= {"move_at_episode": None, "move_at_step": (rules.steps or 0) // 3 if moves else None}
    else:
        fit |= {"episodes": episodes, "move_at_episode": max(1, (length or episodes) // 3) if moves else None}
    return fit | {"decay_rate": float(f"{min(0.5, 3 / min(episodes, length or episodes)):.2g}")}


def _round_up(number: float) -> int:
    """To two significant digits."""
    unit = 10 ** max(0, len(str(int(number))) - 2)
    return int(math.ceil(number / unit) * unit)
