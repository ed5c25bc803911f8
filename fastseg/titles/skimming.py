"""Chooses the utterances of an English text that are read for its titles and keywords.

A subject is named early or often. So a long segment gets nearly as good a title from its opening and an even sample of
the rest as from all of it.
"""

import numpy as np

from fastseg.kernels.spellings import Spans
from fastseg.titles.text import Text

_OPENING_CHARACTERS = 2000
_SAMPLED_CHARACTERS = 2000  # of the rest
# The multiples of the golden ratio spread evenly and never fall into a rhythm, such as that of two speakers' turns.
_GOLDEN_RATIO = (1 + 5**0.5) / 2


def skimmed_lines(text: Text) -> Spans:
    starts = text.lines[:-1]
    segments = text.edges.searchsorted(starts, "right") - 1
    opening_stops = text.edges[:-1] + _OPENING_CHARACTERS
    shares = _SAMPLED_CHARACTERS / np.maximum(text.edges[1:] - opening_stops, 1)

    draws = np.arange(starts.size) * _GOLDEN_RATIO % 1
    is_read = (starts < opening_stops.take(segments, mode="clip")) | (draws < shares.take(segments, mode="clip"))
    return Spans(starts[is_read], text.lines[1:][is_read])
