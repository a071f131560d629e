"""What the variants change: a line for one swept number, a heat map for two, else a ranking."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.findings.results import Results
from analysis.measures.figures import MATTERS, Figure
from analysis.measures.measure import ByAnalysis, RealGames
from analysis.report import digits
from analysis.report import wording as w
from analysis.report.charts import style
from analysis.report.charts.style import BAND, INK, Axes
from analysis.study.errors import StudyError
from analysis.study.toml_file import shown
from simcore.common.spelling import unknown

MOST_RANKED = 16
_MOST_TICKS = 12
_MOST_NUMBERED_CELLS = 64
_LETTERS_ACROSS = 42


@dataclass(frozen=True)
class _Scale:
    """Differences in their own unit, or in % of the baseline if only then one band fits all."""

    results: Results
    figures: list[Figure]

    @property
    def relative(self) -> bool:
        tolerances = [self.results.tolerance(figure) for figure in self.figures]
        return not np.allclose(tolerances, tolerances[0]) and all(
            figure.reference for figure in self.figures
        )

    def factors(self, figures: list[Figure]) -> Any:
        if self.relative:
            return np.array([100 / abs(figure.reference) for figure in figures])
        return np.full(len(figures), w.scale_of(self.results, figures[0].measure))

    def numbers(self, figures: list[Figure]) -> Any:
        return (
            np.array([(each.diff, each.diff_low, each.diff_high) for each in figures])
            * self.factors(figures)[:, None]
        )

    @property
    def tolerance(self) -> float:
        return float(
            min(
                self.factors(self.figures) * [self.results.tolerance(each) for each in self.figures]
            )
        )

    @property
    def unit(self) -> str:
        """In brackets after a space, if there is one."""
        unit = "%" if self.relative else w.change_unit(self.results, self.figures[0].measure)
        return f" ({unit})" if unit else ""

    @property
    def label(self) -> str:
        return f"Change from the baseline{self.unit}"


def swept(results: Results) -> dict[str, dict[str, Any]]:
    return {v["name"]: v["changes"] for v in results.manifest["variants"] if v["swept"]}


def axes_of(results: Results) -> dict[str, list[Any]]:
    return {key: values for key, values in results.manifest["sweep"].items() if len(values) > 1}


def kind_for(results: Results) -> str:
    axes = list(axes_of(results).values())
    if len(axes) == 1 and all(type(value) in (int, float) for value in axes[0]):
        return "line"
    return "heat" if len(axes) == 2 else "ranked"


def effects(
    results: Results,
    ax: Axes = None,
    *,
    measure: str = "length",
    players: int | None = None,
    policy: str | None = None,
    ranked: bool = False,
) -> Axes:
    """Each variant's effect on one measure.

    Args:
        measure: As a target names it, such as `length` or `end.stalled`.
        players: The player count. By default, all of them.
        ranked: Rank the variants, named ones included, in place of drawing the sweep.
    """
    name, _, group = measure.partition(".")
    first_count, policy = results.party(players, policy)
    kind = "ranked" if ranked else kind_for(results)
    place: dict[str, Any] = {"versus": "", "policy": policy}
    if players is not None or kind == "heat":
        place["players"] = first_count
    figures = [f for f in results.select(name, group=group, **place) if _is_change(results, f)]
    if not figures:
        every = (f for each in results.measures for f in results.select(each.name, **place))
        compared = [figure.key for figure in every if _is_change(results, figure)]
        raise StudyError(unknown("compared measure", measure, compared))
    if kind != "ranked":
        in_sweep = swept(results)
        figures = [figure for figure in figures if figure.variant in in_sweep]
    counts = list(dict.fromkeys(figure.players for figure in figures))
    where = [w.counted(counts[0], "player")] if len(counts) == 1 else []
    if len(results.policies) > 1:
        where.append(policy)
    title = w.capitalised(w.without_article(w.name_of(results, figures[0])))
    if where:
        title += f": {', '.join(where)}"
    top = max(figures, key=lambda figure: abs(figure.diff))
    change, count = w.change(results, top), w.at_counts([top.players])
    alt = f"The largest change measured is {change}, for {top.variant} {count}."
    draw = {"line": _line, "heat": _heat, "ranked": _ranked}[kind]
    return draw(_Scale(results, figures), ax, title, alt)


def _is_change(results: Results, figure: Figure) -> bool:
    return bool(figure.verdict) and not isinstance(
        results.measures[figure.measure].method, RealGames | ByAnalysis
    )


def _by_count(scale: _Scale) -> list[tuple[int, str, list[Figure]]]:
    series = [
        (
            index,
            w.counted(count, "player"),
            [figure for figure in scale.figures if figure.players == count],
        )
        for index, count in enumerate(scale.results.player_counts)
    ]
    return [entry for entry in series if entry[2]]


def _line(scale: _Scale, ax: Axes, title: str, alt: str) -> Axes:
    ax, changes = style.styled(ax), swept(scale.results)
    ((key, values),) = axes_of(scale.results).items()
    entries = []
    for index, name, figures in _by_count(scale):
        figures.sort(key=lambda figure: changes[figure.variant][key])
        x, (y, low, high) = (
            [changes[figure.variant][key] for figure in figures],
            scale.numbers(figures).T,
        )
        look = style.series_style(index)
        if len(x) > 2 * _MOST_TICKS:
            ax.fill_between(x, low, high, color=look["color"], alpha=0.25, linewidth=0)
            entries.append((ax.plot(x, y, markevery=0.15, **look)[0], name))
        else:
            entries.append((ax.errorbar(x, y, style.whiskers(y, low, high), **look), name))
    band = ax.axhspan(-scale.tolerance, scale.tolerance, color=BAND, zorder=0)
    ax.axhline(0, color=INK, linewidth=0.7, zorder=1)
    if len(values) <= _MOST_TICKS:
        ax.set_xticks(values, [shown(value) for value in values])
    usual = scale.results.manifest["swept_from"][key]
    x_label = f"{key} (baseline: {shown(usual)})" if type(usual) in (int, float) else key
    style.label(ax, title, x_label, scale.label, alt)
    style.legend(ax, [*(entries if len(entries) > 1 else ()), (band, "too small to matter")])
    return ax


def _heat(scale: _Scale, ax: Axes, title: str, alt: str) -> Axes:
    ax, changes = style.styled(ax, grid=""), swept(scale.results)
    axes = sorted(
        axes_of(scale.results).items(), key=lambda axis: -max(len(shown(v)) for v in axis[1])
    )
    (y_key, y_names), (x_key, x_names) = ((key, [shown(v) for v in values]) for key, values in axes)
    values = np.full((len(y_names), len(x_names)), np.nan)
    texts = np.full(values.shape, "", dtype=object)
    changed, lows, highs = scale.numbers(scale.figures).T
    # Noise alone must not fill the range of colours.
    noise = np.nan_to_num(highs - lows).max()
    reach = float(max(2 * scale.tolerance, np.abs(changed).max(), noise))
    if scale.relative:
        numbers = [w.number(value, 10 * reach, signed=True) for value in changed]
    else:
        numbers = [
            w.numeral(digits.change(scale.results, each)[0], signed=True) for each in scale.figures
        ]
    across = len(x_names) * (1 + max(map(len, numbers)))
    numbered = values.size <= _MOST_NUMBERED_CELLS and across <= _LETTERS_ACROSS
    for figure, value, number in zip(scale.figures, changed, numbers, strict=True):
        own = changes[figure.variant]
        at = y_names.index(shown(own[y_key])), x_names.index(shown(own[x_key]))
        values[at] = value
        mark = "•" if figure.verdict == MATTERS and values.size <= 600 else ""
        texts[at] = number + mark if numbered else mark
    style.heat_map(ax, values, reach, texts, scale.label)
    for set_ticks, names, width in ((ax.set_xticks, x_names, 10), (ax.set_yticks, y_names, 18)):
        places = range(0, len(names), -(-len(names) // 10))
        set_ticks(places, [style.as_text(names[place], width) for place in places])
    ax.invert_yaxis()
    return style.label(ax, title, f"{x_key}    (• the change matters)", y_key, alt)


def _ranked(scale: _Scale, ax: Axes, title: str, alt: str) -> Axes:
    ax, by_variant = style.styled(ax, "x"), dict[str, list[float]]()
    for figure, value in zip(scale.figures, scale.numbers(scale.figures)[:, 0], strict=True):
        by_variant.setdefault(figure.variant, []).append(value)
    names = sorted(by_variant, key=lambda name: -np.mean(by_variant[name]))
    if len(names) > MOST_RANKED:
        half = MOST_RANKED // 2
        names = [*names[:half], f"… {len(names) - MOST_RANKED} between …", *names[-half:]]
    series, entries = _by_count(scale), []
    for place, (index, name, figures) in enumerate(series):
        figures = [figure for figure in figures if figure.variant in names]
        offset = (place - (len(series) - 1) / 2) * 0.6 / len(series)
        places = [names.index(figure.variant) + offset for figure in figures]
        entries.append((style.dots_with_intervals(ax, places, scale.numbers(figures), index), name))
    band = ax.axvspan(-scale.tolerance, scale.tolerance, color=BAND, zorder=0)
    ax.axvline(0, color=INK, linewidth=0.7, zorder=1)
    style.names_down_the_side(ax, names)
    style.label(ax, title, f"Change{scale.unit}", "", alt)
    style.legend(ax, [*(entries if len(entries) > 1 else ()), (band, "too small to matter")])
    return ax
