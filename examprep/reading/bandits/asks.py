"""From requests to asks: the method that each means, and which kind of mean."""

import re
from dataclasses import dataclass, field

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.question import Part
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.requests import Request, method_in
from examprep.reading.paper import Doubt, Passage, Piece
from examprep.reading.tokens import take

MOST_STAGES = 200
WHOLE = ("regret", "realised-regret", "regret-bound", "choice", "baseline", "exploratory", "possibly-exploratory")
NEEDS_TRUTH = ("regret", "realised-regret", "regret-bound", "pulls-bound", "gap", "mean", "expected-reward")


@dataclass
class Context:
    piece: Piece
    book: Ledger
    facts: list[Fact]
    given: Part  # the shared parameters
    names: Names
    averaged: list[Ask] = field(default_factory=list)  # asks for a sample average in so many words

    @property
    def passages(self) -> list[Passage]:
        """Nearest first."""
        return [*reversed(self.piece.scope), *(other.own for other in reversed(self.piece.earlier))]

    def stated(self, role: str) -> list[Fact]:
        """The facts of one role, from the nearest passage that has any."""
        by_passage = ([f for f in self.facts if f.role == role and f.passage is passage] for passage in self.passages)
        return next(filter(None, by_passage), [])

    @property
    def has_beliefs(self) -> bool:
        return self.book.has("prior") or self.book.has("posterior") or any(p.has("posterior", "prior", "flat") for p in self.piece.scope)

    @property
    def method(self) -> str | None:
        """The one that the nearest passage names, or that the data belong to."""
        for passage in self.passages:
            words = [token for line in passage.sentences for token in line.tokens]
            if method := method_in(words):
                return method
            if any(word.has("method") for word in words):
                break
        signs = {
            "fixed": self.book.has("chance"),
            "thompson": self.book.has("draw") or self.book.has("posterior"),
            "ucb": self.stated("c") or self.stated("bonus"),
            "epsilon-greedy": self.given.epsilon is not None or self.stated("epsilon"),
            "softmax": self.stated("temperature"),
            "gradient": self.book.has("preference"),
        }
        if any(signs.values()):
            return next(name for name, sign in signs.items() if sign)
        lines = [line for passage in self.piece.scope for line in passage.sentences]
        if any(line.has("even", "in-turn") and line.has("select", "policy") and not line.has("pay", "prior") or line.has("in-turn") for line in lines):
            return "uniform"
        return "greedy" if any(line.has("greedy") for line in lines) else None


def asks_of(requests: list[Request], context: Context) -> list[Ask]:
    asks: list[Ask] = []
    for request in requests:
        quantity = _quantity(request, context)
        method = _method(quantity, request, context)
        if quantity in WHOLE and quantity != "choice" and request.arms and len(context.names.all) > 1:
            raise Doubt(f"It is not clear what {request.arms[0]} has to do with “{request.sentence.text}”.")
        _check_is_new(quantity, context)
        if quantity in ("estimate", "posterior", "posterior-mean") and (stages := _stages(request, context)):
            history = context.book.history
            for size in stages:
                names = request.arms or ([history[size - 1].arm or ""] if request.has("each") and len(stages) > 1 else [])
                asks.append(Ask.to_find(quantity, *filter(None, names), history=history[:size]))
            context.averaged += asks[-len(stages) :] * request.has("averaging")
            continue
        for names in _targets(quantity, request, context):
            ask = Ask.to_find(quantity, *names, method=method)
            if request.has("averaging") and not request.has("weighting", "alpha"):
                context.averaged.append(ask)
            cases = [{role: fact.value} for role in ("c", "temperature") if len(own := context.stated(role)) > 1 for fact in own]
            asks += [each for each in [changed(ask, **case) for case in cases] or [ask] if each not in asks]
    _settle_averages(asks, context)
    return asks


def _stages(request: Request, context: Context) -> list[int]:
    """After how many pulls of the history it is wanted, if not just at the end: "after each reward", Q_3."""
    words, book = request.words, context.book
    times = [int(word.sub) for word in words if word.base == "Q" and word.sub.isdecimal() and (word.kind == "call" or len(book.arms) == 1)]
    is_stepwise = any(a.text in ("after", "following") and b.has("each") and not c.has("arm") for a, b, c in zip(words, words[1:], [*words[2:], *words[:1]], strict=False))
    if not (times or is_stepwise):
        return []
    book.spell_out()
    size = len(book.history)
    if is_stepwise and book.is_ordered or is_stepwise and len(book.arms) == 1:
        return list(range(1, min(size, MOST_STAGES) + 1))
    given = [t.subject.text for p in context.piece.scope for t in p.tokens if t.subject and t.subject.base == "Q"]
    origin = next((int(found[0]) for text in given if (found := re.findall(r"^Q_?\{?(\d+)", text))), None)
    origin = origin if origin is not None else (book.before or 0) + 1 if max(times, default=0) == (book.before or 0) + size + 1 else None
    if is_stepwise or origin is None or not all(0 < time - origin <= size for time in times):
        raise Doubt(f"It is not clear after which reward the estimate is wanted in “{request.sentence.text}”.")
    return [] if times == [origin + size] else [int(time - origin) for time in times]


