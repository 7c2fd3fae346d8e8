from contextlib import suppress

import pytest
from helpers import AGENTS, fingerprint, lake
from hypothesis import given
from hypothesis import strategies as st

import skatelake
from skatelake import InputError
from skatelake.learning import timeline
from skatelake.learning.interventions import Adjust, Explore, Move, Paint, Steer
from skatelake.learning.run import Goal
from skatelake.learning.timeline import Timeline

LAKES = [lake("FFFG/HHCF/SFOS", "FFFG/FHHH/FSFF"), lake("FFFG/FHHF/SFFF")]
OPTIONS = [{"alpha": 0.3}, {"slip": 0.5}, {"bumps": "ignore"}, {"max_steps": 3}, {"steps": 9000}, {"move_at_step": 900}]
DOINGS = st.one_of(
    st.integers(1, 5),
    st.integers(200, 900),
    st.just(Move()),
    st.builds(Paint, st.integers(0, 11)),
    st.builds(Explore, st.booleans()),
    st.builds(Steer, st.integers(0, 3)),
    st.builds(Adjust, st.sampled_from(OPTIONS + [{"agent": agent} for agent in AGENTS])),
)


@pytest.mark.parametrize("agent", AGENTS)
@given(st.sampled_from(LAKES), st.lists(DOINGS, min_size=3, max_size=14), st.randoms())
def test_going_to_any_moment_gives_its_exact_state(agent, where, doings, random):
    line = Timeline(
        skatelake.start(where, agent=agent, move_at_episode=3, max_steps=20, planning_steps=3, seed=1), spacing=4
    )
    seen = {0: fingerprint(line.run)}
    for doing in doings:
        if isinstance(doing, int):
            line.seek(Goal(moment=line.run.moment + doing))
        else:
            with suppress(InputError):
                line.intervene(doing)
        assert seen.setdefault(line.run.moment, fingerprint(line.run)) == fingerprint(line.run)
    for moment in random.sample(sorted(seen), len(seen)):
        line.seek(Goal(moment=moment))
        assert fingerprint(line.run) == seen[moment]


def test_going_forward_replays_the_future_and_intervening_starts_a_new_one():
    line = Timeline(skatelake.start(seed=2))
    line.seek(Goal(episodes=50))
    line.intervene(Move())
    line.seek(Goal())
    future = fingerprint(line.run)
    line.seek(Goal(episodes=20))
    assert (line.run.episodes, line.run.now["episode_steps"], line.frontier.episodes) == (20, 0, 600)
    line.seek(Goal())
    assert fingerprint(line.run) == future

    line.seek(Goal(episodes=20))
    line.intervene(Explore(True))
    assert line.frontier.episodes == 20
    line.seek(Goal())
    assert (line.run.q == skatelake.train(seed=2).q).all()


def test_checkpoints_stay_within_their_memory_on_the_largest_lake():
    line = Timeline(
        skatelake.start(skatelake.load_map("random", size="256x256", seed=0), agent="dyna-q", seed=0), spacing=1024
    )
    line.seek(Goal(steps=150_000))
    line.seek(Goal(moment=140_000))
    held = sum(array.nbytes for run in (*line._checkpoints.values(), line._near, line._tip) for array in run.state)
    assert held <= timeline.MEMORY < 100e6
    assert line.run.steps == 140_000
