"""The shipped tables and weights, which `training/titles.py` builds, and the reading of a transcript with them."""

import functools
import itertools
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fastseg.arrays import Integers
from fastseg.kernels import spellings
from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.kernels.phrase_ranker import Ranker
from fastseg.storage.archive import load_archive
from fastseg.terms.document import Document
from fastseg.terms.japanese import with_usual_kana
from fastseg.titles import japanese
from fastseg.titles.english import EnglishLexicon, english_tokens
from fastseg.titles.forms import Forms, script
from fastseg.titles.grammar import TAG
from fastseg.titles.skimming import skimmed_lines
from fastseg.titles.text import Text
from fastseg.titles.tokens import Tokens
from fastseg.titles.unspaced import Dictionary, unspaced_tokens

SHIPPED = Path(__file__).with_name("shipped.npz")
KIND = "fastseg titles"
VERSION = 3

# The languages that write no spaces between words.
UNSPACED = ("ja", "zh")

# In English, the lexicon knows well over this share of the words.
_SURELY_ENGLISH_SHARE = 0.7

# Chinese is told from Japanese by a sample, in which its commonest small words far outnumber hiragana.
_SAMPLED_CHARACTERS = 400
_MIN_PARTICLES_PER_HIRAGANA = 3
_HIRAGANA = re.compile("[ぁ-ゟ]")
_CHINESE_PARTICLES = re.compile("[的是了们們这這个個吗嗎呢在和我你]")

# What follows a speaker's name in brackets: "Tobias (Health)".
_ROLE = re.compile(r"[(（] [^()（）]* [)）]", re.VERBOSE)


class TitleModel:
    """The arrays of a model file, which are named `part-name`. Each part is made ready when it is first needed."""

    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self.arrays = arrays

    def ranker(self, language: str) -> Ranker:
        return self._unspaced_ranker if language in UNSPACED else self._spaced_ranker

    def read(self, document: Document, edges: Sequence[int], skim: bool = True) -> tuple[str, Tokens]:
        """The transcript's language, as an ISO 639-1 code, and its tokens. Long English segments may be skimmed."""
        texts = document.transcript.texts
        speakers, labels = document.speakers()
        # Names are kept out of titles, but roles are not: a Minister of Health speaks of health.
        names = [_ROLE.sub(" ", label) for label in labels]
        stop_words = document.recipe.stop_words or frozenset()
        # A document calls Chinese "ja" too, and every language with spaces "en".
        if document.language == "ja":
            text = Text.of(with_usual_kana(texts), speakers, edges, letters_per_character=2)
            return self._read_unspaced(text, names, stop_words)
        return self._read_spaced(Text.of(texts, speakers, edges), names, stop_words, skim)

    def _read_unspaced(self, text: Text, names: list[str], stop_words: frozenset[str]) -> tuple[str, Tokens]:
        if _is_chinese(text.string):
            left_out = stop_words.union(map(str.lower, names))
            return "zh", unspaced_tokens(text, self._chinese, left_out)
        left_out = stop_words.union(japanese.SET_PHRASES, *map(japanese.names_in, names))
        return "ja", unspaced_tokens(text, self._japanese, left_out)

    def _read_spaced(self, text: Text, names: list[str], stop_words: frozenset[str], skim: bool) -> tuple[str, Tokens]:
        forms = Forms.of(text.codes, script(), skimmed_lines(text) if skim else None)
        entries = self._lexicon.entries.find(forms.keys[spellings.PLAIN])
        if not _is_surely_english(forms, entries):
            # Imported here so that English never waits for the other languages' libraries.
            from fastseg.titles import foreign

            language = foreign.language_of(text.string)
            if language != "en":
                return language, foreign.foreign_tokens(text, language, names, stop_words)
        return "en", english_tokens(text, forms, self._lexicon, entries, names, stop_words)

    def _part(self, part: str) -> dict[str, np.ndarray]:
        prefix = f"{part}-"
        return {name.removeprefix(prefix): array for name, array in self.arrays.items() if name.startswith(prefix)}

    @functools.cached_property
    def _lexicon(self) -> EnglishLexicon:
        return EnglishLexicon.of(self._part("lexicon"))

    @functools.cached_property
    def _japanese(self) -> Dictionary:
        cue_words = self.arrays["ja-cues"].tobytes().decode().split("\n")
        return japanese.dictionary(cue_words, self.arrays["ja-rarities"])

    @functools.cached_property
    def _chinese(self) -> Dictionary:
        # Imported here so that only Chinese waits for jieba.
        from fastseg.titles import chinese

        return chinese.dictionary(self.arrays["zh-rarities"])

    @functools.cached_property
    def _spaced_ranker(self) -> Ranker:
        return Ranker(**self._part("spaced"))

    @functools.cached_property
    def _unspaced_ranker(self) -> Ranker:
        return Ranker(**self._part("unspaced"))


def layout() -> dict[str, list[str]]:
    """The names, in order, of everything that a model's arrays refer to by number. A model file records them."""
    return {
        "measures": [measure.name for measure in Measure],
        "cues": [cue.name for cue in Cue],
        "tags": list(TAG),
    }


@functools.cache
def shipped_model() -> TitleModel:
    """The shipped model. It is refused if features or tags have changed since its fitting, as it would misread them."""
    fitted_layout, arrays = load_archive(SHIPPED, KIND, VERSION)
    for part, names in layout().items():
        if fitted_layout.get(part) != names:
            raise RuntimeError(
                f"{SHIPPED} was fitted with other {part} than the code has; run `python -m training.titles CORPORA`"
            )
    return TitleModel(arrays)


def _is_chinese(string: str) -> bool:
    step = len(string) // _SAMPLED_CHARACTERS + 1
    sample = string[::step]
    n_particles = len(_CHINESE_PARTICLES.findall(sample))
    # As many hiragana as particles are enough to decide.
    hiragana = list(itertools.islice(_HIRAGANA.finditer(sample), n_particles))
    return n_particles > _MIN_PARTICLES_PER_HIRAGANA * len(hiragana)


def _is_surely_english(forms: Forms, entries: Integers) -> bool:
    """Whether the English lexicon knows most words. `entries` is each form's place in it, or -1."""
    word_counts = forms.counts * (forms.shapes & spellings.HAS_LETTER)
    n_unknown, n_known = np.bincount(entries >= 0, word_counts, minlength=2).tolist()
    return bool(n_known >= _SURELY_ENGLISH_SHARE * (n_known + n_unknown))
