"""The tiles, the four actions and what a move can come to."""

from enum import IntEnum

from skatelake.errors import InputError

START, ICE, HILL, GAZEBO, HOLE, CRACK = "SFHGOC"
TILE_NAMES = {START: "start", ICE: "ice", HILL: "hill", GAZEBO: "gazebo", HOLE: "hole", CRACK: "crack"}

# Gymnasium's order.
LEFT, DOWN, RIGHT, UP = range(4)
ACTION_NAMES = ("left", "down", "right", "up")
ARROWS = "←↓→↑"
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def check_action(action: int) -> None:
    if action not in range(4):
        raise InputError(f"An action is 0 (left), 1 (down), 2 (right) or 3 (up), not {action!r}.")


class Event(IntEnum):
    """What happens on a move. The loop relies on the order: the rare events come last, endings at the end."""

    GLIDE = 0
    SHORE = 1
    BUMP = 2
    CRACK = 3
    HOLE = 4
    GAZEBO = 5


class Outcome(IntEnum):
    """How an episode ended. The numbers are stored in saved runs."""

    NONE = 0
    WIN = 1
    HOLE = 2
    TIME_OUT = 3
    CUT_SHORT = 4
