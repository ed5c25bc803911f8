"""An agenda as one flat list of its items at every depth, which is how the matcher sees it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Flags, Floats
from fastseg.picking.headings import AgendaItem, ItemPath, walk
from fastseg.text.normal_forms import normal_form

_LONGEST_TEXT = 400  # In characters. What comes later in a title or its notes adds only noise.
_LIST_NUMBER = re.compile(r"^\W{0,3}\d{1,2}[.)]\s")
_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s;<>]+")
_PLANNED_TIME = re.compile(r"\b\d+ ?(?:m|mins?|minutes)\b|\d+分|\d+:\d\d")
# A transcript may have "leanSpec" or "EIP7702" whole, or its parts as separate words.
_COMPOUND = re.compile(r"\b(?:[A-Za-z]{2,}+\d+|[A-Z]?[a-z]{2,}+(?:[A-Z][a-z]+)+)", re.ASCII)
_JOINT = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[A-Za-z]{2})(?=\d)")


class Entries(NamedTuple):
    """Entry `e` is `items[e]`, at `paths[e]`. `lineages[e]` has the entries from the top level down to `e` itself."""

    items: list[AgendaItem]
    paths: list[ItemPath]
    lineages: list[list[int]]
    is_leaf: Flags

    @classmethod
    def of(cls, agenda: Sequence[AgendaItem]) -> "Entries":
        item_at = dict(walk(agenda))
        lineage_at: dict[ItemPath, list[int]] = {}
        for entry, path in enumerate(item_at):
            lineage_at[path] = [*lineage_at.get(path[:-1], ()), entry]
        is_leaf = np.array([not item.children for item in item_at.values()])
        return cls(list(item_at.values()), list(item_at), list(lineage_at.values()), is_leaf)

    def titles(self) -> list[str]:
        """Each entry's title, as it might be said."""
        return [_as_said(_LIST_NUMBER.sub("", item.title)) for item in self.items]

    def notes(self) -> list[str]:
        """Each entry's notes, as they might be said."""
        return [item.notes and _as_said(_PLANNED_TIME.sub(" ", item.notes)) for item in self.items]

    def planned_spans(self) -> tuple[Floats, Floats]:
        """Where each entry should start and end, as shares of the meeting. An untimed one gets the usual length.

        One with sub-items has no time of its own, so it ends where the first of those starts.
        """
        timed = [item.minutes for item in self.items if item.minutes]
        usual = sum(timed) / len(timed) if timed else 1.0
        minutes = np.array([item.minutes or usual for item in self.items]) * self.is_leaf
        stops = minutes.cumsum()
        return (stops - minutes) / stops[-1], stops / stops[-1]


def _as_said(text: str) -> str:
    text = normal_form("NFKC", _ADDRESS.sub(_last_part, text)[:_LONGEST_TEXT])
    return _COMPOUND.sub(_whole_and_in_parts, text).replace("Q&A", "questions")


def _whole_and_in_parts(compound: re.Match[str]) -> str:
    return f"{compound[0]} {_JOINT.sub(' ', compound[0])}"


def _last_part(address: re.Match[str]) -> str:
    """Only the end of a web address says what it is about, as in "/pull/517"."""
    return re.split("[?#]", address[0])[0].rstrip("/").rpartition("/")[2]
