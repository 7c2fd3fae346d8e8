from pathlib import Path

from helpers import lake
from piloting import offset_of, playing
from textual import events

import skatelake
from skatelake.game.sketch import Sketch, blank_lake


async def test_draw_save_reopen_and_learn(cli):
    async with playing(app={"opening": "edit"}) as player:
        await player.press("n", "h", "right", "space", "shift+right", "a", "f", "w")
        await player.type("cliff")
        assert "bundled map" in player.text
        await player.type("my pond")
        drawn = player.app.screen.sketch.lake()
        assert "Saved in" in player.text and drawn.shape == (6, 10)
        assert [layout.rows[3] for layout in drawn.layouts] == ["FFFFHHFFFF", "FFFFHFFFFF"]
    assert skatelake.load_map("my pond") == drawn and "my pond" in cli("maps")[1]
    async with playing() as player:
        await player.press("m", "end", "up", "enter")
        await player.run_to_end()
        assert (player.run.lake, player.run.greedy_steps) == (drawn, 13)


async def test_the_way_is_live_and_a_drag_is_one_undo():
    async with playing("first-steps", app={"opening": "edit"}) as player:
        view = player.app.screen.query_one("LakeView")
        assert "shortest way: 8 steps" in player.text
        await player.pilot.mouse_down(view, offset_of(view, 10))
        view.post_message(events.MouseMove(view, *offset_of(view, 14), 0, 0, 1, False, False, False))
        await player.until(lambda: "no way through" in player.text)
        assert player.app.screen.sketch.layout.rows[2] == "HHHHH"
        await player.press("u")
        assert "shortest way: 8 steps" in player.text
        await player.press("y")
        assert "no way through" in player.text


async def test_nothing_drawn_is_lost_without_asking():
    async with playing(app={"opening": "edit"}) as player:
        await player.press("o", "escape")
        assert "Discard it?" in player.text
        await player.press("n", "enter", "space", "q")
        assert "O" in player.run.layout.tiles and "Discard it?" in player.text
        await player.press("n", "d", "u")
        assert not player.app.screen.sketch.changed


async def test_ctrl_c_at_another_question_still_asks_about_the_drawing():
    Path("mine.toml").write_text("precious")
    async with playing(app={"opening": "edit"}) as player:
        await player.press("o", "w")
        await player.type("mine.toml")
        assert "Write over it?" in player.text
        await player.press("ctrl+c")
        assert player.app.is_running and "Discard it?" in player.text


async def test_an_unfinished_lake_is_not_saved():
    async with playing(lake("SG"), app={"opening": "edit"}) as player:
        await player.press("f", "w")
        assert "no gazebo" in player.text and not player.app.screen.query("Input")


def test_undo_and_redo_cover_sizes_and_layouts():
    sketch = Sketch(blank_lake())
    pages = [sketch.page]
    for change in (sketch.add_layout, lambda: sketch.resize(2, 12), sketch.remove_layout, sketch.clear):
        change()
        pages.append(sketch.page)
    for page in pages[-2::-1]:
        sketch.undo()
        assert sketch.page == page
    for page in pages[1:]:
        sketch.redo()
        assert sketch.page == page
