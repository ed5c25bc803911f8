"""Reading a file, a stream or a data frame: this module looks at the content and hands it to the right reader.

Each reader is imported when a file needs it, because compiling their patterns takes longer than reading a meeting.
"""

import io
import os
import re
import reprlib
from collections.abc import Mapping
from typing import Any

from fastseg.errors import FastsegError, ParameterError, ReadError
from fastseg.readers.assembly import announce
from fastseg.readers.ceilings import MAX_BYTES, MAX_LINES, check_limit, past_limit
from fastseg.readers.choice_checks import checked_choices
from fastseg.readers.choices import Choices
from fastseg.readers.decoding import ACCEPTED, decode, is_zip
from fastseg.readers.json_files.whisper_cpp import with_whole_tokens
from fastseg.readers.reshaping.reshape import reshape
from fastseg.readers.tabular.columns import listed
from fastseg.readers.timing.times import pad_milliseconds
from fastseg.storage.limited import chunks_of, read_file
from fastseg.storage.origins import origins_of
from fastseg.transcript import LeftOut, Transcript

_JSON_LINES = (".jsonl", ".ndjson")
_JSON = (".json", ".json3", *_JSON_LINES)
_DELIMITED = (".csv", ".tsv")
_MARKDOWN = (".md", ".markdown")
_PAGES = (".html", ".htm")
_SUBTITLES = (".vtt", ".srt", ".sbv", ".ttml", ".dfxp", ".srv1", ".srv3")
SUFFIXES = frozenset({*_JSON, *_DELIMITED, *_MARKDOWN, *_PAGES, *_SUBTITLES, ".docx", ".txt", ".xlsx"})

_TOO_LARGE = past_limit(MAX_BYTES, "bytes")
# The format is recognised from this many characters at the start.
_HEAD_CHARS = 2000
# A page with no turns and fewer characters is one that asks to sign in, or the like.
_SHORTEST_PAGE = 500

# The first times of an SBV file: 0:00:01.000,0:00:04.000.
_SBV = re.compile(r"\d++:\d\d:\d\d\.\d++,\d")
_HTML = (
    r"(?i)<!doctype html|<html"
    r"|\A(?:<!--[^>]*+>\s*+)*+"  # or a part of a page, perhaps after comments
    r"<(?:p|div|cite|table|body|head|h\d|section|article|main|meta)[ >]"
)
# A bracket is not enough, since `[00:00:03]` and `[Mira]` open lines of text.
_JSON_OPENING = re.compile(
    r"""\s*+ (?: \[ \s*+ )*+                                       # any number of opening brackets, and then
    (?: \{ \s*+ ["}]                                               # an object: {" or {}
      | (?<=[\[\s]) " (?:[^"\\\n]|\\.)*+ " \s*+ [,\]] \s*+ ["\]]   # strings in a list: "a", "
      | \] \s*+ \Z                                                 # or the end of an empty list
    )""",
    re.VERBOSE,
)
# The line that opens a Markdown code block, with the name of its language if it has one.
_OPENING_FENCE = r"\A(\s*+)`++(?:[a-z\d]*+ *+(?=\n))?"


def read(
    source: Any,
    *,
    encoding: str | None = None,
    layout: str | None = None,
    unit: str | None = None,
    columns: Mapping[str, str] | None = None,
    turn_pattern: str | re.Pattern[str] | None = None,
) -> Transcript:
    """Read the one transcript in a file, a stream or a data frame. The options are those of `read_all`."""
    transcripts = read_all(
        source, encoding=encoding, layout=layout, unit=unit, columns=columns, turn_pattern=turn_pattern
    )
    if len(transcripts) > 1:
        meetings = listed(transcript.meeting for transcript in transcripts)
        raise ReadError(f"{_name(source)}: holds {len(transcripts):,} meetings ({meetings}); use read_all()")
    return transcripts[0]


def read_all(
    source: Any,
    *,
    encoding: str | None = None,
    layout: str | None = None,
    unit: str | None = None,
    columns: Mapping[str, str] | None = None,
    turn_pattern: str | re.Pattern[str] | None = None,
) -> list[Transcript]:
    """Read every transcript in a path, a binary or text stream, or a pandas or Polars frame.

    The layout and the encoding are recognised from the content. `layout` settles that of running text, such as
    "colon", "table" or "prose". `unit` is "line" or "sentence", for text that marks no speakers or times. `columns`
    maps any of "text", "speaker", "start", "end", "topic" and "meeting" to the name of a column or JSON key.
    `turn_pattern` is a regular expression for what opens a turn, with groups named `speaker` and `time`.
    """
    choices = checked_choices(layout, unit, columns, turn_pattern)
    name = _name(source)
    origins = origins_of("transcript", source)
    try:
        if hasattr(source, "columns") and hasattr(source, "shape"):
            from fastseg.readers.tabular.tables import read_frame

            transcripts = read_frame(source, choices.columns)
        else:
            transcripts = _read_content(_content(source), name.lower(), encoding, choices)
    except ParameterError:
        raise
    except OSError as error:
        raise ReadError(f"{name}: cannot be read: {error.strerror or error}") from None
    except UnicodeError as error:
        raise ReadError(f"{name}: {error}; name its encoding with --encoding, such as cp932") from None
    except FastsegError as error:
        raise ReadError(f"{name}: {error}") from None
    for transcript in transcripts:
        transcript.origins = origins
        reshape(transcript, choices.unit)
    announce(transcripts, name)
    return transcripts


def _name(source: object) -> str:
    """What to call the source in a message."""
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    if hasattr(source, "shape"):
        return "<data frame>"
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else "<stream>"


