"""The forward-backward algorithm over all the ways in which a meeting may go through its agenda.

Each block of talk is on an item, or outside the agenda. A state remembers the last item even while the talk is outside,
because the next item usually follows that one. Items are numbered from 1, and 0 stands for no item.

A meeting keeps to one manner throughout, such as taking its items in turn. Each manner has its own odds for the moves.
"""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel

# The chance that the talk is on an item, that it is outside the agenda after that item, and that it moves to the item.
_ON, _OUTSIDE, _ARRIVING = range(3)


class Ways(NamedTuple):
    """A number for each choice that a way through the meeting makes."""

    stays: np.ndarray  # [block, item]: the block is on that item
    opens: np.ndarray  # [block, item]: that item opens at the block, or is announced again
    leaves: np.ndarray  # [block, item]: the talk goes from that item to outside the agenda
    moves: np.ndarray  # [manner, last item, item]: that item is the next to open


@kernel
def _forward(odds: Ways, states: np.ndarray, scales: np.ndarray) -> None:
    """Fill in the chances of the states after each block, given the blocks so far, and what they were divided by."""
    n_manners, n_states, _ = odds.moves.shape
    for block in range(scales.size):
        for manner in range(n_manners):
            before = states[block, manner]
            after = states[block + 1, manner]
            for last in range(n_states):
                anywhere = before[_ON, last] + before[_OUTSIDE, last]
                for item in range(n_states):
                    after[_ARRIVING, item] += anywhere * odds.moves[manner, last, item]
            for item in range(n_states):
                on_item = before[_ON, item] + after[_ARRIVING, item] * odds.opens[block, item]
                outside = before[_OUTSIDE, item] + before[_ON, item] * odds.leaves[block, item]
                after[_ON, item] = on_item * odds.stays[block, item]
                after[_OUTSIDE, item] = outside * odds.stays[block, 0]
                scales[block] += after[_ON, item] + after[_OUTSIDE, item]
        for manner in range(n_manners):
            for item in range(n_states):
                states[block + 1, manner, _ON, item] /= scales[block]
                states[block + 1, manner, _OUTSIDE, item] /= scales[block]


@kernel
def chain_chances(odds: Ways, chances: Ways) -> float:
    """Add to `chances` how likely each choice is, where a way's odds are the product of those of its choices.

    The odds of opening item 0 must be 0. The cost is O(blocks * manners * items ** 2).
    """
    n_blocks, n_states = odds.stays.shape
    n_manners = odds.moves.shape[0]
    states = np.zeros((n_blocks + 1, n_manners, 3, n_states))
    for manner in range(n_manners):
        states[0, manner, _OUTSIDE, 0] = 1
    scales = np.zeros(n_blocks)
    _forward(odds, states, scales)

    opening = np.zeros(n_states)
    for manner in range(n_manners):
        # These are the odds of all the later blocks, from each state.
        later = np.ones((2, n_states))
        for block in range(n_blocks - 1, -1, -1):
            before = states[block, manner]
            after = states[block + 1, manner]
            for item in range(n_states):
                chances.stays[block, item] += after[_ON, item] * later[_ON, item]
                chances.stays[block, 0] += after[_OUTSIDE, item] * later[_OUTSIDE, item]
                later[_ON, item] *= odds.stays[block, item] / scales[block]
                later[_OUTSIDE, item] *= odds.stays[block, 0] / scales[block]
                opening[item] = odds.opens[block, item] * later[_ON, item]
                chances.opens[block, item] += after[_ARRIVING, item] * opening[item]
            for last in range(n_states):
                going_outside = odds.leaves[block, last] * later[_OUTSIDE, last]
                chances.leaves[block, last] += before[_ON, last] * going_outside
                anywhere = before[_ON, last] + before[_OUTSIDE, last]
                to_items = 0.0
                for item in range(n_states):
                    onward = odds.moves[manner, last, item] * opening[item]
                    chances.moves[manner, last, item] += anywhere * onward
                    to_items += onward
                later[_ON, last] += to_items + going_outside
                later[_OUTSIDE, last] += to_items
    log_total = 0.0
    for block in range(n_blocks):
        log_total += np.log(scales[block])
    return log_total
