"""Reasons not to answer a part that the solver would take: it would fill in what the text leaves unsaid."""

from collections.abc import Iterator

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import EVERY, MEANS, Fact
from examprep.reading.bandits.formulas import C
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.misreadings import misreadings
from examprep.reading.bandits.places import is_past, numbers_in, spots_in, tagged_spots
from examprep.reading.bandits.requests import method_in
from examprep.reading.bandits.settings import BY_ESTIMATES, uses_ucb
from examprep.reading.bandits.surroundings import surroundings
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import stem, take
from examprep.reading.sentences.vocabulary import is_listed, vocabulary
from examprep.solving.engine import rerun

NEEDS_ORDER = {"exploratory", "possibly-exploratory", "preference", "baseline"}
ESTIMATING = ("average", "estimate", "arm-only", "method", "alpha", "weighting", "rate", "of-the-way", "score")
BY_CHANCE = ("likely", "chance", "best", "expected", "comparative")  # which ask for no draws
NEEDS_PRIOR = {"thompson", "posterior", "posterior-mean", "posterior-mode", "posterior-variance"}


def doubts(part: Part, context: Context) -> Iterator[str]:
    for check in (_about_arms, _about_order, _about_priors, _about_ucb, _about_steps, _about_means, _about_asks):
        yield from (reason for reason, applies in check(part, context).items() if applies)
    yield from misreadings(context)
    yield from surroundings(context)


def _quantities(part: Part) -> set[str]:
    return {ask.quantity for ask in part.asks}


def _about_arms(part: Part, context: Context) -> dict[str, bool]:
    arms = context.book.arms
    counts = [count for count in context.cases("arms") if count not in context.cases("tied")]
    tried = {pull.arm for pull in context.book.history}
    is_named = len(arms) in counts or len(tried) == len(arms) < len(context.book.history)
    played = len(context.book.history) if is_named else 1  # "k = 3, and six actions were tried"
    others = len(arms) - 1 if (part.conventions or {}).get("exploration") == "others" else 1
    stated = next((count for count in counts if count not in (1, len(arms), played, others)), None)
    has_policy = "expected-reward" in _quantities(part) and any(ask.method for ask in part.asks)
    is_each = any(fact.arm == EVERY and fact.role in ("pulls", "count") for fact in context.facts)
    may_be_shared = is_each and context.has("split") and not context.book.totals
    is_uncounted = any(context.book.count(name) is None for name in arms if "total" in arms[name])
    is_uncounted &= context.book.has_truth
    is_rivalled = len(arms) == 1 and part.horizon is not None and context.book.played not in (None, part.horizon)
    is_rivalled &= not uses_ucb(part.asks) and context.book.has("estimate", "total", "failures")
    return {
        "It is not clear whether the pulls are each arm's or are shared among the arms.": may_be_shared,
        f"There are said to be {stated} arms, but {len(arms)} are described.": stated is not None and len(arms) > 1,
        "An arm is given a total, but no number of pulls.": is_uncounted and "realised-regret" not in _quantities(part),
        "It is not clear which count is the arm's.": is_rivalled,
        "It is not clear whether a name that is given a number is an arm.": any(map(_is_keyed, context.book.totals)),
        "It is not clear whether one player or all of them are asked about.": _are_players_summed(context),
        "The rounds cannot be shared equally among arms that are taken by turns.": _is_uneven_rota(part, context),
        "Only one arm was found, but the policy chooses among several.": has_policy and len(arms) == 1,
        "Arms tie here, and the question's own rule for ties cannot be applied.": _is_tie_broken(part, context),
    }


def _is_keyed(count: Fact) -> bool:
    """The 0 of "fold = 0" is no number of rounds."""
    key = count.tokens[0].subject
    return key is not None and key.kind == "word" and not (key.symbol or key.has("unit", "horizon", "count", "sum"))


def _is_uneven_rota(part: Part, context: Context) -> bool:
    is_rota = context.has("in-turn") and not context.has("explore") and not context.book.has_counts
    return is_rota and part.horizon is not None and part.horizon % len(context.book.arms) != 0


