"""Writes out a Japanese or Chinese phrase: without a stammer or quotation marks, and in the usual spelling."""

import re
from collections import Counter
from collections.abc import Collection

from fastseg.arrays import Integers
from fastseg.titles.text import Text
from fastseg.titles.tokens import Speller

# A word in katakana or Latin letters, which a recogniser may spell in more than one way: サーバー, DevNet.
_BORROWED = re.compile("[ァ-ヴA-Za-z][ァ-ヴーA-Za-z]{2,}")
# The first of two copies at a phrase's start: the first 回転 of 回転回転率.
_STAMMER = re.compile(
    r"""
    ( [一-鿿]{2,} | [ァ-ヴー]{4,} )    # kanji or katakana
    (?= \1 )                          # and the same again
    """,
    re.VERBOSE,
)
_QUOTED = re.compile("[「『](?P<inside>[^」』]+)[」』]")

_LONG_VOWEL = "ー"
_MIN_LENGTH_TO_DROP_VOWEL = 4  # a shorter word is another word without its last ー
_MIN_COMPOUND_LENGTH = 3


def unspaced_speller(text: Text, excerpt: str, starts: Integers, stops: Integers, left_out: Collection[str]) -> Speller:
    """`starts` and `stops` are the spans in the text of the tokens, which all lie in its `excerpt`.

    A phrase with one of the words in `left_out` is not shown.
    """
    # Single items come much more quickly from a memoryview than from an array.
    token_starts = starts.data
    token_stops = stops.data
    string = text.string
    respellings = _respellings(excerpt)
    # The dictionary splits a compound or a nickname into parts, so its tokens alone do not show that it is left out.
    long_words = [word for word in left_out if len(word) >= _MIN_COMPOUND_LENGTH and not word.isascii()]
    compounds = tuple(word for word in long_words if word[:_MIN_COMPOUND_LENGTH] in excerpt)

    def respelled(word: re.Match[str]) -> str:
        return respellings.get(word[0], word[0])

    def spell(first: int, last: int) -> str:
        start = token_starts[first]
        if first == last and string.startswith(compounds, start):
            return ""
        phrase = " ".join(string[start : token_stops[last]].split())
        if stammer := _STAMMER.match(phrase):
            phrase = phrase[stammer.end() :]
        quoted = _QUOTED.fullmatch(phrase) if phrase[-1] in "」』" else None
        if quoted:
            phrase = quoted["inside"].strip().removesuffix("について")
        if phrase.lower() in left_out or (compounds and any(map(phrase.__contains__, compounds))):
            return ""
        return _BORROWED.sub(respelled, phrase) if respellings else phrase

    return spell


def _respellings(string: str) -> dict[str, str]:
    """For each borrowed word that the text more often spells in another way, that way: サーバー for サーバ."""
    commonest: dict[str, str] = {}
    respellings = {}
    for word, _ in Counter(_BORROWED.findall(string)).most_common():
        needs_its_vowel = len(word) < _MIN_LENGTH_TO_DROP_VOWEL and word[-1] == _LONG_VOWEL
        key = word if needs_its_vowel else word.lower().rstrip(_LONG_VOWEL)
        usual = commonest.setdefault(key, word)
        if usual != word:
            respellings[word] = usual
    return respellings
