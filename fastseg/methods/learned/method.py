"""The default method: boosted trees and a small network over cohesion, cue words, speakers and pauses."""

import os
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from fastseg.errors import ParameterError
from fastseg.methods.base import Method
from fastseg.methods.learned.files import AnyLearnedModel, archive_of, load_model, shipped_model
from fastseg.methods.learned.rows import KINDS
from fastseg.methods.learned.stages import contributions
from fastseg.picking.scores import Request, Scores
from fastseg.storage.archive import MODEL_ROLE
from fastseg.storage.origins import Origin, origins_of
from fastseg.terms.document import Document
from fastseg.terms.speech import Speech, has_own_terms

if TYPE_CHECKING:
    from fastseg.glossary.glossary import GlossarySource
    from fastseg.workers.collection import Sources

# Short transcripts go through the kernels together, in batches whose evidence stays in the processor's cache.
_UTTERANCES_A_BATCH = 1000
_LONGEST_IN_A_BATCH = 250


@dataclass(frozen=True, eq=False)
class Learned(Method):
    """A gap scores its probability of being a boundary. `Learned()` has the shipped weights.

    Speakers and times are used wherever they are known. It needs no dictionary, and is linear in the transcript.
    """

    name = "learned"
    model: AnyLearnedModel | None = field(default=None, repr=False)
    origins: tuple[Origin, ...] = field(default=(), repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.model is not None and not isinstance(self.model, AnyLearnedModel):
            raise ParameterError(f"use Learned.load(path) or Learned.train(labelled), not {reprlib.repr(self.model)}")

    @classmethod
    def train(
        cls, labelled: "Sources", *, seed: int = 0, jobs: int | None = None, glossary: "GlossarySource | None" = None
    ) -> "Learned":
        """Adapt the shipped weights to three or more transcripts with `topics`, or to files or folders of them."""
        # Training needs libraries that are slow to import, and that segmenting does without.
        from fastseg.methods.learned.adapting import require_labels, train
        from fastseg.workers.collection import map_transcripts

        transcripts = list(map_transcripts(require_labels, labelled, None, jobs=jobs, glossary=glossary))
        origins = tuple(origin for transcript in transcripts for origin in transcript.origins)
        return cls(train(transcripts, seed), origins=origins)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Learned":
        return cls(load_model(path), origins=origins_of(MODEL_ROLE, path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write versioned arrays, never a pickle. The file is as private as what the method was made from."""
        archive_of(self.model or shipped_model()).save(path, self.origins)

    def model_origins(self) -> tuple[Origin, ...]:
        return self.origins

    def score(self, document: Document, request: Request) -> Scores:
        return self.score_many([document], [request])[0]

    def score_many(self, documents: Sequence[Document], requests: Sequence[Request]) -> list[Scores]:
        model = self.model or shipped_model()
        scores = []
        for batch in _batches(documents, model):
            speech = Speech.of(documents[batch], model.lexicon)
            speech.warn_of_loops(documents[batch])
            evidence = model.evidence(documents[batch], speech)
            scores += model.scores(evidence, requests[batch])
        return scores

    def explain(self, document: Document, gaps: Sequence[int]) -> list[dict[str, float]]:
        """For each gap, what each kind of evidence added to its log-odds.

        A count or a limit may force a cut before a repeat. There is no evidence at such a gap, so it gets nothing.
        """
        model = self.model or shipped_model()
        speech = Speech.of([document], model.lexicon)
        with_evidence = np.intersect1d(speech.kept[1:-1], gaps)
        by_gap: dict[int, list[float]] = {}
        if with_evidence.size:
            columns = speech.kept.searchsorted(with_evidence) - 1
            lines = contributions(model.stages, model.evidence([document], speech), columns)
            by_gap = dict(zip(with_evidence.tolist(), lines.tolist(), strict=True))
        return [dict(zip(KINDS, by_gap[gap], strict=True)) if gap in by_gap else {} for gap in gaps]


def _batches(documents: Sequence[Document], model: AnyLearnedModel) -> Iterator[slice]:
    """Group the documents that go through the kernels together.

    Each long transcript gets a batch of its own, so that its tokens are cached and the agenda matcher need not
    tokenise it again.
    """
    start = 0
    batch_size = 0
    for index, document in enumerate(documents):
        size = len(document)
        if size > _LONGEST_IN_A_BATCH or has_own_terms(document) or not model.takes_batches:
            # Counting it as a full batch keeps it alone.
            size = _UTTERANCES_A_BATCH
        if batch_size and batch_size + size > _UTTERANCES_A_BATCH:
            yield slice(start, index)
            start = index
            batch_size = 0
        batch_size += size
    if batch_size:
        yield slice(start, None)
