"""A study of two settings, as a grid of scores."""

import numpy as np
from textual import events

from skatelake.learning.settings import show
from skatelake.learning.study import Study, Variant
from skatelake.ui.look import HEAT_LEVELS, Line
from skatelake.ui.widgets.panel import Panel, shorten
from skatelake.words import figure


class HeatMap(Panel):
    """Warmer is better: fewer steps, or more of anything else."""

    framed = True
    study: Study | None = None
    measure = "steps"
    cursor = (0, 0)
    _grid = (0, 1, 1)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.study.vary.values())) if self.study else (1, 1)

    @property
    def chosen(self) -> Variant:
        assert self.study
        return self.study.variants[self.cursor[0] * self.shape[1] + self.cursor[1]]

    def move_to(self, row: int, column: int) -> None:
        self.cursor = min(max(row, 0), self.shape[0] - 1), min(max(column, 0), self.shape[1] - 1)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.study:
            return []
        look, ((row_name, rows), (column_name, columns)) = self.look, self.study.vary.items()
        scores = np.array([variant.score(self.measure)[0] for variant in self.study.variants]).reshape(self.shape)
        merit = -np.log(scores) if self.measure == "steps" else scores
        known = merit[np.isfinite(merit)]
        low, high = (known.min(), known.max()) if len(known) else (0, 0)
        side = max(len(row_name), *(len(show(value)) for value in rows)) + 2
        across, down = (
            max(1, (width - side - 1) // len(columns)),
            max(1, (height - 2) // len(rows)),
        )
        self._grid = side, across, down
        heads = "".join(shorten(show(value), across).center(across) for value in columns)
        lines = [
            [look.ink(" " * side + column_name.center(across * len(columns)), look.cool)],
            [look.ink(row_name.rjust(side - 1) + " ", look.cool), look.ink(heads)],
        ]
        for row, value in enumerate(rows):
            for y in range(down):
                middle = y == (down - 1) // 2
                lines.append([look.ink((show(value) * middle).rjust(side - 1) + " ")])
                for column, score in enumerate(scores[row].tolist()):
                    done = not np.isnan(score)
                    paper, ink = look.heat(
                        round((merit[row, column] - low) / (high - low or 1) * HEAT_LEVELS) if done else 0
                    )
                    text = figure(score, 3) + "*" * int(merit[row, column] == high > low) if done else "…"
                    chosen = (row, column) == self.cursor
                    lines[-1].append(
                        look.ink(
                            ((f"[{text}]" if chosen else text) * middle).center(across)[:across],
                            ink,
                            chosen,
                            paper,
                        )
                    )
        return lines

    def on_mouse_down(self, event: events.MouseDown) -> None:
        side, across, down = self._grid
        self.move_to((event.y - 3) // down, (event.x - 1 - side) // across)
