"""One cell of the lake, with everything on it."""

from functools import lru_cache

from skatelake.lake.tiles import GAZEBO, HILL, OFFSETS, START
from skatelake.ui.art import lettered, painted
from skatelake.ui.art.cell import Block, Ground, Marks, Size, to_block
from skatelake.ui.look import Colour, Look

STOP = "✗"


@lru_cache(maxsize=8192)
def lake_cell(look: Look, size: Size, ground: Ground, marks: Marks) -> Block:
    width, height = size
    pictured = look.painted and (height > 1 or ground.tile == HILL)
    glyphs = (painted if pictured else lettered).glyphs(look, size, ground, marks)

    def write(x: int, y: int, letter: str, ink: Colour) -> None:
        under, lower, upper, _ = glyphs[y][x]
        glyphs[y][x] = (letter, ink, lower if under in "▅▆▇" else upper, True)

    middle = (width // 2 if pictured else (width - 1) // 2, (height - 1) // 2 if pictured else height // 2)
    if marks.skater is None:
        if pictured and ground.tile == START:
            write(*((0, height - 1) if marks.sign else middle), START, look.dim if marks.faded else look.text)
        if (
            marks.sign
            and not (pictured and painted.draws_sign(size, marks.sign))
            and (height > 1 or ground.tile != START)
        ):
            write(*middle, marks.sign, look.warm)
            if marks.sign == STOP:
                glyphs[middle[1]][middle[0]] = (STOP, look.paper, look.alarm, True)
        if marks.flake and glyphs[marks.flake[1]][marks.flake[0]][0] == " ":
            write(*marks.flake, "*" if ground.variety & 2 else "·", look.text if look.dark else look.dim)
    if marks.skater is not None and ground.tile == GAZEBO and pictured:
        for x in (0, width - 1):
            write(x, 0, "✦", look.text)
    if marks.bump is not None:
        down, right = OFFSETS[marks.bump]
        for along in (-1, 1) if height > 1 else (1,):
            write(width - 1 if (right or along) > 0 else 0, height - 1 if (down or along) > 0 else 0, "✶", look.warm)
    if marks.cursor:
        for y in range(height):
            corners = "[]" if height == 1 else "┌┐" if y == 0 else "└┘" if y == height - 1 else "││"
            for x, letter in zip((0, width - 1), corners, strict=True):
                glyphs[y][x] = (letter, look.warm, look.paper, True)
    return to_block(glyphs)
