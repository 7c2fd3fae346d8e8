"""From a grid as people write it to layouts."""

import re
from typing import NamedTuple

from skatelake.errors import InputError
from skatelake.files.grid_lines import written_blocks
from skatelake.files.grid_lists import has_list, listed_blocks
from skatelake.files.grid_rows import LEGEND, TILES, check_tiles, check_widths
from skatelake.lake.lake import check_layout_count, check_size
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import HOLE


class Grids(NamedTuple):
    layouts: list[Layout]
    title: str | None
    has_h: bool


def read_grids(text: str, holes: bool = False) -> Grids:
    """The layouts in `text`. With `holes`, H is a hole as in Gymnasium."""
    text = re.sub(r"\r\n?", "\n", text).rstrip()
    blocks, title = (listed_blocks(text), None) if has_list(text) else written_blocks(text)
    if not blocks:
        raise InputError(f"There is no grid of tiles here. {LEGEND}")
    check_layout_count(len(blocks))
    for block in blocks:
        check_size(len(block), max(len(row.tiles) for row in block))
        for row in block:
            check_tiles(row)
        check_widths(block)
    grids = [["".join(row.tiles) for row in block] for block in blocks]
    meaning = str.maketrans(TILES | dict.fromkeys("Hh", HOLE) if holes else TILES)
    layouts = [Layout.of(row.translate(meaning) for row in grid) for grid in grids]
    return Grids(layouts, title, any("H" in row.upper() for grid in grids for row in grid))
