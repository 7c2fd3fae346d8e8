"""Each diagnosis is provoked, and the setting it suggests is shown to help."""

import numpy as np
import pytest
from helpers import AGENTS, lake, maze

import skatelake
from skatelake.files.catalog import BUNDLED
from skatelake.learning import curves, story
from skatelake.learning.interventions import Paint
from skatelake.learning.pace import SLOW, Pace

SEEDS = range(12)
WALLED = "SFFFF/OOOOF/FFFFF/FOOOO/FFFFG"

FAULTS = [
    ("short-limit", "lake", {"max_steps": 8}),
    ("never-found", lake(maze(21, 0)), {"initial_q": 0, "max_steps": 300, "episodes": 200}),
    ("ran-out", "lake", {"ties": "first", "decay_rate": 0.5, "epsilon": 0.05, "epsilon_min": 0}),
    ("too-random", "original", {"episodes": 1000}),
    ("stale", "original", {}),
    ("stale", "lake", {"alpha": 0.1, "episodes": 210}),
    ("thin-ice", lake(WALLED), {"slip": "2/3"}),
    ("thin-ice", "lake", {"slip": 0.5, "max_steps": 20}),
    ("dyna-on-slip", "frozenlake-4x4", {"agent": "dyna-q"}),
    ("noisy", "frozenlake-4x4", {"alpha": 0.9}),
    ("noisy", "frozenlake-4x4", {"gamma": 0.5}),
    ("no-hurry", "frozenlake-4x4", {"gamma": 1}),
    ("ran-out", "lake", {"epsilon": 0}),
    ("stale", "lake", {"alpha": 0.001}),
    ("too-curious", lake(maze(21, 0)), {"agent": "dyna-q+", "episodes": 600}),
    ("no-learning", "lake", {"alpha": 0}),
    ("no-learning", "lake", {"gamma": 0}),
    ("no-hurry", "lake", {"gamma": 1}),
    ("rewards", "lake", {"step_reward": 0.1}),
    ("rewards", "frozenlake-4x4", {"step_reward": -1, "slip": 0}),
    ("unfinished", "first-steps", {"episodes": 2}),
]


def merit(run):
    """Whether the arrows win, and whether the skater does."""
    return (run.win_chance if run.settings.slip else bool(run.greedy_steps)) + story.recent_form(run).share


@pytest.mark.parametrize(("kind", "where", "settings"), FAULTS)
def test_a_fault_is_named_and_the_advice_helps(kind, where, settings):
    runs = [skatelake.train(where, seed=seed, **settings) for seed in SEEDS]
    told = [(run, note) for run in runs if (note := skatelake.verdict(run)).kind == kind]
    assert len(told) > len(runs) / 2
    assert all(note.alarm and len(f"{note.text} Press f for {note.advice}.") < 3 * 74 for _, note in told)
    gains = [merit(skatelake.train(where, **vars(run.settings.changed(note.fix)))) - merit(run) for run, note in told]
    assert np.mean(gains) > 0.3


def test_no_way_is_named_and_opening_one_helps():
    run = skatelake.start(lake("SHG"))
    assert skatelake.verdict(run).kind == "no-way"
    run.intervene(Paint(1))
    run.advance()
    assert (run.greedy_steps, skatelake.verdict(run).alarm) == (2, False)


def test_walls_written_as_holes_get_the_best_odds_and_the_cause():
    run = skatelake.train(lake(WALLED), slip="2/3")
    text = skatelake.verdict(run).text
    assert f"{100 * skatelake.optimum(run).win_chance:.1f}%" in text and "holes beside the way" in text


@pytest.mark.parametrize("name", ["lake", "frozenlake-8x8"])
def test_a_brought_table_is_judged_as_a_table(name):
    exact = skatelake.solve(name)[0]
    cells = exact.layout.standable.sum()
    for seed in SEEDS:
        note = skatelake.verdict(
            skatelake.train(name, q=exact.q, alpha=0, episodes=1, move_at_episode="never", seed=seed)
        )
        assert not note.alarm and f"{cells} of {cells} arrows are optimal" in note.text


def test_arrows_that_never_win_are_never_called_healthy():
    runs = [skatelake.train(slip=1, seed=seed) for seed in range(30)]
    stuck = [skatelake.verdict(run).alarm for run in runs if run.win_chance < 0.1]
    assert stuck and all(stuck)


def test_original_recovers_when_bumps_are_turned_on_mid_run():
    recovered = 0
    for seed in SEEDS:
        run = skatelake.start("original", seed=seed)
        run.advance(episodes=2000)
        assert skatelake.verdict(run).fix == {"bumps": "learn"}
        run.adjust(bumps="learn")
        run.advance()
        recovered += run.greedy_steps == 16
    assert recovered >= 11


HEALTHY = [
    *((name, {}) for name in BUNDLED if name != "original"),
    *((name, {"agent": agent}) for name in ("lake", "cliff", "first-steps") for agent in AGENTS[1:]),
    ("shortcut", {"agent": "dyna-q"}),
    (lake(maze(15, 0)), {}),
]


@pytest.mark.parametrize(("where", "settings"), HEALTHY)
def test_a_healthy_run_raises_no_alarm_at_any_time(where, settings):
    healthy = 0
    for seed in SEEDS:
        run, alarms = skatelake.start(where, seed=seed, **settings), []
        while not run.finished:
            run.advance(**{f"{curves.unit(run.settings)}s": max(1, curves.length(run.settings) // 25)})
            alarms += [note for note in [skatelake.verdict(run)] if note.alarm]
        # A few seeds do fail, and may be told so.
        if (run.win_chance > 0.6) if run.settings.slip else (run.greedy_steps or story.recent_form(run).steps < 40):
            healthy += 1
            assert not alarms, seed
    assert healthy >= 9


def test_the_safe_way_and_the_clock_are_explained():
    texts = [skatelake.verdict(skatelake.train("cliff", agent="sarsa", seed=seed)).text for seed in SEEDS]
    assert sum("safe way" in text for text in texts) > 6
    text = skatelake.verdict(skatelake.train("frozenlake-8x8", seed=0)).text
    assert "91.3%" in text and "86.3%" in text


@pytest.mark.parametrize("seed", range(6))
def test_the_automatic_pace_tells_the_story_in_about_a_minute(seed):
    run = skatelake.start(seed=seed)
    pace, seconds, owed, slow = Pace(run), 0, 0, set()
    while not run.finished:
        speed = pace.speed()
        if speed == SLOW:
            slow.add((len(run.scene.changes), story.stage(run).name))
        seconds, owed = seconds + 1 / 30, owed + speed / 30
        while pace.scout(run.steps + int(owed)):
            pass
        run.advance(steps=int(owed))
        owed %= 1
    assert 40 < seconds < 90
    assert slow >= {(0, "WANDERING"), (0, "DRINK"), (0, "SHORTEST"), (1, "UNTOLD"), (1, "BUMPING"), (1, "SHORTEST")}
    assert (run.q == skatelake.train(seed=seed).q).all()
