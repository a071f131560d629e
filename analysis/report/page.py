"""The executed notebook's outputs as one HTML file, with no code, no script and no link out."""

import itertools
import re
from collections.abc import Iterator
from html import escape
from importlib import resources
from typing import Any

_HEADING = re.compile(r"<h2>(.*?)</h2>")
_NOTHING_LOADS = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def _image(output: Any) -> str:
    about = output.metadata["image/png"]
    size = f'width="{about["width"]}" height="{about["height"]}"'
    source = f"data:image/png;base64,{output.data['image/png'].strip()}"
    return f'<img alt="{escape(about["alt"])}" {size} src="{source}">'


def _section(cell: Any) -> Iterator[str]:
    shown = [output for output in cell.get("outputs", ()) if output.output_type == "display_data"]
    for are_charts, outputs in itertools.groupby(shown, lambda output: "image/png" in output.data):
        if are_charts:
            yield f'<div class="charts">{"".join(map(_image, outputs))}</div>'
        else:
            yield from (output.data["text/html"] for output in outputs)


def page_of(notebook: Any, title: str) -> str:
    first, *rest = filter(None, ("\n".join(_section(cell)) for cell in notebook.cells))
    titles = [found[1] if (found := _HEADING.search(section)) else "" for section in rest]
    links = " ".join(f'<a href="#part-{at}">{text}</a>' for at, text in enumerate(titles))
    sections = "\n".join(
        f'<section id="part-{at}">{html}</section>' for at, html in enumerate(rest)
    )
    style = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_NOTHING_LOADS}">
<title>{escape(title)}</title>
<style>{style}</style>
</head>
<body><main>
<header>{first}</header>
<nav aria-label="Contents">{links}</nav>
{sections}
</main></body>
</html>
"""
