"""The lake in characters: for small cells, few colours and ASCII."""

from skatelake.lake.tiles import CRACK, GAZEBO, HILL, HOLE, ICE, START, TILE_NAMES, UP
from skatelake.ui.art import painted
from skatelake.ui.art.cell import TRAIL_AGES, Glyph, Ground, Marks, Size
from skatelake.ui.art.sprites import PAINTS
from skatelake.ui.look import Colour, Look, blend

# Largest first.
_SKATER = ((" _o_ ", "/ | \\", "_/ \\_"), ("\\@/", "/ \\"), ("@",))
_DRAWINGS = {
    GAZEBO: (("  /\\  ", "/^^^^\\", "| GG |"), ("/^^\\", "|GG|"), ("G",)),
    HOLE: ((".--.", "|OO|", "'--'"), ("/OO\\", "\\OO/"), ("()",), ("O",)),
}


def glyphs(look: Look, size: Size, ground: Ground, marks: Marks) -> list[list[Glyph]]:
    ink, paper = _colours(look, ground)
    rows = _drawing(size, ground, look)
    if marks.faded:
        ink, paper = (blend(c, painted.mist(look), 0.65) for c in (ink, paper)) if look.painted else (look.dim, paper)
        rows = [row.lower().replace("#", ":") for row in rows]
    elif marks.trail and ground.tile == ICE:
        rows = _centred((("•" if marks.age < TRAIL_AGES // 2 else "·"),), size)
        ink = blend(paper, look.text, 1 - 0.7 * marks.age / TRAIL_AGES) if look.painted else look.cool
    if marks.skater is not None:
        rows = _centred(_largest(_SKATER, size), size)
        ink, paper = (PAINTS["W"], PAINTS["R"]) if look.painted else (look.alarm, paper)
    bold = not marks.faded and (marks.skater is not None or ground.tile == GAZEBO)
    return [[(letter, ink, paper, bold) for letter in row] for row in rows]


def _colours(look: Look, ground: Ground) -> tuple[Colour, Colour]:
    if not look.painted:
        inks = {HILL: look.text, GAZEBO: look.warm, HOLE: look.cool, CRACK: look.violet}
        return inks.get(ground.tile, look.dim), look.paper
    if ground.tile not in TILE_NAMES:
        return look.dim, painted.mist(look)
    ice = painted.ice_colour(look, ground)
    own = {
        GAZEBO: (PAINTS["d"], PAINTS["Y"]),
        HOLE: (look.shade, PAINTS["d"]),
        CRACK: (PAINTS["d"], ice),
    }
    return own.get(ground.tile, (look.text, ice))


def _drawing(size: Size, ground: Ground, look: Look) -> list[str]:
    width, height = size
    if ground.tile in _DRAWINGS:
        return _centred(_largest(_DRAWINGS[ground.tile], size), size)
    if ground.tile == HILL:
        peaks = ("/\\" * width)[:width]
        return [peaks if row == 0 and height > 1 and not ground.hills[UP] else "#" * width for row in range(height)]
    if ground.tile == CRACK:
        return _centred(("~" * width,), size)
    if ground.tile == ICE:
        return _centred((" " if look.painted else "·",), size)
    return _centred((START if ground.tile == START else " ",), size)


def _largest(drawings: tuple[tuple[str, ...], ...], size: Size) -> tuple[str, ...]:
    return next(rows for rows in drawings if len(rows) <= size.height and len(rows[0]) <= size.width)


def _centred(rows: tuple[str, ...], size: Size) -> list[str]:
    above = (size.height - len(rows) + 1) // 2
    return [f"{row:^{size.width}}" for row in ("",) * above + rows + ("",) * (size.height - above - len(rows))]
