"""The corpora from which titles are learned, and the reading of them. Only their train splits are used."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

# How much a title of each corpus counts: less where there are many, or where they follow one pattern, and most in
# ordinary conversation.
ENGLISH = {
    "optech": 0.4,
    "btc_podcasts": 1.0,
    "btc_talks": 0.7,
    "rawkode": 1.5,
    "devtools": 1.5,
    "zcash": 1.0,
    "cardano": 1.5,
    "w3c_ccg": 2.0,
    "winnipeg": 0.7,
    "press_1960s": 0.7,
    "press_1970s": 0.7,
    "press_2016": 0.7,
    "town_halls": 0.7,
    "congress": 0.5,
    "syntax": 0.7,
    "talk": 5.0,
}
JAPANESE = {
    "shinagawa_ja": 0.8,
    "kiryu_questions_ja": 1.0,
    "kiryu_agenda_ja": 0.8,
    "kodaira_ja": 1.5,
    "aozora_ja": 0.8,
    "talk_ja": 3.0,
}
# These have no titles to learn from, but show how words are used.
UNTITLED_ENGLISH = ("sermons", "ami", "icsi", "committee", "tiage")
CHINESE = ("vcsum_zh",)

# These corpora gather many shows and meetings. Where words are counted by source, each stands for this many sources.
_SOURCES_IN_CORPUS = {"talk": 4, "talk_ja": 4}


class Utterance(NamedTuple):
    """One line of a corpus file. The labels on the first line of a topic or a sub-topic are that part's."""

    text: str
    speaker: str | None
    topic: int | str | None
    title: str | None
    phrases: list[str]  # things said in the topic that would also do as its title
    subtitle: str | None


class Source(NamedTuple):
    """Transcripts that have much of their subject in common."""

    corpus: str
    paths: list[Path]

    def transcripts(self) -> Iterator[list[Utterance]]:
        for path in self.paths:
            yield [_utterance(line) for line in path.read_text("utf-8").split("\n") if line]

    def text(self) -> str:
        """All that is said, one utterance a line."""
        return "\n".join(utterance.text for utterances in self.transcripts() for utterance in utterances)


def sources_of(corpora: Path, names: Iterable[str]) -> list[Source]:
    """The sources in the named corpora. A show's files have names that sort together, so they mostly stay together."""
    sources = []
    for name in names:
        paths = sorted((corpora / name / "train").glob("*.jsonl"))
        if not paths:
            raise FileNotFoundError(f"{corpora / name / 'train'} has no .jsonl files")
        count = _SOURCES_IN_CORPUS.get(name, 1)
        for part in range(count):
            sources.append(Source(name, paths[len(paths) * part // count : len(paths) * (part + 1) // count]))
    return sources


def _utterance(line: str) -> Utterance:
    row = json.loads(line)
    return Utterance(
        text=row["text"],
        speaker=row.get("speaker"),
        topic=row.get("topic"),
        title=row.get("title"),
        phrases=row.get("phrases", []),
        subtitle=row.get("subtitle"),
    )
