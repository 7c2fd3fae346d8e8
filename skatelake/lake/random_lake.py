"""Random lakes: rounded hills, and a ridge whose pass moves."""

import numpy as np
from numpy.typing import NDArray

from skatelake.errors import InputError
from skatelake.lake.lake import Lake, check_size
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import GAZEBO, HILL, ICE, START

MIN_SIDE = 4
_COVER = 0.24
_TRIES = 12

Mask = NDArray[np.bool_]


def random_lake(rows: int, columns: int, seed: int) -> Lake:
    """Two passable layouts, where the move closes every shortest way of the first."""
    check_size(rows, columns)
    if min(rows, columns) < MIN_SIDE:
        raise InputError(f"A random lake needs at least {MIN_SIDE}x{MIN_SIDE} cells, not {rows}x{columns}.")
    random = np.random.default_rng(seed)
    ridge, passes = _ridge(rows, columns, random)
    # The start is on the side of the first pass and so is the gazebo: the second way is a real detour.
    near, far = (int(np.argmax(gap.any(axis=0))) for gap in passes)
    start, gazebo = (round(near + (far - near) * random.uniform(-0.1, 0.45)) for _ in range(2))
    ends = {
        (rows - 1) * columns + min(max(start, 0), columns - 1): START,
        min(max(gazebo, 0), columns - 1): GAZEBO,
    }
    field = _rolling_ground(rows, columns, random)
    # Each try lowers the hills; the last has only the ridge, which always leaves a way.
    for cover in np.linspace(_COVER, 0, _TRIES):
        hills = _rounded(field > np.quantile(field, 1 - cover)) & ~_widened(passes[0] | passes[1])
        grids = (np.where((hills | ridge) & ~gap, HILL.encode(), ICE.encode()) for gap in passes)
        layouts = tuple(Layout(grid.tobytes().decode(), columns).painted(ends) for grid in grids)
        if all(layout.shortest for layout in layouts):
            break
    about = "The pass through the ridge closes, and another opens."
    return Lake(layouts, f"Random lake {rows}x{columns}, seed {seed}", about)


def _ridge(rows: int, columns: int, random: np.random.Generator) -> tuple[Mask, list[Mask]]:
    """A winding wall from shore to shore that keeps off the first and last rows, and two passes through it."""
    wave = np.sin(np.linspace(0, random.uniform(3, 8), columns + 1) + random.uniform(0, 7))
    middle = (rows - 1) * (random.uniform(0.42, 0.58) + 0.13 * min(1, columns / rows) * wave)
    crest = np.round(middle).astype(int)
    top = np.maximum(1, np.minimum(crest[:-1], crest[1:]) - rows // 24)
    foot = np.minimum(rows - 2, np.maximum(crest[:-1], crest[1:]) + rows // 24)
    row, column = np.indices((rows, columns))
    ridge = (top <= row) & (row <= foot)
    width, third = 1 + columns // 32, columns // 3
    sides = [random.integers(third), columns - width - random.integers(third)]
    return ridge, [ridge & (side <= column) & (column < side + width) for side in random.permutation(sides)]


def _rolling_ground(rows: int, columns: int, random: np.random.Generator) -> NDArray[np.float64]:
    """Noise blurred until it rolls."""
    reach = 1.1 + min(rows, columns) / 60

    def blur(length: int) -> NDArray[np.float64]:
        weights = np.exp(-0.5 * (np.subtract.outer(np.arange(length), np.arange(length)) / reach) ** 2)
        return np.asarray(weights / np.linalg.norm(weights, axis=1, keepdims=True))

    return blur(rows) @ random.normal(size=(rows, columns)) @ blur(columns).T


def _neighbours(cells: Mask) -> NDArray[np.int8]:
    padded = np.pad(cells, 1).astype(np.int8)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def _rounded(cells: Mask) -> Mask:
    """Without lone specks, and with pinholes filled."""
    around = _neighbours(cells)
    return np.asarray((cells & (around > 0)) | (around == 4))


def _widened(cells: Mask) -> Mask:
    return cells | (_neighbours(cells) > 0)
