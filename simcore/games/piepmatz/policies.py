"""Scripted players. Each rates its options in points, with weights that set its style."""

from simcore import (
    Array,
    Policy,
    PolicyWeights,
    Record,
    Stream,
    array,
    count_bits,
    inlined,
    seat_after,
    uniform,
    weight,
)

from .play import strongest_on_ground
from .rules import MAX_HAND, MAX_PERCHES, MAX_PLAYERS, Rules
from .scoring import flock_points, most_of_others
from .state import (
    CROW,
    SQUIRREL,
    Move,
    Perch,
    Phase,
    State,
    bit_of,
    majority_points,
    mate_of,
    species_of,
    strength_of,
)


class Weights(PolicyWeights):
    seed = weight(1, "Worth of a point of seeds")
    blind = weight(1, "Worth of a blind draw")
    crow = weight(0, "Cost of a crow")
    squirrel = weight(0, "Cost of a squirrel")
    bird = weight(1, "Worth of any bird")
    pair = weight(0, "Worth of a point from a completed pair")
    mate_free = weight(0, "Worth of a pair's point, early on, if nobody has collected the mate")
    mate_held = weight(0, "Worth of a pair's point if the mate is in the player's hand")
    denial = weight(0, "Worth of a pair's point that a rival, who has the mate, can't make")
    majority = weight(0, "Worth of a bird's points in a species that the player can lead")
    contest = weight(0, "Worth of a bird in a species whose lead is close")
    swing = weight(0, "Worth of a flock's points when one more bird takes or shares the lead")
    capture = weight(0, "Worth of any capture")
    chain = weight(0, "Share of its worth that a second capture in the same turn earns")
    collect = weight(0, "Share of a hand card's worth that a play without a capture earns")
    spend = weight(0, "Share of a hand card's worth that is lost by playing it")
    spend_strength = weight(0, "Cost of each point of strength played")
    gift = weight(0, "Cost of leaving ground birds that hand the next player a chain")
    leave = weight(0, "Cost of a pair's point that the perch bird offers the next player")
    leave_points = weight(0, "Cost of the perch bird's points, if the next player can lead in them")
    gap = weight(0, "Worth of each point by which the perch bird is left ahead of the ground")
    draw_strength = weight(0, "Worth of each point of strength in a card drawn")
    draw_mate = weight(0, "Worth of drawing the mate of a hand card or of a bird on a perch")
    draw_late = weight(0, "Further share of its worth that a card drawn has by the game's end")
    draw_unseen = weight(0, "Worth of the top of the deck")
    draw_unseen_late = weight(0, "Further worth of the top of the deck by the game's end")
    whim = weight(0.01, "Size of the random noise on every rating", 0, 100)


_SKILLED = {
    "seed": 1,
    "blind": 1.35,
    "crow": 3.91,
    "squirrel": 4.21,
    "bird": 0.85,
    "pair": 0.48,
    "mate_free": 0.16,
    "mate_held": 0.17,
    "denial": 0.09,
    "majority": 0.53,
    "contest": 2.44,
    "swing": 0.07,
    "capture": -0.12,
    "chain": 1.05,
    "collect": 0.81,
    "spend": 0.435,
    "spend_strength": 0.456,
    "gift": 0.62,
    "leave": 0.15,
    "leave_points": 0.12,
    "gap": 0.19,
    "draw_strength": 0.7,
    "draw_mate": -0.31,
    "draw_late": 0.46,
    "draw_unseen": 6.45,
    "draw_unseen_late": 0.75,
}


def _style(doc: str, **factors: float) -> Policy:
    return Policy(doc, **{name: w * factors.get(name, 1) for name, w in _SKILLED.items()})


