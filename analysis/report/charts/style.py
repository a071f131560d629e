"""The one look of all charts. matplotlib is imported only when one is drawn."""

import textwrap
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

Axes = Any

# Okabe and Ito's palette, which colour-blind readers can tell apart. Markers differ as well.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = "osD^vPX*"
INK, FAINT, BAND = "#222222", "#dddddd", "#e6e6e6"
DIVERGING = "PuOr_r"

NARROW = (4.4, 3.1)
DOTS_PER_INCH = 170
_WHOLE_FIGURE = "one chart of a report"


def tall(lines: int) -> tuple[float, float]:
    return NARROW[0], max(NARROW[1], 1.5 + 0.27 * lines)


def new_axes(size: tuple[float, float]) -> Axes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained")
    figure.set_label(_WHOLE_FIGURE)
    return figure.add_subplot()


def styled(ax: Axes | None, grid: Literal["x", "y", ""] = "y") -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(figsize=(6, 4), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color("#888888")
    ax.tick_params(labelsize=9, color="#888888", labelcolor=INK)
    ax.set_axisbelow(True)
    if grid:
        ax.grid(axis=grid, color=FAINT, linewidth=0.6)
    return ax


def as_text(text: str, width: int = 0, lines: int = 2) -> str:
    """A designer's words as a label: wrapped, and never read as mathematics."""
    if width:
        text = "\n".join(textwrap.wrap(text, width, max_lines=lines, placeholder="…"))
    return text.replace("$", r"\$")


def label(ax: Axes, title: str, x: str, y: str, alt: str) -> Axes:
    # Long tick labels push the axes aside, so a title anchored to them could run off the figure.
    set_title = ax.figure.suptitle if ax.figure.get_label() == _WHOLE_FIGURE else ax.set_title
    set_title(as_text(title, 50, 3), fontsize=10, fontweight="bold", color=INK)
    ax.set_xlabel(as_text(x, 42), fontsize=9, color=INK)
    ax.set_ylabel(as_text(y, 32), fontsize=9, color=INK)
    ax.set_label(f"{title}. {alt}")
    return ax


def legend(ax: Axes, entries: Sequence[tuple[Any, str]], columns: int = 3) -> None:
    """Below the chart, where it hides nothing."""
    from matplotlib.transforms import ScaledTranslation

    handles, names = zip(*entries, strict=True)
    below = ax.transAxes + ScaledTranslation(
        0, -0.42 - 0.14 * ax.get_xlabel().count("\n"), ax.figure.dpi_scale_trans
    )
    options = {
        "fontsize": 8.5,
        "frameon": False,
        "ncols": columns,
        "columnspacing": 1.0,
        "handletextpad": 0.4,
    }
    labels = [as_text(name, 48 // columns + 4) for name in names]
    if ax.figure.get_label() == _WHOLE_FIGURE:
        ax.figure.legend(handles, labels, loc="outside lower center", **options)
    else:
        ax.legend(
            handles,
            labels,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=below,
            **options,
        )


def whiskers(values: Any, lows: Any, highs: Any) -> Any:
    values = np.asarray(values, dtype=float)
    return np.nan_to_num([values - np.asarray(lows), np.asarray(highs) - values]).clip(0)


def series_style(index: int) -> dict[str, Any]:
    colour, marker = COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]
    return {"color": colour, "marker": marker, "markersize": 4.5, "linewidth": 1.3}


def names_down_the_side(ax: Axes, names: Sequence[str]) -> None:
    ax.set_yticks(
        range(len(names)), [as_text(name, 26) for name in names], fontsize=8.5, linespacing=0.9
    )
    ax.set_ylim(len(names) - 0.4, -0.6)


def dots_with_intervals(ax: Axes, places: Any, numbers: Any, index: int = 0) -> Any:
    """`numbers` has a value, a low and a high for each place down the side."""
    values, lows, highs = np.transpose(numbers)
    return ax.errorbar(
        values, places, xerr=whiskers(values, lows, highs), linestyle="", **series_style(index)
    )


def heat_map(ax: Axes, values: Any, reach: float, texts: Any, unit: str, centre: float = 0) -> None:
    """`texts` go in the cells if there is room."""
    image = ax.imshow(
        values, cmap=DIVERGING, vmin=centre - reach, vmax=centre + reach, aspect="auto"
    )
    bar = ax.figure.colorbar(image, ax=ax, fraction=0.05, pad=0.03)
    bar.set_label(as_text(unit, 36), fontsize=8.5)
    bar.ax.tick_params(labelsize=8)
    for (down, across), value in np.ndenumerate(values):
        colour = "white" if abs(value - centre) > 0.6 * reach else INK
        if texts[down][across]:
            ax.text(
                across,
                down,
                texts[down][across],
                ha="center",
                va="center",
                fontsize=7.5,
                color=colour,
            )
