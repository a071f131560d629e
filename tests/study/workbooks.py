"""Writes one description of a workbook as xlsx or as ods."""

import zipfile
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

import xlsxwriter


@dataclass
class Formula:
    """`text` is as Excel has it. `value` None is a formula that was never calculated."""

    text: str
    value: object


@dataclass
class Page:
    name: str
    rows: list
    merged: list = field(default_factory=list)
    hidden: bool = False
    hidden_rows: tuple = ()
    filtered: bool = False


def write_workbook(path, *pages):
    (_write_xlsx if path.suffix == ".xlsx" else _write_ods)(path, pages)
    return path


def _write_xlsx(path, pages):
    with xlsxwriter.Workbook(path) as book:
        for page in pages:
            sheet = book.add_worksheet(page.name)
            sheet.hide() if page.hidden else sheet.activate()
            for corners in page.merged:
                sheet.merge_range(*corners, "")
            for row, cells in enumerate(page.rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, Formula):
                        sheet.write_formula(row, column, cell.text, value=cell.value or 0)
                    elif cell is not None:
                        sheet.write(row, column, cell)
            for row in page.hidden_rows:
                sheet.set_row(row, options={"hidden": True})
            if page.filtered:
                sheet.autofilter(0, 0, len(page.rows), 1)
                sheet.filter_column(1, "x > 6")


_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style", "manifest")
)
_STYLES = "".join(
    f'<style:style style:name="hidden{hidden}" style:family="table">'
    f'<style:table-properties table:display="{str(not hidden).lower()}"/></style:style>'
    for hidden in (True, False)
)


def _write_ods(path, pages):
    tables = "".join(map(_ods_table, pages))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {_SPACES}/>")
        archive.writestr("styles.xml", f"<office:document-styles {_SPACES}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {_SPACES}><office:automatic-styles>{_STYLES}"
            f"</office:automatic-styles><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )


def _ods_table(page):
    rows = ""
    for row, cells in enumerate(page.rows):
        how = ("filter" if page.filtered else "collapse") if row in page.hidden_rows else "visible"
        rows += f'<table:table-row table:visibility="{how}">'
        rows += "".join(_ods_cell(page, row, column, cell) for column, cell in enumerate(cells))
        rows += '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    rows += '<table:table-row table:number-rows-repeated="1000000">'
    rows += "<table:table-cell/></table:table-row>"
    style = f'table:style-name="hidden{page.hidden}"'
    return f'<table:table table:name="{page.name}" {style}>{rows}</table:table>'


def _ods_cell(page, row, column, cell):
    more = ""
    for top, left, bottom, right in page.merged:
        if (row, column) == (top, left):
            more += f' table:number-rows-spanned="{bottom - top + 1}"'
            more += f' table:number-columns-spanned="{right - left + 1}"'
        elif top <= row <= bottom and left <= column <= right:
            return "<table:covered-table-cell/>"
    if isinstance(cell, Formula):
        text = cell.text.replace("(", "([.").replace(":", ":.").replace(")", "])")
        more, cell = f'{more} table:formula="of:{text}"', cell.value
    if cell is None:
        return f"<table:table-cell{more}/>"
    kind = '"string"' if isinstance(cell, str) else f'"float" office:value="{cell}"'
    # As LibreOffice has a cell with a comment, a link and a double space.
    text = escape(str(cell)).replace(" ", "<text:s/>")
    shown = "<office:annotation><text:p>Check this</text:p></office:annotation>"
    shown += f"<text:p><text:a>{text}</text:a></text:p>"
    return f"<table:table-cell{more} office:value-type={kind}>{shown}</table:table-cell>"
