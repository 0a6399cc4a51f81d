"""Programs as students write them, right and wrong. None is run in choosing the tests."""

import ast
import sys
from functools import cache

TABLES = """\
n, a, b, d = map(int, input().split())
wins = [False] * (n + 1)
length = [0] * (n + 1)
step = [n] * (n + 1)
edges = 0
for s in range(n - 1, 0, -1):
    heaps = [s + a, s + b, s * d]
    if s % 2 == 0:
        heaps.append(s * 3 // 2)
    moves = sorted({n if t >= n else t for t in heaps})
    good = [t for t in moves if not wins[t]]
    wins[s] = len(good) > 0
    edges += len(good)
    for t in good or moves:
        if length[t] + 1 > length[s]:
            length[s] = length[t] + 1
            step[s] = t
start = n
for s in range(1, n):
    if length[s] > length[start]:
        start = s
path = []
for _ in range(n):
    if start < n:
        path.append(start)
        start = step[start]
print(sum(wins), edges)
print(*[s for s in range(1, n) if not wins[s]])
print(*path, "Win")
"""

LISTS = """\
n, a, b, d = map(int, input().split())
graph = {}
for s in range(1, n):
    graph[s] = []
    for t in (s + a, s + b, s + s // 2 if s % 2 == 0 else s + a, s * d):
        t = min(t, n)
        if t not in graph[s]:
            graph[s].append(t)
lost = {n}
best = {n: []}
for s in sorted(graph, reverse=True):
    if any(t in lost for t in graph[s]):
        graph[s] = [t for t in graph[s] if t in lost]
    else:
        lost.add(s)
    best[s] = [s] + min((best[t] for t in graph[s]), key=lambda p: (-len(p), p))
petya = [s for s in graph if s not in lost]
print(len(petya), sum(len(graph[s]) for s in petya))
print(*sorted(lost - {n}))
print(*min(best.values(), key=lambda path: (-len(path), path)), "Win")
"""

RECURSIVE = """\
import sys
from functools import cache
sys.setrecursionlimit(10000)
n, a, b, d = map(int, input().split())
def moves(s):
    return sorted({min(t, n) for t in [s + a, s + b, s * d] + [s * 3 // 2] * (1 - s % 2)})
@cache
def good(s):
    return [t for t in moves(s) if t == n or not good(t)]
@cache
def path(s):
    return [] if s == n else [s] + max(map(path, good(s) or moves(s)), key=len)
print(sum(bool(good(s)) for s in range(1, n)), sum(len(good(s)) for s in range(1, n)))
print(*[s for s in range(1, n) if not good(s)])
print(*max(map(path, range(1, n + 1)), key=len), "Win")
"""


def edited(source, old, new):
    assert source.count(old) == 1, old
    return source.replace(old, new)


MERGE = "sorted({n if t >= n else t for t in heaps})"
STARTS = "for s in range(1, n):\n    if length"
BY_NUMBER, BY_TEXT = "(-len(p), p)", "(-len(p), [str(v) for v in p])"
READ = "map(int, input().split())"

# Each has a sentence that the checker's message should hold.
WELL_KNOWN = {
    "odd heaps": edited(TABLES, "s % 2 == 0", "s > 1"),
    "counted twice": edited(TABLES, MERGE, "sorted(min(t, n) for t in heaps)"),
    "> instead of ≥": edited(TABLES, "wins = [", "n += 1\nwins = ["),
    "always started from 1": edited(TABLES, "path = []", "path = []\nstart = 1"),
    "as strings": edited(LISTS, BY_NUMBER, BY_TEXT),
    "keep all their moves": edited(TABLES, "good or moves", "moves"),
    "a later one is taken": edited(TABLES, "+ 1 > length[s]", "+ 1 >= length[s]"),
    "found first": edited(LISTS, BY_NUMBER, "-len(p)"),
    "+50% move is left out": edited(TABLES, "s % 2 == 0", "False"),
    "by 2, not by d": edited(TABLES, "s * d", "s * 2"),
    "Win are left out": edited(TABLES, "+= len(good)", "+= len(good) - (n in good)"),
}

