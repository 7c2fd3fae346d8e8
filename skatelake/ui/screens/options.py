"""Changing the settings of the run."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from skatelake.lake.lake import Lake
from skatelake.learning.defaults import resolve
from skatelake.learning.run import FIXED_AT_START
from skatelake.learning.settings import SPECS, Settings
from skatelake.ui.screens.base import Dialog
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.sliders import Sliders
from skatelake.ui.widgets.words import Remark


class OptionsDialog(Dialog[tuple[Settings, bool]]):
    """Answers with the settings, and whether to restart."""

    AUTO_FOCUS = "Sliders"
    BINDINGS = [
        Binding("enter", "apply(False)", "Apply from here", key_display="enter"),
        Binding("r", "apply(True)", "Apply and restart"),
        Binding("q", "app.quit", show=False),
    ]

    def __init__(self, lake: Lake, settings: Settings) -> None:
        super().__init__()
        self.sliders = Sliders(settings, lambda *_: True, lambda new: resolve(lake, vars(new)))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog", id="options") as box:
            box.border_title = "Options"
            yield self.sliders
            yield Remark(self._help(), "dim")
            yield KeyBar()

    def _help(self) -> str:
        name = self.sliders.chosen
        return f"\n{self.sliders.help} ({SPECS[name].range})" + " Changing it restarts the run." * (
            name in FIXED_AT_START
        )

    def on_sliders_changed(self, event: Sliders.Changed) -> None:
        self.query_one(Remark).say(
            f"\n{event.problem}" if event.problem else self._help(), "alarm" if event.problem else "dim"
        )

    def action_apply(self, restart: bool) -> None:
        if self.sliders.commit():
            self.action_answer((self.sliders.settings, restart))
