"""Each segment's best phrases for a title, and its keywords."""

from dataclasses import dataclass

import numpy as np

from fastseg.kernels.phrase_features import Measure
from fastseg.kernels.phrase_ranker import Ranker
from fastseg.kernels.phrases import FIRST, LAST, Variety
from fastseg.titles.candidates import Candidates
from fastseg.titles.likeness import gist_of
from fastseg.titles.readability import adjusted_scores, is_too_weak_for_second_half
from fastseg.titles.tokens import Tokens

# Some of these are the title or are like it, so there are more than a segment offers.
_PHRASES_FOR_TITLES = 7
# "Gas" and "gas limit" are different titles, and "gas limit" and "higher gas limit" are not. A further title is
# wanted only if the earlier ones were wrong, and then one that shares their words is less likely to be right.
_VARIETY_OF_TITLES = Variety(most_likeness=0.7, penalty=0.8)


@dataclass(slots=True)
class Phrase:
    """A phrase that may become a title, or half of one."""

    text: str
    gist: str  # `gist_of(text)`
    score: float  # log-odds
    row: int  # among the candidates


class PhraseRanking:
    """Finds and scores the phrases of all segments at once."""

    def __init__(self, tokens: Tokens, ranker: Ranker, language: str) -> None:
        self._tokens = tokens
        candidates = Candidates.of(tokens)
        self._candidates = candidates
        self._scores = adjusted_scores(candidates.title_scores(ranker), candidates, tokens.terms, language)
        # Single items come much more quickly from a memoryview than from an array.
        self._firsts = candidates.phrases[:, FIRST].data
        self._lasts = candidates.phrases[:, LAST].data

    def phrases(self) -> list[list[Phrase]]:
        """Each segment's best phrases for a title, best first."""
        best = self._candidates.best(self._tokens, self._scores, _PHRASES_FOR_TITLES, _VARIETY_OF_TITLES)
        scores = self._scores.data
        return [
            [Phrase(text, gist_of(text), scores[row], row) for text, row in self._spelled(rows).items()]
            for rows in best.tolist()
        ]

    def keywords(self, most: int) -> list[tuple[str, ...]]:
        """Each segment's keywords, best first."""
        scores = self._candidates.keyword_scores()
        scores[scores == 0] = -np.inf
        best = self._candidates.best(self._tokens, scores, most)
        return [tuple(self._spelled(rows)) for rows in best.tolist()]

    def measure(self, phrase: Phrase, measure: Measure) -> float:
        return self._candidates.measures.item(measure, phrase.row)

    def may_follow(self, first: Phrase, second: Phrase) -> bool:
        """Whether the second phrase has only words that the first lacks, and is strong enough to be half of a title."""
        shares_word = any(self._terms(first) & self._terms(second))
        return not shares_word and not is_too_weak_for_second_half(self._candidates, second.row, second.score)

    def _terms(self, phrase: Phrase) -> set[int]:
        """The term of each word, which is 0 for one without content."""
        return set(self._tokens.terms[self._firsts[phrase.row] : self._lasts[phrase.row] + 1].tolist())

    def _spelled(self, rows: list[int]) -> dict[str, int]:
        """The distinct texts of those rows that may be shown, each with its row. Row -1 stands for no phrase."""
        spell = self._tokens.spell
        spelled = {}
        for row in rows:
            text = spell(self._firsts[row], self._lasts[row]) if row >= 0 else ""
            if text and text not in spelled:
                spelled[text] = row
        return spelled
