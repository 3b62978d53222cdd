"""Reasons not to answer a part that the solver would take: it would fill in what the text leaves unsaid."""

from collections.abc import Iterator

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import MEANS, Fact
from examprep.reading.bandits.forms import is_past
from examprep.reading.bandits.formulas import C
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.names import EVERY
from examprep.reading.bandits.places import numbers_in, spots_in, tagged_spots
from examprep.reading.bandits.requests import method_in
from examprep.reading.bandits.settings import BY_ESTIMATES, uses_ucb
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import stem, take
from examprep.reading.sentences.vocabulary import is_listed, vocabulary
from examprep.solving.engine import rerun

NEEDS_ORDER = {"exploratory", "possibly-exploratory", "preference", "baseline"}
NEEDS_PRIOR = {"thompson", "posterior", "posterior-mean", "posterior-mode", "posterior-variance"}
ESTIMATING = ("average", "estimate", "arm-only", "method", "alpha", "weighting", "rate", "of-the-way", "score")
BY_CHANCE = ("likely", "chance", "best", "expected", "comparative")  # which ask for no draws


def doubts(part: Part, context: Context) -> Iterator[str]:
    for check in (_arms, _counts, _order, _priors, _draws, _ucb, _steps, _means, _policy, _asks):
        yield from check(part, context)


def _quantities(part: Part) -> set[str]:
    return {ask.quantity for ask in part.asks}


def _arms(part: Part, context: Context) -> Iterator[str]:
    arms, history = context.book.arms, context.book.history
    counts = [count for count in context.cases("arms") if count not in context.cases("tied")]
    is_named = len(arms) in counts or len({pull.arm for pull in history}) == len(arms) < len(history)
    played = len(history) if is_named else 1  # "k = 3, and six actions were tried"
    others = len(arms) - 1 if (part.conventions or {}).get("exploration") == "others" else 1
    for count in counts:
        if count not in (1, len(arms), played, others) and len(arms) > 1:
            yield f"There are said to be {count} arms, but {len(arms)} are described."
    are_all = any(says(here.previous, "all") and here.following.has("arm") for here in numbers_in(context.sentences))
    if are_all and arms.get("best") == {"gap": 0}:
        yield "No arm has a gap of 0, as the best one must."


def _counts(part: Part, context: Context) -> Iterator[str]:
    book, arms = context.book, context.book.arms
    is_each = any(fact.arm == EVERY and fact.role in ("pulls", "count") for fact in context.facts)
    if is_each and context.has("split") and not book.totals:
        yield "It is not clear whether the pulls are each arm's or are shared among the arms."
    is_uncounted = any(book.count(name) is None for name in arms if "total" in arms[name])
    is_averaged = book.has("estimate") and part.alpha is None
    if is_uncounted and (book.has_truth or is_averaged) and "realised-regret" not in _quantities(part):
        yield "An arm is given a total, but no number of pulls."
    is_rivalled = len(arms) == 1 and part.horizon is not None and book.played not in (None, part.horizon)
    is_listed_too = book.has("rewards") and context.has("leftover")  # "four pulls paid ..., the others nothing"
    if is_rivalled and not uses_ucb(part.asks) and (book.has("estimate", "total", "failures") or is_listed_too):
        yield "It is not clear which count is the arm's."
    are_several = any(has([here.previous, here.following], "each") for here in spots_in(context.sentences, "person"))
    if are_several and says(context.asked, "their", "they", "combined", "together"):
        yield "It is not clear whether one player or all of them are asked about."
    is_rota = context.has("in-turn") and not context.has("explore") and not book.has_counts
    if is_rota and part.horizon is not None and part.horizon % len(arms) != 0:
        yield "The rounds cannot be shared equally among arms that are taken by turns."
    if book.has("start") and len(arms) > 1 and part.horizon not in (None, len(book.history)):
        yield "The rounds that are spoken of are not all listed."


def _order(part: Part, context: Context) -> Iterator[str]:
    book, needs_order = context.book, bool(_quantities(part) & NEEDS_ORDER)
    is_stepped = part.alpha is not None and "estimate" in _quantities(part) and len(book.arms) == 1
    if (needs_order and book.has("rewards")) or ((needs_order or is_stepped) and not book.is_ordered):
        yield "The order of the pulls is not clear."
    if _may_restart(context):
        yield "It is not clear whether this part goes on from the one before or starts again."


