"""The last pass over every line before it is drawn."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from skatelake.words import to_ascii


class FillStyles(LineFilter):
    """Textual's NO_COLOR filter crashes on a segment that has no style."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment if segment.style is not None else Segment(segment.text, Style()) for segment in segments]


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(to_ascii(letter) * cell_len(letter) for letter in segment.text), segment.style)
            for segment in segments
        ]
