"""Tiles, slip, the hill's move and the bookkeeping of episodes."""

import gymnasium
import numpy as np
import pytest
from helpers import lake, lakes, maze, steer
from hypothesis import given
from hypothesis import strategies as st

import skatelake
from skatelake import InputError
from skatelake.gym import SkateLakeEnv
from skatelake.lake.random_lake import random_lake
from skatelake.lake.shift import shift_hill
from skatelake.lake.tiles import DOWN, LEFT, RIGHT, UP, Event, Outcome
from skatelake.learning import arrows
from skatelake.learning.interventions import Explore, Paint

REWARDS = {"step_reward": -1, "goal_reward": 5, "hole_reward": -7, "crack_reward": -3}


@pytest.mark.parametrize(
    ("action", "cell", "event", "reward", "outcome"),
    [
        (LEFT, 4, Event.BUMP, -1, Outcome.NONE),
        (UP, 1, Event.GAZEBO, 5, Outcome.WIN),
        (RIGHT, 5, Event.HOLE, -7, Outcome.HOLE),
        (DOWN, 4, Event.CRACK, -3, Outcome.NONE),
    ],
)
def test_each_tile(action, cell, event, reward, outcome):
    last = steer(skatelake.start(lake("FGF/HSO/FCF"), **REWARDS), action)
    assert (last["landing"], last["event"], last["reward"], last["outcome"]) == (cell, event, reward, outcome)


def test_the_shore_is_a_bump_that_uses_a_step():
    run = skatelake.start(lake("SFG"), **REWARDS)
    assert (steer(run, UP)["event"], run.last["reward"], run.cell, run.steps) == (Event.SHORE, -1, 0, 1)


@pytest.mark.parametrize(("grid", "below"), [("SFF/FFG", 3), ("SF/FF/FG", 2)])
def test_states_are_numbered_row_by_row(grid, below):
    assert steer(skatelake.start(lake(grid)), DOWN)["landing"] == below


@given(lakes("FFFHSG", most_layouts=1), st.sampled_from([0, 0.2, 2 / 3, 1]))
def test_transition_tables_equal_gymnasiums(drawn, slip):
    rows = drawn.layouts[0].rows
    ours = SkateLakeEnv(skatelake.parse_map("\n".join(rows), holes=True), slip=slip).P
    theirs = gymnasium.make("FrozenLake-v1", desc=rows, success_rate=1 - slip).unwrapped.P
    for cell, actions in theirs.items():
        for action, outcomes in actions.items():
            possible = [outcome for outcome in outcomes if outcome[0] > 0]
            assert np.array(ours[cell][action]) == pytest.approx(np.array(possible))


def test_the_loop_slips_to_each_side_equally_and_never_backwards():
    run = skatelake.start(lake("SHG"), slip=0.4, epsilon=1, decay="none", steps=8000, seed=0)
    turns = np.bincount([(last["direction"] - last["action"]) % 4 for last in (run.step() for _ in range(8000))])
    assert turns / 8000 == pytest.approx([0.6, 0.2, 0, 0.2], abs=0.02)
    assert turns[2] == 0


def test_a_slip_updates_the_chosen_action():
    run = skatelake.start(lake("GSG"), slip=1, initial_q=0, alpha=1)
    assert steer(run, UP)["direction"] in (LEFT, RIGHT)
    assert run.q[1].tolist() == [0, 0, 0, 1]


def test_starts_are_drawn_uniformly():
    run = skatelake.train(lake("SHSHSHG"), max_steps=1, episodes=3000, seed=0)
    assert run.visits.sum(axis=1)[[0, 2, 4]] == pytest.approx(1000, abs=100)


def test_ties_are_broken_at_random_and_drawn_as_ties():
    run = skatelake.train(lake("SHG"), epsilon=0, steps=4000, seed=0)
    assert run.visits[0] == pytest.approx(1000, abs=110)
    assert arrows.glyphs(arrows.greedy(run.q))[0] == "·"
    assert arrows.glyphs(arrows.greedy(np.array([[0, 0, 1, 1], [1, 0, 1, 0], [0, 0, 0, 1]]))) == ["↗", "↔", "↑"]


def test_first_ties_take_the_first_action():
    assert skatelake.train(lake("SHG"), epsilon=0, ties="first", steps=50).visits[0].tolist() == [50, 0, 0, 0]


@pytest.mark.parametrize(
    ("settings", "tenth"),
    [
        ({"decay_rate": 0.001}, 0.99),
        ({"decay": "exponential", "decay_rate": 0.1}, 0.9**10),
        ({"decay": "none"}, 1),
        ({"decay_rate": 0.5}, 0.1),
        ({"epsilon": 0.05}, 0.05),
    ],
)
def test_epsilon_changes_by_episode(settings, tenth):
    run = skatelake.train(episodes=11, **settings)
    assert run.epsilon(10) == pytest.approx(tenth, rel=1e-12)
    assert run.history["epsilon"][10] == pytest.approx(tenth, rel=1e-6)


