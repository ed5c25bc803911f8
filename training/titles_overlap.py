"""Measures how close a title is to the one that a person gave."""

import re

HIT_OVERLAP = 0.6  # a title that overlaps a good one by this much would do

_SMALL_WORDS = frozenset(
    "a an and are as at be by do does for from how in is it its of on or s that the their this to vs was we what when "
    "where which who why with you your".split()
)
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+")
_RUN_WITHOUT_HIRAGANA = re.compile(r"[^\W\u3040-\u309f_]+")
_COMPARED_LETTERS = 5  # so that "budget" and "budgets" are the same


def parts_of(title: str, japanese: bool) -> set[str]:
    """What titles are compared by: the start of each word, or in Japanese the pairs of characters outside hiragana."""
    title = title.lower()
    if not japanese:
        return {word[:_COMPARED_LETTERS] for word in _WORD_OR_NUMBER.findall(title) if word not in _SMALL_WORDS}
    parts = set()
    for run in _RUN_WITHOUT_HIRAGANA.findall(title):
        if len(run) == 1:
            parts.add(run)
        for at in range(len(run) - 1):
            parts.add(run[at : at + 2])
    return parts


def overlap(true: set[str], made: set[str]) -> float:
    """The F score of two titles' parts, from 0 for none in common to 1 for the same."""
    return 2 * len(true & made) / max(len(true) + len(made), 1)
