"""Learning, beside Gymnasium and JAX. Ours goes through the public interface, with set-up and history."""

import skatelake
from benchmarks import peers
from benchmarks.common import heading, row, seconds
from skatelake.learning.settings import AGENT_NAMES
from tests.helpers import lake, maze

STEPS = 4096 * 2500
RUNS = 256


def main():
    lakes = {
        "`lake`": skatelake.load_map("lake"),
        "`original`": skatelake.load_map("original"),
        "31x31 maze": lake(maze(31, 7)),
        "`frozenlake-8x8`": skatelake.load_map("frozenlake-8x8"),
        "256x256": skatelake.load_map("random", size="256x256", seed=11),
    }
    heading(
        "One run", "Million steps a second", "× Gymnasium", "× JAX", "256 runs: million steps a second", "× JAX `vmap`"
    )
    for name, found in lakes.items():
        row(name, *_beside_peers(found))
    heading("Learner, on `lake`", "Million updates a second", "× Q-learning")
    rates = {}
    for agent in AGENT_NAMES:
        updates = 11 if agent.startswith("dyna") else 1
        rates[agent] = STEPS / seconds(
            lambda agent=agent, n=updates: skatelake.train(agent=agent, steps=STEPS // n, seed=0)
        )
        row(AGENT_NAMES[agent], f"{rates[agent] / 1e6:.0f}", f"{rates[agent] / rates['q-learning']:.2f}")


def _beside_peers(found):
    # The peers' hill does not move, so neither does ours. The decay stays that of the lake's own run length.
    settings = skatelake.start(found, move_at_episode="never", seed=0).settings
    if settings.initial_q:
        # A run fitted to a large lake starts with a long stretch of random moves, which are our quicker kind.
        settings = settings.changed({"decay": "none", "epsilon": 0.1})
    given, layout = vars(settings) | {"episodes": None}, found.layouts[0]
    one = STEPS / seconds(lambda: skatelake.train(found, **given | {"steps": STEPS}))
    gymnasium = peers.gymnasium_rate(layout, settings)
    jax = STEPS / 10 / seconds(peers.jax_learner(layout, settings, STEPS // 10))
    each = 250_000
    many = RUNS * each / seconds(lambda: skatelake.compare(found, runs=RUNS, **given | {"steps": each}))
    vmap = RUNS * each / seconds(peers.jax_learner(layout, settings, each, RUNS), repeats=1)
    return f"{one / 1e6:.0f}", f"{one / gymnasium:.0f}", f"{one / jax:.1f}", f"{many / 1e6:.0f}", f"{many / vmap:.1f}"
