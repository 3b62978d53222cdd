"""From requests to asks: the quantity of each, by what method, and of which arms."""

from dataclasses import replace

import sympy

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.forms import is_plural
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.meanings import has_count, meaning
from examprep.reading.bandits.places import spots_in, tagged_spots
from examprep.reading.bandits.requests import Request
from examprep.reading.bandits.targets import EACH, WHOLE, moment, stepwise, targets
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, take

CHANGING = ("probability", "choice", "ucb", "regret", "preference", "baseline")  # from round to round
JOINTS = ("or", "than", "between", "then", "and then", "followed by", "odds")  # which make one quantity of several arms


def asks_of(requests: list[Request], context: Context) -> list[Ask]:
    asks: list[Ask] = []
    for request in requests:
        quantity = meaning(request, context)
        is_always = (request.has("sure", "always") or says(request.words, "only")) and not context.book.has_counts
        if quantity == "regret" and len(request.arms) == 1 and is_always:
            context.book.arms[request.arms[0]]["chance"] = sympy.S.One  # "the regret of always playing arm 2"
            request = replace(request, arms=[])
        if quantity == "regret" and len(request.arms) == 1 and request.has("due-to"):
            request = _only_of_one(request, context)
        _check(quantity, request, context)
        method = _method(quantity, request, context)
        own = stepwise(quantity, request, context)
        own = own or [Ask.to_find(quantity, *names, method=method) for names in targets(quantity, request, context)]
        own = [changed(ask, **moment(request, requests, context)) for ask in own]
        if method == "greedy" and quantity != "choice" and context.given.epsilon:  # which is another agent's
            own = [changed(ask, method="epsilon-greedy", epsilon=sympy.S.Zero) for ask in own]
        context.averaged += own if request.has("averaging") and not request.has("weighting", "alpha") else []
        asks += [ask for ask in own if ask not in asks or ask in context.averaged]
    return _merged(asks)


def _merged(asks: list[Ask]) -> list[Ask]:
    """The indices come with their choice, and Thompson's choice with its posteriors, so neither is given twice."""
    found = list(asks)
    for choice in (ask for ask in asks if ask.find == "choice"):
        values = {"ucb": "ucb", "thompson": "posterior"}.get(choice.method or "")
        whole = changed(choice, find=values, method=None)
        if choice.method == "posterior-mean" and (means := changed(choice, find=choice.method, method=None)) in found:
            found.remove(means)
        elif whole in found:
            found[found.index(whole)] = changed(whole, find=choice.method)
            found.remove(choice)
    return found


def _only_of_one(request: Request, context: Context) -> Request:
    """ "The regret due to arm 3" counts no other arm's pulls."""
    book, [name] = context.book, request.arms
    if book.count(name) is None:
        raise request.unclear()
    take(request.sentence.tagged("due-to"), "what is asked")
    book.history, book.totals = [pull for pull in book.history if pull.arm == name], []
    for other in book.arms.keys() - {name}:
        truths = book.arms[other].keys() & {"mean", "average", "pays", "gap"}
        book.arms[other] = {role: book.arms[other][role] for role in truths}
        book.arms[other]["pulls"] = sympy.S.Zero
    book.arms[name].setdefault("pulls", book.count(name) or sympy.S.Zero)
    return replace(request, arms=[])


def _check(quantity: str, request: Request, context: Context) -> None:
    book = context.book
    is_rota = len(request.arms) == len(book.arms) and request.has("in-turn", "even")
    is_of_one = quantity in WHOLE and request.arms and len(book.arms) > 1 and not is_rota
    is_by_round = quantity in CHANGING and book.history and _is_for_each_round(context)
    is_other = _is_only_near(quantity, request, context) or _is_other_regret(quantity, request, book)
    if is_of_one or is_by_round or is_other:
        raise request.unclear()
    is_counted = book.has("estimate", "average") and book.has_counts
    is_updated = quantity in ("estimate", "preference") or (quantity == "posterior" and not is_counted)
    if is_updated and not book.has_rewards:
        context.piece.doubts.append("No rewards were found to update with.")  # nobody asks for what is given


