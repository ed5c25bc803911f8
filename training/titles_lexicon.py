"""Builds the English lexicon for titles.

What a word can be comes from LemmInflect's dictionary (MIT, from the SPECIALIST Lexicon). What it mostly is, and how
common it is, comes from the corpora. `titles_english.txt` overrules both.
"""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import lemminflect
import numpy as np
import Stemmer

from fastseg.arrays import Bytes, Integers
from fastseg.kernels import spellings
from fastseg.terms.english import STOP_WORDS
from fastseg.titles.english import ACTION_WORD, UNKNOWN_RATE, VAGUE_WORD
from fastseg.titles.forms import ending_key, plain_keys
from fastseg.titles.grammar import N_TAGS, TAG
from fastseg.titles.tokens import RARITY_STEPS
from training.titles_word_uses import AS_NOUN, SAID, class_of, is_mostly_capitalised

# This many of the commonest words get weights of their own in the ranker, if most sources use them.
N_CUE_WORDS = 1500
_MIN_CUE_SOURCE_SHARE = 0.7

# How often a word is taken to come up besides what was counted, so that a rare one cannot be key by chance.
_LOWEST_RATE = 3e-5

# What a word needs to be listed.
_MIN_SAID = 2
_MIN_LETTERS = 3
_MIN_SOURCES_OF_A_NAME = 3

# A given name that follows an article more often than this is also the name of a thing.
_THING_AS_NOUN_SHARE = 0.08
_THING_SPARE_USES = 3

# An ending has a class if enough rare words with that ending agree. Unknown words are most like the rare ones.
_RARE_BELOW = 30
_MIN_ENDING_WORDS = 8
_MIN_ENDING_SHARE = 0.55
_PLAIN_CLASSES = {"MOSTLY_NOUN": "NOUN", "NAME": "NOUN", "MOSTLY_PLURAL": "PLURAL", "MOSTLY_VERBS": "PLURAL"}

# One list of `titles_english.txt`: "[ARTICLE] a an the".
_WORD_LIST = re.compile(r"\[ (?P<name>\w+) \] (?P<words>[^[]*)", re.VERBOSE)


class _Totals(NamedTuple):
    """What all sources together say of each word."""

    uses: dict[str, Integers]
    n_sources: Counter[str]  # how many of them use it
    root_rates: dict[str, float]  # the mean square root of its rate, in which one source's own subject looks rare


def build_lexicon(sources: list[dict[str, Integers]], given_names: set[str]) -> dict[str, np.ndarray]:
    """The arrays of `EnglishLexicon` but the appeals, from each source's `count_uses`."""
    totals = _totals(sources)
    lists = _word_lists()
    vague_lemmas = lists.pop("vague")
    vague = {form for lemma in vague_lemmas for form in _inflections_of(lemma)}
    vague |= {f"{word}s" for word in lists["LABEL"]}

    classes = _classes_from_corpora(totals)
    classes |= dict.fromkeys(_personal_names(given_names, totals), "PERSON")
    endings = _classes_by_ending(classes, totals)
    classes |= {word: "NOUN" for word in vague_lemmas if word not in classes}
    for word_class, listed in [("OTHER", sorted(STOP_WORDS)), *lists.items()]:
        # Keys ignore a final 's, so "it's" is already listed as "it".
        classes |= {word: word_class for word in listed if not word.endswith("'s")}

    words = sorted(classes)
    lines = "\n".join([*words, ""])
    assert np.unique(plain_keys(lines)).size == len(words), "two words of the lexicon have the same key"
    cues = _cue_numbers(words, totals, len(sources))
    gerunds = _gerund_entries(words)
    # The verbs that are listed by name, such as "make" and "get", say too little to open a title.
    actions = [verb for verb in gerunds if verb not in lists["VERB"]]
    usages = dict.fromkeys(actions, ACTION_WORD) | dict.fromkeys(vague, VAGUE_WORD)
    rates = [totals.root_rates[word] ** 2 + _LOWEST_RATE for word in words]

    # Each array with one entry a word ends on the entry for any other word.
    return {
        "words": np.frombuffer(lines.encode(), np.uint8),
        "classes": np.array([TAG[classes[word]] for word in words] + [TAG["NOUN"]], np.uint8),
        "usages": np.array([usages.get(word, 0) for word in words] + [0], np.uint8),
        "gerunds": np.array([gerunds.get(word, 0) for word in words] + [0], np.uint16),
        "roots": np.array([*_root_numbers(words), 0], np.uint16),
        "cues": np.array([cues.get(word, 0) for word in words] + [0], np.uint16),
        "rarities": np.round(-RARITY_STEPS * np.log([*rates, UNKNOWN_RATE])).astype(np.uint8),
        "endings": endings,
    }


