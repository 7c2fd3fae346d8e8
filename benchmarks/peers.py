"""Q-learning as others would write it: a Python loop over Gymnasium, and a jitted JAX scan."""

import time

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np

from skatelake.lake.tiles import Event


def gymnasium_rate(layout, settings, seconds=1.0):
    """Steps a second of the usual tutorial loop over FrozenLakeEnv, with the hill written into its table."""
    rows = [row.replace("H", "F").replace("O", "H") for row in layout.rows]
    env = gymnasium.make(
        "FrozenLake-v1",
        desc=rows,
        is_slippery=settings.slip > 0,
        success_rate=1 - settings.slip,
        max_episode_steps=settings.max_steps,
    )
    for cell, actions in env.unwrapped.P.items():
        for action, outcomes in actions.items():
            actions[action] = [(p, cell if layout.tiles[to] == "H" else to, r, end) for p, to, r, end in outcomes]
    q = np.full((len(layout.tiles), 4), settings.initial_q)
    random = np.random.default_rng(0)
    steps, episode, began = 0, 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        rate = settings.decay_rate * (settings.decay == "linear")
        epsilon = max(settings.epsilon - rate * episode, min(settings.epsilon, settings.epsilon_min))
        cell, _ = env.reset()
        done = False
        while not done:
            action = int(random.integers(4) if random.random() < epsilon else np.argmax(q[cell]))
            landing, reward, ended, timed_out, _ = env.step(action)
            target = reward + settings.gamma * np.max(q[landing]) * (not ended)
            q[cell, action] += settings.alpha * (target - q[cell, action])
            cell, done, steps = landing, ended or timed_out, steps + 1
        episode += 1
    return steps / (time.perf_counter() - began)


def jax_learner(layout, settings, steps, runs=None):
    """A compiled function that makes `steps` steps (in each of `runs` runs) and returns the wins.

    It is given every advantage: 32-bit floats, random numbers drawn in bulk, no history, no visit
    counts, no hill move, and no code for slipping or tie-breaking where the settings need none.
    """
    landings, events = jnp.array(layout.moves.landing, jnp.int32), jnp.array(layout.moves.event, jnp.int32)
    rewards = jnp.array(settings.rewards, jnp.float32)
    rate = settings.decay_rate * (settings.decay == "linear")
    floor = min(settings.epsilon, settings.epsilon_min)
    block = min(steps, 4096 if runs is None else 250)

    def step(carry, dice):
        q, here, cell, clock, episode, wins = carry
        greedy = jnp.argmax(here)
        if settings.ties == "random":
            tied = jnp.cumsum(here == here.max())
            greedy = jnp.argmax(tied > dice[1] * tied[3])
        epsilon = jnp.maximum(settings.epsilon - rate * episode, floor)
        action = jnp.where(dice[0] < epsilon, (dice[1] * 4).astype(jnp.int32), greedy)
        direction = action
        if settings.slip:
            turn = jnp.where(dice[2] < settings.slip / 2, 1, jnp.where(dice[2] < settings.slip, 3, 0))
            direction = (action + turn) % 4
        landing, event = landings[cell, direction], events[cell, direction]
        ended = event >= int(Event.HOLE)
        target = rewards[event] + settings.gamma * jnp.where(ended, 0, q[landing].max())
        q = q.at[cell, action].set(here[action] + settings.alpha * (target - here[action]))
        done = ended | (clock + 1 >= settings.max_steps)
        cell = jnp.where(done, layout.start, landing)
        won = event == int(Event.GAZEBO)
        # Carrying the next row lets XLA update the table in place instead of copying it each step.
        return (q, q[cell], cell, jnp.where(done, 0, clock + 1), episode + done, wins + won), None

    def scan_block(carry, key):
        return jax.lax.scan(step, carry, jax.random.uniform(key, (block, 2 + (settings.slip > 0))))[0], None

    def run(key):
        q = jnp.full((len(layout.tiles), 4), settings.initial_q, jnp.float32)
        carry = (q, q[layout.start], layout.start, 0, 0, 0)
        return jax.lax.scan(scan_block, carry, jax.random.split(key, steps // block))[0][-1]

    key = jax.random.key(0)
    compiled, keys = (jax.jit(run), key) if runs is None else (jax.jit(jax.vmap(run)), jax.random.split(key, runs))
    return lambda: np.asarray(compiled(keys))
