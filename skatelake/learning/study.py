"""Many seeds of many variants, on a thread pool."""

import itertools
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from skatelake.errors import InputError
from skatelake.lake.lake import Lake
from skatelake.learning import curves
from skatelake.learning.curves import Curve
from skatelake.learning.defaults import new_seed, resolve
from skatelake.learning.run import Goal, Run
from skatelake.learning.settings import RIVALS, SPECS, Settings, Value, describe, overlay, parse, setting_name

MAX_VARIANTS = 400
MAX_RUNS = 20_000
"""In one study, over all its variants."""
_POINTS = 200
_BY_EPISODE = ("steps", "wins", "return", "ratio")


class Result(NamedTuple):
    """One run's figures."""

    wins: int
    steps: int
    episodes: int
    earned: float
    greedy_steps: int | None
    curves: dict[str, Curve]


@dataclass
class Variant:
    """One choice of the varied settings. `slots[i]` is the run with `seed + i`, once it is done."""

    varied: dict[str, Value]
    settings: Settings
    slots: list[Result | None]

    @property
    def label(self) -> str:
        return describe(self.varied) or "as set"

    @property
    def results(self) -> list[Result]:
        return [result for result in self.slots if result]

    @property
    def wins(self) -> np.ndarray:
        return np.array([result.wins for result in self.results])

    @property
    def steps(self) -> np.ndarray:
        return np.array([result.steps for result in self.results])

    @property
    def greedy_steps(self) -> np.ndarray:
        """NaN where the arrows never arrive."""
        return np.array([result.greedy_steps for result in self.results], np.float64)

    def curve(self, measure: str) -> Curve:
        """The mean over the runs done so far, with its confidence band."""
        found = [result.curves[measure] for result in self.results]
        if not found:
            return Curve(np.zeros(0), np.zeros(0))
        return Curve(found[0].x, *curves.mean_and_spread(np.array([each.y for each in found])))

    def score(self, measure: str) -> tuple[float, float]:
        """`measure` over a whole run: its mean over the runs done so far, and half its confidence interval."""
        scores = np.array([_score(result, measure) for result in self.results] or [np.nan])
        mean, spread = curves.mean_and_spread(scores)
        return float(mean), float(spread)


def measures(settings: Settings) -> dict[str, str]:
    """What a study with these settings can plot, with titles."""
    if settings.steps:
        return {"total": curves.TOTAL_WINS}
    return {name: curves.MEASURES[name] for name in _BY_EPISODE}


def telling_measure(settings: Settings) -> str:
    """The measure that best shows learning under these rules."""
    if settings.steps:
        return "total"
    if settings.slip:
        return "wins"
    return "return" if settings.step_reward or settings.crack_reward else "steps"


def differing(settings: Sequence[Settings]) -> list[str]:
    """The names of the settings that are not the same in all."""
    return [name for name in SPECS if len({getattr(each, name) for each in settings}) > 1]


def _score(result: Result, measure: str) -> float:
    if measure == "ratio":
        return float(result.curves[measure].y[-1])
    if measure == "total":
        return result.wins
    return {"steps": result.steps, "wins": result.wins, "return": result.earned}[measure] / result.episodes


class Study:
    """Every combination of the `vary` values, `runs` times each. Results do not depend on the threads."""

    def __init__(
        self, lake: Lake, given: Mapping[str, object], vary: Mapping[str, Sequence[object]], runs: int = 30
    ) -> None:
        self.lake = lake
        named = {setting_name(name): values for name, values in vary.items()}
        if single := [name for name, values in named.items() if isinstance(values, str | int | float)]:
            raise InputError(f"Give the values of {single[0]} as a list.")
        self.vary = {name: list(dict.fromkeys(parse(name, each) for each in named[name])) for name in named}
        _check(self.vary, len(vary), runs)
        shared = overlay({"seed": new_seed()}, lake.settings, given)
        choices = [dict(zip(self.vary, values, strict=True)) for values in itertools.product(*self.vary.values())]
        self.variants = [Variant(each, resolve(lake, overlay(shared, each)), [None] * runs) for each in choices]
        self.runs = runs
        self._cancelled = threading.Event()
        self._workers: list[Future[None]] = []

    @property
    def columns(self) -> list[str]:
        """The varied settings and, as on a bare grid, any fitted ones that follow from them."""
        return list(dict.fromkeys([*self.vary, *differing([variant.settings for variant in self.variants])]))

    @property
    def progress(self) -> float:
        return sum(len(variant.results) for variant in self.variants) / (self.runs * len(self.variants))

    def start(self, threads: int | None = None) -> "Study":
        """Seed by seed across the variants, so that all their curves fill in together. After `cancel`, it goes on."""
        self._cancelled.set()
        self._cancelled = threading.Event()
        jobs = itertools.product(range(self.runs), self.variants)
        threads = threads or os.cpu_count() or 1
        pool = ThreadPoolExecutor(threads, "study")
        self._workers = [pool.submit(self._work, jobs, self._cancelled) for _ in range(threads)]
        pool.shutdown(wait=False)
        return self

    def wait(self, seconds: float | None = None) -> bool:
        """True once it is done, or has stopped after `cancel`."""
        done, waiting = wait(self._workers, seconds)
        for worker in done:
            worker.result()
        return not waiting

    def cancel(self) -> None:
        self._cancelled.set()

    def __enter__(self) -> "Study":
        return self

    def __exit__(self, *_: object) -> None:
        """Whatever ends the block, such as Ctrl+C, no thread works on after it."""
        self.cancel()

    def _work(self, jobs: Iterator[tuple[int, Variant]], cancelled: threading.Event) -> None:
        for number, variant in jobs:
            if variant.slots[number]:
                continue
            settings = variant.settings
            run = Run(self.lake, replace(settings, seed=settings.seed + number))
            while not cancelled.is_set() and run.stride(Goal()):
                pass
            if cancelled.is_set():
                return
            history = run.history
            if settings.steps:
                lines = {"total": curves.total_wins(history, settings, _POINTS)}
            else:
                lines = {measure: curves.curve(history, settings, measure, _POINTS) for measure in _BY_EPISODE}
            earned = float(history["return"].sum())
            variant.slots[number] = Result(run.wins, run.steps, run.episodes, earned, run.greedy_steps, lines)


def _check(vary: Mapping[str, Sequence[object]], named: int, runs: int) -> None:
    if len(vary) < named:
        raise InputError("A setting is varied twice. Give all its values in one list.")
    if "seed" in vary:
        raise InputError("The seed is varied already: run i uses seed + i. Set the number of runs instead.")
    for name, values in vary.items():
        if not values:
            raise InputError(f"{name} is varied over no values.")
        if RIVALS.get(name) in vary:
            raise InputError(f"Vary {name} or {RIVALS[name]}, not both.")
    variants = int(np.prod([len(values) for values in vary.values()], dtype=object))
    if variants > MAX_VARIANTS:
        raise InputError(f"That makes {variants:,} variants; the limit is {MAX_VARIANTS}.")
    if not 1 <= runs * variants <= MAX_RUNS:
        raise InputError(f"That makes {runs * variants:,} runs in all; a study takes 1 to {MAX_RUNS:,}.")
