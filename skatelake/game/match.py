"""The agent's turn: when it first did as well as a person did."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from skatelake.game.winters import Round
from skatelake.lake.tiles import Outcome
from skatelake.learning.run import Goal, Run

# A longer route than this is not drawn.
_ROUTE = 20_000


class Match(NamedTuple):
    """The agent's first win of a winter in no more steps than the person took, or else its best win."""

    matched: bool
    episode: int
    """Counted from 1, over the whole run."""
    steps: int
    total_steps: int
    """From the start of the winter to the end of that episode."""
    route: list[tuple[int, int]]


def agent_settings(played: Round, run: Run) -> dict[str, object]:
    """What to change of `run`'s settings so that the agent has the same two winters."""
    s = run.settings
    at, total = (s.move_at_step, s.steps) if s.move_at_step is not None else (s.move_at_episode, s.episodes)
    if not played.hill_moved or (at and at < (total or at + 1)):
        return {}
    return {"move_at_step": s.steps // 3} if s.steps else {"move_at_episode": (s.episodes or 0) // 3}


def find_matches(played: Round, fresh: Run, wanted: Callable[[], bool] = lambda: True) -> list[Match | None]:
    """For each winter: the match, or None if the agent never won. `fresh` has taken no step."""
    run = fresh.fork()
    while wanted() and run.stride(Goal()):
        pass
    history, replay = run.history, fresh.fork()
    move = run.scene.changes[0] if run.scene.changes else None
    matches: list[Match | None] = []
    for number, winter in enumerate(played.winters):
        first, end, steps_before = 0, len(history), 0
        if move and number:
            # An episode that the move fell in belongs to neither winter.
            first = move.episodes + (int(history["steps"][: move.episodes].sum()) < move.steps)
            steps_before = move.steps
        elif move:
            end = move.episodes
        lengths = np.where(history["outcome"][first:end] == Outcome.WIN, history["steps"][first:end], np.inf)
        if not np.isfinite(lengths).any() or not wanted():
            matches.append(None)
            continue
        matched = bool(winter.won and lengths.min() <= winter.steps)
        episode = first + int(np.argmax(lengths <= winter.steps) if matched else lengths.argmin())
        if replay.episodes > episode:
            replay = fresh.fork()
        while wanted() and replay.stride(Goal(episodes=episode)):
            pass
        steps = int(history["steps"][episode])
        total = replay.steps + steps - steps_before
        route = [
            (int(last["cell"]), int(last["direction"]))
            for last in (replay.step() for _ in range(steps * (steps <= _ROUTE)))
        ]
        matches.append(Match(matched, episode + 1, steps, total, route))
    return matches
