"""What a person can do to a run. With the lake, settings and seed, these determine it fully."""

import msgspec

from skatelake.learning.settings import Value


class _Tagged(msgspec.Struct, frozen=True, tag_field="do", tag=str.lower):
    """Saved runs store these under their lower-case names."""


class Move(_Tagged, frozen=True):
    """Move the hill now."""


class Paint(_Tagged, frozen=True):
    """Put hill on an ice cell, or clear it."""

    cell: int


class Explore(_Tagged, frozen=True):
    """Turn exploration off (ε = 0), or back on its schedule."""

    on: bool


class Steer(_Tagged, frozen=True):
    """Take one step with this action."""

    action: int


class Adjust(_Tagged, frozen=True):
    """Change settings, keeping what was learnt."""

    settings: dict[str, Value]


Intervention = Move | Paint | Explore | Steer | Adjust
