"""The commands and their options. Each imports its work only when called, to keep --help quick."""

import contextlib
import gc
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from analysis.cli.streams import guard_output

MISSED, BAD_INPUT, INTERRUPTED = 1, 2, 130

app = typer.Typer(
    help="Monte Carlo balance studies for tabletop games. Start with: birdsim studio",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

StudyArgument = Annotated[Path, Argument(metavar="STUDY", help="The study's TOML file.")]
RunArgument = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]
GameArgument = Annotated[str, Argument(metavar="GAME", help="A built-in game, or a game's path.")]
Out = Annotated[
    Path | None,
    Option(metavar="DIR", help="The run folder. Default: under runs/, beside the study."),
]
Games = Annotated[
    int | None, Option(metavar="N", help="Games for each player count, policy and variant.")
]
Seed = Annotated[int | None, Option(metavar="N", help="The seed of all chance.")]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a rule or a key of the study. Repeatable."),
]
Workers = Annotated[int | None, Option(metavar="N", help="Threads. Default: every core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
NoReport = Annotated[
    bool, Option("--no-report", help="Write the summary, but no notebook or page.")
]


def _file_trouble(error: OSError) -> str:
    from analysis.runs.files import DRAFT, locked

    path = Path(error.filename) if isinstance(error.filename, str) else None
    if path and isinstance(error, PermissionError) and path.suffix not in ("", DRAFT):
        return str(locked(path))
    where = f"{path.parent}: " if path else ""
    advice = "Finished games are kept, and the same command carries on."
    return f"{where}{error.strerror or error}. {advice}"


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    """Turn what a user can mend into a message and an exit status."""
    try:
        # Not at the top, since it brings in NumPy, which --help needn't wait for.
        from simcore.common.errors import UserError

        try:
            yield
        except UserError as error:
            print(f"error: {error}", file=sys.stderr)
            raise typer.Exit(BAD_INPUT) from None
    except OSError as error:
        print(f"error: {_file_trouble(error)}", file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None
    except KeyboardInterrupt:
        print(
            "Interrupted. Finished games are kept, and the same command carries on.",
            file=sys.stderr,
            flush=True,
        )
        # A thread may be deep in compiled code or in the compiler, where a tidy exit would wait.
        os._exit(INTERRUPTED)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"birdsim {version('birdsim')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def run(
    study: StudyArgument,
    out: Out = None,
    games: Games = None,
    seed: Seed = None,
    set_: Set = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    no_report: NoReport = False,
    check: Annotated[
        bool, Option("--check", help="Exit with 1 if the baseline misses a target.")
    ] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="List the variants, and estimate time and disk.")
    ] = False,
) -> None:
    """Simulate a study, measure it and write its report."""
    began = time.thread_time()
    with _explained():
        from analysis.cli import studies

        request = studies.Request(study, out, games, seed, set_ or [], workers, scheduler)
        if dry_run:
            studies.dry_run(request, not no_report, began)
        elif not studies.run(request, not no_report, check):
            raise typer.Exit(MISSED)


@app.command()
def studio(
    study: Annotated[
        Path | None, Argument(metavar="[STUDY]", help="Default: choose one on the page.")
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="Default: any that is free.")
    ] = 0,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Print the address, but don't open it.")
    ] = False,
) -> None:
    """Open a page on which you change a rule and watch the answer move."""
    with _explained():
        from analysis.studio.web.serving import serve

        serve(study, port, not no_browser)
    # A thread may be deep in the compiler, where a tidy exit would wait.
    os._exit(0)


@app.command()
def report(
    folder: RunArgument,
    against: Annotated[
        str | None,
        Option(metavar="VARIANT", help="Write a further report, with this variant as the base."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="With --against. Default: a folder inside RUN.")
    ] = None,
) -> None:
    """Write a run's report again, with no new games."""
    if out is not None and against is None:
        raise typer.BadParameter("it goes with --against.", param_hint="--out")
    with _explained():
        from analysis.cli import studies

        if against is None:
            studies.report(folder)
        else:
            studies.report_against(folder, against, out)


