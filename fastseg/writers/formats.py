"""The table of output formats, and how one is found by its name or by a file's suffix.

A writer is imported only when it is used, so that the command can list the formats without loading NumPy.
"""

import pkgutil
from typing import TYPE_CHECKING, NamedTuple

from fastseg.errors import ParameterError, check_choice
from fastseg.writers.rows import COLUMNS

if TYPE_CHECKING:
    from fastseg.results.result import Result


class Format(NamedTuple):
    """One output format. Text is written as UTF-8, with its line ends as the writer gives them."""

    # The function that writes one result, as "module:function" within this folder.
    writer: str
    suffix: str
    # Whether one file can hold several results, one after another.
    joinable: bool = True
    # What a file opens with, once, before its results.
    header: str = ""
    # Whether the writer returns bytes, and not text.
    binary: bool = False
    # The function that writes it without the speech, for the formats of minutes.
    brief_writer: str = ""

    def render(self, result: "Result") -> str:
        """One result as text, without the header."""
        if self.binary:
            raise ParameterError(f"a {self.suffix} file is not text: write it with save('NAME{self.suffix}')")
        return self.encoded(result).decode()

    def encoded(self, result: "Result") -> bytes:
        """One result as a file holds it, without the header."""
        return _as_bytes(self._write(result))

    def _write(self, result: "Result") -> str | bytes:
        writer = pkgutil.resolve_name(f"fastseg.writers.{self.writer}")
        return writer(result)


def _as_bytes(written: str | bytes) -> bytes:
    if isinstance(written, bytes):
        return written
    # UTF-8 cannot hold a lone surrogate. It is spelled out as \ud800, which is also how JSON would write it.
    return written.encode("utf-8", "backslashreplace")


# Excel breaks a row whose cell is past 32,767 characters, which a segment's text often is.
CSV_COLUMNS = [name for name in COLUMNS if name != "text"]
# Without the byte order mark, Excel reads UTF-8 in the local code page.
_BYTE_ORDER_MARK = "\ufeff"
_CSV_HEADER = _BYTE_ORDER_MARK + ",".join(CSV_COLUMNS) + "\r\n"

FORMATS = {
    "text": Format("table:render", ".txt"),
    "json": Format("json:render", ".json"),
    "jsonl": Format("json:render_lines", ".jsonl"),
    "csv": Format("csv:render", ".csv", header=_CSV_HEADER),
    "markdown": Format("markdown:render", ".md", brief_writer="markdown:render_brief"),
    "docx": Format("docx:render", ".docx", joinable=False, binary=True, brief_writer="docx_brief:render"),
    "chapters": Format("chapter_list:render", ".chapters.txt", joinable=False),
    "vtt": Format("vtt:render", ".vtt", joinable=False),
    "youtube": Format("youtube:render", ".youtube.txt", joinable=False),
    "ffmetadata": Format("ffmetadata:render", ".ffmetadata", joinable=False),
    "podcast": Format("podcast:render_json", ".podcast.json", joinable=False),
    "podlove": Format("podcast:render_podlove", ".psc", joinable=False),
    "html": Format("html:render", ".html", joinable=False),
}
DEFAULT_FORMAT = "text"
_BRIEF_FORMATS = [name for name, format in FORMATS.items() if format.brief_writer]


def default_format(brief: bool) -> str:
    return "markdown" if brief else DEFAULT_FORMAT


def check_has_brief(name: str) -> None:
    if name not in _BRIEF_FORMATS:
        raise ParameterError(f"brief minutes are written as {' or '.join(_BRIEF_FORMATS)}, not as {name}")


def format_named(name: str, brief: bool = False) -> Format:
    check_choice("format", name, FORMATS)
    chosen = FORMATS[name]
    if not brief:
        return chosen
    check_has_brief(name)
    return chosen._replace(writer=chosen.brief_writer)


def format_of(file_name: str) -> str:
    """The name of the format that a file's name calls for. The longest suffix wins, so .podcast.json beats .json."""
    name_of_suffix = {format.suffix: name for name, format in FORMATS.items()}
    matching = [suffix for suffix in name_of_suffix if file_name.lower().endswith(suffix)]
    if not matching:
        suffixes = ", ".join(name_of_suffix)
        raise ParameterError(f"cannot tell a format from {file_name!r}: name one, or end in {suffixes}")
    return name_of_suffix[max(matching, key=len)]
