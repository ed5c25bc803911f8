"""The words of an agenda and of its transcript, numbered so that a word and what is said for it have one stem."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from fastseg.agenda.matching.vocabulary import NO_STEM, Rarities, builtin_vocabulary, stems_of
from fastseg.kernels.scan import KATAKANA
from fastseg.terms.scanner import Tokens
from fastseg.text.sounds import likenesses, sound_of

# In so many tokens, any one of a word's synonyms may be said once by chance.
_TOKENS_A_CHANCE_SYNONYM = 3000
_LEAST_RARITY_TO_MISHEAR = 0.7
_LEAST_LIKENESS = 0.75
_LEAST_SHARE_OF_LETTERS = 0.7  # Only the words that are spelled so alike are worth sounding out.
_FEWEST_LETTERS = 4  # Shorter words sound alike too easily.
_FEWEST_KATAKANA = 3


class Words:
    """`lines` has the stems of each listed line, and `rarity` has the rarity of each of those stems.

    `spoken_stems` has the stem of each distinct word of the transcript. Where a listed word is never said, its stem is
    given to the said words that may stand for it: its synonyms, its parts and its mishearings.
    """

    def __init__(self, listed: Tokens, spoken: Tokens, rarities: Rarities) -> None:
        known = builtin_vocabulary()
        stems = stems_of(known.lexicon, known.tokens, listed, spoken)
        self.n_stems = stems.size
        # NO_STEM, as an index, leads to the extra place at the end.
        same_as = np.append(np.arange(stems.size), NO_STEM)
        same_as[list(known.same_as)] = list(known.same_as.values())
        first_spoken = stems.size - spoken.keys.size
        listed_stems = same_as[stems[known.tokens.keys.size : first_spoken]]
        self.spoken_stems = same_as[stems[first_spoken:]]

        in_order = listed_stems[listed.ids].tolist()
        spans = pairwise(listed.offsets.tolist())
        self.lines = [[stem for stem in in_order[start:stop] if stem != NO_STEM] for start, stop in spans]
        self.rarity = dict(zip(listed_stems.tolist(), rarities.of(listed.keys).tolist(), strict=True))

        is_said = np.zeros(same_as.size, np.bool_)
        is_said[self.spoken_stems] = is_said[NO_STEM] = True
        spellings = listed.words()
        unsaid = {spellings[word]: int(listed_stems[word]) for word in (~is_said[listed_stems]).nonzero()[0]}
        rare = {word: stem for word, stem in unsaid.items() if self.rarity[stem] >= _LEAST_RARITY_TO_MISHEAR}
        for stem, word in [*self._synonyms(unsaid, spoken), *_alikes(rare, spoken, rarities)]:
            if self.spoken_stems[word] not in self.rarity:
                self.spoken_stems[word] = stem

    def _synonyms(self, unsaid: dict[str, int], spoken: Tokens) -> Iterator[tuple[int, int]]:
        """Each unsaid stem with its said synonyms, if together they are said more often than by chance."""
        synonyms = builtin_vocabulary().synonyms
        for stem in filter(synonyms.__contains__, unsaid.values()):
            is_synonym = np.zeros(self.n_stems + 1, np.bool_)
            is_synonym[synonyms[stem]] = True
            is_synonym = is_synonym[self.spoken_stems]
            if np.count_nonzero(is_synonym.take(spoken.ids)) > spoken.ids.size / _TOKENS_A_CHANCE_SYNONYM:
                yield from ((stem, word) for word in is_synonym.nonzero()[0])


def _alikes(unsaid: dict[str, int], spoken: Tokens, rarities: Rarities) -> Iterator[tuple[int, int]]:
    """The stem of each unsaid word, with the said words that hold it, are a part of it or sound like it."""
    said = spoken.words() if unsaid else []
    if any(map(str.isdigit, unsaid)):
        # The number in "EIP7684" or "PR761" is not a word by itself.
        last_letters = spoken.spelling[:-1][spoken.spelling[1:] == 0]
        for other in (last_letters <= ord("9")).nonzero()[0].tolist():
            if (number := said[other].lstrip(ascii_lowercase)) in unsaid:
                yield unsaid[number], other
    for word in filter(_is_katakana, unsaid):
        # Katakana has no spaces, so アプリ is a part of the one word モバイルアプリ.
        for other in (spoken.kinds == KATAKANA).nonzero()[0].tolist():
            if _is_katakana(said[other]) and (said[other] in word or word in said[other]):
                yield unsaid[word], other

    wanted = [word for word in unsaid if len(word) >= _FEWEST_LETTERS and word.isalpha()]
    if not wanted:
        return
    shares = cdist(wanted, said, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_SHARE_OF_LETTERS)
    offered = shares.sum(axis=0).nonzero()[0]
    offered = offered[rarities.of(spoken.keys[offered]) >= _LEAST_RARITY_TO_MISHEAR]
    if offered.size:
        table = likenesses([sound_of(word) for word in wanted], [sound_of(said[other]) for other in offered])
        for row, column in zip(*(table >= _LEAST_LIKENESS).nonzero(), strict=True):
            yield unsaid[wanted[row]], offered[column]


def _is_katakana(word: str) -> bool:
    return len(word) >= _FEWEST_KATAKANA and "ァ" <= word[0] <= "ヺ"
