"""From scanned words to what the dictionary-free methods weigh: lengths of speech, rough stems and cue phrases.

Indexes in the hot loops are made unsigned to spare Numba its check for negative ones.
"""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel

# An entry of the lexicon is the number of a class of cue, counted from 1, together with these flags.
STOP_WORD = 1 << 8
OPENS_ONLY = 1 << 9  # the phrase is a cue only at the opening of a sentence
CONTINUES = 1 << 10  # a longer phrase begins with this one
CONTINUES_OPENING = 1 << 11  # a longer phrase that is OPENS_ONLY begins with this one
CLASS_MASK = STOP_WORD - 1
# A phrase's key is that of its beginning times this prime, plus that of its last word.
PHRASE_PRIME = np.uint64(0x100000001B3)
# Multiplying by this odd number, 2**64 over the golden ratio, mixes a key's bits into the high ones.
SPREAD = np.uint64(0x9E3779B97F4A7C15)
# The search for a key in the lexicon starts at the place that this product's bits above these give.
LEXICON_SHIFT = np.uint64(40)

# The columns of what `describe_words` returns.
ENTRY, TENTHS, TERM = range(3)
_NO_TERM = -1

# By the scanner's kind of word: letters, digits, katakana, ideographs, other unspaced scripts, kana and marks.
# Speech is measured in tenths of an English word. A least length of 9 keeps kana and marks from being terms.
TENTHS_OF_KIND = (10, 10, 10, 6, 3, 4, 0)
_SHORTEST_TERM_OF_KIND = (3, 3, 2, 1, 2, 9, 9)

_SHORTEST_STEM = 3
_LONGEST_STEM = 6
_APOSTROPHE, _E, _S, _Y = b"'esy"
_ING = int.from_bytes(b"ing", "big")
_ED = int.from_bytes(b"ed", "big")
_IE = int.from_bytes(b"ie", "big")

# A line this short, such as "yes", may well come again after one other line without being a repeat.
_TENTHS_OF_A_SHORT_LINE = 30

# Each class of cue has two rows of evidence.
ROWS_A_CUE = 2
_WORDS_TO, _WORDS_SINCE = range(ROWS_A_CUE)
_FARTHEST_CUE = 100.0


class KeptUtterances(NamedTuple):
    """The arrays that `keep_utterances` fills. `Speech` has the same fields, and says what they hold."""

    first_columns: np.ndarray
    kept: np.ndarray
    position: np.ndarray
    terms: np.ndarray
    term_offsets: np.ndarray
    repeats: np.ndarray


class CueSearch(NamedTuple):
    """A scanned text, and the lexicon of the cues to find in it."""

    # These three are the scanner's.
    ids: np.ndarray
    offsets: np.ndarray
    keys: np.ndarray
    # What `describe_words` returned.
    words: np.ndarray
    # These three are the lexicon's.
    phrases: np.ndarray
    entries: np.ndarray
    n_classes: int


@kernel
def _first_place(key: np.uint64, n_places: int) -> np.uint64:
    """Where the search for a key in the lexicon starts. `n_places` is a power of two."""
    return (key * SPREAD >> LEXICON_SHIFT) & np.uint64(n_places - 1)


@kernel
def _look_up(key: np.uint64, phrases: np.ndarray, entries: np.ndarray) -> int:
    """A phrase's entry in the lexicon, which is a hash table with open addressing, or 0."""
    low_bits = np.uint64(phrases.size - 1)
    place = _first_place(key, phrases.size)
    while entries[place] != 0 and phrases[place] != key:
        place = (place + np.uint64(1)) & low_bits
    return int(entries[place])


@kernel
def _stem_key(spelling: np.ndarray, start: int, stop: int) -> np.uint64:
    """The hash of a word's stem: its first six letters, once a plural and then -ing, -ed, -ie, -e or -y is gone."""
    if stop - start > _SHORTEST_STEM and spelling[stop - 1] == _S and spelling[stop - 2] != _S:
        stop -= 2 if spelling[stop - 2] == _APOSTROPHE else 1
    spare_letters = stop - start - _SHORTEST_STEM
    if spare_letters > 0:
        last_one = spelling[stop - 1]
        last_two = spelling[stop - 2] << 8 | last_one
        last_three = spelling[stop - 3] << 16 | last_two
        if spare_letters >= 3 and last_three == _ING:
            stop -= 3
        elif spare_letters >= 2 and last_two in (_ED, _IE):
            stop -= 2
        elif last_one in (_E, _Y):
            stop -= 1
    key = np.uint64(0)
    for at in range(start, min(stop, start + _LONGEST_STEM)):
        key = (key + np.uint64(spelling[np.uint64(at)])) * SPREAD
    return key