def _may_restart(context: Context) -> bool:
    own, scope = context.piece.own, context.piece.scope
    told = {fact.passage for fact in context.facts if fact.role in ("rewards", "pull")}
    if (told - {*scope} and own.has("restart")) or (own in told and len(told) > 1 and own.has("alpha")):
        return True
    tallied = {fact.passage for fact in context.facts if fact.role in ("total", "failures")} - {scope[0]}
    return {own} < tallied and len(context.book.arms) == 1 and not own.has("continuing", "afterwards", "instead")


def _priors(part: Part, context: Context) -> Iterator[str]:
    book, is_flat = context.book, context.has("flat", "even") and not context.has("not-flat")
    asked = {name for ask in part.asks for name in (book.arms if ask.method or not ask.of else ask.of)}
    is_uneven = any(arm.keys().isdisjoint({"prior", "posterior"}) for name, arm in book.arms.items() if name in asked)
    if book.has("prior") and is_uneven and not is_flat:
        yield "A prior is given for only some of the arms."
    is_greedy = any(ask.method == "greedy" for ask in part.asks)
    if book.has("prior") and is_greedy and not has(context.asked, "observed", "estimate"):
        yield "It is not clear whether the greedy arm goes by the priors too."
    is_needed = any(ask.quantity in NEEDS_PRIOR or ask.method == "thompson" for ask in part.asks)
    is_dated = any(_is_period(name) and name.istitle() for name in book.arms) and not all(map(str.istitle, book.arms))
    is_tracked = (is_needed or part.alpha is not None) and not context.has("thompson")
    if is_dated or (is_tracked and all(map(_is_period, book.arms))):
        yield "It is not clear whether these are arms, or periods in which one arm was seen."
    if not is_needed:
        return
    if not is_flat and not book.has("prior", "posterior", "draw") and context.has("prior", "not-flat"):
        yield "The prior is spoken of, but not given."
    is_moved = book.has_rewards or book.has("posterior", "draw", "estimate", "average")
    if not is_moved and any("posterior" in word.text.casefold() for word in context.asked):
        yield "No outcomes were found to update the prior with."
    events = [[here.previous, *here.tail[:7]] for here in spots_in(context.sentences, "chance", "rate")]
    if any(has(words, "failure") and not has(words, "success") for words in events):
        yield "It is not clear whether the belief is about successes or about failures."


def _is_period(name: str) -> bool:
    return "period" in vocabulary("bandits").phrases.get((stem(name),), ())


def _draws(part: Part, context: Context) -> Iterator[str]:
    book, choices = context.book, [ask for ask in part.asks if ask.find == "choice" and ask.method == "thompson"]
    if not book.has("draw"):
        if choices and not any(line.has(*BY_CHANCE) for line in context.sentences if line.is_request):
            yield "The values that Thompson sampling drew are not given."
        return
    earlier = [pull for ask in choices for pull in (book.history if ask.history is None else ask.history)]
    if any(pull.arm is None for pull in earlier) and not has(context.asked, "likely", "chance"):
        yield "It is not clear whether the arm that the draws chose is wanted, or the one after its reward."
    if any(_has_price(name, book) for name in book.arms):
        yield "It is not clear whether the draws are to be weighted by the rewards."


def _has_price(name: str, book: Ledger) -> bool:
    """Whether the arm has an amount that counts no successes."""
    rewards = [*book.arms[name].get("rewards", []), *(pull.reward for pull in book.history if pull.arm == name)]
    is_uncounted = "total" in book.arms[name] and book.count(name) is None and not book.has("prior", "posterior")
    return is_uncounted or any(reward not in (None, 0, 1) for reward in rewards)


