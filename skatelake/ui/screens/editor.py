"""Drawing a lake."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from skatelake.errors import InputError
from skatelake.files import catalog, disk
from skatelake.files.map_file import write_map
from skatelake.game.sketch import Sketch
from skatelake.lake.tiles import ACTION_NAMES, GAZEBO, HILL, OFFSETS, START, TILE_NAMES
from skatelake.ui.screens.base import Mode, arrow_keys, key
from skatelake.ui.screens.prompts import FilePrompt, Prompt
from skatelake.ui.widgets.board import Board
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.lake_view import LakeView, Picture
from skatelake.ui.widgets.words import Remark, StatusLine
from skatelake.words import printable

_GUIDE = (
    "Paint with " + ", ".join(f"`{tile.lower()}` {name}" for tile, name in TILE_NAMES.items()) + ". "
    "`space` or a mouse drag repeats the last; `shift`+`arrows` resize."
)


class EditorScreen(Mode):
    ABOUT = "Drag with the mouse to paint. When the hill moves, the lake goes to its next layout."
    BINDINGS = [
        key("w,ctrl+s", "save", "Save", "Save the lake", "w"),
        key("enter", "learn", "Learn", "Watch the agent learn it", "enter"),
        key("u,ctrl+z", "change('undo')", "Undo", "Undo", "u"),
        key("a", "change('add_layout')", "Add", "Add a copy of this layout"),
        key("escape", "back", "Back", "Leave the editor", "esc"),
        key("tab", "next_layout", "Layout", "Show the next layout", "tab"),
        key("y,ctrl+y", "change('redo')", "Redo", "Redo", "y"),
        key("x", "change('remove_layout')", "Remove", "Remove this layout"),
        key("n", "change('clear')", "Clear", "Clear the lake"),
        *arrow_keys("", "Move; with shift, resize", footer=False),
        *(Binding(f"shift+{name}", f"resize({action})", show=False) for action, name in enumerate(ACTION_NAMES)),
        key("z", "ask_size", "Size", "Type a size, such as 12x20"),
        key("space", "paint", "", "Paint with the last tile", footer=False),
        *(
            key(tile.lower(), f"paint('{tile}')", "", f"Paint {name}", footer=False)
            for tile, name in TILE_NAMES.items()
        ),
    ]

    def __init__(self, sketch: Sketch) -> None:
        super().__init__()
        self.sketch = sketch
        self._cursor, self._brush = (sketch.layout.shape[0] // 2, sketch.layout.columns // 2), HILL
        self._stroke = False

    @property
    def _cell(self) -> int:
        return self._cursor[0] * self.sketch.layout.columns + self._cursor[1]

    def compose(self) -> ComposeResult:
        yield from (StatusLine(), LakeView(), Remark(), KeyBar())

    def on_mount(self) -> None:
        self._show()

    def _show(self, remark: str = _GUIDE, tone: str = "text", follow: bool = True) -> None:
        sketch, layout = self.sketch, self.sketch.layout
        rows, columns = layout.shape
        self._cursor = min(self._cursor[0], rows - 1), min(self._cursor[1], columns - 1)
        picture = Picture(layout).way(
            layout.way(layout.start) if START in layout.tiles and GAZEBO in layout.tiles else []
        )
        view = self.query_one(LakeView)
        view.heading = f"Layout {sketch.page.shown + 1} of {len(sketch.page.layouts)} · {sketch.status}"
        view.show(picture.mark(self._cell, cursor=True), self._cell if follow else None)
        facts = [f"{rows}x{columns}", f"brush: {TILE_NAMES[self._brush]}", f"at {layout.place(self._cell)}"]
        self.query_one(StatusLine).show(sketch.base.title, facts, "not saved" if sketch.changed else "drawing")
        self.query_one(Remark).say(remark, tone)

    def _attempt(self, change: Callable[[], object]) -> None:
        try:
            change()
            self._show()
        except InputError as error:
            self._show(str(error), "alarm")

    def action_arrow(self, action: int) -> None:
        self._cursor = divmod(self.sketch.layout.beside(self._cell, action), self.sketch.layout.columns)
        self._show()

    def action_paint(self, tile: str = "") -> None:
        self._brush = tile or self._brush
        self._attempt(lambda: self.sketch.paint([self._cell], self._brush))

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if not event.held or event.shape != self.sketch.layout.shape:
            return
        columns = self.sketch.layout.columns
        end = divmod(event.cell, columns)
        start = end if event.pressed else self._cursor
        # The mouse reports only some of the cells that a quick drag crosses.
        steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
        line = [
            [round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True)] for step in range(steps + 1)
        ]
        self._stroke &= not event.pressed
        self._stroke |= self.sketch.paint([row * columns + column for row, column in line], self._brush, self._stroke)
        self._cursor = end
        self._show(follow=False)

    def action_resize(self, action: int) -> None:
        (rows, columns), (down, right) = self.sketch.layout.shape, OFFSETS[action]
        self._attempt(lambda: self.sketch.resize(rows + down, columns + right))

    def action_ask_size(self) -> None:
        def resize(typed: str) -> bool:
            self.sketch.resize(*catalog.parse_size(typed))
            return True

        size = "x".join(map(str, self.sketch.layout.shape))
        self.app.push_screen(Prompt("The lake's size, as rows x columns:", size, resize), lambda _: self._show())

    def action_change(self, name: str) -> None:
        self._attempt(getattr(self.sketch, name))

    def action_next_layout(self) -> None:
        self._attempt(lambda: self.sketch.show_next(1))

    def action_save(self) -> None:
        def resolve(typed: str) -> Path:
            disk.check_writable(path := catalog.path_for(typed))
            return path

        def write(path: Path | None) -> None:
            if path is None:
                return
            lake = self.sketch.lake()
            lake = lake if path == self.sketch.path else replace(lake, title=printable(path.stem))
            try:
                write_map(lake, path)
            except InputError as error:
                self._show(str(error), "alarm")
                return
            self.sketch.base, self.sketch.path = lake, path
            self._show(f"Saved in {printable(str(path))}. `enter` watches the agent learn it.", "good")

        def ask() -> None:
            self.sketch.lake()
            path = self.sketch.path
            name = (
                "my-lake"
                if path is None
                else path.stem
                if path.parent == catalog.lakes_folder()
                else str(path.with_suffix(".toml"))
            )
            self.app.push_screen(
                FilePrompt("Save the lake. Give it a name, or a path ending in .toml:", name, resolve), write
            )

        self._attempt(ask)

    def action_learn(self) -> None:
        """The app keeps the sketch, so nothing is lost: `d` comes back to it."""
        try:
            self.home.open(self.home.run_on(self.sketch.lake()), self.sketch.path, running=True)
        except InputError as error:
            self._show(str(error), "alarm")

    def action_back(self) -> None:
        def discard() -> None:
            self.home.sketch = None
            Mode.action_back(self)

        self.home.unless_drawing_is_lost(discard)
