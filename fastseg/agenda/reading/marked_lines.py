"""An agenda's text as lines, each with the signs of its level: its marker, indent, heading and emphasis."""

import re
from typing import NamedTuple

from fastseg.agenda.reading.formatting import link_addresses, opens_with_link, unformatted
from fastseg.agenda.reading.item_tables import without_tables
from fastseg.agenda.reading.markers import NUMBERED, TIMED, Marked, split_marker, without_second_marker
from fastseg.agenda.reading.part_names import PAPER
from fastseg.agenda.reading.planned_times import after_time
from fastseg.errors import ReadError

_MAX_LINES = 5_000
_MAX_LINE_CHARS = 2_000
_TAB_WIDTH = 4
_STRAY_INDENT = 1  # Indents that differ by one column are meant to be the same.
_LONGEST_UNWRAPPED = 40  # A line this short did not end for lack of room.
_LONGEST_UNWRAPPED_JAPANESE = 30
_LEAST_HANGING_INDENT = 14  # Sub-items are indented by less. This is the width of 議案第１２号 and a space.

_JAPANESE = re.compile("[、-鿿｡-ﾟ（）]")
_HIDDEN = re.compile(
    r"""
    \A ---\n \w+: (?s:.*?) \n---\n       # YAML front matter
    | <!-- (?s:.*?) (?: --> | \Z )       # a comment
    | ^``` .*                            # a code fence, though not the lines inside it
    | ^ \[ [^\]\n]+ \] : [ ] \S+ $       # the address of a link that stands elsewhere
    | ~~ [^~\n]+ ~~                      # struck-out text
    """,
    re.MULTILINE | re.VERBOSE,
)
_QUOTE_MARKS = re.compile(r"^(?:> ?)+")
_HEADING = re.compile(r"(?P<hashes>#{1,6})(?:\s+|(?=[^\W\d]))")  # "## Roof" or "##Roof", but not "#1"
_RULE = re.compile(r"([-=_*~─━＝―]\s?)\1{2,}.?")  # "-----" or "* * *"
_HEADING_LEVEL_OF_UNDERLINE = {"=": 1, "-": 2}
_IN_BRACKETS = re.compile(r"[【<＜《\[](?P<inside>[^【】<>＜＞《》\[\]]+)[】>＞》\]]")  # 【報告事項】
_BOLD = re.compile(r"\*\*[^*]+\*\*")
_COLONS = (":", "：")
_TICK_BOX = re.compile(r"\[[ xX]\]\s*")
# A link to papers that is set apart from a title: "Roof - [slides](roof.pdf)". The title ends there.
_PAPERS_AFTER_TITLE = re.compile(
    rf"(?<= [\w)?*] ) (?: [ ] [-–—]+ [ ] | [ ] (?=\() | (?<=\)) [ ] ) (?= \(? \[ {PAPER} \] \( )",
    re.IGNORECASE | re.VERBOSE,
)


class Line(NamedTuple):
    """One line of an agenda that has some text."""

    marked: Marked
    indent: int  # in columns
    heading: int  # its level as a heading, where 1 is the highest, or 0 if it is none
    stressed: bool  # whether it is bold, is in brackets or ends in a colon
    after_blank: bool
    position: int  # how many lines with text come before it
    whole: str  # its text with any planned time that opens it
    addresses: tuple[str, ...]  # those of its links
    is_link: bool  # whether its text opens with a link
    is_quoted: bool

    @property
    def text(self) -> str:
        return self.marked.text

    @property
    def style(self) -> str:
        return self.marked.style

    @property
    def is_numbered(self) -> bool:
        return self.marked.is_numbered

    @property
    def is_plain(self) -> bool:
        """Whether it has no marker and is no heading."""
        return not self.style and not self.heading

    def is_indented_from(self, other: "Line") -> bool:
        return self.indent > other.indent + _STRAY_INDENT

    def with_text(self, text: str) -> "Line":
        return self._replace(marked=self.marked._replace(text=text))

    def with_style(self, style: str) -> "Line":
        return self._replace(marked=self.marked._replace(style=style))


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    after_blank = True
    for raw in without_tables(_visible_lines(text)):
        is_quoted = raw.startswith(">")
        raw = _QUOTE_MARKS.sub("", raw)
        if not after_blank and _is_underline(raw) and lines[-1].is_plain:
            # Under a line that stands alone, it makes a heading. Under a run of lines, it only ends them.
            if lines[-1].after_blank:
                lines[-1] = lines[-1]._replace(heading=_HEADING_LEVEL_OF_UNDERLINE[raw[0]])
            after_blank = True
            continue
        line = _parsed(raw, len(lines), after_blank=after_blank, is_quoted=is_quoted)
        is_blank = not re.search(r"\w", line.text) and not line.is_numbered
        if not is_blank:
            lines.append(line)
        after_blank = is_blank
    return _rejoined(_with_own_numbers(lines))


