"""Each player picks four fruits, and then rolls a die. The script goes by the printed points.

That is perfect play, until `jam` makes the Quince, which it never picks, the best."""

import simcore as sim


class Fruit(sim.Row):
    points = sim.column(int, "Its printed points", 0, 9)


FRUITS = [
    {"name": "Apple", "points": 3},
    {"name": "Pear", "points": 2},
    {"name": "Quince", "points": 1},
]


class Rules(sim.GameRules):
    fruits = sim.table(Fruit, FRUITS, "The fruits", lengths=(1, 4))
    quince = sim.card(fruits, "Quince")
    jam = sim.rule(0, "Further points for a Quince", 0, 9)
    die = sim.rule(30, "Sides of the last die", 1, 99)


class Counters(sim.Record):
    fruit_points = sim.seat_counter("Fresh fruit", role="points")
    jam_points = sim.seat_counter("Jam", role="points")
    die_points = sim.seat_counter("The last die", role="points")


class State(sim.GameState):
    points = sim.number(seats=2)
    counters: Counters


class Move(sim.Moves):
    PICK = sim.move("picks {card}", card=Rules.fruits)
    REST = sim.move("rests")


def reset(state, rules, chance):
    pass


def legal(state, rules, options):
    Move.offer(options, Move.REST)
    for card in range(len(rules.fruits)):
        Move.offer(options, Move.PICK, card=card)


def apply(state, rules, move, chance):
    if move.kind == Move.PICK:
        fresh, jam = rules.fruits[move.card].points, rules.jam * (move.card == rules.quince)
        state.points[state.actor] += fresh + jam
        state.counters.fruit_points[state.actor] += fresh
        state.counters.jam_points[state.actor] += jam
    state.actor = 1 - state.actor
    state.length += 1
    if state.length == 8:
        for seat in range(2):
            roll = sim.below(chance.dice, rules.die)
            state.points[seat] += roll
            state.counters.die_points[seat] = roll
        sim.finish(state)


def outcome(state, rules, result):
    for seat in range(2):
        result.scores[seat] = state.points[seat]


def rate(state, rules, weights, move):
    return rules.fruits[move.card].points if move.kind == Move.PICK else 0


GAME = sim.Game(
    "Orchard",
    players=(2, 2),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="turns",
    policies={"skilled": sim.Policy("Picks the most printed points")},
    rate=rate,
)
