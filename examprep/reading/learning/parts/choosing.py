"""Which methods a part uses: its own, those of the passages around it, or those of the parts before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import sympy

from examprep.reading.learning.parts.methods import CHOICES, LAMBDA_RETURN, ON_ACTIONS, read_methods
from examprep.reading.sentences.paper import Doubt, Paper, Passage, Piece
from examprep.reading.sentences.spots import says

MAX_METHODS = 6
AVERAGES = ("mc", "first-visit-mc", "every-visit-mc", "ordinary-is", "weighted-is", "importance")


@dataclass(frozen=True)
class Method:
    name: str | None  # as in a problem file; or `importance`, where it is not said which kind
    n: int | None
    lam: str | None  # a number, WITH_TRACES or LAMBDA_RETURN
    choices: dict[str, str]
    numbers: dict[str, sympy.Expr]  # γ and α, where a stated rule holds them

    @property
    def is_one_step(self) -> bool:
        return self.name in ("td", *ON_ACTIONS) and self.n in (None, 1) and self.lam in (None, "0")


class Chooser:
    def __init__(self, paper: Paper, referred: dict[Piece, Piece | None], on_actions: bool) -> None:
        self.named = {passage: read_methods(passage) for passage in paper.passages}
        self.names_any = any(named.asked or named.told for named in self.named.values())
        self._referred = referred
        self._has_v = any(t.kind == "call" and t.base in ("V", "v") for each in paper.passages for t in each.tokens)
        is_implied = not on_actions and any(named.of("hint") for named in self.named.values())
        self._default = ["td"] if is_implied else []  # where a TD error is spoken of
        named = {base for each in self.named.values() for base in each.of("method") if base in ON_ACTIONS}
        self._for_actions = [] if any(passage.has("instead") for passage in paper.passages) else list(named)
        self._chosen: dict[Piece, tuple[list[str], Piece]] = {}

    def methods(self, piece: Piece) -> list[Method]:
        bases, source = self._chosen[piece] = self._bases(piece)
        if not bases and piece.own.has("td-error", "target") and len(self._for_actions) == 1:
            bases = self._for_actions  # the TD error comes before the part that names its method
        found: list[Method] = []
        for method in (each for base in bases or self._default or [""] for each in self._variants(base, piece, source)):
            found += [] if method in found else [method]
        if len(found) > MAX_METHODS:
            raise Doubt("Many methods are named here. Ask for one at a time.")
        return found

    def _variants(self, base: str, piece: Piece, source: Piece) -> Iterator[Method]:
        passages = [piece.own, source.own, *reversed(piece.scope[:-1])]
        is_own_return = piece.own.has("return") and not piece.own.has("update")  # and takes no n from another part
        around = [passage for passage in passages if passage in piece.scope or not is_own_return]
        horizon = [each for each in around if self.named[each].has("n", "lambda")][:1]  # one rules out the other
        lists = {topic: self._nearest(topic, passages) for topic in CHOICES}
        lists["n"] = self._nearest("n", horizon) if base != "mc" else []
        has_scripts = any(token.base == "G" and token.text != "G" for token in piece.own.tokens)
        if not horizon and self.named[piece.own].has("some-n") and not has_scripts:
            raise Doubt("The n of the n-step method is not given.")
        lists["visits"] = lists["visits"] if base in ("mc", "importance", "") else []
        lam = next(reversed(self._nearest("lambda", horizon)), None)
        numbers = {name: sympy.Rational(text) for name in ("alpha", "gamma") for text in self._nearest(name, passages)}
        for values in product(*(values or [""] for values in lists.values())):
            choices = {topic: value for topic, value in zip(lists, values, strict=True) if value}
            yield Method(_name(base, choices, lam), int(choices.pop("n", 0)) or None, lam, choices, numbers)

    def _nearest(self, topic: str, passages: list[Passage]) -> list[str]:
        return next(filter(None, (self.named[passage].of(topic) for passage in passages)), [])

    def _bases(self, piece: Piece) -> tuple[list[str], Piece]:
        """The methods, and the part that names them."""
        mine = self.named[piece.own]
        outer = next(filter(None, map(self._named_in, reversed(piece.scope[:-1]))), [])
        if own := self._named_in(piece.own):
            return self._specified(own, outer, piece), piece
        last = self._referred[piece] or next(reversed(self._chosen), None)
        earlier, source = self._chosen.get(last or piece, ([], piece))
        if mine.has("n", "lambda", "traces", "view"):
            bases = [base for base in (*outer, *earlier) if base in ("td", *ON_ACTIONS)]
            return bases[:1], piece if mine.has("n", "lambda") else source
        if mine.has("visits", "weighting"):
            return [base for base in (*outer, *earlier) if base in ("mc", "importance")][:1], piece
        is_for_all = len(outer) > 1 and piece.own.has("all")
        if self._referred[piece] or not (is_for_all or (len(outer) == 1 and earlier != outer)):
            return earlier or outer, source
        if earlier and not is_for_all and not piece.own.has("restarts"):
            raise Doubt(f"It is not clear whether this part uses {outer[0]} or {earlier[0]}.")
        return outer, piece

    def _named_in(self, passage: Passage) -> list[str]:
        """Without the general names that stand beside a special one: TD beside SARSA, MC beside importance sampling."""
        named = self.named[passage]
        bases, told = named.of("method"), named.told.get("method", [])
        if set(bases) & set(ON_ACTIONS) and not self._has_v:
            bases = [base for base in bases if base != "td"]
        special = [base for base in bases if base in ("expected-sarsa", "double-q")]
        if special and not named.asked.get("method") and not passage.has("all"):
            return special
        if "importance" in (*bases, *told):
            return [base for base in bases if base not in ("mc", "importance")] or ["importance"]
        return bases

    def _specified(self, own: list[str], outer: list[str], piece: Piece) -> list[str]:
        mine = self.named[piece.own]
        is_general_td = own == ["td"] and len(outer) == 1 and outer[0] in ON_ACTIONS and not mine.has("lambda")
        if is_general_td or (own == ["mc"] and outer == ["importance"] and not mine.has("visits")):
            return outer
        opposite = {"sarsa": "off policy", "q-learning": "on policy"}.get(own[0], "") if len(own) == 1 else ""
        if not mine.asked.get("method") and any(says(line.tokens, opposite) for line in piece.requests):
            raise Doubt(f"{own[0]} is named, but the {opposite} update is asked for.")
        is_either = says(piece.own.tokens, "whichever", "either", "whether") and says(piece.own.tokens, "or")
        if len(own) > 1 and (is_either or not (mine.asked.get("method") or piece.own.has("all", "outcome"))):
            raise Doubt(f"It is not clear whether to use {own[0]} or {own[1]}.")
        return own


def _name(base: str, choices: dict[str, str], lam: str | None) -> str | None:
    if "weighting" in choices and base in ("", "mc", "importance"):
        return f"{choices['weighting']}-is"
    if "visits" in choices and base in ("", "mc"):
        return f"{choices['visits']}-mc"
    if base in ("", "td", "sarsa") and choices.get("view", "forward-view" * (lam == LAMBDA_RETURN)) == "forward-view":
        return "lambda-return"
    return "batch-td" if base == "td" and "batch" in choices else base or None