def _is_only_near(quantity: str, request: Request, context: Context) -> bool:
    """Whether its words ask for something that is only like this quantity."""
    book, is_more = context.book, request.has("shortfall", "comparative", "hindsight")
    is_joint = len(request.arms) > 1 and (request.has("sum") or says(request.stretch, *JOINTS))
    is_unnamed = len(book.arms) > 1 and not request.arms
    is_average = says(request.words, "overall") and says(request.words, "average", "mean")
    return {
        "pulls": has_count(request, context) and request.has("expected"),
        "choice": 0 < len(request.arms) < len(book.arms),
        "expected-total": is_more or is_average or len(book.arms) == 1 or (request.has("best") and book.has_counts),
        "probability": is_joint or has_count(request, context),
        "gap": is_joint or (is_unnamed and request.has("highest")),
        "expected-reward": is_more or (says(request.words[-1], "worth") and not request.has("policy", "pull")),
        "hoeffding": request.has("ucb") and book.has("estimate", "average", "total"),  # and not its radius alone
        "ucb": says(request.words, "smaller", "lower"),
        "mean": is_more or (is_unnamed and not request.has("each") and not any(map(_is_general, request.words))),
        "estimate": (is_unnamed and _is_pooled(request, context)) or says(request.words, "share"),
        "posterior-mean": request.has("draw") and not request.has("average", "expected"),
    }.get(quantity, False)


def _is_pooled(request: Request, context: Context) -> bool:
    """As in "the average reward per pull" and "the agent's mean reward so far"."""
    if says(request.words, "each", "every", "both") or (request.has("estimate") and says(request.words, "per")):
        return False
    is_overall = (request.has("person") or says(request.words, "so far")) and request.has("prize-only")
    is_summed = request.has("sum", "per-round") or (has_count(request, context) and says(request.words, "all"))
    return is_summed or (is_overall and not any(map(_is_general, request.words)))


def _is_other_regret(quantity: str, request: Request, book: Ledger) -> bool:
    """That of another policy than the one played, or against another rival than the best arm."""
    is_same_arm = len(book.arms) == 1 and says(request.words, "that", "it")
    if "regret" in quantity and request.has("hindsight") and not (is_same_arm or request.sentence.has("best", "true")):
        return True
    if quantity != "regret" or not book.has_counts:
        return False
    players = [here for here in spots(request.words) if _is_best_policy(here) or says(here.token, "oracle")]
    if any(says(here.near(-2), "of") for here in players) or (request.has("knowing") and request.has("learner")):
        return True
    words = request.sentence.tokens
    is_supposed = request.has("greedy", "method") and says(words, "had", "would", "instead")
    is_uneven = len({book.count(name) for name in book.arms}) > 1 and book.played is not None
    return is_uneven and (request.has("even", "in-turn") or (is_supposed and not any(word.is_value for word in words)))


def _is_for_each_round(context: Context) -> bool:
    for here in spots_in(line for line in context.sentences if line.is_request):
        is_each = says(here.token, *EACH) and has(here.after(3), "round") and not here.following.has("arm")
        if (is_each or says(here.token, "each round")) and here.previous.has("owner", "up-to"):
            return not here.near(2).is_value
    return False


def _is_general(word: Token) -> bool:
    """ "The means" and q(a) are those of all the arms."""
    is_noun = is_plural(word) and word.has("arm", "average", "prize", "level")
    return is_noun or bool(word.symbol) or word.kind == "number"


def _method(quantity: str, request: Request, context: Context) -> str | None:
    book, method = context.book, request.method
    if quantity in ("preference", "baseline"):
        return "gradient"
    if quantity not in ("choice", "probability", "expected-reward") and (quantity not in WHOLE[:3] or book.has_counts):
        return None
    if method is None and quantity == "expected-reward" and any(map(_is_best_policy, spots(request.words))):
        return "optimal"
    if method == "best":
        return "optimal" if book.has_truth or (book.has("average") and not book.has_counts) else "greedy"
    is_even = any(not here.following.has("round") for here in tagged_spots(request.words, "even"))
    if method is None and quantity != "choice" and is_even:
        return "uniform"
    if book.has("chance") and method is None:
        return None
    method = method or context.method
    is_in_hindsight = says(request.words, "should") and says(request.words, "have")
    if method is None and quantity == "choice" and (is_in_hindsight or (book.has_truth and not book.has_counts)):
        return "optimal"
    return "gradient" if method == "softmax" and book.has("preference") else method


def _is_best_policy(here: Spot) -> bool:
    return here.token.has("best") and here.following.has("policy", "learner")
