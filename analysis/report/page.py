"""The report's sections as one HTML file, which loads nothing and reads without its script."""

import base64
import hashlib
import itertools
import re
from collections.abc import Mapping, Sequence
from html import escape
from importlib import resources

from analysis.report.blocks import Block, html_of

_HEADING = re.compile(r"<h2>(.*?)</h2>")
_CHART = re.compile(r"<svg .*?</svg>", re.DOTALL)
_ID_PREFIX = re.compile(r"chart-[0-9a-f]{8}-")


def styles() -> str:
    """page.css comes first, so that the others can overrule it."""
    files = [file for file in resources.files(__package__).iterdir() if file.name.endswith(".css")]
    files.sort(key=lambda file: (file.name != "page.css", file.name))
    return "".join(file.read_text(encoding="utf-8") for file in files)


def _policy(script: str) -> str:
    """Nothing loads, and no script runs but ours."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none';"
        f" form-action 'none'; script-src 'sha256-{digest}'"
    )


def _with_charts_numbered(html: str) -> str:
    """A chart that is shown twice would have its ids twice."""
    numbers = itertools.count(1)
    return _CHART.sub(lambda chart: _ID_PREFIX.sub(f"c{next(numbers)}-", chart[0]), html)


def page_of(sections: Mapping[str, Sequence[Block]], title: str) -> str:
    """The first section is the page's header. Empty ones are left out."""
    (_, header), *rest = ((name, html_of(blocks)) for name, blocks in sections.items() if blocks)
    links = " ".join(
        f'<a href="#{name}">{found[1]}</a>'
        for name, html in rest
        if (found := _HEADING.search(html))
    )
    parts = "\n".join(f'<section id="{name}">{html}</section>' for name, html in rest)
    body = f'<header>{header}</header>\n<nav aria-label="Contents">{links}</nav>\n{parts}'
    script = resources.files(__package__).joinpath("page.js").read_text(encoding="utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_policy(script)}">
<title>{escape(title)}</title>
<style>{styles()}</style>
</head>
<body><main>
{_with_charts_numbered(body)}
</main>
<script>{script}</script>
</body>
</html>
"""
