"""The part's data, once its rounds are checked against its pulls."""

from typing import Any

import sympy

from examprep.problem.asks import Ask
from examprep.reading.bandits.asks import Context
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.formulas import C, N, T
from examprep.reading.paper import Doubt
from examprep.reading.tokens import take

NEEDS_ORDER = ("exploratory", "possibly-exploratory", "preference", "baseline")


def settings(context: Context, asks: list[Ask]) -> dict[str, Any]:
    book = context.book
    found: dict[str, Any] = {role: _one(context, role) for role in ("temperature", "epsilon", "alpha", "baseline", "margin", "risk", "c")}
    if found["epsilon"] is not None and context.given.epsilon not in (None, found["epsilon"]):
        if context.stated("epsilon")[0].passage is context.piece.own or not context.piece.label:
            raise Doubt(f"The exploration rate is given as both {context.given.epsilon} and {found['epsilon']}.")
        found["epsilon"] = None
    uses_ucb = any(ask.quantity in ("ucb", "bonus") or ask.method == "ucb" for ask in asks)
    _check_arms(context)
    found |= _starts(context) | _bonus(context, found["c"]) | _rounds(context, asks, uses_ucb)
    if any(ask.quantity in NEEDS_ORDER for ask in asks) and (not book.is_ordered or book.has("rewards")):
        raise Doubt("The order of the pulls is not clear.")
    if any(pull.arm is None for pull in book.history):
        found["method"] = context.method
    if symbols := dict(fact.value for fact in context.stated("symbol")):
        found["let"] = symbols
    if _are_costs(context, asks):
        if all(ask.quantity == "regret" for ask in asks):
            for arm in book.arms.values():
                arm |= {"mean": -arm["mean"]} if "mean" in arm else {}
        else:
            found["minimise"] = True
    if _explores_others(context):
        found["conventions"] = {"exploration": "others"}
    return found | {"bandit": book.bandit(), "history": book.history or None}


def _one(context: Context, role: str) -> Any:
    values = list(dict.fromkeys(fact.value for fact in context.stated(role)))
    if len(values) > 1 and not (role in ("c", "temperature") and context.stated(role)[0].passage is context.piece.own):
        raise Doubt(f"“{context.stated(role)[0].tokens[0].use}” is given as both {values[0]} and {values[1]}.")
    return values[0] if len(values) == 1 else None


def _check_arms(context: Context) -> None:
    for fact in context.stated("arms"):
        if fact.value not in (1, len(context.book.arms)) and len(context.book.arms) > 1:
            raise Doubt(f"There are said to be {fact.value} arms, but {len(context.book.arms)} are described.")


def _starts(context: Context) -> dict[str, Any]:
    """One starting value for all is `initial`. An arm's own is its estimate before its rewards."""
    book = context.book
    starts = [arm.pop("start", None) for arm in book.arms.values()]
    if len({*starts}) == 1:
        return {"initial": starts[0]}
    for start, arm in zip(starts, book.arms.values(), strict=True):
        if start is not None and ("rewards" in arm or "pulls" in arm or arm.setdefault("estimate", start) != start):
            raise Doubt("The arms start from different estimates. List their rewards in the order received.")
    return {}


def _bonus(context: Context, c: sympy.Expr | None) -> dict[str, Any]:
    stated = list(dict.fromkeys(fact.value for fact in context.stated("bonus")))
    if len(stated) > 1:
        raise Doubt("Two different bonuses are stated.")
    usual = (sympy.sqrt(2 * sympy.log(T) / N) if c is None else C * sympy.sqrt(sympy.log(T) / N)).subs({T: 7, N: 3})
    bonus = stated[0] if stated and stated[0].subs({T: 7, N: 3}) != usual else None
    if bonus is not None and (risk := _one(context, "risk")) is not None:
        bonus = bonus.xreplace({sympy.Symbol("d"): risk})
    return {"bonus": bonus}


