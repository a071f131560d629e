"""Calling a bird, and the three ways to answer."""

from simcore import below, clear, draw, exponential, inlined, tell, tell_to, uniform

from .pieces import count_win, egg_takers, give_up_eggs, lay_down, refill, spend, take_egg
from .rules import Kind, Rules
from .senses import notice_chance, order_by_reaction, would_answer
from .state import MOST_SILENCES_REMEMBERED, Chance, Phase, State, pause


def match_self(state: State, rules: Rules, species: int) -> None:
    seat = state.mover
    lay_down(state, rules, seat, species)
    take_egg(state, seat)
    state.counters.self_matches += 1
    state.counters.match_eggs[seat] += 1
    refill(state, rules, seat)


def call(state: State, rules: Rules, species: int, chance: Chance) -> None:
    """Line up those who would answer. The rest stay silent wherever they come in the order, so
    they need no reaction time, and nor does a lone answerer."""
    caller, answerers = state.mover, state.answerers
    state.called = species
    state.counters.calls += 1
    state.memories[caller].noticed[caller] |= 1 << species
    for other in range(rules.players - 1):
        seat = other + (other >= caller)
        roll = uniform(chance.attention)
        notices = roll < notice_chance(rules, seat, species)
        if notices:
            tell_to(seat, "{seat} notices", seat)
        state.memories[seat].noticed[caller] |= notices * (1 << species)
        # As `put`, without a branch that the processor could never predict.
        answers = would_answer(state, rules, seat, roll)
        answerers.cards[answerers.size] = seat * answers
        answerers.size += answers
    if answerers.size > 1:
        order_by_reaction(answerers, rules, chance.reactions)


def hear_next_answer(state: State, rules: Rules, chance: Chance) -> None:
    """Settle the call, or turn to a player who may bluff."""
    if state.answerers.size == 0:
        tell("nobody answers")
        remember_silence(state)
        pause(state, rules.listening_seconds)
        return
    seat = draw(state.answerers)
    if state.hands[seat].species >> state.called & 1:
        meet(state, rules, chance)
        match(state, rules, seat, chance)
    elif state.hands[seat].eggstras[Kind.PAIRROT]:
        state.phase = Phase.BLUFF
        state.actor = seat
    else:
        meet(state, rules, chance)
        tell("{seat} answers with the wrong bird", seat)
        state.counters.wrong_matches += 1


@inlined
def remember_silence(state: State) -> None:
    memory, species = state.memories[state.mover], state.called
    memory.silences[species] = min(memory.silences[species] + 1, MOST_SILENCES_REMEMBERED)
    memory.deck_at_silence[species] = state.deck.size


@inlined
def meet(state: State, rules: Rules, chance: Chance) -> None:
    """The first answer ends the call."""
    clear(state.answerers)
    state.clock += rules.meeting_seconds
    if rules.laughter_seconds > 0:
        pause(state, rules.laughter_seconds * exponential(chance.laughter))


def match(state: State, rules: Rules, answerer: int, chance: Chance) -> None:
    tell("{seat} answers with its mate", answerer)
    state.counters.matches += 1
    takers = egg_takers(state, rules, state.mover, answerer, chance.coins)
    for second in range(2):
        seat = answerer if second else state.mover
        lay_down(state, rules, seat, state.called)
        if takers >> seat & 1:
            take_egg(state, seat)
            state.counters.match_eggs[seat] += 1
    first = state.mover if below(chance.coins, 2) else answerer
    refill(state, rules, first)
    refill(state, rules, state.mover + answerer - first)


def bluff(state: State, rules: Rules, chance: Chance) -> None:
    bluffer = state.actor
    meet(state, rules, chance)
    spend(state, rules, bluffer, Kind.PAIRROT)
    fee = give_up_eggs(state, state.mover, Kind.PAIRROT, rules.pairrot_fee)
    tell("{seat} is tricked and pays {eggs}", state.mover, fee)
    state.eggs[bluffer] += fee
    count_win(state, bluffer, Kind.PAIRROT, fee)
    refill(state, rules, bluffer)
