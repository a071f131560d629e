import pytest

from simcore import RuleError
from simcore.engine.match import Match
from simcore.games.birdy_call import GAME
from simcore.games.birdy_call.senses import notice_chance
from simcore.games.birdy_call.state import (
    BLUFF,
    KEEP_QUIET,
    PLAY_HAWKWARD,
    PLAY_PEACOCK,
    ROB,
    WAIT,
)
from tests.games.birdy_call.table import (
    HAWKWARD,
    PAIRROT,
    PEACOCK,
    QUICK,
    ROBBIN,
    SLOW,
    WAVEN,
    eggs_of,
    end_of,
    set_trait,
    sizes_of,
    table,
)
from tests.games.positions import Position

pytestmark = pytest.mark.xdist_group("birdy_call")


@pytest.mark.parametrize(("players", "size"), [(3, 7), (4, 5), (5, 4), (6, 4)])
def test_the_deal(players, size):
    position = Position(GAME, players)
    assert sizes_of(position) == [size] * players
    assert (position.state.deck.size, position.state.supply) == (51 - players * size, 25)


def test_each_species_and_eggstra_is_one_option_and_only_eggs_can_be_robbed():
    hand = [1, 1, 2, HAWKWARD, HAWKWARD, PEACOCK, ROBBIN, PAIRROT]
    position = table(hand, [3], [], eggs=[1, 0, 1])
    assert position.legal() == [1, 2, PLAY_HAWKWARD, PLAY_PEACOCK, ROB + 2]


def test_only_a_hand_without_birds_may_wait():
    assert table([PEACOCK, PAIRROT], [1], [2]).legal() == [PLAY_PEACOCK, WAIT]


def test_a_pair_earns_one_egg_and_two_cards_in_no_time():
    position = table([1, 1], [2], [2], deck=[3, 4, 5])
    position.apply(1)
    assert eggs_of(position) == [1, 0, 0]
    assert (position.state.hands[0].species, position.state.length) == (1 << 4 | 1 << 5, 0)


def test_a_match_pays_both_and_both_draw():
    position = table([1], [2], [1], deck=[2, 3, 4])
    position.apply(1)
    assert (eggs_of(position), sizes_of(position)) == ([1, 0, 1], [1, 1, 1])
    assert (position.state.supply, position.state.length) == (23, 3)


def test_either_partner_may_get_the_last_card():
    seen = set()
    for deal in range(12):
        position = table([1], [2], [1], deck=[2], deal=deal)
        position.apply(1)
        seen.add(tuple(sizes_of(position)))
    assert seen == {(1, 1, 0), (0, 1, 1)}


@pytest.mark.parametrize(
    ("species", "sense", "matches"),
    [(WAVEN, "hearing", 1), (WAVEN, "watching", 0), (1, "hearing", 0), (1, "watching", 1)],
)
def test_wavens_are_seen_and_other_birds_heard(species, sense, matches):
    position = table([species], [species], [5], traits={sense: 0})
    position.apply(species)
    assert (position.state.counters.matches, position.state.length) == (matches, 3 * matches)
    assert position.state.memories[2].noticed[0] == matches << species


@pytest.mark.parametrize(("players", "heard"), [(3, 0.6), (4, 0.51), (6, 0.6 * 0.85**3)])
def test_din_dulls_ears_but_not_eyes(players, heard):
    rules = Position(GAME, players).rules
    assert [notice_chance(rules, 0, bird) for bird in (1, WAVEN)] == pytest.approx([heard, 0.35])


def test_a_quick_wrong_answer_blocks_the_mate_and_costs_only_time():
    position = table([1], [1], [2], traits={"confusion": 1})
    set_trait(position, "reaction", 1, SLOW, QUICK)
    position.apply(1)
    assert (eggs_of(position), sizes_of(position)) == ([0, 0, 0], [1, 1, 1])
    assert (position.state.counters.wrong_matches, position.state.length) == (1, 3)


def test_a_hand_without_birds_is_never_confused():
    position = table([1], [PEACOCK], [], traits={"confusion": 1})
    position.apply(1)
    assert position.state.length == 0


def facing_a_bluff(**changes):
    position = table([1], [1], [PAIRROT, 2], deck=[3], traits={"confusion": 1}, **changes)
    set_trait(position, "reaction", 1, SLOW, QUICK)
    position.apply(1)
    assert (position.state.actor, position.legal()) == (2, [BLUFF, KEEP_QUIET])
    return position


@pytest.mark.parametrize(("had", "paid"), [(0, 0), (1, 1), (3, 2)])
def test_a_tricked_caller_keeps_the_bird_and_pays_what_they_can(had, paid):
    position = facing_a_bluff(eggs=[had], pairrot_fee=2)
    position.apply(BLUFF)
    assert (eggs_of(position), position.state.length) == ([had - paid, 0, paid], 3)
    assert [hand.species for hand in position.state.hands[:3]] == [2, 2, 4 | 8]


def test_keeping_quiet_is_no_answer_and_lets_the_mate_through():
    position = facing_a_bluff()
    position.apply(KEEP_QUIET)
    assert (eggs_of(position), position.state.counters.wrong_matches) == ([1, 1, 0], 0)


def test_the_mates_holder_never_bluffs():
    position = table([1], [1, PAIRROT], [2])
    position.apply(1)
    assert eggs_of(position) == [1, 1, 0]


