"""From UTF-8 bytes to numbered words, and from words to terms.

A token is one occurrence of a word. Each distinct word gets a number, so that later kernels compare integers.
"""

import numpy as np

from fastseg.kernels.decorator import kernel

# A character's entry in the table is `kind << KIND_SHIFT | folded code point`. Folding gives its plain lower-case form.
KIND_SHIFT = 24
CODE_MASK = (1 << KIND_SHIFT) - 1
TABLE_SIZE = 0x10000

# The kinds of character. A word has the kind of its first character. The scanner relies on this order.
LETTER = 0  # A run of letters and digits is one word.
DIGIT = 1
KATAKANA = 2  # A run is one word.
IDEOGRAPH = 3  # Nothing shows where a word ends, so each two neighbours count as one.
UNSPACED = 4  # Thai, Hangul and the like, which are treated as ideographs are.
KANA = 5  # Each hiragana is a word.
MARK = 6  # The end of a sentence, which is a word too.
APOSTROPHE = 7  # Part of a word only where a letter follows.
SILENT = 8  # Skipped without ending the word, as a soft hyphen is.
SPACE = 9  # Anything else that parts words.
END = 10  # The NUL after each utterance.

# What a word has in place of a term's number, where it gives no term.
STOP_WORD = -1
PUNCTUATION = -2

# What `scan_words` returns as the number of words where they do not fit.
NO_ROOM = -1

# Words are hashed with FNV-1a. Multiplying by 2**64 over the golden ratio then spreads them over a table's slots.
_FNV_BASIS = np.uint64(0xCBF29CE484222325)
_FNV_PRIME = np.uint64(0x100000001B3)
_SPREAD = np.uint64(0x9E3779B97F4A7C15)
_HASH_BITS = 64
# Adding a plain 1 to an unsigned integer would make it signed.
_ONE = np.uint64(1)

_COMMA = SPACE << KIND_SHIFT | ord(",")
_FULL_STOP = MARK << KIND_SHIFT | ord(".")

# In UTF-8 a character's first byte tells its length, and each later byte carries six bits.
_ONE_BYTE_BELOW = 0x80
_TWO_BYTES_BELOW = 0xE0
_THREE_BYTES_BELOW = 0xF0
_SIX_BITS = 0x3F
# Beyond the table, only Unicode's two planes of rare ideographs count as text.
_RARE_IDEOGRAPHS_START = 0x20000
_RARE_IDEOGRAPHS_STOP = 0x40000


@kernel
def _character(data: np.ndarray, at: np.uint64, table: np.ndarray) -> tuple[np.int64, np.uint64]:
    """The table entry of the UTF-8 character that starts at a byte, and where the next one starts."""
    lead = np.int64(data[at])
    if lead < _ONE_BYTE_BELOW:
        return np.int64(table[np.uint64(lead)]), at + _ONE
    second = data[at + _ONE] & _SIX_BITS
    if lead < _TWO_BYTES_BELOW:
        code = (lead & 0x1F) << 6 | second
        return np.int64(table[np.uint64(code)]), at + np.uint64(2)
    third = data[at + np.uint64(2)] & _SIX_BITS
    if lead < _THREE_BYTES_BELOW:
        code = (lead & 0x0F) << 12 | second << 6 | third
        return np.int64(table[np.uint64(code)]), at + np.uint64(3)
    fourth = data[at + np.uint64(3)] & _SIX_BITS
    code = (lead & 0x07) << 18 | second << 12 | third << 6 | fourth
    kind = IDEOGRAPH if _RARE_IDEOGRAPHS_START <= code < _RARE_IDEOGRAPHS_STOP else SPACE
    return np.int64(kind << KIND_SHIFT | code), at + np.uint64(4)


@kernel
def _kind(entry: np.int64) -> np.int64:
    return entry >> KIND_SHIFT


@kernel
def _hash_with(key: np.uint64, entry: np.int64) -> np.uint64:
    """A word's hash once another character is added to it."""
    return (key ^ np.uint64(entry & CODE_MASK)) * _FNV_PRIME


