"""Gives each segment a title, other titles and keywords. This is the way in to the package.

The model reads the transcript as tagged tokens (`model.py`), and a grammar finds the phrases among them
(`candidates.py`). Those are scored (`ranking.py`), and here each segment's best one or two become its title.
Its other titles are what is most likely to be right if that title is wrong.
"""

import itertools
import operator
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from fastseg.kernels.phrase_features import Measure
from fastseg.terms.document import Document
from fastseg.titles.courtesies import Topic, titles_by_place, usual_title
from fastseg.titles.languages import LANGUAGE_WORDS, LanguageWords
from fastseg.titles.likeness import echoes, gist_of, unlike
from fastseg.titles.model import shipped_model
from fastseg.titles.ranking import Phrase, PhraseRanking

_MAX_KEYWORDS = 5
_MAX_OTHER_TITLES = 4

# A second phrase joins the first if its log-odds are within a margin. There are two margins: the usual one, and one for
# a first phrase that needs help, because it is a lone word or an earlier title has it. English does best with one.
_MARGINS = {"en": (0.7, 0.7)}
_MARGINS_ELSEWHERE = (0.4, 0.9)
# A phrase loses this, times the square of the number of earlier titles that have it.
_REUSE_PENALTY = 0.3

# The limits on a title of two phrases. Its width is counted in Latin letters.
_MAX_PAIR_LINKS = 1
_MAX_PAIR_WIDTH = 50
_WIDE_CHARACTER_WIDTH = 2

# A word that may take a capital: "roof", "mock-up" or "c++", but not "gpt-4o".
_PLAIN_WORD = re.compile(
    r"""
    [^\W\d_]+                  # letters
    (?: [-'’] [^\W\d_]+ )*     # more letters, after a hyphen or an apostrophe
    [+#]*
    """,
    re.VERBOSE,
)


class Naming(NamedTuple):
    title: str
    keywords: tuple[str, ...]
    other_titles: tuple[str, ...]

    def other_than(self, title: str) -> tuple[str, ...]:
        """The other titles of a segment that has this title, which may have come from elsewhere."""
        if title == self.title:
            return self.other_titles
        # Each is compared only with the new title, so that the halves of the built-in one stay.
        others = [other for other in (self.title, *self.other_titles) if unlike(title, [other], 1)]
        return tuple(others[:_MAX_OTHER_TITLES])


def name_segments(
    document: Document, edges: Sequence[int], taken: Collection[str] = (), numbers: Sequence[int | None] = ()
) -> list[Naming]:
    """Name the segment between each two edges. `taken` holds titles that are in use elsewhere, and so are avoided.

    `numbers` gives each segment's number, if they do not count from 1. One with None is there only for the others to be
    compared with, and is left out of the result.
    """
    if len(edges) < 2:
        return []
    model = shipped_model()
    language, tokens = model.read(document, edges)
    words = LANGUAGE_WORDS.get(language, LanguageWords())
    ranking = PhraseRanking(tokens, model.ranker(language), language)
    chooser = _TitleChooser(ranking, language, words, taken)

    namings = []
    segments = zip(ranking.phrases(), ranking.keywords(_MAX_KEYWORDS), strict=True)
    for index, (phrases, keywords) in enumerate(segments):
        number = numbers[index] if numbers else index + 1
        if number is None:
            continue
        is_end = index in (0, len(edges) - 2)
        usual = usual_title(tokens.text, index, _topic(ranking, phrases), words) if is_end else ""
        title, halves = chooser.choose(number, usual, phrases, keywords)
        further = titles_by_place(tokens.text, index, words) if is_end else []
        further += [phrase.text for phrase in phrases if phrase.text not in halves]
        others = halves + unlike(title, further, _MAX_OTHER_TITLES - len(halves))
        if words.is_alphabetic:
            namings.append(Naming(_capitalised(title), keywords, tuple(map(_capitalised, others))))
        else:
            namings.append(Naming(title, keywords, others))
    return namings


def _topic(ranking: PhraseRanking, phrases: list[Phrase]) -> Topic | None:
    return Topic(phrases[0].score, ranking.measure(phrases[0], Measure.SAID)) if phrases else None


class _Title(NamedTuple):
    text: str
    # Where two phrases were joined, each of them. Often only one is the subject, so both are offered alone.
    halves: tuple[str, ...] = ()


