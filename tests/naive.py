"""A slow twin of every kernel, written straight from its definition.

Nothing here imports fastseg, so that a bug cannot sit on both sides.
"""

import collections
import functools
import itertools
import math
import re
import statistics
from collections import Counter, defaultdict
from itertools import accumulate, combinations, combinations_with_replacement, groupby, pairwise

import numpy as np
from scipy.spatial.distance import jensenshannon

# kernels/scan.py

# A text is written as the kinds of its characters, in which a pattern finds the words. The letters stand for: letter,
# digit, katakana, ideograph, unspaced, hiragana, mark, apostrophe, silent, space and end.
KINDS = "LDKIUHMA_SE"
# "," and "." stand for themselves, since they may join digits.
_WORD = re.compile(
    r"""
    (
        (?=[LD]) (?: D_*[.,](?=D) | [LD_] | A(?=L) )+  # 1,200.50 or don't
      | K+                                             # a run of katakana
      | [HM.]                                          # one hiragana or mark
      | (?<!I) I (?!I) | (?<!U) U (?!U)                # a lone ideograph or unspaced letter
    )
    | (?= (II|UU) )                                    # a pair, which leaves its second half for the next pair
    """,
    re.VERBOSE,
)


def _fnv(text):
    key = 0xCBF29CE484222325
    for letter in text:
        key = (key ^ ord(letter)) * 0x100000001B3 % 2**64
    return key


def _kind_and_folded(character, table):
    """An entry of `table` is `kind << 24 | folded code point`."""
    code = ord(character)
    if code >= len(table):
        is_rare_ideograph = 0x20000 <= code < 0x40000
        return ("I" if is_rare_ideograph else "S"), character
    kind_number, folded_code = divmod(int(table[code]), 1 << 24)
    kind = KINDS[kind_number]
    folded = chr(folded_code)
    if (kind, folded) in (("S", ","), ("M", ".")):
        return folded, folded
    return kind, folded


def scan_words(texts, table):
    """Each utterance's words, as (spelling, kind, key)."""

    def words(text):
        characters = [_kind_and_folded(character, table) for character in text]
        for match in _WORD.finditer("".join(kind for kind, _ in characters)):
            start, stop = match.span(match.lastindex)
            word = "".join(folded for kind, folded in characters[start:stop] if kind not in "_,")
            first_kind, _ = characters[start]
            yield word, KINDS.index(first_kind.replace(".", "M")), _fnv(word)

    return [list(words(text)) for text in texts]


def select_terms(utterances, term_of_word):
    """Each utterance's terms, and its number of words. Stop words and punctuation have negative terms."""
    punctuation = -2
    terms = []
    n_words = []
    for words in utterances:
        row = [term_of_word[word] for word in words]
        terms.append([term for term in row if term >= 0])
        n_words.append(len(row) - row.count(punctuation))
    return terms, n_words


# kernels/chains.py


def _cosine(left, right):
    lengths = np.linalg.norm(left) * np.linalg.norm(right)
    return np.dot(left, right) / lengths if lengths else 0.0


def _windows(n, window):
    """For each gap, the utterances in the window on its left and in that on its right."""
    return [(range(max(gap - window, 0), gap), range(gap, min(gap + window, n))) for gap in range(1, n)]


def build_chains(utterances, hiatus):
    """Each chain as (term, first, last, score), in order of first occurrence."""
    tokens = [(term, place) for place, terms in enumerate(utterances) for term in terms]
    chains = []
    for term in {term for term, _ in tokens}:
        places = [place for other, place in tokens if other == term]
        breaks = [at for at in range(1, len(places)) if places[at] - places[at - 1] > hiatus]
        for run in np.split(places, breaks):
            span = run[-1] - run[0] + 1
            if span > 1:
                chains.append((term, run[0], run[-1], len(run) * math.log(len(utterances) / span)))
    return sorted(chains, key=lambda chain: tokens.index(chain[:2]))


def chain_cosine(chains, n, window):
    def vector(places):
        return [score if any(first <= place <= last for place in places) else 0 for _, first, last, score in chains]

    return [_cosine(vector(left), vector(right)) for left, right in _windows(n, window)]


# kernels/windows.py


def term_cosine(utterances, n_terms, window):
    def vector(places):
        return [sum(utterances[place].count(term) for place in places) for term in range(n_terms)]

    return [_cosine(vector(left), vector(right)) for left, right in _windows(len(utterances), window)]


# kernels/depth.py


def adjacent_depth(cohesion):
    return [
        (cohesion[gap - 1] + cohesion[gap + 1] - 2 * value) / 2 if 0 < gap < len(cohesion) - 1 else 0
        for gap, value in enumerate(cohesion)
    ]


def moving_average(values, width):
    return [
        statistics.mean(value for other, value in enumerate(values) if -width < 2 * (other - index) <= width)
        for index in range(len(values))
    ]


def _peak(path):
    """The height reached by walking along the path until it first falls."""
    return _peak(path[1:]) if len(path) > 1 and path[1] >= path[0] else path[0]


