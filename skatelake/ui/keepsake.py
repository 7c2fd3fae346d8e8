"""The last run, kept so that neither quitting nor restarting loses it."""

from contextlib import suppress
from pathlib import Path

from skatelake.errors import InputError
from skatelake.files import disk, saved_run
from skatelake.learning.run import Run
from skatelake.learning.timeline import Timeline
from skatelake.words import printable


class Keepsake:
    """The run set aside in this sitting or, until there is one, the run on disk from the last."""

    def __init__(self) -> None:
        self._aside: tuple[Timeline, Path | None] | None = None
        self.label = ""
        with suppress(InputError):  # none yet, or damaged
            document = saved_run.read_document(saved_run.last_run_path())
            self.label = _label(document.title, document.episodes)

    def set_aside(self, timeline: Timeline, path: Path | None) -> None:
        """With the `path` of its lake's file. A run that never began is not worth keeping."""
        if timeline.frontier.steps:
            self._aside, self.label = (timeline, path), _label(timeline.run.lake.title, timeline.run.episodes)

    def take(self) -> tuple[Timeline, Path | None]:
        if not self.label:
            raise InputError("There is no earlier run to go back to.")
        aside, self._aside, self.label = self._aside, None, ""
        return aside or (Timeline(saved_run.read_run(saved_run.last_run_path())), None)

    def keep(self, present: Run) -> None:
        """Write the present run, or the one set aside if this has not begun. A read-only home keeps nothing."""
        if run := present if present.steps else self._aside and self._aside[0].furthest:
            with suppress(InputError, OSError):
                disk.user_folder().mkdir(parents=True, exist_ok=True)
                saved_run.write_run(run, saved_run.last_run_path())


def _label(title: str, episodes: int) -> str:
    return f"{printable(title)[:24]}, episode {episodes:,}"
