"""Opening a glossary's file, whether it is plain text, CSV or a workbook."""

import os
from typing import NamedTuple

from fastseg.errors import ReadError
from fastseg.glossary.entries import Entry
from fastseg.glossary.lines import entries_in_lines
from fastseg.readers.decoding import decode, is_zip
from fastseg.storage.limited import read_limited

MAX_MIB = 4
MAX_ENTRIES = 50_000


class TableForm(NamedTuple):
    """How to write another row of a table: its delimiter, and the columns of a term and of a wrong spelling."""

    delimiter: str
    term_column: int
    spelling_column: int


class Content(NamedTuple):
    """A file's entries. `form` is None for plain text."""

    entries: tuple[Entry, ...]
    form: TableForm | None = None


def read_content(path: str | os.PathLike[str]) -> Content:
    data = read_limited(path, MAX_MIB, "a glossary")
    if is_zip(data):
        return _office_content(data)
    text = decode(data, None).lstrip("\ufeff") if data else ""
    _check_count(text.count("\n"))
    if not os.fsdecode(path).lower().endswith((".csv", ".tsv")):
        return Content(tuple(entries_in_lines(text)))

    from fastseg.glossary.tables import delimited_rows

    rows, delimiter = delimited_rows(text)
    return _table_content({"": rows}, delimiter)


def _check_count(n_lines: int) -> None:
    if n_lines > MAX_ENTRIES:
        raise ReadError(f"is past a glossary's limit of {MAX_ENTRIES:,} lines")


def _office_content(data: bytes) -> Content:
    # These load XML libraries, which a text file does not need.
    from fastseg.readers.cell_text import as_string
    from fastseg.readers.office import unpack

    sheets = unpack(data)
    if isinstance(sheets, str):
        raise ReadError("is a Word document; save the glossary as plain text, CSV or xlsx")
    _check_count(sum(map(len, sheets.values())))
    tables = {name: [list(map(as_string, row)) for row in rows] for name, rows in sheets.items() if rows}
    return _table_content(tables, ",")


def _table_content(tables: dict[str, list[list[str]]], delimiter: str) -> Content:
    """The entries of every sheet, and the form of the first."""
    from fastseg.glossary.tables import entries_in_rows, find_columns

    entries: list[Entry] = []
    form = None
    for name, rows in tables.items():
        n_header_rows, columns = find_columns(rows)
        sheet = f" of the sheet {name!r}" if len(tables) > 1 else ""
        entries += entries_in_rows(rows, n_header_rows, columns, sheet)
        spelling_column = columns.spellings[0] if columns.spellings else columns.term + 1
        form = form or TableForm(delimiter, columns.term, spelling_column)
    return Content(tuple(entries), form)
