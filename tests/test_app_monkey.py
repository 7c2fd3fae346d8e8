"""Thousands of random keys, clicks and resizes, across every screen."""

import asyncio
import random

import pytest
from piloting import playing
from textual import events
from textual.geometry import Size

KEYS = [
    *"abcdefghlmnoprstuvwxyz015",
    *["left", "right", "up", "down"] * 5,
    *["escape"] * 5,
    *["enter", "space"] * 3,
    *("plus", "minus", "left_square_bracket", "right_square_bracket", "question_mark", "tab", "backspace"),
    *("shift+left", "shift+right", "shift+up", "shift+down", "end", "ctrl+p"),
]
SIZES = [(80, 24), (160, 48), (120, 36), (200, 55), (40, 12), (9, 4), (1, 1), (250, 10), (20, 70)]
SCREENS = {
    "p": "PlayScreen",
    "d": "EditorScreen",
    "l": "LabScreen",
    "m": "MapsDialog",
    "o": "OptionsDialog",
    "w": "FilePrompt",
    "ctrl+p": "Palette",
    "question_mark": "HelpDialog",
}


@pytest.mark.parametrize(("seed", "where"), list(enumerate(["lake", "frozenlake-4x4", "blocking", "random"])))
async def test_no_crash(seed, where):
    chance, openers = random.Random(seed), iter(SCREENS)
    async with playing(where) as player:
        app = player.app
        app.exit = lambda: None  # a click may land on Quit
        for turn in range(125 * len(SCREENS)):
            if turn % 125 == 0:
                await player.pilot.pause()
                while len(app.screen_stack) > 1:
                    await app.pop_screen()
                await player.pilot.press(opener := next(openers))
                assert type(app.screen).__name__ == SCREENS[opener]
            roll = chance.random()
            if roll < 0.02:
                size = Size(*chance.choice(SIZES))
                app._driver._size = size
                app.post_message(events.Resize(size, size))
            elif roll < 0.15:
                x, y = chance.randrange(app.size.width), chance.randrange(app.size.height)
                for kind in chance.choice([(events.MouseDown, events.MouseUp), (events.MouseMove,)]):
                    app.post_message(kind(None, x, y, 0, 0, chance.randrange(2), False, False, False))
            else:
                key = chance.choice(KEYS)
                app.post_message(events.Key(key, key if len(key) == 1 else None))
            # Some come in bursts, before the screen has caught up.
            await (player.pilot.pause(0) if chance.random() < 0.7 else asyncio.sleep(0))
            assert app.is_running
        await player.press("escape")
