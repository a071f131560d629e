"""How many more games a question would take, simulated or real."""

from analysis.findings.results import Results
from analysis.measures import power
from analysis.measures.figures import FEWEST_DEALS, Figure
from analysis.measures.intervals import alpha_for_variants
from analysis.report import wording as w
from analysis.study import limits
from analysis.study.study import BASELINE
from simcore.engine.match import OTHERS


def too_few(results: Results) -> str:
    """What a study says in place of findings if it can support none, and otherwise nothing."""
    cells = results.manifest["cells"]
    smallest = min(cells, key=lambda cell: cell["deals"])
    if smallest["deals"] >= FEWEST_DEALS:
        return ""
    played = w.counted(smallest["games"], "game")
    if smallest["games"] > smallest["deals"]:
        played += f" on {w.counted(smallest['deals'], 'deal')}"
    needed = FEWEST_DEALS * max(cell["games"] // cell["deals"] for cell in cells)
    return (
        f"Too few games to say anything: {played} could show almost any result by luck. Set games"
        f" to at least {needed:,}, and better to 10,000 or more."
    )


def to_settle(results: Results, figure: Figure) -> str | None:
    """The value of `games` that gives an undecided change a verdict, four times in five."""
    deals = figure.deals_to_settle(
        results.tolerance(figure), alpha_for_variants(len(results.variants))
    )
    games = deals * results.games_per_deal(figure)
    return w.at_least(games) if games <= limits.GAMES else None


def to_see(results: Results, figure: Figure) -> float | None:
    """Real games with each set of rules, to see a change in a share four times in five."""
    if figure.measure == "seat_gap":
        before, after = (
            [
                s.estimate
                for s in results.select("win_share", (figure.players, figure.policy), variant=v)
            ]
            for v in (BASELINE, figure.variant)
        )
        return power.real_games_for_gap(before, after)
    counter = results.game["counters"].get(figure.measure, {})
    # How one game's players go together in such a count is not on record.
    if not results.is_share(figure.measure) or counter.get("per_seat"):
        return None
    is_others = (figure.measure, figure.group) == ("player_win_share", OTHERS)
    seats = figure.players - len(results.lineup) if is_others else 1
    return power.real_games_for_share(figure.reference, figure.estimate, seats)
