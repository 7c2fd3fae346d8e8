"""What there is to draw in one cell of the lake."""

from typing import NamedTuple

from rich.segment import Segment

from skatelake.ui.look import Colour, style

Block = tuple[tuple[Segment, ...], ...]
"""A drawn cell: the segments of each of its lines."""

Glyph = tuple[str, Colour, Colour, bool]
"""A character, its ink, its paper and whether it is bold."""

TRAIL_AGES = 4


class Size(NamedTuple):
    """Of a cell, in characters."""

    width: int
    height: int


class Ground(NamedTuple):
    tile: str
    variety: int
    """Its lowest bit chequers the ice; the rest is its place along the range of hills."""
    hills: tuple[bool, ...]
    """Whether there is hill to the left, below, to the right and above."""
    light: tuple[int, int] | None
    """Rows and columns to a gazebo near enough to light this cell."""


class Marks(NamedTuple):
    """What is on the ground. Directions are numbered as actions are."""

    skater: int | None = None
    """The way the skater faces."""
    bump: int | None = None
    trail: int = 0
    """The directions that a trail leaves in, as four bits."""
    age: int = 0
    sign: str = ""
    flake: tuple[int, int] | None = None
    faded: bool = False
    cursor: bool = False


def to_block(glyphs: list[list[Glyph]]) -> Block:
    lines = ((Segment(letter, style(ink, paper, bold)) for letter, ink, paper, bold in row) for row in glyphs)
    return tuple(tuple(Segment.simplify(line)) for line in lines)
