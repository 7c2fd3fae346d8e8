"""The parts of a report for a person. Users' text goes in as `Text`, so it is never read as markup."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager

import numpy as np
from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from skatelake.lake.lake import Lake
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import CRACK, GAZEBO, HILL, HOLE, START
from skatelake.learning.settings import Settings, Value, describe, flag, show
from skatelake.words import percent, squeeze, to_ascii

_TILES = {
    HILL: ("#", "bright_black"),
    GAZEBO: ("G", "bold yellow"),
    HOLE: ("O", "blue"),
    CRACK: ("C", "magenta"),
}


class Report:
    def __init__(self, ascii_only: bool = False) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)
        self._ascii = ascii_only or not self.console.encoding.startswith("utf")

    def say(self, *parts: RenderableType) -> None:
        for part in parts:
            segments = self.console.render(part)
            self.console.print(
                Segments(Segment(to_ascii(s.text), s.style) if self._ascii else s for s in segments), end=""
            )

    def heading(self, lake: Lake, detail: str = "") -> None:
        rows, columns = lake.shape
        self.say(Text.assemble((lake.title, "bold"), (f"  {rows}x{columns}{detail and '  ' + detail}", "dim")))
        if lake.reading:
            self.say(Text(lake.reading, "dim"))

    def lake(self, layout: Layout, values: np.ndarray, glyphs: list[str], way: list[int]) -> None:
        """Arrows and values where they fit, arrows alone where they do not."""
        room = (self.console.width - 2) // layout.columns
        if not room or layout.shape[0] > 64:
            self.say(Text("  (too large to draw here: --json has every value)", "dim"))
            return
        width, on_way = min(room, 7) if room >= 6 else min(room, 2), set(way)
        text = Text(no_wrap=True)
        for cell, tile in enumerate(layout.tiles):
            if cell % layout.columns == 0:
                text.append("\n  ")
            if tile in _TILES:
                letter, style = _TILES[tile]
                text.append(letter * width if tile == HILL else f"{letter:^{width}}", style)
            else:
                mark = f"{START if tile == START else ' '}{glyphs[cell]}{squeeze(values[cell], width - 3):<{width - 2}}"
                text.append(mark if width >= 6 else f"{glyphs[cell]:<{width}}", "bold cyan" if cell in on_way else "")
        self.say(text, "")

    def figures(self, rows: Mapping[str, str]) -> None:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="dim", no_wrap=True)
        for name, value in rows.items():
            table.add_row(f"  {name}", Text(value))
        self.say(table)


def chance(value: float | None) -> str:
    return "too large to work out" if value is None else percent(value)


def flags(settings: Mapping[str, Value]) -> str:
    return " ".join(f"{flag(name)} {show(value)}" for name, value in settings.items())


def summary(settings: Settings, leave_out: Collection[str] = ()) -> str:
    """The settings that bear on the run."""
    return describe(
        {name: value for name, value in vars(settings).items() if settings.uses(name) and name not in leave_out}
    )


@contextmanager
def progress(what: str) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. Yields the function to tell the share done."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(what, total=1)
        yield lambda share: bar.update(task, completed=share)
