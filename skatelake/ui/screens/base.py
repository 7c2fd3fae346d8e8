"""What the screens share."""

from typing import TYPE_CHECKING, TypeVar, cast

from textual.binding import Binding
from textual.screen import ModalScreen, Screen

from skatelake.lake.tiles import ACTION_NAMES
from skatelake.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from skatelake.ui.app import SkateLakeApp

Answer = TypeVar("Answer")
NO_CONTROL_CODES = r"[^\x00-\x1f\x7f-\x9f]*"


def key(keys: str, action: str, label: str, help: str, shown: str | None = None, footer: bool = True) -> Binding:
    """A binding from which the footer (`label`), the help and the palette (`help`) are all made."""
    return Binding(keys, action, label, show=footer, key_display=shown, tooltip=help)


def arrow_keys(label: str, help: str, footer: bool = True) -> list[Binding]:
    """The four arrows, calling `action_arrow` with an action's number. Only the first is listed."""
    first, *others = ACTION_NAMES
    rest = [Binding(name, f"arrow({action})", show=False) for action, name in enumerate(others, 1)]
    return [key(first, "arrow(0)", label, help, "←↓→↑", footer), *rest]


def next_of(choices: dict[str, str], present: str) -> str:
    """For a key that goes round `choices`."""
    names = list(choices)
    return names[(names.index(present) + 1) % len(names)]


BACK = key("escape", "back", "Back", "Go back", "esc")


class Mode(Screen[None]):
    """A full screen."""

    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    ABOUT = ""
    EXPORTS: dict[str, str] = {}
    """What `action_export` can write, for the palette."""

    @property
    def home(self) -> "SkateLakeApp":
        return cast("SkateLakeApp", self.app)

    def repaint(self) -> None:
        """Draw everything afresh, as after a change of theme."""
        for panel in self.query(Panel):
            panel.redraw()

    def listed_keys(self) -> list[tuple[str, str, str]]:
        """For each key that applies now: what it does, its action, and how the key is written."""
        found = {
            binding.tooltip: (
                binding.tooltip,
                "app." * (node is self.app) + binding.action,
                self.app.get_key_display(binding),
            )
            for node, binding, enabled, _ in self.active_bindings.values()
            if enabled and binding.tooltip
        }
        return list(found.values())

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()


class Dialog(ModalScreen[Answer | None]):
    BINDINGS = [Binding("escape", "answer", "Close", key_display="esc")]

    def action_answer(self, answer: Answer | None = None) -> None:
        # A second key can arrive before the dialog has gone.
        if self.is_active:
            self.dismiss(answer)
