"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches

from skatelake.words import quote


class InputError(ValueError):
    """A map, setting or file that cannot be used. The message names the cause and the place."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, offering the nearest one."""
    names = list(known)
    nearest = get_close_matches(name[:80].lower(), names, n=1)
    hint = f"Did you mean {quote(nearest[0])}?" if nearest else f"Choose from: {', '.join(names)}."
    return InputError(f"There is no {kind} {quote(name)}. {hint}")
