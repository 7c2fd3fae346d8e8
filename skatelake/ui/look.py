"""Colours: a winter night, a winter day, and plain versions for terminals with 16 colours or none."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rich.color import Color as RichColour
from rich.segment import Segment
from rich.style import Style
from textual.theme import Theme

Colour = tuple[int, int, int]
Line = list[Segment]

HEAT_LEVELS = 48


@dataclass(frozen=True, eq=False)
class Look:
    dark: bool
    paper: Colour
    text: Colour
    dim: Colour
    frame: Colour
    warm: Colour
    cool: Colour
    alarm: Colour
    good: Colour
    violet: Colour
    ice: Colour
    snow: Colour
    shade: Colour
    rock: Colour
    shore: Colour
    pine: Colour
    ramp: tuple[Colour, ...]
    painted: bool = True
    """Whether there are colours enough for pictures; if not, tiles are drawn with characters."""
    ascii: bool = False

    def ink(self, text: str, colour: Colour | None = None, bold: bool = False, on: Colour | None = None) -> Segment:
        return Segment(text, style(colour or self.text, on or self.paper, bold))

    def reverse(self, text: str, colour: Colour) -> Segment:
        """Stands out even with no colours at all."""
        return Segment(text, style(colour, self.paper, bold=True, reverse=True))

    def heat(self, level: int) -> tuple[Colour, Colour]:
        """The paper and the ink for a level of the heat map."""
        return _heat(self, level)

    @property
    def theme(self) -> Theme:
        def code(colour: Colour) -> str:
            return "#{:02x}{:02x}{:02x}".format(*colour)

        return Theme(
            name="winter-night" if self.dark else "winter-day",
            dark=self.dark,
            primary=code(self.cool),
            accent=code(self.warm),
            warning=code(self.warm),
            error=code(self.alarm),
            success=code(self.good),
            foreground=code(self.text),
            background=code(self.paper),
            surface=code(self.paper),
            panel=code(blend(self.paper, self.frame, 0.5)),
        )


@lru_cache(maxsize=1 << 14)
def style(ink: Colour, paper: Colour, bold: bool = False, reverse: bool = False) -> Style:
    colours = [RichColour.from_rgb(*colour) for colour in (ink, paper)]
    return Style(color=colours[0], bgcolor=colours[1], bold=bold or None, reverse=reverse or None)


def blend(under: Colour, over: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


@lru_cache(maxsize=512)
def _heat(look: Look, level: int) -> tuple[Colour, Colour]:
    place = level / HEAT_LEVELS * (len(look.ramp) - 1)
    if not look.painted:
        return look.paper, look.ramp[round(place)]
    below = min(int(place), len(look.ramp) - 2)
    paper = blend(look.ramp[below], look.ramp[below + 1], place - below)
    bright = 0.3 * paper[0] + 0.59 * paper[1] + 0.11 * paper[2] > 132
    return paper, (24, 20, 36) if bright else (250, 250, 255)


NIGHT = Look(
    dark=True,
    paper=(10, 16, 30),
    text=(222, 232, 245),
    dim=(136, 153, 182),
    frame=(56, 75, 110),
    warm=(255, 200, 96),
    cool=(112, 200, 244),
    alarm=(255, 132, 116),
    good=(134, 222, 164),
    violet=(196, 160, 255),
    ice=(34, 78, 128),
    snow=(242, 248, 255),
    shade=(164, 186, 224),
    rock=(84, 96, 136),
    shore=(22, 33, 56),
    pine=(24, 78, 78),
    ramp=(
        (22, 34, 62),
        (34, 56, 116),
        (70, 64, 148),
        (128, 68, 144),
        (190, 82, 116),
        (240, 140, 84),
        (253, 204, 104),
    ),
)
DAY = Look(
    dark=False,
    paper=(250, 252, 255),
    text=(24, 36, 60),
    dim=(88, 104, 132),
    frame=(168, 184, 208),
    warm=(168, 84, 0),
    cool=(16, 100, 176),
    alarm=(190, 36, 36),
    good=(16, 120, 64),
    violet=(116, 64, 190),
    ice=(150, 202, 236),
    snow=(255, 255, 255),
    shade=(198, 210, 234),
    rock=(108, 120, 156),
    shore=(232, 239, 248),
    pine=(72, 138, 120),
    ramp=(
        (234, 241, 250),
        (200, 222, 246),
        (196, 204, 244),
        (220, 194, 234),
        (246, 188, 196),
        (254, 190, 140),
        (255, 212, 96),
    ),
)


@lru_cache
def look_for(dark: bool, colours: int, ascii_only: bool) -> Look:
    """For a terminal with this many `colours`."""
    look = NIGHT if dark else DAY
    if colours <= 16:
        look = _plain(dark)
    if colours <= 2:
        ink = look.text
        look = replace(look, warm=ink, cool=ink, alarm=ink, good=ink, violet=ink, ramp=(look.dim, ink, ink, ink))
    if ascii_only:
        look = replace(look, ascii=True, painted=False, ramp=(look.dim, look.cool, look.violet, look.warm))
    return look


def _plain(dark: bool) -> Look:
    """Colours that are among the standard 16, so that none turns into its own background."""
    on, off, white, grey = (255, 85, (255, 255, 255), (170, 170, 170)) if dark else (170, 0, (0, 0, 0), (85, 85, 85))
    paper = (0, 0, 0) if dark else (255, 255, 255)
    cool, warm = ((off, on, on), (on, on, off)) if dark else ((0, 0, on), (on, 85, 0))
    violet = (on, off, on)
    return replace(
        NIGHT if dark else DAY,
        painted=False,
        paper=paper,
        text=white,
        dim=grey,
        frame=grey,
        warm=warm,
        cool=cool,
        alarm=(on, off, off),
        good=(off, on, off),
        violet=violet,
        ramp=(grey, cool, violet, warm),
    )