def test_exploration_off_is_purely_greedy_and_returns_to_its_schedule():
    run = skatelake.start(seed=0)
    run.advance(episodes=100)
    run.intervene(Explore(False))
    run.advance(episodes=5)
    assert run.history["steps"][-5:].tolist() == [10] * 5
    run.intervene(Explore(True))
    assert run.epsilon() == pytest.approx(1 - 0.005 * 105)


def test_a_time_out_still_bootstraps():
    table = np.zeros((4, 4))
    table[1, RIGHT] = 1
    run = skatelake.start(lake("SFFG"), q=table, max_steps=1, alpha=1, gamma=0.9)
    assert steer(run, RIGHT)["outcome"] == Outcome.TIME_OUT
    assert (run.q[0, RIGHT], run.cell) == (0.9, 0)


def test_the_gazebo_on_the_last_step_is_a_win():
    assert steer(skatelake.start(lake("SFG"), max_steps=2), RIGHT, RIGHT)["outcome"] == Outcome.WIN


def test_undiscounted_values_never_pass_the_reward():
    assert skatelake.train(lake("SFG"), gamma=1).q.max() == 1


def test_a_seed_fixes_the_run_and_episodes_differ():
    one, same, other = (skatelake.train(seed=seed) for seed in (5, 5, 6))
    assert one.q.tobytes() == same.q.tobytes() != other.q.tobytes()
    assert len(set(one.history["steps"][:30].tolist())) > 10


def test_the_hill_moves_after_that_many_episodes_and_the_table_stays():
    run = skatelake.train(episodes=200, seed=0)
    assert run.layout.rows[3] == "HHHHHHHHF"
    table = run.q.copy()
    run.adjust(episodes=201)
    run.step()
    assert run.layout.rows[3] == "FHHHHHHHH"
    assert (run.q != table).sum() <= 1
    run.move_hill()
    assert run.layout.rows[3] == "HHHHHHHHF"


def test_a_hill_that_lands_on_the_skater_cuts_the_episode_short():
    run = skatelake.start(lake("SFG/FFF", "SHG/FFF"), move_at_step=1, step_reward=-1)
    steer(run, RIGHT)
    table = run.q.copy()
    run.advance(episodes=1)
    assert (run.history["outcome"].tolist(), run.steps, run.cell) == ([Outcome.CUT_SHORT], 1, 0)
    assert (run.q == table).all()


def test_painting_puts_and_clears_hill_on_ice_only():
    run = skatelake.start(lake("SFG"))
    run.intervene(Paint(1))
    assert run.layout.tiles == "SHG"
    with pytest.raises(InputError, match="not on the gazebo"):
        run.intervene(Paint(2))
    run.intervene(Paint(1))
    assert (run.layout.tiles, run.moment) == ("SFG", 2)


def test_one_layout_stays_unless_asked_and_no_hill_says_so():
    assert not skatelake.train(lake("SFF/HHF/GFF")).scene.changes
    assert skatelake.train(lake("SFF/HHF/GFF"), move_at_episode=5).layout.rows != ["SFF", "HHF", "GFF"]
    with pytest.raises(InputError, match="no hill"):
        skatelake.start("first-steps").move_hill()
    with pytest.raises(InputError, match="no hill"):
        skatelake.start("first-steps", move_at_episode=5)


@given(lakes(most_layouts=1), st.integers(0, 3))
def test_a_shifted_hill_leaves_a_way_and_all_else_alone(drawn, turn):
    layout = drawn.layouts[0]
    if shifted := shift_hill(layout, turn):
        assert shifted != layout and shifted.shortest and "H" in shifted.tiles
        assert shifted.tiles.replace("H", "F") == layout.tiles.replace("H", "F")


def test_even_a_maze_can_shift():
    assert shift_hill(lake(maze(21, 0)).layouts[0]).shortest


@given(st.integers(4, 40), st.integers(4, 40), st.integers(0, 10**6))
def test_a_random_lakes_move_closes_the_best_way(rows, columns, seed):
    made = random_lake(rows, columns, seed)
    first, second = made.layouts
    assert made == random_lake(rows, columns, seed)
    assert first.shortest and second.shortest
    assert any(second.tiles[cell] == "H" for cell in first.way(first.start))


def test_random_hills_are_clumps_not_noise():
    hill = random_lake(60, 60, 1).layouts[0].where("H").reshape(60, 60)
    assert (hill[:, 1:] & hill[:, :-1]).sum() / hill.sum() > 2.5 * hill.mean()


def test_a_random_lake_at_the_limit_is_made_and_past_it_refused():
    assert all(layout.shortest for layout in random_lake(256, 256, 0).layouts)
    for size in ((257, 9), (10**9, 10**9), (3, 9)):
        with pytest.raises(InputError):
            random_lake(*size, 0)
