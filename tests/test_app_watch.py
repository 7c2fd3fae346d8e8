from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import AGENTS, fingerprint, lake
from piloting import playing

import skatelake
from skatelake.files import saved_run
from skatelake.learning.curves import MEASURES
from skatelake.ui.keepsake import Keepsake
from skatelake.words import figure


async def test_it_opens_paused_on_the_lake_with_the_story():
    async with playing() as player:
        assert player.run.steps == 0
        for part in ("The moved hill", "episode 1/600", "seed 1", "paused", "A skater crosses", "? Help q Quit"):
            assert part in player.text


async def test_stepping_watching_and_headless_give_one_table():
    async with playing() as player:
        await player.press(*"sssnn")
        await player.press("space")
        await player.until(lambda: player.run.steps > 600)
        await player.press("space", "minus", "s")
        await player.run_to_end()
        assert fingerprint(player.run) == fingerprint(skatelake.train(seed=1))
        assert "shortest way to the gazebo, 16 steps" in player.text
        await player.press("s")
        assert (player.run.settings.episodes, player.run.now["episode_steps"]) == (1200, 1)


@pytest.mark.parametrize("agent", AGENTS)
async def test_the_update_on_screen_is_the_loops_own(agent):
    run = skatelake.start(agent=agent, seed=1)
    run.advance(episodes=60)
    async with playing(run, size=(160, 48)) as player:
        await player.press("s")
        last, text = player.run.last, player.text
        assert all(figure(last[name], 6) in text for name in ("predict", "future", "target", "error", "new"))
        assert {"sarsa": "Q(s′,a′)", "expected-sarsa": "(1−ε) max + ε mean"}.get(agent, "max Q(s′") in text
        assert ("✦" in text) == agent.startswith("dyna")


async def test_a_slip_names_both_directions():
    async with playing(lake("FFF/FSF/FFG"), slip=1) as player:
        await player.press("t", "up")
        assert "Steered: up" in player.text
        assert f"slipped {'left' if player.run.cell == 3 else 'right'}" in player.text


async def test_steering_teaches_the_table():
    async with playing(lake("SFG")) as player:
        await player.press("t", *["right"] * 3)
        assert player.run.q[:2, 2].tolist() == pytest.approx([0.85 * 0.95 * 0.85, 0.85])


async def test_rewinding_by_key_and_on_the_curve():
    async with playing() as player:
        await player.press(*"nns")
        before = fingerprint(player.run)
        await player.press(*"hesbbb")
        assert fingerprint(player.run) == before and "rewound" in player.text
        await player.press(*"sss")
        assert (player.run.scene.index, player.run.scene.exploring) == (1, False)
        await player.press("left_square_bracket", "left_square_bracket")
        assert (player.run.episodes, player.run.now["episode_steps"], player.run.scene.index) == (1, 0, 0)
        chart = player.watch.board.chart
        for x, episodes in ((chart.size.width - 1, 600), (21, 300), (0, 0)):
            await player.pilot.click(chart, (x, 2))
            await player.settle()
            assert player.run.episodes == episodes
        await player.press("b")
        assert "as far back" in player.text


async def test_inspecting_and_clicking_hill():
    async with playing() as player:
        board = player.watch.board
        await player.press(*"n" * 20, "up")
        values = player.run.q[39]
        assert "(4,3)" in player.text and figure(values[0]).lstrip("0")[:3] in player.text
        assert f"{player.run.visits[39].sum()} visits, optimum → 0.663" in player.text
        await player.click_cell(board.values, 10)
        assert "(1,1)" in player.text and player.run.layout.tiles[10] == "F"
        await player.click_cell(board.lake, 35)
        assert player.run.layout.tiles[35] == "H" and "no way from the start" in player.text
        await player.click_cell(board.lake, 8)
        assert "not on the gazebo" in player.text


async def test_a_click_meant_for_the_last_lake_is_dropped():
    async with playing("first-steps") as player:
        board = player.watch.board.lake
        board.post_message(board.Pointed(board, (6, 9), 50, pressed=True, held=True))
        await player.press("s")
        assert (player.watch.inspected, player.run.moment) == (None, 1)


async def test_every_view_and_curve():
    async with playing(skatelake.train("original", seed=1)) as player:
        for heading in ("Visits", "Error", "The optimum", "Q-values"):
            await player.press("v")
            assert heading in player.text
            assert (player.text.count("✗") > 10) == (heading in ("Error", "Q-values"))
        for title in [*MEASURES.values()][1:]:
            await player.press("c")
            assert title[1:] in player.text


async def test_following_the_coach_on_original():
    async with playing(skatelake.train("original", seed=1)) as player:
        assert "Press f for bumps learn" in player.text
        await player.press(*["plus"] * 12, "f")
        await player.until(lambda: not player.watch.driver.frame.running)
        assert (player.run.episodes, player.run.greedy_steps) == (18_000, 16)


async def test_options_change_a_run_or_restart_it_and_refuse_bad_values():
    async with playing() as player:
        await player.press(*"nno", "2", "enter")
        assert "alpha must be" in player.text
        await player.press("1", "slash", "4", "enter", "enter")
        assert (player.run.settings.alpha, player.run.episodes) == (0.25, 2)
        await player.press("o", "up", "right", "r")
        assert (player.run.settings.agent, player.run.settings.alpha, player.run.steps) == ("sarsa", 0.25, 0)
        await player.press("u")
        assert (player.run.settings.agent, player.run.episodes) == ("q-learning", 2)


