"""Random rules, starts and sweeps, in families that suit each of the solvers."""

import os
import random

from support.game_cases import Case
from support.game_reference import TooLargeError, random_game
from support.random_expressions import fill, heap_words

# For a long run: HEAPGAME_ORACLE=50 is fifty times the cases, and 50:7 takes the seed 7 for them.
TIMES, _, SEED = os.environ.get("HEAPGAME_ORACLE", "1").partition(":")

STARTS = "STUV"
HUGE = [10**18, 2**31 - 20, 2**32 - 20, 2**62 - 20]
# The moves are templates of `fill`. Shorthands come first.
GROWING = [
    *["+1", "+D", "+a", "+b", "*2", "*3", "*d", "+50%", "+p%"],
    *["x -> x + D", "x -> 2*x + D", "x -> D + x*d", "x -> x*x", "x -> x + x // 2"],
    *["x -> x + k for k in (1, 2, 5)", "x -> x + k for k in range(1, a + 2)"],
    *["x -> x + D if C", "x -> 2*x + 1 if C if C", "x -> x + 1 + E % 3", "x -> x + min(abs(E), 6)"],
    *["x -> x + k for k in range(1, 5) if (x + k) % 3", "x -> x + k if C for k in range(5, 0, -2)"],
    "x -> x + k for k in range(2, x) if x % k == 0",
    "x -> x + j + k for j in range(D) for k in range(j, 3)",
    "x -> j*x + k for j, k in ((1, 2), (2, 1))",
    *["+k for k in digits(x)", "+50% if C", "x -> x + k for k in divisors(x % 50)"],
    *["x -> x + other", "x -> x + D if x < other", f"+{10**18}"],
]
SHRINKING = [
    *["-1", "-D", "-a", "-b", "//2", "//d", "/3", "-25%", "-50%"],
    *["x -> x - D", "x -> (x + 1) // 2", "x -> isqrt(abs(x)) if x > 0", "x -> x - x % 4"],
    *["x -> x - k for k in (1, 3, 4)", "x -> x - k for k in range(1, min(x, a + 1) + 1)"],
    *["x -> x - D if C", "x -> x // 2 if C", "x -> x - 1 - E % 3", "x -> x - gcd(E, 6)"],
    *["x -> x - k for k in range(1, x // 2 + 1)", "x -> k for k in range(0, x, 3) if C"],
    "x -> x - k for k in range(1, x) if x % k == 0",
    "x -> x - j*k for j in (1, 2) for k in range(j, 4) if k != 2",
    *["-k for k in digits(x)", "-k for k in divisors(x % 200) if k < x", "/k for k in (2, 3) if C"],
    *["x -> x - other", "x -> x - D if x >= other", f"-{10**18}"],
]
SHORTHANDS = 9
# Changes to two of the heaps at once. In some, only the total keeps to one direction.
GROWING_PAIRS = [
    *["{0} + 1, {1} + 1", "{0} + D, 2*{1}", "{0} + {1}, {1}", "{0}, {1} + a if C"],
    *["{0} - 1, {1} + 2", "{1} + 1, {0}", "{0} + k, {1} + 2 - k for k in range(3)"],
]
SHRINKING_PAIRS = [
    *["{0} - 1, {1} - 1", "{0} // 2, {1} - D", "{0} - {1}, {1}", "{0}, {1} - a if C"],
    *["{0} - 2, {1} + 1", "{1}, {0} - 1", "{0} - k, {1} - k for k in range(1, min({0}, {1}) + 1)"],
]
SHIFTS = [
    *["{0} - 1, {1} + 1", "{0} - 1, {1} + D", "{0}, {1} - D", "{0} + 1, {1} - 2", "{1}, {0} - 1"],
    *["{0} // 2, {1} + {0} // 2 if C", "{0} // 2, {0} - {0} // 2", "{1}, {0} % max({1}, 1)"],
    *["k, {1} - k for k in range(1, {1})", "{0} - k, {1} + k for k in range(1, min({0}, 3) + 1)"],
]
# The start value of a variable Count, and moves that go with the game's direction or against it.
COUNTS = [
    (0, ["{ahead}1; Count = Count + 1", "{ahead}D; Count = Count + 1 if Count % 3 == 0"]),
    (1, ["x -> x {ahead} Count; Count = Count + 1", "{ahead}D"]),
    (0, ["{ahead}1; Count = Count - 1", "{ahead}3; Count = Count + 2 if C", "{ahead}2 if Count"]),
    (2, ["{ahead}1", "{ahead}3", "{back}D; Count = Count - 1 if Count > 0"]),
    (0, ["{ahead}D; Count = min(Count + 1, 4)", "{back}1; Count = Count - 3 if Count >= 3"]),
]
MANY_TAKES = [
    "x -> x - k for k in range(1, x + 1)",
    "x -> k for k in range(x)",
    "x -> x - k for k in range(1, 26 + D)",
    "x -> x - k for k in range(D, x + 1, 2)",
    "x -> x - k for k in range(1, 60) if k % 3",
    "x -> x - k for k in range(a, a + 30)",
    "x -> x - k for k in range(1, x // 2 + 1)",
]
POWERS = [
    "x -> x - k*k for k in range(1, isqrt(x) + 1)",
    "x -> x - k*(k + 1) // 2 for k in range(1, 40)",
    "x -> x - k**2 - D for k in range(30)",
]
SPLITS = [
    "x -> k, x - k for k in range(1, x)",
    "x -> k, x - k for k in range(1, x) if 2*k < x",
    "x -> x - k, k for k in range(D, x) if k != x - k",
    "x -> k, x - D - k for k in range(x)",
    "x -> k, x - a - k for k in range(1, x // 2 + 1)",
    "x -> k, x - j - k for j in (1, 3) for k in range(x, 0, -1) if abs(x - j - 2*k) > D",
    "x -> k, x - 2 - k for k in range(1, x) if x > 6 or k == 1",
    "x -> k, x - k for k in range(1, x) if C",
    "x -> k, x - k - 1 for k in range(1, x, 2)",
    "x -> j, k, x - j - k for j in range(1, 3) for k in range(j + 1, x - j)",
    *["x -> x // 2, x % 2, x // 2 if x > 1", "x -> x // 2, (x + 1) // 2", "x -> D, x - 5"],
    *["x -> x - D, 0", "x -> x - 2, x - 3", "x -> x - 1, 1 if other < 5"],
]
# The start value of a variable V, and what a move may add to its heaps. All stay in bounds.
MEMORIES = [
    (0, ["; V = 1 if not V", "; V = 1 - V", "; V = 0"]),
    (2, ["; V = V - 1 if V > 0", " if V", "; V = min(V + 1, 3)"]),
    (0, ["; V = V + 1 if V < a", " if V != 1"]),
    ("sum % 3", ["; V = (V + E) % 3", "; V = x % 2 if C", " if V < 2"]),
    ("a - 2", ["; V = -V", "; V = (C)", "; V = k for k in (-1, V) if C"]),
]
# What may fail, at some sizes of a heap only.
FAULTS = ["12 // (x - F)", "7 % (x - F)", "isqrt(x - F)", "isqrt(F - x)", "isqrt(abs(x - F) - 1)"]
FAULTS += ["(x == F) * 2**126 * 2", "min(k for k in range(abs(x - F)))", "x * 2**122 // 2**120"]


