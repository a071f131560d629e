"""Each player lays three cards for their points. The script and the hint look at hidden cards.

The rule `flaw` plants a fault, so that one compiled program serves for all of them."""

import simcore as sim

FLAWS = OUTCOME_FAILS_EARLY, OUTCOME_ALTERS, IN_CONCEDING, IN_HINT = range(1, 5)
CARDS = [{"name": f"Bird {points}", "points": points} for points in range(12)]


class Card(sim.Row):
    points = sim.column(int, "What it scores", 0, 20)


class Rules(sim.GameRules):
    cards = sim.table(Card, CARDS, "The deck", lengths=(12, 12))
    flaw = sim.rule(0, "The planted fault, if any", 0, len(FLAWS))


class State(sim.GameState):
    deck = sim.zone(Rules.cards, 12, seen_by="nobody")
    hands = sim.zone(Rules.cards, 4, seen_by="owner", seats=2)
    laid = sim.zone(Rules.cards, 12, seats=2)
    penalties = sim.array(int, 2)


class Move(sim.Moves):
    LAY = sim.move("lays {card}", card=Rules.cards)
    CONCEDE = sim.move("concedes the turn")


def reset(state, rules, chance):
    for card in range(len(rules.cards)):
        sim.put(state.deck, card)
    sim.shuffle(state.deck, chance.deck)
    for seat in range(2):
        sim.move_cards(state.deck, state.hands[seat], 3)


def legal(state, rules, options):
    for card in state.hands[state.actor]:
        Move.offer(options, Move.LAY, card=card)
    Move.offer(options, Move.CONCEDE)


def apply(state, rules, move, chance):
    if move.kind == Move.LAY:
        sim.move_card(state.hands[state.actor], state.laid[state.actor], move.card)
        sim.move_cards(state.deck, state.hands[state.actor], 1)
    else:
        state.penalties[state.actor] += 1 // (rules.flaw != IN_CONCEDING)
    state.actor = 1 - state.actor
    state.length += 1
    if state.length == 6:
        sim.finish(state)


def outcome(state, rules, result):
    assert rules.flaw != OUTCOME_FAILS_EARLY or state.length == 6
    for seat in range(2):
        points = sum(rules.cards[card].points for card in state.laid[seat])
        result.scores[seat] = points - state.penalties[seat]
        if rules.flaw == OUTCOME_ALTERS:
            sim.move_cards(state.hands[seat], state.deck, len(state.hands[seat]))


def rate(state, rules, weights, move):
    if move.kind == Move.CONCEDE:
        return -100
    return -abs(move.card - sum(state.hands[1 - state.actor]) // 3)


def hint(state, rules, weights, move, notes, hints):
    hints[0] = sum(card > move.card for card in state.hands[1 - state.actor])
    hints[99 if rules.flaw == IN_HINT else 1] = move.card - state.deck.cards[0]


GAME = sim.Game(
    "Snoop",
    players=(2, 2),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="turns",
    policies={"skilled": sim.Policy("Matches the other hand")},
    rate=rate,
    hint=hint,
)
