"""The slips that the compiler's guards catch, and how compiled code says where."""

import enum
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from types import CodeType

from simcore.common.whose import CodeLine


class Slip(enum.Enum):
    OVERFLOW = "a number doesn't fit its field: it is too large, or a fraction."
    ENDLESS_LOOP = "a move never finishes. This loop goes on and on."
    NOTHING_TO_COMPARE = (
        "min or max is given nothing to choose from. Say what it should be then, as in"
        " max(..., default=0)."
    )
    WIPED_ZONE = (
        "clear and copy_record would overwrite who sees this zone. Move its cards with move_cards."
    )
    FROM_END = "a built-in game's index is negative. Its unchecked build can't count from the end."
    PRINT = (
        'compiled code can\'t print. Use tell("the die shows {n}", die), which birdsim replay'
        " shows, or set NUMBA_DISABLE_JIT=1 to play in plain Python."
    )


@dataclass(frozen=True)
class Caught:
    slip: Slip
    place: CodeLine


_NOTE = re.compile(rb"birdsim-slip (\w+) (\d+) (-?\d+)\.")


def slip_note(slip: Slip, code: CodeType, line: int) -> str:
    """Names no file and no line of it, since a cached program outlives both."""
    return f"birdsim-slip {slip.name} {_identity(code)} {line - code.co_firstlineno}."


def read_slip_note(raised: bytes, codes: Iterable[CodeType]) -> Caught | None:
    note = _NOTE.search(raised)
    if note is None:
        return None
    code = next(code for code in codes if _identity(code) == int(note[2]))
    return Caught(Slip[note[1].decode()], (code.co_filename, code.co_firstlineno + int(note[3])))


def _identity(code: CodeType) -> int:
    return zlib.crc32(repr((code.co_name, code.co_names)).encode() + code.co_code)
