"""Scripted players. Each rates its options against passing, which is worth 0."""

from simcore import Policy, PolicyWeights, inlined, weight

from .play import may_boom, may_send_pig, seats_from_active
from .probes import reroll_could_help, rolls_to_clear, turns_to_win
from .rules import DOUBLE, Power, Rules
from .state import Move, State

_NEVER = -1e9


class Weights(PolicyWeights):
    doubles_first = weight(0, "Wish to build 2X cards at the front; below 0, at the back")
    alternate = weight(0, "Wish to keep equal birds apart; below 0, together")

    plus_one = weight(1, "Readiness to play a +1")
    pig = weight(1, "Readiness to play a Pig")
    boom = weight(1, "Readiness to play a Boom")
    no_launch = weight(1, "Readiness to play a No Launch")
    own_reroll = weight(1, "Readiness to re-roll one's own miss")
    forced_reroll = weight(1, "Readiness to make an opponent re-roll a hit")
    full_hand = weight(0, "Further readiness to play any power from a full hand")
    duel = weight(0, "Further readiness to attack, divided by the number of opponents")

    leader = weight(0, "Worth of a target who is the opponent nearest to winning")
    ahead = weight(0, "Worth of a target who is nearer to winning than the player")
    soon = weight(0, "Worth of a target whose turn comes sooner")
    add_danger = weight(0, "Worth of a +1 or Pig, by how near the target is to winning")
    skip_danger = weight(0, "Worth of a No Launch, by how near the target is to winning")
    stop_flick = weight(0, "Worth of a No Launch on a player who is about to flick")
    send_back = weight(0, "Worth of a +1 or Pig on a player who is at the King Pig")
    reroll_danger = weight(0, "Worth of a forced re-roll, by how near the target is to winning")
    reroll_two = weight(0, "Worth of forcing a re-roll of dice that hit two cards")
    reroll_last = weight(0, "Worth of forcing a re-roll of dice that clear a castle")

    reroll_sprint = weight(0, "Worth of one's own re-roll, by how near one is to winning")
    reroll_blocks = weight(0, "Cost of one's own re-roll when it rules out a Boom or Pig")
    boom_double = weight(0, "Worth of a Boom on a 2X")
    boom_front = weight(0, "Worth of a Boom on the front card")
    clear = weight(0, "Worth of a Boom or Pig that clears one's castle")

    keep_plus_one = weight(0, "Reluctance to discard a +1")
    keep_pig = weight(0, "Reluctance to discard a Pig while one has a 2X")
    keep_reroll = weight(0, "Reluctance to discard a Re-roll")
    keep_boom = weight(0, "Reluctance to discard a Boom")
    keep_no_launch = weight(0, "Reluctance to discard a No Launch")


_SKILLED = {
    "doubles_first": -1, "alternate": 1, "plus_one": -1.037, "pig": 1.998, "boom": 0.07,
    "no_launch": -4.033, "own_reroll": 0.442, "forced_reroll": -2.82, "full_hand": 1.646,
    "duel": 1.569, "leader": -0.28, "ahead": -0.918, "soon": 0.321, "add_danger": 0.253,
    "skip_danger": 1.504, "reroll_danger": 0.937, "reroll_two": 3.013, "reroll_last": 3.5,
    "reroll_sprint": 0.24, "reroll_blocks": 0.767, "boom_double": -0.002, "boom_front": 0.203,
    "clear": 3.219, "keep_plus_one": 0.307, "keep_pig": 1.506, "keep_reroll": 0.465,
    "keep_boom": 4.762, "keep_no_launch": 1.65, "stop_flick": 4.5, "send_back": 3,
}  # fmt: skip


def _as_skilled(doc: str, *held_back: str, **changes: float) -> Policy:
    """A play that is held back is made only when a weight of about 20 speaks for it."""
    reluctance = {play: _SKILLED[play] - 10 for play in held_back}
    return Policy(doc, **_SKILLED | reluctance | changes)


_ATTACKS = ("plus_one", "pig", "no_launch", "forced_reroll")

