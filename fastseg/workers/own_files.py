"""Knowing the files that fastseg wrote, so that a run over a folder does not read them back as transcripts.

Users choose these files' names, so they are known by how they open.
"""

import re
import zipfile

from fastseg.readers.decoding import is_zip
from fastseg.readers.read import SUFFIXES
from fastseg.text.clocks import seconds_in

# It stands before the suffix of every file that `--out` writes.
OUTPUT_MARK = ".fastseg"

_OPENING_BYTES = 4096
_WORD_OPENING_BYTES = 1 << 16

# How each format opens. A table of segments is CSV with its header, or JSON or JSON Lines with our first keys.
_JSON_TEXT = r'(?: null | "(?:[^"\\]|\\.)*" )'
_TABLE = rf"""
    \ufeff source,meeting,segment,start,stop,
  | \{{"version":\s?\d+, \s?"source":\s?{_JSON_TEXT}, \s?"meeting":\s?{_JSON_TEXT}, \s?"(?:segment|method)":
"""
# Such as "call.vtt: 4 segments in 120 utterances", and then the columns' headings.
_TEXT_TABLE = r"[^\n]*:\ [\d,]+\ segments?\ in\ [\d,]+\ utterances?\n (?: \#\ \  | \Z )"
_MARKDOWN_MINUTES = r"""
    \#\ (?:Minutes|議事録) [^\n]* \n\n
    (?: [^\n]+ \n\n ){0,3}                   # the speakers, and any notes
    (?: \#\#\ (?:Contents|目次) \n\n
        -\ \[1\.[^\n]*\]\(\#1                # a link to the first chapter
      | (?: \|\ (?:Time|時間)\ )?            # or the table of brief minutes
        \|\ (?:Length|長さ)\ \|\ (?:Topic|話題)\ \|
    )
"""
_PAGE = r'(?s:.{0,1000}) <meta\ name="generator"\ content="fastseg">'
_WEBVTT_CHAPTERS = r"WEBVTT\n\nNOTE\ Chapters\ made\ by\ fastseg"
_PODCAST_CHAPTERS = r'\{ \s* "version":\s*"[\d.]+", \s* "chapters":\s*\['
_FFMPEG_CHAPTERS = r";FFMETADATA1\n"
_PODLOVE_CHAPTERS = r"<\?xml[^\n]*\n<psc:chapters"
_CHAPTER_LIST = r"\ufeff? \#\ fastseg\ chapter\ list,\ version"
_OUTPUTS = (
    _CHAPTER_LIST,
    _TABLE,
    _TEXT_TABLE,
    _MARKDOWN_MINUTES,
    _PAGE,
    _WEBVTT_CHAPTERS,
    _PODCAST_CHAPTERS,
    _FFMPEG_CHAPTERS,
    _PODLOVE_CHAPTERS,
)
_TABLE_OPENING = re.compile(_TABLE, re.VERBOSE)
_OUTPUT_OPENING = re.compile("|".join(_OUTPUTS), re.VERBOSE)
# Word gives its own bookmarks large numbers, and our minutes count theirs from 1.
_FIRST_BOOKMARK = b'"_Toc000000001"'

_CHAPTER_LINE = re.compile(
    r"""[ ]*
    (?: \#(?P<utterance>\d+)                             # #12
      | ~?(?P<clock>\d+(?::\d\d){1,2}) (?:\.\d+)?        # 4:05, ~1:04:05 or 4:05.250
    )
    (?: [ ](?P<title>.*) )?
    """,
    re.VERBOSE,
)
# Speech fills about 15 bytes a second. A title for each minute or more comes nowhere near that.
_MOST_TITLE_BYTES_PER_SECOND = 2
# Most lines of speech end in a full stop, and few titles do. A question mark says nothing, since titles often ask.
_MOST_SENTENCES_PER_TITLE = 0.5
_SENTENCE_END = re.compile(r"[.!。！]\Z")


def is_result_name(name: str) -> bool:
    """Whether `--out` gives such a name: a transcript's, suffix and all, and then our mark."""
    input_name, mark, _ = name.rpartition(f"{OUTPUT_MARK}.")
    return bool(mark) and (input_name == "stdin" or input_name.lower().endswith(tuple(SUFFIXES)))


def opening_of(path: str) -> str:
    """The first few thousand bytes of a file, as text."""
    with open(path, "rb", buffering=0) as file:
        return file.read(_OPENING_BYTES).decode("utf-8", "replace").replace("\r\n", "\n")


def is_table(opening: str) -> bool:
    """Whether a file that opens so is a table of segments in CSV, JSON or JSON Lines."""
    return bool(_TABLE_OPENING.match(opening))


def is_output(path: str, opening: str) -> bool:
    """Whether the file is certainly a result, in any format but the lists of chapters that have no header."""
    if is_zip(opening.encode()):
        return _is_word_minutes(path)
    return bool(_OUTPUT_OPENING.match(opening))


def _is_word_minutes(path: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("word/document.xml") as document:
            return _FIRST_BOOKMARK in document.read(_WORD_OPENING_BYTES)
    except Exception:  # It is some other archive, or a damaged one, and reading it will say which.
        return False


def looks_like_chapter_list(opening: str) -> bool:
    """Whether every line is a start and a title, as in the `youtube` format and version 1 of `chapters`.

    These have no mark of ours. What tells them from a transcript is that they hold far too few words for their time.
    """
    if not _CHAPTER_LINE.match(opening):
        return False
    whole_lines = opening.split("\n")[:-1]  # The opening may end in the middle of a line.
    matches = [_CHAPTER_LINE.fullmatch(line) for line in whole_lines if line.strip()]
    chapters = list(filter(None, matches))
    if not chapters or len(chapters) < len(matches):
        return False
    titles = [chapter["title"] or "" for chapter in chapters]
    sentences = list(filter(_SENTENCE_END.search, titles))
    if len(sentences) > _MOST_SENTENCES_PER_TITLE * len(titles):
        return False
    if any(chapter["utterance"] for chapter in chapters):
        return True
    seconds = seconds_in(chapters[-1]["clock"]) - seconds_in(chapters[0]["clock"])
    title_bytes = len("".join(titles[:-1]).encode())  # The last chapter lies outside those seconds.
    return title_bytes <= _MOST_TITLE_BYTES_PER_SECOND * seconds
