"""Cutting WebVTT, SRT and SBV into cues, each with its identifier, its times and its text.

As in the WebVTT parsing rules, every timing line opens a cue, with or without an empty line above it. Unlike a player,
this keeps the text after an empty line inside a cue, and stops at a broken time instead of skipping its cue.
"""

import functools
import re
from collections.abc import Callable
from itertools import compress, count, repeat
from operator import contains
from typing import NamedTuple

from fastseg.readers.captions.stray_lines import MAY_HAVE_STRAY_LINES, lines_above_first_cue, spoken_lines
from fastseg.readers.timing.units import Place
from fastseg.transcript import Boilerplate, LeftOut

# Any run of digits and marks will do for a time. The column as a whole is then read, or refused, by `seconds_column`.
_TIME = (
    r"[0-9０-９]++[:.;：．] ?+[0-9:.,;：，،．０-９]++"
    r"(?:(?<![0-9]) [0-9:,]++)*+"  # machine translation puts a space after each mark
)
# ->, —>, --&gt; or →. Such an arrow counts only if a time follows it and ends the line.
_MISTYPED_ARROW = rf"(?:[-–—－]++ ?(?:[>＞]|&gt;)|→)(?=[ \t]*+{_TIME}[ \t]*+\n)"
_ARROW = rf"[ \t　]*+(?:-->|{_MISTYPED_ARROW})[ \t　]*+"
# What may follow the times: WebVTT's align:start, or SRT's X1:40.
_SETTINGS = r"(?:(?=\n)|(?:[ \t]++(?:[a-z]++|[A-Z]\d?):\S++)*+(?!\S))"
# An identifier is a line between an empty one and the times.
_IDENTIFIER = r"(?:[ \t]*+\n(?P<id>[^\n>]++)\n|)"
# 00:01.500 --> 00:04.000
_ARROW_CUE = re.compile(rf"\n{_IDENTIFIER}[ \t]*+(?P<start>{_TIME}){_ARROW}(?P<end>{_TIME}){_SETTINGS}", re.ASCII)
# 0:00:01.500,0:00:04.000. The identifier is empty, and is there to give both patterns the same groups.
_SBV_TIME = r"\d++:\d\d:\d\d\.\d++"
_SBV_CUE = rf"\n(?P<id>)(?P<start>{_SBV_TIME}),(?P<end>{_SBV_TIME})[ \t]*+(?=\n)"
# Splitting at either pattern gives its three groups and then the text below, for each cue.
_PIECES_A_CUE = 4

_SRT_TIME = r"\d\d:\d\d:\d\d,\d{3}"
_HEADER = re.compile(r"\n[ \t\ufeff]*+WEBVTT(?![^\s-])")
# The header of a second file, joined to one that lacks its last line end.
_HEADER_IN_A_LINE = r"(?<=[^\s\ufeff])(\ufeff?WEBVTT\n\n)"
# A cue's number: 7, or Webex's 7 "Ann".
_CUE_NUMBER = re.compile(r'[ \t\ufeff]*+\d++(?: ".*+)?\s*+')
# How far into the text the header or the first cue must begin.
_HEAD_CHARS = 4000
_SBV_HEAD_CHARS = 200
# Two line breaks are put before the text, so that its first cue follows an empty line like any other.
_PADDING = "\n\n"
_FIRST_LINE_NUMBER = 1 - len(_PADDING)


class Cues(NamedTuple):
    """The cues of a file as columns, and the lines that belong to none of them."""

    layout: str
    ids: list[str | None]
    starts: list[str]
    ends: list[str]
    texts: list[str]
    left_out: list[LeftOut]
    # Names the line of a cue's times.
    place: Place


