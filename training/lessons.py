"""The lessons that the shipped weights are fitted to: each corpus as given, in other forms, and in pieces."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

import fastseg
from training import made_up, variations
from training.utterances import Talk, talk_of, topics_of, transcript_of

# The corpora whose licences allow shipped weights, in three families. Each family is left out in turn, to show how
# the model does on a kind of talk that it has not seen.
FAMILIES = (
    "ami icsi press_1960s press_1970s press_2016 town_halls sermons shinagawa_ja syntax",
    "committee optech btc_podcasts btc_talks kiryu_agenda_ja kiryu_questions_ja bundestag_de talk",
    "tiage rawkode devtools zcash cardano w3c_ccg winnipeg congress kodaira_ja talk_ja aozora_ja vcsum_zh "
    "parliament_es",
)
FAMILY_OF = {corpus: family for family, corpora in enumerate(FAMILIES) for corpus in corpora.split()}
# The Japanese translations of these meetings are scored, so nothing may be fitted to them.
LEFT_OUT = ("ES2008a", "IS1004a")
N_FOLDS = 3

# The weights were chosen on the dev splits. A corpus with more boundaries than usual counts less for each of them.
USUAL_BOUNDARIES = 400
EVENNESS = 0.65  # At 1 every corpus would count the same, and at 0 every boundary.
MAX_CORPUS_WEIGHT = 1.5
EMPHASIS = {
    "ami": 1.7,
    "talk": 1.5,
    "talk_ja": 1.5,
    "tiage": 1.3,
    "icsi": 0.7,
    "sermons": 0.5,
    "congress": 0.5,
    "bundestag_de": 0.3,
    "parliament_es": 0.3,
}

# Each transcript is also taught in this many other forms, which share a total weight. A form is named after its last
# change, and is "bare" if at most its speakers, its times or its division into sentences changed.
N_VARIED = 6
VARIED_WEIGHT = 2
WEIGHT_OF_VARIED = {"bare": 0.35, "captions": 0.25, "turns": 0.45, "unannounced": 0.2, "foreign": 0.3}
CHANCE_OF_SPEAKERS = 0.6
CHANCE_OF_REAL_TIMES = 0.6
CHANCE_OF_MADE_UP_TIMES = 0.45
CHANCE_OF_MADE_UP_TIMES_WITH_SPEAKERS = 0.08
CHANCE_OF_SENTENCES = 0.6
CHANCE_OF_UNANNOUNCED = 0.2
CHANCE_OF_CAPTIONS = 0.12
CHANCE_OF_CAPTIONS_OR_TURNS = 0.4
CHANCE_OF_FOREIGN = 0.2
CAPTION_WORDS = (6, 14)
PARAGRAPH_CHARS = (80, 150, 400)
WHOLE_TURN_CHARS = 3000

# The made-up transcripts: how much each kind counts, how many there are, and the corpora that they are made from. A
# corpus that is listed twice is drawn twice as often.
WEIGHT_OF_MADE_UP = {"spliced": 0.3, "exchanges": 0.4, "planted": 0.25}
N_SPLICED = 900
N_EXCHANGES = 800
N_PLANTED = 300
SPLICED = (
    "ami icsi committee btc_podcasts btc_talks devtools congress press_1970s town_halls sermons aozora_ja aozora_ja "
    "kiryu_questions_ja shinagawa_ja kodaira_ja vcsum_zh"
).split()
EXCHANGED = "committee committee ami icsi press_1970s btc_podcasts town_halls".split()
PLANTED = "ami icsi committee btc_podcasts".split()
MAX_SOURCES = 20  # transcripts from one corpus in one fold
CHANCE_OF_SPEAKERS_IN = {"spliced": 0.3, "exchanges": 0.8, "planted": 0.6}
CHANCE_OF_TIMES_IN_PLANTED = 0.5
CHANCE_OF_FOREIGN_PLANTED = 0.2

# The transcripts of one fold, by corpus.
Fold = dict[str, list[Talk]]


class Lesson(NamedTuple):
    """Where a transcript to learn from came from, and how much each of its gaps counts."""

    corpus: str
    form: str  # "as given", or a key of WEIGHT_OF_VARIED or WEIGHT_OF_MADE_UP
    fold: int
    weight: float

    @property
    def family(self) -> int:
        return FAMILY_OF[self.corpus]


class _MadeUp(NamedTuple):
    corpus: str
    form: str
    talk: Talk
    with_speakers: bool
    with_times: bool


def lessons_of(folder: Path, seed: int) -> Iterator[tuple[Lesson, fastseg.Transcript]]:
    """Every lesson with its transcript, from the train splits of the corpora in `folder`."""
    rng = random.Random(seed)
    folds: list[Fold] = [{} for _ in range(N_FOLDS)]
    for corpus in FAMILY_OF:
        transcripts = _read(folder / corpus / "train")
        weight = _corpus_weight(corpus, transcripts)
        for index, transcript in enumerate(transcripts):
            # Meetings of one series have neighbouring names, so folds of neighbours keep them together.
            fold = index * N_FOLDS // len(transcripts)
            talk = talk_of(transcript)
            folds[fold].setdefault(corpus, []).append(talk)
            yield Lesson(corpus, "as given", fold, weight), transcript
            for _ in range(N_VARIED):
                form, varied = _varied(corpus, talk, rng)
                varied_weight = weight * WEIGHT_OF_VARIED[form] * VARIED_WEIGHT / N_VARIED
                yield Lesson(corpus, form, fold, varied_weight), varied

    for fold, sources in enumerate(folds):
        for corpus, form, talk, with_speakers, with_times in _made_up(sources, rng):
            if talk:
                transcript = transcript_of(talk, with_speakers=with_speakers, with_times=with_times)
                yield Lesson(corpus, form, fold, WEIGHT_OF_MADE_UP[form]), transcript


def _read(folder: Path) -> list[fastseg.Transcript]:
    paths = [path for path in sorted(folder.glob("*.jsonl")) if path.stem not in LEFT_OUT]
    if not paths:
        raise click.ClickException(f"{folder} holds no .jsonl files")
    return [fastseg.read(path) for path in paths]


def _corpus_weight(corpus: str, transcripts: list[fastseg.Transcript]) -> float:
    n_boundaries = sum(len(transcript.reference or ()) for transcript in transcripts)
    by_size = (USUAL_BOUNDARIES / n_boundaries) ** EVENNESS
    return min(by_size, MAX_CORPUS_WEIGHT) * EMPHASIS.get(corpus, 1)


def _is_english(corpus: str) -> bool:
    """The name of a corpus in another language ends with that language's code, as in "_ja"."""
    return corpus[-3] != "_"


