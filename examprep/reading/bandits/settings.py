"""The data of a part as its asks need it, and the conventions that it fixes in words."""

from typing import Any

import sympy

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import MEANS, TALLIES
from examprep.reading.bandits.forms import is_past
from examprep.reading.bandits.formulas import RISK, C, N, T, sides
from examprep.reading.bandits.ledger import expectation
from examprep.reading.bandits.places import spots_in
from examprep.reading.bandits.timing import rounds
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import take

NEEDS_TRUTH = (
    "regret", "regret-per-round", "expected-total", "realised-regret", "regret-bound", "pulls-bound", "gap", "mean",
    "expected-reward",
)  # fmt: skip
BY_ROLE = ("probability(greedy)", "probability(other)", "probability(not-greedy)")
BY_ESTIMATES = ("epsilon-greedy", "greedy", "softmax")


def uses_ucb(asks: list[Ask]) -> bool:
    return any(ask.quantity in ("ucb", "bonus") or ask.method == "ucb" for ask in asks)


def settings(context: Context, asks: list[Ask]) -> dict[str, Any]:
    book = context.book
    _settle_averages(context, asks)
    _share_means(context, asks)
    _mark_ties(context, asks)
    lacking = [arm for arm in book.arms.values() if "chance" not in arm]
    if len(lacking) == 1 and book.has("chance") and (context.has("rest") or len(book.arms) == 2):
        lacking[0]["chance"] = 1 - sum(arm.get("chance", 0) for arm in book.arms.values())
    is_included = context.has("included") or not (context.has("prior", "flat") or uses_ucb(asks) or book.has_truth)
    for arm in (arm for arm in book.arms.values() if "posterior" in arm and is_included):
        for role in TALLIES:
            arm.pop(role, None)  # the posterior holds them already
    found = {role: context.one(role) for role in ("alpha", "baseline", "margin", "risk")}
    found |= _cases(context, asks)
    found |= {"epsilon": _epsilon(context), "initial": _initial(context), "bonus": _bonus(context)}
    if found["bonus"] is not None and any(says(line.tokens, "index") for line in context.sentences):
        found["risk"] = None  # which is in the bonus by now, and would make the index a confidence bound
    found |= rounds(context, uses_ucb(asks), any("bound" in ask.quantity for ask in asks))
    if uses_ucb(asks):
        _give_hints(context)
    if any(pull.arm is None for pull in book.history):
        found["method"] = context.method
    let = {"k": context.one("k")}
    if "t" in map(str, getattr(context.given.epsilon, "free_symbols", ())):  # as in ε = 1/t
        let["t"] = context.one("t") or context.one("round")
    found["let"] = {letter: value for letter, value in let.items() if value is not None} or None
    found["conventions"] = conventions(context, asks) or None
    if _are_costs(context):
        found["minimise"] = _minimise(context, asks)
    return found | {"bandit": book.bandit(), "history": book.history or None}


def _cases(context: Context, asks: list[Ask]) -> dict[str, Any]:
    """The asks with c and the temperature. A request "for τ = 1 and for τ = 0.5" repeats them."""
    found: dict[str, Any] = {"ask": [*asks]}
    asked = context.piece.requests[0].tokens if len(context.piece.requests) == 1 else []
    for role in ("c", "temperature"):
        values = context.cases(role)
        if len(values) > 1 and all(each.tokens[0] in asked for each in context.stated(role)):
            found["ask"] = [changed(ask, **{role: value}) for value in values for ask in found["ask"]]
        else:
            found[role] = context.one(role)
    return found


def _settle_averages(context: Context, asks: list[Ask]) -> None:
    """A plain "mean" is the true one where the arm has a record beside it, or where only the truth will do."""
    book = context.book
    wants = {ask.quantity in NEEDS_TRUTH or ask.method == "optimal" for ask in asks}
    is_logged = len(book.history) > 2 and len(book.arms) > 1 and not book.has("pulls") and context.given.alpha is None
    were_observed = any(other.own.has("index") for other in context.piece.earlier) and not context.piece.own.has("true")
    wants |= {False} if were_observed or any(says(line.tokens[-1], "unknown") for line in context.sentences) else set()
    for arm in (arm for arm in book.arms.values() if "average" in arm):
        has_record = is_logged or bool(arm.keys() & {"estimate", "total", "failures", "rewards"})
        if len(wants) > 1 and not has_record and book.has_counts and "mean" not in arm:
            raise Doubt("It is not clear whether the means given are the true ones or those observed.")
        is_true = "mean" not in arm and (True in wants or (has_record and len(book.arms) > 1))
        if arm.setdefault("mean" if is_true else "estimate", arm["average"]) != arm.pop("average"):
            raise Doubt("An arm is given two different means.")