def test_everyone_too_slow_for_a_hawkward_pays_but_never_its_player():
    position = table([HAWKWARD], [], [1], [1], eggs=[5, 5, 1, 5])
    set_trait(position, "reaction", SLOW, SLOW, SLOW, QUICK)
    position.apply(PLAY_HAWKWARD)
    assert eggs_of(position) == [5, 3, 0, 5]
    assert (position.state.supply, position.state.length) == (28, 10)


def test_the_slowest_pays_when_all_are_in_time():
    position = table([HAWKWARD], [1], [1], eggs=[5, 5, 5])
    set_trait(position, "reaction", 1, 0.1, QUICK)
    position.apply(PLAY_HAWKWARD)
    assert eggs_of(position) == [5, 3, 5]
    assert 0 < position.state.length < 10


def test_missing_the_hawkward_doubles_the_time():
    lengths = []
    for watching in (1, 0):
        position = table([HAWKWARD], [1], [1], traits={"watching": watching, "reaction": 0.1})
        position.apply(PLAY_HAWKWARD)
        lengths.append(position.state.length)
    assert lengths[1] == 2 * lengths[0] > 0


def test_a_peacock_pays_the_quickest_opponent_even_without_cards():
    position = table([PEACOCK], [1], [], deck=[1])
    set_trait(position, "reaction", QUICK, SLOW, 0.1)
    position.apply(PLAY_PEACOCK)
    assert (eggs_of(position), sizes_of(position)) == ([1, 0, 1], [1, 1, 0])
    assert 0.01 < position.state.length < 1


@pytest.mark.parametrize(("watching", "eggs"), [(0, [1, 0, 1]), (1, [0, 0, 2])])
def test_a_robbin_is_spent_whether_or_not_the_victim_sees_it(watching, eggs):
    position = table([ROBBIN], [1, 1], [], eggs=[0, 0, 2])
    set_trait(position, "watching", 1 - watching, 1 - watching, watching)
    position.apply(ROB + 2)
    assert (eggs_of(position), sizes_of(position), position.state.length) == (eggs, [0, 2, 0], 0)


@pytest.mark.parametrize(("card", "action"), [(1, 1), (PEACOCK, PLAY_PEACOCK)])
@pytest.mark.parametrize(
    ("last_egg", "results"), [("both", {(1, 1, 0)}), ("random", {(1, 0, 0), (0, 1, 0)})]
)
def test_the_last_egg_ends_the_game_before_anyone_draws(card, action, last_egg, results):
    seen = set()
    for deal in range(8):
        position = table([card], [1], [2], deck=[3, 4], deal=deal, last_egg=last_egg)
        position.state.supply = 1
        set_trait(position, "reaction", 1, QUICK, SLOW)
        position.apply(action)
        assert (end_of(position), position.state.deck.size) == ("eggs_gone", 2)
        seen.add(tuple(eggs_of(position)))
    assert seen == results


@pytest.mark.parametrize(
    ("second", "third", "eggs", "end"),
    [
        ([1], [2], [], "stalled"),
        ([1], [1], [], None),
        ([1, 1], [2], [], None),
        ([HAWKWARD], [], [], None),
        ([PEACOCK], [], [], None),
        ([ROBBIN], [2], [0, 3, 0], "stalled"),
        ([ROBBIN], [], [0, 0, 1], None),
        ([PAIRROT, 1], [], [], "stalled"),
        ([PAIRROT], [2], [], None),
    ],
)
def test_the_game_stalls_when_no_card_can_leave(second, third, eggs, end):
    position = table([], second, third, eggs=eggs)
    position.apply(WAIT)
    assert end_of(position) == end


@pytest.mark.parametrize(("deck", "locked"), [([2, 2, 3, 4], 1), ([], 0)])
def test_a_lock_up_is_told_from_running_out_of_birds(deck, locked):
    position = table([1, 1], [], [], deck=deck)
    position.apply(1)
    counters = position.state.counters
    assert end_of(position) == "stalled"
    assert (counters.locked_up, counters.out_of_birds) == (locked, 1 - locked)


@pytest.mark.parametrize(("other", "end"), [([2, 2], "capped"), ([2], "stalled")])
def test_an_event_past_the_cap_is_finished_and_a_stall_comes_first(other, end):
    position = table([1], [1], other, max_seconds=2)
    position.apply(1)
    assert (end_of(position), eggs_of(position)) == (end, [1, 1, 0])


@pytest.mark.parametrize(
    ("second", "eggs", "winners", "decided"),
    [([1, 2], [], 0b001, 1), ([1], [], 0b011, 0), ([1, 2], [0, 1], 0b010, 0)],
)
def test_most_eggs_win_then_fewest_cards(second, eggs, winners, decided):
    position = table([1], second, [], eggs=eggs)
    position.apply(1)
    assert position.result().winners == winners
    assert position.state.counters.tie_break_decides == decided


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"species": 10, "wavens": 11}, "wavens: .* Allowed: 0 to 10"),
        ({"species": 4}, "hand_size: .* need 20 cards.* make 19.* up to 4"),
        ({"last_egg": "nobody"}, "last_egg: "),
    ],
)
def test_unplayable_rules_are_refused(changes, message):
    with pytest.raises(RuleError, match=message):
        Match(GAME, 4, changes).packed  # noqa: B018
