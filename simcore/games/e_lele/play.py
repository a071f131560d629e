"""The deal, the turn and the end."""

from simcore import Stream, copy_record, draw, finish, seat_after, shuffle, tell, tell_to

from .actions import Verb, object_of, subject_of, verb_of
from .cards import FIRST_HABITAT, MAIN, MAX_MAIN_PILE, MAX_PLAYERS, MAX_SIDE_PILE, SIDE, Suit
from .colonies import (
    cure,
    home_types,
    lay_habitat,
    lay_pair,
    must_lay,
    nesting_types,
    owner_of,
    stand,
    threaten,
)
from .hands import add_card, first_held, remove_card
from .notes import note_denial, note_gain, note_interest, note_loss
from .options import can_ask, counters_held
from .rules import MAX_ROUNDS, Rules
from .scoring import count_the_end
from .state import LAST_ROUND_COUNTED, Chance, Ending, Phase, Stage, State

# All but two moves of a turn bring the player a card. Each card is played at most once, and may
# call for an answer; a spare round covers that and the closing rounds.
MAX_MOVES = (MAX_ROUNDS + 1) * MAX_PLAYERS * (MAX_MAIN_PILE + MAX_SIDE_PILE + 2)

_PLAY_GOES_ON = -1


def reset(state: State, rules: Rules, chance: Chance) -> None:
    """Stops before any pair is laid, so that a card can still be dealt on purpose."""
    copy_record(state.unplayed, rules.all_cards)
    for pile in range(2):
        copy_record(state.piles[pile], rules.unshuffled[pile])
        shuffle(state.piles[pile], chance.main if pile == MAIN else chance.side)
    for seat in range(rules.players):
        draw_cards(state, rules, seat, rules.deal[seat], rules.side_deal[seat] * rules.use_threats)


def draw_card(state: State, rules: Rules, seat: int, pile: int) -> int:
    """Returns the name of the card."""
    card = draw(state.piles[pile])
    add_card(state.hands[seat], rules, card)
    state.drawn[seat, pile] += 1
    state.counters.cards_drawn[rules.place_of[rules.name_of[card]]] += 1
    tell_to(seat, "{seat} draws {card}", seat, card)
    return rules.name_of[card]


def draw_cards(state: State, rules: Rules, seat: int, main: int, side: int) -> None:
    for index in range(main + side):
        draw_card(state, rules, seat, MAIN if index < main else SIDE)


def apply(state: State, rules: Rules, action: int, chance: Chance) -> None:
    verb, subject, object = verb_of(action), subject_of(action), object_of(action)
    if verb == Verb.ASK:
        again = ask(state, rules, subject, object, chance.memory)
        state.stage = Stage.ASKING if again else Stage.PLAYING
    elif verb == Verb.HALA:
        take_hala(state, rules, subject, object)
    elif verb == Verb.LAY_ON_SITE:
        lay_pair(state, rules, subject, object)
    elif verb == Verb.LAY_WITH_HABITAT:
        lay_pair(state, rules, subject, lay_habitat(state, rules, object))
    elif verb == Verb.STOP and state.stage == Stage.PLAYING:
        state.stage = Stage.TURN_OVER
    elif verb == Verb.STOP:
        state.closing_turns += 1
    elif verb != Verb.BEGIN:
        play_side_card(state, rules, verb, subject, object)
        return
    if state.stage < Stage.LAST_THREATS:
        carry_on(state, rules)
    if state.stage >= Stage.LAST_THREATS:
        close(state, rules)


def ask(state: State, rules: Rules, name: int, opponent: int, memory: Stream) -> bool:
    """Returns whether the player asks again."""
    seat, suit = state.active, rules.suit_of[name]
    state.counters.asks[seat, suit] += 1
    if name < FIRST_HABITAT:
        note_interest(state, rules, seat, name, memory)
        state.just_asked[opponent] |= 1 << name
    held = state.hands[opponent].named[name]
    if held:
        gained = held if name < FIRST_HABITAT else 1
        hand_over(state, rules, name, opponent, gained)
        state.counters.asks_granted[seat, suit] += 1
    else:
        gained = go_fly(state, rules, name, opponent)
        state.counters.lucky_draws[seat, suit] += gained
    if held == 0 or name < FIRST_HABITAT:
        note_denial(state, rules, opponent, name, memory)
    if gained:
        note_gain(state, rules, seat, name, gained, memory)
    return gained > 0


def hand_over(state: State, rules: Rules, name: int, giver: int, count: int) -> None:
    for _ in range(count):
        card = first_held(state.hands[giver], rules, name)
        remove_card(state.hands[giver], rules, card)
        add_card(state.hands[state.active], rules, card)
        note_loss(state, rules, giver, name)
        tell("{seat} hands over {card}", giver, card)


