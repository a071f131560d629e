"""The first player opens one door, and that settles the game. The script tries them in order."""

import simcore as sim


class Rules(sim.GameRules):
    doors = sim.rule(5, "Doors to choose from", 2, 40)
    best_door = sim.rule(0, "The best door, counted from 0", 0, 39)
    best_chance = sim.rule(1.0, "Chance to win by the best door", 0, 1)
    other_chance = sim.rule(0.0, "Chance to win by any other", 0, 1)


class State(sim.GameState):
    won: bool


def reset(state, rules, chance):
    pass


def legal(state, rules, actions):
    for door in range(rules.doors):
        actions[door] = door
    return rules.doors


def apply(state, rules, action, chance):
    # Each door has its own luck, as moves that lead to different games do.
    for _ in range(action):
        sim.uniform(chance.dice)
    is_best = action == rules.best_door
    state.won = sim.happens(chance.dice, rules.best_chance if is_best else rules.other_chance)
    sim.finish(state)


def outcome(state, rules, result):
    result.scores[0 if state.won else 1] = 1


def rate(state, rules, weights, action):
    return -action


GAME = sim.Game(
    "Doors",
    players=(2, 2),
    rules=Rules,
    state=State,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    policies={"skilled": sim.Policy("Opens the first door")},
    rate=rate,
    search=sim.Search(rollout="skilled"),
)
