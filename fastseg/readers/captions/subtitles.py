"""Turning the cues of WebVTT, SRT and SBV into utterances: finding their speakers, and dropping their repeats."""

import functools
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

from fastseg.readers.assembly import Columns, assemble
from fastseg.readers.captions.cues import Cues, find_cues
from fastseg.readers.captions.markup import CLASSES, CUE_SEPARATOR, may_have_markup, without_markup
from fastseg.readers.cell_text import clean_labels
from fastseg.readers.labels import held_until_next, split_labels
from fastseg.readers.timing.clock_meanings import Clock
from fastseg.readers.timing.timecodes import without_timecodes
from fastseg.readers.timing.times import seconds_column
from fastseg.readers.timing.units import Times
from fastseg.transcript import Transcript

# <v Ann> or <v.loud Ann>, with the name as its group.
_VOICE = re.compile(rf"<v{CLASSES}(?:\s++([^<>\0]*+))?>")
# A dash alone at the end of one voice's words, which announces the next voice.
_DASH_BEFORE_VOICE = r"(?:\A|(?<=[\n>]))[ \t]*+[-–—][ \t]*+\Z"
# Webex names the speaker in a cue's identifier: 7 "Ann" (1262511360).
_WEBEX_ID = re.compile(r'\d++ "(?P<speaker>.*)"(?: \([^()]*+\))?\s*+')
# Teams cuts an utterance into cues with the identifiers id/7-0, id/7-1 and so on.
_TEAMS_ID = re.compile(r"(?P<utterance>.+/\d+|[\da-f-]{36})-\d+\s*+")
# A file is taken to repeat its lines on purpose if more than one cue in this many shows it.
_MAX_CUES_PER_REPEAT = 3
_INSTANT_SECONDS = 0.05
# Cues that are meant for a screen have no more lines than this.
_MAX_LINES_A_CUE = 3


class _Timing(NamedTuple):
    """The times of some utterances, and the index of the cue in which each begins."""

    starts: Times
    ends: Times
    cues: Sequence[int]

    def spanning(self, firsts: list[int], lasts: list[int]) -> "_Timing":
        """The timing of new utterances, each of which runs from one of these rows to another."""
        starts = [self.starts[row] for row in firsts]
        ends = [self.ends[row] for row in lasts]
        return _Timing(starts, ends, [self.cues[row] for row in firsts])


class _Utterances(NamedTuple):
    # The column "text", and "speaker" and others where the cues have them.
    columns: Columns
    timing: _Timing
    layout: str


def read_subtitles(text: str, chosen: Mapping[str, str]) -> list[Transcript] | None:
    """The cues of a WebVTT, SRT or SBV file as utterances, or None if the text is none of them."""
    # The WebVTT rules replace NUL like this, which leaves it free to separate the cues.
    text = text.replace(CUE_SEPARATOR, "\ufffd")
    cues = find_cues(text)
    if cues is None:
        return None
    written = without_timecodes({"start": cues.starts, "end": cues.ends})
    starts = seconds_column(written["start"], cues.place)
    ends = seconds_column(written["end"], cues.place)
    spoken, timing, layout = _utterances(cues, _Timing(starts, ends, range(len(starts))), chosen)
    columns = {**spoken, "start": timing.starts, "end": timing.ends}
    clock = Clock(is_read=True)
    return assemble(columns, layout, lambda row: cues.place(timing.cues[row]), clock=clock, left_out=cues.left_out)


def _utterances(cues: Cues, timing: _Timing, chosen: Mapping[str, str]) -> _Utterances:
    """Find where the cues keep their speakers: in JSON, in voice tags, in their identifiers, or else in their text."""
    whole = CUE_SEPARATOR.join(cues.texts)
    if "{" in whole and _count_json_cues(whole) > len(cues.texts) / 2:
        from fastseg.readers.json_files.records import object_columns

        columns = object_columns(cues.texts, chosen, lambda index: f"cue {index + 1}")
        return _Utterances(columns, timing, "WebVTT with JSON cues")
    if "<" in whole and _VOICE.search(whole):
        return _by_voice_tags(cues, timing)
    if '"' in "".join(filter(None, cues.ids)):
        speakers = list(map(_webex_speaker, cues.ids))
        if any(speakers):
            return _Utterances({"text": without_markup(cues.texts), "speaker": speakers}, timing, "Webex")
    return _by_labels(cues, timing, whole)


def _count_json_cues(whole: str) -> int:
    return (CUE_SEPARATOR + whole).count(CUE_SEPARATOR + '{"')


def _webex_speaker(cue_id: str | None) -> str | None:
    match = _WEBEX_ID.fullmatch(cue_id) if cue_id else None
    return match["speaker"] if match else None


