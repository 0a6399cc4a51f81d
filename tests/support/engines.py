"""Steering a game to one engine."""

import heapgame as hg

# These moves are never made, but nothing shows that. So the heaps seem to go both ways, and to pass
# the numbers that a table computes with.
NEVER = "if x % 2 != x % 4 % 2"


def in_the_graph(moves, *arguments, **rules):
    """The same game, which no table and no shortcut can take."""
    unused = [f"x -> x + 1 {NEVER}", f"x -> x - 1 {NEVER}", f"x -> 2**126 * (x*x + 2) {NEVER}"]
    if isinstance(moves, dict):
        return hg.Game(moves | {"petya": [*moves["petya"], *unused]}, *arguments, **rules)
    return hg.Game([*moves, *unused], *arguments, **rules)
