"""The keys of the screen underneath, from its bindings."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Size

from skatelake.ui.look import Line
from skatelake.ui.screens.base import Dialog
from skatelake.ui.widgets.panel import Panel
from skatelake.ui.widgets.words import Remark

_COLUMN = 38


class KeyTable(Panel):
    def __init__(self, keys: list[tuple[str, str]]) -> None:
        super().__init__()
        self._keys = keys

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return -(-len(self._keys) // max(1, width // _COLUMN))

    def draw(self, width: int, height: int) -> list[Line]:
        look, lines = self.look, [list[Line]() for _ in range(height)]
        for at, (name, words) in enumerate(self._keys):
            lines[at % height].append(
                [look.ink(f"{name:>5} ", look.warm, bold=True), look.ink(words.ljust(_COLUMN - 6))]
            )
        return [[segment for entry in line for segment in entry] for line in lines]


class HelpDialog(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("question_mark,enter,space", "answer"), Binding("q", "app.quit")]

    def __init__(self, keys: list[tuple[str, str]], about: str) -> None:
        super().__init__()
        self._keys, self._about = keys, about

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = "Keys", "esc closes"
            yield KeyTable(self._keys)
            yield Remark(f"\n{self._about}", "dim")
