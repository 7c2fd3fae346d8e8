import numpy as np
import pytest

import skatelake
from skatelake import InputError, Study
from skatelake.learning import curves

VARY = {"agent": ["sarsa", "dyna-q+"], "alpha": [0.2, "50%"]}


def test_threads_change_nothing_and_run_i_is_train_with_seed_plus_i():
    one, many = (skatelake.compare("lake", VARY, runs=4, threads=threads, seed=7) for threads in (1, 5))
    assert [variant.varied for variant in one.variants][1] == {"agent": "sarsa", "alpha": 0.5}
    for alone, together in zip(one.variants, many.variants, strict=True):
        runs = [skatelake.train(seed=7 + number, **alone.varied) for number in range(4)]
        assert alone.steps.tolist() == together.steps.tolist() == [run.steps for run in runs]
        assert alone.wins.tolist() == [run.wins for run in runs]
        assert (alone.curve("steps").y == together.curve("steps").y).all()


def test_a_study_in_steps_plots_cumulative_wins():
    (variant,) = skatelake.compare("blocking", runs=5).variants
    x, y, _ = variant.curve("total")
    assert (x[-1], y[-1]) == (3000, variant.wins.mean()) and (np.diff(y) >= 0).all()


def test_a_long_study_can_be_cancelled():
    study = Study(skatelake.load_map(), {"steps": 10**11, "max_steps": 10**9, "goal_reward": -1}, {}).start()
    study.cancel()
    assert study.wait(60) and study.progress == 0


@pytest.mark.parametrize(
    ("vary", "runs"),
    [
        ({"seed": [1]}, 1),
        ({"alpha": [2]}, 1),
        ({"alpha": []}, 1),
        ({}, 0),
        ({}, 10**9),
        ({"steps": [1], "episodes": [1]}, 1),
    ],
)
def test_bad_studies_are_refused(vary, runs):
    with pytest.raises(InputError):
        skatelake.compare("lake", vary, runs=runs)


def test_the_band_is_students_interval():
    mean, spread = curves.mean_and_spread(np.array([1.0, 2.0, 6.0]))
    assert (mean, spread) == pytest.approx((3, 4.303 * 7**0.5 / 3**0.5))


def test_curves_are_means_of_their_episodes_across_blocks():
    run = skatelake.train(episodes=150_000, seed=0)
    history = run.history
    ratio = np.cumsum(history["return"]) / history["steps"]
    for measure, values in {"steps": history["steps"], "wins": run.won, "ratio": ratio}.items():
        x, y, _ = curves.curve(history, run.settings, measure, 3)
        assert x.tolist() == [50_000, 100_000, 150_000]
        assert y == pytest.approx(values.reshape(3, -1).mean(axis=1))
    assert curves.curve(history[:7], run.settings, "steps", 3).y.tolist() == [history["steps"][:7].mean()]
    assert len(curves.curve(history[:0], run.settings, "steps", 3).y) == 0
