"""What a request's quantity is, once the data are known: which kind of mean, of regret or of score."""

from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import MEANS, TALLIES
from examprep.reading.bandits.names import BEST
from examprep.reading.bandits.places import tagged_spots
from examprep.reading.bandits.requests import Request
from examprep.reading.sentences.spots import Spot, has, says, spots


def meaning(request: Request, context: Context) -> str:
    match request.quantity:
        case "pulls" if says(request.words, "how often") and _is_habit(request, context):
            return "probability"
        case "choice" if len(context.book.arms) == 1 and not request.has("arm") and not says(request.words, "which"):
            return _what_comes_out(request, context)
        case "update":
            return "posterior" if context.has_beliefs else "estimate"
        case "average" | "score" if context.has_beliefs and says(request.words, "parameter", "parameters", "params"):
            return "posterior"
        case "score":
            return _kind_of_score(request, context)
        case "regret":
            return _kind_of_regret(request, context)
        case "average" if _is_chance_of_pick(request, context):
            return "probability"
        case "average" if _is_index(request, context):
            return "ucb"
        case "average" | "expected" | "estimate":
            return _kind_of_mean(request, context)
        case "bound" if context.method != "ucb":
            raise request.unclear()
        case "bound":
            return "ucb"
        case "distribution":
            return "posterior" if _is_of_belief(request, context) else "probability"
    return request.quantity


def _is_habit(request: Request, context: Context) -> bool:
    return not context.book.has_counts or says(request.sentence.tokens, "does", "do", "will", "would")


def _is_chance_of_pick(request: Request, context: Context) -> bool:
    """As in "the chance that he heads for the market", where nothing is known of what it pays."""
    book = context.book
    is_chosen = context.method in ("epsilon-greedy", "softmax") and not (book.has_rewards or book.has_truth)
    is_paying = request.has("prize-only") or says(request.words[-1], "pays", "wins", "succeeds")
    return is_chosen and request.has("chance", "likely", "portion") and not is_paying


def _is_index(request: Request, context: Context) -> bool:
    """Whether a bare "value" is that of a stated formula."""
    is_bare = says(request.words, "value", "values") and not request.has("average", "true", "arm-only")
    return is_bare and bool(context.stated("bonus")) and not context.book.has_rewards


def _kind_of_score(request: Request, context: Context) -> str:
    is_index = (request.method or context.method) == "ucb"
    if context.has_beliefs and request.has("rate") and request.has("expected", "average"):
        return _kind_of_mean(request, context)
    if context.has_beliefs and not is_index:
        raise request.unclear()
    if context.book.has("pays"):
        return _kind_of_mean(request, context)
    return "ucb" if is_index else "estimate"


def _kind_of_regret(request: Request, context: Context) -> str:
    is_averaged = any(has(here.before(2), "average") for here in tagged_spots(request.words, "regret"))
    if is_averaged or request.has("per-round") or says(request.words, "per"):
        return "regret-per-round"
    return "realised-regret" if _is_against_total(request, context) else "regret"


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
    is_counted = has_count(request, context) or (bool(book.totals) and says(request.words, "how many"))
    if request.has("sum") or (is_counted and not request.has("per-round")):
        return "expected-total"
    is_each = request.has("each") and not request.has("per-round")
    is_policy = not request.arms or request.has("policy", "method")
    has_policy = context.method or request.has("best", "even", "policy")
    return "expected-reward" if has_policy and is_policy and not is_each else "mean"


def _is_of_prior(here: Spot) -> bool:
    return here.following.has("average") or (says(here.near(-2), "of") and here.near(-3).has("average", "expected"))


def has_count(request: Request, context: Context) -> bool:
    """As in "over 100 rounds", but not "given 100 rounds"."""
    counts = [token for fact in context.facts if fact.role in (*TALLIES, "horizon") for token in fact.tokens]
    return any(here.token in counts and not has(here.before(6), "aside") for here in spots(request.words))
