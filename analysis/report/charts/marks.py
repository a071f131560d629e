"""Figures as the marks of a chart."""

from collections.abc import Sequence

import numpy as np

from analysis.findings.results import Results
from analysis.measures.figures import Figure
from analysis.report import wording as w
from analysis.report.charts import style
from analysis.report.charts.style import BAND, INK, Axes
from simcore.kit.records import Array


def percentages(figures: Sequence[Figure]) -> Array:
    return 100 * np.array([(figure.estimate, figure.low, figure.high) for figure in figures])


def changes(results: Results, figures: Sequence[Figure]) -> Array:
    numbers = np.array([(figure.diff, figure.diff_low, figure.diff_high) for figure in figures])
    return w.scale_of(results, figures[0].measure) * numbers


def draw_changes(results: Results, ax: Axes, figures: list[Figure], names: list[str]) -> None:
    """One under another, over the band of the first one's tolerance."""
    tolerance = w.scale_of(results, figures[0].measure) * results.tolerance(figures[0])
    style.dots_with_intervals(ax, range(len(figures)), changes(results, figures))
    ax.axvspan(-tolerance, tolerance, color=BAND, zorder=0)
    ax.axvline(0, color=INK, linewidth=0.7, zorder=1)
    style.names_down_the_side(ax, names)
