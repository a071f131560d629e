"""Set-up and the turn."""

from simcore import (
    Array,
    Pile,
    Stream,
    below,
    count_bits,
    draw,
    finish,
    inlined,
    lowest_bit,
    move_cards,
    put,
    put_copies,
    shuffle,
    take,
    take_in_order,
    tell,
)

from .rules import MAX_SEED_VALUE, Rules
from .scoring import count_points, species_points
from .state import (
    CROW,
    FROM_DECK,
    LONGEST_CHAIN_COUNTED,
    NOTHING,
    PASS,
    SQUIRREL,
    UNSEEN,
    Chance,
    Ending,
    Perch,
    Phase,
    Prize,
    Route,
    State,
    bird_of,
    bit_of,
    card_played,
    perch_played,
    play_action,
    species_of,
    strength_of,
)


def reset(state: State, rules: Rules, chance: Chance) -> None:
    set_up_feeder(state, rules, chance.feeder)
    dealt = 0
    for species in range(rules.species_in_play):
        for strength_and_sex in range(2 * rules.max_strength):
            state.deck.cards[dealt] = bird_of(species, 1, 0) + strength_and_sex
            dealt += 1
    state.deck.size = dealt
    shuffle(state.deck, chance.birds)
    for perch in range(rules.perches):
        state.perches[perch].bird = draw(state.deck)
        tell("{bird} sits on perch {n}", state.perches[perch].bird, perch + 1)
    for seat in range(rules.players):
        move_cards(state.deck, state.hands[seat], rules.hand_size)
        for index in range(rules.hand_size):
            tell("{seat} is dealt {bird}", seat, state.hands[seat].cards[index])
    move_cards(state.deck, state.queue, rules.queue_size)


def set_up_feeder(state: State, rules: Rules, stream: Stream) -> None:
    """One shuffle serves, so that variants with other feeders still meet the same cards."""
    deck = state.feeder_deck
    for value in range(1, MAX_SEED_VALUE + 1):
        put_copies(deck, value, rules.seeds_in_play[value])
    shuffle(deck, stream)
    for position in range(rules.thresholds.size):
        state.feeder_seeds[position] = draw(deck)
        tell("feeder position {n} holds {prize}", position + 1, state.feeder_seeds[position])
    for pest in range(rules.squirrels + rules.crows_in_play):
        put(deck, SQUIRREL if pest < rules.squirrels else CROW)
        top, other = deck.size - 1, below(stream, deck.size)
        deck.cards[top], deck.cards[other] = deck.cards[other], deck.cards[top]


@inlined
def offer_if(allowed: bool, action: int, actions: Array, count: int) -> int:
    """The new count. Writing the action either way spares a branch that is hard to predict."""
    actions[count] = action
    return count + allowed


def legal(state: State, rules: Rules, actions: Array) -> int:
    hand, count = state.hands[state.actor], 0
    if state.phase == Phase.PLAY:
        for index in range(hand.size):
            for perch in range(rules.perches):
                actions[count] = play_action(index, perch)
                count += 1
        return count
    if state.phase == Phase.DRAW:
        for index in range(state.queue.size):
            actions[index] = index
        actions[state.queue.size] = FROM_DECK
        return state.queue.size + (state.deck.size > 0)
    if state.phase == Phase.COLLECT:
        for index in range(hand.size):
            is_weak_enough = strength_of(hand.cards[index]) <= state.played_strength
            count = offer_if(is_weak_enough, index, actions, count)
        actions[count] = PASS
        return count + 1
    if state.phase == Phase.CROW:
        return birds_a_crow_may_scare(state, rules, actions)
    for index in range(hand.size):
        actions[index] = index
    return hand.size


def birds_a_crow_may_scare(state: State, rules: Rules, actions: Array) -> int:
    flocks, most, count = state.flocks[state.actor], 0, 0
    for species in range(rules.species_in_play):
        most = max(most, count_bits(flocks[species]))
    for species in range(rules.species_in_play):
        flock = flocks[species] if count_bits(flocks[species]) == most else 0
        while flock:
            actions[count] = bird_of(species, 0, 0) + lowest_bit(flock)
            count += 1
            flock &= flock - 1
    return count


