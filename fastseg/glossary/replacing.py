"""Replacing the listed spellings in an utterance. All of them are looked for at once, by the Aho-Corasick method."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation

from fastseg.glossary.entries import folded
from fastseg.glossary.word_edges import is_in_address, is_word_edge

_FULL_WIDTH_OFFSET = ord("Ａ") - ord("A")
# İ is the one letter whose lower case is longer, which would shift every place after it.
_TO_ASCII = {code: code - _FULL_WIDTH_OFFSET for code in range(ord("！"), ord("～") + 1)} | {ord("İ"): ord("I")}
# The search refuses a lone surrogate, which is half of a character that a file in JSON may hold.
_TO_ASCII |= dict.fromkeys(range(0xD800, 0xE000), ord("?"))
_NEEDS_ASCII = re.compile("[İ０-９Ａ-Ｚａ-ｚ\ud800-\udfff]")
_RUN_TO_CHANGE = re.compile("[İ！-～\ud800-\udfff]+")
_TO_HALF_WIDTH = {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(ord("ｦ"), ord("ﾟ") + 1)}

_PLURAL_ENDING = re.compile(r"(?<=[a-z\d])s|(?<=[sxz])es|(?<=[cs]h)es", re.IGNORECASE)
_TAKES_ES = ("s", "x", "z", "ch", "sh")
_CONSONANT_AND_Y = re.compile(r"[^aeiou]y\Z")
_PLURAL_ABBREVIATION = re.compile(r"[A-Z]{2,}s")  # EAPs
# With an s, a shorter spelling in lower case is likely to be another word: "ha" and "has".
_MIN_CHARS_FOR_PLURAL = 3
_SENTENCE_ENDS = (".", "?", "!")
_CHARS_BEFORE_SENTENCE = 3  # a full stop and some spaces
# A full table of states searches twice as fast, but takes up to a kilobyte for each byte of the patterns.
_MOST_BYTES_FOR_TABLE = 40_000

# The number of a pattern, and where it starts and stops.
_Hit = tuple[int, int, int]


class _Pattern(NamedTuple):
    """Lower-case text to look for, and the term to put in its place. With None, the text is right and must stay."""

    text: str
    term: str | None
    is_plural: bool = False


class Replacer:
    """Made from the term for each `folded` spelling, and from all the terms."""

    def __init__(self, term_of_spelling: dict[str, str], terms: Iterable[str]) -> None:
        self._patterns = list(_patterns(term_of_spelling))
        # A term may hold a wrong spelling, as "Ann Lee" holds "Ann". It is looked for too, and wins by being longer.
        wrong = AhoCorasick([pattern.text for pattern in self._patterns])
        for term in {folded(term) for term in terms} - term_of_spelling.keys():
            if wrong.find_matches_as_indexes(term):
                self._patterns += [_Pattern(text, None) for text in _typed_forms(term)]
        texts = [pattern.text for pattern in self._patterns]
        table = Implementation.DFA if len("".join(texts).encode()) <= _MOST_BYTES_FOR_TABLE else None
        self._find = AhoCorasick(texts, implementation=table).find_matches_as_indexes

    def replaced(self, text: str) -> tuple[str, int]:
        """The text with its wrong spellings replaced, and their number."""
        hits = self._find(_as_searched(text), True)  # True also finds those that overlap.
        if not hits:
            return text, 0
        hits.sort(key=_leftmost_and_longest)
        pieces = []
        copied_to = 0
        settled_to = 0
        n_replaced = 0
        for number, start, stop in hits:
            if start < settled_to or not is_word_edge(text, start):
                continue
            pattern = self._patterns[number]
            end = _end_of_word(text, start, stop)
            if end is None or is_in_address(text, start, end):
                continue
            settled_to = end
            if pattern.term is None:
                continue
            right = _in_place_of(text, start, end, pattern.term, is_plural=pattern.is_plural or end > stop)
            if right != text[start:end]:
                pieces += [text[copied_to:start], right]
                copied_to = end
                n_replaced += 1
        return "".join([*pieces, text[copied_to:]]), n_replaced


def _patterns(term_of_spelling: dict[str, str]) -> Iterator[_Pattern]:
    for spelling, term in term_of_spelling.items():
        for text in _typed_forms(spelling):
            yield _Pattern(text, term)
        if _CONSONANT_AND_Y.search(spelling) and _plural(spelling) not in term_of_spelling:
            yield _Pattern(_plural(spelling), term, is_plural=True)


def _typed_forms(spelling: str) -> set[str]:
    """The ways to type one `folded` spelling. Looking for them all is quicker than folding every utterance."""
    forms = {spelling, spelling.replace("'", "’"), spelling.replace(" ", "\u3000")}
    if not spelling.isascii():
        with_separate_accents = unicodedata.normalize("NFD", spelling)
        forms |= {with_separate_accents, with_separate_accents.translate(_TO_HALF_WIDTH)}
    return forms


def _as_searched(text: str) -> str:
    """The text in lower case and with ASCII for its full-width letters and digits, each character in its place."""
    if not text.isascii() and _NEEDS_ASCII.search(text):
        # `translate` is slow for every character that it leaves as it is, so it sees only the others.
        text = _RUN_TO_CHANGE.sub(lambda run: run[0].translate(_TO_ASCII), text)
    return text.lower()


def _leftmost_and_longest(hit: _Hit) -> tuple[int, int]:
    _, start, stop = hit
    return start, -stop


def _end_of_word(text: str, start: int, stop: int) -> int | None:
    """Where the word ends, if it does so at `stop` or after a plural ending there."""
    if is_word_edge(text, stop):
        return stop
    ending = _PLURAL_ENDING.match(text, stop)
    if ending is None or not is_word_edge(text, ending.end()):
        return None
    may_have_plural = stop - start >= _MIN_CHARS_FOR_PLURAL or _PLURAL_ABBREVIATION.match(text, start)
    is_double_s = text[stop - 1 : stop + 1].lower() == "ss"  # "loss" is no plural of "Los".
    return ending.end() if may_have_plural and not is_double_s else None


def _in_place_of(text: str, start: int, end: int, term: str, is_plural: bool) -> str:
    """The term as it is written in that place: in the plural, or with a capital to open a sentence."""
    is_plural_abbreviation = _PLURAL_ABBREVIATION.fullmatch(text, start, end) and not term.lower().endswith("s")
    if is_plural or is_plural_abbreviation:
        term = _plural(term)
    if term.islower() and text[start].isupper():
        before = text[max(start - _CHARS_BEFORE_SENTENCE, 0) : start].rstrip()
        if not before or before.endswith(_SENTENCE_ENDS):
            return term[0].upper() + term[1:]
    return term


def _plural(word: str) -> str:
    if word.islower() and _CONSONANT_AND_Y.search(word):
        return word.removesuffix("y") + "ies"
    return word + ("es" if word.endswith(_TAKES_ES) else "s")
