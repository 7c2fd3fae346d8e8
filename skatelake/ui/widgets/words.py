"""Widgets that are only words: the status line, and a message that wraps."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Size

from skatelake.ui.look import Line
from skatelake.ui.widgets.panel import Panel, shorten


class StatusLine(Panel):
    """A title, facts (as many as fit, in order) and a state at the right."""

    _parts: tuple[str, list[str], str] = ("", [], "")

    def show(self, title: str, facts: list[str], state: str = "") -> None:
        self._parts = title, facts, state
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        (title, facts, state), look = self._parts, self.look
        gap = "   " if width >= 100 else "  "
        state = f" {state} " if state else ""
        room = width - cell_len(state) - 2
        told = ""
        for number, fact in enumerate(facts):
            if cell_len(told + gap + fact) + min(cell_len(title), 14 if number < 3 else 32) <= room:
                told += gap + fact
        line = [look.ink(" " + shorten(title, room - cell_len(told)), look.warm, bold=True), look.ink(told)]
        return [
            [
                *line,
                look.ink(" " * (width - Segment.get_line_length(line) - cell_len(state))),
                look.reverse(state, look.cool),
            ]
        ]


class Remark(Panel):
    """`tone` names a colour of the look. Words in `backticks` are keys, and stand out."""

    def __init__(self, text: str = "", tone: str = "text", id: str | None = None) -> None:
        super().__init__(id)
        self._said = text, tone

    def say(self, text: str, tone: str = "text") -> None:
        if (text, tone) != self._said:
            before, self._said = len(self._wrapped(self.size.width)), (text, tone)
            after = len(self._wrapped(self.size.width))
            if after != before and max(after, before) > 2:
                self.refresh(layout=True)
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(2, len(self._wrapped(width)))

    def draw(self, width: int, height: int) -> list[Line]:
        look, lines = self.look, self._wrapped(width)
        colour, key = getattr(look, self._said[1]), False
        drawn = []
        for line in lines:
            drawn.append([look.ink(" ")])
            for at, part in enumerate(line.split("`")):
                key ^= at > 0
                drawn[-1].append(look.ink(part, look.warm if key else colour, bold=key))
        return drawn

    def _wrapped(self, width: int) -> list[str]:
        lines = []
        for paragraph in self._said[0].split("\n"):
            lines.append("")
            for word in paragraph.split(" "):
                if lines[-1] and cell_len(f"{lines[-1]} {word}".replace("`", "")) > width - 2:
                    lines.append("")
                lines[-1] += " " * bool(lines[-1]) + word
        return lines