POLICIES = {
    "casual": Policy(
        "Plays each power as soon as it helps, aims a +1 or Pig at the leader, builds in any order",
        boom=3, pig=2, boom_front=0.1, leader=0.5,
    ),
    "skilled": _as_skilled("Saves attacks for players about to win; tuned by self-play"),
    "leader_attacker": _as_skilled(
        "As skilled, but attacks the leading opponent at every chance, and nobody else",
        *_ATTACKS, leader=20,
    ),
    "hoarder": _as_skilled(
        "As skilled, but plays a power only from a full hand or to clear the castle",
        *_ATTACKS, "boom", "own_reroll", full_hand=20, clear=20,
    ),
    "doubles_first": _as_skilled("As skilled, but builds 2X cards at the front", doubles_first=1),
    "colour_sorter": _as_skilled("As skilled, but builds equal birds side by side", alternate=-1),
    "careless_builder": _as_skilled(
        "As skilled, but builds in any order", doubles_first=0, alternate=0
    ),
}  # fmt: skip


def rate(state: State, rules: Rules, weights: Weights, move: Move) -> float:
    if move.kind == Move.BUILD:
        return rate_placing(state, weights, move.structure)
    if move.kind == Move.DISCARD:
        return -worth_keeping(state, weights, move.power)
    if move.kind in (Move.PASS, Move.HOLD_BACK):
        return 0.0
    rating = weights.full_hand * (len(state.hands[state.actor]) >= rules.power_limit)
    if move.power == Power.REROLL and not reroll_could_help(state):
        return _NEVER
    if move.kind == Move.BOOM:
        return rating + rate_boom(state, weights, move.place)
    if move.target == state.actor:
        return rating + rate_own_reroll(state, rules, weights)
    return (
        rating
        + rate_target(state, rules, weights, move.target)
        + rate_attack(state, rules, weights, move.power, move.target)
    )


def rate_placing(state: State, weights: Weights, structure: int) -> float:
    if structure == DOUBLE:
        return weights.doubles_first
    built = state.built[state.actor]
    repeats = len(built) > 0 and built[-1] == structure
    copies = sum(card == structure for card in state.dealt[state.actor])
    # Starting on the commonest bird leaves the others to go between its copies.
    # The scale is small so that the place of the 2X cards is decided first.
    return weights.alternate * (copies / 1000 - repeats / 20)


def worth_keeping(state: State, weights: Weights, power: int) -> float:
    if power == Power.PLUS_ONE:
        return weights.keep_plus_one
    if power == Power.PIG:
        return weights.keep_pig * (state.doubles_standing[state.actor] > 0)
    if power == Power.REROLL:
        return weights.keep_reroll
    return weights.keep_boom if power == Power.BOOM else weights.keep_no_launch


@inlined
def nearness(state: State, rules: Rules, seat: int) -> float:
    """1 for a player at the King Pig, and less further off."""
    return 2 / (2 + rolls_to_clear(state, rules, seat))


def rate_boom(state: State, weights: Weights, index: int) -> float:
    castle = state.castles[state.actor]
    return (
        weights.boom
        + weights.boom_double * (castle[index] == DOUBLE)
        + weights.boom_front * (index == len(castle) - 1)
        + weights.clear * (len(castle) == 1)
    )


def rate_own_reroll(state: State, rules: Rules, weights: Weights) -> float:
    return (
        weights.own_reroll
        + weights.reroll_sprint * nearness(state, rules, state.actor)
        - weights.reroll_blocks * (may_boom(state, state.actor) | may_send_pig(state, state.actor))
    )


def rate_target(state: State, rules: Rules, weights: Weights, target: int) -> float:
    turns, leads = turns_to_win(state, rules, target), True
    for seat in range(rules.players):
        leads &= (seat == state.actor) | (turns <= turns_to_win(state, rules, seat))
    return (
        weights.duel / (rules.players - 1)
        + weights.leader * leads
        + weights.ahead * (turns < turns_to_win(state, rules, state.actor))
        - weights.soon * seats_from_active(state, rules, target) / rules.players
    )


def rate_attack(state: State, rules: Rules, weights: Weights, power: int, target: int) -> float:
    danger = nearness(state, rules, target)
    at_king_pig = len(state.castles[target]) == 0
    setback = weights.add_danger * danger + weights.send_back * at_king_pig
    if power == Power.PLUS_ONE:
        return weights.plus_one + setback
    if power == Power.PIG:
        clears = len(state.castles[state.actor]) == 1
        return weights.pig + setback + weights.clear * clears
    if power == Power.NO_LAUNCH:
        return weights.no_launch + weights.skip_danger * danger + weights.stop_flick * at_king_pig
    return (
        weights.forced_reroll
        + weights.reroll_danger * danger
        + weights.reroll_two * (state.hits == 2)
        + weights.reroll_last * (state.hits == len(state.castles[target]))
    )
