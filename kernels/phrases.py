"""Finds the phrases that could be a title, and picks the best of them once they are scored."""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.keywords import EARLIER, ELSEWHERE, HERE, KEYNESS
from fastseg.kernels.tagging import END_TAG

# The traits of a tag are bits that say what its words do in a phrase.
CONTENT = 1  # it says something about the topic: wet
SUBJECT = 2  # it could be the topic itself: roof
NAMING = 4  # it is a name, or part of one: Paris
LINKING = 8  # it joins two parts of the phrase: of

# The columns of a table of phrases.
SEGMENT = 0
FIRST = 1  # its first token
LAST = 2  # its last token, which is part of it
SAID = 3  # how often its segment says it
SAID_EARLIER = 4  # how many of those times come before this one
SAID_ELSEWHERE = 5  # how often the other segments say it
SENTENCE = 6  # how many sentences of the segment come before it
INTO_SENTENCE = 7  # how many tokens of its sentence come before it
N_PHRASE_COLUMNS = 8

# The two states that every grammar has.
REJECTED = 0
START = 1

# Past a segment's opening, a phrase must be said this often, or else have several words with this much keyness in all.
# Only its first occurrences are listed there.
_MIN_SAID = 2
_MIN_KEYNESS = 4.5
_MAX_OCCURRENCES = 2

_ONE = np.uint64(1)  # adding a plain 1 to an unsigned index would make it signed


class TokenArrays(NamedTuple):
    """What the kernels need of `fastseg.titles.tokens.Tokens`, which describes each field."""

    edges: np.ndarray  # int64
    starts: np.ndarray  # int64
    stops: np.ndarray  # int64
    tags: np.ndarray  # uint8
    forms: np.ndarray  # int64
    cues: np.ndarray  # int64
    rarity: np.ndarray  # float32
    appeal: np.ndarray  # float32
    single: np.ndarray  # float32
    paired: np.ndarray  # float32
    codes: np.ndarray  # uint16, from its text
    turns: np.ndarray  # int64, from its text


class Grammar(NamedTuple):
    """A state machine that reads tags and accepts the phrases of a language."""

    steps: np.ndarray  # uint8: [state, tag] is the next state
    opens: np.ndarray  # bool: [tag before, tag] says whether a phrase may start on that tag
    closes: np.ndarray  # bool: [state, tag after] says whether a phrase may end in that state


class Variety(NamedTuple):
    """How much a segment's picks must differ. Two phrases' likeness is the share of their terms that stand in both."""

    most_likeness: float  # a phrase that is more like an earlier pick is never picked
    penalty: float  # any other loses this much of its score, times its likeness to the nearest pick


@kernel
def find_phrases(
    tokens: TokenArrays, grammar: Grammar, traits: np.ndarray, opening: int, longest: int, phrases: np.ndarray
) -> int:
    """List in `phrases` (int64) what the grammar accepts, as far as there is room, and return the full count.

    A phrase has at most `longest` characters, and at least one SUBJECT word. It must be repeated or have key words,
    unless it starts in its segment's first `opening` characters. It is taken to be said as often as the rarest of its
    pairs that were counted.
    """
    edges = tokens.edges
    starts = tokens.starts
    stops = tokens.stops
    tags = tokens.tags
    single = tokens.single
    paired = tokens.paired
    steps, opens, closes = grammar
    count = 0
    for segment in range(edges.size - 1):
        low = edges[segment]
        high = edges[segment + 1]
        sentence = 0
        sentence_start = low
        tag_before = np.uint8(END_TAG)
        for first in range(low, high):
            tag = tags[np.uint64(first)]
            may_open = opens[tag_before, tag]
            tag_before = tag
            if tag == END_TAG:
                sentence += 1
                sentence_start = first + 1
            if not may_open:
                continue

            in_opening = starts[first] - starts[low] < opening
            state = np.uint8(START)
            traits_seen = 0
            said = single[first, HERE]
            earlier = single[first, EARLIER]
            elsewhere = single[first, ELSEWHERE]
            keyness = np.float32(0)
            has_pair = False
            for last in range(np.uint64(first), np.uint64(high - 1)):
                state = steps[state, tags[last]]
                if state == REJECTED or stops[last] - starts[first] > longest:
                    break
                said_as_pair = paired[last, HERE]
                is_counted_pair = (last > np.uint64(first)) & (said_as_pair > 0)
                if is_counted_pair and (said_as_pair < said or not has_pair):
                    said = said_as_pair
                    earlier = paired[last, EARLIER]
                    elsewhere = paired[last, ELSEWHERE]
                    has_pair = True
                keyness += single[last, KEYNESS]
                traits_seen |= traits[tags[last]]

                is_whole = (traits_seen & SUBJECT != 0) & closes[state, tags[last + _ONE]]
                stands_out = (said >= _MIN_SAID) | (has_pair & (keyness >= _MIN_KEYNESS))
                if is_whole & (in_opening | (stands_out & (earlier < _MAX_OCCURRENCES))):
                    if count < phrases.shape[0]:
                        phrases[count, SEGMENT] = segment
                        phrases[count, FIRST] = first
                        phrases[count, LAST] = last
                        phrases[count, SAID] = said
                        phrases[count, SAID_EARLIER] = earlier
                        phrases[count, SAID_ELSEWHERE] = elsewhere
                        phrases[count, SENTENCE] = sentence
                        phrases[count, INTO_SENTENCE] = first - sentence_start
                    count += 1
    return count


@kernel
def pick_phrases(
    phrases: np.ndarray, edges: np.ndarray, scores: np.ndarray, terms: np.ndarray, variety: Variety, picks: np.ndarray
) -> None:
    """Fill `picks[s]` with rows of `phrases[edges[s]:edges[s + 1]]`, each the best in view of the picks before it.

    `picks` starts as -1. The scores (float32) are used up, and one of minus infinity is never picked. A penalty only
    ever grows, so it is brought up to date only for the phrase that is in the lead.
    """
    penalised_likeness = np.zeros(scores.size)
    for segment in range(edges.size - 1):
        rank = 0
        while rank < picks.shape[1]:
            best = -1
            highest = np.float32(-np.inf)
            for row in range(edges[segment], edges[segment + 1]):
                if scores[np.uint64(row)] > highest:
                    best = row
                    highest = scores[np.uint64(row)]
            if best < 0:
                break

            likeness = 0.0
            for earlier in range(rank):
                likeness = max(likeness, _likeness(phrases, best, picks[segment, earlier], terms))
            if likeness > variety.most_likeness:
                scores[best] = -np.inf
            elif likeness > penalised_likeness[best]:
                scores[best] -= variety.penalty * (likeness - penalised_likeness[best])
                penalised_likeness[best] = likeness
            else:
                scores[best] = -np.inf
                picks[segment, rank] = best
                rank += 1


@kernel
def _likeness(phrases: np.ndarray, one: int, other: int, terms: np.ndarray) -> float:
    """The share of two phrases' terms that stand in both. Term 0, which is for words without content, is left out."""
    n_terms = n_shared = 0
    for own, facing in ((one, other), (other, one)):
        for at in range(phrases[own, FIRST], phrases[own, LAST] + 1):
            if terms[at] == 0:
                continue
            n_terms += 1
            for facing_at in range(phrases[facing, FIRST], phrases[facing, LAST] + 1):
                if terms[facing_at] == terms[at]:
                    n_shared += 1
                    break
    return n_shared / max(n_terms, 1)