def _by_labels(cues: Cues, timing: _Timing, whole: str) -> _Utterances:
    """Utterances from cues whose speakers, if they have any, are labels in the text. `whole` is all their text."""
    texts = cues.texts
    layout = cues.layout
    if "<" in whole and _MAX_CUES_PER_REPEAT * whole.count("<u>") > len(texts):
        texts, timing = _without_highlight_repeats(texts, timing)
    if may_have_markup(whole):
        texts = without_markup(texts)
    if "\n" not in whole:
        return _Utterances(split_labels(texts), timing, layout)

    if unrolled := _without_rolling_repeats(texts, timing):
        texts = unrolled
        layout = f"{layout} with rolling captions"
    columns = split_labels(texts)
    if parts_of_cues := _split_shared_cues(texts, columns):
        rows = [row for row, parts in enumerate(parts_of_cues) for _ in parts]
        timing = timing.spanning(rows, rows)
        columns = split_labels([part for parts in parts_of_cues for part in parts])
    return _Utterances(columns, timing, layout)


def _split_shared_cues(texts: list[str], columns: Mapping[str, Any]) -> list[list[str]] | None:
    """Each cue in its speakers' parts, if some cue has a second speaker's label on a later line."""
    names = set(filter(None, columns.get("speaker", ())))
    if not names:
        return None
    lines = "\n".join(texts).split("\n")
    if len(lines) > _MAX_LINES_A_CUE * len(texts):
        # In such long cues, some speakers may never have the first line.
        names.update(filter(None, split_labels(lines).get("speaker", ())))
    any_name = "|".join(map(re.escape, sorted(names)))
    # A line break before "Ann:", "- Ann:" or ">> [Ann]".
    before_label = re.compile(rf"\n(?=(?:[-–] ?|>> ?)?[\[【(（]?(?:{any_name})[:：\]】)）])")
    if not before_label.search(CUE_SEPARATOR.join(texts)):
        return None
    return list(map(before_label.split, texts))


def _by_voice_tags(cues: Cues, timing: _Timing) -> _Utterances:
    """An utterance for each voice tag. The cues of one Teams utterance are joined, even where others interrupt it."""
    parts: list[list[str]] = []
    speakers = []
    first_cues = []
    last_cues = []
    teams_rows: dict[tuple[str, str | None], int] = {}
    # One file may spell a name in several ways: with an entity, or with its accent as a character of its own.
    name_of_voice = functools.cache(lambda voice: clean_labels(without_markup([voice]))[0])
    for cue, (text, cue_id) in enumerate(zip(cues.texts, cues.ids, strict=True)):
        teams_id = _TEAMS_ID.fullmatch(cue_id) if cue_id else None
        # Names and their words alternate. Any words before the first tag get an empty name.
        pieces = ["", *_VOICE.split(text)]
        first_name = 0 if pieces[1] else 2
        last_name = len(pieces) - 2
        for index in range(first_name, len(pieces), 2):
            speaker = name_of_voice(pieces[index] or "")
            words = pieces[index + 1]
            if index < last_name:
                words = re.sub(_DASH_BEFORE_VOICE, "", words)
            new_row = len(parts)
            row = teams_rows.setdefault((teams_id["utterance"], speaker), new_row) if teams_id else new_row
            if row == new_row:
                parts.append([words])
                speakers.append(speaker)
                first_cues.append(cue)
                last_cues.append(cue)
            else:
                parts[row].append(words)
                last_cues[row] = cue
    texts = without_markup(list(map("\n".join, parts)))
    # Teams tags every cue, so that there an empty tag is an unknown speaker.
    if None in speakers and not teams_rows:
        speakers = held_until_next(speakers, texts)
    columns: Columns = {"text": texts, "speaker": speakers}
    return _Utterances(columns, timing.spanning(first_cues, last_cues), f"{cues.layout} with voice tags")


def _without_highlight_repeats(texts: list[str], timing: _Timing) -> tuple[list[str], _Timing]:
    """Whisper's `--highlight_words` repeats a line for each word, with the underline further along. Keep it once."""
    first_cues = []
    last_words = None
    last_underline = -1
    for cue, (text, plain) in enumerate(zip(texts, without_markup(texts), strict=True)):
        words = plain.split()
        underline = text.find("<u>")
        # If the underline goes back, the same words were really said again.
        if words != last_words or 0 <= underline <= last_underline:
            first_cues.append(cue)
            last_words = words
            last_underline = -1
        last_underline = max(underline, last_underline)
    last_cues = [cue - 1 for cue in [*first_cues[1:], len(texts)]]
    return [texts[cue] for cue in first_cues], timing.spanning(first_cues, last_cues)


def _without_rolling_repeats(texts: list[str], timing: _Timing) -> list[str] | None:
    """The new words of each cue, or None if the captions do not roll.

    YouTube shows each line three times: as the lower line, alone for an instant, and then above the next line.
    """
    # Every cue has both its times.
    starts = cast(list[float], timing.starts)
    ends = cast(list[float], timing.ends)
    new_words = texts[:1]
    for (before, text), start, end in zip(pairwise(texts), starts[1:], ends[1:], strict=True):
        top_line, _, rest = text.partition("\n")
        may_repeat = rest or end - start < _INSTANT_SECONDS
        repeats = may_repeat and top_line.strip() == before.rpartition("\n")[2].strip()
        new_words.append(rest if repeats else text)
    n_repeats = sum(map(str.__ne__, texts, new_words))
    return new_words if _MAX_CUES_PER_REPEAT * n_repeats > len(texts) else None
