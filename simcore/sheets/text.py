"""Text files as editors and spreadsheets save them."""

import codecs
import re
import unicodedata
from pathlib import Path

from simcore.common.places import InFile
from simcore.sheets.errors import FileError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
_USUAL = re.compile(
    r"(?<=[^\W\d])[àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ’]|[àáâäåæçèéêíóöøúü](?=[a-z ])"
    r"|(?<![a-z])[ÀÁÄÅÆÇÈÉÍÑÓÖØÚÜ](?=[a-z])|(?<=[A-Z])[ÄÖÜÉÑ](?![a-z])"
    r"|(?<!\w)[“‘„«¿¡€£]|[”…»°€](?!\w)|(?<![^\W\d])[–—×½]"
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if not path.is_file():
            raise FileError("not a file." if path.exists() else "no such file.", InFile(path))
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except PermissionError:
        advice = "If it is open in Excel or another program, close it"
        problem = f"{path} is locked or protected. {advice}."
        raise FileError(problem, InFile(path, quiet=True)) from None
    except OSError as error:
        raise FileError(f"{error.strerror}.", InFile(path)) from None
    if len(content) > limit:
        raise FileError(f"the file is larger than the limit of {limit // 10**6} MB.", InFile(path))
    return content


def decode(content: bytes, path: Path) -> str:
    """The text, with plain line ends and composed accents."""
    try:
        text = content.decode(encoding_of(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise FileError(
            "unreadable text. Save the file as UTF-8.", InFile(path, line=line)
        ) from None
    if "\0" in text.rstrip("\0"):
        raise FileError("this is not a text file.", InFile(path))
    return tidy(text.rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n"))


def encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(start) // 4:
            return encoding
    # A file with any real UTF-8 in it is UTF-8: read as Windows-1252 its names would be garbled.
    as_utf8 = content.decode("utf-8", errors="ignore")
    if content.isascii() or not as_utf8.isascii():
        return "utf-8"
    return max(_LEGACY, key=lambda encoding: _likeness(content.decode(encoding, "replace")))


def _likeness(text: str) -> int:
    """Read in the wrong one of the old encodings, accents turn into rare letters and signs."""
    return len(_USUAL.findall(text)) - 1000 * text.count("\ufffd")


def guessed_encoding(content: bytes) -> str | None:
    """Its name, if the text is in an old encoding, which no file declares."""
    return _LEGACY.get(encoding_of(content))


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ")


def as_cell(text: str) -> str:
    """Text that a spreadsheet won't run as a formula. `from_cell` undoes it."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
