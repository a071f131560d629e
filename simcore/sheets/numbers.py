"""Numbers as cells spell them."""

import re

from simcore.common.places import InFile
from simcore.sheets.errors import FileError
from simcore.sheets.sheet import Sheet

_COMMA_DECIMAL = re.compile(r"[-+−]?\d*,\d+")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)")


def number_in(cell: str) -> float | None:
    """For telling rows apart. A value that is played comes from `with_decimal_point`."""
    return float(cell.replace(",", ".").replace("−", "-")) if _NUMBER.fullmatch(cell) else None


def with_decimal_point(cell: str, sheet: Sheet, where: InFile) -> str:
    grouped = _GROUPED.fullmatch(cell)
    decimal_mark = {";": ",", ",": ".", None: "."}.get(sheet.delimiter)
    if grouped and grouped[1] != decimal_mark:
        whole, fraction = cell.split(grouped[1])
        raise FileError(
            f"{cell} could be {whole}{fraction} or {float(f'{whole}.{fraction}'):g}."
            " Write it without a thousands mark, or with fewer or more than three decimals.",
            where,
        )
    return cell.replace(",", ".") if _COMMA_DECIMAL.fullmatch(cell) else cell
