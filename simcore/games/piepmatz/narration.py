"""The turns, the table and the scores in words, for replays."""

from collections.abc import Iterator

from simcore import TABLE, Pile, count_bits

from .rules import Rules
from .scoring import most_of_others, pairs_in, points_for_majority
from .state import BIRDS, PRIZES, Move, Phase, State, bird_of, species_name, species_of, strength_of


def describe_openly(state: State, rules: Rules, move: Move) -> str | None:
    return "keeps a card" if move.kind == Move.KEEP else None


def describe_turn(state: State, rules: Rules) -> tuple[str, int]:
    if state.phase == Phase.KEEP:
        return "The last cards", TABLE
    return f"Turn {state.length + 1:.0f}", state.actor


def describe_table(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, object]]:
    if seat == TABLE:
        yield from _common(state, rules)
        return
    seeds = list(state.seeds[seat])
    yield "hand", _birds(rules, state.hands[seat]) or "empty"
    yield "kept", _birds(rules, state.kept[seat])
    yield "collection", _collection(state.collection[seat])
    yield "seeds", " + ".join(map(str, seeds)) + (f" = {sum(seeds)}" if len(seeds) > 1 else "")


def _common(state: State, rules: Rules) -> Iterator[tuple[str, object]]:
    for number, perch in enumerate(state.perches[: rules.perches], 1):
        ground = f"{_birds(rules, perch.ground)} (total {perch.ground_total})"
        below = f"on the ground {ground}" if perch.ground else "nothing on the ground"
        yield f"perch {number}", f"{_birds(rules, perch.bird)}; {below}"
    positions = []
    for number, position in enumerate(state.feeder[: rules.thresholds.size], 1):
        prizes = [PRIZES.name(rules, prize) for prize in (*position.seed, *position.pest)]
        positions.append(f"({number}) {' and '.join(prizes) or 'empty'}")
    yield "feeder", ", ".join(positions)
    yield "queue", _birds(rules, state.queue) or "empty"
    yield "bird deck", state.deck.size
    yield "feeder deck", state.feeder_deck.size


def _birds(rules: Rules, pile: Pile) -> str:
    return ", ".join(BIRDS.name(rules, bird) for bird in pile)


def _collection(pile: Pile) -> str:
    """By species, with each bird's strength and sex: "sparrow 2m 2f 5f"."""
    flocks: dict[int, list[str]] = {}
    for bird in sorted(pile):
        flocks.setdefault(species_of(bird), []).append(f"{strength_of(bird)}{'mf'[bird & 1]}")
    return ", ".join(f"{species_name(kind)} {' '.join(birds)}" for kind, birds in flocks.items())


def score_parts(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, int]]:
    if rules.starting_points[seat]:
        yield "starting points", rules.starting_points[seat]
    yield "seeds", sum(state.seeds[seat])
    for species, flock in enumerate(state.flocks[seat, : rules.species_in_play]):
        for strength in range(1, rules.max_strength + 1):
            if pairs_in(flock) >> bird_of(0, strength, 0) & 1:
                yield f"the pair of {species_name(species)} {strength}", rules.pair_points
        birds, rival = count_bits(flock), most_of_others(state, seat, species)
        if birds and birds >= rival:
            majority = f"the {species_name(species)} majority, with {birds} to {rival}"
            yield majority, points_for_majority(state, rules, seat, species)
