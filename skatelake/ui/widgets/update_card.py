"""The last update, worked out in numbers from the loop's own record."""

from skatelake.lake.tiles import ACTION_NAMES, ARROWS, Event, Outcome
from skatelake.learning.run import Run
from skatelake.learning.state import EXPECTED_SARSA, EXPLOITED, EXPLORED, SARSA, Record
from skatelake.ui.look import Line
from skatelake.ui.widgets.panel import Panel
from skatelake.words import count, figure

# In full, and in brief.
_EVENTS = {
    Event.GLIDE: ("", ""),
    Event.SHORE: (", bumped the shore", ", bump"),
    Event.BUMP: (", bumped the hill", ", bump"),
    Event.CRACK: (", hit a crack", ", crack"),
    Event.HOLE: (", fell in a hole", ", hole"),
    Event.GAZEBO: (", reached the gazebo", ", win"),
}
_FORMULAS = {SARSA: "Q(s′,a′)", EXPECTED_SARSA: "(1−ε) max + ε mean"}
_RULE = {
    "predict": "what the move seems worth",
    "next": "what the next cell seems worth",
    "target": "reward + γ × next",
    "error": "target − predict",
    "new Q": "predict + α × error",
}


class UpdateCard(Panel):
    run: Run | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        if not (run := self.run):
            return []
        look, last = self.look, run.last
        self.heading = "The last update" if run.steps else "Each step makes one update"
        self.footing = (
            f"✦ then the same for {count(int(last['planned']), 'remembered move')}" if last["planned"] else ""
        )
        if not run.steps:
            return [[look.ink(f" {name:<8}", look.dim), look.ink(words)] for name, words in _RULE.items()]
        colour = {EXPLOITED: look.good, EXPLORED: look.violet}.get(int(last["choice"]), look.warm)
        choice, move = _headline(run, width)
        lines = [[look.ink(f" {choice}", colour, bold=True), look.ink(move)]]
        if not last["learnt"]:
            kept = f" Q stays at {figure(last['predict'])}, however wrong."
            return [*lines, [look.ink(" No update: bumps are ignored.", look.alarm)], [look.ink(kept)]]
        roomy = height > 5
        # Each line gets as many digits as it has room for.
        versions = zip(*(_working(last, digits, roomy) for digits in (6, 4, 3, 2, 1)[width <= 70 :]), strict=True)
        rows = [
            next((row for row in each if len(row[2] + row[3]) + 11 + roomy <= width), each[-1]) for each in versions
        ]
        rows = rows[height < 5 :]
        formulas = max(len(formula) for _, formula, _, _ in rows) + 2
        formulas *= all(formulas + len(sum_ + result) + 12 <= width for _, _, sum_, result in rows)
        for name, formula, sum_, result in rows:
            lines.append(
                [
                    look.ink(f" {name:<{7 + roomy}}", look.cool),
                    look.ink(formula.ljust(formulas) if formulas else "", look.dim),
                    look.ink(sum_ and f"{sum_} = "),
                    look.ink(result, look.warm if name == "new Q" else None, bold=True),
                ]
            )
        return [lines[0], *[[]] * (height > 8), *lines[1:], *[[]] * (height > 7), self._gauge(last, width)]

    def _gauge(self, last: Record, width: int) -> Line:
        """The value's move, drawn: a share α of the way to the target."""
        look, room = self.look, min(40, width - 22)
        if not last["error"]:
            return [look.ink(" No surprise, so nothing to learn.", look.dim)]
        moved = round(last["alpha"] * room)
        track = [look.ink("━" * moved + "●", look.warm), look.ink("─" * (room - moved), look.frame)]
        return [
            look.ink(" predict ", look.dim),
            *track,
            look.ink(f" target {'↑' if last['error'] > 0 else '↓'}", look.dim),
        ]


def _headline(run: Run, width: int) -> tuple[str, str]:
    last = run.last
    action, direction, place = (
        int(last["action"]),
        int(last["direction"]),
        run.layout.place(int(last["cell"])),
    )
    choice = {EXPLOITED: "Exploited" + " a tie" * bool(last["tied"]), EXPLORED: "Explored"}.get(
        int(last["choice"]), "Steered"
    )
    ending, brief = (
        words + ", time-out" * int(last["outcome"] == Outcome.TIME_OUT) for words in _EVENTS[Event(last["event"])]
    )
    slip = f", slipped {ACTION_NAMES[direction]}" * (direction != action)
    forms = (
        f": {ACTION_NAMES[action]} {ARROWS[action]} from {place}{slip}{ending}",
        f": {ACTION_NAMES[action]} from {place}{slip}{brief}",
        f": {ACTION_NAMES[action]}{slip}{brief}",
    )
    short = choice.split()[0]
    return next(((choice, form) for form in forms if len(choice + form) < width), (short, forms[-1]))


def _working(last: Record, digits: int, roomy: bool) -> list[tuple[str, str, str, str]]:
    """Each line's name, its formula, that formula in numbers, and the result."""

    def plain(value: float) -> str:
        return figure(value, digits)

    def term(value: float) -> str:
        return f"({plain(value)})" if value < 0 else plain(value)

    ahead, epsilon, agent = last["ahead"], last["epsilon"], int(last["agent"])
    if last["event"] >= Event.HOLE:
        future = "nothing follows"
    elif agent == SARSA:
        future = f"Q of its next move, {ARROWS[last['next_action'] % 4]}"
    elif agent == EXPECTED_SARSA:
        future = f"{plain(1 - epsilon)}×{term(ahead.max())} + {plain(epsilon)}×{term(ahead.mean())}"
    elif roomy and digits > 2:
        future = f"max({' '.join(figure(value, min(digits, 4)) for value in ahead.tolist())})"
    else:
        future = "max Q of the next cell"
    predict = term(last["predict"])
    rows = [
        ("predict", "Q(s,a)", "", plain(last["predict"])),
        ("next", _FORMULAS.get(agent, "max Q(s′,·)"), future, plain(last["future"])),
        (
            "target",
            _RULE["target"],
            f"{plain(last['reward'])} + {figure(last['gamma'])} × {term(last['future'])}",
            plain(last["target"]),
        ),
        (
            "error",
            _RULE["error"],
            f"{plain(last['target'])} − {'predict ' * (not roomy)}{predict}",
            plain(last["error"]),
        ),
        (
            "new Q",
            _RULE["new Q"],
            f"{plain(last['predict'])} + {figure(last['alpha'])} × {term(last['error'])}",
            plain(last["new"]),
        ),
    ]
    return rows[not roomy :]
