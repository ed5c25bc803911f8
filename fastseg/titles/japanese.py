"""Splits Japanese into morphemes with MeCab, and gives each its class."""

import functools
import re
import unicodedata
from pathlib import Path

from fastseg.arrays import Integers
from fastseg.terms.english import STOP_WORDS
from fastseg.terms.japanese import morphemes
from fastseg.titles.grammar import phrase_grammar, tagging_rules
from fastseg.titles.japanese_grammar import ENDS, RULES, STATES, UNBROKEN
from fastseg.titles.tokens import rates_of
from fastseg.titles.unspaced import Dictionary, MorphemeCache

# MeCab prints each morpheme's surface, which is its text, and after a tab the number of its part of speech. To print
# the name instead, it would have to parse the word's whole entry, which takes a quarter longer.
_FIELDS = r"%m\t%phl\n"
_PART_LEVELS = 3
_INFLECTION_FIELD = 5


def _word_lists() -> list[frozenset[str]]:
    """The lists of `japanese.txt`, which has a blank line between each two."""
    text = Path(__file__).with_name("japanese.txt").read_text("utf-8")
    without_comments = re.sub("(?m)^#.*\n", "", text)
    return [frozenset(words.split()) for words in without_comments.split("\n\n")]


_FILLERS, _VAGUE, SET_PHRASES = _word_lists()
_HONORIFICS = ("さん", "さま", "様", "君", "くん", "ちゃん", "氏", "殿")
# These words have their class whatever MeCab says of them.
_BY_SURFACE = {
    **dict.fromkeys(_FILLERS, "OTHER"),
    **dict.fromkeys(_HONORIFICS, "HONORIFIC"),
    **dict.fromkeys(("及び", "および", "並びに", "ならびに", "や", "&", "＆"), "AND"),
    **dict.fromkeys("-‐－./／・_．", "JOINER"),
    **dict.fromkeys("+#＋＃", "SUFFIX"),
    **dict.fromkeys("。！？!?", "END"),
    **dict.fromkeys("長 議員 委員 課長 部長 局長 所長 室長 係長 議長 市長 区長 知事 大臣 先生 参事".split(), "ROLE"),
    **dict.fromkeys("「『", "OPEN"),
    **dict.fromkeys("（(", "ASIDE"),
    **dict.fromkeys("」』）)", "CLOSE"),
    # Subjects that are written in two kana, unlike the stammers that `_noun_class` keeps out.
    **dict.fromkeys(("ごみ", "がん"), "NOUN"),
    **dict.fromkeys("話 お話 方 部分 場合 形 辺".split(), "EMPTY"),
    "\u3000": "GAP",
    "第": "LABEL",
    "的": "ADJECTIVE",
}
_PARTICLES = {"の": "OF", "と": "AND", "へ": "TO", "で": "TO", "から": "TO", "に": "LINK", "を": "LINK", "が": "LINK"}
_HIRAGANA = re.compile("[ぁ-ゟー〜]+")
# The kinds of noun that have a class of their own. The first that fits counts.
_NOUN_KINDS = {"-数詞": "NUMBER", "-助数詞可能": "COUNTER", "-人名": "PERSON", "-副詞可能": "TIME"}
_FIRST_KANJI = "一"
_MIN_HIRAGANA_NOUN = 3


def dictionary(cue_words: list[str], pair_rarities: Integers) -> Dictionary:
    return Dictionary(
        split=split,
        facts=MorphemeCache(_analyse, cue_words),
        rules=tagging_rules(RULES),
        grammar=phrase_grammar(STATES, ENDS, UNBROKEN),
        pair_rates=rates_of(pair_rarities),
    )


def split(text: str) -> list[str]:
    """A text's morphemes, as MeCab prints them."""
    return next(morphemes([text], _FIELDS))