def _mark_ties(context: Context, asks: list[Ask]) -> None:
    """Where only the number of greedy arms is given, any of them will do for a question that names none."""
    if (tied := context.one("tied")) is None:
        return
    if any(context.book.arms.values()) or any(ask.find not in BY_ROLE for ask in asks):
        raise Doubt("It is not clear which arms are tied.")
    for arm in list(context.book.arms.values())[:tied]:
        arm["greedy"] = True


def _share_means(context: Context, asks: list[Ask]) -> None:
    """A player who knows the true means has them as estimates, and estimates said to be right are the true means."""
    book, arms = context.book, context.book.arms.values()
    told = (here for here in spots_in(context.sentences, "greedy") if here.token.use is None)
    is_misled = any(here.near(2).has("equals") and not has(here.after(6), "best") for here in told)  # "greedy arm is"
    has_own = book.has_rewards or book.has("estimate", "start", "greedy")
    has_own |= is_misled or context.has("mistaken", "untried")
    has_own |= book.has_counts and context.has("observed") and not context.has("accurate")
    has_own |= any(fact.arm in book.arms for fact in context.stated("remainder"))
    is_known = not context.has("true") or context.has("accurate", "converge", "estimate", "best", "knowing")
    if any(ask.method in BY_ESTIMATES for ask in asks) and is_known and not has_own:
        for arm in (arm for arm in arms if arm.keys() & {"mean", "pays"}):
            arm["estimate"] = arm.get("mean", expectation(arm.get("pays", [])))
    is_unlearnt = not (book.has_truth or book.has_rewards or context.has("estimate", "observed", "method", "greedy"))
    is_unlearnt &= any(line.has("expected", "optimal") for line in context.sentences if not line.is_request)
    for arm in arms if is_unlearnt and all(ask.quantity == "regret" for ask in asks) else []:
        arm |= {"mean": arm.pop("estimate")} if "estimate" in arm else {}  # some books write Q(a) for the true value
    is_expected = any(ask.quantity.startswith("expected") or (ask.quantity == "regret" and ask.method) for ask in asks)
    are_right = context.has("true", "accurate") or (book.has("chance") and context.has("average"))
    if is_expected and are_right and not book.has_truth:
        for arm in (arm for arm in arms if "estimate" in arm):
            arm["mean"] = arm["estimate"]


def _epsilon(context: Context) -> sympy.Expr | None:
    """As told in words: "explores one time in ten". The shared parameters hold an ε that is named."""
    told, named = context.one("epsilon"), context.given.epsilon
    if told is None or named in (None, told):
        return told
    if context.stated("epsilon")[0].passage is context.piece.own:
        raise Doubt(f"The exploration rate is given as both {named} and {told}.")
    return None


def _initial(context: Context) -> sympy.Expr | None:
    """One starting value for all is `initial`. An arm's own is its estimate before its rewards."""
    arms = context.book.arms.values()
    if any(arm.keys() >= {"start", "estimate"} and "rewards" in arm for arm in arms):
        raise Doubt("It is not clear which estimate the rewards are applied to.")
    if len(starts := {arm.get("start") for arm in arms}) == 1:
        return starts.pop()
    for arm in (arm for arm in arms if "start" in arm):
        if arm.keys() & {"rewards", "pulls"} or arm.setdefault("estimate", arm["start"]) != arm["start"]:
            raise Doubt("The arms start from different estimates. List their rewards in the order received.")
    return None


def _bonus(context: Context) -> sympy.Expr | None:
    """A stated formula, unless it is the usual one."""
    stated, risk = context.one("bonus"), context.one("risk")
    usual = C * sympy.sqrt(sympy.log(T) / N) if context.stated("c") else sympy.sqrt(2 * sympy.log(T) / N)
    point = {T: sympy.Integer(7), N: sympy.Integer(3)}
    point |= {C: context.cases("c")[0]} if context.stated("c") else {}
    if stated is None or stated.xreplace(point) == usual.xreplace(point):
        return None
    return stated if risk is None else stated.xreplace({RISK: risk})


def _give_hints(context: Context) -> None:
    book = context.book
    hints = dict(fact.value for fact in context.facts if fact.role == "rounded")
    for name, arm in book.arms.items() if hints else []:
        count = book.count(name)
        if count is not None and (hint := hints.get(count + sum(pull.arm == name for pull in book.history))):
            arm["hint"] = hint