def go_fly(state: State, rules: Rules, name: int, opponent: int) -> int:
    """Returns 1 if a card of the name asked for is drawn."""
    tell("{seat} says “E lele!”", opponent)
    lucky = 0
    for pile in range(2):
        if state.piles[pile].size and draw_card(state, rules, state.active, pile) == name:
            lucky = 1
    if lucky:
        tell("{seat} shows the card asked for, and may ask again", state.active)
    return lucky


def take_hala(state: State, rules: Rules, main: int, side: int) -> None:
    draw_cards(state, rules, state.active, main, side)
    state.halas_spent[state.active] += 1
    state.stage = Stage.PLAYING
    state.counters.halas[state.active, side] += 1
    state.counters.hala_rounds[min(state.turns // rules.players, LAST_ROUND_COUNTED - 1)] += 1


def play_side_card(state: State, rules: Rules, verb: int, kind: int, target: int) -> None:
    """No settling follows: the active player goes on playing cards until they stop."""
    if verb == Verb.THREATEN:
        threaten(state, rules, kind, target)
        if counters_held(state, rules, target):
            state.phase, state.actor = Phase.COUNTER, owner_of(state, target)
            return
    elif verb == Verb.STAND:
        stand(state, rules, kind, target)
    elif verb != Verb.ENDURE:
        cure(state, rules, kind, target)
        if verb == Verb.CURE:
            state.counters.cures[kind] += 1
        if verb == Verb.COUNTER:
            state.counters.threats_countered[kind] += 1
    state.phase, state.actor = Phase.PLAY, state.active


def carry_on(state: State, rules: Rules) -> None:
    """Settle, and go on until the active player has a decision or the closing rounds begin."""
    while state.stage < Stage.LAST_THREATS:
        state.actor, hand = state.active, state.hands[state.active]
        if must_lay(state, rules, state.active):
            state.phase = Phase.LAY
            return
        if state.stage == Stage.OPENING:
            state.active = seat_after(rules, state.active)
            state.stage = Stage.OPENING if state.active else Stage.FIRST_ASK
        elif hand.kinds[Suit.BIRD] == 0 and state.piles[MAIN].size:
            draw_until_a_bird(state, rules)
        elif state.stage <= Stage.ASKING and can_ask(state, rules):
            state.phase = Phase.ASK
            return
        elif state.stage <= Stage.PLAYING and hand.sizes[SIDE]:
            state.stage, state.phase = Stage.PLAYING, Phase.PLAY
            return
        else:
            end_turn(state, rules)


def draw_until_a_bird(state: State, rules: Rules) -> None:
    tell("in turn {n}, {seat} has no bird", state.turns + 1, state.active)
    hand, drawn = state.hands[state.active], 0
    while state.piles[MAIN].size and (drawn < 2 or hand.kinds[Suit.BIRD] == 0):
        draw_card(state, rules, state.active, MAIN)
        drawn += 1


def end_turn(state: State, rules: Rules) -> None:
    state.turns += 1
    state.length += 1
    for seat in range(MAX_PLAYERS):
        state.just_asked[seat] = 0
    state.active = seat_after(rules, state.active)
    ending = reason_to_end(state, rules)
    if ending == _PLAY_GOES_ON:
        state.stage = Stage.FIRST_ASK
    else:
        state.stage, state.ending = Stage.LAST_THREATS, ending
        is_cut_short = ending in (Ending.ROUND_LIMIT, Ending.CAPPED)
        if is_cut_short and not rules.short_game_closes:
            state.closing_turns = 2 * rules.players
        tell("the turns are over")


def reason_to_end(state: State, rules: Rules) -> int:
    if state.piles[MAIN].size == 0:
        for seat in range(rules.players):
            if state.hands[seat].kinds[Suit.BIRD] == 0:
                return Ending.BIRDLESS
        if is_stranded(state, rules):
            return Ending.STRANDED
    if state.turns == rules.round_limit * rules.players:
        return Ending.ROUND_LIMIT
    if state.turns == rules.max_rounds * rules.players:
        return Ending.CAPPED
    return _PLAY_GOES_ON


def is_stranded(state: State, rules: Rules) -> bool:
    """With the main pile empty, the unplayed birds and habitats are all the hands together."""
    for seat in range(rules.players):
        pairable = state.hands[seat].kinds[Suit.BIRD] & state.unplayed.pairs
        homes = home_types(state, seat) | state.unplayed.kinds[Suit.HABITAT]
        if nesting_types(rules, pairable) & homes:
            return False
    return True


def close(state: State, rules: Rules) -> None:
    """Find the next player who holds a card for the round of threats or the round of cures."""
    while state.closing_turns < 2 * rules.players:
        curing = state.closing_turns >= rules.players
        state.stage = Stage.LAST_CURES if curing else Stage.LAST_THREATS
        state.active = (state.turns + state.closing_turns) % rules.players
        if state.hands[state.active].kinds[Suit.PROTECTION if curing else Suit.THREAT]:
            state.phase, state.actor = Phase.PLAY, state.active
            return
        state.closing_turns += 1
    count_the_end(state, rules)
    finish(state, state.ending)
