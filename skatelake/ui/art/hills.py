"""Snowy hills. The skyline runs on from cell to cell, and is drawn to an eighth of a line."""

import numpy as np

from skatelake.lake.tiles import DOWN, LEFT, RIGHT, UP
from skatelake.ui.art.cell import Glyph, Ground
from skatelake.ui.look import Colour, Look, blend

PERIOD = 12
"""The cells after which the range repeats."""

# Valleys and peaks in turn: how far along, in cells, and how far down from the top of the cell.
_ALONG = (0, 0.7, 1.5, 2.4, 3.4, 4.0, 4.7, 5.7, 6.7, 7.5, 8.3, 8.9, 9.6, 10.7, 12)
_DOWN = (0.42, 0.1, 0.46, 0.0, 0.48, 0.2, 0.44, 0.02, 0.5, 0.08, 0.44, 0.2, 0.48, 0.0, 0.42)
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def _skyline(along: float) -> float:
    return float(np.interp(along % PERIOD, _ALONG, _DOWN))


def cover(look: Look, glyphs: list[list[Glyph]], ground: Ground) -> None:
    """Put the hill over the ice in `glyphs`. It is lit from the left, with rock at its foot."""
    height, width = len(glyphs), len(glyphs[0])
    for x in range(width):
        across = (x + 0.5) / width
        along = ground.variety // 2 + across
        ends = {LEFT: 0.9 - 1.5 * across, RIGHT: 0.9 - 1.5 * (1 - across)}
        slope, side = max(((fall, side) for side, fall in ends.items() if not ground.hills[side]), default=(0, UP))
        top = max(_skyline(along), slope)

        def colour(down: float, along: float = along, side: int = side if slope == top else UP) -> Colour:
            # The shadow's edge leans and zigzags as it runs down from each peak.
            at = along - 0.35 * down - 0.09 * (int(down * 2 * height) % 2)
            lit = side == LEFT if side != UP else _skyline(at + 0.01) < _skyline(at)
            if not ground.hills[DOWN] and down > 0.7 + 0.35 * _skyline(along * 5) * (height > 2) and height > 1:
                return blend(look.rock, look.shade, 0.35 * lit)
            return look.snow if lit else look.shade

        for y in range(height):
            behind = blend(look.shade, look.rock, 0.4) if ground.hills[UP] else glyphs[y][x][2]
            filled = min(8, max(0, round(8 * (y + 1 - top * height))))
            upper, lower = colour((y + 0.25) / height), colour((y + 0.75) / height)
            if filled < 8:
                glyphs[y][x] = (_EIGHTHS[filled], upper if filled else behind, behind, False)
            else:
                glyphs[y][x] = (" " if upper == lower else "▄", lower, upper, False)
