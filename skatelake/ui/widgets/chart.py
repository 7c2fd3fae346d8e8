"""A line chart in braille dots that fits five rows and redraws in about a millisecond."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rich.segment import Segment
from textual import events
from textual.message import Message

from skatelake.learning.curves import Curve, Floats, wants_log
from skatelake.ui.look import Colour, Line, blend
from skatelake.ui.widgets.panel import Panel, shorten
from skatelake.words import figure

_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_LABEL = 6


class Series(NamedTuple):
    curve: Curve
    colour: Colour
    tag: str = ""
    """A letter at the line's end, so that lines differ by more than colour."""


class Plot(NamedTuple):
    title: str
    series: list[Series]
    length: int
    unit: str
    marks: tuple[int, ...] = ()
    """Where the hill moved, or is to."""
    now: int | None = None
    best: float | None = None
    limits: tuple[float, float] | None = None
    may_log: bool = True


class Chart(Panel):
    plot: Plot | None = None

    @dataclass
    class Scrubbed(Message):
        position: int

    def show(self, plot: Plot) -> None:
        self.plot = plot
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not (plot := self.plot):
            return []
        look, columns, rows = self.look, width - _LABEL - 1, height - 1 - (not self.framed)
        scale = _Scale(plot)
        self.heading = plot.title[:1].upper() + plot.title[1:]
        for note in ([] if plot.best is None else [f"best {figure(plot.best)}"]) + ["log scale"] * scale.log:
            if len(self.heading + note) + 3 <= columns + 1 + 3 * self.framed:
                self.heading += f" · {note}"
        if columns < 4 or rows < 1:
            return []
        letters = np.full((rows, columns), " ")
        inks: list[list[Colour]] = [[look.frame] * columns for _ in range(rows)]
        papers: list[list[Colour]] = [[look.paper] * columns for _ in range(rows)]

        def write(cells: np.ndarray, text: str | np.ndarray, colour: Colour) -> None:
            letters[cells] = text
            for row, column in np.argwhere(cells).tolist():
                inks[row][column] = colour

        row_of, column_of = np.indices((rows, columns))
        if plot.best is not None:
            write(row_of == scale.dots(np.array(plot.best), rows) // 4, "┄", look.frame)
        write(np.isin(column_of, [self._column(mark, columns) for mark in plot.marks]), "┊", look.warm)
        for curve, colour, tag in plot.series:
            if not len(curve.x):
                continue
            across = np.minimum(curve.x / plot.length * 2 * columns, 2 * columns - 0.5)
            if curve.spread is not None:
                top, bottom = (scale.dots(curve.y + side * curve.spread, rows) for side in (1, -1))
                # A character is shaded only if the band covers most of it, so the band never looks wider than it is.
                band = (
                    _spans(across, top, bottom, 4 * rows, 2 * columns).reshape(rows, 4, columns, 2).mean(axis=(1, 3))
                    > 0.5
                )
                for row, column in np.argwhere(band).tolist():
                    papers[row][column] = blend(papers[row][column], colour, 0.2 * look.painted)
                if not look.painted:
                    write(band & (letters == " "), ":", look.dim)
            down = scale.dots(curve.y, rows)
            dots = _spans(across, down, down, 4 * rows, 2 * columns).reshape(rows, 4, columns, 2)
            bits = np.einsum("rycx,yx->rc", dots, _DOTS)
            write(
                bits > 0,
                "*" if look.ascii else (bits[bits > 0] + 0x2800).astype(np.uint32).view("U1"),
                colour,
            )
            if tag:
                write((row_of == down[-1] // 4) & (column_of == int(across[-1] / 2)), tag, colour)

        between = range(5, rows - 3, 5) if rows > 12 else [rows // 2] * (rows > 6)
        labels = {row: scale.label((4 * row + 1.5) / (4 * rows - 1)) for row in between} | {
            rows - 1: scale.label(1),
            0: scale.label(0),
        }
        lines = [
            [
                look.ink(f"{labels.get(row, ''):>{_LABEL - 1}} "[-_LABEL:], look.dim),
                *Segment.simplify(map(look.ink, letters[row].tolist(), inks[row], [False] * columns, papers[row])),
            ]
            for row in range(rows)
        ]
        title = [look.ink(" " * _LABEL + shorten(self.heading, columns + 1), look.dim)]
        return [title] * (not self.framed) + [*lines, self._axis(plot, columns)]

    def _column(self, position: int, columns: int) -> int:
        assert self.plot
        return min(position * columns // self.plot.length, columns - 1) if position <= self.plot.length else -1

    def _axis(self, plot: Plot, columns: int) -> Line:
        look, end = self.look, f" {plot.length:,}" + f" {plot.unit}s" * (columns > 40)
        axis = [look.ink("─", look.frame)] * columns
        cursor = -1 if plot.now is None else self._column(min(plot.now, plot.length), columns)
        signs = [((cursor if cursor >= columns - len(end) else columns) - len(end), end, look.dim)]
        for mark in plot.marks:
            if (column := self._column(mark, columns)) >= 0:
                named = len(plot.marks) == 1 and column + 6 < signs[0][0] and not column < cursor < column + 7
                signs.append((column, "┴ hill " if named else "┴", look.warm))
        if plot.now is not None:
            signs.append((cursor, "▲", look.text))
        for column, text, colour in signs:
            axis[max(0, column) : column + len(text)] = [look.ink(letter, colour) for letter in text]
        return [look.ink(" " * _LABEL), *Segment.simplify(axis)]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._scrub(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._scrub(event)

    def _scrub(self, event: events.MouseEvent) -> None:
        columns = self.size.width - 2 * self.framed - _LABEL - 1
        if event.button == 1 and self.plot and columns > 1:
            column = event.x - self.framed - _LABEL
            # The middle of the column, except at the two ends.
            share = 0 if column <= 0 else 1 if column >= columns - 1 else (column + 0.5) / columns
            self.post_message(self.Scrubbed(round(share * self.plot.length)))


class _Scale:
    """The y axis, from its top down."""

    def __init__(self, plot: Plot) -> None:
        y = np.concatenate([*(series.curve.y for series in plot.series), [] if plot.best is None else [plot.best]])
        self.log = plot.may_log and not plot.limits and wants_log(y)
        low, high = plot.limits or ((y.min(), y.max()) if len(y) else (0, 1))
        if len(y) == 1 and plot.best:
            high = 10 * low
        elif low == high:
            low, high = (min(low, 0), max(high, 0)) if low else (0, 1)
        self._sign = np.sign(high)
        self._top, self._bottom = self._bend(np.array([high, low], np.float64))

    def _bend(self, y: Floats) -> Floats:
        return np.log(np.maximum(y * self._sign, 1e-9)) if self.log else y

    def dots(self, y: Floats, rows: int) -> np.ndarray:
        share = (self._bend(y) - self._top) / (self._bottom - self._top)
        return np.asarray(np.round(np.clip(share, 0, 1) * (4 * rows - 1)), int)

    def label(self, share: float) -> str:
        value = self._top + share * (self._bottom - self._top)
        value = self._sign * np.exp(value) if self.log else round(value, 12)
        return next(
            (text for digits in (3, 2, 1) if len(text := figure(value, digits)) < _LABEL),
            f"{value:.0e}".replace("e+0", "e"),
        )


def _spans(x: Floats, tops: np.ndarray, bottoms: np.ndarray, height: int, width: int) -> np.ndarray:
    """A mask that is filled from `tops` to `bottoms` along `x`, joined up from each column to the next."""
    columns = np.arange(int(x[0]), int(x[-1]) + 1)
    top, bottom = np.full(width, height), np.full(width, -1)
    for edge in (0, 1):
        top[columns] = np.minimum(top[columns], np.round(np.interp(columns + edge, x, tops)))
        bottom[columns] = np.maximum(bottom[columns], np.round(np.interp(columns + edge, x, bottoms)))
    np.minimum.at(top, x.astype(int), tops)
    np.maximum.at(bottom, x.astype(int), bottoms)
    rows = np.arange(height)[:, None]
    return np.asarray((top <= rows) & (rows <= bottom))
