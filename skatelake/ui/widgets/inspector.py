"""The four Q-values of one cell, beside their tries and the optimum."""

from typing import TYPE_CHECKING

from skatelake.lake.tiles import ARROWS, TILE_NAMES
from skatelake.learning.run import Run
from skatelake.ui.look import Line
from skatelake.ui.widgets.panel import Panel
from skatelake.words import count, figure, squeeze, squeeze_count

if TYPE_CHECKING:
    from skatelake.learning.solver import Optimum


class Inspector(Panel):
    """A table if it has a frame; otherwise one line."""

    run: Run | None = None
    cell = 0
    optimum: "Optimum | None" = None

    @property
    def summary(self) -> str:
        """Visits and the optimum, for where the table has no room."""
        assert self.run
        layout, cell = self.run.layout, self.cell
        if not layout.standable[cell]:
            return f"{layout.place(cell)} {TILE_NAMES[layout.tiles[cell]]}"
        visits = int(self.run.visits[cell].sum())
        best = (
            f", optimum {ARROWS[self.optimum.arrows[cell]]} {figure(self.optimum.values[cell], 3)}"
            if self.optimum
            else ""
        )
        return (count(visits, "visit") if visits < 10_000 else f"{squeeze_count(visits, 4)} visits") + best

    def draw(self, width: int, height: int) -> list[Line]:
        if not (run := self.run):
            return []
        look, cell, layout = self.look, self.cell, run.layout
        place, values = layout.place(cell), run.q[cell].tolist()
        self.heading = f"Cell {place} · {TILE_NAMES[layout.tiles[cell]]}"
        if not layout.standable[cell]:
            return [[look.ink(f" {place} is {TILE_NAMES[layout.tiles[cell]]}: no move starts here", look.dim)]]
        leading = [value == max(values) > min(values) for value in values]
        inks = [look.warm if lead else look.text for lead in leading]
        if not self.framed:
            room = min(6, max(3, (width - len(place) - 2) // 4 - 2))
            signs = ("L:", "D:", "R:", "U:") if look.ascii else ARROWS
            room -= look.ascii
            texts = (text if len(text := figure(value)) < room else squeeze(value, room) for value in values)
            parts = (f" {arrow}{text:<{room}}" for arrow, text in zip(signs, texts, strict=True))
            return [[look.ink(f" {place} ", look.cool), *map(look.ink, parts, inks, leading)]]
        lines = [[look.ink(f"{'Q':>13}{'optimum':>10}{'tries':>6}", look.dim)]]
        for action, value in enumerate(values):
            exact = figure(self.optimum.q[cell, action]) if self.optimum else "…"
            right = bool(self.optimum and self.optimum.actions[cell, action])
            lines.append(
                [
                    look.ink(f" {ARROWS[action]}{figure(value):>11}", inks[action], leading[action]),
                    look.ink(f"{'✓ ' * right + exact:>10}", look.good if right else look.dim),
                    look.ink(f"{squeeze_count(run.visits[cell, action], 5):>6}", look.dim),
                ]
            )
        lines += [[], [look.ink(f" {count(int(run.visits[cell].sum()), 'visit')}", look.dim)]]
        if self.optimum and any(leading):
            optimal = self.optimum.actions[cell][leading].all()
            lines.append(
                [
                    look.ink(" ✓ The arrow is optimal.", look.good)
                    if optimal
                    else look.ink(" ! The arrow is not optimal.", look.alarm)
                ]
            )
        return lines
