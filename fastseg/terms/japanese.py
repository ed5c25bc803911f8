"""Japanese morphemes from fugashi with unidic-lite, and the content terms among them."""

import functools
import re
import shlex
import unicodedata
from collections.abc import Callable, Iterator

import numpy as np

from fastseg.terms.english import normalise

# MeCab takes quadratic time on a run of one script and crashes on huge input, so a long text is passed in pieces.
_LONGEST_CALL = 1000
_PIECE = re.compile(
    rf"""
      .{{1,{_LONGEST_CALL}}} \Z             # all the rest, if it fits
    | .{{1,{_LONGEST_CALL}}} (?<=[。！？\s])  # or up to the last sentence end or space that fits
    | .{{1,{_LONGEST_CALL}}}                # or as much as fits
    """,
    re.DOTALL | re.VERBOSE,
)
# NUL would end the text silently, and a lone surrogate cannot be encoded.
_UNSAFE = re.compile("[\0\ud800-\udfff]")
# The first and last code points of the voicing marks that are characters of their own, and of half-width katakana.
_UNUSUAL_KANA = ((0x3099, 0x309A), (ord("ｦ"), ord("ﾟ")))
# A run of kana of any width, with such marks: ｶﾞｲﾄﾞを
_KANA_RUN = re.compile("[ぁ-\u309aァ-ヿｦ-ﾟ]+")

# MeCab's formats for "part of speech<TAB>lemma<TAB>surface". A word that the dictionary lacks is its own lemma.
_KNOWN_WORD_FORMAT = r"%F\t[0,7]\t%m\n"
_UNKNOWN_WORD_FORMAT = r"%f[0]\t%m\t%m\n"
# UniDic's parts of speech.
_NOUN = "名詞"
_PUNCTUATION_OR_SPACE = ("補助記号", "空白")


@functools.cache
def _parser(fields: str | None) -> Callable[[str], str]:
    """The `parse` method of a tagger for one format. Threads can share it, because it keeps the GIL."""
    import fugashi
    import unidic_lite

    folder = unidic_lite.DICDIR
    options = ["-r", f"{folder}/mecabrc", "-d", folder]
    options += ["-O", ""]  # Turn off the dictionary's own output format.
    options += ["-F", fields or _KNOWN_WORD_FORMAT]
    options += ["-U", fields or _UNKNOWN_WORD_FORMAT]
    options += ["-E", r"\n"]  # Print no "EOS" at the end.
    return fugashi.GenericTagger(shlex.join(options)).parse


def with_usual_kana(texts: list[str]) -> list[str]:
    """The texts with half-width kana widened and voicing marks joined on, the only spelling in the dictionary."""
    # A regular expression would take four times as long to find none.
    codes = np.frombuffer("".join(texts).encode("utf-16", "surrogatepass"), np.uint16)
    if not any(np.count_nonzero((first <= codes) & (codes <= last)) for first, last in _UNUSUAL_KANA):
        return texts
    return [_KANA_RUN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text) for text in texts]


def morphemes(texts: list[str], fields: str | None = None) -> Iterator[list[str]]:
    """Each utterance's morphemes, as "part of speech<TAB>lemma<TAB>surface"; an empty one gives [""].

    `fields` is a MeCab node format to use instead.
    """
    parse = _parser(fields)
    for text in texts:
        if not text.isprintable():
            text = _UNSAFE.sub(" ", text)
        if len(text) <= _LONGEST_CALL:
            yield parse(text).split("\n")
        else:
            yield "\n".join(map(parse, _PIECE.findall(text))).split("\n")


def term_of(morpheme: str, stop_words: frozenset[str] | None) -> str | None:
    """A noun's lemma, or "" for any other word, or None for punctuation."""
    fields = morpheme.split("\t")
    part_of_speech = fields[0]
    surface = fields[-1]
    if part_of_speech in _PUNCTUATION_OR_SPACE or not any(map(str.isalnum, surface)):
        return None
    is_lone_hiragana = len(surface) == 1 and "ぁ" <= surface <= "ゖ"
    if part_of_speech != _NOUN or is_lone_hiragana:
        return ""
    lemma = normalise(fields[1])
    if stop_words:
        # UniDic tells homographs apart by a suffix, as in "テレビ-television", which no stop list has.
        bare_lemma = lemma.partition("-")[0]
        if normalise(surface) in stop_words or bare_lemma in stop_words:
            return ""
    return lemma
