"""The app: which screen is up, and on which lake."""

import asyncio
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from skatelake import api
from skatelake.errors import InputError
from skatelake.files.catalog import Entry
from skatelake.files.saved_run import SUFFIX
from skatelake.game.sketch import Sketch
from skatelake.game.winters import Round
from skatelake.lake.lake import Lake
from skatelake.learning.defaults import new_seed
from skatelake.learning.run import Run
from skatelake.learning.settings import Settings, Value, describe, overlay, show
from skatelake.learning.timeline import Timeline
from skatelake.ui.filters import AsciiOnly, FillStyles
from skatelake.ui.keepsake import Keepsake
from skatelake.ui.look import DAY, NIGHT, Look, look_for
from skatelake.ui.screens.base import Mode, key
from skatelake.ui.screens.play import PlayScreen
from skatelake.ui.screens.prompts import Confirm, confirm
from skatelake.ui.screens.watch import WatchScreen

_DISCARD = "The lake you drew is not saved. Discard it?"


class SkateLakeApp(App[None]):
    """`given` are the settings typed on the command line, and `path` the file that the lake came from."""

    TITLE = "skatelake"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        key("question_mark", "help", "Help", "Show these keys", "?"),
        key("q", "quit", "Quit", "Quit"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+q", "quit", show=False),
        key("ctrl+p", "palette", "Commands", "All commands, and exports", "^p"),
    ]

    def __init__(
        self,
        run: Run,
        given: Mapping[str, Value] | None = None,
        path: Path | None = None,
        opening: str = "watch",
        blind: bool = False,
        ascii_only: bool = False,
        light: bool = False,
    ) -> None:
        super().__init__()
        self.given, self.path = dict(given or {}), path
        self.sketch: Sketch | None = None
        self.keepsake = Keepsake()
        self.watch_screen = WatchScreen(run)
        self._opening, self._blind, self._ascii = opening, blind, ascii_only
        self._own_filters = [FillStyles()] * self.no_color, [AsciiOnly()] * ascii_only
        for look in (NIGHT, DAY):
            self.register_theme(look.theme)
        if light or self.theme == "textual-dark":
            self.theme = (DAY if light else NIGHT).theme.name

    @property
    def look(self) -> Look:
        colours = 2 if self.no_color else 16 if self.console.color_system in ("standard", "windows") else 256
        return look_for(self.current_theme.dark, colours, self._ascii)

    def get_line_filters(self) -> Sequence[LineFilter]:
        first, last = self._own_filters
        return [*first, *super().get_line_filters(), *last]

    def get_default_screen(self) -> Screen[None]:
        return self.watch_screen

    async def run_action(self, *args: Any, **options: Any) -> bool:
        # Keys typed in a burst can reach a screen before it has its widgets.
        while not self.screen.is_mounted:
            await asyncio.sleep(0.001)
        return await super().run_action(*args, **options)

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._repaint())
        if self._opening == "play":
            self.play()
        elif self._opening == "edit":
            self.edit()

    def on_ready(self) -> None:
        self.watch_screen.analyst.start()

    def _repaint(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Mode):
                screen.repaint()

    def in_background(self, work: Callable[[], None]) -> None:
        """On a thread that never delays quitting, as one of Textual's workers would."""
        threading.Thread(target=work, daemon=True).start()

    def welcome(self, run: Run) -> str:
        """The story, in two lines."""
        hill = ", round a hill that moves" * (len(run.lake.layouts) > 1)
        story = [f"A skater crosses the frozen lake to a warm drink{hill}."]
        if run.settings.initial_q > 0:
            story = [f"Values start at an optimistic {show(run.settings.initial_q)}, so the skater tries everything."]
        if run.lake.reading:
            story = [*story[: run.settings.initial_q > 0], run.lake.reading]
        if "initial_q" not in run.lake.settings:
            names = filter(run.settings.uses, ("episodes", "max_steps", "alpha", "decay_rate"))
            story.append(f"Chosen: {describe({name: getattr(run.settings, name) for name in names})}.")
        turns = "An `arrow` or `p` starts your turn; `space` starts the skater's."
        if self.keepsake.label:
            turns = f"`arrows`: you  `space`: the skater  `u`: back to {self.keepsake.label}"
        return f"{' '.join(story)}\n{turns}"

    # Changing the run

    def run_on(self, lake: Lake) -> Run:
        """A run with the map's own settings. Of the command line's, only the seed carries over to another lake."""
        self.given = {name: value for name, value in self.given.items() if name == "seed" and name not in lake.settings}
        return api.start(lake, **self.given)

    def open(self, run: Run, path: Path | None, running: bool = False, challenge: Round | None = None) -> None:
        """Go to the lake, with `run` on it."""
        self._watch(Timeline(run), path, running, challenge)
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def _watch(
        self, timeline: Timeline, path: Path | None, running: bool = False, challenge: Round | None = None
    ) -> None:
        self.keepsake.set_aside(self.watch_screen.timeline, self.path)
        self.path = path
        self.watch_screen.load(timeline, running, challenge)

    def choose(self, entry: Entry | None) -> None:
        """Change lakes, and stay in the same mode."""
        if not (entry and entry.lake):
            return
        try:
            run = self.run_on(entry.lake)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
            return
        for screen in self.screen_stack:
            if isinstance(screen, PlayScreen):
                screen.deal(run.fork())
        self._watch(Timeline(run), entry.path)

    def restart(self, changes: Mapping[str, Value] | None = None) -> None:
        """With other settings, on the same seed; with none, on a new seed unless one was asked for."""
        run = self.watch_screen.run
        length = {name: getattr(run.first_settings, name) for name in ("episodes", "steps")}
        if changes:
            self.given |= {name: value for name, value in changes.items() if name == "seed"}
        elif "seed" not in self.given:
            changes = {"seed": new_seed()}
        settings = run.settings.changed(overlay(length, changes or {}))
        self._watch(Timeline(Run(run.lake, settings, run.first_q)), self.path)

    def action_resume(self) -> None:
        try:
            self._watch(*self.keepsake.take())
        except InputError as error:
            self.notify(str(error), severity="warning", markup=False)

    # Screens

    def play(self, first_move: int | None = None) -> None:
        self.push_screen(PlayScreen(self.watch_screen.run, self._blind and first_move is None, first_move))

    def edit(self) -> None:
        from skatelake.ui.screens.editor import EditorScreen

        run = self.watch_screen.run
        if not (self.sketch and self.sketch.changed):
            own = self.path is not None and self.path.suffix != SUFFIX
            # Settings tuned for a bundled lake would not suit the one drawn over it. Its rules still do.
            rules = {
                name: value
                for name, value in run.settings.rules.items()
                if name != "max_steps" and value != getattr(Settings, name)
            }
            lake = run.lake if own else replace(run.lake, title=Lake.title, about="", settings=rules)
            self.sketch = Sketch(replace(lake, layouts=run.scene.layouts), self.path if own else None)
        self.push_screen(EditorScreen(self.sketch))

    def action_maps(self) -> None:
        from skatelake.ui.screens.maps import MapsDialog

        self.push_screen(MapsDialog(self.watch_screen.run.lake), self.choose)

    def action_help(self) -> None:
        from skatelake.ui.screens.help import HelpDialog

        if isinstance(screen := self.screen, Mode):
            self.push_screen(HelpDialog([(name, words) for words, _, name in screen.listed_keys()], screen.ABOUT))

    def action_palette(self) -> None:
        from skatelake.ui.screens.palette import Palette

        def chosen(action: str | None) -> None:
            if action:
                self.call_later(screen.run_action, action)

        if isinstance(screen := self.screen, Mode):
            self.push_screen(Palette(screen), chosen)

    def action_switch_theme(self) -> None:
        self.theme = (DAY if self.current_theme.dark else NIGHT).theme.name

    # Leaving

    def unless_drawing_is_lost(self, go: Callable[[], object]) -> None:
        """Call `go`, after asking if there is an unsaved lake."""
        if self.sketch and self.sketch.changed:
            confirm(self, _DISCARD, go)
        else:
            go()

    async def action_quit(self) -> None:
        self.unless_drawing_is_lost(self.exit)

    async def action_interrupt(self) -> None:
        """A second Ctrl+C answers the question that the first one asked."""
        if isinstance(self.screen, Confirm) and self.screen.question == _DISCARD:
            self.exit()
        else:
            await self.action_quit()