def _visible_lines(text: str) -> list[str]:
    """The lines without what Markdown would hide or strike out, once they are known to be within the limits."""
    typed = text.replace("\xa0", " ").splitlines()
    if len(typed) > _MAX_LINES:
        raise ReadError(f"is past an agenda's limit of {_MAX_LINES:,} lines")
    for number, raw in enumerate(typed, 1):
        if len(raw) > _MAX_LINE_CHARS:
            raise ReadError(f"line {number}: is past an agenda's limit of {_MAX_LINE_CHARS:,} characters a line")
    visible = _HIDDEN.sub("", "\n".join(typed))
    return [line.rstrip() for line in visible.split("\n")]


def _is_underline(raw: str) -> bool:
    return bool(_RULE.fullmatch(raw.strip())) and raw[0] in _HEADING_LEVEL_OF_UNDERLINE


def _parsed(raw: str, position: int, *, after_blank: bool, is_quoted: bool) -> Line:
    text = raw.lstrip()
    margin = raw.removesuffix(text)
    indent = len(margin.replace("\u3000", "  ").expandtabs(_TAB_WIDTH))

    level = 0
    if heading := _HEADING.match(text):
        level = len(heading["hashes"])
        text = text[heading.end() :].rstrip("# ")

    visible = unformatted(_PAPERS_AFTER_TITLE.sub("\t", text))
    marked = _split_marker_or_time(visible)
    title = _TICK_BOX.sub("", marked.text, count=1)
    if brackets := _IN_BRACKETS.fullmatch(title):
        title = brackets["inside"]

    is_emphasised = bool(_BOLD.fullmatch(text) or _IN_BRACKETS.fullmatch(text))
    stressed = is_emphasised or text.endswith(_COLONS) or title.endswith(_COLONS)
    return Line(
        marked._replace(text=title),
        indent,
        level,
        stressed,
        after_blank,
        position,
        whole=visible if marked.style == TIMED else title,
        addresses=tuple(link_addresses(text)),
        is_link=opens_with_link(split_marker(text).text),
        is_quoted=is_quoted,
    )


def _with_own_numbers(lines: list[Line]) -> list[Line]:
    """Give a bare number back to its title, as in "5 year plan", unless it is one of the numbers of a list."""
    numbers = {line.marked.number for line in lines if line.style == NUMBERED}
    checked = []
    for line in lines:
        mark = line.marked.mark
        if mark.isdecimal() and line.text[:1].islower() and not numbers & {int(mark) - 1, int(mark) + 1}:
            text = f"{mark} {line.text}"
            line = line._replace(marked=Marked(mark="", style="", text=text), whole=text)
        checked.append(line)
    return checked


def _split_marker_or_time(text: str) -> Marked:
    """In a timetable, the time that opens each line does the job of a marker."""
    marked = split_marker(text)
    if marked.mark:
        return marked
    untimed = after_time(text)
    if untimed == text:
        return marked
    return Marked(mark="", style=TIMED, text=without_second_marker(untimed))


def _rejoined(lines: list[Line]) -> list[Line]:
    """Join the rest of each wrapped line, and each title that stands below its number, to the line before."""
    joined: list[Line] = []
    for line in lines:
        if joined and _continues(joined[-1], line):
            last = joined[-1]
            space = "" if _is_wrapped_japanese(last, line) else " "
            longer = last.with_text(f"{last.text}{space}{line.text}".strip())
            whole = f"{last.whole}{space}{line.whole}".strip()
            joined[-1] = longer._replace(whole=whole, addresses=last.addresses + line.addresses)
        else:
            joined.append(line)
    return [line for line in joined if line.text]


def _continues(last: Line, line: Line) -> bool:
    if not line.is_plain:
        return False
    if not last.text or _is_wrapped_japanese(last, line):
        return True
    is_unfinished_item = bool(last.style) and len(last.text) > _LONGEST_UNWRAPPED and not last.text.endswith(".")
    return is_unfinished_item and line.text[0].islower() and not line.after_blank


def _is_wrapped_japanese(last: Line, line: Line) -> bool:
    """Whether the line is the rest of a full one. Japanese wraps anywhere, so only a deep indent shows that."""
    is_full = len(last.text) > _LONGEST_UNWRAPPED_JAPANESE and bool(_JAPANESE.match(last.text[-1]))
    hangs_deep = line.indent >= last.indent + _LEAST_HANGING_INDENT
    return is_full and hangs_deep and not line.after_blank and not line.text.startswith(("（", "("))
