"""Which cards can be dealt on purpose. One that can't would measure as exactly average."""

from simcore.engine.faults import explain_exception
from simcore.engine.match import Match
from simcore.kit.game import DealtCards
from simcore.kit.views import cards_in_zones

_DEALS_LOOKED_AT = 30


def dealable_cards(match: Match) -> dict[int, str]:
    """By number, with their names. A game that forces its own cards answers for all of them."""
    game, cards = match.game, match.game.cards
    names = dict(enumerate(cards.names(match.rules) if cards else ()))
    if not isinstance(cards, DealtCards) or cards.hands.deck is None:
        return names
    work, rules = match.workspace(), match.rules.copy()
    in_play: set[int] = set()
    with explain_exception(game, "while dealing"):
        for deal in range(_DEALS_LOOKED_AT):
            match.engine.start_game(work, rules, deal, 0)
            if any(getattr(work.state, cards.hands.name)):
                in_play.update(cards_in_zones(work.state, rules, game.state)[cards.hands.deck])
    return {card: name for card, name in names.items() if card in in_play}
