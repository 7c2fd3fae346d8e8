"""What is learnt, over many seeds. The bands are round the textbook's figures and those of prototypes."""

import numpy as np
import pytest
from helpers import bare, lake, maze, serpent

import skatelake
from skatelake.learning import arrows, story


def variants(name, runs=100, vary=None, **settings):
    return skatelake.compare(name, vary, runs=runs, seed=0, **settings).variants


def runs_of(name, count, **settings):
    found = skatelake.load_map(name)
    return [skatelake.train(found, seed=seed, **settings) for seed in range(count)]


def test_the_defaults_take_the_shortest_way_before_the_move_and_at_the_end():
    before, after = variants("lake", 1000, {"episodes": [200, 600]})
    assert np.mean((before.greedy_steps == 10) & (after.greedy_steps == 16)) >= 0.98


def test_original_never_adapts():
    runs = runs_of("original", 100)
    assert np.mean([run.won[:1000].sum() for run in runs]) == pytest.approx(125, abs=15)
    assert np.mean([run.won[1000:].sum() for run in runs]) == pytest.approx(65, abs=15)
    assert np.mean([story.closed_gap(run, arrows.follow(run.q, run.layout)) == 35 for run in runs]) >= 0.95


def test_original_adapts_once_it_learns_from_bumps():
    assert np.mean(variants("original", bumps="learn")[0].greedy_steps == 16) >= 0.95


def test_first_steps():
    assert (variants("first-steps")[0].greedy_steps == 8).all()


@pytest.mark.parametrize(("name", "best"), [("frozenlake-4x4", 0.744190), ("frozenlake-8x8", 0.913220)])
def test_slippery_lakes_come_near_the_best_odds(name, best):
    assert np.median([run.win_chance for run in runs_of(name, 21)]) >= 0.9 * best


@pytest.mark.parametrize(("planning", "low", "high"), [(0, 20, 32), (5, 4, 8), (50, 2, 4)])
def test_planning_shortens_learning_on_the_dyna_maze(planning, low, high):
    steps = variants("dyna-maze", 300, planning_steps=planning)[0].curve("steps").y
    assert low <= np.argmax(steps < 25) + 1 <= high
    assert steps[0] == pytest.approx(869, rel=0.15)


def test_blocking():
    plain, curious = variants("blocking", 300, {"agent": ["dyna-q", "dyna-q+"]})
    assert (plain.wins.mean(), curious.wins.mean()) == pytest.approx((72, 133), abs=9)


def test_only_curiosity_finds_the_shortcut():
    def briskest_late_episode(agent):
        return np.array([run.history["steps"][-40:].min() for run in runs_of("shortcut", 60, agent=agent)])

    assert np.mean(briskest_late_episode("dyna-q+") < 16) >= 0.9
    assert np.mean(briskest_late_episode("dyna-q") < 16) <= 0.1


def test_sarsa_earns_more_on_the_cliff_but_q_learning_finds_the_edge():
    safe, bold = variants("cliff", 100, {"agent": ["sarsa", "q-learning"]})
    assert [each.curve("return").y[-40:].mean() for each in (safe, bold)] == pytest.approx([-25, -50], abs=5)
    assert (bold.greedy_steps == 13).all() and np.nanmin(safe.greedy_steps) > 13


def scattered(seed):
    random = np.random.default_rng(seed)
    while True:
        rows, columns = random.integers(2, 32 if seed % 2 else 11, 2)
        cells = np.where(random.random(rows * columns) < random.uniform(0, 0.4), "H", "F")
        cells[random.choice(cells.size, 2, replace=False)] = "S", "G"
        found = lake("/".join(map("".join, cells.reshape(rows, columns))))
        if found.layouts[0].shortest:
            return found


BARE_GRIDS = {
    "lake": lambda: bare("lake"),
    "open": lambda: lake("/".join(["S" + "F" * 30, *["F" * 31] * 29, "F" * 30 + "G"])),
    "line": lambda: lake("S" + "F" * 19 + "G"),
    "serpent": lambda: lake(serpent(31)),
    "small serpent": lambda: lake(serpent(5)),
    "maze": lambda: lake(maze(31, 0)),
    "two mazes": lambda: lake(maze(31, 1), maze(31, 2)),
    "random": lambda: skatelake.load_map("random", size="31x31", seed=0),
    **{f"scattered {seed}": lambda seed=seed: scattered(seed) for seed in range(16)},
}


@pytest.mark.parametrize("name", BARE_GRIDS)
def test_a_bare_grid_is_learnt_without_tuning(name):
    assert np.mean(variants(BARE_GRIDS[name](), 40)[0].greedy_steps > 0) >= 0.95


def test_a_lake_sizes_no_run_past_a_bound():
    for grid in (serpent(255), "S" + "H" * 254 + "G"):
        settings = skatelake.start(lake(grid), slip=0.5).settings
        assert settings.episodes * settings.max_steps < 4.5e9
