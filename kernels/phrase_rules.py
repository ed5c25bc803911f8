"""Applies the rules of `fastseg/titles/readability.py` to the ranker's scores, which are log-odds."""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.kernels.phrases import FIRST, LAST

_MAX_STRAY_MENTIONS = 2


class Rules(NamedTuple):
    """What a phrase loses or gains in one language. Every field is a float."""

    # Where a segment's best phrase is a lone word ("gas"), those that say more about it ("gas limit") gain the bonus.
    # One that is said only once needs a number of links between the fewest and the most: 屋根の修理 has one.
    fuller_bonus: float
    fewest_links: float
    most_links: float

    # A stray word stands alone and is seldom said. If it is a name, it is mostly a person's, and gets both penalties.
    stray_word_penalty: float = 0.0
    stray_name_penalty: float = 0.0

    # A word that is rarer than this, and that the whole transcript says only once, is mostly misheard.
    misheard_rarity: float = np.inf
    misheard_penalty: float = 0.0

    # "Item 14" and 資料2 tell nothing. Such a phrase ends on this tag and has just this many names.
    number_tag: float = 0.0
    names_if_numbered: float = 0.0
    numbered_penalty: float = 0.0


@kernel
def adjust_scores(
    phrases: np.ndarray,
    edges: np.ndarray,
    measures: np.ndarray,
    cues: np.ndarray,
    terms: np.ndarray,
    rules: Rules,
    scores: np.ndarray,
) -> None:
    """Adjust the `scores` (float32) of all phrases. Those of segment `s` are `[edges[s], edges[s + 1])`."""
    for segment in range(edges.size - 1):
        in_segment = range(edges[segment], edges[segment + 1])
        leader = -1
        highest = -np.inf
        for row in in_segment:
            names = measures[Measure.NAMES, row]
            is_lone = measures[Measure.CONTENT_WORDS, row] == 1
            is_stray = is_lone & (measures[Measure.SAID, row] <= _MAX_STRAY_MENTIONS)
            may_be_misheard = measures[Measure.ONE_OFF_RARITY, row] > rules.misheard_rarity
            is_numbered = (cues[Cue.LAST_TAG, row] == rules.number_tag) & (names == rules.names_if_numbered)
            scores[row] -= is_stray * (rules.stray_word_penalty + names * rules.stray_name_penalty)
            scores[row] -= may_be_misheard * rules.misheard_penalty
            scores[row] -= is_numbered * rules.numbered_penalty
            if scores[row] > highest:
                leader = row
                highest = scores[row]
        if leader < 0 or measures[Measure.CONTENT_WORDS, leader] != 1:
            continue

        leader_term = _last_term(terms, phrases[leader, LAST])
        for row in in_segment:
            has_leader_term = leader_term in (terms[phrases[row, FIRST]], _last_term(terms, phrases[row, LAST]))
            if has_leader_term and measures[Measure.CONTENT_WORDS, row] != 1:
                is_repeated = measures[Measure.SAID, row] > 1
                if is_repeated or rules.fewest_links <= measures[Measure.LINKS, row] <= rules.most_links:
                    scores[row] += rules.fuller_bonus


@kernel
def _last_term(terms: np.ndarray, last: int) -> int:
    """A Japanese suffix has no term, so the word before it counts as the last."""
    return int(terms[last] if terms[last] else terms[last - 1])