def apply(state: State, rules: Rules, action: int, chance: Chance) -> None:
    phase, hand = state.phase, state.hands[state.actor]
    if phase == Phase.KEEP:
        put(state.kept[state.actor], take(hand, action))
        ask_to_keep(state, rules, state.actor)
        return
    if phase == Phase.DRAW:
        draw_bird(state, hand, action)
    elif phase == Phase.COLLECT:
        if action != PASS:
            collect(state, state.actor, take(hand, action), Route.HAND)
    else:
        if phase == Phase.PLAY:
            play_bird(state, take(hand, card_played(action)), perch_played(action))
        else:
            scare_bird(state, rules, action)
            move_up(state.perches[state.active_perch])
        if capture_birds(state, rules, chance):
            state.phase = Phase.CROW
            return
        if state.chain == 0 and may_collect(hand, state.played_strength):
            state.phase = Phase.COLLECT
            return
    if hand.size < rules.hand_size and state.queue.size + state.deck.size > 0:
        state.phase = Phase.DRAW
    else:
        end_turn(state, rules)


def play_bird(state: State, bird: int, perch: int) -> None:
    put(state.perches[perch].ground, bird)
    state.perches[perch].ground_total += strength_of(bird)
    state.active_perch = perch
    state.played_strength = strength_of(bird)
    state.chain = 0


def capture_birds(state: State, rules: Rules, chance: Chance) -> bool:
    """Take birds while the ground beats the perch. True if a crow interrupts."""
    perch = state.perches[state.active_perch]
    while perch.ground_total > strength_of(perch.bird):
        difference = perch.ground_total - strength_of(perch.bird)
        tell("{seat} wins {bird} by a difference of {n}", state.actor, perch.bird, difference)
        state.counters.differences[difference - 1] += 1
        state.chain += 1
        if difference >= rules.blind_draw:
            pest = draw_blind(state)
        else:
            pest = take_from_feeder(state, rules, rules.position_reached[difference])
        collect(state, state.actor, perch.bird, Route.PERCH)
        if pest == CROW:
            return True
        if pest == SQUIRREL:
            suffer_squirrel(state, rules, chance.squirrels)
        move_up(perch)
    state.counters.chains[min(state.chain, LONGEST_CHAIN_COUNTED)] += 1
    return False


def draw_blind(state: State) -> int:
    """Returns the bad card that came, if one did."""
    if state.feeder_deck.size == 0:
        tell("there is no feeder card to draw, so this round is the last")
        state.feeder_ran_out = True
        state.counters.blind_draws[Prize.NOTHING] += 1
        return NOTHING
    card = draw(state.feeder_deck)
    tell("{seat} draws blind and gets {prize}", state.actor, card)
    if card >= CROW:
        state.counters.blind_draws[Prize.CROW if card == CROW else Prize.SQUIRREL] += 1
        return card
    state.counters.blind_draws[Prize.SEED] += 1
    put(state.seeds[state.actor], card)
    put(state.seed_records[state.actor], card + UNSEEN)
    return NOTHING


def take_from_feeder(state: State, rules: Rules, position: int) -> int:
    """Returns the bad card that came, if one did."""
    state.counters.positions[position + 1] += 1
    if position < 0:
        return NOTHING
    seed, pest = state.feeder_seeds[position], state.feeder_pests[position]
    tell("{seat} takes {prize} from position {n}", state.actor, seed, position + 1)
    if pest:
        tell("{prize} comes with it", pest)
    if seed:
        put(state.seeds[state.actor], seed)
        put(state.seed_records[state.actor], seed)
    for place in range(rules.thresholds.size):
        above = place + (place >= position)
        state.feeder_seeds[place] = state.feeder_seeds[above]
        state.feeder_pests[place] = state.feeder_pests[above]
    return pest


@inlined
def collect(state: State, seat: int, bird: int, route: int) -> None:
    state.flocks[seat, species_of(bird)] |= bit_of(bird)
    state.counters.birds_collected[seat, route] += 1


