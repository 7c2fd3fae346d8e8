"""Any lake as a Gymnasium environment: `gymnasium.make("skatelake.gym:SkateLake-v0", map="lake")`."""

from functools import cached_property
from typing import Any

import gymnasium
from gymnasium.spaces import Discrete

from skatelake.api import Name, load_map
from skatelake.lake.lake import Lake
from skatelake.lake.layout import Layout
from skatelake.lake.shift import after_first_move
from skatelake.lake.tiles import GAZEBO, HOLE, Event, check_action
from skatelake.learning.defaults import resolve

Outcomes = list[tuple[float, int, float, bool]]


class SkateLakeEnv(gymnasium.Env[int, int]):
    """The hill moves on the map's schedule, which `reset(seed=…)` starts again."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(
        self,
        map: Lake | Name = "lake",
        render_mode: str | None = None,
        holes: bool = False,
        size: str | None = None,
        map_seed: int | None = None,
        **settings: object,
    ) -> None:
        self.lake = map if isinstance(map, Lake) else load_map(map, holes=holes, size=size, seed=map_seed)
        self.settings = resolve(self.lake, settings)
        self.render_mode = render_mode
        self.layout = self.lake.layouts[0]
        self.observation_space = Discrete(len(self.layout.tiles))  # type: ignore[assignment]
        self.action_space = Discrete(4)  # type: ignore[assignment]
        self._cell = self.layout.start
        self._steps = self._episodes = self._episode_steps = 0
        self._moved = False

    @cached_property
    def P(self) -> dict[int, dict[int, Outcomes]]:
        """`P[cell][action]` lists (chance, next cell, reward, terminated) on the present layout."""
        return {
            cell: {action: self._outcomes(cell, action) for action in range(4)}
            for cell in range(len(self.layout.tiles))
        }

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes += self._episode_steps > 0
        self._episode_steps = 0
        if seed is not None:
            self._steps, self._episodes, self._moved = 0, 0, False
            self._use(self.lake.layouts[0])
        self._move_if_due()
        self._cell = int(self.np_random.choice(self.layout.starts))
        return self._cell, {"moved": self._moved}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        check_action(action)
        if self._move_if_due() and not self.layout.standable[self._cell]:
            return self._cell, 0.0, False, True, {"moved": True, "event": "cut-short"}
        if self.layout.tiles[self._cell] in (GAZEBO, HOLE):
            return self._cell, 0.0, True, False, {"moved": self._moved}
        move = self.layout.draw(self._cell, int(action), self.settings.slip, self.np_random)
        self._cell = move.cell
        self._steps += 1
        self._episode_steps += 1
        ended = move.event >= Event.HOLE
        timed_out = not ended and self._episode_steps >= self.settings.max_steps
        info = {"moved": self._moved, "event": move.event.name.lower(), "direction": move.direction}
        return move.cell, self.settings.rewards[move.event], ended, timed_out, info

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        return "\n".join(self.layout.painted({self._cell: "@"}).rows) + "\n"

    def _outcomes(self, cell: int, action: int) -> Outcomes:
        if self.layout.tiles[cell] in (GAZEBO, HOLE):
            return [(1.0, cell, 0.0, True)]
        rewards, moves = self.settings.rewards, self.layout.transitions(cell, action, self.settings.slip)
        return [(move.chance, move.cell, rewards[move.event], move.event >= Event.HOLE) for move in moves]

    def _move_if_due(self) -> bool:
        if self._moved or not self.settings.move_due(self._steps, self._episodes, self._episode_steps):
            return False
        self._use(after_first_move(self.lake.layouts))
        self._moved = True
        return True

    def _use(self, layout: Layout) -> None:
        if layout != self.layout:
            self.layout = layout
            vars(self).pop("P", None)


gymnasium.register("SkateLake-v0", entry_point=f"{__name__}:SkateLakeEnv")
