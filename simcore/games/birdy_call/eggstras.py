"""The eggstra birds that a player plays unprompted."""

import math

from simcore import happens, tell

from .pieces import count_win, egg_takers, give_up_eggs, refill, spend, take_egg
from .rules import Kind, Rules
from .senses import reaction_time
from .state import Chance, State


def play_hawkward(state: State, rules: Rules, chance: Chance) -> None:
    spend(state, rules, state.mover, Kind.HAWKWARD)
    slowest, longest = 0, 0.0
    for seat in range(rules.players):
        if seat == state.mover:
            continue
        time = reaction_time(rules, seat, chance.reactions)
        if not happens(chance.attention, rules.traits[seat].watching):
            time *= 2
        tell("{seat} needs {n} seconds to fall quiet", seat, time)
        if time > rules.hawkward_seconds:
            pay_for_hawkward(state, rules, seat)
        if time > longest:
            slowest, longest = seat, time
    if longest <= rules.hawkward_seconds:
        pay_for_hawkward(state, rules, slowest)
    state.clock += min(longest, rules.hawkward_seconds)
    refill(state, rules, state.mover)


def pay_for_hawkward(state: State, rules: Rules, seat: int) -> None:
    paid = give_up_eggs(state, seat, Kind.HAWKWARD, rules.hawkward_penalty)
    tell("{seat} is caught and pays {eggs} to the supply", seat, paid)
    state.supply += paid
    state.counters.eggs_returned += paid


def play_peacock(state: State, rules: Rules, chance: Chance) -> None:
    spend(state, rules, state.mover, Kind.PEACOCK)
    quickest, shortest = 0, math.inf
    for seat in range(rules.players):
        if seat != state.mover:
            time = reaction_time(rules, seat, chance.reactions)
            if time < shortest:
                quickest, shortest = seat, time
    tell("{seat} responds first, after {n} seconds", quickest, shortest)
    state.clock += shortest
    takers = egg_takers(state, rules, state.mover, quickest, chance.coins)
    for seat in range(rules.players):
        if takers >> seat & 1:
            take_egg(state, seat)
            count_win(state, seat, Kind.PEACOCK, 1)
    refill(state, rules, state.mover)


def play_robbin(state: State, rules: Rules, victim: int, chance: Chance) -> None:
    thief = state.mover
    spend(state, rules, thief, Kind.ROBBIN)
    if happens(chance.thefts, rules.traits[victim].watching):
        tell("{seat} spots the theft and keeps the egg", victim)
    else:
        tell("{seat} sees nothing and loses an egg", victim)
        state.eggs[thief] += give_up_eggs(state, victim, Kind.ROBBIN, 1)
        count_win(state, thief, Kind.ROBBIN, 1)
    refill(state, rules, thief)
