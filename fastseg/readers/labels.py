"""Splitting speakers' names off the start of subtitles or cells, as in `Ann: Hello` or `【田中】はい`."""

import functools
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress, pairwise, repeat
from typing import Any, NamedTuple

from fastseg.readers.cell_text import Labels
from fastseg.readers.speakers import is_full_name, looks_like_name, speakers_among


class _Style(NamedTuple):
    """The marks before and after a name."""

    opener: str
    closer: str


class _Split(NamedTuple):
    """The texts without their labels, the speakers, and how many texts have one."""

    texts: Sequence[str]
    speakers: Labels
    n_named: int


# Square brackets are tried before the colon, which may follow them.
_STYLES = (
    _Style("【", "】"),
    _Style("[", "]"),
    _Style("［", "］"),
    _Style("", ":"),
    _Style("", "："),
    _Style("(", ")"),
    _Style("（", "）"),
    _Style("<", ">"),
    _Style("", "\n"),
)
# Captions announce a new speaker with >> or a dash.
_TURN_MARK = re.compile(r"\s*+(?:>>++ ?|[-–] ?)?")
# Markdown's bold around a label, with its colon inside or outside: **Ann:** or **Ann**:
_BOLD_LABEL = r"\A\*\*([^*\n]++)(?:(?<=[:：])\*\*|\*\*(?=[:：]))"
# What follows the colon of 10:30.
_MINUTES = re.compile(r"\d\d?(?!\d)")
_MAX_LABEL_CHARS = 124
# A bracket is not tried unless at least one text in this many has it.
_MAX_TEXTS_PER_BRACKET = 100
# First lines are names only if most texts have a second line, and the first lines come back.
_MIN_SHARE_WITH_TWO_LINES = 0.8
_MAX_SHARE_OF_DISTINCT_FIRST_LINES = 0.7
_MIN_TEXTS_TO_TRUST_ALL = 4
# "Speaker 1:30 people came" has a label only if Speaker 1 has this many turns.
_MIN_TURNS_BEFORE_A_NUMBER = 5
# Where only some texts are named, each name must come back: the more often, the rarer the labels.
_RARE_LABELS_ONE_IN = 10
_MIN_TURNS_A_NAME = 2
_MIN_TURNS_A_NAME_IF_RARE = 4
_FREQUENT_LABELS_ONE_IN = 3
# A file is judged by this many of its first texts, because looking at all would slow every file down.
_SAMPLE = 40
# Subtitles that name a speaker only at a change do so once more now and then, as after a pause.
_MAX_SHARE_REPEATED = 0.2
_MIN_UNNAMED_PER_REPEAT = 3
# Captions open with one of these where somebody else begins to speak.
_NEW_SPEAKER_MARKS = (">>", "- ", "– ")

# Japanese minutes open each speech with a mark and a name: ○山田（太）委員
PRINTED_NAME = re.compile(
    r"""
    \s*+ [○〇◯◎◆]
    (?P<name> (?: [^\s（。、] | （ [^）\n]*+ ） )++ )    # a space may stand only inside parentheses
    (?: \s | \Z )
    """,
    re.VERBOSE,
)
_LEADING_LABEL = re.compile(
    r"""\s*+
    (?: [\[【] (?P<bracketed> [^\]】\n]{1,60}+ ) [\]】] [:：]?     # [Ann] or 【田中】
      | (?P<bare> [^:：\n.。,、]{1,60}+ ) (?: :\s | ： )           # "Ann: " or 田中：
    )""",
    re.VERBOSE,
)


