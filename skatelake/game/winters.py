"""A person's round: two winters on one lake."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from skatelake.game.sight import in_sight
from skatelake.lake.lake import Lake
from skatelake.lake.layout import Layout, Transition
from skatelake.lake.shift import after_first_move
from skatelake.lake.tiles import GAZEBO, Event

UNSEEN = "?"


class Stride(NamedTuple):
    """One move: from where, the action chosen, and what came of it."""

    cell: int
    action: int
    result: Transition


@dataclass
class Winter:
    """A hole sends a person back to the start, with the steps still counting."""

    layout: Layout
    cell: int
    memory: list[str]
    """The tile last seen in each cell."""
    par: int | None
    strides: list[Stride] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return len(self.strides)

    @property
    def won(self) -> bool:
        return self.layout.tiles[self.cell] == GAZEBO

    @property
    def route(self) -> list[tuple[int, int]]:
        """Each cell left, and the direction really taken."""
        return [(stride.cell, stride.result.direction) for stride in self.strides]

    @property
    def slips(self) -> int:
        return sum(stride.action != stride.result.direction for stride in self.strides)

    def count(self, *events: Event) -> int:
        return sum(stride.result.event in events for stride in self.strides)


class Round:
    """The first winter is in clear view, the second in snow. `blind` shows only what has been touched."""

    def __init__(self, lake: Lake, slip: float, seed: int | None = None, blind: bool = False) -> None:
        self.lake, self.slip, self.blind = lake, slip, blind
        self.winters: list[Winter] = []
        self._random = np.random.default_rng(seed)
        first = lake.layouts[0]
        self._begin(first, [UNSEEN] * len(first.tiles) if blind else list(first.tiles))

    @property
    def winter(self) -> Winter:
        return self.winters[-1]

    @property
    def snowing(self) -> bool:
        return len(self.winters) == 2

    @property
    def hill_moved(self) -> bool:
        return self.winter.layout != self.winters[0].layout

    @property
    def visible(self) -> set[int] | None:
        """The cells in plain view; None for all."""
        winter = self.winter
        if self.blind:
            return {winter.cell, *(self._touched(stride) for stride in winter.strides[-1:])}
        return in_sight(winter.layout, winter.cell) if self.snowing else None

    def skate(self, action: int) -> None:
        winter = self.winter
        if winter.won:
            return
        result = winter.layout.draw(winter.cell, action, self.slip, self._random)
        winter.strides.append(Stride(winter.cell, action, result))
        winter.cell = self._draw_start(winter.layout) if result.event == Event.HOLE else result.cell
        self._look()

    def next_winter(self) -> None:
        self._begin(after_first_move(self.lake.layouts), list(self.winter.memory))

    def _begin(self, layout: Layout, memory: list[str]) -> None:
        start = self._draw_start(layout)
        par = int(layout.distances[start])
        self.winters.append(Winter(layout, start, memory, par if par > 0 else None))
        self._look()

    def _draw_start(self, layout: Layout) -> int:
        return int(self._random.choice(layout.starts))

    def _touched(self, stride: Stride) -> int:
        return self.winter.layout.beside(stride.cell, stride.result.direction)

    def _look(self) -> None:
        for cell in self.visible or ():
            self.winter.memory[cell] = self.winter.layout.tiles[cell]
