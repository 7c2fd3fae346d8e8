"""Every command that applies now, found by typing.

Textual's own palette searches in a worker, and crashes if it is closed or clicked while that runs.
"""

from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Input

from skatelake.ui.look import Line
from skatelake.ui.screens.base import NO_CONTROL_CODES, Dialog, Mode
from skatelake.ui.widgets.panel import Panel

_NOT_COMMANDS = ("arrow", "choose", "slide", "palette", "quit")


class Command(NamedTuple):
    title: str
    action: str
    key: str = ""


class CommandList(Panel):
    commands: list[Command] = []
    chosen = top = 0

    def draw(self, width: int, height: int) -> list[Line]:
        look = self.look
        self.top = max(min(self.top, self.chosen), self.chosen - height + 1)
        lines = []
        for at, (title, _, key) in list(enumerate(self.commands))[self.top :]:
            text = f" {title}".ljust(width - 7)
            lines.append(
                [
                    look.reverse(text, look.warm) if at == self.chosen else look.ink(text),
                    look.ink(f"{key:>6}", look.warm),
                ]
            )
        return lines or [[look.ink(" No command matches.", look.dim)]]


class Palette(Dialog[str]):
    """Answers with an action of the screen underneath."""

    AUTO_FOCUS = "Input"
    BINDINGS = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, mode: Mode) -> None:
        super().__init__()
        self._all = [Command(f"Export {what}", f"export('{kind}')") for kind, what in mode.EXPORTS.items()]
        self._all.append(Command("Switch between the light and the dark theme", "app.switch_theme"))
        self._all += [
            Command(*entry) for entry in mode.listed_keys() if not any(word in entry[1] for word in _NOT_COMMANDS)
        ]
        self._list = CommandList()
        self._list.commands = self._all

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog narrow") as box:
            box.border_title = "Commands"
            yield Input(placeholder="Type to search", restrict=NO_CONTROL_CODES)
            yield self._list

    def on_input_changed(self, event: Input.Changed) -> None:
        words = event.value.lower().split()
        self._list.commands = [each for each in self._all if all(word in each.title.lower() for word in words)]
        self.action_move(-self._list.chosen)

    def action_move(self, by: int) -> None:
        self._list.chosen = (self._list.chosen + by) % max(1, len(self._list.commands))
        self._list.redraw()

    def on_input_submitted(self) -> None:
        self._take(self._list.chosen)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._list:
            self._take(self._list.top + event.screen_y - self._list.region.y)

    def _take(self, at: int) -> None:
        if 0 <= at < len(self._list.commands):
            self.action_answer(self._list.commands[at].action)
