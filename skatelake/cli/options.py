"""The arguments that the commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from skatelake import api
from skatelake.files import catalog, disk
from skatelake.files.saved_run import is_saved_run
from skatelake.lake.lake import Lake
from skatelake.learning.run import Run
from skatelake.learning.settings import SPECS, Value, flag, parse_all

Command = Callable[..., None]


class Choices:
    """What a command was given: `self.settings` are the settings, checked; the rest is by name."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self.settings: dict[str, Value] = parse_all(
            {name: options[name] for name in SPECS if options[name] is not None}
        )

    def __getitem__(self, name: str) -> Any:
        return self._options.get(name)

    def paths(self, *names: str) -> dict[str, Path]:
        return {
            name: disk.expand("/dev/stdout" if self[name] == "-" else self[name])
            for name in names
            if self[name] is not None
        }

    def source(self) -> Path | None:
        """The file that MAP names, if it does."""
        return catalog.locate(self["map"])

    def reads(self) -> dict[str, Path | None]:
        """The input files, each under the kind of output that may replace it."""
        source = self.source()
        return {"save" if source and is_saved_run(source) else "": source, "save_q": self.paths("q").get("q")}

    def lake(self) -> Lake:
        return api.load_map(self["map"], **self._reading())

    def run(self) -> Run:
        return api.start(api.load(self["map"], **self._reading()), q=self["q"], **self.settings)

    def _reading(self) -> dict[str, Any]:
        return {"holes": self["holes"], "size": self["size"], "seed": self.settings.get("seed")}


def _all(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _setting_option(name: str) -> Callable[[Command], Command]:
    spec = SPECS[name]
    kind = "NAME" if spec.choices else "N" if spec.whole else "X"
    return click.option(flag(name), name, metavar=kind, help=f"{spec.help} [{spec.range}]")


ascii_option = click.option("--ascii", is_flag=True, help="Draw with ASCII characters only.")
json_option = click.option("--json", is_flag=True, help="Print one JSON object instead of the report.")
table_option = click.option("--q", metavar="TABLE", help="Start from this Q-table (.npy or CSV).")

lake_options = _all(
    ascii_option,
    click.argument("map", default=catalog.DEFAULT),
    click.option("--holes", is_flag=True, help="Read the map's H as a hole, as Gymnasium does."),
    click.option("--size", metavar="RxC", help=f"Rows and columns of the map called random. [{catalog.RANDOM_SIZE}]"),
    *map(_setting_option, SPECS),
)
