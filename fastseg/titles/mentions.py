"""Finds every mention of a word that could be a keyword, for the lexical chains that a page draws."""

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Integers
from fastseg.kernels.loops import NEWLINE
from fastseg.kernels.phrases import FIRST, LAST, SUBJECT
from fastseg.terms.document import Document
from fastseg.titles.candidates import Candidates
from fastseg.titles.grammar import TAG, TRAITS
from fastseg.titles.model import UNSPACED, shipped_model
from fastseg.titles.tokens import Tokens

# In Japanese and Chinese, this many utterances at a time are read as one segment, to learn which words to look for.
_UTTERANCES_PER_STRETCH = 60
_MAX_COMPOUNDS = 2000
_MATCHES_NOTHING = "(?!)"


class UtteranceTerms(NamedTuple):
    """Utterance `u` mentions `terms[offsets[u]:offsets[u + 1]]`, which `names` turns into words."""

    terms: np.ndarray
    offsets: np.ndarray
    n_terms: int
    names: Callable[[list[int]], list[str]]


class _Mentions(NamedTuple):
    """The mentions in a whole text, in order."""

    places: Integers  # the character at which each starts
    terms: Integers
    n_terms: int
    name_of: Callable[[int], str]


def find_mentions(document: Document) -> UtteranceTerms:
    n_utterances = len(document)
    edges = [*range(0, n_utterances, _UTTERANCES_PER_STRETCH), n_utterances]
    language, tokens = shipped_model().read(document, edges, skim=False)
    mentions = _mentions_by_search(tokens) if language in UNSPACED else _mentions_by_tag(tokens)

    def names(terms: list[int]) -> list[str]:
        name_of = functools.cache(mentions.name_of)
        return list(map(name_of, terms))

    offsets = mentions.places.searchsorted(tokens.text.lines)
    return UtteranceTerms(mentions.terms.astype(np.int32), offsets, mentions.n_terms, names)


def _mentions_by_tag(tokens: Tokens) -> _Mentions:
    """The nouns and names of a text in which every word is tagged."""
    is_subject = TRAITS.take(tokens.tags) & SUBJECT > 0
    subjects = np.flatnonzero(is_subject & (tokens.tags != TAG["CODE"]))
    terms = tokens.terms.take(subjects)
    token_of_term = np.zeros(tokens.n_terms, np.int64)
    token_of_term[terms] = subjects

    def name_of(term: int) -> str:
        token = token_of_term.item(term)
        return tokens.spell(token, token)

    return _Mentions(tokens.starts.take(subjects), terms, tokens.n_terms, name_of)


def _mentions_by_search(tokens: Tokens) -> _Mentions:
    """Where only excerpts are tagged, search the whole text for the best keywords of those excerpts."""
    compounds = _best_compounds(tokens)
    numbers = {word: number for number, word in enumerate(compounds)}
    longest_first = sorted(compounds, key=len, reverse=True)
    pattern = "|".join(map(re.escape, longest_first)) or _MATCHES_NOTHING
    matches = [(match.start(), numbers[match[0]]) for match in re.finditer(pattern, tokens.text.string)]
    places, terms = np.array(matches, np.int64).reshape(-1, 2).T
    outside_loops = tokens.text.codes.take(places) != NEWLINE
    return _Mentions(places[outside_loops], terms[outside_loops], len(compounds), compounds.__getitem__)


def _best_compounds(tokens: Tokens) -> list[str]:
    """The distinct keywords of more than one character, best first."""
    candidates = Candidates.of(tokens)
    scores = candidates.keyword_scores()
    rows = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    phrases = candidates.phrases[rows]
    words = map(tokens.spell, phrases[:, FIRST].tolist(), phrases[:, LAST].tolist())
    return [word for word in dict.fromkeys(words) if len(word) > 1][:_MAX_COMPOUNDS]
