"""What was read of a card table, in a sentence, so that a wrong deck shows at a glance."""

from simcore.common.spelling import counted
from simcore.kit.tables import Rows, TableSetting
from simcore.sheets.card_rows import CardSheet
from simcore.sheets.cards import copies_column
from simcore.sheets.table_file import heading_key

_MOST_ROWS_NAMED = 6
_LONGEST_LABEL = 30


def receipt(key: str, setting: TableSetting, rows: Rows, found: CardSheet) -> str:
    sheet, copies = found.sheet, copies_column(setting.columns)
    size = counted(len(rows), "kind" if copies else "row")
    if copies:
        size += f", {counted(sum(row[copies] for row in rows), 'card')}"
    parts = [f"{key}: {size}, from {sheet.origin}"]
    if found.left_out:
        named = [
            f"row {line}{_quoted(label)} is {kind}"
            for line, label, kind in found.left_out[:_MOST_ROWS_NAMED]
        ]
        more = ", …" if len(found.left_out) > _MOST_ROWS_NAMED else ""
        parts.append(f"{counted(len(found.left_out), 'row')} left out ({', '.join(named)}{more})")
    if renamed := [
        f"{column} from “{heading}”"
        for column, heading in found.headings.items()
        if heading_key(heading) != heading_key(column)
    ]:
        parts.append(", ".join(renamed))
    if copies and (blank := sum(row.get(copies) == "" for row in found.rows)):
        # A merged cell that was saved as CSV leaves such blanks.
        usual = setting.columns[copies].default
        parts.append(f"{copies} is blank in {counted(blank, 'row')}, and taken as {usual}")
    if found.spare:
        parts.append(f"columns not read: {', '.join(found.spare)}")
    return f"{'; '.join(parts)}."


def _quoted(label: str) -> str:
    short = label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
    return f" “{short}”" if label else ""