POLICIES = {
    "casual": Policy(
        "Takes the best seed in sight, shies from bad cards, and notices a pair",
        crow=1.5,
        squirrel=1.5,
        pair=0.4,
        collect=0.5,
        draw_strength=0.2,
        draw_unseen=1.7,
        whim=2,
    ),
    "skilled": _style("Weighs seeds, pairs, majorities and chains; tuned by self-play"),
    "seed_chaser": _style("As skilled, but seeds count treble", seed=3, blind=3, squirrel=3),
    "pair_collector": _style(
        "As skilled, but builds pairs and ignores majorities",
        pair=3,
        mate_free=3,
        mate_held=3,
        leave_points=0,
        majority=0,
        contest=0,
        swing=0,
    ),
    "flock_builder": _style(
        "As skilled, but fights for majorities and ignores pairs",
        pair=0,
        mate_free=0,
        mate_held=0,
        denial=0,
        leave=0,
        majority=2,
        swing=2,
    ),
}


class Notes(Record):
    """The worth of each bird that a play could bring in, and the cost of leaving it."""

    hand_worth = array(float, MAX_HAND)
    perch_worth = array(float, MAX_PERCHES)
    perch_left = array(float, MAX_PERCHES)


@inlined
def survey(state: State, rules: Rules, weights: Weights, actions: Array, notes: Notes) -> None:
    if state.phase == Phase.PLAY:
        for index, bird in enumerate(state.hands[state.actor]):
            notes.hand_worth[index] = worth(state, rules, weights, bird)
        for perch in range(rules.perches):
            bird = state.perches[perch].bird[0]
            notes.perch_worth[perch] = worth(state, rules, weights, bird)
            notes.perch_left[perch] = cost_of_leaving(state, rules, weights, bird)


@inlined
def rate(state: State, rules: Rules, weights: Weights, move: Move, notes: Notes) -> float:
    if move.kind == Move.PLAY:
        return rate_play(state, rules, weights, move, notes)
    if move.kind == Move.PICK:
        return rate_pick(state, rules, weights, state.queue[move.card])
    if move.kind == Move.DRAW:
        return weights.draw_unseen + weights.draw_unseen_late * (1 - time_left(state))
    if move.kind == Move.LOSE:
        return -worth(state, rules, weights, move.bird)
    if move.kind == Move.PASS:
        return 0.0
    rating = worth(state, rules, weights, state.hands[state.actor][move.card])
    if move.kind == Move.KEEP:
        rating += weights.pair * rules.pair_points * may_keep_mate(state, rules, move.card)
    return rating


@inlined
def whim(weights: Weights, notes: Notes, rating: float, best: float, stream: Stream) -> float:
    return rating + weights.whim * uniform(stream)


