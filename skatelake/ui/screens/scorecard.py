"""Your two winters against par."""

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from skatelake.game.winters import Round, Winter
from skatelake.lake.tiles import Event
from skatelake.learning.settings import Settings
from skatelake.ui.look import Line
from skatelake.ui.screens.base import Dialog
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.panel import Panel
from skatelake.ui.widgets.words import Remark
from skatelake.words import count, percent

if TYPE_CHECKING:
    from skatelake.ui.app import SkateLakeApp


class Scores(Panel):
    rows: dict[str, list[str]] = {}

    def draw(self, width: int, height: int) -> list[Line]:
        look = self.look
        return [
            [
                look.ink(f"  {name:<18}", look.dim),
                look.ink(
                    "".join(f"{value:>16}" for value in values),
                    look.text if name else look.cool,
                    name == "Steps",
                ),
            ]
            for name, values in self.rows.items()
        ]


class Scorecard(Dialog[str]):
    BINDINGS = [
        Binding("enter,space", "answer('agent')", "The agent's turn", key_display="enter"),
        Binding("r", "answer('again')", "Again"),
        Binding("n", "answer('new')", "New lake"),
        Binding("q", "app.quit", show=False),
    ]

    def __init__(self, played: Round, settings: Settings) -> None:
        super().__init__()
        self._played, self._settings = played, settings
        self._scores = Scores()
        winters = played.winters
        rows = {
            "": ["First winter", "Second winter"],
            "Steps": [f"{winter.steps:,}" if winter.won else "no way" for winter in winters],
            "Par": [f"{winter.par:,}" if winter.par else "none" for winter in winters],
            "Bumps": [str(winter.count(Event.SHORE, Event.BUMP)) for winter in winters],
        }
        if any(winter.count(Event.HOLE, Event.CRACK) for winter in winters):
            rows["Falls"] = [str(winter.count(Event.HOLE, Event.CRACK)) for winter in winters]
        if played.slip:
            rows["Par, if no slips"] = rows.pop("Par")
            rows["Slips"] = [str(winter.slips) for winter in winters]
            rows["Your wins"] = [f"{int(winter.won)} in {_tries(winter)}" for winter in winters]
            rows["Best odds"] = ["…", "…"]
        self._scores.rows = rows
        self._scores.styles.height = len(rows)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog narrow") as box:
            box.border_title = "Scorecard"
            yield from (self._scores, Remark(f"\n{self._summary()}\n"), KeyBar())

    def on_mount(self) -> None:
        if self._played.slip:
            cast("SkateLakeApp", self.app).in_background(self._work_out_odds)

    def _work_out_odds(self) -> None:
        from skatelake.learning.solver import win_chance

        odds = (win_chance(winter.layout, self._settings) for winter in self._played.winters)
        self._scores.rows["Best odds"] = ["unknown" if chance is None else percent(chance) for chance in odds]
        self.call_later(self._scores.redraw)

    def _summary(self) -> str:
        played = self._played
        over = sum(winter.steps - winter.par for winter in played.winters if winter.par)
        if played.slip:
            score = (
                f"The best odds are those of perfect play, for one try of {count(self._settings.max_steps, 'step')}."
            )
        else:
            score = (
                f"{count(over, 'step')} over par."
                if over > 0
                else "Par in both winters!" * all(w.won for w in played.winters)
            )
        return f"{score} The agent sees nothing at all. How long will it take to match you?".strip()


def _tries(winter: Winter) -> str:
    tries = 1 + winter.count(Event.HOLE)
    return f"{tries} {'try' if tries == 1 else 'tries'}"
