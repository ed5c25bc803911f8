"""Any kind of agenda file as the text that someone would type for it: Markdown, or a plain list."""

from fastseg.agenda.reading.item_tables import delimited_as_text, rows_as_text
from fastseg.readers.decoding import decode, is_zip
from fastseg.storage.limited import read_limited

_MAX_MIB = 32


def text_of(path: str) -> str:
    data = read_limited(path, _MAX_MIB, "an agenda")
    if is_zip(data):
        return _office_file_as_text(data)
    text = decode(data, None).lstrip("\ufeff") if data else ""
    if path.lower().endswith((".csv", ".tsv")):
        return delimited_as_text(text)
    return text


def _office_file_as_text(data: bytes) -> str:
    """A Word document, or the first sheet of a workbook that has any rows."""
    # These load XML libraries, which a text file does not need.
    from fastseg.agenda.reading.word_lists import docx_as_text
    from fastseg.readers.office import unpack

    content = unpack(data)
    if isinstance(content, str):
        # This is a Word document's bare text, which lacks the lists' numbers and levels.
        return docx_as_text(data)
    for rows in content.values():
        if rows:
            return rows_as_text(rows)
    return ""