@app.command()
def compare(
    base: Annotated[Path, Argument(metavar="BASE_RUN", help="The run folder to measure from.")],
    other: Annotated[Path, Argument(metavar="RUN", help="The run folder to hold against it.")],
    against: Annotated[
        str | None, Option(metavar="VARIANT", help="Of the first run. Default: its baseline.")
    ] = None,
    variant: Annotated[
        str | None,
        Option("--variant", metavar="VARIANT", help="Of the second run. Default: its baseline."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Default: a folder beside the second run.")
    ] = None,
    no_report: NoReport = False,
) -> None:
    """Say what changed between two runs, and what that does to play."""
    with _explained():
        from analysis.cli import studies

        studies.compare((base, other), (against, variant), out, not no_report)


@app.command()
def replay(
    folder: RunArgument,
    number: Annotated[int, Argument(metavar="GAME_NUMBER", help="From 0.")],
    variant: Annotated[str | None, Option(metavar="V", help="Default: baseline.")] = None,
    players: Annotated[int | None, Option(metavar="N", help="Default: the study's first.")] = None,
    policy: Annotated[str | None, Option(metavar="P", help="Default: the study's first.")] = None,
    game: Annotated[
        str | None, Option(metavar="PATH", help="Your own game's file, which is run.")
    ] = None,
    table: Annotated[
        bool, Option("--table", help="Show the table after every move, and not only each turn.")
    ] = False,
) -> None:
    """Tell one stored game, turn by turn."""
    with _explained():
        from analysis.cli.terminal import TerminalProgress, printable
        from analysis.commands import studies as commands

        with TerminalProgress() as progress:
            which = (number, variant, players, policy)
            lines = list(commands.replay(folder, *which, game, table, progress))
        print(printable("\n".join(lines)), flush=True)


@app.command()
def tune(
    study: StudyArgument,
    out: Out = None,
    games: Games = None,
    seed: Seed = None,
    set_: Set = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    no_report: NoReport = False,
) -> None:
    """Find rules that meet a study's targets, and write them to best.toml."""
    with _explained():
        from analysis.cli import studies

        studies.tune(
            studies.Request(study, out, games, seed, set_ or [], workers, scheduler), not no_report
        )


@app.command()
def calibrate(
    study: StudyArgument,
    out: Out = None,
    games: Games = None,
    seed: Seed = None,
    set_: Set = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    no_report: NoReport = False,
) -> None:
    """Fit the assumed numbers to a study's playtests, and write them to calibrated.toml."""
    with _explained():
        from analysis.cli import studies

        request = studies.Request(study, out, games, seed, set_ or [], workers, scheduler)
        studies.calibrate(request, not no_report)


@app.command()
def prune(folder: RunArgument) -> None:
    """Drop the games and learned players of variants that are no longer in the study."""
    with _explained():
        from analysis.commands import studies as commands

        dropped, size = commands.prune(folder)
        print(f"Unused sets of games or training dropped: {dropped} ({size / 1e6:.1f} MB).")


@app.command("games")
def list_games(game: Annotated[str | None, Argument(metavar="[GAME]")] = None) -> None:
    """List the built-in games, or all that can be changed in one."""
    with _explained():
        from analysis.cli import games

        print(games.listing() if game is None else games.reference(game), flush=True)


@app.command()
def new(
    game: GameArgument,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: GAME.toml.")] = None,
) -> None:
    """Write a commented starter study, with the game's card tables."""
    with _explained():
        from analysis.cli import games

        games.new(game, out)


@app.command("import")
def import_cards(
    game: GameArgument,
    file: Annotated[Path, Argument(metavar="FILE", help="The card list, as xlsx, ods or CSV.")],
    out: Annotated[Path, Option(metavar="CSV", help="The table to write.")],
) -> None:
    """Turn a community card list into a card table."""
    with _explained():
        from analysis.cli import games

        games.import_cards(game, file, out)


@app.command()
def verify(game: GameArgument) -> None:
    """Run the conformance checks on a game."""
    with _explained():
        from analysis.cli import games

        if not games.verify(game):
            raise typer.Exit(MISSED)


def main() -> None:
    # Importing and compiling make millions of objects that last, and collecting them is wasted.
    gc.set_threshold(200_000)
    guard_output()
    app(prog_name="birdsim")