def _varied(corpus: str, talk: Talk, rng: random.Random) -> tuple[str, fastseg.Transcript]:
    """The talk with some changes drawn at random, and the name of the form that they give it."""
    has_speakers = talk[0].speaker is not None
    has_times = talk[0].end is not None
    with_speakers = rng.random() < CHANCE_OF_SPEAKERS
    unit_draw = rng.random()  # This one draw chooses among captions, turns and the utterances as they are.
    form = "bare"

    if corpus == "committee" and rng.random() < CHANCE_OF_SENTENCES:
        talk = variations.as_sentences(talk)
    if rng.random() < CHANCE_OF_UNANNOUNCED:
        form = "unannounced"
        talk = variations.unannounced(talk)

    if unit_draw < CHANCE_OF_CAPTIONS:
        form = "captions"
        talk = variations.as_captions(talk, rng.randint(*CAPTION_WORDS))
    elif unit_draw < CHANCE_OF_CAPTIONS_OR_TURNS and corpus != "tiage":
        form = "turns"
        sizes = (*PARAGRAPH_CHARS, WHOLE_TURN_CHARS) if has_speakers else PARAGRAPH_CHARS
        talk = variations.as_turns(talk, rng.choice(sizes))

    shows_speakers = has_speakers and with_speakers
    chance_of_times = CHANCE_OF_MADE_UP_TIMES_WITH_SPEAKERS if shows_speakers else CHANCE_OF_MADE_UP_TIMES
    if not has_times and rng.random() < chance_of_times:
        talk = variations.timed(talk, rng)
    if _is_english(corpus) and rng.random() < CHANCE_OF_FOREIGN:
        form = "foreign"
        talk = variations.as_foreign(talk)

    # Made-up times are always kept.
    with_times = not has_times or rng.random() < CHANCE_OF_REAL_TIMES
    return form, transcript_of(talk, with_speakers=with_speakers, with_times=with_times)


def _made_up(sources: Fold, rng: random.Random) -> Iterator[_MadeUp]:
    """One fold's share of the made-up transcripts. They are made only of that fold's talk."""
    in_sentences = {corpus: _cut_into_topics(sources[corpus], variations.as_sentences) for corpus in SPLICED}
    in_turns = {corpus: _cut_into_topics(sources[corpus], variations.as_turns) for corpus in EXCHANGED}

    for corpus in rng.choices(SPLICED, k=N_SPLICED // N_FOLDS):
        talk = made_up.spliced(in_sentences[corpus], rng)
        with_speakers = rng.random() < CHANCE_OF_SPEAKERS_IN["spliced"]
        yield _MadeUp(corpus, "spliced", talk, with_speakers, with_times=False)

    for corpus in rng.choices(EXCHANGED, k=N_EXCHANGES // N_FOLDS):
        talk = made_up.exchanges(in_turns[corpus], rng)
        with_speakers = rng.random() < CHANCE_OF_SPEAKERS_IN["exchanges"]
        yield _MadeUp(corpus, "exchanges", talk, with_speakers, with_times=False)

    words = made_up.content_words(sources["committee"])
    for corpus in rng.choices(PLANTED, k=N_PLANTED // N_FOLDS):
        topics = rng.choice(in_sentences[corpus])
        whole = [sentence for topic in topics for sentence in topic]
        talk = made_up.planted(whole, words, rng)
        if rng.random() < CHANCE_OF_FOREIGN_PLANTED:
            talk = variations.as_foreign(talk)
        with_speakers = rng.random() < CHANCE_OF_SPEAKERS_IN["planted"]
        with_times = rng.random() < CHANCE_OF_TIMES_IN_PLANTED
        yield _MadeUp(corpus, "planted", talk, with_speakers, with_times)


def _cut_into_topics(talks: list[Talk], reshape: Callable[[Talk], Talk]) -> list[made_up.Topics]:
    """The first few talks, each as a list of its topics in another form."""
    sources = []
    for talk in talks[:MAX_SOURCES]:
        sources.append([reshape(topic) for topic in topics_of(talk)])
    return sources
