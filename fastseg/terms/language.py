"""Which of the two languages a transcript is in."""

import re

LANGUAGES = ("en", "ja")

_JAPANESE_LETTERS = "ぁ-ヿ㐀-鿿ｦ-ﾟ"  # kana, kanji and half-width katakana
_JAPANESE_RUN = re.compile(f"[{_JAPANESE_LETTERS}]+")  # 予算の話
_OTHER_WORD = re.compile(rf"[^\W\d_{_JAPANESE_LETTERS}]+")  # budget
_SAMPLED_UTTERANCES = 64
_SAMPLED_CHARACTERS = 200  # of each utterance


def detect_language(texts: list[str]) -> str:
    """Return "ja" if an even sample has at least as many Japanese characters as other words, and "en" otherwise."""
    spoken = texts if all(texts) else list(filter(None, texts))
    # The step is made odd, since an even one would hear only one of two speakers who take turns.
    step = (len(spoken) // _SAMPLED_UTTERANCES) | 1
    sample = spoken[::step]
    if all(map(str.isascii, sample)):
        return "en"

    beyond_ascii = " ".join([text[:_SAMPLED_CHARACTERS] for text in sample if not text.isascii()])
    n_japanese = sum(map(len, _JAPANESE_RUN.findall(beyond_ascii)))
    if n_japanese == 0:
        return "en"
    whole_sample = " ".join([text[:_SAMPLED_CHARACTERS] for text in sample])
    if 2 * n_japanese >= len(whole_sample):  # The rest is too short to hold more words.
        return "ja"
    n_other_words = len(_OTHER_WORD.findall(whole_sample))
    return "ja" if n_japanese >= n_other_words else "en"
