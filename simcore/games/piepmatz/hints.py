"""What the learned player is told about a move, beyond what the move changes on the table."""

from enum import IntEnum

from simcore import Array, count_bits, inlined, knows, lowest_bit, seat_after

from .play import strongest_on_ground
from .policies import Notes, Weights, is_collected, time_left
from .rules import MAX_PLAYERS, Rules
from .scoring import flock_points, pairs_in
from .state import (
    CROW,
    SQUIRREL,
    Move,
    Perch,
    State,
    bird_of,
    bit_of,
    majority_points,
    mate_of,
    species_of,
    strength_of,
)


class Hint(IntEnum):
    # Of the bird that is gained, or lost to the crow.
    GAIN = 0
    HARM = 1
    PAIRED = 2
    MATE_IN_HAND = 3
    MATE_FREE = 4
    WANTED = 5
    STRENGTH = 6
    # Of the card that is played.
    SPENT = 7
    SPENT_MATE = 8
    SPENT_WANTED = 9
    DIFFERENCE = 10
    SEEDS = 11
    PEST_COST = 12
    SECOND_BIRD = 13
    # Of the perch, as it is left.
    GAP = 14
    LEFT_FOR_NEXT = 15
    LEFT_FOR_LAST = 16
    LEFT_FOR_ME = 17
    NEXT_CAN_TAKE = 18
    GROUND = 19
    # Of the rest of the hand.
    STRONGEST = 20
    BEST_IN_HAND = 21
    KEEPS = 22
    # Of the game.
    TIME = 23
    LAST_TURN = 24
    LAST_GAIN = 25
    LAST_FOR_NEXT = 26


@inlined
def last_turn_chance(state: State, rules: Rules) -> float:
    """Roughly, that the feeder runs out before this round is over."""
    if state.feeder_ran_out:
        return 1.0
    turns = rules.players - state.actor
    return min(1.0, max(0.0, 0.5 + (0.8 * turns - state.feeder_deck.size - 0.5) / 3))


def keeps(state: State, rules: Rules, without: int, extra: int) -> float:
    """What the best two cards of the hand would bring at the end, with one gone and one more."""
    hand, best, second, pair = state.hands[state.actor], 0.0, 0.0, 0.0
    for place in range(hand.size + 1):
        bird = hand[place] if place < hand.size else extra
        if place != without and bird >= 0:
            gain = worth_to(state, rules, state.actor, bird)
            best, second = max(best, gain), max(second, min(best, gain))
            if mate_of(bird) in hand and (without < 0 or hand[without] != mate_of(bird)):
                pair = max(pair, 2 * gain + rules.pair_points)
    return max(best + second, pair)


@inlined
def hope_of(lead: int, doubt: float) -> float:
    """Roughly the chance to end with the majority. A tie counts."""
    edge = (lead + 0.5) / doubt
    return 0.5 + 0.5 * edge / (1 + abs(edge) * 0.75) * 0.75


@inlined
def rival_of(state: State, seat: int, species: int) -> int:
    best = 0
    for other in range(MAX_PLAYERS):
        birds = 0 if other == seat else count_bits(state.flocks[other, species]) + 1
        best = max(best, birds << 4 | other)
    return best & 15


def stakes(state: State, rules: Rules, seat: int, bird: int) -> tuple[float, float]:
    """The points that this bird can be expected to bring the seat, and to cost its chief rival."""
    species = species_of(bird)
    flock, rivals = state.flocks[seat, species] & ~bit_of(bird), rival_of(state, seat, species)
    theirs, left = state.flocks[rivals, species], time_left(state)
    lead, doubt = count_bits(flock) - count_bits(theirs), 0.1 + 0.8 * left
    points, hope = flock_points(rules, flock) + 3 * left, hope_of(lead + 1, doubt)
    gain = hope * majority_points(bird) + (hope - hope_of(lead, doubt)) * points
    harm = (hope_of(-lead, doubt) - hope_of(-lead - 1, doubt)) * flock_points(rules, theirs)
    return gain + rules.pair_points * (flock & bit_of(mate_of(bird)) != 0), harm


