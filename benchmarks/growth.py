"""Each job beside the same job at a tenth of the size. Ten times the work should take ten times as long at most."""

import itertools
import random
import subprocess
import sys

import skatelake
from benchmarks.common import heading, row, seconds
from skatelake.files import disk, exports
from skatelake.learning.run import Goal
from skatelake.learning.settings import AGENT_NAMES
from skatelake.learning.timeline import Timeline


def main():
    heading("Job", "Time", "× at a tenth of the size")
    runs = [skatelake.train(episodes=episodes, seed=0) for episodes in (100_000, 1_000_000)]
    lakes = [skatelake.load_map("random", size=f"{side}x{side}", seed=3) for side in (81, 256)]
    # A step limit that differs each time gets past the solver's cache.
    limits = itertools.count(5000)

    def export(kind, name):
        return lambda run: exports.export(run, kind, disk.user_folder() / name)

    def load(run):
        skatelake.start(disk.user_folder() / f"{run.episodes}.skate")

    def command(*words):
        subprocess.run([sys.executable, "-m", "skatelake", *map(str, words)], stdout=subprocess.DEVNULL, check=True)

    jobs = {
        "`solve`, 256x256": (lakes, lambda lake: skatelake.solve(lake, max_steps=next(limits))),
        "`solve`, 256x256, slip 0.3, with the odds": (
            lakes,
            lambda lake: [each.win_chance for each in skatelake.solve(lake, slip=0.3, max_steps=next(limits))],
        ),
        "`compare`, 300 runs": ((30, 300), lambda count: skatelake.compare(runs=count)),
        "Save, a million episodes": (
            runs,
            lambda run: skatelake.save(run, disk.user_folder() / f"{run.episodes}.skate"),
        ),
        "Load": (runs, load),
        "CSV": (runs, export("csv", "out.csv")),
        "Figure": (runs, export("plot", "out.png")),
        "`skatelake train --json`, a million episodes": (
            runs,
            lambda run: command("train", "--json", "--episodes", run.episodes),
        ),
        "`skatelake solve --json`, 256x256": (
            (81, 256),
            lambda side: command("solve", "random", "--json", f"--size={side}x{side}"),
        ),
    }
    for agent, name in AGENT_NAMES.items():
        jobs[f"{name}, a million episodes"] = (
            runs,
            lambda run, agent=agent: skatelake.train(agent=agent, episodes=run.episodes),
        )
    for name, (sizes, work) in jobs.items():
        small, large = (seconds(lambda size=size, work=work: work(size)) for size in sizes)
        row(name, f"{1000 * large:,.0f} ms", f"{large / small:.1f}")
    small, large = map(_slowest_seek, (100_000, 1_000_000))
    row("Slowest of 200 seeks, a million episodes (target 100 ms)", f"{1000 * large:.1f} ms", f"{large / small:.1f}")


def _slowest_seek(episodes):
    line, chance = Timeline(skatelake.start(episodes=episodes, seed=0)), random.Random(0)
    line.seek(Goal())
    return max(seconds(lambda: line.seek(Goal(episodes=chance.randrange(episodes))), repeats=1) for _ in range(200))