UNFORESEEN = {
    "rounds half to even": edited(
        TABLES, "s * 3 // 2)", "s * 3 // 2)\n    heaps += [round(s * 1.5)]"
    ),
    "half needs a multiple of 4": edited(TABLES, "s % 2 == 0", "s % 4 == 0"),
    "half not from 2": edited(TABLES, "s % 2 == 0", "s % 2 == 0 and s > 2"),
    "parity of n": edited(TABLES, "s % 2 == 0", "n % 2 == 0"),
    "N is a vertex beside Win": edited(TABLES, "+= len(good)", "+= len(good) + (n in heaps)"),
    "merges only neighbours": edited(LISTS, "not in graph[s]", "not in graph[s][-1:]"),
    "merges only with the first": edited(LISTS, "not in graph[s]", "not in graph[s][:1] or t == n"),
    "at most two winning moves": edited(TABLES, "+= len(good)", "+= min(len(good), 2)"),
    "at most three winning moves": edited(TABLES, "+= len(good)", "+= min(len(good), 3)"),
    "at most three moves": edited(TABLES, MERGE, MERGE + "[:3]"),
    "assumes a < b": edited(TABLES, READ, READ + "\nb = max(b, a + 1)"),
    "assumes a is not b": edited(TABLES, READ, READ + "\nb += a == b"),
    "assumes one digit in d": edited(TABLES, READ, READ + "\nd = min(d, 9)"),
    "assumes small steps": edited(TABLES, READ, READ + "\na, b = min(a, 99), min(b, 99)"),
    "swaps b and d": edited(TABLES, "n, a, b, d", "n, a, d, b"),
    "arrays of 1000": edited(TABLES, "[False] * (n + 1)", "[False] * 1000"),
    "lengths in a byte": edited(TABLES, "[0] * (n + 1)", "bytearray(n + 1)"),
    "order of a set": edited(TABLES, MERGE, MERGE.replace("sorted", "list")),
    "prints a set": edited(LISTS, "sorted(lost - {n})", "(lost - {n})"),
    "no start for n = 1": edited(RECURSIVE, "range(1, n + 1)", "range(1, n)"),
    "default recursion limit": edited(RECURSIVE, "10000", "1000"),
    "five starts": edited(TABLES, STARTS, STARTS.replace("1, n", "1, min(n, 6)")),
    "twenty starts": edited(TABLES, STARTS, STARTS.replace("1, n", "1, min(n, 21)")),
    "starts up to a": edited(TABLES, STARTS, STARTS.replace("1, n", "1, min(n, a + 1)")),
    "odd starts": edited(TABLES, STARTS, STARTS.replace("1, n", "1, n, 2")),
    "starts from Vanya's first": edited(TABLES, "path = []", "path = []\nstart = wins.index(0, 1)"),
    "starts as joined text": edited(LISTS, "(-len(path), path)", "(-len(path), str(path))"),
    "longest text": edited(LISTS, "(-len(path), path)", "(-len(str(path)), path)"),
    "least sum": edited(LISTS, BY_NUMBER, "(-len(p), sum(p))"),
    "compared from the end": edited(LISTS, BY_NUMBER, "(-len(p), p[::-1])"),
    "Vanya takes the least step": edited(TABLES, "good or moves", "good or moves[:1]"),
    "Vanya only adds": edited(TABLES, "good or moves", "good or sorted(heaps[:2])"),
    "says No": edited(LISTS, "sorted(lost - {n})", "sorted(lost - {n}) or ['No']"),
}

SWAPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Lt: [ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Or: [ast.And],
}
CONFUSED = {
    **{"a": "bd", "b": "ad", "d": "ab", "s": "tn", "t": "s", "n": "s"},
    **{"min": ["max"], "max": ["min"], "any": ["all"], "sorted": ["list"], "good": ["moves"]},
}


def mutants(source):
    """Every program that differs from this one in one operator, number or name."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for field, value in _slips(node):
            original = getattr(node, field)
            setattr(node, field, value)
            yield ast.unparse(tree)
            setattr(node, field, original)


def _slips(node):
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        return [("op", op()) for op in SWAPS.get(type(node.op), [])]
    if isinstance(node, ast.Compare):
        return [("ops", [op()]) for op in SWAPS.get(type(node.ops[0]), [])]
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return [("value", node.value + 1), ("value", node.value - 1)]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return [("id", name) for name in CONFUSED.get(node.id, [])]
    return []


def output_of(source, test):
    """What the program prints, run in this process; nothing if it crashes."""
    lines = []
    names = {
        "input": lambda: " ".join(map(str, test)),
        "print": lambda *words: lines.append(" ".join(map(str, words)) + "\n"),
    }
    limit = sys.getrecursionlimit()
    try:
        exec(_compiled(source), names)
    except Exception:
        return ""
    finally:
        sys.setrecursionlimit(limit)
    return "".join(lines)


@cache
def _compiled(source):
    return compile(source, "<student>", "exec")
