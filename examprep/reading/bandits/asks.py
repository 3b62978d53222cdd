"""From requests to asks: which kind of mean each means, by what method, and of which arms."""

from dataclasses import replace

import sympy

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import BEST, MEANS, TALLIES
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.moments import EACH, moment, stepwise
from examprep.reading.bandits.places import is_plural, spots_in, tagged_spots
from examprep.reading.bandits.requests import Request
from examprep.reading.bandits.targets import WHOLE, targets
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, take

CHANGING = ("probability", "choice", "ucb", "regret", "preference", "baseline")  # from round to round
JOINTS = ("or", "than", "between", "then", "and then", "followed by", "odds")  # which make one quantity of several arms


def asks_of(requests: list[Request], context: Context) -> list[Ask]:
    asks: list[Ask] = []
    for request in requests:
        quantity = _quantity(request, context)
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


def _quantity(request: Request, context: Context) -> str:
    book, quantity = context.book, request.quantity
    is_habit = not book.has_counts or says(request.sentence.tokens, "does", "do", "will", "would")
    if quantity == "pulls" and is_habit and says(request.words, "how often"):
        return "probability"
    is_open = not request.has("arm") and not says(request.words, "which", "who")
    if quantity == "choice" and len(book.arms) == 1 and is_open:
        return _what_comes_out(request, context)
    is_shape = quantity in ("average", "score") and says(request.words, "parameter", "parameters", "params")
    is_renewed = quantity == "score" and request.has("prior", "posterior") and not request.has("average", "expected")
    if quantity == "update" or is_renewed or (is_shape and context.has_beliefs):
        return "posterior" if context.has_beliefs else "estimate"
    if quantity == "score" and context.has_beliefs and request.has("rate") and request.has("expected", "average"):
        quantity = "average"
    if quantity == "score" and context.has_beliefs and (request.method or context.method) != "ucb":
        raise request.unclear()
    is_averaged = any(has(here.before(2), "average") for here in tagged_spots(request.words, "regret"))
    if quantity == "regret" and (request.has("per-round") or is_averaged):
        return "regret-per-round"
    if quantity == "regret" and _is_against_total(request, context):
        return "realised-regret"
    is_chosen = context.method in ("epsilon-greedy", "softmax") and not (book.has_rewards or book.has_truth)
    is_chance = request.has("chance", "likely", "portion") and not request.has("prize-only")
    is_chance &= not says(request.words[-1], "pays", "wins", "succeeds")
    if quantity == "average" and is_chance and is_chosen:
        return "probability"  # "the chance that he heads for the market"
    is_index = context.stated("bonus") and not book.has_rewards and says(request.words, "value", "values")
    if quantity == "average" and is_index and not request.has("average", "true", "arm-only"):
        return "ucb"
    if quantity == "score" and not book.has("pays"):
        return "ucb" if (request.method or context.method) == "ucb" else "estimate"
    if quantity == "bound" and context.method != "ucb":
        raise request.unclear()
    if quantity == "bound":
        return "ucb"
    if quantity == "distribution":
        return "posterior" if _is_of_belief(request, context) else "probability"
    return _kind_of_mean(request, context) if quantity in ("average", "expected", "estimate", "score") else quantity


def _what_comes_out(request: Request, context: Context) -> str:
    """With one arm, "what do you get?" asks for what its method gives."""
    if context.book.has("pays") and request.sentence.has("average", "expected"):
        return "mean"
    if context.method == "ucb" and not request.has("afterwards"):
        return "ucb"
    if context.method is None and context.has("estimate", "average", "weighting"):
        return "choice" if context.has_beliefs else "estimate"
    is_outcome = request.has("afterwards", "ending") or says(request.words[-1], "with")
    return "posterior" if context.method is None and context.book.has("prior") and is_outcome else "choice"


def _is_of_belief(request: Request, context: Context) -> bool:
    """Whether a "distribution" is a posterior, and not a policy."""
    if request.method == "thompson" or (context.method == "thompson" and request.has("draw")):
        return True
    is_chosen = any(word.has("select", "epsilon-greedy", "softmax") and not word.has("vague") for word in request.words)
    return context.has_beliefs and (request.has("posterior") or not is_chosen)


def _is_believed(request: Request, context: Context) -> bool:
    """Whether a mean is that of a posterior."""
    if not context.has_beliefs or request.has("observed", "true", "averaging"):
        return False
    is_after = any(each.has("posterior") for each in context.passages)
    is_its = (is_after or context.has("flat", "prior")) and says(request.words, "its")
    is_implied = context.book.has("prior", "posterior") or is_its or request.has("chance", "likely")
    return request.sentence.has("posterior") or (is_implied and not context.book.has_truth)


def _is_against_total(request: Request, context: Context) -> bool:
    """Whether only the best mean and the total earned are given. That total must be of the kind that is asked for."""
    totals = [fact for fact in context.facts if fact.role == "total" or (fact.role in MEANS[1:] and fact.arm is None)]
    has_best = any(fact.arm == BEST and fact.role in (*MEANS, "level") for fact in context.facts)
    if len(context.book.arms) > 1 or len(totals) != 1 or not has_best:
        return False
    is_expected = any(totals[0].tokens[0] in line.tokens and line.has("expected", "true") for line in context.sentences)
    is_wanted = any(here.following.has("regret") for here in tagged_spots(request.words, "expected"))
    return is_expected or not (is_wanted or "pseudo" in request.sentence.text.casefold())