def _rounds(context: Context, asks: list[Ask], uses_ucb: bool) -> dict[str, Any]:
    book = context.book
    totals = [*book.totals, *(fact for fact in context.facts if fact.role == "horizon")]
    _give_remainder(context, totals)
    _cut(context)
    before = book.before
    played = None if before is None else before + len(book.history)
    is_lone = len(book.arms) == 1
    found: dict[str, Any] = {}
    nearest = [fact for passage in context.passages for fact in totals if fact.passage is passage]
    if played is None or (is_lone and nearest and nearest[0].value != played) or any("bound" in ask.quantity for ask in asks):
        if len({fact.value for fact in nearest if fact.passage is nearest[0].passage}) > 1:
            raise Doubt(f"The number of rounds is given as both {nearest[0].value} and {nearest[1].value}.")
        found["horizon"] = nearest[0].value if nearest else None
    else:
        for fact in nearest:
            if not (before <= fact.value <= played and (fact.passage is not context.piece.own or fact.value == played or fact.value == before) or fact.value == len(book.history)):
                raise Doubt(f"The pulls add up to {played}, but “{fact.tokens[-1].text}” rounds are spoken of.")
    return found | _time(context, None if is_lone else played, uses_ucb)


def _time(context: Context, played: sympy.Expr | None, uses_ucb: bool) -> dict[str, Any]:
    book, own = context.book, context.piece.scope
    times = [fact for fact in context.stated("t") if fact.value != 0 and (fact.passage in own or not book.history)]
    rounds = [fact for fact in context.facts if fact.role == "round" and fact.passage is context.piece.own]
    logs = {fact.value for fact in context.facts if fact.role == "log-time"}
    lone = book.count(next(iter(book.arms))) if len(book.arms) == 1 else None
    for fact in rounds + (times if not uses_ucb else []):
        end = played if played is not None else lone + len(book.history) if lone is not None and not uses_ucb else None
        if end is not None and not end - len(book.history) * (not _is_asked(fact, context)) <= fact.value <= end + 1:
            raise Doubt(f"The record has {end} pulls, which does not fit “{fact.tokens[0].text}”.")
    if not uses_ucb:
        return {}
    if len({fact.value for fact in times}) > 1:
        raise Doubt(f"t is given as both {times[0].value} and {times[1].value}.")
    t = times[0].value if times else None
    if t is None and played is None and not book.totals and not context.stated("horizon"):
        t = next((fact.value for fact in context.facts if fact.role == "round"), None)
    if len(logs) == 1 and played is not None and logs <= {played, played + 1} and t in (None, played, played + 1):
        t = None if logs == {played} else played + 1
    _give_hints(context)
    return {"t": t}


def _is_asked(fact: Fact, context: Context) -> bool:
    return any(fact.tokens[0] in line.tokens for line in context.piece.requests) and not any(f.role == "rewards" and f.passage is fact.passage and f.start > fact.start for f in context.facts)


def _give_hints(context: Context) -> None:
    for fact in context.facts:
        if fact.role == "hint" and isinstance(fact.value, tuple):
            for name, arm in context.book.arms.items():
                count = context.book.count(name)
                if count is not None and count + sum(pull.arm == name for pull in context.book.history) == fact.value[0]:
                    arm["hint"] = fact.value[1]


def _give_remainder(context: Context, totals: list[Fact]) -> None:
    book = context.book
    for name, arm in book.arms.items():
        if "remainder" in arm:
            others = [book.count(other) for other in book.arms if other != name]
            if None in others or not totals:
                raise Doubt(f"It is not clear how many rounds go to {name}.")
            horizon = max(totals, key=lambda fact: fact.value)
            arm["pulls"] = horizon.value - sum(others)
            totals[:] = [horizon]


