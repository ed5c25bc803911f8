"""Rules for how well a phrase reads as a title.

The ranker learns only which words a title has, not whether they read well. So these rules adjust its scores.
Every penalty, bonus and score here is in log-odds.
"""

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.kernels.phrases import FIRST, LAST, SEGMENT, SUBJECT
from fastseg.titles.candidates import Candidates
from fastseg.titles.english import UNKNOWN_RATE
from fastseg.titles.grammar import TAG, TRAITS
from fastseg.titles.tokens import Tokens

# English and Japanese. A stray word stands alone and is seldom said. If it is a name, it is mostly a person's.
_MAX_STRAY_MENTIONS = 2
_STRAY_WORD_PENALTY = 0.15
_STRAY_NAME_PENALTY = 0.6
_NUMBERED_PENALTY = 2.5  # "item 14" and 資料2 tell nothing

# English.
_MISHEARD_PENALTY = 0.3  # an unknown word that the whole transcript says only once is mostly misheard
_UNKNOWN_RARITY = -np.log(1.2 * UNKNOWN_RATE)  # only a word outside the lexicon is rarer than this

# The other languages, of which the ranker knows no words.
_BONUS_PER_DOUBLING = 0.35  # of how often the phrase is said
_MAX_COUNTED_MENTIONS = 8
_UNSURE_RUN_PENALTY = 0.8  # without a lexicon, words that stand in a row only once may well include a verb
_OBLIQUE_PENALTY = 1.5  # for opening on a noun in a case that cannot stand alone

# The ranker has learned some of this preference in the languages whose words it knows.
_FULLER_BONUS = {"en": 0.4, "ja": 0.4}
_FULLER_BONUS_ELSEWHERE = 0.8
# The fewest and most links in a fuller phrase that is said only once: 屋根の修理 has one.
# Without a lexicon, only a link shows that the words belong together.
_TRUSTED_LINKS = {"en": (0, 0), "ja": (0, 1)}
_TRUSTED_LINKS_ELSEWHERE = (1, 1)

# What a lone word needs to be the second half of a title.
_MIN_KEYNESS_SHARE = 0.25  # of its segment's highest keyness
_MIN_RARITY = 7.0
_MIN_MENTIONS_SHARE = 0.2  # of its mentions in the other segments
_MIN_COMMON_NOUN_SCORE = -3.5
# What a longer phrase needs, if it is said only once.
_MIN_SCORE_IF_SAID_ONCE = -2.2


def adjusted_scores(scores: Floats, candidates: Candidates, language: str) -> Floats:
    """The ranker's scores, lowered for phrases that read badly and raised for some that read well."""
    if language == "en":
        return _adjusted_for_english(scores, candidates)
    if language == "ja":
        return _adjusted_for_japanese(scores, candidates)
    return _adjusted_without_lexicon(scores, candidates)


def _stray_penalty(candidates: Candidates) -> Floats:
    is_stray = candidates.is_lone() & (candidates.measure(Measure.SAID) <= _MAX_STRAY_MENTIONS)
    return (_STRAY_WORD_PENALTY + _STRAY_NAME_PENALTY * candidates.measure(Measure.NAMES)) * is_stray


def _adjusted_for_english(scores: Floats, candidates: Candidates) -> Floats:
    scores = scores - _stray_penalty(candidates)
    may_be_misheard = candidates.measure(Measure.ONE_OFF_RARITY) > _UNKNOWN_RARITY
    scores[may_be_misheard] -= _MISHEARD_PENALTY
    # The number counts as a name. With a second name, as in "Windows 11", the phrase does tell something.
    has_one_name = candidates.measure(Measure.NAMES) == 1
    ends_on_number = candidates.cue(Cue.LAST_TAG) == TAG["CODE"]
    scores[has_one_name & ends_on_number] -= _NUMBERED_PENALTY
    return scores


def _adjusted_for_japanese(scores: Floats, candidates: Candidates) -> Floats:
    ends_on_number = candidates.cue(Cue.LAST_TAG) == TAG["NUMBER"]
    is_numbered = ends_on_number & (candidates.measure(Measure.NAMES) == 0)
    return scores - _stray_penalty(candidates) - _NUMBERED_PENALTY * is_numbered


def _adjusted_without_lexicon(scores: Floats, candidates: Candidates) -> Floats:
    said = candidates.measure(Measure.SAID)
    # A phrase that is said twice neither gains nor loses.
    doublings = np.log2(np.minimum(said, _MAX_COUNTED_MENTIONS) / 2)
    opens_oblique = candidates.cue(Cue.FIRST_TAG) == TAG["OBLIQUE"]
    ends_oblique = candidates.cue(Cue.LAST_TAG) == TAG["OBLIQUE"]
    is_run_of_words = ~candidates.is_lone() & (candidates.measure(Measure.LINKS) == 0)
    is_unsure = is_run_of_words & (said <= 1) & ~ends_oblique
    return scores + _BONUS_PER_DOUBLING * doublings - _UNSURE_RUN_PENALTY * is_unsure - _OBLIQUE_PENALTY * opens_oblique


def fuller_phrase_bonus(tokens: Tokens, candidates: Candidates, leaders: Integers, language: str) -> Floats:
    """Where a segment's best phrase is a lone word ("gas"), a bonus for those that say more about it ("gas limit").

    `leaders` holds the row of each segment's best phrase.
    """
    phrases = candidates.phrases
    first_term = tokens.terms.take(phrases[:, FIRST])
    last_term = tokens.terms.take(phrases[:, LAST])
    # A Japanese suffix has no term, so the word before it counts as the last.
    last_term = np.where(last_term, last_term, tokens.terms.take(phrases[:, LAST] - 1))

    leader = leaders.take(phrases[:, SEGMENT])
    leader_term = last_term.take(leader)
    has_leader_term = (first_term == leader_term) | (last_term == leader_term)
    is_lone = candidates.is_lone()
    is_fuller = is_lone.take(leader) & ~is_lone & has_leader_term

    is_repeated = candidates.measure(Measure.SAID) > 1
    fewest_links, most_links = _TRUSTED_LINKS.get(language, _TRUSTED_LINKS_ELSEWHERE)
    links = candidates.measure(Measure.LINKS)
    is_trusted = (links >= fewest_links) & (links <= most_links)
    bonus = _FULLER_BONUS.get(language, _FULLER_BONUS_ELSEWHERE)
    return bonus * (is_fuller & (is_repeated | is_trusted))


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
