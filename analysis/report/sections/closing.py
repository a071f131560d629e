"""Real games, games to read, what to watch for next, and how to make the run again."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from functools import partial
from typing import Any

from analysis.findings.results import Results
from analysis.measures.figures import MATTERS, Figure
from analysis.report import caveats, games_needed
from analysis.report import wording as w
from analysis.report.blocks import Block, Chart, bullets, command, heading, note, paragraph
from analysis.report.charts import baseline as charts
from analysis.report.playtests import not_compared, sentence_for
from analysis.report.sections.opening import games_in
from analysis.study.study import BASELINE

_MOST_CHARTS = 8


def _command_line(*words: object) -> str:
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def playtests(results: Results) -> Iterator[Block]:
    if not results.manifest["playtests"]:
        return
    yield heading("Do your playtests fit?")
    cases = results.playtest_comparisons or []
    yield bullets([*(sentence_for(results, case) for case in cases), *not_compared(results)])
    for case in cases[:_MOST_CHARTS]:
        party: dict[str, Any] = {"players": case.players, "policy": case.policy}
        yield Chart(partial(charts.playtests, results, measure=case.measure, **party))
    if "playtest_comparisons" not in results.manifest:
        yield note(
            "An older birdsim read this log, and may have taken a row of totals for a game, or a"
            " blank score for an empty seat. Run the study again to read it afresh."
        )
    yield note(
        "A few games that fit can’t prove the model right. Games that don’t fit show that people"
        " play otherwise than these bots, or that a rule was read otherwise. Even a perfect model"
        " misses up to one comparison in twenty."
    )


def examples(results: Results) -> Iterator[Block]:
    yield heading("Games to read")
    yield note(
        "Check the simulation against the game you know. Run these in the folder of this report."
    )
    first = results.cell(results.parties[0])
    longest = max(results.manifest["cells"], key=lambda cell: cell["notable"]["longest"]["length"])
    yield from _example(results, "A typical game", first, "typical")
    if longest["notable"]["longest"]["length"] > first["notable"]["typical"]["length"]:
        yield from _example(results, "The longest game", longest, "longest")
    for figure in caveats.abnormal_ends(results):
        cell = results.cell((figure.players, figure.policy), figure.variant)
        yield from _example(
            results, f"A game that ends “{w.plain(figure.group)}”", cell, figure.key
        )


def _example(results: Results, title: str, cell: dict[str, Any], kind: str) -> Iterator[Block]:
    game, party = cell["notable"][kind], (cell["players"], cell["policy"])
    length = f"{round(game['length'], 1):g} {results.game['length_unit']}"
    yield paragraph(f"{title}: {length} ({cell['variant']}, {w.party_name(results, party)}).")
    options = [f"--variant={cell['variant']}"] * (cell["variant"] != BASELINE)
    options += [f"--players={party[0]}"] * (len(results.player_counts) > 1)
    options += [f"--policy={party[1]}"] * (len(results.policies) > 1)
    yield command(_command_line("birdsim", "replay", ".", game["game"], *options))


def _watch_effect(results: Results, figure: Figure) -> str:
    text = (
        f"Try “{figure.variant}” at {figure.players} players, and note {w.name_of(figure)}: the bots went"
        f" {w.from_to(results, figure)}."
    )
    games = games_needed.to_see(results, figure)
    if games and games > 20:
        text += (
            f" To see that by counting, four times in five, would take some {w.at_least(games)}"
            " real games each way, so ask the players how it felt."
        )
    return text


def next_playtest(results: Results) -> Iterator[Block]:
    yield heading("What to watch for in the next playtest")
    mattering = [figure for figure in results.headlines if figure.verdict == MATTERS]
    items = [_watch_effect(results, figure) for figure in mattering[:2]]
    for figure in caveats.abnormal_ends(results):
        if figure.estimate >= 0.001:
            items.append(
                f"See what people do when a game is about to end “{w.plain(figure.group)}”."
            )
    numbers = caveats.assumed(results)
    if traits := [key for key in numbers if key in results.game["traits"]]:
        items.append(
            f"Measure your players’ {w.listed(traits)}, and put what you find under [traits]."
        )
    if rules := [key for key in numbers if key in results.game["rules"]]:
        items.append(f"Check {w.listed(rules)} against your table, and correct them under [rules].")
    if not results.manifest["playtests"]:
        items.append(
            f"Note each game’s players, length in {results.game['length_unit']} and scores in a"
            ' spreadsheet. With playtests = "playtests.csv" in the study, this report draws them'
            " over the simulation."
        )
    items.append("Look for plans that the bots never try: bluffs, deals, ganging up on the leader.")
    yield bullets(items)


def provenance(results: Results) -> Iterator[Block]:
    manifest = results.manifest
    yield heading("How to make this again")
    if manifest["study_path"] and manifest["command"]:
        verb, *options = manifest["command"]
        yield paragraph("In the folder of this report:")
        yield command(
            _command_line("birdsim", verb, manifest["study_path"], "--out", ".", *options)
        )
    else:
        yield paragraph("This study was run from Python. manifest.json holds all of it.")
    versions = ", ".join(f"{name} {version}" for name, version in manifest["versions"].items())
    yield note(
        f"Seed {manifest['study']['seed']} · {w.counted(games_in(results), 'game')}"
        f" · {results.game['name']} source {manifest['source']['hash']} · {versions}"
    )