@inlined
def worth_to(state: State, rules: Rules, seat: int, bird: int) -> float:
    gain, harm = stakes(state, rules, seat, bird)
    return gain + harm / 2


@inlined
def mate_held_by_rival(state: State, bird: int) -> bool:
    mate = mate_of(bird)
    is_own = state.flocks[state.actor, species_of(mate)] & bit_of(mate) != 0
    return is_collected(state, mate) and not is_own


def describe_bird(state: State, rules: Rules, bird: int, hints: Array) -> None:
    seat, mate = state.actor, mate_of(bird)
    hints[Hint.GAIN], hints[Hint.HARM] = stakes(state, rules, seat, bird)
    hints[Hint.PAIRED] = state.flocks[seat, species_of(mate)] & bit_of(mate) != 0
    hints[Hint.MATE_IN_HAND] = mate in state.hands[seat]
    hints[Hint.MATE_FREE] = time_left(state) * (not is_collected(state, mate))
    hints[Hint.WANTED] = mate_held_by_rival(state, bird)


def crow_cost(state: State, rules: Rules) -> float:
    """It takes a bird from the largest flock, which may well cost the lead there."""
    flocks, largest = state.flocks[state.actor], 0
    for species in range(rules.species_in_play):
        if count_bits(flocks[species]) > count_bits(flocks[largest]):
            largest = species
    if not flocks[largest]:
        return 0.0
    unpaired = flocks[largest] & ~(pairs_in(flocks[largest]) * 3)
    bird = bird_of(largest, 0, 0) + lowest_bit(unpaired or flocks[largest])
    return worth_to(state, rules, state.actor, bird)


def describe_prize(state: State, rules: Rules, difference: int, hints: Array) -> None:
    """A blind draw is worth the mean of the deck as the player imagines it."""
    seed = crows = squirrels = 0.0
    if difference >= rules.blind_draw:
        for card in state.feeder_deck:
            share = 1 / state.feeder_deck.size
            seed += share * card * (card < CROW)
            crows += share * (card == CROW)
            squirrels += share * (card == SQUIRREL)
    elif rules.position_reached[difference] >= 0:
        reached = state.feeder[rules.position_reached[difference]]
        seed, pest = float(reached.seed.cards[0]), reached.pest.cards[0]
        crows, squirrels = 1.0 * (pest == CROW), 1.0 * (pest == SQUIRREL)
    hints[Hint.SEEDS] += seed
    if crows:
        hints[Hint.PEST_COST] += crows * crow_cost(state, rules)
    if squirrels:
        seeds = state.seeds[state.actor]
        points, count = sum(seeds) + seed, max(1, seeds.size + (seed > 0))
        hints[Hint.PEST_COST] += squirrels * points * min(1, rules.squirrel_steals / count)


def describe_perch(state: State, rules: Rules, perch: Perch, card: int, hints: Array) -> None:
    """As the next player finds it. After a chain that is only a guess."""
    bird, total = perch.bird[0], perch.ground_total + strength_of(card)
    if total > strength_of(bird):
        describe_prize(state, rules, total - strength_of(bird), hints)
        bird = card
        if perch.ground.size:
            strongest = perch.ground[strongest_on_ground(perch)]
            bird = strongest if strength_of(strongest) >= strength_of(card) else card
        total -= strength_of(bird)
        if total > strength_of(bird):
            describe_prize(state, rules, total - strength_of(bird), hints)
            hints[Hint.SECOND_BIRD] = worth_to(state, rules, state.actor, bird)
            bird, total = card if bird != card else perch.ground[strongest_on_ground(perch)], 0
    gap, following = strength_of(bird) - total, seat_after(rules, state.actor)
    hints[Hint.GAP], hints[Hint.GROUND] = gap, total
    hints[Hint.LEFT_FOR_NEXT] = worth_to(state, rules, following, bird)
    hints[Hint.LEFT_FOR_LAST] = worth_to(state, rules, seat_after(rules, following), bird)
    hints[Hint.LEFT_FOR_ME] = worth_to(state, rules, state.actor, bird)
    hand, cannot = state.hands[following], 1.0
    for place in range(hand.size):
        if knows(state.actor, hand, place):
            cannot *= strength_of(hand[place]) <= gap
        else:
            cannot *= min(1.0, max(0.0, gap / rules.max_strength))
    hints[Hint.NEXT_CAN_TAKE] = (1 - cannot) * hints[Hint.LEFT_FOR_NEXT]


