"""The side panel: arrows and numbers on a heat map."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skatelake.learning import arrows
from skatelake.learning.run import Run
from skatelake.learning.state import PLANNED
from skatelake.ui.art.cell import Block, Size
from skatelake.ui.art.numbers import Note, number_width, shows_four, tile_cell, value_cell
from skatelake.ui.art.scenery import STOP
from skatelake.ui.look import HEAT_LEVELS, Line
from skatelake.ui.widgets.board import Board
from skatelake.words import squeeze, squeeze_count

if TYPE_CHECKING:
    from skatelake.learning.solver import Optimum

VIEWS = {
    "values": "Q-values",
    "visits": "Visits",
    "error": f"Error · ! wrong arrow, {STOP} stale",
    "optimum": "The optimum · for this layout",
}
SPARKLE = "✦"


class Optima(NamedTuple):
    """For the present layout, and for the one before the hill last changed."""

    now: "Optimum"
    before: "Optimum | None"


class ValueView(Board):
    run: Run | None = None
    view = "values"
    optima: Optima | None = None
    inspected = 0
    lively = True
    """Whether single updates are slow enough to be worth flashing."""

    def fit(self, width: int, height: int) -> Size:
        height = max(1, min(height, 8, (width + 2) // 2 if width >= 6 else 2 if width >= 3 else 1))
        return Size(max(2, min(width, max(2 * height + 2, 5))), height)

    def draw(self, width: int, height: int) -> list[Line]:
        waiting = self.view in ("error", "optimum") and not self.optima
        self.heading = "Solving the lake…" if waiting else VIEWS[self.view]
        return super().draw(width, height) if self.run else []

    def blocks(self, cells: list[int]) -> list[Block]:
        assert self.run
        run, look, size, optimum = self.run, self.look, self.cell_size, self.optima and self.optima.now
        view = self.view if optimum or self.view == "visits" else "values"
        at = np.array(cells)
        table, chosen = run.q[at], arrows.greedy(run.q[at])
        single = table.max(axis=1)
        if view == "visits":
            table = run.visits[at].astype(np.float64)
            single = table.sum(axis=1)
        elif optimum and view == "optimum":
            table, chosen, single = optimum.q[at], optimum.actions[at], optimum.values[at]
        elif optimum and view == "error":
            table, single = (_error(table, optimum.q[at]), _error(single, optimum.values[at]))
        standable = run.layout.standable[at]
        # A value that is only its starting guess stays cold, so the heat shows where the skater has been.
        guessed = (view == "values" and run.first_q is None) & ~run.visits[at].any(axis=1)
        levels = _levels(np.abs(single) if view == "error" else single, standable & ~guessed, view == "visits")
        four = shows_four(size)
        width, short = number_width(size, four), squeeze_count if view == "visits" else squeeze
        rows = (table if four else single[:, None]).tolist()
        # A minus sign may take the blank between two cells, as it parts their numbers just as well.
        minus = size.height == 2 and size.width > width
        numbers = [tuple([short(each, width + (minus and each < 0)) for each in row if width]) for row in rows]
        best = (chosen @ (1, 2, 4, 8) * four).tolist()
        notes = {cell: Note(badge) for cell, badge in self._badges(at, chosen, view).items()}
        if self.lively and run.last["learnt"] and view != "optimum":
            updated = int(run.last["cell"])
            notes[updated] = notes.get(updated, Note())._replace(flash=int(run.last["action"]))
        notes[self.inspected] = notes.get(self.inspected, Note())._replace(inspected=True)
        touching = 0 < width >= size.width - (size.height == 1)
        tiles, columns, plain = run.layout.tiles, run.layout.columns, (Note(), Note(odd=touching))
        return [
            value_cell(look, size, reading, notes.get(cell) or plain[cell % columns % 2])
            if free
            else tile_cell(look, size, tiles[cell], cell == self.inspected)
            for cell, free, reading in zip(
                cells, standable.tolist(), zip(levels, arrows.glyphs(chosen), numbers, best, strict=True), strict=True
            )
        ]

    def _badges(self, at: NDArray[np.intp], chosen: NDArray[np.bool_], view: str) -> dict[int, str]:
        """A stale arrow is one that was right before the hill changed, and is wrong now."""
        assert self.run
        badges: dict[int, str] = {}
        if self.optima and view in ("values", "error"):
            now, before = self.optima
            wrong = (chosen & ~now.actions[at]).any(axis=1) & ~chosen.all(axis=1)
            if view == "error":
                badges |= dict.fromkeys(at[wrong].tolist(), "!")
            if before:
                stale = wrong & ~(chosen & ~before.actions[at]).any(axis=1) & before.layout.standable[at]
                badges |= dict.fromkeys(at[stale].tolist(), STOP)
        if view == "values" and self.lively:
            planned = self.run.now["planned"][: min(self.run.last["planned"], PLANNED)]
            badges |= dict.fromkeys((planned // 4).tolist(), SPARKLE)
        return badges


def _error(found: NDArray[np.float64], exact: NDArray[np.float64]) -> NDArray[np.float64]:
    """A difference in the last bits of a float is no error."""
    return np.where(np.isclose(found, exact, rtol=1e-12, atol=0), 0.0, found - exact)


def _levels(values: NDArray[np.float64], counted: NDArray[np.bool_], counts: bool) -> list[int]:
    """Heat for each value. Values that shrink by γ with each step are spread out by their logarithms."""
    counted = counted & np.isfinite(values)
    known = values[counted]
    if not known.any():
        return [0] * len(values)
    low, high = min(known.min(), 0), max(known.max(), 0)
    if low == 0 and (counts or np.median(known[known > 0]) < high / 30):
        least = max(known[known > 0].min() / 2, 1e-300)
        values, low, high = np.log(np.maximum(values, least)), np.log(least), np.log(max(high, 2 * least))
    shares = np.where(counted, (values - low) / (high - low), 0)
    return list(np.ceil(np.clip(shares, 0, 1) * HEAT_LEVELS).astype(int).tolist())