@functools.lru_cache(maxsize=1024)
def names_in(speaker: str) -> frozenset[str]:
    """The ways in which a speaker may be named, in lower case.

    MeCab finds 山田 in 山田太郎議員. It splits a nickname anywhere, so the whole name counts as well.
    """
    names = {"".join(speaker.split()), *speaker.split()}
    for honorific in _HONORIFICS:
        names |= {name.removesuffix(honorific) for name in names}
    names |= {surface for surface, word_class in map(_analyse, split(speaker)) if word_class == "PERSON"}
    return frozenset(name.lower() for name in names if name)


def _analyse(morpheme: str) -> tuple[str, str]:
    """A morpheme's surface and class."""
    surface, _, number = morpheme.partition("\t")
    return surface, _BY_SURFACE.get(surface) or _class_of(surface, _part_of_speech(number))


@functools.cache
def _part_of_speech(number: str) -> str:
    """Three levels of the part of speech with this number, and its inflection: "名詞-普通名詞-一般-*"."""
    if not number:
        return ""
    _, _, description = _numbered_parts()[int(number)].decode().partition(" ")
    fields = description.split(",")
    return "-".join([*fields[:_PART_LEVELS], fields[_INFLECTION_FIELD]])


@functools.cache
def _numbered_parts() -> list[bytes]:
    """The lines of the dictionary's own list, in the order of their numbers: "1 代名詞,*,*,*,*,*,*,*,和"."""
    import unidic_lite

    return Path(unidic_lite.DICDIR, "left-id.def").read_bytes().split(b"\n")


def _class_of(surface: str, part: str) -> str:
    """The class of a morpheme, given MeCab's part of speech."""
    plain = unicodedata.normalize("NFKC", surface)
    if plain.isascii() and plain.isalpha():
        return _latin_class(plain)
    if not surface.isalnum():
        return _punctuation_class(surface, part)
    if part.startswith("助詞"):  # a particle, which links words only if it marks a case
        return _PARTICLES.get(surface, "OTHER") if "格助詞" in part else "OTHER"
    if part.startswith(("動詞", "助動詞")):  # a verb or an auxiliary
        return _verb_class(surface, part)
    if part.startswith("接尾辞"):
        return _suffix_class(part)
    if part.startswith("接頭辞"):
        return "PREFIX"
    if part.startswith("形状詞-一般"):  # an adjective that takes な
        return "OTHER" if _HIRAGANA.fullmatch(surface) or surface in _VAGUE else "ADJECTIVE"
    if part.startswith("名詞"):
        return _noun_class(surface, part)
    return "OTHER"


def _latin_class(word: str) -> str:
    is_laughter = not word.strip("w")  # "www"
    if len(word) > 1 and (word in STOP_WORDS or is_laughter):
        return "OTHER"
    return "LATIN"


def _punctuation_class(surface: str, part: str) -> str:
    if "。" in surface:
        return "END"
    is_bracket = "括弧" in part
    return "QUOTE" if is_bracket else "PAUSE"


def _verb_class(surface: str, part: str) -> str:
    if surface == "な":
        return "COPULA"
    if surface in ("ます", "です", "まし", "でし", "いう"):
        return "OTHER"
    if "連体形" in part:
        return "ATTRIBUTIVE"
    is_form_of_suru = surface in ("し", "さ", "する", "いたし")
    return "BE" if is_form_of_suru else "VERB"


def _suffix_class(part: str) -> str:
    makes_verb_or_adjective = "動詞的" in part or "形容詞的" in part
    if makes_verb_or_adjective:
        return "OTHER"
    return "COUNTER" if "助数詞" in part else "SUFFIX"


def _noun_class(surface: str, part: str) -> str:
    for kind, word_class in _NOUN_KINDS.items():
        if kind in part:
            return word_class
    is_stem_of_auxiliary = "助動詞語幹" in part
    # Short words in kana are mostly stammers and broken-off speech.
    is_one_kana = len(surface) == 1 and surface < _FIRST_KANJI
    is_short_hiragana = len(surface) < _MIN_HIRAGANA_NOUN and _HIRAGANA.fullmatch(surface)
    if is_stem_of_auxiliary or is_one_kana or is_short_hiragana:
        return "OTHER"
    if surface in _VAGUE:
        return "VAGUE"
    return "NAME" if "固有名詞" in part else "NOUN"
