"""Why learning is failing, and the setting that would help. It speaks only from what it has measured."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from skatelake.lake.tiles import HOLE, Event
from skatelake.learning import arrows, story
from skatelake.learning.defaults import fitted
from skatelake.learning.run import Run
from skatelake.learning.settings import MAX_EPISODES, MAX_STEPS, Value, describe, show
from skatelake.learning.solver import Optimum, solve
from skatelake.words import count, figure, percent


@dataclass(frozen=True)
class Note:
    """What the coach says. `kind` names the diagnosis; `fix` holds the settings it suggests."""

    kind: str
    text: str
    fix: dict[str, Value] = field(default_factory=dict)
    alarm: bool = True

    @property
    def advice(self) -> str:
        return describe(self.fix)


class Evidence:
    """What can be measured of a run, each worked out once and only if asked for."""

    def __init__(self, run: Run) -> None:
        self.run, self.settings, self.layout = run, run.settings, run.layout
        self.way = arrows.follow(run.q, run.layout)
        self.form = story.recent_form(run)
        self.change = story.last_change(run)
        self.shortest = run.layout.shortest or 0

    @cached_property
    def optimum(self) -> Optimum:
        return solve(self.layout, self.settings)

    @cached_property
    def chance(self) -> float | None:
        return self.run.win_chance

    @property
    def winning(self) -> bool:
        """Most episodes are won, and briskly. A random walk wins many too, but slowly."""
        stuck = self.run.now["episode_steps"] > 20 * self.shortest
        return self.form.share >= 0.8 and self.form.steps <= 4 * self.shortest and not stuck

    @property
    def epsilon_settled(self) -> bool:
        return self.run.finished or self.run.epsilon() == self.run.epsilon(self.run.episodes + 1)

    def longer(self, times: int) -> dict[str, Value]:
        if self.settings.steps:
            return {"steps": min(MAX_STEPS, times * self.settings.steps)}
        return {"episodes": min(MAX_EPISODES, times * max(self.settings.episodes or 0, 100))}

    def refitted(self) -> dict[str, Value]:
        """The settings that a bare grid would get, where they are more generous than these."""
        fit = fitted(self.run.lake, self.settings, {})
        names = ("initial_q", "max_steps", "episodes")
        now = {name: getattr(self.settings, name) for name in names}
        return {name: fit[name] for name in names if now[name] is not None and fit.get(name, now[name]) > now[name]}


def no_way(seen: Evidence) -> Note | None:
    if seen.shortest:
        return None
    return Note("no-way", "There is no way from the start to the gazebo, so no setting can help. Open a way through.")


def short_limit(seen: Evidence) -> Note | None:
    if seen.settings.max_steps >= seen.shortest:
        return None
    text = f"The step limit, {seen.settings.max_steps:,}, is shorter than the shortest way, {seen.shortest:,} steps."
    return Note("short-limit", text, {"max_steps": max(500, 8 * seen.shortest)} | seen.refitted())


def thin_ice(seen: Evidence) -> Note | None:
    best = seen.optimum.win_chance if seen.settings.slip else None
    if best is None or best >= 0.5:
        return None
    text = f"Even perfect play wins {percent(best)} of episodes on this ice"
    patient = replace(seen.settings, max_steps=max(500, 10 * seen.settings.max_steps))
    if (solve(seen.layout, patient).win_chance or 0) > best + 0.25 or HOLE not in seen.layout.tiles:
        return Note("thin-ice", f"{text}: slips use up the step limit.", {"max_steps": patient.max_steps})
    return Note("thin-ice", f"{text}: slips end in the holes beside the way. Walls should be hill.", {"slip": 0.0})


def no_learning(seen: Evidence) -> Note | None:
    if seen.run.first_q is not None or seen.way.steps:
        return None
    if seen.settings.alpha == 0:
        return Note("no-learning", "With α 0 no value ever changes.", {"alpha": 0.5})
    if seen.settings.gamma == 0 and seen.shortest > 1:
        return Note("no-learning", "With γ 0 the gazebo's value never spreads past the last move.", {"gamma": 0.95})
    return None


def wrong_rewards(seen: Evidence) -> Note | None:
    s = seen.settings
    usual = s.goal_reward > max(0, s.hole_reward) and s.step_reward == 0 and s.crack_reward <= 0 and not s.slip
    if usual or seen.way.steps or seen.optimum.arrows_win_chance is None:
        return None
    flat = not any(s.rewards)
    if not flat and seen.optimum.arrows_win_chance > 0.05 * (seen.optimum.win_chance or 1):
        return None
    wanted = {"goal_reward": 1.0, "step_reward": 0.0, "hole_reward": 0.0, "crack_reward": 0.0}
    fix: dict[str, Value] = {name: value for name, value in wanted.items() if getattr(s, name) != value}
    text = "With these rewards the gazebo does not pay: the best return comes without reaching it."
    return Note("rewards", text, fix) if fix else None


def stale(seen: Evidence) -> Note | None:
    run, way = seen.run, seen.way
    here = run.q[way.cells[-1]]
    if way.event != Event.BUMP or here.max() == here.min() or seen.settings.slip or not run.steps:
        return None
    gap = story.closed_gap(run, way)
    hill = seen.layout.place(seen.layout.beside(way.cells[-1], way.action))
    text = f"Stale values point into the hill at {hill}"
    tries = run.gap_bumps if gap is not None else run.visits[way.cells[-1], way.action]
    if seen.settings.bumps == "ignore" and (tries >= 10 or run.finished):
        text += f": {count(int(tries), 'bump')} made no update, so that value is still {figure(here.max(), 3)}."
        return Note("stale", text, {"bumps": "learn"})
    return None


def draining(seen: Evidence) -> Note | None:
    run = seen.run
    if not (run.finished and run.gap_bumps and run.wins == seen.change.wins > 0) or seen.way.steps:
        return None
    text = "Stale values still hold the skater near the closed gap: the run ended before bumps had drained them."
    return Note("stale", text, seen.longer(4))


def ran_out(seen: Evidence) -> Note | None:
    run, s = seen.run, seen.settings
    # Optimism, curiosity and a cost for each step all explore without ε; so do random ties, until a first win.
    if run.epsilon() > 0.02 or s.initial_q > 0 or s.step_reward < 0 or s.agent == "dyna-q+" or not run.scene.exploring:
        return None
    if not run.wins:
        failing, before = s.ties == "first" and (run.finished or run.episodes >= 20), "the gazebo"
    else:
        detour = not s.slip and (seen.way.steps or 0) > 1.25 * seen.shortest
        failing, before = run.finished and (detour or (bool(s.slip) and _poor_odds(seen))), "the best way"
    if not failing:
        return None
    rate = float(f"{1.5 / (s.episodes or max(100, run.episodes)):.2g}")
    fix: dict[str, Value] = {
        "epsilon": 1.0,
        "epsilon_min": 0.1,
        "decay": "linear",
        "decay_rate": min(rate, 0.005),
    }
    text = f"Exploration ran out first: ε was down to {figure(run.epsilon(), 2)} before the skater found {before}."
    return Note("ran-out", text, run.differences(fix))


def never_found(seen: Evidence) -> Note | None:
    if seen.run.wins or seen.run.progress < 0.75 or (seen.way.steps and not seen.run.finished):
        return None
    fix = seen.refitted() or {"max_steps": max(seen.settings.max_steps, 500)} | seen.longer(10)
    text = f"The gazebo was never found in {count(seen.run.steps, 'step')}, so there is no value to spread."
    return Note("never-found", text, seen.run.differences(fix))


def too_random(seen: Evidence) -> Note | None:
    epsilon = seen.run.epsilon()
    if epsilon < 0.3 or not seen.epsilon_settled or seen.form.episodes < 20 or seen.form.share >= 0.5:
        return None
    if not seen.run.wins or (seen.chance or 0) < max(0.3, 2 * seen.form.share):
        return None
    text = f"The arrows are good, but ε {figure(epsilon, 2)} is too high to follow them: it won {seen.form}."
    # A decay keeps the exploring that found the arrows, and is already at its floor if applied now.
    rate = float(f"{1.3 * seen.settings.epsilon / seen.run.episodes:.2g}")
    fix = {"decay": "linear", "epsilon_min": 0.1, "decay_rate": rate, "ties": "random"}
    return Note("too-random", text, seen.run.differences(fix))


def no_hurry(seen: Evidence) -> Note | None:
    s = seen.settings
    if s.gamma < 1 or s.step_reward or seen.way.steps or s.slip or not seen.run.finished or not seen.run.wins:
        return None
    return Note(
        "no-hurry",
        "With γ 1 a late drink is worth as much as an early one, so the arrows dither.",
        {"gamma": 0.95},
    )


def _poor_odds(seen: Evidence) -> bool:
    reachable = seen.optimum.arrows_win_chance
    if seen.chance is None or reachable is None:
        return False
    return (
        max(seen.chance, seen.form.share)
        < (0.8 if seen.settings.plans or seen.settings.alpha > 0.1 else 0.6) * reachable
    )


def misled(seen: Evidence) -> Note | None:
    if not (seen.settings.slip and seen.run.finished and seen.run.wins and _poor_odds(seen)):
        return None
    odds = f"The arrows win {percent(seen.chance or 0)} where {percent(seen.optimum.win_chance or 0)} is possible"
    if seen.settings.plans:
        text = f"{odds}: Dyna's model remembers one outcome for each move, as if the ice were firm."
        return Note("dyna-on-slip", text, {"agent": "q-learning"})
    if seen.settings.alpha > 0.1:
        return Note(
            "noisy",
            f"{odds}: with α {show(seen.settings.alpha)} values follow the last few slips.",
            {"alpha": 0.05},
        )
    return Note("unfinished", f"{odds}: learning is not done.", seen.longer(4))


def unfinished(seen: Evidence) -> Note | None:
    if not seen.run.finished or seen.way.steps or seen.settings.slip or seen.winning:
        return None
    if seen.settings.agent == "dyna-q+" and seen.form.share >= 0.8:
        return None
    text = f"The arrows do not reach the gazebo yet, and it won {seen.form}."
    if seen.settings.agent == "sarsa" and seen.settings.alpha > 0.3:
        return Note("noisy", f"{text} With a large α, each random move shakes SARSA's values.", {"alpha": 0.2})
    return Note("unfinished", text, seen.refitted() | seen.longer(4))


# The first that applies is told, so causes come before their symptoms.
DIAGNOSES: tuple[Callable[[Evidence], Note | None], ...] = (
    no_way,
    short_limit,
    thin_ice,
    no_learning,
    wrong_rewards,
    stale,
    draining,
    ran_out,
    never_found,
    too_random,
    no_hurry,
    misled,
    unfinished,
)


def comment(run: Run) -> Note:
    """A diagnosis if something is wrong; otherwise the verdict on a finished run, or the story so far."""
    seen = Evidence(run)
    for diagnose in DIAGNOSES:
        if note := diagnose(seen):
            return note
    if run.finished or (run.first_q is not None and not run.steps):
        return Note("verdict", _verdict(seen), alarm=False)
    return Note("story", story.narrate(run), alarm=False)


def _verdict(seen: Evidence) -> str:
    s, steps = seen.settings, seen.way.steps
    if s.slip:
        best, discounted = seen.optimum.win_chance, seen.optimum.arrows_win_chance
        if seen.chance is None or best is None or discounted is None:
            return f"It won {seen.form}. The lake is too large to work out exact odds."
        text = f"The arrows win {percent(seen.chance)} of episodes; the best possible is {percent(best)}."
        if best - discounted > 0.01:
            text += f" The optimum for γ {show(s.gamma)} ignores the clock, and wins {percent(discounted)}."
        return text
    if steps == seen.shortest:
        return f"The arrows take the shortest way to the gazebo, {count(steps, 'step')}."
    if steps is None and not seen.run.steps:
        return f"The arrows do not reach the gazebo: they go no further than {seen.layout.place(seen.way.cells[-1])}."
    text = f"The arrows take {steps} steps; the shortest way is {seen.shortest}." if steps else f"It won {seen.form}."
    if s.agent == "dyna-q+":
        return f"{text} Dyna-Q+ values what it has not tried lately, so its arrows take curious detours."
    if "sarsa" in s.agent and steps and min(s.crack_reward, s.hole_reward) < 0:
        return f"{text} That is the safe way: this learner allows for its own random moves."
    if steps is None:
        return f"{text} The arrows stray just now, as values shift with each update."
    return f"{text} It has not explored enough to find that."
