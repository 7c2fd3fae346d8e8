"""What the lab is working on. It outlasts the lab's screen, so pins survive a trip to the lake."""

from collections.abc import Mapping, Sequence

from skatelake.lake.lake import Lake
from skatelake.learning.settings import Settings, describe
from skatelake.learning.study import Study, Variant, differing

RUNS = 30
MOST_PINS = 4


class Bench:
    def __init__(self, lake: Lake, settings: Settings) -> None:
        self.lake, self.settings, self._watched = lake, settings, settings
        self.study = self._shown = Study(lake, vars(settings), {}, RUNS)
        self.pinned: list[Study] = []

    @property
    def studies(self) -> list[Study]:
        return list(dict.fromkeys([*self.pinned, self.study]))

    @property
    def curves(self) -> list[tuple[str, Variant]]:
        """The pinned ones and then the live one, each named by the settings in which they differ."""
        # The last curve stays until the new one has its first seed.
        if self.study.progress and not self.study.vary:
            self._shown = self.study
        variants = [study.variants[0] for study in (*self.pinned, self._shown)]
        settings = [variant.settings for variant in variants]
        names = differing(settings) or differing([self._watched, *settings])
        labels = (describe({name: getattr(each, name) for name in names if each.uses(name)}) for each in settings)
        return [
            (label.removeprefix("agent ") or "as on the lake", v) for label, v in zip(labels, variants, strict=True)
        ]

    def return_from(self, watched: Settings) -> None:
        """The sliders stay as they were left, unless the run on the lake has other settings by now."""
        if watched != self._watched:
            self.settings = self._watched = watched
            self.study = self._shown = Study(self.lake, vars(watched), {}, RUNS)
        # Curves against steps and against episodes share no axis.
        self.pinned = [each for each in self.pinned if bool(each.variants[0].settings.steps) == bool(watched.steps)]

    def start(self, vary: Mapping[str, Sequence[object]]) -> None:
        """Study the present settings, in place of the last unpinned study."""
        study = Study(self.lake, vars(self.settings), vary, RUNS)
        if self.study not in self.pinned:
            self.study.cancel()
        self.study = study.start()

    def resume(self) -> None:
        for study in self.studies:
            study.start()

    def stop(self) -> None:
        for study in self.studies:
            study.cancel()

    def pin(self) -> None:
        self._keep(self.studies[-MOST_PINS:])

    def unpin(self) -> None:
        self._keep([])

    def _keep(self, pinned: list[Study]) -> None:
        for study in set(self.pinned) - {*pinned, self.study}:
            study.cancel()
        self.pinned = pinned
