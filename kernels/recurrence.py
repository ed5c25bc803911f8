"""What the recurrence of terms says about each gap of one transcript.

A "token" is one occurrence of a term, and distances are counted in tokens. `previous` gives each token the place of
the last occurrence of its term, or -1. Indexes are made unsigned to spare Numba its check for negative ones.
"""

import math

import numpy as np

from fastseg.kernels.decorator import kernel

# A term's weight is the square of its rarity, scaled so that it can be a whole number.
_MOST_RARITY = 3.5
_WEIGHT_SCALE = 16

# The narrowest windows hold an eighth of a topic, and each scale is twice as wide as the one before.
_N_SCALES = 4
_NARROWEST_IN_TOPIC = 8
_ROWS_A_SCALE = 4
N_COHESION_ROWS = _N_SCALES * _ROWS_A_SCALE
(
    _COSINE,  # between the weighted counts of terms in the windows on the two sides of the gap
    _AGAINST_MEAN,  # as a multiple of its mean within a topic's length
    _HIGHER_BEFORE,  # how much higher it is half a window earlier, as the same multiple
    _HIGHER_AFTER,
) = range(_ROWS_A_SCALE)
_ADDED_TO_MEAN = np.float32(0.01)

# "Next" is the utterance after the gap. Each odd row mirrors the one above it for the utterance before the gap.
N_TURNOVER_ROWS = 12
(
    _NEXT_TERMS,  # how many it has
    _LAST_TERMS,
    _NEXT_LAST_SAID,  # how far before the gap the nearest of them occurred
    _LAST_NEXT_SAID,
    _NEXT_SAID_LATELY,  # the sum of their weights, each divided by that distance
    _LAST_SAID_SOON,
    _NEXT_NEW,  # the share of them that have not occurred for a topic's length
    _LAST_FINAL,
    _NEXT_START_RUN,  # the weight of those that are new and soon come again
    _LAST_END_RUN,
    _RUNS_START,  # the same weight over the next eighth of a topic, less that over the last eighth
    _RUNS_END,
) = range(N_TURNOVER_ROWS)
_ADDED_TO_DISTANCE = 4


@kernel
def term_weights(terms: np.ndarray, previous: np.ndarray, n_terms: int, stretch: int) -> np.ndarray:
    """For each token, a whole number that is high where few stretches of `stretch` tokens hold its term."""
    stretches_with = np.zeros(n_terms, np.int32)
    for first in range(0, terms.size, stretch):
        for token in range(first, min(first + stretch, terms.size)):
            is_first_in_stretch = previous[np.uint64(token)] < first
            stretches_with[np.uint32(terms[np.uint64(token)])] += is_first_in_stretch

    n_stretches = (terms.size + stretch - 1) // stretch
    weight_of_count = np.empty(n_stretches + 1, np.int32)
    for count in range(1, n_stretches + 1):
        rarity = min(math.log((n_stretches + 1) / count), _MOST_RARITY)
        weight_of_count[count] = int(rarity * rarity * _WEIGHT_SCALE) + 1

    weights = np.empty(terms.size, np.int32)
    for token in range(terms.size):
        weights[token] = weight_of_count[np.uint32(stretches_with[np.uint32(terms[token])])]
    return weights


