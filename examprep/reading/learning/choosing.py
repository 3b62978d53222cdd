"""Which methods a part uses: its own, those of the passages around it, or those of the parts before it."""

from dataclasses import dataclass
from itertools import product

import sympy

from examprep.reading.learning.methods import CHOICES, ON_ACTIONS, read_methods
from examprep.reading.paper import Doubt, Paper, Piece

MAX_METHODS = 6


@dataclass(frozen=True)
class Method:
    name: str | None
    n: int | None
    lam: str | None  # a number, `λ` where it has traces, or `return` for the λ-return
    choices: dict[str, str]
    numbers: dict[str, sympy.Expr]  # γ and α, where a stated rule holds them


class Chooser:
    def __init__(self, paper: Paper, referred: dict[Piece, Piece | None], on_actions: bool) -> None:
        self.on_actions = on_actions
        self.referred = referred
        self.named = {passage: read_methods(passage) for passage in paper.passages}

    def methods(self, piece: Piece) -> list[Method]:
        bases, source = self._bases(piece)
        found: list[Method] = []
        if not bases and not self.on_actions and any(named.of("hint") for named in self.named.values()):
            bases = ["td"]  # the TD error is spoken of
        for base in bases or [None]:
            lists = {topic: self._choice(topic, piece, source) for topic in ("n", *CHOICES)}
            lists["visits"] = lists["visits"] if base in ("mc", "importance", None) else []
            lists["n"] = lists["n"] if base != "mc" else []
            for values in product(*(values or [""] for values in lists.values())):
                choices = {topic: value for topic, value in zip(lists, values, strict=True) if value}
                lam = self._choice("lambda", piece, source)
                numbers = {name: sympy.Rational(value) for name in ("alpha", "gamma") for value in self._choice(name, piece, piece)}
                n = int(choices.pop("n", 0)) or None
                method = Method(_name(base, choices, lam), n, lam[-1] if lam else None, choices, numbers)
                found += [method] if method not in found else []
        if len(found) > MAX_METHODS:
            raise Doubt("Many methods are named here. Ask for one at a time.")
        return found

    def _own_bases(self, piece: Piece, at: int) -> list[str]:
        named = self.named[piece.scope[at]]
        bases = named.of("method")
        if bases == ["td"] and named.asked.get("method") and set(named.told.get("method", ())) & set(ON_ACTIONS):
            bases = named.told["method"]
        if set(bases) & set(ON_ACTIONS) and not any(t.kind == "call" and t.base in "Vv" and t.subject is None for p in piece.scope for t in p.tokens):
            bases = [base for base in bases if base != "td"]
        if "expected-sarsa" in bases or "double-q" in bases:
            bases = bases if named.asked.get("method") else [b for b in bases if b in ("expected-sarsa", "double-q")] if not piece.scope[at].has("every", "all") else bases
        if "importance" in bases or "importance" in named.told.get("method", ()):
            bases = [base for base in bases if base not in ("mc", "importance")] or ["importance"]
        return bases

    def _bases(self, piece: Piece) -> tuple[list[str], Piece]:
        """The methods, and the part that names them."""
        own = self._own_bases(piece, -1)
        if not own and (named_part := self.referred[piece]):
            return self._bases(named_part)
        outer = next(filter(None, (self._own_bases(piece, at) for at in range(len(piece.scope) - 2, -1, -1))), [])
        if own == ["td"] and len(outer) == 1 and outer[0] in ON_ACTIONS and not self.named[piece.own].of("lambda"):
            own = outer
        if own == ["mc"] and outer == ["importance"] and not self.named[piece.own].of("visits"):
            own = outer
        source = next((other for other in reversed(piece.earlier) if self._own_bases(other, -1)), None)
        earlier = self._own_bases(source, -1) if source else []
        mine = self.named[piece.own]
        if not own and piece.own is not piece.scope[0]:
            if mine.of("n") or mine.of("lambda") or mine.of("traces") or mine.of("view"):
                fitting = [base for base in (*outer, *earlier) if base in ("td", *ON_ACTIONS)][:1]
                return fitting, piece if mine.of("n") or mine.of("lambda") or not source else source
            if mine.of("visits") or mine.of("weighting"):
                return [base for base in (*outer, *earlier) if base in ("mc", "importance")][:1], piece
            source = next((other for other in reversed(piece.earlier) if any(map(self.named[other.own].of, ("method", "n", "lambda", "visits", "weighting")))), None)
            if source and not self._own_bases(source, -1):
                return self._bases(source)[0], source
        if own:
            is_asked = bool(self.named[piece.own].asked.get("method")) or piece.own.has("all", "outcome")
            if len(own) > 1 and not is_asked:
                raise Doubt(f"It is not clear whether to use {own[0]} or {own[1]}.")
            return own, piece
        if source and earlier and (len(outer) != 1 or earlier == outer):
            is_each = len(outer) > 1 and piece.own.has("all")
            return (outer, piece) if is_each else (earlier, source)
        if earlier and not piece.own.has("restarts"):
            raise Doubt(f"It is not clear whether this part uses {outer[0]} or {earlier[0]}.")
        return outer, piece

    def _choice(self, topic: str, piece: Piece, source: Piece) -> list[str]:
        """From the nearest passage that has one. A part that names a plain method does not inherit n or λ from another part."""
        passages = [piece.own, source.own, *reversed(piece.scope[:-1])]
        if topic in ("n", "lambda"):
            for passage in passages:
                named = self.named[passage]
                if named.of("n") or named.of("lambda"):
                    return named.of(topic)
        return next(filter(None, (self.named[passage].of(topic) for passage in passages)), [])


def _name(base: str | None, choices: dict[str, str], lam: list[str]) -> str | None:
    if "weighting" in choices and base in (None, "mc", "importance"):
        return f"{choices['weighting']}-is"
    if base == "importance":
        return "importance"
    if base in (None, "mc") and "visits" in choices:
        return f"{choices['visits']}-mc"
    if base in (None, "td", "sarsa") and (choices.get("view") == "forward-view" or (lam[-1:] == ["return"] and "view" not in choices)):
        return "lambda-return"
    return "batch-td" if base == "td" and "batch" in choices else base
