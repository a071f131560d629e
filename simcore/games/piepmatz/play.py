"""Set-up and the turn."""

from simcore import (
    EVERYONE,
    TABLE,
    Options,
    Pile,
    Stream,
    below,
    copy_record,
    count_bits,
    finish,
    forget,
    inlined,
    lowest_bit,
    move_card,
    move_card_at,
    move_cards,
    put,
    put_copies,
    show,
    shuffle,
    take,
    take_in_order,
    tell,
    tell_to,
)
from simcore.kit.moves import withdraw

from .rules import MAX_SEED_VALUE, Rules
from .scoring import count_points, species_points
from .state import (
    CROW,
    LONGEST_CHAIN_COUNTED,
    NOTHING,
    SQUIRREL,
    Chance,
    Ending,
    Move,
    Perch,
    Phase,
    Prize,
    Route,
    State,
    bird_of,
    bit_of,
    species_of,
    strength_of,
)


def reset(state: State, rules: Rules, chance: Chance) -> None:
    set_up_feeder(state, rules, chance.feeder)
    for species in range(rules.species_in_play):
        for strength in range(1, rules.max_strength + 1):
            put(state.deck, bird_of(species, strength, 0))
            put(state.deck, bird_of(species, strength, 1))
    shuffle(state.deck, chance.birds)
    for perch in range(rules.perches):
        move_cards(state.deck, state.perches[perch].bird, 1)
    for seat in range(rules.players):
        move_cards(state.deck, state.hands[seat], rules.hand_size[seat])
    move_cards(state.deck, state.queue, rules.queue_size)


def set_up_feeder(state: State, rules: Rules, stream: Stream) -> None:
    """One shuffle serves, so that variants with other feeders still meet the same cards."""
    deck = state.feeder_deck
    for value in range(1, MAX_SEED_VALUE + 1):
        put_copies(deck, value, rules.seeds_in_play[value])
    shuffle(deck, stream)
    for position in range(rules.thresholds.size):
        move_cards(deck, state.feeder[position].seed, 1)
    for pest in range(rules.squirrels + rules.crows_in_play):
        put(deck, SQUIRREL if pest < rules.squirrels else CROW)
        top, other = deck.size - 1, below(stream, deck.size)
        deck.cards[top], deck.cards[other] = deck.cards[other], deck.cards[top]


def legal(state: State, rules: Rules, options: Options) -> None:
    hand = state.hands[state.actor]
    if state.phase == Phase.PLAY:
        for card in range(hand.size):
            for perch in range(rules.perches):
                Move.offer(options, Move.PLAY, card=card, perch=perch)
    elif state.phase == Phase.DRAW:
        for card in range(state.queue.size):
            Move.offer(options, Move.PICK, card=card)
        if state.deck:
            Move.offer(options, Move.DRAW)
    elif state.phase == Phase.COLLECT:
        for card in range(hand.size):
            Move.offer(options, Move.COLLECT, card=card)
            withdraw(options, strength_of(hand[card]) > state.played_strength)
        Move.offer(options, Move.PASS)
    elif state.phase == Phase.CROW:
        offer_birds_to_the_crow(state, rules, options)
    else:
        for card in range(hand.size):
            Move.offer(options, Move.KEEP, card=card)


def offer_birds_to_the_crow(state: State, rules: Rules, options: Options) -> None:
    flocks = state.flocks[state.actor]
    most = max(count_bits(flocks[species]) for species in range(rules.species_in_play))
    for species in range(rules.species_in_play):
        flock = flocks[species] if count_bits(flocks[species]) == most else 0
        while flock:
            Move.offer(options, Move.LOSE, bird=bird_of(species, 0, 0) + lowest_bit(flock))
            flock &= flock - 1


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    seat, hand = state.actor, state.hands[state.actor]
    if state.phase == Phase.KEEP:
        forget(hand)  # The others don't see which card is kept.
        move_card_at(hand, state.kept[seat], move.card)
        ask_to_keep(state, rules, seat)
        return
    if state.phase == Phase.DRAW:
        draw_bird(state, hand, move)
    elif state.phase == Phase.COLLECT:
        if move.kind == Move.COLLECT:
            collect(state, seat, hand, move.card, Route.HAND)
    else:
        if state.phase == Phase.PLAY:
            play_bird(state, hand, move)
        else:
            scare_bird(state, rules, move.bird)
            move_up(state.perches[state.active_perch])
        if capture_birds(state, rules, chance):
            state.phase = Phase.CROW
            return
        if state.chain == 0 and may_collect(hand, state.played_strength):
            state.phase = Phase.COLLECT
            return
    if hand.size < rules.hand_size[seat] and state.queue.size + state.deck.size > 0:
        state.phase = Phase.DRAW
    else:
        end_turn(state, rules)