def _are_players_summed(context: Context) -> bool:
    are_several = any(has([here.previous, here.following], "each") for here in spots_in(context.sentences, "person"))
    asked = [word for line in context.piece.requests for word in line.tokens]
    return are_several and says(asked, "their", "they", "combined", "together")


def _about_order(part: Part, context: Context) -> dict[str, bool]:
    book, own = context.book, context.piece.own
    needs_order = bool(_quantities(part) & NEEDS_ORDER)
    is_stepped = part.alpha is not None and "estimate" in _quantities(part) and len(book.arms) == 1
    is_unordered = (needs_order and book.has("rewards")) or ((needs_order or is_stepped) and not book.is_ordered)
    told = {fact.passage for fact in context.facts if fact.role in ("rewards", "pull")}
    may_restart = bool(told - {*context.piece.scope}) and own.has("restart")
    may_restart |= own.has("alpha") and own in told and len(told) > 1
    tallied = {fact.passage for fact in context.facts if fact.role in ("total", "failures")} - {context.piece.scope[0]}
    may_restart |= {own} < tallied and len(book.arms) == 1 and not own.has("continuing", "afterwards", "instead")
    methods = {method_in(list(each.tokens)) or each.has("greedy") for each in context.passages} - {False}
    return {
        "The order of the pulls is not clear.": is_unordered,
        "It is not clear which method chose the arm that was pulled.": part.method is not None and len(methods) > 1,
        "The rounds that are spoken of are not all listed.": book.has("start")
        and len(book.arms) > 1
        and part.horizon not in (None, len(book.history)),
        "It is not clear whether this part goes on from the one before or starts again.": may_restart,
    }


def _about_priors(part: Part, context: Context) -> dict[str, bool]:
    book = context.book
    is_needed = bool(_quantities(part) & NEEDS_PRIOR) or any(ask.method == "thompson" for ask in part.asks)
    is_flat = context.has("flat", "even") and not context.has("not-flat")
    is_lacking = is_needed and not is_flat and not book.has("prior", "posterior", "draw")
    is_unmoved = not (book.has_rewards or book.has("posterior", "draw", "estimate", "average"))
    is_unmoved &= any("posterior" in line.text.casefold() for line in context.piece.requests)
    are_periods = all("period" in vocabulary("bandits").phrases.get((stem(name),), ()) for name in book.arms)
    are_periods &= not context.has("thompson")
    events = [[here.previous, *here.tail[:7]] for here in spots_in(context.sentences, "chance", "rate")]
    is_of_failure = any(has(words, "failure") and not has(words, "success") for words in events)
    choices = [ask for ask in part.asks if ask.find == "choice" and ask.method == "thompson"]
    earlier = [pull for ask in choices for pull in (book.history if ask.history is None else ask.history)]
    are_spent = book.has("draw") and any(pull.arm is None for pull in earlier)
    are_spent &= not any(line.has("likely", "chance") for line in context.piece.requests)
    is_drawn = bool(choices) and not any(line.has(*BY_CHANCE) for line in context.sentences if line.is_request)
    is_priced = book.has("draw") and any(_is_price(name, book) for name in book.arms)
    asked = {name for ask in part.asks for name in (book.arms if ask.method or not ask.of else ask.of)}
    is_uneven = any(arm.keys().isdisjoint({"prior", "posterior"}) for name, arm in book.arms.items() if name in asked)
    return {
        "The values that Thompson sampling drew are not given.": is_drawn and not book.has("draw"),
        "It is not clear whether the arm that the draws chose is wanted, or the one after its reward.": are_spent,
        "It is not clear whether the draws are to be weighted by the rewards.": is_priced,
        "It is not clear whether the greedy arm goes by the priors too.": book.has("prior")
        and _is_plainly_greedy(part, context),
        "The prior is spoken of, but not given.": is_lacking and context.has("prior", "not-flat"),
        "No outcomes were found to update the prior with.": is_needed and is_unmoved,
        "It is not clear whether these are arms, or periods in which one arm was seen.": are_periods
        and (is_needed or part.alpha is not None),
        "It is not clear whether the belief is about successes or about failures.": is_needed and is_of_failure,
        "A prior is given for only some of the arms.": book.has("prior") and is_uneven and not is_flat,
    }