def _content(source: Any) -> bytes | str:
    """All the bytes or text of a path or a stream."""
    if isinstance(source, str | os.PathLike):
        if "\0" in os.fsdecode(source):
            raise OSError("a path cannot hold NUL")
        return read_file(source, MAX_BYTES, _TOO_LARGE)
    if not hasattr(source, "read"):
        raise ParameterError(f"expected a path, an open file or a data frame, not {reprlib.repr(source)}")
    chunks = chunks_of(source, MAX_BYTES, _TOO_LARGE)
    if chunks and not isinstance(chunks[0], str):
        return b"".join(chunks)
    return "".join(chunks)


def _read_content(content: bytes | str, name: str, encoding: str | None, choices: Choices) -> list[Transcript]:
    if len(content) > MAX_LINES:
        n_lines = content.count("\n") if isinstance(content, str) else content.count(b"\n")
        check_limit(n_lines, MAX_LINES, "lines")
    if isinstance(content, str):
        return _read_text(content, name, choices)
    if is_zip(content):
        return _read_office(content, choices)
    doubts: list[str] = []
    transcripts = _read_text(decode(with_whole_tokens(content), encoding, doubts), name, choices)
    transcripts[0].doubts[:0] = doubts
    return transcripts


def _read_office(data: bytes, choices: Choices) -> list[Transcript]:
    from fastseg.readers.office import unpack

    left_out: list[LeftOut] = []
    text_or_sheets = unpack(data, left_out)
    if isinstance(text_or_sheets, str):
        transcripts = _read_text(text_or_sheets, "", choices)
    else:
        from fastseg.readers.tabular.tables import read_sheets

        transcripts = read_sheets(text_or_sheets, choices.columns, _read_chat)
    transcripts[0].left_out += left_out
    return transcripts


def _read_text(text: str, name: str, choices: Choices) -> list[Transcript]:
    """Try each format that the text may be in, and then read it as running text.

    The content decides, but a file named .json or .csv is never taken for prose, however broken it is.
    """
    text = _normalised(text)
    if not text or text.isspace():
        return [Transcript([], layout="empty")]
    if choices.turn_pattern and not name.endswith((*_SUBTITLES, *_JSON, *_PAGES)):
        return _read_document(text, name, choices)
    text = pad_milliseconds(text)
    head = text.lstrip()[:_HEAD_CHARS]
    if "->" in head or "－＞" in head or "WEBVTT" in head or _SBV.match(head):
        from fastseg.readers.captions.subtitles import read_subtitles

        if transcripts := read_subtitles(text, choices.columns):
            return transcripts
    if head.startswith("<"):
        transcripts = _read_markup(text, head, name, choices)
        if transcripts:
            return transcripts
    if _JSON_OPENING.match(text) or name.endswith(_JSON):
        return _read_json(text, name, choices)
    if name.endswith(_DELIMITED) and choices.layout in (None, "table"):
        from fastseg.readers.tabular.tables import read_delimited

        if transcripts := read_delimited(text, choices.columns, certain=True, read_chat=_read_chat):
            return transcripts
    return _read_document(text, name, choices)


def _normalised(text: str) -> str:
    """The text with one kind of line end and space, and without the code fence that a chat puts around it."""
    text = text.lstrip("\ufeff")
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if re.match(r"\s*+```", text):
        text = text.rstrip().removesuffix("```")
        text = re.sub(_OPENING_FENCE, r"\1", text)
    return text.replace("\xa0", " ")


def _read_json(text: str, name: str, choices: Choices) -> list[Transcript]:
    from fastseg.readers.json_files.records import read_json

    def read_string(string: str) -> list[Transcript]:
        """Read a whole transcript that the JSON holds as one string."""
        return _read_document(_normalised(string), "", choices._replace(columns={}))

    return read_json(text, choices.columns, lines=name.endswith(_JSON_LINES), read_text=read_string)


def _read_document(text: str, name: str, choices: Choices) -> list[Transcript]:
    from fastseg.readers.running_text.documents import read_document

    return read_document(text, choices, markdown=name.endswith(_MARKDOWN))


def _read_chat(text: str) -> list[Transcript]:
    return _read_document(_normalised(text), "", Choices(layout="zoom-chat", unit=None, columns={}))


def _read_markup(text: str, head: str, name: str, choices: Choices) -> list[Transcript] | None:
    """TTML or a web page, or None for text that merely opens with <, as a chat's nick does."""
    from fastseg.readers.captions.ttml import read_ttml

    if transcripts := read_ttml(text):
        return transcripts
    # A nick such as <main> looks like a tag, but is never closed.
    has_real_tags = head.startswith(("<!", "<h", "<H")) or "</" in text
    looks_like_html = has_real_tags and re.search(_HTML, head)
    if name.endswith(_PAGES) or (looks_like_html and not name.endswith(_MARKDOWN)):
        return _read_page(text, choices)
    if head.startswith("<?xml"):
        raise ReadError(f"is XML, but neither TTML nor a web page; {ACCEPTED}")
    return None


def _read_page(html: str, choices: Choices) -> list[Transcript]:
    from fastseg.readers.ledger import LeftOutLines
    from fastseg.readers.running_text.documents import read_document
    from fastseg.readers.running_text.pages import page_text

    ledger = LeftOutLines()
    text = _normalised(page_text(html, ledger))
    transcripts = read_document(text, choices, ledger)
    first = transcripts[0]
    has_turns = first.speakers or first.starts
    if not has_turns and not choices.layout and sum(map(len, first.texts)) < _SHORTEST_PAGE:
        raise ReadError(f"is HTML with no transcript in it; {ACCEPTED}")
    return transcripts
