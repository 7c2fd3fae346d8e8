"""Driving the app with Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager

import skatelake
from skatelake.ui.app import SkateLakeApp


def offset_of(board, cell):
    """Where a cell begins in a board that shows the whole lake, in the middle of its frame."""
    (rows, columns), (width, height) = board.shape, board.cell_size
    left, top = (board.size.width - columns * width) // 2, (board.size.height - rows * height) // 2
    return left + cell % columns * width, top + cell // columns * height


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.watch = pilot, pilot.app, pilot.app.watch_screen

    @property
    def run(self):
        return self.watch.run

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        """The screen, with each run of blanks and line breaks as one space."""
        return " ".join(" ".join(strip.text for strip in self.strips).split())

    async def until(self, done):
        async with asyncio.timeout(90):
            while not done():
                await asyncio.sleep(0.005)
        await self.pilot.pause()

    async def settle(self):
        """Until the driver and, unless the run is going, the analyst have caught up."""
        driver, analyst = self.watch.driver, self.watch.analyst
        await self.until(lambda: not driver.busy and (driver.frame.running or analyst.wait(0)))

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def type(self, text):
        """Over what the prompt suggests."""
        self.app.screen.query_one("Input").value = text
        await self.press("enter")

    async def click_cell(self, board, cell):
        await self.pilot.click(board, offset_of(board, cell))
        await self.settle()

    async def run_to_end(self):
        await self.press(*["plus"] * 12, "space")
        await self.until(lambda: not self.watch.driver.frame.running)
        await self.settle()


@asynccontextmanager
async def playing(where="lake", size=(80, 24), app=None, **settings):
    settings = {"seed": 1} | settings
    run = where if isinstance(where, skatelake.Run) else skatelake.start(where, **settings)
    async with SkateLakeApp(run, {"seed": 1}, **app or {}).run_test(size=size, notifications=True) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player
