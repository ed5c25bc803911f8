"""The parts of speech of all languages, and how rules about them become tables that kernels can follow.

A word's class is what it can be, judged by itself. Its tag is what it is where it stands. Both are numbers from `TAG`.
Rules name sets of tags in a string: "NOUN NAME" is those two, "not NOUN NAME" is all the others, and "*" is all.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from fastseg.arrays import Bytes, Flags, Integers
from fastseg.kernels.phrases import CONTENT, LINKING, NAMING, REJECTED, START, SUBJECT, Grammar
from fastseg.kernels.tagging import tag_words

# Each tag, with its meaning or an example. END must come first, as the kernels expect.
# The shipped tables hold tags by number, so any change here calls for a refit.
_MEANINGS = {
    "END": "of a sentence",
    "PAUSE": "a comma or the like",
    "QUOTE": "a bracket or quotation mark",
    "OTHER": "any word that is never part of a title",
    "TORN": "where the reading of an excerpt breaks off",
    "SPEAKER": "the name of someone who speaks, or is spoken to",
    "NOUN": "roof",
    "PLURAL": "roofs",
    "NAME": "Paris, LCD",
    "VAGUE": "a noun that could be said on any topic: problem",
    "LABEL": "a vague noun that a number makes a name: item, 第",
    "EMPTY": "a vague noun that adds nothing at the end of a phrase: idea",
    "CODE": "the number in a name",
    "NUMBER": "any other number",
    "ADJECTIVE": "wet",
    "OBLIQUE": "a noun in a case that cannot stand alone: Daches",
    "JOINER": "a hyphen, dot, space or small word inside a name",
    "HEDGE": "an adjective that could be said on any topic: important",
    "OWNER": "Maria's",
    "GERUND": "mending",
    "ACTION": "a verb that a title may open on, as its gerund: mend",
    "VERB": "any other verb: mends, need",
    "ARTICLE": "the",
    "POINTER": "this, our, some",
    "OF": "of, の",
    "AND": "and, と",
    "LINK": "another word between two nouns: for, を",
    "TO": "to",
    "PREPOSITION": "one that does not link: into",
    "DOER": "what a verb follows: we, will",
    "RELATIVE": "what a verb in -s follows: it, which",
    "OBJECT": "them",
    "THANKS": "what a name follows when someone is spoken to: thanks, hi",
    "YOU": "you",
    "SAYS": "a verb that only people do: mentioned",
    "BE": "is, する",
    # Japanese and Chinese
    "PREFIX": "再",
    "SUFFIX": "化",
    "COUNTER": "号",
    "GAP": "any other space",
    "ATTRIBUTIVE": "the form of a verb that goes before a noun",
    "OPEN": "「",
    "ASIDE": "（",
    "CLOSE": "」 or ）",
    "COPULA": "な",
    "ROLE": "a post that someone holds: mayor, 課長",
    "TIME": "a noun that serves as an adverb: 今後",
    # What a word may be until its neighbours decide.
    "MOSTLY_NOUN": "release",
    "MOSTLY_PLURAL": "releases",
    "MOSTLY_VERB": "fix",
    "MOSTLY_VERBS": "fixes",
    "ING_NOUN": "training",
    "PARTICIPLE": "mended",
    "HONORIFIC": "さん, Frau",
    "PERSON": "田中, Josh",
    "LATIN": "a word in Latin letters amid other scripts",
}
TAG = {name: number for number, name in enumerate(_MEANINGS)}
N_TAGS = len(TAG)

# (tags before, classes, classes after, tag): a word of one of the classes gets the tag between such neighbours.
TaggingRule = tuple[str, str, str, str]


def tags_in(names: str) -> Integers:
    """The numbers of a set of tags."""
    words = names.split()
    if words[0] in ("*", "not"):
        return np.array([tag for name, tag in TAG.items() if name not in words])
    return np.array([TAG[word] for word in words])


def flags_for(names: str) -> Flags:
    """A table that says of each tag whether it is in the set."""
    return np.isin(np.arange(N_TAGS), tags_in(names))


def _traits() -> np.ndarray:
    traits = np.zeros(N_TAGS, np.uint8)
    traits[tags_in("VAGUE LABEL EMPTY NUMBER ADJECTIVE HEDGE OWNER GERUND COUNTER TIME ROLE")] = CONTENT
    traits[tags_in("NOUN PLURAL OBLIQUE")] = CONTENT | SUBJECT
    traits[tags_in("NAME CODE LATIN PERSON")] = CONTENT | SUBJECT | NAMING
    traits[tags_in("OF AND LINK TO GAP PAUSE ATTRIBUTIVE COPULA OPEN ASIDE")] = LINKING
    # Like a link, it makes a phrase more than the name of a thing, which a keyword must be.
    traits[tags_in("ACTION")] = CONTENT | LINKING
    return traits


TRAITS = _traits()
IS_CONTENT = TRAITS & CONTENT > 0


def tagging_rules(rules: Iterable[TaggingRule]) -> Bytes:
    """The table for `tagged`. A later rule wins, and where no rule applies a word's class is its tag."""
    table = np.empty((N_TAGS, N_TAGS, N_TAGS), np.uint8)
    table[:] = np.arange(N_TAGS)[:, None, None]
    for before, classes, after, tag in rules:
        table[np.ix_(tags_in(classes), tags_in(after), tags_in(before))] = TAG[tag]
    return table


def tagged(forms: Integers, classes: Bytes, rules: Bytes) -> Bytes:
    """Each token's tag. `classes` has a row for the start of a sentence and one for its inside, and a column a form."""
    tags = np.empty(forms.size, np.uint8)
    tag_words(forms, classes, rules, tags)
    return tags


def phrase_grammar(
    states: Mapping[str, Mapping[str, str]], ends: Mapping[str, str], unbroken: Iterable[tuple[str, str]]
) -> Grammar:
    """Build the state machine that accepts a language's phrases.

    `states` says to which state each tag leads, and a phrase starts in the first of them. It may end in the states of
    `ends`, if one of the tags given there follows. It never starts between a pair of tags in `unbroken`.
    """
    numbers = {state: number for number, state in enumerate(states, START)}
    shape = (START + len(states), N_TAGS)

    steps = np.full(shape, REJECTED, np.uint8)
    for state, moves in states.items():
        for tags, target in moves.items():
            steps[numbers[state], tags_in(tags)] = numbers[target]

    opens = np.tile(steps[START] != REJECTED, (N_TAGS, 1))
    for before, tags in unbroken:
        opens[np.ix_(tags_in(before), tags_in(tags))] = False

    closes = np.zeros(shape, np.bool_)
    for state, tags in ends.items():
        closes[numbers[state], tags_in(tags)] = True
    return Grammar(steps, opens, closes)
