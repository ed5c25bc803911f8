"""What whole turns say about each gap: who asks, and who answers at length. `layout.py` explains the columns.

A turn is a run of utterances by one speaker. "This turn" holds the utterance after the gap, and "the reply" is the
turn that follows it.
"""

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.layout import Layout

N_TURN_ROWS = 9
(
    _WORDS_OF_REPLY,
    _WORDS_OF_LAST_TURN,
    _UTTERANCES_SO_FAR,  # in this turn
    _QUESTIONS_TO_COME,  # in this turn
    _REPLIER_WAS_SILENT,  # the topics since the speaker of the reply last spoke
    _LAST_SPEAKERS_WORDS,  # of the speaker before the gap, as a multiple of a typical speaker's
    _SPEAKERS_QUESTIONS,  # of this turn's speaker, as a multiple of what is usual for so many words
    _SPEAKERS_TURNS,  # as a share of the most that anyone takes
    _SPEAKERS_WORDS_A_TURN,  # as a multiple of the transcript's mean
) = range(N_TURN_ROWS)

# These rows are the same throughout a transcript. "Equal speakers" is the number of speakers who would share the
# words as evenly if all spoke the same amount.
N_WHOLE_ROWS = 6
_WORDS_A_TOPIC, _WORDS_AN_UTTERANCE, _WORDS_A_TURN, _EQUAL_SPEAKERS, _QUESTIONS_A_WORD, _WORDS_IN_ALL = range(
    N_WHOLE_ROWS
)
# People make fewer chapters an hour in a longer meeting. Too few transcripts are longer than this to learn from.
MOST_WORDS_IN_ALL = 20_000.0

# The rows of the tally, which has a column for each speaker.
_N_TALLIES = 4
_WORDS, _QUESTIONS, _TURNS, _HEARD_AT = range(_N_TALLIES)

_MOST_TURN_WORDS = 400.0
_MOST_MEAN_TURN_WORDS = 1000.0
_MOST_UTTERANCES = 8
_MOST_QUESTIONS = 3.0
_MOST_SILENT_TOPICS = 3.0
# The words to a question stop at 100, which means that none is in sight.
_FARTHEST_QUESTION = 99.0
# A question mark lies at the very end of its utterance, and must count in spite of rounding.
_ROUNDING = 0.01


@kernel
def _asks(words_to_question: float, utterance_words: float) -> bool:
    """Whether the next question lies within the utterance after a gap."""
    return words_to_question < min(utterance_words + _ROUNDING, _FARTHEST_QUESTION)


@kernel
def turn_evidence(layout: Layout, to_question: np.ndarray, whole: np.ndarray, out: np.ndarray) -> None:
    """Fill the rows on turns in `out`, and those on the whole transcript in `whole`.

    `to_question` has the words from each gap to the next question. Where a transcript is one turn, `out` is left alone.
    """
    speakers = layout.speakers
    position = layout.position
    tally = np.zeros((_N_TALLIES, layout.most_speakers + 1))
    for transcript in range(layout.topic_words.size):
        first = layout.first_columns[transcript]
        end = layout.first_columns[transcript + 1] - 1
        topic_words = layout.topic_words[transcript]
        all_words = position[end]

        # Count each speaker's words, questions and turns. `squares` sums the square of each speaker's words.
        n_turns = n_questions = squares = most_turns = 0.0
        for column in range(first, end):
            speaker = speakers[column]
            words = position[column + 1] - position[column]
            is_question = column > first and _asks(to_question[column - 1], words)
            opens_turn = column == first or speaker != speakers[column - 1]
            squares += words * (2 * tally[_WORDS, speaker] + words)
            tally[_WORDS, speaker] += words
            tally[_QUESTIONS, speaker] += is_question
            tally[_TURNS, speaker] += opens_turn
            n_turns += opens_turn
            n_questions += is_question
            most_turns = max(most_turns, tally[_TURNS, speaker])

        for column in range(first, end - 1):
            whole[_WORDS_A_TOPIC, column] = topic_words
            whole[_WORDS_AN_UTTERANCE, column] = all_words / (end - first)
            whole[_WORDS_A_TURN, column] = min(all_words / n_turns, _MOST_MEAN_TURN_WORDS)
            whole[_EQUAL_SPEAKERS, column] = all_words * all_words / squares
            whole[_QUESTIONS_A_WORD, column] = n_questions / all_words
            whole[_WORDS_IN_ALL, column] = min(all_words, MOST_WORDS_IN_ALL)

        # Go through the turns. This one runs from `start` to `stop`.
        start = stop = first
        while n_turns > 1 and stop < end:
            last_start = start
            start = stop
            speaker = speakers[start]
            while stop < end and speakers[stop] == speaker:
                stop += 1
            replier = speakers[stop] if stop < end else speaker
            reply_stop = stop
            while reply_stop < end and speakers[reply_stop] == replier:
                reply_stop += 1

            words = tally[_WORDS, speaker]
            turns = tally[_TURNS, speaker]
            usual_questions = words * n_questions / all_words
            heard_at = tally[_HEARD_AT, replier]
            questions_to_come = 0.0
            # The gaps before this turn's utterances, from the last to the first.
            for column in range(stop - 2, max(start - 1, first) - 1, -1):
                here = position[column + 1]
                questions_to_come += _asks(to_question[column], position[column + 2] - here)
                silent_topics = (here - heard_at) / topic_words if heard_at else _MOST_SILENT_TOPICS
                out[_WORDS_OF_REPLY, column] = min(position[reply_stop] - position[stop], _MOST_TURN_WORDS)
                out[_WORDS_OF_LAST_TURN, column] = min(position[start] - position[last_start], _MOST_TURN_WORDS)
                out[_UTTERANCES_SO_FAR, column] = min(column + 1 - start, _MOST_UTTERANCES)
                out[_QUESTIONS_TO_COME, column] = min(questions_to_come, _MOST_QUESTIONS)
                out[_REPLIER_WAS_SILENT, column] = min(silent_topics, _MOST_SILENT_TOPICS)
                out[_LAST_SPEAKERS_WORDS, column] = tally[_WORDS, speakers[column]] * all_words / squares
                out[_SPEAKERS_QUESTIONS, column] = (tally[_QUESTIONS, speaker] + 1) / (usual_questions + 1)
                out[_SPEAKERS_TURNS, column] = turns / most_turns
                out[_SPEAKERS_WORDS_A_TURN, column] = words * n_turns / (turns * all_words)
            tally[_HEARD_AT, speaker] = position[stop]

        # Clear the tally for the next transcript.
        for column in range(first, end):
            for row in range(_N_TALLIES):
                tally[row, speakers[column]] = 0
