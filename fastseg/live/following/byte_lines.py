"""Splitting bytes into whole lines as they arrive, and turning those lines into text."""

import codecs
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fastseg.errors import ReadError
from fastseg.readers.decoding import check_encoding, check_is_text, detected_encoding, is_zip, plain_utf8

# A line that never ends is broken off after this many bytes. The number is even, for the sake of UTF-16.
LONGEST_LINE = 1 << 20

_UNIT_BYTES = 2  # of UTF-16
_SAMPLE_BYTES = 2000
# A carriage return alone ends a line too, as where a recogniser writes each draft over the last.
_AFTER_LONE_RETURN = re.compile(r"(?<=\r)(?=[^\n])")
_BYTE_ORDER_MARK = "\ufeff"


class Line(NamedTuple):
    """A line of the input with its line end, and its number from 1."""

    number: int
    text: str


class Retraction(NamedTuple):
    """The input has changed, and its last so many lines are no longer there."""

    n_lines: int


def wide_encoding(opening: bytes) -> str | None:
    """The kind of UTF-16 that the first two bytes of a file show, if any."""
    if opening.startswith(codecs.BOM_UTF16_LE) or re.match(rb"[^\0]\0", opening):
        return "utf-16-le"
    if opening.startswith(codecs.BOM_UTF16_BE) or re.match(rb"\0[^\0]", opening):
        return "utf-16-be"
    return None


class LineSplitter:
    """Gives the same lines however the bytes are divided. `rest` is the line that is still being written."""

    def __init__(self) -> None:
        self.rest = bytearray()
        self._line_end = b""

    def add(self, data: bytes) -> list[bytes]:
        """The lines that these bytes complete."""
        n_searched = len(self.rest)
        self.rest += data
        if not self._line_end:
            if len(self.rest) < _UNIT_BYTES:
                return []
            self._line_end = "\n".encode(wide_encoding(bytes(self.rest[:_UNIT_BYTES])) or "ascii")
            n_searched = 0
        lines = []
        while stop := self._end_of_first_line(n_searched):
            lines.append(bytes(self.rest[:stop]))
            del self.rest[:stop]
            n_searched = 0
        return lines

    def _end_of_first_line(self, n_searched: int) -> int:
        """Where the first line stops, or 0 if it is not whole yet."""
        width = len(self._line_end)
        found = self.rest.find(self._line_end, max(n_searched - width, 0), LONGEST_LINE)
        # In UTF-16, the halves of two other characters can look like a line end.
        while found >= 0 and found % width:
            found = self.rest.find(self._line_end, found + 1, LONGEST_LINE)
        if found >= 0:
            return found + width
        return LONGEST_LINE if len(self.rest) >= LONGEST_LINE else 0


class LineDecoder:
    """Decodes the lines of one input in order. A damaged line costs a warning and some characters, and no more.

    An input may be plain ASCII for an hour, so its encoding cannot be settled from its opening. Unless the encoding is
    named, or is UTF-16, each line that is valid UTF-8 is read as that, and the encoding of the others is detected.
    """

    def __init__(self, encoding: str | None, complain: Callable[[str], None]) -> None:
        if encoding is not None:
            check_encoding(encoding)
        self._encoding = encoding
        self._complain = complain
        self._has_begun = False
        # How many more of the lines beyond ASCII were UTF-8 than were not. While some were, the rest are damaged.
        self._lead_of_utf8 = 0
        self._sample = b""
        self._detected = "utf-8"

    def decode(self, lines: Sequence[bytes], first_number: int) -> list[Line]:
        if lines and not self._has_begun:
            self._has_begun = True
            check_is_text(lines[0])
            if is_zip(lines[0]):
                raise cannot_follow("a Word or Excel file")
            # Only the first line has a byte order mark, so the name must say the order.
            if self._encoding is None or codecs.lookup(self._encoding).name == "utf-16":
                self._encoding = wide_encoding(lines[0]) or self._encoding
        texts = [None if self._encoding else plain_utf8(line) for line in lines]
        if self._encoding is None:
            others = [line for line, text in zip(lines, texts, strict=True) if text is None]
            self._lead_of_utf8 += sum(not text.isascii() for text in texts if text) - len(others)
            self._detect(others, [line for line in lines if line.isascii()])
        decoded = []
        for number, (line, text) in enumerate(zip(lines, texts, strict=True), first_number):
            text = self._decoded(number, line) if text is None else text
            pieces = _AFTER_LONE_RETURN.split(text.removeprefix(_BYTE_ORDER_MARK))
            decoded += [Line(number, piece) for piece in pieces]
        return decoded

    def _detect(self, lines: list[bytes], plain_lines: list[bytes]) -> None:
        """Guess again with these lines, which are not UTF-8, until there have been enough to be sure."""
        if not lines or self._lead_of_utf8 >= 0 or len(self._sample) >= _SAMPLE_BYTES:
            return
        sample = self._sample + b"".join(lines)
        doubts: list[str] = []
        try:
            # The plain lines around them show the language, which narrows the choice.
            encoding = detected_encoding(b"".join(plain_lines) + sample, doubts.append)
        except ReadError:
            return  # They are no text, and each gets its warning.
        if doubts and encoding != self._detected:
            self._complain(f"its encoding was guessed to be {encoding}; if that is wrong, name it with --encoding")
        self._sample = sample
        self._detected = encoding

    def _decoded(self, number: int, line: bytes) -> str:
        encoding = self._encoding or self._detected
        try:
            return line.decode(encoding)
        except UnicodeError:
            self._complain(f"line {number}: has bytes that are not {encoding}, which were read as \ufffd")
            return line.decode(encoding, "replace")


def cannot_follow(kind: str) -> ReadError:
    """The error for a format that has no meaning line by line."""
    return ReadError(
        f"is {kind}, which can be read only once it is complete; use `fastseg segment`, "
        "or write JSON Lines, WebVTT, SRT or plain text"
    )
