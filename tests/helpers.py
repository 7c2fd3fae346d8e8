"""Lakes and comparisons that several test files use."""

import random
from dataclasses import replace

from hypothesis import strategies as st

import skatelake
from skatelake.lake.lake import Lake
from skatelake.lake.layout import Layout
from skatelake.learning.interventions import Steer
from skatelake.learning.settings import AGENT_NAMES

AGENTS = list(AGENT_NAMES)


def lake(*grids, **settings):
    """From layouts written as "SFG/FFF"."""
    return Lake(tuple(Layout.of(grid.split("/")) for grid in grids), settings=settings)


def bare(name):
    return replace(skatelake.load_map(name), settings={})


def steer(run, *actions):
    for action in actions:
        run.intervene(Steer(action))
    return run.last


def fingerprint(run):
    """All that a run is, bit for bit."""
    state = [array.tobytes() for array in run.state[:4]]
    model = [run.state.model[name].tobytes() for name in run.state.model.dtype.names]
    return state, model, run.state.known.tobytes(), run.history.tobytes(), run.settings, run.scene


def maze(side, seed):
    """Corridors one cell wide, by depth-first carving."""
    chance = random.Random(seed)
    grid = [["H"] * side for _ in range(side)]
    grid[0][0], stack = "S", [(0, 0)]
    while stack:
        row, column = stack[-1]
        around = [(row + down, column + right) for down, right in ((0, 2), (2, 0), (0, -2), (-2, 0))]
        if fresh := [(r, c) for r, c in around if 0 <= r < side and 0 <= c < side and grid[r][c] == "H"]:
            r, c = chance.choice(fresh)
            grid[r][c] = grid[(row + r) // 2][(column + c) // 2] = "F"
            stack.append((r, c))
        else:
            stack.pop()
    grid[-1][-1] = "G"
    return "/".join(map("".join, grid))


def serpent(side):
    """The longest way that fits: one corridor, to and fro."""
    rows = [("F" * side, "H" * (side - 1) + "F", "F" * side, "F" + "H" * (side - 1))[row % 4] for row in range(side)]
    rows[0] = "S" + rows[0][1:]
    rows[-1] = "G" + rows[-1][1:] if side % 4 == 3 else rows[-1][:-1] + "G"
    return "/".join(rows)


@st.composite
def lakes(draw, tiles="FFFFFHHOCSG", most_layouts=2, side=5):
    rows, columns = draw(st.integers(1, side)), draw(st.integers(2, side))
    layouts = []
    for _ in range(draw(st.integers(1, most_layouts))):
        cells = draw(st.lists(st.sampled_from(tiles), min_size=rows * columns, max_size=rows * columns))
        start, gazebo = draw(st.permutations(range(rows * columns)))[:2]
        cells[start], cells[gazebo] = "S", "G"
        layouts.append(Layout("".join(cells), columns))
    return Lake(tuple(layouts))