def _ucb(part: Part, context: Context) -> Iterator[str]:
    if not uses_ucb(part.asks):
        return
    book = context.book
    if context.method != "ucb" and not any(each.has("ucb") for each in context.passages):
        yield "It is not clear which index is meant."
    words = [word for line in context.sentences for word in line.tokens if not word.use]
    is_named = any(word.has("constant") or (word.text == "c" and word.symbol) for word in words)
    is_used = part.bonus is not None and part.bonus.has(C) and not context.has("in-symbols")
    if (is_used or (is_named and not context.stated("bonus"))) and not context.stated("c"):
        yield "The exploration constant c is not given."
    if len(book.arms) == 1 and part.t in (book.played or 0, book.before):
        yield "It is not clear how often the arm has been pulled."
    if len(book.arms) > 1 and not book.history and any(fact.tokens[0].has("untried") for fact in book.totals):
        yield "It is not clear which arm has not been tried."
    if part.risk is not None and part.bonus is None:
        yield "It is not clear what δ has to do with the UCB index."
    if part.alpha is not None and not (book.history or book.has("rewards")):
        yield "It is not clear what α has to do with the UCB index."


def _steps(part: Part, context: Context) -> Iterator[str]:
    book = context.book
    is_estimated = any(ask.find.startswith(("estimate", "explora")) or ask.method in BY_ESTIMATES for ask in part.asks)
    lacks_step = is_estimated and book.has_rewards and all(each.alpha is None for each in (part, *part.asks))
    is_stepped = context.has("alpha", "weighting") and not context.has("averaging")
    if lacks_step and (is_stepped or (part.initial and not context.has("average"))):
        yield "The step size α is not given."
    is_summed = book.has("estimate", "total") and not (book.history or book.has("rewards"))
    if part.alpha is not None and is_summed and "estimate" in _quantities(part):
        yield "A step size needs the rewards one by one."


def _means(part: Part, context: Context) -> Iterator[str]:
    book, arms, asked = context.book, context.book.arms.values(), _quantities(part)
    has_two = any({"mean", "estimate"} <= arm.keys() and arm["mean"] != arm["estimate"] for arm in arms)
    if has_two and not book.has_counts and not context.has("estimate", "observed"):
        yield "An arm is given two different means."
    truths = [context.spot(fact) for fact in context.facts if fact.role == "mean"]
    if asked == {"choice"} and has(context.asked, "true") and book.has_counts and not truths:
        yield "It is not clear whether the means given are the true ones or those observed."
    are_chances = any(here and has([*here.before(2), here.following], "chance", "of-the-time") for here in truths)
    if are_chances and any(pull.reward not in (None, 0, 1) for pull in book.history):
        yield "It is not clear whether a reward is one that was seen, or what a success pays."
    amounts = {token for fact in context.facts if fact.role in (*MEANS, "rewards") for token in fact.tokens}
    are_times = any(here.token in amounts and _is_burden(here) for here in numbers_in(context.sentences))
    if are_times and not context.has("minimise", "prize-only") and not asked <= {"estimate", "mean"}:
        yield "The means are times or prices, and it is not said whether more or less is better."
    if part.minimise and has(context.asked, "highest"):
        yield "It is not clear whether the best arm or the dearest is wanted."


def _is_burden(mean: Spot) -> bool:
    """As in "30 minutes" and "a mean price of 3"."""
    nouns = [here for here in tagged_spots(mean.lead, "burden") if not says(here.token, "times")]
    is_named = any(has(here.before(2), "average") or says(here.following, "for", "of") for here in nouns)
    return is_named or mean.following.has("minutes") or is_listed(mean.following.text, "burdens")


def _policy(part: Part, context: Context) -> Iterator[str]:
    book, methods = context.book, {ask.method for ask in part.asks}
    named = {method_in(list(each.tokens)) or each.has("greedy") for each in context.passages if part.method}
    if len(named - {False}) > 1:
        yield "It is not clear which method chose the arm that was pulled."
    if "expected-reward" in _quantities(part) and any(methods) and len(book.arms) == 1:
        yield "Only one arm was found, but the policy chooses among several."
    rated = [arm for arm in book.arms.values() if "estimate" in arm and not book.history]
    if any(arm["estimate"] < other["estimate"] for arm in rated if "greedy" in arm for other in rated):
        yield "The arm that is called greedy does not have the highest estimate."
    temperatures = context.stated("temperature")
    is_idle = methods == {"epsilon-greedy"} and any(fact.passage is context.piece.own for fact in temperatures)
    if is_idle or ("gradient" in methods and any(fact.value != 1 for fact in temperatures)):
        yield "It is not clear what the temperature is for."
    if "softmax" in methods and not temperatures and context.has("temperature") and not context.has("in-symbols"):
        yield "The temperature is spoken of, but not given."
    if _is_tie_broken(part, context):
        yield "Arms tie here, and the question's own rule for ties cannot be applied."


