"""The lake as a picture, two pixels to a character."""

import math
import random
from functools import lru_cache
from itertools import pairwise

import numpy as np

from skatelake.lake.tiles import ARROWS, CRACK, GAZEBO, HILL, HOLE, LEFT, OFFSETS, TILE_NAMES
from skatelake.ui.art import hills, sprites
from skatelake.ui.art.cell import TRAIL_AGES, Glyph, Ground, Marks, Size
from skatelake.ui.look import Colour, Look, blend

Pixels = list[list[Colour]]

LIGHT_REACH = 2
_WATER = (6, 18, 44)
_LAMP = (255, 196, 110)


def glyphs(look: Look, size: Size, ground: Ground, marks: Marks) -> list[list[Glyph]]:
    width, height = size.width, 2 * size.height
    pixels = [list(row) for row in _ground(look, width, height, ground)]
    if marks.trail and ground.tile != GAZEBO:
        _draw_trail(look, pixels, marks)
    if marks.skater is None and draws_sign(size, marks.sign):
        _draw_chevron(look, pixels, ARROWS.index(marks.sign))
    if marks.skater is not None:
        figure = sprites.GUEST if ground.tile == GAZEBO else sprites.SKATER
        for (x, y), colour in sprites.fitted(figure, width, height, marks.skater == LEFT).items():
            pixels[y][x] = blend(colour, _WATER, 0.75) if ground.tile == HOLE and y >= height / 2 else colour
    drawn = to_glyphs(pixels)
    if ground.tile == HILL:
        hills.cover(look, drawn, ground)
    if not marks.faded:
        return drawn
    haze = mist(look)
    return [
        [(letter, blend(ink, haze, 0.62), blend(paper, haze, 0.62), False) for letter, ink, paper, _ in row]
        for row in drawn
    ]


def draws_sign(size: Size, sign: str) -> bool:
    """Whether a cell is large enough for this sign to be drawn rather than written."""
    return size.height >= 4 and sign in tuple(ARROWS)


def to_glyphs(pixels: Pixels) -> list[list[Glyph]]:
    # The lower half is the ink: terminals that leave a gap above each line then show none.
    return [
        [(" " if upper == lower else "▄", lower, upper, False) for upper, lower in zip(*pair, strict=True)]
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]


def mist(look: Look) -> Colour:
    return blend(look.shore, look.shade, 0.12)


def ice_colour(look: Look, ground: Ground, x: float = 0.5, y: float = 0.5) -> Colour:
    """At a point of the cell, measured from 0 to 1: chequered, and warmer towards a gazebo."""
    colour = blend(look.ice, look.snow, (0.045 if look.dark else 0.13) * (ground.variety & 1))
    if ground.light is None:
        return colour
    distance = math.hypot(ground.light[0] + 0.6 - y, ground.light[1] + 0.5 - x)
    glow = max(0.0, 1 - distance / (LIGHT_REACH + 0.4)) ** 2
    return blend(colour, _LAMP, round(glow * 20) / 24)


@lru_cache(maxsize=2048)
def _ground(look: Look, width: int, height: int, ground: Ground) -> Pixels:
    if ground.tile not in TILE_NAMES:
        return [[mist(look)] * width for _ in range(height)]
    chance = random.Random(ground.variety)
    pixels = [
        [ice_colour(look, ground, (x + 0.5) / width, (y + 0.5) / height) for x in range(width)] for y in range(height)
    ]
    if ground.tile == GAZEBO:
        for (x, y), colour in sprites.fitted(sprites.GAZEBO, width, height).items():
            pixels[y][x] = colour
    elif ground.tile == HOLE:
        for y, row in enumerate(pixels):
            for x in range(width):
                reach = math.hypot((x + 0.5) / width - 0.5, (y + 0.5) / height - 0.5)
                if reach < 0.47:
                    row[x] = _WATER if reach < 0.42 or y > height / 2 else blend(row[x], look.snow, 0.5)
    elif ground.tile == CRACK:
        # Thin ice, split by a zigzag that joins up with the cracks on either side.
        pixels = [[blend(colour, look.snow if not look.dark else look.shade, 0.22) for colour in row] for row in pixels]
        places = np.linspace(0, 1, width + 1)
        jags = np.interp(places, (0, 0.2, 0.45, 0.7, 0.85, 1), (0, -1, chance.uniform(0.4, 1), -0.5, 0.6, 0))
        rows = np.round((height - 1) / 2 + jags * min(width, height) / 5).astype(int).tolist()
        for x, ends in enumerate(pairwise(rows)):
            for y in range(min(ends), max(ends) + 1):
                pixels[y][x] = _WATER
    elif width >= 6 and chance.random() < 0.3:
        x, y = chance.randrange(width - 2), chance.randrange(2, height)
        for along in range(chance.choice((2, 3))):
            pixels[y - along][x + along] = blend(pixels[y - along][x + along], look.snow, 0.1 if look.dark else 0.35)
    return pixels


def _draw_chevron(look: Look, pixels: Pixels, direction: int) -> None:
    down, right = OFFSETS[direction]
    x, y = len(pixels[0]) // 2, len(pixels) // 2
    colour = look.warm if look.dark else blend(look.warm, sprites.PAINTS["L"], 0.5)
    reach = 1 + (len(pixels) >= 12)
    for across in range(-reach, reach + 1):
        for back in range(abs(across) - reach + 1, abs(across) + 1):
            pixels[y - back * down + across * right][x - back * right + across * down] = colour


def _draw_trail(look: Look, pixels: Pixels, marks: Marks) -> None:
    width, height = len(pixels[0]), len(pixels)
    strength = (0.5 if look.dark else 0.9) * (1 - marks.age / TRAIL_AGES)
    cut = set()
    for direction, (down, right) in enumerate(OFFSETS):
        x, y = width // 2, height * 3 // 4
        while marks.trail >> direction & 1 and 0 <= x < width and 0 <= y < height:
            cut.add((x, y))
            x, y = x + right, y + down
    for x, y in cut:
        pixels[y][x] = blend(pixels[y][x], look.snow, strength)


@lru_cache(maxsize=16)
def shore(look: Look, width: int, height: int, lake: tuple[int, int, int, int]) -> list[list[Glyph]]:
    """Pines in the snow, all round the `lake` (left, top, width and height, in characters)."""
    pixels = [[look.shore] * width for _ in range(2 * height)]
    chance = random.Random(0)
    left, top, right, bottom = lake[0], 2 * lake[1], lake[0] + lake[2], 2 * (lake[1] + lake[3])
    for row in range(0, 2 * height, 9):
        for column in range(0, width, 8):
            x, y, tall = column + chance.randrange(2, 6), row + chance.randrange(3), chance.choice((4, 6))
            clear = x + 4 < left or x - 3 > right or y + tall + 1 < top or y > bottom
            if not clear or chance.random() < 0.35 or x + 3 > width or y + tall >= 2 * height:
                continue
            for down in range(tall):
                for across in range(-(down // 2), down // 2 + 1):
                    snowy = down % 2 == 0 and across == -(down // 2)
                    pixels[y + down][x + across] = blend(look.pine, look.shade, 0.4 * snowy)
            pixels[y + tall][x] = blend(look.shore, sprites.PAINTS["p"], 0.7)
    return to_glyphs(pixels)