def play_bird(state: State, hand: Pile, move: Move) -> None:
    perch = state.perches[move.perch]
    state.played_strength = strength_of(move_card_at(hand, perch.ground, move.card))
    perch.ground_total += state.played_strength
    state.active_perch = move.perch
    state.chain = 0


def capture_birds(state: State, rules: Rules, chance: Chance) -> bool:
    """Take birds while the ground beats the perch. True if a crow interrupts."""
    seat, perch = state.actor, state.perches[state.active_perch]
    while perch.ground_total > strength_of(perch.bird[0]):
        difference = perch.ground_total - strength_of(perch.bird[0])
        tell("{seat} wins the {bird} by a difference of {n}", seat, perch.bird[0], difference)
        state.counters.differences[difference - 1] += 1
        state.chain += 1
        if difference >= rules.blind_draw:
            pest = draw_blind(state)
        else:
            pest = take_from_feeder(state, rules, rules.position_reached[difference])
        collect(state, seat, perch.bird, 0, Route.PERCH)
        if pest == CROW:
            return True
        if pest == SQUIRREL:
            state.counters.squirrels_suffered[seat] += 1
            lost = steal_seeds(state.seeds[seat], seat, rules, chance.squirrels)
            state.counters.squirrel_cost[seat] += lost
        move_up(perch)
    state.counters.chains[min(state.chain, LONGEST_CHAIN_COUNTED)] += 1
    return False


def draw_blind(state: State) -> int:
    """Returns the pest that came, if one did."""
    deck, taken = state.feeder_deck, state.taken[state.actor]
    if not deck:
        tell("there is no feeder card to draw")
        run_out(state)
        state.counters.blind_draws[Prize.NOTHING] += 1
        return NOTHING
    card = move_card_at(deck, taken, deck.size - 1)
    hearer = TABLE if card >= CROW else state.actor
    tell_to(hearer, "{seat} draws blind and gets a {prize}", state.actor, card)
    if card >= CROW:
        show(taken, EVERYONE, taken.size - 1)
        state.counters.blind_draws[Prize.CROW if card == CROW else Prize.SQUIRREL] += 1
        return card
    state.counters.blind_draws[Prize.SEED] += 1
    put(state.seeds[state.actor], card)
    return NOTHING


def take_from_feeder(state: State, rules: Rules, position: int) -> int:
    """Returns the pest that came, if one did."""
    state.counters.positions[position + 1] += 1
    if position < 0:
        tell("that reaches no feeder position")
        return NOTHING
    seat, reached, pest = state.actor, state.feeder[position], NOTHING
    if reached.seed:
        seed = move_card_at(reached.seed, state.taken[seat], 0)
        tell("{seat} takes a {prize} from position {n}", seat, seed, position + 1)
        put(state.seeds[seat], seed)
    else:
        tell("{seat} takes no seed from position {n}", seat, position + 1)
    if reached.pest:
        pest = move_card_at(reached.pest, state.taken[seat], 0)
        tell("a {prize} comes with it", pest)
    slide_down(state, rules, position)
    return pest


@inlined
def slide_down(state: State, rules: Rules, emptied: int) -> None:
    """Lower positions are copied onto themselves, since a loop of one length is predictable."""
    for place in range(rules.thresholds.size):
        copy_record(state.feeder[place], state.feeder[place + (place >= emptied)])


@inlined
def collect(state: State, seat: int, source: Pile, place: int, route: int) -> None:
    bird = move_card_at(source, state.collection[seat], place)
    state.flocks[seat, species_of(bird)] |= bit_of(bird)
    state.counters.birds_collected[seat, route] += 1


