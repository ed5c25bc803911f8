"""Reading a file's columns of times, with the pace of its speech to settle what the spelling leaves open."""

from collections.abc import Mapping, Sequence
from typing import cast

from fastseg.readers.timing.clock_meanings import Clock, as_meant, has_digit
from fastseg.readers.timing.number_units import are_dotted_clocks, numbers_per_second
from fastseg.readers.timing.timecodes import without_timecodes
from fastseg.readers.timing.times import is_number, range_ends, seconds_column
from fastseg.readers.timing.units import CALENDAR, Place, Times

# For formats that define their times, such as TTML: they are seconds, and nothing is guessed.
EXACT = Clock({"start": 1, "end": 1})

_SHORTEST_RANGE = len("1:05-1:09")


def read_times(
    written: Mapping[str, Sequence[object]], texts: Sequence[str], clock: Clock, place: Place, doubts: list[str]
) -> dict[str, Times]:
    """The columns "start", "end" and "duration" as starts and ends, on the scale that `units.py` describes."""
    if clock.is_read:
        return cast(dict[str, Times], written)
    written = dict(without_timecodes(written))
    first_start = next(filter(has_digit, written.get("start", ())), None)
    if "end" not in written and _is_range(first_start):
        written["end"] = range_ends(written["start"])

    times = {}
    for role, values in written.items():
        # A doubt about the dates would be the same for every column, so only the starts report it.
        own_doubts = doubts if role == "start" else None
        times[role] = seconds_column(values, place, clock.per_second.get(role, 1), own_doubts)
    durations = times.pop("duration", None)

    must_guess = "start" in times and "start" not in clock.per_second
    known = [start for start in times["start"] if start is not None] if must_guess else []
    if known and is_number(first_start):
        if are_dotted_clocks(written["start"], times["start"], texts):
            clocks = {role: _dots_as_colons(values) for role, values in written.items()}
            return read_times(clocks, texts, clock, place, doubts)
        durations_share_unit = "duration" not in clock.per_second
        ends = times.get("end")
        if not ends and durations and durations_share_unit:
            ends = _ends(times["start"], durations)
        per_second = numbers_per_second(times["start"], ends, known, texts, doubts)
        if per_second != 1:
            times = {role: _in_seconds(column, per_second) for role, column in times.items()}
            if durations and durations_share_unit:
                durations = _in_seconds(durations, per_second)
    elif known and known[0] < CALENDAR:
        times = as_meant(times, written, known, texts, clock, doubts)

    if durations and "start" in times and "end" not in times:
        times["end"] = _ends(times["start"], durations)
    return times


def _is_range(value: object) -> bool:
    return isinstance(value, str) and len(value) >= _SHORTEST_RANGE and bool(range_ends([value])[0])


def _dots_as_colons(values: Sequence[object]) -> list[str]:
    return [str(value).replace(".", ":") for value in values]


def _ends(starts: Times, durations: Times) -> Times:
    """Each start plus its duration, to the millisecond."""
    return [
        None if start is None or duration is None else round((start + duration) * 1000) / 1000
        for start, duration in zip(starts, durations, strict=False)
    ]


def _in_seconds(times: Times, per_second: float) -> Times:
    if per_second < 1:  # A spreadsheet prints its days with too few digits for milliseconds.
        return [round(time / per_second, 2) if time else time for time in times]
    return [time / per_second if time else time for time in times]