def small_shape(draw):
    """How many heaps, and how large."""
    count = draw.choice([1, 1, 1, 2, 2, 2, 3, 4])
    return count, size_for(draw, count)


def size_for(draw, count):
    return draw.randint(*{1: (12, 150), 2: (7, 20), 3: (5, 8), 4: (3, 5)}[count])


def one_heap_moves(draw, templates, count):
    if count == 1:
        templates = [text for text in templates if "other" not in text]
    names = ["x", "x", "a", *["other"] * (count > 1)]
    return [fill(draw, text, names) for text in draw.sample(templates, draw.randint(1, 3))]


def on_two_heaps(draw, template, count):
    """An arrow that rewrites the whole position, and changes two neighbouring heaps."""
    names = ["x", "y", "z"][:count] if count < 4 else ["e", "f", "g", "h"]
    first = draw.randrange(count - 1)
    pair, clauses = template.format(*names[first:]), ""
    for word in (" for ", " if "):
        if word in pair:
            pair, _, rest = pair.partition(word)
            clauses = word + rest
    results = ", ".join([*names[:first], pair, *names[first + 2 :]])
    return fill(draw, f"{', '.join(names)} -> {results}{clauses}", names)


def some_moves(draw, single, pairs, count):
    moves = one_heap_moves(draw, single[: SHORTHANDS if draw.random() < 0.3 else None], count)
    if count > 1 and draw.random() < 0.4:
        moves.append(on_two_heaps(draw, draw.choice(pairs), count))
    return moves


