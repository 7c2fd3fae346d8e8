"""The skater and the gazebo, in pixels at several sizes. Each character cell holds two pixels, one above the other."""

from functools import lru_cache

from skatelake.ui.look import Colour

PAINTS: dict[str, Colour] = {
    "R": (232, 58, 66),  # hat and coat
    "r": (176, 36, 56),
    "f": (255, 208, 168),  # face and hands
    "Y": (255, 214, 84),  # scarf
    "d": (18, 22, 44),  # legs
    "W": (250, 252, 255),  # snow, bobble and blades
    "T": (150, 52, 48),  # roof
    "p": (104, 58, 40),  # posts
    "L": (255, 168, 56),  # lamplight
    "l": (255, 240, 168),
}

# Facing right.
SKATER = (
    """
    .R.
    .f.
    RRR
    d.d
    """,
    """
    .RR.
    .ff.
    RRRR
    .dd.
    """,
    """
    ..RRW.
    ..ff..
    YYYY..
    ..RRRf
    .dRd..
    W..WW.
    """,
    """
    ..WRR...
    ...RRR..
    ...fff..
    YYYYYY..
    ..rRRRRf
    ..rRR...
    .dd.d...
    WW..WWW.
    """,
    """
    ..W.....
    ...RRR..
    ...Rff..
    Y..fff..
    .YYYYY..
    ..rRRRRf
    .frRRR..
    ...ddd..
    .ddd.d..
    WW..WWWW
    """,
)

GAZEBO = (
    """
    .W.
    TTT
    lll
    LLL
    """,
    """
    .WW.
    TTTT
    pllp
    pLLp
    """,
    """
    ..WW..
    .WTTW.
    TTTTTT
    pLllLp
    pLllLp
    pppppp
    """,
    """
    ...WW...
    ..WWWW..
    .WTTTTW.
    TTTTTTTT
    .pLllLp.
    .pLllLp.
    .pLLLLp.
    pppppppp
    """,
    """
    ...ll...
    ...WW...
    ..WWWW..
    .WWTTWW.
    TTTTTTTT
    .pLllLp.
    .pllllp.
    .pLllLp.
    .pLLLLp.
    pppppppp
    """,
)

# The skater inside, seen against the lamplight, at the same sizes.
GUEST = (
    "... ... .f. .R.",
    ".... .... .ff. .RR.",
    "...... ...... ...... ..ff.. ..RR.. ......",
    "........ ........ ........ ........ ...ff... ...RR... ...RR... ........",
    "........ ........ ........ ........ ........ ...RR... ...ff... ...RR... ...RR... ........",
)


@lru_cache
def fitted(sprites: tuple[str, ...], width: int, height: int, mirrored: bool = False) -> dict[tuple[int, int], Colour]:
    """The largest of `sprites`, doubled if there is room, standing in the middle of a cell: colours by (x, y)."""
    drawings = [(rows, scale) for rows in map(str.split, sprites) for scale in (1, 2) if scale == 1 or len(rows) > 4]
    fits = [(rows, scale) for rows, scale in drawings if len(rows[0]) * scale <= width and len(rows) * scale <= height]
    # A doubled small drawing is coarser than a large one, so it has to be much larger to be chosen.
    rows, scale = max(
        fits, key=lambda fit: len(fit[0]) * len(fit[0][0]) * fit[1] ** 1.6, default=(sprites[0].split(), 1)
    )
    left, top = (width - len(rows[0]) * scale) // 2, (height - len(rows) * scale + 1) // 2
    pixels = {}
    for y in range(len(rows) * scale):
        for x in range(len(rows[0]) * scale):
            paint = rows[y // scale][-1 - x // scale if mirrored else x // scale]
            if paint != "." and 0 <= left + x < width:
                pixels[left + x, top + y] = PAINTS[paint]
    return pixels
