"""The last run, kept so that neither quitting nor restarting loses it."""

from contextlib import suppress

from skatelake.errors import InputError
from skatelake.files import disk, saved_run
from skatelake.learning.run import Run
from skatelake.words import printable


class Keepsake:
    """The run set aside in this sitting or, until there is one, the run on disk from the last."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self.label = ""
        with suppress(InputError):  # none yet, or damaged
            document = saved_run.read_document(saved_run.last_run_path())
            self.label = _label(document.title, document.episodes)

    def set_aside(self, run: Run) -> None:
        if run.steps:
            self._run, self.label = run, _label(run.lake.title, run.episodes)

    def take(self) -> Run:
        if not self.label:
            raise InputError("There is no earlier run to go back to.")
        run, self._run, self.label = self._run, None, ""
        return run.fork() if run else saved_run.read_run(saved_run.last_run_path())

    def keep(self, present: Run) -> None:
        """Write the present run, or the one set aside if this has not begun. A read-only home keeps nothing."""
        if run := present if present.steps else self._run:
            with suppress(InputError, OSError):
                disk.user_folder().mkdir(parents=True, exist_ok=True)
                saved_run.write_run(run, saved_run.last_run_path())


def _label(title: str, episodes: int) -> str:
    return f"{printable(title)[:24]}, episode {episodes:,}"