def some_options(draw, count, has_end):
    words, options = heap_words(count), {}
    choices = {"misere": [True], "no_repeat": ["own", "opponent"], "passes": [1, 1, 2]}
    choices["legal"] = [fill(draw, "C", words), fill(draw, "sum % (2 + D) != 0"), "x != 7"]
    if has_end:
        choices["mover_loses_if"] = [fill(draw, "C", words), "sum > N + 3", "largest % 2 == 0"]
    for name, values in choices.items():
        if draw.random() < 0.2:
            options[name] = draw.choice(values)
    return options


def some_values(draw, low, high):
    """Numbers from `low` up to `high`, in one of the ways that users give them."""
    numbers = range(low, high)
    kinds = [numbers] * 5 + [numbers[::-1], numbers[draw.randrange(2) :: draw.randint(2, 3)]]
    kinds += [numbers[len(numbers) // 2 :], draw.choices(numbers, k=min(len(numbers), 7))]
    return draw.choice(kinds)


def with_starts(draw, arguments, sizes, low=0, **given):
    """A case with starts below `sizes`, and values for every unknown that moves may name."""
    values = {"a": draw.randint(1, 4), "b": draw.randint(2, 7), "d": draw.randint(2, 3), "p": 25}
    if draw.random() < 0.3:
        values[draw.choice("ab")] = draw.choice([range(1, 4), [5, 2], [3]])
        values["d"] = draw.choice([2, [3, 2]])
    start = []
    for name, size in zip(STARTS, sizes, strict=False):
        values[name] = some_values(draw, draw.choice([low, low + 1]), size + 1)
        forms = [name] * 9 + [f"{name} + a", f"2*{name}", f"{size} - {name} + {low}"]
        start.append(draw.choice(forms + [draw.randrange(size), "S", "S // 2"] * bool(start)))
    items = list((values | given).items())
    if draw.random() < 0.4:
        draw.shuffle(items)
    arguments["moves"] = list(dict.fromkeys(arguments["moves"]))
    return Case(arguments, tuple(start), dict(items))


def some_thresholds(draw, bound):
    return draw.choice([bound] * 4 + [range(bound, bound + 3), [bound + 2, bound // 2]])


def growing(draw, shape=None):
    count, size = shape or small_shape(draw)
    ends = ["sum >= N"] * 4 + ["largest >= N", "largest > N", "not (N > sum)", "N <= sum"]
    ends += ["sum >= N or x == 5", "product >= 2*N or sum >= N", "sum >= N + 4 or sum == N"]
    ends += {1: ["x >= N", "x*x >= N*N"], 2: ["x + 2*y >= N", "x >= N or y >= N - 2"]}.get(
        count, []
    )
    arguments = {
        "moves": some_moves(draw, GROWING, GROWING_PAIRS, count),
        "end": draw.choice(ends),
        **some_options(draw, count, has_end=True),
    }
    if draw.random() < 0.1:
        arguments |= {"end": "product >= N", "moves": one_heap_moves(draw, GROWING, count)}
        return with_starts(draw, arguments, [size] * count, low=1, N=2 * size)
    if draw.random() < 0.1:
        arguments |= {"end": "x == N", "legal": "sum <= N + 2"}
    return with_starts(draw, arguments, [size] * count, N=some_thresholds(draw, size + count))


def shrinking(draw, shape=None):
    count, size = shape or small_shape(draw)
    ends = ["sum <= N", "sum < N", "largest <= N", "smallest <= N", "product <= N", "x == N"]
    end = draw.choice([*ends, "sum == 0", None, None, None])
    arguments = {"moves": some_moves(draw, SHRINKING, SHRINKING_PAIRS, count)}
    arguments |= ({"end": end} if end else {}) | some_options(draw, count, has_end=bool(end))
    return with_starts(draw, arguments, [size] * count, N=some_thresholds(draw, size // 4))


def wide(draw):
    """Thousands of positions, so that a table is filled in several blocks."""
    shape = draw.choice([(1, draw.randint(1100, 5000)), (2, draw.randint(40, 75)), (3, 18)])
    return draw.choice([growing, shrinking])(draw, shape)


def signed(draw):
    count = draw.choice([1, 1, 2])
    size, (sign, end) = size_for(draw, count), draw.choice([("+", "sum >= N"), ("-", "sum <= -N")])
    moves = [f"{sign}D", f"x -> x {sign} a if C", f"x -> x {sign} 1 {sign} x % 3"]
    moves = draw.sample(moves, 2) + draw.choice([[], [], ["//2"], ["*2"], ["/2"], ["+50%"]])
    arguments = {"moves": [fill(draw, move, ["x"]) for move in moves], "end": end, "signed": True}
    arguments |= some_options(draw, count, has_end=True)
    if len(moves) > 2:
        arguments["legal"] = f"smallest >= -{size} and largest <= {size}"
    return with_starts(draw, arguments, [size // 2] * count, low=-size // 2, N=size // 2)


def huge(draw):
    """Few positions, far from zero."""
    count, base = draw.choice([1, 1, 2]), draw.choice(HUGE)
    size, grows = size_for(draw, count), draw.random() < 0.5
    templates = [text for text in (GROWING if grows else SHRINKING) if "(1, x" not in text]
    templates = [text for text in templates if ", x" not in text and "x*x" not in text]
    arguments = {"moves": one_heap_moves(draw, templates, count)}
    arguments |= some_options(draw, 1, has_end=True)
    arguments["end"] = "sum >= N" if grows else "sum <= N"
    if "product" in str(arguments):
        arguments = {name: arguments[name] for name in ("moves", "end")}
    case = with_starts(draw, arguments, [size] * count, N=base + (size if grows else 2))
    return Case(arguments, (f"{base} + {case.start[0]}", *case.start[1:]), case.values)


def cyclic(draw):
    count = draw.choice([1, 1, 2, 2, 3])
    size = size_for(draw, count) * 2 // 3
    moves = one_heap_moves(draw, GROWING, count)[:2] + one_heap_moves(draw, SHRINKING, count)[:2]
    if count > 1 and draw.random() < 0.4:
        moves.append(on_two_heaps(draw, draw.choice(["{1}, {0}", "{0} - 1, {1} + 1"]), count))
    arguments = {"moves": moves, **some_options(draw, count, has_end=True)}
    arguments["end"] = draw.choice(["sum == N", "x == 0", "largest >= N", "sum % 11 == 7"])
    arguments["legal"] = f"largest <= {size + 2} and ({arguments.get('legal', 1)})"
    return with_starts(draw, arguments, [size] * count, N=some_thresholds(draw, size))


def shifting(draw):
    """Stones go from heap to heap, so that no heap alone need keep to one direction."""
    count = draw.choice([2, 2, 3])
    moves = [on_two_heaps(draw, pair, count) for pair in draw.sample(SHIFTS, draw.randint(1, 3))]
    moves += one_heap_moves(draw, SHRINKING, count)[: draw.randint(0, 1)]
    arguments = {"moves": moves, **some_options(draw, count, has_end=False)}
    return with_starts(draw, arguments, [size_for(draw, count) * 2 // 3] * count)


def counting(draw):
    """A variable that only the length of play bounds, or that pays for moves the other way."""
    size, grows = draw.randint(8, 24), draw.random() < 0.5
    ahead, back = ("+", "-") if grows else ("-", "+")
    start, templates = draw.choice(COUNTS)
    moves = [fill(draw, text.format(ahead=ahead, back=back), ["x"]) for text in templates]
    arguments = {"moves": moves, "end": "x >= N" if grows else "x <= 1"}
    arguments[draw.choice(["state", "per_player"])] = {"Count": start}
    return with_starts(draw, arguments | draw.choice([{}, {"misere": True}]), [size], N=size)


def many_moves(draw):
    """Subtraction games with dozens of moves from a position."""
    sizes = draw.choice([[60], [130], [200], [750], [30, 24], [70, 8], [40, 4, 3], [9, 9, 9]])
    count = len(sizes)
    moves = [fill(draw, draw.choice(POWERS if sizes == [750] else MANY_TAKES))]
    if count > 1 and draw.random() < 0.6:
        moves.append(on_two_heaps(draw, SHRINKING_PAIRS[-1], count))
    if draw.random() < 0.2:
        moves.append(fill(draw, "-D"))
    arguments = {"moves": moves} | draw.choice([{}, {}, {"misere": True}])
    if draw.random() < 0.5:
        arguments["end"] = draw.choice(["sum <= N", "x == 0", "largest < N", "smallest == N"])
    return with_starts(draw, arguments, sizes, N=draw.randint(1, 6))


def thresholds(draw):
    """One heap, and many values of the threshold."""
    grows, size = draw.random() < 0.8, draw.randint(12, 70)
    templates = (GROWING if grows else SHRINKING)[: SHORTHANDS if draw.random() < 0.6 else None]
    end = draw.choice(["x >= N", "x >= N", "x > N", "sum >= N + 2"]) if grows else "x <= N"
    arguments = {"moves": one_heap_moves(draw, templates, 1), "end": end}
    if draw.random() < 0.4:
        arguments |= some_options(draw, 1, has_end=True)
    return with_starts(draw, arguments, [size], N=some_values(draw, draw.randint(0, 3), size))


def independent(draw):
    """Heaps that never look at each other, so that the game is a sum."""
    count = draw.choice([2, 2, 3, 4])
    templates = [text for text in SHRINKING + MANY_TAKES if "other" not in text]
    arguments = {"moves": one_heap_moves(draw, templates, 1)}
    # Most of these leave it a sum in looks only.
    extras = [{"misere": True}, {"end": "sum == 0"}, {"end": "smallest == 0"}, {"passes": 1}]
    arguments |= draw.choice([*extras, {"legal": "sum != 4"}, *[{}] * 8])
    return with_starts(draw, arguments, [size_for(draw, count) for _ in range(count)])


def periodic(draw):
    """One long heap and constant moves, whose colours have a pattern."""
    size, amounts = draw.randint(300, 1500), draw.sample(range(1, 9), draw.randint(1, 3))
    if draw.random() < 0.5:
        arguments = {"moves": [f"-{amount}" for amount in amounts]}
        arguments |= draw.choice([{}, {"end": "x <= 5"}])
    else:
        far = draw.choice([[], ["*2"], ["*3"], ["*2", "+50%"]])
        arguments = {"moves": [f"+{amount}" for amount in amounts] + far, "end": "x >= N"}
    arguments |= draw.choice([{}, {}, {"misere": True}])
    return with_starts(draw, arguments, [size], N=size)


def splitting(draw):
    """Heaps that become several. Half of the games are sums."""
    sizes = draw.choice([[14], [18], [9], [7, 6], [4, 5, 3]])
    moves = [fill(draw, move, ["x", "a"]) for move in draw.sample(SPLITS, draw.randint(1, 2))]
    moves += one_heap_moves(draw, SHRINKING + MANY_TAKES, 1)[: draw.randint(0, 2)]
    ends = ["sum <= N", "largest <= 2", "smallest == N", "product > 3 * N", "product == 1"]
    extras = [{"misere": True}, {"end": draw.choice(ends)}, {"legal": "smallest != 2"}]
    extras += [{"end": "largest < N", "mover_loses_if": "sum % 2 == 0"}, {"passes": 1}]
    extras += [{"no_repeat": draw.choice(["own", "opponent"])}]
    arguments = {"moves": moves}
    for extra in draw.sample(extras, draw.choice([0, 0, 1, 2])):
        arguments |= extra
    if "end" in arguments and draw.random() < 0.3:
        arguments |= {"moves": [*moves, "+1"], "legal": f"sum <= {sum(sizes) - 3}"}
    return with_starts(draw, arguments, sizes, N=some_thresholds(draw, 4))


def remembering(draw):
    """Shared variables and those of each player, in games of most kinds."""
    case = draw.choice([growing, growing, shrinking, shrinking, cyclic, splitting])(draw)
    arguments, words = dict(case.arguments), ["x", "a"]
    moves = [move for move in arguments["moves"] if " for " in move or " if " in move]
    actions = [move for move in arguments["moves"] if move not in moves] or ["-1"]
    for name in draw.sample(["Used", "Left"], draw.choice([1, 1, 2])):
        (start, tails), is_own = draw.choice(MEMORIES), draw.random() < 0.5
        arguments.setdefault("per_player" if is_own else "state", {})[name] = start
        words += [name, f"their({name})"][: 1 + is_own]
        for tail in [tails[0], draw.choice(tails)]:
            action = draw.choice(actions * 5 + ["x -> x"])
            tail_words = words[1:] if "," in action.split("->")[0] else words
            moves.append(action + fill(draw, tail.replace("V", name), tail_words))
    arguments["moves"] = moves + actions[: draw.randint(0, 2)]
    role = draw.choice(["legal", "end", "mover_loses_if", None, None])
    if role == "legal" or (role and "end" in arguments):
        test = f"{draw.choice(words[2:])} + sum % 2 {'!=' if role == 'legal' else '=='} 2"
        joint = "and" if role == "legal" else "or"
        arguments[role] = f"({arguments[role]}) {joint} {test}" if role in arguments else test
    arguments["moves"] = list(dict.fromkeys(arguments["moves"]))
    return Case(arguments, case.start, {"a": 2} | case.values)


def separate(draw):
    """Each player has some of the moves, and a few are open to both."""
    case = draw.choice([growing, growing, shrinking, cyclic, cyclic, splitting, remembering])(draw)
    moves = draw.sample(case.arguments["moves"], len(case.arguments["moves"]))
    cut = draw.randint(1, len(moves))
    arguments = case.arguments | {
        "moves": {"petya": moves[:cut], "vanya": moves[cut - draw.randint(cut == len(moves), 1) :]}
    }
    if "no_repeat" in arguments:
        arguments["no_repeat"] = "own"
    return Case(arguments, case.start, case.values)


def exam(draw):
    """The games on which the written solutions are tested."""
    game = random_game(draw)
    names = STARTS[: len(game.starts[0])]
    return Case(game.arguments, tuple(names), dict.fromkeys(names, range(game.starts[-1][0] + 1)))


def faulty(draw):
    """A game with a rule that fails at some sizes, which play may or may not reach."""
    count, grows = draw.choice([1, 1, 1, 2]), draw.random() < 0.5
    size, sign = size_for(draw, count) // 2 + 4, "+" if grows else "-"
    step, size_of_fault = draw.choice([1, 2, 2, 3]), draw.randrange(size + 3)
    fault = draw.choice(FAULTS).replace("F", str(size_of_fault))
    guard = draw.choice([f"x != {size_of_fault}", f"x > {size_of_fault}", "x % 2 == 0", "x < 0"])
    arguments = {"moves": [f"{sign}{step}", draw.choice([f"{sign}{2 * step}", f"{sign}6"])]}
    arguments["end"] = f"sum >= {size}" if grows else "sum <= 1"
    move = f"x -> x {sign} {step} * (1 + ({fault}) % 2)"
    name, rule = draw.choice(
        [
            ("moves", move),
            ("moves", f"{move} if {guard}"),
            ("moves", f"{move} for j in range({guard})"),
            ("moves", f"x -> x {sign} {step} if {guard} and {fault}"),
            ("moves", f"x -> x {sign} {step} if not ({guard}) or {fault}"),
            ("moves", f"x -> x {sign} {step} if 0 < ({guard}) <= {fault}"),
            ("legal", f"({fault}) % 5 != 4"),
            ("end", f"{arguments['end']} or {fault} == 99"),
            ("mover_loses_if", f"({fault}) % 2 == 0"),
        ]
    )
    arguments[name] = [*arguments["moves"], rule] if name == "moves" else rule
    if "legal" not in arguments and draw.random() < 0.3:
        arguments["legal"] = f"x != {size_of_fault}"
    arguments |= draw.choice([{}, {}, {"misere": True}, {"no_repeat": "opponent"}, {"passes": 1}])
    first = draw.randrange(size - 1)
    starts = draw.choice([range(first, size), range(first % step, size, step), [first]])
    return Case(arguments, ("S", "T")[:count], {"S": starts, "T": range(0, 4, step)})


# Each family, with its number of cases in an ordinary run.
FAMILIES = {
    growing: 50,
    shrinking: 44,
    wide: 5,
    signed: 12,
    huge: 16,
    cyclic: 24,
    shifting: 30,
    counting: 20,
    many_moves: 12,
    thresholds: 12,
    independent: 16,
    periodic: 6,
    splitting: 30,
    remembering: 40,
    separate: 30,
    exam: 30,
}


def numbers(count):
    return range(round(count * float(TIMES)))


def seeded(*key):
    return random.Random(repr((SEED, *key)))


def solvable_case(family, number):
    """A case of the family that is small enough for the reference."""
    draw = seeded(family.__name__, number)
    while True:
        case = family(draw)
        try:
            if sum(len(game.graph) for game in case.games):
                return case
        except (TooLargeError, OverflowError):
            continue