def _is_price(name: str, book: Ledger) -> bool:
    """Whether the arm has an amount that counts no successes."""
    rewards = [*book.arms[name].get("rewards", []), *(pull.reward for pull in book.history if pull.arm == name)]
    is_uncounted = "total" in book.arms[name] and book.count(name) is None and not book.has("prior", "posterior")
    return is_uncounted or any(reward not in (None, 0, 1) for reward in rewards)


def _is_plainly_greedy(part: Part, context: Context) -> bool:
    is_told = any(line.has("observed", "estimate") for line in context.piece.requests)
    return any(ask.method == "greedy" for ask in part.asks) and not is_told


def _about_ucb(part: Part, context: Context) -> dict[str, bool]:
    if not uses_ucb(part.asks):
        return {}
    book = context.book
    words = [word for line in context.sentences for word in line.tokens if not word.use and not context.stated("bonus")]
    is_named = any(word.has("constant") or (word.text == "c" and word.symbol) for word in words)
    is_used = part.bonus is not None and part.bonus.has(C) and not context.has("in-symbols")
    is_idle = part.alpha is not None and not (book.history or book.has("rewards"))
    return {
        "The exploration constant c is not given.": (is_named or is_used) and not context.stated("c"),
        "It is not clear how often the arm has been pulled.": len(book.arms) == 1
        and part.t in (book.played or 0, book.before),
        "It is not clear what δ has to do with the UCB index.": part.risk is not None and part.bonus is None,
        "It is not clear what α has to do with the UCB index.": is_idle,
    }


def _about_means(part: Part, context: Context) -> dict[str, bool]:
    book, arms = context.book, context.book.arms.values()
    has_two = any({"mean", "estimate"} <= arm.keys() and arm["mean"] != arm["estimate"] for arm in arms)
    has_two &= not book.has_counts and not context.has("estimate", "observed")
    amounts = {token for fact in context.facts if fact.role in (*MEANS, "rewards") for token in fact.tokens}
    are_times = any(here.token in amounts and _is_burden(here) for here in numbers_in(context.sentences))
    are_times &= not context.has("minimise", "prize-only") and not _quantities(part) <= {"estimate", "mean"}
    rated = [arm for arm in arms if "estimate" in arm and not book.history]
    is_beaten = any(arm["estimate"] < other["estimate"] for arm in rated if "greedy" in arm for other in rated)
    is_dearest = bool(part.minimise) and any(line.has("highest") for line in context.piece.requests)
    return {
        "It is not clear whether the best arm or the dearest is wanted.": is_dearest,
        "An arm is given two different means.": has_two,
        "It is not clear whether the means given are the true ones or those observed.": _lacks_truth(part, context),
        "It is not clear whether a reward is one that was seen, or what a success pays.": _has_prizes(context),
        "The means are times or prices, and it is not said whether more or less is better.": are_times,
        "The arm that is called greedy does not have the highest estimate.": is_beaten,
    }


def _lacks_truth(part: Part, context: Context) -> bool:
    """As in "A has mean 0.5 from 10 pulls. Which has the higher true mean?"."""
    is_asked = any(line.has("true") for line in context.piece.requests) and _quantities(part) == {"choice"}
    return is_asked and context.book.has_counts and all(fact.role != "mean" for fact in context.facts)


def _has_prizes(context: Context) -> bool:
    """Whether an arm pays with some chance, and yet has a reward that is neither 0 nor 1."""
    means = [context.spot(fact) for fact in context.facts if fact.role == "mean"]
    are_chances = any(here and has(here.before(2), "chance") for here in means)
    return are_chances and any(pull.reward not in (None, 0, 1) for pull in context.book.history)


