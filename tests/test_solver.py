import numpy as np
import pytest
from helpers import lake, lakes, serpent
from hypothesis import given
from hypothesis import strategies as st

import skatelake
from skatelake.gym import SkateLakeEnv
from skatelake.lake.tiles import LEFT
from skatelake.learning import arrows


def test_lake():
    optima = skatelake.solve("lake")
    assert [each.shortest_path for each in optima] == [10, 16]
    assert [each.values[48] for each in optima] == pytest.approx([0.630249, 0.463291], abs=5e-7)


def test_frozenlake():
    (small,), (large,) = skatelake.solve("frozenlake-4x4"), skatelake.solve("frozenlake-8x8")
    assert (small.values[0], small.arrows[0]) == (pytest.approx(0.542026, abs=5e-7), LEFT)
    assert (small.win_chance, large.win_chance) == pytest.approx((0.744190, 0.913220), abs=5e-7)
    assert large.arrows_win_chance == pytest.approx(0.863, abs=5e-4)


def test_cliff():
    assert skatelake.solve("cliff")[0].values[36] == -13


def test_no_way_through():
    (free,), (costly,) = skatelake.solve(lake("SHG")), skatelake.solve(lake("SHG"), gamma=1, step_reward=-1)
    assert (free.shortest_path, free.win_chance, free.values.tolist()) == (None, 0, [0, 0, 0])
    assert costly.values.tolist() == [-np.inf, 0, 0]


def test_undiscounted_arrows_break_ties_towards_the_gazebo():
    for optimum in skatelake.solve("lake", gamma=1):
        assert set(optimum.values[optimum.layout.standable]) == {1}
        assert arrows.follow(optimum.policy, optimum.layout).steps == optimum.shortest_path


def test_undiscounted_values_on_slippery_ice():
    assert skatelake.solve("frozenlake-4x4", gamma=1)[0].values[0] == pytest.approx(14 / 17)
    # Skating for ever is free, and better than a gazebo that costs.
    assert skatelake.solve(lake("SFG"), gamma=1, goal_reward=-1)[0].values.tolist() == [0, 0, 0]


def test_the_step_limit_bounds_the_odds():
    assert [skatelake.solve(max_steps=limit)[0].win_chance for limit in (9, 10)] == [0, 1]


def test_the_longest_way_on_the_largest_lake():
    (optimum,) = skatelake.solve(lake(serpent(255)), gamma=1, step_reward=-1, goal_reward=-1)
    assert optimum.values[0] == -optimum.shortest_path == -(128 * 255 + 126)


def backup(table, values, gamma, reward):
    return np.array(
        [
            [
                sum(p * (reward(to, r) + gamma * values[to] * (not end)) for p, to, r, end in moves)
                for moves in row.values()
            ]
            for row in table.values()
        ]
    )


@given(
    lakes(most_layouts=1, side=4),
    st.sampled_from([0, 0.3, 1]),
    st.sampled_from([0, 0.5, 0.9, 1]),
    st.sampled_from([0, -1]),
    st.sampled_from([0, -2]),
)
def test_values_satisfy_the_bellman_equation(drawn, slip, gamma, step, fall):
    rules = {"slip": slip, "gamma": gamma, "step_reward": step, "hole_reward": fall, "crack_reward": fall}
    (optimum,) = skatelake.solve(drawn, **rules)
    with np.errstate(invalid="ignore"):
        backed = backup(SkateLakeEnv(drawn, **rules).P, optimum.values, gamma, lambda _, r: r).max(axis=1)
    free = optimum.layout.standable
    assert optimum.settled
    assert optimum.values[free] == pytest.approx(backed[free], rel=1e-9, abs=1e-9)
    assert not optimum.values[~free].any()
    assert optimum.values.max() <= 1 + 1e-9 and not (np.isfinite(optimum.values) & (optimum.values < -1e6)).any()


@given(
    lakes(most_layouts=1, side=4), st.sampled_from([0, 0.3]), st.integers(1, 12), st.sampled_from(["random", "first"])
)
def test_win_chances_equal_plain_backward_induction(drawn, slip, limit, ties):
    run = skatelake.train(drawn, slip=slip, max_steps=limit, ties=ties, episodes=5, initial_q=0, seed=0)
    layout, table = run.layout, SkateLakeEnv(drawn, slip=slip).P
    policy = arrows.greedy(run.q, ties)
    best = own = np.zeros(len(layout.tiles))
    for _ in range(limit):
        best = backup(table, best, 1, lambda _, r: r).max(axis=1)
        own = (backup(table, own, 1, lambda _, r: r) * policy).sum(axis=1) / policy.sum(axis=1)
    assert skatelake.optimum(run).win_chance == pytest.approx(best[layout.starts].mean())
    assert run.win_chance == pytest.approx(own[layout.starts].mean())
