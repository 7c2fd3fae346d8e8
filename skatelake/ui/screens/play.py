"""Playing: two winters on the lake, with no Q-values to spoil it."""

from dataclasses import replace

from textual.app import ComposeResult

from skatelake.files import catalog
from skatelake.game.match import agent_settings
from skatelake.game.winters import Round
from skatelake.lake.layout import Layout
from skatelake.lake.random_lake import MIN_SIDE
from skatelake.lake.tiles import ACTION_NAMES, GAZEBO, HILL, Event
from skatelake.learning.run import Run
from skatelake.ui.screens.base import BACK, Mode, arrow_keys, key
from skatelake.ui.screens.scorecard import Scorecard
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.lake_view import LakeView, Picture
from skatelake.ui.widgets.words import Remark, StatusLine
from skatelake.words import count

_EVENTS = {
    Event.SHORE: "Bump! That is the shore.",
    Event.BUMP: "Bump! The hill is in the way.",
    Event.CRACK: "Crack! You scramble back to the start.",
    Event.HOLE: "Splash! You fell through a hole, and start again with the steps still counting.",
}


class PlayScreen(Mode):
    ABOUT = "Reach the gazebo in as few steps as you can: first in clear view, then in snow, after the hill has moved."
    BINDINGS = [
        key("enter", "go_on", "Go on", "Next winter, or the scorecard", "enter"),
        *arrow_keys("Skate", "Skate"),
        key("space", "watch", "Agent", "Watch the agent instead"),
        key("n", "new_lake", "New lake", "Deal a new random lake"),
        key("b", "blind", "Blind", "Play as the skater sees it"),
        key("r", "again", "Again", "Start the first winter again"),
        BACK,
        key("m", "app.maps", "Maps", "Choose another map"),
    ]

    def __init__(self, run: Run, blind: bool = False, first_move: int | None = None) -> None:
        super().__init__()
        self._fallen = 0
        self._deal(run, blind)
        if first_move is not None:
            self.round.skate(first_move)

    def _deal(self, run: Run, blind: bool) -> None:
        # Hill that was clicked in while watching is there to skate round too.
        lake = run.lake if run.scene.layouts == run.lake.layouts else replace(run.lake, layouts=run.scene.layouts)
        self.run = run
        self.round = Round(lake, run.settings.slip, blind=blind)

    def deal(self, run: Run) -> None:
        self._deal(run, self.round.blind)
        if self.is_mounted:
            self._show()

    def compose(self) -> ComposeResult:
        yield from (StatusLine(), LakeView(), Remark(), KeyBar())

    def on_mount(self) -> None:
        self._snow = self.set_interval(0.25, self._let_it_snow, pause=True)
        self._show()

    def _let_it_snow(self) -> None:
        self._fallen += 1
        view = self.query_one(LakeView)
        if view.picture and self.is_active:
            view.picture.snow = self._fallen
            view.redraw()

    def _show(self) -> None:
        played, winter = self.round, self.round.winter
        snowing = played.snowing and not winter.won
        if winter.won:
            picture = Picture(winter.layout).tracks(winter.route).route(winter.route)
        else:
            seen = Layout("".join(winter.memory), winter.layout.columns)
            picture = Picture(seen, visible=played.visible, snow=self._fallen if snowing else None)
            picture.trail([winter.cell, *(stride.cell for stride in winter.strides[:-17:-1])])
        last = winter.strides[-1].result if winter.strides else None
        picture.skater(winter.cell, *((last.direction, last.event in (Event.SHORE, Event.BUMP)) if last else ()))
        view = self.query_one(LakeView)
        weather = "as the skater sees it" if played.blind else "snow is falling" if snowing else "in clear view"
        view.heading = f"{'Second' if played.snowing else 'First'} winter · {weather}"
        view.show(picture, winter.cell)
        (self._snow.resume if snowing else self._snow.pause)()
        facts = [count(winter.steps, "step"), f"par {winter.par}" if winter.par else "no way through"]
        tallies = {
            "bump": winter.count(Event.SHORE, Event.BUMP),
            "slip": winter.slips,
            "fall": winter.count(Event.HOLE, Event.CRACK),
        }
        facts += [count(number, name) for name, number in tallies.items() if number]
        self.query_one(StatusLine).show(played.lake.title, facts, "your turn")
        self.query_one(Remark).say(self._commentary() + self._bearing(), "good" if winter.won else "text")
        self.query_one(KeyBar).redraw()

    def _commentary(self) -> str:
        played, winter = self.round, self.round.winter
        onward = "`enter` shows your scorecard." if played.snowing else "`enter` brings the second winter."
        if winter.par is None and not winter.strides:
            return f"There is no way through to the gazebo. {onward}"
        if not winter.strides:
            return f"{self._briefing()} {played.lake.reading * (not played.snowing)}".strip()
        cell, action, result = winter.strides[-1]
        slip = f"You meant to go {ACTION_NAMES[action]} but slipped {ACTION_NAMES[result.direction]}. " * (
            action != result.direction
        )
        if winter.won:
            over = winter.steps - (winter.par or 0)
            score = f"{over} over par" if over > 0 else "par"
            return f"{slip}A warm drink! {count(winter.steps, 'step')}: {score}. {onward}"
        ahead = winter.layout.beside(cell, result.direction)
        if result.event == Event.BUMP and played.winters[0].layout.tiles[ahead] != HILL:
            return f"{slip}Bump! Last winter this was open ice. The agent will be just as surprised."
        return slip + _EVENTS.get(result.event, "" if slip else self._briefing())

    def _briefing(self) -> str:
        played = self.round
        if played.snowing:
            news = "The hill has moved, and snow is falling." if played.hill_moved else "Snow is falling."
            return (
                news
                + " You see two cells around you." * (not played.blind)
                + " What is faded is only as you remember it."
            )
        if played.blind:
            return "You know only the cells you have touched, as the agent does. Find the gazebo with the `arrows`."
        return "Skate to the gazebo with the `arrows`." + " The ice is slippery." * (played.slip > 0)

    def _bearing(self) -> str:
        """Where the gazebo was last seen, for a lake that may be too large to be all in view."""
        winter, columns = self.round.winter, self.round.winter.layout.columns
        if winter.won or GAZEBO not in winter.memory or max(winter.layout.shape) <= 18:
            return ""
        (row, column), (goal_row, goal_column) = (
            divmod(winter.cell, columns),
            divmod(winter.memory.index(GAZEBO), columns),
        )
        legs = {
            "up": row - goal_row,
            "down": goal_row - row,
            "left": column - goal_column,
            "right": goal_column - column,
        }
        return f" The gazebo is {' and '.join(f'{cells} {way}' for way, cells in legs.items() if cells > 0)}."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or self.round.winter.won or self.round.winter.par is None

    def action_arrow(self, action: int) -> None:
        self.round.skate(action)
        self._show()

    def action_go_on(self) -> None:
        if not self.round.snowing:
            self.round.next_winter()
            self._show()
        elif self.is_active:
            self.app.push_screen(Scorecard(self.round, self.run.settings), self._after_scorecard)

    def _after_scorecard(self, choice: str | None) -> None:
        if choice == "agent":
            run = Run(self.round.lake, self.run.settings.changed(agent_settings(self.round, self.run)))
            self.home.open(run, self.home.path, running=True, challenge=self.round)
        elif choice == "again":
            self.action_again()
        elif choice == "new":
            self.action_new_lake()

    def action_again(self) -> None:
        self.deal(self.run)

    def action_blind(self) -> None:
        self._deal(self.run, not self.round.blind)
        self._show()

    def action_new_lake(self) -> None:
        rows, columns = self.run.lake.shape
        size = f"{rows}x{columns}" if min(rows, columns) > 2 * MIN_SIDE else "9x16"
        self.home.choose(catalog.Entry(catalog.RANDOM, catalog.find_lake(catalog.RANDOM, size=size)))

    def action_watch(self) -> None:
        if self.round.snowing and self.round.winter.won:
            self._after_scorecard("agent")
        else:
            self.action_back()
            self.home.watch_screen.action_toggle_run()