def scare_bird(state: State, rules: Rules, bird: int) -> None:
    seat, species = state.actor, species_of(bird)
    before = species_points(state, rules, seat, species)
    move_card(state.collection[seat], state.scared, bird)
    state.flocks[seat, species] &= ~bit_of(bird)
    state.counters.crows_suffered[seat] += 1
    state.counters.crow_cost[seat] += before - species_points(state, rules, seat, species)


def steal_seeds(seeds: Pile, seat: int, rules: Rules, stream: Stream) -> int:
    """Returns the points lost."""
    lost = 0
    for _ in range(min(rules.squirrel_steals, seeds.size)):
        seed = take(seeds, below(stream, seeds.size))
        tell_to(seat, "the squirrel steals a {prize}", seed)
        lost += seed
    return lost


@inlined
def strongest_on_ground(perch: Perch) -> int:
    """The nearest, on a tie. Strength and place share a number, which spares a branch."""
    best = 0
    for place, bird in enumerate(perch.ground):
        best = max(best, strength_of(bird) << 8 | 255 - place)
    return 255 - (best & 255)


def move_up(perch: Perch) -> None:
    bird = take_in_order(perch.ground, strongest_on_ground(perch))
    put(perch.bird, bird)
    perch.ground_total -= strength_of(bird)
    tell("the {bird} moves up to the perch", bird)


def may_collect(hand: Pile, played_strength: int) -> bool:
    return sum(strength_of(bird) <= played_strength for bird in hand) > 0


def draw_bird(state: State, hand: Pile, move: Move) -> None:
    if move.kind == Move.DRAW:
        move_cards(state.deck, hand, 1)
        tell_to(state.actor, "it is the {bird}", hand[-1])
    else:
        # The queue is refilled first, so that the new bird takes the place of the one drawn.
        if state.deck:
            tell("the {bird} joins the queue", state.deck[-1])
            move_cards(state.deck, state.queue, 1)
        move_card_at(state.queue, hand, move.card)


def end_turn(state: State, rules: Rules) -> None:
    """Pass the turn on, through any players whose hands are empty."""
    refill_feeder(state, rules)
    while True:
        state.length += 1
        state.actor += 1
        if state.actor == rules.players:
            state.actor = 0
            if state.feeder_ran_out or not any(hand.size for hand in state.hands):
                ask_to_keep(state, rules, 0)
                return
        # A hand is only ever empty when no bird is left to draw, so such a turn changes nothing.
        if state.hands[state.actor]:
            state.phase = Phase.PLAY
            return
        tell("{seat} has no card, so turn {n} passes", state.actor, state.length + 1)


def refill_feeder(state: State, rules: Rules) -> None:
    deck, seeds = state.feeder_deck, sum(position.seed.size for position in state.feeder)
    while seeds < rules.thresholds.size:
        if not deck:
            run_out(state)
            return
        if deck[-1] >= CROW:
            place_pest(state, rules)
        else:
            tell("a {prize} goes to feeder position {n}", deck[-1], seeds + 1)
            move_cards(deck, state.feeder[seeds].seed, 1)
            seeds += 1


@inlined
def run_out(state: State) -> None:
    if not state.feeder_ran_out:
        tell("the feeder deck has run out, so this round is the last")
    state.feeder_ran_out = True


def place_pest(state: State, rules: Rules) -> None:
    deck = state.feeder_deck
    for position in range(rules.thresholds.size):
        if not state.feeder[position].pest:
            tell("a {prize} goes to feeder position {n}", deck[-1], position + 1)
            move_cards(deck, state.feeder[position].pest, 1)
            return
    tell("a {prize} finds no free position and leaves the game", deck[-1])
    move_cards(deck, state.spare_pests, 1)


def ask_to_keep(state: State, rules: Rules, first_seat: int) -> None:
    """Turn to the next player with a card to keep. When all have chosen, the game is over."""
    state.phase = Phase.KEEP
    for seat in range(first_seat, rules.players):
        if state.hands[seat].size and state.kept[seat].size < rules.keep_at_end:
            state.actor = seat
            return
    for seat in range(rules.players):
        while state.kept[seat]:
            collect(state, seat, state.kept[seat], 0, Route.KEPT)
    count_points(state, rules)
    finish(state, Ending.FEEDER_EMPTY if state.feeder_ran_out else Ending.BIRDS_EXHAUSTED)
