from analysis.runs.progress import Progress
from analysis.runs.runner import Runner
from analysis.runs.store import Store
from analysis.runs.workers import Threads
from simcore.engine.loading import load_game
from simcore.engine.match import Match, Player


def untrained(game, players, **parameters):
    source = load_game(str(game))
    player = Player("learned", parameters=parameters)
    return source, Match(source.game, players, others=player, build=source.build)


def trained(game, players, folder, **parameters):
    """A match with a learned player in every seat."""
    source, match = untrained(game, players, **parameters)
    return Runner(Store(folder / "games"), source, Threads(2), Progress()).job(match, 1).match