class _TitleChooser:
    """Chooses one title after another, each unlike those before."""

    def __init__(self, ranking: PhraseRanking, language: str, words: LanguageWords, taken: Collection[str]) -> None:
        self._ranking = ranking
        self._words = words
        self._margin, self._helping_margin = _MARGINS.get(language, _MARGINS_ELSEWHERE)
        self._taken_gists = set(map(gist_of, taken))
        # For the gist of each phrase, how many titles have it.
        self._uses = dict.fromkeys(self._taken_gists, 1)
        # For each title that had to be given again, the next number to put after it.
        self._copy_numbers: dict[str, Iterator[int]] = defaultdict(lambda: itertools.count(2))

    def choose(self, number: int, usual: str, phrases: list[Phrase], keywords: tuple[str, ...]) -> _Title:
        """The first title that is still free: the `usual` one, one made of the phrases, or a keyword.

        If all are taken, a count sets the title apart: "Roof (2)". A segment with no phrase is called by its `number`.
        """
        if usual and self._claim(usual):
            return _Title(usual)
        for title, parts in self._possible_titles(phrases):
            if self._claim(title):
                for part in parts:
                    self._uses[part.gist] = self._uses.get(part.gist, 0) + 1
                halves = (parts[0].text, parts[1].text) if len(parts) > 1 else ()
                return _Title(title, halves)
        for keyword in keywords:
            if self._claim(keyword):
                return _Title(keyword)

        if usual:
            return self._numbered(usual)
        if phrases:
            return self._numbered(phrases[0].text)
        return self._numbered(self._words.part.format(number))

    def _claim(self, title: str) -> bool:
        """Take the title if no other is like it, and say whether that was so."""
        gist = gist_of(title)
        if gist in self._taken_gists:
            return False
        self._taken_gists.add(gist)
        return True

    def _numbered(self, plain_title: str) -> _Title:
        """Take the title, with a count after it if it needs one."""
        title = plain_title
        while not self._claim(title):
            title = f"{plain_title} ({next(self._copy_numbers[plain_title])})"
        return _Title(title)

    def _possible_titles(self, phrases: list[Phrase]) -> Iterator[tuple[str, tuple[Phrase, ...]]]:
        """A segment's possible titles, best first, each with the phrases that it is made of."""
        phrases = [self._penalised(phrase) if phrase.gist in self._uses else phrase for phrase in phrases]
        phrases.sort(key=operator.attrgetter("score"), reverse=True)
        for place, first in enumerate(map(self._without_echo, phrases)):
            needs_help = first.gist in self._uses or self._ranking.measure(first, Measure.CONTENT_WORDS) == 1
            lowest_close_score = first.score - (self._helping_margin if needs_help else self._margin)
            others = phrases[place + 1 :]
            yield from self._joined(first, [other for other in others if other.score > lowest_close_score])
            yield first.text, (first,)
            yield from self._joined(first, others)

    def _penalised(self, phrase: Phrase) -> Phrase:
        penalty = _REUSE_PENALTY * self._uses[phrase.gist] ** 2
        return Phrase(phrase.text, phrase.gist, phrase.score - penalty, phrase.row)

    def _joined(self, first: Phrase, others: list[Phrase]) -> list[tuple[str, tuple[Phrase, ...]]]:
        """The title that joins `first` to the best phrase that could follow it, if there is such a title.

        One earlier title may have that phrase, but only if `first` is new.
        """
        max_uses = 0 if first.gist in self._uses else 1
        for second in others:
            if self._uses.get(second.gist, 0) <= max_uses and self._ranking.may_follow(first, second):
                n_links = self._ranking.measure(first, Measure.LINKS) + self._ranking.measure(second, Measure.LINKS)
                title = _pair_title(first.text, second.text, n_links, self._words)
                return [(title, (first, second))] if title else []
        return []

    def _without_echo(self, phrase: Phrase) -> Phrase:
        """Shorten a phrase that says one thing twice, such as "DataOps and Data Ops", to its longer half."""
        if self._words.conjunction not in phrase.text:
            return phrase
        first, _, second = phrase.text.partition(self._words.conjunction)
        if not echoes(first, second):
            return phrase
        longer = max(first, second, key=len)
        return Phrase(longer, gist_of(longer), phrase.score, phrase.row)


def _pair_title(first: str, second: str, n_links: float, words: LanguageWords) -> str:
    """The two phrases as one title, or "" where that would be hard to read or say one thing twice."""
    if echoes(first, second):
        return ""
    if words.conjunction in first or words.conjunction in second:
        return ""
    # In Japanese, Chinese and Korean, a link makes the second phrase seem to belong to the first: 駅の整備と予算.
    max_links = _MAX_PAIR_LINKS if words.is_alphabetic else 0
    if n_links > max_links:
        return ""
    title = first + words.conjunction + second
    width = len(title) if words.is_alphabetic else len(title) * _WIDE_CHARACTER_WIDTH
    return title if width <= _MAX_PAIR_WIDTH else ""


def _capitalised(title: str) -> str:
    """The title with a capital, unless its first word has a spelling of its own, as "iPhone" does."""
    first_word = title.partition(" ")[0]
    if first_word.partition("-")[0].islower() and (first_word.isalpha() or _PLAIN_WORD.fullmatch(first_word)):
        return title[0].upper() + title[1:]
    return title
