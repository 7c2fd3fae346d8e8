"""The coach's word on a run. It speaks only from what it has measured."""

from itertools import pairwise

from skatelake.learning import arrows, story
from skatelake.learning.diagnoses import DIAGNOSES, OF_THE_LAKE, Note
from skatelake.learning.evidence import Evidence
from skatelake.learning.run import Run
from skatelake.learning.settings import show
from skatelake.words import count, percent


def comment(run: Run) -> Note:
    """A diagnosis if something is wrong; otherwise the verdict on a finished run, or the story so far."""
    seen = Evidence(run)
    # A table that was brought and has not changed is judged as a table, whatever its few episodes came to.
    brought = run.first_q is not None and (not run.steps or not run.settings.alpha)
    for diagnose in OF_THE_LAKE if brought else DIAGNOSES:
        if note := diagnose(seen):
            return note
    if brought:
        return Note("verdict", _judgement(seen), alarm=False)
    if run.finished:
        return Note("verdict", _verdict(seen), alarm=False)
    return Note("story", story.narrate(run), alarm=False)


def _judgement(seen: Evidence) -> str:
    wrong = (arrows.greedy(seen.run.q) & ~seen.optimum.actions)[seen.layout.standable]
    right = wrong.sum(axis=1) == 0
    score = f"{right.sum():,} of {count(len(right), 'arrow')} are optimal."
    if seen.settings.slip or seen.way.steps == seen.shortest:
        return f"{_verdict(seen)} {score}"
    if seen.way.steps:
        return f"The arrows take {seen.way.steps} steps; the shortest way is {seen.shortest}. {score}"
    return f"The arrows do not reach the gazebo: they stop at {seen.layout.place(seen.way.cells[-1])}. {score}"


def _verdict(seen: Evidence) -> str:
    s, steps = seen.settings, seen.way.steps
    if s.slip:
        best, discounted = seen.optimum.win_chance, seen.optimum.arrows_win_chance
        if seen.chance is None or best is None or discounted is None:
            return f"It won {seen.form}. The lake is too large to work out exact odds."
        text = f"The arrows win {percent(seen.chance)} of episodes; the best possible is {percent(best)}."
        if best - discounted > 0.01:
            text += (
                f" The optimum for γ {show(s.gamma)} wins {percent(discounted)}: it discounts, and ignores the clock."
            )
        return text
    if steps == seen.shortest:
        return f"The arrows take the shortest way to the gazebo, {count(steps, 'step')}."
    text = f"The arrows take {steps} steps; the shortest way is {seen.shortest}." if steps else f"It won {seen.form}."
    if s.agent == "dyna-q+":
        return f"{text} Dyna-Q+ values what it has not tried lately, so its arrows take curious detours."
    if "sarsa" in s.agent and steps and min(s.crack_reward, s.hole_reward) < 0:
        return f"{text} That is the safe way: this learner allows for its own random moves."
    if steps is None:
        return f"{text} The arrows stray just now, as values shift with each update."
    if s.agent == "sarsa":
        return f"{text} SARSA's values shift with its own random moves."
    way = seen.layout.way(seen.layout.start)
    tries = min(seen.run.visits[cell][seen.layout.moves.landing[cell] == to].sum() for cell, to in pairwise(way))
    return f"{text} One move of that way was tried {count(int(tries), 'time')}."
