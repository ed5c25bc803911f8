"""The features by which candidate titles are ranked: measures, which are amounts, and cues, which are words and tags.

To add a feature:

1. Give it a name in `Measure` or `Cue`.
2. Fill it in below. A measure must never be negative, because the ranker takes `log(1 + measure)`.
3. Add it, by its name in lower case, to the slow twin of `describe_phrases`. The test fails until both agree.
4. Refit with `python -m training.titles CORPORA`. The shipped weights record the names that they were fitted with,
   and are refused until those match.
"""

from enum import IntEnum, auto

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.keywords import EARLIER, EARLINESS, ELSEWHERE, HERE, KEYNESS, LULL, ONSET, SPAN
from fastseg.kernels.phrases import (
    CONTENT,
    FIRST,
    INTO_SENTENCE,
    LAST,
    LINKING,
    NAMING,
    SAID,
    SAID_EARLIER,
    SAID_ELSEWHERE,
    SEGMENT,
    SENTENCE,
    SUBJECT,
    TokenArrays,
)
from fastseg.kernels.tagging import END_TAG

_QUESTION_MARKS = (ord("?"), ord("？"))


class _Rows(IntEnum):
    """Names for the rows of a table, which `auto()` numbers from 0."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Measure(_Rows):
    """The rows of a table of measures. `keywords.py` defines keyness, onset, span, lull and earliness.

    Sums, means and extremes are taken over the phrase's content words.
    """

    SAID = auto()  # in its segment
    SAID_EARLIER = auto()
    SAID_ELSEWHERE = auto()
    SENTENCES_BEFORE = auto()  # in its segment
    WORDS_INTO_SENTENCE = auto()
    PHRASES_BEFORE = auto()  # in its segment
    CHARACTERS_BEFORE = auto()  # in its segment
    SEGMENT_CHARACTERS = auto()
    HAS_SEGMENT_BEFORE = auto()
    HAS_SEGMENT_AFTER = auto()
    CHARACTERS = auto()
    CONTENT_WORDS = auto()
    SUBJECT_WORDS = auto()
    NAMES = auto()
    LINKS = auto()
    TOTAL_KEYNESS = auto()
    HIGHEST_KEYNESS = auto()
    LOWEST_KEYNESS = auto()
    NEW_KEYNESS = auto()  # the total over the words that its segment has not said before
    SEGMENT_HIGHEST_KEYNESS = auto()
    MEAN_RARITY = auto()
    MOST_MENTIONS_HERE = auto()  # how often the segment says the phrase's commonest word
    MEAN_MENTIONS_ELSEWHERE = auto()
    SAID_WITH_WORD_BEFORE = auto()  # if this or the next is high, the phrase may be part of a longer one
    SAID_WITH_WORD_AFTER = auto()
    MEAN_ONSET = auto()
    MEAN_SPAN = auto()
    MEAN_LULL = auto()
    ONE_OFF_RARITY = auto()  # the highest rarity among its words that the whole transcript says only once
    MEAN_EARLINESS = auto()
    MEAN_APPEAL = auto()  # `fastseg/titles/tokens.py` defines appeal
    IN_QUESTION = auto()
    WORDS_LEFT_IN_SENTENCE = auto()
    SENTENCE_KEYNESS = auto()  # the total over the content words of its sentence
    TURNS_BEFORE = auto()  # in its segment
    CHARACTERS_INTO_TURN = auto()
    CHARACTERS_LEFT_IN_TURN = auto()
    MEAN_TURN_CHARACTERS = auto()  # this and the next are the whole transcript's, and tell what kind of talk it is
    MEAN_SEGMENT_CHARACTERS = auto()


class Cue(_Rows):
    """The rows of a table of cues. Each holds the number of a word or tag, for which the ranker has a weight.

    The words must stay in the order in which they are said.
    """

    WORD_4_BEFORE = auto()
    WORD_3_BEFORE = auto()
    WORD_2_BEFORE = auto()
    WORD_1_BEFORE = auto()
    FIRST_WORD = auto()
    SECOND_WORD = auto()  # in a phrase of one word, this is the word after it
    LAST_WORD = auto()
    WORD_1_AFTER = auto()
    WORD_2_AFTER = auto()
    WORD_3_AFTER = auto()
    TAG_BEFORE = auto()
    FIRST_TAG = auto()
    LAST_TAG = auto()
    TAG_AFTER = auto()


@kernel
def describe_phrases(
    phrases: np.ndarray, tokens: TokenArrays, traits: np.ndarray, measures: np.ndarray, cues: np.ndarray
) -> None:
    """Fill in a column of `measures` (float32) and of `cues` (int64) for each phrase that `find_phrases` listed."""
    _measure_places(phrases, tokens, measures)
    _measure_words(phrases, tokens, traits, measures)
    _measure_sentences(phrases, tokens, traits, measures)
    _measure_turns(phrases, tokens, measures)
    _fill_cues(phrases, tokens, cues)


@kernel
def _measure_places(phrases: np.ndarray, tokens: TokenArrays, measures: np.ndarray) -> None:
    """Measure where each phrase stands, and how often it is said."""
    edges = tokens.edges
    starts = tokens.starts
    stops = tokens.stops
    single = tokens.single
    paired = tokens.paired
    last_segment = edges.size - 2
    segment = -1
    first_phrase = 0
    highest_keyness = np.float32(0)
    for phrase in range(phrases.shape[0]):
        if phrases[phrase, SEGMENT] != segment:
            segment = phrases[phrase, SEGMENT]
            first_phrase = phrase
            highest_keyness = np.float32(0)
            for at in range(np.uint64(edges[segment]), np.uint64(edges[segment + 1])):
                if single[at, KEYNESS] > highest_keyness:
                    highest_keyness = single[at, KEYNESS]
        first = phrases[phrase, FIRST]
        last = phrases[phrase, LAST]
        segment_start = starts[edges[segment]]
        segment_stop = stops[edges[segment + 1] - 1]

        measures[Measure.SAID, phrase] = phrases[phrase, SAID]
        measures[Measure.SAID_EARLIER, phrase] = phrases[phrase, SAID_EARLIER]
        measures[Measure.SAID_ELSEWHERE, phrase] = phrases[phrase, SAID_ELSEWHERE]
        measures[Measure.SENTENCES_BEFORE, phrase] = phrases[phrase, SENTENCE]
        measures[Measure.WORDS_INTO_SENTENCE, phrase] = phrases[phrase, INTO_SENTENCE]
        measures[Measure.PHRASES_BEFORE, phrase] = phrase - first_phrase
        measures[Measure.CHARACTERS_BEFORE, phrase] = starts[first] - segment_start
        measures[Measure.SEGMENT_CHARACTERS, phrase] = segment_stop - segment_start
        measures[Measure.SEGMENT_HIGHEST_KEYNESS, phrase] = highest_keyness
        measures[Measure.HAS_SEGMENT_BEFORE, phrase] = segment > 0
        measures[Measure.HAS_SEGMENT_AFTER, phrase] = segment < last_segment
        measures[Measure.CHARACTERS, phrase] = stops[last] - starts[first]
        measures[Measure.SAID_WITH_WORD_BEFORE, phrase] = paired[first, HERE]
        measures[Measure.SAID_WITH_WORD_AFTER, phrase] = paired[last + 1, HERE]


@kernel
def _measure_words(phrases: np.ndarray, tokens: TokenArrays, traits: np.ndarray, measures: np.ndarray) -> None:
    """Measure what kinds of word each phrase has, how rare they are, and where else they are said."""
    tags = tokens.tags
    forms = tokens.forms
    rarity = tokens.rarity
    appeal = tokens.appeal
    single = tokens.single
    for phrase in range(phrases.shape[0]):
        n_content = n_subjects = n_names = n_links = 0
        total_keyness = new_keyness = highest_keyness = total_rarity = one_off_rarity = total_appeal = np.float32(0)
        most_here = total_elsewhere = total_onset = total_span = total_lull = total_earliness = np.float32(0)
        lowest_keyness = np.float32(np.inf)
        for at in range(np.uint64(phrases[phrase, FIRST]), np.uint64(phrases[phrase, LAST] + 1)):
            trait = traits[tags[at]]
            n_links += trait & LINKING != 0
            if not trait & CONTENT:
                continue
            n_content += 1
            n_subjects += trait & SUBJECT != 0
            n_names += trait & NAMING != 0
            form = np.uint64(forms[at])
            total_rarity += rarity[form]
            total_appeal += appeal[form]
            if single[at, HERE] + single[at, ELSEWHERE] <= 1:
                one_off_rarity = max(one_off_rarity, rarity[form])
            total_keyness += single[at, KEYNESS]
            new_keyness += single[at, KEYNESS] * (single[at, EARLIER] == 0)
            highest_keyness = max(highest_keyness, single[at, KEYNESS])
            lowest_keyness = min(lowest_keyness, single[at, KEYNESS])
            most_here = max(most_here, single[at, HERE])
            total_elsewhere += single[at, ELSEWHERE]
            total_onset += single[at, ONSET]
            total_span += single[at, SPAN]
            total_lull += single[at, LULL]
            total_earliness += single[at, EARLINESS]

        measures[Measure.TOTAL_KEYNESS, phrase] = total_keyness
        measures[Measure.HIGHEST_KEYNESS, phrase] = highest_keyness
        measures[Measure.NEW_KEYNESS, phrase] = new_keyness
        measures[Measure.LOWEST_KEYNESS, phrase] = lowest_keyness
        measures[Measure.CONTENT_WORDS, phrase] = n_content
        measures[Measure.SUBJECT_WORDS, phrase] = n_subjects
        measures[Measure.NAMES, phrase] = n_names
        measures[Measure.LINKS, phrase] = n_links
        measures[Measure.MEAN_RARITY, phrase] = total_rarity / n_content
        measures[Measure.ONE_OFF_RARITY, phrase] = one_off_rarity
        measures[Measure.MOST_MENTIONS_HERE, phrase] = most_here
        measures[Measure.MEAN_MENTIONS_ELSEWHERE, phrase] = total_elsewhere / n_content
        measures[Measure.MEAN_ONSET, phrase] = total_onset / n_content
        measures[Measure.MEAN_SPAN, phrase] = total_span / n_content
        measures[Measure.MEAN_LULL, phrase] = total_lull / n_content
        measures[Measure.MEAN_EARLINESS, phrase] = total_earliness / n_content
        measures[Measure.MEAN_APPEAL, phrase] = total_appeal / n_content


@kernel
def _measure_sentences(phrases: np.ndarray, tokens: TokenArrays, traits: np.ndarray, measures: np.ndarray) -> None:
    """Measure the sentence in which each phrase starts. Phrases come in order, so each sentence is read only once."""
    edges = tokens.edges
    starts = tokens.starts
    tags = tokens.tags
    single = tokens.single
    codes = tokens.codes
    end = -1
    keyness = np.float32(0)
    for phrase in range(phrases.shape[0]):
        first = phrases[phrase, FIRST]
        if first > end:
            last_of_segment = edges[phrases[phrase, SEGMENT] + 1] - 1
            end = first - phrases[phrase, INTO_SENTENCE]
            keyness = np.float32(0)
            while end < last_of_segment and tags[end] != END_TAG:
                if traits[tags[end]] & CONTENT:
                    keyness += single[end, KEYNESS]
                end += 1

        measures[Measure.IN_QUESTION, phrase] = codes[starts[end]] in _QUESTION_MARKS
        measures[Measure.WORDS_LEFT_IN_SENTENCE, phrase] = end - first
        measures[Measure.SENTENCE_KEYNESS, phrase] = keyness


@kernel
def _measure_turns(phrases: np.ndarray, tokens: TokenArrays, measures: np.ndarray) -> None:
    """Measure where each phrase stands among the speakers' turns. Only a turn's part inside the segment counts."""
    edges = tokens.edges
    starts = tokens.starts
    stops = tokens.stops
    turns = tokens.turns
    n_characters = turns[-1]
    turn = opening_turn = 0
    for phrase in range(phrases.shape[0]):
        segment = phrases[phrase, SEGMENT]
        segment_start = starts[edges[segment]]
        segment_stop = stops[edges[segment + 1] - 1]
        start = starts[phrases[phrase, FIRST]]
        while turns[opening_turn + 1] <= segment_start:
            opening_turn += 1
        while turns[turn + 1] <= start:
            turn += 1

        measures[Measure.TURNS_BEFORE, phrase] = turn - opening_turn
        measures[Measure.CHARACTERS_INTO_TURN, phrase] = start - max(turns[turn], segment_start)
        measures[Measure.CHARACTERS_LEFT_IN_TURN, phrase] = min(turns[turn + 1], segment_stop) - start
        measures[Measure.MEAN_TURN_CHARACTERS, phrase] = n_characters / (turns.size - 1)
        measures[Measure.MEAN_SEGMENT_CHARACTERS, phrase] = n_characters / (edges.size - 1)


@kernel
def _fill_cues(phrases: np.ndarray, tokens: TokenArrays, cues: np.ndarray) -> None:
    """Note the words and tags in and around each phrase. Whatever lies outside its segment counts as a sentence end."""
    edges = tokens.edges
    tags = tokens.tags
    forms = tokens.forms
    own_cues = tokens.cues
    for phrase in range(phrases.shape[0]):
        first = phrases[phrase, FIRST]
        last = phrases[phrase, LAST]
        low = edges[phrases[phrase, SEGMENT]]
        high = edges[phrases[phrase, SEGMENT] + 1]

        # The numbers of words come after those of tags, so a word without weights of its own gets its tag's.
        for cue in range(Cue.WORD_4_BEFORE, Cue.WORD_3_AFTER + 1):
            at = first + cue - Cue.FIRST_WORD if cue < Cue.LAST_WORD else last + cue - Cue.LAST_WORD
            token = np.uint64(at)
            cues[cue, phrase] = max(own_cues[forms[token]], np.int64(tags[token])) if low <= at < high else END_TAG
        cues[Cue.TAG_BEFORE, phrase] = tags[first - 1] if first > low else END_TAG
        cues[Cue.FIRST_TAG, phrase] = tags[first]
        cues[Cue.LAST_TAG, phrase] = tags[last]
        cues[Cue.TAG_AFTER, phrase] = tags[last + 1]
