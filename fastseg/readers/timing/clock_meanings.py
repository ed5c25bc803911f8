"""Finding what times written as clocks mean.

10:30 may be ten and a half minutes into the recording, ten and a half hours, or half past ten in the morning. And
10:30:00 may be any of those that a spreadsheet has rewritten. The amount of speech between the times decides.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fastseg.readers.timing.speech import speech_seconds
from fastseg.readers.timing.units import CALENDAR, DAY, HOUR, MINUTE, Times

# No recording is silent for so long before its first word, and few meetings begin earlier in the day.
_MORNING = 6 * HOUR
# 10:30, perhaps in brackets.
_TWO_FIELDS = re.compile(r"\W?\d\d?[:：]\d\d\W?")
# What the clocks 12:00, 24:00 and 25:00 come to when they are read as minutes and seconds.
_CLOCK_12_00 = 12 * MINUTE
_CLOCK_24_00 = 24 * MINUTE
_CLOCK_25_00 = 25 * MINUTE

# How many times it takes to judge their pace, and to take them for hours on their pace alone.
_MIN_TIMES = 3
_MIN_TIMES_FOR_HOURS = 10
# The bounds on the pace of a whole file. `speech.py` says what a pace is.
_FASTEST_PACE = 0.5
_SUSPICIOUSLY_FAST_PACE = 0.6
_SUSPICIOUSLY_SLOW_PACE = 3
_SLOWEST_PACE_OF_HOURS = 5

# Times at every fifth minute were meant so, and one or two whole minutes among real hours are chance.
_ROUND_MINUTES = 5
_MIN_RETYPED = 3


class Clock(NamedTuple):
    """What a reader knows about its times before they are read."""

    # How many of a bare number make a second, for each role where the format or the column's name says so.
    per_second: Mapping[str, float] = {}
    # They are certainly times of day, as on a wall clock.
    wall: bool = False
    # Their column's name suggests that they are times of day.
    named_wall: bool = False
    # They may have been through a spreadsheet, which rewrites a typed 25:30 as 25:30:00.
    retyped: bool = False
    # The reader needed them itself, and has already put them through `seconds_column`.
    is_read: bool = False


class _Starts(NamedTuple):
    """The starts that are not blank, read as offsets, and the speech between the first and the last of them."""

    known: list[float]
    lowest: float
    highest: float
    first_row: int
    spoken: Sequence[str]

    def pace(self, seconds: float) -> float:
        """The pace of the file if its speech took so many seconds."""
        return seconds / speech_seconds(self.spoken)


def as_meant(
    times: dict[str, Times],
    written: Mapping[str, Sequence[object]],
    known: list[float],
    texts: Sequence[str],
    clock: Clock,
    doubts: list[str],
) -> dict[str, Times]:
    """Correct columns of clocks that were read as offsets in mm:ss or h:mm:ss, where they mean something else.

    `written` holds the same columns as the file has them, and `known` the starts that are not blank.
    """
    starts = _summarise(times["start"], known, texts)
    example = written["start"][starts.first_row]
    doubt = f"times such as {example} were read as minutes and seconds, but may be times of day; "
    first = known[0]
    is_wall = clock.wall
    can_judge = len(known) >= _MIN_TIMES

    if starts.highest < _CLOCK_25_00 and _all_have_two_fields(written["start"]):
        fits_a_day = first * 60 >= _MORNING and starts.highest < _CLOCK_24_00
        pace = starts.pace(_span_of_two_fields(starts))
        is_too_fast = can_judge and pace < _SUSPICIOUSLY_FAST_PACE
        if fits_a_day and (clock.named_wall or is_too_fast):
            is_wall = True
        fits_as_hours = len(known) >= _MIN_TIMES_FOR_HOURS and _FASTEST_PACE < 60 * pace < _SLOWEST_PACE_OF_HOURS
        starts_late = starts.highest - starts.lowest < first
        if is_wall or fits_as_hours:
            times = {role: _minutes_as_hours(column) for role, column in times.items()}
            first *= 60
        elif fits_a_day and can_judge and pace > _SUSPICIOUSLY_SLOW_PACE and starts_late:
            doubts.append(f"{doubt}write them with seconds, as {example}:00, if they are")
    elif clock.retyped and not is_wall and can_judge:
        typed = _as_typed(times["start"], written["start"])
        if typed and _is_likelier_as_typed(typed, starts, clock):
            if _may_be_times_of_day(starts) and known == sorted(known):
                doubts.append(f"{doubt}put their date before them if they are")
            restored = {"start": typed}
            if "end" in times:
                restored["end"] = _as_typed(times["end"], written["end"]) or times["end"]
            return restored

    if is_wall or _MORNING <= first < DAY:
        return {role: _as_times_of_day(column) for role, column in times.items()}
    return times


def has_digit(value: object) -> bool:
    """Whether a cell holds a time at all, and not a blank, a dash or "n/a"."""
    return any(map(str.isdigit, str(value)))


def _summarise(starts: Times, known: list[float], texts: Sequence[str]) -> _Starts:
    rows = range(len(starts))
    first_row = next(row for row in rows if starts[row] is not None)
    last_row = next(row for row in reversed(rows) if starts[row] is not None)
    spoken = texts[first_row : max(last_row, first_row + 1)]
    return _Starts(known, min(known), max(known), first_row, spoken)


def _all_have_two_fields(written: Sequence[object]) -> bool:
    return all(_TWO_FIELDS.fullmatch(text) for text in set(map(str, written)) if has_digit(text))


def _span_of_two_fields(starts: _Starts) -> float:
    """How far the clocks advance. If the last is below the first, they have gone round from 12:59 to 1:00."""
    advance = starts.known[-1] - starts.known[0]
    return starts.highest - starts.lowest if advance >= 0 else advance % _CLOCK_12_00


def _may_be_times_of_day(starts: _Starts) -> bool:
    return starts.known[0] >= _MORNING and starts.highest < DAY


def _minutes_as_hours(times: Times) -> Times:
    return [time * 60 if time else time for time in times]


def _as_times_of_day(times: Times) -> Times:
    return [time if time is None or time >= CALENDAR else CALENDAR + time for time in times]


def _is_likelier_as_typed(typed: Times, starts: _Starts, clock: Clock) -> bool:
    """Whether the times make more sense with a spreadsheet's rewriting undone than as they stand."""
    if starts.highest >= DAY or starts.known != sorted(starts.known):
        return True
    span = max(filter(None, typed), default=0) - (typed[starts.first_row] or 0)
    pace = starts.pace(span)
    if _may_be_times_of_day(starts):
        return _FASTEST_PACE < pace < _SUSPICIOUSLY_SLOW_PACE and not clock.named_wall
    return pace > _FASTEST_PACE


def _as_typed(times: Times, written: Sequence[object]) -> Times | None:
    """A spreadsheet takes a typed 25:30 for 25:30:00. The times with that undone, if it explains the whole column."""
    typed: Times = []
    restored = []
    previous = 0.0
    for time, value in zip(times, written, strict=True):
        if time is not None:
            has_hours = not isinstance(value, str) or value.count(":") == 2
            if has_hours and time % MINUTE == 0 and time / 60 >= previous:
                time /= 60
                restored.append(time)
            elif time < previous or (has_hours and time < HOUR):
                return None
            previous = time
        typed.append(time)

    # No time of day reaches 24:00:00, so a clock that does was certainly rewritten.
    if max(restored, default=0) >= _CLOCK_24_00:
        return typed
    are_round = all(time % _ROUND_MINUTES == 0 for time in restored)
    return None if are_round or len(restored) < _MIN_RETYPED else typed
