"""What the speakers on the two sides of a gap say about it. `layout.py` explains columns and windows.

The "last" speaker is that of the utterance before the gap, and the "next" speaker that of the utterance after it.
"""

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.layout import MISSING, NEAR_START, NEAR_STOP

N_SPEAKER_ROWS = 14
(
    _CHANGE,  # whether the two differ
    _NEXT_SPOKE_FIRST,  # whether the next speaker opened the transcript
    _NEXT_WAS_SILENT,  # the topics since the next speaker last spoke
    _LAST_STAYS_SILENT,  # the topics until the last speaker speaks again
    _NEXT_SPEAKS_ON,  # the words that the next speaker goes on to say without a break
    _LAST_HAD_SPOKEN,  # the words that the last speaker has just said without a break
    _NEXT_UTTERANCES,  # the next speaker's utterances, as a multiple of a typical speaker's
    _LAST_UTTERANCES,
    _COSINE,  # how alike the two near windows are in who says how much
    _NEXT_GAINS,  # how much the next speaker's share of the words rises from one near window to the other
    _LAST_LOSES,  # how much the last speaker's share falls
) = range(11)
# The last three rows then come again for the wide windows.
_ROWS_A_WINDOW = 3

_MOST_SILENT_TOPICS = 3.0
_MOST_UNBROKEN_WORDS = 200.0
# Lengths are in tenths of a word, so adding this before `int` rounds them up.
_ROUND_UP = 0.95


@kernel
def speaker_evidence(
    speakers: np.ndarray, n_speakers: int, position: np.ndarray, edges: np.ndarray, topic_words: float, out: np.ndarray
) -> None:
    """Fill the rows above for one transcript. They are MISSING where either speaker is unknown."""
    _fill_silences_and_runs(speakers, n_speakers, position, topic_words, out)
    _fill_who_speaks(speakers, n_speakers, out)
    _fill_window_shares(speakers, n_speakers, position, edges, out)
    for gap in range(1, speakers.size):
        if speakers[gap - 1] < 0 or speakers[gap] < 0 or n_speakers < 2:
            for row in range(N_SPEAKER_ROWS):
                out[row, gap - 1] = MISSING


@kernel
def _fill_silences_and_runs(
    speakers: np.ndarray, n_speakers: int, position: np.ndarray, topic_words: float, out: np.ndarray
) -> None:
    """Walk forwards for what came before each gap, and then backwards for what comes after it."""
    n_utterances = speakers.size
    heard_at = np.empty(n_speakers + 1)
    for backwards in range(2):
        silence_row = _LAST_STAYS_SILENT if backwards else _NEXT_WAS_SILENT
        run_row = _NEXT_SPEAKS_ON if backwards else _LAST_HAD_SPOKEN
        direction = -1 if backwards else 1
        for speaker in range(n_speakers + 1):
            heard_at[speaker] = -np.inf
        run = 0.0
        for step in range(n_utterances - 1):
            utterance = n_utterances - 1 - step if backwards else step
            column = utterance - backwards
            speaker = speakers[utterance]
            across_the_gap = speakers[utterance + direction]
            here = position[column + 1]
            run += position[utterance + 1] - position[utterance]
            heard_at[speaker] = here
            out[silence_row, column] = min(abs(here - heard_at[across_the_gap]) / topic_words, _MOST_SILENT_TOPICS)
            out[run_row, column] = min(run, _MOST_UNBROKEN_WORDS)
            if across_the_gap != speaker:
                run = 0.0


@kernel
def _fill_who_speaks(speakers: np.ndarray, n_speakers: int, out: np.ndarray) -> None:
    n_utterances = speakers.size
    counts = np.zeros(n_speakers + 1)
    for utterance in range(n_utterances):
        counts[speakers[utterance]] += 1
    squares = 0.0
    for speaker in range(n_speakers + 1):
        squares += counts[speaker] * counts[speaker]
    # The typical count is the mean over utterances of their speaker's count, so rare speakers hardly lower it.
    per_typical_count = n_utterances / squares
    for column in range(n_utterances - 1):
        last_speaker = speakers[column]
        next_speaker = speakers[column + 1]
        out[_CHANGE, column] = last_speaker != next_speaker
        out[_NEXT_SPOKE_FIRST, column] = next_speaker == speakers[0]
        out[_NEXT_UTTERANCES, column] = counts[next_speaker] * per_typical_count
        out[_LAST_UTTERANCES, column] = counts[last_speaker] * per_typical_count


@kernel
def _fill_window_shares(
    speakers: np.ndarray, n_speakers: int, position: np.ndarray, edges: np.ndarray, out: np.ndarray
) -> None:
    """Slide the near windows along the transcript, and then the wide ones, counting each speaker's words in each.

    The dot product and the squared lengths of the two counts are updated as utterances come and go. Whole numbers
    keep them exact.
    """
    for scale in range(2):
        left = np.zeros(n_speakers + 1, np.int64)
        right = np.zeros(n_speakers + 1, np.int64)
        dot = left_squares = right_squares = left_total = right_total = 0
        start = stop = 0
        for column in range(speakers.size - 1):
            # Utterances enter the right window.
            while stop < edges[NEAR_STOP + 2 * scale, column]:
                speaker = speakers[stop]
                words = int(position[stop + 1] - position[stop] + _ROUND_UP)
                dot += words * left[speaker]
                right_squares += words * (2 * right[speaker] + words)
                right[speaker] += words
                right_total += words
                stop += 1

            # The utterance before the gap crosses from the right window to the left.
            last_speaker = speakers[column]
            words = int(position[column + 1] - position[column] + _ROUND_UP)
            right[last_speaker] -= words
            dot += words * (right[last_speaker] - left[last_speaker])
            right_squares -= words * (2 * right[last_speaker] + words)
            left_squares += words * (2 * left[last_speaker] + words)
            left[last_speaker] += words
            left_total += words
            right_total -= words

            # Utterances leave the left window.
            while start < edges[NEAR_START + 2 * scale, column]:
                speaker = speakers[start]
                words = int(position[start + 1] - position[start] + _ROUND_UP)
                left[speaker] -= words
                dot -= words * right[speaker]
                left_squares -= words * (2 * left[speaker] + words)
                left_total -= words
                start += 1

            next_speaker = speakers[column + 1]
            per_left = np.float32(1) / np.float32(left_total)
            per_right = np.float32(1) / np.float32(right_total)
            cosine = np.float32(dot) / np.sqrt(np.float32(left_squares) * np.float32(right_squares))
            gain = np.float32(right[next_speaker]) * per_right - np.float32(left[next_speaker]) * per_left
            loss = np.float32(left[last_speaker]) * per_left - np.float32(right[last_speaker]) * per_right
            out[_COSINE + _ROWS_A_WINDOW * scale, column] = cosine
            out[_NEXT_GAINS + _ROWS_A_WINDOW * scale, column] = gain
            out[_LAST_LOSES + _ROWS_A_WINDOW * scale, column] = loss
