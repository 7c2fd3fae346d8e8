import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import lake

from skatelake.files.catalog import BUNDLED
from skatelake.lake.tiles import RIGHT, UP


def make(where="lake", **options):
    return gymnasium.make("skatelake.gym:SkateLake-v0", map=where, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", BUNDLED)
def test_check_env(name):
    check_env(make(name).unwrapped)


def test_the_hill_moves_on_schedule_and_p_follows():
    env = make(move_at_episode=2)
    env.reset(seed=0)
    for episode in range(4):
        assert env.unwrapped.P[44][UP] == [(1, 35 if episode < 2 else 44, 0, False)]
        env.step(UP)
        env.reset()
    env.reset(seed=0)
    assert env.unwrapped.P[44][UP][0][1] == 35


def test_ending_time_out_and_a_hill_on_the_skater():
    env = make(lake("SFG"), max_steps=2, render_mode="ansi")
    env.reset()
    assert (env.step(RIGHT)[:4], env.render()) == ((1, 0, False, False), "S@G\n")
    assert env.step(RIGHT)[:4] == (2, 1, True, False)
    env.reset()
    assert [env.step(UP)[3] for _ in range(2)] == [False, True]
    env = make(lake("SFG", "SHG"), move_at_step=1)
    env.reset()
    assert [env.step(RIGHT)[3] for _ in range(2)] == [False, True]
