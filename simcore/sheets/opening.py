"""From a file of any kind to its sheets."""

import io
import zipfile
from collections.abc import Callable
from pathlib import Path

from simcore.common.places import InFile
from simcore.sheets import limits
from simcore.sheets.csv_file import read_csv, usual_width
from simcore.sheets.errors import FileError
from simcore.sheets.sheet import Grid, Sheet
from simcore.sheets.text import read_bytes

_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument.spreadsheet"


def read_sheets(path: Path, fit: Callable[[Grid], int] = usual_width) -> list[Sheet]:
    """`fit` rates the first rows of a CSV file as split at one delimiter."""
    content = read_bytes(path, limits.FILE_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(
            "this is an old or encrypted Excel file. Save it as xlsx or CSV.", InFile(path)
        )
    if not content.startswith(b"PK\x03\x04"):
        return [read_csv(content, path, fit)]
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _workbook(content, archive, path)
    except FileError:
        raise
    except Exception as error:  # Either library raises errors of many kinds for a damaged file.
        problem = str(error).partition("\n")[0] or type(error).__name__
        raise FileError(f"not a readable xlsx or ods file ({problem}).", InFile(path)) from None


def _workbook(content: bytes, archive: zipfile.ZipFile, path: Path) -> list[Sheet]:
    if sum(part.file_size for part in archive.infolist()) > limits.UNZIPPED_BYTES:
        raise FileError(f"over {limits.UNZIPPED_BYTES // 10**6} MB when unpacked.", InFile(path))
    parts = archive.namelist()
    # The libraries take a while to import, and most tables are CSV.
    if "xl/workbook.xml" in parts:
        from simcore.sheets.xlsx_file import read_xlsx

        return read_xlsx(content, archive, path)
    if "mimetype" in parts and archive.read("mimetype").startswith(_OPEN_DOCUMENT):
        from simcore.sheets.ods_file import read_ods

        return read_ods(content, path)
    raise FileError("this is not an xlsx or ods file. Export it as xlsx or CSV.", InFile(path))