@kernel
def describe_words(
    keys: np.ndarray, kinds: np.ndarray, spelling: np.ndarray, phrases: np.ndarray, entries: np.ndarray
) -> np.ndarray:
    """A line for each distinct word: its ENTRY in the lexicon, its length of speech in TENTHS, and its TERM.

    The term is the number of the first word that has the same stem, or -1 for a stop word or a very short one.
    `spelling` has the letters of all the words, with a 0 after each word.
    """
    words = np.empty((keys.size, 3), np.int32)
    # A hash table from each stem to the first word that has it, which is at most a third full.
    bits = 2
    while 1 << bits < 3 * keys.size:
        bits += 1
    stems = np.zeros(1 << bits, np.int64)
    first_words = np.empty(1 << bits, np.int32)

    stop = -1
    for word in range(keys.size):
        start = stop + 1
        stop = start
        while spelling[np.uint64(stop)] != 0:
            stop += 1
        entry = _look_up(keys[word], phrases, entries)
        words[word, ENTRY] = entry
        words[word, TENTHS] = TENTHS_OF_KIND[kinds[word]]
        words[word, TERM] = _NO_TERM
        if entry & STOP_WORD or stop - start < _SHORTEST_TERM_OF_KIND[kinds[word]]:
            continue
        stem = _stem_key(spelling, start, stop)
        place = stem >> np.uint64(64 - bits)
        while stems[place] != 0 and stems[place] != np.int64(stem):
            place = (place + np.uint64(1)) & np.uint64(stems.size - 1)
        if stems[place] == 0:
            stems[place] = stem
            first_words[place] = word
        words[word, TERM] = first_words[place]
    return words


@kernel
def keep_utterances(
    ids: np.ndarray, offsets: np.ndarray, first_utterances: np.ndarray, words: np.ndarray, out: KeptUtterances
) -> None:
    """Give a column to each utterance that has words and is no repeat, and one to the end of each transcript.

    A repeat is the same as the last utterance kept or, unless it is short, as the one before that. Speech recognisers
    make such loops here and there. But where most lines are repeated, the repeats are the text itself, and they stay.
    """
    first_columns, kept, position, terms, term_offsets, repeats = out
    first_columns[0] = term_offsets[0] = 0
    for transcript in range(first_utterances.size - 1):
        first = column = first_columns[transcript]
        for attempt in range(2):
            drops_repeats = attempt == 0
            column = first
            tenths_so_far = n_repeated = 0
            last_key = key_before_last = np.uint64(0)
            for utterance in range(first_utterances[transcript], first_utterances[transcript + 1]):
                n_terms = term_offsets[column]
                tenths = 0
                key = np.uint64(1)
                for token in range(offsets[utterance], offsets[utterance + 1]):
                    word = np.uint32(ids[np.uint64(token)])
                    tenths += words[word, TENTHS]
                    # A word that is no term is overwritten by the next, which needs no branch.
                    terms[np.uint64(n_terms)] = words[word, TERM]
                    n_terms += words[word, TERM] >= 0
                    key = key * SPREAD + np.uint64(word)
                if tenths == 0:
                    continue
                is_repeat = key == last_key or (key == key_before_last and tenths > _TENTHS_OF_A_SHORT_LINE)
                if drops_repeats and is_repeat:
                    original = column - 1 if key == last_key else column - 2
                    n_repeated += repeats[original] == 0
                    repeats[original] += 1
                    continue
                tenths_so_far += tenths
                key_before_last = last_key
                last_key = key
                kept[column] = utterance
                repeats[column] = 0
                column += 1
                position[column] = tenths_so_far / 10
                term_offsets[column] = n_terms
            n_kept = column - first
            most_are_repeated = 1 < n_kept < 2 * n_repeated
            if not most_are_repeated:
                break
        position[first] = 0
        kept[column] = first_utterances[transcript + 1]
        repeats[column] = 0
        term_offsets[column + 1] = term_offsets[column]
        first_columns[transcript + 1] = column + 1


@kernel
def link_terms(terms: np.ndarray, n_terms: int) -> np.ndarray:
    """For each token, the place of the same term's last occurrence before it, or -1."""
    previous = np.empty(terms.size, np.int32)
    place_after_latest = np.zeros(n_terms, np.int32)
    for token in range(terms.size):
        term = np.uint32(terms[token])
        previous[token] = place_after_latest[term] - 1
        place_after_latest[term] = token + 1
    return previous