def find_cues(text: str) -> Cues | None:
    """The cues of a text with \\n for its line ends, or None if it is no subtitle file."""
    text = f"{_PADDING}{text}\n"
    header = _HEADER.search(text, 0, _HEAD_CHARS)
    if header and text.rfind("WEBVTT") >= header.end():
        text = re.sub(_HEADER_IN_A_LINE, r"\n\1", text)

    pattern = _ARROW_CUE
    if header:
        layout = "WebVTT"
    elif re.match(rf"\s*?{_SBV_CUE}", text[:_SBV_HEAD_CHARS]):
        layout = "SBV"
        pattern = re.compile(_SBV_CUE)
    elif _opens_like_srt(text):
        layout = "SRT"
    else:
        return None

    pieces = pattern.split(text)
    above = pieces.pop(0)
    # A cue's payload is everything from its times to the next cue.
    ids, starts, ends, payloads = (pieces[field::_PIECES_A_CUE] for field in range(_PIECES_A_CUE))
    # Most files need no line numbers, so they are counted on first use.
    line_numbers = functools.cache(lambda: _line_numbers(text, pattern))

    first_lacks_id = bool(ids) and not ids[0]
    left_out = lines_above_first_cue(_without_number(above) if first_lacks_id else above, _FIRST_LINE_NUMBER)
    if not starts and not all(isinstance(part, Boilerplate) for part in left_out):
        return None
    if None in ids and (ids[0] or _CUE_NUMBER.fullmatch(_last_line(above))):
        _remove_stray_numbers(payloads, ids)
    texts = _texts(payloads, line_numbers, left_out)
    cues = Cues(layout, ids, starts, ends, texts, left_out, lambda cue: f"line {line_numbers()[cue]}")
    if not header or not all(texts):
        _give_back_speech(cues)
    return cues


def _opens_like_srt(text: str) -> bool:
    """Whether a text with no header is subtitles. A range of times may also open a turn of running text."""
    first = _ARROW_CUE.search(text, 0, _HEAD_CHARS)
    if not first:
        return False
    line_above = first["id"] or _last_line(text[: first.start()])
    if _CUE_NUMBER.fullmatch(line_above) or re.fullmatch(_SRT_TIME, first["start"]):
        return True
    # Only subtitles have a voice tag or JSON below their times.
    return text.startswith(("\n<v ", '\n{"'), first.end())


def _last_line(text: str) -> str:
    return text.rstrip().rpartition("\n")[2]


def _line_numbers(text: str, pattern: re.Pattern[str]) -> list[int]:
    """The number of each cue's timing line."""
    numbers = []
    number = _FIRST_LINE_NUMBER
    position = 0
    for match in pattern.finditer(text):
        number += text.count("\n", position, match.end())
        numbers.append(number)
        position = match.end()
    return numbers


def _without_number(payload: str) -> str:
    """The payload without its last line, if that is the number of the next cue."""
    rest, _, last_line = payload.rstrip().rpartition("\n")
    return rest if _CUE_NUMBER.fullmatch(last_line) else payload


def _remove_stray_numbers(payloads: list[str], ids: list[str | None]) -> None:
    """Where empty lines are missing or doubled, a cue's number ends up in the payload above it. Take it out."""
    for cue in range(1, len(ids)):
        if ids[cue] is None:
            payloads[cue - 1] = _without_number(payloads[cue - 1])


def _texts(payloads: list[str], line_numbers: Callable[[], list[int]], left_out: list[LeftOut]) -> list[str]:
    """The speech in each payload. Any other lines are added to `left_out`."""
    texts = list(map(str.strip, payloads))
    cues_of_several_lines = compress(count(), map(contains, texts, repeat("\n")))
    for cue in cues_of_several_lines:
        # The search skips the line break that ends the timing line.
        if MAY_HAVE_STRAY_LINES.search(payloads[cue].rstrip(), 1):
            is_last = cue == len(payloads) - 1
            texts[cue] = spoken_lines(payloads[cue], line_numbers()[cue], is_last, left_out)
    return texts


def _give_back_speech(cues: Cues) -> None:
    """Where the empty line stands above a cue's last line and not below it, that line was taken for an identifier."""
    if "".join(filter(None, cues.ids)).isdigit():
        return
    for cue, line in enumerate(cues.ids):
        if cue == 0 or not line or not _reads_like_speech(line):
            continue
        # WebVTT allows any words as an identifier, so there it takes an empty cue above to show the slip.
        if cues.layout != "WebVTT" or not cues.texts[cue - 1]:
            cues.texts[cue - 1] = f"{cues.texts[cue - 1]}\n{line}".strip()
            cues.ids[cue] = None


def _reads_like_speech(line: str) -> bool:
    """Whether a line is neither a cue's number nor a code, which is one word with a digit in it."""
    if _CUE_NUMBER.fullmatch(line):
        return False
    return " " in line.strip() or not re.search(r"\d", line)