async def test_a_run_cannot_be_made_shorter_than_it_is():
    async with playing() as player:
        await player.press(*"nnno", *["down"] * 7, "2", "enter", "enter")
        assert "has made 3 already" in player.text and player.run.settings.episodes == 600


async def test_a_rewound_run_keeps_its_future_through_a_restart_and_on_quitting():
    async with playing() as player:
        await player.press(*"nhn")
        future = fingerprint(player.run)
        await player.press(*["left_square_bracket"] * 2)
        assert player.run.steps == 0 and fingerprint(player.watch.driver.frame.furthest) == future
        await player.press(*"runn")
        assert fingerprint(player.run) == future


async def test_the_picker_previews_and_opens_a_map():
    async with playing() as player:
        await player.press("m", "6")
        assert "Try SARSA" in player.text
        await player.press("enter", "h")
        assert player.run.settings.crack_reward == -100 and "no hill to move" in player.text


async def test_writing_the_run_asks_before_overwriting():
    Path("mine.skate").write_text("precious")
    async with playing() as player:
        await player.press(*"nsw")
        await player.type("no/such/folder.skate")
        assert "No such file" in player.text
        await player.type("mine.skate")
        await player.press("n")
        assert Path("mine.skate").read_text() == "precious"
        await player.press("enter", "y")
        await player.until(lambda: "Wrote mine.skate" in player.text)
        assert fingerprint(skatelake.start("mine.skate")) == fingerprint(player.run)


async def test_the_palette_offers_the_exports():
    async with playing() as player:
        await player.press("n")
        for word, name in (("table", "-q.csv"), ("row", "-episodes.csv"), ("figure", ".png")):
            await player.press("ctrl+p", *word, "enter")
            await player.press("enter")
            assert Path(f"the-moved-hill{name}").stat().st_size > 50


async def test_the_last_run_is_offered_without_a_dialog():
    Keepsake().keep(kept := skatelake.train("cliff", episodes=7))
    Keepsake().keep(skatelake.start())
    async with playing() as player:
        assert "u: back to The cracked edge, episode 7" in player.text
        await player.press("u")
        assert fingerprint(player.run) == fingerprint(kept)


async def test_a_damaged_last_run_or_an_unusable_home_stops_nothing(monkeypatch):
    Keepsake().keep(skatelake.train(episodes=7))
    saved_run.last_run_path().write_bytes(b"PK\x03\x04 and no more")
    for home in (saved_run.last_run_path().parent, saved_run.last_run_path() / "under a file"):
        monkeypatch.setenv("SKATELAKE_HOME", str(home))
        async with playing() as player:
            await player.press("u", "m", "escape", "s")
            assert player.run.steps == 1
        Keepsake().keep(skatelake.start())
    Keepsake().keep(player.run)


async def test_a_students_table_is_judged_at_once():
    table = skatelake.solve()[0].q
    async with playing(skatelake.start(q=table)) as player:
        assert "shortest way to the gazebo, 10 steps" in player.text
    async with playing(skatelake.start(q=np.zeros_like(table))) as player:
        assert "do not reach the gazebo" in player.text


@pytest.mark.parametrize("keys", ["", "p", "d", "l"])
async def test_a_title_stays_text(keys):
    drawn = replace(skatelake.parse_map('title = "a[/]b\\u001b[31m"\nlayouts = ["SFG"]'))
    async with playing(drawn, app={"path": Path("x.toml")}) as player:
        await player.press(*keys)
        assert "a[/]b\ufffd[31m" in player.text


async def test_a_saved_lakes_title_and_name_stay_text(tmp_path):
    (folder := tmp_path / "home" / "lakes").mkdir(parents=True)
    (folder / "[red]x.toml").write_text('title = "a[/]b"\nabout = "[/]"\nlayouts = ["SFG"]')
    (folder / "broken.toml").write_text("[/]")
    async with playing() as player:
        await player.press("m", "end", "up")
        assert "not valid TOML" in player.text
        await player.press("up")
        assert "a[/]b" in player.text and "[red]x" in player.text


@pytest.mark.parametrize("keys", [["n"], ["p"], ["d"], ["l"], ["m"], ["o"], ["question_mark"], ["w"]])
async def test_ascii_and_no_color(monkeypatch, keys):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(app={"ascii_only": True}) as player:
        await player.press(*"nnnn", *keys)
        colours = [segment.style.color.triplet for strip in player.strips for segment in strip if segment.style.color]
        assert player.text.isascii() and all(len(set(colour)) == 1 for colour in colours)


async def test_the_largest_lake_scrolls_to_the_inspected_cell():
    async with playing(skatelake.load_map("random", size="256x256", seed=1)) as player:
        assert "–255, columns" in player.text
        await player.press("s", *["up"] * 20)
        assert "–255, columns" not in player.text and "rows 23" in player.text


async def test_help_lists_every_key():
    async with playing() as player:
        await player.press("question_mark")
        assert all(binding.tooltip in player.text for binding in player.watch.BINDINGS if binding.key != "enter")
