import numpy as np
import pytest

from simcore import Stream
from simcore.games.birdy_call import GAME
from simcore.games.birdy_call.rules import Kind
from simcore.games.birdy_call.state import BLUFF
from tests.games.birdy_call.table import PAIRROT, end_of, table
from tests.games.positions import Position

pytestmark = pytest.mark.xdist_group("birdy_call")

NO_EGGSTRAS = {"pairrots": 0, "hawkwards": 0, "peacocks": 0, "robbins": 0}


def worlds(position, viewer, count):
    stream = Stream()
    for _ in range(count):
        world = position.state.copy()
        GAME.resample(world, position.rules, viewer, stream)
        yield world


def test_a_noticed_bird_stays_with_its_caller():
    position = table([1], [2], [3], deck=[0, 0, 1, 2, 3], species=4, **NO_EGGSTRAS)
    position.rules.traits[2].hearing = 0
    position.apply(1)
    assert {world.hands[0].species for world in worlds(position, 1, 30)} == {1 << 1}
    assert len({world.hands[0].species for world in worlds(position, 2, 30)}) > 1


@pytest.mark.parametrize(("silences", "held"), [(0, 2 / 7), (1, 1 / 6), (20, 0)])
def test_unanswered_calls_make_the_mate_less_likely_to_be_held(silences, held):
    rules = {"species": 4, "traits": {"hearing": 0.5}} | NO_EGGSTRAS
    position = table([1], [2], [3], deck=[0, 0, 1, 2, 3], **rules)
    memory = position.state.memories[0]
    memory.silences[1], memory.deck_at_silence[1] = silences, 5
    in_hands = [(w.hands[1].species | w.hands[2].species) & 2 for w in worlds(position, 0, 1000)]
    assert np.count_nonzero(in_hands) / 1000 == pytest.approx(held, abs=0.045)


def test_a_bluffer_cannot_tell_whether_the_mate_is_about_to_answer():
    rules = NO_EGGSTRAS | {"pairrots": 1, "species": 2}
    position = table([1], [PAIRROT], [0], deck=[0, 1], **rules)
    position.apply(1)
    assert BLUFF in position.legal()
    assert {world.answerers.size for world in worlds(position, 1, 60)} == {0, 1}


def test_a_card_is_forced_by_its_place_among_the_kinds_in_play():
    for deal in range(6):
        position = Position(GAME, 4, deal=deal, pairrots=0, hawkwards=1)
        state, rules = position.state, position.rules
        card = GAME.cards.names(rules).index("hawkward")
        GAME.cards.force(state, rules, 2, card, position.chance.coins)
        assert [hand.eggstras[Kind.HAWKWARD] for hand in state.hands[:4]] == [0, 0, 1, 0]
        assert list(state.counters.cards_held[:4, card]) == [0, 0, 1, 0]
        assert list(state.counters.eggstras_dealt[:4, Kind.HAWKWARD]) == [0, 0, 1, 0]


def test_forcing_a_card_can_free_a_locked_deal():
    position = Position(GAME, 3, hand_size=1, species=60, **NO_EGGSTRAS | {"peacocks": 1})
    assert end_of(position) == "stalled"
    GAME.cards.force(position.state, position.rules, 0, 0, Stream())
    assert (end_of(position), position.state.counters.locked_up) == (None, 0)
