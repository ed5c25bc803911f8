"""An agenda item's title, without the asides that stand beside it: its planned time, its owner and its papers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastseg.agenda.reading.planned_times import after_time, closing_time, is_time

# What can only be an aside.
_OWNER_OR_PAPER = re.compile(
    r"""
    (?: owner | lead | presenter | speaker | 担当者? | 発表者? | 説明者? | 報告者 ) \s* [:：] .*
    | (?: led[ ]by | presented[ ]by | owner ) [ ] .*
    | @[\w.-]+
    | remote(?:ly)? | in[ ]person | \d+[ ]min\w*[ ]each | add[ ]your .*
    | all | everyone | chair | 全員 | 各自 | 事務局
    | \w{1,8} (?: さん | 氏 | 様 | [部課係会社議室]長 | 委員 )     # 田中さん or 総務部長
    | (?: 資料 | 別紙 ) \s? [\d,、・~〜～-]+                      # 資料1、2
    | context | link | slides                                 # the text of a link to a paper
    | [\w.-]+ \.[a-z]{2,} / \S+                               # an address without its "https://"
    | (?-i: [A-Z][a-z]+ [ ] [A-Z][a-z]+ ) [ ] (?: slides | \(remote\) )    # a full name that says who presents
    """,
    re.IGNORECASE | re.VERBOSE,
)
# What has the shape of a name, though many a short title has it too.
_NAME = re.compile(
    r"""
    (?: (?:Dr|Mrs?|Ms|Cllr|Prof) \.? [ ] )?
    (?: [A-ZÀ-Þ] \.? [ ] )?                                   # an initial
    [A-ZÀ-Þ] [a-zß-ÿ'’]+
    (?: [ -] [A-ZÀ-Þ] [A-Za-zß-ÿ'’]* \.? ){0,2}               # up to two more names
    | [一-鿿々]{1,4} (?: \s [一-鿿々]{1,3} )?                    # 田中 or 田中 太郎
    | \w{1,6} [部課室]                                         # a department: 総務部
    """,
    re.VERBOSE,
)
# Words which show that something shaped like a name is not one, as in "Budget Review".
_NOT_A_NAME = re.compile(
    r"""
    \b (?: update | report | review | plan | status | draft | vote | budget | part | next | new | optional | final
         | decision | approval | \w{4,} (?:ing|tion|sion|ment|ed) ) s? \b
    | 案 | 報告 | 継続 | [審協決]議 | 承認 | 確認 | 共有 | 予定 | [上下前後]期 | 続 | 再 | 仮 | 新規
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The "(Mira)" of "Roof (Mira)".
_BRACKETS_LAST = re.compile(
    r"\s* [(（\[【<＜] (?P<inside> [^()（）\[\]【】<>＜＞]{0,80} ) [)）\]】>＞] \.? $",
    re.VERBOSE,
)
# What may stand between a title and its aside.
_SEPARATOR = re.compile(
    r"""
    (?: \s [-–—―|/]{1,2} \s | [—―／]       # "Roof - Mira"
      | (?<!\bon) (?<!\bof) (?<!\bfor) (?<!\band) (?<!\bfrom) (?<!\babout)    # "Update on @defer" is all title
        (?<![&+])                                                             # and so is "@defer & @stream"
        \s (?: (?: (?:led|hosted|presented) [ ] )? by [ ] )? (?=@)    # "Roof @mira" or "Roof by @mira"
      | \s (?=担当)
      | […‥]+ | [.・]{3,}                 # "Roof.....Mira"
      | \s\s | \u3000 )                   # a wide space
    \s*
    """,
    re.VERBOSE,
)
# What may stand between the parts of one aside.
_BETWEEN_PARTS = re.compile(
    r"""
    \s*
    (?: [,;、，・/／&+] | \band\b | \s[-–—]\s
      | \s(?=@) | (?<=\D)\s(?=\d) | (?<=分)\s    # the space in "@mira @tom", "Mira 5 min" or "5分 田中"
    )
    \s*
    """,
    re.VERBOSE,
)
_FURTHER_COLUMNS = re.compile(r"(?<=..)\t.*")
_DASH_AFTER_WORD = re.compile(r"(?<=\S{3}) [-–—] ")
_WEB_ADDRESS = re.compile(r"<?https?://[^\s()<>]+>?")
_ADDRESS_IN_BRACKETS = re.compile(rf" ?\({_WEB_ADDRESS.pattern}\)")
# Japanese with a space after every character: 開　会.
_SPACED_OUT = re.compile(r"[ぁ-鿿](?:\s+[ぁ-鿿])+")
# The punctuation that may be left at the end of a title once its aside has gone.
_LOOSE_ENDS = " \t\u3000-–—―:：|/,、…‥・"

_MIN_TITLE_CHARS = 2
_MAX_SUBTITLE_CHARS = 60  # Anything longer after a dash is a description.
_MIN_NAMED_ITEMS = 2  # One name alone shows no habit of naming owners.
_ADDRESS_PARTS_KEPT = 3


class _Ending(NamedTuple):
    """The end of a title, which may be an aside. `start` is where its bracket or separator starts."""

    start: int
    text: str


def is_name(text: str) -> bool:
    """Whether it could be the name of a person or a department."""
    return bool(_NAME.fullmatch(text)) and not _NOT_A_NAME.search(text)


def titles_of(texts: Sequence[str], *, is_timetable: bool = False) -> list[str]:
    """The title in each line of one list.

    A bare name after a title could be part of it, as in "App (Android)". So names are dropped only in a timetable
    or if half of the list has one, and if titles that differed still differ without them.
    """
    with_names = [_title_with_names(text) for text in texts]
    without_names = [_without_asides(title, drop_names=True) for title in with_names]
    n_named = sum(before != after for before, after in zip(with_names, without_names, strict=True))
    names_are_usual = is_timetable or n_named >= max(len(texts) / 2, _MIN_NAMED_ITEMS)
    stay_distinct = len(set(without_names)) == len(set(with_names))
    titles = without_names if names_are_usual and stay_distinct else with_names
    return [_with_plain_spacing(title) for title in titles]


def _title_with_names(text: str) -> str:
    """The text without everything that is surely no part of the title."""
    text = _without_addresses(text)
    text = after_time(text)
    text = _FURTHER_COLUMNS.sub("", text)
    text = _without_description(text)
    return _without_asides(text, drop_names=False)


def _without_addresses(text: str) -> str:
    """Drop web addresses. An item that is only an address is called by its end, such as "app pull 12"."""
    rest = _WEB_ADDRESS.sub("", _ADDRESS_IN_BRACKETS.sub("", text))
    address = _WEB_ADDRESS.search(text)
    if not address or re.search(r"\w", rest.partition("\t")[0]):
        return rest.strip()
    without_query = re.split("[?#]", address[0].strip("<>"))[0]
    parts = without_query.rstrip("/").split("/")
    after_scheme = parts[2:]  # The first two are "https:" and the nothing between its slashes.
    return " ".join(after_scheme[-_ADDRESS_PARTS_KEPT:])


def _without_description(text: str) -> str:
    before_dash = _DASH_AFTER_WORD.split(text, maxsplit=1)[0]
    is_description = len(text) - len(before_dash) > _MAX_SUBTITLE_CHARS
    return before_dash if is_description else text


def _with_plain_spacing(title: str) -> str:
    """Close the gaps that only served to line the title up with others."""
    if _SPACED_OUT.fullmatch(title):
        return "".join(title.split())
    return re.sub(r"\s\s+|\t", " ", title)


def _without_asides(title: str, *, drop_names: bool) -> str:
    """Take one aside after another off the end, as from "Roof - Mira (5 min)"."""
    while True:
        title = title.rstrip(_LOOSE_ENDS)
        start = _start_of_aside(title, drop_names)
        if start is None:
            return title
        title = title[:start]


def _start_of_aside(title: str, drop_names: bool) -> int | None:
    for ending in _endings(title):
        if ending.start < _MIN_TITLE_CHARS:
            continue
        if _is_aside(ending.text, drop_names):
            return ending.start
    return None


def _endings(title: str) -> Iterator[_Ending]:
    """The places to look for an aside: in closing brackets, after the last separator, and in a closing time."""
    if brackets := _BRACKETS_LAST.search(title):
        yield _Ending(brackets.start(), brackets["inside"])
    if separators := list(_SEPARATOR.finditer(title)):
        last = separators[-1]
        yield _Ending(last.start(), title[last.end() :])
    if time := closing_time(title):
        yield _Ending(time.start(), time["time"])


def _is_aside(text: str, drop_names: bool) -> bool:
    """Whether it holds only times, owners and papers. Beside one of those, a bare name is an owner: "Mira, 5 min"."""
    if is_time(text) or _OWNER_OR_PAPER.fullmatch(text.strip()):
        return True
    parts = [part for part in _BETWEEN_PARTS.split(text.strip()) if part]
    doubtful = [part for part in parts if not is_time(part) and not _OWNER_OR_PAPER.fullmatch(part)]
    if not doubtful:
        return True
    has_sure_part = len(doubtful) < len(parts)
    return (drop_names or has_sure_part) and all(is_name(part) for part in doubtful)
