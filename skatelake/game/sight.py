"""What a skater can see through falling snow."""

import math

from skatelake.lake.layout import Layout
from skatelake.lake.tiles import HILL

REACH = 2


def in_sight(layout: Layout, cell: int) -> set[int]:
    """The cells up to `REACH` away, diagonals included, that no hill hides."""
    rows, columns = layout.shape
    row, column = divmod(cell, columns)

    def is_open(down: int, right: int) -> bool:
        return layout.tiles[cell + down * columns + right] != HILL

    def clear(down: int, right: int) -> bool:
        if max(abs(down), abs(right)) < 2:
            # Two hills that touch at a corner hide the ice between them.
            return is_open(down, 0) or is_open(0, right) or not is_open(down, right)
        halfway = [(fit(down / 2), fit(right / 2)) for fit in (math.floor, math.ceil)]
        return any(is_open(*between) and clear(*between) for between in halfway)

    around = range(-REACH, REACH + 1)
    return {
        cell + down * columns + right
        for down in around
        for right in around
        if 0 <= row + down < rows and 0 <= column + right < columns and clear(down, right)
    }
