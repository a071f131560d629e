"""A made-up game whose words blurt out every secret, as a replay's may."""

import simcore as sim

CARDS = sim.Deck("card", ["Mole", "Agent", "Clerk", "Envoy", "Guard", "Cook", "Page", "Monk"])


class Rules(sim.GameRules):
    pass


class State(sim.GameState):
    deck = sim.zone(CARDS, 16, seen_by="nobody")
    hands = sim.zone(CARDS, 1, seen_by="owner", seats=2)
    buried = sim.zone(CARDS, 16, seen_by="owner", seats=2)
    codes = sim.number(seen_by="owner", seats=2, between=(0, 3))


class Move(sim.Moves):
    BURY = sim.move("buries {card}", card=CARDS)
    SET = sim.move("sets the code to {code}", code=range(4))
    SHOUT = sim.move("shouts {code}", code=range(4))


def draw(state, seat):
    sim.move_cards(state.deck, state.hands[seat], 1)
    sim.tell("{seat} draws {card}", seat, state.hands[seat][0])
    if state.hands[seat][0] == 0:
        sim.tell("{seat} is the mole", seat)


def reset(state, rules, chance):
    for card in range(8):
        sim.put_copies(state.deck, card, 2)
    sim.shuffle(state.deck, chance.deck)
    for seat in range(2):
        draw(state, seat)


def legal(state, rules, options):
    if state.length % 6 < 2:
        Move.offer(options, Move.BURY, card=state.hands[state.actor][0])
        return
    for code in range(4):
        Move.offer(options, Move.SET if state.length % 6 < 4 else Move.SHOUT, code=code)


def apply(state, rules, move, chance):
    seat = state.actor
    if move.kind == Move.BURY:
        sim.move_cards(state.hands[seat], state.buried[seat], 1)
        draw(state, seat)
    elif move.kind == Move.SET:
        state.codes[seat] = move.code
    else:
        sim.tell_to(sim.TABLE, "the bell rings {n}", move.code)
    state.actor = 1 - seat
    if state.length == 17:
        sim.finish(state)


def outcome(state, rules, result):
    for seat in range(2):
        result.scores[seat] = state.codes[seat]


GAME = sim.Game(
    "Spies",
    players=(2, 2),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
)
