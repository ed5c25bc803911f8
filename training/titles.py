"""Rebuild the shipped tables and weights for titles: `python -m training.titles CORPORA`.

It reads only the train splits of corpora whose licences allow it. docs/training.md credits them.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from threadpoolctl import threadpool_limits

from fastseg.arrays import Bytes
from fastseg.storage.archive import Archive
from fastseg.titles import japanese
from fastseg.titles.character_pairs import N_PAIR_HASHES, pair_hashes, pair_keys
from fastseg.titles.grammar import N_TAGS
from fastseg.titles.model import KIND, SHIPPED, VERSION, TitleModel, layout
from fastseg.titles.text import codes_of
from fastseg.titles.tokens import RARITY_STEPS
from training.titles_appeal import TitleUses, stored_appeals
from training.titles_corpora import CHINESE, ENGLISH, JAPANESE, UNTITLED_ENGLISH, Source, sources_of
from training.titles_examples import Example, labelled_examples, varied_examples
from training.titles_fitting import Settings, fit_ranker
from training.titles_lexicon import N_CUE_WORDS, build_lexicon
from training.titles_word_uses import count_uses

N_JAPANESE_CUES = 400
_MIN_SOURCES_OF_A_CUE = 3  # so that no cue is one source's own word
_SAMPLED_CHARACTERS = 100_000  # of each source, to choose the cues
_LOWEST_PAIR_RATE = 3e-5
_PAIR_RARITY_STEP = 4  # coarse steps make the table compress well

_FULL_NAME = re.compile("(?P<given>[A-Z][a-z]{2,}) [A-Z][a-z]+")  # Mira Okonde

_SPACED_SETTINGS = Settings(n_cue_values=N_TAGS + N_CUE_WORDS)
_UNSPACED_SETTINGS = Settings(n_cue_values=N_TAGS + N_JAPANESE_CUES, hidden=24)

Arrays = dict[str, np.ndarray]


def given_names(sources: list[Source]) -> set[str]:
    """The first words of speakers' full names, in lower case."""
    speakers: set[str] = set()
    for source in sources:
        for utterances in source.transcripts():
            speakers.update(utterance.speaker for utterance in utterances if utterance.speaker)
    full_names = filter(None, map(_FULL_NAME.fullmatch, speakers))
    return {name["given"].lower() for name in full_names}


def pair_rarities(texts: list[str]) -> Bytes:
    """The stored rarity of each pair of characters, by its hash, from one text a source.

    The sources' rates are averaged as square roots, which keeps one source's own subject from looking common.
    """
    root_rates = []
    for text in texts:
        counts = np.bincount(pair_hashes(pair_keys(codes_of(text), np.arange(len(text)))), minlength=N_PAIR_HASHES)
        root_rates.append(np.sqrt(counts / counts.sum()))
    rates = np.mean(root_rates, axis=0) ** 2 + _LOWEST_PAIR_RATE
    rarities = -RARITY_STEPS * np.log(rates)
    return (np.round(rarities / _PAIR_RARITY_STEP) * _PAIR_RARITY_STEP).astype(np.uint8)


def japanese_cues(texts: list[str]) -> Bytes:
    """The morphemes that are common in several sources, one a line. They get weights of their own in the ranker."""
    counts_by_source = []
    for text in texts:
        step = len(text) // _SAMPLED_CHARACTERS + 1
        sample = "。".join(text.split("\n")[::step])
        counts_by_source.append(Counter(morpheme.partition("\t")[0] for morpheme in japanese.split(sample)))

    def count_in_several_sources(surface: str) -> int:
        return sorted(counts[surface] for counts in counts_by_source)[-_MIN_SOURCES_OF_A_CUE]

    surfaces = sorted(set().union(*counts_by_source))
    surfaces.sort(key=count_in_several_sources)
    return np.frombuffer("\n".join(surfaces[-N_JAPANESE_CUES:]).encode(), np.uint8)


def build_tables(corpora: Path) -> Arrays:
    """The arrays of the model that need no titles. Every word's appeal is still 1."""
    uses = [count_uses(source.text()) for source in sources_of(corpora, [*ENGLISH, *UNTITLED_ENGLISH])]
    lexicon = build_lexicon(uses, given_names(sources_of(corpora, ENGLISH)))
    japanese_texts = [source.text() for source in sources_of(corpora, JAPANESE)]
    chinese_texts = [source.text() for source in sources_of(corpora, CHINESE)]
    tables = _named("lexicon", lexicon) | {
        "ja-cues": japanese_cues(japanese_texts),
        "ja-rarities": pair_rarities(japanese_texts),
        "zh-rarities": pair_rarities(chinese_texts),
    }
    return _with_appeals(tables, [])


def fit_english(tables: Arrays, corpora: Path) -> Arrays:
    """The tables with the words' appeals, and the ranker for languages that have spaces."""
    sources = sources_of(corpora, ENGLISH)
    uses = [TitleUses.of(labelled_examples(TitleModel(tables), source)) for source in sources]
    examples: list[Example] = []
    for index, source in enumerate(sources):
        # A source is read with the appeals of the others alone. Its own would give its titles away, and the ranker
        # would learn to trust appeal too much.
        model = TitleModel(_with_appeals(tables, uses[:index] + uses[index + 1 :]))
        examples += _weighted_examples(model, source, ENGLISH[source.corpus])
    return _with_appeals(tables, uses) | _named("spaced", fit_ranker(examples, _SPACED_SETTINGS)._asdict())


def fit_japanese(tables: Arrays, corpora: Path) -> Arrays:
    """The ranker for languages that have no spaces."""
    model = TitleModel(tables)
    examples: list[Example] = []
    for source in sources_of(corpora, JAPANESE):
        examples += _weighted_examples(model, source, JAPANESE[source.corpus])
    return _named("unspaced", fit_ranker(examples, _UNSPACED_SETTINGS)._asdict())


def _weighted_examples(model: TitleModel, source: Source, weight: float) -> Iterator[Example]:
    shuffler = random.Random(source.paths[0].name)
    for example in (*labelled_examples(model, source), *varied_examples(model, source, shuffler)):
        yield example._replace(weight=example.weight * weight)


def _with_appeals(tables: Arrays, uses: list[TitleUses]) -> Arrays:
    words = tables["lexicon-words"].tobytes().decode().splitlines()
    return tables | {"lexicon-appeals": stored_appeals(words, uses)}


def _named(part: str, arrays: Arrays) -> Arrays:
    return {f"{part}-{name}": array for name, array in arrays.items()}


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(corpora: Path) -> None:
    with threadpool_limits(1):
        tables = build_tables(corpora)
        arrays = fit_english(tables, corpora) | fit_japanese(tables, corpora)
    Archive(KIND, VERSION, layout(), arrays).save(SHIPPED)


if __name__ == "__main__":
    main()
