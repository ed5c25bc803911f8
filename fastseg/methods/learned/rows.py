"""The name of every row of the learned method's evidence.

Stored models refer to rows by these names, so a name must never change, and neither may what its row measures.

To add evidence:

1. Write a kernel that fills a block of rows, with a twin and a test. `kernels/pauses.py` is an example.
2. Name the block and its rows in `BLOCKS`. A block can go anywhere, since all code finds blocks by their names. A new
   row of an existing block goes at the end of that block.
3. Call the kernel from the method of `Evidence` that the block's `Step` names.
4. Refit with `python -m training.cuts`. Until then the new rows are computed, but no tree reads them.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from fastseg.kernels.context import N_CONTEXT_ROWS
from fastseg.kernels.higher_gaps import N_HIGHER_GAP_ROWS
from fastseg.kernels.lengths import N_LENGTH_ROWS
from fastseg.kernels.nearby import N_FADED_ROWS, N_WINDOW_SUM_ROWS
from fastseg.kernels.pauses import N_PAUSE_ROWS
from fastseg.kernels.phrase_scores import N_PHRASE_ROWS
from fastseg.kernels.recurrence import N_COHESION_ROWS, N_TURNOVER_ROWS
from fastseg.kernels.speaker_changes import N_SPEAKER_ROWS
from fastseg.kernels.speech import ROWS_A_CUE
from fastseg.kernels.turns import N_TURN_ROWS, N_WHOLE_ROWS
from fastseg.terms.lexicon import CUE_CLASSES

# The kinds of evidence that users see in the explanation of a boundary.
KINDS = ("prior", "cohesion", "cue words", "speakers", "pauses", "length", "context")

# A row's "leaning" says whether a higher value may only favour a cut, only speak against one, or do either. The trees
# are held to it, which is what carries over to unseen kinds of transcript.
FOR = 1
AGAINST = -1
EITHER = 0


class Step(Enum):
    """When a block is filled. A forest can read only what was filled before it runs."""

    SPEECH = auto()  # as the `Evidence` is made, from the transcript alone
    PHRASES = auto()  # by `Evidence.read_phrases`, from a stage's weights for phrases
    CONTEXT = auto()  # by `Evidence.read_context`, from the log-odds so far
    PEAKS = auto()  # by `Evidence.read_peaks`, from the final probabilities


class Block(NamedTuple):
    """The rows that one kernel fills."""

    kind: str
    step: Step
    # How many rows the kernel writes.
    n_rows: int
    # The name and the leaning of each, in the kernel's order. The kernel's file says what they measure.
    leanings: dict[str, int]
    # Such a block holds MISSING wherever its kernel writes nothing, as for a transcript without speakers.
    may_be_missing: bool = False


class RowTable:
    """Numbers the rows of some blocks, which lie one below the other in the evidence."""

    def __init__(self, blocks: Mapping[str, Block]) -> None:
        self.slices: dict[str, slice] = {}
        self.names: list[str] = []
        self.leanings: list[int] = []
        # The place of each row's kind in KINDS.
        self.kinds: list[int] = []
        for name, block in blocks.items():
            # Kernels check no bounds, so a block that is too small would have its neighbour overwritten.
            if len(block.leanings) != block.n_rows:
                raise ValueError(f"block {name!r} names {len(block.leanings)} rows; its kernel fills {block.n_rows}")
            self.slices[name] = slice(len(self.names), len(self.names) + block.n_rows)
            self.names += [f"{name}: {row}" for row in block.leanings]
            self.leanings += block.leanings.values()
            self.kinds += [KINDS.index(block.kind)] * block.n_rows


def either(*names: str) -> dict[str, int]:
    """Rows of these names that lean neither way."""
    return dict.fromkeys(names, EITHER)


def window_sums_block(kind: str, step: Step, leaning: int) -> Block:
    """A block that the kernel `window_sums` fills."""
    sums = either("close before", "close after", "near before", "near after")
    return Block(kind, step, N_WINDOW_SUM_ROWS, {"against the mean": leaning, "share of nearby": leaning, **sums})


# Phrases that announce a change lie near boundaries, and those that carry a sentence on do not follow one.
_WORDS_TO_CUE = {
    **dict.fromkeys(("agree", "link", "refer"), FOR),
    **dict.fromkeys(("open", "shift", "propose", "greet", "announce", "invite"), AGAINST),
}
_WORDS_SINCE_CUE = {"question": FOR, **dict.fromkeys(("shift", "close", "thank", "stop", "announce"), AGAINST)}


def _cue_rows() -> dict[str, int]:
    rows = {}
    for cue in CUE_CLASSES:
        rows[f"words to {cue}"] = _WORDS_TO_CUE.get(cue, EITHER)
        rows[f"words since {cue}"] = _WORDS_SINCE_CUE.get(cue, EITHER)
    return rows


def _cohesion_rows() -> dict[str, int]:
    rows = {}
    for width in "an eighth", "a quarter", "half", "all":
        rows[f"{width} of a topic, cosine"] = AGAINST
        rows[f"{width} of a topic, against its mean"] = AGAINST
        rows[f"{width} of a topic, higher before"] = FOR
        rows[f"{width} of a topic, higher after"] = FOR
    return rows


_LENGTH_ROWS = {
    "topics so far": FOR,
    "topics to come": FOR,
    **either("last utterance but one", "last utterance", "next utterance", "next utterance but one"),
    **either("pace close before", "pace close after", "pace near before", "pace near after"),
    **either("terms a word before", "terms a word after"),
}
_TURNOVER_ROWS = {
    **either("next terms", "last terms"),
    "next terms last said": FOR,
    "last terms next said": FOR,
    "next terms said lately": AGAINST,
    "last terms said soon": AGAINST,
    "next terms new": FOR,
    "last terms final": FOR,
    "next terms start a run": FOR,
    "last terms end a run": FOR,
    "runs start": FOR,
    "runs end": FOR,
}
_SPEAKER_ROWS = {
    **either("change", "next spoke first", "next was silent", "last stays silent"),
    **either("next speaks on", "last had spoken", "next's utterances", "last's utterances"),
    "near cosine": AGAINST,
    **either("next gains near", "last loses near"),
    "wide cosine": AGAINST,
    **either("next gains wide", "last loses wide"),
}
_PAUSE_ROWS = {
    "seconds": FOR,
    **either("seconds at the last gap", "seconds at the next gap"),
    "against the mean": FOR,
    **either("close before", "close after"),
    "in deviations": FOR,
}
_TURN_ROWS = {
    **either("words of the reply", "words of the last", "utterances so far", "questions to come"),
    **either("replier was silent", "last speaker's words"),
    **either("speaker's questions", "speaker's turns", "speaker's words a turn"),
}
_WHOLE_ROWS = either(
    "words a topic", "words an utterance", "words a turn", "speakers", "questions a word", "words in all"
)
_PHRASE_ROWS = {
    "score": FOR,
    "above the mean": FOR,
    **either("at the last gap", "at the next gap"),
    "speaker's mean": FOR,
    "in deviations": FOR,
}
_CONTEXT_ROWS = {
    **either("above the prior", "above the mean", "higher at the last gap", "higher at the next gap"),
    **either("higher two away", "speaker's mean", "opener's mean", "log-odds"),
}
_HIGHER_GAP_ROWS = {
    **either("topics to the one before", "topics to the one after"),
    **either("words to the one before", "words to the one after"),
    "segments to the nearer": FOR,
    **either("height of the nearer", "probability up to it", "segments to an end", "is a peak"),
    "probability": FOR,
    **either("sharpness of all", "segments in a topic"),
}
_FADED_ROWS = {"before": EITHER, "after": EITHER, "all": FOR}

BLOCKS = {
    "length": Block("length", Step.SPEECH, N_LENGTH_ROWS, _LENGTH_ROWS),
    "cues": Block("cue words", Step.SPEECH, ROWS_A_CUE * len(CUE_CLASSES), _cue_rows()),
    "windows": Block("cohesion", Step.SPEECH, N_COHESION_ROWS, _cohesion_rows()),
    "turnover": Block("cohesion", Step.SPEECH, N_TURNOVER_ROWS, _TURNOVER_ROWS),
    "speakers": Block("speakers", Step.SPEECH, N_SPEAKER_ROWS, _SPEAKER_ROWS, may_be_missing=True),
    "pauses": Block("pauses", Step.SPEECH, N_PAUSE_ROWS, _PAUSE_ROWS, may_be_missing=True),
    "turns": Block("speakers", Step.SPEECH, N_TURN_ROWS, _TURN_ROWS, may_be_missing=True),
    "whole": Block("prior", Step.SPEECH, N_WHOLE_ROWS, _WHOLE_ROWS),
    "sharp bayes": window_sums_block("cohesion", Step.SPEECH, FOR),
    "phrases": Block("cue words", Step.PHRASES, N_PHRASE_ROWS, _PHRASE_ROWS),
    "phrase odds": window_sums_block("cue words", Step.PHRASES, FOR),
    "context": Block("context", Step.CONTEXT, N_CONTEXT_ROWS, _CONTEXT_ROWS),
    "context odds": window_sums_block("context", Step.CONTEXT, EITHER),
    "sure cuts": Block("context", Step.CONTEXT, N_FADED_ROWS, either("before", "after", "all")),
    # A gap's "rivals" are the nearest higher gaps on its two sides. `read_peaks` fills this block a second time.
    "rivals": Block("context", Step.CONTEXT, N_HIGHER_GAP_ROWS, _HIGHER_GAP_ROWS),
    "close": Block("context", Step.PEAKS, N_FADED_ROWS, _FADED_ROWS),
    "near": Block("context", Step.PEAKS, N_FADED_ROWS, _FADED_ROWS),
}

TABLE = RowTable(BLOCKS)
ROWS = TABLE.slices
LEANING_OF_ROW = TABLE.leanings
NUMBERS = {name: number for number, name in enumerate(TABLE.names)}


def rows_of(*blocks: str) -> list[int]:
    """The numbers of the rows of these blocks."""
    return [row for block in blocks for row in range(ROWS[block].start, ROWS[block].stop)]


def rows_filled_in(*steps: Step, but: tuple[str, ...] = ()) -> list[int]:
    """The numbers of the rows that these steps fill, without those of the blocks named in `but`."""
    return rows_of(*(name for name, block in BLOCKS.items() if block.step in steps and name not in but))
