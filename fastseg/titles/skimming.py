"""Chooses the utterances of an English text that are read for its titles and keywords.

A subject is named early or often. So a long segment gets nearly as good a title from its opening and an even sample of
the rest as from all of it.
"""

import numpy as np

from fastseg.kernels.lines import sample_lines
from fastseg.kernels.spellings import Spans
from fastseg.titles.text import Text

_OPENING_CHARACTERS = 2000
_SAMPLED_CHARACTERS = 2000  # of the rest


def skimmed_lines(text: Text) -> Spans:
    is_read = np.empty(text.lines.size - 1, np.bool_)
    sample_lines(text.lines, text.edges, _OPENING_CHARACTERS, _SAMPLED_CHARACTERS, is_read)
    read = is_read.nonzero()[0]
    return Spans(text.lines.take(read), text.lines[1:].take(read))