def _kind_of_mean(request: Request, context: Context) -> str:
    """That of a posterior, of the rewards seen, of an arm in truth, or of a policy over one round or many."""
    book, quantity = context.book, request.quantity
    if any(map(_is_of_prior, tagged_spots(request.words, "prior"))) and book.has_rewards:
        raise request.unclear()
    is_bare = says(request.words, "value") and not request.has("average", "expected", "estimate", "arm")
    if context.has_beliefs and is_bare:
        raise request.unclear()  # a bare "value" may be the belief or its mean
    if _is_believed(request, context):
        return "posterior-mean"
    has_means = book.has_truth or book.has("average") or context.has("accurate")
    is_observed = quantity == "average" and (book.has_rewards or not request.has("per-round"))
    if is_observed or not (has_means or request.has("expected", "expectation", "true")):
        quantity = "estimate" if book.has_rewards or book.has("estimate", "start") else "expected"
    quantity = "expected" if quantity == "average" else quantity
    is_seen = book.has_rewards or book.has("estimate", "start")
    if quantity != "expected" and (is_seen or request.has("observed") or not book.has_truth):
        return quantity
    is_counted = _has_count(request, context) or (bool(book.totals) and says(request.words, "how many"))
    if request.has("sum") or (is_counted and not request.has("per-round")):
        return "expected-total"
    is_each = request.has("each") and not request.has("per-round")
    is_policy = not request.arms or request.has("policy", "method")
    has_policy = context.method or request.has("best", "even", "policy")
    return "expected-reward" if has_policy and is_policy and not is_each else "mean"


def _is_of_prior(here: Spot) -> bool:
    return here.following.has("average") or (says(here.near(-2), "of") and here.near(-3).has("average", "expected"))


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
    is_of_one = quantity in WHOLE and request.arms and len(book.arms) > 1
    is_of_one = is_of_one and not (len(request.arms) == len(book.arms) and request.has("in-turn", "even"))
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
    book, is_several, has_count = context.book, len(context.book.arms) > 1, _has_count(request, context)
    is_more = request.has("shortfall", "comparative", "hindsight")
    is_joint = len(request.arms) > 1 and (request.has("sum") or says(request.stretch, *JOINTS))
    is_unnamed = is_several and not request.arms
    is_each = says(request.words, "each", "every", "both") or (request.has("estimate") and says(request.words, "per"))
    is_average = says(request.words, "overall") and says(request.words, "average", "mean")
    is_overall = (request.has("person") or says(request.words, "so far")) and request.has("prize-only")
    is_overall &= not any(map(_is_general, request.words))
    is_share = says(request.words, "share") or (request.has("portion") and says(request.words, "selection", "pull"))
    is_pooled = request.has("sum", "per-round") or (has_count and says(request.words, "all"))
    return {
        "pulls": has_count and request.has("expected"),
        "choice": 0 < len(request.arms) < len(book.arms),
        "expected-total": is_more or not is_several or (request.has("best") and book.has_counts) or is_average,
        "probability": has_count or is_joint,
        "gap": is_joint or (is_unnamed and request.has("highest")),
        "expected-reward": is_more or (says(request.words[-1], "worth") and not request.has("policy", "pull")),
        "hoeffding": request.has("ucb") and book.has("estimate", "average", "total"),  # and not its radius alone
        "ucb": says(request.words, "smaller", "lower"),
        "mean": is_more or (is_unnamed and not request.has("each") and not any(map(_is_general, request.words))),
        "estimate": (is_unnamed and (is_pooled or is_overall) and not is_each) or is_share,
        "posterior-mean": request.has("draw") and not request.has("average", "expected"),
    }.get(quantity, False)


def _is_other_regret(quantity: str, request: Request, book: Ledger) -> bool:
    """That of another policy than the one played, or against another rival than the best arm."""
    is_same_arm = len(book.arms) == 1 and says(request.words, "that", "it")
    is_against_best = is_same_arm or request.sentence.has("best", "true")
    if "regret" in quantity and request.has("hindsight") and not is_against_best:
        return True
    policies = filter(_is_best_policy, spots(request.words))
    is_of_best = book.has_counts and any(says(here.near(-2), "of") for here in policies)
    is_uneven = len({book.count(name) for name in book.arms}) > 1 and book.played is not None
    is_of_best |= any(says(here.near(-2), "of") for here in spots(request.words) if says(here.token, "oracle"))
    is_of_best |= book.has_counts and request.has("knowing") and request.has("learner")
    is_supposed = request.has("greedy", "method") and says(request.sentence.tokens, "had", "would", "instead")
    is_of_best |= is_supposed and is_uneven and not any(word.is_value for word in request.sentence.tokens)
    return quantity == "regret" and (is_of_best or (is_uneven and request.has("even", "in-turn")))


def _is_for_each_round(context: Context) -> bool:
    orders = spots_in((line for line in context.sentences if line.is_request), "each")
    orders = [here for here in orders if here.previous.has("owner", "up-to") and not here.near(2).is_value]
    orders = [here for here in orders if says(here.token, *EACH) and not here.following.has("arm")]
    return any(has(here.after(3), "round") for here in orders)


def _has_count(request: Request, context: Context) -> bool:
    """As in "over 100 rounds", but not "given 100 rounds"."""
    counts = [token for fact in context.facts if fact.role in (*TALLIES, "horizon") for token in fact.tokens]
    return any(here.token in counts and not has(here.before(6), "aside") for here in spots(request.words))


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
