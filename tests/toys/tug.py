"""Each player pulls once, and the pulls of a side add up. Every figure of it can be worked out.

A pull is a die from 0 to 5, plus the player's knack and their clan's might, less 2 for slacking.
`tug` makes it any kind of game."""

from enum import IntEnum

import simcore as sim


class Move(IntEnum):
    PULL = 0
    SLACK = 1


class Clan(sim.Row):
    might = sim.column(int, "Added to the pull", 0, 9)


class Traits(sim.Record):
    knack = sim.rule(0, "Added to the pull", 0, 20)


CLANS = [
    {"name": "Owls", "might": 4},
    {"name": "Wrens", "might": 0},
    {"name": "Jays", "might": 1},
    {"name": "Rooks", "might": 1},
]


class Rules(sim.GameRules):
    slope = sim.rule(0, "Added to the first seat's pull", 0, 20)
    goal = sim.rule(4, "What each must pull", 0, 20, source="assumed", plausible=(3, 5))
    mighty = sim.rule(4, "The least pull that is mighty", 0, 99)
    clans = sim.table(Clan, CLANS, "The clans", lengths=(1, 8))
    traits = sim.seat_traits(Traits)


class Counters(sim.Record):
    mighty_pull = sim.seat_counter("A mighty pull", among="players who made one", main=True)
    last_top_roll = sim.counter("Seat of the last top roll, from 0", among="games with one")
    slacked = sim.seat_counter("Slacked", role="share")


class State(sim.GameState):
    pulled = sim.array(int, 4)
    luck = sim.array(int, 4)
    counters: Counters


def reset(state, rules, chance):
    pass


def legal(state, rules, actions):
    actions[0], actions[1] = Move.SLACK, Move.PULL
    return 2


def rate(state, rules, weights, action):
    return action == Move.PULL


def card_names(rules):
    return ["Gloves", "Soap"]


def force_card(state, rules, seat, card, stream):
    state.luck[seat] = 1 if card == 0 else -1


def by_side(state, rules, result):
    for seat in range(rules.players):
        result.scores[sim.team_of(rules, seat)] += state.pulled[seat]


def against_the_goal(state, rules, result):
    by_side(state, rules, result)
    result.won = result.scores[0] >= rules.goal * rules.players


def tug(outcome=by_side, players=(2, 4), **kind):
    has_clans = "factions" in kind

    def apply(state, rules, action, chance):
        seat, die = state.actor, sim.below(chance.dice, 6)
        pull = die + rules.traits[seat].knack + state.luck[seat] - 2 * action
        if seat == 0:
            pull += rules.slope
        if has_clans:
            pull += rules.clans.rows[sim.faction_of(rules, seat)].might
        state.pulled[seat] = pull
        state.counters.slacked[seat] = action
        if pull >= rules.mighty:
            state.counters.mighty_pull[seat] = pull
        if die == 5:
            state.counters.last_top_roll = seat
        if seat == rules.players - 1:
            sim.finish(state)
        else:
            state.actor += 1

    return sim.Game(
        "Tug",
        players=players,
        rules=Rules,
        state=State,
        reset=reset,
        legal=legal,
        apply=apply,
        outcome=outcome,
        policies={"skilled": sim.Policy("Always pulls")},
        rate=rate,
        action_kinds=Move,
        cards=sim.Cards(card_names, force_card),
        search=sim.Search(budget=16),
        **kind,
    )
