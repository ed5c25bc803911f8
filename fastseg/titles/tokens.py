"""A transcript's words and punctuation in the form that the ranking needs, which is the same for every language."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Bytes, Floats, Integers
from fastseg.kernels.keywords import N_FULL_COLUMNS, N_SCRATCH_COLUMNS, N_SHORT_COLUMNS, Mentions, tally_terms
from fastseg.kernels.phrases import Grammar, TokenArrays
from fastseg.titles.text import Text

# A word's rate is its share of talk in general, and its rarity is -ln(rate). A rarity is stored as one byte, with
# this many steps to the unit.
RARITY_STEPS = 16
# A word's appeal is how much more often titles use it than other words that are said as often. It is 1 for an unknown
# word, and in every language but English. It is stored as one byte, with this many steps to the unit.
APPEAL_STEPS = 16

# Writes out the tokens from a first to a last one, or gives "" for a phrase that must not be shown.
Speller = Callable[[int, int], str]


class Tokens(NamedTuple):
    """The tokens of all segments. A segment's last token is never part of a phrase."""

    text: Text
    edges: Integers  # segment `s` holds the tokens `[edges[s], edges[s + 1])`

    # These have one entry a token.
    starts: Integers  # its first character in the text
    stops: Integers
    tags: Bytes
    forms: Integers  # its entry in the arrays below
    terms: Integers  # a number that the forms of one word share, or 0 if it is no content word
    single: Floats  # the tally of its term
    paired: Floats  # the tally of the pair that it makes with what comes before, or zeros if that is not counted

    # These have one entry a form.
    cues: Integers  # the number of its own weights in the ranker, or 0 if it goes by its tag's
    rarity: Floats
    appeal: Floats

    n_terms: int
    spell: Speller
    grammar: Grammar
    opening: int  # a phrase that starts more characters into its segment must be repeated, or have key words
    longest: int  # the most characters in a phrase

    def arrays(self) -> TokenArrays:
        """The part that kernels take."""
        return TokenArrays(
            edges=self.edges,
            starts=self.starts,
            stops=self.stops,
            tags=self.tags,
            forms=self.forms,
            cues=self.cues,
            rarity=self.rarity,
            appeal=self.appeal,
            single=self.single,
            paired=self.paired,
            codes=self.text.codes,
            turns=self.text.turns,
        )


def appeals_of(stored_appeals: Integers) -> Floats:
    return stored_appeals.astype(np.float32) / APPEAL_STEPS


def rates_of(stored_rarities: Integers) -> Floats:
    return np.exp(stored_rarities.astype(np.float32) / -RARITY_STEPS)


def tally(tokens: Integers, terms: Integers, edges: Integers, rates: Floats, full: bool) -> Floats:
    """Count the `terms` that stand at these `tokens`. Unless the tally is `full`, all rates must be 0.

    It has a row for every token up to the last edge, with the columns that `kernels/keywords.py` names.
    """
    rows = np.zeros((edges[-1], N_FULL_COLUMNS if full else N_SHORT_COLUMNS), np.float32)
    scratch = np.zeros((rates.size, N_SCRATCH_COLUMNS), np.int32)
    tally_terms(Mentions(tokens, terms, tokens.searchsorted(edges)), edges, rates, scratch, rows)
    return rows