def peak_depth(cohesion):
    depth = [0] * len(cohesion)
    for value, level in groupby(range(len(cohesion)), cohesion.__getitem__):
        gaps = list(level)
        first = gaps[0]
        last = gaps[-1]
        is_inside = first > 0 and last < len(cohesion) - 1
        if is_inside and cohesion[first - 1] > value < cohesion[last + 1]:
            depth[(first + last) // 2] = (_peak(cohesion[first::-1]) + _peak(cohesion[last:]) - 2 * value) / 2
    return depth


def depth_bar(depth, banned, p_limit, alpha):
    allowed = [value for value, is_banned in zip(depth, banned, strict=True) if not is_banned]
    candidates = [value for value in allowed if value >= p_limit and value > 0]
    if not candidates:
        return p_limit
    return max(p_limit, statistics.mean(candidates) - alpha * statistics.pstdev(candidates))


# kernels/pick.py


def all_paths(n):
    """Every way to cut `n` units, as edges with both ends."""
    paths = []
    for n_cuts in range(n):
        for cuts in combinations(range(1, n), n_cuts):
            paths.append((0, *cuts, n))
    return paths


def earliest_starts(starts, stops, size):
    earliest = []
    for stop in range(len(starts) + 1):
        fitting = [start for start in range(stop) if stops[stop - 1] - starts[start] <= size]
        earliest.append(min(fitting, default=stop))
    return earliest


def best_links(gains, edge_penalties, earliest, latest, tier_penalties):
    """For each edge, try every start that each tier allows."""
    path_penalties = [0]
    path_gains = [0.0]
    links = [0]
    for stop in range(1, len(gains)):
        options = []
        for tier_latest, tier_penalty in zip(latest, tier_penalties, strict=True):
            for start in range(earliest[stop], tier_latest[stop] + 1):
                options.append((path_penalties[start] + tier_penalty, start))
        least_penalty = min(penalty for penalty, _ in options)
        least_penalised = [start for penalty, start in options if penalty == least_penalty]
        link = max(least_penalised, key=lambda start: (path_gains[start], start))
        path_penalties.append(least_penalty + edge_penalties[stop])
        path_gains.append(path_gains[link] + gains[stop])
        links.append(link)
    return links


def follow_links(links):
    edges = [len(links) - 1]
    while edges[0]:
        edges.insert(0, links[edges[0]])
    return edges


# kernels/partition.py


def fit(vectors, squares, weights):
    """The fit of one segment."""
    summed = np.sum(vectors, axis=0, dtype=float)
    pairs = np.sum(summed**2) - sum(squares)
    weight = sum(weights)
    return pairs / (weight + 1) - 0.5 / weight


def segment_fits(products, squares, weights):
    fits = np.zeros(products.shape)
    for last, back in np.ndindex(products.shape):
        if back <= last:
            blocks = range(last - back, last + 1)
            pairs = sum(float(products[max(a, b), abs(a - b)]) for a in blocks for b in blocks) - sum(squares[blocks])
            fits[last, back] = pairs / (sum(weights[blocks]) + 1) - 0.5 / sum(weights[blocks])
    return fits


def fittest_links(fits, price, reach):
    """Of equally good starts, the earliest wins."""
    longest = min(reach, fits.shape[1])
    totals = [0.0]
    links = [0]
    for last in range(len(fits)):
        starts = range(max(last + 1 - longest, 0), last + 1)
        total_from = {start: totals[start] + float(fits[last, last - start]) for start in starts}
        best = max(total_from, key=total_from.get)
        totals.append(total_from[best] - price)
        links.append(best)
    return links


def split_gains(vectors, squares, weights, starts, stops):
    def fit_of(start, stop):
        return fit(vectors[start:stop], squares[start:stop], weights[start:stop])

    spans = enumerate(zip(starts, stops, strict=True), 1)
    return [fit_of(start, gap) + fit_of(gap, stop) - fit_of(start, stop) for gap, (start, stop) in spans]


# kernels/metrics.py


def pair_errors(reference, hypothesis, k):
    pairs = combinations(range(len(reference) + 1), 2)
    return sum(any(reference[i:j]) != any(hypothesis[i:j]) for i, j in pairs if j - i < k)


def window_errors(reference, hypothesis, k):
    counts = [(sum(reference[i : i + k]), sum(hypothesis[i : i + k])) for i in range(len(reference) - k + 1)]
    return (
        sum((a > 0) != (b > 0) for a, b in counts),
        sum(a != b for a, b in counts),
        sum(abs(a - b) for a, b in counts),
    )


# kernels/edits.py


def edit_cost(reference, hypothesis, insert, delete, shift):
    @functools.cache
    def cost(i, j):
        if not i or not j:
            return i * insert + j * delete
        shifted = cost(i - 1, j - 1) + shift * abs(reference[i - 1] - hypothesis[j - 1])
        return min(cost(i - 1, j) + insert, cost(i, j - 1) + delete, shifted)

    return cost(len(reference), len(hypothesis))


def pair_near_misses(sides, misses, farthest):
    opposite = [(i, j) for i, j in combinations(misses, 2) if sides[i] != sides[j]]
    pairs = []
    used = set()
    for distance, i, j in sorted((j - i, i, j) for i, j in opposite):
        if distance <= farthest and not used & {i, j}:
            pairs.append([i, j])
            used |= {i, j}
    return pairs


# kernels/tiling.py


def paragraph_breaks(codes, shortest):
    blanks = r"[^\S\n]*"
    text = "".join(map(chr, codes))
    breaks = [0]
    for match in re.finditer(rf"{blanks}\n{blanks}\n{blanks}", text, re.ASCII):
        if match.start() - breaks[-1] >= shortest:
            breaks.append(match.start())
    return breaks


def climb_depth(scores, margin):
    return [
        _peak(scores[gap::-1]) + _peak(scores[gap:]) - 2 * score if margin <= gap < len(scores) - margin else 0
        for gap, score in enumerate(scores)
    ]


def spaced_marks(candidates, n_gaps, spacing):
    marked = []
    for gap in candidates:
        if all(abs(gap - other) >= spacing for other in marked):
            marked.append(gap)
    return [int(gap in marked) for gap in range(n_gaps)]


# kernels/vectors.py


def vector_cosine(vectors, window):
    def summed(places):
        return vectors[places].sum(axis=0, dtype=float)

    return np.array([_cosine(summed(left), summed(right)) for left, right in _windows(len(vectors), window)])


# kernels/topics.py


def sum_topics(utterances, shares):
    vectors = [shares[[row for row in rows if row >= 0]].sum(axis=0) for rows in utterances]
    return np.reshape(vectors, (len(utterances), shares.shape[1]))


def assign_topics(utterances, shares, prior, rounds):
    vectors = np.zeros((len(utterances), len(prior)))
    for vector, rows in zip(vectors, utterances, strict=True):
        tokens = shares[[row for row in rows if row >= 0]].astype(float)
        mixture = np.ones(len(prior))
        for _ in range(rounds):
            joint = tokens * mixture
            mixture = prior + (joint / joint.sum(axis=1, keepdims=True)).sum(axis=0)
        for token in tokens:
            vector[np.argmax(token * mixture)] += 1
    return vectors


# kernels/speakers.py


def speaker_occurrences(speakers, length, max_skip):
    """For each pattern, the earliest end of its occurrence from each start."""
    found = defaultdict(dict)
    for start in range(len(speakers)):
        for rest in combinations(range(start + 1, min(start + length + max_skip, len(speakers))), length - 1):
            pattern = tuple(speakers[place] for place in (start, *rest))
            if min(pattern) >= 0:
                found[pattern].setdefault(start, rest[-1])
    return found


def frequent_run_gaps(speakers, length, min_count, max_skip=0):
    spans = []
    for end_of_start in speaker_occurrences(speakers, length, max_skip).values():
        if len(end_of_start) >= min_count:
            spans += end_of_start.items()
    return [any(start < gap <= end for start, end in spans) for gap in range(1, len(speakers))]


def speaker_similarity(speakers, words, n_speakers, window):
    def spoken(start, stop):
        places = range(max(start, 0), min(stop, len(speakers)))
        return [sum(words[place] for place in places if speakers[place] == speaker) for speaker in range(n_speakers)]

    sides = [(spoken(gap - window, gap), spoken(gap, gap + window)) for gap in range(1, len(speakers))]
    return [1 - jensenshannon(left, right, base=2) ** 2 if any(left) and any(right) else 1.0 for left, right in sides]


# kernels/speech.py

_STEM = re.compile(r"(?<=...)ing$|(?<=...)(ed|ie)$|(?<=...)[ey]$")


def describe_words(words, kinds, entries):
    """Each word's entry, tenths of speech and term. Bit 8 of an entry marks a stop word."""

    def stem(word, kind, entry):
        if entry & 256 or len(word) < (3, 3, 2, 1, 2, 9, 9)[kind]:
            return None
        singular = re.sub(r"'?(?<!s)s$", "", word) if len(word) > 3 else word
        return _STEM.sub("", singular)[:6]

    stems = list(map(stem, words, kinds, entries))
    return [
        [entry, (10, 10, 10, 6, 3, 4, 0)[kind], -1 if stem is None else stems.index(stem)]
        for kind, entry, stem in zip(kinds, entries, stems, strict=True)
    ]


def link_terms(terms):
    return [max((at for at in range(token) if terms[at] == term), default=-1) for token, term in enumerate(terms)]


def cue_distances(utterances, length_of, phrases, n_classes):
    """`phrases` gives a tuple of words its class, from 0, and whether it counts only where a sentence opens."""
    cues, position = [], [0]
    for index, words in enumerate(utterances):
        places = list(accumulate((length_of[word] for word in words), initial=position[-1]))
        start, opening = 0, True
        while start < len(words):
            spans = {stop: phrases.get(tuple(words[start:stop])) for stop in range(start + 1, len(words) + 1)}
            stop = max((stop for stop, cue in spans.items() if cue and (opening or not cue[1])), default=None)
            if stop:
                cues.append((spans[stop][0], index, places[start], places[stop]))
            opening = places[stop or start + 1] == places[start] or bool(stop and spans[stop][1])
            start = stop or start + 1
        position.append(places[-1])

    def distances(gap):
        for wanted in range(n_classes):
            own = [cue[1:] for cue in cues if cue[0] == wanted]
            yield min([100, *(start - position[gap] for index, start, _ in own if index >= gap)])
            yield min([100, *(position[gap] - stop for index, _, stop in own if index < gap)])

    return [list(distances(gap)) for gap in range(1, len(utterances))]


# kernels/bayes.py

_SEGMENTS_PER_STRETCH = 12
_LONGEST_IN_MEANS = 3.5
_MOST_REPEATS = 24
_FULL_UTTERANCE_WORDS = 8


def _log_rising(base, count):
    """The log of (1 + 0 / base) (1 + 1 / base) ..., with `count` factors."""
    return math.lgamma(base + count) - math.lgamma(base) - count * math.log(base)


def cut_probabilities(utterances, position, topic_words, alpha, temper, resolution):
    edges = [0]
    for gap in range(1, len(utterances) + 1):
        if gap == len(utterances) or position[gap] - position[edges[-1]] >= topic_words / resolution:
            edges.append(gap)
    n_blocks = len(edges) - 1

    total_words = position[-1]
    tokens = [term for terms in utterances for term in terms]
    n_stretches = math.ceil(total_words / (_SEGMENTS_PER_STRETCH * topic_words))
    stretches = pairwise(len(tokens) * stretch // n_stretches for stretch in range(n_stretches + 1))
    vocabulary = statistics.mean(len(set(tokens[start:stop])) for start, stop in stretches) + 1
    mean_terms = (len(tokens) + 1) * topic_words / total_words
    block_length = total_words / (n_blocks * topic_words)

    @functools.cache
    def log_weight(start, stop):
        if stop > start + 1 and position[edges[stop]] - position[edges[start]] > _LONGEST_IN_MEANS * topic_words:
            return -math.inf
        counts = Counter(term for terms in utterances[edges[start] : edges[stop]] for term in terms)
        gain = sum(_repeat_gain(count, alpha) for count in counts.values())
        log_likelihood = gain - _log_rising(alpha * vocabulary, counts.total())
        length = (counts.total() + 0.5) / mean_terms
        return _log_gamma_density(length) + math.log(block_length) + temper * log_likelihood

    return _shared_among_gaps(_edge_posteriors(log_weight, n_blocks), edges, position)


def _repeat_gain(count, alpha):
    """What a term gains from `count` occurrences, where only the last few before each one make it likelier."""
    beyond = max(count - _MOST_REPEATS, 0)
    return _log_rising(alpha, count - beyond) + beyond * math.log(1 + _MOST_REPEATS / alpha)


def _log_gamma_density(length, shape=3):
    """Of the gamma distribution with a mean of 1."""
    return shape * math.log(shape) - math.lgamma(shape) + (shape - 1) * math.log(length) - shape * length


def _edge_posteriors(log_weight, last):
    """The forward-backward algorithm: for each inner edge, the share of all partitions' weight that cuts there."""
    forward = {0: 0.0}
    for edge in range(1, last + 1):
        forward[edge] = np.logaddexp.reduce([forward[start] + log_weight(start, edge) for start in range(edge)])
    backward = {last: 0.0}
    for edge in reversed(range(last)):
        backward[edge] = np.logaddexp.reduce([log_weight(edge, stop) + rest for stop, rest in backward.items()])
    return {edge: math.exp(forward[edge] + backward[edge] - forward[last]) for edge in range(1, last)}


def _shared_among_gaps(at_edge, edges, position):
    """Each gap's part of the probability of its nearest edge."""

    def nearest_edge(gap):
        return min(range(len(edges)), key=lambda edge: abs(position[edges[edge]] - position[gap]))

    gaps = range(1, len(position) - 1)
    nearest = {gap: nearest_edge(gap) for gap in gaps}
    claim = {gap: min(position[gap + 1] - position[gap], _FULL_UTTERANCE_WORDS) for gap in gaps}
    claims_on_edge = Counter()
    for gap in gaps:
        claims_on_edge[nearest[gap]] += claim[gap]
    return [at_edge.get(nearest[gap], 0) * claim[gap] / claims_on_edge[nearest[gap]] for gap in gaps]


# kernels/recurrence.py. From here on, a twin gives one list a gap where its kernel fills a column.


def term_weights(terms, stretch):
    stretches = [terms[first : first + stretch] for first in range(0, len(terms), stretch)]
    rarities = [math.log((len(stretches) + 1) / sum(term in some for some in stretches)) for term in terms]
    return [int(16 * min(rarity, 3.5) ** 2) + 1 for rarity in rarities]


def window_cohesion(utterances, weight_of, topic_terms, n_scales):
    terms, around = [term for row in utterances for term in row], int(topic_terms) + 1

    def dot(left, right):
        return sum(weight_of[term] * right.count(term) for term in left)

    def cosine(place, width):
        left, right = terms[max(place - width, 0) : place], terms[place : place + width]
        return dot(left, right) / math.sqrt(dot(left, left) * dot(right, right) + 1)

    widths = [min(int(topic_terms * 2**scale / 8) + 2, len(terms)) for scale in range(n_scales)]
    curves = [[cosine(place, width) for place in range(len(terms) + 1)] for width in widths]

    def measures(place):
        for width, curve in zip(widths, curves, strict=True):
            here, usual = curve[place], statistics.fmean(curve[max(place - around, 0) : place + around + 1]) + 0.01
            before, after = curve[max(place - width // 2, 0)], curve[min(place + width // 2, len(terms))]
            yield from (here, here / usual, (before - here) / usual, (after - here) / usual)

    return [list(measures(place)) for place in accumulate(map(len, utterances[:-1]))]


def term_turnover(utterances, weight_of, topic_terms):
    far, soon, near = int(topic_terms) + 4, int(topic_terms / 2) + 4, int(topic_terms / 8) + 2

    def looking_ahead(utterances):
        terms = [term for row in utterances for term in row]

        def is_new(token):
            return terms[token] not in terms[max(token - far, 0) : token]

        def started(start, stop):
            tokens = filter(is_new, range(max(start, 0), min(stop, len(terms))))
            return sum(weight_of[terms[at]] for at in tokens if terms[at] in terms[at + 1 : at + 1 + soon])

        for start, stop in pairwise(accumulate(map(len, utterances))):
            before = terms[:start][::-1][: 2 * far - 1]
            back = {term: before.index(term) + 1 for term in terms[start:stop] if term in before}
            yield (
                stop - start,
                min(back.values(), default=2 * far) / far,
                sum(weight_of[term] / (distance + 4) for term, distance in back.items()),
                sum(map(is_new, range(start, stop))) / (stop - start + 1),
                started(start, stop),
                (started(start, start + near) - started(start - near, start)) / near,
            )

    mirrored = reversed(list(looking_ahead([row[::-1] for row in utterances[::-1]])))
    return [np.transpose(sides).ravel() for sides in zip(looking_ahead(utterances), mirrored, strict=True)]


# kernels/layout.py, lengths.py, speaker_changes.py, pauses.py and nearby.py

MISSING = -9


def window_edges(position, topic_words):
    n = len(position) - 1

    def edges(gap):
        for width in topic_words / 16, topic_words / 4, topic_words:
            yield min(at for at in range(gap) if position[at] >= position[gap] - width or at == gap - 1)
            yield min(at for at in range(gap + 1, n + 1) if position[at] >= position[gap] + width or at == n)

    return [list(edges(gap)) for gap in range(1, n)]


def length_evidence(position, n_terms, edges, topic_words):
    lengths = [0, *np.diff(position), 0]

    def a_word(counts, start, stop, extra=0):
        return (sum(counts[start:stop]) + extra) / (position[stop] - position[start])

    def measures(gap, low, high, lower, higher, first, last):
        windows, ones = [(low, gap), (gap, high), (lower, gap), (gap, higher)], [1] * len(n_terms)
        yield from (min(words / topic_words, 1.5) for words in (position[gap], position[-1] - position[gap]))
        yield from lengths[gap - 1 : gap + 3]
        yield from (a_word(ones, *window) / a_word(ones, first, last) for window in windows)
        yield from (a_word(n_terms, *window) / a_word(n_terms, first, last, 1) for window in windows[:2])

    return [list(measures(gap, *around)) for gap, around in enumerate(edges, 1)]


def speaker_evidence(speakers, n_speakers, position, edges, topic_words):
    """An unknown speaker, -1, counts as one more."""
    n, lengths = len(speakers), np.diff(position).round(1)

    def until(speaker, places):
        first = next((step for step, at in enumerate(places) if speakers[at] == speaker), None)
        return 3 if first is None else min(lengths[places[:first]].sum() / topic_words, 3)

    def on_end(places):
        return min(sum(lengths[at] for at in next(groupby(places, speakers.__getitem__))[1]), 200)

    def shares(start, stop):
        words = np.zeros(n_speakers + 1)
        np.add.at(words, speakers[start:stop], np.ceil(lengths[start:stop]))
        return words / words.sum()

    def measures(gap, around):
        before, after, back, ahead = speakers[gap - 1], speakers[gap], list(range(gap))[::-1], list(range(gap, n))
        present = 1 / sum((count / n) ** 2 for count in Counter(speakers).values())
        yield from (before != after, after == speakers[0], until(after, back), until(before, ahead))
        yield from (on_end(ahead), on_end(back), *(speakers.count(one) / n * present for one in (after, before)))
        for low, high in around[2:4], around[4:]:
            left, right = shares(low, gap), shares(gap, high)
            yield from (_cosine(left, right), right[after] - left[after], left[before] - right[before])

    return [
        list(measures(gap, around)) if n_speakers > 1 and min(speakers[gap - 1 : gap + 1]) >= 0 else [MISSING] * 14
        for gap, around in enumerate(edges, 1)
    ]


def pause_evidence(starts, ends, kept, edges):
    def pause(index):
        if math.isnan(starts[index] - ends[index - 1]):
            return MISSING
        return np.clip(starts[index] - np.nanmax(ends[max(index - 2, 0) : index]), -3, 30)

    pauses = [pause(index) for index in kept[1:]]
    silence = np.clip([0, *pauses], 0, 10)

    def measures(gap, low, high, _lower, _higher, first, last):
        yield from (pauses[gap - 1], pauses[max(gap - 2, 0)], pauses[min(gap, len(pauses) - 1)])
        near = max(pauses[gap - 1], 0), silence[low:gap].mean(), silence[gap + 1 : high].sum() / (high - gap)
        yield from (MISSING if pauses[gap - 1] == MISSING else x / (silence[first:last].mean() + 0.05) for x in near)

    return [list(measures(gap, *around)) for gap, around in enumerate(edges, 1)]


def window_sums(values, edges):
    values = [0, *values]

    def measures(gap, low, high, lower, higher, first, last):
        sides = values[low:gap], values[gap + 1 : high + 1], values[lower:gap], values[gap + 1 : higher + 1]
        multiple = values[gap] * (last - first) / (sum(values[first:last]) + 0.05)
        return [multiple, values[gap] / (sum(values[lower : higher + 1]) + 0.01), *map(sum, sides)]

    return [measures(gap, *around) for gap, around in enumerate(edges, 1)]


# kernels/version_1.py


def edge_phrase_hashes(utterances):
    """From each utterance's keys, its hashes. The keys 2 and 3 stand for its start and its end."""

    def mixed(*keys, start=0):
        return functools.reduce(lambda state, key: (state + key) * 0x9E3779B97F4A7C15 % 2**64, keys, start)

    def hashes(keys):
        new = [True, *(key not in keys[:step] for step, key in enumerate(keys))]
        for step, pair in enumerate(pairwise([2, *keys[:10]])):
            yield from [mixed(pair[1])] * new[step + 1]
            yield from [mixed(*pair)] * (new[step] or new[step + 1])
            yield from [mixed(*keys[: step + 1], start=1)] * (step in (1, 2))
        pairs = list(pairwise([3, *keys[::-1][:4]]))
        for step, (later, key) in enumerate(pairs):
            yield from [mixed((mixed(later) ^ key) + 4)] * (step < 2 or pairs[step - 2] != pairs[step])

    return [[value >> 32 for value in hashes(keys)] for keys in utterances]


def edge_phrase_evidence(utterances, weights_of, speakers):
    """The measures and the odds, where `weights_of` gives some hashes their four weights."""

    def part(index, role):
        hashes = utterances[index] if 0 <= index < len(utterances) else ()
        return sum(weights_of[value][role] for value in hashes if value in weights_of) / 64

    parts = np.array([[part(gap + 1 - role, role) for role in range(4)] for gap in range(1, len(utterances))])
    parts -= parts.mean(axis=0)
    scores = parts.sum(axis=1)
    padded, odds = np.pad(scores, 1, "edge"), np.exp(scores.clip(-20, 20))
    own = [scores[np.equal(speakers[1:], speaker)] for speaker in speakers[1:]]
    by_speaker = [some.sum() / (some.size + 5) for some in own]
    return np.column_stack([scores, parts[:, 1:3], padded[:-2], padded[2:], by_speaker]), odds / odds.mean()


# kernels/context.py


def context_evidence(odds, prior, speakers):
    """The measures and the probabilities. Beyond the ends, the log-odds are 5 below the prior."""
    lifted, probabilities = odds - prior, 1 / (1 + np.exp(-np.maximum(odds, -30)))
    padded = np.pad(lifted, 2, constant_values=-5)
    around = padded[1:-3], padded[3:-1], np.maximum(padded[:-4], padded[4:])
    own = [probabilities[np.equal(speakers[1:], speaker)] for speaker in speakers[1:]]
    by_speaker = [(some.sum() + 0.3) / (some.size * probabilities.mean() + 0.3) for some in own]
    return np.column_stack([lifted, lifted - lifted.mean(), *(around - lifted), by_speaker]), probabilities


# kernels/forest.py


def add_trees(evidence, rows, thresholds, values):
    def leaf(column, tree, node=0):
        if node >= len(rows[tree]):
            return values[tree][node]
        return leaf(column, tree, 2 * node + (1 if column[rows[tree][node]] <= thresholds[tree][node] else 2))

    return [sum(leaf(column, tree) for tree in range(len(rows))) for column in evidence.T]


# kernels/peaks.py


def peak_merits(probabilities, position, banned, n_cuts, reach, sharpness, margin):
    """Of two gaps that are equally high, the earlier counts as the higher."""
    n, total = len(probabilities), position[-1]
    radius = reach * (n + 1) / (n_cuts + 1)
    width, zone = min(max(int(radius + 0.5), 1), n), max(2 * radius, 1)

    def height(gap):
        near = sum(value * max(1 - abs(other - gap) / width, 0) for other, value in enumerate(probabilities))
        inside = min(position[gap + 1], total - position[gap + 1])
        return (near + sharpness * probabilities[gap]) * (min(inside / min(margin, total / 8), 1) if margin else 1)

    heights = [height(gap) for gap in range(n)]

    def distance(gap):
        higher = (other for other in range(n) if (heights[other], -other) > (heights[gap], -gap))
        return min([zone, *(abs(other - gap) for other in higher if not banned[other] and not banned[gap])])

    return [heights[gap] * math.sqrt(distance(gap) / zone) for gap in range(n)]


def recall_words(keys, table, new_numbers):
    """`table` is a dict, which gains the keys that are entered."""
    waiting = list(new_numbers)
    for key in keys:
        if key not in table and waiting:
            table[key] = waiting.pop(0)
    return [table.get(key, 0) for key in keys]


def renumber(numbers):
    old = list(dict.fromkeys(number for number in numbers if number > 0))
    return [old.index(number) if number > 0 else number for number in numbers], old


def nearby_probability(values, kept):
    gaps, nearby = [utterance - 1 for utterance in kept[1:]], [0] * len(values)
    reach = int(0.1 * len(kept) / (sum(values[gap] for gap in gaps) + 1))
    for index, gap in enumerate(gaps):
        near = [values[other] for other in gaps[max(index - reach, 0) : index + reach + 1]]
        nearby[gap] = sum(near) / len(near) * (2 * reach + 1)
    return nearby


# The learned method's kernels


def even_links(places, gains):
    """The worth of the best path from the first place to the last, and that path, by trying every one."""
    longest_step = 3

    def worth(path):
        total = 0.0
        for start, stop in itertools.pairwise(path):
            step = places[stop] - places[start]
            skips_a_place = stop - start > 1
            if step > longest_step and skips_a_place:
                return float("-inf")
            total += gains[stop] - (step - 1) ** 2 * (1 + 1 / step)
        return total

    best = max(all_paths(len(places) - 1), key=worth)
    return worth(best), list(best)


def keep_utterances(utterances, tenths, term_of_word, keep_repeats=False):
    """The utterances kept, the words before each, their terms, and how often each was repeated."""
    lengths = [sum(tenths[word] for word in words) for words in utterances]
    kept, repeated = [], []
    for index, words in enumerate(utterances):
        same = [other for other in kept[-2 if lengths[index] > 30 else -1 :] if utterances[other] == words]
        if same and not keep_repeats:
            repeated.append(same[-1])
        elif lengths[index]:
            kept.append(index)
    if 1 < len(kept) < 2 * len(set(repeated)):
        return keep_utterances(utterances, tenths, term_of_word, True)
    position = [total / 10 for total in itertools.accumulate((lengths[index] for index in kept), initial=0)]
    terms = [[term_of_word[word] for word in utterances[index] if term_of_word[word] >= 0] for index in kept]
    return kept, position, terms, [repeated.count(index) for index in kept]


def pause_deviations(seconds):
    """The last row of `pause_evidence`, from its first."""
    known = seconds != -9
    levels = np.log(np.maximum(seconds, 0) + 0.3)
    return (
        np.where(known, (levels - levels[known].mean()) / (levels[known].std() + 0.1), -9) if known.any() else seconds
    )


def faded_sums(values, position, reach):
    places = position[1:-1]
    weights = np.exp(-np.abs(np.subtract.outer(places, places)) / reach)
    return np.column_stack([np.tril(weights, -1) @ values, np.triu(weights, 1) @ values, weights @ values])


def nearest_higher(heights):
    n = len(heights)
    return [
        (
            max((other for other in range(gap) if heights[other] >= heights[gap]), default=-1),
            min((other for other in range(gap, n) if heights[other] > heights[gap]), default=n),
        )
        for gap in range(n)
    ]


def logistic(odds):
    return 1 / (1 + np.exp(-np.maximum(odds, -30)))


def opener_means(probabilities, openers):
    """The seventh row of `context_evidence`."""
    others = np.equal.outer(openers, openers) & ~np.eye(len(openers), dtype=bool)
    return (others @ probabilities + 0.2) / (others.sum(axis=1) * probabilities.mean() + 0.2)


def phrases_and_spans(utterances):
    """For each gap and span, the hashes of the phrases that end on each of its words. Words are 64-bit keys."""

    def hashes(*words):
        value, found = 0, []
        for word in words:
            value = (value + word) * 0x9E3779B97F4A7C15 % 2**64
            found.append(value >> 32)
        return found

    each = [list(map(hashes, words, [1, *words], [2, 1, *words])) for words in utterances]
    spans = []
    for gap in range(1, len(each)):
        before, after = (list(itertools.chain(*side)) for side in (each[:gap], each[gap:]))
        last, following = each[gap - 1], each[gap]
        ahead = [following[:3], after[:12], following[:60], following[-6:], after[12:48]]
        spans.append([*ahead, last[-4:], before[-14:], before[-48:-14]])
    return spans


def phrase_sums(hashes, weights_of):
    return np.cumsum([[0] * 8, *(np.sum([weights_of.get(one, [0] * 8) for one in three], 0) for three in hashes)], 0)


def phrase_evidence(parts, speakers, floor):
    """From each gap's score in each span: the measures, and the odds."""
    scores, after = np.maximum(parts.sum(axis=1) - floor, 0) if floor else parts.sum(axis=1), speakers[1:]
    lifted = scores - scores.mean()
    padded = np.pad(lifted, 1, "edge")
    own = [lifted[after == speaker].sum() / (np.sum(after == speaker) + 5) for speaker in after]
    odds = np.exp(np.clip(lifted, -20, 20))
    rows = [scores, lifted, padded[:-2], padded[2:], own, lifted / (scores.std() + 0.2)]
    return np.column_stack(rows), odds / odds.mean()


def turn_evidence(speakers, position, asks, topic_words):
    """The six measures of the whole, and the nine of each gap."""
    n, words, total = len(speakers), np.diff(position), position[-1]
    turns = [list(run) for _, run in itertools.groupby(range(n), speakers.__getitem__)]
    spoken = {speaker: words[speakers == speaker].sum() for speaker in speakers}
    taken = collections.Counter(speakers[turn[0]] for turn in turns)
    n_equal = total**2 / sum(own**2 for own in spoken.values())
    whole = [topic_words, total / n, min(total / len(turns), 1000), n_equal, asks.sum() / total, min(total, 20_000)]

    def measures(gap):
        index = next(index for index, turn in enumerate(turns) if gap in turn)
        turn, speaker = turns[index], speakers[gap]
        last, reply = turns[index - 1] if index else [], turns[index + 1] if turn[-1] < n - 1 else []
        heard = [position[u + 1] for u in range(turn[0]) if speakers[u] == speakers[(reply or turn)[0]]]
        return [
            min(words[reply].sum(), 400),
            min(words[last].sum(), 400),
            min(gap - turn[0], 8),
            min(asks[gap : turn[-1] + 1].sum(), 3),
            min((position[gap] - heard[-1]) / topic_words, 3) if heard else 3,
            spoken[speakers[gap - 1]] / total * n_equal,
            (asks[speakers == speaker].sum() + 1) / (spoken[speaker] * asks.sum() / total + 1),
            taken[speaker] / max(taken.values()),
            spoken[speaker] / taken[speaker] / (total / len(turns)),
        ]

    return [whole] * (n - 1), [measures(gap) if len(turns) > 1 else [-9] * 9 for gap in range(1, n)]


def squash(evidence, centres, spreads):
    deviations = (evidence - centres[:, None]) / spreads[:, None]
    return np.where(evidence == -9, 0, deviations / (1 + abs(deviations) / 2))


def apply_layer(weights, bias, inputs, least):
    return np.maximum(weights.astype(float) @ inputs + bias[:, None], least)


def pass_on(messages, lengths, reaches):
    """What each gap of one transcript hears from before and from after. `lengths[g]` lies before gap `g`."""

    def heard(row, gap, others):
        shares = reaches[row] / (reaches[row] + lengths)
        # What is left of each other gap's message, the nearest first.
        left = np.array([shares[min(gap, other) + 1 : max(gap, other) + 1].prod() for other in others])
        if row < len(reaches) // 2:
            return max(left * messages[row, others], default=0)
        return -np.diff(left, prepend=1) @ messages[row, others]

    n_rows, n_gaps = messages.shape
    before = [[heard(row, gap, list(range(gap))[::-1]) for row in range(n_rows)] for gap in range(n_gaps)]
    after = [[heard(row, gap, list(range(gap + 1, n_gaps))) for row in range(n_rows)] for gap in range(n_gaps)]
    return before, after


def higher_gap_evidence(probabilities, heights, position, topic_words, segment_words):
    n, total, rows = len(heights), position[-1], []
    for gap, (before, after) in enumerate(nearest_higher(heights)):
        here = position[gap + 1]
        back, ahead = here - position[before + 1], position[after + 1] - here
        nearer = before if back < ahead else after
        higher = [other for other in (before, after) if 0 <= other < n]
        is_clear = all(abs(o - gap) > 1 and abs(position[o + 1] - here) > 0.06 * segment_words for o in higher)
        rows.append(
            [
                *(min(side / topic_words, 2) for side in (back, ahead)),
                *(min(side, 300) for side in (back, ahead)),
                min(back / segment_words, ahead / segment_words, 2),
                heights[nearer] if nearer in higher else 3,
                min(sum(probabilities[before + 1 : gap]), sum(probabilities[gap + 1 : after])),
                min(here / segment_words, (total - here) / segment_words, 1),
                is_clear or probabilities[gap] > 0.3,
                probabilities[gap],
                np.average(probabilities, weights=probabilities),
                topic_words / segment_words,
            ]
        )
    return rows


def spaced_merits(worth, probabilities, position, shortest):
    """The merits, and the best F of any number of the best cuts."""
    merits = []
    for gap, higher in enumerate(nearest_higher(worth)):
        room = min(abs(position[other + 1] - position[gap + 1]) for other in higher) / shortest
        merits.append(worth[gap] * (1 if room >= 1 or (probabilities[gap] > 0.6 and room > 0.1) else 0.02 * room))
    best = sorted((merit for merit in merits if merit > 0.02), reverse=True)
    return merits, max(2 * sum(best[:count]) / (count + sum(probabilities)) for count in range(len(best) + 1))


def batch_evidence(utterances, position, speakers, n_speakers, topic_words, times):
    """For one transcript, from the other twins: its blocks of evidence but for the cues, and its Bayesian cuts."""
    terms = [term for row in utterances for term in row]
    topic_terms = topic_words * len(terms) / position[-1]
    weight_of = dict(zip(terms, term_weights(terms, int(topic_terms / 4) + 2), strict=True))
    edges = window_edges(position, topic_words)
    starts, ends = times
    pauses = np.array(pause_evidence(starts, ends, range(len(utterances)), edges), float)
    blocks = {
        "length": length_evidence(position, [len(row) for row in utterances], edges, topic_words),
        "windows": window_cohesion(utterances, weight_of, topic_terms, 4),
        "turnover": term_turnover(utterances, weight_of, topic_terms),
        "speakers": speaker_evidence(speakers, n_speakers, position, edges, topic_words),
        "pauses": np.column_stack([pauses, pause_deviations(pauses[:, 0])]),
    }
    return blocks, cut_probabilities(utterances, position, 0.7 * topic_words, 3, 1, 24)


# kernels/lines.py


def count_lookalikes(lines):
    looks = [(len(line), line[len(line) // 2], line[len(line) // 4]) for line in lines]
    return [looks.count(look) for look in looks]


def sample_lines(segments, opening, sampled):
    """Each segment is a list of lines."""
    is_read = []
    for lines in segments:
        rest = len("".join(lines)) - opening
        for place in range(len(lines)):
            draw = len(is_read) * (1 + math.sqrt(5)) / 2 % 1
            is_read.append(len("".join(lines[:place])) < opening or draw * rest < sampled)
    return is_read


# kernels/character_pairs.py


def pack_pairs(text, places):
    """For a text in which only case needs folding."""
    return [int.from_bytes(text[at : at + 2].lower().encode("utf-16-be"), "big") for at in places]


# kernels/loops.py


def blank_loops(text):
    def blanked(loop):
        copies, passage = loop[0], loop[1]
        if len(copies) < 24:
            return copies
        kept = passage if passage.count("\n") > 2 else ""
        return kept.ljust(len(copies), "\n")

    return re.sub(r"(?s)(.+?)\1{3,}", blanked, text)


# kernels/spellings.py

_SPELLED_TOKEN = re.compile(
    r"""
    (?: [DMS][rst]\.                    # a word opens on Dr. or St.
      | No\. (?=.[0-9])                 # or on the No. of No. 5
      | [A-Za-z0-9]
      | \# (?=[0-9])                    # or as #12 does
      | (?<![^ \n]) \. (?=[A-Z][A-Z])   # or as .NET does
    )
    (?: [A-Za-z0-9+#]
      | [-/&_'.] (?=[A-Za-z0-9])        # Wi-Fi
      | (?<=\.[A-Za-z]) \.              # the last dot of U.S.
    )*
    | [^ ]                              # punctuation
    """,
    re.VERBOSE | re.DOTALL,
)


def cut_words(text):
    """The spans of the tokens of a text in ASCII."""
    spans = []
    after_sentence_end = False
    for token in _SPELLED_TOKEN.finditer(text):
        ends_sentence = token[0] in (".", "?", "!", "\n")
        if not (ends_sentence and after_sentence_end):
            spans.append(token.span())
        after_sentence_end = ends_sentence
    return spans


def spelling_keys(word):
    """For a word in ASCII, the two strings that are hashed, its ending and its shape."""
    is_possessive = len(word) > 2 and word.lower().endswith("'s")
    if is_possessive:
        word = word[:-2]
    plain = re.sub("[- ]", "", word.lower())

    ending = 0
    for letter in plain[-3:]:
        ending = ending * 32 + (ord(letter) - ord("a") + 1 if letter.isalpha() else 0)

    flags = [re.search(pattern, word) for pattern in ("[A-Za-z]", "[0-9]", "^[A-Z]", ".[A-Z]")]
    return {
        "plain": plain,
        "last part": re.split("[- ]", word.lower())[-1],
        "ending": ending,
        "shape": sum(2**bit for bit, flag in enumerate([*flags, is_possessive]) if flag),
    }


# kernels/numbering.py


def number_keys(keys, sought):
    """Each key's number, where each number first comes up, and the numbers of the sought keys."""
    distinct = list(dict.fromkeys(keys))
    numbers = [distinct.index(key) for key in keys]
    firsts = [keys.index(key) for key in distinct]
    found = [distinct.index(key) if key in distinct else -1 for key in sought]
    return numbers, firsts, found


# kernels/tagging.py

_END_TAG = 0


def tag_words(forms, classes, rules):
    at_start, inside = classes
    tags = []
    for at, form in enumerate(forms):
        before = tags[-1] if tags else _END_TAG
        own = at_start[form] if before == _END_TAG else inside[form]
        after = inside[forms[at + 1]] if at + 1 < len(forms) else _END_TAG
        tags.append(rules[own][after][before])
    return tags


# kernels/english_words.py


def guess_classes(word, listed):
    """What decides the class of a word in ASCII, given the `listed` words."""
    stem = word.removesuffix("'s")
    if not re.search("[A-Za-z0-9]", word):
        return "punctuation"
    if word.startswith("#"):
        return "code"
    if re.fullmatch(r"[a-z]{1,2} | [0-9]+(st|th|pm) | .*'[^s]", word, re.VERBOSE):
        return "other"
    if stem.lower().split("-")[-1] in listed:
        return "last part"
    return "name" if word[0].isupper() else "ending"


def refine_tags(forms, tags, usages, by_usage, signs, name, person):
    """A sign has a set of tags for each of six places, of which the name's own is the third."""
    tags = [by_usage[usages[form]][tag] for form, tag in zip(forms, tags, strict=True)]
    padded = tags[:1] * 2 + tags + tags[-1:] * 3

    def has_sign(at):
        return any(all(padded[at + place] in allowed for place, allowed in enumerate(sign)) for sign in signs)

    def is_person(form):
        mentions = [at for at, tag in enumerate(tags) if tag == name and forms[at] == form]
        return 7 * sum(map(has_sign, mentions)) >= len(mentions)

    return [person if tag == name and is_person(form) else tag for form, tag in zip(forms, tags, strict=True)]


# kernels/keywords.py

_Tally = collections.namedtuple("_Tally", "here earlier elsewhere keyness onset span lull earliness", defaults=[0] * 5)


def tally_terms(terms, edges, usual):
    """A token that is not counted has None for its term."""
    rows = []
    for start, stop in pairwise(edges):
        size = stop - start
        for at in range(start, stop):
            if terms[at] is None:
                rows.append(_Tally(0, 0, 0))
                continue
            places = [place for place, term in enumerate(terms) if term == terms[at]]
            here = [place for place in places if start <= place < stop]
            before = [place for place in places if place < start]
            row = _Tally(here=len(here), earlier=here.index(at), elsewhere=len(places) - len(here))
            if usual[terms[at]]:
                rate = row.elsewhere / (len(terms) - size + 1) + usual[terms[at]]
                row = row._replace(
                    keyness=math.log(1 + row.here) * math.log(1 + row.here / size / rate),
                    onset=here[0] - start,
                    span=(here[-1] - here[0]) / size,
                    lull=start - before[-1] if before else 10_000,
                    earliness=sum(((stop - place) / size) ** 3 for place in here),
                )
            rows.append(row)
    return rows


# kernels/passages.py


def mark_passages(seeds, edges, openings, quotas, limits):
    pauses, is_content, reach, gap = limits
    marks = ["unread"] * edges[-1]
    for (low, high), opening, quota in zip(pairwise(edges), openings, quotas, strict=True):
        start = low
        stop = low + opening
        for _ in range(quota + 1):
            clause_starts = [min(at + 1, start) for at in range(low, start + 1) if pauses[at]]
            clause_ends = [at for at in range(stop, high) if pauses[at]]
            gap_starts = [at for at in range(low, start - gap + 1) if not any(is_content[at : at + gap])]
            gap_ends = [at for at in range(stop + gap, high) if not any(is_content[at - gap + 1 : at + 1])]
            first = max([low, start - reach, *clause_starts, *gap_starts])
            last = min([high - 1, stop + reach, *clause_ends, *gap_ends])
            marks[first : last + 1] = ["read"] * (last + 1 - first)
            if first > low and not pauses[first - 1] and marks[first - 1] != "read":
                marks[first - 1] = "torn"
            if last < high - 1 and not pauses[last] and marks[last + 1] != "read":
                marks[last] = "torn"

            promise = dict(zip(seeds.places, seeds.promise, strict=True))
            left = [at for at in promise if low <= at < high and marks[at] != "read"]
            if not left:
                break
            start = stop = max(left, key=promise.get)
    return marks


# kernels/phrases.py

_CONTENT_BIT, _SUBJECT_BIT, _NAMING_BIT, _LINKING_BIT = 1, 2, 4, 8


def find_phrases(tokens, grammar, traits, opening, longest):
    tags = tokens.tags
    single = [_Tally(*row) for row in tokens.single]
    paired = [_Tally(*row) for row in tokens.paired]
    rows = []
    for segment, (low, high) in enumerate(pairwise(tokens.edges)):
        for first, last in combinations_with_replacement(range(low, high - 1), 2):
            tag_before = tags[first - 1] if first > low else _END_TAG
            state = 1 if grammar.opens[tag_before][tags[first]] else 0
            for tag in tags[first : last + 1]:
                state = grammar.steps[state][tag]
            is_accepted = grammar.closes[state][tags[last + 1]]
            has_subject = any(traits[tag] & _SUBJECT_BIT for tag in tags[first : last + 1])
            is_short = tokens.stops[last] - tokens.starts[first] <= longest

            pairs = [pair for pair in paired[first + 1 : last + 1] if pair.here]
            rarest = min(pairs, key=lambda pair: pair.here, default=single[first])
            has_key_words = pairs and sum(word.keyness for word in single[first : last + 1]) >= 4.5
            stands_out = (rarest.here >= 2 or has_key_words) and rarest.earlier < 2
            in_opening = tokens.starts[first] - tokens.starts[low] < opening
            if is_accepted and has_subject and is_short and (stands_out or in_opening):
                ends = [at for at in range(low, first) if tags[at] == _END_TAG]
                sentence_start = ends[-1] + 1 if ends else low
                counts = [rarest.here, rarest.earlier, rarest.elsewhere]
                rows.append([segment, first, last, *counts, len(ends), first - sentence_start])
    return rows


def pick_phrases(phrases, n_segments, scores, terms, most_likeness, penalty, count):
    def terms_of(row):
        return [term for term in terms[phrases[row][1] : phrases[row][2] + 1] if term]

    def shared(one, other):
        return statistics.fmean([term in other for term in one] + [term in one for term in other])

    def likeness(row, earlier):
        return max((shared(terms_of(row), terms_of(pick)) for pick in earlier), default=0)

    picks = [[] for _ in range(n_segments)]
    for segment, earlier in enumerate(picks):
        rows = [row for row, phrase in enumerate(phrases) if phrase[0] == segment and scores[row] > -math.inf]
        while rows and len(earlier) < count:
            earlier.append(max(rows, key=lambda row: scores[row] - penalty * likeness(row, earlier)))
            rows = [row for row in rows if row not in earlier and likeness(row, earlier) <= most_likeness]
    return [(rows + [-1] * count)[:count] for rows in picks]


# kernels/phrase_ranker.py


def score_phrases(ranker, measures, cues):
    """The score of each phrase, which has a row of `measures` and of `cues`."""
    cue_weights, layer, bias, output = (array.astype(float) for array in ranker)
    scores = []
    for own_measures, own_cues in zip(measures, cues, strict=True):
        inputs = [*own_measures, *(cue_weights[place][cue] for place, cue in enumerate(own_cues))]
        scores.append(np.maximum(layer @ inputs + bias, 0) @ output)
    return scores


# kernels/phrase_rules.py


def adjust_scores(phrases, scores, rules):
    """For one segment. A phrase is a dict of its measures, `last_tag`, and the `terms` of its two ends."""

    def penalty(phrase):
        total = 0
        if phrase["content_words"] == 1 and phrase["said"] <= 2:
            total += rules.stray_word_penalty + rules.stray_name_penalty * phrase["names"]
        if phrase["one_off_rarity"] > rules.misheard_rarity:
            total += rules.misheard_penalty
        if (phrase["last_tag"], phrase["names"]) == (rules.number_tag, rules.names_if_numbered):
            total += rules.numbered_penalty
        return total

    def is_fuller(phrase):
        leader = phrases[scores.index(max(scores))]
        says_more = leader["content_words"] == 1 < phrase["content_words"] and leader["terms"][-1] in phrase["terms"]
        return says_more and (phrase["said"] > 1 or rules.fewest_links <= phrase["links"] <= rules.most_links)

    scores = [score - penalty(phrase) for phrase, score in zip(phrases, scores, strict=True)]
    return [score + rules.fuller_bonus * is_fuller(phrase) for phrase, score in zip(phrases, scores, strict=True)]


# kernels/phrase_features.py


def describe_phrases(phrases, tokens, traits):
    """Each phrase's measures and its cues, both by name."""
    return [
        (_phrase_measures(phrase, phrases[:row], tokens, traits), _phrase_cues(phrase, tokens))
        for row, phrase in enumerate(phrases)
    ]


def _phrase_measures(phrase, phrases_before, tokens, traits):
    segment, first, last, said, earlier, elsewhere, sentence, into_sentence = phrase
    low, high = tokens.edges[segment : segment + 2]
    single = [_Tally(*row) for row in tokens.single]

    def tokens_with(trait):
        return [at for at in range(first, last + 1) if traits[tokens.tags[at]] & trait]

    content = tokens_with(_CONTENT_BIT)
    words = [single[at] for at in content]
    forms = [tokens.forms[at] for at in content]
    one_offs = [tokens.forms[at] for at in content if single[at].here + single[at].elsewhere == 1]
    sentence_end = next((at for at in range(first, high) if tokens.tags[at] == _END_TAG), high - 1)
    sentence_words = [at for at in range(first - into_sentence, sentence_end) if traits[tokens.tags[at]] & _CONTENT_BIT]
    start = tokens.starts[first]
    turns_before = [edge for edge in tokens.turns if tokens.starts[low] < edge <= start]
    turns_after = [edge for edge in tokens.turns if edge > start]
    return {
        "mean_earliness": statistics.fmean(word.earliness for word in words),
        "mean_appeal": statistics.fmean(tokens.appeal[form] for form in forms),
        "in_question": int(chr(tokens.codes[tokens.starts[sentence_end]]) in "?？"),
        "words_left_in_sentence": sentence_end - first,
        "sentence_keyness": sum(single[at].keyness for at in sentence_words),
        "turns_before": len(turns_before),
        "characters_into_turn": start - max([tokens.starts[low], *turns_before]),
        "characters_left_in_turn": min([tokens.stops[high - 1], *turns_after]) - start,
        "mean_turn_characters": statistics.fmean(np.diff(tokens.turns)),
        "mean_segment_characters": tokens.turns[-1] / (len(tokens.edges) - 1),
        "said": said,
        "said_earlier": earlier,
        "said_elsewhere": elsewhere,
        "sentences_before": sentence,
        "words_into_sentence": into_sentence,
        "phrases_before": sum(other[0] == segment for other in phrases_before),
        "characters_before": tokens.starts[first] - tokens.starts[low],
        "segment_characters": tokens.stops[high - 1] - tokens.starts[low],
        "has_segment_before": int(segment > 0),
        "has_segment_after": int(high != tokens.edges[-1]),
        "characters": tokens.stops[last] - tokens.starts[first],
        "content_words": len(content),
        "subject_words": len(tokens_with(_SUBJECT_BIT)),
        "names": len(tokens_with(_NAMING_BIT)),
        "links": len(tokens_with(_LINKING_BIT)),
        "total_keyness": sum(word.keyness for word in words),
        "highest_keyness": max(word.keyness for word in words),
        "new_keyness": sum(word.keyness for word in words if not word.earlier),
        "lowest_keyness": min(word.keyness for word in words),
        "segment_highest_keyness": max(word.keyness for word in single[low:high]),
        "mean_rarity": statistics.fmean(tokens.rarity[form] for form in forms),
        "most_mentions_here": max(word.here for word in words),
        "mean_mentions_elsewhere": statistics.fmean(word.elsewhere for word in words),
        "said_with_word_before": _Tally(*tokens.paired[first]).here,
        "said_with_word_after": _Tally(*tokens.paired[last + 1]).here,
        "mean_onset": statistics.fmean(word.onset for word in words),
        "mean_span": statistics.fmean(word.span for word in words),
        "mean_lull": statistics.fmean(word.lull for word in words),
        "one_off_rarity": max((tokens.rarity[form] for form in one_offs), default=0),
    }


def _phrase_cues(phrase, tokens):
    segment, first, last = phrase[:3]
    low, high = tokens.edges[segment : segment + 2]

    def word(at):
        return (tokens.cues[tokens.forms[at]] or tokens.tags[at]) if low <= at < high else _END_TAG

    return {
        **{f"word_{distance}_before": word(first - distance) for distance in (1, 2, 3, 4)},
        **{f"word_{distance}_after": word(last + distance) for distance in (1, 2, 3)},
        "first_word": word(first),
        "second_word": word(first + 1),
        "last_word": word(last),
        "tag_before": tokens.tags[first - 1] if first > low else _END_TAG,
        "first_tag": tokens.tags[first],
        "last_tag": tokens.tags[last],
        "tag_after": tokens.tags[last + 1],
    }


# kernels/agenda_*.py


def find_mentions(said, clues):
    """For each clue, which is a list of one or two terms, the indices at which it is said."""
    return [[index for index in range(len(said)) if said[index : index + len(clue)] == clue] for clue in clues]


def measure_clues(places, edges, reach):
    """For one clue of weight 1 that is heard at these places, the measures at each block."""

    def nearness(distances, reaches):
        return max([0, *(1 - distance / (reaches * reach) for distance in distances)])

    count = max(len(places), 1)
    table = []
    for start, stop in itertools.pairwise(edges):
        n_inside = sum(start <= place < stop for place in places)
        ahead = [place - start for place in places if place >= start]
        behind = [start - place for place in places if place < start]
        table.append(
            [
                n_inside / count,
                n_inside / math.sqrt(count),
                nearness(ahead, 0.5),
                nearness(ahead, 1.5) / math.sqrt(count),
                nearness(ahead, 4),
                nearness(behind, 0.5),
                nearness(behind, 4) / math.sqrt(count),
            ]
        )
    return table


def chain_chances(stays, opens, leaves, moves):
    """The chances of each choice, and the log of the sum of the odds, by trying every way in every manner."""
    n_blocks, n_states = stays.shape
    odds = {"stays": stays, "opens": opens, "leaves": leaves, "moves": moves}
    sums = {name: np.zeros(table.shape) for name, table in odds.items()}
    total = 0
    # At each block, the talk carries on, leaves its item, or opens one of the items.
    steps = ["carry on", "leave", *range(1, n_states)]
    for manner, *way in itertools.product(range(len(moves)), *[steps] * n_blocks):
        choices = []
        now = last_item = 0
        for block, step in enumerate(way):
            if step == "leave":
                if not now:
                    break
                choices.append(("leaves", (block, now)))
                now = 0
            elif step != "carry on":
                choices += [("opens", (block, step)), ("moves", (manner, last_item, step))]
                now = last_item = step
            choices.append(("stays", (block, now)))
        else:
            product = math.prod(odds[name][place] for name, place in choices)
            total += product
            for name, place in choices:
                sums[name][place] += product
    return [table / total for table in sums.values()], math.log(total)
