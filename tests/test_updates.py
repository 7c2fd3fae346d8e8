"""Each update rule, against values worked by hand."""

import numpy as np
import pytest
from helpers import AGENTS, fingerprint, lake, steer

import skatelake
from skatelake.lake.tiles import DOWN, LEFT, RIGHT, UP
from skatelake.learning.state import ENGINE


def about_to_update(agent, **settings):
    """Right from the start is worth 0.5, and leads to a cell worth (0.2, 0.4, 1.0, 0)."""
    table = np.zeros((4, 4))
    table[0, RIGHT], table[1] = 0.5, (0.2, 0.4, 1.0, 0)
    rules = {"alpha": 0.1, "gamma": 0.9, "epsilon": 0, "decay": "none"} | settings
    return skatelake.start(lake("SFFG"), q=table, agent=agent, **rules)


def test_q_learning():
    run = about_to_update("q-learning", epsilon=1)
    last = steer(run, RIGHT)
    assert [last[name] for name in ("predict", "target", "error", "new")] == pytest.approx([0.5, 0.9, 0.4, 0.54])
    assert run.q[0, RIGHT] == last["new"]


@pytest.mark.parametrize("seed", range(8))
def test_sarsa(seed):
    run = about_to_update("sarsa", epsilon=1, seed=seed)
    by_next_action = {LEFT: 0.468, DOWN: 0.486, RIGHT: 0.54, UP: 0.45}
    assert steer(run, RIGHT)["new"] == pytest.approx(by_next_action[run.last["next_action"]])


def test_sarsa_takes_the_action_in_its_target():
    run = skatelake.start(agent="sarsa", epsilon=1, decay="none", seed=0)
    steps = [run.step() for _ in range(1500)]
    pairs = [(one, next_) for one, next_ in zip(steps, steps[1:], strict=False) if not one["outcome"]]  # noqa: RUF007
    assert all(one["next_action"] == next_["action"] for one, next_ in pairs)
    assert all(one["future"] == one["ahead"][next_["action"]] for one, next_ in pairs)


def test_expected_sarsa():
    # 0.8 × 1.0 + 0.2 × 0.4 = 0.88, and 0.5 + 0.1 × (0.9 × 0.88 − 0.5) = 0.5292.
    assert steer(about_to_update("expected-sarsa", epsilon=0.2), RIGHT)["new"] == pytest.approx(0.5292)


def test_dyna_q_replays_only_what_it_has_tried():
    run = about_to_update("dyna-q", planning_steps=2)
    assert steer(run, RIGHT)["new"] == pytest.approx(0.54)
    assert run.q[0].tolist() == pytest.approx([0, 0, 0.6084, 0])  # 0.54, then 0.576, then 0.6084


def test_dyna_q_plus_adds_its_bonus_in_planning_only():
    """With α 1 and γ 0, ample planning leaves each value at exactly its bonus."""
    run = skatelake.start(lake("SHG"), agent="dyna-q+", alpha=1, gamma=0, kappa=0.5, planning_steps=200, max_steps=2)
    last = steer(run, LEFT, DOWN, DOWN, DOWN, DOWN)
    assert last["target"] == 0
    # Left was tried 4 steps ago, across episodes; down just now; the others never in 5 steps.
    assert run.q[0].tolist() == pytest.approx([0.5 * 2, 0, 0.5 * 5**0.5, 0.5 * 5**0.5])
    assert not run.q[1:].any()


def test_dyna_q_plus_takes_untried_actions_to_stay_put():
    run = about_to_update("dyna-q+", alpha=1, kappa=0, planning_steps=200)
    steer(run, RIGHT)
    assert run.q[0].tolist() == pytest.approx([0.81, 0.81, 0.9, 0.81])


def test_dyna_q_without_planning_is_q_learning():
    assert (skatelake.train(agent="dyna-q", planning_steps=0, seed=1).q == skatelake.train(seed=1).q).all()


@pytest.mark.parametrize("agent", AGENTS)
def test_nothing_follows_an_ending(agent):
    run = skatelake.start(lake("SG"), q=np.full((2, 4), 9), agent=agent, alpha=1, kappa=0)
    assert steer(run, RIGHT)["target"] == run.q[0, RIGHT] == 1


@pytest.mark.parametrize(("bumps", "hill"), [("learn", 0.95), ("ignore", 1)])
def test_ignoring_bumps_skips_the_hill_but_not_the_shore(bumps, hill):
    run = skatelake.start(lake("SHG"), initial_q=1, alpha=1, bumps=bumps)
    steer(run, RIGHT, LEFT)
    assert run.q[0].tolist() == [0.95, 1, hill, 1]


@pytest.mark.parametrize("agent", AGENTS)
def test_stepping_equals_running(agent):
    settings = {"agent": agent, "steps": 1500, "move_at_step": 700, "max_steps": 60, "slip": 0.1, "seed": 3}
    stepped = skatelake.start(**settings)
    while not stepped.finished:
        stepped.step()
    assert fingerprint(stepped) == fingerprint(skatelake.train(**settings))


def test_a_seed_gives_the_run_it_always_has():
    """If this must change, raise ENGINE with it: older saved runs can then no longer be replayed."""
    steps = [skatelake.train(agent=agent, slip=0.1, seed=1).steps for agent in AGENTS]
    assert (ENGINE, steps) == (1, [26355, 43049, 33525, 25060, 23123])