def split_labels(texts: list[str]) -> dict[str, Any]:
    """The columns "text" and "speaker", by the style of label that names the most texts. Only "text" if none does."""
    if _have_printed_names(texts):
        return _split_printed_names(texts)
    if texts and texts[0].startswith("**"):
        texts = [re.sub(_BOLD_LABEL, r"\1", text) for text in texts]
    whole = "".join(texts)
    columns: dict[str, Any] = {"text": texts}
    most_named = 0
    for style in _STYLES:
        if style.closer not in whole or style.opener not in whole:
            continue
        if style.opener and whole.count(style.opener) <= max(most_named, len(texts) // _MAX_TEXTS_PER_BRACKET):
            continue
        split = _split(texts, style)
        if split and split.n_named > most_named:
            columns = {"text": split.texts, "speaker": split.speakers}
            most_named = split.n_named
        if most_named > len(texts) / 2:
            break
    if 0 < most_named < len(texts):
        columns["speaker"] = held_until_next(columns["speaker"], columns["text"])
    return columns


def held_until_next(speakers: Labels, texts: Sequence[object]) -> Labels:
    """Give each text with no name the speaker above it, if the file names a speaker only where another takes over.

    In a file that names the same speaker again and again, a missing name means that the speaker is unknown.
    """
    # The first rows rule out most files that name every text, at little cost.
    n_early_repeats = sum(name is not None and name == before for before, name in pairwise(speakers[:_SAMPLE]))
    if n_early_repeats > _MAX_SHARE_REPEATED * _SAMPLE or not _names_mark_changes(speakers):
        return speakers
    held = []
    speaker = None
    for name, text in zip(speakers, texts, strict=True):
        if name or str(text).startswith(_NEW_SPEAKER_MARKS):
            speaker = name
        held.append(speaker)
    return held


def _names_mark_changes(speakers: Labels) -> bool:
    """Whether a name seldom repeats the one before it, and far less often than a name is missing."""
    names = list(filter(None, speakers))
    n_repeats = sum(map(str.__eq__, names, names[1:]))
    n_unnamed = len(speakers) - len(names)
    return n_repeats <= min(_MAX_SHARE_REPEATED * len(names), n_unnamed / _MIN_UNNAMED_PER_REPEAT)


def without_own_labels(texts: list[str], speakers: Sequence[object]) -> list[str]:
    """The texts of a table that has a column of speakers, without the labels that name those speakers once more."""
    if _have_printed_names(texts):
        return _split_printed_names(texts)["text"]
    if not any(map(_own_label_length, texts[:_SAMPLE], speakers)):
        return texts
    return [text[_own_label_length(text, speaker) :] for text, speaker in zip(texts, speakers, strict=True)]


def _own_label_length(text: str, speaker: object) -> int:
    """How long the text's label is, or 0 unless it is the speaker's whole name or one word of it."""
    match = _LEADING_LABEL.match(text) if isinstance(speaker, str) else None
    if not match:
        return 0
    label = (match["bracketed"] or match["bare"]).casefold().split()
    name = str(speaker).casefold().split()
    is_own = "".join(label) == "".join(name) or (len(label) == 1 and label[0] in name)
    return match.end() if is_own else 0


def _have_printed_names(texts: list[str]) -> bool:
    """Whether most texts open as speeches in Japanese minutes do. The items of a list have nothing after the name."""
    sample = texts[:_SAMPLE]
    matches = filter(None, map(PRINTED_NAME.match, sample))
    return sum(match.end() < len(match.string) for match in matches) > len(sample) / 2


def _split_printed_names(texts: list[str]) -> dict[str, Any]:
    matches = list(map(PRINTED_NAME.match, texts))
    speakers = [match["name"] if match else None for match in matches]
    rests = [text[match.end() :] if match else text for text, match in zip(texts, matches, strict=True)]
    return {"text": rests, "speaker": held_until_next(speakers, rests)}


def _split(texts: list[str], style: _Style) -> _Split | None:
    """The texts split in one style, or None if too few have a name for it to be their style."""
    # A text's head is what stands before its first closing mark, and its rest is what follows.
    # Keeping a tuple for each text would have the garbage collector go over them all, again and again.
    parts = list(chain.from_iterable(map(str.partition, texts, repeat(style.closer))))
    heads, closers, rests = parts[0::3], parts[1::3], parts[2::3]
    head_counts = Counter(compress(heads, closers))
    if style.closer == "\n" and not _may_be_name_lines(head_counts, len(texts)):
        return None

    label_of_head = {}
    turns = Counter[str]()
    for head, count in head_counts.items():
        label = _label(head, style.opener) if len(head) <= _MAX_LABEL_CHARS else None
        if label:
            label_of_head[head] = label
            turns[label] += count
    # A label with nothing after it, such as [Music], is no sign of a speaker.
    spoken_turns = turns if all(rests) else Counter(map(label_of_head.get, compress(heads, rests)))
    names = speakers_among(spoken_turns)
    if style.closer == ":" and _all_are_labelled(turns, names, len(texts)):
        names = set(turns)
    name_of_head = {head: label for head, label in label_of_head.items() if label in names}
    speakers = list(map(name_of_head.get, heads))

    doubtful_heads = set(filter(_may_end_in_time_or_address, name_of_head)) if style.closer in ":：" else set()
    if doubtful_heads or head_counts.total() < len(texts):
        for row, (head, closer) in enumerate(zip(heads, closers, strict=True)):
            is_doubtful = head in doubtful_heads
            if not closer or (is_doubtful and _is_time_or_address(head, rests[row], turns[name_of_head[head]])):
                speakers[row] = None

    n_named = len(texts) - speakers.count(None)
    if not _are_labels(speakers, n_named, style):
        return None
    if style.opener:
        rests = [rest.removeprefix(":").removeprefix("：") for rest in rests]
    if n_named < len(texts):
        rests = [rest if speaker else text for speaker, rest, text in zip(speakers, rests, texts, strict=True)]
    return _Split(rests, speakers, n_named)


def _may_be_name_lines(first_lines: Counter[str], n_texts: int) -> bool:
    most_have_two_lines = first_lines.total() > _MIN_SHARE_WITH_TWO_LINES * n_texts
    return most_have_two_lines and len(first_lines) < _MAX_SHARE_OF_DISTINCT_FIRST_LINES * n_texts


def _all_are_labelled(turns: Counter[str], names: set[str], n_texts: int) -> bool:
    """Whether every text has a label, and half have a plain name. The rest are then names that people made up."""
    if n_texts < _MIN_TEXTS_TO_TRUST_ALL or turns.total() != n_texts:
        return False
    return sum(turns[name] for name in names) >= n_texts / 2


def _may_end_in_time_or_address(head: str) -> bool:
    return head[-1].isdigit() or head.endswith(("http", "https"))


def _is_time_or_address(head: str, rest: str, n_turns: int) -> bool:
    """Whether the colon between the head and the rest is that of 10:30 or https://, which marks nobody."""
    if rest.startswith("//"):
        return True
    return head[-1].isdigit() and bool(_MINUTES.match(rest)) and n_turns < _MIN_TURNS_BEFORE_A_NUMBER


def _are_labels(speakers: Labels, n_named: int, style: _Style) -> bool:
    """Whether enough texts are named, or the names are convincing enough, for the file to have labels."""
    n_texts = len(speakers)
    if n_named > n_texts / 2:
        return True

    # Subtitles often name a speaker only where another takes over.
    names = set(filter(None, speakers))
    has_several = len(names) > 1
    first_is_named = bool(speakers[0])
    min_turns = _MIN_TURNS_A_NAME if n_named > n_texts / _RARE_LABELS_ONE_IN else _MIN_TURNS_A_NAME_IF_RARE
    if has_several and len(names) <= n_named / min_turns:
        return True
    open_and_look_like_names = first_is_named and has_several and all(map(looks_like_name, names))
    if style.opener:
        # Brackets hold sounds more often than names, so their look alone is not enough.
        are_frequent = n_named > n_texts / _FREQUENT_LABELS_ONE_IN
        one_comes_back = len(names) < n_named
        return open_and_look_like_names and are_frequent and one_comes_back
    return open_and_look_like_names or ((has_several or first_is_named) and all(map(is_full_name, names)))


@functools.lru_cache(maxsize=4096)
def _label(head: str, opener: str) -> str | None:
    """The label in what stands before the closing mark, or None if it does not open as the style requires."""
    head = _TURN_MARK.sub("", head, count=1)
    if not head.startswith(opener) or "\n" in head:
        return None
    return head.removeprefix(opener).strip()
