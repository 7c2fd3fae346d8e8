"""The real app at 160x48, timed from outside its terminal."""

import itertools
import random
import re
import statistics
import tempfile
import time

import numpy as np

import skatelake
from benchmarks.common import heading, row
from benchmarks.terminal import Terminal
from skatelake.words import figure

FRAME = 1 / 60
LEFT, RIGHT, UP = "\x1b[D", "\x1b[C", "\x1b[A"
BARE = """
from textual.app import App
from textual.widgets import Footer, Header, Label
class Bare(App):
    BINDINGS = [("q", "quit", "Quit")]
    def compose(self):
        yield from (Header(), Label("lake"), Footer())
Bare().run()
"""
LARGE = ("random", "--size", "256x256")
ENDLESS = ("--steps", "100000000000", "--max-steps", "5000")


def app(*words, **environment):
    return Terminal("-m", "skatelake", *words, "--seed", "1", **environment)


def ready(terminal):
    terminal.until("Quit")
    terminal.press("s")
    terminal.until("Explored")
    terminal.read(1.5)
    return terminal


def in_frames(times):
    return f"median {np.median(times) / FRAME:.2f}, 99th percentile {np.percentile(times, 99) / FRAME:.2f} frames"


def main():
    heading("The app", "Measured", "Target")
    launch()
    for name, words in (("`lake`", ()), ("256x256", LARGE)):
        paused(name, words)
        flat_out(name, words)
    play()
    lab()


def launch():
    def first_frame(start):
        with start() as terminal:
            return terminal.until("Quit") - terminal.began

    starts = (lambda: Terminal("-c", BARE), app, lambda: app(*LARGE))
    bare, ours, large = map(
        statistics.median, zip(*([first_frame(start) for start in starts] for _ in range(7)), strict=True)
    )
    row(
        "Launch, warm, beside a bare Textual app",
        f"{ours / bare:.2f}× ({ours:.2f} s); 256x256: {large / bare:.2f}×",
        "2.5×",
    )

    def first_step(**environment):
        with app(**environment) as terminal:
            terminal.until("Quit")
            terminal.press("s")
            return terminal.until("Explored") - terminal.began

    first_step()
    with tempfile.TemporaryDirectory() as empty:
        cold, warm = first_step(NUMBA_CACHE_DIR=empty), first_step()
    row("First launch ever, to the agent's first step", f"{cold:.1f} s, {cold / warm:.1f}× warm", "8 s")
    with tempfile.TemporaryDirectory() as empty, app("play", NUMBA_CACHE_DIR=empty) as terminal:
        terminal.until("Quit")
        times = [-terminal.press((LEFT, RIGHT)[step % 2]) + terminal.until(f" {step} step") for step in range(1, 61)]
    row("Key to paint, playing while it first compiles", in_frames(times), "playable")


def paused(name, words):
    with ready(app(*words)) as terminal:
        terminal.press("n" * 20)
        terminal.read(1)
        times = []
        for key in itertools.islice(itertools.cycle("ssbnvc"), 200):
            pressed = terminal.press(key)
            terminal.read(0.08)
            times.append(terminal.painted - pressed)
        row(f"Key to paint, paused, {name}", in_frames([each for each in times if each > 0]), "1 and 3")
        before = terminal.processor_seconds()
        terminal.read(4)
        row(f"Paused, {name}", f"{(terminal.processor_seconds() - before) / 4:.1%} of a core", "2%")


def flat_out(name, words):
    # On the small lake, 10 million episodes would be over in a second: keep the skater wandering.
    extra = {} if words else {"decay": "none", "epsilon": 0.9}
    with ready(app(*words, *ENDLESS, *(f"--{key}={value}" for key, value in extra.items()))) as terminal:
        terminal.press("+" * 12 + " ")
        terminal.read(0.3)
        steps = [int(found.replace(",", "")) for found in re.findall(r"step ([\d,]+)/", terminal.read(3))]
    lake = skatelake.load_map("random", size="256x256", seed=1) if words else "lake"
    run = skatelake.start(lake, steps=10**11, max_steps=5000, seed=1, **extra)
    run.advance(steps=steps[0])
    began = time.perf_counter()
    run.advance(steps=steps[-1] - steps[0])
    share = (time.perf_counter() - began) / 3
    row(f"Flat out, {name}", f"{len(steps) / 3:.0f} frames a second, {share:.2f}× headless", "30; 0.5×")

    times = []
    for _ in range(5):
        with ready(app(*words, *ENDLESS, *(f"--{key}={value}" for key, value in extra.items()))) as terminal:
            terminal.press("+" * 12 + " ")
            for title in ["Visits", "Error", "The optimum", "Q-values"] * 10:
                terminal.read(random.uniform(0.02, 0.06))
                times.append(-terminal.press("v") + terminal.until(title))
    row(f"Key to paint, flat out, {name}", in_frames(times), "1 and 3")


def play():
    with app("play", *LARGE) as terminal:
        terminal.until("Quit")
        terminal.read(2)
        times = []
        for step in range(1, 121):
            times.append(-terminal.press(UP if step % 3 else LEFT) + terminal.until(f" {step} step"))
            terminal.read(0.03)
    row("Key to paint, playing and scrolling, 256x256", in_frames(times), "1 and 3")


def lab():
    alphas = [0.8, 0.7, 0.6, 0.5, 0.4]
    scores = [variant.score("steps") for variant in skatelake.compare("lake", {"alpha": alphas}, seed=1).variants]
    finals = [f"{figure(mean, 3)} ± {figure(spread, 2)}" for mean, spread in scores]
    for agent, signs in (("q-learning", finals), ("dyna-q+", [f"alpha {alpha}" for alpha in alphas])):
        with ready(app("--agent", agent)) as terminal:
            terminal.press("l")
            times = []
            for sign in signs:
                terminal.read(0.6)
                times.append(-terminal.press(LEFT) + terminal.until(sign))
        what = "the whole 30-seed curve" if signs is finals else "the first seeds of Dyna-Q+"
        row(f"Lab: key to {what}", f"{1000 * max(times):.0f} ms at worst", "100 ms")
