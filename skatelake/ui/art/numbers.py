"""One cell of the side panel: its arrow and its numbers on the heat map."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from skatelake.lake.tiles import CRACK, DOWN, GAZEBO, HILL, HOLE, LEFT, RIGHT, UP
from skatelake.ui.art.cell import Block, Size
from skatelake.ui.art.sprites import PAINTS
from skatelake.ui.look import Look, blend, style

Reading = tuple[int, str, tuple[str, ...], int]
"""The heat level; the arrow; a number for the cell or four for its actions; and the best actions, as bits."""


class Note(NamedTuple):
    badge: str = " "
    flash: int | None = None
    """The action whose value has just changed."""
    inspected: bool = False
    odd: bool = False
    """Where numbers touch, every other cell is set off."""


def shows_four(size: Size) -> bool:
    return size.width >= 8 and size.height >= 3


def number_width(size: Size, four: bool) -> int:
    """The characters that a number may take; 0 where there is no room for one."""
    if four:
        return (size.width - 2) // 2
    if size.height == 1:
        return size.width - 1 if size.width >= 4 else 0
    return min(5, max(3, size.width - 1 - _gutter(size)))


def _gutter(size: Size) -> bool:
    return size.width >= 6 and size.height >= 3


def _framed(look: Look, size: Size, lines: list[list[Segment]], blank: Segment) -> Block:
    """`lines` in the middle of the cell, which is set off from the next by a gutter if it is large."""
    gutter = _gutter(size)
    rule = gutter and size.height > max(3, len(lines))
    spare = size.height - rule - len(lines)
    above = (spare + rule) // 2
    lines = [[blank]] * above + lines + [[blank]] * (spare - above)
    if rule:
        paper = blank.style.background_style if blank.style else None
        lines.append([Segment(("▄" if look.painted else " ") * len(blank.text), style(look.paper, look.paper) + paper)])
    return tuple((*line, look.ink(" ")) if gutter else tuple(line) for line in lines)


@lru_cache(maxsize=8192)
def value_cell(look: Look, size: Size, reading: Reading, note: Note) -> Block:
    level, arrow, numbers, best = reading
    paper, ink = look.heat(level)
    if note.odd and look.painted:
        paper = blend(paper, look.paper, 0.16)
    width = size.width - _gutter(size)
    strong = style(ink, paper, True, reverse=note.inspected and size.width < 4)
    soft = style(blend(paper, ink, 0.72) if look.painted else look.dim, paper)
    flash = style(look.text, look.paper, bold=True, reverse=True)
    blank = Segment(" " * width, soft)
    badge = note.badge
    left, right = "[]" if note.inspected else "  "

    if len(numbers) == 4:
        side = (width - 1) // 2

        def number(action: int, align: str) -> Segment:
            chosen = best >> action & 1 and best != 15
            return Segment(
                f"{numbers[action]:{align}{side}}",
                flash if action == note.flash else strong if chosen else soft,
            )

        def alone(action: int, corners: str) -> list[Segment]:
            before = (width - side) // 2
            return [
                Segment(corners[0].ljust(before), strong),
                number(action, "^"),
                Segment(corners[1].rjust(width - side - before), strong),
            ]

        top, bottom = ("┌┐", "└┘") if note.inspected else ("  ", "  ")
        middle = [number(LEFT, ">"), Segment(arrow.center(width - 2 * side), strong), number(RIGHT, "<")]
        return _framed(look, size, [alone(UP, top[0] + (badge.strip() or top[1])), middle, alone(DOWN, bottom)], blank)

    text = numbers[0] if numbers else ""
    if width == 3 and text == "1.0":  # side by side, these would run together
        text = "1"
    shown = flash if note.flash is not None else style(ink, paper, note.odd) if arrow != "·" else soft
    if size.height == 1:
        if not text:
            return ((Segment(f"{arrow}{badge}"[:width].ljust(width), flash if note.flash is not None else strong),),)
        lead = style(ink, paper, True, reverse=note.inspected)
        return ((Segment(arrow, lead), Segment((text if badge == " " else badge).ljust(width - 1), shown)),)
    head = f"{left}{arrow}{badge.strip() or right}".center(width - 1 + width % 2).ljust(width)
    foot = text.center(width - 1 + width % 2).ljust(width)
    return _framed(
        look,
        size,
        [[Segment(head, strong if arrow != "·" or note.inspected else soft)], [Segment(foot, shown)]],
        blank,
    )


@lru_cache(maxsize=256)
def tile_cell(look: Look, size: Size, tile: str, inspected: bool) -> Block:
    """A cell that cannot be stood on."""
    width = size.width - _gutter(size)
    if look.painted:
        slate = blend(look.paper, look.frame, 0.55)
        colours = {HILL: (blend(slate, look.dim, 0.6), slate), GAZEBO: (PAINTS["d"], PAINTS["l"])}
        ink, paper = colours.get(tile, (look.cool, look.paper))
    else:
        ink, paper = {GAZEBO: look.warm, HILL: look.dim}.get(tile, look.cool), look.paper
    plain = style(ink, paper, tile != HILL, reverse=inspected and width < 3)
    label = {HILL: ("/\\" if look.painted else "#" * width), GAZEBO: "G", HOLE: "O", CRACK: "C"}[tile]
    label = f"[{label[: width - 2]}]" if inspected and width >= 3 else label[:width]
    blank = Segment(("#" if tile == HILL and not look.painted else " ") * width, plain)
    return _framed(look, size, [[Segment(label.center(width - 1 + width % 2).ljust(width), plain)]], blank)
