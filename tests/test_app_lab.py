from pathlib import Path

from piloting import playing

import skatelake
from skatelake.words import figure


async def finished(player):
    lab = player.app.screen
    await player.until(lambda: lab.study.progress == 1 and "30 seeds" in player.text.split("╭")[0])
    await player.until(lambda: not lab._timer._active.is_set())
    return lab


async def test_sliding_pinning_and_watching():
    async with playing() as player:
        await player.press("l", "p", "left", "left")
        await finished(player)
        for variant in skatelake.compare("lake", {"alpha": [0.85, 0.7]}, seed=1).variants:
            assert f"{variant.label} {figure(variant.score('steps')[0], 3)} ±" in player.text
        await player.press("w", "enter")
        await player.until(lambda: "Wrote" in player.text)
        assert Path("the-moved-hill-lab.png").exists()
        await player.press("ctrl+p", *"csv", "enter")
        await player.press("enter")
        await player.until(Path("the-moved-hill-lab.csv").exists)
        alphas = [line.split(",")[0] for line in Path("the-moved-hill-lab.csv").read_text().splitlines()]
        assert alphas == ["alpha", *["0.85"] * 30, *["0.7"] * 30]
        await player.press("enter")
        assert player.app.screen is player.watch and player.run.settings.alpha == 0.7
        await player.press("l")
        await finished(player)
        assert "A alpha 0.85" in player.text


async def test_two_settings_make_a_heat_map():
    async with playing("dyna-maze") as player:
        await player.press("l", "v", "up", "v")
        lab = await finished(player)
        assert list(lab.study.vary) == ["alpha", "agent"]
        await player.press("left", "down", "enter")
        assert player.run.settings.agent == "expected-sarsa" and player.run.settings.alpha > 0.1


async def test_a_study_in_steps_shows_cumulative_wins():
    async with playing("blocking") as player:
        await player.press("l")
        await finished(player)
        assert "Cumulative wins" in player.text and "3,000" in player.text


async def test_a_long_study_shows_progress_and_can_be_cancelled():
    async with playing(episodes=10_000_000) as player:
        await player.press("l")
        assert "running" in player.text
        await player.press("space")
        await player.until(lambda: "stopped at" in player.text)
