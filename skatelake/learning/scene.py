"""The lake as it stands at one moment of a run."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skatelake.errors import InputError
from skatelake.lake.layout import Layout
from skatelake.lake.shift import next_layouts
from skatelake.lake.tiles import HILL, ICE, TILE_NAMES


class HillChange(NamedTuple):
    """The run's totals when the hill changed, and the tries so far of the moves that it closed."""

    steps: int
    episodes: int
    wins: int
    tries: int


@dataclass(frozen=True)
class Scene:
    """All that interventions and the hill's move change, apart from the settings."""

    layouts: tuple[Layout, ...]
    index: int = 0
    before: Layout | None = None
    """The layout before the last change."""
    changes: tuple[HillChange, ...] = ()
    exploring: bool = True
    scheduled_at: int = -1
    """The step at which the scheduled move was made."""
    extra_moments: int = 0
    """Moments that were not steps."""

    @property
    def layout(self) -> Layout:
        return self.layouts[self.index]

    @property
    def closed_moves(self) -> NDArray[np.bool_]:
        """By cell and action: those that the last change turned into bumps."""
        before = self.before or self.layout
        return self.layout.where(HILL)[before.moves.landing] & self.layout.standable[:, None]

    def moved(self) -> "Scene | None":
        """After the hill's move; None if it cannot move."""
        moved = next_layouts(self.layouts, self.index, len(self.changes))
        return replace(self, layouts=moved[0], index=moved[1], before=self.layout) if moved else None

    def painted(self, cell: int) -> "Scene":
        """With hill put on `cell`, or cleared from it."""
        if cell not in range(len(self.layout.tiles)):
            raise InputError(f"This lake has no cell {cell}.")
        tile, layouts = self.layout.tiles[cell], list(self.layouts)
        if tile not in (ICE, HILL):
            raise InputError(f"Hill goes on ice only, not on the {TILE_NAMES[tile]}.")
        layouts[self.index] = self.layout.painted({cell: HILL if tile == ICE else ICE})
        return replace(self, layouts=tuple(layouts), before=self.layout)
