"""The settings as sliders, for the options dialog and the lab."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.message import Message

from skatelake.errors import InputError
from skatelake.learning.settings import SPECS, Settings, Value, show
from skatelake.ui.look import Line
from skatelake.ui.widgets.panel import Panel

_TENTHS = [tenth / 10 for tenth in range(11)]
_SMALL = [0, *(float(f"{lead}e-{power}") for power in range(6, 1, -1) for lead in (1, 2, 5)), 0.1]
_COUNTS = [lead * 10**power for power in range(9) for lead in (1, 2, 3, 5)]
_REWARDS = [-100, -10, -1, -0.1, -0.01, 0, 0.01, 0.1, 0.5, 1, 2, 10, 100]
_STOPS: dict[str, list[float]] = {
    "alpha": [0.01, 0.02, 0.05, *_TENTHS],
    "gamma": [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999, 1],
    "epsilon": [0.01, 0.05, *_TENTHS],
    "epsilon_min": [0.01, 0.05, *_TENTHS],
    "slip": [0, 0.05, 0.1, 0.2, 1 / 3, 0.5, 2 / 3, 0.8, 1],
    "decay_rate": _SMALL,
    "kappa": _SMALL,
    "planning_steps": [0, 1, 2, 5, 10, 20, 50, 100, 200],
}
_NAME = 16
_TYPED = "0123456789.-/%"


def stops(name: str, *also: Value) -> list[Value]:
    """The values that a slider moves through, which include `also`."""
    spec = SPECS[name]
    if spec.choices:
        return list(spec.choices)
    extra = [value for value in also if isinstance(value, int | float)]
    usual = [value + by for value in extra for by in (-1, 1)] if name == "seed" else _COUNTS if spec.whole else _REWARDS
    numbers = sorted({value for value in (*_STOPS.get(name, usual), *extra) if spec.low <= value <= spec.high})
    return [*(value if spec.whole else float(value) for value in numbers), *[None] * spec.never]


class Sliders(Panel, can_focus=True):
    """Up and down choose, left and right slide, digits type a value. `check` may refuse new settings."""

    BINDINGS = [
        Binding("up", "choose(-1)", "Choose", key_display="↑↓", tooltip="Choose a setting"),
        Binding("down", "choose(1)", show=False),
        Binding("left", "slide(-1)", "Slide", key_display="←→", tooltip="Slide it, or type a number"),
        Binding("right", "slide(1)", show=False),
    ]

    @dataclass
    class Changed(Message):
        """The choice or, if `slid`, the settings have changed; or else `problem` says why not."""

        slid: bool = False
        problem: str = ""

    def __init__(
        self, settings: Settings, listed: Callable[[Settings, str], bool], check: Callable[[Settings], object]
    ) -> None:
        super().__init__()
        self.settings = self._first = settings
        self.chosen = "alpha"
        self.starred: str | None = None
        self._listed, self._check = listed, check
        self._typing = ""
        self._top, self._rows, self._width = 0, 1, 1

    @property
    def names(self) -> list[str]:
        return [name for name in SPECS if self._listed(self.settings, name) or name == self.chosen]

    @property
    def help(self) -> str:
        return f"{self.chosen}: {SPECS[self.chosen].help}"

    def draw(self, width: int, height: int) -> list[Line]:
        names = self.names
        columns = 2 if len(names) > height and width >= 72 else 1
        self._rows, self._width = min(height, -(-len(names) // columns)), width // columns
        at, room = names.index(self.chosen), self._rows * columns
        self._top = max(0, min(max(self._top, at - room + 1), at, len(names) - room))
        shown = names[self._top : self._top + room]
        self.footing = "↓ more" if self._top + room < len(names) else ""
        return [[part for name in shown[row :: self._rows] for part in self._line(name)] for row in range(self._rows)]

    def _line(self, name: str) -> Line:
        look, value, chosen = self.look, getattr(self.settings, name), name == self.chosen
        used = self.settings.uses(name)
        text = f"{self._typing}_" if chosen and self._typing else show(value) if value is not None or used else "–"
        label = f"{'*' if name == self.starred else '▸' if chosen else ' '}{name}".ljust(_NAME + 1)
        track = self._width - _NAME - 10
        if chosen:
            line = [look.ink(label, look.warm, True), look.reverse(text, look.warm)]
        else:
            line = [
                look.ink(label, None if used else look.dim),
                look.ink(text, look.cool if used else look.dim),
            ]
        places = self._stops(name)
        if (
            len(text) < 8
            and track >= 4
            and not SPECS[name].choices
            and name != "seed"
            and value in places
            and (used or value is not None)
        ):
            knob = round(places.index(value) / (len(places) - 1) * (track - 1))
            colour = look.warm if chosen else look.dim
            line += [
                look.ink(" " * (8 - len(text))),
                look.ink("━" * knob + "●", colour),
                look.ink("─" * (track - 1 - knob), look.frame),
            ]
        return [*line, look.ink(" " * (self._width - sum(len(part.text) for part in line)))]

    def _stops(self, name: str) -> list[Value]:
        return stops(name, getattr(self._first, name), getattr(self.settings, name))

    def action_choose(self, by: int) -> None:
        if self.commit():
            names = self.names
            self.chosen = names[(names.index(self.chosen) + by) % len(names)]
            self._tell(self.Changed())

    def action_slide(self, by: int) -> None:
        self._typing = ""
        places, value = self._stops(self.chosen), getattr(self.settings, self.chosen)
        at = places.index(value) + by if value in places else len(places) // 3
        self.set(places[at % len(places) if SPECS[self.chosen].choices else min(max(at, 0), len(places) - 1)])

    def set(self, value: object) -> bool:
        try:
            self._check(settings := self.settings.changed({self.chosen: value}))
        except InputError as error:
            self._tell(self.Changed(problem=str(error)))
            return False
        slid, self.settings = settings != self.settings, settings
        self._tell(self.Changed(slid))
        return True

    def commit(self) -> bool:
        """Take what is being typed. False if it is refused."""
        typed, self._typing = self._typing, ""
        return not typed or self.set(typed)

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in _TYPED and not SPECS[self.chosen].choices:
            self._typing = (self._typing + event.character)[:19]
        elif self._typing and event.key in ("backspace", "escape"):
            self._typing = self._typing[:-1] if event.key == "backspace" else ""
        elif self._typing and event.key == "enter":
            self.commit()
        else:
            return
        event.stop()
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        column, row = (event.x - self.framed) // self._width, event.y - self.framed
        if 0 <= row < self._rows and column >= 0 and (at := self._top + column * self._rows + row) < len(self.names):
            again, self.chosen, self._typing = self.chosen == self.names[at], self.names[at], ""
            if again and SPECS[self.chosen].choices:
                self.action_slide(1)
            self._tell(self.Changed())
            self._drag(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._drag(event)

    def _drag(self, event: events.MouseEvent) -> None:
        along, track = (event.x - self.framed) % self._width - _NAME - 9, self._width - _NAME - 10
        if event.button == 1 and along >= 0 and track >= 4 and not SPECS[self.chosen].choices and self.chosen != "seed":
            places = self._stops(self.chosen)
            self.set(places[round(min(1, along / (track - 1)) * (len(places) - 1))])

    def _tell(self, message: Changed) -> None:
        self.redraw()
        self.post_message(message)
