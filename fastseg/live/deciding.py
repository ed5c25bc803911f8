"""Deciding each gap for good, before more speech has followed it than the caller will wait for.

Scoring the window is the costly step, so it is put off until the oldest undecided gap is due. That one look then
settles many gaps: the old ones either way, and younger ones where they are plainly no boundary. A promising gap is
left undecided, and so is judged at a later look with nearly all of the wait behind it.
"""

from typing import NamedTuple

from fastseg.live.recent import RecentSpeech
from fastseg.live.window import WINDOW_BYTES, Look, WindowScorer

# A chapter is cut at this size, about two hours of speech, even if its topic goes on. That bounds the memory.
LONGEST_CHAPTER_BYTES = 120_000

# A gap can be cut once this share of the wait has followed it.
_RIPE = 0.9
# From this share of the wait on, a gap is dismissed if its merit is under that share of the bar.
_DISMISSIBLE = 0.3
_HOPELESS = 0.5
# With little speech after a gap, the model is less sure of it than in a whole transcript. So the bar is lower.
_BAR_SHARE = 0.85
# Cuts that are nearer than this share of a topic mark one boundary. With a target, they keep the second share apart.
_SHORTEST_IN_TOPICS = 0.1
_SHORTEST_IN_TARGETS = 0.4
# With a target, the bar falls as the chapter grows. It is the usual one at the first length, and 0 at the second.
_TARGETS_AT_USUAL_BAR = 0.7
_TARGETS_AT_NO_BAR = 1.35


class Cut(NamedTuple):
    """The index of the utterance that opens a chapter, and the probability that a boundary is near."""

    gap: int
    confidence: float


class Pace(NamedTuple):
    """How soon cuts must come, and how often."""

    wait: int
    target_seconds: float | None
    max_seconds: float | None


class Decider:
    """Finds the cuts in `recent`, to which the caller adds the utterances. Gap `g` lies before utterance `g`."""

    def __init__(self, recent: RecentSpeech, scorer: WindowScorer, pace: Pace) -> None:
        self._recent = recent
        self._scorer = scorer
        self._pace = pace
        self._last_cut = 0
        self._undecided = 1

    @property
    def bytes_until_due(self) -> int:
        """How much more speech can be added before a gap must be decided."""
        return self._pace.wait - self._recent.bytes_since(self._undecided)

    @property
    def first_needed(self) -> int:
        """The first utterance that the open chapter or a later look needs."""
        return max(
            min(self._last_cut, self._recent.first_within(WINDOW_BYTES + self._pace.wait) - 1), self._recent.first
        )

    def cuts(self, has_ended: bool = False) -> list[Cut]:
        """The cuts that must be made now. Call it after each utterance, and once more when the meeting has ended."""
        recent = self._recent
        if not (has_ended or self.bytes_until_due < 0 or self._is_too_long(recent.n_utterances)):
            return []
        # A chapter that is too long may be cut at a dismissed gap too, as long as that is within the wait.
        last = recent.n_utterances - 1
        within_wait = recent.first_within(self._pace.wait + recent.bytes_since(last))
        first_gap = max(min(within_wait, self._undecided), self._last_cut + 1)
        if first_gap > last:
            return []
        look = self._scorer.look(recent, first_gap, has_ended)
        cuts = self._cuts_by_merit(look, has_ended)
        while self._last_cut < last and self._is_too_long(recent.n_utterances):
            cuts.append(self._cut_at(self._best_in_time(first_gap, look), look))
        return cuts

    def _cuts_by_merit(self, look: Look, has_ended: bool) -> list[Cut]:
        cuts = []
        for gap in range(self._undecided, self._recent.n_utterances):
            merit = look.merit(gap)
            bar = self._bar(gap, look, has_ended)
            waited = 1.0 if has_ended else self._recent.bytes_since(gap) / self._pace.wait
            is_hopeless = waited > _DISMISSIBLE and merit < _HOPELESS * bar
            if (waited <= _RIPE and not is_hopeless) or self._is_too_long(gap):
                break
            self._undecided = gap + 1
            # A gap before a repeat has no merit at all, and the bar may have fallen to 0 too.
            if merit >= bar and merit > 0 and self._stands_clear(gap, look):
                cuts.append(self._cut_at(gap, look))
        return cuts

    def _bar(self, gap: int, look: Look, has_ended: bool) -> float:
        bar = look.bar if has_ended else _BAR_SHARE * look.bar
        if self._pace.target_seconds is None:
            return bar
        targets = self._recent.seconds(self._last_cut, gap) / self._pace.target_seconds
        room = max(_TARGETS_AT_NO_BAR - targets, 0) / (_TARGETS_AT_NO_BAR - _TARGETS_AT_USUAL_BAR)
        # Inside a long topic every merit is tiny. Squaring lets the best of them pass before the room runs out.
        return bar * min(room, room**2)

    def _stands_clear(self, gap: int, look: Look) -> bool:
        """Whether a cut here would be more than a correction of the last one, or a forerunner of a better one."""
        recent = self._recent
        here = recent[gap].position
        length = here - recent[self._last_cut].position
        if self._pace.target_seconds is None:
            # The model keeps its own cuts apart. But it may since have moved the last one here, which is too late.
            is_withdrawn = self._last_cut >= look.first_gap and look.merit(self._last_cut) < _HOPELESS * look.bar
            return not is_withdrawn or length >= _SHORTEST_IN_TOPICS * look.topic_bytes
        shortest = _SHORTEST_IN_TARGETS * look.topic_bytes
        better = (later for later in range(gap + 1, recent.n_utterances) if look.merit(later) > look.merit(gap))
        return length >= shortest and all(recent[later].position - here >= shortest for later in better)

    def _is_too_long(self, stop: int) -> bool:
        """Whether the open chapter would be past a limit if it ran up to that utterance."""
        recent = self._recent
        if recent.bytes_since(self._last_cut) - recent.bytes_since(stop) > LONGEST_CHAPTER_BYTES:
            return True
        limit = self._pace.max_seconds
        return limit is not None and recent.has_times and recent.seconds(self._last_cut, stop) > limit

    def _best_in_time(self, first_gap: int, look: Look) -> int:
        """The best gap from `first_gap` on that keeps the chapter within its limits, or failing that the first."""
        recent = self._recent
        gaps = range(max(first_gap, self._last_cut + 1), recent.n_utterances)

        def worth(gap: int) -> tuple[float, int]:
            # A gap is worth more the longer the chapter that it closes, or a tight limit would leave slivers.
            length = recent[gap].position - recent[self._last_cut].position
            return look.merit(gap) * length, length

        return max((gap for gap in gaps if not self._is_too_long(gap)), key=worth, default=gaps[0])

    def _cut_at(self, gap: int, look: Look) -> Cut:
        self._last_cut = gap
        self._undecided = gap + 1
        return Cut(gap, look.confidence(gap))