@kernel
def cue_distances(search: CueSearch, kept: np.ndarray, position: np.ndarray, out: np.ndarray) -> None:
    """For each class of cue and each gap of one transcript, the words to the next such cue and since the last.

    Of the cues that begin at one word, the longest counts.
    """
    ids, offsets, keys, words, phrases, entries, n_classes = search
    n_utterances = kept.size
    # The class of each cue found, the tenths of a word in its utterance before its start and before its end, and how
    # many cues were found before each utterance.
    classes = np.empty(ids.size, np.uint8)
    starts = np.empty(ids.size, np.uint32)
    ends = np.empty(ids.size, np.uint32)
    found_before = np.empty(n_utterances + 1, np.int64)
    n_found = 0

    # Walk forwards to find the cues. `nearest` is where the last cue of each class ended.
    nearest = np.empty(n_classes)
    for cue in range(n_classes):
        nearest[cue] = -_FARTHEST_CUE
    for index in range(n_utterances):
        found_before[index] = n_found
        token = offsets[kept[index]]
        stop = offsets[kept[index] + 1]
        at_opening = True
        tenths = 0
        while token < stop:
            word = np.uint32(ids[np.uint64(token)])
            entry = np.int64(words[word, ENTRY])
            tenths_before = tenths
            tenths += words[word, TENTHS]
            token += 1
            barred = 0 if at_opening else OPENS_ONLY
            continues = CONTINUES | CONTINUES_OPENING if at_opening else CONTINUES
            is_cue = (entry & CLASS_MASK != 0) & (entry & barred == 0)

            # Many words may begin a phrase, but few do. One look at the lexicon makes the branch below a rare one.
            # `min` tests that both are set, where `and` would branch on each.
            next_word = np.uint32(ids[np.uint64(min(token, stop - 1))])
            pair = keys[word] * PHRASE_PRIME + keys[next_word]
            may_go_on = min(entry & continues, entries[_first_place(pair, entries.size)]) > 0

            # Try ever longer phrases, and move on past the longest that is a cue.
            if may_go_on:
                key = keys[word]
                longer_entry = entry
                longer_stop = token
                longer_tenths = tenths
                while longer_entry & continues and longer_stop < stop:
                    following = np.uint32(ids[np.uint64(longer_stop)])
                    key = key * PHRASE_PRIME + keys[following]
                    longer_entry = np.int64(_look_up(key, phrases, entries))
                    longer_tenths += words[following, TENTHS]
                    longer_stop += 1
                    if longer_entry & CLASS_MASK and longer_entry & barred == 0:
                        is_cue = True
                        entry = longer_entry
                        token = longer_stop
                        tenths = longer_tenths

            # A sentence opens after a sentence mark, and is still opening after a cue such as "okay" or "so".
            is_mark = tenths == tenths_before
            is_opener = is_cue & (entry & OPENS_ONLY != 0)
            at_opening = is_mark | is_opener
            # A word that is no cue is overwritten by the next, which needs no branch.
            classes[np.uint64(n_found)] = (entry & CLASS_MASK) - 1
            starts[np.uint64(n_found)] = tenths_before
            ends[np.uint64(n_found)] = tenths
            n_found += is_cue
        for found in range(found_before[index], n_found):
            nearest[classes[found]] = position[index] + ends[found] / 10
        if index < n_utterances - 1:
            here = position[index + 1]
            column = np.uint64(index)
            for cue in range(n_classes):
                since = here - nearest[cue]
                out[ROWS_A_CUE * cue + _WORDS_SINCE, column] = since if since < _FARTHEST_CUE else _FARTHEST_CUE

    # Walk backwards over the cues found. `nearest` is now where the next cue of each class starts.
    for cue in range(n_classes):
        nearest[cue] = position[n_utterances] + _FARTHEST_CUE
    for index in range(n_utterances - 1, 0, -1):
        while n_found > found_before[index]:
            n_found -= 1
            nearest[classes[n_found]] = position[index] + starts[n_found] / 10
        here = position[index]
        column = np.uint64(index - 1)
        for cue in range(n_classes):
            until = nearest[cue] - here
            out[ROWS_A_CUE * cue + _WORDS_TO, column] = until if until < _FARTHEST_CUE else _FARTHEST_CUE
