"""Any small heap game, solved from the definitions, and random games to try it on."""

import itertools
import math
from dataclasses import dataclass, field
from functools import cached_property


def on_any_heap(rule):
    """Lift `rule(x, other)`, which lists one heap's new sizes, to whole positions."""
    return lambda p: [
        (*p[:i], new, *p[i + 1 :]) for i, x in enumerate(p) for new in rule(x, sum(p) - x)
    ]


@dataclass
class Reference:
    """Each rule is a pair: its text, and a function of the tuple of heaps."""

    moves: list
    starts: list
    end: tuple | None = None
    mover_loses_if: tuple | None = None
    legal: tuple | None = None
    options: dict = field(default_factory=dict)

    @property
    def arguments(self):
        conditions = {name: getattr(self, name) for name in ("end", "mover_loses_if", "legal")}
        texts = {name: rule[0] for name, rule in conditions.items() if rule}
        return {"moves": [text for text, _ in self.moves], **texts, **self.options}

    def fresh(self, heaps):
        """A state: the heaps, the mover's last entry, the opponent's, and the passes left."""
        return heaps, None, None, self.options.get("passes", 0)

    def has_ended(self, heaps):
        return bool(self.end and self.end[1](heaps))

    def successors(self, state):
        heaps, mine, theirs, passes = state
        if self.has_ended(heaps):
            return []
        barred = {"own": mine, "opponent": theirs, None: None}[self.options.get("no_repeat")]
        remembers = "no_repeat" in self.options
        return [
            (after, theirs, entry if remembers else None, passes)
            for entry, (_, move) in enumerate(self.moves)
            if entry != barred
            for after in move(heaps)
            if after != heaps
            and (self.options.get("signed") or min(after) >= 0)
            and (not self.legal or self.legal[1](after))
        ] + [(heaps, theirs, None, passes - 1)] * (passes > 0)

    @cached_property
    def graph(self):
        graph, waiting = {}, [self.fresh(heaps) for heaps in self.starts]
        while waiting:
            if (state := waiting.pop()) not in graph:
                graph[state] = self.successors(state)
                waiting += graph[state]
        return graph

    @cached_property
    def values(self):
        """For each decided state: whether the mover wins, and in how many half-moves."""
        values = {s: (self.wins_when_over(s[0]), 0) for s, to in self.graph.items() if not to}
        for plies in itertools.count(1):
            new = {}
            for state in self.graph.keys() - values.keys():
                known = [values[after][0] for after in self.graph[state] if after in values]
                if False in known or len(known) == len(self.graph[state]):
                    new[state] = (False in known, plies)
            if not new:
                break
            values |= new
        return values

    def wins_when_over(self, heaps):
        punished = self.has_ended(heaps) and self.mover_loses_if and self.mover_loses_if[1](heaps)
        return bool(punished) != self.options.get("misere", False)

    def label(self, state):
        if state not in self.values:
            return "draw"
        wins, plies = self.values[state]
        return f"W{(plies + 1) // 2}" if wins else f"L{plies // 2}"

    def start_label(self, heaps):
        return "ended" if self.has_ended(heaps) else self.label(self.fresh(heaps))

    def holds(self, query, state):
        if query.startswith(("some(", "every(")):
            word, inner = query[:-1].split("(", 1)
            results = [self.holds(inner, after) for after in self.graph[state]]
            return any(results) if word == "some" else all(results)
        if query == "over":
            return not self.graph[state]
        return query in (self.label(state), self.label(state)[0])


def one_heap_moves(k):
    return {
        "growing": [
            (f"+{k}", lambda x, _: [x + k]),
            (f"*{k + 1}", lambda x, _: [x * (k + 1)]),
            ("+50%", lambda x, _: [x * 3 // 2] * (x % 2 == 0)),
            (f"x -> x + j for j in range(1, {k + 1})", lambda x, _: range(x + 1, x + k + 1)),
            (f"x -> x + {k} if x < other", lambda x, other: [x + k] * (x < other)),
            ("x -> x + other", lambda x, other: [x + other]),
        ],
        "shrinking": [
            (f"-{k}", lambda x, _: [x - k]),
            (f"//{k + 1}", lambda x, _: [x // (k + 1)]),
            (f"/{k + 1}", lambda x, _: [x // (k + 1)] * (x % (k + 1) == 0)),
            ("x -> (x + 1) // 2", lambda x, _: [(x + 1) // 2]),
            (f"x -> x - {k} if x % 3 != 0", lambda x, _: [x - k] * (x % 3 != 0)),
        ],
    }


MEASURES = {"x": lambda p: p[0], "sum": sum, "largest": max, "smallest": min, "product": math.prod}


def random_game(draw):
    """A finite game on one to three heaps; half of the games keep to shorthands and thresholds."""
    count, plain = draw.choice([1, 1, 2, 2, 3]), draw.random() < 0.5
    size = {1: 40, 2: 11, 3: 5}[count]
    kind = draw.choice(["growing", "shrinking"] + ["mixed"] * (not plain))
    moves = {}
    for _ in range(draw.randint(1, 4)):
        families = one_heap_moves(draw.randint(1, 3))
        family = families.get(kind) or draw.choice(list(families.values()))
        text, rule = draw.choice(family[: 3 if plain else None if count > 1 else 4])
        moves[text] = on_any_heap(rule)
    if count == 2 and kind == "mixed":
        moves["x, y -> x - 2, y + 1"] = lambda p: [(p[0] - 2, p[1] + 1)]

    game = Reference(list(moves.items()), list(itertools.product(range(size), repeat=count)))
    name = draw.choice(["sum", "largest"] if plain and kind == "growing" else list(MEASURES))
    measure, bound = MEASURES[name], draw.randint(size // 2, size + 3)
    if kind == "shrinking":
        bound //= 3
        game.end = draw.choice([None, (f"{name} <= {bound}", lambda p: measure(p) <= bound)])
    elif plain or draw.random() < 0.7:
        game.end = f"{name} >= {bound}", lambda p: measure(p) >= bound
    else:
        game.end = f"{name} == {bound}", lambda p: measure(p) == bound
    if game.end and draw.random() < 0.3:
        game.mover_loses_if = draw.choice(
            [(f"sum > {bound + 4}", lambda p: sum(p) > bound + 4), ("x < 2", lambda p: p[0] < 2)]
        )
    if draw.random() < 0.25:
        game.options["misere"] = True
    if not plain:
        most = size + 4
        text = f"largest <= {most} and smallest >= -3"
        game.legal = text, lambda p: max(p) <= most and min(p) >= -3
        choices = {"no_repeat": ["own", "opponent"], "passes": [1, 2], "signed": [True]}
        game.options |= {key: draw.choice(of) for key, of in choices.items() if draw.random() < 0.3}
    return game
