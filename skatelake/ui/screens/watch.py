"""Watching the agent learn: the main screen."""

from pathlib import Path

from textual.app import ComposeResult
from textual.message import Message

from skatelake.files import exports
from skatelake.game.winters import Round
from skatelake.learning import curves
from skatelake.learning.interventions import Adjust, Explore, Move, Paint, Steer
from skatelake.learning.run import FIXED_AT_START, Goal, Run
from skatelake.learning.settings import Settings, Value, describe
from skatelake.learning.timeline import Timeline
from skatelake.ui.analyst import Analyst
from skatelake.ui.bench import Bench
from skatelake.ui.driver import Driver, Frame
from skatelake.ui.screens.base import Mode, arrow_keys, key, next_of
from skatelake.ui.widgets.board import Board
from skatelake.ui.widgets.chart import Chart
from skatelake.ui.widgets.dashboard import Dashboard
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.value_view import VIEWS
from skatelake.words import printable

# The coach's other suggestions undo harm already learnt, so they restart the run.
_HELPS_MID_RUN = {"bumps", "ties", "decay", "decay_rate", "epsilon_min", "episodes", "steps", "max_steps"}


class WatchScreen(Mode):
    ABOUT = (
        "Click the lake to put or clear hill, point at a cell to inspect it, and drag on the curve to rewind. "
        "In the panel, ↗ ├ and · are ties, e-4 and >0 are tiny values, ✗ a stale arrow and ✦ a planning update."
    )
    EXPORTS = {kind: export.what for kind, export in exports.EXPORTS.items() if kind != "save"}
    BINDINGS = [
        key("enter", "result", "Result", "See your route beside the agent's", "enter"),
        key("space", "toggle_run", "Run", "Run or pause; at the end, go on"),
        key("s", "step", "Step", "Take one step"),
        key("n", "episode", "Episode", "Go to the end of the episode"),
        key("e", "explore", "Explore", "Turn exploration off or on"),
        key("h", "hill", "Hill", "Move the hill now"),
        key("p", "play", "Play", "Play the two winters yourself"),
        key("b", "step_back", "Back", "Go one step back"),
        key("v", "view", "View", "Values, visits, error, optimum"),
        key("plus,equals_sign", "speed(1)", "Faster", "Go faster, up to flat out", "+"),
        key("minus", "speed(-1)", "Slower", "Go slower", "-"),
        key("l", "lab", "Lab", "Open the lab: what if?"),
        key("m", "app.maps", "Maps", "Choose another map"),
        key("o", "options", "Options", "Change the settings"),
        key("d", "draw", "Draw", "Draw a lake"),
        key("t", "steer", "Steer", "Steer the agent with the arrows"),
        key("c", "curve", "Curve", "Show the next curve"),
        key("r", "restart", "Restart", "Restart the run"),
        key("w", "export('save')", "Write", "Write the run to a file"),
        key("left_square_bracket", "episode_back", "", "Go an episode back", "[", footer=False),
        key("right_square_bracket", "episode", "", "Go an episode forward", "]", footer=False),
        key("a", "speed(0)", "", "Use the automatic pace", footer=False),
        key("f", "follow_coach", "", "Follow the coach's advice", footer=False),
        key("u", "app.resume", "", "Go back to your last run", footer=False),
        *arrow_keys("", "Inspect a cell", footer=False),
        key("escape", "let_go", "", "Inspect the skater's cell again", "esc", footer=False),
    ]

    class Stale(Message):
        """There is a newer frame or insight to draw."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.board = Dashboard()
        self.measure = "steps"
        self.inspected: int | None = None
        self.steering = False
        self.challenge: Round | None = None
        """The person's round, while the agent has its turn at it."""
        self._follow = self._stale = self._result_due = False
        self._lake = run.lake
        self._bench: Bench | None = None
        self.analyst = Analyst(self._outdate, self._crash)
        self.timeline = Timeline(run)
        """It belongs to the driver's thread while it is the one being watched."""
        self.driver = Driver(self.timeline, self._on_frame, self._crash)

    @property
    def run(self) -> Run:
        """The latest still copy. The driver may replace it at any time, so read it once for each use."""
        return self.driver.frame.run

    def compose(self) -> ComposeResult:
        yield self.board
        yield KeyBar()

    def on_mount(self) -> None:
        self.analyst.ask(self.driver.frame, self.measure)
        self.show()

    def on_unmount(self) -> None:
        self.driver.close()
        self.analyst.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    def on_screen_suspend(self) -> None:
        self.driver.pause()

    def repaint(self) -> None:
        self.analyst.ask(self.driver.frame, self.measure)
        super().repaint()

    def load(self, timeline: Timeline, running: bool = False, challenge: Round | None = None) -> None:
        self.timeline, self.challenge, self.steering = timeline, challenge, False
        self._result_due = challenge is not None
        self.driver.load(timeline, running)
        self.query_one(KeyBar).redraw()

    # Drawing

    def _on_frame(self, frame: Frame) -> None:
        self.analyst.ask(frame, self.measure)
        if not frame.running and self.analyst.engine_ready:
            self.analyst.wait(0.004)  # usually enough to paint the frame and its insight as one
        self._outdate()

    def _outdate(self) -> None:
        if not self._stale:
            self._stale = True
            self.post_message(self.Stale())

    def _crash(self, error: Exception) -> None:
        def rethrow() -> None:
            raise error

        self.call_later(rethrow)

    def on_watch_screen_stale(self) -> None:
        self._stale = False
        self.show()
        if self._result_due and self.run.finished and self.is_active and not self.driver.busy:
            self.action_result()

    def show(self) -> None:
        frame, insight = self.driver.frame, self.analyst.insight
        if frame.run.lake is not self._lake:
            self._lake, self.inspected = frame.run.lake, None
        if insight and insight.run.lake is not frame.run.lake:
            insight = None
        warming = not self.analyst.engine_ready and (frame.running or self.driver.busy)
        self.board.show(
            frame,
            insight,
            self.inspected,
            self._follow,
            "warming up" if warming else "steering" * self.steering,
        )
        note = insight and insight.note
        if frame.notice:
            self.board.remark.say(frame.notice, "cool")
        elif note and note.alarm:
            self.board.remark.say(note.text + f" Press `f` for {note.advice}." * bool(note.fix), "alarm")
        elif self.steering:
            self.board.remark.say(
                "You steer: each `arrow` is the agent's action, and it learns from it. `t` hands back."
            )
        elif not frame.run.steps and frame.run.first_q is None:
            self.board.remark.say(self.home.welcome(frame.run))
        elif note and note.kind == "verdict":
            onward = (
                "goes on, `b` rewinds, `l` opens the lab and `m` more maps"
                if frame.run.steps
                else "learns on from here"
            )
            self.board.remark.say(f"{note.text} `space` {onward}.", "good")
        elif note:
            self.board.remark.say(note.text)

    # Time

    def action_toggle_run(self) -> None:
        self.steering = False
        self.driver.toggle()

    def action_step(self) -> None:
        self.driver.step()
        self._show_if_warming()

    def action_episode(self) -> None:
        self.driver.finish_episode()
        self._show_if_warming()

    def _show_if_warming(self) -> None:
        if not self.analyst.engine_ready:
            self.show()

    def action_step_back(self) -> None:
        self.driver.step_back()

    def action_episode_back(self) -> None:
        self.driver.episode_back()

    def action_speed(self, by: int) -> None:
        self.driver.change_speed(by)

    def on_chart_scrubbed(self, event: Chart.Scrubbed) -> None:
        self.driver.seek(Goal(steps=event.position) if self.run.settings.steps else Goal(episodes=event.position))

    def action_restart(self) -> None:
        self.home.restart()

    # Looking

    def action_view(self) -> None:
        self.board.values.view = next_of(VIEWS, self.board.values.view)
        self.board.values.redraw()

    def action_curve(self) -> None:
        self.measure = next_of(curves.MEASURES, self.measure)
        self.analyst.ask(self.driver.frame, self.measure)

    def action_arrow(self, action: int) -> None:
        run = self.run
        if self.steering:
            self.driver.intervene(lambda _: Steer(action))
        elif not run.steps and run.first_q is None and not (self.driver.busy or self.driver.frame.running):
            self.home.play(first_move=action)
        else:
            self.inspected = run.layout.beside(run.cell if self.inspected is None else self.inspected, action)
            self._follow = True
            self.show()

    def action_let_go(self) -> None:
        self.inspected, self.steering = None, False
        self.show()

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if event.shape != self.run.lake.shape:
            return
        self.inspected, self._follow = event.cell, False
        if event.pressed and event.board is self.board.lake:
            self.driver.intervene(lambda _: Paint(event.cell))
        self.show()

    def on_leave(self) -> None:
        if self.inspected is not None and not self._follow and not isinstance(self.app.mouse_over, Board):
            self.inspected = None
            self.show()

    # Intervening

    def action_hill(self) -> None:
        self.driver.intervene(lambda _: Move())

    def action_explore(self) -> None:
        self.driver.intervene(lambda run: Explore(not run.scene.exploring))

    def action_steer(self) -> None:
        self.steering, self.inspected = not self.steering, None
        self.driver.pause()

    def action_follow_coach(self) -> None:
        if self.analyst.insight and (fix := self.analyst.insight.note.fix):
            self.apply(fix, restart=not fix.keys() <= _HELPS_MID_RUN)
            self.driver.pause()
            self.driver.toggle()

    def apply(self, changes: dict[str, Value], restart: bool = False) -> None:
        if restart or changes.keys() & FIXED_AT_START or not self.run.moment:
            self.home.restart(changes)
        elif changes:
            notice = f"From here on: {describe(changes)}. What was learnt is kept."
            self.driver.intervene(lambda _: Adjust(changes), notice)

    # Other screens

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "result" or self.challenge is not None

    def action_result(self) -> None:
        from skatelake.ui.screens.side_by_side import SideBySideScreen

        if played := self.challenge:
            self._result_due &= not self.run.finished
            self.app.push_screen(SideBySideScreen(played, Run(played.lake, self.timeline.run.first_settings)))

    def action_play(self) -> None:
        self.home.play()

    def action_draw(self) -> None:
        self.home.edit()

    def action_lab(self) -> None:
        from skatelake.ui.screens.lab import LabScreen

        run = self.run
        if not (self._bench and self._bench.lake is run.lake):
            self._bench = Bench(run.lake, run.settings)
        self._bench.return_from(run.settings)
        self.app.push_screen(LabScreen(self._bench))

    def action_options(self) -> None:
        from skatelake.ui.screens.options import OptionsDialog

        run = self.run

        def chosen(answer: tuple[Settings, bool] | None) -> None:
            if answer and ((changes := self.run.differences(vars(answer[0]))) or answer[1]):
                self.apply(changes, restart=answer[1])

        self.app.push_screen(OptionsDialog(run.lake, run.settings), chosen)

    def action_export(self, kind: str) -> None:
        from skatelake.ui.screens.prompts import ask_export, file_stem

        def write(run: Run, path: Path) -> str:
            exports.export(run, kind, path)
            return f"Wrote {printable(str(path))}"

        def chosen(path: Path) -> None:
            self.driver.with_run(lambda run: write(run, path))

        what, ending, _ = exports.EXPORTS[kind]
        ask_export(self.app, kind, what, file_stem(self.run.lake.title) + ending, chosen)
