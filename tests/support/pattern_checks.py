"""What every pattern must satisfy, whatever its size."""

import random
from itertools import pairwise

import numpy as np


def assert_well_formed(pattern):
    """The segments tile the starts, each block is least, and none continues its neighbour."""
    segments = pattern.segments
    assert [low for low, _, _ in segments] + [pattern.high + 1] == [pattern.low] + [
        high + 1 for _, high, _ in segments
    ]
    for low, high, block in segments:
        assert 0 < len(block) <= high - low + 1
        assert pattern.color(high) == block[(high - low) % len(block)]
        if len(block) <= high - low:
            assert (2 * block.tobytes()).index(block.tobytes(), 1) == len(block)
    for (low, high, block), (_, _, following) in pairwise(segments):
        assert not np.array_equal(np.roll(block, -((high + 1 - low) % len(block))), following)


def assert_obeys_the_rules(pattern, moves):
    """Near every end of a segment, and within it, a heap wins exactly if it can move to a loss.

    A heap outside the pattern ends the game.
    """
    rng = random.Random(5)

    def is_lost(heap):
        return not pattern.low <= heap <= pattern.high or pattern.color(heap) == -1

    for low, high, _ in pattern.segments:
        inside = (rng.randint(low, high) for _ in range(12))
        for heap in {*range(low, high + 1)[:8], *range(low, high + 1)[-8:], *inside}:
            assert is_lost(heap) != any(map(is_lost, moves(heap))), heap
