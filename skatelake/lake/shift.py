"""Where the hill goes when it moves."""

from functools import lru_cache

import numpy as np

from skatelake.lake.layout import Layout
from skatelake.lake.tiles import HILL, ICE

# The search is over this many cells at most, so that it is quick on a lake of any size.
_EFFORT = 100_000


def next_layouts(layouts: tuple[Layout, ...], index: int, turn: int = 0) -> tuple[tuple[Layout, ...], int] | None:
    """The layouts and the present one's index after a move: the next in turn, or the only one shifted."""
    if len(layouts) > 1:
        return layouts, (index + 1) % len(layouts)
    shifted = shift_hill(layouts[0], turn)
    return ((shifted,), 0) if shifted else None


def after_first_move(layouts: tuple[Layout, ...]) -> Layout:
    """The layout that the first move leads to: the first itself, if its hill cannot move."""
    moved, index = next_layouts(layouts, 0) or (layouts, 0)
    return moved[index]


def why_hill_stays(layout: Layout) -> str:
    if HILL in layout.tiles:
        return "The hill has no other place that leaves a way through."
    return "This lake has no hill to move."


@lru_cache(maxsize=4)
def shift_hill(layout: Layout, turn: int = 0) -> Layout | None:
    """`layout` with its hill slid elsewhere, wrapping at the shore, and a way through from every start.

    It prefers a place across the present shortest way. `turn` counts earlier moves, so that each differs.
    None if there is no hill, or no other place for it.
    """
    hill = layout.where(HILL)
    if not hill.any():
        return None
    bare = Layout(layout.tiles.replace(HILL, ICE), layout.columns)
    ice = bare.where(ICE)
    old_way = layout.way(layout.start)

    def with_hill(cells: np.ndarray) -> Layout:
        return bare.painted(dict.fromkeys(np.flatnonzero(cells).tolist(), HILL))

    shifts = np.random.default_rng(turn).permutation(hill.size)[: min(64, 2 + _EFFORT // hill.size)]
    slid = [np.roll(hill.reshape(layout.shape), divmod(by, layout.columns), (0, 1)).ravel() for by in shifts]
    places = [cells & ice for cells in slid]
    places.sort(key=lambda cells: (-cells.sum(), not cells[old_way].any()))
    # A dense hill, such as a maze, blocks the way wherever it goes: then a pass is melted through it.
    for melt in (False, True):
        for cells in places:
            if melt:
                for start in layout.starts.tolist():
                    cells[layout.way(start) or bare.way(start)] = False
            moved = with_hill(cells)
            if cells.any() and moved != layout and (moved.distances[moved.starts] > 0).all():
                return moved
    return None
