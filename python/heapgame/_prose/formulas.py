"""Rules that are not plain arithmetic, written as a textbook would write them.

The notation reads as Python's does, so Python's parser takes it apart. Whatever has no wording
here is quoted as it was given.
"""

import ast
import re
from collections.abc import Callable, Mapping

from heapgame._prose.words import Words

# A longer rule is quoted, which also bounds the depth of the recursion.
LONGEST_WORDED = 200

OR, AND, RELATION, SUM, PRODUCT, POWER, ATOM = range(7)
OPERATORS = {
    ast.Add: (" + ", SUM),
    ast.Sub: (" − ", SUM),
    ast.Mult: ("·", PRODUCT),
    ast.Mod: (" mod ", PRODUCT),
    ast.Pow: ("^", POWER),
}
RELATIONS = {ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
MEASURES = {"sum": "{}", "product": "{}", "largest": "max({})", "smallest": "min({})"}
HEAP_NAMES = "xyz"


class UnwordedError(Exception):
    """The rule has a part for which there are no words."""


class Formula:
    """Words one rule, with `values` in the place of its unknowns."""

    def __init__(self, say: Words, text: str, heaps: int, values: Mapping[str, int]) -> None:
        self._say, self._text, self._heaps = say, text, heaps
        names = re.findall(r"[^\W\d]\w*", text)
        self._values = {name: value for name, value in values.items() if name in names}
        # What a reader has to be told, as keys of the catalogue in order of first use.
        self._notes: dict[str, None] = {}

    def move(self, inside: str) -> str:
        """What a player may do. `inside` says which heap a one-heap move acts on."""
        return self._attempt(lambda: self._arrow(inside), "formula.quoted_move")

    def condition(self) -> str:
        """A clause that is true where the rule holds."""

        def clause() -> str:
            self._notes[f"note.heaps_{min(self._heaps, len(HEAP_NAMES) + 1)}"] = None
            return self._truth(self._parse(self._text), OR)

        return self._attempt(clause, "formula.quoted_condition")

    def _attempt(self, word: Callable[[], str], quoted: str) -> str:
        try:
            if len(self._text) > LONGEST_WORDED:
                raise UnwordedError
            text, notes = word(), [self._say(note) for note in self._notes]
        except UnwordedError:
            text = self._say(quoted, text=" ".join(self._text.split()))
            notes = [f"{name} = {value}" for name, value in self._values.items()]
        return self._say("formula.noted", text=text, notes="; ".join(notes)) if notes else text

    def _parse(self, text: str) -> ast.expr:
        # Python warns of a number that touches a word, as in "1if".
        spaced = re.sub(r"\b([0-9]+)(?=[^\W\d_])", r"\1 ", " ".join(text.split()))
        try:
            tree = ast.parse(spaced, mode="eval").body
        except SyntaxError:
            raise UnwordedError from None
        for node in ast.walk(tree):
            match node:
                case ast.Name(name, ast.Store()) if name in self._values:
                    raise UnwordedError  # A loop's name hides an unknown.
        return tree

    def _arrow(self, inside: str) -> str:
        before, arrow, after = self._text.partition("->")
        names = [name.strip() for name in before.split(",")]
        if not arrow or self._values.keys() & names:
            raise UnwordedError
        split = _first_clause(after)
        match self._parse(f"[({after[:split]}) for _ in _ {after[split:]}]"):
            case ast.ListComp(result, [first, *loops]):
                new = self._number(result, OR)
            case _:
                raise UnwordedError
        if names[1:]:
            parts = [self._say("formula.all_heaps", old=f"({', '.join(names)})", new=new)]
        else:
            parts = [self._say("formula.one_heap", inside=inside, new=new)]
        parts += [self._say("formula.where", **self._loop(loop)) for loop in loops]
        if tests := [test for loop in (first, *loops) for test in loop.ifs]:
            test = ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0]
            parts.append(self._say("formula.provided", test=self._truth(test, OR)))
        return ", ".join(parts)

    def _loop(self, loop: ast.comprehension) -> dict[str, str]:
        if not isinstance(loop.target, ast.Name):
            raise UnwordedError
        return {"name": loop.target.id, "values": self._among(loop.iter)}

    def _among(self, values: ast.expr) -> str:
        match values:
            case ast.Call(ast.Name("range"), [stop]):
                return self._say("formula.range", low=0, high=self._before(stop))
            case ast.Call(ast.Name("range"), [low, stop]):
                low_text = self._number(low, OR)
                return self._say("formula.range", low=low_text, high=self._before(stop))
            case ast.Tuple(items) | ast.List(items) | ast.Set(items) if items:
                listed = ", ".join(self._number(item, OR) for item in items)
                return self._say("formula.listed", items=listed)
        raise UnwordedError

    def _before(self, stop: ast.expr) -> str:
        match stop:
            case ast.Constant(int(number)):
                return str(number - 1)
            case ast.Name(name) if name in self._values:
                return str(self._values[name] - 1)
            case ast.BinOp(last, ast.Add(), ast.Constant(1)):
                return self._number(last, OR)
        return f"{self._number(stop, SUM)} − 1"

    def _truth(self, node: ast.expr, least: int) -> str:
        text, precedence = self._clause(node)
        return text if precedence >= least else f"({text})"

    def _clause(self, node: ast.expr) -> tuple[str, int]:
        say = self._say
        match node:
            case ast.BoolOp(operator, parts):
                word, precedence = ("or", OR) if isinstance(operator, ast.Or) else ("and", AND)
                clauses = [self._truth(part, RELATION) for part in parts]
                return f" {say(f'formula.{word}')} ".join(clauses), precedence
            case ast.UnaryOp(ast.Not(), part):
                return say("formula.not", clause=self._truth(part, RELATION)), OR
            case ast.Call(ast.Name("any" | "all" as word), [ast.GeneratorExp(part, [loop])]):
                if loop.ifs:
                    raise UnwordedError
                clause = self._truth(part, RELATION)
                return say(f"formula.{word}", clause=clause, **self._loop(loop)), OR
            case ast.Compare(ast.BinOp(number, ast.Mod(), divisor), [ast.Eq()], [ast.Constant(0)]):
                return self._divisibility(number, divisor, divides=True), RELATION
            case (
                ast.Compare(ast.BinOp(number, ast.Mod(), divisor), [ast.NotEq()], [ast.Constant(0)])
                | ast.Compare(
                    ast.BinOp(number, ast.Mod(), ast.Constant(2) as divisor),
                    [ast.Eq()],
                    [ast.Constant(1)],
                )
                | ast.BinOp(number, ast.Mod(), divisor)
            ):
                return self._divisibility(number, divisor, divides=False), RELATION
            case ast.Compare(first, relations, rest):
                text = self._number(first, SUM)
                for relation, number in zip(relations, rest, strict=True):
                    if type(relation) not in RELATIONS:
                        raise UnwordedError
                    text += f" {RELATIONS[type(relation)]} {self._number(number, SUM)}"
                return text, RELATION
        return f"{self._number(node, SUM)} ≠ 0", RELATION

    def _divisibility(self, number: ast.expr, divisor: ast.expr, *, divides: bool) -> str:
        by = self._number(divisor, SUM)
        keys = ("odd", "even") if by == "2" else ("indivisible", "divisible")
        return self._say(f"formula.{keys[divides]}", number=self._number(number, SUM), by=by)

    def _number(self, node: ast.expr, least: int) -> str:
        text, precedence = self._term(node)
        return text if precedence >= least else f"({text})"

    def _term(self, node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Constant(int(number)):
                return str(number), ATOM
            case ast.Name(name):
                return self._name(name)
            case ast.UnaryOp(ast.USub(), operand):
                return f"−{self._number(operand, POWER)}", SUM
            case ast.BinOp(left, ast.FloorDiv(), right):
                self._notes["note.floor"] = None
                return f"⌊{self._number(left, PRODUCT)}/{self._number(right, POWER)}⌋", ATOM
            case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
                sign, precedence = OPERATORS[type(operator)]
                # Few readers know how tightly mod binds, so it gets brackets either way.
                is_mod = isinstance(operator, ast.Mod)
                if is_mod:
                    self._notes["note.mod"] = None
                first = self._number(left, precedence + (is_mod or precedence == POWER))
                text = f"{first}{sign}{self._number(right, precedence + 1)}"
                return text, SUM if is_mod else precedence
            case ast.Tuple(items):
                return f"({', '.join(self._number(item, OR) for item in items)})", ATOM
            case ast.Call(ast.Name("min" | "max" | "gcd" | "abs" | "isqrt" as name), items):
                inner = ", ".join(self._number(item, OR) for item in items)
                return self._say(f"function.{name}", inner=inner), ATOM
        raise UnwordedError

    def _name(self, name: str) -> tuple[str, int]:
        if name in self._values:
            value = self._values[name]
            return (str(value), ATOM) if value >= 0 else (f"−{-value}", SUM)
        if name == "other":
            if self._heaps == 1:
                return "0", ATOM
            self._notes["note.other" if self._heaps == 2 else "note.others"] = None
            return "y", ATOM
        if name not in MEASURES:
            return name, ATOM
        if self._heaps == 1:
            return "x", ATOM
        if self._heaps > len(HEAP_NAMES) or "->" in self._text:
            self._notes[f"note.{name}"] = None
            return name, ATOM
        joint, precedence = {"sum": (" + ", SUM), "product": ("·", PRODUCT)}.get(name, (", ", ATOM))
        return MEASURES[name].format(joint.join(HEAP_NAMES[: self._heaps])), precedence


def _first_clause(text: str) -> int:
    """Where the first `for` or `if` outside brackets stands, or else the end."""
    depth = 0
    for token in re.finditer(r"([(\[{])|([)\]}])|(?<![^\W\d])(?:for|if)\b", text):
        if token.lastindex is None and depth == 0:
            return token.start()
        depth += bool(token[1]) - bool(token[2])
    return len(text)
