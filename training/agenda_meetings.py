"""The meetings that the agenda matcher is fitted to: real agendas, and agendas made of chapters' titles."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import fastseg
from fastseg.picking.headings import AgendaItem, walk
from training.utterances import Utterance

# How many transcripts are taken from each corpus whose licence allows shipped weights.
WITH_REAL_AGENDAS = {"wecg_agenda": 24, "kiryu_order_ja": 9}
WITH_TITLES = {
    "talk": 116,
    "talk_ja": 60,
    "zcash": 40,
    "cardano": 10,
    "w3c_ccg": 40,
    "optech": 25,
    "rawkode": 25,
    "btc_podcasts": 30,
    "devtools": 20,
    "syntax": 15,
    "winnipeg": 5,
    "shinagawa_ja": 20,
    "kiryu_agenda_ja": 20,
    "kodaira_ja": 8,
}
_FEWEST_TOPICS = 2
_MOST_TOPICS = 30
_LEAST_SHARE_OF_TITLE = 0.5
_PRESENTER_LAST = re.compile(r"(?P<title>.+?) (?P<notes>\([^()]*\))")


class Topic(NamedTuple):
    """`item` is the very object on the meeting's agenda, or None for talk outside it.

    `phrases` are said in the topic, and would do as its title.
    """

    talk: list[Utterance]
    item: AgendaItem | None
    phrases: tuple[str, ...] = ()


class Meeting(NamedTuple):
    """`is_real` says that the agenda is worded as one is beforehand, and is not a list of the chapters' titles."""

    corpus: str
    topics: list[Topic]
    agenda: list[AgendaItem]
    is_real: bool

    def transcript(self) -> fastseg.Transcript:
        texts, *columns, _ = zip(*(utterance for topic in self.topics for utterance in topic.talk), strict=True)
        speakers, starts, ends = (column if any(value is not None for value in column) else None for column in columns)
        return fastseg.Transcript(texts, speakers, starts, ends)


def read_meetings(corpora: Path) -> Iterator[Meeting]:
    for corpus, wanted in (WITH_REAL_AGENDAS | WITH_TITLES).items():
        meetings = [read_meeting(path, corpus) for path in sorted((corpora / corpus / "train").glob("*.jsonl"))]
        usable = [one for one in meetings if one.agenda and _FEWEST_TOPICS <= len(one.topics) <= _MOST_TOPICS]
        yield from sorted(usable, key=lambda meeting: not meeting.is_real)[:wanted]


def read_meeting(path: Path, corpus: str) -> Meeting:
    """A labelled transcript, with NAME.agenda.md if there is one, and otherwise with an agenda from its labels."""
    rows = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
    groups = [list(group) for _, group in groupby(rows, lambda row: row.get("topic"))]
    agenda_file = path.with_suffix(".agenda.md")
    has_agenda_labels = any("agenda" in group[0] for group in groups)
    if agenda_file.exists():
        agenda = list(fastseg.read_agenda(agenda_file))
        lines = agenda_file.read_text("utf-8").split("\n")
        numbers = [group[0].get("agenda_line") for group in groups]
        items = [None if number is None else _item_on(lines[number], agenda) for number in numbers]
    else:
        titles = [group[0].get("agenda" if has_agenda_labels else "title") for group in groups]
        by_title = {title: _item_called(title) for title in titles if title}
        agenda = list(by_title.values())
        items = [by_title.get(title) for title in titles]

    topics = []
    for number, (group, item) in enumerate(zip(groups, items, strict=True)):
        talk = [Utterance(row["text"], row.get("speaker"), row.get("start"), row.get("end"), number) for row in group]
        topics.append(Topic(talk, item, tuple(group[0].get("phrases", ()))))
    return Meeting(corpus, topics, agenda, is_real=agenda_file.exists() or has_agenda_labels)


def _item_called(line: str) -> AgendaItem:
    if found := _PRESENTER_LAST.fullmatch(line):
        return AgendaItem(found["title"], notes=found["notes"])
    return AgendaItem(line)


def _item_on(line: str, agenda: list[AgendaItem]) -> AgendaItem | None:
    """The item that was read from a line of the agenda's file: the one with the most of its title there."""
    in_line = _letter_triples(line)
    titles = [(_letter_triples(item.title), item) for _, item in walk(agenda)]
    fitting = [((len(title & in_line) / len(title), len(title)), item) for title, item in titles]
    (share, _), item = max(fitting, key=lambda pair: pair[0])
    return item if share > _LEAST_SHARE_OF_TITLE else None


def _letter_triples(text: str) -> set[str]:
    letters = re.sub(r"[\W_]+", "", text)
    return {letters[start : start + 3] for start in range(max(len(letters) - 2, 1))}
