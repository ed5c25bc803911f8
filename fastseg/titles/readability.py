"""Rules for how well a phrase reads as a title.

The ranker learns only which words a title has, not whether they read well. So these rules adjust its scores.
Every penalty, bonus and score here is in log-odds.
"""

import math

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.kernels.phrase_rules import Rules, adjust_scores
from fastseg.kernels.phrases import SUBJECT
from fastseg.titles.candidates import Candidates
from fastseg.titles.english import UNKNOWN_RATE
from fastseg.titles.grammar import TAG, TRAITS

# The ranker has learned some of the preference for fuller phrases in the languages whose words it knows.
_RULES_WITH_LEXICON = Rules(
    fuller_bonus=0.4,
    fewest_links=0.0,
    most_links=0.0,
    stray_word_penalty=0.15,
    stray_name_penalty=0.6,
    numbered_penalty=2.5,
)
_RULES = {
    "en": _RULES_WITH_LEXICON._replace(
        misheard_rarity=-math.log(1.2 * UNKNOWN_RATE),  # only a word outside the lexicon is rarer than this
        misheard_penalty=0.3,
        number_tag=float(TAG["CODE"]),
        # The number counts as a name. With a second name, as in "Windows 11", the phrase does tell something.
        names_if_numbered=1.0,
    ),
    "ja": _RULES_WITH_LEXICON._replace(most_links=1.0, number_tag=float(TAG["NUMBER"]), names_if_numbered=0.0),
}
# Without a lexicon, only a link shows that words belong together.
_RULES_ELSEWHERE = Rules(fuller_bonus=0.8, fewest_links=1.0, most_links=1.0)

# The other languages, of which the ranker knows no words.
_BONUS_PER_DOUBLING = 0.35  # of how often the phrase is said
_MAX_COUNTED_MENTIONS = 8
_UNSURE_RUN_PENALTY = 0.8  # without a lexicon, words that stand in a row only once may well include a verb
_OBLIQUE_PENALTY = 1.5  # for opening on a noun in a case that cannot stand alone

# What a lone word needs to be the second half of a title.
_MIN_KEYNESS_SHARE = 0.25  # of its segment's highest keyness
_MIN_RARITY = 7.0
_MIN_MENTIONS_SHARE = 0.2  # of its mentions in the other segments
_MIN_COMMON_NOUN_SCORE = -3.5
# What a longer phrase needs, if it is said only once.
_MIN_SCORE_IF_SAID_ONCE = -2.2


def adjusted_scores(scores: Floats, candidates: Candidates, terms: Integers, language: str) -> Floats:
    """The ranker's scores, lowered for phrases that read badly and raised for some that read well."""
    if language not in _RULES:
        scores = _adjusted_without_lexicon(scores, candidates)
    adjusted = scores.astype(np.float32)
    phrases, edges, measures, cues = candidates
    adjust_scores(phrases, edges, measures, cues, terms, _RULES.get(language, _RULES_ELSEWHERE), adjusted)
    return adjusted


def _adjusted_without_lexicon(scores: Floats, candidates: Candidates) -> Floats:
    said = candidates.measure(Measure.SAID)
    # A phrase that is said twice neither gains nor loses.
    doublings = np.log2(np.minimum(said, _MAX_COUNTED_MENTIONS) / 2)
    opens_oblique = candidates.cue(Cue.FIRST_TAG) == TAG["OBLIQUE"]
    ends_oblique = candidates.cue(Cue.LAST_TAG) == TAG["OBLIQUE"]
    is_run_of_words = (candidates.measure(Measure.CONTENT_WORDS) > 1) & (candidates.measure(Measure.LINKS) == 0)
    is_unsure = is_run_of_words & (said <= 1) & ~ends_oblique
    return scores + _BONUS_PER_DOUBLING * doublings - _UNSURE_RUN_PENALTY * is_unsure - _OBLIQUE_PENALTY * opens_oblique


def is_too_weak_for_second_half(candidates: Candidates, row: int, score: float) -> bool:
    """Whether a phrase should not follow another in a title, as "gutters" does in "Roof and gutters"."""
    measures = candidates.measures[:, row].tolist()
    said = measures[Measure.SAID]
    elsewhere = measures[Measure.SAID_ELSEWHERE]
    has_name = measures[Measure.NAMES] > 0

    if measures[Measure.CONTENT_WORDS] == 1:
        is_aside = measures[Measure.TOTAL_KEYNESS] < _MIN_KEYNESS_SHARE * measures[Measure.SEGMENT_HIGHEST_KEYNESS]
        is_everyday_word = measures[Measure.MEAN_RARITY] < _MIN_RARITY
        belongs_elsewhere = said < _MIN_MENTIONS_SHARE * elsewhere
        is_unlikely_noun = not has_name and score < _MIN_COMMON_NOUN_SCORE
        return bool(said <= 1 or is_aside or is_everyday_word or belongs_elsewhere or is_unlikely_noun)

    last_tag = candidates.cues.item(Cue.LAST_TAG, row)
    ends_vaguely = not has_name and not TRAITS.item(last_tag) & SUBJECT  # "core question"
    ends_on_number = last_tag == TAG["CODE"]  # "option 2"
    says_little = measures[Measure.SUBJECT_WORDS] == 1 and (ends_vaguely or ends_on_number)
    is_doubtful = score < _MIN_SCORE_IF_SAID_ONCE or (has_name and elsewhere == 0)
    return bool(says_little or (said <= 1 and is_doubtful))
