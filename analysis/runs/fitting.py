"""Whether what was stored of a learned player is safe to give to this game's compiled code.

That code follows a player's offsets and sizes unchecked, and a folder may come from anyone.
"""

import contextlib
import io
import json
import zipfile
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from simcore.engine.match import Match
from simcore.kit.records import Array, fields_of, pack
from simcore.kit.vectors import WIDTH
from simcore.learning.course import Course
from simcore.learning.encoding import Survey, encoding_of
from simcore.learning.finishing import Graduate
from simcore.learning.foundation import Foundation
from simcore.learning.student import ACTOR
from simcore.players.learned.candidates import MOST_CANDIDATES
from simcore.players.learned.features import TRAITS_OF_A_CARD, Detail, Form
from simcore.players.learned.network import FIXED_ROWS
from simcore.players.learned.thinking import Senses
from simcore.players.learned.trained import TRAININGS, WHIMS, Brain, Encoding
from simcore.players.script import SCRIPT

_MOST_BYTES = 1 << 28
# A shared key stands for its field's name, so two fields that have swapped places are noticed.
_LAYOUT = ("offset", "stop", "size", "cards", "card_size", "is_personal", "shared_key")


class MisfitError(Exception):
    """Its text completes "the player doesn't fit, since"."""


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise MisfitError(otherwise)


@contextlib.contextmanager
def _reading(content: bytes) -> Iterator[None]:
    """A malformed file can make its readers raise anything at all."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(part.file_size for part in archive.infolist())
        _require(size <= _MOST_BYTES, "it is too large")
        yield
    except MisfitError:
        raise
    except Exception:
        raise MisfitError("it can't be read") from None


class Fitting:
    """For the game of any one match, since the layout of a view owes nothing to the rules."""

    def __init__(self, match: Match) -> None:
        self._game, self._layout = match.game, encoding_of(replace(match), Survey())

    def check_player(self, content: bytes) -> None:
        with _reading(content):
            about = json.loads(np.load(io.BytesIO(content))["about"].tobytes())
            _require(about["networks"] == TRAININGS, "it has another number of trainings")
            self._check(Brain.from_bytes(content))

    def foundation(self, content: bytes, course: Course) -> Foundation:
        with _reading(content):
            found = Foundation.from_bytes(content)
            weights, squares = found.student.weights, found.student.squares
            rows = FIXED_ROWS + found.survey.rows
            _require(
                (weights.shape, squares.shape) == ((2, rows * WIDTH), (2, rows))
                and squares.dtype == np.float64
                and found.earlier.shape[1:] == ()
                and found.earlier.dtype == weights.dtype
                and len(found.earlier) % (rows * WIDTH) == 0,
                "its networks are misshapen",
            )
            self._check(found.brain(found.encoding(course, found.survey), weights[ACTOR], 0.0))
        return found

    def graduate(self, content: bytes, found: Foundation) -> Graduate:
        with _reading(content):
            graduate = Graduate.from_bytes(content)
            shape = found.student.weights[ACTOR].shape
            _require(graduate.network.shape == shape, "its network is misshapen")
        return graduate

    def _check(self, brain: Brain) -> None:
        self._check_entries(brain.encoding)
        _check_settings(brain.encoding)
        sizes = {len(network) for network in brain.networks if network is not None}
        _require(len(sizes) < 2 and all(map(_is_a_network_size, sizes)), "a network is misshapen")
        temperatures = np.array(brain.temperatures, float)
        _require(
            temperatures.shape == WHIMS.shape and np.isfinite(temperatures).all(),
            "its whims are not numbers",
        )
        has_gaps = brain.benched or any(network is None for network in brain.networks)
        _require(brain.fallback or not has_gaps, "a network is missing")
        for script in filter(None, (brain.teacher, brain.fallback)):
            _require(script.policy in self._game.policies, "the game lacks its script")
            SCRIPT.values(self._game, script.policy, script.parameters)

    def _check_entries(self, encoding: Encoding) -> None:
        entries, own, live = encoding.entries, self._layout, encoding.live
        _require(
            all(np.array_equal(entries[name], own.entries[name]) for name in _LAYOUT)
            and encoding.owners.dtype == own.owners.dtype
            and np.array_equal(encoding.owners, own.owners),
            "it was trained on a state with other fields",
        )
        plain = entries[entries["card_size"] == 0]
        _require(
            np.all((plain["form"] != Form.PILE) & (plain["detail"] == Detail.SIZE))
            and np.isin(entries["size"][entries["form"] == Form.FRACTION], (4, 8)).all(),
            "it takes a field for another kind",
        )
        _require(
            live.dtype == np.int32 and live.ndim == 1 and _within(live, 0, len(entries) - 1),
            "it reads a field that isn't there",
        )
        _check_decks(entries["first_trait"], entries["deck_size"], encoding.traits)


def _check_settings(encoding: Encoding) -> None:
    allowed = fields_of(Senses).keys() - {"tables"}
    _require(encoding.settings.keys() <= allowed, "it has unknown settings")
    senses = pack(encoding.senses())
    _require(
        _within(senses["shortlist"], 1, MOST_CANDIDATES) and 0 < senses["usual_gap"] < np.inf,
        "a setting is out of range",
    )
    _check_decks(senses["first_traits"], senses["deck_sizes"], encoding.traits)


def _check_decks(firsts: Array, sizes: Array, traits: Array) -> None:
    room = len(traits)
    _require(
        traits.ndim == 1
        and _within(firsts, 0, room)
        and _within(sizes, 0, room)
        and _within(firsts + sizes * TRAITS_OF_A_CARD, 0, room),
        "it reads a card that isn't there",
    )


def _within(numbers: Array, least: int, most: int) -> bool:
    return bool(np.all((numbers >= least) & (numbers <= most)))


def _is_a_network_size(size: int) -> bool:
    rows = size // WIDTH - FIXED_ROWS
    return size % WIDTH == 0 and rows > 0 and rows.bit_count() == 1
