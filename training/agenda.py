"""Fit the agenda matcher's shipped weights: `python -m training.agenda CORPORA`.

Run it again after every refit of the cut model, since the matcher leans on that model's probabilities.
"""

import random
import warnings
from collections import Counter
from pathlib import Path

import click
import numpy as np
from threadpoolctl import threadpool_limits

import fastseg
from fastseg.agenda.matching.blocks import Blocks
from fastseg.agenda.matching.clues import find_clues
from fastseg.agenda.matching.entries import Entries
from fastseg.agenda.matching.evidence import gather
from fastseg.agenda.matching.model import SHIPPED, Model
from fastseg.agenda.matching.vocabulary import Rarities
from fastseg.methods.learned.files import shipped_digest
from fastseg.methods.scoring import as_method, open_request, scored
from fastseg.picking.scores import Scores
from fastseg.terms.document import Document
from fastseg.terms.recipe import TermRecipe
from fastseg.terms.scanner import scan_texts
from training.agenda_cases import snippet, spliced, varied
from training.agenda_fitting import Lesson, fit_network
from training.agenda_meetings import Meeting, read_meetings

_VARIED_OF_REAL = 50
_VARIED_OF_OTHERS = 10
_SPLICED = {"talk": 1000, "talk_ja": 500}
_SNIPPETS = 100  # from each of those corpora
_WEIGHT_OF_SPLICED = 1.5
_WEIGHT_OF_REAL_AS_GIVEN = 12.0
_WEIGHT_OF_TITLES_AS_GIVEN = 2.0
_BLUR = 0.5  # the deviation of the noise that is added to the log-odds of each cut
_SHARE_MISSED = 0.1
_FACTOR_OF_MISSED = 0.03

_PASSAGE_BYTES = 5000  # about five minutes of speech
# A word that is in a smaller share of all passages than this is as rare as any.
_RAREST_SHARE = 0.002
_FEWEST_MEETINGS = 3  # A word of fewer meetings is their subject, and not a common word.


def count_rarities(meetings: list[Meeting]) -> Rarities:
    """A word's rarity grows with the log of how few passages have it, in the language that has it most."""
    shares: dict[int, float] = {}
    for is_japanese in (False, True):
        in_passages: Counter[int] = Counter()
        in_meetings: Counter[int] = Counter()
        n_passages = 0
        for meeting in meetings:
            # Each of the corpora with real agendas has one narrow subject.
            if meeting.corpus.endswith("_ja") != is_japanese or meeting.corpus == "wecg_agenda":
                continue
            text = " ".join(utterance.text for topic in meeting.topics for utterance in topic.talk).encode()
            for start in range(0, len(text), _PASSAGE_BYTES):
                passage = text[start : start + _PASSAGE_BYTES].decode(errors="ignore")
                in_passages.update(scan_texts([passage]).keys.tolist())
                n_passages += 1
            in_meetings.update(scan_texts([text.decode()]).keys.tolist())
        for key, count in in_passages.items():
            if in_meetings[key] >= _FEWEST_MEETINGS and count / n_passages > _RAREST_SHARE:
                shares[key] = max(shares.get(key, 0), count / n_passages)
    keys = sorted(shares)
    values = np.log([shares[key] for key in keys]) / np.log(_RAREST_SHARE)
    return Rarities(np.array(keys, np.uint64), values.astype(np.float16))


def lesson_of(meeting: Meeting, rarities: Rarities, weight: float) -> Lesson:
    document = Document(meeting.transcript(), TermRecipe())
    request = open_request(document)
    (scores,) = scored(as_method("learned"), [document], [request])
    scores = _blurred(scores, np.random.default_rng([len(document), len(meeting.agenda)]))
    entries = Entries.of(meeting.agenda)
    clues = find_clues(entries, document, rarities)
    blocks = Blocks.of(scores, request, len(entries.items), document)

    column_of = {id(item): column for column, item in enumerate(entries.items, 1)}
    true_columns = [column_of.get(id(topic.item), 0) for topic in meeting.topics for _ in topic.talk]
    block_of = blocks.starts.searchsorted(np.arange(len(document)), side="right") - 1
    truth = np.zeros((blocks.starts.size, len(entries.items) + 1))
    np.add.at(truth, (block_of, true_columns), np.diff(document.tokens().offsets) + 1)
    truth /= truth.sum(axis=1, keepdims=True)
    return Lesson(gather(entries, clues, blocks), truth, weight * blocks.lengths / blocks.edges[-1])


def _blurred(scores: Scores, rng: np.random.Generator) -> Scores:
    """The cut model was fitted to these same meetings, so its scores are better here than they will be in use."""
    is_missed = rng.random(scores.values.size) < _SHARE_MISSED
    chances = np.where(is_missed, scores.values * _FACTOR_OF_MISSED, scores.values)
    factors = rng.lognormal(0, _BLUR, chances.size)
    merit = np.where(is_missed, scores.merit * _FACTOR_OF_MISSED, scores.merit) * factors
    return scores._replace(values=chances * factors / (chances * factors + 1 - chances), merit=merit)


def make_lessons(meetings: list[Meeting], rarities: Rarities, rng: random.Random) -> list[Lesson]:
    lessons = []
    for meeting in meetings:
        weight = _WEIGHT_OF_REAL_AS_GIVEN if meeting.is_real else _WEIGHT_OF_TITLES_AS_GIVEN
        lessons.append(lesson_of(meeting, rarities, weight))
        others = [other for other in meetings if other.corpus == meeting.corpus and other is not meeting]
        for _ in range(_VARIED_OF_REAL if meeting.is_real else _VARIED_OF_OTHERS):
            lessons.append(lesson_of(varied(meeting, others, rng), rarities, weight=1.0))
    for corpus, count in _SPLICED.items():
        sources = [one for one in meetings if one.corpus == corpus and any(topic.phrases for topic in one.topics)]
        lessons += [lesson_of(spliced(sources, rng), rarities, _WEIGHT_OF_SPLICED) for _ in range(count)]
        lessons += [lesson_of(snippet(sources, rng), rarities, weight=1.0) for _ in range(_SNIPPETS)]
    return lessons


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=1, help="The default did best of three on the dev splits.")
def main(corpora: Path, seed: int) -> None:
    """Fit the weights to the train splits in CORPORA, and write them into the package."""
    warnings.simplefilter("ignore", fastseg.FastsegWarning)
    meetings = list(read_meetings(corpora))
    rarities = count_rarities(meetings)
    lessons = make_lessons(meetings, rarities, random.Random(seed))
    print(f"There are {len(lessons)} lessons from {len(meetings)} meetings.")
    with threadpool_limits(1):
        network = fit_network(lessons, np.random.default_rng(seed))
    Model(network, rarities, shipped_digest()).save(SHIPPED)


if __name__ == "__main__":
    main()
