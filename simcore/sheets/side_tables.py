"""Takes out what stands beside a table, across an empty column: sums, tokens, a palette."""

import itertools
from collections.abc import Collection
from dataclasses import replace

from simcore.sheets.headings import Header, Spellings, find_header
from simcore.sheets.sheet import Grid, Sheet

_SHARED_ROWS = 0.8


def without_side_tables(
    sheet: Sheet, header: Header, spellings: Spellings, asked_for: Collection[str]
) -> tuple[Sheet, list[str]]:
    """The sheet with those columns blank, and their headings.

    An empty column may also be a spacer inside the table. Then both sides fill the same rows, and
    no column is named on both."""
    blocks = _blocks(sheet.grid[header.top :], len(header.headings))
    if len(blocks) < 2:
        return sheet, []
    header_rows, body = sheet.grid[header.top : header.stop], sheet.grid[header.stop :]
    named = {b: find_header(_only(header_rows, b), spellings).places.keys() for b in blocks}
    main = max(blocks, key=lambda block: (len(named[block]), len(_filled_rows(body, block))))
    rows, kept = _filled_rows(body, main), set(main)
    for block in blocks:
        beside = _filled_rows(body, block)
        is_in_step = len(rows & beside) >= _SHARED_ROWS * len(rows | beside)
        # A column of a single heading may well be mostly blank.
        is_sparse = len(block) == 1 and beside <= rows
        is_part = (is_in_step or is_sparse) and named[block].isdisjoint(named[main])
        if is_part or not named[block].isdisjoint(asked_for):
            kept.update(block)
    gone = [h.full for h in header.headings if h.full and h.at not in kept]
    kept.update(range(len(header.headings), max(map(len, sheet.grid))))
    return replace(sheet, grid=_only(sheet.grid, kept)), gone


def _blocks(rows: Grid, width: int) -> list[range]:
    filled = {at for cells in rows for at, cell in enumerate(cells) if cell}
    runs = (list(run) for used, run in itertools.groupby(range(width), filled.__contains__) if used)
    return [range(run[0], run[-1] + 1) for run in runs]


def _only(rows: Grid, columns: Collection[int]) -> Grid:
    return [[cell if at in columns else "" for at, cell in enumerate(cells)] for cells in rows]


def _filled_rows(rows: Grid, block: range) -> set[int]:
    return {at for at, cells in enumerate(rows) if any(cells[block.start : block.stop])}
