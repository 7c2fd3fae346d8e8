import pytest
from helpers import lake
from hypothesis import given
from hypothesis import strategies as st

import skatelake
from skatelake import InputError, Settings
from skatelake.words import figure, percent, printable, squeeze, squeeze_count, to_ascii


@pytest.mark.parametrize(("typed", "value"), [("0.5", 0.5), ("2/3", 2 / 3), ("50%", 0.5), ("7 %", 0.07), (1, 1.0)])
def test_rates_as_people_type_them(typed, value):
    assert skatelake.start(slip=typed).settings.slip == value


def test_lake_pins_the_defaults():
    assert skatelake.start(seed=0).settings == Settings()


def test_flags_beat_the_map_which_beats_the_defaults():
    settings = skatelake.start(lake("SFG", alpha=0.3, gamma=0.5, steps=70), alpha=0.2, episodes=9).settings
    assert (settings.alpha, settings.gamma, settings.epsilon, settings.episodes, settings.steps) == (
        0.2,
        0.5,
        1,
        9,
        None,
    )


def test_never_clears_either_schedule():
    assert not skatelake.train("blocking", move_at_episode="never").scene.changes
    assert not skatelake.train("lake", move_at_step="never").scene.changes


def test_printed_settings_can_be_given_back():
    for name in ("lake", "blocking", "cliff"):
        settings = skatelake.start(name).settings
        assert skatelake.start(name, **vars(settings)).settings == settings


def test_a_seed_is_drawn_when_not_given():
    assert len({skatelake.start().settings.seed for _ in range(10)}) > 1


@pytest.mark.parametrize(
    "given",
    [
        {"alpha": "nan"},
        {"alpha": 2},
        {"alpha": "1/0"},
        {"alpha": "0,5"},
        {"initial_q": "inf"},
        {"episodes": -1},
        {"episodes": 1.5},
        {"episodes": 10_000_001},
        {"episodes": "9" * 5000},
        {"episodes": 5, "steps": 5},
        {"agent": "sarsaa"},
        {"seed": -1},
        {"gamma": 1, "step_reward": 1},
    ],
)
def test_bad_settings_are_named(given):
    with pytest.raises(InputError, match=next(iter(given))):
        skatelake.start(**given)


@given(st.floats(-1e12, 1e12), st.integers(3, 7))
def test_a_squeezed_number_fits_and_keeps_its_sign(value, width):
    text = squeeze(value, width)
    assert len(text) <= width
    assert ((text == "0") == (value == 0) and text.strip("-.0")) or value == 0
    assert (text[0] in "-<") == (value < 0)


def test_number_forms():
    assert [squeeze(value, 3) for value in (0.954, 0.999, 0.004, -0.5, -13, 1e-12)] == [
        ".95",
        "1.0",
        "e-3",
        "-.5",
        "-13",
        ">0",
    ]
    assert [squeeze_count(number, 3) for number in (950, 12_300, 340_000)] == ["950", "12k", ".3M"]
    assert [figure(value) for value in (0.63025, 1.2e-7, 123456, -0.0)] == ["0.6302", "1.2e-7", "123456", "0"]
    assert [percent(chance) for chance in (0, 1e-5, 0.7442, 0.99999, 1)] == [
        "0%",
        "under 0.1%",
        "74.4%",
        "over 99.9%",
        "100%",
    ]


def test_text_loses_its_control_codes():
    assert printable("a[/]b\x1b[31m\x9b\n") == "a[/]b\ufffd[31m\ufffd "
    assert to_ascii("ε → é") == "e > ?"
