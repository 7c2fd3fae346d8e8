"""Record the README's pictures from the real app: `python scripts/record.py`. Needs tmux and the plot extra."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont
from rich.console import Console
from rich.text import Text

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
WIDTH, HEIGHT = 10, 20
EIGHTHS = "▁▂▃▄▅▆▇█"
BRAILLE = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


@contextmanager
def app(columns, rows, *words):
    """The app in a tmux of its own. Yields a function that runs a tmux command there."""
    with tempfile.TemporaryDirectory() as folder:

        def tmux(*command):
            start = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/socket"]
            return subprocess.check_output([*start, *map(str, command)], encoding="utf-8")

        command = [
            "env",
            "COLORTERM=truecolor",
            "LC_ALL=C.UTF-8",
            f"SKATELAKE_HOME={folder}",
            sys.executable,
            "-m",
            "skatelake",
            *words,
        ]
        tmux("set", "-g", "status", "off", ";", "new-session", "-d", "-x", columns, "-y", rows, *command)
        try:
            time.sleep(5)
            yield tmux
        finally:
            tmux("kill-server")
            time.sleep(0.5)


@cache
def tile(letter, ink, paper, bold):
    """One character cell. Blocks and braille are drawn as terminals draw them, not from the font."""
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    pen = ImageDraw.Draw(image)
    if letter in EIGHTHS:
        pen.rectangle((0, round(HEIGHT * (7 - EIGHTHS.index(letter)) / 8), WIDTH, HEIGHT), ink)
    elif 0 < (dots := ord(letter) - 0x2800) < 256:
        for bit, (x, y) in enumerate(BRAILLE):
            if dots >> bit & 1:
                pen.rectangle((1 + 5 * x, 1 + 5 * y, 3 + 5 * x, 3 + 5 * y), ink)
    else:
        pen.text((0, 0), letter, ink, ImageFont.truetype(FONTS / f"DejaVuSansMono{'-Bold' * bold}.ttf", 17))
    return image


def picture(capture):
    lines, console = Text.from_ansi(capture).split("\n"), Console()
    image = Image.new("RGB", (max(map(len, lines)) * WIDTH, len(lines) * HEIGHT))
    for row, line in enumerate(lines):
        cells = [(letter, segment.style) for segment in line.render(console) for letter in segment.text]
        for column, (letter, style) in enumerate(cells):
            ink, paper = (tuple(colour.get_truecolor()) for colour in (style.color, style.bgcolor))
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            image.paste(tile(letter, ink, paper, bool(style.bold)), (column * WIDTH, row * HEIGHT))
    return image


def screenshot():
    """The skater bumps into the gap that has just closed."""
    with app(160, 48, "--seed", "1") as tmux:
        tmux("send-keys", *"n" * 200, *"s" * 7)
        time.sleep(3)
        picture(tmux("capture-pane", "-peN")).save(PICTURES / "watch.png", optimize=True)


def animation():
    """One press of space, played back at three times the speed."""
    with app(80, 24, "--seed", "1") as tmux:
        captures, began = [tmux("capture-pane", "-peN")], time.monotonic()
        tmux("send-keys", "Space")
        while "finished" not in captures[-1]:
            time.sleep(max(0, began + 0.3 * len(captures) - time.monotonic()))
            captures.append(tmux("capture-pane", "-peN"))
        print(f"The story took {time.monotonic() - began:.0f} seconds.")
    frames = [picture(capture) for capture in captures]
    sample = Image.new("RGB", (frames[0].width, frames[0].height * 8))
    for at in range(8):
        sample.paste(frames[at * (len(frames) - 1) // 7], (0, at * frames[0].height))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1500, *[100] * (len(rest) - 1), 3000]
    first.save(PICTURES / "story.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    screenshot()
    animation()
