"""Tags English words, using the shipped lexicon, each word's capitals and digits, and its neighbours."""

import functools
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Bytes, Floats, Integers
from fastseg.kernels import spellings
from fastseg.kernels.english_words import Guesses, People, Unknown, guess_classes, refine_tags
from fastseg.kernels.phrases import Grammar
from fastseg.kernels.tagging import INSIDE_SENTENCE
from fastseg.titles import english_grammar
from fastseg.titles.forms import Forms, ending_key, plain_keys
from fastseg.titles.grammar import N_TAGS, TAG, flags_for, phrase_grammar, tagged, tagging_rules, tags_in
from fastseg.titles.numbering import Numbering
from fastseg.titles.spaced import Reading, spaced_tokens
from fastseg.titles.text import Text
from fastseg.titles.tokens import Speller, Tokens, appeals_of, rates_of
from fastseg.titles.variants import Variants

# The share of talk in general that a word outside the lexicon is taken to have. No listed word is as rare.
UNKNOWN_RATE = 2e-5

# The usages that change a listed word's tag.
VAGUE_WORD = 1  # it could be said on any topic
ACTION_WORD = 2  # it is the plain form of a verb that could not

_MIN_WORDS_IN_CAPITALS = 21  # in a shorter text, capitals may well be abbreviations

_ACTION = TAG["ACTION"]
_MAY_NAME_A_PERSON = flags_for("NAME OWNER PERSON")

# The endings that make a number an ordinal or a time: 21st, 9am.
_IS_NUMBER_ENDING = np.zeros(spellings.N_ENDINGS, np.bool_)
_IS_NUMBER_ENDING[[ending_key(ending) for ending in ("st", "nd", "rd", "th", "am", "pm")]] = True


class EnglishLexicon(NamedTuple):
    """The listed words. The arrays from `classes` to `appeals` have an entry for each, and a last one for any other."""

    entries: Numbering  # finds a word's entry by its PLAIN key, and gives -1, the last, for any other
    words: list[str]
    classes: Bytes
    usages: Bytes  # VAGUE_WORD, ACTION_WORD or 0
    gerunds: Integers  # for an ACTION_WORD, the entry of its gerund
    roots: Integers  # a number that the inflections of one word share
    cues: Integers  # the number of its weights in the ranker, or 0
    rates: Floats  # its share of talk in general
    appeals: Floats
    guesses: Guesses  # for a word that is not listed

    @classmethod
    def of(cls, arrays: dict[str, np.ndarray]) -> "EnglishLexicon":
        lines = arrays["words"].tobytes().decode()
        return cls(
            entries=Numbering.of(plain_keys(lines)),
            words=lines.splitlines(),
            classes=arrays["classes"],
            usages=arrays["usages"].astype(np.uint8),
            gerunds=arrays["gerunds"],
            roots=arrays["roots"].astype(np.uint64),
            cues=arrays["cues"].astype(np.int64),
            rates=rates_of(arrays["rarities"]),
            appeals=appeals_of(arrays["appeals"]),
            guesses=Guesses(
                by_last_part=_classes_by_last_part().take(arrays["classes"]),
                by_ending=arrays["endings"],
                is_number_ending=_IS_NUMBER_ENDING,
                name=TAG["NAME"],
                code=TAG["CODE"],
                other=TAG["OTHER"],
            ),
        )


def english_tokens(
    text: Text, forms: Forms, lexicon: EnglishLexicon, entries: Integers, names: list[str], stop_words: frozenset[str]
) -> Tokens:
    """The tokens of an English text. `entries` is each form's place in the lexicon, and `names` are the speakers'."""
    tables = _tables()
    is_known = entries >= 0
    name_lines = "\n".join(names)
    variants = Variants.of(text, forms, is_known, name_lines)

    classes = _classes(text, forms, lexicon, entries)
    shapes = _telling_shapes(forms)
    classes_by_place = tables.by_shape.take(shapes.astype(np.intp) * N_TAGS + classes, axis=1)
    if names:
        may_be_person = _MAY_NAME_A_PERSON.take(classes_by_place[INSIDE_SENTENCE]) | ~is_known
        is_speaker = (forms.among(name_lines) | variants.sounds_like_name) & may_be_person
        classes_by_place[:, is_speaker] = TAG["SPEAKER"]
    if stop_words:
        with_plurals = "\n".join(f"{word} {word}s" for word in stop_words)
        classes_by_place[:, forms.among(with_plurals)] = TAG["OTHER"]

    tags = tagged(forms.numbers, classes_by_place, tables.rules)
    refine_tags(forms.numbers, lexicon.usages.take(entries), tables.by_usage, tables.people, tags)

    reading = Reading(
        tags=tags,
        cues=lexicon.cues.take(entries),
        variant=variants.keys + (shapes & spellings.POSSESSIVE),  # "Maria's" is no spelling of "Maria"
        root=np.where(is_known, lexicon.roots.take(entries), variants.keys),
        rate=lexicon.rates.take(entries),
        appeal=lexicon.appeals.take(entries),
        is_ordinary=is_known & (classes != TAG["NAME"]),
    )
    tokens = spaced_tokens(text, forms, reading, tables.grammar)
    return tokens._replace(spell=_with_gerunds(tokens, lexicon, entries))


def _with_gerunds(tokens: Tokens, lexicon: EnglishLexicon, entries: Integers) -> Speller:
    """A speller that writes "mending the roof" for "mend the roof"."""
    spell = tokens.spell
    tags = tokens.tags.data

    def spell_with_gerund(first: int, last: int) -> str:
        if tags[first] != _ACTION:
            return spell(first, last)
        gerund = lexicon.gerunds[entries[tokens.forms[first]]]
        return f"{lexicon.words[gerund]} {spell(first + 1, last)}"

    return spell_with_gerund