@kernel
def scan_words(
    data: np.ndarray,
    table: np.ndarray,
    ids: np.ndarray,
    offsets: np.ndarray,
    keys: np.ndarray,
    kinds: np.ndarray,
    spelling: np.ndarray,
) -> tuple[int, int]:
    """Split NUL-terminated utterances into words, and number the distinct ones in order of appearance.

    It fills these arrays:
    - `ids` (int32) with each token's word;
    - `offsets` (int64) with the tokens before each utterance, and in all;
    - `keys` (uint64) and `kinds` (uint8) with each distinct word's hash and kind;
    - `spelling` (uint32) with each distinct word's folded code points, followed by 0.

    It returns the number of distinct words, or NO_ROOM where they outnumber `keys`, and the length of their spelling.
    """
    # The hash table of words is never more than half full.
    slot_bits = 1
    while 1 << slot_bits < 2 * keys.size:
        slot_bits += 1
    slots = np.zeros(1 << slot_bits, np.int32)  # a word's number plus 1, or 0 where empty
    slot_mask = np.uint64((1 << slot_bits) - 1)
    slot_shift = np.uint64(_HASH_BITS - slot_bits)
    n_utterances = n_tokens = n_words = n_codes = np.uint64(0)
    at = np.uint64(0)  # the next byte to read
    last_pair_end = np.uint64(0)
    offsets[0] = 0
    while at < np.uint64(data.size):
        entry, at = _character(data, at, table)
        kind = _kind(entry)
        if kind >= APOSTROPHE:  # None of these starts a word.
            if kind == END:
                n_utterances += _ONE
                offsets[n_utterances] = n_tokens
            continue

        # Each word is spelled out after the known ones. It is overwritten unless it turns out to be new.
        key = _hash_with(_FNV_BASIS, entry)
        spelling[n_codes] = entry & CODE_MASK
        end = n_codes + _ONE

        if kind <= DIGIT:
            last = entry
            while True:
                entry, after = _character(data, at, table)
                if _kind(entry) > DIGIT:
                    if _kind(entry) == APOSTROPHE:  # as in "don't"
                        following, _ = _character(data, after, table)
                        if _kind(following) != LETTER:
                            break
                    elif _kind(last) == DIGIT and (entry == _COMMA or entry == _FULL_STOP):  # noqa: SIM109
                        following, _ = _character(data, after, table)  # as in "1,200.50"
                        if _kind(following) != DIGIT:
                            break
                    elif _kind(entry) != SILENT:
                        break
                    if _kind(entry) == SILENT or entry == _COMMA:  # These are left out of the spelling.
                        at = after
                        continue
                key = _hash_with(key, entry)
                spelling[end] = entry & CODE_MASK
                end += _ONE
                last = entry
                at = after
        elif kind <= UNSPACED:
            entry, after = _character(data, at, table)
            if _kind(entry) != kind and last_pair_end == at:
                continue  # The last character of a run is already in a pair.
            while _kind(entry) == kind:
                key = _hash_with(key, entry)
                spelling[end] = entry & CODE_MASK
                end += _ONE
                if kind != KATAKANA:
                    # A pair is complete. `at` stays, so that its second character also opens the next pair.
                    last_pair_end = after
                    break
                at = after
                entry, after = _character(data, at, table)

        # Look the word up, and enter it if it is new.
        slot = (key * _SPREAD) >> slot_shift
        word = np.uint64(np.uint32(slots[slot]))
        while word != 0 and keys[word - _ONE] != key:
            slot = (slot + _ONE) & slot_mask
            word = np.uint64(np.uint32(slots[slot]))
        if word == 0:
            if n_words == np.uint64(keys.size):
                return NO_ROOM, 0
            keys[n_words] = key
            kinds[n_words] = kind
            spelling[end] = 0
            n_codes = end + _ONE
            n_words += _ONE
            word = n_words
            slots[slot] = word
        ids[n_tokens] = word - _ONE
        n_tokens += _ONE
    return int(np.int64(n_words)), int(np.int64(n_codes))


@kernel
def select_terms(
    ids: np.ndarray, offsets: np.ndarray, term_of_word: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The terms and offsets that are left without stop words and punctuation, and each utterance's number of words."""
    terms = np.empty(ids.size + 1, np.int32)
    term_offsets = np.empty(offsets.size, np.int64)
    words = np.empty(offsets.size - 1, np.int32)
    term_offsets[0] = 0
    n_kept = 0
    for utterance in range(words.size):
        n_spoken = 0
        for token in range(offsets[utterance], offsets[utterance + 1]):
            term = term_of_word[np.uint32(ids[np.uint64(token)])]
            # Writing every token and moving on only after a term is faster than a branch.
            terms[np.uint64(n_kept)] = term
            n_kept += term >= 0
            n_spoken += term != PUNCTUATION
        term_offsets[utterance + 1] = n_kept
        words[utterance] = n_spoken
    return terms[:n_kept], term_offsets, words
