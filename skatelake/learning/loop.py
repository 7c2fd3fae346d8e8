"""The one learning loop. A single step is this loop with a budget of one.

The policy and the update rules live in this file too, because numba's cache notices edits only in the
file of the function it compiled. Sections and equations are those of Sutton & Barto, Reinforcement
Learning: An Introduction, second edition.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skatelake.lake.tiles import Event, Outcome
from skatelake.learning import state
from skatelake.learning.compiled import helper, kernel
from skatelake.learning.state import (
    DYNA_Q,
    DYNA_Q_PLUS,
    EXPECTED_SARSA,
    EXPLOITED,
    EXPLORED,
    NO_ACTION,
    PLANNED,
    SARSA,
    TRAIL,
    Record,
    Records,
    Table,
)

Values = tuple[float, float, float, float]
Cells = NDArray[np.uint32]

# Unsigned, so that numba does not check each index for counting from the end.
index: Any = np.uint64

epsilon_at = helper(state.epsilon_at)
end_episode = helper(state.end_episode)


# Randomness


@helper
def draw(random: Any) -> tuple[Any, Any, Any]:
    """SplitMix64 (Steele, Lea and Flood): the next state, and two 32-bit random numbers."""
    random += index(0x9E3779B97F4A7C15)
    bits = (random ^ (random >> index(30))) * index(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> index(27))) * index(0x94D049BB133111EB)
    bits ^= bits >> index(31)
    return random, bits >> index(32), bits & index(0xFFFFFFFF)


@helper
def odds(chance: float) -> Any:
    """What a 32-bit random number is below with this chance."""
    return index(chance * 2.0**32)


@helper
def below(bits: Any, count: int) -> Any:
    """One of 0 … count − 1, from a 32-bit random number."""
    return (bits * index(count)) >> index(32)


@helper
def draw_start(random: Any, starts: Cells) -> tuple[Any, Any]:
    random, bits, _ = draw(random)
    return random, index(starts[below(bits, len(starts))])


# The policy

# A set of actions is four bits. Each of twelve numbers holds, in two bits for every set, one of its
# members, which take turns: twelve places divide evenly among 1 to 4 members.
_MEMBERS = [[action for action in range(4) if bits >> action & 1] or [0] for bits in range(16)]
PICKS = np.array(
    [sum(of[place % len(of)] << 2 * bits for bits, of in enumerate(_MEMBERS)) for place in range(12)], np.uint64
)


@helper
def pick(actions: Any, bits: Any) -> Any:
    """One of a set of actions, each equally likely; the first if the random `bits` are 0."""
    return (PICKS[below(bits, 12)] >> (index(2) * actions)) & index(3)


@helper
def values(q: Table, cell: Any) -> Values:
    return q[cell, 0], q[cell, 1], q[cell, 2], q[cell, 3]


@helper
def best(here: Values) -> float:
    return max(max(here[0], here[1]), max(here[2], here[3]))


@helper
def best_actions(here: Values) -> Any:
    top = best(here)
    return index((here[0] == top) + 2 * (here[1] == top) + 4 * (here[2] == top) + 8 * (here[3] == top))


@helper
def choose(random: Any, here: Values, explore: Any, first_tie: bool) -> tuple[Any, Any, int]:
    """ε-greedy (section 2.2): any action with chance ε, otherwise one of the best."""
    random, coin, bits = draw(random)
    if coin < explore:
        return random, below(bits, 4), EXPLORED
    return random, pick(best_actions(here), index(0) if first_tie else bits), EXPLOITED


# The update rules. They differ only in what the next cell is taken to be worth.


@helper
def q_learning(ahead: Values) -> float:
    """Equation 6.8: its best action."""
    return best(ahead)


@helper
def sarsa(q: Table, landing: Any, next_action: Any) -> float:
    """Equation 6.7: the action that will really be taken there."""
    worth: float = q[landing, next_action]
    return worth


@helper
def expected_sarsa(ahead: Values, epsilon: float) -> float:
    """Equation 6.9: the mean of its actions, weighted as the ε-greedy policy takes them."""
    return (1 - epsilon) * best(ahead) + epsilon * (ahead[0] + ahead[1] + ahead[2] + ahead[3]) / 4


@helper
def learn(predict: float, reward: float, future: float, alpha: float, gamma: float) -> tuple[float, float, float]:
    """The target, the error, and the value moved a share α of the way to the target."""
    target = reward + gamma * future
    error = target - predict
    return target, error, predict + alpha * error


@helper
def tried_actions(model: Records, cell: Any) -> Any:
    tried = 0
    for action in range(4):
        tried += (model[cell, action]["when"] > 0) << action
    return index(tried)


@helper
def plan(random: Any, rules: Record, now: Record, q: Table, model: Records, known: Cells, step: int) -> Any:
    """Dyna-Q (section 8.2): Q-learning on remembered moves. Dyna-Q+ (8.3) adds κ√τ and untried actions."""
    curious = rules["agent"] == DYNA_Q_PLUS
    for turn in range(rules["planning_steps"]):
        random, cell_bits, action_bits = draw(random)
        cell = index(known[below(cell_bits, now["known_cells"])])
        action = pick(index(15) if curious else tried_actions(model, cell), action_bits)
        memory = model[cell, action]
        bonus = rules["kappa"] * math.sqrt(step - memory["when"]) if curious else 0.0
        future = 0.0 if memory["ended"] else q_learning(values(q, index(memory["landing"])))
        _, _, q[cell, action] = learn(q[cell, action], memory["reward"] + bonus, future, rules["alpha"], rules["gamma"])
        now["planned"][index(turn) % index(PLANNED)] = cell * index(4) + action
    return random


@helper
def meet(now: Record, model: Records, known: Cells, cell: Any) -> None:
    """Add `cell` to the model if it is new. Until tried, each action is taken to stay put for no reward."""
    if tried_actions(model, cell) == 0:
        known[now["known_cells"]] = cell
        now["known_cells"] += 1
        for action in range(4):
            model[cell, action]["landing"] = cell


# The loop


@kernel
def skate(
    all_rules: Records,
    all_now: Records,
    updates: Records,
    q: Table,
    visits: NDArray[np.int64],
    model: Records,
    known: Cells,
    landings: Cells,
    events: NDArray[np.uint8],
    starts: Cells,
    history: Records,
    last_step: int,
    last_episode: int,
) -> None:
    """Skate and learn until `last_step` steps or `last_episode` episodes are done in all."""
    # Told that rows are four long, the compiler finds them without multiplying.
    assert q.shape[1] == visits.shape[1] == model.shape[1] == landings.shape[1] == events.shape[1] == 4
    rules, now, update = all_rules[0], all_now[0], updates[0]
    agent, alpha, gamma, slip = rules["agent"], rules["alpha"], rules["gamma"], odds(rules["slip"])
    first_tie, skip_bumps = rules["first_tie"] != 0, rules["skip_bumps"] != 0
    random, step = now["random"], now["steps"]

    while step < last_step and now["episodes"] < last_episode:
        epsilon = epsilon_at(rules, now["episodes"])
        explore = odds(epsilon)
        cell, earned = index(now["cell"]), now["episode_return"]
        next_action, next_choice = index(now["next_action"]), now["next_choice"]
        first_step = step - now["episode_steps"]
        time_out = max(first_step + rules["max_steps"], step + 1)
        pause = min(time_out, last_step)

        while True:
            here = values(q, cell)
            if next_action == NO_ACTION:
                random, action, choice = choose(random, here, explore, first_tie)
            else:
                action, choice, next_action = next_action, next_choice, index(NO_ACTION)

            direction = action
            if slip:
                random, coin, side = draw(random)
                direction = (action + index(coin < slip) * (index(1) + (side & index(2)))) & index(3)
            landing, event = index(landings[cell, direction]), events[cell, direction]
            reward, ended = rules["rewards"][event], event >= Event.HOLE.value
            if event == Event.CRACK.value:
                random, landing = draw_start(random, starts)
            now["trail"][index(step) % index(TRAIL)] = cell
            visits[cell, action] += 1
            earned += reward
            step += 1

            ahead = values(q, landing)
            if ended:  # a time-out is no ending: it still looks ahead
                future = 0.0
            elif agent == SARSA:
                random, next_action, next_choice = choose(random, ahead, explore, first_tie)
                future = sarsa(q, landing, next_action)
            elif agent == EXPECTED_SARSA:
                future = expected_sarsa(ahead, epsilon)
            else:
                future = q_learning(ahead)

            predict = q[cell, action]
            target, error, new = learn(predict, reward, future, alpha, gamma)
            learns = not (skip_bumps & (event == Event.BUMP.value))
            q[cell, action] = new if learns else predict

            if agent >= DYNA_Q and learns:
                meet(now, model, known, cell)
                memory = model[cell, action]
                memory["landing"], memory["reward"], memory["ended"], memory["when"] = (
                    landing,
                    reward,
                    ended,
                    step,
                )
                random = plan(random, rules, now, q, model, known, step)

            if ended or step == pause:
                break
            cell = landing

        outcome = Outcome.TIME_OUT.value if step == time_out else Outcome.NONE.value
        if ended:
            outcome = Outcome.WIN.value if event == Event.GAZEBO.value else Outcome.HOLE.value
        now["cell"], now["episode_steps"], now["episode_return"] = landing, step - first_step, earned
        now["next_action"], now["next_choice"] = next_action, next_choice
        if outcome:
            end_episode(now, history, outcome, epsilon)
            random, now["cell"] = draw_start(random, starts)

        if step == last_step or now["episodes"] == last_episode:
            update["cell"], update["action"], update["choice"] = cell, action, choice
            update["direction"], update["event"], update["landing"] = direction, event, landing
            update["agent"], update["alpha"], update["gamma"], update["epsilon"] = (
                agent,
                alpha,
                gamma,
                epsilon,
            )
            update["reward"], update["future"], update["next_action"] = reward, future, next_action
            update["predict"], update["target"], update["error"] = predict, target, error
            update["new"], update["learnt"], update["outcome"] = new if learns else predict, learns, outcome
            update["planned"] = rules["planning_steps"] if agent >= DYNA_Q and learns else 0
            update["tied"] = best_actions(here) != index(1) << action
            for each in range(4):
                update["ahead"][each] = ahead[each]

    now["random"], now["steps"] = random, step
