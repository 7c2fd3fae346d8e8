"""The exact optimum of a layout: values, arrows, and the chance of winning."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from skatelake.lake.layout import Layout, slip_chances
from skatelake.lake.tiles import CRACK, GAZEBO, Event
from skatelake.learning import sweeps
from skatelake.learning.settings import Settings
from skatelake.learning.state import Table
from skatelake.learning.sweeps import Cells, Floats, Mask, Model

# Cell updates that one answer may take: some seconds.
_EFFORT = 600_000_000
_TIE = 1e-11


@dataclass(frozen=True, eq=False)
class Optimum:
    """The best that can be done on one layout. Arrays have a row for each cell."""

    layout: Layout
    settings: Settings
    values: Floats
    q: Table
    actions: Mask
    """Every action that is as good as the best."""
    arrows: NDArray[np.intp]
    """One of `actions` for each cell, breaking ties towards the gazebo."""
    settled: bool
    """False if the lake was too large for the values to settle: they are then lower bounds."""

    @property
    def shortest_path(self) -> int | None:
        return self.layout.shortest

    @property
    def policy(self) -> Mask:
        return np.asarray(np.arange(4) == self.arrows[:, None])

    @cached_property
    def win_chance(self) -> float | None:
        """The best possible within the step limit, whatever the rewards; None if too large to work out."""
        return win_chance(self.layout, self.settings)

    @cached_property
    def arrows_win_chance(self) -> float | None:
        return win_chance(self.layout, self.settings, self.policy)


def solve(layout: Layout, settings: Settings) -> Optimum:
    return _solve(layout, Settings().changed(settings.rules))


@lru_cache(maxsize=8)
def _solve(layout: Layout, settings: Settings) -> Optimum:
    model, gamma = _model(layout, settings), settings.gamma
    standable = np.append(layout.standable, False)
    order = np.flatnonzero(standable)
    order = order[np.argsort(layout.distances[order].astype(np.uint32), kind="stable")]
    floor, doomed = np.full(len(standable), -np.inf), np.zeros_like(standable)
    if gamma < 1:
        lowest = min(0.0, *settings.rewards) / (1 - gamma)
    else:
        # Undiscounted, skating for ever is worth 0 where it is free and −∞ where it cannot be avoided.
        free = _free_cells(model, standable)
        doomed = _doomed_cells(model, order, standable & ~free)
        floor[free], lowest = 0, min(0.0, *settings.rewards) * 1e12
    # From below, values that spread from the gazebo are right at first touch, and no loop props itself up.
    values = np.where(standable, np.maximum(floor, lowest), 0.0)
    values[doomed] = -np.inf
    values[-1] = values[model.starts].mean()
    live = order[~doomed[order]]
    settled = sweeps.iterate_values(model, live, floor, gamma, values, _EFFORT // len(order))

    q = ((model.reward + gamma * values[model.landing]) * model.chance).sum(axis=2)
    best = q.max(axis=1, keepdims=True)
    actions = q >= best - _TIE * np.abs(best)
    steps = _steps_to(model, order, actions, np.append(layout.where(GAZEBO), False))
    ahead = np.minimum(steps[model.landing], len(steps))
    nearness = ahead.min(axis=2) + (ahead * model.chance).sum(axis=2) / (len(steps) + 1)
    arrows = np.where(actions, nearness, np.inf).argmin(axis=1)
    q[~layout.standable] = 0
    return Optimum(layout, settings, values[:-1] + 0.0, q, actions, arrows, settled)


def win_chance(layout: Layout, settings: Settings, policy: Mask | None = None) -> float | None:
    """The exact chance of a win within the step limit, over all starts.

    Of `policy`, which takes its actions with equal chances, or else of the best possible play.
    None where that would take more than some seconds.
    """
    steps = layout.distances[layout.starts]
    if (steps < 0).all():
        return 0.0
    if policy is None and not settings.slip and (len(steps) == 1 or CRACK not in layout.tiles):
        return float(np.mean((steps > 0) & (steps <= settings.max_steps)))
    model = _model(layout, settings)
    allowed = np.ones((len(layout.tiles), 4), np.bool_) if policy is None else policy
    found = np.zeros(len(allowed), np.int64)
    cells = np.sort(found[: sweeps.gather(model, allowed, ~np.append(layout.standable, False), found)])
    odds = np.tile(np.append(layout.where(GAZEBO), False).astype(np.float64), (2, 1))
    shares = allowed / allowed.sum(axis=1, keepdims=True)
    limit = min(settings.max_steps, _EFFORT // len(cells))
    chance, settled = sweeps.iterate_odds(model, cells, shares, policy is None, odds, limit)
    return min(chance, 1.0) if settled or limit == settings.max_steps else None


def _model(layout: Layout, settings: Settings) -> Model:
    turns, chances = zip(*slip_chances(settings.slip), strict=True)
    directions = np.add.outer(np.arange(4), turns) % 4
    events = layout.moves.event[:, directions]
    landing = np.where(events == Event.CRACK, len(layout.tiles), layout.moves.landing[:, directions])
    return Model(
        np.ascontiguousarray(landing, np.int64),
        np.ascontiguousarray(np.array(settings.rewards)[events]),
        np.array(chances, np.float64),
        layout.starts.astype(np.int64),
    )


def _steps_to(model: Model, order: Cells, allowed: Mask, targets: Mask) -> Floats:
    steps = np.where(targets, 0, np.inf)
    sweeps.count_steps(model, order, allowed, steps)
    return steps


def _free_cells(model: Model, standable: Mask) -> Mask:
    """Where the skater can be sure of going on for ever at no cost."""
    free, costless = standable.copy(), (model.reward == 0).all(axis=2)
    while True:
        free[-1] = free[model.starts].all()
        staying = free[:-1] & (costless & free[model.landing].all(axis=2)).any(axis=1)
        if (staying == free[:-1]).all():
            return np.append(staying, False)
        free[:-1] = staying


def _doomed_cells(model: Model, order: Cells, paying: Mask) -> Mask:
    """Those of the `paying` cells from which no policy is sure to leave them all."""
    doomed = np.zeros_like(paying)
    ends = np.append(~paying[:-1], False)
    while True:
        doomed[-1] = doomed[model.starts].any()
        stuck = np.isinf(_steps_to(model, order, np.asarray(~doomed[model.landing].any(axis=2)), ends)) & paying
        if (stuck[:-1] == doomed[:-1]).all():
            return stuck
        doomed = stuck