def _is_tie_broken(part: Part, context: Context) -> bool:
    """We give every tied arm. A rule that breaks ties otherwise than at random is harmless only if none arises."""
    rules = [here.after(11) for here in spots_in(context.sentences, "tie") if not is_past(here.token)]
    rules = [rule for rule in rules if not (says(rule[:1], "for") and has(rule[:4], "best"))]  # which states a tie
    words = [word for rule in rules if not has(rule, "even") and not says(rule, "any", "arbitrarily") for word in rule]
    rule = [word for word in words if word.has("danger", "best", "recent", "tie-rule") or word.kind == "ordinal"]
    take(rule, "how ties are broken")
    if not rule or any("exploratory" in ask.quantity for ask in part.asks):
        return bool(rule)
    chosen = [ask for ask in part.asks if ask.method or ask.find == "ucb"]
    choices = [changed(ask, find="choice", method=ask.method or "ucb") for ask in chosen]
    answers = rerun(Question(parts=[changed(part, ask=[*choices])])).parts[0].answers
    return any(answer.quantity == "choice" and len(answer.value) > 1 for answer in answers)


def _asks(part: Part, context: Context) -> Iterator[str]:
    book, asked = context.book, _quantities(part)
    counted = {name for name, arm in book.arms.items() if "pulls" in arm and not book.history}
    if asked == {"pulls"} and all({*(ask.of or book.arms)} <= counted for ask in part.asks):
        yield "The pulls that seem to be asked for are given."
    if asked == {"probability"} and 0 < len(counted) < len(book.arms) and has(context.asked, "count"):
        yield "It is not clear whether a chance or a number of pulls is wanted."
    if asked == {"mean"} and _is_mean_given(context):
        yield "What seems to be asked for is given already."
    is_estimating = book.has("estimate", "start") or any(each.has(*ESTIMATING) for each in context.passages)
    if asked == {"estimate"} and not is_estimating:
        yield "It is not clear that an average is asked for."
    if asked == {"regret-per-round"} and _is_of_whole_run(context):
        yield "It is not clear whether the regret of one round or of all is wanted."
    if "regret" in asked and book.has("pulls") and book.played is None and (book.has("chance") or part.epsilon):
        yield "Some rounds are counted and others left to chance."
    for ask in part.asks:
        if ask.quantity == "regret" and (ask.method or part.method) == "greedy" and not book.has_counts:
            yield "It is not clear which arms the greedy player pulls."
        if ask.find == "choice" and ask.method == "uniform":
            yield "It is not clear that an arm is asked for."
    yield from (f"It is not clear what is counted by {fact.quoted}." for fact in _idle_counts(part, context))


def _is_mean_given(context: Context) -> bool:
    book = context.book
    is_derived = book.has("pays", "gap") or context.has("chance", "drawn", "rate", "of-the-time", "success")
    return not is_derived or (len(book.arms) == 1 and book.has("pulls", "rewards"))


def _is_of_whole_run(context: Context) -> bool:
    is_spread = any(here.token.text.startswith(("per", "average")) for here in spots_in(context.sentences))
    return not is_spread and any(says(here.following, "over") for here in spots_in(context.sentences, "regret"))


def _idle_counts(part: Part, context: Context) -> list[Fact]:
    """Numbers that were taken for pulls for want of another role, although the answer has no use for pulls."""
    is_used = context.book.has_rewards or not _quantities(part) <= {"probability", "mean", "expected-reward"}
    is_in_part = any(fact.passage is not context.piece.scope[0] for fact in context.stated("count"))
    if not context.book.has("pulls") or (is_used and not (is_in_part and part.alpha is not None)):
        return []
    counts = [fact for fact in context.facts if fact.role == "count" and fact.tokens[0].use]
    return [fact for fact in counts if not fact.tokens[0].has("spelt")]
