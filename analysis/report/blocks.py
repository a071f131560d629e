"""What a section is made of. Every piece of text is escaped here, and nowhere else."""

import base64
import io
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from analysis.report.charts.style import DOTS_PER_INCH, NARROW, new_axes

_MOST_LINES = 40


@dataclass(frozen=True)
class Html:
    text: str


@dataclass(frozen=True)
class Chart:
    """`draw` takes an `ax`, and sets its label to the chart's alt text."""

    draw: Callable[[Any], Any]
    size: tuple[float, float] = NARROW

    def render(self) -> tuple[bytes, str]:
        ax, image = new_axes(self.size), io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            self.draw(ax)
            ax.figure.savefig(image, format="png", dpi=DOTS_PER_INCH, metadata={"Software": None})
        return image.getvalue(), ax.get_label()


@dataclass(frozen=True)
class Badge:
    """A cell with a verdict, which is shown in words as well as by colour."""

    verdict: str
    detail: str = ""


@dataclass(frozen=True)
class Estimate:
    """A value with its interval: in brackets in a sentence, and beneath it in a grid."""

    value: str
    interval: str = ""

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


Cell = str | Badge | Estimate
Block = Html | Chart


def heading(text: str, level: int = 2) -> Html:
    return Html(f"<h{level}>{escape(text)}</h{level}>")


def paragraph(text: str, style: str = "") -> Html:
    return Html(f'<p class="{style}">{escape(text)}</p>')


def note(text: str) -> Html:
    return paragraph(text, "note")


def bullets(items: Iterable[str], style: str = "") -> Html:
    return Html(f'<ul class="{style}">{"".join(f"<li>{escape(item)}</li>" for item in items)}</ul>')


def command(text: str) -> Html:
    return Html(f"<pre>{escape(text)}</pre>")


def _cell(content: Cell) -> str:
    if isinstance(content, Estimate):
        value, interval = escape(content.value), escape(content.interval)
        return f'<td class="figure">{value}<small>{interval}</small></td>'
    if isinstance(content, str):
        return f"<td>{escape(content)}</td>"
    verdict = escape(content.verdict)
    return f'<td><b class="badge {verdict}">{verdict}</b> {escape(content.detail)}</td>'


def grid(header: Sequence[str], lines: Sequence[Sequence[Cell]], most: int = _MOST_LINES) -> Html:
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in header)
    body = "".join(f"<tr>{''.join(map(_cell, line))}</tr>" for line in lines[:most])
    html = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    html = f'<div class="scroll" tabindex="0">{html}</div>'
    if len(lines) > most:
        html += note(f"The first {most} of {len(lines):,} rows. summary.csv has them all.").text
    return Html(html)


def folded_away(summary: str, *blocks: Html) -> Html:
    inside = "".join(block.text for block in blocks)
    return Html(f"<details><summary>{escape(summary)}</summary>{inside}</details>")


def display_bundle(block: Block) -> tuple[dict[str, str], dict[str, Any]]:
    """The block as a notebook's output and its metadata."""
    if isinstance(block, Html):
        # Jupyter would typeset whatever lies between two dollar signs in a designer's text.
        return {"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{block.text}</div>'}, {}
    image, alt = block.render()
    size = {"width": round(block.size[0] * 100), "height": round(block.size[1] * 100), "alt": alt}
    return {"image/png": base64.b64encode(image).decode(), "text/plain": alt}, {"image/png": size}
