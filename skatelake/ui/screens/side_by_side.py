"""You and the agent: both routes, and how long it took to match you."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from skatelake.game.match import Match, find_matches
from skatelake.game.winters import Round
from skatelake.learning.run import Run
from skatelake.learning.settings import AGENT_NAMES
from skatelake.ui.screens.base import BACK, Mode, key
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.lake_view import LakeView, Picture
from skatelake.ui.widgets.words import Remark, StatusLine
from skatelake.words import count


class SideBySideScreen(Mode):
    ABOUT = "The agent matches you in its first win that takes no more steps than yours did."
    BINDINGS = [
        key("tab,left,right", "other", "Other winter", "Show the other winter", "←→"),
        key("p", "play", "Play again", "Play again"),
        BACK,
    ]

    def __init__(self, played: Round, fresh: Run) -> None:
        super().__init__()
        self._played, self._fresh = played, fresh
        self.matches: list[Match | None] | None = None
        self._winter = 1

    def compose(self) -> ComposeResult:
        yield StatusLine()
        yield Horizontal(LakeView("you"), LakeView("agent"))
        yield Remark()
        yield KeyBar()

    def on_mount(self) -> None:
        self._show()
        self.home.in_background(self._find)

    def _find(self) -> None:
        self.matches = find_matches(self._played, self._fresh, lambda: self.is_attached)
        self.call_later(self._show)

    def _show(self) -> None:
        winter, settings = self._played.winters[self._winter], self._fresh.settings
        match = self.matches[self._winter] if self.matches else None
        state = f"{('first', 'second')[self._winter]} winter"
        self.query_one(StatusLine).show(
            self._played.lake.title,
            [f"you and {AGENT_NAMES[settings.agent]}", f"seed {settings.seed}"],
            state,
        )
        sides = {
            "you": (f"You · {count(winter.steps, 'step')}", winter.route),
            "agent": (f"The agent · {count(match.steps, 'step')}, episode {match.episode:,}", match.route)
            if match
            else ("The agent", []),
        }
        for name, (heading, route) in sides.items():
            view = self.query_one(f"#{name}", LakeView)
            view.heading = heading
            view.show(Picture(winter.layout).tracks(route).route(route), winter.layout.start)
        told = [self._tell(number, match) for number, match in enumerate(self.matches or [])]
        self.query_one(Remark).say("\n".join(told) or "Replaying the agent's run…")

    def _tell(self, number: int, match: Match | None) -> str:
        name, yours = ("`First winter:`", "`Second winter:`")[number], self._played.winters[number]
        if match is None:
            return f"{name} the agent never reached the gazebo."
        spent = f"{count(match.total_steps, 'step')} {'more' if number and self._played.hill_moved else 'in all'}"
        if match.matched:
            return f"{name} it matched your {yours.steps:,} in episode {match.episode:,}, after {spent}."
        return (
            f"{name} it never matched your {yours.steps:,}. Its best was {match.steps:,}, in episode {match.episode:,}."
        )

    def action_other(self) -> None:
        self._winter = 1 - self._winter
        self._show()

    def action_play(self) -> None:
        self.action_back()
        self.home.play()
