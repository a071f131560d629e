"""What the heading of a log's column says that it holds.

A heading counts only if all of its words are known, so "Setup time" is no length, and "Winning
margin" no score.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from simcore.common.spelling import folded


class Role(Enum):
    NONE = auto()
    GAME = auto()  # A play's number
    TITLE = auto()  # Which game was played, in a log of several
    DATE = auto()
    PLAYERS = auto()  # A count, or names
    PLAYER = auto()  # One player's name, seat or colour
    SEAT = auto()  # "Player 2", over names or scores
    SEAT_SCORE = auto()
    NAMED_SCORE = auto()  # "Ann's score"
    WINNING_SCORE = auto()
    LOSING_SCORE = auto()
    SCORE = auto()  # One score, or all of them in one cell
    LENGTH = auto()
    START = auto()
    END = auto()
    WINNER = auto()
    OUTCOME = auto()  # Won or lost, in a solo or co-operative game
    UNFINISHED = auto()
    FINISHED = auto()
    PART = auto()  # A round or a category, on a score pad
    VERSION = auto()
    NOTES = auto()


@dataclass(frozen=True)
class Meaning:
    """`is_ranked` says that `seat` is a finishing place. `name` is whose score it is."""

    role: Role = Role.NONE
    seat: int = 0
    unit: str = ""
    name: str = ""
    is_ranked: bool = False


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: meant for meant, words in groups.items() for word in words.split()}


SECONDS_IN = {"seconds": 1, "minutes": 60, "hours": 3600}
ROUNDS, TURNS, TURNS_EACH, CLOCK = "rounds", "turns", "turns each", "clock"
UNITS = _by_word(
    {
        "seconds": "s ss sec secs second seconds sek sekunden",
        "minutes": "m mm mn min mins minute minutes minuten minutos",
        "hours": "h hh hr hrs hour hours std stunden",
        TURNS: "turn turns züge",
        ROUNDS: "round rounds runden",
    }
)
STATISTICS = _set(
    "total totals sum average averages avg mean median min max minimum maximum count stdev std sd"
    " dev deviation wins win won rate best worst highest lowest high low range spread overall"
    " record"
)
_FILLER = _set(
    "the a an of in at was were is are did do does what which your you there this it for to"
    " please enter approx approximate approximately roughly about optional"
)
_NUMBER = _set("number no nr num n count id how many total anzahl")
_A_PLAY = _set("game play playtest test session match table log entry spiel partie")
_PLAYERS = _set("players people participants playercount numplayers nplayers")
_PLAYERS |= _set("playtesters testers spieler spielerzahl joueurs jugadores")
_A_SEAT = _set("player p pl seat spieler joueur jugador")
_SCORE = _set("score scores points pts vp vps punkte puntos total totals sum gesamt summe")
_FINAL = _set("final end victory game grand all s")
_WITH_A_SEAT = _A_SEAT | _SCORE | (_FINAL - {"game"}) | _set("place name username number")
_CLOCK = _set("time duration playtime gametime elapsed clock stopwatch timer dauer spieldauer zeit")
_CLOCK |= _set("spielzeit durée duración long")
_WITH_A_LENGTH = _set("length game play playing played session take taken took last actual real")
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_SEAT_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_PLAIN = {
    Role.TITLE: "title|game name|name game|game title|board game|boardgame|objectname|item name",
    Role.DATE: "date|day|when|timestamp|datum|date played|play date|game date|date time|played on"
    "|playtest date|date playtest|session date|fecha",
    Role.PLAYER: "player|name|player name|name player|player id|who|username|tester|playtester"
    "|player s name|player number|seat|colour|color|player color|player colour|faction|turn order"
    "|start position",
    Role.START: "start|started|start time|time started|begin|began|beginn|game start",
    Role.END: "end|ended|end time|time ended|finish|finish time|time finished|stop|ende|game end",
    Role.WINNER: "winner|winners|who won|won by|sieger|gewinner",
    Role.UNFINISHED: "incomplete|unfinished|abandoned|aborted|dnf|ignore|ignored|exclude|excluded",
    Role.FINISHED: "finished|complete|completed|finish game|game finished|game completed"
    "|game finish",
    Role.PART: "round|round number|round no|hand|turn|category|scoring|item|source|runde|kategorie",
    Role.VERSION: "version|rules version|ruleset|rules|variant|prototype|build|game version",
    Role.NOTES: "notes|note|comments|comment|remarks|feedback|observations|notizen",
}
_ROLE_OF = {phrase: role for role, phrases in _PLAIN.items() for phrase in phrases.split("|")}
_NO_NAMES = (
    _set(
        "winning winner winners loser losing lost won last top bottom margin gap diff difference"
        " delta lead rank place position order rating ratings fun enjoyment clarity complexity"
        " balance difficulty weight stars age year month week quantity qty copies cost value level"
        " setup teach teaching rules rule bonus bonuses penalty goal goals card cards deck hand"
        " coins gold money tokens food left remaining used per ties tie tied tiebreak new seed"
        " target limit size games plays played result location start starting length experience"
        " errors mistakes questions actions moves draws our team downtime replay overall luck"
        " strategy theme interaction pace temperature nowinstats engagement tension art"
        " artwork pacing flow depth fairness feel appeal replayability excitement frustration"
    )
    | (STATISTICS - {"max", "min"})
    | {word for word in UNITS if len(word) > 3}
    | _PLACES.keys()
    | _CLOCK
    | _PLAYERS
    | _A_PLAY
    | (_NUMBER - {"n"})
)


def words_of(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:200]).replace("#", " number ")
    return re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+", folded(spaced).replace("_", " "))


def could_be_a_name(text: str) -> bool:
    # "Lily (6)" and "Sam (new)" are people, but "Laughs (1-5)" is a scale.
    text = re.sub(r"(?<=\w)\s*\((\d\d?|[^\W\d]+)\)$", "", text)
    words = words_of(text)
    if re.fullmatch(r"(guest|opponent|opp|bot|kid|friend|tester) ?\d", text, re.IGNORECASE):
        return True
    is_short = 1 <= len(words) <= 3 and not re.search(r"[?%#\d]", text)
    return is_short and _NO_NAMES.isdisjoint(words)


def is_no_score(heading: str) -> bool:
    """Whether it is about something else, such as a rating or a place."""
    return not (_NO_NAMES - {"won"}).isdisjoint(words_of(heading))


def meaning_of(heading: str, own_unit: str) -> Meaning:
    """`own_unit` is what the game counts its length in."""
    words = [word for word in words_of(heading) if word not in _FILLER] or words_of(heading)
    known = set(words)
    if not words:
        return Meaning()
    if words == [own_unit]:
        return Meaning(Role.LENGTH, unit=own_unit)
    if role := _ROLE_OF.get(" ".join(words)):
        return Meaning(role)
    if _is_about_players(known):
        return Meaning(Role.PLAYERS)
    if known <= _A_PLAY | {"number", "no", "nr", "num", "id"}:
        return Meaning(Role.GAME)
    return _as_a_length(words, own_unit) or _as_a_seat(heading) or _as_a_score(heading) or Meaning()


def _is_about_players(words: set[str]) -> bool:
    counts = {"player", "count"}, {"number", "p"}, {"np"}, {"who", "played"}, {"player", "names"}
    rest = words - _PLAYERS - _NUMBER - {"played", "playing", "game", "names"}
    return words in (*counts, {"names"}) or (bool(words & _PLAYERS) and not rest)


def _as_a_length(words: list[str], own_unit: str) -> Meaning | None:
    is_each = "each" in words or {"per", "player"} <= set(words)
    known = set(words) - ({"each", "per", "player"} if is_each else set())
    units = [own_unit if word == own_unit else UNITS.get(word, "") for word in words]
    units = list(filter(None, units))
    if not known <= _CLOCK | _WITH_A_LENGTH | _NUMBER | UNITS.keys() | {own_unit}:
        return None
    # Alone, a letter is someone's initial, and "second" a place.
    if len(words) == 1 and (len(words[0]) < 3 or words == ["second"]):
        return None
    if is_each:
        return Meaning(Role.LENGTH, unit=TURNS_EACH) if units == [TURNS] else None
    if units:
        # "mm:ss" is in minutes, and "Turn time" is no length of a game.
        is_of_one = known & {"turn", "round"} and known & (_CLOCK | {"length"})
        is_mixed = len({unit in SECONDS_IN for unit in units}) > 1
        return None if is_of_one or is_mixed else Meaning(Role.LENGTH, unit=units[0])
    if known & _CLOCK:
        return Meaning(Role.LENGTH, unit=CLOCK)
    return Meaning(Role.LENGTH) if "length" in known else None


def _as_a_seat(heading: str) -> Meaning | None:
    words = [word for word in words_of(heading) if word not in _FILLER - {"a"}]
    for word in words:
        rest = set(words) - {word}
        place = _PLACES.get(word) or (int(word[:-2]) if re.fullmatch(r"\d\d?\D\D", word) else 0)
        seat = place or _SEAT_WORDS.get(word) or (int(word) if re.fullmatch(r"\d\d?", word) else 0)
        if re.fullmatch("[a-h]", word) and rest & _A_SEAT:
            seat = ord(word) - ord("a") + 1
        if not seat or not rest <= _WITH_A_SEAT:
            continue
        is_ranked = "place" in rest or bool(place and not rest & _A_SEAT)
        if rest & _SCORE:
            return Meaning(Role.SEAT_SCORE, seat, is_ranked=is_ranked)
        # "First player" is who began.
        if (rest or place) and not (word == "first" and rest & _A_SEAT):
            return Meaning(Role.SEAT, seat, is_ranked=is_ranked)
    return None


def _as_a_score(heading: str) -> Meaning | None:
    words = words_of(heading)
    if _SCORE.isdisjoint(words):
        return Meaning(Role.SCORE) if words in (["result"], ["results"]) else None
    rest = [word for word in words if word not in _SCORE | _FINAL]
    if rest != ["a"] and set(rest) <= _FILLER | {"player", "players", "each", "everyone"}:
        return Meaning(Role.SCORE)
    name = " ".join(rest)
    if name in ("winner", "winning", "winners"):
        return Meaning(Role.WINNING_SCORE, 1, is_ranked=True)
    if name in ("loser", "losing", "losers"):
        return Meaning(Role.LOSING_SCORE, 2, is_ranked=True)
    if name == "runner up":
        return Meaning(Role.SEAT_SCORE, 2, is_ranked=True)
    return Meaning(Role.NAMED_SCORE, name=name) if could_be_a_name(name) else None