def _classes(text: Text, forms: Forms, lexicon: EnglishLexicon, entries: Integers) -> Bytes:
    """Each form's class, which is guessed for those that the lexicon does not list."""
    numbers = (entries < 0).nonzero()[0]
    unknown = Unknown(
        starts=forms.form_starts.take(numbers),
        stops=forms.form_stops.take(numbers),
        shapes=forms.shapes.take(numbers),
        endings=forms.keys[spellings.ENDING].take(numbers),
        last_parts=lexicon.entries.find(forms.keys[spellings.LAST_PART].take(numbers)),
    )
    guessed = np.empty(numbers.size, np.uint8)
    guess_classes(text.codes, forms.script, unknown, lexicon.guesses, guessed)
    classes = lexicon.classes.take(entries)
    classes[numbers] = guessed
    return classes


def _telling_shapes(forms: Forms) -> Bytes:
    """The forms' shapes. Where most words are in capitals, as in some captions, capitals tell nothing and go."""
    n_words = np.count_nonzero(forms.shapes & spellings.HAS_LETTER)
    n_in_capitals = np.count_nonzero(forms.shapes & spellings.INNER_CAPITAL)
    if n_words >= _MIN_WORDS_IN_CAPITALS and n_in_capitals > n_words / 2:
        return forms.shapes & ~np.uint8(spellings.OPENS_CAPITAL | spellings.INNER_CAPITAL)
    return forms.shapes


class _Tables(NamedTuple):
    rules: Bytes
    grammar: Grammar
    by_shape: Bytes  # [place in a sentence, shape * N_TAGS + class] is the class that a word of that shape has
    by_usage: Bytes  # [usage, tag] is the tag that such a word has
    people: People


@functools.cache
def _tables() -> _Tables:
    return _Tables(
        rules=tagging_rules(english_grammar.RULES),
        grammar=phrase_grammar(english_grammar.STATES, english_grammar.ENDS, english_grammar.UNBROKEN),
        by_shape=_classes_by_shape(),
        by_usage=_tags_by_usage(),
        people=People(_signs_of_person(), name=TAG["NAME"], person=TAG["SPEAKER"]),
    )


def _classes_by_shape() -> Bytes:
    """What capitals, digits and a possessive ending make of each class."""
    # Shapes run down the rows and classes along the columns, so `&` between the two gives a whole table.
    shapes = np.arange(spellings.N_SHAPES)[:, None]
    has_letter = shapes & spellings.HAS_LETTER > 0
    has_digit = shapes & spellings.HAS_DIGIT > 0
    opens_capital = shapes & spellings.OPENS_CAPITAL > 0
    inner_capital = shapes & spellings.INNER_CAPITAL > 0
    is_possessive = shapes & spellings.POSSESSIVE > 0
    is_noun = flags_for("NOUN MOSTLY_NOUN NAME PLURAL")
    may_be_name = is_noun | flags_for(
        "ADJECTIVE HEDGE VERB GERUND MOSTLY_PLURAL MOSTLY_VERB MOSTLY_VERBS ING_NOUN PARTICIPLE"
    )
    is_small_word = flags_for("OTHER OF LINK TO PREPOSITION")

    at_start = np.tile(np.arange(N_TAGS, dtype=np.uint8), (spellings.N_SHAPES, 1))
    inside = at_start.copy()
    inside[opens_capital & may_be_name] = TAG["NAME"]
    inside[opens_capital & ~inner_capital & is_small_word] = TAG["JOINER"]  # the "Like" of "Seeing Like a State"
    for table in (at_start, inside):
        table[has_letter & (inner_capital | has_digit) & may_be_name] = TAG["NAME"]  # iPhone, GPT-4o
        table[is_possessive & (is_noun | flags_for("ROLE"))] = TAG["OWNER"]
        table[(has_digit & ~has_letter).ravel()] = TAG["NUMBER"]
    return np.stack((at_start.ravel(), inside.ravel()))


def _tags_by_usage() -> Bytes:
    unchanged = np.arange(N_TAGS, dtype=np.uint8)
    if_vague = unchanged.copy()
    if_vague[tags_in("NOUN PLURAL")] = TAG["VAGUE"]
    if_vague[tags_in("ADJECTIVE")] = TAG["HEDGE"]
    if_vague[tags_in("GERUND OWNER")] = TAG["VERB"]
    if_action = unchanged.copy()
    if_action[TAG["VERB"]] = TAG["ACTION"]
    return np.stack((unchanged, if_vague, if_action))


def _signs_of_person() -> Bytes:
    n_places = len(english_grammar.SIGNS_OF_PERSON[0])
    table = np.zeros((n_places, N_TAGS), np.uint8)
    for bit, sign in enumerate(english_grammar.SIGNS_OF_PERSON):
        for place, tags in enumerate(sign):
            table[place, tags_in(tags)] |= 1 << bit
    return table


def _classes_by_last_part() -> Bytes:
    """The class of a word with a hyphen, by that of its last part."""
    classes = np.full(N_TAGS, TAG["OTHER"], np.uint8)
    classes[tags_in("NOUN MOSTLY_NOUN MOSTLY_VERB VERB NAME GERUND ING_NOUN LINK PREPOSITION")] = TAG["NOUN"]
    classes[tags_in("LABEL EMPTY PERSON ROLE")] = TAG["NOUN"]
    classes[tags_in("PLURAL MOSTLY_PLURAL MOSTLY_VERBS")] = TAG["PLURAL"]
    classes[tags_in("ADJECTIVE HEDGE PARTICIPLE")] = TAG["ADJECTIVE"]
    return classes