def _are_costs(context: Context) -> bool:
    """Whether the text says that less is better, or gives its means as costs."""
    lines = [line for passage in context.piece.scope for line in passage.lines]
    listed = ["rewards"] if context.has("minimise") and not context.has("regret") else []
    means = [fact.tokens[0] for fact in context.facts if fact.role in (*MEANS, "level", *listed)]
    costs = [here for here in spots_in(lines) if here.token.has("cost") and here.token.use in (None, "costs")]
    nouns = [here for here in costs if not is_past(here.token) and not context.has("prize")]
    is_cued = any(has(here.before(2), "average", "expected", "estimate") for here in nouns)
    if is_cued and not context.has("minimise") and not any(here.token.has("danger") for here in costs):
        raise Doubt(f"It is not clear whether more or less is better for “{costs[0].token.text}”.")
    are_rewards = context.book.has("pays") or any(mean.has("signed") for mean in means)
    if not means or are_rewards or not (is_cued or context.has("minimise")):
        return False
    fees = [here for here in costs if any(word.is_value and word not in means for word in here.after(2))]
    take([here.token for here in costs if here not in fees], "costs")
    take([word for line in lines for word in line.tagged("minimise", "lowest")], "costs")
    return True


def _minimise(context: Context, asks: list[Ask]) -> bool | None:
    """Regret is worked out for rewards, so for that the costs change sign."""
    if any(ask.quantity not in ("regret", "regret-per-round") for ask in asks):
        return True
    for arm in context.book.arms.values():
        arm |= {role: -arm[role] for role in MEANS if role in arm}
    return None


def conventions(context: Context, asks: list[Ask]) -> dict[str, str]:
    found = {}
    if _explores_others(context):
        found["exploration"] = "others"
        if any(ask.method == "uniform" for ask in asks):
            raise Doubt("It is not clear which arms share the rounds.")
    elif any(map(_explores_all, context.sentences)):
        found["exploration"] = "all"
    for here in spots_in(context.sentences, "pulls-so-far", "coming-round", "baseline"):
        if here.token.has("pulls-so-far", "coming-round") and any(word.text == "t" for word in here.before(4)):
            found["ucb-time"] = "pulls" if here.token.has("pulls-so-far") else "round"
        if here.token.has("baseline") and says([here.previous, *here.after(3)], "fixed", "constant"):
            found["baseline"] = "fixed"
    if context.stated("baseline") and len(context.book.history) == 1:
        found["baseline"] = "fixed"
    if any(passage.has("flat") for passage in context.passages) and not context.book.has("prior", "posterior"):
        found["prior"] = "uniform"
    if any(ask.quantity == "hoeffding" for ask in asks):
        found["hoeffding"] = sides(context.sentences)
    return found


def _explores_others(context: Context) -> bool:
    """Whether a sentence that tells how the agent explores leaves the greedy arm out."""
    for sentence in (line for passage in context.passages for line in passage.sentences):
        is_about = sentence.has("explore", "epsilon", "even") or says(sentence.tokens, "else", "otherwise")
        if _includes_greedy(sentence) or not is_about:
            continue
        places = [here for here in spots(sentence.tokens) if _leaves_out(here) and here.token.use != "what is asked"]
        places = [here for here in places if not sentence.is_request or has(here.before(5), "explore", "even")]
        if places:
            take([] if sentence.has("named-variant") else sentence.tagged("unknown-method", "except"), "the variant")
            take([here.token for here in places], "exploration leaves out the greedy arm")
            return True
    return False


def _includes_greedy(sentence: Sentence) -> bool:
    return "includ" in sentence.text and not sentence.has("denial", "except")


def _explores_all(sentence: Sentence) -> bool:
    """As in "it explores uniformly among all four arms"."""
    places = spots_in([sentence], "each")
    is_all = any(here.previous.has("out-of") and here.token.text.startswith("all") for here in places)
    return sentence.has("explore", "even") and (is_all or _includes_greedy(sentence))


def _leaves_out(here: Spot) -> bool:
    """ "The other arms" and "never the greedy one", but not "the rest of the time" or "on other days"."""
    word = here.token
    if word.has("except", "denial") or says(word, "skips", "avoids"):
        return has(here.after(5), "greedy", "best")
    is_verb = says(word, "remain", "remains", "remained")
    is_of_time = here.following.has("round", "pull", "chance", "percent") and not here.following.has("arm")
    return word.has("other-arms", "worse") and not is_verb and not is_of_time