def _is_burden(mean: Spot) -> bool:
    """As in "30 minutes" and "a mean price of 3"."""
    nouns = [here for here in tagged_spots(mean.lead, "burden") if not says(here.token, "times")]
    is_named = any(has(here.before(2), "average") or says(here.following, "for", "of") for here in nouns)
    return is_named or mean.following.has("minutes") or is_listed(mean.following.text, "burdens")


def _about_steps(part: Part, context: Context) -> dict[str, bool]:
    book, asked = context.book, _quantities(part)
    is_estimated = any(ask.find.startswith("estimate") or ask.method in BY_ESTIMATES for ask in part.asks)
    is_stepped = context.has("alpha", "weighting") and not context.has("averaging")
    is_optimistic = bool(part.initial) and not context.has("average")
    lacks_step = is_estimated and book.has_rewards and all(each.alpha is None for each in (part, *part.asks))
    is_summed = book.has("estimate", "total") and not (book.history or book.has("rewards"))
    return {
        "The step size α is not given.": lacks_step and (is_stepped or is_optimistic),
        "A step size needs the rewards one by one.": part.alpha is not None and is_summed and "estimate" in asked,
    }


def _about_asks(part: Part, context: Context) -> dict[str, bool]:
    book, asked = context.book, _quantities(part)
    is_given = not book.has("pays", "gap") and not context.has("chance", "drawn", "rate", "of-the-time", "success")
    is_given |= len(book.arms) == 1 and book.has("pulls", "rewards")
    counted = [name for name, arm in book.arms.items() if "pulls" in arm and not book.history]
    are_counted = all({*(ask.of or book.arms)} <= {*counted} for ask in part.asks)
    is_how_often = 0 < len(counted) < len(book.arms) and any(line.has("count") for line in context.piece.requests)
    is_whole_run = any(says(here.following, "over") for here in spots_in(context.sentences, "regret"))
    is_whole_run &= not any(here.token.text.startswith(("per", "average")) for here in spots_in(context.sentences))
    is_estimating = any(passage.has(*ESTIMATING) for passage in context.passages) or book.has("estimate", "start")
    is_idle = any(fact.passage is context.piece.own for fact in context.stated("temperature"))
    is_idle &= all(ask.method == "epsilon-greedy" for ask in part.asks)
    is_mixed = book.has("pulls") and book.played is None and (book.has("chance") or part.epsilon is not None)
    is_soft = any(ask.method == "softmax" for ask in part.asks) and context.has("temperature")
    is_soft &= not context.has("in-symbols")
    is_counted = book.has_rewards or not asked <= {"probability", "mean", "expected-reward"}
    is_counted &= part.alpha is None or all(fact.passage is context.piece.scope[0] for fact in context.stated("count"))
    counts = [fact for fact in context.facts if fact.role == "count" and fact.tokens[0].use]
    idle = [fact.quoted for fact in counts if not fact.tokens[0].has("spelt")]
    is_greedy = any(ask.quantity == "regret" and (ask.method or part.method) == "greedy" for ask in part.asks)
    return {
        "It is not clear whether the regret of one round or of all is wanted.": is_whole_run
        and asked == {"regret-per-round"},
        "It is not clear that an average is asked for.": asked == {"estimate"} and not is_estimating,
        "It is not clear what the temperature is for.": is_idle,
        "The temperature is spoken of, but not given.": is_soft and not context.stated("temperature"),
        "It is not clear that an arm is asked for.": any(map(_is_blind_choice, part.asks)),
        f"It is not clear what is counted by {', '.join(idle)}.": bool(idle) and book.has("pulls") and not is_counted,
        "The pulls that seem to be asked for are given.": asked == {"pulls"} and are_counted,
        "It is not clear whether a chance or a number of pulls is wanted.": is_how_often and asked == {"probability"},
        "What seems to be asked for is given already.": asked == {"mean"} and is_given,
        "Some rounds are counted and others left to chance.": is_mixed and "regret" in asked,
        "It is not clear which arms the greedy player pulls.": is_greedy and not book.has_counts,
    }


def _is_blind_choice(ask: Ask) -> bool:
    return ask.find == "choice" and ask.method == "uniform"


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
