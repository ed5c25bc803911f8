"""The usual titles of a transcript's first and last segment, such as "Introduction", for when they have no topic.

A courtesy is a greeting or a farewell. Lengths are counted in Latin letters, and scores are the ranker's log-odds.
"""

import re
from typing import NamedTuple

from fastseg.titles.languages import LanguageWords
from fastseg.titles.text import Text

_MAX_LETTERS = 3000  # a longer segment is always named after its topic
_SEARCHED_LETTERS = 700  # courtesies are sought only this near the transcript's start and end
_LETTERS_PER_COURTESY = 900  # how much small talk goes with one courtesy

# A phrase that scores this much is a topic. It needs more for each further courtesy in a hundred letters.
_MIN_TOPIC_SCORE = -1.9
_SCORE_PER_COURTESY = 1.5
# A phrase is also a topic if it is said more often than the courtesies, plus once in this many letters.
_LETTERS_PER_MENTION = 1000

# People name a short opening, or a short ending with a farewell, for its place, unless it plainly announces a topic.
_MAX_SHORT_SHARE = 0.6  # of the mean length of a segment
_MIN_MEAN_LETTERS = 1000  # among shorter segments, none counts as short
_MIN_ANNOUNCED_SCORE = -0.5


class Topic(NamedTuple):
    """What speaks for naming a segment after its best phrase."""

    score: float
    said: float  # how often the segment says it


def usual_title(text: Text, index: int, best: Topic | None, words: LanguageWords) -> str:
    """The usual title of the first or last segment, by its index, or "" if it should be named after its topic."""
    title = _title_in_meeting(text, index, best, words)
    if title and _is_show(text, words):
        return words.other_opening if title in (words.greetings, words.introduction) else words.other_closing
    return title


def _title_in_meeting(text: Text, index: int, best: Topic | None, words: LanguageWords) -> str:
    n_segments = text.edges.size - 1
    is_first = index == 0
    is_last = index == n_segments - 1
    if not words.greeting_pattern:
        return ""
    if n_segments == 1 and best:
        return ""
    start, stop = text.edges[index : index + 2].tolist()
    n_letters = (stop - start) * words.letters_per_character
    if n_letters > _MAX_LETTERS:
        return ""

    reach = _SEARCHED_LETTERS // words.letters_per_character
    n_greetings = _count(words.greeting_pattern, text, 0, min(reach, stop)) if is_first else 0
    if _is_small_talk(n_greetings, n_letters, best):
        return words.greetings
    n_farewells = _count(words.farewell_pattern, text, max(start, stop - reach), stop) if is_last else 0
    if _is_small_talk(n_farewells, n_letters, best):
        return words.farewells
    if n_segments == 1:
        return ""

    if best:
        mean_letters = len(text.string) * words.letters_per_character / n_segments
        is_short = mean_letters >= _MIN_MEAN_LETTERS and n_letters < _MAX_SHORT_SHARE * mean_letters
        min_score = _MIN_ANNOUNCED_SCORE if is_first or n_farewells else _MIN_TOPIC_SCORE
        if not is_short or best.score >= min_score:
            return ""
    if is_first:
        return words.greetings if n_greetings else words.introduction
    return words.farewells if n_farewells else words.closing


def titles_by_place(text: Text, index: int, words: LanguageWords) -> list[str]:
    """What the first or last segment, by its index, may be called only because it is short, if anything."""
    n_segments = text.edges.size - 1
    if n_segments == 1:
        return []
    start, stop = text.edges[index : index + 2].tolist()
    is_short = (stop - start) * words.letters_per_character <= _MAX_LETTERS
    title = words.other_opening if index == 0 else words.other_closing
    return [title] if title and is_short else []


def _is_show(text: Text, words: LanguageWords) -> bool:
    """Whether the transcript opens or closes as a podcast or a radio show does."""
    if not words.show_pattern:
        return False
    reach = _SEARCHED_LETTERS // words.letters_per_character
    ends = text.string[:reach] + text.string[-reach:]
    return re.search(words.show_pattern, ends.lower()) is not None


def _count(pattern: str, text: Text, start: int, stop: int) -> int:
    return len(re.findall(pattern, " " + text.without_loops(start, stop).lower().replace("\n", " ")))


def _is_small_talk(n_courtesies: int, n_letters: int, best: Topic | None) -> bool:
    """Whether a segment has enough courtesies for its length, and no phrase that outweighs them."""
    if n_courtesies < max(1, n_letters // _LETTERS_PER_COURTESY):
        return False
    if best is None:
        return True
    topic_score = _MIN_TOPIC_SCORE + _SCORE_PER_COURTESY * (n_courtesies - 1) * 100 / n_letters
    max_mentions = n_courtesies + n_letters // _LETTERS_PER_MENTION
    return best.score < topic_score and best.said <= max_mentions