@kernel
def window_cohesion(
    terms: np.ndarray, weights: np.ndarray, offsets: np.ndarray, n_terms: int, topic_terms: float, out: np.ndarray
) -> None:
    """Fill the rows on how alike the terms on the two sides of each gap are, at each scale."""
    n_tokens = terms.size
    mean_reach = int(topic_terms) + 1
    sums = np.zeros(n_tokens + 2)
    for scale in range(_N_SCALES):
        width = min(int(topic_terms * (1 << scale) / _NARROWEST_IN_TOPIC) + 2, n_tokens)
        cosines = _sliding_cosines(terms, weights, n_terms, width)
        total = 0.0
        for place in range(n_tokens + 1):
            total += cosines[place]
            sums[place + 1] = total

        first_row = _ROWS_A_SCALE * scale
        for gap in range(offsets.size - 2):
            place = offsets[gap + 1]
            low = np.uint64(max(place - mean_reach, 0))
            high = np.uint64(min(place + mean_reach, n_tokens) + 1)
            mean = np.float32(sums[high] - sums[low]) / np.float32(high - low) + _ADDED_TO_MEAN
            here = cosines[np.uint64(place)]
            before = cosines[np.uint64(max(place - width // 2, 0))]
            after = cosines[np.uint64(min(place + width // 2, n_tokens))]
            out[first_row + _COSINE, gap] = here
            out[first_row + _AGAINST_MEAN, gap] = here / mean
            out[first_row + _HIGHER_BEFORE, gap] = (before - here) / mean
            out[first_row + _HIGHER_AFTER, gap] = (after - here) / mean


@kernel
def _sliding_cosines(terms: np.ndarray, weights: np.ndarray, n_terms: int, width: int) -> np.ndarray:
    """At each place between tokens, the weighted cosine of the `width` tokens before it and the `width` after it."""
    n_tokens = terms.size
    left_counts = np.zeros(n_terms, np.int32)
    right_counts = np.zeros(n_terms, np.int32)
    dots = np.empty(n_tokens + 1, np.float32)
    lefts = np.empty(n_tokens + 1, np.float32)
    rights = np.empty(n_tokens + 1, np.float32)
    dots[0] = lefts[0] = rights[0] = 0
    dot = left_squares = right_squares = 0
    for place in range(-width, n_tokens):
        # A token enters the right window.
        if place + width < n_tokens:
            token = np.uint64(place + width)
            term = np.uint32(terms[token])
            weight = weights[token]
            dot += weight * left_counts[term]
            right_squares += weight * (2 * right_counts[term] + 1)
            right_counts[term] += 1
        if place < 0:
            continue

        # A token crosses from the right window to the left.
        token = np.uint64(place)
        term = np.uint32(terms[token])
        weight = weights[token]
        others_left = left_counts[term]
        others_right = right_counts[term] - 1
        dot += weight * (others_right - others_left)
        right_squares -= weight * (2 * others_right + 1)
        left_squares += weight * (2 * others_left + 1)
        left_counts[term] = others_left + 1
        right_counts[term] = others_right

        # A token leaves the left window.
        if place >= width:
            token = np.uint64(place - width)
            term = np.uint32(terms[token])
            weight = weights[token]
            left_counts[term] -= 1
            dot -= weight * right_counts[term]
            left_squares -= weight * (2 * left_counts[term] + 1)

        dots[np.uint64(place + 1)] = dot
        lefts[np.uint64(place + 1)] = left_squares
        rights[np.uint64(place + 1)] = right_squares

    # In a loop of their own, the square roots are taken several at a time.
    cosines = np.empty(n_tokens + 1, np.float32)
    for place in range(n_tokens + 1):
        cosines[place] = dots[place] / np.sqrt(lefts[place] * rights[place] + np.float32(1))
    return cosines


@kernel
def term_turnover(
    previous: np.ndarray, weights: np.ndarray, offsets: np.ndarray, topic_terms: float, out: np.ndarray
) -> None:
    """Fill the rows on which terms come into use after each gap, and which fall out of use before it."""
    n_tokens = previous.size
    n_utterances = offsets.size - 1
    # A whole topic, a half and an eighth, each with a few tokens more for the sake of very short topics.
    far = int(topic_terms) + 4
    soon = int(topic_terms / 2) + 4
    near = int(topic_terms / 8) + 2
    out_of_sight = 2 * far
    never = 4 * far + n_tokens

    # Item `t + 1` is the place of the next occurrence of token `t`'s term, or 0. Item 0 takes the writes for -1.
    following = np.zeros(n_tokens + 1, np.int32)
    for place in range(n_tokens):
        following[np.uint32(previous[place] + 1)] = place

    # The running sums of the weights of the tokens that start a run of their term, and of those that end one.
    started = np.zeros(n_tokens + 1, np.int64)
    ended = np.zeros(n_tokens + 1, np.int64)
    for utterance in range(n_utterances):
        start = offsets[utterance]
        stop = offsets[utterance + 1]
        nearest_back = nearest_ahead = out_of_sight
        said_lately = said_soon = np.float32(0)
        n_new = n_final = np.int64(0)
        for place in range(start, stop):
            token = np.uint64(place)
            next_token = np.uint64(place + 1)
            earlier = np.int64(previous[token]) if previous[token] >= 0 else place - never
            later = np.int64(following[next_token]) if following[next_token] > 0 else place + never
            # Distances count from the utterance's edges, and an occurrence inside the utterance is none.
            back = min(start - earlier, out_of_sight) if earlier < start else out_of_sight
            ahead = min(later - stop + 1, out_of_sight) if later >= stop else out_of_sight
            nearest_back = min(nearest_back, back)
            nearest_ahead = min(nearest_ahead, ahead)
            # Multiplying by a truth value avoids a branch that the processor would often mispredict.
            said_lately += np.float32(weights[token] * (back < out_of_sight)) / np.float32(back + _ADDED_TO_DISTANCE)
            said_soon += np.float32(weights[token] * (ahead < out_of_sight)) / np.float32(ahead + _ADDED_TO_DISTANCE)
            is_new = place - earlier > far
            is_final = later - place > far
            n_new += is_new
            n_final += is_final
            started[next_token] = started[token] + weights[token] * (is_new & (later - place <= soon))
            ended[next_token] = ended[token] + weights[token] * (is_final & (place - earlier <= soon))
        if utterance > 0:
            gap_before = utterance - 1
            out[_NEXT_TERMS, gap_before] = stop - start
            out[_NEXT_LAST_SAID, gap_before] = nearest_back / far
            out[_NEXT_SAID_LATELY, gap_before] = said_lately
            out[_NEXT_NEW, gap_before] = n_new / (stop - start + 1)
            out[_NEXT_START_RUN, gap_before] = started[stop] - started[start]
        if utterance < n_utterances - 1:
            gap_after = utterance
            out[_LAST_TERMS, gap_after] = stop - start
            out[_LAST_NEXT_SAID, gap_after] = nearest_ahead / far
            out[_LAST_SAID_SOON, gap_after] = said_soon
            out[_LAST_FINAL, gap_after] = n_final / (stop - start + 1)
            out[_LAST_END_RUN, gap_after] = ended[stop] - ended[start]

    for gap in range(n_utterances - 1):
        place = offsets[gap + 1]
        low = np.uint64(max(place - near, 0))
        here = np.uint64(place)
        high = np.uint64(min(place + near, n_tokens))
        out[_RUNS_START, gap] = ((started[high] - started[here]) - (started[here] - started[low])) / near
        out[_RUNS_END, gap] = ((ended[here] - ended[low]) - (ended[high] - ended[here])) / near