def describe_play(state: State, rules: Rules, move: Move, notes: Notes, hints: Array) -> None:
    hand, perch = state.hands[state.actor], state.perches[move.perch]
    card = hand[move.card]
    difference = perch.ground_total + strength_of(card) - strength_of(perch.bird[0])
    gained, best = perch.bird[0] if difference > 0 else -1, 0.0
    for place in range(hand.size):
        if place != move.card:
            hints[Hint.STRONGEST] = max(hints[Hint.STRONGEST], strength_of(hand[place]))
            hints[Hint.BEST_IN_HAND] = max(hints[Hint.BEST_IN_HAND], notes.hand_worth[place])
            may_collect = difference <= 0 and strength_of(hand[place]) <= strength_of(card)
            if may_collect and notes.hand_worth[place] > best:
                gained, best = hand[place], notes.hand_worth[place]
    if gained >= 0:
        describe_bird(state, rules, gained, hints)
        hints[Hint.STRENGTH] = strength_of(gained) * (difference <= 0)
    hints[Hint.SPENT] = worth_to(state, rules, state.actor, card)
    hints[Hint.SPENT_MATE] = mate_of(card) in hand or mate_of(card) == gained
    hints[Hint.SPENT_WANTED] = mate_held_by_rival(state, card)
    hints[Hint.DIFFERENCE] = difference
    describe_perch(state, rules, perch, card, hints)
    if hints[Hint.LAST_TURN]:
        hints[Hint.KEEPS] = hints[Hint.LAST_TURN] * keeps(state, rules, move.card, -1)
        is_last_seat = state.actor == rules.players - 1
        hints[Hint.LAST_FOR_NEXT] = hints[Hint.LAST_TURN] * hints[Hint.NEXT_CAN_TAKE] * is_last_seat


def describe_pick(state: State, rules: Rules, bird: int, hints: Array) -> None:
    describe_bird(state, rules, bird, hints)
    hints[Hint.LEFT_FOR_NEXT] = worth_to(state, rules, seat_after(rules, state.actor), bird)
    if hints[Hint.LAST_TURN]:
        hints[Hint.KEEPS] = hints[Hint.LAST_TURN] * keeps(state, rules, -1, bird)
    for perch in range(rules.perches):
        if state.perches[perch].bird[0] == mate_of(bird):
            hints[Hint.SPENT_MATE] = 1


def hint(
    state: State, rules: Rules, weights: Weights, move: Move, notes: Notes, hints: Array
) -> None:
    hints[Hint.TIME] = 1.1 - time_left(state)
    hints[Hint.LAST_TURN] = last_turn_chance(state, rules)
    if move.kind == Move.PLAY:
        describe_play(state, rules, move, notes, hints)
    elif move.kind in (Move.PICK, Move.DRAW):
        if move.kind == Move.PICK:
            describe_pick(state, rules, state.queue[move.card], hints)
        elif hints[Hint.LAST_TURN]:
            hints[Hint.KEEPS] = hints[Hint.LAST_TURN] * keeps(state, rules, -1, -1)
        for bird in state.hands[state.actor]:
            hints[Hint.STRONGEST] = max(hints[Hint.STRONGEST], strength_of(bird))
            hints[Hint.STRENGTH] += strength_of(bird)
    elif move.kind == Move.LOSE:
        describe_bird(state, rules, move.bird, hints)
    elif move.kind != Move.PASS:
        describe_bird(state, rules, state.hands[state.actor][move.card], hints)
    hints[Hint.LAST_GAIN] = hints[Hint.LAST_TURN] * hints[Hint.GAIN]
