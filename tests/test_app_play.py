import pytest
from helpers import lake
from piloting import playing
from textual import events

import skatelake
from skatelake.game.match import find_matches
from skatelake.game.sight import in_sight
from skatelake.game.winters import Round
from skatelake.lake.tiles import ACTION_NAMES, RIGHT, UP

FIRST_WINTER = ["right"] * 5 + ["up"] * 5
SECOND_WINTER = ["right"] * 5 + ["up"] * 2 + ["left"] * 8 + ["up"] * 4 + ["right"] * 8


async def test_both_winters_the_scorecard_and_the_agents_turn():
    async with playing() as player:
        await player.press(*FIRST_WINTER)
        assert "10 steps: par" in player.text and "Q-values" not in player.text
        await player.press("enter")
        winter = player.app.screen.round.winter
        assert "snow is falling" in player.text and winter.memory[35] == "F" != winter.layout.tiles[35]
        await player.press(*SECOND_WINTER[:7])
        assert "Last winter this was open ice" in player.text and winter.memory[35] == "H"
        await player.press(*SECOND_WINTER[7:], "enter")
        assert "Steps 10 27" in player.text and "Par 10 16" in player.text and "Bumps 0 1" in player.text
        await player.press("enter", *["plus"] * 12)
        await player.until(lambda: getattr(player.app.screen, "matches", None))
        run = skatelake.train(seed=1)
        steps, won = run.history["steps"], run.won
        first = next(at for at in range(200) if won[at] and steps[at] <= 10)
        second = next(at for at in range(200, 600) if won[at] and steps[at] <= 27)
        assert f"matched your 10 in episode {first + 1}, after {steps[: first + 1].sum():,} steps" in player.text
        assert f"matched your 27 in episode {second + 1}, after {steps[200 : second + 1].sum():,} steps" in player.text


@pytest.mark.parametrize(
    ("move", "words"), [("left", "hole"), ("down", "Crack!"), ("up", "the shore"), ("right", "hill")]
)
async def test_mishaps_are_named(move, words):
    async with playing(lake("FOSHG/FFCFF/SFFFF"), app={"opening": "play"}) as player:
        player.app.screen.round.winter.cell, player.app.screen.round.winter.par = 2, 1
        await player.press(move)
        assert words in player.text


async def test_a_slip_is_named_and_scored_against_the_odds():
    async with playing(lake("GSG"), slip=1, app={"opening": "play"}) as player:
        await player.press("up")
        went = ACTION_NAMES[player.app.screen.round.winter.strides[0].result.direction]
        assert f"You meant to go up but slipped {went}" in player.text
        await player.press("enter", "up", "enter")
        await player.until(lambda: "Best odds 100% 100%" in player.text)


async def test_keys_in_a_burst_all_reach_the_new_screen():
    async with playing() as player:
        for key in FIRST_WINTER:
            player.app.post_message(events.Key(key, None))
        await player.until(lambda: "A warm drink! 10 steps" in player.text)
        assert len(player.app.screen_stack) == 2


async def test_one_key_deals_a_new_lake_and_one_goes_blind():
    async with playing(app={"opening": "play"}) as player:
        await player.press("n", "b")
        played = player.app.screen.round
        assert played.lake is player.run.lake and "Random lake" in player.text
        assert sum(tile != "?" for tile in played.winter.memory) == 1


async def test_the_largest_lake_plays_and_scrolls():
    async with playing(skatelake.load_map("random", size="256x256", seed=1), app={"opening": "play"}) as player:
        winter = player.app.screen.round.winter
        way = winter.layout.way(winter.cell)[:41]
        names = {-1: "left", 1: "right", 256: "down", -256: "up"}
        await player.press(*(names[way[at + 1] - way[at]] for at in range(40)))
        assert winter.cell == way[-1] and "@" in player.text
        assert f"The gazebo is {winter.cell // 256} up" in player.text


def test_sight_reaches_two_cells_and_not_past_the_hill():
    layout = lake("FFFFFFG/FFFFFFF/HHHHHHF/FFFSFFF/FFFFFFF").layouts[0]
    assert in_sight(layout, 24) == {row * 7 + column for row in (2, 3, 4) for column in range(1, 6)}
    assert 13 in in_sight(layout, 27)


def test_blind_play_shows_only_what_was_touched():
    played = Round(lake("FFG/SHF"), 0, blind=True)
    played.skate(RIGHT)
    played.skate(UP)
    assert "".join(played.winter.memory) == "F??SH?"


def test_the_agents_route_is_that_of_the_matching_episode():
    played = Round(skatelake.load_map(), 0)
    for name in FIRST_WINTER:
        played.skate(ACTION_NAMES.index(name))
    (match,) = find_matches(played, skatelake.start(seed=1))
    assert (match.matched, len(match.route), match.route[0][0], match.route[-1]) == (True, 10, 48, (17, UP))
