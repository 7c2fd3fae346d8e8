"""The `skatelake` command."""

import sys

import click

from skatelake import __version__
from skatelake.cli.app import edit, play, watch
from skatelake.cli.compare import compare
from skatelake.cli.maps import maps
from skatelake.cli.solve import solve
from skatelake.cli.train import train
from skatelake.errors import InputError
from skatelake.words import printable

INTERRUPTED = 130


class Commands(click.Group):
    """Without a command's name, the arguments are those of `watch`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, "--help", "-h", "--version"):
            args = ["watch", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=Commands,
    commands=[watch, play, edit, train, solve, compare, maps],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="[COMMAND] [MAP] [SETTINGS]",
)
@click.version_option(__version__, prog_name="skatelake")
def skatelake() -> None:
    """Skate a frozen lake, then watch a Q-learning agent learn it.

    With no command it opens the app. MAP is a bundled or saved lake's name, a map file, a saved run,
    - for standard input, or random. `skatelake watch --help` lists the settings.
    """


def main(args: list[str] | None = None) -> None:
    try:
        sys.exit(skatelake.main(args, "skatelake", standalone_mode=False))
    except (InputError, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"skatelake: {printable(message)}", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except OSError as error:  # standard output is full or gone; click has dealt with a closed pipe
        click.echo(f"skatelake: {error.strerror or error}.", err=True)
        sys.exit(1)
