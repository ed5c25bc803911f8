"""Turning a file's bytes into text, or into a message that says what the bytes are instead."""

import contextlib
import re
from collections.abc import Callable

from fastseg.errors import ParameterError, ReadError, warn

ACCEPTED = "fastseg reads WebVTT, SRT, SBV, TTML, JSON, JSON Lines, CSV, TSV, xlsx, docx, HTML, Markdown and plain text"

# The first bytes of files that people may try to read.
_SIGNATURES = {
    "audio or video, which must be transcribed first": (
        rb"ID3[\2-\4]"  # MP3 with tags
        rb"|RIFF....(?:WAVE|AVI )"
        rb"|\0...ftyp"  # MP4 and M4A
        rb"|OggS\0"
        rb"|fLaC[\0\x80]"
        rb"|\x1aE\xdf\xa3"  # Matroska and WebM
        rb"|\xff[\xf1-\xf3\xfb]"  # bare AAC and MP3
        rb"|0&\xb2u"  # Windows Media
    ),
    "a PDF": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
    # gzip, bzip2, xz, Zstandard and 7-Zip.
    "a compressed file": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf",
    "an old or password-protected Office file": rb"\xd0\xcf\x11\xe0",
    "a Parquet file": rb"PAR1[\0-\x1f]",
    "an RTF document": rb"\{\\rtf",
}
# It has one group for each kind of file, in the order above.
_SIGNATURE = re.compile(b"|".join(b"(%s)" % pattern for pattern in _SIGNATURES.values()), re.DOTALL)

# An archive opens with its first member, or with its table of contents if it has none.
_ZIP_SIGNATURES = (b"PK\3\4", b"PK\5\6")

# ISO-2022 and UTF-16 can consist of ASCII bytes alone, and so pass for UTF-8. The first switches to Japanese or Korean
# with this escape, and the second has more NULs in its first bytes than a text has by accident.
_ESCAPE = b"\x1b"
_ISO_2022_SWITCH = b"\x1b$"
_HEAD_BYTES = 1024
_MAX_STRAY_NULS = 3

# Below this confidence, chardet has not told the encoding from others that are like it.
_SURE = 0.5
# Below this one, the result is in no language at all.
_GARBLED = 0.01


def decode(data: bytes, encoding: str | None, doubts: list[str] | None = None) -> str:
    """The text of a file, in the encoding given or else detected.

    A doubtful guess is named in `doubts`, or in a warning if there is no such list.
    """
    check_is_text(data)
    if encoding:
        check_encoding(encoding)
        return data.decode(encoding)
    # UTF-8 needs no detection, which would double the time that reading takes.
    text = plain_utf8(data)
    if text is None:
        return data.decode(detected_encoding(data, warn if doubts is None else doubts.append))
    return text


def is_zip(data: bytes) -> bool:
    """Whether the bytes open as a zip archive does, which Word and Excel files are."""
    return data.startswith(_ZIP_SIGNATURES)


def check_is_text(data: bytes) -> None:
    """Refuse the opening of a file that is known to hold something else, such as audio."""
    signature = _SIGNATURE.match(data)
    if signature and signature.lastindex:
        kind = list(_SIGNATURES)[signature.lastindex - 1]
        raise ReadError(f"is {kind}; {ACCEPTED}")


def check_encoding(encoding: str) -> None:
    try:
        b" ".decode(encoding, "ignore")
    except LookupError:
        raise ParameterError(f"encoding must name a text encoding, such as cp932, not {encoding!r}") from None


def plain_utf8(data: bytes) -> str | None:
    """The text if it is UTF-8, and otherwise None."""
    is_iso_2022 = _ESCAPE in data and _ISO_2022_SWITCH in data
    if not is_iso_2022 and data.count(0, 0, _HEAD_BYTES) <= _MAX_STRAY_NULS:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode()
    return None


def detected_encoding(data: bytes, doubt: Callable[[str], None]) -> str:
    """The likeliest encoding. `doubt` is told if that is a mere guess."""
    import chardet

    guess = chardet.detect(data, max_bytes=len(data), prefer_superset=True, compat_names=False)
    encoding = guess["encoding"]
    if not encoding or guess["confidence"] < _GARBLED:
        raise ReadError(
            f"is binary, or text whose encoding is damaged or not detected (name it with --encoding); {ACCEPTED}"
        )
    text = data.decode(encoding, "replace") if guess["confidence"] < _SURE else ""
    if example := re.search(r"[^\0-\x7f]", text):
        line = text.count("\n", 0, example.start()) + 1
        doubt(
            f"its encoding was guessed to be {encoding}, which gives {example[0]!r} on line {line}; "
            "if that is wrong, save it as UTF-8 or name its encoding with --encoding"
        )
    return encoding
