"""Rows of would-be tiles, and the checks that they are tiles."""

from typing import NamedTuple

from skatelake.errors import InputError
from skatelake.lake.lake import MAX_LAYOUTS, MAX_SIDE
from skatelake.lake.tiles import HILL, ICE, TILE_NAMES
from skatelake.words import count, quote

TILES = {letter: tile for tile in TILE_NAMES for letter in (tile, tile.lower())} | {"#": HILL, ".": ICE}
LEGEND = "The tiles are S start, F or . ice, H or # hill, G gazebo, O hole and C crack."
# What other tools use for walls or floor, though not all for the same.
FOREIGN = set("0123456789XxWw*+-=|_@█")
SEPARATORS = " \t\xa0,;|\"'“”‘’"
MAX_LINE = 16 * MAX_SIDE


class Row(NamedTuple):
    """Would-be tiles, each with its line and column."""

    tiles: list[str]
    places: list[tuple[int, int]]

    @classmethod
    def of(cls, text: str, line: int, offset: int = 0) -> "Row":
        kept = [at for at, letter in enumerate(text) if letter not in SEPARATORS]
        return cls([text[at] for at in kept], [(line, offset + at + 1) for at in kept])

    @property
    def line(self) -> int:
        return self.places[0][0]


def too_large() -> InputError:
    return InputError(f"The map is past the limit of {MAX_SIDE}x{MAX_SIDE} cells and {MAX_LAYOUTS} layouts.")


def is_whole(text: str) -> bool:
    """Whether `text` has both a start and a gazebo."""
    return {"S", "G"} <= set(text.upper())


def check_tiles(row: Row, hint: str = "") -> None:
    if not TILES.keys() >= set(row.tiles):
        tile, (line, column) = next(pair for pair in zip(*row, strict=True) if pair[0] not in TILES)
        cause = "ambiguous: it means different things in different tools" if tile in FOREIGN else "not a tile"
        raise InputError(f"Line {line}, column {column}: {quote(tile)} is {cause}. {LEGEND}{hint}")


def check_widths(block: list[Row]) -> None:
    widths = [len(row.tiles) for row in block]
    usual = max(widths, key=widths.count)
    for row in block:
        if len(row.tiles) != usual:
            line, column = row.places[min(len(row.tiles) - 1, usual)]
            found = count(len(row.tiles), "tile")
            raise InputError(f"Line {line}, column {column}: this row has {found} but the others have {usual}.")
