"""Every setting, declared once. Flags, map files, the options dialog and the lab all come from here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from skatelake.errors import InputError, unknown
from skatelake.lake.tiles import Event
from skatelake.words import quote

MAX_EPISODES = 10_000_000
MAX_STEPS = 100_000_000_000
MAX_SEED = 2**63 - 1
_MAX_REWARD = 1_000_000

AGENT_NAMES = {
    "q-learning": "Q-learning",
    "sarsa": "SARSA",
    "expected-sarsa": "Expected SARSA",
    "dyna-q": "Dyna-Q",
    "dyna-q+": "Dyna-Q+",
}
DECAYS = ("linear", "exponential", "none")
NEVER = "never"

# Giving one of a pair clears the other.
RIVALS = {
    "episodes": "steps",
    "steps": "episodes",
    "move_at_episode": "move_at_step",
    "move_at_step": "move_at_episode",
}

Value = str | int | float | None


@dataclass(frozen=True)
class Spec:
    """What a setting may be, and its line of help."""

    help: str
    low: float = 0
    high: float = 1
    whole: bool = False
    never: bool = False
    choices: tuple[str, ...] = ()

    @property
    def range(self) -> str:
        if self.choices:
            return ", ".join(self.choices)
        return f"{self.low:,} to {self.high:,}" + f", or {NEVER}" * self.never


def _setting(default: Value, *spec: Any, **options: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(*spec, **options)})


@dataclass(frozen=True)
class Settings:
    """The resolved settings of a run. The defaults are those of the bundled `lake`."""

    agent: str = _setting("q-learning", "The learner.", choices=tuple(AGENT_NAMES))
    alpha: float = _setting(0.85, "Step size α: how far a value moves towards its target.")
    gamma: float = _setting(0.95, "Discount γ: what a reward one step later is worth.")
    initial_q: float = _setting(0.0, "The value every action starts with.", -_MAX_REWARD, _MAX_REWARD)
    epsilon: float = _setting(1.0, "Exploration ε: the chance of a random action in the first episode.")
    epsilon_min: float = _setting(0.1, "The floor that ε decays to.")
    decay: str = _setting("linear", "How ε falls from episode to episode.", choices=DECAYS)
    decay_rate: float = _setting(0.005, "What ε loses each episode: an amount, or a share if exponential.")
    episodes: int | None = _setting(600, "Run length in episodes.", 1, MAX_EPISODES, whole=True)
    steps: int | None = _setting(None, "Run length in steps, instead of episodes.", 1, MAX_STEPS, whole=True)
    max_steps: int = _setting(500, "Steps before an episode times out.", 1, 1_000_000_000, whole=True)
    move_at_episode: int | None = _setting(
        200, "The hill moves after this many episodes.", 0, MAX_EPISODES, whole=True, never=True
    )
    move_at_step: int | None = _setting(
        None, "The hill moves after this many steps, instead.", 0, MAX_STEPS, whole=True, never=True
    )
    slip: float = _setting(0.0, "The chance that a move goes to one side.")
    goal_reward: float = _setting(1.0, "Paid on reaching the gazebo.", -_MAX_REWARD, _MAX_REWARD)
    step_reward: float = _setting(0.0, "Paid for a move on ice, or a bump.", -_MAX_REWARD, _MAX_REWARD)
    hole_reward: float = _setting(0.0, "Paid on falling into a hole.", -_MAX_REWARD, _MAX_REWARD)
    crack_reward: float = _setting(0.0, "Paid on hitting a crack.", -_MAX_REWARD, _MAX_REWARD)
    planning_steps: int = _setting(10, "Dyna: remembered moves replayed each step.", 0, 1000, whole=True)
    kappa: float = _setting(0.0001, "Dyna-Q+: the bonus κ for actions long untried.")
    ties: str = _setting("random", "How to choose between equal values.", choices=("random", "first"))
    bumps: str = _setting("learn", "Whether a bump into the hill makes an update.", choices=("learn", "ignore"))
    seed: int = _setting(0, "Fixes all the randomness. Drawn at random if not given.", 0, MAX_SEED, whole=True)

    def __post_init__(self) -> None:
        if self.gamma == 1 and max(self.step_reward, self.crack_reward) > 0:
            raise InputError(
                "With gamma 1, a step_reward or crack_reward above 0 makes endless skating worth an "
                "infinite amount. Set gamma below 1."
            )

    def changed(self, given: Mapping[str, object]) -> "Settings":
        """These settings with `given` laid over them."""
        changes: dict[str, Any] = overlay({}, given)
        return replace(self, **changes)

    def uses(self, name: str) -> bool:
        """Whether setting `name` is in force, given the others."""
        needs = {
            "epsilon_min": self.decay != "none",
            "decay_rate": self.decay != "none",
            "planning_steps": self.plans,
            "kappa": self.agent == "dyna-q+",
            "move_at_episode": self.move_at_step is None,
        }
        return needs.get(name, getattr(self, name) is not None)

    def move_due(self, steps: int, episodes: int, episode_steps: int) -> bool:
        """Whether the hill moves before the next step."""
        return steps == self.move_at_step or (episodes == self.move_at_episode and not episode_steps)

    @property
    def plans(self) -> bool:
        return self.agent.startswith("dyna")

    @property
    def rules(self) -> dict[str, Value]:
        """The settings that make the problem, whoever solves it."""
        names = ("gamma", "slip", "max_steps", "goal_reward", "step_reward", "hole_reward", "crack_reward")
        return {name: getattr(self, name) for name in names}

    @property
    def rewards(self) -> list[float]:
        """The reward for each `Event`."""
        paid = {Event.CRACK: self.crack_reward, Event.HOLE: self.hole_reward, Event.GAZEBO: self.goal_reward}
        return [paid.get(event, self.step_reward) for event in Event]


SPECS: dict[str, Spec] = {each.name: each.metadata["spec"] for each in fields(Settings)}


def setting_name(typed: str) -> str:
    name = typed.strip().lower().removeprefix("--").replace("-", "_")
    if name not in SPECS:
        raise unknown("setting", typed, SPECS)
    return name


def parse(name: str, given: object) -> Value:
    """The value of setting `name`, from a number or from text as people type it."""
    spec = SPECS[name]
    text = str(given).strip().lower()
    if spec.choices:
        if (choice := text.replace("_", "-").replace(" ", "-")) not in spec.choices:
            raise unknown(f"choice of {name} called", str(given), spec.choices)
        return choice
    if spec.never and (given is None or text == NEVER):
        return None
    try:
        number = _number(text)
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not spec.low <= number <= spec.high or (spec.whole and number != int(number)):
        kind = "a whole number" if spec.whole else "a number"
        hint = " Write it without commas, and decimals with a point." * ("," in text)
        raise InputError(f"{name} must be {kind} from {spec.range}, not {quote(given)}.{hint}")
    return int(number) if spec.whole else float(number)


def _number(text: str) -> float:
    text = text.replace("−", "-")
    if text.endswith("%"):
        # Through the exponent, as 7 / 100 is not the float that 0.07 is.
        return float(text[:-1].strip() + "e-2")
    if "/" in text:
        above, below = text.split("/")
        return float(above) / float(below)
    return int(text) if text.isdecimal() else float(text)


def parse_all(given: Mapping[str, object]) -> dict[str, Value]:
    """`given` checked, under the settings' own names."""
    named = {setting_name(typed): value for typed, value in given.items()}
    # None stands for the rival not in use, as in the settings that `--json` prints.
    unused = [name for name in RIVALS if named.get(name, 0) is None and named.get(RIVALS[name]) is not None]
    values = {name: parse(name, value) for name, value in named.items() if name not in unused}
    for name, rival in RIVALS.items():
        if values.get(name) is not None and values.get(rival) is not None:
            raise InputError(f"Give {name} or {rival}, not both.")
    return values


def overlay(*layers: Mapping[str, object]) -> dict[str, Value]:
    """The layers checked and merged; a later one wins."""
    merged: dict[str, Value] = {}
    for values in map(parse_all, layers):
        merged |= {RIVALS[name]: None for name in values if name in RIVALS} | values
    return merged


def show(value: object) -> str:
    """A setting's value as one would type it."""
    if value is None:
        return NEVER
    if value in (1 / 3, 2 / 3):
        return "1/3" if value == 1 / 3 else "2/3"
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def describe(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {show(value)}" for name, value in values.items())


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
