"""Each way in which learning fails, with the settings that would help."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from skatelake.lake.tiles import HOLE, Event
from skatelake.learning import story
from skatelake.learning.evidence import Evidence
from skatelake.learning.settings import Value, describe, show
from skatelake.learning.solver import solve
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


def no_way(seen: Evidence) -> Note | None:
    if seen.shortest:
        return None
    start = "the first start" if len(seen.layout.starts) > 1 else "the start"
    return Note("no-way", f"There is no way from {start} to the gazebo, so no setting can help. Open a way through.")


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
    if seen.way.steps:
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
    return Note("stale", text, seen.quicker())


def ran_out(seen: Evidence) -> Note | None:
    run, s = seen.run, seen.settings
    # Optimism, curiosity and a cost for each step all explore without ε; so do random ties, until a first win.
    if run.epsilon() > 0.02 or s.initial_q > 0 or s.step_reward < 0 or s.agent == "dyna-q+" or not run.scene.exploring:
        return None
    if not run.wins:
        failing, before = s.ties == "first" and (run.finished or run.episodes >= 20), "the gazebo"
    elif run.wins == seen.change.wins:
        failing, before = run.finished and not seen.way.steps, "the new way"
    else:
        detour = not s.slip and (seen.way.steps or 0) > 1.25 * seen.shortest
        failing, before = run.finished and (detour or (bool(s.slip) and seen.poor_odds)), "the best way"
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
    if s.gamma < 1 or s.step_reward or not seen.run.finished or not seen.run.wins:
        return None
    if not seen.poor_odds if s.slip else seen.way.steps:
        return None
    return Note(
        "no-hurry",
        "With γ 1 a late drink is worth as much as an early one, so the arrows dither.",
        {"gamma": 0.95},
    )


def too_curious(seen: Evidence) -> Note | None:
    s = seen.settings
    if s.agent != "dyna-q+" or not seen.run.finished or seen.way.steps or seen.winning or s.slip:
        return None
    # The bonus of a move left untried for as many steps as the lake has moves, were it paid at every step.
    lure = s.kappa * (4 * seen.layout.standable.sum()) ** 0.5 / max(1 - s.gamma, 0.01)
    worth = seen.optimum.values[seen.layout.start]
    if lure < worth or worth <= 0:
        return None
    text = f"Curiosity outweighs the gazebo: bonuses add up to {figure(lure, 2)}, the way is worth {figure(worth, 2)}."
    return Note("too-curious", text, {"kappa": 0.0})


def misled(seen: Evidence) -> Note | None:
    if not (seen.settings.slip and seen.run.finished and seen.run.wins and seen.poor_odds):
        return None
    odds = f"The arrows win {percent(seen.chance or 0)} where {percent(seen.optimum.win_chance or 0)} is possible"
    if seen.settings.plans:
        text = f"{odds}: Dyna's model remembers one outcome for each move, as if the ice were firm."
        return Note("dyna-on-slip", text, {"agent": "q-learning"})
    if seen.settings.alpha > 0.1:
        text = f"{odds}: with α {show(seen.settings.alpha)} values follow the last few slips."
        return Note("noisy", text, {"alpha": 0.05} | seen.refitted())
    if seen.settings.gamma < 0.9:
        return Note(
            "noisy", f"{odds}: with γ {show(seen.settings.gamma)} far values are lost among the slips.", {"gamma": 0.99}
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
    return Note("unfinished", text, seen.refitted() | seen.quicker())


# The first that applies is told, so causes come before their symptoms.
DIAGNOSES: tuple[Callable[[Evidence], Note | None], ...] = (
    no_way,
    short_limit,
    thin_ice,
    no_learning,
    wrong_rewards,
    stale,
    ran_out,
    draining,
    never_found,
    too_random,
    no_hurry,
    too_curious,
    misled,
    unfinished,
)


OF_THE_LAKE = DIAGNOSES[:3]
"""Those that hold whoever skates."""
