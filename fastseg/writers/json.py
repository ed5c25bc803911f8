"""Writing JSON, with one object for each transcript, and JSON Lines, with one for each segment."""

import json
import re
from typing import TYPE_CHECKING

from fastseg.writers.rows import Row, fields_of
from fastseg.writers.terminal import UNSAFE_CHARACTER

if TYPE_CHECKING:  # `fastseg convert` writes JSON without loading Numba
    from fastseg.results.result import Result
    from fastseg.results.segments import Segment

# The version of the stored format, which every object carries.
VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# No string can hold this, since its quotation marks would be escaped there.
_PLACE_OF_TEXT = b'"text": null'
_PRINTABLE_ASCII = bytes(range(ord(" "), ord("~") + 1))


def render(result: "Result") -> bytes:
    transcript = result.transcript
    segments = list(map(_with_children, result.segments))
    return _line_with_speech(
        {
            "version": VERSION,
            "source": transcript.source,
            "meeting": transcript.meeting,
            "method": result.method.name if result.method else None,
            "utterances": len(transcript),
            "boundaries": result.boundaries,
            "segments": segments,
            "agenda": result.agenda,
            "undiscussed": result.undiscussed,
            "agenda_items": [item._asdict() for item in result.agenda_items],
        },
        segments,
    )


def render_lines(result: "Result") -> str:
    transcript = result.transcript
    return "".join([segment_line(segment, transcript.source, transcript.meeting) for segment in result.segments])


def segment_line(segment: "Segment", source: str | None, meeting: str | None = None) -> str:
    """One segment as a line of JSON Lines."""
    row = {"version": VERSION, "source": source, "meeting": meeting} | _with_children(segment)
    return _line_with_speech(row, [row]).decode()


def _with_children(segment: "Segment") -> Row:
    return _json_fields(segment) | {"children": list(map(_json_fields, segment.children))}


def _json_fields(segment: "Segment") -> Row:
    """The columns of a table, and what only JSON has."""
    return fields_of(segment) | {
        "other_titles": segment.other_titles,
        "agenda_path": segment.agenda_path,
        "agenda_confidence": segment.agenda_confidence,
        "agenda_doubtful": segment.agenda_doubtful,
        "joined_titles": segment.joined_titles,
    }


def _line_with_speech(value: Row, segments: list[Row]) -> bytes:
    """As `json_line` in UTF-8, for a value that holds those segments. Their texts are taken out and quoted apart."""
    texts = []
    for segment in segments:
        for row in segment, *segment["children"]:
            texts.append(row["text"])
            row["text"] = None
    opening, *rests = json_line(value).encode().split(_PLACE_OF_TEXT)
    parts = [opening]
    for text, rest in zip(texts, rests, strict=True):
        parts += b'"text": "', _escaped(text), b'"', rest
    return b"".join(parts)


def _escaped(text: str) -> bytes:
    """Speech as it stands between JSON's quotation marks. `json` takes five times as long over ordinary speech."""
    data = text.encode(errors="surrogatepass")
    escaped = data.replace(b"\\", rb"\\").replace(b'"', rb"\"").replace(b"\n", rb"\n")
    other_characters = escaped.translate(None, _PRINTABLE_ASCII).decode(errors="surrogatepass")
    return escaped if other_characters.isprintable() else _inert_json(text)[1:-1].encode()


def json_line(value: object) -> str:
    """One line of JSON in which Japanese stays readable, and nothing can act on a terminal."""
    return _inert_json(value) + "\n"


def _inert_json(value: object) -> str:
    encoded = _encode(value)
    return encoded if encoded.isprintable() else UNSAFE_CHARACTER.sub(_unicode_escape, encoded)


def _unicode_escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