def scare_bird(state: State, rules: Rules, bird: int) -> None:
    seat, species = state.actor, species_of(bird)
    before = species_points(state, rules, seat, species)
    state.flocks[seat, species] &= ~bit_of(bird)
    put(state.scared, bird)
    put(state.spent_pests, CROW)
    state.counters.crows_suffered[seat] += 1
    state.counters.crow_cost[seat] += before - species_points(state, rules, seat, species)


def suffer_squirrel(state: State, rules: Rules, stream: Stream) -> None:
    seat, stolen = state.actor, state.stolen[state.actor]
    stolen_before = stolen.size
    steal_seeds(state, rules, seat, stream)
    put(state.seed_records[seat], SQUIRREL)
    put(state.spent_pests, SQUIRREL)
    state.counters.squirrels_suffered[seat] += 1
    for index in range(stolen_before, stolen.size):
        tell("the squirrel steals {prize}", stolen.cards[index])
        state.counters.squirrel_cost[seat] += stolen.cards[index]


def steal_seeds(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    seeds = state.seeds[seat]
    for _ in range(min(rules.squirrel_steals, seeds.size)):
        put(state.stolen[seat], take(seeds, below(stream, seeds.size)))


@inlined
def strongest_on_ground(perch: Perch) -> int:
    """The nearest, on a tie."""
    best = 0
    for index in range(1, perch.ground.size):
        if strength_of(perch.ground.cards[index]) > strength_of(perch.ground.cards[best]):
            best = index
    return best


def move_up(perch: Perch) -> None:
    perch.bird = take_in_order(perch.ground, strongest_on_ground(perch))
    perch.ground_total -= strength_of(perch.bird)
    tell("{bird} moves up to the perch", perch.bird)


def may_collect(hand: Pile, played_strength: int) -> bool:
    weak_enough = False
    for index in range(hand.size):
        weak_enough |= strength_of(hand.cards[index]) <= played_strength
    return weak_enough


def draw_bird(state: State, hand: Pile, action: int) -> None:
    if action == FROM_DECK:
        put(hand, draw(state.deck))
        tell("it is {bird}", hand.cards[hand.size - 1])
    elif state.deck.size:
        put(hand, state.queue.cards[action])
        state.queue.cards[action] = draw(state.deck)
    else:
        put(hand, take(state.queue, action))


def end_turn(state: State, rules: Rules) -> None:
    """Pass the turn on, through any players whose hands are empty."""
    refill_feeder(state, rules)
    while True:
        state.length += 1
        state.actor += 1
        if state.actor == rules.players:
            state.actor = 0
            if state.feeder_ran_out or all_hands_empty(state, rules):
                ask_to_keep(state, rules, 0)
                return
        # A hand is only ever empty when no bird is left to draw, so such a turn changes nothing.
        if state.hands[state.actor].size:
            state.phase = Phase.PLAY
            return


def refill_feeder(state: State, rules: Rules) -> None:
    height = rules.thresholds.size
    while state.feeder_seeds[height - 1] == NOTHING:
        if state.feeder_deck.size == 0:
            tell("the feeder can't be refilled, so this round is the last")
            state.feeder_ran_out = True
            return
        card, position = draw(state.feeder_deck), 0
        column = state.feeder_pests if card >= CROW else state.feeder_seeds
        for lower in range(height):
            if (position == lower) & (column[lower] != NOTHING):
                position += 1
        if position < height:
            tell("{prize} goes to feeder position {n}", card, position + 1)
            column[position] = card
        else:
            tell("{prize} finds no free position and leaves the game", card)
            put(state.spent_pests, card)


def all_hands_empty(state: State, rules: Rules) -> bool:
    for seat in range(rules.players):
        if state.hands[seat].size:
            return False
    return True


def ask_to_keep(state: State, rules: Rules, first_seat: int) -> None:
    """Turn to the next player with a card to keep. When all have chosen, the game is over."""
    state.phase = Phase.KEEP
    for seat in range(first_seat, rules.players):
        if state.hands[seat].size and state.kept[seat].size < rules.keep_at_end:
            state.actor = seat
            return
    for seat in range(rules.players):
        while state.kept[seat].size:
            collect(state, seat, draw(state.kept[seat]), Route.KEPT)
    count_points(state, rules)
    finish(state, Ending.FEEDER_EMPTY if state.feeder_ran_out else Ending.BIRDS_EXHAUSTED)
