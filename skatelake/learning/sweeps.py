"""The solver's inner loops: dynamic programming over a `Model`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skatelake.learning.compiled import helper, kernel

Floats = NDArray[np.float64]
Cells = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Model(NamedTuple):
    """A layout's transition table, by cell, action and slip. Cracks lead to one extra cell: "a start"."""

    landing: Cells
    reward: Floats
    chance: Floats
    starts: Cells


@helper
def settle_start(model: Model, values: Floats) -> None:
    total = 0.0
    for start in model.starts:
        total += values[start]
    values[-1] = total / len(model.starts)


@kernel
def iterate_values(model: Model, order: Cells, floor: Floats, gamma: float, values: Floats, sweeps: int) -> bool:
    """Value iteration in place, nearest the gazebo first. True if it settled within `sweeps`."""
    for _ in range(sweeps):
        settled = True
        for cell in order:
            best = floor[cell]
            for action in range(4):
                total, moving = 0.0, 1 - gamma
                for slip, chance in enumerate(model.chance):
                    landing = model.landing[cell, action, slip]
                    total += chance * model.reward[cell, action, slip]
                    if landing != cell:
                        total += chance * gamma * values[landing]
                        moving += chance * gamma
                # Solving for the chance of staying put spares the sweeps that bumps would take.
                if moving > 0:
                    best = max(best, total / moving)
            settled &= abs(best - values[cell]) <= 1e-14 * abs(best) + 1e-300
            values[cell] = best
        last = values[-1]
        settle_start(model, values)
        if settled and not abs(last - values[-1]) > 1e-14 * abs(last):
            return True
    return False


@kernel
def count_steps(model: Model, order: Cells, allowed: Mask, steps: Floats) -> None:
    """Lower `steps` to the fewest in which `allowed` actions can, with luck, reach a cell at 0."""
    changed = True
    while changed:
        changed = False
        for turn in range(2 * len(order)):
            cell = order[min(turn, 2 * len(order) - 1 - turn)]  # there and back
            for action in range(4):
                for slip in range(len(model.chance) * allowed[cell, action]):
                    through = steps[model.landing[cell, action, slip]] + 1
                    if through < steps[cell]:
                        steps[cell], changed = through, True
        for start in model.starts:
            if steps[start] < steps[-1]:
                steps[-1], changed = steps[start], True


@kernel
def gather(model: Model, allowed: Mask, seen: Mask, found: Cells) -> int:
    """Fill `found` with the cells not yet `seen` that `allowed` actions lead to from the starts."""
    size = done = 0
    for start in model.starts:
        found[size], seen[start] = start, True
        size += 1
    while done < size:
        for action in range(4):
            for slip in range(len(model.chance) * allowed[found[done], action]):
                landing = model.landing[found[done], action, slip]
                if not seen[landing]:
                    found[size], seen[landing] = landing, True
                    size += 1
        done += 1
    return size


@kernel
def iterate_odds(model: Model, cells: Cells, policy: Any, best: bool, odds: Floats, sweeps: int) -> tuple[float, bool]:
    """The chance of a win within `sweeps` steps, and whether more steps would change nothing.

    With `best` each step takes the best action; otherwise it draws from `policy`. The two rows of
    `odds` take turns as the chances with one step fewer and one more.
    """
    for sweep in range(sweeps):
        old, new = odds[sweep % 2], odds[1 - sweep % 2]
        settled = True
        for cell in cells:
            total = 0.0
            for action in range(4):
                if policy[cell, action]:
                    wins = 0.0
                    for slip, chance in enumerate(model.chance):
                        wins += chance * old[model.landing[cell, action, slip]]
                    total = max(total, wins) if best else total + policy[cell, action] * wins
            settled &= total - old[cell] <= 1e-15 * total
            new[cell] = total if total > 1e-290 else 0.0  # denormal floats are very slow
        settle_start(model, new)
        if settled:
            return new[-1], True
    return odds[sweeps % 2, -1], False