def _totals(sources: list[dict[str, Integers]]) -> _Totals:
    totals = _Totals(uses={}, n_sources=Counter(), root_rates=defaultdict(float))
    for source in sources:
        n_words = sum(uses[SAID] for uses in source.values())
        totals.n_sources.update(source.keys())
        for word, uses in source.items():
            totals.uses[word] = totals.uses.get(word, 0) + uses
            totals.root_rates[word] += (uses[SAID] / n_words) ** 0.5 / len(sources)
    return totals


def _word_lists() -> dict[str, list[str]]:
    text = Path(__file__).with_name("titles_english.txt").read_text("utf-8")
    without_comments = re.sub("(?m)^#.*\n", "", text)
    return {found["name"]: found["words"].split() for found in _WORD_LIST.finditer(without_comments)}


def _inflections_of(lemma: str) -> set[str]:
    inflections = {lemma}
    for forms in lemminflect.getAllInflections(lemma).values():
        inflections.update(forms)
    return inflections


def _gerund_entries(words: list[str]) -> dict[str, int]:
    """For the plain form of each verb, the place of its gerund among the words, if it is one of them."""
    places = {word: place for place, word in enumerate(words)}
    entries = {}
    for word in words:
        gerunds = lemminflect.getAllInflections(word, "VERB").get("VBG", ())
        if gerunds and gerunds[0] in places:
            entries[word] = places[gerunds[0]]
    return entries


def _classes_from_corpora(totals: _Totals) -> dict[str, str]:
    """The class of each word that the dictionary knows, or that several sources write as a name."""
    classes = {}
    for word, uses in sorted(totals.uses.items()):
        if uses[SAID] < _MIN_SAID or len(word) < _MIN_LETTERS or not word.isascii():
            continue
        lemmas = lemminflect.getAllLemmas(word)
        is_common_name = totals.n_sources[word] >= _MIN_SOURCES_OF_A_NAME and is_mostly_capitalised(uses)
        if lemmas or is_common_name:
            classes[word] = class_of(word, uses, lemmas)
    return classes


def _personal_names(given_names: set[str], totals: _Totals) -> list[str]:
    """The given names that are neither ordinary words nor the names of things."""
    things = set()
    for word, uses in totals.uses.items():
        if uses[AS_NOUN] > _THING_AS_NOUN_SHARE * uses[SAID] + _THING_SPARE_USES:
            things.add(word)
    return [name for name in sorted(given_names - things) if not lemminflect.getAllLemmas(name)]


def _classes_by_ending(classes: dict[str, str], totals: _Totals) -> Bytes:
    """For each ending, the class that most rare words with it have, or else a noun's."""
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for word, word_class in classes.items():
        if word_class != "PERSON" and totals.uses[word][SAID] < _RARE_BELOW:
            votes[ending_key(word)][_PLAIN_CLASSES.get(word_class, word_class)] += 1

    endings = np.full(spellings.N_ENDINGS, TAG["NOUN"], np.uint8)
    last_letters = np.arange(spellings.N_ENDINGS) % (1 << spellings.BITS_PER_LETTER)
    endings[last_letters == ending_key("s")] = TAG["PLURAL"]
    for key, counts in votes.items():
        word_class, count = counts.most_common(1)[0]
        if count >= _MIN_ENDING_WORDS and count > _MIN_ENDING_SHARE * counts.total():
            endings[key] = TAG["ING_NOUN" if word_class == "GERUND" else word_class]
    return endings


def _cue_numbers(words: list[str], totals: _Totals, n_sources: int) -> dict[str, int]:
    """The number of each common word's weights in the ranker. These come after the tags' numbers."""
    min_sources = _MIN_CUE_SOURCE_SHARE * n_sources
    widespread = [word for word in words if totals.n_sources[word] >= min_sources or "'" in word]
    # Contractions such as "don't" were not counted, and are taken to be the commonest words.
    widespread.sort(key=lambda word: -(totals.root_rates[word] or 1))
    return {word: number for number, word in enumerate(widespread[:N_CUE_WORDS], N_TAGS)}


def _root_numbers(words: list[str]) -> list[int]:
    """For each word, a number that it shares with those of the same stem."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(stem, len(numbers)) for stem in Stemmer.Stemmer("english").stemWords(words)]