def _check_is_new(quantity: str, context: Context) -> None:
    """Nobody asks for the very thing that is given: some reward has then been overlooked."""
    book = context.book
    has_rewards = bool(book.history) or any(book.has(role) for role in ("rewards", "total", "failures"))
    if not has_rewards and (quantity == "estimate" or (quantity == "posterior" and not book.has("estimate") and not book.has("average"))):
        context.piece.doubts.append("No rewards were found to update with.")


def _quantity(request: Request, context: Context) -> str:
    book, quantity = context.book, request.quantity
    has_record = bool(book.history) or any(book.has(role) for role in ("rewards", "total", "failures", "estimate", "start"))
    has_truth = book.has("mean") or book.has("pays") or book.has("gap")
    if quantity == "distribution":
        return "posterior" if context.has_beliefs and not request.has("select", "epsilon-greedy", "softmax") or request.method == "thompson" else "probability"
    if quantity in ("average", "expected", "estimate") and context.has_beliefs and not request.has("observed", "true", "averaging"):
        if request.sentence.has("posterior") or not has_truth and (book.has("prior") or book.has("posterior")):
            return "posterior-mean"
    if quantity == "average":
        quantity = "estimate" if has_record and not (has_truth and request.has("true")) else "expected"
    if quantity != "expected":
        return quantity
    is_each = request.has("each") and not request.has("per-round") or any(word.kind == "call" and word.names == ["a"] for word in request.words)
    is_policy = context.method is not None and not (request.arms and not request.has("policy", "method", "chance")) and not is_each
    if request.has("sum") and len(context.names.all) > 0 or (context.stated("horizon") or book.totals) and any(word.is_value for word in request.words):
        raise Doubt("The expected reward of one round can be found, but not that of a whole run.")
    if is_policy:
        request.arms = []
    return "expected-reward" if is_policy else "mean"


def _method(quantity: str, request: Request, context: Context) -> str | None:
    book = context.book
    needs_one = quantity in ("choice", "probability", "expected-reward", "preference", "baseline")
    has_counts = bool(book.history) or any(book.count(name) is not None for name in book.arms)
    if not (needs_one or (quantity == "regret" and not has_counts)):
        return None
    method = request.method
    if quantity in ("preference", "baseline"):
        return "gradient"
    if method == "best":
        has_truth = book.has("mean") or book.has("pays") or book.has("gap") or not has_counts and book.has("average")
        return "optimal" if has_truth else "greedy"
    if method is None and request.has("even") and quantity != "choice":
        method = "uniform"
    method = "fixed" if book.has("chance") else method or context.method
    if method == "softmax" and book.has("preference"):
        return "gradient"
    if method is None and quantity == "choice" and (book.has("pays") or book.has("mean")) and not has_counts and request.has("best", "likely", "select"):
        return "optimal"
    return None if method == "fixed" else method


def _targets(quantity: str, request: Request, context: Context) -> list[tuple[str, ...]]:
    if quantity in WHOLE:
        return [()]
    if quantity == "probability" and not request.arms:
        words = [word for word in request.words if word.kind != "call"] + [t for w in request.words if w.kind == "call" for i in w.items for t in i]
        roles = ["other" if word.has("rest", "worse") else "greedy" for word in words if word.has("greedy", "best", "rest", "worse")]
        denials = [word for word in words if word.text.casefold() in ("not", "doesn't", "other than")]
        if denials and roles == ["greedy"] or roles == ["other"] and not any(word.has("particular") for word in words):
            take(denials, "what is asked")
            return [("not-greedy",)]
        if any(word.has("explore") and not word.has("rest") for word in words):
            raise Doubt("The chance of exploring is not the chance of an arm.")
        return [(role,) for role in dict.fromkeys(roles)] or [()]
    return [(name,) for name in request.arms] or [()]


def _settle_averages(asks: list[Ask], context: Context) -> None:
    """A plain "mean" is the true one where the arm has a record beside it, or where only the truth will do."""
    book = context.book
    wants_truth = any(ask.quantity in NEEDS_TRUTH or ask.method == "optimal" for ask in asks)
    wants_estimate = any(ask.quantity not in NEEDS_TRUTH and ask.method != "optimal" for ask in asks)
    has_record = any(book.has(role) for role in ("total", "failures", "rewards", "posterior"))
    for arm in book.arms.values():
        if "average" in arm:
            is_true = "mean" not in arm and ("estimate" in arm or wants_truth or (has_record and ("total" in arm or "rewards" in arm or "failures" in arm)) or (bool(book.history) and "pulls" not in arm and not wants_estimate) or len(book.history) > 2 and len(book.arms) > 1 and not book.has("pulls") and context.given.alpha is None)
            if is_true and wants_estimate and not (has_record or book.history or "estimate" in arm):
                raise Doubt("It is not clear whether the means given are the true ones or those observed.")
            arm.setdefault("mean" if is_true else "estimate", arm.pop("average"))
    knows_means = not (has_record or book.history or book.has("estimate") or book.has("start"))
    if knows_means and any(ask.method in ("epsilon-greedy", "greedy", "softmax") for ask in asks):
        for arm in book.arms.values():
            if "mean" in arm or "pays" in arm:
                arm["estimate"] = arm.get("mean", sum(each.reward * each.chance for each in arm.get("pays", [])))
    if not book.has("mean") and book.has("estimate") and any(ask.quantity == "expected-reward" for ask in asks):
        if any(passage.has("true") or any(t.text in ("correct", "accurate", "exact") for t in passage.tokens) for passage in context.piece.scope):
            for arm in book.arms.values():
                arm["mean"] = arm.get("estimate")