def _cut(context: Context) -> None:
    """Keep the rounds that the request asks about."""
    book = context.book
    windows = [f for f in context.facts if f.role == "window" and (_is_asked(f, context) or f.value[1] == -1)]
    if windows:
        book.spell_out()
    size = len(book.history)
    played = None if book.before is None else book.before + size
    for fact in (f for f in context.facts if f.role == "window" and f not in windows):
        if fact.value[0] == 1 and fact.value[1] in (played, book.before):
            continue
        if not (windows and fact.value == (1, sympy.S.Half) and windows[0].value[0] == sympy.S.Half):
            raise Doubt(f"It is not clear what is meant for the rounds of “{fact.tokens[0].text}”.")
    for fact in windows[:1]:
        first, last = (sympy.S(end) for end in fact.value)
        if first == 1 and last == size and size and (played is None or not 0 < book.before < last):
            return
        if played is None and first == 1 and last.is_Integer and not size:
            book.totals.append(Fact("horizon", last, fact.tokens, fact.passage))
            return
        if first == 1 and last == played:
            return
        first = first * size + 1 if not first.is_Integer else size + 1 + first if first < 0 else first
        last = last * size if not last.is_Integer else size if last < 0 else last
        if len(windows) > 1 or book.before != 0 or not book.is_ordered or not (first.is_Integer and sympy.S(last).is_Integer and 1 <= first <= last <= size):
            raise Doubt("It is not clear which pulls fall in the rounds that are asked about.")
        book.history[:] = book.history[int(first) - 1 : int(last)]
        book.totals.clear()
        context.facts[:] = [f for f in context.facts if f.role != "horizon"]


def _are_costs(context: Context, asks: list[Ask]) -> bool:
    """Whether the text says that less is better, or gives every mean as a cost."""
    lines = [line for passage in context.piece.scope for line in passage.lines]
    means = [fact.tokens[0] for fact in context.facts if fact.role in ("mean", "average", "estimate")]
    costs = [(line, token) for line in lines for token in line.tagged("cost") if token.use is None or token.use == "costs"]
    is_said = any(line.has("minimise") for line in lines)
    is_cued = any(any(t.has("average", "expected", "estimate") for t in line.tokens[max(line.tokens.index(token) - 2, 0) :][:2]) for line, token in costs) and not any(line.has("prize") for line in lines)
    if not means or context.book.has("pays") or any(mean.value.is_negative for mean in means if mean.value is not None) or not (is_said or is_cued):
        return False
    for line, token in costs:
        following = line.tokens[line.tokens.index(token) + 1 :][:2]
        if not any(t.is_value and t not in means for t in following):
            token.take("costs")
    take([token for line in lines for token in line.tokens if token.has("minimise") or token.text in ("lowest", "smallest", "least", "minus", "not") and line.has("minimise") or token.text in ("lowest", "smallest")], "costs")
    return True


def _explores_others(context: Context) -> bool:
    """Whether a sentence that tells how the agent explores leaves the greedy arm out."""
    for passage in context.passages:
        for line in passage.sentences:
            if not line.has("explore", "epsilon", "even") or line.is_request and not line.has("aside"):
                continue
            words = [t for t in line.tokens if t.has("rest") and t.text.casefold() not in ("otherwise", "else") and "time" not in t.text and "probab" not in t.text and not line.tokens[min(line.tokens.index(t) + 1, len(line.tokens) - 1)].has("round", "chance") and t.text not in ("the rest", "rest")]
            denials = [t for t in line.tokens if (t.has("except") or t.text in ("not", "never")) and any(u.has("greedy", "best") for u in line.tokens[line.tokens.index(t) :][:6])]
            if line.is_request:
                denials = [t for t in denials if any(u.has("explore", "even") for u in line.tokens[max(line.tokens.index(t) - 5, 0) : line.tokens.index(t)])]
                words = [t for t in words if any(u.has("explore", "even") for u in line.tokens[max(line.tokens.index(t) - 5, 0) : line.tokens.index(t)])]
            if (words or denials) and not any(t.text == "including" for t in line.tokens):
                take(words + denials, "exploration leaves out the greedy arm")
                return True
    return False
