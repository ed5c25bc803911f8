import numpy as np

from fastseg.kernels.speech import ENTRY, describe_words
from fastseg.terms.lexicon import CueLexicon, builtin_lexicon


def looked_up(keys, lexicon):
    spelling = np.tile(np.uint32([ord("a"), 0]), keys.size)
    return describe_words(keys, np.zeros(keys.size, np.uint8), spelling, *lexicon)[:, ENTRY].tolist()


def test_every_phrase_is_found_and_no_other():
    """Small tables make phrases collide, and now and then run past the end."""
    rng = np.random.default_rng(0)
    for _ in range(3000):
        keys = rng.integers(2**64, size=6, dtype=np.uint64)
        entries = np.uint16([1, 2, 3, 0, 0, 0])
        assert looked_up(keys, CueLexicon.of(keys, entries)) == entries.tolist()


def test_the_order_of_the_phrases_makes_no_difference():
    phrases, entries = builtin_lexicon()
    np.testing.assert_equal(CueLexicon.of(phrases[::-1], entries[::-1]), builtin_lexicon())


def test_phrases_do_not_crowd_together():
    """Single kana have nearly the same hash. A run of a hundred of them made Japanese cues three times as slow."""
    empty_slots = np.flatnonzero(builtin_lexicon().entries == 0)
    assert np.diff(empty_slots).max() < 12
