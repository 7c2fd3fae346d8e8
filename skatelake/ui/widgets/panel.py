"""The base of every drawn widget: lines of segments, of which only the changed parts are repainted."""

from itertools import takewhile
from typing import TYPE_CHECKING, cast

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from skatelake.ui.look import Line, Look, style

if TYPE_CHECKING:
    from skatelake.ui.app import SkateLakeApp


class Panel(Widget):
    """It draws its own frame, because a changed `border_title` would repaint the whole widget.

    Text goes in as segments, so nothing a user wrote is ever read as markup.
    """

    ALLOW_SELECT = False
    framed = False
    heading = ""
    footing = ""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawn_size = Size(-1, -1)
        self._lines: list[Line] = []
        self._strips: list[Strip] = []

    @property
    def look(self) -> Look:
        return cast("SkateLakeApp", self.app).look

    def draw(self, width: int, height: int) -> list[Line]:
        """The lines inside the frame. Short ones are padded and long ones cut."""
        raise NotImplementedError

    def redraw(self) -> None:
        if self.size != self._drawn_size:
            self.refresh()
            return
        changed = []
        lines = self._all_lines()
        for y, (old, new) in enumerate(zip(self._lines, lines, strict=True)):
            if old != new:
                self._strips[y] = Strip(new, self.size.width)
                left, right = _shared_width(old, new), _shared_width(old[::-1], new[::-1])
                changed.append(Region(left, y, max(1, self.size.width - left - right), 1))
        self._lines = lines
        if changed:
            self.refresh(*changed)

    def reframe(self, framed: bool) -> None:
        self.framed = framed
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Here rather than on resize, which comes after the first paint.
        if self.size != self._drawn_size:
            self._drawn_size, self._lines = self.size, self._all_lines()
            self._strips = [Strip(line) for line in self._lines]
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        # In the middle of a resize, Textual can ask for a line of the old size.
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, self.rich_style)

    def _all_lines(self) -> list[Line]:
        (width, height), look = self.size, self.look
        inset = 2 * self.framed
        fits = width > inset and height > inset
        if not fits:
            return [[look.ink(" " * width)]] * height
        lines = self.draw(width - inset, height - inset)[: height - inset]
        blank = style(look.text, look.paper)
        lines += [[]] * (height - len(lines) - inset)
        lines = [_fitted(line, width - inset, blank) for line in lines]
        if self.framed:
            side = look.ink("│", look.frame)
            lines = [
                self._edge("╭╮", self.heading),
                *([side, *line, side] for line in lines),
                self._edge("╰╯", self.footing),
            ]
        return lines

    def _edge(self, corners: str, label: str) -> Line:
        look, room = self.look, self.size.width - 2
        label = f" {shorten(label, room - 3)} " if label and room > 4 else ""
        name, _, rest = label.partition(" · ") if corners == "╭╮" else ("", "", label)
        return [
            look.ink(f"{corners[0]}─", look.frame),
            look.ink(name, bold=True),
            look.ink(f" · {rest}" if name and rest else rest, look.dim),
            look.ink("─" * (room - 1 - cell_len(label)) + corners[1], look.frame),
        ]


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def _fitted(line: Line, width: int, blank: Style) -> Line:
    # Measuring the line as one string is several times quicker than segment by segment.
    short = width - cell_len("".join([segment.text for segment in line]))
    return Segment.adjust_line_length(line, width) if short < 0 else [*line, Segment(" " * short, blank)]


def _shared_width(old: Line, new: Line) -> int:
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))
    return cell_len("".join([segment.text for segment, _ in shared]))