@inlined
def worth(state: State, rules: Rules, weights: Weights, bird: int) -> float:
    """What this bird adds to the actor's collection."""
    species = species_of(bird)
    flock = state.flocks[state.actor, species] & ~bit_of(bird)
    lead = count_bits(flock) + 1 - most_of_others(state, state.actor, species)
    hope = min(max(0.5 + 0.25 * lead, 0.0), 1.0)
    closeness = max(0, 3 - abs(2 * lead - 1) // 2) * (count_bits(flock) + 1) * 0.1
    return (
        weights.bird
        + rules.pair_points * pairing(state, weights, bird)
        + weights.majority * majority_points(bird) * hope
        + weights.contest * closeness
        + weights.swing * flock_points(rules, flock) * ((lead == 0) | (lead == 1))
    )


@inlined
def pairing(state: State, weights: Weights, bird: int) -> float:
    """The worth of each point of the pair that this bird belongs to, by where its mate is."""
    mate = mate_of(bird)
    is_own = state.flocks[state.actor, species_of(mate)] & bit_of(mate) != 0
    is_free = not is_collected(state, mate)
    return (
        weights.pair * is_own
        + weights.mate_free * is_free * time_left(state)
        + weights.mate_held * sum(held == mate for held in state.hands[state.actor])
        + weights.denial * ((not is_own) & (not is_free))
    )


@inlined
def is_collected(state: State, bird: int) -> bool:
    collected = 0
    for seat in range(MAX_PLAYERS):
        collected |= state.flocks[seat, species_of(bird)]
    return collected & bit_of(bird) != 0


@inlined
def time_left(state: State) -> float:
    return min(1.0, state.feeder_deck.size * (1 / 24))


@inlined
def cost_of_leaving(state: State, rules: Rules, weights: Weights, bird: int) -> float:
    """On a perch, for the next player."""
    following, species = seat_after(rules, state.actor), species_of(bird)
    flock = state.flocks[following, species]
    pairs = flock & bit_of(mate_of(bird)) != 0
    leads = count_bits(flock) + 1 >= most_of_others(state, following, species)
    points = weights.leave_points * majority_points(bird)
    return weights.leave * rules.pair_points * pairs + points * leads


@inlined
def rate_play(state: State, rules: Rules, weights: Weights, move: Move, notes: Notes) -> float:
    hand_worth, perch_worth = notes.hand_worth, notes.perch_worth
    hand, index = state.hands[state.actor], move.card
    perch = state.perches[move.perch]
    played = strength_of(hand[index])
    rating = -weights.spend * hand_worth[index] - weights.spend_strength * played
    difference = perch.ground_total + played - strength_of(perch.bird[0])
    if difference > 0:
        rating += perch_worth[move.perch] + prize(state, rules, weights, difference, 0)
        return rating + weights.capture + aftermath(state, rules, weights, perch, hand[index])
    best = 0.0
    for other in range(hand.size):
        allowed = (other != index) & (strength_of(hand[other]) <= played)
        best = max(best, hand_worth[other] * allowed)
    rating += weights.collect * best - weights.gap * difference
    return rating - notes.perch_left[move.perch] - weights.gift * (perch.ground.size > 0)


@inlined
def aftermath(state: State, rules: Rules, weights: Weights, perch: Perch, bird: int) -> float:
    """After a capture: a second one, or the gap that the next player finds."""
    total, moves_up = perch.ground_total + strength_of(bird), bird
    if perch.ground.size:
        rival = perch.ground[strongest_on_ground(perch)]
        moves_up = rival if strength_of(rival) >= strength_of(bird) else bird
    difference = total - 2 * strength_of(moves_up)
    if difference <= 0:
        return -weights.gap * difference - cost_of_leaving(state, rules, weights, moves_up)
    first = total - strength_of(perch.bird[0])
    slide = int(0 <= position_taken(rules, first) <= position_taken(rules, difference))
    second_prize = prize(state, rules, weights, difference, slide)
    return weights.chain * (worth(state, rules, weights, moves_up) + second_prize)


@inlined
def position_taken(rules: Rules, difference: int) -> int:
    """Below 0 if the feeder is left as it is."""
    return rules.position_reached[difference] if difference < rules.blind_draw else -1


@inlined
def prize(state: State, rules: Rules, weights: Weights, difference: int, slide: int) -> float:
    """`slide` is 1 if an earlier capture of the turn brings down the cards from a place higher."""
    if difference >= rules.blind_draw:
        return weights.blind * (state.feeder_deck.size > 0)
    position = rules.position_reached[difference]
    if position < 0:
        return 0.0
    # An empty zone reads as NOTHING.
    reached = state.feeder[position + slide]
    seed, pest = reached.seed.cards[0], reached.pest.cards[0]
    at_risk = min(rules.squirrel_steals, state.seeds[state.actor].size + (seed > 0))
    cost = weights.crow * (pest == CROW) + weights.squirrel * (pest == SQUIRREL) * at_risk / 2
    return weights.seed * seed - cost


@inlined
def rate_pick(state: State, rules: Rules, weights: Weights, bird: int) -> float:
    mates = sum(held == mate_of(bird) for held in state.hands[state.actor])
    mates += sum(state.perches[perch].bird[0] == mate_of(bird) for perch in range(rules.perches))
    extra = weights.draw_strength * strength_of(bird) + weights.draw_mate * mates
    late = weights.draw_late * (1 - time_left(state))
    return worth(state, rules, weights, bird) * (1 + late) + extra


def may_keep_mate(state: State, rules: Rules, index: int) -> float:
    """The share of a pair that this card earns together with another kept card."""
    hand, kept = state.hands[state.actor], state.kept[state.actor]
    mate = mate_of(hand[index])
    if mate in kept:
        return 1.0
    return 0.5 if kept.size + 2 <= rules.keep_at_end and mate in hand else 0.0
