"""A first study of a game."""

from pathlib import Path

from analysis.questions.analyses import ANALYSES
from analysis.runs.files import relative_path
from analysis.study.declaration import usual_player_count
from analysis.study.starter import unused_name, write_starter
from simcore.engine.loading import LoadedGame, is_path
from simcore.kit.game import Game
from simcore.players.aims import contest_of


def start_study(
    source: LoadedGame, out: Path | None, folder: Path = Path(), sweeps: bool = True
) -> list[Path]:
    """In `folder`, unless `out` says where. Returns the study, and then its tables."""
    name = source.path.stem if source.path else source.game.name
    path = out or unused_name(folder / f"{name}.toml")
    if path.is_dir():
        path = unused_name(path / f"{source.game.name}.toml")
    reference = relative_path(source.path, path.parent) if source.path else source.game.name
    reference = f"./{reference}" if source.path and not is_path(reference) else reference
    return write_starter(source.game, reference, path, _usable_analyses(source.game), sweeps)


def _usable_analyses(game: Game) -> list[str]:
    contest = contest_of(game, usual_player_count(game))
    return [
        name
        for name, analysis in ANALYSES.items()
        if not analysis.objection(contest) and (not analysis.needs or getattr(game, analysis.needs))
    ]
