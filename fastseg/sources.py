"""The things that a caller may pass where a transcript is wanted."""

import os
import reprlib
from collections.abc import Iterable

from fastseg.errors import FastsegError
from fastseg.readers.read import read
from fastseg.transcript import Transcript

Source = Transcript | os.PathLike[str] | Iterable[str] | Iterable[list[str]]


def as_transcript(source: Source) -> Transcript:
    """Read a path or a data frame, or take a list as the utterances. A Transcript is returned as it is."""
    if isinstance(source, Transcript):
        return source
    if isinstance(source, str):
        raise FastsegError(
            f"expected a list of utterances, not the str {reprlib.repr(source)}: use fastseg.read() or a "
            "pathlib.Path for a file, and fastseg.split() for raw text"
        )
    if isinstance(source, os.PathLike) or is_data_frame(source):
        return read(source)
    return Transcript(source)


def is_data_frame(source: object) -> bool:
    """Whether it is a table such as those of pandas and Polars, which can be told without importing either."""
    return hasattr(source, "columns")
