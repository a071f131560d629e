"""Checks on whole batches of compiled games."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from simcore.conformance.failure import failure
from simcore.engine.batch import Batch, play
from simcore.engine.faults import GameError, start_of
from simcore.engine.idling import find_idlers
from simcore.engine.loop import Seating
from simcore.engine.match import Match, Player, Probe
from simcore.engine.replay import Replay
from simcore.players.registry import policies_of


def check_ending(match: Match, games: int) -> None:
    batch, game = play(match, games), match.game
    if unfinished := np.flatnonzero(batch.ends == len(game.ends)).tolist():
        raise failure(
            match,
            unfinished[0],
            f"the game had not ended after {game.max_steps:,} moves. Does every path through apply"
            " lead on to finish(state)?",
            start_of(game.apply or game.reveal),
        )
    if games >= 100 and not batch.lengths.any():
        raise failure(match, None, "every game has length 0. Add to state.length as a turn ends.")
    _check_counters(match, batch)


def _check_counters(match: Match, batch: Batch) -> None:
    roles = np.array([match.game.counters[slot.name].role for slot in match.slots], dtype=str)
    totals = batch.totals.sum(axis=(0, 1))
    scores = batch.scores[[seats[0] for seats in match.contest.sides]]
    if "points" in roles and totals[roles == "points"].sum() != scores.sum():
        raise failure(match, None, "the counters whose role is points don't add up to the scores.")
    for slot, role, total in zip(match.slots, roles, totals, strict=True):
        most = len(batch.ends) * (match.players if slot.stride else 1)
        if role == "share" and not 0 <= total <= most:
            raise failure(match, None, f"the counter {slot.name} is a share, but not 0 or 1.")


def probed_matches(match: Match, games: int) -> list[tuple[Match, int]]:
    """The match under each deeper analysis and with each slow player, and the deals to play."""
    game, focus = match.game, replace(match.others, name="focus")
    # With no `standing`, the lead comes from `outcome`, which `fault_of_early_outcome` tries.
    tracks_lead = game.standing is not None
    varied = match.under_same_rules
    probed = [varied(probe=Probe(2, 0.2, fresh_chance=True, tracks_lead=tracks_lead))]
    for kind in game.action_kinds or ():
        banned = replace(focus, banned_kinds=[kind])
        probed.append(varied(lineup=[banned], seating=Seating.DRAWN))
    cards = len(game.cards.names(match.rules)) if game.cards else 0
    for card in np.unique(np.linspace(0, cards - 1, min(cards, 4), dtype=int)):
        forced = Probe(forced_card=int(card))
        probed.append(varied(lineup=[focus], seating=Seating.DRAWN, probe=forced))
    found = [(variation, max(1, games // 30)) for variation in probed]
    for policy, player_kind in policies_of(game).items():
        trial = player_kind.quick_trial(game, match.others.policy)
        if player_kind.looks_ahead and trial is not None:
            lineup = [Player(policy, "focus", trial)]
            found.append((varied(lineup=lineup, seating=Seating.DRAWN), 1))
    return found


def check_probes(match: Match, games: int) -> None:
    for variation, deals in probed_matches(match, games):
        play(variation, deals)


def fault_of_early_outcome(match: Match, games: int) -> str | None:
    """Why `outcome` can't tell who leads an unfinished game, where it is asked to."""
    if match.game.standing:
        return None
    advice = "Give the game a standing(state, rules, seat) that says how well a seat is doing."
    plain = play(match, games)
    try:
        tracked = play(replace(match, probe=Probe(tracks_lead=True)), games)
    except GameError as error:
        return f"outcome fails on an unfinished game, so tension can't run. {advice}\n{error}"
    for column in ("lengths", "ends", "winners", "scores"):
        if not np.array_equal(getattr(plain, column), getattr(tracked, column)):
            return f"outcome alters an unfinished game, so tension's figures are wrong. {advice}"
    return None


def check_idling(match: Match, games: int) -> None:
    if idlers := find_idlers(match, games):
        idler = idlers[0]
        replay = Replay(match, idler.number)
        action = next(itertools.islice(replay.steps(), idler.move, None))
        raise failure(
            match,
            idler.number,
            f"from move {idler.move + 1} (“{replay.in_words(action)}”), the script takes"
            f" {idler.turns} turns in a row that change nothing, though it has other moves. That"
            f" happens in {idler.games} of {idler.watched} games.",
            start_of(match.game.choose or match.game.rate),
        )


def check_repeatability(match: Match, games: int) -> None:
    whole = play(match, games)
    starts = sorted({0, min(1, games - 1), games // 3, games * 2 // 3})
    spans = list(zip(starts, [*starts[1:], games], strict=True))
    with ThreadPoolExecutor(3) as threads:
        chunks = list(threads.map(lambda at: play(match, at[1] - at[0], at[0]), spans[::-1]))
    for column in ("lengths", "ends", "winners", "scores"):
        joined = np.concatenate([getattr(chunk, column) for chunk in chunks[::-1]], axis=-1)
        if not np.array_equal(joined, getattr(whole, column)):
            raise failure(match, None, f"the {column} depend on earlier games.")
    if not np.array_equal(sum(chunk.totals for chunk in chunks), whole.totals):
        raise failure(match, None, "the counters depend on earlier games.")
