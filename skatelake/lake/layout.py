"""One arrangement of tiles, and the transition table that the rules make of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skatelake.lake.tiles import CRACK, GAZEBO, HILL, HOLE, ICE, OFFSETS, START, Event

NO_WAY = -1


class Moves(NamedTuple):
    """For each cell and actual direction: the cell reached, and the event. A crack then leads to a start."""

    landing: NDArray[np.uint32]
    event: NDArray[np.uint8]


class Transition(NamedTuple):
    """One thing that an action can come to."""

    chance: float
    direction: int
    cell: int
    event: Event


def slip_chances(slip: float) -> list[tuple[int, float]]:
    """Quarter turns away from the chosen action, each with its chance."""
    return [(turn, chance) for turn, chance in ((-1, slip / 2), (0, 1 - slip), (1, slip / 2)) if chance > 0]


@dataclass(frozen=True)
class Layout:
    """Tiles row after row, so that a cell's number (row × columns + column) indexes `tiles`."""

    tiles: str
    columns: int

    @classmethod
    def of(cls, rows: Iterable[str]) -> "Layout":
        rows = list(rows)
        return cls("".join(rows), len(rows[0]))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.tiles) // self.columns, self.columns

    @property
    def rows(self) -> list[str]:
        return [self.tiles[at : at + self.columns] for at in range(0, len(self.tiles), self.columns)]

    def where(self, letters: str) -> NDArray[np.bool_]:
        """For each cell, whether its tile is one of `letters`."""
        wanted = np.zeros(128, np.bool_)
        wanted[list(letters.encode())] = True
        return wanted[np.frombuffer(self.tiles.encode(), np.uint8)]

    def painted(self, tiles: Mapping[int, str]) -> "Layout":
        letters = list(self.tiles)
        for cell, tile in tiles.items():
            letters[cell] = tile
        return Layout("".join(letters), self.columns)

    def place(self, cell: int) -> str:
        row, column = divmod(cell, self.columns)
        return f"({row},{column})"

    def beside(self, cell: int, direction: int) -> int:
        """The next cell in `direction`, whatever its tile, or `cell` itself at the shore."""
        (rows, columns), (down, right) = self.shape, OFFSETS[direction]
        row, column = cell // columns + down, cell % columns + right
        return row * columns + column if 0 <= row < rows and 0 <= column < columns else cell

    @cached_property
    def standable(self) -> NDArray[np.bool_]:
        return self.where(START + ICE)

    @cached_property
    def starts(self) -> NDArray[np.uint32]:
        return np.flatnonzero(self.where(START)).astype(np.uint32)

    @property
    def start(self) -> int:
        """The first start, from which ways are measured."""
        return self.tiles.index(START)

    @cached_property
    def moves(self) -> Moves:
        rows, columns = self.shape
        here = np.arange(rows * columns)[:, None]
        down, right = np.transpose(OFFSETS)
        row, column = here // columns + down, here % columns + right
        inside = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
        there = np.where(inside, row * columns + column, here)
        entering = np.zeros(rows * columns, np.uint8)
        for tile, event in {
            HILL: Event.BUMP,
            CRACK: Event.CRACK,
            HOLE: Event.HOLE,
            GAZEBO: Event.GAZEBO,
        }.items():
            entering[self.where(tile)] = event
        events = np.where(inside, entering[there], Event.SHORE).astype(np.uint8)
        return Moves(np.where(events == Event.BUMP, here, there).astype(np.uint32), events)

    def transitions(self, cell: int, action: int, slip: float) -> list[Transition]:
        """Everything that `action` from `cell` can come to."""
        found = []
        for turn, chance in slip_chances(slip):
            direction = (action + turn) % 4
            event = Event(self.moves.event[cell, direction])
            cells = self.starts if event == Event.CRACK else [self.moves.landing[cell, direction]]
            found += [Transition(chance / len(cells), direction, int(to), event) for to in cells]
        return found

    def draw(self, cell: int, action: int, slip: float, random: np.random.Generator) -> Transition:
        """One of `transitions`, by its chance."""
        found = self.transitions(cell, action, slip)
        return found[random.choice(len(found), p=[transition.chance for transition in found])]

    @cached_property
    def distances(self) -> NDArray[np.int32]:
        """Fewest steps from each cell to a gazebo on firm ice, or `NO_WAY`."""
        # A border of shore, all round, spares the search any check of the edges.
        width = self.columns + 2
        unseen = bytearray(np.pad(self.standable.reshape(self.shape), 1).tobytes())
        front = np.flatnonzero(np.pad(self.where(GAZEBO).reshape(self.shape), 1)).tolist()
        steps, distance = [NO_WAY] * len(unseen), 0
        while front:
            reached, front = front, []
            for cell in reached:
                steps[cell] = distance
                for other in (cell - 1, cell + 1, cell - width, cell + width):
                    if unseen[other]:
                        unseen[other] = False
                        front.append(other)
            distance += 1
        return np.array(steps, np.int32).reshape(-1, width)[1:-1, 1:-1].flatten()

    @property
    def shortest(self) -> int | None:
        """The steps of the shortest way from the first start, or None if there is no way through."""
        steps = int(self.distances[self.start])
        return None if steps == NO_WAY else steps

    def way(self, cell: int) -> list[int]:
        """The cells of one shortest way from `cell` to a gazebo, both included; empty if there is none."""
        if self.distances[cell] == NO_WAY:
            return []
        landing, steps = self.moves.landing, self.distances
        way = [cell]
        for left in range(steps[cell] - 1, -1, -1):
            way.append(next(other for other in landing[way[-1]].tolist() if steps[other] == left))
        return way
