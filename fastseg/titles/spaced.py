"""Makes the tokens of a language that writes spaces between its words, once that language has tagged them."""

from typing import NamedTuple

import numpy as np

from fastseg.arrays import Bytes, Flags, Floats, Integers
from fastseg.kernels.phrases import Grammar
from fastseg.titles.forms import Forms
from fastseg.titles.grammar import IS_CONTENT
from fastseg.titles.numbering import Numbering
from fastseg.titles.spaced_spelling import spaced_speller
from fastseg.titles.text import Text
from fastseg.titles.tokens import Tokens, tally

_OPENING_CHARACTERS = 900  # any phrase counts this near its segment's start
_MAX_PHRASE_CHARACTERS = 60
_TERM_BITS = 30
_DISTANCE_BITS = 2  # the words of a pair are up to three tokens apart, as in "roof of the school"


class Reading(NamedTuple):
    """What a language makes of a text's forms. `tags` has one entry a token, and the other fields one a form."""

    tags: Bytes
    cues: Integers  # the number of its own weights in the ranker, or 0 if it has none
    variant: Integers  # a key that all spellings of one word share: DevNet, Devnet
    root: Integers  # a key that all inflections of one word share: battery, batteries
    rate: Floats  # its share of talk in general
    appeal: Floats  # `tokens.py` defines it
    is_ordinary: Flags  # it is an ordinary word, whose spelling is not in doubt


def spaced_tokens(text: Text, forms: Forms, reading: Reading, grammar: Grammar) -> Tokens:
    """Count the terms, alone and in pairs, and gather all that the ranking needs."""
    edges = forms.starts.searchsorted(text.edges)
    roots = Numbering.of(reading.root)
    # Term 0 stands for every word without content, so the roots are counted from 1.
    content_tokens = IS_CONTENT.take(reading.tags).nonzero()[0]
    content_terms = (roots.numbers + 1).take(forms.numbers.take(content_tokens))
    terms = np.zeros(reading.tags.size, np.int64)
    terms[content_tokens] = content_terms
    term_rates = np.zeros(roots.n_distinct + 1, np.float32)
    term_rates[1:] = reading.rate.take(roots.firsts)

    return Tokens(
        text=text,
        edges=edges,
        starts=forms.starts,
        stops=forms.stops,
        tags=reading.tags,
        forms=forms.numbers,
        terms=terms,
        single=tally(content_tokens, content_terms, edges, term_rates, full=True),
        paired=_tally_pairs(content_tokens, content_terms, edges),
        cues=reading.cues,
        rarity=-np.log(reading.rate),
        appeal=reading.appeal,
        n_terms=term_rates.size,
        spell=spaced_speller(text, forms, reading.tags, reading.variant, reading.is_ordinary),
        grammar=grammar,
        opening=_OPENING_CHARACTERS,
        longest=_MAX_PHRASE_CHARACTERS,
    )


def _tally_pairs(tokens: Integers, terms: Integers, edges: Integers) -> Floats:
    """The short tally of the pair that each content word makes with the one before, if that is near enough.

    Two pairs are the same if they have the same terms at the same distance.
    """
    distances = tokens[1:] - tokens[:-1]
    keys = (terms[:-1] << _TERM_BITS | terms[1:]) << _DISTANCE_BITS | distances
    near = (distances < 1 << _DISTANCE_BITS).nonzero()[0]
    pairs = Numbering.of(keys.take(near).view(np.uint64))
    return tally(tokens[1:].take(near), pairs.numbers, edges, np.zeros(pairs.n_distinct, np.float32), full=False)
